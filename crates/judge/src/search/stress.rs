//! The one stress loop.

use super::budget::Budget;
use super::feed::{Feed, Sources};
use super::finding::{Finding, Trouble};
use super::knowledge::Knowledge;
use super::pending::{MadeUp, Pending, Sequel, Worker};
use super::printed::Printed;
use super::reach::{reach, Reached};
use super::shares::Shares;
use super::shrinker::{Overflow, Shrinker};
use super::tally::{Tally, ENOUGH_CASES};
use super::{Progress, ShowProgress, EXAMPLES};
use crate::base::deadline::Deadline;
use crate::base::error::{bail, Result};
use crate::base::parallel::in_order;
use crate::format::{HashTable, Size, Slot};
use crate::problem::{Owner, Producer, Role, StoredCase, BRIEF_PATIENCE};
use crate::trial::{Case, Examiner, Failure, Manner, Origin, Outcome};
use std::ops::ControlFlow::{self, Break, Continue};
use std::sync::atomic::Ordering::Relaxed;
use std::sync::Arc;
use std::time::{Duration, Instant};

/// A search that finds a time-out ends after this long in all, or after a multiple of the time
/// limit if that is more.
const TIME_OUT_TOTAL: Duration = Duration::from_millis(11_500);
const TIME_OUT_LIMITS: u32 = 5;
/// How much of a search's time is kept for colliding keys, or a tenth of it if that is less.
const TIME_FOR_HACKS: Duration = Duration::from_millis(1500);
/// Within this many grown cases, each of a few counts has a turn at its bound.
const CASES_FOR_ALL_SIZES: usize = 400;
const OVERFLOW_SHRINKING: Duration = Duration::from_secs(3);

/// A search for a failing input.
pub struct Search<'a> {
    examiner: &'a Examiner<'a>,
    knowledge: Arc<Knowledge<'a>>,
    reference_owner: Owner,
    seed: u64,
    budget: Budget,
    started: Instant,
    /// The `--runs` that would get as far as this search has.
    runs_so_far: usize,
    next_made_up: usize,
    shares: Arc<Shares>,
    printed: Arc<Printed>,
    pub tally: Tally,
    pub found: Option<Finding>,
}

