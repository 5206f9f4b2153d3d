//! The notation as text: what its lines say, with names not yet looked up.

mod cursor;
mod expression;
mod layout;
mod print;
mod rule;
mod tree;

pub use cursor::MOST_PLACES;
pub use print::{in_quotes, keyword, short_number};
pub use tree::*;

use cursor::Cursor;

/// The limits keep reading a description quick, and its recursion shallow.
const MOST_LINES: usize = 500;
const LONGEST_LINE: usize = 1000;

/// Words of the notation, which cannot name a value.
pub use cursor::RESERVED;

impl Notation {
    pub fn parse(text: &str) -> Result<Notation, Mistake> {
        let mut layout = Vec::new();
        let mut rules = Vec::new();
        let mut is_past_layout = false;
        for (index, line) in text.lines().enumerate() {
            let mut cursor = Cursor::new(line, index + 1);
            if index >= MOST_LINES {
                return Err(cursor.mistake(format!("a description has at most {MOST_LINES} lines")));
            } else if line.chars().nth(LONGEST_LINE).is_some() {
                return Err(cursor.mistake(format!("a line has at most {LONGEST_LINE} characters")));
            } else if line.trim().is_empty() {
                is_past_layout = !layout.is_empty();
            } else if cursor.is_at_end() {
                continue; // A comment.
            } else if is_past_layout {
                rules.push(rule::parse(&mut cursor)?);
            } else {
                layout.push(cursor);
            }
        }
        if layout.is_empty() {
            return Err(Cursor::new("", 1).expected("the input's first line, such as N M"));
        }
        Ok(Notation { layout: layout::parse(layout)?, rules })
    }
}

/// The value of a sum or product of whole numbers, such as `2*10^9`.
pub fn whole_number(text: &str) -> Option<i128> {
    let mut cursor = Cursor::new(text, 1);
    let expression = expression::parse(&mut cursor).ok()?;
    cursor.is_at_end().then(|| expression.whole_number())?
}
