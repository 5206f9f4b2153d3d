//! Reads the words and signs of one line of a description.

use super::tree::{Decimal, Location, Mistake, Name};

pub const RESERVED: [&str; 10] =
    ["are", "count", "in", "is", "lines", "max", "min", "sum", "tests", "until"];

/// The most places that a decimal may have, in a description and in an input.
pub const MOST_PLACES: u32 = 18;
/// The number of digits in each group after the first, in a number such as `200,000`.
pub const GROUP_DIGITS: usize = 3;

/// A line, and how much of it has been read. A copy serves to look ahead.
#[derive(Clone, Copy)]
pub struct Cursor<'a> {
    whole: &'a str,
    rest: &'a str,
    line: usize,
    /// How many expressions are open around this place.
    pub depth: usize,
}

impl<'a> Cursor<'a> {
    pub fn new(text: &'a str, line: usize) -> Cursor<'a> {
        Cursor { whole: text, rest: text, line, depth: 0 }
    }

    /// What is left of the line, from its next word and without a comment that begins there.
    fn ahead(&self) -> &'a str {
        let ahead = self.rest.trim_start();
        if ahead.starts_with("//") {
            return "";
        }
        ahead
    }

    pub fn is_at_end(&self) -> bool {
        self.ahead().is_empty()
    }

    /// Whether the very next character, with no space before it, is of this kind.
    pub fn touches(&self, is_wanted: impl Fn(char) -> bool) -> bool {
        self.rest.starts_with(is_wanted)
    }

    pub fn location(&self) -> Location {
        let unread = if self.is_at_end() { self.rest } else { self.ahead() };
        let read = &self.whole[..self.whole.len() - unread.len()];
        Location { line: self.line, column: read.chars().count() }
    }

    pub fn mistake(&self, what: impl Into<String>) -> Mistake {
        self.location().mistake(what)
    }

    pub fn expected(&self, what: &str) -> Mistake {
        self.mistake(format!("expected {what}"))
    }

    /// Takes the first of these spellings that comes next.
    pub fn take(&mut self, spellings: &[&str]) -> bool {
        let after = spellings.iter().find_map(|spelling| self.ahead().strip_prefix(spelling));
        self.rest = after.unwrap_or(self.rest);
        after.is_some()
    }

    pub fn require(&mut self, sign: &str) -> Result<(), Mistake> {
        if self.take(&[sign]) {
            return Ok(());
        }
        Err(self.expected(sign))
    }

    pub fn require_end(&self, otherwise: &str) -> Result<(), Mistake> {
        if self.is_at_end() {
            return Ok(());
        }
        Err(self.expected(otherwise))
    }

