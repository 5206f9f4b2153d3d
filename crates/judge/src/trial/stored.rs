//! Examines a stored case, which may itself be at fault.

use super::examine::Examiner;
use super::outcome::{Case, Outcome, Trust};
use super::Confirmation;
use crate::base::error::{Error, Result};
use crate::problem::StoredCase;

/// What became of a stored case.
pub struct Examined {
    pub outcome: Outcome,
    /// The parts that could not look at it, each with its reason.
    pub unasked: Vec<String>,
}

impl From<Outcome> for Examined {
    fn from(outcome: Outcome) -> Examined {
        Examined { outcome, unasked: Vec::new() }
    }
}

impl Examiner<'_> {
    /// For `test`, where a case that the program passes need not be valid.
    pub fn test(&self, stored: &StoredCase) -> Result<Examined> {
        let case = match read(stored) {
            Ok(case) => case,
            Err(Error(why)) => return Ok(Outcome::Faulty(why).into()),
        };
        if case.answer.is_none() {
            // A part that cannot answer one case must not keep the others from being judged.
            return Ok(self.examine(case).unwrap_or_else(|Error(why)| Outcome::Faulty(why)).into());
        }
        let mut first_try = None;
        if !self.problem.parts.vets_every_case {
            match self.examine_valid(case.clone())? {
                passed @ Outcome::Passed(_) => return Ok(passed.into()),
                other => first_try = Some(other),
            }
        }

        let mut vetted = case.clone();
        let mut unasked = Vec::new();
        let objection = self.vet(&mut vetted, &mut unasked);
        let outcome = match first_try {
            _ if matches!(objection, Some(Outcome::Faulty(_))) => None,
            Some(outcome) if vetted.input == case.input => Some(outcome),
            _ => Some(self.examine_valid(vetted)?),
        };
        let outcome = match (outcome, objection) {
            (Some(passed @ Outcome::Passed(_)), _) => passed,
            (outcome, objection) => objection.or(outcome).expect("only an objection stops a run"),
        };
        Ok(Examined { outcome, unasked })
    }

    /// For `stress`, which runs only what is valid.
    pub fn stored(&self, stored: &StoredCase) -> Result<Outcome> {
        let mut case = Case { is_checked: true, ..read(stored)? };
        if case.answer.is_none() {
            return self.examine(case);
        }
        match self.vet(&mut case, &mut Vec::new()) {
            Some(objection) => Ok(objection),
            None => self.examine_valid(case),
        }
    }

    /// Has the validator respace a case that has an answer, and the references confirm that. It
    /// gives what is wrong with the case. A part that cannot run is done without.
    fn vet(&self, case: &mut Case, unasked: &mut Vec<String>) -> Option<Outcome> {
        match self.problem.parts.validator.as_ref().map(|validator| validator.tidy(&case.input)) {
            Some(Ok(Ok(tidied))) => case.input = tidied,
            Some(Ok(Err(why))) => return Some(Outcome::Invalid(why)),
            Some(Err(Error(why))) => unasked.push(why),
            None => {}
        }
        self.problem.checker().ok()?;
        let answer = case.answer.as_deref()?;
        match self.problem.confirm(&case.input, answer) {
            Ok(Confirmation::Stands) => {}
            Ok(Confirmation::Unasked(why)) => unasked.push(why),
            Ok(Confirmation::Contradicted(why)) | Err(Error(why)) => {
                return Some(Outcome::Faulty(why))
            }
        }
        None
    }
}

fn read(stored: &StoredCase) -> Result<Case> {
    let (input, answer) = stored.read()?;
    Ok(Case { input, answer, trust: Trust::Own, is_checked: false })
}
