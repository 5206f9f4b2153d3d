//! # SW Expert Academy 1210: Ladder1
//!
//! On a 100 by 100 grid, a walker goes down a pole and crosses every rung it meets. Print the
//! start that leads to the goal, marked 2. <https://swexpertacademy.com> does not take Rust.
//!
//! Limits: 1 s, 256 MB.
//!
//! A rung swaps two walkers, so the walk can be run backwards: climb once from the goal. A column
//! is a set of rows in a `u128`, and equal neighbours merge into strips: pole, rungs, pole.
//!
//! ```text
//! 0 2 4  bit   The goal's pole has rungs 0b100 on its left and 0b010 on its right.
//! |-| |   2    The nearest is the lowest set bit, so cross to x = 4.
//! | |-|   1    That pole has no rung above bit 1, so the answer is 4.
//! | G |   0
//! ```
//!
//! Cost: one step per rung crossed. Nearly all the work is reading 200 KB, in a vectorised loop.

/// Answers the input, or says why it is refused.
pub fn solve(input: &mut Input, output: &mut Output) -> Result<(), String> {
    let mut answers = Vec::with_capacity(10);
    while answers.is_empty() || input.has_more() {
        let case = input.within("a case number", i64::MIN..=i64::MAX)?;
        answers.push((case, Ladder::read(input)?.climb()));
    }
    // Last, so that a refused file prints nothing.
    for (case, start) in answers {
        writeln!(output, "#{case} {start}");
    }
    Ok(())
}

/// A set of rows. Bit 0 stands for the bottom row, and bit 99 for the top one.
type Rows = u128;

const SIDE: usize = 100;
const GOAL: u16 = 2;
const POLE: Rows = (1 << SIDE) - 1;
const TOP: Rows = 1 << (SIDE - 1);
const BOTTOM: Rows = 1;

/// Equal columns side by side, from column `x` on: a pole, or the rungs between two poles.
#[derive(Clone, Copy)]
struct Strip {
    x: usize,
    rows: Rows,
}

struct Ladder {
    /// From left to right, with an empty strip beyond each edge of the grid.
    strips: Vec<Strip>,
    /// Which strip holds the goal.
    goal: usize,
}

impl Ladder {
    /// The column at whose top the walk up from the goal ends.
    fn climb(&self) -> usize {
        let (mut pole, mut above) = (self.goal, POLE);
        loop {
            let left = self.strips[pole - 1].rows;
            let rungs = (left | self.strips[pole + 1].rows) & above;
            if rungs == 0 {
                return self.strips[pole].x;
            }
            // Subtracting 1 changes the lowest set bit and every bit below it.
            above = !(rungs ^ (rungs - 1));
            let nearest = rungs & !above;
            pole = if left & nearest != 0 { pole - 2 } else { pole + 2 };
        }
    }
}

