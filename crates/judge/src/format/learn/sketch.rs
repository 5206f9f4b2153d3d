//! What has been learnt so far, as the lines of a description. The learner writes the same notation
//! as a user does, so all that it learns can be printed, and read back.

use crate::format::anatomy::End;
use crate::format::description::Description;
use crate::format::syntax::{short_number, Decimal};
use std::fmt::{self, Display};

/// Stands in for a bound while the examples are first read.
pub const ENDLESS: i128 = 10i128.pow(38);

/// The comment on a limit beyond which the validator said neither yes nor no.
pub const UNSURE: &str = "  // unsure: the validator did not answer in time, or crashed";

/// A description in the making.
#[derive(Clone)]
pub struct Sketch {
    pub layout: String,
    /// The rules that the outline gives: alphabets, and the lengths of a grid's rows.
    pub contents: Vec<String>,
    pub bounds: Vec<Bounds>,
    pub rules: Vec<String>,
    /// Whether it is a count and so many lines, with no sign of whether those are tests.
    pub may_be_tests: bool,
}

/// The two ends of one variable's range.
#[derive(Clone)]
pub struct Bounds {
    pub name: String,
    pub places: u32,
    pub least: Limit,
    pub most: Limit,
    pub basis: Basis,
}

/// One end of a range: the tighter of a constant and a formula. With neither, it is unknown.
#[derive(Clone, Default)]
pub struct Limit {
    pub constant: Option<i128>,
    pub formula: Option<String>,
}

/// What a range rests on.
#[derive(Clone, Copy, PartialEq)]
pub enum Basis {
    Examples,
    Validator,
    /// Larger inputs were refused, but perhaps for a rule that was not learnt.
    Reach,
    /// The validator gave no answer on the way to it.
    Unanswered,
}

impl Limit {
    pub fn at(constant: i128) -> Limit {
        Limit { constant: Some(constant), formula: None }
    }

    fn text(&self, places: u32, tighter: &str) -> String {
        let constant = self.constant.map(|units| short_number(Decimal { units, places }));
        match (constant, &self.formula) {
            (Some(constant), Some(formula)) => format!("{tighter}({constant}, {formula})"),
            (constant, formula) => constant.or(formula.clone()).unwrap_or("?".into()),
        }
    }
}

impl Bounds {
    pub fn unknown(name: String, places: u32) -> Bounds {
        Bounds {
            name,
            places,
            least: Limit::default(),
            most: Limit::default(),
            basis: Basis::Examples,
        }
    }

    /// As a rule.
    pub fn lower_half(&self) -> String {
        format!("{} <= {}", self.least.text(self.places, "max"), self.name)
    }

    pub fn end(&mut self, end: End) -> &mut Limit {
        match end {
            End::Least => &mut self.least,
            End::Most => &mut self.most,
        }
    }
}

impl Display for Bounds {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let least = self.least.text(self.places, "max");
        let most = self.most.text(self.places, "min");
        write!(out, "{least} <= {} <= {most}", self.name)?;
        match self.basis {
            _ if self.most.constant.is_none() && self.most.formula.is_none() => Ok(()),
            Basis::Examples => {
                out.write_str("  // as in the examples; the statement may allow more")
            }
            Basis::Reach => {
                out.write_str("  // as far as it could be grown; the statement may allow more")
            }
            Basis::Unanswered => out.write_str(UNSURE),
            Basis::Validator => Ok(()),
        }
    }
}

impl Display for Sketch {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        writeln!(out, "{}", self.layout)?;
        self.bounds.iter().try_for_each(|bounds| writeln!(out, "{bounds}"))?;
        self.contents.iter().chain(&self.rules).try_for_each(|rule| writeln!(out, "{rule}"))
    }
}

impl Sketch {
    /// `None` where its rules contradict each other.
    pub fn description(&self) -> Option<Description> {
        Description::of_plain_text(&self.to_string())
    }

    pub fn takes(&self, examples: &[String]) -> bool {
        let description = self.description();
        description
            .is_some_and(|description| examples.iter().all(|text| description.tidy(text).is_ok()))
    }

    pub fn with_rule(&self, rule: Option<&String>) -> Sketch {
        let mut sketch = self.clone();
        sketch.rules.extend(rule.cloned());
        sketch
    }

    /// Takes the change, unless it makes the rules contradict each other.
    pub fn try_change(&mut self, change: impl FnOnce(&mut Sketch)) {
        let mut changed = self.clone();
        change(&mut changed);
        if changed.description().is_some() {
            *self = changed;
        }
    }
}
