//! Runs a program with the problem's interactor, and decides whose fault a bad dialogue is.
//!
//! The order is that of the ICPC's tools:
//!
//! 1. An interactor that ends with neither its yes nor its no has failed, and there is no verdict.
//! 2. If it ended first and refused, the verdict is WA, whatever the program did after that.
//! 3. Otherwise the program's own limits and crashes come first, and then the interactor's word.
//!
//! Recording makes each exchange several times slower. So a dialogue is recorded only while it is
//! short. A longer one starts again unrecorded, and is recorded later if a report is to show it.

use super::outcome::{Failure, Ruling};
use crate::base::error::Result;
use crate::base::text::MOST_TEXT_BYTES;
use crate::build::{Program, Recording};
use crate::check::verdict::{Fault, Verdict};
use crate::problem::{Interactor, Opinion, Owner, Problem, Secret, Talk};
use crate::run::{Ending, Run, Side, StdoutKind, Streams, Task};

const BRIEFLY: Recording = Recording::UpTo(32 << 10);
const IN_FULL: Recording = Recording::UpTo(MOST_TEXT_BYTES);
/// A run that is only for its transcript gets this many times the time limit.
const SLOWING_BY_RECORDING: u32 = 4;

/// Runs a program with an interactor, and returns the run and what is wrong with it. `task` is the
/// program's.
pub fn talk(
    interactor: &Interactor,
    program: &Program,
    task: Task,
    secret: Secret,
) -> Result<(Run, Ruling)> {
    let is_watched = task.streams == Streams::Echoed;
    let mut talk =
        interactor.talk(program, task, secret, if is_watched { IN_FULL } else { BRIEFLY })?;
    if talk.run.ending == Ending::Flooded && !is_watched {
        talk = interactor.talk(program, task, secret, Recording::Off)?;
    }
    let ruling = ruling_on(program, &talk)?;
    Ok((talk.run, ruling))
}

/// Runs a program without judging it: with the problem's interactor if it has one, or else on the
/// input.
pub fn run_unrecorded(problem: &Problem, program: &Program, case: Secret) -> Result<Run> {
    let task = Task { expected_bytes: Task::UNKNOWN_BYTES, ..Task::default() };
    match &problem.parts.interactor {
        Some(interactor) => Ok(interactor.talk(program, task, case, Recording::Off)?.run),
        None => program.run(Task { input: case.input, ..task }),
    }
}

fn ruling_on(program: &Program, talk: &Talk) -> Result<Ruling> {
    let Talk { run, opinion, first_to_end } = talk;
    if *first_to_end == Side::Interactor && run.ending != Ending::Flooded {
        match opinion {
            Opinion::Failed(how) => return Ok(Err(how.clone())),
            Opinion::Refuses(why) => return Ok(Ok(Some(Fault::Refused(why.clone())))),
            Opinion::Accepts => {}
        }
    }
    let has_ended_by_itself = matches!(run.ending, Ending::Exited(_) | Ending::Crashed(_));
    Ok(match (Fault::of_run(program, run)?, opinion) {
        // The interactor was stopped with the program, so its own ending says nothing.
        (fault, _) if !has_ended_by_itself => Ok(fault),
        (Some(fault), Opinion::Failed(how)) => Err(format!(
            "{how}\nBefore that, the program had failed too ({}: {fault})",
            fault.verdict().code()
        )),
        (None, Opinion::Failed(how)) => Err(how.clone()),
        (Some(fault), _) => Ok(Some(fault)),
        (None, Opinion::Refuses(why)) => Ok(Some(Fault::Refused(why.clone()))),
        (None, Opinion::Accepts) => Ok(None),
    })
}

fn task_for(program: &Program) -> Task<'static> {
    Task { patience: Some(program.far_over_time()), ..Task::default() }
}

/// Gives a failure with a long dialogue its transcript, if a second run fails in the same way.
pub fn transcribe(interactor: &Interactor, program: &Program, failure: &mut Failure) -> Result<()> {
    if failure.run.stdout_kind != StdoutKind::Unrecorded {
        return Ok(());
    }
    let mut program = program.clone();
    if failure.fault.verdict() != Verdict::TimeLimit {
        program.limits.time *= SLOWING_BY_RECORDING;
    }
    let talk = interactor.talk(&program, task_for(&program), failure.secret(), IN_FULL)?;
    let is_alike = match ruling_on(&program, &talk)? {
        Ok(Some(fault)) => fault.verdict() == failure.fault.verdict(),
        // These two are found only after a dialogue that went well.
        Ok(None) => matches!(failure.fault, Fault::Rejected(_) | Fault::BadAccess(_)),
        Err(_) => false,
    };
    if is_alike {
        failure.run.stdout = talk.run.stdout;
        failure.run.stdout_kind = StdoutKind::Transcript;
    }
    Ok(())
}

/// Whether a dialogue that came to a halt goes on when the program is this unbuffered copy.
pub fn is_held_up_by_the_program(
    interactor: &Interactor,
    unbuffered: &Program,
    failure: &Failure,
) -> Result<bool> {
    let talk = interactor.talk(unbuffered, task_for(unbuffered), failure.secret(), BRIEFLY)?;
    Ok(goes_on(&failure.run, &talk.run, Side::Program))
}

/// Whether a dialogue that came to a halt goes on when the user's own interactor is unbuffered.
pub fn is_held_up_by_the_interactor(
    interactor: &Interactor,
    program: &Program,
    failure: &Failure,
) -> Result<bool> {
    if !failure.fault.may_be_a_wait() || interactor.owner() != Owner::User {
        return Ok(false);
    }
    let talk = interactor.talk_unbuffered(program, task_for(program), failure.secret(), BRIEFLY)?;
    Ok(talk.is_some_and(|talk| goes_on(&failure.run, &talk.run, Side::Interactor)))
}

/// Whether the second dialogue repeats the first, and then has a line from this side.
fn goes_on(first: &Run, second: &Run, side: Side) -> bool {
    let rest = second.stdout.strip_prefix(&first.stdout);
    first.stdout_kind == StdoutKind::Transcript
        && rest.is_some_and(|rest| rest.starts_with(side.mark()))
}
