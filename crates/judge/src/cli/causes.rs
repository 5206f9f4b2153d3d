//! How a report ends: the cause of the failure, and what the site will refuse.

use super::console::{cut, wrapped, WIDTH};
use super::{Console, Status};
use crate::base::error::Result;
use crate::base::text::short_path;
use crate::build::Source;
use crate::check::cause::{Cause, Slip};
use crate::check::sanitizer::Severity;
use crate::problem::{Problem, Reason, Refusal};
use crate::trial::Submission;

/// Prints the end of a report. `causes` is `None` where the program has not failed. One that
/// needs a file of the user's has failed too, whatever its answers.
pub fn conclude(
    console: &mut Console,
    problem: &Problem,
    submission: &Submission,
    causes: Option<Vec<Cause>>,
) -> Result<Status> {
    let local_file = submission.local_file();
    let status =
        if causes.is_some() || local_file.is_some() { Status::Failed } else { Status::Passed };
    let Some(built) = &submission.built else {
        if let Some(file) = local_file {
            console.say(&format!(
                "\nThe command reads your file {} and not its input, but the site has only \
                 standard input: remove the line that opens it.",
                file.name
            ))?;
        }
        return Ok(status);
    };
    let causes = local_file.map(|file| vec![file.clone().into()]).or(causes);
    console.print(&describe(&built.source, &causes.unwrap_or_default()))?;

    if !submission.refusals.is_empty() {
        console.say(&format!("\n{} will refuse this file as it stands:", problem.site.name))?;
    }
    for Refusal { line, reason } in &submission.refusals {
        let place = if line.is_some() { place(&built.source, *line) } else { String::new() };
        console.say(&format!("- {place}{}", reason_in_words(reason)))?;
    }
    Ok(status)
}

/// A place in a source as an editor takes it, to start a sentence with.
fn place(source: &Source, line: Option<usize>) -> String {
    match line {
        Some(line) => format!("{}:{line}: ", short_path(&source.path)),
        None => format!("{}: ", short_path(&source.path)),
    }
}

fn reason_in_words(reason: &Reason) -> String {
    match reason {
        Reason::Language(name) => format!("It does not take {name}."),
        Reason::Dialect(flag) => format!("It compiles only with {flag}, so pick that standard or edition, if the site offers it."),
        Reason::TooLong { most_bytes } => format!("It takes at most {} KB.", most_bytes >> 10),
        Reason::TooNew(what) => format!("its Java 11 has no {what}."),
        Reason::Import(package) => format!("it has only the standard library, and not {package}."),
        Reason::Crate(name) => format!("it does not have the crate {name}."),
        Reason::Package => "remove the package line.".into(),
        Reason::Class { wanted } => format!("the class with main must be called {wanted}, and no other may be public."),
        Reason::Word("sys") => "it does not allow import sys.".into(),
        Reason::Word(word) => format!("it does not allow {word}()."),
    }
}

/// Describes each cause, with its line of the user's file.
pub fn describe(source: &Source, causes: &[Cause]) -> String {
    const INDENT: &str = "    ";
    let mut text = String::from(if causes.is_empty() { "" } else { "\n" });
    for Cause { line, slip } in causes {
        text += &wrapped(&format!("{}{}", place(source, *line), slip_in_words(slip)));
        if let Some(code) = line.and_then(|line| source.text.lines().nth(line.checked_sub(1)?)) {
            let code = code.trim().replace(char::is_control, " ");
            text += &format!("{INDENT}{}\n", cut(&code, WIDTH - INDENT.len()));
        }
    }
    text
}

fn slip_in_words(slip: &Slip) -> String {
    match slip {
        Slip::UsesFile(file) if file.is_written => format!(
            "this line writes {}, but the site has only standard output: remove it.",
            file.name
        ),
        Slip::UsesFile(file) => format!(
            "this line reads {}, but the site has only standard input: remove it.",
            file.name
        ),
        Slip::Seen(seen) if seen.severity == Severity::BadAccess => {
            format!("memory error: {}.", seen.what)
        }
        Slip::Seen(seen) => format!("on this input: {}.", seen.what),
        Slip::Warning(text) => format!("the compiler warns: {text}."),
        Slip::Crashes => "it crashed here.".into(),
        Slip::VoidMain => {
            "void main leaves the exit status to chance: write int main, and return 0.".into()
        }
        Slip::NoBreakSpace => "there is a no-break space (U+00A0) here, as code copied from a web \
            page has. Replace each with a plain space."
            .into(),
        Slip::RecursionLimit => "the recursion went past Python's limit. Unless it is endless, \
            raise the limit with sys.setrecursionlimit, or use a loop."
            .into(),
        Slip::StackOverflow { megabytes } => {
            format!("the stack overflowed. It is {megabytes} MB, for recursion and local arrays.")
        }
        Slip::NeedsOwnFile(name) => {
            format!("it needs {name}, but a site takes one file alone, and so does this judge.")
        }
        Slip::NeverFlushed => {
            "this writer is never flushed, so what it holds at the end is lost: call flush()."
                .into()
        }
        Slip::WaitsUnflushed(call) => format!(
            "a flush is missing. The program waits for a reply while its question is still in its \
             buffer; with no buffer, the dialogue goes on. Before each read, use {call}."
        ),
        Slip::NumberAsCharacter => "write(int) prints the character with that code, not the \
            number: write String.valueOf(number)."
            .into(),
        Slip::MixedStreams => "after sync_with_stdio(false), scanf cannot be mixed with cin, nor \
            printf with cout. Without this call, the answer to this input is right."
            .into(),
        Slip::SixDigits => "cout prints only six digits of a double, and the answer has more. Before \
            printing, write cout << fixed << setprecision(10), or as many places as the statement asks."
            .into(),
        Slip::LaxComparator => "this comparator calls equal items smaller, which lets sort run off \
            the array's end or mix them up. With < for <=, or > for >=, the program passes this input."
            .into(),
        Slip::NarrowLong => "a long is 32-bit on Windows, and 64-bit on Linux, where most sites \
            run. With long long, which has 64 bits everywhere, the answer to this input is right."
            .into(),
        Slip::NarrowLongDouble => "on this machine a long double is only a double, with 15 digits \
            where the site's has 18. If the difference comes from rounding, the program may be right \
            on the site: judge it on an x86 machine to know."
            .into(),
        Slip::ExitBeforeFlush => {
            "process::exit skips the flush, so buffered output is lost: flush first, or return."
                .into()
        }
        Slip::NotUtf8 => "the file's encoding is not UTF-8 (CP949, perhaps), so its Korean and \
            other non-ASCII text was lost. If that matters, save it as UTF-8."
            .into(),
    }
}
