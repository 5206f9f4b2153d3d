//! Boards that require something of a solver.
//!
//! Each family scores boards by what *every* shortest route must do. It takes the best of many
//! boards built for the purpose, and climbs on from there by moving one end of one jump at a time.

use super::{Board, Game, Jump, Roll, Square, FIRST, JUMP_SQUARES, LAST, MOST_OF_A_KIND, NEVER};
use crate::base::random::Rng;
use crate::builtin::{family, Family};

pub const FAMILIES: &[Family<Board>] = &[
    family("every-answer", every_answer),
    family("must-take-snakes", |rng, turn| {
        let snakes = [2, 1, 3][turn % 3];
        needs(rng, |rng| chain(rng, 2 + turn % 2, snakes), snakes, |roll| roll.to < roll.landing())
    }),
    family("snakes-are-in-the-way", |rng, _| {
        aim(
            rng,
            |rng| wall(rng, 5, 0),
            1,
            |board, game| is_quicker(board, game, |jump| !jump.is_ladder()),
        )
    }),
    family("jumps-end-on-the-route", |rng, turn| {
        let start = if turn % 2 == 0 { short_jumps } else { any_size };
        aim(rng, start, 3, |_, game| late_arrivals(game))
    }),
    family("must-roll-each-face", |rng, turn| {
        let (die, times) = (1 + turn % 6, 1 + turn / 6 % 3);
        needs(rng, |rng| chain(rng, 3, turn % 2), times, |roll| roll.die == die)
    }),
    family("ladders-are-traps", |rng, _| {
        aim(
            rng,
            |rng| wall(rng, 6, 100),
            1,
            |board, game| {
                let ladders = board.jumps.iter().filter(|jump| jump.is_ladder());
                ladders.map(|trap| is_quicker(board, game, |jump| jump == trap)).sum()
            },
        )
    }),
    family("each-last-roll", |rng, turn| {
        needs(rng, any_size, 1, |roll| roll.to == LAST && roll.die == 1 + turn % 6)
    }),
    family("must-take-ladders", |rng, turn| {
        let ladders = [8, 3, 12, 5][turn % 4];
        needs(rng, |rng| staircase(rng, ladders), ladders, |roll| roll.to > roll.landing())
    }),
    family("each-first-roll", |rng, turn| {
        needs(rng, any_size, 1, |roll| roll.from == FIRST && roll.die == 1 + turn % 6)
    }),
    family("first-or-last-listed-decides", listed_at_an_end),
    // The snake on 98 is the last jump that can matter: one on 99 is always avoided for free.
    family("only-way-is-a-ladder-to-99", |rng, _| {
        aim(rng, barred_end, 1, |board, game| is_quicker(board, game, |jump| jump.start == 98))
    }),
    family("wall-of-jumps", |rng, turn| wall(rng, 6 - turn % 2, [0, 0, 100, 30][turn % 4])),
    family("most-repeats", most_repeats),
    family("most-paths", |rng, turn| {
        // With no ladder of any use, every short way to every square is there to be walked.
        let top = rng.within(96..=98);
        sized(rng, &[Jump { start: top, end: top + 1 }], 1, 1 + turn % 3, 1)
    }),
    family("random-short-jumps", |rng, _| short_jumps(rng)),
    family("random-fewest", |rng, _| sized(rng, &[], 1, 1, LAST)),
    family("random-full", |rng, _| sized(rng, &[], MOST_OF_A_KIND, MOST_OF_A_KIND, LAST)),
    family("random", |rng, _| any_size(rng)),
];

/// `base` with random jumps of at most `reach` squares added, up to these counts, and shuffled.
fn sized(rng: &mut Rng, base: &[Jump], ladders: usize, snakes: usize, reach: usize) -> Board {
    for attempt in 0.. {
        // A base that bars every way to the end is given up.
        let mut board = Board { jumps: if attempt < 100 { base.to_vec() } else { Vec::new() } };
        for (is_ladder, wanted) in [(true, ladders), (false, snakes)] {
            while board.jumps.iter().filter(|jump| jump.is_ladder() == is_ladder).count() < wanted {
                let start = rng.within(JUMP_SQUARES);
                let end = rng.within(start.saturating_sub(reach).max(2)..=(start + reach).min(99));
                if (start < end) == is_ladder {
                    add(&mut board, Jump { start, end });
                }
            }
        }
        if Game::solve(&board).answer() != NEVER {
            return Board { jumps: rng.shuffled(board.jumps) };
        }
    }
    unreachable!("the attempts have no end")
}

fn filled(rng: &mut Rng, base: Vec<Jump>, reach: usize) -> Board {
    let (ladders, snakes) = (rng.within(1..=MOST_OF_A_KIND), rng.within(1..=MOST_OF_A_KIND));
    sized(rng, &base, ladders, snakes, reach)
}

fn any_size(rng: &mut Rng) -> Board {
    filled(rng, Vec::new(), LAST)
}

