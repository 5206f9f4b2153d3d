//! The one stress loop.

use super::budget::{Budget, Deadline};
use super::finding::Finding;
use super::grow;
use super::knowledge::Knowledge;
use super::pending::{mixed, Pending, Sequel, Worker};
use super::reach::{reach, Reached};
use super::shrinker::{Shrinker, Try};
use super::tally::{check_generator, Origin, Overflow, Tally};
use super::{Progress, ShowProgress, EXAMPLES};
use crate::base::error::Result;
use crate::base::parallel::{self, in_order};
use crate::check::sanitizer::Gravity;
use crate::problem::{Role, StoredCase};
use crate::trial::{Examiner, Outcome, Suspect};
use std::ops::ControlFlow::{self, Break, Continue};
use std::sync::atomic::Ordering::Relaxed;
use std::sync::Arc;
use std::time::{Duration, Instant};

/// A time-out is done with after so long, or after so many times the limit if that is more.
const TIME_OUT_TOTAL: Duration = Duration::from_millis(11_500);
const TIME_OUT_LIMITS: u32 = 5;
/// How many random inputs are grown where a problem has no generator to keep the search going.
const RANDOM_WITHOUT_GENERATOR: usize = 500;
const OVERFLOW_SHRINKING: Duration = Duration::from_secs(3);

/// A search for a failing input.
pub struct Search<'a> {
    examiner: &'a Examiner<'a>,
    knowledge: Arc<Knowledge<'a>>,
    seed: u64,
    budget: Budget,
    started: Instant,
    /// The `--runs` that would get as far as this search has.
    runs_so_far: usize,
    pub tally: Tally,
    pub found: Option<Finding>,
}

impl<'a> Search<'a> {
    pub fn new(examiner: &'a Examiner<'a>, seed: u64, budget: Budget) -> Search<'a> {
        let started = Instant::now();
        Search {
            examiner,
            knowledge: Knowledge::new(examiner.problem, examiner.jobs()).into(),
            seed,
            budget,
            started,
            runs_so_far: 1,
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
        if self.found.is_none() {
            self.tally.check_parts_at_the_end(self.examiner.blame.may_be_silent())?;
        }
        Ok(())
    }

    fn search(&mut self, progress: ShowProgress) -> Result<()> {
        let parts = &self.examiner.problem.parts;
        if !parts.structure.as_ref().is_some_and(|structure| structure.outdoes_samples()) {
            self.examine(parts.stored.cases.iter().map(Pending::Stored), progress)?;
        }
        if self.found.is_none() {
            let check = |generator: &Arc<_>| check_generator(&**generator, self.seed);
            parallel::map(self.examiner.jobs(), parts.generators.iter(), check)?;
            self.examine(
                (0..EXAMPLES.min(self.most_generated())).map(Pending::Generated),
                progress,
            )?;
        }
        if self.found.is_none() {
            self.grow_and_generate(progress)?;
        }
        let has_own_inputs =
            !parts.generators.is_empty() || parts.stored.cases.iter().any(StoredCase::is_made);
        if self.found.is_none() && !has_own_inputs && self.tally.grown == 0 {
            return Err(self.examiner.problem.lacks(Role::Generator));
        }
        Ok(())
    }

    fn grow_and_generate(&mut self, progress: ShowProgress) -> Result<()> {
        let problem = self.examiner.problem;
        let at_random = if problem.has_stated_bounds() {
            0 // Its generator makes those.
        } else if problem.parts.generators.is_empty() {
            RANDOM_WITHOUT_GENERATOR
        } else {
            usize::MAX
        };
        let deadline = self.budget.for_searching(self.started);
        let examples = self.tally.examples.clone();
        let grown = grow::cases(self.knowledge.clone(), examples, self.seed, at_random, deadline);
        let runs = self.budget.runs.unwrap_or(usize::MAX);
        let grown = grown.take(if runs >= EXAMPLES { runs } else { 0 });
        self.examine(mixed(EXAMPLES..self.most_generated(), grown), progress)
    }

    fn most_generated(&self) -> usize {
        if self.examiner.problem.parts.generators.is_empty() {
            return 0;
        }
        self.budget.runs.unwrap_or(usize::MAX)
    }

    /// How large each count got. It is empty where the format is not known.
    pub fn reach(&self) -> Vec<Reached> {
        self.knowledge.so_far().map_or(Vec::new(), |format| reach(&format, &self.tally))
    }

