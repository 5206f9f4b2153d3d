//! Ladders that require something of a solver.
//!
//! Each family lays the winning walk first, rung by rung, and then adds rungs that it does not
//! touch. So the family decides what the walker meets, whichever way a program walks.

use super::{Ladder, Rung, EDGE, LADDERS, SIDE};
use crate::base::random::Rng;
use crate::builtin::{family, Family};
use Way::{Down, Left, Right};

pub const FAMILIES: &[Family<Vec<Ladder>>] = &[
    family("like-the-real-file", |rng, _| ten(|_| wander(rng, usual_poles, 20, 150))),
    family("along-the-edges", |rng, _| ten(|index| along_an_edge(rng, index % 2 == 0))),
    family("rungs-in-consecutive-rows", |rng, _| ten(|_| staircase(rng))),
    family("rungs-in-the-first-and-last-row", |rng, _| ten(|index| top_and_bottom(rng, index))),
    family("every-answer", |rng, turn| ten(|index| with_answer(rng, LADDERS * turn + index))),
    family("narrowest-gaps", |rng, _| {
        ten(|index| wander(rng, |rng| poles(rng, 50 - index / 4, SIDE), 60, 400))
    }),
    family("widest-gaps", |rng, _| {
        ten(|index| wander(rng, |rng| poles(rng, 2 + index / 3, SIDE), 40, 20))
    }),
    family("straight-down-or-nearly", |rng, _| {
        ten(|index| wander(rng, usual_poles, index / 3, 170 * (index % 2)))
    }),
    family("rungs-wherever-they-fit", |rng, _| ten(|_| wander(rng, any_poles, 100, 5000))),
    family("random", |rng, _| {
        ten(|_| {
            let turning = rng.below(60);
            let others = rng.below(400);
            wander(rng, any_poles, turning, others)
        })
    }),
];

#[derive(Clone, Copy)]
enum Way {
    Left,
    Down,
    Right,
}

fn ten(ladder: impl FnMut(usize) -> Ladder) -> Vec<Ladder> {
    (0..LADDERS).map(ladder).collect()
}

/// `count` columns from 0 to 99, between 2 and `widest` apart.
fn poles(rng: &mut Rng, count: usize, widest: usize) -> Vec<usize> {
    let mut gaps = vec![2; count - 1];
    let mut spare = EDGE - 2 * gaps.len();
    while spare > 0 {
        let gap = &mut gaps[rng.below(count - 1)];
        let added = rng.within(1..=spare).min(widest - *gap);
        *gap += added;
        spare -= added;
    }
    (0..count).map(|index| gaps[..index].iter().sum()).collect()
}

fn usual_poles(rng: &mut Rng) -> Vec<usize> {
    let count = rng.within(15..=17);
    poles(rng, count, 11)
}

fn any_poles(rng: &mut Rng) -> Vec<usize> {
    let count = rng.within(2..=50);
    poles(rng, count, SIDE)
}

/// Walks down from the pole of index `start`. In each row, `steer` is given the row and the
/// walker's pole, and the rung that it asks for is laid if the rules allow one there.
/// Then `others` attempts are made at rungs out of the walker's way.
fn build(
    rng: &mut Rng,
    poles: Vec<usize>,
    start: usize,
    others: usize,
    mut steer: impl FnMut(&mut Rng, usize, usize) -> Way,
) -> Ladder {
    let gaps = poles.len() - 1;
    let mut rungs = Rungs { is_laid: vec![vec![false; gaps + 1]; SIDE] };
    let mut walk = [start; SIDE];
    for row in 1..EDGE {
        let at = walk[row - 1];
        walk[row] = match steer(rng, row, at) {
            Left if at > 0 && rungs.lay(row, at - 1) => at - 1,
            Right if at < gaps && rungs.lay(row, at) => at + 1,
            _ => at,
        };
    }
    for _ in 0..others {
        let row = rng.within(1..=EDGE - 1);
        let gap = rng.below(gaps);
        if walk[row] != gap && walk[row] != gap + 1 {
            rungs.lay(row, gap);
        }
    }

    let places = (0..SIDE).flat_map(|row| (0..gaps).map(move |gap| (row, gap)));
    let rungs = places
        .filter(|&(row, gap)| rungs.is_laid[row][gap])
        .map(|(row, gap)| Rung { row, left: poles[gap], right: poles[gap + 1] })
        .collect();
    Ladder { goal: poles[walk[EDGE - 1]], poles, rungs }
}

