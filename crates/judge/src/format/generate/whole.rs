//! Makes a whole input: what comes before the tests, and then each test.

use super::blueprint::Blueprint;
use super::draft::{Draft, Guide};
use super::draw::{Drawer, Size, TRIES_UNTIL_TINY};
use super::recipe::{Recipe, Scale, Style, MOST_BYTES};
use crate::base::random::Rng;
use crate::format::counts::Counts;
use crate::format::description::{Meaning, Terminator};
use crate::format::instance::{Instance, Values};
use crate::format::interval::{Interval, Operator};
use crate::format::profile::{Extent, Made, Profile};
use crate::format::solve::{Solver, Stuck};
use std::borrow::Cow;
use std::ops::Range;

/// For a rule that is kept by luck alone, each test gets so many tries, and so does the whole.
const TEST_TRIES: usize = 120;
const WHOLE_TRIES: usize = 60;
/// The cells of all tries together.
const MOST_WORK: usize = 40_000_000;
/// The solver's steps for the last tries of a test or of the whole, which are tiny.
const STEPS_FOR_TINY_TRIES: usize = 500_000;
/// With no counts to name, a story has the values of so many names.
const MOST_NAMED_VALUES: usize = 4;

/// A rule that no try could keep, with the steps that the solver took for them.
pub struct Unmet {
    pub rule: Stuck,
    pub steps: usize,
}

/// What an input takes after.
#[derive(Clone, Copy)]
enum Guides<'a> {
    Example(Option<&'a Instance>),
    Original(&'a Instance),
}

impl Blueprint {
    /// Where the recipe cannot be kept, it makes something smaller or plainer.
    pub(in crate::format) fn make(
        &self,
        recipe: &Recipe,
        examples: &[Instance],
        seed: u64,
    ) -> Result<Made, Unmet> {
        let mut draft = self.draft(recipe, examples, seed);
        let guides = Guides::Example(examples.get(draft.rng.below(examples.len())));
        let mut made = self.attempt(&mut draft, guides);
        let mut steps = draft.solver.steps.get();
        let most_steps = steps + STEPS_FOR_TINY_TRIES;
        for _ in 1..WHOLE_TRIES {
            if made.is_ok() || draft.work > MOST_WORK || steps > most_steps {
                break;
            }
            let tiny =
                Drawer { blueprint: self, size: Size::Tiny, rng: &mut draft.rng }.any_recipe();
            draft.recipe = Cow::Owned(tiny);
            made = self.attempt(&mut draft, guides);
            steps += draft.solver.steps.get();
        }
        made.map_err(|rule| Unmet { rule, steps })
    }

    /// The same without turning to another recipe in the end.
    pub(in crate::format) fn make_once(
        &self,
        recipe: &Recipe,
        examples: &[Instance],
        seed: u64,
    ) -> Option<Made> {
        self.attempt(&mut self.draft(recipe, examples, seed), Guides::Example(examples.first()))
            .ok()
    }

    /// The valid input that is nearest to an instance, if the rules lead to one.
    pub(in crate::format) fn mended(&self, instance: &Instance) -> Option<Made> {
        if !instance.rest.is_empty() {
            return None;
        }
        let tests = Scale::Near(instance.sections.len() as i128 - 1);
        let recipe =
            Recipe { tests, ..Recipe::plain(&self.description, Scale::SMALLEST, Style::COPIED) };
        self.attempt(&mut self.draft(&recipe, &[], 0), Guides::Original(instance)).ok()
    }

    fn draft<'a>(&'a self, recipe: &'a Recipe, examples: &'a [Instance], seed: u64) -> Draft<'a> {
        Draft {
            blueprint: self,
            solver: Solver::new(&self.description, &self.head),
            recipe: Cow::Borrowed(recipe),
            examples,
            guide: Guide::None,
            rng: Rng::new(seed),
            test_seed: 0,
            is_in_a_test: false,
            room: 0,
            work: 0,
            most_steps: 0,
            pending: Vec::new(),
            word_copies: Vec::new(),
            story: Vec::new(),
        }
    }

    fn attempt<'a>(&'a self, draft: &mut Draft<'a>, guides: Guides<'a>) -> Result<Made, Stuck> {
        let description = &self.description;
        draft.solver = Solver::new(description, &self.head);
        draft.is_in_a_test = false;
        draft.room = draft.recipe.most_bytes;
        let mut writer = Writer {
            recipe: draft.recipe.clone(),
            draft,
            guides,
            input: String::new(),
            counts: Counts::default(),
            extent: Extent::default(),
            story: Vec::new(),
        };
        writer.section(description.head_blocks(), 0)?;
        let tests = writer.tests()?;
        let Writer { mut input, mut counts, extent, story, recipe, .. } = writer;
        let end = description.totals_block();
        description.check_block(&mut draft.solver.values, end).map_err(|breach| breach.rule)?;
        counts.note(description, &self.sizes, &draft.solver.values, end..end + 1);
        description.write_terminator(&mut input);
        input.shrink_to_fit();
        // A line of one kind may read as another.
        if let Some(block) = description.blocks.iter().find(|block| block.kinds.len() > 1) {
            description.validate(&input).map_err(|_| block.spot)?;
        }
        let story = counts.phrases().chain(story).collect::<Vec<_>>().join(", ");
        let recipe = matches!(guides, Guides::Example(_)).then(|| recipe.into_owned());
        Ok(Made {
            input,
            profile: Profile { story, counts, extent, tests, recipe, ..Profile::default() },
        })
    }
}

