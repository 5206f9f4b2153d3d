//! Boards that require something of a solver, picked with every board's distance at hand.

use super::{apart, Board, ATLAS, GOAL};
use crate::base::random::Rng;
use crate::builtin::{family, Family};

/// The most moves that any board needs. Only two need as many.
const DEEPEST: usize = 31;

/// The families of boards. One that sweeps the cells takes them five apart, so that its first few
/// turns differ widely.
pub const FAMILIES: &[Family<Board>] = &[
    family("every-answer-from-0-up", |rng, turn| at_distance(rng, turn % 16)),
    family("every-answer-from-31-down", from_the_deepest_down),
    family("unsolvable-with-the-gap-in-each-cell", |rng, turn| with_gap(rng, 1 + 5 * turn).twin()),
    family("rows-do-not-wrap", wrap_is_shorter),
    family("solvable-with-the-gap-in-each-cell", |rng, turn| with_gap(rng, 5 * turn)),
    family("one-shortest-route", |rng, _| one_shortest_route(rng)),
    family("one-swap-from-the-goal", |rng, _| one_swap_from_the_goal(rng)),
    family("looks-nearer-than-it-is", |rng, _| looks_nearer_than_it_is(rng)),
    family("tiles-in-order", |_, turn| tiles_in_order(turn)),
    family("each-slide-is-needed", needs_a_slide),
    family("most-paths", |rng, _| most_paths(rng)),
    family("random", |rng, _| random(rng)),
];

fn from_the_deepest_down(rng: &mut Rng, turn: usize) -> Board {
    match turn % 17 {
        rank @ (0 | 1) => ATLAS.at_distance[DEEPEST][rank],
        rank => at_distance(rng, DEEPEST + 1 - rank),
    }
}

fn one_shortest_route(rng: &mut Rng) -> Board {
    let distance = rng.within(12..=26);
    sought(
        rng,
        |rng| at_distance(rng, distance),
        |board| board.route().iter().all(|step| step.best_moves().count() <= 1),
    )
}

fn one_swap_from_the_goal(rng: &mut Rng) -> Board {
    let cells = rng.shuffled(0..8);
    GOAL.swapped(cells[0], cells[1])
}

fn looks_nearer_than_it_is(rng: &mut Rng) -> Board {
    const CANDIDATES: usize = 200;
    let distance = rng.within(14..=28);
    let boards = (0..CANDIDATES).map(|_| at_distance(rng, distance));
    boards.min_by_key(|&board| manhattan(board)).expect("there are candidates")
}

/// A board whose tiles rise or fall, with the gap in each cell in turn.
fn tiles_in_order(turn: usize) -> Board {
    let mut tiles: Vec<u8> = (1..=8).collect();
    if turn % 2 == 1 {
        tiles.reverse();
    }
    tiles.insert(turn / 2 % 9, 0);
    Board(std::array::from_fn(|cell| tiles[cell]))
}

/// A board whose only best move is this turn's slide.
fn needs_a_slide(rng: &mut Rng, turn: usize) -> Board {
    let pairs = (0..9).flat_map(|gap| (0..9).map(move |cell| (gap, cell)));
    let slides: Vec<(usize, usize)> = pairs.filter(|&(gap, cell)| apart(gap, cell) == 1).collect();
    let (gap, cell) = slides[7 * turn % slides.len()];
    sought(rng, |rng| with_gap(rng, gap), |board| board.best_moves().map(Board::gap).eq([cell]))
}

/// A board at which many routes meet. There a search that marks a board only as it leaves the queue
/// repeats the most work.
fn most_paths(rng: &mut Rng) -> Board {
    const CANDIDATES: usize = 40;
    let distance = rng.within(28..=30);
    let boards = (0..CANDIDATES).map(|_| at_distance(rng, distance));
    let best = boards.max_by_key(|board| board.best_moves().flat_map(Board::best_moves).count());
    best.expect("there are candidates")
}

fn random(rng: &mut Rng) -> Board {
    let tiles = rng.shuffled(0..9);
    Board(std::array::from_fn(|cell| tiles[cell]))
}

fn at_distance(rng: &mut Rng, distance: usize) -> Board {
    rng.pick(&ATLAS.at_distance[distance])
}

/// Draws boards until one is wanted. Every caller wants something that is common enough.
fn sought(
    rng: &mut Rng,
    propose: impl Fn(&mut Rng) -> Board,
    is_wanted: impl Fn(&Board) -> bool,
) -> Board {
    std::iter::repeat_with(|| propose(rng)).find(is_wanted).expect("the proposals have no end")
}

/// A random solvable board with the gap in cell number `cell % 9`.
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
    sought(rng, near_the_goal, |board| board.gap() == cell).swapped(gap, cell)
}

fn near_the_goal(rng: &mut Rng) -> Board {
    let distance = rng.within(0..=8);
    at_distance(rng, distance)
}
