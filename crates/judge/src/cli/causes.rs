//! How a report ends: the cause of the failure, and what the site will refuse.

use super::console::{cut, wrapped, WIDTH};
use super::{Console, Status};
use crate::base::error::Result;
use crate::build::Source;
use crate::check::cause::Cause;
use crate::check::sanitizer::Kind;
use crate::problem::{Failure, Problem, Refusal, Submission};

/// Prints the end of a report. A program that needs a file has failed, whatever its answers.
pub fn conclude(
    console: &mut Console,
    (problem, submission): (&Problem, &Submission),
    failure: Option<(&Failure, Option<&str>)>,
) -> Result<Status> {
    let status = match failure.is_some() || !submission.needed_files().is_empty() {
        true => Status::Failed,
        false => Status::Passed,
    };
    let Some(built) = &submission.built else { return Ok(status) };
    let causes =
        failure.map(|(failure, passing)| submission.causes(failure, passing)).transpose()?;
    let files = submission.needed_files().iter().cloned().map(Cause::UsesFile);
    let causes: Vec<Cause> = causes.into_iter().flatten().chain(files).collect();
    console.print(&describe(&built.source, &causes))?;

    if !submission.refusals.is_empty() {
        console.say(&format!("\n{} will refuse this file as it stands:", problem.site.name))?;
    }
    let at = |line: &usize| format!("{}:{line}:", built.source.name());
    for refusal in &submission.refusals {
        console.say(&match refusal {
            Refusal::Language(name) => format!("- It does not take {name}."),
            Refusal::Dialect(flag) => {
                format!("- Unless you pick the standard or edition that it compiles with: {flag}.")
            }
            Refusal::Package { line } => format!("- {} remove the package line.", at(line)),
            Refusal::Class { wanted, line } => {
                format!(
                    "- {} the class with main, and no other public one, must be called {wanted}.",
                    at(line)
                )
            }
            Refusal::Word { word: "sys", line } => {
                format!("- {} it does not allow import sys.", at(line))
            }
            Refusal::Word { word, line } => format!("- {} it does not allow {word}().", at(line)),
        })?;
    }
    Ok(status)
}

/// Each cause with its line of the user's file.
pub fn describe(source: &Source, causes: &[Cause]) -> String {
    let mut text = String::from(if causes.is_empty() { "" } else { "\n" });
    for cause in causes {
        let (line, sentence) = in_words(cause);
        let place = line.map_or(String::new(), |line| format!(":{line}"));
        text += &wrapped(&format!("{}{place}: {sentence}", source.name()));
        if let Some(code) = line.and_then(|line| source.text.lines().nth(line.checked_sub(1)?)) {
            text +=
                &format!("    {}\n", cut(&code.trim().replace(char::is_control, " "), WIDTH - 4));
        }
    }
    text
}

fn in_words(cause: &Cause) -> (Option<usize>, String) {
    match cause {
        Cause::UsesFile(file) => {
            let (verb, stream) =
                if file.is_written { ("writes", "output") } else { ("reads", "input") };
            let sentence = format!(
                "this line {verb} {}, but the site has only standard {stream}: remove it. The \
                 logic was judged with the case in place of that file.",
                file.name
            );
            (Some(file.line), sentence)
        }
        Cause::Seen(sighting) => {
            let kind =
                if sighting.kind == Kind::BadAccess { "memory error" } else { "on this input" };
            (sighting.line, format!("{kind}: {}.", sighting.what))
        }
        Cause::Warning { line, text } => (Some(*line), format!("the compiler warns: {text}.")),
        Cause::CrashedAt(line) => (Some(*line), "it crashed here.".into()),
        Cause::VoidMain(line) => (
            Some(*line),
            "void main leaves the exit status to chance: write int main, and return 0.".into(),
        ),
        Cause::NoBreakSpace(line) => (
            Some(*line),
            "there is a no-break space (U+00A0) here, as code copied from a web page has. Replace \
             each with a plain space."
                .into(),
        ),
        Cause::RecursionLimit(line) => (
            *line,
            "the recursion went past Python's limit. Unless it is endless, raise the limit with \
             sys.setrecursionlimit, or use a loop."
                .into(),
        ),
        Cause::StackOverflow { line, megabytes } => (
            *line,
            format!("the stack overflowed. It is {megabytes} MB, for recursion and local arrays."),
        ),
        Cause::NeedsNeighbour(name) => (
            None,
            format!("it needs {name}, but a site takes one file alone, and so does this judge."),
        ),
        Cause::NotUtf8 => (
            None,
            "the file's encoding is not UTF-8 (CP949, perhaps), so its Korean and other non-ASCII \
             text was lost. If that matters, save it as UTF-8."
                .into(),
        ),
    }
}
