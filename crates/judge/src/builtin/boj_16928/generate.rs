//! Boards that require something of a solver.
//!
//! Each family scores boards by what *every* shortest route must do. It takes the best of many
//! boards built for the purpose, and climbs on from there by moving one end of one jump at a time.

use super::{
    Board, Game, Jump, Roll, Square, FACES, FIRST, JUMP_SQUARES, LAST, MOST_OF_A_KIND, NEVER,
};
use crate::base::random::Rng;
use crate::builtin::{family, Family};

/// A search for a board tries this many new boards, and then moves single ends of jumps, before it
/// gives up.
const FRESH_STARTS: usize = 300;
const CLIMBING_STEPS: usize = 2000;
/// A base that bars every way to the end this often is given up.
const TRIES_WITH_A_BASE: usize = 100;

pub const FAMILIES: &[Family<Board>] = &[
    family("every-answer", every_answer),
    family("must-take-snakes", must_take_snakes),
    family("snakes-are-in-the-way", |rng, _| snakes_in_the_way(rng)),
    family("jumps-end-on-the-route", |rng, turn| {
        let start = if turn % 2 == 0 { short_jumps } else { any_size };
        aim(rng, start, 3, |_, game| late_arrivals(game))
    }),
    family("must-roll-each-face", must_roll_a_face),
    family("ladders-are-traps", |rng, _| aim(rng, |rng| wall(rng, FACES, 100), 1, traps)),
    family("each-last-roll", |rng, turn| {
        needs(rng, any_size, 1, |roll| roll.to == LAST && roll.die == face(turn))
    }),
    family("must-take-ladders", |rng, turn| {
        let ladders = [8, 3, 12, 5][turn % 4];
        needs(rng, |rng| staircase(rng, ladders), ladders, |roll| roll.to > roll.landing())
    }),
    family("each-first-roll", |rng, turn| {
        needs(rng, any_size, 1, |roll| roll.from == FIRST && roll.die == face(turn))
    }),
    family("first-or-last-listed-decides", listed_at_an_end),
    // The snake on 98 is the last jump that can matter: one on 99 is always avoided for free.
    family("only-way-is-a-ladder-to-99", |rng, _| {
        aim(rng, barred_end, 1, |board, game| is_quicker(board, game, |jump| jump.start == 98))
    }),
    family("wall-of-jumps", |rng, turn| wall(rng, FACES - turn % 2, [0, 0, 100, 30][turn % 4])),
    family("most-repeats", most_repeats),
    family("most-paths", most_paths),
    family("random-short-jumps", |rng, _| short_jumps(rng)),
    family("random-fewest", |rng, _| sized(rng, &[], Size::FEWEST)),
    family("random-full", |rng, _| sized(rng, &[], Size::FULL)),
    family("random", |rng, _| any_size(rng)),
];

/// How many jumps a board is filled up to, and how many squares each new one may span.
#[derive(Clone, Copy)]
struct Size {
    ladders: usize,
    snakes: usize,
    reach: usize,
}

impl Size {
    const FEWEST: Size = Size { ladders: 1, snakes: 1, reach: LAST };
    const FULL: Size = Size { ladders: MOST_OF_A_KIND, snakes: MOST_OF_A_KIND, reach: LAST };
}

/// The reach of a jump that saves or costs about one roll.
const SHORT: usize = 8;

fn face(turn: usize) -> usize {
    1 + turn % FACES
}

fn must_take_snakes(rng: &mut Rng, turn: usize) -> Board {
    let snakes = [2, 1, 3][turn % 3];
    needs(rng, |rng| chain(rng, 2 + turn % 2, snakes), snakes, |roll| roll.to < roll.landing())
}

fn snakes_in_the_way(rng: &mut Rng) -> Board {
    aim(
        rng,
        |rng| wall(rng, FACES - 1, 0),
        1,
        |board, game| is_quicker(board, game, |jump| !jump.is_ladder()),
    )
}

fn must_roll_a_face(rng: &mut Rng, turn: usize) -> Board {
    let times = 1 + turn / FACES % 3;
    needs(rng, |rng| chain(rng, 3, turn % 2), times, |roll| roll.die == face(turn))
}

