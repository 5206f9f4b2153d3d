//! # Baekjoon 1525: Puzzle (퍼즐)
//!
//! Slide the tiles of a 3 by 3 board into the order `1 2 3 / 4 5 6 / 7 8 0`, where 0 is the gap,
//! in the fewest moves. Print -1 if it cannot be done. <https://www.acmicpc.net/problem/1525>
//!
//! Limits: 1 s, 32 MB (256 MB for Java).
//!
//! No move changes the parity of the number of tile pairs that are out of order, which settles
//! -1 without a search. The other boards go to IDA*: a depth-first search with a budget of moves,
//! which gives up on a board as soon as a lower bound on its distance exceeds what is left.
//!
//! The bound is an *additive pattern database*: the distances of two easier puzzles. In one, only
//! the moves of tiles 1 to 4 count; in the other, only those of 5 to 8. Every real move counts in
//! just one, so their distances add up to a lower bound. Each has 15,120 positions, and the
//! compiler solves them all by *0-1 BFS*, in which the other tiles move for free. The board's
//! mirror image in the main diagonal is equally far from the goal, and gives a second bound.
//!
//! ```text
//!  board     tiles 1-4   tiles 5-8
//!  1 _ 3       1 _ 3       . _ .      Four pairs are out of order (3>2, 4>2, 7>6, 8>6): even.
//!  4 2 5       4 2 .       . . 5      The 2 goes up: 1 move. The 5 goes left and the 6 up: 2.
//!  7 8 6       . . .       7 8 6      So the first budget is 1 + 2 = 3, and here it is enough.
//! ```
//!
//! Cost: at most about 2,000 boards looked at, of the 181,440 that a plain search may visit.

