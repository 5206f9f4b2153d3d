//! A failure that the search has found: it is shrunk, and then tried again.

use super::budget::Deadline;
use super::shrinker::{Shrinker, Shrunk, Try};
use super::tally::Origin;
use crate::base::error::Result;
use crate::check::verdict::{Fault, Verdict};
use crate::run::{Ending, Task};
use crate::trial::{Case, Examiner, Failure, Outcome, Trust};
use std::time::Duration;

/// How often a failure is run again, to see whether it is always the same.
const RERUNS: usize = 3;
/// The most that is spent on looking for a smaller input that times out.
const TIME_OUT_SHRINKING: Duration = Duration::from_millis(2500);

/// A failure, with how it was found and what became of it.
pub struct Finding {
    pub failure: Failure,
    pub origin: Origin,
    /// Whether it took the place of a larger failure, which was announced.
    pub is_replacement: bool,
    pub first_bytes: usize,
    /// The `--runs` that finds it again.
    pub runs_to_repeat: usize,
    /// `None` where the problem has no validator.
    pub shrinking: Option<Shrinking>,
    pub flakiness: Option<Flakiness>,
    /// The reference, where nothing else vouches for the answer to a made-up input.
    pub lone_witness: Option<String>,
}

/// How shrinking went.
#[derive(Clone, Copy)]
pub struct Shrinking {
    /// Of the program.
    pub runs: usize,
    pub has_helped: bool,
    pub is_cut_short: bool,
}

/// What the program did when it was run on the failing input again.
pub enum Flakiness {
    Got(Verdict),
    PrintedOtherwise,
}

impl Finding {
    pub(super) fn new(failure: Failure, origin: Origin, runs_to_repeat: usize) -> Finding {
        Finding {
            first_bytes: failure.input.len(),
            failure,
            origin,
            is_replacement: false,
            runs_to_repeat,
            shrinking: None,
            flakiness: None,
            lone_witness: None,
        }
    }

    pub(super) fn is_time_out(&self) -> bool {
        self.failure.fault.verdict() == Verdict::TimeLimit
    }

    pub(super) fn finish(&mut self, shrinker: &Shrinker, deadline: Deadline) -> Result<()> {
        let examiner = shrinker.examiner;
        if examiner.problem.parts.validator.is_some() {
            let shrunk = if self.is_time_out() {
                self.shrink_time_out(shrinker, deadline)?
            } else {
                self.shrink(shrinker, deadline)?
            };
            let Shrunk { smallest, runs, is_cut_short } = shrunk;
            self.shrinking = Some(Shrinking { runs, has_helped: smallest.is_some(), is_cut_short });
            if let Some(smaller) = smallest {
                self.failure = smaller;
            }
        }
        if !self.is_time_out() {
            self.flakiness = self.rerun(examiner, deadline)?;
        }
        if self.origin.is_made_up() || self.shrinking.is_some_and(|shrinking| shrinking.has_helped)
        {
            self.lone_witness = examiner.blame.lone_witness(&self.failure)?;
        }
        Ok(())
    }

    fn shrink(&self, shrinker: &Shrinker, deadline: Deadline) -> Result<Shrunk<Failure>> {
        let is_checked = matches!(self.failure.fault, Fault::BadAccess(_));
        let deadline = deadline.less(self.failure.run.usage.time);
        shrinker.shrink(&self.failure.input, deadline, |input| {
            let case = Case { input, answer: None, trust: Trust::MadeUp, is_checked };
            Ok(match shrinker.examiner.examine_valid(case)? {
                Outcome::Failed(failure) if self.is_like(&failure) => Try::Fails(failure),
                _ => Try::Passes,
            })
        })
    }

    fn is_like(&self, other: &Failure) -> bool {
        let is_bad_access = |failure: &Failure| matches!(failure.fault, Fault::BadAccess(_));
        other.fault.verdict() == self.failure.fault.verdict()
            && is_bad_access(other) == is_bad_access(&self.failure)
    }

    /// Waiting out the limit on every try would allow only a few. So an input is kept if it takes
    /// an eighth of that, and only the last is put to the real limit. An endless loop passes that
    /// test. A program that is merely too slow does not, and no small input would show it anyway.
    fn shrink_time_out(&self, shrinker: &Shrinker, deadline: Deadline) -> Result<Shrunk<Failure>> {
        let examiner = shrinker.examiner;
        let program = &examiner.submission.program;
        let confirming = match self.failure.fault {
            Fault::Idle(time) => time,
            _ => program.far_over_time(),
        };
        let brief = (program.limits.time / 8).max(Duration::from_millis(20));
        let mut deadline = deadline.less(confirming + 2 * brief);
        if !shrinker.is_patient {
            deadline = deadline.or_sooner(Deadline::after(TIME_OUT_SHRINKING.max(8 * brief)));
        }
        let Shrunk { smallest, runs, is_cut_short } =
            shrinker.shrink(&self.failure.input, deadline, |input| {
                let task = Task { input: &input, patience: Some(brief), ..Task::default() };
                let is_slow = examiner.submission.run(task)?.ending == Ending::Stopped;
                Ok(if is_slow { Try::Fails(input) } else { Try::Passes })
            })?;
        let confirmed = smallest.map(|input| examiner.examine_alone(input, &self.failure.fault));
        Ok(match confirmed.transpose()? {
            Some(Outcome::Failed(failure)) if self.is_like(&failure) => {
                Shrunk { smallest: Some(failure), runs, is_cut_short }
            }
            Some(_) => Shrunk { smallest: None, runs, is_cut_short: false },
            None => Shrunk { smallest: None, runs, is_cut_short },
        })
    }

    fn rerun(&self, examiner: &Examiner, deadline: Deadline) -> Result<Option<Flakiness>> {
        let first = &self.failure;
        for _ in (0..RERUNS).take_while(|_| deadline.leaves(first.run.usage.time)) {
            let (fault, run) = examiner.rerun(first)?;
            let verdict = fault.map_or(Verdict::Correct, |fault| fault.verdict());
            if verdict != first.fault.verdict() {
                return Ok(Some(Flakiness::Got(verdict)));
            } else if verdict == Verdict::WrongAnswer && run.stdout != first.run.stdout {
                return Ok(Some(Flakiness::PrintedOtherwise));
            }
        }
        Ok(None)
    }
}
