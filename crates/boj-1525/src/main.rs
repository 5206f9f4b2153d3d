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
    writeln!(output, "{}", fewest_moves(board).map_or(-1, i32::from))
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
