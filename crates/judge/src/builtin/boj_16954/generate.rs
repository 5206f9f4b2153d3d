//! Boards that require something of a solver.
//!
//! A random board is nearly always lost at once or won in many ways. So the search looks at boards
//! with a narrow escape: a random walk with every cell that it does not need walled up, or what a
//! drift of small changes makes of that. A board with the wanted property is then thinned out for
//! as long as it keeps it.

use super::{within_a_step, Cell, Grid, SIDE, START};
use crate::base::random::Rng;
use crate::builtin::{family, Family};

/// The families of boards. None needs a step straight down, which only keeps pace with the walls.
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
    family("player-moves-first", |rng, _| decides(rng, Misreading::WallsDropFirst)),
    family("must-enter-a-cell-again-late", |rng, turn| {
        decides(rng, Misreading::NoReturnFrom(3 - turn % 3))
    }),
    family("must-step-left", |rng, turn| needs_step(rng, turn, (0, -1))),
    family("each-row-decides", |rng, turn| {
        let row = TOP_ROW << (SIDE * (turn % SIDE));
        aim(rng, 1, |walls| usize::from(!escapes(walls) && escapes(walls & !row)))
    }),
    family("must-step-up-left", |rng, turn| needs_step(rng, turn, (-1, -1))),
    family("each-column-decides", |rng, turn| {
        let column = LEFT_EDGE << (SIDE - 1 - turn % SIDE);
        aim(rng, 1, |walls| usize::from(!escapes(walls) && escapes(walls & !column)))
    }),
    family("must-step-up", |rng, turn| needs_step(rng, turn, (-1, 0))),
    family("must-reach-each-column", |rng, turn| {
        let column = RIGHT_EDGE >> (turn % (SIDE - 1));
        aim(rng, 1, |walls| fewest(walls, |_| column))
    }),
    family("must-step-right", |rng, turn| needs_step(rng, turn, (0, 1))),
    family("must-keep-to-the-floor", |rng, _| aim(rng, 6, |walls| fewest(walls, |_| FLOOR))),
    family("must-step-up-right", |rng, turn| needs_step(rng, turn, (-1, 1))),
    family("walls-vanish", |rng, turn| {
        decides(rng, [Misreading::WallsPileUp, Misreading::WallsReturn][turn % 2])
    }),
    family("goal-starts-as-a-wall", |rng, _| {
        aim(rng, 1, |walls| usize::from(walls & bit(super::GOAL) != 0 && escapes(walls)))
    }),
    family("most-paths", most_paths),
    family("extremes", |rng, turn| match turn {
        0 => grid(0),
        1 => grid(!0),
        _ => grid(walled_walk(rng)),
    }),
    family("random", |rng, _| grid(scattered(rng))),
];

/// Cells as bits, in reading order, since the search looks at many thousands of boards.
type Bits = u64;

const CELLS: usize = SIDE * SIDE;
const TOP_ROW: Bits = 0xFF;
const LEFT_EDGE: Bits = 0x0101_0101_0101_0101;
const RIGHT_EDGE: Bits = LEFT_EDGE << (SIDE - 1);
const FLOOR: Bits = TOP_ROW << (CELLS - SIDE);

fn bit((row, column): Cell) -> Bits {
    1 << (SIDE * row + column)
}

/// The change of row and of column.
type Step = (i32, i32);

const STEPS: [Step; 9] =
    [(-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 0), (0, 1), (1, -1), (1, 0), (1, 1)];

/// The cells after a step, without those that would leave the board.
fn stepped(cells: Bits, (down, right): Step) -> Bits {
    let cells = match right {
        -1 => (cells & !LEFT_EDGE) >> 1,
        1 => (cells & !RIGHT_EDGE) << 1,
        _ => cells,
    };
    match down {
        -1 => cells >> SIDE,
        1 => cells << SIDE,
        _ => cells,
    }
}

/// The cells after any one step.
fn spread(cells: Bits) -> Bits {
    STEPS.into_iter().fold(0, |all, step| all | stepped(cells, step))
}

fn grid(walls: Bits) -> Grid {
    let cells = (0..CELLS).map(|index| (index / SIDE, index % SIDE));
    cells.filter(|&cell| cell != START && walls & bit(cell) != 0).collect()
}

/// The cells that the step of this second, from 0, cannot end in.
fn deadly(walls: Bits, second: usize) -> Bits {
    (walls | walls << SIDE) << (SIDE * second)
}

/// A board whose score is `goal`, or as near as a bounded search gets.
fn aim(rng: &mut Rng, goal: usize, score: impl Fn(Bits) -> usize) -> Grid {
    const MOST_TRIES: usize = 300_000;
    /// Some scores are out of reach, so after this many tries any score at all will do.
    const TRIES_FOR_THE_GOAL: usize = 800;
    let mut walls = 0;
    let mut best = 0;
    let mut narrow = walled_walk(rng);
    for tries in 0..MOST_TRIES {
        if best >= goal || (best > 0 && tries > TRIES_FOR_THE_GOAL) {
            break;
        }
        narrow = drifted(rng, narrow);
        let candidate = match tries % 16 {
            0 => scattered(rng),
            1 => walled_walk(rng) | any_cell(rng),
            2..=4 => walled_walk(rng),
            _ => narrow,
        } & !bit(START);
        let reached = score(candidate).min(goal);
        if reached > best {
            walls = candidate;
            best = reached;
        }
    }
    grid(thinned(rng, walls, |fewer| score(fewer) >= best))
}