/// How much of a sum over all tests one test takes.
#[derive(Clone, Copy, PartialEq)]
enum Share {
    Even,
    /// Where no test comes to just that. The last one makes up for it.
    AtMostEven,
}

struct Writer<'a, 'blueprint> {
    draft: &'a mut Draft<'blueprint>,
    recipe: Cow<'blueprint, Recipe>,
    guides: Guides<'blueprint>,
    input: String,
    counts: Counts,
    extent: Extent,
    story: Vec<String>,
}

impl Writer<'_, '_> {
    /// Makes and writes all the tests, and tells how many.
    fn tests(&mut self) -> Result<usize, Stuck> {
        let blueprint = self.draft.blueprint;
        let description = &blueprint.description;
        let Some(tests) = &description.tests else { return Ok(0) };
        let stuck = description.blocks[tests.first_block].spot;
        let count = self.draft.solver.scope().exact(&tests.count).ok_or(stuck)?;
        let count =
            usize::try_from(count).ok().filter(|&count| count <= MOST_BYTES).ok_or(stuck)?;
        self.draft.is_in_a_test = true;
        self.draft.solver.network = &blueprint.test;
        self.draft.room = self.recipe.most_bytes.saturating_sub(self.input.len()) / count.max(1);
        let before = self.draft.solver.unfinished.clone();
        for test in 0..count {
            self.draft.solver.unfinished.clone_from(&before);
            let has_shares = self.share_sums(count - test, Share::Even);
            if let Err(stuck) = self.section(description.test_blocks(), 1 + test) {
                if !has_shares {
                    return Err(stuck);
                }
                self.draft.solver.unfinished.clone_from(&before);
                self.share_sums(count - test, Share::AtMostEven);
                self.section(description.test_blocks(), 1 + test)?;
            }
            description.count_test(&mut self.draft.solver.values);
            self.draft.solver.values.clear(description, description.test_blocks());
        }
        Ok(count)
    }

    /// Gives the next test its share of what is left of each sum over all tests, if there are any.
    fn share_sums(&mut self, tests_left: usize, share: Share) -> bool {
        let description = &self.draft.blueprint.description;
        let solver = &mut self.draft.solver;
        let totals = description.in_block(description.totals_block());
        let sums = totals.filter(|&id| description.variables[id].meaning != Meaning::Tests);
        for id in sums.clone() {
            let spent = Interval::only(solver.values[id].first().unwrap_or(0));
            let left = solver.range_of(id).apply(Operator::Subtract, spent);
            let mut allowed = left.apply(Operator::Divide, Interval::only(tests_left as i128));
            if share == Share::AtMostEven && tests_left > 1 {
                allowed.least = i128::MIN;
            }
            if matches!(self.guides, Guides::Original(_)) {
                allowed.most = left.most;
            }
            solver.unfinished.ranges[id] = allowed;
        }
        sums.count() > 0
    }

