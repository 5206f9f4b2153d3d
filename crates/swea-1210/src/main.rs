//! # SW Expert Academy 1210: Ladder1
//!
//! A 100 by 100 grid shows poles joined by rungs. A walker goes down a pole and crosses every
//! rung it meets. For each grid, print the column from which it reaches the goal, marked 2.
//! The problem is number 1210 at <https://swexpertacademy.com>, which does not take Rust.
//!
//! Limits: 1 s, 256 MB.
//!
//! A rung swaps the walkers of two poles, so the walk can be run backwards: climb once from the
//! goal instead of trying every start. Each column is kept as a set of rows in one `u128`, and
//! equal neighbours merge into strips. A pole is then a full strip, the strip beside it is the set
//! of its rungs on that side, and the next rung above the walker is a lowest set bit.
//!
//! Cost: one step per rung crossed. Nearly all the work is reading 200 KB of text, so rows with
//! the usual spacing skip the scanner and go through a loop that the compiler vectorises.

/// Answers one input, or says why it is refused.
pub fn solve(input: &[u8]) -> Result<String, String> {
    use std::fmt::Write;

    let mut scanner = Scanner::new(input);
    let mut output = String::with_capacity(128);
    loop {
        let case = scanner.number("a case number", i64::MIN..=i64::MAX)?;
        let start = Ladder::read(&mut scanner)?.climb();
        let _ = writeln!(output, "#{case} {start}"); // Writing to a `String` cannot fail.
        if !scanner.has_more() {
            return Ok(output);
        }
    }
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
    /// The index of the strip that holds the goal.
    goal: usize,
}

/// What is wrong with a grid, in which rows, and in which column.
type Fault = (&'static str, Rows, usize);

impl Ladder {
    fn read(scanner: &mut Scanner) -> Result<Ladder, String> {
        let grid_start = scanner.rest;
        let (bands, goal_x) = read_grid(scanner)?;
        let strips = strips_of(&bands);
        let goal = strips.partition_point(|strip| strip.x <= goal_x) - 1;
        let ladder = Ladder { strips, goal };
        if let Err((fault, rows, x)) = ladder.check_goal(goal_x).and(ladder.check_strips()) {
            // Go back to the first faulty row, so that the error names its line.
            let row = (rows.leading_zeros() - TOP.leading_zeros()) as usize;
            scanner.rest = grid_start;
            for _ in 0..=SIDE * row + x {
                scanner.word("a cell")?;
            }
            return Err(scanner.error(&format!("{fault}, at column {x}")));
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

/// Up to 16 rows of the grid, as one bit per row for each column, with the last row lowest.
/// Vector instructions can work on eight such columns at once, but not on a `u128`.
type Band = [u16; SIDE];
/// The whole grid: 4 rows, then six times 16.
type Bands = [Band; 7];

fn strips_of(bands: &Bands) -> Vec<Strip> {
    // Not 0 where a column differs from the one before. Only those are put together in full.
    let mut changes = [1; SIDE];
    for x in 1..SIDE {
        changes[x] = bands.iter().fold(0, |any, band| any | (band[x] ^ band[x - 1]));
    }
    let mut strips = Vec::with_capacity(SIDE + 2);
    strips.push(Strip { x: 0, rows: 0 });
    for x in 0..SIDE {
        if changes[x] != 0 {
            let rows = bands.iter().fold(0, |rows, band| rows << 16 | Rows::from(band[x]));
            strips.push(Strip { x, rows });
        }
    }
    strips.push(Strip { x: SIDE, rows: 0 });
    strips
}

/// Reads the filled cells and the goal's column.
fn read_grid(scanner: &mut Scanner) -> Result<(Bands, usize), String> {
    let mut bands = [[0; SIDE]; 7];
    for (band, &rows) in bands.iter_mut().zip(&[4, 16, 16, 16, 16, 16, 15]) {
        read_band(scanner, rows, band)?;
    }
    // The last row is read alone, since the goal's 2 does not fit in a bit.
    let mut bottom = [0; SIDE];
    read_band(scanner, 1, &mut bottom)?;
    for (column, &cell) in bands[6].iter_mut().zip(&bottom) {
        *column = *column << 1 | u16::from(cell != 0);
    }
    match bottom.iter().map(|&cell| cell / GOAL).sum::<u16>() {
        0 => Err(scanner.error("the last row has no goal")),
        1 => Ok((bands, bottom.iter().take_while(|&&cell| cell != GOAL).count())),
        _ => Err(scanner.error("the last row has more than one goal")),
    }
}

fn read_band(scanner: &mut Scanner, rows: usize, band: &mut Band) -> Result<(), String> {
    scanner.has_more();
    if let Some((usual, rest)) = read_usual_band(scanner.rest, rows) {
        *band = usual;
        scanner.rest = rest;
        return Ok(());
    }
    for _ in 0..rows {
        for column in band.iter_mut() {
            let cell = scanner.number("a cell", 0..=GOAL)?;
            if cell == GOAL && rows > 1 {
                return Err(scanner.error("a goal is not on the last row"));
            }
            *column = *column << 1 | cell;
        }
    }
    Ok(())
}

/// The fast way through `read_band`, for single digits with single spaces. It returns the text
/// after the band, or `None` for anything else, which the scanner then takes or refuses.
fn read_usual_band(mut text: &[u8], rows: usize) -> Option<(Band, &[u8])> {
    const WIDTH: usize = 2 * SIDE - 1;
    let (mut band, mut all_cells, mut rest) = ([0u16; SIDE], 0, text);
    for _ in 0..rows {
        // The copy gives the last digit a space too, so that all cells look alike.
        let mut row = [b' '; WIDTH + 1];
        row[..WIDTH].copy_from_slice(text.get(..WIDTH)?);
        for (column, pair) in band.iter_mut().zip(row.chunks_exact(2)) {
            // "0 ", "1 " and "2 " become 0, 1 and 2, and any other two bytes something larger.
            let cell = u16::from_le_bytes([pair[0], pair[1]]) ^ u16::from_le_bytes(*b"0 ");
            *column = (*column << 1).wrapping_add(cell);
            all_cells |= cell;
        }
        rest = &text[WIDTH..];
        text = match *rest {
            [] => rest,
            [b' ' | b'\r', b'\n', ..] => &rest[2..],
            [b'\n', ..] => &rest[1..],
            [b' ', b'\r', b'\n', ..] => &rest[3..],
            _ => return None,
        };
    }
    let is_last_row = || rows == 1 && band.iter().fold(0, |most, &cell| cell.max(most)) <= GOAL;
    (all_cells <= 1 || is_last_row()).then_some((band, rest))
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