/// Answers the input, or says why it is refused.
pub fn solve(input: &mut Input, output: &mut Output) -> Result<(), String> {
    let board = read_board(input)?;
    input.finish()?;
    output.number(fewest_moves(board).map_or(-1, i32::from), b'\n');
    Ok(())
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

// The tables are made in the compiler, where loops can only be written with `while`.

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

/// 0-1 BFS outward from the goal, counting only the moves of four tiles from `first_tile` on.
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

fn read_board(input: &mut Input) -> Result<Board, String> {
    let mut board = [GAP; CELLS];
    for cell in 0..CELLS {
        let tile = input.within("a tile", 0..=8)?;
        if board[..cell].contains(&tile) {
            return Err(input.error(&format!("{tile} appears twice")));
        }
        board[cell] = tile;
    }
    Ok(board)
}

// ---- Input, output and main: the same in every solution ----
pub use self::fast_io::{Input, Output};
fn main() {
    let mut output = Output::new(std::io::stdout());
    solve(&mut Input::new(std::io::stdin()), &mut output).unwrap_or_else(fast_io::quit);
    output.flush();
}
/// Streams through two buffers, and converts eight digits at a time as the bytes of a `u64`.
#[rustfmt::skip] #[allow(dead_code, clippy::should_implement_trait)] // No problem needs it all.
mod fast_io {
use std::convert::{TryFrom, TryInto};
use std::{fmt, fmt::Arguments, io::Read, io::Write, ops::RangeInclusive as Span, str};
type Got<T> = Result<T, String>;
const CHUNK: usize = 1 << 16;
const ONES: u64 = 0x0101_0101_0101_0101; // Times a byte, it is that byte eight times.
const TENS: [u64; 9] = [1, 10, 100, 1000, 10_000, 100_000, 1_000_000, 10_000_000, 100_000_000];
pub fn quit<T>(why: impl fmt::Display) -> T { eprintln!("error: {why}"); std::process::exit(1) }
pub struct Input<'a> {
    buffer: Vec<u8>, at: usize, end: usize, // `at..end` is unread. Then a 0 stops fast paths.
    source: Box<dyn Read + 'a>, checked: String, // The buffer's start, once found to be UTF-8.
    line: usize, last_line: usize, // The line of `at`, and that of the last thing read.
}
impl<'a> Input<'a> {
    pub fn new(source: impl Read + 'a) -> Self {
        let (source, buffer) = (Box::new(source), vec![0; 3 * CHUNK]);
        Input { source, buffer, at: 0, end: 0, checked: String::new(), line: 1, last_line: 0 }
    }
    #[inline(always)] pub fn next<T: Num>(&mut self) -> Got<T> { self.within("a number", T::ALL) }
    #[inline(always)] pub fn within<T: Num>(&mut self, name: &str, range: Span<T>) -> Got<T> {
        let ((least, most), text) = (range.into_inner(), &self.peek(0)[..64]);
        let fits = move |value: &T| least <= *value && *value <= most;
        let usual = T::quick(text).filter(|(value, to)| fits(value) && is_blank(text[*to]));
        if let Some((value, length)) = usual { self.consume(length, 0); return Ok(value) }
        let (what, a, z) = (name, least, most); // Only these copies need be in memory.
        self.text(true, format_args!("{what} from {a:?} to {z:?}"),
            move |word| word.parse().ok().filter(fits))
    }
    pub fn vec<T: Num>(&mut self, n: usize) -> Got<Vec<T>> { (0..n).map(|_| self.next()).collect() }
    pub fn word(&mut self) -> Got<&str> { self.text(true, format_args!("a word"), Some) }
    #[inline(always)] pub fn row(&mut self, width: usize, cells: &str) -> Got<&[u8]> {
        let is_cell = |byte| cells.bytes().fold(false, |is, cell| is | (cell == byte));
        self.text(true, format_args!("a row of {width} characters out of {cells:?}"), |row| {
            row.bytes().fold(row.len() == width, |is, c| is & is_cell(c)).then_some(row.as_bytes())
        })
    }
    pub fn line(&mut self) -> Got<String> {
        let line = self.text(false, format_args!("a line"), Some)?;
        Ok(line.trim_start_matches('\u{FEFF}').replace('\u{A0}', " "))
    }
    pub fn finish(&mut self) -> Got<()> {
        if self.has_more() { self.text(true, format_args!("the end"), |_| None) } else { Ok(()) }
    }
    #[inline(always)] pub fn has_more(&mut self) -> bool {
        while self.buffer[self.at] as i8 <= 32 { if !self.skip() { return self.at < self.end } }
        true
    }
    pub fn has_line(&mut self) -> bool {
        while self.line == self.last_line && self.skip() {}
        self.byte(0).is_some()
    }
    /// For a fast path: the input from the next word on, `wanted` bytes if it has them, then a 0.
    #[inline(always)] pub fn peek(&mut self, wanted: usize) -> &[u8] {
        if self.has_more() { while self.end - self.at < wanted && self.refill() {} }
        &self.buffer[self.at..]
    }
    pub fn consume(&mut self, bytes: usize, breaks: usize) {
        self.at += bytes; self.line += breaks; self.last_line = self.line
    }
    pub fn line_number(&self) -> usize { self.last_line }
    pub fn error(&self, cause: &str) -> String { format!("line {}: {cause}", self.last_line) }

    #[inline] fn text<'s, T>(&'s mut self, is_word: bool, what: Arguments, // Or else a line.
        parse: impl FnOnce(&'s str) -> Option<T>) -> Got<T> {
        let has_ended = if is_word { !self.has_more() } else { !self.has_line() };
        if has_ended && self.last_line == 0 { return Err("the input is empty".into()) }
        if has_ended { return Err(self.error(&format!("the input ends before {what}"))) }
        let mut length = 0;
        while length <= 64 << 20 {
            let plain = low_bytes(eight(&self.buffer[self.at + length..]).wrapping_sub(33 * ONES));
            if plain == 8 { length += 8; continue } else { length += plain }
            match self.byte(length) {
                None | Some(b'\n' | b'\r') => break,
                Some(byte) if is_word && (is_blank(byte) || self.blank(length) > 0) => break,
                _ => length += 1,
            }
        }
        self.consume(length, 0);
        if length > 64 << 20 { return Err(self.error("a word or line is over 64 MiB")) }
        if self.checked.len() < self.at { // One check of many words is much the quicker.
            let more = &self.buffer[self.checked.len()..self.end.min(self.at + 1024)];
            let start = |bad: str::Utf8Error| str::from_utf8(&more[..bad.valid_up_to()]);
            self.checked += str::from_utf8(more).or_else(start).unwrap_or("");
        }
        let text = self.checked.get(self.at - length..self.at);
        let text = text.ok_or_else(|| self.error("the input is not UTF-8 text"))?;
        parse(text).ok_or_else(|| self.error(&format!("expected {what}, found \"{text:.40}\"")))
    }
    #[inline(always)] fn skip(&mut self) -> bool {
        if self.buffer[self.at] == b' ' { self.at += 1; return true }
        if self.buffer[self.at..].starts_with(b"\r\n") { self.at += 1 }
        if self.buffer[self.at] == b'\n' { self.at += 1; self.line += 1; return true }
        let (length, first) = (self.blank(0), self.buffer[self.at]);
        self.at += length; self.line += usize::from(first == b'\n' || first == b'\r');
        length > 0
    }
    fn blank(&mut self, ahead: usize) -> usize { // Its length, or 0 where there is none.
        let long = ["\r\n", "\u{A0}", "\u{FEFF}"].iter().copied()
            .find(|it| it.bytes().zip(ahead..).all(|(byte, at)| self.byte(at) == Some(byte)));
        long.map_or(usize::from(is_blank(self.buffer[self.at + ahead])), str::len)
    }
    fn byte(&mut self, ahead: usize) -> Option<u8> {
        (self.at + ahead < self.end || self.refill()).then(|| self.buffer[self.at + ahead])
    }
    #[cold] fn refill(&mut self) -> bool {
        let kept = self.end - self.at;
        if self.at > 0 { self.buffer.copy_within(self.at..self.end, 0); self.checked.clear() }
        self.buffer.resize(self.buffer.len().max(kept + 2 * CHUNK), 0);
        let count = self.source.read(&mut self.buffer[kept..][..CHUNK]).unwrap_or_else(quit);
        (self.at, self.end, self.buffer[kept + count]) = (0, kept + count, 0);
        count > 0 || { self.source = Box::new(std::io::empty()); false } // A terminal goes on.
    }
}

