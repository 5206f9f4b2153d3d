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
        writeln!(output, "#{case} {start}")?;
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
        let mut pole = self.goal;
        let mut above = POLE;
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

/// What keeps a grid from being a ladder, and where.
struct Fault {
    cause: &'static str,
    rows: Rows,
    x: usize,
}

impl Ladder {
    fn read(input: &mut Input) -> Result<Ladder, String> {
        let mut lines = [0; SIDE];
        let grid = Grid::read(input, &mut lines)?;
        let strips = grid.strips();
        let goal = strips.partition_point(|strip| strip.x <= grid.goal_x) - 1;
        let ladder = Ladder { strips, goal };
        if let Err(fault) = ladder.check_goal(grid.goal_x).and(ladder.check_strips()) {
            let first_row = (fault.rows.leading_zeros() - TOP.leading_zeros()) as usize;
            let line = lines[first_row];
            return Err(format!("line {line}: {}, at column {}", fault.cause, fault.x));
        }
        Ok(ladder)
    }

    fn check_goal(&self, x: usize) -> Result<(), Fault> {
        let beside = self.strips[self.goal - 1].rows | self.strips[self.goal + 1].rows;
        if self.strips[self.goal].rows & BOTTOM << 1 == 0 || beside & BOTTOM != 0 {
            return Err(Fault { cause: "the goal is not at the foot of a pole", rows: BOTTOM, x });
        }
        Ok(())
    }

    fn check_strips(&self) -> Result<(), Fault> {
        for three in self.strips.windows(3) {
            let Strip { x, rows } = three[1];
            let on_both_sides = three[0].rows & three[2].rows;
            if rows != POLE {
                // Between poles, each filled cell is part of a rung and goes on to both sides.
                let loose = rows & !on_both_sides;
                if loose & (TOP | BOTTOM) != 0 {
                    return Err(Fault { cause: "a pole is broken", rows: POLE & !rows, x });
                } else if loose != 0 {
                    return Err(Fault { cause: "a rung stops short", rows: loose, x });
                }
            } else if three[2].x > x + 1 {
                return Err(Fault { cause: "two poles touch", rows: TOP, x });
            } else if on_both_sides != 0 {
                let cause = "a pole has rungs on both sides";
                return Err(Fault { cause, rows: on_both_sides, x });
            }
        }
        Ok(())
    }
}

/// Up to 16 rows of the grid, as one bit per row for each column, with the last row lowest.
/// Vector instructions work on eight such columns at once.
type Band = [u16; SIDE];

struct Grid {
    /// Six times 16 rows, then 4.
    bands: [Band; 7],
    goal_x: usize,
}

impl Grid {
    /// It notes the input's line for each row in `lines`.
    fn read(input: &mut Input, lines: &mut [usize; SIDE]) -> Result<Grid, String> {
        let mut bands = [[0; SIDE]; 7];
        for (band, lines) in bands.iter_mut().zip(lines[..SIDE - 1].chunks_mut(16)) {
            *band = read_band(input, lines, 1)?;
        }
        // The last row is read alone, since the goal's 2 does not fit in a bit.
        let bottom = read_band(input, &mut lines[SIDE - 1..], GOAL)?;
        for (column, &cell) in bands[6].iter_mut().zip(&bottom) {
            *column = *column << 1 | u16::from(cell != 0);
        }
        let goal_x = bottom.iter().take_while(|&&cell| cell != GOAL).count();
        match bottom.iter().map(|&cell| cell / GOAL).sum::<u16>() {
            0 => Err(input.error("the last row has no goal")),
            1 => Ok(Grid { bands, goal_x }),
            _ => Err(input.error("the last row has more than one goal")),
        }
    }

    fn strips(&self) -> Vec<Strip> {
        // Not 0 where a column differs from the one before. Only those are put together.
        let mut changes: Band = [1; SIDE];
        for x in 1..SIDE {
            changes[x] = self.bands.iter().fold(0, |any, band| any | (band[x] ^ band[x - 1]));
        }
        let mut strips = Vec::with_capacity(SIDE + 2);
        strips.push(Strip { x: 0, rows: 0 });
        for (x, &change) in changes.iter().enumerate() {
            if change != 0 {
                strips.push(Strip { x, rows: self.column(x) });
            }
        }
        strips.push(Strip { x: SIDE, rows: 0 });
        strips
    }

    fn column(&self, x: usize) -> Rows {
        let upper = self.bands[..6].iter().fold(0, |rows, band| rows << 16 | Rows::from(band[x]));
        upper << 4 | Rows::from(self.bands[6][x])
    }
}

