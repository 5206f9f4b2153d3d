//! Boards that require something of a solver.
//!
//! A random board is nearly always lost at once or won in many ways. So these start from a random
//! walk and wall up every cell that it does not need, which leaves few other escapes. A board is
//! kept if it has the wanted property, and is then thinned out for as long as it keeps it.

use super::{within_a_step, Cell, Grid, SIDE, START};
use crate::problems::{family, Family};
use crate::random::Rng;

pub const FAMILIES: &[Family<Grid>] = &[
    family("must-re-enter-a-cell", |rng, _| aim(rng, 1, |walls| usize::from(must_re_enter(walls)))),
    family("trapped-at-each-second", |rng, turn| {
        let second = [7, 1, 6, 2, 5, 3, 4][turn % 7];
        aim(rng, 1, |walls| usize::from(lifetime(walls, Misreading::None) == second - 1))
    }),
    family("must-stay", |rng, turn| needs_step(rng, turn, (0, 0))),
    family("walls-block-steps", |rng, _| decides(rng, Misreading::StepIntoWalls)),
    family("must-step-down-left", |rng, turn| needs_step(rng, turn, (1, -1))),
    family("walls-crush", |rng, _| decides(rng, Misreading::NeverCrushed)),
    family("must-step-down-right", |rng, turn| needs_step(rng, turn, (1, 1))),
    family("sides-do-not-wrap", |rng, _| decides(rng, Misreading::SidesWrap)),
    family("must-step-down", |rng, turn| needs_step(rng, turn, (1, 0))),
    family("player-moves-first", |rng, _| decides(rng, Misreading::WallsDropFirst)),
    family("must-step-left", |rng, turn| needs_step(rng, turn, (0, -1))),
    family("each-row-decides", |rng, turn| {
        let row = 0xFF << (SIDE * (turn % SIDE));
        aim(rng, 1, |walls| usize::from(!escapes(walls) && escapes(walls & !row)))
    }),
    family("must-step-up-left", |rng, turn| needs_step(rng, turn, (-1, -1))),
    family("each-column-decides", |rng, turn| {
        let column = LEFT_EDGE << (SIDE - 1 - turn % SIDE);
        aim(rng, 1, |walls| usize::from(!escapes(walls) && escapes(walls & !column)))
    }),
    family("must-step-up", |rng, turn| needs_step(rng, turn, (-1, 0))),
    family("must-reach-each-column", |rng, turn| {
        let column = SIDE - 1 - turn % (SIDE - 1);
        aim(rng, 1, |walls| fewest(walls, |_, to| to.1 == column))
    }),
    family("must-step-right", |rng, turn| needs_step(rng, turn, (0, 1))),
    family("must-keep-to-the-floor", |rng, _| {
        aim(rng, 6, |walls| fewest(walls, |_, to| to.0 == SIDE - 1))
    }),
    family("must-step-up-right", |rng, turn| needs_step(rng, turn, (-1, 1))),
    family("walls-vanish", |rng, turn| {
        decides(rng, [Misreading::WallsPileUp, Misreading::WallsReturn][turn % 2])
    }),
    family("goal-starts-as-a-wall", |rng, _| {
        aim(rng, 1, |walls| usize::from(walls & bit(super::GOAL) != 0 && escapes(walls)))
    }),
    family("extremes", |rng, turn| match turn {
        0 => grid(0),
        1 => grid(!0),
        _ => grid(walled_walk(rng)),
    }),
    family("random", |rng, _| grid(scattered(rng))),
];

/// Cells as bits, in reading order, since the search looks at many thousands of boards.
type Bits = u64;

const LEFT_EDGE: Bits = 0x0101_0101_0101_0101;
const RIGHT_EDGE: Bits = LEFT_EDGE << 7;
const FLOOR: Bits = 0xFF << 56;

fn bit((row, column): Cell) -> Bits {
    1 << (SIDE * row + column)
}

fn grid(walls: Bits) -> Grid {
    let cells = (0..SIDE * SIDE).map(|index| (index / SIDE, index % SIDE));
    cells.filter(|&cell| cell != START && walls & bit(cell) != 0).collect()
}

/// The cells that the step of this second, from 0, cannot end in.
fn deadly(walls: Bits, second: usize) -> Bits {
    (walls | walls << SIDE) << (SIDE * second)
}

/// A board whose score is `goal`, or as near as a bounded search gets.
fn aim(rng: &mut Rng, goal: usize, score: impl Fn(Bits) -> usize) -> Grid {
    let (mut walls, mut best) = (0, 0);
    for tries in 0..100_000 {
        // Some scores are out of reach, so any score at all will do after a while.
        if best >= goal || (best > 0 && tries > 2000) {
            break;
        }
        let candidate = match rng.below(4) {
            0 => scattered(rng),
            1 => walled_walk(rng) | 1 << rng.below(64),
            _ => walled_walk(rng),
        } & !bit(START);
        let reached = score(candidate).min(goal);
        if reached > best {
            (walls, best) = (candidate, reached);
        }
    }
    let thinned = rng.pick(&[0, 32, 64, 64]);
    for index in rng.shuffled(0..64).into_iter().take(thinned) {
        if score(walls & !(1 << index)) >= best {
            walls &= !(1 << index);
        }
    }
    grid(walls)
}

