//! What has been learnt so far. It is held in the notation's own tree, so all of it can be printed and
//! read back.

use crate::format::analysis::End;
use crate::format::description::Description;
use crate::format::interval::{Operator, Relation};
use crate::format::syntax::{Decimal, Expression, LayoutLine, Notation, Predicate};
use std::fmt::{self, Display};

/// Stands in for a bound while the examples are first read.
pub const ENDLESS: i128 = 10i128.pow(38);

/// The comment on a limit beyond which the validator said neither yes nor no.
const UNSURE: &str = "  // unsure: the validator did not answer in time, or crashed";

/// The learner's current guess at a description.
#[derive(Clone, Default)]
pub struct Hypothesis {
    pub layout: Vec<LayoutLine>,
    pub bounds: Vec<Bounds>,
    /// The rules that come with the layout: alphabets, and the lengths of a grid's rows.
    pub contents: Vec<Predicate>,
    pub rules: Vec<Predicate>,
    /// Rules for which some question to the validator got no answer.
    pub unsure_rules: Vec<Predicate>,
    /// Whether the input is a count and so many lines, with no sign of whether those are tests.
    pub may_be_tests: bool,
}

/// The two ends of one variable's range.
#[derive(Clone)]
pub struct Bounds {
    /// What is bounded: a name, a word's length or an open list's length.
    pub subject: Expression,
    /// The number of decimal places of its values.
    pub places: u32,
    pub least: Limit,
    pub most: Limit,
    pub basis: Basis,
}

/// One end of a range: the tighter of a constant and a formula. With neither, it is unknown.
#[derive(Clone, Default)]
pub struct Limit {
    pub constant: Option<i128>,
    pub formula: Option<Expression>,
}

/// The evidence for a range.
#[derive(Clone, Copy, PartialEq)]
pub enum Basis {
    Examples,
    Validator,
    /// Larger inputs were refused, but perhaps for a rule that was not learnt.
    Reach,
    /// The validator left a question about it unanswered.
    Unanswered,
}

impl Limit {
    pub fn at(constant: i128) -> Limit {
        Limit { constant: Some(constant), formula: None }
    }

    /// The limit as one expression, in which `tighter` joins its two parts. An unknown one is `?`.
    fn expression(&self, places: u32, tighter: Operator) -> Expression {
        let constant = self.constant.map(|units| Expression::from(Decimal { units, places }));
        match (constant, self.formula.clone()) {
            (Some(constant), Some(formula)) => constant.with(tighter, formula),
            (constant, formula) => constant.or(formula).unwrap_or(Expression::name("?")),
        }
    }
}

impl Bounds {
    pub fn unknown(subject: Expression, places: u32) -> Bounds {
        Bounds {
            subject,
            places,
            least: Limit::default(),
            most: Limit::default(),
            basis: Basis::Examples,
        }
    }

    /// The name that a description gives to the variable that is bounded.
    pub fn name(&self) -> String {
        self.subject.to_string()
    }

    pub fn end(&mut self, end: End) -> &mut Limit {
        match end {
            End::Least => &mut self.least,
            End::Most => &mut self.most,
        }
    }

    /// The rule `least <= subject`.
    pub fn lower_rule(&self) -> Predicate {
        let least = self.least.expression(self.places, Operator::Max);
        least.compared(Relation::AtMost, self.subject.clone())
    }

    /// The rule `least <= subject <= most`.
    fn rule(&self) -> Predicate {
        let least = self.least.expression(self.places, Operator::Max);
        let most = self.most.expression(self.places, Operator::Min);
        Predicate::Chain {
            lists: vec![vec![least], vec![self.subject.clone()], vec![most]],
            relations: vec![Relation::AtMost; 2],
        }
    }

    /// What the user should know about how sure the upper end is.
    fn comment(&self) -> &'static str {
        match self.basis {
            _ if self.most.constant.is_none() && self.most.formula.is_none() => "",
            Basis::Examples => "  // as in the examples; the statement may allow more",
            Basis::Reach => "  // as far as it could be grown; the statement may allow more",
            Basis::Unanswered => UNSURE,
            Basis::Validator => "",
        }
    }
}

impl Display for Hypothesis {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        self.layout.iter().try_for_each(|line| writeln!(out, "{line}"))?;
        writeln!(out)?;
        for bounds in &self.bounds {
            writeln!(out, "{}{}", bounds.rule(), bounds.comment())?;
        }
        self.contents.iter().chain(&self.rules).try_for_each(|rule| writeln!(out, "{rule}"))?;
        self.unsure_rules.iter().try_for_each(|rule| writeln!(out, "{rule}{UNSURE}"))
    }
}

impl Hypothesis {
    /// Returns `None` where a bound is unknown, or the rules contradict each other.
    pub fn description(&self) -> Option<Description> {
        let others = self.contents.iter().chain(&self.rules).chain(&self.unsure_rules);
        let predicates = self.bounds.iter().map(Bounds::rule).chain(others.cloned()).collect();
        Description::of_notation(Notation::compose(self.layout.clone(), predicates))
    }

    /// Whether all these inputs are valid by this hypothesis.
    pub fn takes(&self, examples: &[String]) -> bool {
        let description = self.description();
        description
            .is_some_and(|description| examples.iter().all(|text| description.tidy(text).is_ok()))
    }

    pub fn with_rule(&self, rule: Option<&Predicate>) -> Hypothesis {
        let mut hypothesis = self.clone();
        hypothesis.rules.extend(rule.cloned());
        hypothesis
    }

    /// Makes a change, unless the rules would then contradict each other.
    pub fn try_change(&mut self, change: impl FnOnce(&mut Hypothesis)) {
        let mut changed = self.clone();
        change(&mut changed);
        if changed.description().is_some() {
            *self = changed;
        }
    }
}
