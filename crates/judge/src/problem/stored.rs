//! Judging a stored case, whose input may be oddly spaced and whose answer may be wrong or missing.

use super::cases::StoredCase;
use super::{Problem, Reply, Submission, Trial};
use crate::base::error::{bail, Error, Result};
use crate::base::text::quoted;
use crate::base::Sample;
use crate::check::verdict::Fault;
use crate::run::{Run, Task};

/// A stored case, as a real judge would hold it.
pub struct Loaded {
    pub sample: Sample,
    /// Why the validator refuses it, if it does.
    pub invalid: Option<String>,
}

pub enum Judged {
    Tried(Loaded, Trial),
    /// With a run, where there is an input but nothing to compare the output with.
    Not {
        why: Error,
        run: Option<Run>,
    },
}

impl Problem {
    pub fn judge(&self, submission: &Submission, case: &StoredCase, task: Task) -> Result<Judged> {
        let not = |why: Error| Ok(Judged::Not { why, run: None });
        let (checker, is_vetted) = (self.checker()?, self.parts.vets_every_case);
        let tried = |loaded: Loaded| match submission.try_fairly(&*checker, &loaded.sample, task)? {
            Ok(trial) => Ok(Judged::Tried(loaded, trial)),
            Err(why) => not(Error(why)),
        };
        let (loaded, trial) = match case.read() {
            Err(why) => return not(why),
            Ok((input, None)) => match self.vet(input.clone(), None) {
                Ok(loaded) => return tried(loaded),
                Err(why) => {
                    return Ok(Judged::Not {
                        why,
                        run: Some(submission.run(Task { input: &input, ..task })?),
                    })
                }
            },
            Ok((input, Some(answer))) => {
                let loaded = match is_vetted {
                    true => self.vet(input, Some(answer)),
                    false => Ok(Loaded { sample: Sample { input, answer }, invalid: None }),
                };
                match loaded.map_or_else(not, tried)? {
                    Judged::Tried(loaded, trial) if trial.fault.is_some() => (loaded, trial),
                    judged => return Ok(judged),
                }
            }
        };

        // Before a failure is the program's, the case gets a closer look.
        let Sample { input, answer } = &loaded.sample;
        let respaced = self.parts.validator.is_none().then(|| without_pasted_spaces(input));
        let second = match respaced.flatten() {
            Some(input) => self.vet(input, Some(answer.clone())),
            _ if !is_vetted
                && (self.parts.validator.is_some() || self.parts.reference.is_some()) =>
            {
                self.vet(input.clone(), Some(answer.clone()))
            }
            _ => return Ok(Judged::Tried(loaded, trial)),
        };
        match second {
            Ok(second) if second.sample.input == *input => Ok(Judged::Tried(second, trial)),
            second => second.map_or_else(not, tried),
        }
    }

    /// Has the validator respace a case, and the reference supply or confirm its answer. Where it
    /// has an answer, a part that cannot run is done without.
    pub fn vet(&self, input: String, answer: Option<String>) -> Result<Loaded> {
        fn asked<T>(reply: Option<Reply<T>>, is_needed: bool) -> Reply<Option<T>> {
            match reply {
                Some(Ok(reply)) => Ok(reply.map(Some)),
                Some(Err(error)) if is_needed => Err(error),
                _ => Ok(Ok(None)),
            }
        }
        let tidied = self.parts.validator.as_ref().map(|validator| validator.tidy(&input));
        let input = match (asked(tidied, answer.is_none())?, answer.is_some()) {
            (Ok(tidied), _) => tidied.unwrap_or(input),
            (Err(why), false) => bail!("it has no answer, and the input is invalid: {why}"),
            (Err(why), true) => {
                let sample = Sample { input, answer: answer.unwrap_or_default() };
                return Ok(Loaded { sample, invalid: Some(why) });
            }
        };
        let worked_out =
            self.parts.reference.as_ref().map(|it| it.answer(&input, answer.is_some()));
        let sample = match (answer.is_none(), asked(worked_out, answer.is_none())?) {
            (true, Ok(Some(worked_out))) => Sample { input, answer: worked_out.text },
            (true, Ok(None)) => bail!("it has no answer, and {}", self.lacks("reference")),
            (true, Err(why)) => bail!("it has no answer, and the reference failed: {why}"),
            (false, worked_out) => {
                let sample = Sample { input, answer: answer.unwrap_or_default() };
                worked_out.ok().flatten().map_or(Ok(()), |it| self.confirm(&sample, &it.text))?;
                sample
            }
        };
        Ok(Loaded { sample, invalid: None })
    }

    /// Fails unless the reference's output is right by a stored answer.
    fn confirm(&self, stored: &Sample, worked_out: &str) -> Result<()> {
        let checked = self.checker()?.check(stored, worked_out)?.map_err(Error)?;
        match checked.filter(|fault| !matches!(fault, Fault::Spacing(_))) {
            None => Ok(()),
            Some(fault) => bail!(
                "the stored answer and the reference disagree: the reference says {}, and by the \
                 stored answer, {fault}",
                quoted(worked_out.trim_end())
            ),
        }
    }
}

/// A web page often ends each row of a grid with a space. With no validator, only that is safe to
/// take for a slip: two or more rows of one word and of one length, each with one space after it.
fn without_pasted_spaces(input: &str) -> Option<String> {
    let rows =
        || input.lines().filter_map(|line| line.strip_suffix(' ').filter(|row| !row.contains(' ')));
    let has_grid = rows().zip(rows().skip(1)).any(|(a, b)| a.len() == b.len() && a.len() > 1);
    has_grid.then(|| {
        input
            .lines()
            .map(|line| line.strip_suffix(' ').unwrap_or(line).to_string() + "\n")
            .collect()
    })
}
