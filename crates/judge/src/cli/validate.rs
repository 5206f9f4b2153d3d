//! `judge validate`

use super::flags::{FORMAT, LIBRARY, VALIDATOR};
use super::input::{reading, try_read};
use super::setup::Setup;
use super::{Args, Command, Console, Status};
use crate::base::error::{Context, Result};
use crate::problem::{Role, FULL_PATIENCE};
use std::io::ErrorKind;

pub const COMMAND: Command = Command {
    name: "validate",
    operands: "ID [FILE]",
    summary: "Check an input against the statement's guarantees",
    details: "FILE left out is standard input. Extra spaces and empty lines are forgiven.",
    flags: &[&[FORMAT, VALIDATOR, LIBRARY]],
    examples: &["judge validate boj-1525 samples/boj-1525/sample-1.in"],
    run,
};

fn run(args: Args, console: &mut Console) -> Result<Status> {
    let (problem, file) = Setup::problem_and_file(args)?;
    let validator =
        problem.parts.validator.as_ref().ok_or_else(|| problem.lacks(Role::Validator))?;
    problem.read_description()?;
    let fault = match try_read(file.as_deref(), "input") {
        Ok(input) => {
            problem.trust_description_on(&input)?;
            validator.tidy(&input, FULL_PATIENCE.into())?.err()
        }
        Err(error) if error.kind() == ErrorKind::InvalidData => Some(error.to_string()),
        Err(error) => return Err(error).context(reading(file.as_deref(), "input")),
    };
    match fault {
        None => console.say(&format!("valid input for {}", problem.name)).map(|()| Status::Passed),
        Some(why) => console
            .say(&format!("invalid input for {}: {why}", problem.name))
            .map(|()| Status::Failed),
    }
}
