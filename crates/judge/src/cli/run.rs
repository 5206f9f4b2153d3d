//! `judge run`

use super::flags::{flag, Flag, INPUT, INTERACTOR, LANGUAGE, LIBRARY, MEMORY_LIMIT, TIME_LIMIT};
use super::input::{pass_on, prompt, read, reading};
use super::setup::{Setup, PROGRAM_HELP};
use super::{causes, report, Args, Command, Console, Status};
use crate::base::deadline::Deadline;
use crate::base::error::{bail, Context, Result};
use crate::check::verdict::Fault;
use crate::problem::{Problem, FULL_PATIENCE};
use crate::run::system::END_OF_INPUT_KEY;
use crate::run::{Run, Streams, Task, Typing};
use crate::trial::{Beside, Case, Examiner, Failure, Manner, Origin, Outcome, Submission};
use std::io::{stdin, IsTerminal};
use std::sync::{mpsc, Arc};
use std::thread;
use std::time::Duration;

const CASE: Flag = flag("--case", "NAME", "take the input from this stored case");

const AS_SITE: Flag = flag("--as-site", "", "build it as `test` does, with no debug prints");

pub const COMMAND: Command = Command {
    name: "run",
    operands: "ID [PROGRAM]",
    summary: "Run a program with its debug prints, on what you type or on a file",
    details: PROGRAM_HELP,
    flags: &[&[INPUT, CASE, INTERACTOR, AS_SITE, LANGUAGE, TIME_LIMIT, MEMORY_LIMIT, LIBRARY]],
    examples: &[
        "judge run boj-1525 main.cpp --input samples/boj-1525/sample-1.in",
        "judge gen 16954 | judge run 16954",
        "judge run ./guess a.py --case sample-1",
    ],
    run,
};

/// Input that ends within this time is no conversation. It is given as a file, as a site gives it.
const PROMPT_END: Duration = Duration::from_millis(250);

/// A run, and all the input that it was given.
struct Session {
    input: String,
    run: Run,
}

/// Runs the command. Stdout is kept for the program's output alone, or for its dialogue.
fn run(mut args: Args, _: &mut Console) -> Result<Status> {
    let console = &mut Console::Stderr;
    let mut setup = Setup::new(&args)?;
    setup.take_program(&mut args)?;
    setup.choice.is_local = !args.has(&AS_SITE);
    let name = setup.take_id(&mut args)?;
    args.finish()?;
    let mut problem = if setup.choice.names_a_program() {
        setup.any_problem(&name)
    } else {
        setup.problem(&name)
    }?;
    let entry = setup.entry(&mut problem, console)?;
    let submission = match entry.build(&setup.catalog.workshop, Beside::default())? {
        Ok(submission) => submission,
        Err(error) => return report::compile_error(console, &entry, &error),
    };

    if setup.choice.is_local
        && submission.built.as_ref().is_some_and(|built| !built.options.is_local)
    {
        console.say(
            "It is built as on the site, since its local build needs a file that is not here.",
        )?;
    }
    let case = given_case(&args, &problem)?;
    if case.is_none() {
        // The user plays the judge's side.
        problem.parts.interactor = None;
    }
    let mut examiner = Examiner::new(&problem, &submission);
    examiner.streams = Streams::Echoed;
    let failure = match case {
        Some(case) if problem.parts.interactor.is_some() => talk(console, &examiner, case)?,
        _ => run_unjudged(console, &examiner, case)?,
    };
    examiner.streams = Streams::Kept;
    let mut causes = None;
    if let Some(failure) = failure {
        console.say(&format!("{}: {}", failure.fault.verdict().code(), failure.fault))?;
        causes = Some(examiner.causes(&failure, None)?);
    }
    causes::conclude(console, &problem, &submission, causes)
}

/// The case that a flag names. A file that is a stored case's input stands for that case.
fn given_case(args: &Args, problem: &Problem) -> Result<Option<Case>> {
    let stored = &problem.parts.stored;
    let case = match (args.path(&CASE), args.path(&INPUT)) {
        (Some(_), Some(_)) => return Err(args.misuse("give --case or --input, not both")),
        (Some(name), None) => {
            Case::read(stored.named(&name.to_string_lossy())?[0], Deadline::NEVER)?
        }
        (None, Some(file)) => match stored.at(&file).filter(|_| problem.parts.is_interactive) {
            Some(case) => Case::read(case, Deadline::NEVER)?,
            None => Case::new(read(Some(&file), "input")?, Origin::Given),
        },
        (None, None) if args.has(&INTERACTOR) => {
            return Err(args.misuse("the interactor needs a case: give --input FILE or --case NAME"))
        }
        (None, None) => return Ok(None),
    };
    Ok(Some(case))
}

/// Runs the program with the interactor, which also judges it.
fn talk(console: &mut Console, examiner: &Examiner, case: Case) -> Result<Option<Failure>> {
    match examiner.examine(case, Manner { is_alone: true, ..Manner::TEST })? {
        Outcome::Passed(clean) => {
            show_usage(console, examiner, &clean.run)?;
            console.say("AC: the interactor accepts")?;
            Ok(None)
        }
        Outcome::Failed(failure) => {
            show_usage(console, examiner, &failure.run)?;
            Ok(Some(failure))
        }
        Outcome::SetAside(doubtful) | Outcome::Faulty(doubtful) => bail!("{}", doubtful.doubt),
        Outcome::Invalid(why) => bail!("the input is invalid: {why}"),
    }
}

/// Runs the program with nothing to judge its output, so that only a crash or a limit is a failure.
fn run_unjudged(
    console: &mut Console,
    examiner: &Examiner,
    case: Option<Case>,
) -> Result<Option<Failure>> {
    let Examiner { problem, submission, .. } = examiner;
    let Session { input, run } = session(problem, submission, case)?;
    submission.inspect(&run, !input.is_empty())?;
    show_usage(console, examiner, &run)?;
    let fault = Fault::of_run(&submission.program, &run)?;
    Ok(fault.map(|fault| Failure::new(input, None, run, fault)))
}

fn show_usage(console: &mut Console, examiner: &Examiner, run: &Run) -> Result<()> {
    if [&run.stdout, &run.stderr].iter().any(|text| !text.is_empty() && !text.ends_with('\n')) {
        console.print("\n")?;
    }
    let time = run.usage.time.as_millis();
    let memory = report::memory(run.usage);
    let limits = examiner.submission.program.limits;
    console.say(&format!("time {time} ms, memory {memory} (limits {limits})"))
}

fn session(problem: &Problem, submission: &Submission, case: Option<Case>) -> Result<Session> {
    if let Some(case) = case {
        return run_on_whole(problem, submission, case.input);
    } else if submission.needs_whole_input() {
        return run_on_whole(problem, submission, read(None, "input")?);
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

/// Starts a thread that passes stdin on. It is never joined, since the program may end while it
/// waits for a line. A fault in the input calls the run off.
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
