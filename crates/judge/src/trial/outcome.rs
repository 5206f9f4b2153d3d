//! What can become of an input.

use super::{Case, Origin};
use crate::check::sanitizer::Sighting;
use crate::check::verdict::{Fault, Verdict};
use crate::problem::{JuryNotes, Secret};
use crate::run::{Ending, Run};
use std::fmt::{self, Display};
use std::sync::Arc;

/// What went wrong with a run, if anything. The error says how its interactor failed.
pub(super) type Ruling = Result<Option<Fault>, String>;

/// What happened on an input, and who is to blame for it.
pub enum Outcome {
    Passed(CleanRun),
    /// The program failed, and it is its own fault.
    Failed(Failure),
    /// The program failed, but the fault may be a library's. A search goes on.
    SetAside(Doubtful),
    /// The case or one of the problem's parts must be mended before the program can be judged.
    Faulty(Doubtful),
    /// The validator refuses the input, for this reason.
    Invalid(String),
}

impl Outcome {
    /// Whether the program has failed, whoever may be to blame, or a checker or an interactor has.
    pub fn has_a_failure(&self) -> bool {
        match self {
            Outcome::Faulty(Doubtful { doubt: Doubt::Case(_), .. }) => false,
            Outcome::Failed(_) | Outcome::SetAside(_) | Outcome::Faulty(_) => true,
            Outcome::Passed(_) | Outcome::Invalid(_) => false,
        }
    }

    /// The program's run, where it has a verdict.
    pub fn into_run(self) -> Option<Run> {
        match self {
            Outcome::Passed(CleanRun { run, .. }) | Outcome::Failed(Failure { run, .. }) => {
                Some(run)
            }
            Outcome::SetAside(_) | Outcome::Faulty(_) | Outcome::Invalid(_) => None,
        }
    }
}

/// A run in which nothing went wrong.
pub struct CleanRun {
    pub input: String,
    pub run: Run,
    /// Why there was no answer to compare the output with, if there was none.
    pub gap: Option<Gap>,
    /// Whether the checker has accepted the output although there was no answer.
    pub is_checked_alone: bool,
    /// An overflow that the checked build saw. That is looked for only where there is no answer,
    /// which would show whether it matters.
    pub overflow: Option<Sighting>,
}

impl CleanRun {
    /// Whether all that the problem has for judging an output has accepted this one.
    pub fn is_judged(&self) -> bool {
        self.gap.is_none() || (self.is_checked_alone && self.gap == Some(Gap::NoReference))
    }

    /// The crash of the reference on this input, as something to mend.
    pub fn reference_crash(&self) -> Option<Doubtful> {
        let Some(Gap::ReferenceCrashed(how)) = &self.gap else { return None };
        Some(Doubtful::new(Doubt::ReferenceCrashed(how.clone()), self.input.clone()))
    }
}

/// Why an output is compared with no answer.
#[derive(Clone, PartialEq)]
pub enum Gap {
    NoReference,
    NoChecker,
    /// The reference ran out of time or memory, here or on a smaller input.
    ReferenceTooSlow,
    /// The reference crashed. The text says how, and what it printed.
    ReferenceCrashed(String),
    /// Only the run itself was of interest.
    NotWanted,
}

/// A run that went wrong.
pub struct Failure {
    pub input: String,
    /// The right answer. It is `None` where nothing could work it out.
    pub answer: Option<String>,
    pub(super) jury: Option<Arc<JuryNotes>>,
    pub run: Run,
    pub fault: Fault,
    /// For each part that could not look at the case, its reason.
    pub unvetted: Vec<String>,
}

impl Failure {
    pub fn new(input: String, answer: Option<String>, run: Run, fault: Fault) -> Failure {
        Failure { input, answer, jury: None, run, fault, unvetted: Vec::new() }
    }

    pub(super) fn secret(&self) -> Secret<'_> {
        Secret { input: &self.input, answer: self.answer.as_deref(), jury: self.jury.as_deref() }
    }

    pub(super) fn of(case: Case, run: Run, fault: Fault) -> Failure {
        Failure { jury: case.jury, ..Failure::new(case.input, case.answer, run, fault) }
    }

    /// The case that the program failed on, to try it again.
    pub fn case(&self) -> Case {
        Case {
            input: self.input.clone(),
            answer: self.answer.clone(),
            origin: Origin::Given,
            jury: self.jury.clone(),
        }
    }

    /// Whether the program is over the time limit, but ended by itself soon after.
    pub fn is_near_the_limit(&self) -> bool {
        matches!(self.fault, Fault::Time(..)) && self.run.ending != Ending::Stopped
    }
}