fn short_jumps(rng: &mut Rng) -> Board {
    filled(rng, Vec::new(), 8)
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

/// Jumps from `length` squares in a row. Five leave one way past; six leave none.
fn wall(rng: &mut Rng, length: usize, percent_ladders: usize) -> Board {
    let first = rng.within(10..=85);
    let (below, above) = (rng.shuffled(2..first), rng.shuffled(first + length..LAST));
    let jumps = (0..length).map(|index| Jump {
        start: first + index,
        end: if rng.percent(percent_ladders) { above[index] } else { below[index] },
    });
    let (jumps, reach) = (jumps.collect(), rng.pick(&[12, LAST]));
    filled(rng, jumps, reach)
}

/// Short snakes near the start, and a long game. A search that queues the end of a jump each time
/// that it lands on its start multiplies them, roll after roll.
fn most_repeats(rng: &mut Rng, turn: usize) -> Board {
    let (count, first, top) = (3 + turn % 3, 2 + rng.below(2), rng.within(96..=98));
    let snakes = (first..first + count).map(|end| Jump { start: end + count, end });
    let jumps: Vec<Jump> = snakes.chain([Jump { start: top, end: top + 1 }]).collect();
    sized(rng, &jumps, 1, count + 2 * (turn % 4), 6)
}

/// Snakes on 93 to 98, and the one way past them.
fn barred_end(rng: &mut Rng) -> Board {
    let lower = rng.shuffled(2..93);
    let snakes = (93..99).zip(&lower).map(|(start, &end)| Jump { start, end });
    let jumps = snakes.chain([Jump { start: lower[6], end: 99 }]).collect();
    filled(rng, jumps, LAST)
}

/// Jumps that each start one roll after the last one's end. `end` is given the index and start.
fn linked(rng: &mut Rng, count: usize, end: impl Fn(&mut Rng, usize, Square) -> Square) -> Board {
    let (mut board, mut at) = (Board { jumps: Vec::new() }, FIRST);
    for index in 0..count {
        let start = (at + rng.within(1..=6)).min(98);
        at = end(rng, index, start);
        add(&mut board, Jump { start, end: at });
    }
    sized(rng, &board.jumps, 1, 1, 8)
}

/// Linked jumps, up and down, that begin with a ladder and end with one to the last squares.
fn chain(rng: &mut Rng, ladders: usize, snakes: usize) -> Board {
    let last = ladders + snakes - 1;
    let downs = &rng.shuffled(1..last)[..snakes];
    linked(rng, last + 1, |rng, index, start| match downs.contains(&index) {
        true => rng.within(2..=start),
        false if index == last => rng.within(94..=99),
        false => rng.within(start.min(85)..=85),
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
    let scored = |board: Board| (score(&board, &Game::solve(&board)), board);
    let (mut best, mut board) = scored(start(rng));
    for _ in 0..300 {
        if best >= goal {
            break;
        }
        (best, board) =
            std::cmp::max_by_key((best, board), scored(start(rng)), |&(score, _)| score);
    }
    for _ in 0..2000 {
        if best >= goal {
            break;
        }
        let index = rng.below(board.jumps.len());
        let mut jump = board.jumps[index];
        let moved = if rng.percent(50) { &mut jump.start } else { &mut jump.end };
        *moved = if rng.percent(50) {
            rng.within(JUMP_SQUARES)
        } else {
            (*moved + rng.below(7)).saturating_sub(3)
        };

        let mut others = board.clone();
        if others.jumps.remove(index).is_ladder() != jump.is_ladder() || !fits(&others, jump) {
            continue;
        }
        let candidate = board.with(index, jump);
        let game = Game::solve(&candidate);
        let reached = (game.answer() != NEVER).then(|| score(&candidate, &game));
        if let Some(reached) = reached.filter(|&reached| reached >= best) {
            (board, best) = (candidate, reached);
        }
    }
    board
}

/// A board on which every shortest route has this many rolls of a kind.
fn needs(
    rng: &mut Rng,
    start: impl Fn(&mut Rng) -> Board,
    times: usize,
    counts: impl Fn(&Roll) -> bool,
) -> Board {
    aim(rng, start, times, |_, game| {
        let mut places = vec![(FIRST, 0)];
        for _ in 0..game.answer() {
            let rolls = places
                .iter()
                .flat_map(|&(from, used)| game.best_rolls(from).map(move |roll| (roll, used)));
            places =
                rolls.map(|(roll, used)| (roll.to, used + usize::from(counts(&roll)))).collect();
            places.sort_unstable();
            places.dedup_by_key(|&mut (square, _)| square);
        }
        places[0].1
    })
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
    let (mut level, mut on_route, mut count) = (vec![FIRST], vec![FIRST], 0);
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
    let start = |rng: &mut Rng| {
        if answer > 16 {
            // A snake where each six would land holds the player to fives.
            let count = [3, 6, 15][answer - 17];
            let snakes = (0..count)
                .map(|index| 7 + 5 * index)
                .map(|start| Jump { start, end: start - rng.within(2..=4) });
            let snakes: Vec<Jump> = snakes.collect();
            sized(rng, &snakes, 1, 1, 2)
        } else {
            let ladders = rng.within(1..=3);
            sized(rng, &[], ladders, 1 + turn % MOST_OF_A_KIND, LAST)
        }
    };
    aim(rng, start, LAST, |_, game| LAST - game.answer().abs_diff(answer))
}

/// A full board whose answer depends on the first or the last ladder or snake in the input.
fn listed_at_an_end(rng: &mut Rng, turn: usize) -> Board {
    let start = |rng: &mut Rng| {
        let mut board = sized(rng, &[], MOST_OF_A_KIND, MOST_OF_A_KIND, LAST);
        board.jumps.sort_by_key(|jump| !jump.is_ladder());
        board
    };
    let chosen = [2 * MOST_OF_A_KIND - 1, MOST_OF_A_KIND - 1, MOST_OF_A_KIND, 0][turn % 4];
    aim(rng, start, 1, |board, game| {
        usize::from(answer_without(board, |jump| *jump == board.jumps[chosen]) != game.answer())
    })
}
