//! One ladder with the walk marked. Poles are spaced evenly and rows without rungs left out.

use super::{Ladder, EDGE, SIDE};
use crate::problems::picture::WIDTH;

const MARGIN: usize = 4;

pub fn draw(number: usize, ladder: &Ladder) -> String {
    let walk = ladder.walk();
    let gaps = ladder.poles.len() - 1;
    let step = ((WIDTH - MARGIN - 2) / gaps).clamp(2, 6);
    // The most crowded ladders leave no room for row numbers.
    let margin = if MARGIN + step * gaps + 2 <= WIDTH { MARGIN } else { 0 };
    let place = |x: usize| step * ladder.poles.partition_point(|&pole| pole < x);
    let line = |label: &str, cells: &str| {
        format!("{:margin$.margin$}{}\n", format!("{label:>2}"), cells.trim_end())
    };

    let mut text = format!(
        "Answer: #{number} {0}. The walk (*) from column {0} reaches the goal (G) in column {1}.\n\
         Poles are drawn evenly spaced, and rows without rungs are left out.\n\n",
        walk[0], ladder.goal
    );
    // Where the columns' numbers would touch, they take turns on two lines.
    let turns = if step > 2 { 1 } else { 2 };
    for turn in 0..turns {
        let poles = ladder.poles.iter().skip(turn).step_by(turns);
        let numbers: String = poles.map(|x| format!("{x:<0$}", turns * step)).collect();
        text += &line("x", &(" ".repeat(turn * step) + &numbers));
    }
    let mut is_skipping = false;
    for row in 0..SIDE {
        let mut cells = format!("{:step$}", '|').repeat(gaps + 1).into_bytes();
        let mut is_shown = row == 0 || row == EDGE;
        for rung in ladder.rungs.iter().filter(|rung| rung.row == row) {
            cells[place(rung.left) + 1..place(rung.right)].fill(b'-');
            is_shown = true;
        }
        let (from, to) = (place(walk[row.saturating_sub(1)]), place(walk[row]));
        cells[from.min(to)..=from.max(to)].fill(if row == EDGE { b'G' } else { b'*' });
        let cells = String::from_utf8_lossy(&cells);
        if is_shown {
            text += &line(&row.to_string(), &cells);
        } else if !is_skipping {
            text += &line(":", &cells);
        }
        is_skipping = !is_shown;
    }
    text
}
