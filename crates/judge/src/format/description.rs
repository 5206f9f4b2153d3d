//! What an input looks like: variables with domains, blocks of lines, and rules as data.

use super::column::Axis;
use super::interval::Interval;
use super::syntax::{Decimal, Expression, Form, GraphKind, Line, Location, Name, Notation};
use super::term::{Constraint, Id, Mention, Term};
use std::fmt::{self, Display};
use std::ops::Range;
use std::sync::Arc;

/// The format of a problem's input, whether someone wrote it or the judge learnt it.
#[derive(Clone)]
pub struct Description {
    pub(super) notation: Notation,
    /// The lines that it was read from, for messages.
    pub(super) source: Arc<[Line]>,
    pub(super) variables: Vec<Variable>,
    pub(super) blocks: Vec<Block>,
    pub(super) tests: Option<Tests>,
    pub(super) checks: Vec<Check>,
    pub(super) constraints: Vec<Constraint>,
    /// For each variable, a range that holds all that it can be in any input.
    pub(super) ranges: Vec<Interval>,
}

/// A name of the layout, or a quantity that rules speak of, such as `|S|` or `sum N`.
#[derive(Clone)]
pub(super) struct Variable {
    pub name: String,
    pub location: Location,
    pub domain: Domain,
    pub meaning: Meaning,
    /// Once this block is read, it is known. For what spans all tests, it is `totals_block`.
    pub block: usize,
    /// Whether it has a value on each of many lines.
    pub is_repeated: bool,
    pub list: Option<Indices>,
}

/// What one value is.
#[derive(Clone, PartialEq)]
pub(super) enum Domain {
    Number { places: u32 },
    Letter(Vec<char>),
    Word { alphabet: Vec<char>, length: Id },
    Choice(Vec<String>),
}

/// Where a variable's values come from.
#[derive(Clone, PartialEq)]
pub(super) enum Meaning {
    /// They stand in the input.
    Given,
    /// Of each word of that variable.
    Length(Id),
    /// Of a list that takes what is left of its line.
    ListLength,
    /// Where no line gives their number.
    Tests,
    Sum(Term),
    Count {
        of: Id,
        cell: i128,
    },
}

/// The first and the last index of a list.
#[derive(Clone, PartialEq)]
pub(super) struct Indices {
    pub first: i128,
    pub last: Term,
}

/// One line of the input, or so many of the same form.
#[derive(Clone)]
pub(super) struct Block {
    pub location: Location,
    pub count: Option<Term>,
    /// Each line is of one of these.
    pub kinds: Vec<Vec<Item>>,
}

/// One thing on a line.
#[derive(Clone, PartialEq)]
pub(super) enum Item {
    Keyword(String),
    /// One value, or a list.
    Variable(Id),
}

/// The blocks from one on are repeated.
#[derive(Clone)]
pub(super) struct Tests {
    pub first_block: usize,
    pub count: Term,
    pub terminator: Terminator,
}

/// How a reader knows that the tests are over.
#[derive(Clone, PartialEq)]
pub(super) enum Terminator {
    Counted,
    /// The words of the line after them.
    Line(Vec<String>),
    EndOfInput,
}

/// A rule as it is checked.
#[derive(Clone)]
pub(super) struct Check {
    pub location: Location,
    /// It waits for this block.
    pub block: usize,
    pub condition: Condition,
}

/// What a check looks at.
#[derive(Clone)]
pub(super) enum Condition {
    /// Which of the constraints, and the mention whose positions it runs over.
    Constraint(usize, Option<Mention>),
    Alphabet(Id),
    /// Within each stretch along an axis, no two are alike in all these variables.
    Distinct(Vec<Id>, Axis),
    Graph(Graph),
}

/// Two variables that are the ends of edges.
#[derive(Clone)]
pub(super) struct Graph {
    pub ends: [Id; 2],
    pub vertices: Term,
    /// The lowest vertex.
    pub first: i128,
    pub kind: GraphKind,
}

impl Indices {
    pub fn length(&self) -> Term {
        self.last.clone().plus(1 - self.first)
    }
}

impl Domain {
    pub const INTEGER: Domain = Domain::Number { places: 0 };

    pub fn alphabet(&self) -> Option<&[char]> {
        match self {
            Domain::Letter(alphabet) | Domain::Word { alphabet, .. } => Some(alphabet),
            Domain::Number { .. } | Domain::Choice(_) => None,
        }
    }

    /// Writes one cell as an input has it.
    pub fn write(&self, cell: i128, text: &mut String) {
        use fmt::Write;
        match self {
            Domain::Number { places } => {
                let number = Decimal { units: cell, places: *places };
                write!(text, "{number}").expect("a string takes anything");
            }
            Domain::Letter(_) | Domain::Word { .. } => text.extend(char::from_u32(cell as u32)),
            Domain::Choice(words) => text.extend(words.get(cell as usize).map(String::as_str)),
        }
    }
}

impl Variable {
    /// A whole number, one for each test.
    pub fn scalar(name: String, location: Location, meaning: Meaning, block: usize) -> Variable {
        let domain = Domain::INTEGER;
        Variable { name, location, domain, meaning, block, is_repeated: false, list: None }
    }

