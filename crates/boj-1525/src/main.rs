//! # Baekjoon 1525: Puzzle (퍼즐)
//!
//! Slide the tiles of a 3 by 3 board into the order `1 2 3 / 4 5 6 / 7 8 0`, where 0 is the gap,
//! in the fewest moves. Print -1 if it cannot be done. <https://www.acmicpc.net/problem/1525>
//!
//! Limits: 1 s, 32 MB.
//!
//! No move changes the parity of the number of tile pairs that are out of order, which settles
//! -1 without a search. The other boards go to IDA*: a depth-first search with a budget of moves,
//! which gives up on a board as soon as a lower bound on its distance exceeds what is left.
//!
//! The bound comes from two easier puzzles. In one, only the moves of tiles 1 to 4 count; in the
//! other, only those of 5 to 8. Every real move counts in just one, so their distances add up to
//! a lower bound. Each has 15,120 positions, and the compiler solves them all. The board's mirror
//! image in the main diagonal is equally far from the goal, and gives a second bound for free.
//!
//! Cost: at most about 2,000 boards looked at, of the 181,440 that a plain search may visit.

/// Answers one input, or says why it is refused.
pub fn solve(input: &[u8]) -> Result<String, String> {
    let mut scanner = Scanner::new(input);
    let board = read_board(&mut scanner)?;
    scanner.finish()?;
    Ok(match fewest_moves(board) {
        Some(moves) => format!("{moves}\n"),
        None => "-1\n".to_string(),
    })
}

/// A place on the board, 0 to 8 in reading order. Tile `t` belongs in cell `t - 1`.
type Cell = usize;
type Tile = u8;
type Board = [Tile; CELLS];

const CELLS: usize = 9;
const GAP: Tile = 0;
const GAP_HOME: Cell = 8;

#[rustfmt::skip]
const NEIGHBOURS: [&[Cell]; CELLS] = [
    &[1, 3],    &[0, 2, 4],    &[1, 5],
    &[0, 4, 6], &[1, 3, 5, 7], &[2, 4, 8],
    &[3, 7],    &[4, 6, 8],    &[5, 7],
];

fn read_board(scanner: &mut Scanner) -> Result<Board, String> {
    let mut board = [GAP; CELLS];
    for cell in 0..CELLS {
        let tile = scanner.number("a tile", 0..=8)?;
        if board[..cell].contains(&tile) {
            return Err(scanner.error(&format!("{tile} appears twice")));
        }
        board[cell] = tile;
    }
    Ok(board)
}

fn fewest_moves(mut board: Board) -> Option<u8> {
    if !is_solvable(&board) {
        return None;
    }
    let gap = board.iter().position(|&tile| tile == GAP)?;
    let key = (0..CELLS).map(|cell| key_part(board[cell], cell)).sum();
    // All solutions of a board have the parity of its bound, so every other budget is enough.
    (lower_bound(key).max(lower_bound(key >> MIRROR))..)
        .step_by(2)
        .find(|&budget| CAN_SOLVE[gap](&mut board, key, gap, budget))
}

/// A sideways move keeps the order of the tiles, and any other carries one tile past two.
fn is_solvable(board: &Board) -> bool {
    let mut out_of_order = 0;
    for (cell, &tile) in board.iter().enumerate() {
        out_of_order += board[..cell].iter().filter(|&&t| tile != GAP && t > tile).count();
    }
    out_of_order % 2 == 0
}

type Search = fn(&mut Board, Key, Cell, u8) -> bool;

/// `can_solve` for each place of the gap. With `AT` a constant, the compiler unrolls its loop.
#[rustfmt::skip]
const CAN_SOLVE: [Search; CELLS] = [
    can_solve::<0>, can_solve::<1>, can_solve::<2>,
    can_solve::<3>, can_solve::<4>, can_solve::<5>,
    can_solve::<6>, can_solve::<7>, can_solve::<8>,
];

/// Whether `budget` moves reach the goal, given that the lower bounds allow it. The gap is `AT`
/// a cell, and does not go straight back to the one it `came_from`.
fn can_solve<const AT: Cell>(board: &mut Board, key: Key, came_from: Cell, budget: u8) -> bool {
    if budget == 0 {
        return true; // Only the goal has a lower bound of 0.
    }
    for &cell in NEIGHBOURS[AT] {
        if cell == came_from {
            continue;
        }
        let tile = board[cell];
        let key = key - key_part(tile, cell) - key_part(GAP, AT)
            + key_part(tile, AT)
            + key_part(GAP, cell);
        if lower_bound(key) < budget && lower_bound(key >> MIRROR) < budget {
            // Nothing reads the gap's cell, so the tile need not be lifted from its old place.
            board[AT] = tile;
            if CAN_SOLVE[cell](board, key, AT, budget - 1) {
                return true;
            }
            board[cell] = tile;
        }
    }
    false
}

