//! Boards that require something of a solver.
//!
//! Each family scores boards by what *every* shortest route must do, and climbs towards its goal
//! by moving one end of one jump at a time.

use super::{Board, Game, Jump, Roll, FIRST, JUMP_SQUARES, LAST, MOST_OF_A_KIND, NEVER};
use crate::problems::{family, Family};
use crate::random::Rng;

pub const FAMILIES: &[Family<Board>] = &[
    family("every-answer", every_answer),
    family("must-take-snakes", |rng, turn| {
        let snakes = [1, 2, 4, 3, 6][turn % 5];
        let board = chain(rng, snakes + 1, snakes);
        needs(rng, board, snakes, |roll| roll.to < roll.landing())
    }),
    family("snakes-are-in-the-way", |rng, _| {
        let board = wall(rng, 5, 0);
        climb(rng, board, 1, |board, game| {
            usize::from(answer_with(board, |_, jump| jump.is_ladder()) < game.answer())
        })
    }),
    family("jumps-end-on-the-route", |rng, turn| {
        let board = if turn % 2 == 0 { short_jumps(rng) } else { any_size(rng) };
        climb(rng, board, 1 + turn % 3, |_, game| late_arrivals(game))
    }),
    family("must-roll-each-face", |rng, turn| {
        let (die, times) = (1 + turn % 6, 1 + turn / 6 % 3);
        let board = chain(rng, 3, 1);
        needs(rng, board, times, |roll| roll.die == die)
    }),
    family("ladders-are-traps", |rng, _| {
        let board = wall(rng, 6, 50);
        climb(rng, board, 1, |board, game| {
            let mut ladders =
                (0..board.jumps.len()).filter(|&index| board.jumps[index].is_ladder());
            usize::from(
                ladders.any(|trap| answer_with(board, |index, _| index != trap) < game.answer()),
            )
        })
    }),
    family("each-last-roll", |rng, turn| {
        let board = any_size(rng);
        needs(rng, board, 1, |roll| roll.to == LAST && roll.die == 1 + turn % 6)
    }),
    family("must-take-ladders", |rng, turn| {
        let ladders = [8, 3, 5, 2][turn % 4];
        let board = chain(rng, ladders, 0);
        needs(rng, board, ladders, |roll| roll.to > roll.landing())
    }),
    family("each-first-roll", |rng, turn| {
        let board = any_size(rng);
        needs(rng, board, 1, |roll| roll.from == FIRST && roll.die == 1 + turn % 6)
    }),
    family("first-or-last-listed-decides", listed_at_an_end),
    family("jump-from-99-is-in-the-way", |rng, _| {
        // The last five squares are snakes, so the last roll must be a six.
        let jumps = (95..LAST).zip(rng.shuffled(2..94)).map(|(start, end)| Jump { start, end });
        let board = filled(rng, jumps.collect(), LAST);
        climb(rng, board, 1, |board, game| {
            usize::from(answer_with(board, |_, jump| jump.start != 99) < game.answer())
        })
    }),
    family("wall-of-jumps", |rng, turn| wall(rng, 6 - turn % 2, [0, 0, 100, 30][turn % 4])),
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

/// Jumps that each start one roll after the last one's end, with ladders and snakes in turn.
fn chain(rng: &mut Rng, ladders: usize, snakes: usize) -> Board {
    let (mut board, mut at) = (Board { jumps: Vec::new() }, FIRST);
    for index in 0..ladders {
        let start = at + rng.within(1..=6);
        // The tops rise slowly, so that no later one is within a roll of an earlier one.
        let top = if index + 1 == ladders {
            rng.within(94..=99)
        } else {
            95 - 85 * (ladders - 1 - index) / ladders
        };
        add(&mut board, Jump { start, end: top });
        at = top;
        if index < snakes {
            let end = rng.within(8..=top.max(18) - 10);
            add(&mut board, Jump { start: top + rng.within(1..=6), end });
            at = end;
        }
    }
    sized(rng, &board.jumps, 1, 1, 8)
}

/// Changes the board, never for the worse, until it scores `goal` or a bounded search ends.
fn climb(
    rng: &mut Rng,
    mut board: Board,
    goal: usize,
    score: impl Fn(&Board, &Game) -> usize,
) -> Board {
    let mut best = score(&board, &Game::solve(&board));
    for _ in 0..3000 {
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
fn needs(rng: &mut Rng, board: Board, times: usize, counts: impl Fn(&Roll) -> bool) -> Board {
    climb(rng, board, times, |_, game| {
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

/// The answer with only some of the jumps.
fn answer_with(board: &Board, keeps: impl Fn(usize, &Jump) -> bool) -> usize {
    let kept = board.jumps.iter().enumerate().filter(|(index, jump)| keeps(*index, jump));
    Game::solve(&Board { jumps: kept.map(|(_, &jump)| jump).collect() }).answer()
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
    let board = if answer > 16 {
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
    };
    climb(rng, board, LAST, |_, game| LAST - game.answer().abs_diff(answer))
}

/// A full board whose answer depends on the first or the last ladder or snake in the input.
fn listed_at_an_end(rng: &mut Rng, turn: usize) -> Board {
    let mut board = sized(rng, &[], MOST_OF_A_KIND, MOST_OF_A_KIND, LAST);
    board.jumps.sort_by_key(|jump| !jump.is_ladder());
    let chosen = [2 * MOST_OF_A_KIND - 1, MOST_OF_A_KIND - 1, MOST_OF_A_KIND, 0][turn % 4];
    climb(rng, board, 1, |board, game| {
        usize::from(answer_with(board, |index, _| index != chosen) != game.answer())
    })
}
