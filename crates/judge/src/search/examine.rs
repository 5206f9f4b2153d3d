//! What becomes of one input: it is validated, answered and tried, and any fault of a part is kept
//! apart from the program's own.

use crate::base::error::{bail, Context, Error, Result};
use crate::base::text::{quoted, read_file};
use crate::base::Sample;
use crate::check::verdict::{Fault, Verdict};
use crate::problem::cases::StoredCase;
use crate::problem::{Checker, Failure, Problem, Reference, Submission, Trial};
use crate::run::Task;
use std::sync::Arc;
use std::time::Duration;

#[derive(Clone)]
pub enum Origin {
    Given,
    Stored(String),
    /// The source is a family, or a program with its seed.
    Generated {
        generator: usize,
        source: String,
    },
    /// How it was filled.
    Grown(String),
}

pub enum Outcome {
    Passed(Sample),
    Failed(Failure),
    /// With the validator's reason.
    Invalid(String),
    /// The program printed something, and the reference nothing, for this input.
    Disputed(String),
    /// A made-up input that proves nothing, or one that is not worth a run.
    Dropped,
    /// A made-up input of so many bytes, on which the reference failed.
    Unanswered(usize),
}

pub struct Examiner<'a> {
    pub problem: &'a Problem,
    pub submission: &'a Submission,
    checker: Arc<dyn Checker>,
    reference: &'a dyn Reference,
    pub jobs: usize,
    /// Only a stored answer can show that printing nothing may be right.
    pub may_be_silent: bool,
}