/// Counts the ladders without which the game would be shorter.
fn traps(board: &Board, game: &Game) -> usize {
    let ladders = board.jumps.iter().filter(|jump| jump.is_ladder());
    ladders.map(|trap| is_quicker(board, game, |jump| jump == trap)).sum()
}

/// A board with no ladder of any use, so that every short way to every square is there to be
/// walked.
fn most_paths(rng: &mut Rng, turn: usize) -> Board {
    let ladder = useless_ladder(rng);
    sized(rng, &[ladder], Size { ladders: 1, snakes: 1 + turn % 3, reach: 1 })
}

fn useless_ladder(rng: &mut Rng) -> Jump {
    let start = rng.within(96..=98);
    Jump { start, end: start + 1 }
}

/// A board of the jumps in `base` with random ones added, in a shuffled order.
fn sized(rng: &mut Rng, base: &[Jump], size: Size) -> Board {
    for attempt in 0.. {
        let jumps = if attempt < TRIES_WITH_A_BASE { base.to_vec() } else { Vec::new() };
        let mut board = Board { jumps };
        for (is_ladder, wanted) in [(true, size.ladders), (false, size.snakes)] {
            while board.jumps.iter().filter(|jump| jump.is_ladder() == is_ladder).count() < wanted {
                let jump = any_jump(rng, size.reach);
                if jump.is_ladder() == is_ladder {
                    add(&mut board, jump);
                }
            }
        }
        if Game::solve(&board).answer() != NEVER {
            return Board { jumps: rng.shuffled(board.jumps) };
        }
    }
    unreachable!("the attempts have no end")
}

fn any_jump(rng: &mut Rng, reach: usize) -> Jump {
    let start = rng.within(JUMP_SQUARES);
    let lowest = start.saturating_sub(reach).max(*JUMP_SQUARES.start());
    let highest = (start + reach).min(*JUMP_SQUARES.end());
    Jump { start, end: rng.within(lowest..=highest) }
}

fn filled(rng: &mut Rng, base: Vec<Jump>, reach: usize) -> Board {
    let ladders = rng.within(1..=MOST_OF_A_KIND);
    let snakes = rng.within(1..=MOST_OF_A_KIND);
    sized(rng, &base, Size { ladders, snakes, reach })
}

fn any_size(rng: &mut Rng) -> Board {
    filled(rng, Vec::new(), LAST)
}

fn short_jumps(rng: &mut Rng) -> Board {
    filled(rng, Vec::new(), SHORT)
}

fn fits(board: &Board, Jump { start, end }: Jump) -> bool {
    start != end
        && [start, end]
            .iter()
            .all(|square| JUMP_SQUARES.contains(square) && !board.touches(*square))
}

fn add(board: &mut Board, jump: Jump) {
    if fits(board, jump) {
        board.jumps.push(jump);
    }
}

/// A board with jumps from `length` squares in a row. Five leave one way past; six leave none.
fn wall(rng: &mut Rng, length: usize, percent_ladders: usize) -> Board {
    let first = rng.within(10..=85);
    let below = rng.shuffled(2..first);
    let above = rng.shuffled(first + length..LAST);
    let jumps = (0..length).map(|index| Jump {
        start: first + index,
        end: if rng.percent(percent_ladders) { above[index] } else { below[index] },
    });
    let jumps = jumps.collect();
    let reach = rng.pick(&[2 * FACES, LAST]);
    filled(rng, jumps, reach)
}

/// A board with short snakes near the start, and a long game. A search that queues the end of a
/// jump each time that it lands on its start multiplies them, roll after roll.
fn most_repeats(rng: &mut Rng, turn: usize) -> Board {
    let count = 3 + turn % 3;
    let first = 2 + rng.below(2);
    let snakes = (first..first + count).map(|end| Jump { start: end + count, end });
    let jumps: Vec<Jump> = snakes.chain([useless_ladder(rng)]).collect();
    sized(rng, &jumps, Size { ladders: 1, snakes: count + 2 * (turn % 4), reach: FACES })
}

