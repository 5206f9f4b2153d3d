//! Baekjoon 16954: escape from a maze whose walls drop a row each second.

mod draw;
mod generate;

use super::{described, step, tidied, Family, Focus, Invalid, Model, Proposals};
use crate::base::ShrinkStep;
use crate::format::Format;
use std::ops::Range;
use std::sync::{Arc, LazyLock};

const DESCRIPTION: &str = "\
8 lines: row

row in '.#'
|row| = 8
row_{8,1} = '.'";
static FORMAT: LazyLock<Arc<Format>> = LazyLock::new(|| described(DESCRIPTION));

const SIDE: usize = 8;
const START: Cell = (SIDE - 1, 0);
const GOAL: Cell = (0, SIDE - 1);

/// The row from the top, and the column.
type Cell = (usize, usize);

/// A set of cells. As an input, it is the set of the walls.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Grid([[bool; SIDE]; SIDE]);

impl FromIterator<Cell> for Grid {
    fn from_iter<I: IntoIterator<Item = Cell>>(cells: I) -> Grid {
        let mut grid = Grid::default();
        for (row, column) in cells {
            grid.0[row][column] = true;
        }
        grid
    }
}

impl Grid {
    fn has(&self, (row, column): Cell) -> bool {
        self.0[row][column]
    }

    /// Whether a wall has dropped to this cell after this many seconds.
    fn has_after(&self, (row, column): Cell, seconds: usize) -> bool {
        row >= seconds && self.has((row - seconds, column))
    }

    /// The set with one cell shifted, or with all of them if `only` is `None`.
    fn shifted(&self, only: Option<Cell>, shift: fn(Cell) -> Cell) -> Grid {
        let cells = self.cells();
        cells
            .map(|cell| if only.is_none_or(|only| only == cell) { shift(cell) } else { cell })
            .collect()
    }

    fn cells(&self) -> impl Iterator<Item = Cell> + '_ {
        (0..SIDE * SIDE).map(|index| (index / SIDE, index % SIDE)).filter(|&cell| self.has(cell))
    }

    fn dropped(mut self) -> Grid {
        self.0.rotate_right(1);
        self.0[0] = [false; SIDE];
        self
    }

    fn rows(symbol: impl Fn(Cell) -> char) -> impl Iterator<Item = String> {
        (0..SIDE).map(move |row| (0..SIDE).map(|column| symbol((row, column))).collect())
    }
}

/// The cell itself and its neighbours on the board.
fn within_a_step((row, column): Cell) -> impl Iterator<Item = Cell> {
    around(row).flat_map(move |row| around(column).map(move |column| (row, column)))
}

/// A row or a column, and those beside it.
fn around(place: usize) -> Range<usize> {
    place.saturating_sub(1)..SIDE.min(place + 2)
}

fn one_down((row, column): Cell) -> Cell {
    ((row + 1).min(SIDE - 1), column)
}

fn one_left((row, column): Cell) -> Cell {
    (row, column.saturating_sub(1))
}

/// The board with all its walls moved one step towards the start, and then with each single one.
fn nearer_to_the_start(walls: &Grid) -> Proposals<'_, Grid> {
    let chosen = std::iter::once(None).chain(walls.cells().map(Some));
    Box::new(chosen.flat_map(|only| [walls.shifted(only, one_down), walls.shifted(only, one_left)]))
}

/// Follows one walk at a time, depth first, all the way to the goal. `tried` holds the cells by
/// second, and from the eighth on, when the walls are gone, all seconds are alike.
fn reaches_goal(walls: &Grid, at: Cell, second: usize, tried: &mut [Grid; SIDE + 1]) -> bool {
    let is_new = !std::mem::replace(&mut tried[second.min(SIDE)].0[at.0][at.1], true);
    let mut steps = within_a_step(at)
        .filter(|&to| !walls.has_after(to, second) && !walls.has_after(to, second + 1));
    at == GOAL || is_new && steps.any(|to| reaches_goal(walls, to, second + 1, tried))
}

/// Baekjoon 16954. Its reference follows single walks.
pub struct MovingMaze;

impl Model for MovingMaze {
    type Case = Grid;

    const ID: &'static str = "boj-16954";
    const TITLE: &'static str = "Moving Maze";
    const LIMITS: &'static str = "2 s, 512 MB";
    const FAMILIES: &'static [Family<Grid>] = generate::FAMILIES;

    fn parse(input: &str) -> Result<Grid, Invalid> {
        let mut walls = Grid::default();
        for (row, text) in walls.0.iter_mut().zip(tidied(input, &FORMAT)?.lines()) {
            *row = std::array::from_fn(|column| text.as_bytes()[column] == b'#');
        }
        Ok(walls)
    }

    fn render(walls: &Grid) -> String {
        Grid::rows(|cell| if walls.has(cell) { '#' } else { '.' }).map(|row| row + "\n").collect()
    }

    fn solve(walls: &Grid) -> String {
        format!("{}\n", u8::from(reaches_goal(walls, START, 0, &mut Default::default())))
    }

    /// The description takes walls away. More can often go once the others are nearer to the start.
    fn shrinking_steps() -> Vec<ShrinkStep> {
        let mut steps = FORMAT.shrinking_steps();
        steps.push(step::<MovingMaze>(nearer_to_the_start));
        steps
    }

    fn draw(walls: &Grid, _: Focus) -> String {
        draw::draw(*walls)
    }
}
