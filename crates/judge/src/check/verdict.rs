//! What can be wrong with a run, and the verdict that each fault gets.

use super::difference::Difference;
use super::machine::check_machine;
use super::sanitizer::Sighting;
use crate::base::error::Result;
use crate::base::limits::seconds;
use crate::build::{Message, Program};
use crate::run::system::crash;
use crate::run::{Clock, Ending, Run};
use std::fmt::{self, Display};
use std::time::Duration;

/// What a site would say of a run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verdict {
    Correct,
    WrongAnswer,
    Presentation,
    TimeLimit,
    MemoryLimit,
    RuntimeError,
    OutputLimit,
    CompileError,
}

impl Verdict {
    pub fn code(self) -> &'static str {
        match self {
            Verdict::Correct => "AC",
            Verdict::WrongAnswer => "WA",
            Verdict::Presentation => "PE",
            Verdict::TimeLimit => "TLE",
            Verdict::MemoryLimit => "MLE",
            Verdict::RuntimeError => "RE",
            Verdict::OutputLimit => "OLE",
            Verdict::CompileError => "CE",
        }
    }
}

/// What exactly is wrong with a run. Several faults may share a verdict.
#[derive(Clone, PartialEq)]
pub enum Fault {
    Differs(Difference),
    Spacing(Difference),
    /// The checker refused the output, with this message.
    Rejected(String),
    /// The interactor refused the dialogue, with this message.
    Refused(String),
    /// The run went over this time limit, as measured by this clock.
    Time(Duration, Clock),
    /// The run was still there after this much wall-clock time, with CPU time to spare.
    Idle(Duration),
    /// The program and its interactor were each waiting for the other.
    Deadlock,
    Memory {
        megabytes: u64,
    },
    RefusedMemory,
    Exit(i32),
    /// The run crashed with this signal, or on Windows this code.
    Crash(i32),
    /// The checked build saw a memory error, on an input to which the plain one gave the right
    /// answer.
    BadAccess(Sighting),
    Flood,
}

impl Fault {
    /// What went wrong with a run, whatever its output. An error is a fault of the machine.
    pub fn of_run(program: &Program, run: &Run) -> Result<Option<Fault>> {
        let limits = program.limits;
        Ok(Some(match run.ending {
            Ending::Flooded => Fault::Flood,
            _ if run.usage.peak_bytes > Some(program.most_bytes) => {
                Fault::Memory { megabytes: limits.megabytes }
            }
            _ if run.usage.time > limits.time => Fault::Time(limits.time, run.clock),
            // A stop for memory or time shows in the usage, so this one was for idling.
            Ending::Stopped => Fault::Idle(limits.wall_time()),
            Ending::Deadlocked => Fault::Deadlock,
            Ending::Exited(0) => return Ok(None),
            Ending::Exited(code) => unless_for_memory(Fault::Exit(code), program, run)?,
            Ending::Crashed(code) => unless_for_memory(Fault::Crash(code), program, run)?,
        }))
    }

    pub fn verdict(&self) -> Verdict {
        match self {
            Fault::Differs(_) | Fault::Rejected(_) | Fault::Refused(_) => Verdict::WrongAnswer,
            Fault::Spacing(_) => Verdict::Presentation,
            Fault::Time(..) | Fault::Idle(_) | Fault::Deadlock => Verdict::TimeLimit,
            Fault::Memory { .. } | Fault::RefusedMemory => Verdict::MemoryLimit,
            Fault::Exit(_) | Fault::Crash(_) | Fault::BadAccess(_) => Verdict::RuntimeError,
            Fault::Flood => Verdict::OutputLimit,
        }
    }

    /// Whether the run itself went well, and only its output is wrong.
    pub fn is_in_the_output(&self) -> bool {
        matches!(
            self,
            Fault::Differs(_) | Fault::Spacing(_) | Fault::Rejected(_) | Fault::Refused(_)
        )
    }

    /// Whether the program was stopped while it may have been waiting for its input.
    pub fn may_be_a_wait(&self) -> bool {
        matches!(self, Fault::Deadlock | Fault::Idle(_) | Fault::Time(_, Clock::Wall))
    }

    pub fn difference(&self) -> Option<&Difference> {
        match self {
            Fault::Differs(difference) | Fault::Spacing(difference) => Some(difference),
            _ => None,
        }
    }
}

/// The fault of a run that crashed or exited with an error. That is `fault`, unless the run was
/// refused memory or the machine is to blame.
fn unless_for_memory(fault: Fault, program: &Program, run: &Run) -> Result<Fault> {
    check_machine(program, run)?;
    let was_refused = Message::OutOfMemory.is_in(&run.stderr);
    Ok(if was_refused { Fault::RefusedMemory } else { fault })
}

impl Display for Fault {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Fault::Differs(difference) => write!(out, "{difference}"),
            Fault::Spacing(difference) => write!(out, "only white space differs, {difference}"),
            Fault::Rejected(message) if message.is_empty() => write!(out, "the checker says no"),
            Fault::Rejected(message) => write!(out, "the checker says: {message}"),
            Fault::Refused(message) if message.is_empty() => write!(out, "the interactor says no"),
            Fault::Refused(message) => write!(out, "the interactor says: {message}"),
            Fault::Time(limit, Clock::Cpu) => {
                write!(out, "used more than {} of CPU time", seconds(*limit))
            }
            Fault::Time(limit, Clock::Wall) => write!(
                out,
                "took more than {} of wall time, where this system gives no CPU time",
                seconds(*limit)
            ),
            Fault::Idle(limit) => write!(
                out,
                "stopped after {} of wall-clock time: is it sleeping or waiting?",
                seconds(*limit)
            ),
            Fault::Deadlock => write!(out, "the program and the interactor are each waiting for the other: does it flush each \
                 line, and read no more than it is sent?"),
            Fault::Memory { megabytes } => {
                write!(out, "used more than {megabytes} MB, stack included")
            }
            Fault::RefusedMemory => write!(out, "asked for more memory than it can have"),
            Fault::Exit(code) => write!(out, "ended with exit code {code}"),
            Fault::Crash(code) => out.write_str(&crash(*code).words),
            Fault::BadAccess(_) => write!(out, "a memory error, which did not crash it this time"),
            Fault::Flood => write!(out, "stopped for printing far too much"),
        }
    }
}