/// A board with snakes on 93 to 98, and the one way past them.
fn barred_end(rng: &mut Rng) -> Board {
    let lower = rng.shuffled(2..93);
    let snakes = (93..99).zip(&lower).map(|(start, &end)| Jump { start, end });
    let jumps = snakes.chain([Jump { start: lower[6], end: 99 }]).collect();
    filled(rng, jumps, LAST)
}

/// Jumps that each start one roll after the last one's end. `end` is given the index and start.
fn linked(rng: &mut Rng, count: usize, end: impl Fn(&mut Rng, usize, Square) -> Square) -> Board {
    let mut board = Board { jumps: Vec::new() };
    let mut at = FIRST;
    for index in 0..count {
        let start = (at + rng.within(1..=FACES)).min(98);
        at = end(rng, index, start);
        add(&mut board, Jump { start, end: at });
    }
    sized(rng, &board.jumps, Size { reach: SHORT, ..Size::FEWEST })
}

/// Linked jumps, up and down, that begin with a ladder and end with one to the last squares.
fn chain(rng: &mut Rng, ladders: usize, snakes: usize) -> Board {
    let last = ladders + snakes - 1;
    let downs = &rng.shuffled(1..last)[..snakes];
    linked(rng, last + 1, |rng, index, start| {
        if downs.contains(&index) {
            rng.within(2..=start)
        } else if index == last {
            rng.within(94..=99)
        } else {
            rng.within(start.min(85)..=85)
        }
    })
}

/// Linked ladders that share the climb.
fn staircase(rng: &mut Rng, ladders: usize) -> Board {
    linked(rng, ladders, |rng, index, start| {
        (start + 1).max(95 * (index + 1) / ladders + rng.below(3))
    })
}

/// A board that scores `goal`, or as near as a bounded search gets.
fn aim(
    rng: &mut Rng,
    start: impl Fn(&mut Rng) -> Board,
    goal: usize,
    score: impl Fn(&Board, &Game) -> usize,
) -> Board {
    let mut best = Scored::new(start(rng), &score);
    for _ in 0..FRESH_STARTS {
        if best.score >= goal {
            break;
        }
        best.replace_unless_better(Scored::new(start(rng), &score));
    }
    for _ in 0..CLIMBING_STEPS {
        if best.score >= goal {
            break;
        }
        let Some(board) = with_an_end_moved(rng, &best.board) else { continue };
        let game = Game::solve(&board);
        if game.answer() != NEVER {
            best.replace_unless_better(Scored { score: score(&board, &game), board });
        }
    }
    best.board
}

struct Scored {
    board: Board,
    score: usize,
}

impl Scored {
    fn new(board: Board, score: impl Fn(&Board, &Game) -> usize) -> Scored {
        Scored { score: score(&board, &Game::solve(&board)), board }
    }

    /// Takes the other board unless it scores lower. An equal score is taken too, so that a climb
    /// can cross level ground.
    fn replace_unless_better(&mut self, other: Scored) {
        if other.score >= self.score {
            *self = other;
        }
    }
}

/// Moves one end of one jump anywhere, or up to three squares aside. Returns `None` if that breaks
/// a rule.
fn with_an_end_moved(rng: &mut Rng, board: &Board) -> Option<Board> {
    let index = rng.below(board.jumps.len());
    let mut jump = board.jumps[index];
    let moved = if rng.percent(50) { &mut jump.start } else { &mut jump.end };
    *moved = if rng.percent(50) {
        rng.within(JUMP_SQUARES)
    } else {
        (*moved + rng.below(7)).saturating_sub(3)
    };
    let mut others = board.clone();
    let keeps_its_kind = others.jumps.remove(index).is_ladder() == jump.is_ladder();
    (keeps_its_kind && fits(&others, jump)).then(|| board.with(index, jump))
}

/// A board on which every shortest route has this many rolls of a kind.
fn needs(
    rng: &mut Rng,
    start: impl Fn(&mut Rng) -> Board,
    times: usize,
    counts: impl Fn(&Roll) -> bool,
) -> Board {
    aim(rng, start, times, |_, game| fewest_rolls(game, &counts))
}

