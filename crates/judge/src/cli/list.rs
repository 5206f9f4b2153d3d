//! `judge list`

use super::console::{cut, WIDTH};
use super::flags::LIBRARY;
use super::setup::Setup;
use super::{Args, Command, Console, Status};
use crate::base::error::Result;
use crate::base::parallel;
use crate::base::text::columns;
use crate::problem::{Parts, Problem, Stated};

pub const COMMAND: Command = Command {
    name: "list",
    operands: "[WORDS]",
    summary: "Show the problems, or those whose id or title has the words",
    details: "The third column is the most that the problem's parts allow: test, crash \
        (stress with no answers to compare), stress, shrink (and grow), or draw.",
    flags: &[&[LIBRARY]],
    examples: &["judge list", "judge list maze"],
    run,
};

fn run(mut args: Args, console: &mut Console) -> Result<Status> {
    let setup = Setup::new(&args)?;
    let words: Vec<String> =
        args.plain.drain(..).map(|word| word.to_string_lossy().into()).collect();
    args.finish()?;
    let ids = setup.catalog.search(&words);
    if ids.is_empty() {
        return console
            .say(&format!("No problem has {:?}.", words.join(" ")))
            .map(|()| Status::Passed);
    }
    let width = ids.iter().map(|id| columns(id)).max().unwrap_or(0).clamp(7, 40);
    let row = |id: &str, limits: &str, most: &str, title: &str| {
        cut(format!("{id:<width$}  {limits:<15} {most:<6}  {title}").trim_end(), WIDTH) + "\n"
    };
    let rows = parallel::map(setup.catalog.workshop.pool.jobs, ids.iter(), |id| {
        let Ok(Problem { parts, .. }) = setup.catalog.problem(id, &setup.given) else {
            return Ok(row(id, "(unreadable)", "-", ""));
        };
        let limits = parts.limits.clone().unwrap_or(Ok(Stated::DEFAULT));
        let limits = limits.map_or("(bad limits)".into(), |stated| stated.limits.to_string());
        Ok(row(id, &limits, most_of(&parts), parts.title.as_deref().unwrap_or("")))
    })?;
    console
        .print(&(row("problem", "limits", "can", "title") + &rows.concat()))
        .map(|()| Status::Passed)
}

fn most_of(parts: &Parts) -> &'static str {
    if parts.generators.is_empty() {
        return if parts.stored.is_empty() { "-" } else { "test" };
    }
    if parts.references.is_empty() {
        "crash"
    } else if parts.picture.is_some() {
        "draw"
    } else if parts.validator.is_some() {
        "shrink"
    } else {
        "stress"
    }
}
