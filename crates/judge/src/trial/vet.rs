//! Vets a case that someone wrote down, whose input may be oddly spaced or invalid, and whose answer
//! may be wrong or missing.

use crate::base::error::{bail, Context, Error, Result};
use crate::base::text::quoted;
use crate::base::Sample;
use crate::check::verdict::Fault;
use crate::problem::{Attempt, Problem, Reference, Role, BRIEF_PATIENCE, FULL_PATIENCE};

/// What the references make of a stored answer.
pub enum Confirmation {
    /// One agrees, or there is none.
    Stands,
    /// None could be asked, for this reason.
    Unasked(String),
    /// With what the first one says.
    Contradicted(String),
}

impl Problem {
    /// A case as the real judge would hold it, for a user who is about to rely on it. Where it has
    /// an answer, a part that cannot run is done without.
    pub fn vet(&self, input: String, answer: Option<String>) -> Result<Sample> {
        let input = match self.parts.validator.as_ref().map(|validator| validator.tidy(&input)) {
            Some(Ok(Ok(tidied))) => tidied,
            Some(Ok(Err(why))) => bail!("the input is invalid: {why}"),
            Some(Err(error)) if answer.is_none() => return Err(error),
            Some(Err(_)) | None => input,
        };
        let Some(answer) = answer else {
            let answer = self.work_out(&input)?;
            return Ok(Sample { input, answer });
        };
        if let Confirmation::Contradicted(how) = self.confirm(&input, &answer)? {
            return Err(Error(how));
        }
        Ok(Sample { input, answer })
    }

    fn work_out(&self, input: &str) -> Result<String> {
        let reference = self.references().next().ok_or_else(|| self.lacks(Role::Reference))?;
        reference.answer(input, FULL_PATIENCE)?.into_answer().context("the reference failed")
    }

    pub fn confirm(&self, input: &str, answer: &str) -> Result<Confirmation> {
        let mut first = None;
        for reference in self.references() {
            match self.confirm_by(reference, input, answer)? {
                Confirmation::Stands => return Ok(Confirmation::Stands),
                other => first = first.or(Some(other)),
            }
        }
        Ok(first.unwrap_or(Confirmation::Stands))
    }

    fn confirm_by(
        &self,
        reference: &dyn Reference,
        input: &str,
        answer: &str,
    ) -> Result<Confirmation> {
        if let Err(error) = reference.prepare() {
            return Ok(Confirmation::Unasked(error.0));
        }
        let worked_out = match reference.answer(input, BRIEF_PATIENCE)? {
            Attempt::Answered(worked_out) => worked_out.text,
            Attempt::TooSlow => return Ok(Confirmation::Stands),
            Attempt::Crashed(how) => {
                return Ok(Confirmation::Unasked(format!("{} failed: {how}", reference.name())))
            }
        };
        Ok(match self.checker()?.check(input, answer, &worked_out)?.map_err(Error)? {
            None | Some(Fault::Spacing(_)) => Confirmation::Stands,
            Some(fault) => Confirmation::Contradicted(format!(
                "the stored answer and the reference disagree: the reference says {}, and by the \
                 stored answer, {fault}",
                quoted(worked_out.trim_end())
            )),
        })
    }
}
