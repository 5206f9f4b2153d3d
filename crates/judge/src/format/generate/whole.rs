//! Makes a whole input: what comes before the tests, and then each test.

use super::builder::{Template, TestBuilder};
use super::generator::InputGenerator;
use super::recipe::{Recipe, Scale, Style, MOST_BYTES};
use super::sampler::{RecipeSampler, Size, TRIES_UNTIL_TINY};
use crate::base::random::Rng;
use crate::format::counts::Counts;
use crate::format::description::{Meaning, Terminator};
use crate::format::instance::{Instance, Values};
use crate::format::interval::{Interval, Operator};
use crate::format::profile::{Extent, MadeInput, Profile};
use crate::format::solve::{Solver, Stuck};
use std::borrow::Cow;
use std::ops::Range;

/// How often one test is tried, for a rule that is kept by luck alone. `WHOLE_TRIES` is that for
/// the whole input.
const TEST_TRIES: usize = 120;
const WHOLE_TRIES: usize = 60;
/// The most cells that all tries at one input may lay out together.
const MOST_WORK: usize = 40_000_000;
/// The most steps that the solver may take for the last tries at a test or an input, which are
/// tiny.
const STEPS_FOR_TINY_TRIES: usize = 500_000;
/// With no counts to name, a label shows the values of at most this many names.
const MOST_NAMED_VALUES: usize = 4;

/// A rule that no try could keep, with the steps that the solver took for them.
pub struct UnmetRule {
    pub rule: Stuck,
    pub steps: usize,
}

impl InputGenerator {
    /// Makes an input by a recipe. Where the rules rule that out, it makes something smaller or
    /// plainer.
    pub(in crate::format) fn make(
        &self,
        recipe: &Recipe,
        examples: &[Instance],
        seed: u64,
    ) -> Result<MadeInput, UnmetRule> {
        let mut builder = self.builder(recipe, examples, seed);
        let template = examples
            .get(builder.rng.below(examples.len()))
            .map_or(Template::None, Template::Example);
        let mut made = self.attempt(&mut builder, template);
        let mut steps = builder.solver.steps.get();
        let most_steps = steps + STEPS_FOR_TINY_TRIES;
        for _ in 1..WHOLE_TRIES {
            if made.is_ok() || builder.work > MOST_WORK || steps > most_steps {
                break;
            }
            let tiny = RecipeSampler { generator: self, size: Size::Tiny, rng: &mut builder.rng }
                .any_recipe();
            builder.recipe = Cow::Owned(tiny);
            made = self.attempt(&mut builder, template);
            steps += builder.solver.steps.get();
        }
        made.map_err(|rule| UnmetRule { rule, steps })
    }

    /// Makes an input as `make` does, but returns `None` instead of turning to tiny recipes.
    pub(in crate::format) fn make_once(
        &self,
        recipe: &Recipe,
        examples: &[Instance],
        seed: u64,
    ) -> Option<MadeInput> {
        let template = examples.first().map_or(Template::None, Template::Example);
        self.attempt(&mut self.builder(recipe, examples, seed), template).ok()
    }

    /// The valid input that is nearest to an instance, if the rules lead to one.
    pub(in crate::format) fn mended(&self, instance: &Instance) -> Option<MadeInput> {
        if !instance.rest.is_empty() {
            return None;
        }
        let tests = Scale::Near(instance.sections.len() as i128 - 1);
        let recipe =
            Recipe { tests, ..Recipe::plain(&self.description, Scale::SMALLEST, Style::COPIED) };
        self.attempt(&mut self.builder(&recipe, &[], 0), Template::Original(instance)).ok()
    }

