//! # PROBLEM_ID: the problem's title
//!
//! The problem in a sentence or two, and its link.
//!
//! Limits: 1 s, 256 MB.
//!
//! The insight that solves it, and what that costs.

/// Answers the input, or says why it is refused.
pub fn solve(input: &mut Input, output: &mut Output) -> Result<(), String> {
    // let n: usize = input.next()?;                    any integer or float, char or String
    // let (name, age): (String, u32) = input.next()?;  two to four of those
    // let k = input.within("the count", 1..=100)?;     a number with a name and a range
    // let values: Vec<i64> = input.vec(n)?;
    // let costs: Vec<Vec<i64>> = input.matrix(n, k)?;  n rows of k values
    // let maze: Vec<Vec<u8>> = input.grid(n)?;         n words, as bytes
    // let word: &str = input.word()?;                  not copied, so valid until the next read
    // let cells: &[u8] = input.row(n, ".#")?;          the same for a row of a grid, checked
    // let line: String = input.line()?;                a whole line, which may be blank
    // while input.has_more() { ... }                   to the end; by lines, has_line()
    // input.finish()?;                                 refuses data that is left over
    //
    // output.number(n, b'\n');                         an integer, and what follows it
    // writeln!(output, "{:.9}", 0.5)?;                 anything else
    // output.write_all(&maze[0])?;                     bytes
    // output.flush();                                  not needed before a read: that flushes too
    //
    // To stop early, `return Ok(())`. `process::exit` skips the flush, and the output is lost.
    let _ = (input, output);
    Err("PROBLEM_ID is not solved yet".to_string())
}

// ---- Input, output and main ----

pub use self::fast_io::{Input, Output};

fn main() {
    let mut input = Input::new(std::io::stdin());
    let mut output = Output::new(std::io::stdout());
    input.tie(&output);
    if let Err(cause) = solve(&mut input, &mut output) {
        fast_io::quit(cause);
    }
}