pub trait Num: Copy + PartialOrd + str::FromStr + fmt::Debug {
    const ALL: Span<Self>;
    fn quick(text: &[u8]) -> Option<(Self, usize)>; // A usual number, and its length.
}
macro_rules! integers { ($($type:ty)*) => { $(impl Num for $type {
    const ALL: Span<Self> = Self::MIN..=Self::MAX;
    #[inline(always)] fn quick(text: &[u8]) -> Option<(Self, usize)> {
        if text[1] <= b' ' { return Some(((text[0] as char).to_digit(10)? as Self, 1)) }
        let minus = usize::from(Self::MIN != 0 && text[0] == b'-');
        let ((size, count), flip) = (digits(&text[minus..])?, (minus as Self).wrapping_neg());
        Some(((Self::try_from(size).ok()? ^ flip) - flip, minus + count))
    }
})* } }
integers!(i8 i16 i32 i64 isize u8 u16 u32 u64 usize);
impl Num for f64 { // Up to 15 digits are exact in an `f64`, so one division rounds rightly.
    const ALL: Span<f64> = f64::MIN..=f64::MAX;
    #[inline(always)] fn quick(text: &[u8]) -> Option<(f64, usize)> {
        if text[..16].iter().fold(true, |is_long, &byte| is_long & (byte > b' ')) { return None }
        let (whole, point) = i64::quick(text).filter(|&(_, point)| text[point] == b'.')?;
        let (part, places) = digits(&text[point + 1..])?;
        let size = (whole.unsigned_abs() * TENS.get(places)? + part) as f64 / TENS[places] as f64;
        Some((size * [1.0, -1.0][usize::from(text[0] == b'-')], point + 1 + places))
    }
}
fn is_blank(byte: u8) -> bool { (1..=b' ').contains(&byte) }
fn eight(text: &[u8]) -> u64 { u64::from_le_bytes(text[..8].try_into().unwrap()) }
fn low_bytes(of: u64) -> usize { (of & (0x80 * ONES)).trailing_zeros() as usize / 8 } // Until 128+
#[inline(always)] fn digits(text: &[u8]) -> Option<(u64, usize)> { // Their value and count.
    let mut value = 0u64;
    for start in 0..3 {
        let ones = eight(&text[8 * start..]) ^ (48 * ONES);
        let count = low_bytes(ones.wrapping_add(0x76 * ONES) | ones); // Those under 10.
        if count == 8 { value = append(value, ones, 8)?; continue }
        value = append(value, ones << 8 << (56 - 8 * count), count)?;
        return (start + count > 0).then_some((value, 8 * start + count));
    }
    None
}
#[inline(always)] fn append(value: u64, ones: u64, count: usize) -> Option<u64> {
    let twos = (ones.wrapping_mul(10 << 8 | 1) >> 8) & 0x00FF_00FF_00FF_00FF;
    let fours = (twos.wrapping_mul(100 << 16 | 1) >> 16) & 0x0000_FFFF_0000_FFFF;
    value.checked_mul(TENS[count])?.checked_add(fours.wrapping_mul(10_000 << 32 | 1) >> 32)
}