impl<'a> Search<'a> {
    pub fn new(examiner: &'a Examiner<'a>, seed: u64, budget: Budget) -> Search<'a> {
        let started = Instant::now();
        let problem = examiner.problem;
        let reference = problem.references().next();
        Search {
            examiner,
            knowledge: Knowledge::new(examiner.problem, examiner.jobs()).into(),
            reference_owner: reference.map_or(Owner::User, |first| problem.owner_of(first)),
            seed,
            budget,
            started,
            runs_so_far: 1,
            next_made_up: 0,
            shares: Arc::default(),
            printed: Arc::default(),
            tally: Tally::default(),
            found: None,
        }
    }

    pub fn spent(&self) -> Duration {
        self.started.elapsed()
    }

    /// Tries the given input, or else searches, up to the first failure.
    pub fn find(&mut self, given: Option<String>, progress: ShowProgress) -> Result<()> {
        match given {
            Some(input) => self.examine([Pending::Given(input)].into_iter(), progress)?,
            None => self.search(progress)?,
        }
        match &self.found {
            None => self.check_parts(1).and_then(|_| self.tally.check_variety()),
            Some(Finding { trouble: Trouble::Program(failure), .. }) => {
                self.check_empty_answer(failure)
            }
            Some(_) => Ok(()),
        }
    }

    /// Fails if the reference's empty answer cannot be believed. A brute force that prints nothing
    /// for one input may be right, but not one that never prints.
    fn check_empty_answer(&self, failure: &Failure) -> Result<()> {
        let is_empty = failure.answer.as_ref().is_some_and(|answer| answer.trim().is_empty());
        if !is_empty
            || !failure.fault.is_in_the_output()
            || self.tally.reference.has_printed_something()
            || self.examiner.blame.may_be_silent()
        {
            return Ok(());
        }
        let mut has_other_inputs = false;
        for input in self.knowledge.examples(self.budget.for_shrinking(self.started)) {
            has_other_inputs |= input != failure.input;
            let answer =
                self.examiner.answer_to(&Case::new(input, Origin::Given), Manner::SEARCH)?;
            if answer.is_some_and(|answer| !answer.trim().is_empty()) {
                return Ok(());
            }
        }
        if has_other_inputs {
            bail!("the reference printed nothing for any input. If nothing is right for one, store that as a case");
        }
        Ok(())
    }

    fn search(&mut self, progress: ShowProgress) -> Result<()> {
        let parts = &self.examiner.problem.parts;
        if !parts.structure.as_ref().is_some_and(|structure| structure.outdoes_samples()) {
            self.examine(parts.stored.cases.iter().map(Pending::Stored), progress)?;
            let reached = self.tally.stored + self.tally.invalid.len();
            self.tally.stored_unreached = parts.stored.cases.len() - reached;
        }
        if self.found.is_none() {
            self.examine(
                (0..EXAMPLES.min(self.most_generated())).map(Pending::Generated),
                progress,
            )?;
        }
        if self.found.is_none() {
            self.grow_and_generate(progress)?;
        }
        if self.found.is_none() && self.examiner.problem.site.has_hacks {
            self.try_hacks(progress)?;
        }
        if self.found.is_none() && parts.description.is_some() {
            self.tally.check_that_any_ran()?;
        }
        let has_own_inputs =
            parts.can_generate() || parts.stored.cases.iter().any(StoredCase::is_made);
        let had_no_time_to_grow =
            parts.validator.is_some() && self.budget.for_searching(self.started).has_passed();
        if self.found.is_none() && !has_own_inputs && self.tally.grown == 0 && !had_no_time_to_grow
        {
            return Err(self.examiner.problem.lacks(Role::Generator));
        }
        Ok(())
    }

    fn grow_and_generate(&mut self, progress: ShowProgress) -> Result<()> {
        let problem = self.examiner.problem;
        let runs = self.budget.runs.unwrap_or(usize::MAX);
        let knowledge = self.knowledge.clone();
        let shares = self.shares.clone();
        let mut deadline = self.budget.for_searching(self.started);
        if problem.site.has_hacks {
            deadline = deadline.less(deadline.cap(TIME_FOR_HACKS * 10) / 10);
        }
        let feed = Feed::new(Sources {
            knowledge: &knowledge,
            examples: self.tally.examples.clone(),
            is_written: problem.has_stated_bounds(),
            seed: self.seed,
            time_limit: self.examiner.submission.program.limits.time,
            generated: EXAMPLES..self.most_generated(),
            // A description is learnt from the first generated inputs.
            most_made_up: if runs >= EXAMPLES || problem.has_stated_bounds() { runs } else { 0 },
            deadline,
            shares: self.budget.has_a_time_limit().then_some(&*shares),
        });
        self.examine_until(deadline, feed, progress)
    }

    /// Tries keys that collide in a hash table. They come last, since any other failure is likelier
    /// to matter.
    fn try_hacks(&mut self, progress: ShowProgress) -> Result<()> {
        let Some(format) = self.knowledge.so_far() else { return Ok(()) };
        let first = self.next_made_up;
        let inputs = HashTable::ALL.into_iter().filter_map(|table| format.colliding(table));
        let pending = inputs.zip(first..).map(|(made, index)| {
            Pending::MadeUp(MadeUp {
                index,
                slot: Slot::New(Size::Largest),
                made: made.into(),
                report: None,
            })
        });
        self.examine(pending, progress)
    }

    fn most_generated(&self) -> usize {
        if self.examiner.problem.parts.generators.is_empty() {
            return 0;
        }
        self.budget.runs.unwrap_or(usize::MAX)
    }

    /// How large each count got. The list is empty where the format is not known.
    pub fn reach(&self) -> Vec<Reached> {
        self.knowledge.so_far().map_or(Vec::new(), |format| reach(&format, &self.tally))
    }

    /// Makes what was found as small as the problem's parts allow.
    pub fn reduce(&mut self, progress: ShowProgress) -> Result<()> {
        let parts = &self.examiner.problem.parts;
        let is_time_out = self.found.as_ref().is_some_and(|finding| finding.trouble.is_slow());
        let may_have_a_smaller = self.found.as_ref().is_some_and(|finding| {
            matches!(finding.trouble, Trouble::Program(_))
                && !matches!(finding.origin, Origin::Given)
        });
        if parts.validator.is_none() && may_have_a_smaller && !is_time_out {
            self.budget = self.budget.after_failure(self.tally.generator_turns(), self.spent());
            // Whatever goes wrong now, the failure that has been found still stands.
            let more =
                (self.tally.generator_turns()..self.most_generated()).map(Pending::Generated);
            let _ = self.examine(more, progress);
        }

        if self.found.as_ref().is_some_and(|finding| !self.is_repeatable(&finding.origin)) {
            self.found.as_mut().expect("it was just looked at").runs_to_repeat = None;
        }

        let mut deadline = self.budget.for_shrinking(self.started);
        if is_time_out && !self.budget.is_generous() {
            let limit = self.examiner.submission.program.limits.time;
            deadline = deadline.or_sooner(Deadline::at(
                self.started + TIME_OUT_TOTAL.max(TIME_OUT_LIMITS * limit),
            ));
        }
        let input = match (&self.found, &self.tally.overflow) {
            (Some(finding), _) => finding.trouble.input(),
            (None, Some(overflow)) => &overflow.input,
            (None, None) => return Ok(()),
        };
        let profile = self.found.as_ref().and_then(|finding| finding.origin.profile());
        let by_recipe =
            profile.and_then(|profile| self.knowledge.so_far()?.smaller_by_recipe(profile));
        let mut steps = Vec::from_iter(by_recipe);
        steps.extend(self.knowledge.steps(input, &self.tally.examples, deadline)?);
        let shrinker = Shrinker {
            examiner: self.examiner,
            steps: &steps,
            is_patient: self.budget.is_generous(),
            progress,
        };
        match &mut self.found {
            Some(finding) => finding.finish(&shrinker, deadline),
            None => self.shrink_overflow(
                &shrinker,
                deadline.or_sooner(Deadline::after(OVERFLOW_SHRINKING)),
            ),
        }
    }

    /// Whether the seed would give this input again. Most people's generators ignore theirs, and
    /// then print either something new each time, or the same for any seed until the clock moves
    /// on.
    fn is_repeatable(&self, origin: &Origin) -> bool {
        if self.shares.have_left_any_out()
            || origin.profile().is_some_and(|profile| profile.is_by_the_clock)
        {
            return false;
        }
        let Origin::Generated { generator, producer: Producer::Program { seed, .. }, .. } = origin
        else {
            return true;
        };
        let generator = &self.examiner.problem.parts.generators[*generator];
        let [first, again, next] = [*seed, *seed, seed.wrapping_add(1)].map(|seed| {
            generator.generate(seed, BRIEF_PATIENCE.into()).ok().map(|generated| generated.input)
        });
        first == again && first != next
    }

    fn shrink_overflow(&mut self, shrinker: &Shrinker, deadline: Deadline) -> Result<()> {
        let Some(overflow) = &mut self.tally.overflow else { return Ok(()) };
        let manner = Manner { is_output_judged: false, is_checked: true, ..Manner::SEARCH };
        let shrunk = shrinker.shrink(&overflow.input, manner, deadline, |outcome| {
            let Outcome::Passed(clean) = outcome else { return None };
            let sighting =
                clean.overflow.filter(|sighting| sighting.line == overflow.sighting.line)?;
            Some(Overflow { sighting, input: clean.input })
        })?;
        if let Some(smaller) = shrunk.smallest {
            *overflow = smaller;
        }
        Ok(())
    }

    fn examine<'b>(
        &mut self,
        inputs: impl Iterator<Item = Pending<'b>> + Send,
        progress: ShowProgress,
    ) -> Result<()> {
        self.examine_until(self.budget.for_searching(self.started), inputs, progress)
    }

    /// Examines inputs until the deadline. It stops at a finding, unless it began with one: then it
    /// looks for smaller ones.
    fn examine_until<'b>(
        &mut self,
        deadline: Deadline,
        inputs: impl Iterator<Item = Pending<'b>> + Send,
        progress: ShowProgress,
    ) -> Result<()> {
        let examiner = self.examiner;
        let pool = &examiner.submission.workshop.pool;
        let in_time = inputs.take_while(|pending| pending.is_first() || !deadline.has_passed());
        let worker = Worker {
            examiner,
            deadline,
            shares: &self.shares.clone(),
            is_reference_the_users: self.reference_owner == Owner::User,
            printed: &self.printed.clone(),
            seed: self.seed,
            bytes_to_beat: self.bytes_to_beat().into(),
        };
        let ended = in_order(
            examiner.jobs(),
            in_time,
            |pending| worker.examine(pending),
            |examined| {
                let flow = examined.and_then(|examined| self.take(examined));
                worker.bytes_to_beat.store(self.bytes_to_beat(), Relaxed);
                let cases = self.tally.generated + self.tally.stored + self.tally.grown;
                progress(Progress::Searching { cases, spent: self.spent() });
                if !matches!(flow, Ok(Continue(()))) {
                    pool.call_off();
                }
                flow
            },
        );
        pool.resume()?;
        ended
    }

    fn take(&mut self, sequel: Sequel) -> Result<ControlFlow<()>> {
        match sequel {
            // It was run only because its worker overtook that of the first copy.
            Sequel::Case(Origin::Generated { index, generator, .. }, outcome)
                if self.printed.is_a_repeat(index) && !outcome.has_a_failure() =>
            {
                self.tally.count_repeat(generator);
            }
            Sequel::Case(origin, outcome) => return self.take_outcome(origin, *outcome),
            Sequel::NoShorter => self.tally.generated += 1,
            Sequel::Repeat(generator) => self.tally.count_repeat(generator),
            Sequel::Exhausted => self.tally.is_exhausted = true,
            Sequel::Nothing => {}
        }
        Ok(Continue(()))
    }

    fn take_outcome(&mut self, origin: Origin, outcome: Outcome) -> Result<ControlFlow<()>> {
        self.runs_so_far = self.runs_so_far.max(match origin {
            Origin::Generated { index, .. } => index + 1,
            Origin::MadeUp { index, .. } if self.examiner.problem.has_stated_bounds() => index + 1,
            Origin::MadeUp { index, .. } => EXAMPLES.max(index + 1),
            Origin::Given | Origin::Stored(_) | Origin::Shrunk => 1,
        });
        if let Origin::MadeUp { index, .. } = origin {
            self.next_made_up = index + 1;
            self.tally.has_tried_all_sizes = index >= CASES_FOR_ALL_SIZES;
        }
        match self.tally.count(&origin, outcome, self.reference_owner)? {
            Some(trouble) => Ok(self.take_trouble(origin, trouble)),
            None => self.check_parts(ENOUGH_CASES),
        }
    }

    /// Looks at what the cases so far say of the parts, where there are `enough` to be sure.
    fn check_parts(&mut self, enough: usize) -> Result<ControlFlow<()>> {
        self.tally.check_parts(enough, self.examiner.blame.may_be_silent())?;
        Ok(match self.tally.reference.take_bug(enough) {
            Some((origin, crash)) => self.take_trouble(origin, Trouble::Problem(crash)),
            None => Continue(()),
        })
    }

    /// Makes some trouble the finding. After the first finding, only a smaller failure of the
    /// program takes its place.
    fn take_trouble(&mut self, origin: Origin, trouble: Trouble) -> ControlFlow<()> {
        self.knowledge.call_off();
        let finding = Finding::new(trouble, origin, self.runs_so_far);
        if self.found.is_none() {
            self.found = Some(finding);
            return Break(());
        } else if matches!(finding.trouble, Trouble::Program(_))
            && finding.first_bytes < self.bytes_to_beat()
        {
            self.found = Some(Finding { is_replacement: true, ..finding });
        }
        Continue(())
    }

    fn bytes_to_beat(&self) -> usize {
        self.found.as_ref().map_or(usize::MAX, |finding| finding.first_bytes)
    }
}
