//! # PROBLEM_ID: the problem's title
//!
//! The problem in a sentence or two, and its link.
//!
//! Limits: 1 s, 256 MB.
//!
//! The insight that solves it, and what that costs.

/// Answers one input, or says why it is refused.
pub fn solve(input: &[u8]) -> Result<String, String> {
    let mut scanner = Scanner::new(input);
    // Read the input, then call `scanner.finish()?` and return the output:
    //     let count: usize = scanner.number("the count", 1..=100_000)?;
    //     let value = scanner.number("a value", i64::MIN..=i64::MAX)?;
    //     let name: &str = scanner.word("a name")?;
    //     let cells: &[u8] = scanner.row(count, ".#")?;
    scanner.word("the first word")?;
    Err("PROBLEM_ID is not solved yet".to_string())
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