/// Reads a row for each of `lines`, with cells from 0 to `highest`.
fn read_band(input: &mut Input, lines: &mut [usize], highest: u16) -> Result<Band, String> {
    let rows = lines.len();
    if let Some((band, length)) = usual_band(input.peek(rows * LONGEST_ROW), rows, highest) {
        input.consume(length, rows - 1);
        for (row, line) in lines.iter_mut().enumerate() {
            *line = input.line_number() + 1 - rows + row;
        }
        return Ok(band);
    }
    let mut band = [0; SIDE];
    for line in lines {
        for column in &mut band {
            let cell = input.within("a cell", 0..=GOAL)?;
            if cell > highest {
                return Err(input.error("a goal is not on the last row"));
            }
            *column = *column << 1 | cell;
        }
        *line = input.line_number();
    }
    Ok(band)
}

/// The bytes of a row with a space after each cell, and CRLF.
const LONGEST_ROW: usize = 2 * SIDE + 2;
const ZERO_AND_SPACE: u16 = u16::from_le_bytes(*b"0 ");

/// Takes only a row to a line, with single spaces. It also tells the length of their text.
fn usual_band(text: &[u8], rows: usize, highest: u16) -> Option<(Band, usize)> {
    let mut band: Band = [0; SIDE];
    let mut excess = 0;
    let mut start = 0;
    let mut end = 0;
    for _ in 0..rows {
        let row = &text[start..][..LONGEST_ROW];
        for x in 0..SIDE {
            // "0 ", "1 " and "2 " become 0, 1 and 2, and any other two bytes something larger.
            let pair = u16::from_le_bytes([row[2 * x], row[2 * x + 1]]) ^ ZERO_AND_SPACE;
            let cell = pair & if x < SIDE - 1 { 0xFFFF } else { 0xFF };
            band[x] = (band[x] << 1).wrapping_add(cell);
            excess |= cell.saturating_sub(highest);
        }
        end = start + 2 * SIDE - 1;
        start = match row[2 * SIDE - 1..] {
            [b' ', b'\n', ..] | [b'\r', b'\n', ..] => end + 2,
            [b'\n', ..] => end + 1,
            [b' ', b'\r', b'\n', ..] => end + 3,
            [0, ..] => end, // The input ends here.
            _ => return None,
        };
    }
    (excess == 0).then_some((band, end))
}

// ---- Input, output and main ----

pub use self::fast_io::{Input, Output};

fn main() {
    let mut input = Input::new(std::io::stdin());
    let mut output = Output::new(std::io::stdout());
    if let Err(cause) = solve(&mut input, &mut output) {
        fast_io::quit(cause);
    }
}

/// Buffered input and output that take text as people save it, and say what is wrong with it.
mod fast_io {
    use std::cell::RefCell;
    use std::convert::TryFrom;
    use std::convert::TryInto;
    use std::fmt::{self, Display};
    use std::io::{self, Read, Write};
    use std::ops::Range;
    use std::ops::RangeInclusive;
    use std::rc::Rc;
    use std::str;

    /// How many bytes are read or written at a time.
    const CHUNK: usize = 1 << 18;
    /// Room after a chunk, which saves looking for its end at every step.
    const SPARE: usize = 1 << 14;
    /// A buffer this large comes clear from the system, so its unused part costs nothing.
    const BUFFER: usize = CHUNK + 2 * SPARE;
    const LONGEST_WORD: usize = 64 << 20;

    /// Ends the program with one line on stderr. Output that is still buffered is not printed.
    pub fn quit(cause: impl Display) -> ! {
        eprintln!("error: {cause}");
        std::process::exit(1)
    }

