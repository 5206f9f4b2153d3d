//! Decides whether a failure is the program's fault. No other place does.
//!
//! A doubt of a library's part sets the failure aside. A doubt of the user's own part is something to
//! mend, and so is any doubt of a checker or an interactor.
//!
//! | The program gets | What is in doubt | Whose part |
//! |---|---|---|
//! | WA or PE | The checker refuses the answer itself | Anyone's |
//! | Anything, from an interactor | The package's accepted program fails in the same way | A library's |
//! | TLE, while it waits | The interactor has not flushed its reply | The user's |
//! | WA or PE | Another reference disagrees, or the reference has a memory error or an overflow | Anyone's |
//! | WA or PE | The reference printed nothing | A library's |
//! | RE, TLE, MLE or OLE | The reference fails in the same way | A library's |
//! | The same, on a made-up input | It has very many tests, and no reference copes with it | A library's; for TLE and MLE, a description with no bound on the tests |
//! | TLE, on a made-up input | The program is near the limit | A library's |

use super::outcome::{Doubt, Doubtful, Failure, Outcome};
use super::talk::{is_held_up_by_the_interactor, talk};
use super::Origin;
use crate::base::error::Result;
use crate::base::text::read_file;
use crate::build::Program;
use crate::check::verdict::{Fault, Verdict};
use crate::problem::{Attempt, Checking, Flaw, Owner, Problem, Reference, BRIEF_PATIENCE};
use crate::run::{Start, Task};
use std::sync::OnceLock;
use std::time::Duration;

/// How many of the samples a reference's flaws are looked for on.
const SAMPLES_FOR_FLAWS: usize = 3;

/// Weighs a program's failures against what the problem's other parts say.
pub struct Blame<'a> {
    problem: &'a Problem,
    program: &'a Program,
    may_be_silent: OnceLock<bool>,
    flaws_on_samples: OnceLock<Vec<Flaw>>,
}

/// A doubt, and the owner of the part that it falls on.
type Objection = (Doubt, Owner);

/// What a second reference makes of the first one's answer.
#[derive(PartialEq)]
enum Opinion {
    Agrees,
    /// The second reference gives this other answer.
    Disagrees(String),
    /// The second reference does not build, or it failed.
    None,
}