    /// Makes what was found as small as the problem's parts allow.
    pub fn reduce(&mut self, progress: ShowProgress) -> Result<()> {
        let parts = &self.examiner.problem.parts;
        let is_time_out = self.found.as_ref().is_some_and(Finding::is_time_out);
        let is_generated =
            matches!(&self.found, Some(Finding { origin, .. }) if !matches!(origin, Origin::Given));
        if parts.validator.is_none() && is_generated && !is_time_out {
            self.budget = self.budget.after_failure(self.tally.generated, self.spent());
            self.examine(
                (self.tally.generated..self.most_generated()).map(Pending::Generated),
                progress,
            )?;
        }

        let mut deadline = self.budget.for_shrinking(self.started);
        if is_time_out && !self.budget.is_generous() {
            let limit = self.examiner.submission.program.limits.time;
            deadline = deadline.or_sooner(Deadline::at(
                self.started + TIME_OUT_TOTAL.max(TIME_OUT_LIMITS * limit),
            ));
        }
        let input = match (&self.found, &self.tally.overflow) {
            (Some(finding), _) => &finding.failure.input,
            (None, Some(overflow)) => &overflow.input,
            (None, None) => return Ok(()),
        };
        let steps = &self.knowledge.steps(input, &self.tally.examples, deadline)?;
        let shrinker = Shrinker {
            examiner: self.examiner,
            steps,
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

    fn shrink_overflow(&mut self, shrinker: &Shrinker, deadline: Deadline) -> Result<()> {
        let Some(overflow) = &mut self.tally.overflow else { return Ok(()) };
        let shrunk = shrinker.shrink(&overflow.input, deadline, |input| {
            let seen = self.examiner.submission.sightings(&input)?.unwrap_or_default();
            let same = seen.into_iter().find(|sighting| {
                sighting.gravity == Gravity::Overflow && sighting.line == overflow.sighting.line
            });
            Ok(same.map_or(Try::Passes, |sighting| Try::Fails(Overflow { sighting, input })))
        })?;
        if let Some(smaller) = shrunk.smallest {
            *overflow = smaller;
        }
        Ok(())
    }

    /// The loop. It stops at a failure, unless it began with one: then it looks for smaller ones.
    fn examine(
        &mut self,
        mut inputs: impl Iterator<Item = Pending<'a>> + Send,
        progress: ShowProgress,
    ) -> Result<()> {
        while let Some((origin, suspect)) = self.examine_side_by_side(&mut inputs, progress)? {
            let outcome = self.examiner.confirm(suspect)?;
            if self.take(origin, outcome)?.is_break() {
                break;
            }
        }
        Ok(())
    }

    /// It breaks off at a time-out, which must be confirmed with nothing else running.
    fn examine_side_by_side(
        &mut self,
        inputs: impl Iterator<Item = Pending<'a>> + Send,
        progress: ShowProgress,
    ) -> Result<Option<(Origin, Suspect)>> {
        let examiner = self.examiner;
        let pool = &examiner.submission.workshop.pool;
        let deadline = self.budget.for_searching(self.started);
        let in_time = inputs.take_while(|pending| {
            matches!(pending, Pending::Generated(0) | Pending::Given(_)) || !deadline.has_passed()
        });
        let worker =
            Worker { examiner, seed: self.seed, bytes_to_beat: self.bytes_to_beat().into() };
        let mut slow = None;
        let ended = in_order(
            examiner.jobs(),
            in_time,
            |pending| worker.examine(pending),
            |examined| {
                let flow = examined.and_then(|examined| self.take_or_hold(examined, &mut slow));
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
        ended.map(|()| slow)
    }

    /// A time-out is held back in `slow`, and ends the round.
    fn take_or_hold(
        &mut self,
        sequel: Sequel,
        slow: &mut Option<(Origin, Suspect)>,
    ) -> Result<ControlFlow<()>> {
        match sequel {
            Sequel::Case(origin, outcome) => match *outcome {
                Outcome::Slow(suspect) => {
                    *slow = Some((origin, suspect));
                    return Ok(Break(()));
                }
                outcome => return self.take(origin, outcome),
            },
            Sequel::NoShorter => self.tally.generated += 1,
            Sequel::AllSizesTried => self.tally.has_tried_all_sizes = true,
            Sequel::Nothing => {}
        }
        Ok(Continue(()))
    }

    fn bytes_to_beat(&self) -> usize {
        self.found.as_ref().map_or(usize::MAX, |finding| finding.first_bytes)
    }

    fn take(&mut self, origin: Origin, outcome: Outcome) -> Result<ControlFlow<()>> {
        self.runs_so_far = self.runs_so_far.max(match origin {
            Origin::Generated { index, .. } => index + 1,
            Origin::Grown { index, .. } => EXAMPLES.max(index + 1),
            Origin::Given | Origin::Stored(_) => 1,
        });
        self.tally.count(&origin, &outcome)?;
        self.tally.check_parts(self.examiner.blame.may_be_silent())?;
        let Outcome::Failed(failure) = outcome else { return Ok(Continue(())) };
        self.knowledge.call_off();
        let is_first = self.found.is_none();
        if failure.input.len() < self.bytes_to_beat() {
            let finding = Finding::new(failure, origin, self.runs_so_far);
            self.found = Some(Finding { is_replacement: !is_first, ..finding });
        }
        Ok(if is_first { Break(()) } else { Continue(()) })
    }
}