/// Buffered input and output that take text as people save it, and say what is wrong with it.
#[allow(dead_code)] // No one problem needs all of it.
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

        /// Has `output` flushed whenever more input is needed, so that no question of an
        /// interactive problem waits in the buffer for its own answer.
        pub fn tie(&mut self, output: &Output<'a>) {
            let source = std::mem::replace(&mut self.source, Box::new(io::empty()));
            self.source = Box::new(Tied { source, unsent: output.unsent.clone() });
        }

        /// The next number, `char` or `String`, or a tuple of those.
        #[allow(clippy::should_implement_trait)] // An iterator has only one type of item.
        #[inline(always)]
        pub fn next<T: Value>(&mut self) -> Result<T, String> {
            T::read(self)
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

        /// The next `count` values.
        pub fn vec<T: Value>(&mut self, count: usize) -> Result<Vec<T>, String> {
            // A count in bad input may be far more than the memory holds.
            let mut values = Vec::with_capacity(count.min(CHUNK));
            for _ in 0..count {
                values.push(self.next()?);
            }
            Ok(values)
        }

        /// The next `rows` times `columns` values, row by row.
        pub fn matrix<T>(&mut self, rows: usize, columns: usize) -> Result<Vec<Vec<T>>, String>
        where
            T: Value,
        {
            (0..rows).map(|_| self.vec(columns)).collect()
        }

        /// The next `rows` words, each as its bytes.
        pub fn grid(&mut self, rows: usize) -> Result<Vec<Vec<u8>>, String> {
            (0..rows).map(|_| self.word().map(Vec::from)).collect()
        }

        /// The next word, valid until the next read. To keep one, read a `String`.
        #[inline(always)]
        pub fn word(&mut self) -> Result<&str, String> {
            let word = self.take_word()?;
            match self.text(word.clone()) {
                Some(text) if !text.is_empty() => Ok(text),
                _ => Err(self.refusal("a word", word)),
            }
        }

        /// The next word, which must be `width` characters out of `cells`.
        #[inline(always)]
        pub fn row(&mut self, width: usize, cells: &str) -> Result<&[u8], String> {
            let word = self.take_word()?;
            let row = &self.buffer[word.clone()];
            // With no early exit, the compiler checks many cells at once.
            let is_cell = |byte| cells.bytes().fold(false, |is, cell| is | (cell == byte));
            if row.len() == width && row.iter().fold(true, |all, &byte| all & is_cell(byte)) {
                return Ok(row);
            }
            Err(self.row_refusal(width, cells, word))
        }

        /// What is left of this line, or else all of the next one, which may be blank.
        pub fn line(&mut self) -> Result<String, String> {
            if !self.has_line() {
                return Err(self.refusal("a line", 0..0));
            }
            let line = self.take_until(Self::is_line_break)?;
            match self.text(line.clone()) {
                Some(text) => Ok(text.trim_start_matches('\u{FEFF}').replace('\u{A0}', " ")),
                None => Err(self.refusal("a line", line)),
            }
        }

        /// Whether `line` has anything to give.
        pub fn has_line(&mut self) -> bool {
            while self.line == self.last_line && self.skip_blank() {}
            self.byte(0).is_some()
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
            if let Some(word) = self.usual_word() {
                return Ok(word);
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
            if let Some(text) = self.usual_text(part.clone()) {
                return Some(text);
            }
            str::from_utf8(&self.buffer[part]).ok()
        }

        #[cold]
        fn row_refusal(&self, width: usize, cells: &str, found: Range<usize>) -> String {
            self.refusal(&format!("a row of {width} characters out of {cells:?}"), found)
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

        #[inline(always)]
        fn usual_word(&mut self) -> Option<Range<usize>> {
            let text = &self.buffer[self.at..];
            let mut length = 0;
            while count_plain(&text[length..]) == 8 {
                length += 8;
            }
            length += count_plain(&text[length..]);
            if !matches!(text[length], 1..=b' ') {
                return None;
            }
            self.consume(length, 0);
            Some(self.at - length..self.at)
        }

        /// std checks an aligned block for UTF-8 much faster than the few odd bytes inside it.
        #[inline(always)]
        fn usual_text(&self, part: Range<usize>) -> Option<&str> {
            let skew = part.start % 8;
            let block = str::from_utf8(&self.buffer[part.start - skew..][..32]).ok()?;
            block.get(skew..skew + part.len())
        }
    }

    /// What `Input::next` can read.
    pub trait Value: Sized {
        /// Reads one, or says why it cannot.
        fn read(input: &mut Input) -> Result<Self, String>;
    }

    impl<T: Num> Value for T {
        #[inline(always)]
        fn read(input: &mut Input) -> Result<T, String> {
            input.within("a number", T::ALL)
        }
    }

    impl Value for String {
        fn read(input: &mut Input) -> Result<String, String> {
            input.word().map(String::from)
        }
    }

    /// The next character that is no blank, as with `cin` in C++. The rest of its word stays.
    impl Value for char {
        fn read(input: &mut Input) -> Result<char, String> {
            if !input.has_more() {
                return Err(input.refusal("a character", 0..0));
            }
            // In UTF-8, the 1 bits that a character starts with count its bytes, if it has several.
            let wanted = input.buffer[input.at].leading_ones().max(1) as usize;
            let length = (0..wanted).take_while(|&ahead| input.byte(ahead).is_some()).count();
            input.consume(length, 0);
            let bytes = input.at - length..input.at;
            let letter = input.text(bytes.clone()).and_then(|text| text.chars().next());
            letter.ok_or_else(|| input.refusal("a character", bytes))
        }
    }

    macro_rules! tuple {
        ($($part:ident),*) => {
            impl<$($part: Value),*> Value for ($($part),*) {
                #[inline(always)]
                fn read(input: &mut Input) -> Result<Self, String> {
                    Ok(($($part::read(input)?),*))
                }
            }
        };
    }
    tuple!(A, B);
    tuple!(A, B, C);
    tuple!(A, B, C, D);

    /// A type of number.
    pub trait Num: Copy + PartialOrd + str::FromStr + fmt::Debug {
        /// Every finite value.
        const ALL: RangeInclusive<Self>;

        /// The number that `text` starts with, and its length, if it is short and plainly written.
        fn parse_usual(text: &[u8]) -> Option<(Self, usize)>;
    }

    macro_rules! integer {
        ($integer:ty) => {
            impl Num for $integer {
                const ALL: RangeInclusive<Self> = Self::MIN..=Self::MAX;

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
    integer!(i8);
    integer!(i16);
    integer!(i32);
    integer!(i64);
    integer!(i128);
    integer!(isize);
    integer!(u8);
    integer!(u16);
    integer!(u32);
    integer!(u64);
    integer!(u128);
    integer!(usize);

    macro_rules! float {
        ($float:ty) => {
            impl Num for $float {
                const ALL: RangeInclusive<Self> = Self::MIN..=Self::MAX;

                /// A few digits are exact in a float, and then one division rounds rightly.
                #[inline(always)]
                fn parse_usual(text: &[u8]) -> Option<(Self, usize)> {
                    let longest = &text[..Self::DIGITS as usize + 1];
                    if longest.iter().fold(true, |is_long, &byte| is_long & (byte > b' ')) {
                        return None;
                    }
                    let sign = usize::from(text[0] == b'-');
                    let (whole, count) = append_digits(0, &text[sign..])?;
                    let point = sign + count;
                    let (size, length) = if text[point] == b'.' {
                        let (digits, places) = append_digits(whole, &text[point + 1..])?;
                        (digits as Self / 10_i64.pow(places as u32) as Self, point + 1 + places)
                    } else {
                        (whole as Self, point)
                    };
                    (count > 0).then_some((size * [1.0, -1.0][sign], length))
                }
            }
        };
    }
    float!(f32);
    float!(f64);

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

    /// How many of the first eight bytes come before a blank or a letter beyond ASCII. Those are
    /// the bytes whose top bit is set once '!' is taken from them.
    #[inline(always)]
    fn count_plain(text: &[u8]) -> usize {
        bytes_before_top_bit(eight_bytes(text).wrapping_sub(eight_times(b'!')))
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

        /// Writes an integer, and `then` a byte such as a space. It is much faster than `write!`.
        #[inline(always)]
        pub fn number<T: Num + TryInto<i128>>(&mut self, value: T, then: u8) {
            const EIGHT_DIGITS: u64 = 100_000_000;
            let wide = value.try_into().unwrap_or(i128::MAX);
            let size = match u64::try_from(wide.unsigned_abs()) {
                Ok(size) => size,
                Err(_) => return self.long_number(value, then),
            };
            let unsent = &mut *self.unsent.borrow_mut();
            if unsent.end >= CHUNK {
                unsent.send();
            }
            let text = &mut unsent.buffer[unsent.end..][..32];
            text[0] = b'-'; // Where it is not wanted, the digits overwrite it.
            let mut length = usize::from(wide < 0);
            if size < 10_000 {
                length += put_digits(&mut text[length..], four_digits(size) << 32);
            } else if size < EIGHT_DIGITS {
                length += put_digits(&mut text[length..], digits_of(size));
            } else {
                let high = size / EIGHT_DIGITS;
                if high < EIGHT_DIGITS {
                    length += put_digits(&mut text[length..], digits_of(high));
                } else {
                    length += put_digits(&mut text[length..], digits_of(high / EIGHT_DIGITS));
                    length += put_eight_digits(&mut text[length..], high % EIGHT_DIGITS);
                }
                length += put_eight_digits(&mut text[length..], size % EIGHT_DIGITS);
            }
            text[length] = then;
            unsent.end += length + 1;
        }

        fn long_number(&mut self, value: impl Num, then: u8) {
            let mut unsent = self.unsent.borrow_mut();
            unsent.push(format!("{value:?}").as_bytes());
            unsent.push(&[then]);
        }

        /// What `write!` and `writeln!` call.
        pub fn write_fmt(&mut self, text: fmt::Arguments) -> Result<(), String> {
            fmt::write(self, text).map_err(|error| error.to_string())
        }

        /// Writes bytes as they are. It never fails, but has a result as std's does.
        pub fn write_all(&mut self, bytes: &[u8]) -> Result<(), String> {
            self.unsent.borrow_mut().push(bytes);
            Ok(())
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

    /// A source of input that sends an output before each read.
    struct Tied<'a> {
        source: Box<dyn Read + 'a>,
        unsent: Rc<RefCell<Unsent<'a>>>,
    }

    impl Read for Tied<'_> {
        fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
            self.unsent.borrow_mut().send();
            self.source.read(buffer)
        }
    }

    /// Writes eight digits without their leading zeros, and tells how many are left.
    #[inline(always)]
    fn put_digits(text: &mut [u8], digits: u64) -> usize {
        let leading_zeros = (digits | (1 << 56)).trailing_zeros() as usize / 8; // Not the last.
        let bytes = (digits >> (8 * leading_zeros)) | eight_times(b'0');
        text[..8].copy_from_slice(&bytes.to_le_bytes());
        8 - leading_zeros
    }

    /// Writes a number below 10^8 with its leading zeros.
    #[inline(always)]
    fn put_eight_digits(text: &mut [u8], number: u64) -> usize {
        text[..8].copy_from_slice(&(digits_of(number) | eight_times(b'0')).to_le_bytes());
        8
    }

    /// The eight digits of a number below 10^8, a byte each, with the first lowest.
    #[inline(always)]
    fn digits_of(number: u64) -> u64 {
        let number = number as u32;
        four_digits(u64::from(number / 10_000)) | (four_digits(u64::from(number % 10_000)) << 32)
    }

    /// The same for a number below 10^4.
    #[inline(always)]
    fn four_digits(number: u64) -> u64 {
        static FOUR_DIGITS: [u32; 10_000] = {
            let mut table = [0; 10_000];
            let mut number = 1;
            while number < 10_000 {
                table[number] = (table[number / 10] >> 8) | ((number as u32 % 10) << 24);
                number += 1;
            }
            table
        };
        u64::from(FOUR_DIGITS[number as usize])
    }
}
