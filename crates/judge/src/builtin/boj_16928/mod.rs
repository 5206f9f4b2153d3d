//! Baekjoon 16928: the fewest die rolls through a game of snakes and ladders.

mod draw;
mod generate;

use super::{described, numbers_of, Family, Focus, Invalid, Model};
use crate::base::ShrinkStep;
use crate::format::Format;
use std::ops::RangeInclusive;
use std::sync::{Arc, LazyLock};

/// The layout and most guarantees of an input. `parse` checks the two that the notation cannot
/// state.
const DESCRIPTION: &str = "\
ladders snakes
ladders lines: foot top
snakes lines: head tail

1 <= ladders, snakes <= 15
2 <= foot < top <= 99
2 <= tail < head <= 99";
static FORMAT: LazyLock<Arc<Format>> = LazyLock::new(|| described(DESCRIPTION));

type Square = usize;

const FIRST: Square = 1;
const LAST: Square = 100;
const JUMP_SQUARES: RangeInclusive<Square> = 2..=99;
const FACES: usize = 6;
const MOST_OF_A_KIND: usize = 15;

/// A ladder or a snake.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Jump {
    start: Square,
    end: Square,
}

impl Jump {
    fn is_ladder(&self) -> bool {
        self.start < self.end
    }
}

/// A board's ladders and snakes, in the order of the input.
#[derive(Clone)]
pub struct Board {
    jumps: Vec<Jump>,
}

#[derive(Clone, Copy)]
struct Roll {
    from: Square,
    die: usize,
    /// The square on which the roll ends, after any jump that the die lands on.
    to: Square,
}

impl Roll {
    fn landing(&self) -> Square {
        self.from + self.die
    }
}

/// A board, solved from every square.
struct Game {
    /// Where landing on each square leaves the player.
    leads_to: [Square; LAST + 1],
    rolls_left: [usize; LAST + 1],
}

/// The number of rolls from a square that cannot reach the last. Adding one does not overflow it.
const NEVER: usize = usize::MAX / 2;

impl Game {
    /// Lowers each square's count to one more than its best roll's, until nothing changes.
    fn solve(board: &Board) -> Game {
        let mut game =
            Game { leads_to: std::array::from_fn(|square| square), rolls_left: [NEVER; LAST + 1] };
        for jump in &board.jumps {
            game.leads_to[jump.start] = jump.end;
        }
        game.rolls_left[LAST] = 0;
        loop {
            let before = game.rolls_left;
            for square in (FIRST..LAST).rev() {
                let through = game.rolls(square).map(|roll| 1 + game.rolls_left[roll.to]);
                game.rolls_left[square] = through.fold(NEVER, usize::min);
            }
            if game.rolls_left == before {
                return game;
            }
        }
    }

    fn rolls(&self, from: Square) -> impl Iterator<Item = Roll> + '_ {
        (1..(LAST - from).min(FACES) + 1).map(move |die| Roll {
            from,
            die,
            to: self.leads_to[from + die],
        })
    }

    /// The rolls from a square that stay on a shortest route.
    fn best_rolls(&self, from: Square) -> impl Iterator<Item = Roll> + '_ {
        self.rolls(from).filter(|roll| self.rolls_left[roll.to] + 1 == self.rolls_left[roll.from])
    }

    fn answer(&self) -> usize {
        self.rolls_left[FIRST]
    }

    fn route(&self) -> Vec<Roll> {
        let first = self.best_rolls(FIRST).last();
        std::iter::successors(first, |roll| self.best_rolls(roll.to).last()).collect()
    }
}

impl Board {
    fn with(&self, index: usize, jump: Jump) -> Board {
        let mut board = self.clone();
        board.jumps[index] = jump;
        board
    }

    fn touches(&self, square: Square) -> bool {
        self.jumps.iter().any(|jump| jump.start == square || jump.end == square)
    }
}

/// Baekjoon 16928. Its reference relaxes every square until nothing changes.
pub struct SnakesAndLadders;

impl Model for SnakesAndLadders {
    type Case = Board;

    const ID: &'static str = "boj-16928";
    const TITLE: &'static str = "Snakes and Ladders";
    const LIMITS: &'static str = "1 s, 512 MB";
    const FAMILIES: &'static [Family<Board>] = generate::FAMILIES;

    fn parse(input: &str) -> Result<Board, Invalid> {
        let mut board = Board { jumps: Vec::new() };
        for ends in numbers_of(input, &FORMAT)?.chunks(2).skip(1) {
            if let Some(square) = ends.iter().find(|&&square| board.touches(square)) {
                return Err(format!("square {square} must not be an end of two jumps"));
            }
            board.jumps.push(Jump { start: ends[0], end: ends[1] });
        }
        if Game::solve(&board).answer() == NEVER {
            return Err("square 100 must be reachable".into());
        }
        Ok(board)
    }

    fn render(board: &Board) -> String {
        let (ladders, snakes): (Vec<Jump>, Vec<Jump>) =
            board.jumps.iter().partition(|jump| jump.is_ladder());
        let jumps =
            ladders.iter().chain(&snakes).map(|jump| format!("{} {}\n", jump.start, jump.end));
        format!("{} {}\n{}", ladders.len(), snakes.len(), jumps.collect::<String>())
    }

    fn solve(board: &Board) -> String {
        format!("{}\n", Game::solve(board).answer())
    }

    fn shrinking_steps() -> Vec<ShrinkStep> {
        FORMAT.shrinking_steps()
    }

    fn draw(board: &Board, _: Focus) -> String {
        draw::draw(board)
    }
}
