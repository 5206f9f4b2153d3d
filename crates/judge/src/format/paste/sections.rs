//! Tells the lines of the layout from the rules. In the notation an empty line does that. A statement
//! has headings, its constraints may come first, and its layout has empty lines and sentences in it.

use super::browser::whole_lines;
use super::pattern::is_made_of;
use super::phrases::LAYOUT_PHRASES;
use super::spelling::respelled;
use super::token::{tokens, Kind, Token, DOTS};

const LAYOUT_HEADINGS: [&str; 3] = ["Input", "입력", "入力"];
const RULES_HEADINGS: [&str; 3] = ["Constraints", "제한", "制約"];

/// A line of the file that is neither empty nor a heading.
pub struct Row {
    pub number: usize,
    /// The line as it was written.
    pub raw: String,
    pub tokens: Vec<Token>,
    /// The text after `//`, if it has any.
    pub comment: Option<String>,
}

/// The rows of a description, in their order within each section.
#[derive(Default)]
pub struct Sections {
    pub layout: Vec<Row>,
    pub rules: Vec<Row>,
}

/// What the next row may be.
#[derive(Clone, Copy, PartialEq)]
enum Place {
    BeforeTheLayout,
    InTheLayout,
    AfterAnEmptyLine,
    InTheRules,
}

impl Sections {
    pub fn of(text: &str) -> Sections {
        let mut sections = Sections::default();
        let mut place = Place::BeforeTheLayout;
        for (number, raw) in whole_lines(text) {
            let heading = raw.trim_matches(['#', '*', ':', ' ']);
            let row = Row::new(number, raw.trim_start_matches(['>', ' ']));
            if LAYOUT_HEADINGS.contains(&heading) {
                place = Place::BeforeTheLayout;
            } else if RULES_HEADINGS.contains(&heading) {
                place = Place::InTheRules;
            } else if row.tokens.is_empty() {
                if place == Place::InTheLayout && row.comment.is_none() {
                    place = Place::AfterAnEmptyLine;
                }
            } else if row.introduces_a_layout() {
                sections.layout.push(row);
                place = Place::BeforeTheLayout;
            } else if place == Place::InTheRules
                || (place == Place::AfterAnEmptyLine && !row.has_only_values())
            {
                sections.rules.push(row);
                place = Place::InTheRules;
            } else {
                sections.layout.push(row);
                place = Place::InTheLayout;
            }
        }
        sections
    }
}

impl Row {
    fn new(number: usize, raw: &str) -> Row {
        let (plain, comment) = respelled(raw);
        Row { number, raw: raw.into(), tokens: tokens(&plain), comment: comment.map(String::from) }
    }

    /// Whether the row is a sentence such as "Each query is in the following format".
    pub fn introduces_a_layout(&self) -> bool {
        self.is_a_sentence() && is_made_of(&self.tokens, &LAYOUT_PHRASES)
    }

    pub fn is_a_sentence(&self) -> bool {
        const FEWEST_WORDS: usize = 3;
        let words = self.tokens.iter().filter(|token| token.kind == Kind::Word).count();
        words >= FEWEST_WORDS && self.tokens.last().is_some_and(|last| last.is_one_of(&[".", ":"]))
    }

    pub fn is_latex(&self) -> bool {
        self.raw.contains(['$', '\\'])
    }

    /// Whether the row holds only names and numbers, as `1 x y` does, and so cannot be a rule.
    fn has_only_values(&self) -> bool {
        self.tokens.iter().all(|token| match token.kind {
            Kind::Word => token.subscript.is_some() || token.text.len() == 1,
            Kind::Number | Kind::Quoted => true,
            Kind::Sign => token.is_one_of(&[DOTS, ":", "+", "?"]),
        })
    }
}