    fn take_while(&mut self, is_wanted: impl Fn(char) -> bool) -> &'a str {
        let length = self.rest.find(|letter| !is_wanted(letter)).unwrap_or(self.rest.len());
        let taken = &self.rest[..length];
        self.rest = &self.rest[length..];
        taken
    }

    fn word(&mut self) -> Option<&'a str> {
        if !self.ahead().starts_with(char::is_alphabetic) {
            return None;
        }
        self.rest = self.ahead();
        Some(self.take_while(|letter| letter.is_alphanumeric() || letter == '\''))
    }

    /// Takes a whole word, if it is one of these.
    pub fn take_word(&mut self, wanted: &[&str]) -> bool {
        let mut after = *self;
        let is_there = after.word().is_some_and(|word| wanted.contains(&word));
        if is_there {
            *self = after;
        }
        is_there
    }

    pub fn name(&mut self) -> Option<Name> {
        let mut after = *self;
        let text = after.word().filter(|word| !RESERVED.contains(word))?;
        let name = Name { location: self.location(), text: text.into() };
        *self = after;
        Some(name)
    }

    /// Takes everything up to the next space.
    pub fn bare_word(&mut self) -> Option<&'a str> {
        if self.is_at_end() {
            return None;
        }
        self.rest = self.ahead();
        Some(self.take_while(|letter| !letter.is_whitespace()))
    }

    /// Takes a range of letters, such as `a-z`.
    pub fn letter_range(&mut self) -> Option<(char, char)> {
        let mut letters = self.ahead().chars();
        let first = letters.next()?;
        let dash = letters.next()?;
        let last = letters.next()?;
        if dash != '-' || !first.is_alphanumeric() || !last.is_alphanumeric() {
            return None;
        }
        self.rest = letters.as_str();
        Some((first, last))
    }

    /// Takes a text between quotes. There are no escapes: `'"'` is a quote.
    pub fn quoted(&mut self) -> Result<Option<String>, Mistake> {
        for quote in ['"', '\''] {
            let Some(inside) = self.ahead().strip_prefix(quote) else { continue };
            let Some((text, rest)) = inside.split_once(quote) else {
                return Err(self.mistake(format!("expected a closing {quote}")));
            };
            if text.contains('"') && text.contains('\'') {
                return Err(self.mistake("a text cannot hold both kinds of quote"));
            }
            self.rest = rest;
            return Ok(Some(text.into()));
        }
        Ok(None)
    }

    pub fn digits(&mut self) -> Option<&'a str> {
        if !self.ahead().starts_with(|letter: char| letter.is_ascii_digit()) {
            return None;
        }
        self.rest = self.ahead();
        Some(self.take_while(|letter| letter.is_ascii_digit()))
    }

    /// Takes a number, such as `200000`, `200,000`, `2e5` or `0.25`.
    pub fn number(&mut self, commas: Commas) -> Result<Option<Decimal>, Mistake> {
        let location = self.location();
        let Some(first) = self.digits() else { return Ok(None) };
        let mut digits = first.to_string();
        if commas != Commas::Separate && first.len() <= GROUP_DIGITS {
            while let Some(group) = self.digits_after(",", |group| group.len() == GROUP_DIGITS) {
                if commas == Commas::Either && !group.starts_with('0') {
                    return Err(location.mistake(two_numbers_or_one(&digits, group)));
                }
                digits += group;
            }
        }
        let fraction = self.digits_after(".", |_| true).unwrap_or_default();
        digits += fraction;
        let exponent = self.exponent();
        let number = decimal(&digits, exponent.saturating_sub(fraction.len() as i32));
        number.map(Some).ok_or_else(|| {
            location.mistake(format!(
                "a number has at most 128 bits and {MOST_PLACES} places; a longer one is a word \
                 of digits, as in X in 0-9"
            ))
        })
    }

    fn exponent(&mut self) -> i32 {
        for (start, sign) in [("e", 1), ("E", 1), ("e+", 1), ("e-", -1), ("E-", -1)] {
            if let Some(digits) = self.digits_after(start, |_| true) {
                return sign * digits.parse().unwrap_or(i32::MAX);
            }
        }
        0
    }

    fn digits_after(&mut self, start: &str, fits: impl Fn(&str) -> bool) -> Option<&'a str> {
        let mut after = Cursor { rest: self.rest.strip_prefix(start)?, ..*self };
        let digits = after.take_while(|letter| letter.is_ascii_digit());
        if digits.is_empty() || !fits(digits) {
            return None;
        }
        *self = after;
        Some(digits)
    }
}

/// What a comma between digits does. In `G_{1,100}` it must separate.
#[derive(Clone, Copy, PartialEq)]
pub enum Commas {
    GroupDigits,
    Separate,
    /// A comma may do either, so it groups digits only before a group that begins with 0. Anything
    /// else is a mistake.
    Either,
}

/// The message that asks whether a comma between digits joins one number or separates two.
pub fn two_numbers_or_one(before: &str, after: &str) -> String {
    format!("is this one number or two? Write {before}{after}, or else put a space after the comma")
}

fn decimal(digits: &str, exponent: i32) -> Option<Decimal> {
    let units: i128 = digits.parse().ok()?;
    if exponent < 0 {
        let places = exponent.unsigned_abs();
        return (places <= MOST_PLACES).then_some(Decimal { units, places });
    }
    let units = units.checked_mul(10i128.checked_pow(exponent.unsigned_abs())?)?;
    Some(Decimal { units, places: 0 })
}
