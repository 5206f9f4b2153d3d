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
//! ```text
//! square    9 8 7 6 5 4 3 2 1   With one ladder, from 3 to 9:
//! level     0 0 0 0 0 0 0 0 1   The player starts on square 1.
//! landed    0 0 1 1 1 1 1 1 0   Shifts by 1 to 6, joined, are all the rolls.
//! level     1 0 1 1 1 1 0 1 0   Square 3 starts a jump, so its bit moves to 9.
//! ```
//!
//! Cost: a few word operations for each roll of the answer and for each jump.

/// Answers the input, or says why it is refused.
pub fn solve(input: &mut Input, output: &mut Output) -> Result<(), String> {
    let board = Board::read(input)?;
    input.finish()?;
    writeln!(output, "{}", board.fewest_rolls().unwrap_or(-1))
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

        /// Refuses anything but blanks.
        pub fn finish(&mut self) -> Result<(), String> {
            let word = self.take_word()?;
            if word.is_empty() {
                return Ok(());
            }
            Err(self.refusal("the end", word))
        }

        /// A message that blames the line of the last thing read.
        pub fn error(&self, cause: &str) -> String {
            format!("line {}: {cause}", self.last_line)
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
    integer!(u8);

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
