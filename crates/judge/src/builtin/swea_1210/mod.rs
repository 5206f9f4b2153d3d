//! SWEA 1210: which start of a ladder game leads to the goal. An input holds ten ladders.

mod draw;
mod generate;
mod read;
mod reduce;

use super::{step, Family, Focus, Invalid, Model};
use crate::base::ShrinkStep;

const SIDE: usize = 100;
const EDGE: usize = SIDE - 1;
const LADDERS: usize = 10;
const GOAL: u8 = 2;

type Grid = [[u8; SIDE]; SIDE];

#[derive(Clone, Copy, PartialEq)]
struct Rung {
    row: usize,
    /// The columns of its two poles.
    left: usize,
    right: usize,
}

/// One of the ten grids of an input.
#[derive(Clone, PartialEq)]
pub struct Ladder {
    /// The columns of the poles, from 0 to 99.
    poles: Vec<usize>,
    rungs: Vec<Rung>,
    /// The column of the pole that ends in the goal.
    goal: usize,
}

impl Ladder {
    fn trivial() -> Ladder {
        Ladder { poles: vec![0, EDGE], rungs: Vec::new(), goal: 0 }
    }

    fn grid(&self) -> Grid {
        let mut plain_row = [0; SIDE];
        for &x in &self.poles {
            plain_row[x] = 1;
        }
        let mut grid = [plain_row; SIDE];
        for rung in &self.rungs {
            grid[rung.row][rung.left..rung.right].fill(1);
        }
        grid[EDGE][self.goal] = GOAL;
        grid
    }

    /// The winning walk, found by trying every start: the column in which it leaves each row.
    fn walk(&self) -> [usize; SIDE] {
        let grid = self.grid();
        let mut walks = self.poles.iter().map(|&start| walk_down(&grid, start));
        walks
            .find(|walk| grid[EDGE][walk[EDGE]] == GOAL)
            .expect("every foot is reached from one start")
    }
}

/// Goes down cell by cell, and along each rung to its other end.
fn walk_down(grid: &Grid, mut x: usize) -> [usize; SIDE] {
    std::array::from_fn(|row| {
        let is_filled = |x: usize| grid[row].get(x).is_some_and(|&cell| cell != 0);
        if is_filled(x + 1) {
            while is_filled(x + 1) {
                x += 1;
            }
        } else {
            while x > 0 && is_filled(x - 1) {
                x -= 1;
            }
        }
        x
    })
}

/// SWEA 1210. Its reference walks down from every start.
pub struct Ladders;

impl Model for Ladders {
    type Case = Vec<Ladder>;

    const ID: &'static str = "swea-1210";
    const TITLE: &'static str = "Ladder1";
    const LIMITS: &'static str = "1 s, 256 MB";
    const FAMILIES: &'static [Family<Vec<Ladder>>] = generate::FAMILIES;

    fn parse(input: &str) -> Result<Vec<Ladder>, Invalid> {
        read::ladders(input)
    }

    /// As in the site's own file, rows end in a space except in the last case, and the last line
    /// has no line break. A program must cope with both.
    fn render(ladders: &Vec<Ladder>) -> String {
        let mut text = Vec::with_capacity(LADDERS * SIDE * (2 * SIDE + 2));
        for (number, ladder) in (1..).zip(ladders) {
            text.extend(format!("{number}\n").bytes());
            for row in ladder.grid() {
                text.extend_from_slice(row.map(|cell| [b'0' + cell, b' ']).as_flattened());
                text.truncate(text.len() - usize::from(number == LADDERS));
                text.push(b'\n');
            }
        }
        text.pop();
        String::from_utf8(text).expect("it is ASCII")
    }

    fn solve(ladders: &Vec<Ladder>) -> String {
        (1..)
            .zip(ladders)
            .map(|(number, ladder)| format!("#{number} {}\n", ladder.walk()[0]))
            .collect()
    }

    /// A description would take away cells, where these take away whole rungs and poles.
    fn shrinking_steps() -> Vec<ShrinkStep> {
        vec![
            step::<Ladders>(|ladders| Box::new(reduce::smaller(ladders))),
            step::<Ladders>(|ladders| Box::new(reduce::simpler(ladders))),
        ]
    }

    fn draw(ladders: &Vec<Ladder>, focus: Focus) -> String {
        let essentials = reduce::not_trivial(ladders);
        let (index, listed) = match focus {
            Focus::OutputLine(line) => (line.min(LADDERS - 1), Vec::new()),
            Focus::Essentials => (essentials.first().copied().unwrap_or(0), essentials),
            Focus::Everything => (0, (0..LADDERS).collect()),
        };
        let others = listed.iter().skip(1).map(|&other| draw::in_words(other + 1, &ladders[other]));
        let others: String = others.collect();
        let heading =
            if others.is_empty() { "" } else { "\nThe other walks, by column (and row):\n" };
        format!("{}{heading}{others}", draw::draw(index + 1, &ladders[index]))
    }
}