/// What is wrong with a grid, its rows, and its column.
type Fault = (&'static str, Rows, usize);

impl Ladder {
    fn read(input: &mut Input) -> Result<Ladder, String> {
        let mut lines = [0; SIDE];
        let (bands, goal_x) = read_grid(input, &mut lines)?;
        let strips = strips_of(&bands);
        let goal = strips.partition_point(|strip| strip.x <= goal_x) - 1;
        let ladder = Ladder { strips, goal };
        if let Err((fault, rows, x)) = ladder.check_goal(goal_x).and(ladder.check_strips()) {
            let first_row = (rows.leading_zeros() - TOP.leading_zeros()) as usize;
            return Err(format!("line {}: {fault}, at column {x}", lines[first_row]));
        }
        Ok(ladder)
    }

    fn check_goal(&self, goal_x: usize) -> Result<(), Fault> {
        let beside = self.strips[self.goal - 1].rows | self.strips[self.goal + 1].rows;
        if self.strips[self.goal].rows & BOTTOM << 1 == 0 || beside & BOTTOM != 0 {
            return Err(("the goal is not at the foot of a pole", BOTTOM, goal_x));
        }
        Ok(())
    }

    fn check_strips(&self) -> Result<(), Fault> {
        for three in self.strips.windows(3) {
            let (left, Strip { x, rows }, right) = (three[0], three[1], three[2]);
            let on_both_sides = left.rows & right.rows;
            if rows != POLE {
                // Between poles, each filled cell is part of a rung and goes on to both sides.
                let loose = rows & !on_both_sides;
                if loose & (TOP | BOTTOM) != 0 {
                    return Err(("a pole is broken", POLE & !rows, x));
                } else if loose != 0 {
                    return Err(("a rung stops short", loose, x));
                }
            } else if right.x > x + 1 {
                return Err(("two poles touch", TOP, x));
            } else if on_both_sides != 0 {
                return Err(("a pole has rungs on both sides", on_both_sides, x));
            }
        }
        Ok(())
    }
}

/// Up to 16 rows of the grid, as one bit per row for each column, with the last row lowest.
/// Vector instructions work on eight such columns at once.
type Band = [u16; SIDE];
/// The whole grid: six times 16 rows, then 4.
type Bands = [Band; 7];

fn strips_of(bands: &Bands) -> Vec<Strip> {
    // Not 0 where a column differs from the one before. Only those are put together.
    let mut changes = [1; SIDE];
    for x in 1..SIDE {
        changes[x] = bands.iter().fold(0, |any, band| any | (band[x] ^ band[x - 1]));
    }
    let mut strips = Vec::with_capacity(SIDE + 2);
    strips.push(Strip { x: 0, rows: 0 });
    for x in 0..SIDE {
        if changes[x] != 0 {
            let upper = bands[..6].iter().fold(0, |rows, band| rows << 16 | Rows::from(band[x]));
            let rows = upper << 4 | Rows::from(bands[6][x]);
            strips.push(Strip { x, rows });
        }
    }
    strips.push(Strip { x: SIDE, rows: 0 });
    strips
}

/// The filled cells and the goal's column. Notes each row's line.
fn read_grid(input: &mut Input, lines: &mut [usize]) -> Result<(Bands, usize), String> {
    let mut bands = [[0; SIDE]; 7];
    for (band, lines) in bands.iter_mut().zip(lines[..SIDE - 1].chunks_mut(16)) {
        *band = read_band(input, lines)?;
    }
    // The last row is read alone, since the goal's 2 does not fit in a bit.
    let bottom = read_band(input, &mut lines[SIDE - 1..])?;
    for (column, &cell) in bands[6].iter_mut().zip(&bottom) {
        *column = *column << 1 | u16::from(cell != 0);
    }
    match bottom.iter().map(|&cell| cell / GOAL).sum::<u16>() {
        0 => Err(input.error("the last row has no goal")),
        1 => Ok((bands, bottom.iter().take_while(|&&cell| cell != GOAL).count())),
        _ => Err(input.error("the last row has more than one goal")),
    }
}

fn read_band(input: &mut Input, lines: &mut [usize]) -> Result<Band, String> {
    let (rows, mut band) = (lines.len(), [0; SIDE]);
    if let Some((band, length)) = usual_band(input.peek(4096), rows) {
        input.consume(length, rows - 1);
        (input.line_number() + 1 - rows..).zip(lines).for_each(|(number, line)| *line = number);
        return Ok(band);
    }
    for line in lines {
        for column in &mut band {
            let cell = if let [digit @ (b'0' | b'1'), b' ', b' '] = input.peek(0)[..3] {
                input.consume(3, 0);
                u16::from(digit & 1)
            } else {
                input.within("a cell", 0..=GOAL)?
            };
            if cell == GOAL && rows > 1 {
                return Err(input.error("a goal is not on the last row"));
            }
            *column = *column << 1 | cell;
        }
        *line = input.line_number();
    }
    Ok(band)
}

/// Takes only single spaces, a row to a line. It tells their length.
fn usual_band(text: &[u8], rows: usize) -> Option<(Band, usize)> {
    let (mut band, mut seen, mut start, mut end) = ([0u16; SIDE], 0, 0, 0);
    for _ in 0..rows {
        let row = &text[start..][..2 * SIDE + 2];
        for x in 0..SIDE {
            // "0 ", "1 " and "2 " become 0, 1 and 2, and any other two bytes something larger.
            let pair = u16::from_le_bytes([row[2 * x], row[2 * x + 1]]) ^ 0x2030;
            let cell = pair & if x < SIDE - 1 { 0xFFFF } else { 0xFF };
            band[x] = (band[x] << 1).wrapping_add(cell);
            seen |= cell;
        }
        end = start + 2 * SIDE - 1;
        start = match row[2 * SIDE - 1..] {
            [b' ', b'\n', ..] | [b'\r', b'\n', ..] => end + 2,
            [b'\n', ..] => end + 1,
            [b' ', b'\r', b'\n', ..] => end + 3,
            [next, ..] if next < 1 => end,
            _ => return None,
        };
    }
    let is_last_row = || rows == 1 && band.iter().fold(0, |most, &cell| cell.max(most)) <= GOAL;
    (seen <= 1 || is_last_row()).then_some((band, end))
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
