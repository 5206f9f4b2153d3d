//! What a description says, line by line.

use crate::format::interval::{Operator, Relation};

/// A place in a description: which of its [`Line`](super::Line)s, from 1, and a column, from 0.
#[derive(Clone, Copy, Debug)]
pub struct Location {
    pub line: usize,
    pub column: usize,
}

/// All locations are equal, so that two descriptions compare by what they say.
impl PartialEq for Location {
    fn eq(&self, _: &Location) -> bool {
        true
    }
}

/// What is wrong with a description, and where.
#[derive(Clone, Debug)]
pub struct Mistake {
    pub location: Location,
    pub what: String,
}

impl Location {
    pub fn mistake(self, what: impl Into<String>) -> Mistake {
        Mistake { location: self, what: what.into() }
    }
}

/// The syntax tree of a whole description.
#[derive(Clone, Debug, PartialEq)]
pub struct Notation {
    pub layout: Vec<LayoutLine>,
    pub rules: Vec<Rule>,
}

/// One line of the layout.
#[derive(Clone, Debug, PartialEq)]
pub enum LayoutLine {
    /// One line of the input, or `count` lines. Each takes one of the forms in `kinds`.
    Lines { location: Location, count: Option<Expression>, kinds: Vec<Vec<Element>> },
    /// All the lines that follow are repeated, once for each test.
    Tests { location: Location, repeat: Repeat },
}

/// How an input tells the number of its tests.
#[derive(Clone, Debug, PartialEq)]
pub enum Repeat {
    Counted(Expression),
    /// The tests end at a line of these words.
    Until(Vec<String>),
    UntilTheEnd,
}

/// One thing on a line of the input.
#[derive(Clone, Debug, PartialEq)]
pub enum Element {
    Keyword(String),
    Value(Name),
    /// A list, such as `A_1 ... A_N`. With no last index, it takes what is left of the line.
    List {
        name: Name,
        first: i128,
        last: Option<Expression>,
    },
}

impl Element {
    /// The name of the value or the list. A keyword has none.
    pub fn name(&self) -> Option<&str> {
        match self {
            Element::Keyword(_) => None,
            Element::Value(name) | Element::List { name, .. } => Some(&name.text),
        }
    }
}

/// A name as it is written.
#[derive(Clone, Debug, PartialEq)]
pub struct Name {
    pub location: Location,
    pub text: String,
}

/// One rule, with its location.
#[derive(Clone, Debug, PartialEq)]
pub struct Rule {
    pub location: Location,
    pub predicate: Predicate,
}

/// What a rule says.
#[derive(Clone, Debug, PartialEq)]
pub enum Predicate {
    /// Comparisons such as `1 <= N, M <= 9`. Each relation stands between two neighbouring lists.
    Chain {
        lists: Vec<Vec<Expression>>,
        relations: Vec<Relation>,
    },
    In {
        names: Vec<Name>,
        set: Set,
    },
    /// A property such as `A is sorted`. Each subject is one name, or several in brackets.
    Is {
        subjects: Vec<Vec<Name>>,
        property: Property,
    },
}

/// What a word may be.
#[derive(Clone, Debug, PartialEq)]
pub enum Set {
    Letters(Vec<char>),
    Words(Vec<String>),
}

/// A property of a whole list, which follows the word `is`.
#[derive(Clone, Debug, PartialEq)]
pub enum Property {
    Distinct(Within),
    Permutation(Within),
    Sorted,
    Symmetric,
    Graph { kind: GraphKind, vertices: Expression },
}

/// Which values are compared with each other.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Within {
    Test,
    Line,
}

/// The adjectives of a graph. A tree is a graph of its own kind, since a directed one has a root.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct GraphKind {
    pub is_tree: bool,
    pub is_simple: bool,
    pub is_connected: bool,
    pub is_directed: bool,
    pub is_acyclic: bool,
}

impl GraphKind {
    pub const TREE: GraphKind = GraphKind {
        is_tree: true,
        is_simple: true,
        is_connected: true,
        is_directed: false,
        is_acyclic: true,
    };

    /// Any graph, even one with loops and repeated edges.
    pub const ANY: GraphKind = GraphKind {
        is_tree: false,
        is_simple: false,
        is_connected: false,
        is_directed: false,
        is_acyclic: false,
    };

    pub const fn simple(self) -> GraphKind {
        GraphKind { is_simple: true, ..self }
    }

    pub const fn connected(self) -> GraphKind {
        GraphKind { is_connected: true, ..self }
    }

    pub const fn directed(self) -> GraphKind {
        GraphKind { is_directed: true, ..self }
    }

    pub const fn acyclic(self) -> GraphKind {
        GraphKind { is_acyclic: true, ..self }
    }

    /// Whether it has no cycle even where directions are ignored.
    pub fn is_forest(self) -> bool {
        self.is_tree || (self.is_acyclic && !self.is_directed)
    }
}

/// A number such as 1.25, which is 125 units with 2 places.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Decimal {
    pub units: i128,
    pub places: u32,
}

