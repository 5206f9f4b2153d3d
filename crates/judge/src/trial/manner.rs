//! What a caller wants of one trial.

use crate::base::deadline::Deadline;
use crate::build::Program;
use crate::check::verdict::{Fault, Verdict};
use crate::problem::{BRIEF_PATIENCE, FULL_PATIENCE};
use crate::run::Start;
use std::time::Duration;

/// How an input is to be tried. Start from one of the constants, and change what differs.
#[derive(Clone, Copy)]
pub struct Manner<'a> {
    pub scrutiny: Scrutiny,
    /// Whether the output is judged. Otherwise only a crash or a limit can fail the run, and no
    /// answer is worked out.
    pub is_output_judged: bool,
    /// Whether the program's checked build runs too, which costs several plain runs.
    pub is_checked: bool,
    /// Whether a warm start may pass a case that has been generated or made up. A warm run never
    /// fails one.
    pub start: Start,
    /// Whether no other program may run at the same time.
    pub is_alone: bool,
    /// The CPU time at which the program is stopped, where that is to come before its limit.
    pub patience: Option<Duration>,
    /// How long the reference may take to work out the answer.
    pub reference_patience: Duration,
    /// When the validator and the reference are stopped. The program is not, since its time-out is
    /// a verdict, and neither is the weighing of a failure.
    pub deadline: Deadline,
    /// An edited or rebuilt program, to run in place of the user's.
    pub variant: Option<&'a Program>,
    /// The names and the contents of files to put in the folder that the program runs in.
    pub files: &'a [(&'a str, &'a str)],
}

/// How closely the case itself and the problem's parts are looked at.
#[derive(Clone, Copy, PartialEq)]
pub enum Scrutiny {
    /// Only a valid input is run, and a failure is weighed against the other parts.
    Full,
    /// As `Full`, but a program that gives a case's stored answer passes, valid or not.
    UnlessPassed,
    /// The case has been vetted already. The program is held to its answer, if it has one.
    None,
}

impl Manner<'static> {
    pub const SEARCH: Manner<'static> = Manner {
        scrutiny: Scrutiny::Full,
        is_output_judged: true,
        is_checked: false,
        start: Start::Warm,
        is_alone: false,
        patience: None,
        reference_patience: BRIEF_PATIENCE,
        deadline: Deadline::NEVER,
        variant: None,
        files: &[],
    };
    pub const TEST: Manner<'static> = Manner {
        scrutiny: Scrutiny::UnlessPassed,
        reference_patience: FULL_PATIENCE,
        ..Manner::SEARCH
    };
    /// The manner for trying again an input that the program has failed on.
    pub const REPEAT: Manner<'static> = Manner { scrutiny: Scrutiny::None, ..Manner::SEARCH };
}

impl Manner<'_> {
    pub(super) fn with_ordinary_starts(self) -> Self {
        Manner { start: Start::Ordinary, ..self }
    }

    /// Whether a failure is to be confirmed and weighed. A run that is cut short gives no verdict.
    pub(super) fn wants_a_verdict_on(&self, fault: &Fault) -> bool {
        let is_cut_short = self.patience.is_some() && fault.verdict() == Verdict::TimeLimit;
        self.scrutiny != Scrutiny::None && !is_cut_short
    }
}
