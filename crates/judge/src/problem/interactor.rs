//! The judge's side of an interactive problem: a program that knows the case, and talks to the user's.

use super::helper::{failure, failure_to_judge, reason, says_wrong, Helper};
use super::validators::{refusal_in, Call};
use super::{JuryNotes, Owner, Part, FULL_PATIENCE};
use crate::base::error::Result;
use crate::build::{Counterpart, Program, Recording};
use crate::check::verdict::Fault;
use crate::run::{Dialogue, Run, Side, Task};
use std::sync::Arc;
use std::time::Duration;

// The files of testlib's convention, in the order of its arguments.
const INPUT_FILE: &str = "input";
const OUTPUT_FILE: &str = "output";
const ANSWER_FILE: &str = "answer";

/// A program that is given the case, and reads and answers what the user's program prints.
pub struct Interactor {
    helper: Arc<Helper>,
    convention: Convention,
}

/// How an interactor is called, and how it says yes and no.
pub enum Convention {
    Testlib,
    /// It is called as a package's output validator. The notes are for a case that is not the
    /// package's own.
    Icpc(Arc<JuryNotes>),
}

/// What an interactor is told of a case. The user's program never sees it.
#[derive(Clone, Copy)]
pub struct Secret<'a> {
    pub input: &'a str,
    pub answer: Option<&'a str>,
    pub jury: Option<&'a JuryNotes>,
}

/// A dialogue that is over.
pub struct Talk {
    /// The program's run. Its `result` is the file that the interactor wrote for a checker.
    pub run: Run,
    pub opinion: Opinion,
    pub first_to_end: Side,
}

/// What an interactor makes of a dialogue.
pub enum Opinion {
    Accepts,
    /// It refuses the dialogue, for this reason.
    Refuses(String),
    /// It ended in any other way, or not at all. The text says how, and what it printed.
    Failed(String),
}

impl Part for Interactor {
    fn prepare(&self) -> Result<()> {
        self.helper.prepare()
    }
}

impl Interactor {
    pub fn new(helper: Arc<Helper>, convention: Convention) -> Interactor {
        Interactor { helper, convention }
    }

    pub fn owner(&self) -> Owner {
        self.helper.owner
    }

    /// Runs a program with this interactor. `task` is the program's.
    pub fn talk(
        &self,
        program: &Program,
        task: Task,
        secret: Secret,
        recording: Recording,
    ) -> Result<Talk> {
        let own = self.helper.program(patience_beside(program))?;
        self.talk_as(&own, program, task, secret, recording)
    }

    /// Runs a program with this interactor's output unbuffered. Returns `None` where the judge
    /// knows no way to do that.
    pub fn talk_unbuffered(
        &self,
        program: &Program,
        task: Task,
        secret: Secret,
        recording: Recording,
    ) -> Result<Option<Talk>> {
        let own = self.helper.unbuffered(patience_beside(program))?;
        own.map(|own| self.talk_as(&own, program, task, secret, recording)).transpose()
    }

    fn talk_as(
        &self,
        own: &Program,
        program: &Program,
        task: Task,
        secret: Secret,
        recording: Recording,
    ) -> Result<Talk> {
        let talk_with = |own_task: Task| {
            let accepting_status = self.helper.accepting_status();
            program.talk(
                task,
                Counterpart { program: own, task: own_task, accepting_status },
                recording,
            )
        };
        let Secret { input, answer, jury } = secret;
        let dialogue = match &self.convention {
            Convention::Testlib => {
                let mut files = vec![(INPUT_FILE, input), (OUTPUT_FILE, "")];
                files.extend(answer.map(|answer| (ANSWER_FILE, answer)));
                let arguments: Vec<&str> = files.iter().map(|(name, _)| *name).collect();
                let result_file = Some(OUTPUT_FILE);
                talk_with(Task {
                    files: &files,
                    arguments: &arguments,
                    result_file,
                    ..Task::default()
                })
            }
            Convention::Icpc(usual) => talk_with(
                Call::new(input, answer.unwrap_or_default(), jury.unwrap_or(usual)).task(),
            ),
        }?;
        let opinion = self.opinion_in(&dialogue, own)?;
        let Dialogue { program: run, interactor, first_to_end } = dialogue;
        Ok(Talk { run: Run { result: interactor.result, ..run }, opinion, first_to_end })
    }

    fn opinion_in(&self, dialogue: &Dialogue, own: &Program) -> Result<Opinion> {
        let run = &dialogue.interactor;
        let refusal = match self.convention {
            Convention::Testlib => says_wrong(run).then(|| reason(&run.stderr)),
            Convention::Icpc(_) => refusal_in(run),
        };
        Ok(match (self.helper.fault_of(own, run)?, refusal) {
            (None, _) => Opinion::Accepts,
            (Some(_), Some(why)) => Opinion::Refuses(why),
            (Some(Fault::Idle(_)), None) if dialogue.first_to_end == Side::Program => {
                Opinion::Failed("it did not end when the program had ended".into())
            }
            (Some(fault), None) => Opinion::Failed(match self.convention {
                Convention::Testlib => failure_to_judge(run, &fault),
                Convention::Icpc(_) => failure(run, &fault),
            }),
        })
    }
}

/// The CPU time that an interactor may take. It may have as much to do as the program.
fn patience_beside(program: &Program) -> Duration {
    FULL_PATIENCE.max(2 * program.limits.time)
}
