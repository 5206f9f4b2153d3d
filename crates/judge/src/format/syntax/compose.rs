//! Builds the notation's tree in code, for descriptions that the judge learns.

use super::tree::*;
use crate::format::interval::{Operator, Relation};
use std::ops::{Add, Div, Mul, Rem, Sub};

impl Location {
    /// The place of whatever was built in code, and so was never written anywhere.
    pub const START: Location = Location { line: 1, column: 0 };
}

impl Name {
    pub fn new(text: impl Into<String>) -> Name {
        Name { location: Location::START, text: text.into() }
    }
}

impl From<Form> for Expression {
    fn from(form: Form) -> Expression {
        Expression { location: Location::START, form }
    }
}

/// A negative number becomes a negated one, as it does when it is parsed.
impl From<Decimal> for Expression {
    fn from(number: Decimal) -> Expression {
        let size = Form::Number(Decimal { units: number.units.saturating_abs(), ..number });
        if number.units < 0 {
            return Form::Negated(Box::new(size.into())).into();
        }
        size.into()
    }
}

impl From<i128> for Expression {
    fn from(units: i128) -> Expression {
        Decimal { units, places: 0 }.into()
    }
}

macro_rules! operator {
    ($trait:ident, $method:ident, $operator:ident) => {
        impl<Right: Into<Expression>> $trait<Right> for Expression {
            type Output = Expression;

            fn $method(self, right: Right) -> Expression {
                self.with(Operator::$operator, right.into())
            }
        }
    };
}
operator!(Add, add, Add);
operator!(Sub, sub, Subtract);
operator!(Mul, mul, Multiply);
operator!(Div, div, Divide);
operator!(Rem, rem, Remainder);

impl Expression {
    /// A name with no subscript.
    pub fn name(name: &str) -> Expression {
        Expression::cell(name, Vec::new())
    }

    /// A name with subscripts, such as `A_{i,j}`.
    pub fn cell(name: &str, subscripts: Vec<Expression>) -> Expression {
        Form::Name(name.into(), subscripts).into()
    }

    /// Joins this expression and another with an operator.
    pub fn with(self, operator: Operator, right: Expression) -> Expression {
        Expression {
            location: self.location,
            form: Form::Binary(operator, self.into(), right.into()),
        }
    }

    /// `|x|`: the length of a word, or the absolute value of a number.
    pub fn in_bars(self) -> Expression {
        Form::Bars(self.into()).into()
    }

    /// `sum x`: the sum of this expression's values.
    pub fn summed(self) -> Expression {
        Form::Sum(self.into()).into()
    }

    /// The rule that this expression stands in a relation to another.
    pub fn compared(self, relation: Relation, right: impl Into<Expression>) -> Predicate {
        Predicate::Chain { lists: vec![vec![self], vec![right.into()]], relations: vec![relation] }
    }

    /// Lets `change` replace each name in the expression.
    pub fn rename(&mut self, change: &impl Fn(&mut String)) {
        match &mut self.form {
            Form::Number(_) | Form::Text(_) => {}
            Form::Name(name, subscripts) => {
                change(name);
                subscripts.iter_mut().for_each(|subscript| subscript.rename(change));
            }
            Form::Count(name, value) => {
                change(&mut name.text);
                value.iter_mut().for_each(|value| value.rename(change));
            }
            Form::Negated(inner) | Form::Bars(inner) | Form::Sum(inner) => inner.rename(change),
            Form::Binary(_, left, right) | Form::Rounded(_, left, right) => {
                left.rename(change);
                right.rename(change);
            }
        }
    }
}

impl Predicate {
    /// The rule that one name, or a tuple of several, has a property: `(u, v) is distinct`.
    pub fn is(names: &[&str], property: Property) -> Predicate {
        Predicate::Is { subjects: vec![names.iter().copied().map(Name::new).collect()], property }
    }
}

impl LayoutLine {
    /// Lets `change` replace each name in the line.
    pub fn rename(&mut self, change: &impl Fn(&mut String)) {
        match self {
            LayoutLine::Lines { count, kinds, .. } => {
                count.iter_mut().for_each(|count| count.rename(change));
                kinds.iter_mut().flatten().for_each(|element| element.rename(change));
            }
            LayoutLine::Tests { repeat: Repeat::Counted(count), .. } => count.rename(change),
            LayoutLine::Tests { .. } => {}
        }
    }
}

impl Element {
    fn rename(&mut self, change: &impl Fn(&mut String)) {
        match self {
            Element::Keyword(_) => {}
            Element::Value(name) => change(&mut name.text),
            Element::List { name, last, .. } => {
                change(&mut name.text);
                last.iter_mut().for_each(|last| last.rename(change));
            }
        }
    }
}

impl Notation {
    /// A description of these lines. Each line's location is its place among them, with the rules last.
    pub fn compose(mut layout: Vec<LayoutLine>, predicates: Vec<Predicate>) -> Notation {
        for (line, number) in layout.iter_mut().zip(1..) {
            let (LayoutLine::Lines { location, .. } | LayoutLine::Tests { location, .. }) = line;
            location.line = number;
        }
        let numbered = predicates.into_iter().zip(layout.len() + 1..);
        let rules = numbered
            .map(|(predicate, line)| Rule { location: Location { line, column: 0 }, predicate });
        Notation { rules: rules.collect(), layout }
    }
}
