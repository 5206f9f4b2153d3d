//! An input to examine, and what can become of it.

use super::Failure;
use crate::check::sanitizer::Sighting;
use crate::check::verdict::Verdict;
use crate::run::Run;
use std::fmt::{self, Display};

/// An input, with its answer where that is known already.
#[derive(Clone)]
pub struct Case {
    pub input: String,
    pub answer: Option<String>,
    pub trust: Trust,
    /// Whether the program's checked build runs on it too, which costs several plain runs.
    pub is_checked: bool,
}

/// How sure it is that the real judge could give an input.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Trust {
    /// Made up, with more tests than any example. Validators often allow more than the statement.
    ManyTests,
    /// Made up by the judge, so only the validator vouches for it.
    MadeUp,
    /// The problem's or the user's own, though perhaps oddly spaced or mistyped.
    Own,
    /// From built-in code, which is proved to make valid inputs and right answers.
    Proven,
}

impl Trust {
    pub fn is_made_up(self) -> bool {
        self <= Trust::MadeUp
    }
}

/// Who is to blame for what happened on an input, if anyone is.
pub enum Outcome {
    Passed(CleanRun),
    /// The program's own fault.
    Failed(Failure),
    /// Over the time limit beside other runs, which may have slowed it. It is to be run alone.
    Slow(Suspect),
    /// The program failed, but that proves nothing.
    SetAside(Excuse, Failure),
    /// With the validator's reason.
    Invalid(String),
    /// The fault of the case or of one of the problem's parts.
    Faulty(String),
}

/// A run in which nothing went wrong.
pub struct CleanRun {
    pub input: String,
    pub run: Run,
    /// Why its output was compared with nothing, if so.
    pub gap: Option<Gap>,
    /// Looked for only where there is a gap. Elsewhere the answer shows whether it matters.
    pub overflow: Option<Sighting>,
}

/// A time-out that is yet to be confirmed.
pub struct Suspect {
    pub failure: Failure,
    pub(super) trust: Trust,
    pub(super) expected: Expected,
}

/// What an output is compared with.
#[derive(Clone)]
pub(super) enum Expected {
    Stored(String),
    WorkedOut { text: String, was_easy: bool },
    Missing(Gap),
}

impl Expected {
    pub fn text(&self) -> Option<&str> {
        match self {
            Expected::Stored(text) | Expected::WorkedOut { text, .. } => Some(text),
            Expected::Missing(_) => None,
        }
    }
}

/// Why an output cannot be judged.
#[derive(Clone, PartialEq)]
pub enum Gap {
    NoReference,
    NoChecker,
    ReferenceTooSlow,
    /// With how, and what it said.
    ReferenceCrashed(String),
}

/// Why a failure is not held against the program.
#[derive(Clone, PartialEq)]
pub enum Excuse {
    /// The names of two references.
    Disagreement(String, String),
    /// What a reference's checked build saw, and where.
    Flaw(String),
    /// The name of a reference that printed nothing, where no stored answer is empty.
    Silence(String),
    /// The name of a reference that should cope with any input, and what the program got.
    FailsToo(String, Verdict),
    NearTheLimit(Verdict),
    ManyTests(Verdict),
}

impl Excuse {
    /// Whether the references are at odds, though each of them works.
    pub fn is_a_dispute(&self) -> bool {
        matches!(self, Excuse::Disagreement(..))
    }
}

impl Display for Excuse {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Excuse::Disagreement(first, second) => {
                write!(out, "the references {first} and {second} disagree")
            }
            Excuse::Flaw(flaw) => write!(out, "the reference itself goes wrong, at {flaw}"),
            Excuse::Silence(name) => write!(out, "the reference printed nothing ({name})"),
            Excuse::FailsToo(name, verdict) => write!(
                out,
                "the program gets {}, but the reference {name} is too slow or crashes as well",
                verdict.code()
            ),
            Excuse::NearTheLimit(verdict) => write!(
                out,
                "the program gets {}, but so narrowly that the site's own tests may let it pass",
                verdict.code()
            ),
            Excuse::ManyTests(verdict) => write!(
                out,
                "the program gets {}, but on more tests than the statement may allow",
                verdict.code()
            ),
        }
    }
}