/// The fewest rolls of a kind on any shortest route.
fn fewest_rolls(game: &Game, counts: impl Fn(&Roll) -> bool) -> usize {
    // Each square that so many rolls reach, with the fewest such rolls on the way.
    let mut places = vec![(FIRST, 0)];
    for _ in 0..game.answer() {
        let mut next = Vec::new();
        for (from, used) in places {
            next.extend(
                game.best_rolls(from).map(|roll| (roll.to, used + usize::from(counts(&roll)))),
            );
        }
        next.sort_unstable();
        next.dedup_by_key(|&mut (square, _)| square);
        places = next;
    }
    places[0].1
}

fn answer_without(board: &Board, is_gone: impl Fn(&Jump) -> bool) -> usize {
    let jumps = board.jumps.iter().copied().filter(|jump| !is_gone(jump)).collect();
    Game::solve(&Board { jumps }).answer()
}

/// 1 if the game is shorter without these jumps, else 0.
fn is_quicker(board: &Board, game: &Game, is_gone: impl Fn(&Jump) -> bool) -> usize {
    usize::from(answer_without(board, is_gone) < game.answer())
}

/// Counts the squares that every shortest route stands on, and that a jump also reaches just one
/// roll later: while a search still holds the square in its queue.
fn late_arrivals(game: &Game) -> usize {
    let mut level = vec![FIRST];
    let mut on_route = vec![FIRST];
    let mut count = 0;
    let mut is_seen = [false; LAST + 1];
    for _ in 0..game.answer() {
        let rolls: Vec<Roll> = level.iter().flat_map(|&from| game.rolls(from)).collect();
        if let [only] = on_route[..] {
            count += usize::from(
                rolls
                    .iter()
                    .any(|roll| roll.to == only && roll.landing() != only && roll.from < only),
            );
        }
        level = rolls
            .iter()
            .map(|roll| roll.to)
            .filter(|&to| !std::mem::replace(&mut is_seen[to], true))
            .collect();
        on_route =
            on_route.iter().flat_map(|&from| game.best_rolls(from)).map(|roll| roll.to).collect();
        on_route.sort_unstable();
        on_route.dedup();
    }
    count
}

/// Sweeps from 2 rolls, the fewest possible, to 19, the most that any search has found.
fn every_answer(rng: &mut Rng, turn: usize) -> Board {
    let rank = turn % 18;
    let answer = if rank.is_multiple_of(2) { 19 - rank / 2 } else { 2 + rank / 2 };
    aim(
        rng,
        |rng| start_for(rng, answer, turn),
        LAST,
        |_, game| LAST - game.answer().abs_diff(answer),
    )
}

/// A board whose answer is likely to be near this one.
fn start_for(rng: &mut Rng, answer: usize, turn: usize) -> Board {
    /// The answer for a board with no jump: sixteen sixes and a three.
    const ROLLS_ON_AN_EMPTY_BOARD: usize = 17;
    let Some(extra) = answer.checked_sub(ROLLS_ON_AN_EMPTY_BOARD) else {
        let ladders = rng.within(1..=3);
        return sized(rng, &[], Size { ladders, snakes: 1 + turn % MOST_OF_A_KIND, reach: LAST });
    };
    // A snake where each six would land holds the player to fives.
    let starts = (7..).step_by(5).take([3, 6, 15][extra]);
    let snakes: Vec<Jump> =
        starts.map(|start| Jump { start, end: start - rng.within(2..=4) }).collect();
    sized(rng, &snakes, Size { reach: 2, ..Size::FEWEST })
}

/// A full board whose answer depends on the first or the last ladder or snake in the input.
fn listed_at_an_end(rng: &mut Rng, turn: usize) -> Board {
    let chosen = [2 * MOST_OF_A_KIND - 1, MOST_OF_A_KIND - 1, MOST_OF_A_KIND, 0][turn % 4];
    aim(rng, full_with_ladders_first, 1, |board, game| {
        usize::from(answer_without(board, |jump| *jump == board.jumps[chosen]) != game.answer())
    })
}

fn full_with_ladders_first(rng: &mut Rng) -> Board {
    let mut board = sized(rng, &[], Size::FULL);
    board.jumps.sort_by_key(|jump| !jump.is_ladder());
    board
}