    fn builder<'a>(
        &'a self,
        recipe: &'a Recipe,
        examples: &'a [Instance],
        seed: u64,
    ) -> TestBuilder<'a> {
        TestBuilder {
            generator: self,
            solver: Solver::new(&self.description, &self.head),
            recipe: Cow::Borrowed(recipe),
            examples,
            template: Template::None,
            rng: Rng::new(seed),
            test_seed: 0,
            is_in_a_test: false,
            room: 0,
            work: 0,
            most_steps: 0,
            pending: Vec::new(),
            word_copies: Vec::new(),
            label: Vec::new(),
        }
    }

    fn attempt<'a>(
        &'a self,
        builder: &mut TestBuilder<'a>,
        template: Template<'a, Instance>,
    ) -> Result<MadeInput, Stuck> {
        let description = &self.description;
        builder.solver = Solver::new(description, &self.head);
        builder.is_in_a_test = false;
        builder.room = builder.recipe.most_bytes;
        let mut writer = Writer {
            recipe: builder.recipe.clone(),
            builder,
            template,
            input: String::new(),
            counts: Counts::default(),
            extent: Extent::default(),
            label: Vec::new(),
        };
        writer.section(description.head_blocks(), 0)?;
        let tests = writer.tests()?;
        let Writer { mut input, mut counts, extent, label, recipe, .. } = writer;
        let end = description.totals_block();
        description
            .check_block(&mut builder.solver.values, end)
            .map_err(|violation| violation.rule)?;
        counts.note(description, &self.sizes, &builder.solver.values, end..end + 1);
        description.write_terminator(&mut input);
        input.shrink_to_fit();
        // A line of one kind may read as another.
        if let Some(block) = description.blocks.iter().find(|block| block.kinds.len() > 1) {
            description.validate(&input).map_err(|_| block.location)?;
        }
        let label = counts.phrases().chain(label).collect::<Vec<_>>().join(", ");
        let recipe = (!template.is_original()).then(|| recipe.into_owned());
        Ok(MadeInput {
            input,
            profile: Profile { label, counts, extent, tests, recipe, ..Profile::default() },
        })
    }
}

/// How much of a sum over all tests one test takes.
#[derive(Clone, Copy, PartialEq)]
enum Share {
    Even,
    /// An even share or less, for when no test comes to exactly that. The last test makes up for
    /// it.
    AtMostEven,
}

struct Writer<'a, 'generator> {
    builder: &'a mut TestBuilder<'generator>,
    recipe: Cow<'generator, Recipe>,
    template: Template<'generator, Instance>,
    input: String,
    counts: Counts,
    extent: Extent,
    label: Vec<String>,
}

impl Writer<'_, '_> {
    /// Makes and writes all the tests, and returns their number.
    fn tests(&mut self) -> Result<usize, Stuck> {
        let generator = self.builder.generator;
        let description = &generator.description;
        let Some(tests) = &description.tests else { return Ok(0) };
        let stuck = description.blocks[tests.first_block].location;
        let count = self.builder.solver.scope().exact(&tests.count).ok_or(stuck)?;
        let count =
            usize::try_from(count).ok().filter(|&count| count <= MOST_BYTES).ok_or(stuck)?;
        self.builder.is_in_a_test = true;
        self.builder.solver.network = &generator.test;
        self.builder.room = self.recipe.most_bytes.saturating_sub(self.input.len()) / count.max(1);
        let before = self.builder.solver.unfinished.clone();
        for test in 0..count {
            self.builder.solver.unfinished.clone_from(&before);
            let has_shares = self.share_sums(count - test, Share::Even);
            if let Err(stuck) = self.section(description.test_blocks(), 1 + test) {
                if !has_shares {
                    return Err(stuck);
                }
                self.builder.solver.unfinished.clone_from(&before);
                self.share_sums(count - test, Share::AtMostEven);
                self.section(description.test_blocks(), 1 + test)?;
            }
            description.count_test(&mut self.builder.solver.values);
            self.builder.solver.values.clear(description, description.test_blocks());
        }
        Ok(count)
    }

    /// Gives the next test its share of what is left of each sum over all tests. Returns whether
    /// there is any such sum.
    fn share_sums(&mut self, tests_left: usize, share: Share) -> bool {
        let description = &self.builder.generator.description;
        let solver = &mut self.builder.solver;
        let totals = description.in_block(description.totals_block());
        let sums = totals.filter(|&id| description.variables[id].meaning != Meaning::Tests);
        for id in sums.clone() {
            let spent = Interval::only(solver.values[id].first().unwrap_or(0));
            let left = solver.range_of(id).apply(Operator::Subtract, spent);
            let mut allowed = left.apply(Operator::Divide, Interval::only(tests_left as i128));
            if share == Share::AtMostEven && tests_left > 1 {
                allowed.least = i128::MIN;
            }
            if self.template.is_original() {
                allowed.most = left.most;
            }
            solver.unfinished.ranges[id] = allowed;
        }
        sums.count() > 0
    }

