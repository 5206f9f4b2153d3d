//! The notation as text: what its lines say, with names not yet looked up.

mod compose;
mod cursor;
mod expression;
mod layout;
mod print;
mod rule;
mod tree;

pub use cursor::{two_numbers_or_one, GROUP_DIGITS, MOST_PLACES};
pub use print::{in_quotes, may_have_lost_its_exponent};
pub use tree::*;

use cursor::Cursor;

/// Words of the notation, which cannot name a value.
pub use cursor::RESERVED;

/// One line of the layout or one rule, in the plain notation.
#[derive(Clone)]
pub struct Line {
    /// The number of the file's line that it comes from, counted from 1.
    pub number: usize,
    pub text: String,
    pub role: Role,
}

/// What a line of a description is.
#[derive(Clone, PartialEq)]
pub enum Role {
    Layout,
    Rule,
    /// A statement's text that could not be put in the notation.
    Refused {
        column: usize,
        why: String,
    },
}

impl Notation {
    /// Parses the lines of a description. Returns what they say, and the mistakes of those that had
    /// to be left out.
    pub fn parse(lines: &[Line]) -> (Notation, Vec<Mistake>) {
        let mut layout = Vec::new();
        let mut rules = Vec::new();
        let mut mistakes = Vec::new();
        for (line, place) in lines.iter().zip(1..) {
            let mut cursor = Cursor::new(&line.text, place);
            match &line.role {
                Role::Layout => layout.push(cursor),
                Role::Rule => match rule::parse(&mut cursor) {
                    Ok(rule) => rules.push(rule),
                    Err(mistake) => mistakes.push(mistake),
                },
                Role::Refused { column, why } => {
                    mistakes.push(Location { line: place, column: *column }.mistake(why));
                }
            }
        }
        (Notation { layout: layout::parse(layout, &mut mistakes), rules }, mistakes)
    }
}

/// A text as one formula, if that is all that it is.
pub fn formula(text: &str) -> Option<Expression> {
    let mut cursor = Cursor::new(text, 1);
    expression::parse(&mut cursor).ok().filter(|_| cursor.is_at_end())
}

/// A text as one rule, if that is all that it is.
pub fn predicate(text: &str) -> Option<Predicate> {
    rule::parse(&mut Cursor::new(text, 1)).ok().map(|rule| rule.predicate)
}

/// The value of a sum or product of whole numbers, such as `2*10^9`.
pub fn whole_number(text: &str) -> Option<i128> {
    formula(text)?.whole_number()
}
