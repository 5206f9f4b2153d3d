//! Chooses the counts of a test before any of its values.

use super::builder::{Template, TestBuilder};
use super::fill::Fill;
use super::recipe::{Priority, Scale};
use crate::format::analysis::End;
use crate::format::description::Meaning;
use crate::format::interval::{Interval, Operator};
use crate::format::solve::{shortest, Stuck};
use crate::format::term::{Id, Term};
use std::ops::Range;

/// The most tests that an input gets. Each takes a microsecond or two, however few bytes it has.
const MOST_TESTS: i128 = 1_000_000;
/// The most tests that an input gets where no rule bounds their number.
const MOST_UNCOUNTED_TESTS: i128 = 100;

impl TestBuilder<'_> {
    pub(super) fn choose_sizes(&mut self, blocks: Range<usize>) -> Result<(), Stuck> {
        let description = &self.generator.description;
        self.solver.narrow()?;
        let mut sizes = self.generator.sizes.clone();
        sizes.retain(|&id| {
            let variable = &description.variables[id];
            variable.is_scalar()
                && blocks.contains(&variable.block)
                && Some(id) != description.test_count()
        });
        if !self.is_in_a_test {
            self.choose_test_count()?;
        }
        for id in self.first_counts().into_iter().filter(|id| sizes.contains(id)) {
            self.fix(id, i128::MAX)?;
        }
        if self.recipe.priority == Priority::Random {
            sizes = self.rng.shuffled(sizes);
        } else if let Priority::Last(last) = self.recipe.priority {
            sizes.sort_by_key(|&id| id == last);
        } else if sizes.len() > 1 {
            let goals = sizes.iter().filter_map(|&id| match self.choice(id).scale {
                Scale::Near(size) => Some(size),
                _ => None,
            });
            if let Some(lowest) = goals.min() {
                self.raise(&sizes, lowest);
            }
        }
        for id in sizes {
            let goal = self.goal_of_size(id, 0);
            self.fix(id, goal)?;
        }
        Ok(())
    }

    fn choose_test_count(&mut self) -> Result<(), Stuck> {
        let description = &self.generator.description;
        let Some(tests) = description.test_count() else { return Ok(()) };
        let most = if description.has_bounded_tests() { MOST_TESTS } else { MOST_UNCOUNTED_TESTS };
        let goal = match self.recipe.tests {
            Scale::Near(count) if matches!(self.template, Template::Original(_)) => count,
            scale => self.goal(tests, scale).clamp(1, most),
        };
        self.fix(tests, goal)
    }

    /// The counts that are made as large as can be before the others. A count that each line has can
    /// be no larger than those that bound it.
    fn first_counts(&self) -> Vec<Id> {
        let description = &self.generator.description;
        let Priority::First(first) = self.recipe.priority else { return Vec::new() };
        if description.variables[first].is_scalar() {
            return vec![first];
        }
        let limits = description.limits(first, End::Most);
        limits.iter().flat_map(Term::mentions).map(|used| used.variable).collect()
    }

    fn goal(&mut self, id: Id, scale: Scale) -> i128 {
        let range = self.solver.range_of(id);
        range.nearest(match scale {
            Scale::Near(size) => size,
            Scale::UpTo(more) => range.nth(self.rng.up_to(more.min(range.span()))),
            Scale::LogUpTo(more) => range.nth(self.rng.log_up_to(more.min(range.span()))),
            Scale::AsManyAsFit(bytes) => self.largest_tests_that_fit(bytes),
        })
    }

    /// How many tests of the largest size fit in `bytes`, and in the sums over all tests.
    fn largest_tests_that_fit(&self, bytes: usize) -> i128 {
        let description = &self.generator.description;
        let most_of =
            |term: &Term| self.solver.scope().range(term).map_or(1, |range| range.most.max(1));
        let by_sums = description.in_block(description.totals_block()).filter_map(|total| {
            let Meaning::Sum(term) = &description.variables[total].meaning else { return None };
            Some(self.solver.range_of(total).most / most_of(term))
        });
        by_sums.fold(bytes as i128 / most_of(&self.generator.test_bytes), i128::min)
    }

    /// The size to aim at for one cell of a count. A count may have a cell on each line.
    pub(super) fn goal_of_size(&mut self, id: Id, cell: usize) -> i128 {
        let scale = match self.recipe.priority {
            // The other lines must leave it all that their sum allows.
            Priority::First(first) if first == id && cell > 0 => Scale::SMALLEST,
            Priority::First(first) if first == id => Scale::LARGEST,
            _ => self.choice(id).scale,
        };
        let goal = self.goal(id, scale);
        match (self.template, &self.generator.description.variables[id].meaning) {
            (Template::Original(values), _) => values[id].first().unwrap_or(goal),
            // Whole copies keep what is balanced so.
            (Template::Example(values), &Meaning::Length(word))
                if self.choice(word).fill == Fill::Copied =>
            {
                let length = values[id].first().unwrap_or(1).max(1);
                (goal - goal % length).max(length)
            }
            _ => goal,
        }
    }

    fn fix(&mut self, id: Id, goal: i128) -> Result<(), Stuck> {
        self.raise(&[id], goal);
        self.solver.unfinished.ranges[id] = Interval::only(self.solver.range_of(id).least);
        self.solver.narrow()
    }

    /// Raises the lower bounds of some counts together, as far toward a goal as the rules and the
    /// room allow.
    fn raise(&mut self, ids: &[Id], goal: i128) {
        let before = self.solver.unfinished.ranges.clone();
        let floor = ids.iter().map(|&id| before[id].least).min().unwrap_or(0);
        let top = ids.iter().map(|&id| before[id].most).max().unwrap_or(0).min(goal);
        if top <= floor {
            return;
        }
        let mut can_reach = |level: i128| {
            self.solver.unfinished.ranges.clone_from(&before);
            for &id in ids {
                self.solver.unfinished.ranges[id].least = before[id].nearest(level);
            }
            self.solver.narrow().is_ok() && self.has_room()
        };
        if can_reach(top) {
            return;
        }
        let too_far =
            shortest(top.abs_diff(floor), |rise| !can_reach(floor.saturating_add_unsigned(rise)));
        if !can_reach(floor.saturating_add_unsigned(too_far.saturating_sub(1))) {
            self.solver.unfinished.ranges = before;
        }
    }

    fn has_room(&self) -> bool {
        let scope = self.solver.scope();
        let range = |term| scope.range(term).unwrap_or(Interval::only(0));
        let mut bytes = range(&self.generator.test_bytes);
        if !self.is_in_a_test {
            let tests = self.generator.description.tests.as_ref();
            let tests = tests.map_or(Interval::only(0), |tests| range(&tests.count));
            bytes = bytes
                .apply(Operator::Multiply, tests)
                .apply(Operator::Add, range(&self.generator.head_bytes));
        }
        bytes.least <= self.room as i128
    }
}
