//! `judge format`

use super::flags::{flag, Flag, CASES, FORMAT, GENERATOR, LIBRARY, VALIDATOR};
use super::setup::Setup;
use super::{Args, Command, Console, Status};
use crate::base::error::{bail, Error, Result};
use crate::base::files::create_file;
use crate::base::parallel;
use crate::problem::{Part, Problem, DESCRIPTION_FILE};
use crate::search::Knowledge;
use std::path::PathBuf;
use std::time::Duration;

const SAVE: Flag = flag("--save", "", "write it to input.format in the problem's folder");

/// How long `format` may learn. After that, what has been learnt so far must do.
const LEARNING_TIME: Duration = Duration::from_secs(60);

pub const COMMAND: Command = Command {
    name: "format",
    operands: "ID",
    summary: "Print the description of the input, written or learnt",
    details: "With a validator, the judge learns the layout and the rules. With only samples, it \
        prints the layout with ? for each bound, which you fill in from the statement. --save \
        never overwrites a file.",
    flags: &[&[SAVE, FORMAT, CASES, GENERATOR, VALIDATOR, LIBRARY]],
    examples: &["judge format 11053 --library problems", "judge format ./d --save"],
    run,
};

fn run(mut args: Args, console: &mut Console) -> Result<Status> {
    let setup = Setup::new(&args)?;
    let problem = setup.problem(&setup.take_id(&mut args)?)?;
    args.finish()?;
    let destination = args.has(&SAVE).then(|| destination(&problem)).transpose()?;
    let text = match problem.written_format()? {
        Some(format) => format.description().to_string(),
        None => learnt(&problem, setup.catalog.workshop.pool.jobs)?,
    };
    console.print(&text)?;
    if let Some(path) = destination {
        create_file(&path, &text)?;
        let advice =
            "Fill in each ?, and check the rest against the statement: the judge now trusts it.";
        Console::Stderr.say(&format!("Saved as {}. {advice}", path.display()))?;
    }
    Ok(Status::Passed)
}

fn destination(problem: &Problem) -> Result<PathBuf> {
    let Some(folder) = &problem.parts.folder else {
        bail!(
            "{} has no folder to save in; send the output to a file, and give that as --format",
            problem.id
        );
    };
    let path = folder.join(DESCRIPTION_FILE);
    if path.symlink_metadata().is_ok() {
        bail!("{} exists already, and is never overwritten", path.display());
    }
    Ok(path)
}

fn learnt(problem: &Problem, jobs: usize) -> Result<String> {
    let validator = problem.parts.validator.iter().map(|validator| &**validator as &dyn Part);
    let generators = problem.parts.generators.iter().map(|generator| &**generator as &dyn Part);
    parallel::map(jobs, validator.chain(generators), Part::prepare)?;
    Knowledge::new(problem, jobs).notation(LEARNING_TIME).ok_or_else(|| {
        Error(format!(
            "{} has no valid input to learn from; `judge add` stores a sample",
            problem.id
        ))
    })
}
