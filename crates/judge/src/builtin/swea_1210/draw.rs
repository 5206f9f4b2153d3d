//! One ladder with the walk marked, without the rows and poles that the walk does not need.

use super::{Ladder, Rung, EDGE, SIDE};
use crate::builtin::picture::WIDTH;
use std::ops::RangeInclusive;

/// The columns on the left that hold the numbers of the rows.
const MARGIN: usize = 4;
const WIDEST_STEP: usize = 6;
const TURNS_ON_A_LINE: usize = 10;
/// A ladder with no more rungs than this shows them all, since a wrong walk may take any.
const FEW_RUNGS: usize = 16;

pub fn draw(number: usize, ladder: &Ladder) -> String {
    let walk = ladder.walk();
    let mut text = format!(
        "Answer: #{number} {0}. The walk (*) from column {0} reaches the goal (G) in column {1}.\n",
        walk[0], ladder.goal
    );
    let choices = [&ladder.poles[..], poles_near(ladder, &walk)];
    let Some(poles) = choices.into_iter().find(|poles| MARGIN + 2 * poles.len() <= WIDTH) else {
        return text + "It is too wide to draw. By column (and row):\n" + &in_words(number, ladder);
    };
    let shows_all = ladder.rungs.len() <= FEW_RUNGS;
    text += if shows_all {
        "Poles are drawn evenly spaced, and rows without rungs are left out.\n\n"
    } else {
        "Poles are drawn evenly spaced, and only the rows where the walk turns.\n\n"
    };

    let canvas = Canvas::new(poles);
    text += &canvas.column_numbers();
    for row in 0..SIDE {
        let rungs: Vec<&Rung> =
            ladder.rungs.iter().filter(|rung| rung.row == row && canvas.shows(rung)).collect();
        let from = walk[row.saturating_sub(1)];
        if row == 0 || row == EDGE || from != walk[row] || (shows_all && !rungs.is_empty()) {
            text += &canvas.row(row, &rungs, from.min(walk[row])..=from.max(walk[row]));
        }
    }
    text
}

/// The poles that the walk touches, and one more on each side.
fn poles_near<'a>(ladder: &'a Ladder, walk: &[usize; SIDE]) -> &'a [usize] {
    let first = ladder.poles.partition_point(|pole| walk.iter().all(|x| pole < x));
    let end = ladder.poles.partition_point(|pole| walk.iter().any(|x| pole <= x));
    &ladder.poles[first.saturating_sub(1)..ladder.poles.len().min(end + 1)]
}

/// The poles that are drawn, with the characters from one to the next.
struct Canvas<'a> {
    poles: &'a [usize],
    step: usize,
}

impl<'a> Canvas<'a> {
    fn new(poles: &'a [usize]) -> Canvas<'a> {
        Canvas { poles, step: ((WIDTH - MARGIN - 2) / (poles.len() - 1)).clamp(2, WIDEST_STEP) }
    }

    fn shows(&self, rung: &Rung) -> bool {
        self.poles.contains(&rung.left) && self.poles.contains(&rung.right)
    }

    fn place(&self, x: usize) -> usize {
        self.step * self.poles.partition_point(|&pole| pole < x)
    }

    /// The numbers above the poles. Where they would touch, they take turns on two lines.
    fn column_numbers(&self) -> String {
        let turns = if self.step > 2 { 1 } else { 2 };
        let mut text = String::new();
        for turn in 0..turns {
            let labelled = self.poles.iter().skip(turn).step_by(turns);
            let numbers: String = labelled.map(|x| format!("{x:<0$}", turns * self.step)).collect();
            text += &line("x", &(" ".repeat(turn * self.step) + &numbers));
        }
        text
    }

    fn row(&self, row: usize, rungs: &[&Rung], walked: RangeInclusive<usize>) -> String {
        let mut cells = format!("{:1$}", '|', self.step).repeat(self.poles.len()).into_bytes();
        for rung in rungs {
            cells[self.place(rung.left) + 1..self.place(rung.right)].fill(b'-');
        }
        let mark = if row == EDGE { b'G' } else { b'*' };
        cells[self.place(*walked.start())..=self.place(*walked.end())].fill(mark);
        line(&row.to_string(), &String::from_utf8_lossy(&cells))
    }
}

fn line(label: &str, cells: &str) -> String {
    format!("{label:>2}  {}\n", cells.trim_end())
}

/// The answer, then each column that the walk crosses to, with the row in which it does.
pub fn in_words(number: usize, ladder: &Ladder) -> String {
    let walk = ladder.walk();
    let turns = (1..SIDE).filter(|&row| walk[row] != walk[row - 1]);
    let turns: Vec<String> =
        turns.map(|row| format!("{:>3}{:<4}", walk[row], format!("({row})"))).collect();
    let lines: Vec<String> =
        turns.chunks(TURNS_ON_A_LINE).map(|line| line.concat().trim_end().into()).collect();
    let route = if lines.is_empty() { " straight down".into() } else { lines.join("\n       ") };
    format!("{:<7}{route}\n", format!("#{number} {}:", walk[0]))
}