/// A number or a formula.
#[derive(Clone, Debug, PartialEq)]
pub struct Expression {
    pub location: Location,
    pub form: Form,
}

/// The outermost step of an expression.
#[derive(Clone, Debug, PartialEq)]
pub enum Form {
    Number(Decimal),
    Text(String),
    /// A name, with its subscripts.
    Name(String, Vec<Expression>),
    Negated(Box<Expression>),
    /// The length of a word, or the absolute value of a number.
    Bars(Box<Expression>),
    Binary(Operator, Box<Expression>, Box<Expression>),
    /// A quotient, with its dividend and its divisor.
    Rounded(Rounding, Box<Expression>, Box<Expression>),
    Sum(Box<Expression>),
    /// How often a name has a value. With no value to look for, it is the length of a list.
    Count(Name, Option<Box<Expression>>),
}

/// Which way `floor` and `ceil` round.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Rounding {
    Down,
    Up,
}

impl Expression {
    /// This expression and every expression in it.
    pub fn parts(&self) -> Vec<&Expression> {
        [self].into_iter().chain(self.operands().into_iter().flat_map(Expression::parts)).collect()
    }

    /// The expressions that are directly in it.
    pub fn operands(&self) -> Vec<&Expression> {
        match &self.form {
            Form::Number(_) | Form::Text(_) | Form::Count(_, None) => Vec::new(),
            Form::Name(_, subscripts) => subscripts.iter().collect(),
            Form::Negated(inner) | Form::Bars(inner) | Form::Sum(inner) => vec![inner],
            Form::Count(_, Some(inner)) => vec![inner],
            Form::Binary(_, left, right) | Form::Rounded(_, left, right) => vec![left, right],
        }
    }

    pub fn has_names(&self) -> bool {
        self.parts().iter().any(|part| matches!(part.form, Form::Name(..) | Form::Count(..)))
    }

    /// The names in it, from left to right.
    pub fn names(&self) -> Vec<&str> {
        let names = self.parts().into_iter().filter_map(|part| match &part.form {
            Form::Name(name, _) => Some(name.as_str()),
            _ => None,
        });
        names.collect()
    }

    /// Its value, if it is made of whole numbers alone and fits in 128 bits.
    pub fn whole_number(&self) -> Option<i128> {
        self.value(&|_| None)
    }

    /// Its value, where `value_of` gives that of each name. `None` unless it is plain arithmetic on
    /// whole numbers, with a result that fits in 128 bits.
    pub fn value(&self, value_of: &impl Fn(&str) -> Option<i128>) -> Option<i128> {
        // `2^127-1` fits, though `2^127` does not. So the steps may wrap, if the result is near
        // what floating point makes of them.
        const ROUNDING: f64 = 1e30;
        let (wrapped, rough) = self.wrapped_and_rough(value_of)?;
        ((wrapped as f64 - rough).abs() < ROUNDING).then_some(wrapped)
    }

    fn wrapped_and_rough(&self, value_of: &impl Fn(&str) -> Option<i128>) -> Option<(i128, f64)> {
        let of = |operand: &Expression| operand.wrapped_and_rough(value_of);
        let (operator, left, right) = match &self.form {
            Form::Number(Decimal { units, places: 0 }) => return Some((*units, *units as f64)),
            Form::Name(name, subscripts) if subscripts.is_empty() => {
                return value_of(name).map(|value| (value, value as f64))
            }
            Form::Negated(inner) => (Operator::Subtract, (0, 0.0), of(inner)?),
            Form::Binary(operator, left, right) => (*operator, of(left)?, of(right)?),
            Form::Rounded(Rounding::Down, left, right) => (Operator::Divide, of(left)?, of(right)?),
            _ => return None,
        };
        Some(match operator {
            Operator::Add => (left.0.wrapping_add(right.0), left.1 + right.1),
            Operator::Subtract => (left.0.wrapping_sub(right.0), left.1 - right.1),
            Operator::Multiply => (left.0.wrapping_mul(right.0), left.1 * right.1),
            Operator::Divide => (left.0.checked_div_euclid(right.0)?, left.1.div_euclid(right.1)),
            Operator::Remainder => {
                (left.0.checked_rem_euclid(right.0)?, left.1.rem_euclid(right.1))
            }
            Operator::Power => {
                (left.0.wrapping_pow(right.0.try_into().ok()?), left.1.powf(right.1))
            }
            Operator::Min => (left.0.min(right.0), left.1.min(right.1)),
            Operator::Max => (left.0.max(right.0), left.1.max(right.1)),
            Operator::Distance => return None,
        })
    }
}

/// The name that a value has where its subscript is only a part of its spelling, as in `x_1 y_1`.
pub fn spelled_out(name: &str, subscripts: &[Expression]) -> Option<String> {
    match subscripts {
        [] => Some(name.into()),
        [Expression { form: Form::Number(Decimal { units, places: 0 }), .. }] => {
            Some(format!("{name}_{units}"))
        }
        [Expression { form: Form::Name(suffix, inner), .. }] if inner.is_empty() => {
            Some(format!("{name}_{suffix}"))
        }
        _ => None,
    }
}
