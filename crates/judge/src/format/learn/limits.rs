//! Asks the validator what a value may be, by changing one cell of an example. It does so in a few
//! examples, to see whether the limit is a constant or follows the other values.

use super::bisect::{largest, smallest, Cost};
use super::complaint::{violation, OUTRAGEOUS};
use super::formula::Formula;
use super::sketch::Limit;
use super::Oracle;
use crate::format::anatomy::End;
use crate::format::column::{Axis, Position};
use crate::format::description::{Description, Domain};
use crate::format::instance::Instance;
use crate::format::term::Id;

/// A complaint that states the range costs one run, and a bisection a dozen.
const STATED_SITES: usize = 8;
const BISECTED_SITES: usize = 4;
const MOST_OPERANDS: usize = 10;

/// One variable, to be measured in the examples.
pub struct Gauge<'a> {
    pub description: &'a Description,
    pub examples: &'a [Instance],
    pub oracle: Oracle<'a>,
    pub id: Id,
    /// Whether a cell must change together with its mirror image.
    pub is_symmetric: bool,
}

/// A cell of an example.
#[derive(Clone, Copy)]
struct Site<'a> {
    example: &'a Instance,
    section: usize,
    position: Position,
}

impl<'a> Gauge<'a> {
    /// Both ends, where the validator states them.
    pub fn stated(&self) -> Option<[Limit; 2]> {
        let mut found = Vec::new();
        for (turn, (example, section)) in self.sections(STATED_SITES).into_iter().enumerate() {
            let column = &example.sections[section][self.id];
            let cell = (column.cell_count() - 1) / (1 + turn % 3);
            let site = Site { example, section, position: column.position_of(cell) };
            let complaint = |value: i128| {
                violation(&self.ask(site, value).err()?).filter(|found| found.value == value)
            };
            let outrageous = OUTRAGEOUS.into_iter().chain(OUTRAGEOUS.map(|number| -number));
            found.push((site, outrageous.into_iter().find_map(complaint)?.range));
        }
        let least: Vec<(Site, i128)> =
            found.iter().map(|(site, range)| (*site, range.least)).collect();
        let most: Vec<(Site, i128)> =
            found.iter().map(|(site, range)| (*site, range.most)).collect();
        Some([self.fitted(&least, End::Least)?, self.fitted(&most, End::Most)?])
    }

    /// `None` where the validator sets no bound, though the statement still may.
    pub fn bisected(&self, end: End) -> Option<Limit> {
        let mut found: Vec<(Site, i128)> = Vec::new();
        for (example, section) in self.sections(BISECTED_SITES) {
            let site = self.outermost(example, section, end)?;
            let own = example.sections[section][self.id].get(site.position.cell);
            let takes = |value: i128| value == own || self.ask(site, value).is_ok();
            let outward = if end == End::Most { 1 } else { -1 };
            let is_limit = |value: &i128| takes(*value) && !takes(value.saturating_add(outward));
            let as_before = found.last().map(|(_, limit)| *limit).filter(is_limit);
            let limit = as_before.or_else(|| match end {
                End::Least => smallest(own, takes),
                End::Most => largest(own, Cost::Even, takes),
            });
            found.push((site, limit?));
        }
        self.fitted(&found, end)
    }

    /// Of different examples, from small to large.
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

    /// Moving the largest up or the smallest down keeps a list sorted, and its values distinct.
    fn outermost(&self, example: &'a Instance, section: usize, end: End) -> Option<Site<'a>> {
        let column = &example.sections[section][self.id];
        let value = |position: &Position| column.get(position.cell);
        let cells = column
            .positions()
            .filter(|position| !self.is_symmetric || position.line != position.item);
        let position = match end {
            End::Least => cells.min_by_key(value),
            End::Most => cells.max_by_key(value),
        };
        Some(Site { example, section, position: position.unwrap_or_default() })
    }

    fn ask(&self, site: Site, value: i128) -> Result<(), String> {
        let mut changed = site.example.clone();
        let column = &mut changed.sections[site.section][self.id];
        column.set(site.position.cell, value);
        if self.is_symmetric {
            column.set(column.items_of(site.position.item).start + site.position.line, value);
        }
        (self.oracle)(&changed.text(self.description))
    }

    /// The other whole numbers of its own line, and those before it that a test has once.
    fn operands(&self) -> Vec<Id> {
        let own = &self.description.variables[self.id];
        let mut operands: Vec<Id> = self.description.ids().collect();
        operands.retain(|&id| {
            let other = &self.description.variables[id];
            let is_beside = other.block == own.block && other.list.is_none();
            let is_before = other.block < own.block && other.is_scalar();
            id != self.id && other.domain == Domain::INTEGER && (is_beside || is_before)
        });
        operands.truncate(MOST_OPERANDS);
        operands
    }

    fn value_at(&self, formula: &Formula<Id>, site: Site) -> Option<i128> {
        let own = &self.description.variables[self.id];
        let value_of = |id: Id| {
            let sections = [&site.example.sections[site.section], &site.example.sections[0]];
            let column = sections
                .into_iter()
                .map(|values| &values[id])
                .find(|column| column.line_count() > 0)?;
            let line =
                if self.description.variables[id].is_repeated { site.position.line } else { 0 };
            Some(column.get(column.items_of(line).next()?))
        };
        let place = own.axes().first().map(|&axis: &Axis| site.position.along(axis) as i128 + 1);
        formula.value(value_of, if formula.has_place() { place? } else { 0 })
    }

    /// A constant, a formula, or the tighter of the two. Failing those, what is safe everywhere.
    fn fitted(&self, found: &[(Site, i128)], end: End) -> Option<Limit> {
        /// A bound this small that equals a count in every example is most likely that count.
        const SMALL: i128 = 100;
        let limits = found.iter().map(|(_, limit)| *limit);
        let [lowest, highest] = [limits.clone().min()?, limits.max()?];
        let [tightest, loosest] =
            if end == End::Most { [lowest, highest] } else { [highest, lowest] };
        let capped =
            |value: i128| if end == End::Most { value.min(loosest) } else { value.max(loosest) };
        let mut formulas = Formula::all(&self.operands());
        if lowest == highest {
            let may_be_a_count =
                end == End::Most && highest < SMALL && !self.description.is_count(self.id);
            formulas.retain(|formula| {
                may_be_a_count && formula.form.price <= 1 && found.len() < BISECTED_SITES
            });
        }
        let text =
            |formula: &Formula<Id>| formula.text(|id| self.description.variables[id].name.clone());
        let fits = |formula: &Formula<Id>, cap: &dyn Fn(i128) -> i128| {
            found.iter().all(|(site, limit)| self.value_at(formula, *site).map(cap) == Some(*limit))
        };
        Some(if let Some(exact) = formulas.iter().find(|formula| fits(formula, &|value| value)) {
            Limit { constant: None, formula: Some(text(exact)) }
        } else if let Some(near) =
            formulas.iter().find(|formula| lowest < highest && fits(formula, &capped))
        {
            Limit { constant: Some(loosest), formula: Some(text(near)) }
        } else {
            Limit::at(tightest)
        })
    }
}