impl<'a> Blame<'a> {
    pub fn new(problem: &'a Problem, program: &'a Program) -> Blame<'a> {
        Blame {
            problem,
            program,
            may_be_silent: OnceLock::new(),
            flaws_on_samples: OnceLock::new(),
        }
    }

    /// How long a reference is given to show that it is not slow.
    fn patience(&self) -> Duration {
        BRIEF_PATIENCE.max(self.program.limits.time)
    }

    /// Whether printing nothing may be right. Only a stored answer or an interactor can show that.
    pub fn may_be_silent(&self) -> bool {
        if self.problem.parts.is_interactive {
            return true;
        }
        *self.may_be_silent.get_or_init(|| {
            let mut answers = self.problem.parts.stored.cases.iter().flat_map(|case| &case.answers);
            answers.any(|path| read_file(path).is_ok_and(|answer| answer.trim().is_empty()))
        })
    }

    /// Decides who is to blame for a failure, and so what the outcome is. A case that came with its
    /// answer vouches for itself.
    pub fn settle(
        &self,
        failure: Failure,
        origin: &Origin,
        came_with_answer: bool,
    ) -> Result<Outcome> {
        if let Some(interactor) = &self.problem.parts.interactor {
            if is_held_up_by_the_interactor(interactor, self.program, &failure)? {
                let how = "it waits while what it has printed is still in its buffer, so it lacks a flush";
                let doubtful = Doubtful::of_interactor(how.into(), failure.input, failure.run);
                return Ok(Outcome::Faulty(doubtful));
            }
        }
        let objection = if failure.jury.is_some() && came_with_answer {
            // A package's answer file need not be an output at all.
            None
        } else if !self.checker_takes_the_answer(&failure)? {
            Some((Doubt::CheckerRefusesTheAnswer, Owner::User))
        } else if came_with_answer {
            None
        } else if let Some(doubt) = self.doubt_of_the_secret(&failure)? {
            Some((doubt, Owner::Library))
        } else if failure.fault.is_in_the_output() {
            self.doubt_of_the_answer(&failure, origin)?
        } else {
            self.doubt_of_the_input(&failure, origin)?
        };
        let Some((doubt, owner)) = objection else { return Ok(Outcome::Failed(failure)) };
        let doubtful =
            Doubtful { fault: Some(failure.fault), ..Doubtful::new(doubt, failure.input) };
        Ok(if owner == Owner::Library {
            Outcome::SetAside(doubtful)
        } else {
            Outcome::Faulty(doubtful)
        })
    }

    fn checker_takes_the_answer(&self, failure: &Failure) -> Result<bool> {
        let (Fault::Rejected(_), Some(answer)) = (&failure.fault, &failure.answer) else {
            return Ok(true);
        };
        Ok(matches!(
            self.problem
                .checker()?
                .check(Checking::new(&failure.input, answer, answer), Start::Ordinary)?,
            Ok(None)
        ))
    }

    /// Doubts a made-up case if the jury's own program fails on it too. A package's interactor may
    /// need more of a case than the judge can make up, such as its answer.
    fn doubt_of_the_secret(&self, failure: &Failure) -> Result<Option<Doubt>> {
        let parts = &self.problem.parts;
        let (Some(interactor), Some(package), None) =
            (&parts.interactor, &parts.package, &failure.jury)
        else {
            return Ok(None);
        };
        let Some(accepted) = package.accepted.iter().find(|program| program.is_installed()) else {
            return Ok(None);
        };
        let program = accepted.program(self.patience())?;
        let (_, ruling) = talk(interactor, &program, Task::default(), failure.secret())?;
        let verdict = failure.fault.verdict();
        let fails_alike = ruling.iter().flatten().any(|fault| fault.verdict() == verdict);
        Ok(fails_alike.then(|| Doubt::FailsAlike(accepted.name(), verdict)))
    }

    fn doubt_of_the_answer(&self, failure: &Failure, origin: &Origin) -> Result<Option<Objection>> {
        let (Some(reference), Some(answer)) = (self.problem.references().next(), &failure.answer)
        else {
            return Ok(None);
        };
        let owner = self.problem.owner_of(reference);
        if owner == Owner::Library && answer.trim().is_empty() && !self.may_be_silent() {
            return Ok(Some((Doubt::Silence(reference.name()), owner)));
        }
        for other in self.problem.references().skip(1) {
            if let Opinion::Disagrees(own) = self.opinion(other, &failure.input, answer)? {
                let advice = self.problem.tolerance_advice(answer, &own);
                let doubt =
                    Doubt::Disagreement { first: reference.name(), second: other.name(), advice };
                return Ok(Some((doubt, owner)));
            }
        }
        let flaw = match owner {
            Owner::Library if origin.is_made_up() => {
                self.new_flaws(reference, &failure.input)?.into_iter().next()
            }
            // It is known to be right on such inputs as its own generator makes.
            Owner::Library | Owner::BuiltIn => None,
            Owner::User => reference.flaws(&failure.input)?.into_iter().next(),
        };
        Ok(flaw.map(|flaw| (Doubt::Flaw(flaw.text), owner)))
    }

    fn doubt_of_the_input(&self, failure: &Failure, origin: &Origin) -> Result<Option<Objection>> {
        let verdict = failure.fault.verdict();
        let first = self.problem.references().next();
        let published =
            first.filter(|&reference| self.problem.owner_of(reference) == Owner::Library);
        let mut has_coped = false;
        if let Some(reference) = published {
            let attempt = reference.answer(&failure.input, self.patience().into())?;
            if let Some(doubt) = self.like_for_like(reference, &attempt, failure, origin)? {
                return Ok(Some((doubt, Owner::Library)));
            }
            has_coped = matches!(attempt, Attempt::Answered(_));
        }

        let Some(validator) = &self.problem.parts.validator else { return Ok(None) };
        let has_many_tests = origin.profile().is_some_and(|profile| profile.has_many_tests);
        let is_over_a_limit = matches!(verdict, Verdict::TimeLimit | Verdict::MemoryLimit);
        let doubt = match validator.owner() {
            Owner::Library if has_many_tests && !has_coped => Doubt::ManyTests(verdict),
            Owner::Library if origin.is_made_up() && failure.is_near_the_limit() => {
                Doubt::NearTheLimit
            }
            Owner::User
                if has_many_tests && is_over_a_limit && self.problem.has_stated_bounds() =>
            {
                Doubt::ManyTests(verdict)
            }
            _ => return Ok(None),
        };
        Ok(Some((doubt, validator.owner())))
    }

    /// Doubts an input on which a reference fails as the program does. That reference has passed on
    /// the site, so the real tests have no such input. One that fails in another way shows nothing.
    fn like_for_like(
        &self,
        reference: &dyn Reference,
        attempt: &Attempt,
        failure: &Failure,
        origin: &Origin,
    ) -> Result<Option<Doubt>> {
        let verdict = failure.fault.verdict();
        let fails_alike = match attempt {
            Attempt::Failed { verdict: own, .. } => *own == verdict,
            Attempt::Answered(answer) => origin.is_made_up() && answer.strains.contains(&verdict),
        };
        if fails_alike {
            return Ok(Some(Doubt::FailsAlike(reference.name(), verdict)));
        } else if verdict != Verdict::RuntimeError || !origin.is_made_up() {
            return Ok(None);
        }
        let mut flaws = self.new_flaws(reference, &failure.input)?.into_iter();
        Ok(flaws.find(|flaw| !flaw.is_overflow).map(|flaw| Doubt::Flaw(flaw.text)))
    }

    /// The flaws that a reference shows on an input, and not on the samples too. One that it always
    /// has, such as a hash that wraps, says nothing of this input.
    fn new_flaws(&self, reference: &dyn Reference, input: &str) -> Result<Vec<Flaw>> {
        let mut flaws = reference.flaws(input)?;
        if !flaws.is_empty() {
            let usual = self.flaws_on_samples(reference)?;
            flaws.retain(|flaw| usual.iter().all(|other| other.line != flaw.line));
        }
        Ok(flaws)
    }

    fn flaws_on_samples(&self, reference: &dyn Reference) -> Result<&[Flaw]> {
        if let Some(flaws) = self.flaws_on_samples.get() {
            return Ok(flaws);
        }
        let stored = self.problem.parts.stored.cases.iter();
        let samples = stored.filter(|case| !case.is_made() && !case.answers.is_empty());
        let mut flaws = Vec::new();
        for sample in samples.take(SAMPLES_FOR_FLAWS) {
            flaws.extend(reference.flaws(&read_file(&sample.path)?)?);
        }
        Ok(self.flaws_on_samples.get_or_init(|| flaws))
    }

    fn opinion(&self, other: &dyn Reference, input: &str, answer: &str) -> Result<Opinion> {
        if other.prepare().is_err() {
            return Ok(Opinion::None);
        }
        let Attempt::Answered(own) = other.answer(input, BRIEF_PATIENCE.into())? else {
            return Ok(Opinion::None);
        };
        Ok(
            match self
                .problem
                .checker()?
                .check(Checking::new(input, answer, &own.text), Start::Ordinary)?
            {
                Ok(None | Some(Fault::Spacing(_))) => Opinion::Agrees,
                Ok(Some(_)) => Opinion::Disagrees(own.text),
                Err(_) => Opinion::None,
            },
        )
    }

    /// The name of the reference, if nothing else vouches for the answer to a made-up input.
    pub fn lone_witness(&self, failure: &Failure) -> Result<Option<String>> {
        let mut references = self.problem.references();
        let first = references.next().filter(|first| first.owner() != Owner::BuiltIn);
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
