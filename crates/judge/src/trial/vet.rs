//! Vets a case before a program is held to it. Its input may be oddly spaced or invalid, and its
//! answer may be wrong.

use super::{Case, Origin};
use crate::base::deadline::Deadline;
use crate::base::error::{bail, Context, Error, Result};
use crate::base::text::quoted;
use crate::base::Sample;
use crate::check::verdict::{Fault, Verdict};
use crate::problem::{
    Attempt, Checking, Problem, Producer, Reference, Role, Terms, BRIEF_PATIENCE, FULL_PATIENCE,
};
use crate::run::Start;

/// What the validator and the references make of a case.
#[derive(Default)]
pub struct Vetting {
    pub objection: Option<Objection>,
    /// Whether the validator took the input only with other spacing, which the case now has.
    pub is_respaced: bool,
    /// For each part that could not look at the case, its reason.
    pub unasked: Vec<String>,
}

/// What is wrong with a case, in the words of the part that found it.
pub enum Objection {
    Invalid(String),
    Contradicted(String),
}

/// Has the validator and the references look at a case, as far as its origin leaves that necessary.
/// Where the case has an answer, a part that cannot run is done without.
pub fn vet(
    problem: &Problem,
    case: &mut Case,
    deadline: Deadline,
    start: Start,
) -> Result<Vetting> {
    let terms = Terms { patience: deadline.cap(FULL_PATIENCE), start };
    let mut vetting = Vetting::default();
    match &case.origin {
        _ if case.jury.is_some() => {}
        // Built-in code makes only valid inputs.
        Origin::Generated { producer: Producer::Family(_), .. } if case.answer.is_some() => {}
        Origin::MadeUp { .. } | Origin::Shrunk => {
            let validator = match (&problem.written, &case.origin) {
                // What a description has made keeps its own rules.
                (Some(written), Origin::MadeUp { .. }) => written.second.as_ref(),
                _ => problem.parts.validator.as_ref(),
            };
            let refusal =
                validator.and_then(|validator| validator.vouch_for(&case.input, terms).err());
            vetting.objection = refusal.map(Objection::Invalid);
        }
        Origin::Given | Origin::Stored(_) | Origin::Generated { .. } => {
            vetting.check_input(problem, case, terms)?;
            if let (None, Some(answer)) = (&vetting.objection, &case.answer) {
                vetting.check_answer(problem, &case.input, answer, deadline);
            }
        }
    }
    Ok(vetting)
}

/// Respaces a case as the real judge would hold it, and works out its answer, for a user who is
/// about to rely on it.
pub fn completed(problem: &Problem, input: String, answer: Option<String>) -> Result<Sample> {
    let Case { input, answer, .. } = vetted(problem, input, answer)?;
    if let Some(answer) = answer {
        return Ok(Sample { input, answer });
    }
    let reference = problem.references().next().ok_or_else(|| problem.lacks(Role::Reference))?;
    let answer = reference
        .answer(&input, FULL_PATIENCE.into())?
        .into_answer()
        .context("the reference failed")?;
    Ok(Sample { input, answer })
}

/// Vets a case of the user's, and respaces it where that helps. It fails if any part objects.
pub fn vetted(problem: &Problem, input: String, answer: Option<String>) -> Result<Case> {
    let mut case = Case { answer, ..Case::new(input, Origin::Given) };
    match vet(problem, &mut case, Deadline::NEVER, Start::Ordinary)?.objection {
        Some(Objection::Invalid(why)) => bail!("the input is invalid: {why}"),
        Some(Objection::Contradicted(how)) => Err(Error(how)),
        None => Ok(case),
    }
}

/// What one reference makes of a stored answer.
enum Confirmation {
    Stands,
    /// The reference could not be asked, for this reason.
    Unasked(String),
    /// The reference gives another answer. The text says which.
    Contradicted(String),
}

impl Vetting {
    fn check_input(&mut self, problem: &Problem, case: &mut Case, terms: Terms) -> Result<()> {
        let Some(validator) = &problem.parts.validator else { return Ok(()) };
        match validator.tidy(&case.input, terms) {
            Ok(Ok(tidied)) => {
                self.is_respaced = tidied != case.input;
                case.input = tidied;
            }
            Ok(Err(why)) => self.objection = Some(Objection::Invalid(why)),
            Err(Error(why)) if case.answer.is_some() => self.unasked.push(why),
            Err(error) => return Err(error),
        }
        Ok(())
    }

    /// Checks a stored answer. It stands if any reference agrees, and otherwise the first one's
    /// word counts.
    fn check_answer(&mut self, problem: &Problem, input: &str, answer: &str, deadline: Deadline) {
        if problem.checker().is_err() {
            return;
        }
        let mut first = None;
        for reference in problem.references() {
            match confirm(problem, reference, input, answer, deadline) {
                Ok(Confirmation::Stands) => return,
                Ok(other) => first = first.or(Some(other)),
                Err(Error(why)) => first = first.or(Some(Confirmation::Contradicted(why))),
            }
        }
        match first {
            Some(Confirmation::Unasked(why)) => self.unasked.push(why),
            Some(Confirmation::Contradicted(how)) => {
                self.objection = Some(Objection::Contradicted(how))
            }
            Some(Confirmation::Stands) | None => {}
        }
    }
}

fn confirm(
    problem: &Problem,
    reference: &dyn Reference,
    input: &str,
    answer: &str,
    deadline: Deadline,
) -> Result<Confirmation> {
    if let Err(error) = reference.prepare() {
        return Ok(Confirmation::Unasked(error.0));
    }
    let worked_out = match reference.answer(input, deadline.cap(BRIEF_PATIENCE).into())? {
        Attempt::Answered(worked_out) => worked_out.text,
        Attempt::Failed { verdict: Verdict::RuntimeError, how } => {
            return Ok(Confirmation::Unasked(format!("{} failed: {how}", reference.name())))
        }
        Attempt::Failed { .. } => return Ok(Confirmation::Stands),
    };
    let reply =
        problem.checker()?.check(Checking::new(input, answer, &worked_out), Start::Ordinary)?;
    Ok(match reply.context(format!("the checker failed on the input {}", quoted(input)))? {
        None | Some(Fault::Spacing(_)) => Confirmation::Stands,
        Some(fault) => Confirmation::Contradicted(format!(
            "the stored answer and the reference disagree: the reference says {}, and by the \
             stored answer, {fault}{}",
            quoted(worked_out.trim_end()),
            problem
                .tolerance_advice(answer, &worked_out)
                .map_or(String::new(), |advice| format!(". {advice}"))
        )),
    })
}