    /// The variable that holds the lengths of its words, if it has words.
    pub fn length(&self) -> Option<Id> {
        match self.domain {
            Domain::Word { length, .. } => Some(length),
            _ => None,
        }
    }

    /// Whether it is the rest of its line, spaces and all.
    pub fn is_text(&self) -> bool {
        self.domain.alphabet().is_some_and(|alphabet| alphabet.contains(&' '))
    }

    pub fn is_given(&self) -> bool {
        self.meaning == Meaning::Given
    }

    /// Whether it is added up from other values, and so stands on no line.
    pub fn is_total(&self) -> bool {
        matches!(self.meaning, Meaning::Sum(_) | Meaning::Count { .. } | Meaning::Tests)
    }

    pub fn is_number(&self) -> bool {
        matches!(self.domain, Domain::Number { .. })
    }

    /// Whether it has one item in a test. That may be a word.
    pub fn is_single(&self) -> bool {
        !self.is_repeated && self.list.is_none()
    }

    /// Whether it has one cell in a test.
    pub fn is_scalar(&self) -> bool {
        self.is_single() && self.length().is_none()
    }

    /// What it takes a subscript for.
    pub fn axes(&self) -> Vec<Axis> {
        let has = |axis: &Axis| match axis {
            Axis::Line => self.is_repeated,
            Axis::Item => self.list.is_some(),
            Axis::Letter => self.length().is_some(),
        };
        Axis::ALL.into_iter().filter(has).collect()
    }

    /// The subscript of what comes first along an axis.
    pub fn first_index(&self, axis: Axis) -> i128 {
        match (axis, &self.list) {
            (Axis::Item, Some(indices)) => indices.first,
            _ => 1,
        }
    }
}

impl Block {
    pub fn line_count(&self) -> Term {
        self.count.clone().unwrap_or(Term::Constant(1))
    }
}

impl Description {
    pub(super) fn ids(&self) -> Range<Id> {
        0..self.variables.len()
    }

    pub(super) fn id_of(&self, name: &str) -> Option<Id> {
        self.variables.iter().position(|variable| variable.name == name)
    }

    pub(super) fn in_block(&self, block: usize) -> impl Iterator<Item = Id> + Clone + '_ {
        self.ids().filter(move |&id| self.variables[id].block == block)
    }

    /// The blocks before the tests. With no tests, that is all of them.
    pub(super) fn head_blocks(&self) -> Range<usize> {
        0..self.tests.as_ref().map_or(self.blocks.len(), |tests| tests.first_block)
    }

    pub(super) fn test_blocks(&self) -> Range<usize> {
        self.head_blocks().end..self.blocks.len()
    }

    /// The block of what spans all tests, such as `sum N`. It has no lines, and comes after the last.
    pub(super) fn totals_block(&self) -> usize {
        self.blocks.len()
    }

    /// The variable that is the number of tests.
    pub(super) fn test_count(&self) -> Option<Id> {
        Some(self.tests.as_ref()?.count.as_mention()?.variable)
    }

    /// Whether a rule or the layout limits the number of tests, if there are any.
    pub(super) fn has_bounded_tests(&self) -> bool {
        self.test_count().is_none_or(|count| self.ranges[count].most < i128::MAX)
    }

    /// Stands for every cell of a variable.
    pub(super) fn every(&self, variable: Id) -> Mention {
        let places = (0..).map(Term::Place);
        let subscripts = self.variables[variable].axes().into_iter().zip(places).collect();
        Mention { variable, subscripts }
    }

    /// The variable for the length of a list that takes what is left of its line.
    pub(super) fn open_length(&self, id: Id) -> Option<Id> {
        let before = id.checked_sub(1)?;
        (self.variables[before].meaning == Meaning::ListLength).then_some(before)
    }

    /// Whether lines of this kind have a variable, or what it is the length of.
    pub(super) fn is_in_kind(&self, id: Id, kind: &[Item]) -> bool {
        let owner = match self.variables[id].meaning {
            Meaning::Length(word) => word,
            // It is declared just before its list.
            Meaning::ListLength => id + 1,
            _ => id,
        };
        kind.contains(&Item::Variable(owner))
    }

    /// How a rule refers to a variable of the layout, or to the length of one.
    pub(super) fn expression_of(&self, id: Id) -> Expression {
        match self.variables[id].meaning {
            Meaning::Length(word) => self.expression_of(word).in_bars(),
            // It is declared just before its list.
            Meaning::ListLength => {
                Form::Count(Name::new(&self.variables[id + 1].name), None).into()
            }
            _ => Expression::name(&self.variables[id].name),
        }
    }

    /// The line that a location is on.
    pub(super) fn line_at(&self, location: Location) -> &str {
        self.source[location.line - 1].text.trim()
    }
}

impl Display for Description {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        self.notation.fmt(out)
    }
}

impl PartialEq for Description {
    fn eq(&self, other: &Description) -> bool {
        self.notation == other.notation
    }
}
