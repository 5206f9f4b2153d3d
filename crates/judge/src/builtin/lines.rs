//! The validators' reader: strict about what each line holds, easy about blanks around it.

use crate::base::text::{counted, quoted};
use std::fmt::{self, Display};
use std::ops::RangeInclusive;

/// The rule that an input breaks, and where.
#[derive(Debug)]
pub struct Invalid {
    line: usize,
    rule: String,
}

impl Display for Invalid {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "line {}: {}", self.line, self.rule)
    }
}

pub struct Lines<'a> {
    rest: std::str::Lines<'a>,
    /// The number of the line last read.
    line: usize,
}

impl<'a> Lines<'a> {
    pub(super) fn new(input: &'a str) -> Lines<'a> {
        Lines { rest: input.lines(), line: 0 }
    }

    /// The next line that is not blank, trimmed.
    pub fn text(&mut self, what: &str) -> Result<&'a str, Invalid> {
        loop {
            self.line += 1;
            match self.rest.next().map(str::trim) {
                None => return Err(self.broken(format!("the input ends before {what}"))),
                Some("") => {}
                Some(text) => return Ok(text),
            }
        }
    }

    /// The next line, which must hold just `N` numbers in `range`.
    pub fn numbers<const N: usize>(
        &mut self,
        what: &str,
        range: RangeInclusive<i64>,
    ) -> Result<[i64; N], Invalid> {
        let mut words = self.text(what)?.split_whitespace();
        let (mut numbers, mut count) = ([0; N], 0);
        for (number, word) in numbers.iter_mut().zip(&mut words) {
            let is_plain = word == "0" || !word.trim_start_matches('-').starts_with(['0', '+']);
            let value = word.parse().ok().filter(|value| is_plain && range.contains(value));
            *number = value.ok_or_else(|| {
                let (min, max) = (range.start(), range.end());
                self.broken(format!(
                    "{what} must have numbers from {min} to {max}, not {}",
                    quoted(word)
                ))
            })?;
            count += 1;
        }
        count += words.count();
        self.require(count == N, || {
            format!("{what} must have {}, not {count}", counted(N, "number"))
        })?;
        Ok(numbers)
    }

    /// Blames the line last read unless the rule holds.
    pub fn require<T: Display>(
        &self,
        holds: bool,
        rule: impl FnOnce() -> T,
    ) -> Result<(), Invalid> {
        if holds {
            return Ok(());
        }
        Err(self.broken(rule().to_string()))
    }

    fn broken(&self, rule: String) -> Invalid {
        Invalid { line: self.line, rule }
    }

    pub(super) fn finish(mut self) -> Result<(), Invalid> {
        match self.text("its end") {
            Ok(extra) => {
                Err(self.broken(format!("the input must end here, but has {}", quoted(extra))))
            }
            Err(_) => Ok(()),
        }
    }
}