    fn section(&mut self, blocks: Range<usize>, index: usize) -> Result<(), Stuck> {
        let description = &self.builder.generator.description;
        let tries = if self.template.is_original() { 1 } else { TEST_TRIES };
        let before = self.builder.solver.unfinished.clone();
        let mut failures = 0;
        let mut most_steps = usize::MAX;
        self.builder.template = self.template.for_section(index);
        while let Err(stuck) = self.try_section(blocks.clone(), failures) {
            failures += 1;
            self.builder.solver.values.clear(description, blocks.clone());
            let steps = self.builder.solver.steps.get();
            if failures == TRIES_UNTIL_TINY {
                most_steps = steps + STEPS_FOR_TINY_TRIES;
            }
            if failures == tries || self.builder.work > MOST_WORK || steps > most_steps {
                return Err(stuck);
            }
            self.builder.solver.unfinished.clone_from(&before);
        }
        self.extent.note(description, &self.builder.solver.values, blocks.clone());
        self.counts.note(
            description,
            &self.builder.generator.sizes,
            &self.builder.solver.values,
            blocks.clone(),
        );
        if index <= 1 {
            self.add_to_label(blocks);
        }
        Ok(())
    }

    /// Adds to the label what these blocks are like.
    fn add_to_label(&mut self, blocks: Range<usize>) {
        let TestBuilder { generator, solver, .. } = &*self.builder;
        let description = &generator.description;
        if self.builder.is_in_a_test && self.recipe.are_tests_mixed {
            return self.label.push("each test of another kind".into());
        } else if generator.sizes.iter().all(|&id| Some(id) == description.test_count()) {
            let singles = description.ids().filter(|&id| {
                let variable = &description.variables[id];
                variable.is_scalar()
                    && description.is_free_number(id)
                    && blocks.contains(&variable.block)
            });
            for id in singles.take(MOST_NAMED_VALUES) {
                let mut phrase = format!("{} = ", description.variables[id].name);
                solver.values[id]
                    .cells()
                    .for_each(|cell| description.variables[id].domain.write(cell, &mut phrase));
                self.label.push(phrase);
            }
        }
        self.label.append(&mut self.builder.label);
    }

    fn choose_recipe(&mut self, failures: usize) {
        let TestBuilder { generator, rng, .. } = self.builder;
        self.builder.recipe = if self.builder.is_in_a_test && self.recipe.are_tests_mixed {
            Cow::Owned(RecipeSampler { generator, size: Size::Tiny, rng }.any_recipe())
        } else if failures > 0 {
            Cow::Owned(self.recipe.after_failures(failures, generator, rng))
        } else {
            self.recipe.clone()
        };
    }

    fn try_section(&mut self, blocks: Range<usize>, failures: usize) -> Result<(), Stuck> {
        let description = &self.builder.generator.description;
        self.choose_recipe(failures);
        self.builder.make(blocks.clone())?;
        let start = self.input.len();
        self.builder.solver.values.write(description, blocks.clone(), &mut self.input);
        if self.would_be_misread(&self.input[start..]) {
            self.input.truncate(start);
            return Err(description.blocks[blocks.start].location);
        }
        Ok(())
    }

    /// Whether a reader would take a section's text for something else. It passes over a line of
    /// spaces, and stops at a test that looks like the input's end.
    fn would_be_misread(&self, section: &str) -> bool {
        let description = &self.builder.generator.description;
        let first_line = section.lines().next().unwrap_or_default();
        let looks_like_the_end =
            description.tests.as_ref().is_some_and(|tests| match &tests.terminator {
                Terminator::Counted => false,
                Terminator::Line(last) => {
                    first_line.is_empty() || first_line.split_whitespace().eq(last)
                }
                Terminator::EndOfInput => first_line.is_empty(),
            });
        let is_only_spaces = |line: &str| !line.is_empty() && line.trim_ascii().is_empty();
        let has_text = description.variables.iter().any(|variable| variable.is_text());
        (self.builder.is_in_a_test && looks_like_the_end)
            || (has_text && section.lines().any(is_only_spaces))
    }
}

impl<'a> Template<'a, Instance> {
    /// The template for one section of an input: 0 for the lines before the tests, and then each test.
    /// An example's tests are used round and round.
    fn for_section(self, index: usize) -> Template<'a, Values> {
        let section = |instance: &'a Instance| -> Option<&'a Values> {
            let Some(test) = index.checked_sub(1) else { return instance.sections.first() };
            instance.sections.get(1 + test.checked_rem(instance.sections.len() - 1)?)
        };
        match self {
            Template::None => Template::None,
            Template::Example(example) => {
                section(example).map_or(Template::None, Template::Example)
            }
            Template::Original(original) => {
                section(original).map_or(Template::None, Template::Original)
            }
        }
    }

    fn is_original(self) -> bool {
        matches!(self, Template::Original(_))
    }
}