/// Which gaps between poles have a rung, row by row.
struct Rungs {
    /// Whether each gap of each row has a rung. A row has a spare gap on the right, which also
    /// stands for the one left of gap 0.
    is_laid: Vec<Vec<bool>>,
}

impl Rungs {
    /// Lays a rung if the rules allow one there, and returns whether they did.
    fn lay(&mut self, row: usize, gap: usize) -> bool {
        let width = self.is_laid[row].len();
        let near =
            [(row - 1, gap), (row + 1, gap), (row, gap + 1), (row, (gap + width - 1) % width)];
        let fits = near.iter().all(|&(row, gap)| !self.is_laid[row][gap]);
        self.is_laid[row][gap] |= fits;
        fits
    }
}

fn any_way(rng: &mut Rng, percent_turning: usize) -> Way {
    if rng.percent(percent_turning) {
        rng.pick(&[Left, Right])
    } else {
        Down
    }
}

fn wander(
    rng: &mut Rng,
    poles: impl Fn(&mut Rng) -> Vec<usize>,
    percent_turning: usize,
    others: usize,
) -> Ladder {
    let poles = poles(rng);
    let start = rng.below(poles.len());
    build(rng, poles, start, others, |rng, _, _| any_way(rng, percent_turning))
}

/// A walk back and forth between column 0 or 99 and its neighbour, with many rungs at the other
/// edge.
fn along_an_edge(rng: &mut Rng, is_left: bool) -> Ladder {
    let poles = usual_poles(rng);
    let left = if is_left { 0 } else { poles.len() - 2 };
    let start = left + rng.below(2);
    let turning = rng.pick(&[10, 40, 100]);
    build(rng, poles, start, 600, |rng, _, at| {
        let across = if at == left { Right } else { Left };
        if rng.percent(turning) {
            across
        } else {
            Down
        }
    })
}

/// Runs of rungs that the walker crosses with no step down between them.
fn staircase(rng: &mut Rng) -> Ladder {
    let poles = usual_poles(rng);
    let start = rng.below(poles.len());
    let persistence = rng.pick(&[50, 80, 95]);
    let mut way = Right;
    build(rng, poles, start, 100, |rng, _, _| {
        if !rng.percent(persistence) {
            way = any_way(rng, 70);
        }
        way
    })
}

/// The walker crosses in row 1, in row 98 or in both, and seldom elsewhere.
fn top_and_bottom(rng: &mut Rng, index: usize) -> Ladder {
    let rows = [[1, 1], [98, 98], [1, 98], [2, 97]][index % 4];
    let poles = usual_poles(rng);
    let start = rng.below(poles.len());
    build(rng, poles, start, 100, |rng, row, _| {
        any_way(rng, if rows.contains(&row) { 100 } else { 2 })
    })
}

/// Sweeps the answers from the edges inwards. No pole can stand in column 1 or 98.
fn with_answer(rng: &mut Rng, rank: usize) -> Ladder {
    let from_edge = match rank % 98 / 2 {
        0 => 0,
        nth => nth + 1,
    };
    let answer = if rank.is_multiple_of(2) { from_edge } else { EDGE - from_edge };
    let mut poles = usual_poles(rng);
    poles.retain(|&x| x.abs_diff(answer) > 1);
    let start = poles.partition_point(|&x| x < answer);
    poles.insert(start, answer);
    build(rng, poles, start, 150, |rng, _, _| any_way(rng, 20))
}
