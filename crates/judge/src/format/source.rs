//! A description at work: the inputs that it makes, and the steps by which it shrinks one.

use super::counts::Counts;
use super::description::Description;
use super::generate::{large_extremes, more_extremes, small_extremes, Blueprint, Plan, MOST_BYTES};
use super::instance::Instance;
use super::profile::{Extent, Made, Profile};
use super::shrink::{Mending, Pass, PASSES};
use super::solve::Stuck;
use super::term::Id;
use crate::base::random::Rng;
use crate::base::ShrinkStep;
use std::ops::Range;
use std::sync::Arc;

/// One seed in so many gives an input at the edges of the rules, and the others small ones.
const EXTREME_EVERY: u64 = 8;
/// More would keep a search from the large inputs for too long.
const MOST_VARIATIONS: usize = 18;
/// Where no rule bounds the tests, more than these may be more than the statement means.
const FEW_TESTS: usize = 3;

/// A description, with the valid inputs that are known beside it.
pub struct Format {
    blueprint: Blueprint,
    /// For the rules that no description states, which a copy may keep.
    examples: Vec<Instance>,
    mending: Mending,
    doubts: Doubts,
}

/// What a learnt description may have wrong.
#[derive(Default)]
pub(super) struct Doubts {
    /// The names whose real bounds may be higher.
    pub bounds: Vec<String>,
    /// Whether its one count of lines may really be a count of tests.
    pub may_be_tests: bool,
}

impl Format {
    /// One that someone wrote, and whose rules are the statement's.
    pub fn written(description: Description, examples: &[String]) -> Format {
        Format::new(description, examples, Mending::ByTheRules)
    }

    /// For where nothing could be learnt. It lets an input be shrunk by lines, words and letters.
    pub fn of_any_lines() -> Format {
        const ANY_LINES: &str = "tests until the end\nL\n\nL in \" \"\n0 <= |L| <= 1e9";
        Format::new(Description::parse(ANY_LINES).expect("it has no mistake"), &[], Mending::None)
    }

    pub(super) fn new(description: Description, examples: &[String], mending: Mending) -> Format {
        let examples = examples.iter().filter_map(|text| description.instance(text)).collect();
        Format {
            blueprint: Blueprint::new(description),
            examples,
            mending,
            doubts: Doubts::default(),
        }
    }

    pub(super) fn doubting(self, doubts: Doubts) -> Format {
        Format { doubts, ..self }
    }

    /// Whether a count's bound is only as far as learning got.
    pub fn doubts(&self, count: &str) -> bool {
        self.doubts.bounds.iter().any(|name| name == count)
    }

    pub fn description(&self) -> &Description {
        &self.blueprint.description
    }

    /// The error shows the rule that could not be kept.
    pub fn generate(&self, seed: u64) -> Result<Made, String> {
        let plan = if seed % EXTREME_EVERY == EXTREME_EVERY - 1 {
            let plans =
                [self.plans(large_extremes), small_extremes(), self.plans(more_extremes)].concat();
            plans[(seed / EXTREME_EVERY) as usize % plans.len()]
        } else {
            Plan::random(&mut Rng::new(seed))
        };
        self.make(plan, seed).map_err(|rule| {
            let what = if self.blueprint.is_too_large() {
                format!(
                    "even the smallest input is over {} MB, which is the most that is generated",
                    MOST_BYTES >> 20
                )
            } else {
                "no input was found that meets this together with the other rules".into()
            };
            self.description().show(&rule.mistake(what))
        })
    }

    /// The so-manieth seed that gives a small input.
    pub fn small_seed(turn: u64) -> u64 {
        let rounds = turn / (EXTREME_EVERY - 1);
        rounds.wrapping_mul(EXTREME_EVERY).wrapping_add(turn % (EXTREME_EVERY - 1))
    }

    fn example(&self, seed: u64) -> Option<&Instance> {
        self.examples.get(Rng::new(!seed).below(self.examples.len()))
    }

    fn make(&self, plan: Plan, seed: u64) -> Result<Made, Stuck> {
        let mut made = self.blueprint.make(plan, self.example(seed), seed)?;
        made.profile.has_many_tests = self.has_many_tests(&made);
        Ok(made)
    }

    pub(super) fn make_once(&self, plan: Plan, seed: u64) -> Option<Made> {
        self.blueprint.make_once(plan, self.example(seed), seed)
    }

    fn plans(&self, for_counts: fn(&[Id], bool) -> Vec<Plan>) -> Vec<Plan> {
        let tests = self.description().test_count();
        let mut counts = self.blueprint.sizes.clone();
        counts.retain(|&id| Some(id) != tests);
        for_counts(&counts, tests.is_some())
    }