fn scattered(rng: &mut Rng) -> Bits {
    let density = rng.within(5..=60);
    (0..64).fold(0, |walls, index| walls | Bits::from(rng.percent(density)) << index)
}

/// Walls everywhere but where a random walk needs room.
fn walled_walk(rng: &mut Rng) -> Bits {
    // A walk that climbs is soon above all walls, and few walks get far to the right unaided.
    let (climbing, rightward) = (rng.pick(&[5, 20, 35]), rng.pick(&[0, 0, 40, 90]));
    let (mut at, mut free) = (START, bit(START));
    for second in 0..SIDE {
        let row = if rng.percent(climbing) { at.0.saturating_sub(1) } else { at.0 + rng.below(2) };
        let column =
            if rng.percent(rightward) { at.1 + 1 } else { (at.1 + rng.below(3)).saturating_sub(1) };
        at = (row.min(SIDE - 1), column.min(SIDE - 1));
        free |= (bit(at) | bit(at) >> SIDE) >> (SIDE * second);
    }
    !free
}

/// A way to get one rule of the statement wrong.
#[derive(Clone, Copy, PartialEq)]
enum Misreading {
    None,
    StepIntoWalls,
    NeverCrushed,
    WallsDropFirst,
    SidesWrap,
    WallsPileUp,
    WallsReturn,
}

/// A board whose answer that misreading changes.
fn decides(rng: &mut Rng, misreading: Misreading) -> Grid {
    aim(rng, 1, |walls| usize::from(escapes(walls) != (lifetime(walls, misreading) == SIDE)))
}

fn escapes(walls: Bits) -> bool {
    lifetime(walls, Misreading::None) == SIDE
}

/// The whole seconds that the player can survive, up to the 8 after which no wall is left.
fn lifetime(mut walls: Bits, misreading: Misreading) -> usize {
    let mut player = bit(START);
    for second in 0..SIDE {
        let dropped = match misreading {
            Misreading::WallsPileUp => walls << SIDE | walls & FLOOR,
            Misreading::WallsReturn => walls.rotate_left(SIDE as u32),
            _ => walls << SIDE,
        };
        if misreading == Misreading::WallsDropFirst {
            player &= !dropped;
        }
        let mut wide = player | (player & !LEFT_EDGE) >> 1 | (player & !RIGHT_EDGE) << 1;
        if misreading == Misreading::SidesWrap {
            wide |= (player & LEFT_EDGE) << 7 | (player & RIGHT_EDGE) >> 7;
        }
        player = (wide | wide << SIDE | wide >> SIDE)
            & !match misreading {
                Misreading::StepIntoWalls | Misreading::WallsDropFirst => dropped,
                Misreading::NeverCrushed => walls,
                _ => walls | dropped,
            };
        if player == 0 {
            return second;
        }
        walls = dropped;
    }
    SIDE
}

/// A board on which every escape takes this step: once, and on later turns several times.
fn needs_step(rng: &mut Rng, turn: usize, step: (isize, isize)) -> Grid {
    let is_step = |from: Cell, to: Cell| {
        (to.0 as isize - from.0 as isize, to.1 as isize - from.1 as isize) == step
    };
    aim(rng, [1, 2, 3, 6][turn % 4], |walls| fewest(walls, is_step))
}

/// The fewest steps of a kind that an escape takes, or 0 where there is no escape.
fn fewest(walls: Bits, counts: impl Fn(Cell, Cell) -> bool) -> usize {
    if !escapes(walls) {
        return 0;
    }
    let mut places = vec![(START, 0)];
    for second in 0..SIDE {
        let steps = places
            .iter()
            .flat_map(|&(from, used)| within_a_step(from).map(move |to| (from, to, used)));
        places = steps
            .filter(|&(_, to, _)| deadly(walls, second) & bit(to) == 0)
            .map(|(from, to, used)| (to, used + usize::from(counts(from, to))))
            .collect();
        places.sort_unstable();
        places.dedup_by_key(|&mut (cell, _)| cell);
    }
    places.iter().map(|&(_, used)| used).min().unwrap_or(0)
}

/// Whether there is an escape, but none without going back to a cell that the player has left.
fn must_re_enter(walls: Bits) -> bool {
    fn has_fresh_escape(walls: Bits, second: usize, at: Cell, left: Bits) -> bool {
        second == SIDE
            || within_a_step(at).any(|to| {
                let left = if to == at { left } else { left | bit(at) };
                (deadly(walls, second) | left) & bit(to) == 0
                    && has_fresh_escape(walls, second + 1, to, left)
            })
    }
    escapes(walls) && !has_fresh_escape(walls, 0, START, 0)
}