static FOURS: [u32; 10_000] = { // The four digits of each index, a byte each.
    let (mut fours, mut n) = ([0; 10_000], 1);
    while n < 10_000 { fours[n] = fours[n / 10] >> 8 | (n as u32 % 10) << 24; n += 1 }
    fours };
pub struct Output<'a>(Box<dyn Write + 'a>, Vec<u8>);
impl<'a> Output<'a> {
    pub fn new(sink: impl Write + 'a) -> Self { Output(Box::new(sink), Vec::new()) }
    #[inline(always)] pub fn number<T: Num + TryInto<i128>>(&mut self, value: T, then: u8) {
        let value: i128 = value.try_into().ok().unwrap();
        let (size, e8, start) = (value.unsigned_abs() as u64, TENS[8], self.1.len());
        self.1.extend_from_slice(&[b'-'; 32]); // Room, and the sign if it is needed.
        let (text, mut at) = (&mut self.1[start..][..32], usize::from(value < 0));
        let mut put = |part: u64, is_first: bool| {
            let (high, low) = (FOURS[part as usize / 10_000], FOURS[part as usize % 10_000]);
            let bytes = u64::from(high) | u64::from(low) << 32;
            let zeros = (bytes | 1 << 56).trailing_zeros() as usize / 8 * is_first as usize;
            text[at..at + 8].copy_from_slice(&((bytes >> (8 * zeros)) | (48 * ONES)).to_le_bytes());
            at += 8 - zeros;
        };
        if size < e8 { put(size, true) }
        else if size < e8 * e8 { put(size / e8, true); put(size % e8, false) }
        else { put(size / e8 / e8, true); put(size / e8 % e8, false); put(size % e8, false) }
        text[at] = then; self.1.truncate(start + at + 1);
        if start >= CHUNK { self.flush() }
    }
    pub fn write_fmt(&mut self, text: Arguments) {
        if self.1.write_fmt(text).is_ok() && self.1.len() >= CHUNK { self.flush() }
    }
    #[cold] pub fn flush(&mut self) {
        self.0.write_all(self.1.drain(..).as_slice()).and(self.0.flush()).unwrap_or_else(quit)
    }
}
} // mod fast_io
