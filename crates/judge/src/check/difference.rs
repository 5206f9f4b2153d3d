//! The first place where an output is not the answer, and how it is shown.

use std::fmt::{self, Display};

/// A line is shown from its start, unless the difference comes later than this.
const LONGEST_START: usize = 20;
/// How many letters are shown before a difference that comes later in its line.
const LETTERS_BEFORE: usize = 10;
const LETTERS_SHOWN: usize = 30;

/// What the answer has and what the output has, where they first differ.
#[derive(Clone, PartialEq)]
pub struct Difference {
    pub expected: Snippet,
    pub actual: Snippet,
}

/// One side of a difference.
#[derive(Clone, PartialEq)]
pub struct Snippet {
    /// The index of the line, from 0.
    pub line: usize,
    shown: String,
}

/// A place in a text.
#[derive(Clone, Copy)]
pub struct Place<'a> {
    text: &'a str,
    /// The offset in bytes. It is `None` where the text has ended.
    offset: Option<usize>,
}

/// Where a piece of a text starts in it.
pub fn offset_in(text: &str, piece: &str) -> usize {
    piece.as_ptr().addr() - text.as_ptr().addr()
}

impl<'a> Place<'a> {
    pub fn of(piece: Option<&str>, text: &'a str) -> Place<'a> {
        Place { text, offset: piece.map(|piece| offset_in(text, piece)) }
    }

    fn rest(self) -> &'a str {
        self.offset.map_or("", |offset| &self.text[offset..])
    }

    fn later(self, bytes: usize) -> Place<'a> {
        Place { offset: self.offset.map(|offset| offset + bytes), ..self }
    }

    fn snippet(self) -> Snippet {
        let Some(offset) = self.offset else {
            return Snippet {
                line: self.text.lines().count(),
                shown: "the end of the output".into(),
            };
        };
        let (before, after) = self.text.split_at(offset);
        let mut head = before.rsplit('\n').next().unwrap_or("");
        let is_long = head.chars().nth(LONGEST_START).is_some();
        if is_long {
            let start = head.char_indices().nth_back(LETTERS_BEFORE - 1);
            head = &head[start.map_or(0, |(at, _)| at)..];
        }
        let mut letters = head.chars().chain(after.chars().take_while(|&letter| letter != '\n'));
        let middle: String = letters.by_ref().take(LETTERS_SHOWN).collect();
        let shown = format!("{}{middle:?}{}", dots(is_long), dots(letters.next().is_some()));
        Snippet { line: before.matches('\n').count(), shown }
    }
}

fn dots(is_cut: bool) -> &'static str {
    if is_cut {
        "..."
    } else {
        ""
    }
}

impl Difference {
    /// Finds the difference, given the starts of two words or lines that differ.
    pub fn new(expected: Place, actual: Place) -> Difference {
        let pairs = expected.rest().chars().zip(actual.rest().chars());
        let same = pairs.take_while(|(wanted, got)| wanted == got && *got != '\n');
        let bytes = same.map(|(letter, _)| letter.len_utf8()).sum();
        Difference {
            expected: expected.later(bytes).snippet(),
            actual: actual.later(bytes).snippet(),
        }
    }
}

impl Display for Difference {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let Difference { expected, actual } = self;
        write!(out, "line {}: expected {}, got {}", actual.line + 1, expected.shown, actual.shown)
    }
}

/// Whether an output is the start of the answer, with more to come.
pub fn is_cut_short(answer: &str, output: &str) -> bool {
    let mut due = answer.bytes().filter(|byte| !byte.is_ascii_whitespace());
    let mut printed = output.bytes().filter(|byte| !byte.is_ascii_whitespace());
    printed.all(|byte| due.next() == Some(byte)) && due.next().is_some()
}
