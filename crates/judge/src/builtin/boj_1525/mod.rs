//! Baekjoon 1525: the fewest moves that solve a 3 by 3 sliding puzzle.

mod draw;
mod generate;

use super::{described, numbers_of, step, Family, Focus, Invalid, Model, Proposals};
use crate::base::ShrinkStep;
use crate::format::Format;
use std::collections::HashMap;
use std::sync::{Arc, LazyLock};

const DESCRIPTION: &str = "\
3 lines: tile_1 ... tile_3

0 <= tile <= 8
tile is distinct";
static FORMAT: LazyLock<Arc<Format>> = LazyLock::new(|| described(DESCRIPTION));

/// The tiles in reading order, with 0 for the gap.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Board(pub [u8; 9]);

const GOAL: Board = Board([1, 2, 3, 4, 5, 6, 7, 8, 0]);

/// The number of boards that can be solved, which is half of the 9! orders.
const SOLVABLE_BOARDS: usize = 181_440;

/// Every board that the goal can reach, from one breadth-first search. No other can be solved.
struct Atlas {
    distance: HashMap<Board, usize>,
    at_distance: Vec<Vec<Board>>,
}

static ATLAS: LazyLock<Atlas> = LazyLock::new(|| {
    let mut atlas =
        Atlas { distance: HashMap::with_capacity(SOLVABLE_BOARDS), at_distance: Vec::new() };
    let mut level = vec![GOAL];
    while !level.is_empty() {
        let distance = atlas.at_distance.len();
        let next = level.iter().flat_map(|board| board.moves());
        let mut next: Vec<Board> =
            next.filter(|board| !atlas.distance.contains_key(board)).collect();
        next.sort_unstable_by_key(|board| board.0);
        next.dedup();
        atlas.distance.extend(level.iter().map(|&board| (board, distance)));
        atlas.at_distance.push(std::mem::replace(&mut level, next));
    }
    atlas
});

/// The number of steps from one cell to another.
fn apart(a: usize, b: usize) -> usize {
    (a / 3).abs_diff(b / 3) + (a % 3).abs_diff(b % 3)
}

impl Board {
    fn place_of(self, tile: u8) -> usize {
        self.0.iter().position(|&other| other == tile).expect("a board has every tile")
    }

    fn gap(self) -> usize {
        self.place_of(0)
    }

    fn swapped(mut self, a: usize, b: usize) -> Board {
        self.0.swap(a, b);
        self
    }

    fn moves(self) -> impl Iterator<Item = Board> {
        let gap = self.gap();
        (0..9).filter(move |&cell| apart(cell, gap) == 1).map(move |cell| self.swapped(gap, cell))
    }

    fn distance(self) -> Option<usize> {
        ATLAS.distance.get(&self).copied()
    }

    /// The moves that bring the goal nearer.
    fn best_moves(self) -> impl Iterator<Item = Board> {
        let distance = self.distance();
        self.moves().filter(move |next| next.distance() < distance)
    }

    /// The boards of a shortest solution, from this one on.
    fn route(self) -> Vec<Board> {
        std::iter::successors(Some(self), |board| board.best_moves().next()).collect()
    }

    fn tiles_astray(&self) -> usize {
        self.0.iter().zip(GOAL.0).filter(|&(&tile, home)| tile != home).count()
    }

    /// This board with tiles 7 and 8 exchanged. Exactly one of a board and its twin can be solved.
    fn twin(self) -> Board {
        self.swapped(self.place_of(7), self.place_of(8))
    }
}

/// Baekjoon 1525. Its reference looks each board up in the atlas.
pub struct Puzzle;

impl Model for Puzzle {
    type Case = Board;

    const ID: &'static str = "boj-1525";
    const TITLE: &'static str = "Puzzle";
    const LIMITS: &'static str = "1 s, 32 MB (256 MB for Java)";
    const FAMILIES: &'static [Family<Board>] = generate::FAMILIES;

    fn parse(input: &str) -> Result<Board, Invalid> {
        let tiles = numbers_of(input, &FORMAT)?;
        Ok(Board(std::array::from_fn(|cell| tiles[cell] as u8)))
    }

    fn render(board: &Board) -> String {
        board.0.chunks(3).map(|row| format!("{} {} {}\n", row[0], row[1], row[2])).collect()
    }

    fn solve(board: &Board) -> String {
        board.distance().map_or("-1\n".to_string(), |distance| format!("{distance}\n"))
    }

    /// A board is smaller the nearer it is to the goal, which a description cannot see.
    fn shrinking_steps() -> Vec<ShrinkStep> {
        vec![step::<Puzzle>(nearer_boards), step::<Puzzle>(tidier_boards)]
    }

    fn draw(board: &Board, _: Focus) -> String {
        draw::draw(*board)
    }
}

/// The boards nearest the goal, nearer ones with the same gap, those along the route, and each
/// single step. A board that cannot be solved heads for the goal's twin instead.
fn nearer_boards(board: &Board) -> Proposals<'_, Board> {
    let side = if board.distance().is_some() { |board| board } else { Board::twin };
    let solvable = side(*board);
    let route = solvable.route();
    let nearer = &ATLAS.at_distance[..route.len() - 1];
    let nearest = nearer.iter().take(3).flatten();
    let same_gap =
        nearer.iter().filter_map(|level| level.iter().find(|other| other.gap() == board.gap()));
    let along = route.into_iter().skip(1).rev().chain(solvable.best_moves());
    Box::new(nearest.chain(same_gap).copied().chain(along).map(side))
}

/// The few boards at the same distance that have the most tiles at home.
fn tidier_boards(board: &Board) -> Proposals<'_, Board> {
    let mut peers =
        board.distance().map_or(Vec::new(), |distance| ATLAS.at_distance[distance].clone());
    peers.retain(|peer| peer.tiles_astray() < board.tiles_astray());
    peers.sort_by_key(Board::tiles_astray);
    Box::new(peers.into_iter().take(3))
}