impl<'a> Examiner<'a> {
    pub fn new(
        problem: &'a Problem,
        submission: &'a Submission,
        jobs: usize,
    ) -> Result<Examiner<'a>> {
        let reference =
            problem.parts.reference.as_deref().ok_or_else(|| problem.lacks("reference"))?;
        let mut answers = problem.parts.stored.cases.iter().flat_map(|case| &case.answers);
        let may_be_silent =
            answers.any(|path| read_file(path).is_ok_and(|it| it.trim().is_empty()));
        Ok(Examiner {
            problem,
            submission,
            checker: problem.checker()?,
            reference,
            jobs,
            may_be_silent,
        })
    }

    /// For an input that the judge made up. One that makes the validator fail is no input.
    pub fn is_valid(&self, input: &str) -> bool {
        let validator = self.problem.parts.validator.as_ref();
        validator.is_some_and(|validator| matches!(validator.validate(input), Ok(Ok(()))))
    }

    pub fn stored(&self, case: &StoredCase) -> Result<Outcome> {
        let about = format!("the stored case {}", case.name);
        let (input, answer) = case.read().context(&about)?;
        let Some(answer) = answer else { return self.fresh(input, &about, true) };
        let loaded = self.problem.vet(input, Some(answer)).context(&about)?;
        match loaded.invalid {
            Some(why) => Ok(Outcome::Invalid(why)),
            None => self.tried(loaded.sample, true, true),
        }
    }

    /// The generators take turns. An input that is not under `bytes` is dropped.
    pub fn generated(&self, seed: u64, index: usize, bytes: usize) -> Result<(Origin, Outcome)> {
        let count = self.problem.parts.generators.len();
        let generator = &self.problem.parts.generators[index % count];
        let seed = generator.seed(seed, index / count);
        // A checked run costs several plain ones, so later on only some cases get one.
        let is_checked = index < 100 || index.is_multiple_of(29);
        let made = generator.generate(seed)?;
        let outcome = match made.answer {
            _ if made.input.len() >= bytes => Outcome::Dropped,
            _ if made.input.trim_ascii().is_empty() && !self.is_valid(&made.input) => {
                bail!("the generator printed nothing for seed {seed}")
            }
            Some(answer) => self.tried(Sample { input: made.input, answer }, true, is_checked)?,
            None => self.fresh(made.input, &format!("seed {seed}"), is_checked)?,
        };
        Ok((Origin::Generated { generator: index % count, source: made.source }, outcome))
    }

    /// An input of the problem's or the user's own, which the reference must be able to answer.
    pub fn fresh(&self, input: String, about: &str, is_checked: bool) -> Result<Outcome> {
        let tidied = self.problem.parts.validator.as_ref().map(|validator| validator.tidy(&input));
        let input = match tidied.transpose()? {
            Some(Err(why)) => return Ok(Outcome::Invalid(why)),
            tidied => tidied.and_then(|reply| reply.ok()).unwrap_or(input),
        };
        let answer = self.reference.answer(&input, false)?;
        let answer = answer.context(format!("the reference failed on {about}"))?.text;
        self.tried(Sample { input, answer }, false, is_checked)
    }

    fn tried(&self, sample: Sample, is_vouched_for: bool, is_checked: bool) -> Result<Outcome> {
        let trial = self.submission.try_fairly(&*self.checker, &sample, Task::default())?;
        let trial = trial.map_err(Error)?;
        if !is_vouched_for && self.is_disputed(&sample, &trial) {
            return Ok(Outcome::Disputed(sample.input));
        } else if !self.is_fair(&sample, &trial)? {
            bail!("the checker refuses the answer itself, for the input {}", quoted(&sample.input));
        }
        self.settled(sample, trial, is_checked)
    }

    /// An input that the judge made up. One that is grown may be harder than any real test, so it
    /// proves a program slow only where the reference finds it easy.
    pub fn made_up(&self, input: String, is_grown: bool, is_checked: bool) -> Result<Outcome> {
        if input.is_empty() || !self.is_valid(&input) {
            return Ok(Outcome::Dropped);
        }
        let Ok(answer) = self.reference.answer(&input, true)? else {
            return Ok(Outcome::Unanswered(input.len()));
        };
        let (sample, checker) = (Sample { input, answer: answer.text }, &*self.checker);
        let trial = match is_grown {
            true => self.submission.try_fairly(checker, &sample, Task::default()),
            false => self.submission.try_once(checker, &sample, Task::default()),
        };
        let Ok(trial) = trial? else { return Ok(Outcome::Dropped) };
        let is_convincing = match trial.fault {
            Some(Fault::CpuTime(_) | Fault::Memory { .. }) => {
                self.submission.program.is_far_over(&trial.run) && (answer.was_easy || !is_grown)
            }
            _ => !self.is_disputed(&sample, &trial) && self.is_fair(&sample, &trial)?,
        };
        match is_convincing {
            true => self.settled(sample, trial, is_checked),
            false => Ok(Outcome::Dropped),
        }
    }

    /// Runs a failure once more, with nothing beside it.
    pub fn again(&self, failure: &Failure) -> Result<Outcome> {
        let task = Task { is_alone: true, ..Task::default() };
        let trial =
            self.submission.try_once(&*self.checker, &failure.sample, task)?.map_err(Error)?;
        self.settled(failure.sample.clone(), trial, matches!(failure.fault, Fault::BadAccess(_)))
    }

    fn is_disputed(&self, sample: &Sample, trial: &Trial) -> bool {
        trial.verdict() == Verdict::WrongAnswer
            && sample.answer.trim().is_empty()
            && !self.may_be_silent
    }

    /// A checker's no means nothing if it says no to the answer too.
    fn is_fair(&self, sample: &Sample, trial: &Trial) -> Result<bool> {
        let is_rejected = matches!(trial.fault, Some(Fault::Rejected(_)));
        Ok(!is_rejected || matches!(self.checker.check(sample, &sample.answer)?, Ok(None)))
    }

    fn settled(&self, sample: Sample, mut trial: Trial, is_checked: bool) -> Result<Outcome> {
        // The checked build is several times slower, which a slow run cannot afford.
        let is_quick = trial.run.usage.time < Duration::from_millis(300);
        if trial.fault.is_none()
            && is_checked
            && is_quick
            && self.submission.looks_for_memory_errors()
        {
            trial.fault = self.submission.bad_access(&sample.input)?;
        }
        Ok(match trial.fault {
            Some(fault) => Outcome::Failed(Failure { sample, run: trial.run, fault }),
            None => Outcome::Passed(sample),
        })
    }
}
