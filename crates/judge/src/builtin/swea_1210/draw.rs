//! One ladder with the walk marked, without the rows and poles that the walk does not need.

use super::{Ladder, Rung, EDGE, SIDE};
use crate::builtin::picture::WIDTH;

const MARGIN: usize = 4;
/// A ladder with no more rungs than this shows them all, since a wrong walk may take any.
const FEW_RUNGS: usize = 16;

pub fn draw(number: usize, ladder: &Ladder) -> String {
    let walk = ladder.walk();
    let mut text = format!(
        "Answer: #{number} {0}. The walk (*) from column {0} reaches the goal (G) in column {1}.\n",
        walk[0], ladder.goal
    );
    let index = |x: usize| ladder.poles.partition_point(|&pole| pole < x);
    let fits = |poles: &[usize]| MARGIN + 2 * poles.len() <= WIDTH;
    let (least, most) = walk.iter().fold((SIDE, 0), |(a, z), &x| (x.min(a), x.max(z)));
    let near =
        &ladder.poles[index(least).saturating_sub(1)..ladder.poles.len().min(index(most) + 2)];
    let Some(poles) = [&ladder.poles[..], near].into_iter().find(|poles| fits(poles)) else {
        return text + "It is too wide to draw. By column (and row):\n" + &in_words(number, ladder);
    };
    let shows_all = ladder.rungs.len() <= FEW_RUNGS;
    text += match shows_all {
        true => "Poles are drawn evenly spaced, and rows without rungs are left out.\n\n",
        false => "Poles are drawn evenly spaced, and only the rows where the walk turns.\n\n",
    };

    let step = ((WIDTH - MARGIN - 2) / (poles.len() - 1)).clamp(2, 6);
    let place = |x: usize| step * (index(x) - index(poles[0]));
    let line = |label: &str, cells: &str| format!("{label:>2}  {}\n", cells.trim_end());
    // Where the columns' numbers would touch, they take turns on two lines.
    let turns = if step > 2 { 1 } else { 2 };
    for turn in 0..turns {
        let labelled = poles.iter().skip(turn).step_by(turns);
        let numbers: String = labelled.map(|x| format!("{x:<0$}", turns * step)).collect();
        text += &line("x", &(" ".repeat(turn * step) + &numbers));
    }
    for row in 0..SIDE {
        let is_here = |rung: &&Rung| {
            rung.row == row && poles.contains(&rung.left) && poles.contains(&rung.right)
        };
        let rungs: Vec<&Rung> = ladder.rungs.iter().filter(is_here).collect();
        let (from, to) = (place(walk[row.saturating_sub(1)]), place(walk[row]));
        if row == 0 || row == EDGE || from != to || (shows_all && !rungs.is_empty()) {
            let mut cells = format!("{:step$}", '|').repeat(poles.len()).into_bytes();
            rungs.iter().for_each(|rung| cells[place(rung.left) + 1..place(rung.right)].fill(b'-'));
            cells[from.min(to)..=from.max(to)].fill(if row == EDGE { b'G' } else { b'*' });
            text += &line(&row.to_string(), &String::from_utf8_lossy(&cells));
        }
    }
    text
}

/// The answer, then each column that the walk crosses to, with the row in which it does.
pub fn in_words(number: usize, ladder: &Ladder) -> String {
    let walk = ladder.walk();
    let turns = (1..SIDE).filter(|&row| walk[row] != walk[row - 1]);
    let turns: Vec<String> =
        turns.map(|row| format!("{:>3}{:<4}", walk[row], format!("({row})"))).collect();
    let lines: Vec<String> = turns.chunks(10).map(|line| line.concat().trim_end().into()).collect();
    let route = if lines.is_empty() { " straight down".into() } else { lines.join("\n       ") };
    format!("{:<7}{route}\n", format!("#{number} {}:", walk[0]))
}