    fn section(&mut self, blocks: Range<usize>, index: usize) -> Result<(), Stuck> {
        let description = &self.draft.blueprint.description;
        let (guide, tries) = self.guides.for_section(index);
        let before = self.draft.solver.unfinished.clone();
        let mut failures = 0;
        let mut most_steps = usize::MAX;
        self.draft.guide = guide;
        while let Err(stuck) = self.try_section(blocks.clone(), failures) {
            failures += 1;
            self.draft.solver.values.clear(description, blocks.clone());
            let steps = self.draft.solver.steps.get();
            if failures == TRIES_UNTIL_TINY {
                most_steps = steps + STEPS_FOR_TINY_TRIES;
            }
            if failures == tries || self.draft.work > MOST_WORK || steps > most_steps {
                return Err(stuck);
            }
            self.draft.solver.unfinished.clone_from(&before);
        }
        self.extent.note(description, &self.draft.solver.values, blocks.clone());
        self.counts.note(
            description,
            &self.draft.blueprint.sizes,
            &self.draft.solver.values,
            blocks.clone(),
        );
        if index <= 1 {
            self.tell(blocks);
        }
        Ok(())
    }

    /// Adds to the story what these blocks are like.
    fn tell(&mut self, blocks: Range<usize>) {
        let Draft { blueprint, solver, .. } = &*self.draft;
        let description = &blueprint.description;
        if self.draft.is_in_a_test && self.recipe.are_tests_mixed {
            return self.story.push("each test of another kind".into());
        } else if blueprint.sizes.iter().all(|&id| Some(id) == description.test_count()) {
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
                self.story.push(phrase);
            }
        }
        self.story.append(&mut self.draft.story);
    }

    fn choose_recipe(&mut self, failures: usize) {
        let Draft { blueprint, rng, .. } = self.draft;
        self.draft.recipe = if self.draft.is_in_a_test && self.recipe.are_tests_mixed {
            Cow::Owned(Drawer { blueprint, size: Size::Tiny, rng }.any_recipe())
        } else if failures > 0 {
            Cow::Owned(self.recipe.after_failures(failures, blueprint, rng))
        } else {
            self.recipe.clone()
        };
    }

    fn try_section(&mut self, blocks: Range<usize>, failures: usize) -> Result<(), Stuck> {
        let description = &self.draft.blueprint.description;
        self.choose_recipe(failures);
        self.draft.make(blocks.clone())?;
        let start = self.input.len();
        self.draft.solver.values.write(description, blocks.clone(), &mut self.input);
        if self.would_be_misread(&self.input[start..]) {
            self.input.truncate(start);
            return Err(description.blocks[blocks.start].spot);
        }
        Ok(())
    }

    /// A reader passes over a line of spaces, and stops where a test begins as the input's end does.
    fn would_be_misread(&self, section: &str) -> bool {
        let description = &self.draft.blueprint.description;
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
        (self.draft.is_in_a_test && looks_like_the_end)
            || (has_text && section.lines().any(is_only_spaces))
    }
}

impl<'a> Guides<'a> {
    /// With the number of tries that it gets.
    fn for_section(self, index: usize) -> (Guide<'a>, usize) {
        let section = |instance: &'a Instance| -> Option<&'a Values> {
            let Some(test) = index.checked_sub(1) else { return instance.sections.first() };
            instance.sections.get(1 + test.checked_rem(instance.sections.len() - 1)?)
        };
        match self {
            Guides::Example(example) => {
                (example.and_then(section).map_or(Guide::None, Guide::Example), TEST_TRIES)
            }
            Guides::Original(original) => {
                (section(original).map_or(Guide::None, Guide::Original), 1)
            }
        }
    }
}