    /// A plan that comes to nothing is passed over.
    fn by_plans(
        self: &Arc<Self>,
        plans: impl IntoIterator<Item = Plan>,
        seed: u64,
    ) -> impl Iterator<Item = Made> {
        let format = self.clone();
        let mut seeds = Rng::new(seed);
        plans.into_iter().filter_map(move |plan| format.make(plan, seeds.bits()).ok())
    }

    /// The smallest inputs, and small ones with extreme values.
    pub fn small_extremes(self: &Arc<Self>, seed: u64) -> impl Iterator<Item = Made> {
        self.by_plans(small_extremes(), seed)
    }

    /// Ever larger inputs, up to each count's bound.
    pub fn large_extremes(self: &Arc<Self>, seed: u64) -> impl Iterator<Item = Made> {
        self.by_plans(self.plans(large_extremes), !seed)
    }

    /// Inputs of all sizes, in every style.
    pub fn more_extremes(self: &Arc<Self>, seed: u64) -> impl Iterator<Item = Made> {
        self.by_plans(self.plans(more_extremes), seed.rotate_left(u64::BITS / 2) ^ 1)
    }

    /// Up to so many small and middling inputs.
    pub fn at_random(self: &Arc<Self>, count: usize, seed: u64) -> impl Iterator<Item = Made> {
        let mut rng = Rng::new(seed);
        let format = self.clone();
        let made = (0..count).map(move |_| format.make(Plan::random(&mut rng), rng.bits()));
        made.map_while(Result::ok)
    }

    /// An example with one variable at a bound, in all its cells or in its last. These stay valid
    /// under rules that no fill would keep.
    pub fn variations(&self) -> Vec<Made> {
        let description = self.description();
        let numbers = description.ids().filter(|&id| description.is_free_number(id));
        let mut variations: Vec<Made> = numbers.flat_map(|id| self.variations_of(id)).collect();
        variations.retain(|made| description.validate(&made.input).is_ok());
        variations.truncate(MOST_VARIATIONS);
        variations
    }

    /// They change the last test of the example that has the most cells of the variable there.
    fn variations_of(&self, id: Id) -> Vec<Made> {
        let cells_in =
            |example: &Instance| example.sections.last().map(|last| last[id].cell_count());
        let Some(example) = self.examples.iter().max_by_key(|example| cells_in(example)) else {
            return Vec::new();
        };
        let count = cells_in(example).unwrap_or(0);
        let range = self.description().ranges[id];
        vec![
            self.varied(example, id, 0..count, range.most),
            self.varied(example, id, 0..count, range.least),
            self.varied(example, id, count.saturating_sub(1)..count, range.most),
        ]
    }

    fn varied(&self, example: &Instance, id: Id, cells: Range<usize>, bound: i128) -> Made {
        let description = self.description();
        let mut varied = example.clone();
        let tests = varied.sections.len() - 1;
        for cell in cells {
            varied.sections[tests][id].set(cell, bound);
        }
        let story = format!("an example with {} at its bound", description.variables[id].name);
        let input = varied.text(description);
        let mut extent = Extent::default();
        description
            .for_each_section(&input, |values, blocks| extent.note(description, values, blocks));
        let profile =
            Profile { story, counts: self.counts_in(&input), extent, tests, has_many_tests: false };
        Made { input, profile }
    }

    pub fn shrinking_steps(self: &Arc<Self>) -> Vec<ShrinkStep> {
        let step = |pass: fn(&mut Pass)| -> ShrinkStep {
            let format = self.clone();
            Box::new(move |text, from, count| {
                Pass::run(
                    pass,
                    &format.blueprint,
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
            counts.note(self.description(), &self.blueprint.sizes, values, blocks);
        });
        counts
    }

    /// The most that each count may be, where it may vary and has a bound.
    pub fn bounds(&self) -> Counts {
        let mut bounds = Counts::default();
        for &id in &self.blueprint.sizes {
            let range = self.description().ranges[id];
            if range.exact().is_none() && range.most < i128::MAX {
                bounds.raise(&self.description().variables[id].name, range.most);
            }
        }
        bounds
    }

    /// Whether the statement may well allow fewer. A validator often allows more than it says.
    fn has_many_tests(&self, made: &Made) -> bool {
        let description = self.description();
        let is_bounded =
            description.test_count().is_none_or(|count| description.ranges[count].most < i128::MAX);
        if is_bounded && self.mending == Mending::ByTheRules {
            return false;
        }
        let tests_of = |example: &Instance| match &example.sections[..] {
            [only] if self.doubts.may_be_tests => only.kinds[1].len(),
            sections => sections.len() - 1,
        };
        let tests = if self.doubts.may_be_tests {
            made.input.lines().count() - 1
        } else {
            made.profile.tests
        };
        tests > self.examples.iter().map(tests_of).max().unwrap_or(0).max(FEW_TESTS)
    }
}
