//! A description at work: the inputs that it makes, and the steps by which it shrinks one.

use super::counts::Counts;
use super::description::Description;
use super::generate::{large_extremes, small_extremes, Made, Plan, Recipe};
use super::instance::Instance;
use super::shrink::{Mending, Pass, PASSES};
use super::solve::Stuck;
use crate::base::random::Rng;
use crate::base::Step;
use std::sync::Arc;

/// One seed in so many gives an input at the edges of the rules, and the others small ones.
const EXTREME_EVERY: u64 = 8;
/// Where no rule bounds the tests, more than these may be more than the statement means.
const FEW_TESTS: usize = 3;

/// A description, with the valid inputs that are known beside it.
pub struct Format {
    recipe: Recipe,
    /// For the rules that no description states, which a copy may keep.
    examples: Vec<Instance>,
    mending: Mending,
}

impl Format {
    /// One that someone wrote, and whose rules are the statement's.
    pub fn written(description: Description, examples: &[String]) -> Format {
        Format::new(description, examples, Mending::ByTheRules)
    }

    pub(super) fn new(description: Description, examples: &[String], mending: Mending) -> Format {
        let examples = examples.iter().filter_map(|text| description.instance(text)).collect();
        Format { recipe: Recipe::new(description), examples, mending }
    }

    pub fn description(&self) -> &Description {
        &self.recipe.description
    }

    /// The error shows the rule that could not be kept.
    pub fn generate(&self, seed: u64) -> Result<Made, String> {
        let plan = if seed % EXTREME_EVERY == EXTREME_EVERY - 1 {
            let plans = [self.large_plans(), small_extremes()].concat();
            plans[(seed / EXTREME_EVERY) as usize % plans.len()]
        } else {
            Plan::random(&mut Rng::new(seed))
        };
        self.make(plan, seed).map_err(|rule| {
            let what = "no input was found that meets this together with the other rules";
            self.description().show(&rule.mistake(what))
        })
    }

    /// The so-manieth seed that gives a small input.
    pub fn small_seed(turn: u64) -> u64 {
        let rounds = turn / (EXTREME_EVERY - 1);
        rounds.wrapping_mul(EXTREME_EVERY).wrapping_add(turn % (EXTREME_EVERY - 1))
    }

    pub(super) fn make(&self, plan: Plan, seed: u64) -> Result<Made, Stuck> {
        let example = self.examples.get(Rng::new(!seed).below(self.examples.len()));
        self.recipe.make(plan, example, seed)
    }

    fn large_plans(&self) -> Vec<Plan> {
        let tests = self.description().test_count();
        let mut counts = self.recipe.sizes.clone();
        counts.retain(|&id| Some(id) != tests);
        large_extremes(&counts, tests.is_some())
    }

    fn orders(self: &Arc<Self>, plans: Vec<Plan>, seed: u64) -> impl Iterator<Item = Order> {
        let format = self.clone();
        let mut seeds = Rng::new(seed);
        plans.into_iter().map(move |plan| Order {
            format: format.clone(),
            plan,
            seed: seeds.bits(),
        })
    }

    /// The smallest inputs, and small ones with extreme values.
    pub fn small_extremes(self: &Arc<Self>, seed: u64) -> impl Iterator<Item = Order> {
        self.orders(small_extremes(), seed)
    }

    /// Ever larger inputs, up to each count's bound, in every style.
    pub fn large_extremes(self: &Arc<Self>, seed: u64) -> impl Iterator<Item = Order> {
        self.orders(self.large_plans(), !seed)
    }

    /// Small and middling inputs without end.
    pub fn at_random(self: &Arc<Self>, seed: u64) -> impl Iterator<Item = Order> {
        let format = self.clone();
        let mut rng = Rng::new(seed);
        std::iter::repeat_with(move || Order {
            format: format.clone(),
            plan: Plan::random(&mut rng),
            seed: rng.bits(),
        })
    }

    /// An example with one variable at a bound, in all its cells or in its last. These stay valid
    /// under rules that no fill would keep.
    pub fn variations(&self) -> Vec<Made> {
        let description = self.description();
        let mut variations = Vec::new();
        for id in description.ids().filter(|&id| description.is_free_number(id)) {
            let cells =
                |example: &&Instance| example.sections.last().map(|last| last[id].cell_count());
            let Some(example) = self.examples.iter().max_by_key(cells) else { continue };
            let count = cells(&example).unwrap_or(0);
            let range = description.ranges[id];
            for (bound, first) in
                [(range.most, 0), (range.least, 0), (range.most, count.max(1) - 1)]
            {
                let mut varied = example.clone();
                let last = varied.sections.len() - 1;
                (first..count).for_each(|cell| varied.sections[last][id].set(cell, bound));
                let story =
                    format!("an example with {} at its bound", description.variables[id].name);
                let input = varied.text(description);
                variations.push(Made { counts: self.counts_in(&input), input, story, tests: last });
            }
        }
        variations.retain(|made| description.validate(&made.input).is_ok());
        variations
    }

    pub fn shrinking_steps(self: &Arc<Self>) -> Vec<Step> {
        let step = |pass: fn(&mut Pass)| -> Step {
            let format = self.clone();
            Box::new(move |text, from, count| {
                Pass::run(
                    pass,
                    &format.recipe,
                    format.mending,
                    text,
                    from..from.saturating_add(count),
                )
            })
        };
        PASSES.map(step).into()
    }

    /// Whether a text has the layout, whatever its values.
    pub fn fits(&self, input: &str) -> bool {
        self.description().for_each_section(input, |_, _| {}).is_some()
    }

    pub fn counts_in(&self, input: &str) -> Counts {
        let mut counts = Counts::default();
        self.description().for_each_section(input, |values, blocks| {
            counts.note(self.description(), &self.recipe.sizes, values, blocks);
        });
        counts
    }

    /// The most that each count may be, where it may vary and has a bound.
    pub fn bounds(&self) -> Counts {
        let mut bounds = Counts::default();
        for &id in &self.recipe.sizes {
            let range = self.description().ranges[id];
            if range.exact().is_none() && range.most < i128::MAX {
                bounds.raise(&self.description().variables[id].name, range.most);
            }
        }
        bounds
    }

    /// Whether the statement may well allow fewer. A validator often allows more than it says.
    fn are_many_tests(&self, tests: usize) -> bool {
        let description = self.description();
        let is_bounded =
            description.test_count().is_none_or(|count| description.ranges[count].most < i128::MAX);
        let usual = self.examples.iter().map(|example| example.sections.len() - 1).max();
        let is_promised = is_bounded && self.mending == Mending::ByTheRules;
        !is_promised && tests > usual.unwrap_or(0).max(FEW_TESTS)
    }
}

/// An input that is yet to be made, which for a large one takes a while.
pub struct Order {
    format: Arc<Format>,
    plan: Plan,
    seed: u64,
}

impl Order {
    /// With whether it has more tests than the statement may allow.
    pub fn make(&self) -> Option<(Made, bool)> {
        let made = self.format.make(self.plan, self.seed).ok()?;
        let has_many_tests = self.format.are_many_tests(made.tests);
        Some((made, has_many_tests))
    }
}