/// An input on which the program gets no verdict, since something else is in doubt.
pub struct Doubtful {
    pub doubt: Doubt,
    pub input: String,
    /// What the program would have been blamed for.
    pub fault: Option<Fault>,
    /// The program's run, where its dialogue shows what the interactor did wrong.
    pub dialogue: Option<Box<Run>>,
}

impl Doubtful {
    pub fn new(doubt: Doubt, input: String) -> Doubtful {
        Doubtful { doubt, input, fault: None, dialogue: None }
    }

    pub(super) fn of_interactor(how: String, input: String, run: Run) -> Doubtful {
        Doubtful {
            dialogue: Some(run.into()),
            ..Doubtful::new(Doubt::InteractorFailed(how), input)
        }
    }
}

/// What may be at fault in place of the program.
#[derive(Clone, PartialEq)]
pub enum Doubt {
    /// The case cannot be read, or a reference contradicts its answer. The text has the details.
    Case(String),
    /// The checker failed. The text says how, and what it printed.
    CheckerFailed(String),
    CheckerRefusesTheAnswer,
    /// The interactor failed. The text says how, and what it printed.
    InteractorFailed(String),
    /// The reference crashed. The text says how, and what it printed.
    ReferenceCrashed(String),
    /// Two references give different answers. This has their names, and how to set a tolerance if
    /// that would reconcile them.
    Disagreement {
        first: String,
        second: String,
        advice: Option<String>,
    },
    /// A reference's checked build saw an error. The text says what, and where.
    Flaw(String),
    /// The reference of this name printed nothing, though no stored answer is empty.
    Silence(String),
    /// The reference of this name fails as the program does, or nearly so.
    FailsAlike(String, Verdict),
    NearTheLimit,
    ManyTests(Verdict),
}

impl Doubt {
    /// How to set a tolerance, where that would end the doubt.
    pub fn tolerance_advice(&self) -> Option<&str> {
        let Doubt::Disagreement { advice, .. } = self else { return None };
        advice.as_deref()
    }

    /// Whether two doubts differ only in their details.
    pub fn is_like(&self, other: &Doubt) -> bool {
        match (self, other) {
            (Doubt::FailsAlike(..) | Doubt::ManyTests(_), _) => self == other,
            _ => std::mem::discriminant(self) == std::mem::discriminant(other),
        }
    }
}

impl Display for Doubt {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Doubt::Case(why) => out.write_str(why),
            Doubt::CheckerFailed(how) => write!(out, "the checker failed: {how}"),
            Doubt::CheckerRefusesTheAnswer => write!(out, "the checker refuses the answer itself"),
            Doubt::InteractorFailed(how) => write!(out, "the interactor failed: {how}"),
            Doubt::ReferenceCrashed(how) => write!(out, "the reference failed: {how}"),
            Doubt::Disagreement { first, second, .. } => {
                write!(out, "the references {first} and {second} disagree")
            }
            Doubt::Flaw(flaw) => write!(out, "the reference itself goes wrong, at {flaw}"),
            Doubt::Silence(name) => write!(out, "the reference printed nothing ({name})"),
            Doubt::FailsAlike(name, verdict) => {
                let alike = match verdict {
                    Verdict::TimeLimit => "is slow",
                    Verdict::MemoryLimit => "needs too much memory",
                    Verdict::OutputLimit => "prints too much",
                    Verdict::WrongAnswer => "is refused",
                    _ => "crashes",
                };
                let code = verdict.code();
                write!(out, "the program gets {code}, but the reference {name} {alike} as well")
            }
            Doubt::NearTheLimit => write!(
                out,
                "the program gets TLE, but so narrowly that the site's own tests may let it pass"
            ),
            Doubt::ManyTests(verdict) => write!(
                out,
                "the program gets {}, but on more tests than the statement may allow",
                verdict.code()
            ),
        }
    }
}
