//! Takes one input through the validator, the reference, the program and the checker.

use super::blame::Blame;
use super::outcome::{Case, CleanRun, Expected, Gap, Outcome, Suspect, Trust};
use super::{Failure, Submission};
use crate::base::error::{Error, Result};
use crate::check::sanitizer::{Gravity, Sighting};
use crate::check::verdict::{Fault, Verdict};
use crate::problem::{Attempt, Checker, Problem, Reference, FULL_PATIENCE};
use crate::run::{Run, Task};
use std::sync::{Arc, Mutex};
use std::time::Duration;

/// The checked build is several times slower, which a run longer than this cannot afford.
const QUICK_RUN: Duration = Duration::from_millis(300);

/// Once a brute force has been too slow, it will often be, and is waited for only so long.
const HURRIED: Duration = Duration::from_millis(600);

/// A program and a problem, ready to be tried on any number of inputs at once.
pub struct Examiner<'a> {
    pub problem: &'a Problem,
    pub submission: &'a Submission,
    /// What every run of the program has in common.
    pub task: Task<'static>,
    /// How long the reference may take.
    pub patience: Duration,
    pub blame: Blame<'a>,
    /// `None` for a special-judged problem that has none.
    checker: Option<Arc<dyn Checker>>,
    reference: Option<&'a dyn Reference>,
    /// The bytes of each made-up input that was too much for the reference.
    unanswered: Mutex<Vec<usize>>,
}

