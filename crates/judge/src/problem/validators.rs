//! The validators of an ICPC package, as parts. A package's *output validator* is a checker or an
//! interactor, and its *input validator* is what the judge calls a validator.

use super::helper::{failure, reason, Helper, LINES_OF_A_REJECTION};
use super::{Checker, Checking, JuryNotes, Owner, Part, Reply, Terms, Validator, FULL_PATIENCE};
use crate::base::error::Result;
use crate::check::compare::Comparison;
use crate::check::verdict::Fault;
use crate::run::{Ending, Run, Start, Task};
use std::sync::Arc;

/// The exit status by which an output validator refuses.
const REFUSES: i32 = 43;
/// An output validator's first arguments. The last is a folder, which it writes its reason in.
const PATHS: [&str; 3] = ["input", "answer", "feedback/"];
const MESSAGE_FILE: &str = "feedback/judgemessage.txt";

/// Programs that must all accept an input, each with its arguments.
pub struct InputValidators(pub Vec<(Arc<Helper>, Vec<String>)>);

impl Part for InputValidators {
    fn prepare(&self) -> Result<()> {
        self.0.iter().try_for_each(|(program, _)| program.prepare())
    }
}

impl Validator for InputValidators {
    fn owner(&self) -> Owner {
        Owner::Library
    }

    fn validate(&self, input: &str, terms: Terms) -> Reply<()> {
        for (program, arguments) in &self.0 {
            let arguments: Vec<&str> = arguments.iter().map(String::as_str).collect();
            if let Err(why) = program.validate_with(&arguments, input, terms)? {
                return Ok(Err(why));
            }
        }
        Ok(Ok(()))
    }
}

/// How an output validator is called on one case.
pub(super) struct Call<'a> {
    files: [(&'a str, &'a str); 3],
    arguments: Vec<&'a str>,
}

impl<'a> Call<'a> {
    pub fn new(input: &'a str, answer: &'a str, notes: &'a JuryNotes) -> Call<'a> {
        Call {
            files: [(PATHS[0], input), (PATHS[1], answer), (MESSAGE_FILE, "")],
            arguments: PATHS.into_iter().chain(notes.flags.iter().map(String::as_str)).collect(),
        }
    }

    pub fn task(&self) -> Task<'_> {
        Task {
            files: &self.files,
            arguments: &self.arguments,
            result_file: Some(MESSAGE_FILE),
            ..Task::default()
        }
    }
}

/// The reason of an output validator that has refused. Many log each step, so the reason comes last.
pub(super) fn refusal_in(run: &Run) -> Option<String> {
    if run.ending != Ending::Exited(REFUSES) {
        return None;
    }
    let said =
        [&run.result, &run.stderr, &run.stdout].into_iter().find(|text| !text.trim().is_empty());
    let lines: Vec<&str> = said.map_or(Vec::new(), |text| text.trim().lines().collect());
    Some(reason(&lines[lines.len().saturating_sub(LINES_OF_A_REJECTION)..].join("\n")))
}

/// What judges a package's outputs.
pub struct OutputValidators {
    /// All must accept. With none, the default comparison does the judging.
    pub programs: Vec<Arc<Helper>>,
    /// The notes for a case that is not the package's own.
    pub usual: Arc<JuryNotes>,
}

impl Part for OutputValidators {
    fn prepare(&self) -> Result<()> {
        self.programs.iter().try_for_each(|program| program.prepare())
    }
}

impl Checker for OutputValidators {
    fn check(&self, checking: Checking, start: Start) -> Reply<Option<Fault>> {
        let Checking { input, answer, output, jury } = checking;
        let notes = jury.unwrap_or(&self.usual);
        if self.programs.is_empty() {
            let comparison = Comparison::with_flags(&notes.flags);
            return Ok(comparison.map(|comparison| comparison.fault(answer, output)));
        }
        let call = Call::new(input, answer, notes);
        for program in &self.programs {
            let terms = Terms { patience: FULL_PATIENCE, start };
            let (run, fault) = program.run(terms, Task { input: output, ..call.task() })?;
            let Some(fault) = fault else { continue };
            let refusal = refusal_in(&run).ok_or_else(|| failure(&run, &fault));
            return Ok(refusal.map(|why| Some(Fault::Rejected(why))));
        }
        Ok(Ok(None))
    }

    fn is_the_jurys(&self) -> bool {
        !self.programs.is_empty()
    }

    fn needs_an_answer(&self) -> bool {
        self.programs.is_empty()
    }
}
