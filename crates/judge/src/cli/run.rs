//! `judge run`

use super::flags::{INPUT, LANGUAGE, LIBRARY, MEMORY_LIMIT, TIME_LIMIT};
use super::setup::{read, Setup, PROGRAM_HELP};
use super::{causes, report, Args, Command, Console, Status};
use crate::base::error::Result;
use crate::check::verdict::Fault;
use crate::problem::{Beside, Failure};
use crate::run::{Streams, Task};

pub const COMMAND: Command = Command {
    name: "run",
    operands: "ID [PROGRAM]",
    summary: "Build and run a program as the judge does, on stdin or a file",
    details: PROGRAM_HELP,
    flags: &[&[INPUT, LANGUAGE, TIME_LIMIT, MEMORY_LIMIT, LIBRARY]],
    examples: &[
        "judge run boj-1525 main.cpp --input samples/boj-1525/sample-1.in",
        "judge gen 16954 | judge run 16954",
    ],
    run,
};

/// Stdout is the program's alone.
fn run(mut args: Args, _: &mut Console) -> Result<Status> {
    let console = &mut Console::Stderr;
    let mut setup = Setup::new(&args)?;
    setup.take_program(&mut args)?;
    let problem = setup.problem(&setup.take_id(&mut args)?, setup.choice.names_a_program())?;
    args.finish()?;
    let entry = setup.entry(&problem)?;
    let submission = match entry.build(&setup.catalog.workshop, Beside::default())? {
        Ok(submission) => submission,
        Err(error) => return report::compile_error(console, &entry, &error),
    };
    let mut input = read(args.path(&INPUT).as_deref(), "input")?;
    // A validator that must first be compiled is not worth the wait.
    if let Some(validator) =
        problem.parts.validator.as_ref().filter(|validator| validator.needs_no_build())
    {
        input = validator.tidy(&input)?.unwrap_or(input);
    }

    let task = Task {
        input: &input,
        expected_bytes: Task::UNKNOWN_BYTES,
        streams: Streams::Echoed,
        ..Task::default()
    };
    let run = submission.run(task)?;
    let is_mid_line =
        [&run.stdout, &run.stderr].iter().any(|it| !it.is_empty() && !it.ends_with('\n'));
    let (gap, time) = (if is_mid_line { "\n" } else { "" }, run.usage.time.as_millis());
    console.say(&format!(
        "{gap}time {time} ms, memory {} (limits {})",
        report::memory(run.usage),
        entry.limits
    ))?;
    let fault = Fault::of_run(&submission.program, &run)?;
    let failure = fault.map(|fault| Failure { input, answer: None, run, fault });
    if let Some(Failure { fault, .. }) = &failure {
        console.say(&format!("{}: {fault}", fault.verdict().code()))?;
    }
    let causes = failure.map(|failure| submission.causes(&failure, None)).transpose()?;
    causes::conclude(console, &problem, &submission, causes)
}
