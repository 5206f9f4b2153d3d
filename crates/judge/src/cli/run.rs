//! `judge run`

use super::flags::{INPUT, LIBRARY, MEMORY_LIMIT, TIME_LIMIT};
use super::setup::{read, Setup, PROGRAM_HELP};
use super::{causes, report, Args, Command, Console, Status};
use crate::base::error::Result;
use crate::base::Sample;
use crate::check::verdict::Fault;
use crate::problem::Failure;
use crate::run::{Streams, Task};

pub const COMMAND: Command = Command {
    name: "run",
    operands: "ID [PROGRAM]",
    summary: "Build and run a program as the judge does, on stdin or a file",
    details: PROGRAM_HELP,
    flags: &[&[INPUT, TIME_LIMIT, MEMORY_LIMIT, LIBRARY]],
    examples: &[
        "judge run boj-1525 main.cpp --input samples/boj-1525/sample-1.in",
        "judge gen 16954 | judge run 16954",
    ],
    run,
};

/// Stdout is the program's alone.
fn run(mut args: Args, _: &mut Console) -> Result<Status> {
    let (mut setup, console) = (Setup::new(&args)?, &mut Console::Stderr);
    setup.take_program(&mut args)?;
    let problem = setup.problem(&setup.take_id(&mut args)?, setup.has_program())?;
    args.finish()?;
    let entry = setup.entry(&problem)?;
    let submission = match entry.build_with(&setup.catalog.workshop, &[], false)? {
        Ok(submission) => submission,
        Err(error) => return report::compile_error(console, &entry, &error),
    };
    let mut input = read(args.path(&INPUT).as_deref(), "input")?;
    // A validator that must first be compiled is not worth the wait.
    if let Some(validator) =
        problem.parts.validator.as_ref().filter(|_| !problem.parts.steps.is_empty())
    {
        input = validator.tidy(&input)?.unwrap_or(input);
    }

    let task = Task {
        input: &input,
        expected_bytes: 32 << 20,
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
    let failure =
        fault.map(|fault| Failure { sample: Sample { input, answer: String::new() }, run, fault });
    if let Some(Failure { fault, .. }) = &failure {
        console.say(&format!("{}: {fault}", fault.verdict().code()))?;
    }
    causes::conclude(console, (&problem, &submission), failure.as_ref().map(|it| (it, None)))
}
