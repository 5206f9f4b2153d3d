//! `judge new`

use super::flags::LIBRARY;
use super::packages::settle_time_limit;
use super::setup::Setup;
use super::{report, Args, Command, Console, Status};
use crate::base::error::{bail, Result};
use crate::base::text::counted;
use crate::catalog::{is_path, Catalog, Given, Statement};
use crate::problem::Problem;

pub const COMMAND: Command = Command {
    name: "new",
    operands: "ID",
    summary: "Create a crate from the template, to solve a problem in Rust",
    details: "It makes crates/ID and samples/ID, and keeps any samples that are there. Where the \
        library has the problem, the title, the link, the limits and the samples come from it, and \
        the number alone will do for ID.",
    flags: &[&[LIBRARY]],
    examples: &["judge new boj-1000", "judge new 11053 --library testcase-ac"],
    run,
};

fn run(mut args: Args, console: &mut Console) -> Result<Status> {
    let setup = Setup::new(&args)?;
    let name = args.take_word().ok_or_else(|| args.misuse("name a problem, such as boj-1000"))?;
    args.finish()?;
    let catalog = &setup.catalog;
    let Some(workspace) = &catalog.workspace else {
        bail!("a crate needs the workspace, and there is none here; `judge add ./{name}` makes a problem folder");
    };
    let known = if is_path(&name) { None } else { catalog.lookup(&name)? };
    let id = known.filter(|id| !is_path(id)).unwrap_or(name);

    let mut published = published(catalog, &id)?;
    if let Some(problem) = &mut published {
        // The crate is worth having even with the usual limit, which its user is told to check.
        if let Err(why) = settle_time_limit(console, problem, None, &catalog.workshop) {
            console.say(&why.0)?;
        }
    }
    let statement = published.as_ref().map(Statement::of).transpose()?.unwrap_or_default();
    statement.write_crate(workspace, &id)?;
    let samples = statement.write_samples(&workspace.samples(&id))?;

    console.say(&format!("Created crates/{id} and samples/{id}."))?;
    if let Some(problem) = published {
        console.say(&format!(
            "The library gave its title, its limits and {}.",
            counted(samples.new, "sample")
        ))?;
        if problem.parts.package.is_some() {
            console.say(
                "Keep JUDGE_LIBRARY set, so that the package's own cases and validators judge it.",
            )?;
        } else if problem.parts.checker.is_some() {
            console.say(
                "Several outputs may be right for one input. Keep JUDGE_LIBRARY set so that the \
                library's checker is found, or give the crate a Tolerance: line or a checker.",
            )?;
        }
    }
    console.print(&next_steps(&id))?;
    Ok(Status::Passed)
}

/// The problem as the library alone has it.
fn published(catalog: &Catalog, id: &str) -> Result<Option<Problem>> {
    let Some(folder) = catalog.library_folder(id) else { return Ok(None) };
    catalog.problem(&folder.to_string_lossy(), &Given::default()).map(Some)
}

fn next_steps(id: &str) -> String {
    format!(
        "Next:
  1. Check the limits, and write solve(), in crates/{id}/src/main.rs
  2. Paste a sample:  {}
  3. Judge it:        {}
",
        report::command(&["add", id]),
        report::command(&["test", id])
    )
}