/// Four positions of 16 bits: the low and the high puzzle, then the same for the mirror image.
/// A position is a number in base 9, whose digits are the cells of the gap and of four tiles. So
/// a key is a sum of one part per tile, and a move changes only two parts.
type Key = u64;
/// The distance from the goal of each position of one easier puzzle.
type Distances = [u8; 1 << 16];

/// What a tile's cell is multiplied by in a position. The gap is the lowest digit.
const DIGIT: [i32; CELLS] = [1, 9, 81, 729, 6561, 9, 81, 729, 6561];

/// Where the mirror image's half of a key starts.
const MIRROR: u32 = 32;

static LOW: Distances = solve_easier_puzzle(1);
static HIGH: Distances = solve_easier_puzzle(5);
static KEY_PARTS: [[Key; CELLS]; CELLS] = key_parts();

fn lower_bound(key: Key) -> u8 {
    LOW[usize::from(key as u16)] + HIGH[usize::from((key >> 16) as u16)]
}

fn key_part(tile: Tile, cell: Cell) -> Key {
    KEY_PARTS[usize::from(tile)][cell]
}

// The rest runs in the compiler, where loops can only be written with `while`.

const fn key_parts() -> [[Key; CELLS]; CELLS] {
    let mut parts = [[0; CELLS]; CELLS];
    let mut index = 0;
    while index < CELLS * CELLS {
        let (tile, cell) = (index / CELLS, index % CELLS);
        // The mirror renames each tile after its mirrored home, so that the goal stays the goal.
        let twin = if tile == 0 { 0 } else { mirror(tile - 1) + 1 };
        parts[tile][cell] = half_key(tile, cell) | half_key(twin, mirror(cell)) << MIRROR;
        index += 1;
    }
    parts
}

const fn mirror(cell: Cell) -> Cell {
    cell % 3 * 3 + cell / 3
}

const fn half_key(tile: usize, cell: Cell) -> Key {
    let part = DIGIT[tile] as Key * cell as Key;
    match tile {
        0 => part | part << 16,
        1..=4 => part,
        _ => part << 16,
    }
}

/// Searches outward from the goal, counting only the moves of four tiles from `first_tile` on.
const fn solve_easier_puzzle(first_tile: usize) -> Distances {
    const POSITIONS: usize = 9 * 8 * 7 * 6 * 5;
    const UNSEEN: u8 = u8::MAX;

    // Here a board holds the `DIGIT` of each tile that counts, and 0 for the other tiles.
    let (mut goal, mut position, mut tile) = ([0; CELLS], GAP_HOME as i32, first_tile);
    while tile < first_tile + 4 {
        goal[tile - 1] = DIGIT[tile];
        position += DIGIT[tile] * (tile as i32 - 1);
        tile += 1;
    }
    let mut distances = [UNSEEN; 1 << 16];
    distances[position as usize] = 0;

    // Free moves join the queue at the front and counted ones at the back, which keeps it sorted.
    let mut queue = [(goal, position, GAP_HOME, 0); 2 * POSITIONS];
    let (mut front, mut back) = (POSITIONS, POSITIONS);
    while front <= back {
        let (board, position, gap, distance) = queue[front];
        front += 1;
        let mut neighbours = NEIGHBOURS[gap];
        while let &[cell, ref others @ ..] = neighbours {
            neighbours = others;
            let digit = board[cell];
            // The tile goes from `cell` to `gap`, and the gap, whose digit is 1, the other way.
            let next = position + (digit - 1) * (gap as i32 - cell as i32);
            if distances[next as usize] == UNSEEN {
                let (slot, distance) = if digit == 0 {
                    front -= 1;
                    (front, distance)
                } else {
                    back += 1;
                    (back, distance + 1)
                };
                let mut board = board;
                board[gap] = digit;
                queue[slot] = (board, next, cell, distance);
                distances[next as usize] = distance;
            }
        }
    }
    distances
}

// ---- Scanner and main: the same in every solution ----

/// Splits the input at blanks. Every error names its cause and its line.
/// The hot methods are inlined by force, so that their arguments fold into constants.
struct Scanner<'a> {
    input: &'a [u8],
    rest: &'a [u8],
}

#[allow(dead_code)] // No problem needs every method.
impl<'a> Scanner<'a> {
    fn new(input: &'a [u8]) -> Self {
        let input = input.strip_prefix(b"\xEF\xBB\xBF").unwrap_or(input); // byte-order mark
        Scanner { input, rest: input }
    }

    /// Skips blanks, and tells whether anything follows them.
    fn has_more(&mut self) -> bool {
        while let Some(rest) = after_blank(self.rest) {
            self.rest = rest;
        }
        !self.rest.is_empty()
    }