impl<'a> Examiner<'a> {
    pub fn new(problem: &'a Problem, submission: &'a Submission) -> Examiner<'a> {
        Examiner {
            problem,
            submission,
            task: Task::default(),
            patience: FULL_PATIENCE,
            blame: Blame::new(problem, &submission.program),
            checker: problem.checker().ok(),
            reference: problem.references().next(),
            unanswered: Mutex::default(),
        }
    }

    pub fn jobs(&self) -> usize {
        self.submission.workshop.pool.jobs
    }

    /// For an input that the judge made up.
    pub fn is_valid(&self, input: &str) -> bool {
        let validator = self.problem.parts.validator.as_ref();
        validator.is_some_and(|validator| validator.vouch_for(input).is_ok())
    }

    /// An error is a fault of the machine, or of a part that cannot run at all.
    pub fn examine(&self, mut case: Case) -> Result<Outcome> {
        if let Some(why) = self.objection(&mut case)? {
            return Ok(Outcome::Invalid(why));
        }
        self.examine_valid(case)
    }

    /// Why a case is no valid input, if it is not. One of the user's is respaced where that helps.
    fn objection(&self, case: &mut Case) -> Result<Option<String>> {
        match (&self.problem.parts.validator, case.trust) {
            (None, _) | (_, Trust::Proven) => Ok(None),
            (Some(validator), Trust::Own) => {
                Ok(validator.tidy(&case.input)?.map(|tidied| case.input = tidied).err())
            }
            (Some(validator), Trust::MadeUp | Trust::ManyTests) => {
                Ok(validator.vouch_for(&case.input).err())
            }
        }
    }

    pub fn examine_valid(&self, case: Case) -> Result<Outcome> {
        let expected = match case.answer {
            Some(answer) => Expected::Stored(answer),
            None => self.work_out(&case.input, case.trust)?,
        };
        let run = self.run(&case.input, &expected, self.task)?;
        let trial = Trial { input: case.input, trust: case.trust, expected, run };
        match self.judge(trial, case.is_checked)? {
            Judged::Final(outcome) => Ok(outcome),
            Judged::Unexcused(suspect) if self.may_have_been_slowed(&suspect.failure) => {
                Ok(Outcome::Slow(suspect))
            }
            Judged::Unexcused(suspect) => Ok(self.blame.settle(suspect)),
        }
    }

    /// Runs a suspect again with nothing beside it.
    pub fn confirm(&self, suspect: Suspect) -> Result<Outcome> {
        let Suspect { failure, trust, expected } = suspect;
        self.judge_alone(failure.input, trust, expected, &failure.fault)
    }

    /// Examines a valid made-up input in one run, where it is expected to time out as `like` did.
    pub fn examine_alone(&self, input: String, like: &Fault) -> Result<Outcome> {
        let expected = self.work_out(&input, Trust::MadeUp)?;
        self.judge_alone(input, Trust::MadeUp, expected, like)
    }

    fn judge_alone(
        &self,
        input: String,
        trust: Trust,
        expected: Expected,
        like: &Fault,
    ) -> Result<Outcome> {
        let mut task = Task { is_alone: true, ..self.task };
        if trust.is_made_up() && matches!(like, Fault::Time(..)) {
            // Far enough to tell a narrow miss.
            task.patience = Some(self.submission.program.far_over_time());
        }
        let run = self.run(&input, &expected, task)?;
        Ok(match self.judge(Trial { input, trust, expected, run }, false)? {
            Judged::Final(outcome) => outcome,
            Judged::Unexcused(suspect) => self.blame.settle(suspect),
        })
    }

    /// Other runs cannot be why a program sleeps.
    fn may_have_been_slowed(&self, failure: &Failure) -> bool {
        let has_worked = failure.run.usage.time > self.submission.program.limits.time / 10;
        failure.fault.verdict() == Verdict::TimeLimit && has_worked
    }

    fn work_out(&self, input: &str, trust: Trust) -> Result<Expected> {
        let Some(reference) = self.reference else {
            return Ok(Expected::Missing(Gap::NoReference));
        };
        if trust.is_made_up() && self.is_beyond_the_reference(input) {
            return Ok(Expected::Missing(Gap::ReferenceTooSlow));
        }
        let has_been_slow = !self.unanswered.lock().expect("pushing does not panic").is_empty();
        let is_hurried =
            has_been_slow && trust.is_made_up() && self.blame.is_brute_force(reference);
        let patience = if is_hurried { self.patience.min(HURRIED) } else { self.patience };
        Ok(match reference.answer(input, patience)? {
            Attempt::Answered(answer) => {
                Expected::WorkedOut { text: answer.text, was_easy: answer.was_easy }
            }
            Attempt::Crashed(how) => Expected::Missing(Gap::ReferenceCrashed(how)),
            Attempt::TooSlow => {
                self.unanswered.lock().expect("pushing does not panic").push(input.len());
                Expected::Missing(Gap::ReferenceTooSlow)
            }
        })
    }

    /// Waiting for a brute force on every large input would leave no time for the search. A short
    /// input may be slow for its values and not its size, so there it takes two to show that.
    fn is_beyond_the_reference(&self, input: &str) -> bool {
        const SHORT_BYTES: usize = 10_000;
        let unanswered = self.unanswered.lock().expect("pushing does not panic");
        let no_larger = unanswered.iter().filter(|&&bytes| 3 * bytes <= 4 * input.len());
        no_larger.map(|&bytes| if bytes < SHORT_BYTES { 1 } else { 2 }).sum::<usize>() >= 2
    }

    fn run(&self, input: &str, expected: &Expected, task: Task) -> Result<Run> {
        let expected_bytes = expected.text().map_or(Task::UNKNOWN_BYTES, str::len);
        self.submission.run(Task { input, expected_bytes, ..task })
    }

    fn judge(&self, trial: Trial, is_checked: bool) -> Result<Judged> {
        let Trial { input, trust, expected, run } = trial;
        let mut fault = Fault::of_run(&self.submission.program, &run)?;
        let mut gap = None;
        match (&expected, expected.text().zip(self.checker.as_ref())) {
            _ if fault.is_some() => {}
            (_, Some((answer, checker))) => match checker.check(&input, answer, &run.stdout)? {
                Ok(found) => fault = found,
                Err(why) => return Ok(Judged::Final(Outcome::Faulty(why))),
            },
            (Expected::Missing(missing), None) => gap = Some(missing.clone()),
            (_, None) => gap = Some(Gap::NoChecker),
        }

        let mut overflow = None;
        let is_worth_checking = gap.is_some() || self.submission.can_corrupt_memory();
        if fault.is_none() && is_checked && is_worth_checking && run.usage.time < QUICK_RUN {
            fault = self.check(&input, &mut overflow)?;
        }
        let Some(fault) = fault else {
            let overflow = if gap.is_some() { overflow } else { None };
            return Ok(Judged::Final(Outcome::Passed(CleanRun { input, run, gap, overflow })));
        };
        let failure = Failure { input, answer: expected.text().map(String::from), run, fault };
        let suspect = Suspect { failure, trust, expected };
        Ok(match self.blame.excuse(&suspect)? {
            Ok(None) => Judged::Unexcused(suspect),
            Ok(Some(excuse)) => Judged::Final(Outcome::SetAside(excuse, suspect.failure)),
            Err(why) => Judged::Final(Outcome::Faulty(why)),
        })
    }

    /// Runs the checked build. A memory error is a fault, and an overflow is only noted.
    fn check(&self, input: &str, overflow: &mut Option<Sighting>) -> Result<Option<Fault>> {
        let seen = self.submission.sightings(input)?.unwrap_or_default();
        let first_of =
            |kind: Gravity| seen.iter().find(|sighting| sighting.gravity == kind).cloned();
        *overflow = first_of(Gravity::Overflow);
        Ok(first_of(Gravity::BadAccess).map(Fault::BadAccess))
    }

    /// What the program gets when it is run on a failing input once more, and what it prints.
    pub fn rerun(&self, failure: &Failure) -> Result<(Option<Fault>, Run)> {
        let expected =
            failure.answer.clone().map_or(Expected::Missing(Gap::NoReference), Expected::Stored);
        let run = self.run(&failure.input, &expected, Task { is_alone: true, ..self.task })?;
        let mut fault = Fault::of_run(&self.submission.program, &run)?;
        if let (None, Some(answer), Some(checker)) = (&fault, &failure.answer, &self.checker) {
            fault = checker.check(&failure.input, answer, &run.stdout)?.map_err(Error)?;
        }
        if fault.is_none() && matches!(failure.fault, Fault::BadAccess(_)) {
            fault = self.check(&failure.input, &mut None)?;
        }
        Ok((fault, run))
    }
}

/// A run of the program, with all that is needed to judge it.
struct Trial {
    input: String,
    trust: Trust,
    expected: Expected,
    run: Run,
}

enum Judged {
    Final(Outcome),
    /// A failure for which nothing else is to blame.
    Unexcused(Suspect),
}
