//! `judge run`

use super::flags::{INPUT, LANGUAGE, LIBRARY, MEMORY_LIMIT, TIME_LIMIT};
use super::input::{pass_on, prompt, read, reading};
use super::setup::{Setup, PROGRAM_HELP};
use super::{causes, report, Args, Command, Console, Status};
use crate::base::error::{Context, Result};
use crate::check::verdict::Fault;
use crate::problem::{Problem, FULL_PATIENCE};
use crate::run::system::END_OF_INPUT_KEY;
use crate::run::{Run, Streams, Task, Typing};
use crate::trial::{Beside, Examiner, Failure, Submission};
use std::io::{stdin, IsTerminal};
use std::path::Path;
use std::sync::{mpsc, Arc};
use std::thread;
use std::time::Duration;

pub const COMMAND: Command = Command {
    name: "run",
    operands: "ID [PROGRAM]",
    summary: "Run a program as the judge does, on what you type or on a file",
    details: PROGRAM_HELP,
    flags: &[&[INPUT, LANGUAGE, TIME_LIMIT, MEMORY_LIMIT, LIBRARY]],
    examples: &[
        "judge run boj-1525 main.cpp --input samples/boj-1525/sample-1.in",
        "judge gen 16954 | judge run 16954",
    ],
    run,
};

/// Input that ends this soon is no conversation. It is given as a file, as a site gives it.
const PROMPT_END: Duration = Duration::from_millis(250);

/// A run, and all the input that it was given.
struct Session {
    input: String,
    run: Run,
}

/// Stdout is the program's alone.
fn run(mut args: Args, _: &mut Console) -> Result<Status> {
    let console = &mut Console::Stderr;
    let mut setup = Setup::new(&args)?;
    setup.take_program(&mut args)?;
    let name = setup.take_id(&mut args)?;
    args.finish()?;
    let problem = if setup.choice.names_a_program() {
        setup.any_problem(&name)
    } else {
        setup.problem(&name)
    }?;
    let entry = setup.entry(&problem)?;
    let submission = match entry.build(&setup.catalog.workshop, Beside::default())? {
        Ok(submission) => submission,
        Err(error) => return report::compile_error(console, &entry, &error),
    };

    let Session { input, run } = session(&problem, &submission, args.path(&INPUT).as_deref())?;
    submission.inspect(&run, !input.is_empty())?;
    if [&run.stdout, &run.stderr].iter().any(|text| !text.is_empty() && !text.ends_with('\n')) {
        console.print("\n")?;
    }
    let time = run.usage.time.as_millis();
    let memory = report::memory(run.usage);
    console.say(&format!("time {time} ms, memory {memory} (limits {})", entry.limits))?;
    let mut causes = None;
    if let Some(fault) = Fault::of_run(&submission.program, &run)? {
        console.say(&format!("{}: {fault}", fault.verdict().code()))?;
        let failure = Failure::new(input, None, run, fault);
        causes = Some(Examiner::new(&problem, &submission).causes(&failure, None)?);
    }
    causes::conclude(console, &problem, &submission, causes)
}

fn session(problem: &Problem, submission: &Submission, file: Option<&Path>) -> Result<Session> {
    if file.is_some() || submission.needs_whole_input() {
        return run_on_whole(problem, submission, read(file, "input")?);
    }
    let typing = Arc::new(Typing::default());
    let faults = start_reading(&typing, submission);
    let is_whole = !stdin().is_terminal() && typing.ends_within(PROMPT_END);
    let session = if is_whole {
        run_on_whole(problem, submission, typing.text())
    } else {
        run_on_typing(submission, &typing)
    };
    faults.try_recv().map_or(session, |fault| Err(fault).context(reading(None, "input")))
}

/// The thread is never joined, since the program may end while it waits for a line. A fault in the
/// input calls the run off.
fn start_reading(typing: &Arc<Typing>, submission: &Submission) -> mpsc::Receiver<std::io::Error> {
    let (sender, faults) = mpsc::channel();
    let typing = typing.clone();
    let pool = Arc::downgrade(&submission.workshop.pool);
    thread::spawn(move || {
        if let Err(fault) = pass_on(&typing) {
            let _ = sender.send(fault);
            pool.upgrade().inspect(|pool| pool.call_off());
        }
        typing.end();
    });
    faults
}

fn echoed_task<'a>() -> Task<'a> {
    Task { expected_bytes: Task::UNKNOWN_BYTES, streams: Streams::Echoed, ..Task::default() }
}

fn run_on_whole(problem: &Problem, submission: &Submission, mut input: String) -> Result<Session> {
    if let Some(validator) = &problem.parts.validator {
        // One that must first be compiled is not worth the wait.
        if validator.needs_no_build() {
            input = validator.tidy(&input, FULL_PATIENCE.into())?.unwrap_or(input);
        }
    }
    let run = submission.program.run(Task { input: &input, ..echoed_task() })?;
    Ok(Session { input, run })
}

fn run_on_typing(submission: &Submission, typing: &Typing) -> Result<Session> {
    if stdin().is_terminal() {
        prompt(&format!("The program is running. Type its input; {END_OF_INPUT_KEY} ends that."));
    }
    let run = submission.program.run(Task { typing: Some(typing), ..echoed_task() })?;
    Ok(Session { input: typing.text(), run })
}
