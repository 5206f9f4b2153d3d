//! # Baekjoon 16954: Moving Maze (움직이는 미로 탈출)
//!
//! On an 8 by 8 board, each second the player stays or steps to one of eight neighbours, and
//! then every wall drops a row. Can the player get from the bottom left to the top right?
//! <https://www.acmicpc.net/problem/16954>
//!
//! Limits: 2 s, 512 MB.
//!
//! After eight seconds no wall is left, so a player who is still alive can walk to the goal. To
//! escape is to survive, and all that matters is the set of cells where the player can be *now*.
//! That set fits in one `u64`, where a few shifts take every possible step at once. There is no
//! "visited" set: a cell left earlier may be the only safe place later.
//!
//! ```text
//! . # .     . # .     . . .   One second, in the bottom left corner. An `o` is a cell where
//! # . .     # o .     . # .   the player can be. First that set spreads to its free neighbours.
//! o . .     o o .     # o .   Then the walls drop, and take out the cells that they land on.
//! ```
//!
//! Cost: eight rounds of about a dozen word operations.

/// Answers the input, or says why it is refused.
pub fn solve(input: &mut Input, output: &mut Output) -> Result<(), String> {
    let walls = read_walls(input)?;
    input.finish()?;
    writeln!(output, "{}", u8::from(can_survive(walls)))
}

/// A set of cells. Bit `8 * row + column` stands for a cell, and row 0 is the top.
type Cells = u64;

const SIDE: usize = 8;
const START: Cells = 1 << (SIDE * (SIDE - 1));
const LEFT_EDGE: Cells = 0x0101_0101_0101_0101;
const RIGHT_EDGE: Cells = LEFT_EDGE << (SIDE - 1);

fn can_survive(mut walls: Cells) -> bool {
    let mut player = START;
    while walls != 0 {
        player = within_one_step(player) & !walls;
        walls <<= SIDE; // The last row falls off the end of the word.
        player &= !walls;
    }
    player != 0
}

/// Spreading sideways and then up and down covers the diagonals too.
fn within_one_step(cells: Cells) -> Cells {
    // Without the masks, a step off one side would come back in on the other.
    let wide = cells | (cells & !LEFT_EDGE) >> 1 | (cells & !RIGHT_EDGE) << 1;
    wide | wide >> SIDE | wide << SIDE
}

fn read_walls(input: &mut Input) -> Result<Cells, String> {
    let mut walls = 0;
    for row in 0..SIDE {
        for (column, &cell) in input.row(SIDE, ".#")?.iter().enumerate() {
            walls |= Cells::from(cell == b'#') << (SIDE * row + column);
        }
    }
    if walls & START != 0 {
        return Err(input.error("the start, at the bottom left, is a wall"));
    }
    Ok(walls)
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
    use std::convert::TryInto;
    use std::fmt::{self, Display};
    use std::io::{self, Read, Write};
    use std::ops::Range;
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

        /// Whether anything but blanks is left.
        #[inline(always)]
        pub fn has_more(&mut self) -> bool {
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
