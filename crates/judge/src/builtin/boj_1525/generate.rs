//! Boards that require something of a solver, picked with every board's distance at hand.

use super::{apart, Board, ATLAS, GOAL};
use crate::base::random::Rng;
use crate::builtin::{family, Family};

pub const FAMILIES: &[Family<Board>] = &[
    family("every-answer-from-0-up", |rng, turn| at_distance(rng, turn % 16)),
    family("every-answer-from-31-down", |rng, turn| match turn % 17 {
        deepest @ (0 | 1) => ATLAS.at_distance[31][deepest],
        rank => at_distance(rng, 32 - rank),
    }),
    family("unsolvable-with-the-gap-in-each-cell", |rng, turn| with_gap(rng, 1 + 5 * turn).twin()),
    family("rows-do-not-wrap", wrap_is_shorter),
    family("solvable-with-the-gap-in-each-cell", |rng, turn| with_gap(rng, 5 * turn)),
    family("one-shortest-route", |rng, _| {
        let distance = rng.within(12..=26);
        let has_one_route =
            |board: &Board| board.route().iter().all(|step| step.best_moves().count() <= 1);
        sought(rng, |rng| at_distance(rng, distance), has_one_route)
    }),
    family("one-swap-from-the-goal", |rng, _| {
        let cells = rng.shuffled(0..8);
        GOAL.swapped(cells[0], cells[1])
    }),
    family("looks-nearer-than-it-is", |rng, _| {
        let distance = rng.within(14..=28);
        let boards = (0..200).map(|_| at_distance(rng, distance));
        boards.min_by_key(|&board| manhattan(board)).expect("there are 200")
    }),
    family("tiles-in-order", |_, turn| {
        let mut tiles: Vec<u8> =
            if turn % 2 == 0 { (1..=8).collect() } else { (1..=8).rev().collect() };
        tiles.insert(turn / 2 % 9, 0);
        Board(std::array::from_fn(|cell| tiles[cell]))
    }),
    family("each-slide-is-needed", |rng, turn| {
        let slides: Vec<(usize, usize)> =
            (0..81).map(|pair| (pair / 9, pair % 9)).filter(|&(a, b)| apart(a, b) == 1).collect();
        let (gap, cell) = slides[7 * turn % slides.len()];
        sought(rng, |rng| with_gap(rng, gap), |board| board.best_moves().map(Board::gap).eq([cell]))
    }),
    // Where many routes meet, a search that marks a board only as it leaves the queue repeats most.
    family("most-paths", |rng, _| {
        let distance = rng.within(28..=30);
        let boards = (0..40).map(|_| at_distance(rng, distance));
        boards
            .max_by_key(|board| board.best_moves().flat_map(Board::best_moves).count())
            .expect("40")
    }),
    family("random", |rng, _| random(rng)),
];

fn random(rng: &mut Rng) -> Board {
    let tiles = rng.shuffled(0..9);
    Board(std::array::from_fn(|cell| tiles[cell]))
}

fn at_distance(rng: &mut Rng, distance: usize) -> Board {
    rng.pick(&ATLAS.at_distance[distance])
}

/// The first proposal that is wanted. Every caller wants something that is common enough.
fn sought(
    rng: &mut Rng,
    propose: impl Fn(&mut Rng) -> Board,
    is_wanted: impl Fn(&Board) -> bool,
) -> Board {
    std::iter::repeat_with(|| propose(rng)).find(is_wanted).expect("the proposals have no end")
}

/// A solvable board with the gap in this cell, counted round and round.
fn with_gap(rng: &mut Rng, cell: usize) -> Board {
    sought(rng, random, |board| board.gap() == cell % 9 && board.distance().is_some())
}

/// How far the tiles are from home, which is what most heuristic searches steer by.
fn manhattan(board: Board) -> usize {
    (1..=8).map(|tile| apart(board.place_of(tile), GOAL.place_of(tile))).sum()
}

/// A board that one illegal slide across an edge would bring much nearer to the goal.
fn wrap_is_shorter(rng: &mut Rng, turn: usize) -> Board {
    // From a row's end to the next row's start, then within a row, then within a column.
    const WRAPS: [(usize, usize); 10] =
        [(5, 6), (3, 2), (2, 3), (6, 5), (3, 5), (8, 6), (1, 7), (8, 2), (0, 2), (6, 0)];
    let (gap, cell) = WRAPS[turn % WRAPS.len()];
    let near = |rng: &mut Rng| {
        let distance = rng.within(0..=8);
        at_distance(rng, distance)
    };
    sought(rng, near, |board| board.gap() == cell).swapped(gap, cell)
}
