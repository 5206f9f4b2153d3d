//! Asks the validator what a value may be, by changing one cell of an example. It does so in a few
//! examples, to see whether the limit is a constant or follows the other values.

use super::bisect::{largest, smallest, Cost};
use super::complaint::{range_violation, OUTRAGEOUS};
use super::formula::{Formula, LINE_NUMBER};
use super::hypothesis::Limit;
use super::{Oracle, Refusal};
use crate::format::analysis::End;
use crate::format::column::Position;
use crate::format::description::{Description, Domain};
use crate::format::instance::Instance;
use crate::format::interval::Interval;
use crate::format::syntax::Expression;
use crate::format::term::Id;

/// How many examples are asked about where a complaint states the range. That costs one run each,
/// and a bisection a dozen.
const STATED_PROBES: usize = 8;
const BISECTED_PROBES: usize = 4;
const MOST_OPERANDS: usize = 10;

/// Finds the range of one variable, by changing its cells in the examples.
pub struct RangeFinder<'a> {
    pub description: &'a Description,
    pub examples: &'a [Instance],
    pub oracle: Oracle<'a>,
    pub id: Id,
    /// Whether a cell must change together with its mirror image.
    pub is_symmetric: bool,
}

/// A cell of an example.
#[derive(Clone, Copy)]
struct Probe<'a> {
    example: &'a Instance,
    section: usize,
    position: Position,
}

impl<'a> RangeFinder<'a> {
    /// The variable's lower and upper limit. A size cannot be changed in one cell, so it is not
    /// bisected.
    pub fn limits(&self, is_a_size: bool) -> [Option<Limit>; 2] {
        match self.stated() {
            Some(limits) => limits.map(Some),
            None if is_a_size => [None, None],
            None => [self.bisected(End::Least), self.bisected(End::Most)],
        }
    }

    /// Both limits, if the validator's complaints state them.
    fn stated(&self) -> Option<[Limit; 2]> {
        let mut least = Vec::new();
        let mut most = Vec::new();
        for (turn, (example, section)) in self.sections(STATED_PROBES).into_iter().enumerate() {
            let column = &example.sections[section][self.id];
            let cell = (column.cell_count() - 1) / (1 + turn % 3);
            let probe = Probe { example, section, position: column.position_of(cell) };
            let range = self.stated_range(probe)?;
            least.push((probe, range.least));
            most.push((probe, range.most));
        }
        Some([self.fitted(&least, End::Least)?, self.fitted(&most, End::Most)?])
    }

    /// The range that the validator names when one cell is set far outside it.
    fn stated_range(&self, probe: Probe) -> Option<Interval> {
        let mut outrageous = OUTRAGEOUS.into_iter().chain(OUTRAGEOUS.map(|number| -number));
        outrageous.find_map(|value| {
            let found = range_violation(&self.ask(probe, value).err()?.reason()?)?;
            (found.value == value).then_some(found.range)
        })
    }

    /// Finds one limit by bisection. Returns `None` where the validator sets no bound, though the
    /// statement still may.
    fn bisected(&self, end: End) -> Option<Limit> {
        let mut found: Vec<(Probe, i128)> = Vec::new();
        for (example, section) in self.sections(BISECTED_PROBES) {
            let probe = self.outermost(example, section, end)?;
            let own = example.sections[section][self.id].get(probe.position.cell);
            let takes = |value: i128| value == own || self.ask(probe, value).is_ok();
            let outward = if end == End::Most { 1 } else { -1 };
            let is_limit = |value: &i128| takes(*value) && !takes(value.saturating_add(outward));
            let as_before = found.last().map(|(_, limit)| *limit).filter(is_limit);
            let limit = as_before.or_else(|| match end {
                End::Least => smallest(own, takes),
                End::Most => largest(own, Cost::Even, takes),
            });
            found.push((probe, limit?));
        }
        self.fitted(&found, end)
    }

    /// Up to `count` tests that have the variable, each from another example.
    fn sections(&self, count: usize) -> Vec<(&'a Instance, usize)> {
        let with_values = self.examples.iter().filter_map(|example| {
            Some((
                example,
                example.sections.iter().rposition(|values| values[self.id].cell_count() > 0)?,
            ))
        });
        let all: Vec<(&Instance, usize)> = with_values.collect();
        let step = all.len().div_ceil(count).max(1);
        all.into_iter().rev().step_by(step).collect()
    }