    /// Reads words, which any blanks keep apart. It never waits for more than it was asked for.
    pub struct Input<'a> {
        source: Box<dyn Read + 'a>,
        /// `buffer[at..end]` is unread. A 0 follows it, which is neither a blank nor a digit.
        buffer: Vec<u8>,
        at: usize,
        end: usize,
        /// The line that `at` is on, from 1.
        line: usize,
        /// The line of the last thing read, or 0 before the first.
        last_line: usize,
    }

    impl<'a> Input<'a> {
        /// Reads from stdin, or from any other source of bytes.
        pub fn new(source: impl Read + 'a) -> Self {
            let buffer = vec![0; BUFFER];
            Input { source: Box::new(source), buffer, at: 0, end: 0, line: 1, last_line: 0 }
        }

        /// The next number, which must be in `range`. A refusal calls it by `name`.
        #[inline(always)]
        pub fn within<T>(&mut self, name: &str, range: RangeInclusive<T>) -> Result<T, String>
        where
            T: Num,
        {
            let (least, most) = range.into_inner();
            match self.usual_number(least, most) {
                Some(value) => Ok(value),
                None => self.any_number(name, least, most),
            }
        }

        /// Whether anything but blanks is left.
        #[inline(always)]
        pub fn has_more(&mut self) -> bool {
            if self.skip_usual_blanks() {
                return true;
            }
            while self.skip_blank() {}
            self.at < self.end
        }

        /// A message that blames the line of the last thing read.
        pub fn error(&self, cause: &str) -> String {
            format!("line {}: {cause}", self.last_line)
        }

        /// The line of the last thing read, from 1.
        pub fn line_number(&self) -> usize {
            self.last_line
        }

        /// For a fast path of your own: the input from its next word on, with `wanted` bytes if it
        /// has so many. Then come a 0 and some thousands of bytes that mean nothing.
        pub fn peek(&mut self, wanted: usize) -> &[u8] {
            if self.has_more() {
                while self.end - self.at < wanted && self.refill() {}
            }
            &self.buffer[self.at..]
        }

        /// Marks so many `bytes` as read, with so many line `breaks` among them.
        #[inline]
        pub fn consume(&mut self, bytes: usize, breaks: usize) {
            self.at += bytes;
            self.line += breaks;
            self.last_line = self.line;
        }
    }

    // The slow path takes any text, however it arrives, and words every refusal.
    impl Input<'_> {
        fn any_number<T: Num>(&mut self, name: &str, least: T, most: T) -> Result<T, String> {
            let word = self.take_word()?;
            match self.text(word.clone()).map(str::parse) {
                Some(Ok(value)) if least <= value && value <= most => Ok(value),
                _ => Err(self.refusal(&format!("{name} from {least:?} to {most:?}"), word)),
            }
        }

        /// Where the next word is in the buffer. It is empty at the end of the input.
        #[inline(always)]
        fn take_word(&mut self) -> Result<Range<usize>, String> {
            if !self.has_more() {
                return Ok(0..0);
            }
            self.take_until(|input, ahead| input.blank_length(ahead) > 0)
        }

        /// Reads up to the first blank or letter beyond ASCII that `is_end`.
        fn take_until<F>(&mut self, is_end: F) -> Result<Range<usize>, String>
        where
            F: Fn(&mut Self, usize) -> bool,
        {
            let mut length = 0;
            loop {
                let rest = self.buffer[self.at + length..].iter();
                length += rest.take_while(|byte| byte.is_ascii_graphic()).count();
                if length > LONGEST_WORD || self.byte(length).is_none() || is_end(self, length) {
                    break;
                }
                length += 1;
            }
            self.consume(length, 0);
            if length > LONGEST_WORD {
                return Err(self.error("a word or line is over 64 MiB"));
            }
            Ok(self.at - length..self.at)
        }

        /// Skips one blank, if one comes next. CR, LF and CRLF each end a line.
        fn skip_blank(&mut self) -> bool {
            let mut length = self.blank_length(0);
            if self.is_line_break(0) {
                self.line += 1;
                length += usize::from(self.has_at(0, "\r\n"));
            }
            self.at += length;
            length > 0
        }

        /// The bytes of the blank so far `ahead`, or 0. The no-break space comes with text copied
        /// from a web page, and the byte-order mark with a file saved on Windows.
        #[inline]
        fn blank_length(&mut self, ahead: usize) -> usize {
            match self.byte(ahead) {
                Some(1..=b' ') => 1,
                Some(0xC2) if self.has_at(ahead, "\u{A0}") => 2,
                Some(0xEF) if self.has_at(ahead, "\u{FEFF}") => 3,
                _ => 0,
            }
        }

        fn is_line_break(&mut self, ahead: usize) -> bool {
            matches!(self.byte(ahead), Some(b'\n' | b'\r'))
        }

        fn has_at(&mut self, ahead: usize, text: &str) -> bool {
            text.bytes().zip(ahead..).all(|(byte, at)| self.byte(at) == Some(byte))
        }

        /// The byte so far `ahead`, which is at most one past those that have been looked at.
        #[inline]
        fn byte(&mut self, ahead: usize) -> Option<u8> {
            (self.at + ahead < self.end || self.refill()).then(|| self.buffer[self.at + ahead])
        }

        /// Moves what is unread to the buffer's start, and reads more. False at the end.
        #[cold]
        fn refill(&mut self) -> bool {
            if self.at > 0 {
                self.buffer.copy_within(self.at..self.end, 0);
                self.end -= self.at;
                self.at = 0;
            }
            self.buffer.resize(self.buffer.len().max(self.end + CHUNK + SPARE), 0);
            let count = loop {
                match self.source.read(&mut self.buffer[self.end..][..CHUNK]) {
                    Ok(count) => break count,
                    Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                    Err(error) => quit(error),
                }
            };
            self.end += count;
            self.buffer[self.end] = 0;
            if count == 0 {
                self.source = Box::new(io::empty()); // A terminal would ask again.
            }
            count > 0
        }

        /// `None` unless that part of the buffer is UTF-8.
        #[inline(always)]
        fn text(&self, part: Range<usize>) -> Option<&str> {
            str::from_utf8(&self.buffer[part]).ok()
        }

        #[cold]
        fn refusal(&self, expected: &str, found: Range<usize>) -> String {
            match self.text(found) {
                Some("") if self.last_line == 0 => "the input is empty".to_string(),
                Some("") => self.error(&format!("the input ends before {expected}")),
                Some(word) => self.error(&format!("expected {expected}, found \"{word:.40}\"")),
                None => self.error("the input is not UTF-8 text"),
            }
        }
    }

    // The fast path takes plain ASCII that is in the buffer already, and leaves all else unread.
    impl Input<'_> {
        /// Whether that has led to a word.
        #[inline(always)]
        fn skip_usual_blanks(&mut self) -> bool {
            loop {
                match self.buffer[self.at] {
                    b'!'..=b'~' => return true,
                    b' ' => {}
                    b'\n' => self.line += 1,
                    b'\r' if self.buffer[self.at + 1] == b'\n' => {}
                    _ => return false,
                }
                self.at += 1;
            }
        }

        /// It takes the blank after the number too, so the next one can mostly start at once.
        #[inline(always)]
        fn usual_number<T: Num>(&mut self, least: T, most: T) -> Option<T> {
            self.skip_usual_blanks();
            let text = &self.buffer[self.at..][..64];
            let (value, length) = T::parse_usual(text)?;
            if value < least || most < value {
                return None;
            }
            match text[length] {
                b' ' => self.consume(length + 1, 0),
                b'\r' => self.consume(length, 0),
                b'\n' => {
                    self.consume(length + 1, 0);
                    self.line += 1;
                }
                _ => return None,
            }
            Some(value)
        }
    }

    /// A type of number.
    pub trait Num: Copy + PartialOrd + str::FromStr + fmt::Debug {
        /// The number that `text` starts with, and its length, if it is short and plainly written.
        fn parse_usual(text: &[u8]) -> Option<(Self, usize)>;
    }

    macro_rules! integer {
        ($integer:ty) => {
            impl Num for $integer {
                #[inline(always)]
                fn parse_usual(text: &[u8]) -> Option<(Self, usize)> {
                    let is_negative = Self::MIN != 0 && text[0] == b'-';
                    let (size, length) = parse_size(text, is_negative)?;
                    let value = if is_negative { -size } else { size };
                    Some((Self::try_from(value).ok()?, length))
                }
            }
        };
    }
    integer!(i64);
    integer!(u16);

    /// The integer that `text` starts with, without its sign, and its length with the sign.
    #[inline(always)]
    fn parse_size(text: &[u8], is_negative: bool) -> Option<(i64, usize)> {
        // A minus is turned into a leading zero, so that it needs no branch.
        let minus_to_zero = if is_negative { b'-' ^ b'0' } else { 0 };
        let digits = eight_digits(text) ^ u64::from(minus_to_zero);
        let length = count_digits(digits);
        if length == 8 {
            let (size, more) = append_digits(value_of(digits), &text[8..])?;
            return Some((size, 8 + more));
        }
        (length > usize::from(is_negative)).then(|| (value_of(digits << (64 - 8 * length)), length))
    }

    /// `value` followed by the digits that `text` starts with, and how many those are.
    #[inline(always)]
    fn append_digits(mut value: i64, text: &[u8]) -> Option<(i64, usize)> {
        const TENS: [i64; 8] = [1, 10, 100, 1000, 10_000, 100_000, 1_000_000, 10_000_000];
        for start in [0, 8] {
            let digits = eight_digits(&text[start..]);
            let count = count_digits(digits);
            if count < 8 {
                let last = value_of(digits << 8 << (56 - 8 * count));
                return Some((value.checked_mul(TENS[count])?.checked_add(last)?, start + count));
            }
            value = value.checked_mul(100_000_000)?.checked_add(value_of(digits))?;
        }
        None
    }

    /// The first eight bytes, with the characters '0' to '9' made 0 to 9.
    #[inline(always)]
    fn eight_digits(text: &[u8]) -> u64 {
        eight_bytes(text) ^ eight_times(b'0')
    }

    /// How many bytes come before one of 10 or more. Adding 118 sets the top bit of those.
    #[inline(always)]
    fn count_digits(digits: u64) -> usize {
        bytes_before_top_bit(digits.wrapping_add(eight_times(118)) | digits)
    }

    /// Eight digits take three steps, since one multiplication joins every pair of neighbours.
    ///
    /// ```text
    /// text      '1' '2' '3' '4' '5' ' ' '6' '7'
    /// digits     0   0   0   1   2   3   4   5     The number's five, shifted to the end.
    /// twos         0       1      23      45       10 times the left one, plus the right one.
    /// fours            1             2345          The same with 100.
    /// value                 12345                  The same with 10,000.
    /// ```
    #[inline(always)]
    fn value_of(digits: u64) -> i64 {
        let twos = (digits.wrapping_mul((10 << 8) + 1) >> 8) & 0x00FF_00FF_00FF_00FF;
        let fours = (twos.wrapping_mul((100 << 16) + 1) >> 16) & 0x0000_FFFF_0000_FFFF;
        (fours.wrapping_mul((10_000 << 32) + 1) >> 32) as i64
    }

    /// The first eight bytes, with the first of them lowest.
    #[inline(always)]
    fn eight_bytes(text: &[u8]) -> u64 {
        u64::from_le_bytes(text[..8].try_into().unwrap())
    }

    const fn eight_times(byte: u8) -> u64 {
        u64::from_le_bytes([byte; 8])
    }

    /// How many of eight bytes come before the first that has its top bit set.
    #[inline(always)]
    fn bytes_before_top_bit(bytes: u64) -> usize {
        (bytes & eight_times(0x80)).trailing_zeros() as usize / 8
    }

    /// Collects output, and sends it when there is much, on `flush`, and when it is dropped.
    pub struct Output<'a> {
        /// It is shared so that an `Input` can send it too.
        unsent: Rc<RefCell<Unsent<'a>>>,
    }

    struct Unsent<'a> {
        sink: Box<dyn Write + 'a>,
        /// `buffer[..end]` is not sent yet. Its fixed size saves checks of bounds.
        buffer: Box<[u8; BUFFER]>,
        end: usize,
    }

    impl<'a> Output<'a> {
        /// Writes to stdout, or to any other taker of bytes.
        pub fn new(sink: impl Write + 'a) -> Self {
            let buffer = vec![0; BUFFER].into_boxed_slice().try_into().unwrap();
            let unsent = Unsent { sink: Box::new(sink), buffer, end: 0 };
            Output { unsent: Rc::new(RefCell::new(unsent)) }
        }

        /// What `write!` and `writeln!` call.
        pub fn write_fmt(&mut self, text: fmt::Arguments) -> Result<(), String> {
            fmt::write(self, text).map_err(|error| error.to_string())
        }

        /// Sends all that has been written. If that fails, the program ends.
        pub fn flush(&mut self) {
            self.unsent.borrow_mut().send();
        }
    }

    impl Unsent<'_> {
        #[cold]
        fn send(&mut self) {
            let sent = self.sink.write_all(&self.buffer[..self.end]);
            if let Err(error) = sent.and_then(|()| self.sink.flush()) {
                quit(error);
            }
            self.end = 0;
        }

        #[inline]
        fn push(&mut self, bytes: &[u8]) {
            for piece in bytes.chunks(SPARE) {
                if self.end >= CHUNK {
                    self.send();
                }
                self.buffer[self.end..][..piece.len()].copy_from_slice(piece);
                self.end += piece.len();
            }
        }
    }

    impl fmt::Write for Output<'_> {
        fn write_str(&mut self, text: &str) -> fmt::Result {
            self.unsent.borrow_mut().push(text.as_bytes());
            Ok(())
        }
    }

    /// A panic drops it too, so what was written before the panic is not lost.
    impl Drop for Output<'_> {
        fn drop(&mut self) {
            self.flush();
        }
    }
}
