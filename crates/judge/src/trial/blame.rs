//! Decides whether a failure is the program's fault. No other place does.
//!
//! | The program gets | It is not to blame where |
//! |---|---|
//! | WA or PE | The checker refuses the answer itself. The reference printed nothing, or another disagrees with it. On a made-up input, the reference has a memory error or an overflow. |
//! | RE, TLE, MLE or OLE | The input has no stored answer, and a reference that should cope with any input does not. A made-up input has very many tests, and no reference finds it easy. |
//! | RE, on a made-up input | Such a reference has a memory error or an overflow. |
//! | TLE or MLE, on a made-up input | Such a reference comes near the limit, or the program is not far over it. |

use super::outcome::{Excuse, Expected, Outcome, Suspect, Trust};
use super::Failure;
use crate::base::error::Result;
use crate::base::text::{quoted, read_file};
use crate::build::Program;
use crate::check::verdict::{Fault, Verdict};
use crate::problem::{Attempt, Problem, Reference, Reply, Standing, BRIEF_PATIENCE};
use std::sync::OnceLock;

/// Weighs a program's failures against what the problem's other parts say.
pub struct Blame<'a> {
    problem: &'a Problem,
    program: &'a Program,
    may_be_silent: OnceLock<bool>,
}

impl<'a> Blame<'a> {
    pub fn new(problem: &'a Problem, program: &'a Program) -> Blame<'a> {
        Blame { problem, program, may_be_silent: OnceLock::new() }
    }

    /// Only a stored answer can show that printing nothing may be right.
    pub fn may_be_silent(&self) -> bool {
        *self.may_be_silent.get_or_init(|| {
            let mut answers = self.problem.parts.stored.cases.iter().flat_map(|case| &case.answers);
            answers.any(|path| read_file(path).is_ok_and(|answer| answer.trim().is_empty()))
        })
    }

    /// Whether its failing on an input says nothing of that input. A description's bounds are the
    /// statement's, so a program must cope within them, whoever else does not.
    pub fn is_brute_force(&self, reference: &dyn Reference) -> bool {
        reference.standing() == Standing::BruteForce || self.problem.has_stated_bounds()
    }

    /// What else may be to blame. The reply's error is a fault of the checker.
    pub fn excuse(&self, suspect: &Suspect) -> Reply<Option<Excuse>> {
        let failure = &suspect.failure;
        if !self.checker_takes_the_answer(failure)? {
            let input = quoted(&failure.input);
            return Ok(Err(format!(
                "the checker refuses the answer itself, for the input {input}"
            )));
        }
        let reference = self.problem.references().next();
        Ok(Ok(match reference {
            _ if matches!(suspect.expected, Expected::Stored(_)) => None,
            Some(reference) if failure.fault.is_in_the_output() => {
                self.doubt_of_the_answer(reference, suspect)?
            }
            _ => self.doubt_of_the_input(reference, suspect)?,
        }))
    }

    /// The last word on a failure that has no excuse, and that no other run can have caused.
    pub fn settle(&self, suspect: Suspect) -> Outcome {
        let Suspect { failure, trust, .. } = suspect;
        let is_by_measure = matches!(failure.fault, Fault::Time(..) | Fault::Memory { .. });
        if trust.is_made_up() && is_by_measure && !self.program.is_far_over(&failure.run) {
            return Outcome::SetAside(Excuse::NearTheLimit(failure.fault.verdict()), failure);
        }
        Outcome::Failed(failure)
    }

    fn checker_takes_the_answer(&self, failure: &Failure) -> Result<bool> {
        let (Fault::Rejected(_), Some(answer)) = (&failure.fault, &failure.answer) else {
            return Ok(true);
        };
        Ok(matches!(self.problem.checker()?.check(&failure.input, answer, answer)?, Ok(None)))
    }

    fn doubt_of_the_answer(
        &self,
        reference: &dyn Reference,
        suspect: &Suspect,
    ) -> Result<Option<Excuse>> {
        let input = &suspect.failure.input;
        let answer = suspect.failure.answer.as_deref().unwrap_or_default();
        if answer.trim().is_empty() && !self.may_be_silent() {
            return Ok(Some(Excuse::Silence(reference.name())));
        }
        for other in self.problem.references().skip(1) {
            if self.opinion(other, input, answer)? == Opinion::Disagrees {
                return Ok(Some(Excuse::Disagreement(reference.name(), other.name())));
            }
        }
        flaw_of(reference, suspect)
    }

    fn doubt_of_the_input(
        &self,
        reference: Option<&dyn Reference>,
        suspect: &Suspect,
    ) -> Result<Option<Excuse>> {
        let verdict = suspect.failure.fault.verdict();
        let is_over_a_limit = matches!(verdict, Verdict::TimeLimit | Verdict::MemoryLimit);
        let has_coped = match suspect.expected {
            Expected::WorkedOut { was_easy, .. } => {
                was_easy || !is_over_a_limit || !suspect.trust.is_made_up()
            }
            Expected::Stored(_) => true,
            Expected::Missing(_) => false,
        };
        match reference.filter(|&reference| !self.is_brute_force(reference)) {
            Some(reference) if !has_coped => Ok(Some(Excuse::FailsToo(reference.name(), verdict))),
            Some(reference) if !is_over_a_limit => flaw_of(reference, suspect),
            _ if !has_coped && suspect.trust == Trust::ManyTests => {
                Ok(Some(Excuse::ManyTests(verdict)))
            }
            _ => Ok(None),
        }
    }

    fn opinion(&self, other: &dyn Reference, input: &str, answer: &str) -> Result<Opinion> {
        if other.prepare().is_err() {
            return Ok(Opinion::None);
        }
        let Attempt::Answered(own) = other.answer(input, BRIEF_PATIENCE)? else {
            return Ok(Opinion::None);
        };
        Ok(match self.problem.checker()?.check(input, answer, &own.text)? {
            Ok(None | Some(Fault::Spacing(_))) => Opinion::Agrees,
            Ok(Some(_)) => Opinion::Disagrees,
            Err(_) => Opinion::None,
        })
    }

    /// The name of the reference, if nothing else vouches for the answer to a made-up input.
    pub fn lone_witness(&self, failure: &Failure) -> Result<Option<String>> {
        let mut references = self.problem.references();
        let first = references.next().filter(|first| first.standing() != Standing::Proven);
        let (Some(first), Some(answer)) = (first, &failure.answer) else { return Ok(None) };
        if !failure.fault.is_in_the_output() {
            return Ok(None);
        }
        for other in references {
            if self.opinion(other, &failure.input, answer)? == Opinion::Agrees {
                return Ok(None);
            }
        }
        Ok(Some(first.name()))
    }
}

/// What a second reference makes of the first one's answer.
#[derive(PartialEq)]
enum Opinion {
    Agrees,
    Disagrees,
    /// It does not build, or it failed.
    None,
}

/// A reference that goes wrong on a made-up input shows that the real tests have none like it.
fn flaw_of(reference: &dyn Reference, suspect: &Suspect) -> Result<Option<Excuse>> {
    if !suspect.trust.is_made_up() {
        return Ok(None);
    }
    Ok(reference.flaw(&suspect.failure.input)?.map(Excuse::Flaw))
}
