//! `judge explain`

use super::flags::{LIBRARY, REFERENCE, VALIDATOR};
use super::input::read;
use super::setup::Setup;
use super::{Args, Command, Console, Status};
use crate::base::error::{Context, Result};
use crate::base::Focus;
use crate::problem::Role;
use crate::trial::completed;

pub const COMMAND: Command = Command {
    name: "explain",
    operands: "ID [FILE]",
    summary: "Draw the right answer to an input",
    details:
        "FILE left out is standard input. A problem with no picture gives its reference's answer.",
    flags: &[&[REFERENCE, VALIDATOR, LIBRARY]],
    examples: &[
        "judge explain boj-1525 samples/boj-1525/sample-1.in",
        "judge gen 16954 | judge explain 16954",
    ],
    run,
};

fn run(args: Args, console: &mut Console) -> Result<Status> {
    let (problem, file) = Setup::problem_and_file(args)?;
    problem.references().next().ok_or_else(|| problem.lacks(Role::Reference))?;
    let input = read(file.as_deref(), "input")?;
    let text = match &problem.parts.picture {
        Some(draw) => draw(&input, Focus::Everything)
            .context(format!("invalid input for {}", problem.name))?,
        None => format!("Answer:\n{}", completed(&problem, input, None)?.answer),
    };
    console.print(&text).map(|()| Status::Passed)
}
