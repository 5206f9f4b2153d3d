//! Makes a whole input: what comes before the tests, and then each test.

use super::blueprint::Blueprint;
use super::draft::{Draft, Guide};
use super::plan::{Plan, Scale, COPIED, MOST_BYTES};
use crate::base::random::Rng;
use crate::format::counts::Counts;
use crate::format::description::{Meaning, Terminator};
use crate::format::instance::{Instance, Values};
use crate::format::interval::{Interval, Operator};
use crate::format::profile::{Extent, Made, Profile};
use crate::format::solve::{Solver, Stuck};
use crate::format::term::Term;
use std::ops::Range;

/// For a rule that is kept by luck alone, each test gets so many tries, and so does the whole.
const TEST_TRIES: usize = 120;
const WHOLE_TRIES: usize = 60;
/// The cells of all tries together.
const MOST_WORK: usize = 40_000_000;
/// A story names the fills of only so many lists.
const LONGEST_STORY: usize = 3;

/// What an input takes after.
#[derive(Clone, Copy)]
enum Guides<'a> {
    Example(Option<&'a Instance>),
    Original(&'a Instance),
}

impl Blueprint {
    /// Where the plan cannot be kept, it makes something smaller or plainer.
    pub(in crate::format) fn make(
        &self,
        plan: Plan,
        example: Option<&Instance>,
        seed: u64,
    ) -> Result<Made, Stuck> {
        let mut draft = self.draft(plan, seed);
        let mut made = self.attempt(&mut draft, plan, Guides::Example(example));
        for _ in 1..WHOLE_TRIES {
            if made.is_ok() || draft.work > MOST_WORK {
                break;
            }
            let plan = Plan::random(&mut draft.rng);
            made = self.attempt(&mut draft, plan, Guides::Example(example));
        }
        made
    }

    /// The same without turning to another plan in the end.
    pub(in crate::format) fn make_once(
        &self,
        plan: Plan,
        example: Option<&Instance>,
        seed: u64,
    ) -> Option<Made> {
        self.attempt(&mut self.draft(plan, seed), plan, Guides::Example(example)).ok()
    }

    /// The valid input that is nearest to an instance, if the rules lead to one.
    pub(in crate::format) fn mended(&self, instance: &Instance) -> Option<String> {
        if !instance.rest.is_empty() {
            return None;
        }
        let tests = Scale::Near(instance.sections.len() as i128 - 1);
        let plan = Plan { tests, ..Plan::new(Scale::SMALLEST, COPIED) };
        let made = self.attempt(&mut self.draft(plan, 0), plan, Guides::Original(instance));
        made.ok().map(|made| made.input)
    }

    /// Whether even the smallest input is larger than any that is made.
    pub(in crate::format) fn is_too_large(&self) -> bool {
        let tests =
            self.description.tests.as_ref().map_or(Term::Constant(0), |tests| tests.count.clone());
        let bytes =
            tests.times(self.test_bytes.clone()).with(Operator::Add, self.head_bytes.clone());
        self.description.widest_range(&bytes).least > MOST_BYTES as i128
    }

    fn draft(&self, plan: Plan, seed: u64) -> Draft<'_> {
        Draft {
            blueprint: self,
            solver: Solver::new(&self.description, &self.head),
            plan,
            guide: Guide::None,
            rng: Rng::new(seed),
            is_in_a_test: false,
            room: 0,
            work: 0,
            pending: Vec::new(),
            story: Vec::new(),
        }
    }

    fn attempt<'a>(
        &'a self,
        draft: &mut Draft<'a>,
        plan: Plan,
        guides: Guides<'a>,
    ) -> Result<Made, Stuck> {
        let description = &self.description;
        draft.solver = Solver::new(description, &self.head);
        draft.is_in_a_test = false;
        draft.room = plan.most_bytes;
        let mut writer = Writer {
            draft,
            plan,
            guides,
            input: String::new(),
            counts: Counts::default(),
            extent: Extent::default(),
            story: Vec::new(),
        };
        writer.section(description.head_blocks(), 0)?;
        let tests = writer.tests()?;
        let Writer { mut input, mut counts, extent, story, .. } = writer;
        let end = description.totals_block();
        description.check_block(&mut draft.solver.values, end).map_err(|breach| breach.rule)?;
        counts.note(description, &self.sizes, &draft.solver.values, end..end + 1);
        description.write_terminator(&mut input);
        input.shrink_to_fit();
        // A line of one kind may read as another.
        if let Some(block) = description.blocks.iter().find(|block| block.kinds.len() > 1) {
            description.validate(&input).map_err(|_| block.spot)?;
        }
        let phrases = counts.phrases().chain(story.into_iter().take(LONGEST_STORY));
        let story = phrases.collect::<Vec<_>>().join(", ");
        Ok(Made { input, profile: Profile { story, counts, extent, tests, has_many_tests: false } })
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
    plan: Plan,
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
        self.draft.room = self.plan.most_bytes.saturating_sub(self.input.len()) / count.max(1);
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
        self.draft.guide = guide;
        while let Err(stuck) = self.try_section(blocks.clone(), failures) {
            failures += 1;
            self.draft.solver.values.clear(description, blocks.clone());
            if failures == tries || self.draft.work > MOST_WORK {
                return Err(stuck);
            }
            self.draft.solver.unfinished.clone_from(&before);
        }
        self.extent.note(description, &self.draft.solver.values, blocks.clone());
        self.counts.note(
            description,
            &self.draft.blueprint.sizes,
            &self.draft.solver.values,
            blocks,
        );
        if index <= 1 {
            self.story.append(&mut self.draft.story);
        }
        Ok(())
    }

    fn try_section(&mut self, blocks: Range<usize>, failures: usize) -> Result<(), Stuck> {
        let description = &self.draft.blueprint.description;
        self.draft.plan = self.plan.after_failures(failures, &mut self.draft.rng);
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
