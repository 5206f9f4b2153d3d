//! `judge gen`

use super::flags::{FORMAT, GENERATOR, LIBRARY, SEED};
use super::setup::Setup;
use super::{Args, Command, Console, Status};
use crate::base::error::Result;
use crate::base::random::fresh_seed;
use crate::problem::{Role, FULL_PATIENCE};

pub const COMMAND: Command = Command {
    name: "gen",
    operands: "ID",
    summary: "Print one generated input",
    details:
        "The same seed gives the same input. Where a problem has several generators, the seeds \
        take them in turn. With none, input.format gives inputs of all sizes, and seed 7 puts the \
        counts at their bounds.",
    flags: &[&[SEED, FORMAT, GENERATOR, LIBRARY]],
    examples: &["judge gen boj-16928 --seed 3"],
    run,
};

fn run(mut args: Args, console: &mut Console) -> Result<Status> {
    let setup = Setup::new(&args)?;
    let given_seed = args.seed()?;
    let problem = setup.problem(&setup.take_id(&mut args)?)?;
    args.finish()?;
    let generators = &problem.parts.generators;
    let seed = given_seed.unwrap_or_else(fresh_seed);
    let (input, origin) = match &problem.written {
        Some(written) if !args.has(&GENERATOR) && (generators.is_empty() || args.has(&FORMAT)) => {
            let made = written.generate(seed, FULL_PATIENCE)?;
            (made.input, made.profile.label)
        }
        _ => {
            let turn = seed
                .checked_rem(generators.len() as u64)
                .ok_or_else(|| problem.lacks(Role::Generator))?;
            let generated = generators[turn as usize].generate(seed, FULL_PATIENCE.into())?;
            (generated.input, generated.producer.to_string())
        }
    };
    if given_seed.is_none() {
        Console::Stderr.say(&format!("seed {seed} ({origin})"))?;
    }
    console.print(&input).map(|()| Status::Passed)
}
