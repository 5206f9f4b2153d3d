//! The pieces of text that several commands show.

use super::console::{cut, paint, WIDTH};
use super::{causes, Console, Status};
use crate::base::error::Result;
use crate::base::text::{columns, short_path};
use crate::base::Focus;
use crate::build::CompileError;
use crate::catalog::Destination;
use crate::check::cause::of_compile_error;
use crate::check::verdict::Verdict;
use crate::problem::{Problem, Role};
use crate::run::system::typed_command;
use crate::run::Usage;
use crate::trial::{Entry, Failure};
use std::ffi::OsString;

// The columns of a heading.
const WIDEST_NAME: usize = 30;
const WIDEST_PROGRAM: usize = 46;
const ROOM_FOR_A_SEED: usize = 14;

/// The first line of a report: the problem, the program and the limits in force.
pub fn heading(problem: &Problem, entry: &Entry) -> String {
    let program = match &entry.source {
        Some(source) => short_path(&source.path),
        None => typed_command(&entry.command, usize::MAX),
    };
    let language = entry.language.map_or(String::new(), |language| format!("{}, ", language.name));
    let stack = match entry.stack_megabytes() {
        roomy if roomy >= entry.limits.stack_megabytes() => String::new(),
        megabytes => format!(", stack {megabytes} MB"),
    };
    let origin = match entry.stated.map(|stated| stated.limits) {
        Some(stated) if stated == entry.limits => String::new(),
        Some(stated) => format!("; the problem's are {stated}"),
        None => "; none are stated for this problem".to_string(),
    };
    let first = format!(
        "{}: {}",
        by_its_end(&problem.name, WIDEST_NAME),
        by_its_end(&program, WIDEST_PROGRAM)
    );
    let second = format!("({language}limits {}{stack}{origin})", entry.limits);
    let is_short = columns(&first) + columns(&second) < WIDTH - ROOM_FOR_A_SEED;
    format!("{first}{}{second}", if is_short { " " } else { "\n" })
}

/// Cuts a text to a width by dropping its start, since the end of a path says more.
pub fn by_its_end(text: &str, width: usize) -> String {
    cut(&text.chars().rev().collect::<String>(), width).chars().rev().collect()
}

pub fn verdict(verdict: Verdict) -> String {
    paint(verdict.code(), verdict == Verdict::Correct)
}

/// What is wrong with a run, in a sentence or two.
pub fn fault(failure: &Failure) -> String {
    if !failure.is_near_the_limit() {
        return failure.fault.to_string();
    }
    format!(
        "{}. It ended after {} ms, which is near the limit, so a faster machine may let it pass",
        failure.fault,
        failure.run.usage.time.as_millis()
    )
}

/// Advice for where a right program may have failed for want of a tolerance, a checker or an
/// interactor.
pub fn judging_advice(problem: &Problem, failure: &Failure) -> Option<String> {
    let answer = failure.answer.as_ref().filter(|_| failure.fault.difference().is_some())?;
    let unused =
        [Role::Checker, Role::Interactor].into_iter().find_map(|role| problem.near_miss(role));
    unused
        .map(|advice| advice + ".")
        .or_else(|| problem.tolerance_advice(answer, &failure.run.stdout))
}

pub fn memory(usage: Usage) -> String {
    usage.peak_bytes.map_or("-".to_string(), |bytes| format!("{} KB", bytes >> 10))
}

pub fn compile_error(console: &mut Console, entry: &Entry, error: &CompileError) -> Result<Status> {
    let label = verdict(Verdict::CompileError);
    console.print(&format!("{label}: the program does not compile\n{}", error.excerpt()))?;
    if let Some(source) = &entry.source {
        console.print(&causes::describe(source, &of_compile_error(source, &error.message)))?;
    }
    if let Some(dialect) = &error.older_dialect {
        console.say(&format!(
            "\nThis compiler is older than the site's, so it was given {dialect}. If the program needs a \
             later standard, install a newer compiler."
        ))?;
    }
    Ok(Status::Failed)
}

/// The right answer drawn, after a blank line, where the problem has pictures.
pub fn picture(problem: &Problem, failure: &Failure) -> String {
    let focus = failure
        .fault
        .difference()
        .map_or(Focus::Essentials, |difference| Focus::OutputLine(difference.expected.line));
    let picture = problem.parts.picture.as_ref().and_then(|draw| draw(&failure.input, focus).ok());
    picture.map_or(String::new(), |picture| format!("\n{picture}"))
}

/// How the user has started the judge, to begin a command with.
pub fn own_words() -> Vec<OsString> {
    match std::env::var_os("CARGO_PKG_NAME") {
        Some(package) if package == env!("CARGO_PKG_NAME") => vec!["cargo".into(), "judge".into()],
        _ => std::env::args_os().take(1).collect(),
    }
}

/// A command of the judge's, ready to be copied.
pub fn command(arguments: &[&str]) -> String {
    let words = own_words().into_iter().chain(arguments.iter().map(OsString::from));
    typed_command(&words.collect::<Vec<_>>(), usize::MAX)
}

pub fn saved(files: &Destination) -> String {
    if !files.answer.exists() {
        return format!("Saved {}", short_path(&files.input));
    }
    format!("Saved {} and {}", short_path(&files.input), short_path(&files.answer))
}

/// Names the lines of an input that end in a space, as pasted ones often do. A validator would have
/// settled whether they belong there.
pub fn end_spaces(problem: &Problem, input: &str) -> Option<String> {
    if problem.parts.validator.is_some() {
        return None;
    }
    let mut lines = input.lines().zip(1..).filter(|(line, _)| line.ends_with([' ', '\t']));
    let (_, first) = lines.next()?;
    let others = match lines.count() {
        0 => String::new(),
        count => format!(", and {count} more"),
    };
    Some(format!(
        "This input has a space at the end of line {first}{others}. If such spaces came from \
         pasting, remove them. If the site has them too, the program must allow for them."
    ))
}
