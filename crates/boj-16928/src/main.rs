//! # Baekjoon 16928: Snakes and Ladders (뱀과 사다리 게임)
//!
//! Choose every roll of a die to get from square 1 to square 100 in the fewest rolls. Landing on
//! the start of a ladder or a snake (a *jump*) moves you to its end, with no choice.
//! <https://www.acmicpc.net/problem/16928>
//!
//! Limits: 1 s, 512 MB.
//!
//! Every roll costs the same, so breadth-first search finds the fewest. The squares of one level
//! of the search fit in one `u128`, and shifting it by 1 to 6 makes every roll from all of them
//! at once. The search remembers where a roll has *landed*, not where a jump has led: landing on
//! a square a second time can only repeat what happened the first time.
//!
//! Cost: a few word operations for each roll of the answer and for each jump.

/// Answers the input, or says why it is refused.
pub fn solve(input: &mut Input, output: &mut Output) -> Result<(), String> {
    let board = Board::read(input)?;
    input.finish()?;
    output.number(board.fewest_rolls().unwrap_or(-1), b'\n');
    Ok(())
}

type Square = u8;
/// A set of squares: bit `n` stands for square `n`.
type Squares = u128;

const FIRST: Square = 1;
const LAST: Square = 100;
const ON_BOARD: Squares = (1 << (LAST + 1)) - 1;

struct Board {
    jump_starts: Squares,
    /// Where the jump from each of `jump_starts` leads.
    jump_end: [Square; LAST as usize + 1],
}

impl Board {
    fn fewest_rolls(&self) -> Option<i32> {
        let mut level: Squares = 1 << FIRST;
        let mut never_landed = ON_BOARD;
        let mut rolls = 0;
        while level & 1 << LAST == 0 {
            let landed = (1..=6).fold(0, |all, die| all | level << die) & never_landed;
            if landed == 0 {
                return None;
            }
            never_landed &= !landed;
            level = self.after_jumps(landed);
            rolls += 1;
        }
        Some(rolls)
    }

    /// Where the player stands after landing on these squares: one jump per roll.
    fn after_jumps(&self, landed: Squares) -> Squares {
        let mut standing = landed & !self.jump_starts;
        let mut jumping = landed & self.jump_starts;
        while jumping != 0 {
            standing |= 1 << self.jump_end[jumping.trailing_zeros() as usize];
            jumping &= jumping - 1; // Drops the lowest square.
        }
        standing
    }

    fn read(input: &mut Input) -> Result<Board, String> {
        // No more jumps fit on the board, since each needs its own start.
        let ladders = input.within("the number of ladders", 0..=LAST - 2)?;
        let snakes = input.within("the number of snakes", 0..=LAST - 2)?;
        let mut board = Board { jump_starts: 0, jump_end: [0; LAST as usize + 1] };
        for index in 0..ladders + snakes {
            let start = input.within("the start of a jump", FIRST..=LAST)?;
            let end = input.within("the end of a jump", FIRST..=LAST)?;
            if let Err(fault) = board.add_jump(start, end, index < ladders) {
                return Err(input.error(&format!("{fault}: {start} {end}")));
            }
        }
        Ok(board)
    }

    fn add_jump(&mut self, start: Square, end: Square, is_ladder: bool) -> Result<(), &str> {
        if start == FIRST || start == LAST {
            Err("a jump cannot start on square 1 or 100")
        } else if is_ladder && end <= start {
            Err("a ladder must go up")
        } else if !is_ladder && end >= start {
            Err("a snake must go down")
        } else if self.jump_starts & 1 << start != 0 {
            Err("two jumps start on one square")
        } else {
            self.jump_starts |= 1 << start;
            self.jump_end[usize::from(start)] = end;
            Ok(())
        }
    }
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
