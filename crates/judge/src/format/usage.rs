//! A description at work: the inputs that it makes, and the steps by which it shrinks one.

use super::counts::Counts;
use super::description::Description;
use super::generate::{InputGenerator, Recipe, RecipeSampler, Size, Turn, MOST_BYTES};
use super::instance::Instance;
use super::profile::{MadeInput, Profile};
use super::shrink::{Mending, Pass, PASSES};
use crate::base::random::Rng;
use crate::base::ShrinkStep;
use std::sync::Arc;

/// The sizes that `generate` gives for the seeds 0 to 7. They repeat from there.
const SIZES_BY_SEED: [Size; 8] = [
    Size::Tiny,
    Size::Tiny,
    Size::Middle,
    Size::Tiny,
    Size::Middle,
    Size::Middle,
    Size::Big,
    Size::Largest,
];
/// Where no rule bounds the number of tests, more than this may be more than the statement means.
const FEW_TESTS: usize = 3;
/// The bytes of an input of many large tests, where only a validator bounds their number. Few
/// statements mean to allow as many as that does.
pub(super) const LEARNT_TESTS_BYTES: usize = 4 << 20;

/// A description that is ready to generate and shrink inputs, with some valid inputs as examples.
pub struct Format {
    pub(super) generator: InputGenerator,
    /// Valid inputs to copy from. A copy may keep a guarantee that no description states.
    pub(super) examples: Vec<Instance>,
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
    /// The format of a description that someone wrote, whose rules are trusted to be the
    /// statement's.
    pub fn written(description: Description, examples: &[String]) -> Format {
        Format::new(description, examples, Mending::ByTheRules)
    }

    /// The format for when nothing could be learnt. It lets an input be shrunk by lines, words and
    /// letters.
    pub fn of_any_lines() -> Format {
        const ANY_LINES: &str = "tests until the end\nL\n\nL in \" \"\n0 <= |L| <= 1e9";
        Format::new(Description::parse(ANY_LINES).expect("it has no mistake"), &[], Mending::None)
    }

    pub(super) fn new(description: Description, examples: &[String], mending: Mending) -> Format {
        let examples = examples.iter().filter_map(|text| description.instance(text)).collect();
        let mut generator = InputGenerator::new(description);
        if mending == Mending::None {
            generator.many_tests_bytes = LEARNT_TESTS_BYTES;
        }
        Format { generator, examples, mending, doubts: Doubts::default() }
    }

    pub(super) fn doubting(self, doubts: Doubts) -> Format {
        Format { doubts, ..self }
    }

    /// Whether a count's bound is only as far as learning got.
    pub fn doubts(&self, count: &str) -> bool {
        self.doubts.bounds.iter().any(|name| name == count)
    }

    pub fn description(&self) -> &Description {
        &self.generator.description
    }

    /// Generates one input, by a recipe that the seed draws. The seed also picks the class of size.
    pub fn generate(&self, seed: u64) -> Result<MadeInput, String> {
        let round = SIZES_BY_SEED.len() as u64;
        self.generate_of(SIZES_BY_SEED[(seed % round) as usize], seed / round, seed)
    }

    /// Generates one input of a chosen size. Big and largest inputs take their patterns by `turn`.
    pub fn generate_of(&self, size: Size, turn: u64, seed: u64) -> Result<MadeInput, String> {
        let mut rng = Rng::new(seed);
        let turn = Turn { number: turn as u32 as usize, seed: 0 };
        let recipe = RecipeSampler { generator: &self.generator, size, rng: &mut rng }.recipe(turn);
        self.make(&recipe, rng.bits())
    }

    /// Generates an input by a recipe. The error shows the rule that could not be kept.
    pub(super) fn make(&self, recipe: &Recipe, seed: u64) -> Result<MadeInput, String> {
        let made = self.generator.make(recipe, &self.examples, seed).map_err(|unmet| {
            let what = if self.generator.least_bytes > MOST_BYTES {
                format!(
                    "even the smallest input is over {} MB, which is the most that is generated",
                    MOST_BYTES >> 20
                )
            } else {
                format!("no input was found, in {} steps, that meets this together with the other rules", unmet.steps)
            };
            self.description().show(&unmet.rule.mistake(what))
        });
        made.map(|made| self.with_its_tests_weighed(made))
    }

    /// Proposes inputs by the recipe of a large failing one, from tiny upwards. What has failed for its
    /// pattern, and not for its size, is then small at once.
    pub fn smaller_by_recipe(self: &Arc<Self>, profile: &Profile) -> Option<ShrinkStep> {
        const LEAST_BYTES: usize = 1000;
        const TRIES_AT_EACH_SIZE: usize = 3;
        const PLACES: usize = 16 * TRIES_AT_EACH_SIZE;
        let recipe = profile.recipe.clone()?;
        if recipe.choices.len() != self.description().variables.len() {
            return None;
        }
        let format = self.clone();
        Some(Box::new(move |text, from, count| {
            let places = (from..PLACES).take(count).filter(|_| text.len() > LEAST_BYTES);
            let made = places.map_while(|place| {
                let smaller = recipe.capped(2 << (place / TRIES_AT_EACH_SIZE));
                let made = format.generator.make_once(&smaller, &format.examples, place as u64);
                let input = made.map_or(String::new(), |made| made.input);
                (8 * input.len() < text.len()).then_some((place, input))
            });
            made.collect()
        }))
    }

    pub fn shrinking_steps(self: &Arc<Self>) -> Vec<ShrinkStep> {
        let step = |pass: fn(&mut Pass)| -> ShrinkStep {
            let format = self.clone();
            Box::new(move |text, from, count| {
                Pass::run(
                    pass,
                    &format.generator,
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
            counts.note(self.description(), &self.generator.sizes, values, blocks);
        });
        counts
    }

    /// The most that each count may be, where it may vary and has a bound.
    pub fn bounds(&self) -> Counts {
        let mut bounds = Counts::default();
        for &id in &self.generator.sizes {
            let range = self.description().ranges[id];
            if range.exact().is_none() && range.most < i128::MAX {
                bounds.raise(&self.description().variables[id].name, range.most);
            }
        }
        bounds
    }

    /// Marks an input that has more tests than the statement may allow, as a validator often lets
    /// through.
    pub(super) fn with_its_tests_weighed(&self, mut made: MadeInput) -> MadeInput {
        if self.description().has_bounded_tests() && self.mending == Mending::ByTheRules {
            return made;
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
        made.profile.has_many_tests =
            tests > self.examples.iter().map(tests_of).max().unwrap_or(0).max(FEW_TESTS);
        made
    }
}