/// Takes out the walls that a board can do without. At random, it tries none of the cells, half of
/// them, or all.
fn thinned(rng: &mut Rng, mut walls: Bits, is_as_good: impl Fn(Bits) -> bool) -> Bits {
    let count = rng.pick(&[0, CELLS / 2, CELLS, CELLS]);
    for index in rng.shuffled(0..CELLS).into_iter().take(count) {
        let fewer = walls & !(1 << index);
        if is_as_good(fewer) {
            walls = fewer;
        }
    }
    walls
}

fn any_cell(rng: &mut Rng) -> Bits {
    1 << rng.below(CELLS)
}

fn scattered(rng: &mut Rng) -> Bits {
    let density = rng.within(5..=60);
    (0..CELLS).fold(0, |walls, index| walls | Bits::from(rng.percent(density)) << index)
}

/// A board with walls everywhere but where a random walk needs room.
fn walled_walk(rng: &mut Rng) -> Bits {
    // A walk with a few favourite steps repeats them, which a uniform one seldom does.
    let favourites = [(); 4].map(|()| rng.pick(&STEPS));
    let favourites = &favourites[..rng.within(1..=4)];
    let mut at = bit(START);
    let mut free = at;
    for second in 0..SIDE {
        let step = rng.pick(if second == 0 { &STEPS } else { favourites });
        let mut to = stepped(at, step);
        if to == 0 {
            to = stepped(at, rng.pick(&STEPS));
        }
        if to != 0 {
            at = to;
        }
        free |= (at | at >> SIDE) >> (SIDE * second);
    }
    !free
}

/// Flips a cell or two, if the escape stays and stays narrow. Dead ends come about this way.
fn drifted(rng: &mut Rng, walls: Bits) -> Bits {
    /// An escape with no more room than this is narrow, whatever it had before.
    const LITTLE_ROOM: u32 = 14;
    let first = any_cell(rng);
    let second = Bits::from(rng.percent(50)) << rng.below(CELLS);
    let flipped = (walls ^ first ^ second) & !bit(START);
    if escapes(flipped) && room(flipped) <= room(walls).max(LITTLE_ROOM) {
        flipped
    } else {
        walls
    }
}

/// The cells that the player can be in, summed over the seconds in which the walls matter most.
fn room(walls: Bits) -> u32 {
    let mut player = bit(START);
    let mut room = 0;
    for second in 0..6 {
        player = spread(player) & !deadly(walls, second);
        room += player.count_ones();
    }
    room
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
    /// A cell that could be reached at this second or later is never stepped into again.
    NoReturnFrom(usize),
}

/// A board whose answer that misreading changes.
fn decides(rng: &mut Rng, misreading: Misreading) -> Grid {
    aim(rng, 1, |walls| usize::from(escapes(walls) != (lifetime(walls, misreading) == SIDE)))
}

fn escapes(walls: Bits) -> bool {
    lifetime(walls, Misreading::None) == SIDE
}

/// The whole seconds that the player can survive, up to the 8 after which no wall is left.
#[inline(always)] // Most callers misread nothing, and then most of this folds away.
fn lifetime(mut walls: Bits, misreading: Misreading) -> usize {
    let mut player = bit(START);
    let mut spent = 0;
    for second in 0..SIDE {
        let dropped = match misreading {
            Misreading::WallsPileUp => walls << SIDE | walls & FLOOR,
            Misreading::WallsReturn => walls.rotate_left(SIDE as u32),
            _ => walls << SIDE,
        };
        if misreading == Misreading::WallsDropFirst {
            player &= !dropped;
        }
        let mut reach = spread(player);
        if misreading == Misreading::SidesWrap {
            let across = (player & LEFT_EDGE) << 7 | (player & RIGHT_EDGE) >> 7;
            reach |= across | across << SIDE | across >> SIDE;
        }
        if matches!(misreading, Misreading::NoReturnFrom(first) if second >= first) {
            spent |= player;
        }
        let barred = match misreading {
            Misreading::StepIntoWalls | Misreading::WallsDropFirst => dropped,
            Misreading::NeverCrushed => walls,
            _ => walls | dropped,
        };
        player = reach & (player | !spent) & !barred;
        if player == 0 {
            return second;
        }
        walls = dropped;
    }
    SIDE
}

/// A board on which every escape takes this step: once, and on later turns several times.
fn needs_step(rng: &mut Rng, turn: usize, needed: Step) -> Grid {
    let times = [1, 2, 3, 6][turn % 4];
    aim(rng, times, |walls| fewest(walls, |step| if step == needed { !0 } else { 0 }))
}

/// The fewest steps of a kind that an escape takes, or 0 where there is no escape. For each step,
/// `counted` gives the cells in which it must end to be of that kind.
fn fewest(walls: Bits, counted: impl Fn(Step) -> Bits) -> usize {
    if !escapes(walls) {
        return 0;
    }
    // Where the player can be after each second, with one such step less than now allowed.
    let mut with_fewer = [0; SIDE + 1];
    for allowed in 0..=SIDE {
        let mut places = [bit(START); SIDE + 1];
        for second in 0..SIDE {
            let mut reach = 0;
            for step in STEPS {
                reach |= stepped(places[second], step) & !counted(step);
                reach |= stepped(with_fewer[second], step);
            }
            places[second + 1] = reach & !deadly(walls, second);
        }
        if places[SIDE] != 0 {
            return allowed;
        }
        with_fewer = places;
    }
    0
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

/// Walls along the top, with a gap at the left, leave the board open and make the player pass late.
/// A search that queues every path then queues some 200 million, against 600,000 with no walls.
fn most_paths(rng: &mut Rng, turn: usize) -> Grid {
    let top = [0x00FE, 0x02FE, 0xFEFE, 0x003E, 0x00FC, 0x00FF][turn % 6];
    grid(top | Bits::from(turn >= 6) << rng.below(CELLS))
}
