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
    /// The block after which its value is known. For a sum over all tests, that is `totals_block`.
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
    /// The values stand in the input.
    Given,
    /// The values are the lengths of the words of another variable.
    Length(Id),
    /// The value is the length of a list that takes what is left of its line.
    ListLength,
    /// The value is the number of tests, in an input where no line states it.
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

/// One line of the layout. It stands for one line of the input, or for `count` lines of the same
/// form.
#[derive(Clone)]
pub(super) struct Block {
    pub location: Location,
    pub count: Option<Term>,
    /// The forms that each of its lines may take, as in `1 x | 2 l r`.
    pub kinds: Vec<Vec<Item>>,
}

/// One thing on a line.
#[derive(Clone, PartialEq)]
pub(super) enum Item {
    Keyword(String),
    /// One value, or a list.
    Variable(Id),
}

/// Says that the blocks from `first_block` on are repeated, once for each test.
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
    /// The tests are followed by a line of these words.
    Line(Vec<String>),
    EndOfInput,
}

/// A rule as it is checked.
#[derive(Clone)]
pub(super) struct Check {
    pub location: Location,
    /// The block that must have been read before the rule can be checked.
    pub block: usize,
    pub condition: Condition,
}

/// What a check looks at.
#[derive(Clone)]
pub(super) enum Condition {
    /// A comparison: its index among the constraints, and the mention whose positions it is checked
    /// at.
    Constraint(usize, Option<Mention>),
    Alphabet(Id),
    /// No two items of a run along this axis are equal in all of these variables.
    Distinct(Vec<Id>, Axis),
    Graph(Graph),
}

/// Two variables that are the ends of edges.
#[derive(Clone)]
pub(super) struct Graph {
    pub ends: [Id; 2],
    pub vertices: Term,
    /// The number of the first vertex, which is 0 or 1.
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
    /// A variable that is one whole number in each test.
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

    /// Whether its value is the rest of its line, spaces and all.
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

    /// The axes along which it has several cells. A rule gives it one subscript for each.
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

    /// The index of the block that holds the sums over all tests, such as `sum N`. That block has
    /// no lines, and comes after the last.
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

    /// The mention that stands for every cell of a variable, such as `A_{i,j}`.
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

    /// Whether a line of this kind holds the variable, or the word or list that the variable is the
    /// length of.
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

    /// The text of the description's line at a location.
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