    fn word(&mut self, what: &str) -> Result<&'a str, String> {
        self.has_more();
        match std::str::from_utf8(first_word(self.rest)) {
            Ok(word) if !word.is_empty() => {
                self.rest = &self.rest[word.len()..];
                Ok(word)
            }
            _ => Err(self.expected(what)),
        }
    }

    /// Reads an integer of any type up to 64 bits.
    #[inline(always)]
    fn number<T>(&mut self, what: &str, range: std::ops::RangeInclusive<T>) -> Result<T, String>
    where
        T: std::convert::TryFrom<i128> + PartialOrd + std::fmt::Display,
    {
        self.has_more();
        if let Some((value, rest)) = first_integer(self.rest) {
            if let Some(number) = T::try_from(value).ok().filter(|n| range.contains(n)) {
                self.rest = rest;
                return Ok(number);
            }
        }
        Err(self.expected(&match first_word(self.rest) {
            [.., b'0'..=b'9'] => {
                format!("{what} in the range {} to {}", range.start(), range.end())
            }
            _ => format!("{what} (a number)"),
        }))
    }

    /// Reads one row of a grid: `width` characters out of the ASCII `alphabet`.
    #[inline(always)]
    fn row(&mut self, width: usize, alphabet: &str) -> Result<&'a [u8], String> {
        self.has_more();
        let is_cell = |byte: &&u8| alphabet.as_bytes().iter().any(|cell| cell == *byte);
        let (row, rest) = self.rest.split_at(self.rest.iter().take_while(is_cell).count());
        if row.len() != width || !ends_word(rest) {
            return Err(self.expected(&format!("a row of {width} characters out of {alphabet:?}")));
        }
        self.rest = rest;
        Ok(row)
    }

    /// Refuses data left over after the end.
    fn finish(&mut self) -> Result<(), String> {
        if self.has_more() {
            return Err(self.expected("the end of the input"));
        }
        Ok(())
    }

    #[cold]
    fn expected(&self, what: &str) -> String {
        self.error(&match std::str::from_utf8(first_word(self.rest)) {
            Ok("") if !Scanner::new(self.input).has_more() => return "the input is empty".into(),
            Ok("") => format!("the input ends before {what}"),
            Ok(word) => format!("expected {what}, found {:?}", format!("{word:.40}")),
            Err(_) => "the input is not UTF-8 text".into(),
        })
    }

    /// Adds the current line to `cause`. Counting lines only here keeps good input fast.
    #[cold]
    fn error(&self, cause: &str) -> String {
        let read = &self.input[..self.input.len() - self.rest.len()];
        let count = |end: u8| read.iter().filter(|&&byte| byte == end).count();
        let pairs = read.windows(2).filter(|pair| pair == b"\r\n").count();
        format!("line {}: {cause}", 1 + count(b'\n') + count(b'\r') - pairs)
    }
}

/// What follows the blank that `text` starts with, if any. C2 A0 is a no-break space.
fn after_blank(text: &[u8]) -> Option<&[u8]> {
    match *text {
        [b' ' | b'\t'..=b'\r', ..] => Some(&text[1..]),
        [0xC2, 0xA0, ..] => Some(&text[2..]),
        _ => None,
    }
}

fn ends_word(text: &[u8]) -> bool {
    text.is_empty() || after_blank(text).is_some()
}

fn first_word(text: &[u8]) -> &[u8] {
    &text[..(0..).take_while(|&at| !ends_word(&text[at..])).count()]
}

/// The value of the first word, if it is an integer of up to 64 bits, and what follows it.
#[inline(always)]
fn first_integer(text: &[u8]) -> Option<(i128, &[u8])> {
    let (sign, digits) = match *text {
        [b'-', ..] => (-1, &text[1..]),
        [b'+', ..] => (1, &text[1..]),
        _ => (1, text),
    };
    let (mut value, mut rest) = (0u64, digits);
    while let [digit @ b'0'..=b'9', ..] = *rest {
        value = value.checked_mul(10)?.checked_add(u64::from(digit - b'0'))?;
        rest = &rest[1..];
    }
    (rest.len() < digits.len() && ends_word(rest)).then(|| (sign * i128::from(value), rest))
}

fn main() {
    use std::io::{stderr, stdin, stdout, Read, Write};
    const MAX_INPUT: u64 = 64 << 20;

    let mut input = Vec::with_capacity(1 << 18);
    let output = match stdin().take(MAX_INPUT + 1).read_to_end(&mut input) {
        Ok(size) if size as u64 > MAX_INPUT => Err("the input is over 64 MiB".to_string()),
        Ok(_) => solve(&input),
        Err(error) => Err(format!("cannot read the input: {error}")),
    };
    let print = |text: String| stdout().write_all(text.as_bytes());
    if let Err(cause) = output.and_then(|text| print(text).map_err(|error| error.to_string())) {
        let _ = writeln!(stderr(), "error: {cause}");
        std::process::exit(1);
    }
}
