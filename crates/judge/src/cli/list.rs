//! `judge list`

use super::console::{cut, WIDTH};
use super::flags::LIBRARY;
use super::setup::Setup;
use super::{Args, Command, Console, Status};
use crate::base::error::Result;
use crate::base::parallel;
use crate::base::text::columns;
use crate::problem::{Parts, Role, Stated};

pub const COMMAND: Command = Command {
    name: "list",
    operands: "[WORDS]",
    summary: "Show the problems, or those whose id or title has the words",
    details:
        "The column `can` says how far the judge gets with a problem: test runs stored cases, crash \
        also generates inputs but cannot check their answers, stress checks those too, shrink also \
        makes a failing input small, and draw also shows a picture. The column `lacks` names what \
        to add next to the problem's folder. Imported problems and packages below the current folder \
        are shown by their paths.",
    flags: &[&[LIBRARY]],
    examples: &["judge list", "judge list maze"],
    run,
};

/// The widest id in a row. A longer one gets a line of its own, so that it does not widen all the
/// other rows.
const WIDEST_ID: usize = 32;

#[derive(Default)]
struct Row {
    id: String,
    limits: String,
    can: &'static str,
    lacks: &'static str,
    title: String,
}

fn run(mut args: Args, console: &mut Console) -> Result<Status> {
    let setup = Setup::new(&args)?;
    let words = args.take_words();
    args.finish()?;
    let ids = setup.catalog.search(&words);
    if ids.is_empty() {
        console.say(&format!("No problem has {:?}.", words.join(" ")))?;
        return Ok(Status::Passed);
    }
    let jobs = setup.catalog.workshop.pool.jobs;
    let mut rows = vec![heading()];
    rows.extend(parallel::map(jobs, ids.into_iter(), |id| Ok(row(&setup, id)))?);
    console.print(&table(&rows))?;
    Ok(Status::Passed)
}

fn heading() -> Row {
    Row {
        id: "problem".into(),
        limits: "limits".into(),
        can: "can",
        lacks: "lacks",
        title: "title".into(),
    }
}

fn row(setup: &Setup, id: String) -> Row {
    let Ok(problem) = setup.catalog.problem(&id, &setup.given) else {
        return Row { id, limits: "(unreadable)".into(), can: "-", ..Row::default() };
    };
    let parts = problem.parts;
    let limits = match parts.limits.clone().unwrap_or(Ok(Stated::DEFAULT)) {
        Ok(stated) if parts.package.as_ref().is_some_and(|package| package.timing.is_some()) => {
            format!("? s, {} MB", stated.limits.megabytes)
        }
        Ok(stated) => stated.limits.to_string(),
        Err(_) => "(bad limits)".into(),
    };
    Row {
        id,
        limits,
        can: most_of(&parts),
        lacks: lacks(&parts),
        title: parts.title.unwrap_or_default(),
    }
}

fn table(rows: &[Row]) -> String {
    let id_widths = rows.iter().map(|row| columns(&row.id)).filter(|&width| width <= WIDEST_ID);
    let id_width = id_widths.max().unwrap_or(0);
    let limits_width = rows.iter().map(|row| row.limits.len()).max().unwrap_or(0);
    let lacks_width = rows.iter().map(|row| row.lacks.len()).max().unwrap_or(0);
    let mut table = String::new();
    for Row { id, limits, can, lacks, title } in rows {
        let mut line = match id_width.checked_sub(columns(id)) {
            Some(gap) => format!("{id}{:gap$}", ""),
            None => {
                table += &format!("{id}\n");
                " ".repeat(id_width)
            }
        };
        line += &format!("  {limits:<limits_width$}  {can:<6}  {lacks:<lacks_width$}  {title}");
        table += &(cut(line.trim_end(), WIDTH) + "\n");
    }
    table
}

fn lacks_a_checker(parts: &Parts) -> bool {
    matches!(parts.checker, Some(Err(_))) && !parts.is_interactive
}

fn has_an_obstacle(parts: &Parts) -> bool {
    parts.package.as_ref().is_some_and(|package| package.obstacle.is_some())
}

/// Whether a search can make new inputs. With a validator, they are grown from the stored ones.
fn has_new_inputs(parts: &Parts) -> bool {
    parts.can_generate() || parts.validator.is_some()
}

fn lacks_a_reference(parts: &Parts) -> bool {
    parts.references.is_empty() && !parts.is_interactive
}

fn lacks_an_interactor(parts: &Parts) -> bool {
    parts.is_interactive && parts.interactor.is_none()
}

fn most_of(parts: &Parts) -> &'static str {
    if lacks_an_interactor(parts)
        || has_an_obstacle(parts)
        || (!parts.can_generate() && parts.stored.is_empty())
    {
        "-"
    } else if !has_new_inputs(parts) {
        "test"
    } else if lacks_a_reference(parts) || lacks_a_checker(parts) {
        "crash"
    } else if parts.picture.is_some() {
        "draw"
    } else if parts.validator.is_some() {
        "shrink"
    } else {
        "stress"
    }
}

/// Names the one missing thing that would take the problem furthest.
fn lacks(parts: &Parts) -> &'static str {
    if has_an_obstacle(parts) {
        "(not run)"
    } else if lacks_an_interactor(parts) {
        Role::Interactor.name()
    } else if !parts.can_generate() && parts.stored.is_empty() {
        "samples"
    } else if lacks_a_checker(parts) {
        Role::Checker.name()
    } else if !has_new_inputs(parts) {
        Role::Generator.name()
    } else if lacks_a_reference(parts) {
        Role::Reference.name()
    } else if parts.validator.is_none() {
        Role::Validator.name()
    } else {
        ""
    }
}