    /// The cell with the largest or the smallest value. Moving that one outward keeps a list
    /// sorted, and its values distinct.
    fn outermost(&self, example: &'a Instance, section: usize, end: End) -> Option<Probe<'a>> {
        let column = &example.sections[section][self.id];
        let value = |position: &Position| column.get(position.cell);
        let cells = column
            .positions()
            .filter(|position| !self.is_symmetric || position.line != position.item);
        let position = match end {
            End::Least => cells.min_by_key(value),
            End::Most => cells.max_by_key(value),
        };
        Some(Probe { example, section, position: position.unwrap_or_default() })
    }

    fn ask(&self, probe: Probe, value: i128) -> Result<(), Refusal> {
        let mut changed = probe.example.clone();
        let column = &mut changed.sections[probe.section][self.id];
        column.set(probe.position.cell, value);
        if self.is_symmetric {
            column.set(column.items_of(probe.position.item).start + probe.position.line, value);
        }
        (self.oracle)(&changed.text(self.description))
    }

    /// The formulas that a limit may follow. Their operands are the other whole numbers of the
    /// variable's own line, and those before it that a test has once.
    fn formulas(&self) -> Vec<Formula> {
        let own = &self.description.variables[self.id];
        let operands = self.description.variables.iter().filter(|other| {
            let is_beside = other.block == own.block && other.list.is_none();
            let is_before = other.block < own.block && other.is_scalar();
            other.name != own.name && other.domain == Domain::INTEGER && (is_beside || is_before)
        });
        let names: Vec<&str> = operands.map(|other| &*other.name).take(MOST_OPERANDS).collect();
        Formula::all(&names)
    }

    /// The value that a name of a formula has at a cell of an example.
    fn value_at(&self, name: &str, probe: Probe) -> Option<i128> {
        if name == LINE_NUMBER {
            let axis = *self.description.variables[self.id].axes().first()?;
            return Some(probe.position.along(axis) as i128 + 1);
        }
        let id = self.description.id_of(name)?;
        let sections = [&probe.example.sections[probe.section], &probe.example.sections[0]];
        let mut columns = sections.into_iter().map(|values| &values[id]);
        let column = columns.find(|column| column.line_count() > 0)?;
        let line = if self.description.variables[id].is_repeated { probe.position.line } else { 0 };
        Some(column.get(column.items_of(line).next()?))
    }

    /// Explains the limits that were found by a constant, a formula, or the tighter of the two.
    /// Failing those, it takes the tightest of them.
    fn fitted(&self, found: &[(Probe, i128)], end: End) -> Option<Limit> {
        /// A bound this small that equals a count in every example is most likely that count.
        const SMALL: i128 = 100;
        let limits = found.iter().map(|(_, limit)| *limit);
        let [lowest, highest] = [limits.clone().min()?, limits.max()?];
        let [tightest, loosest] =
            if end == End::Most { [lowest, highest] } else { [highest, lowest] };
        let mut formulas = self.formulas();
        if lowest == highest {
            let may_be_a_count =
                end == End::Most && highest < SMALL && !self.description.is_count(self.id);
            formulas.retain(|formula| {
                may_be_a_count && formula.price <= 1 && found.len() < BISECTED_PROBES
            });
        }
        if let Some(exact) = self.first_that_fits(&formulas, found, |value| value) {
            return Some(Limit { constant: None, formula: Some(exact) });
        }
        let near = self.first_that_fits(&formulas, found, |value| match end {
            End::Most => value.min(loosest),
            End::Least => value.max(loosest),
        });
        Some(match near {
            Some(near) if lowest < highest => {
                Limit { constant: Some(loosest), formula: Some(near) }
            }
            _ => Limit::at(tightest),
        })
    }

    /// The first formula that gives each limit that was found, once `cap` is applied.
    fn first_that_fits(
        &self,
        formulas: &[Formula],
        found: &[(Probe, i128)],
        cap: impl Fn(i128) -> i128,
    ) -> Option<Expression> {
        let fitting = formulas.iter().find(|formula| {
            found.iter().all(|(probe, limit)| {
                formula.expression.value(&|name| self.value_at(name, *probe)).map(&cap)
                    == Some(*limit)
            })
        })?;
        Some(fitting.expression.clone())
    }
}
