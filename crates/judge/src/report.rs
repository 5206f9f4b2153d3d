//! The pieces of text that `test` and `stress` both show.

use crate::console::paint;
use crate::program::{CompileError, Source, Submission};
use crate::runner::Run;
use crate::text::{counted, with_unix_line_ends};
use crate::verdict::{Judgement, Verdict};
use std::ffi::OsStr;
use std::ops::Range;

/// The problem, the program and the limits in force.
pub fn heading(id: &str, submission: &Submission) -> String {
    let program = match &submission.source {
        Source::File(path) => {
            let here = std::env::current_dir().unwrap_or_default();
            path.strip_prefix(here).unwrap_or(path).display().to_string()
        }
        Source::Command(command) => command_line(command),
    };
    let language = submission.language.map(|language| format!("{}, ", language.name()));
    let origin = match submission.stated {
        Some(stated) if stated == submission.limits => String::new(),
        Some(stated) => format!("; the problem's are {stated}"),
        None => "; none are stated for this problem".to_string(),
    };
    format!(
        "{id}: {program} ({}limits {}{origin})",
        language.unwrap_or_default(),
        submission.limits
    )
}

pub fn verdict(verdict: Verdict) -> String {
    paint(verdict.code(), verdict == Verdict::Correct)
}

pub fn compile_error(CompileError(message): &CompileError) -> String {
    format!(
        "{}: the program does not compile\n{}",
        verdict(Verdict::CompileError),
        excerpt(message, 0..40)
    )
}

/// The expected and the actual output around their first difference, and stderr if there is any.
pub fn outputs(expected: &str, run: &Run, judgement: &Judgement) -> String {
    let first = judgement.wrong_line.unwrap_or(0).saturating_sub(9);
    let [expected, actual] = [expected, &run.stdout].map(|text| excerpt(text, first..first + 12));
    format!("Expected:\n{expected}Actual:\n{actual}{}", stderr(run))
}

/// The end of stderr, after its start, where Java, Node and Rust name the cause.
pub fn stderr(run: &Run) -> String {
    let text = with_unix_line_ends(run.stderr.trim_ascii());
    let lines: Vec<&str> = text.lines().collect();
    let kept = match lines.len() {
        0 => return String::new(),
        1..=16 => lines,
        count => [&lines[..7], &["..."], &lines[count - 8..]].concat(),
    };
    format!("Stderr:\n{}", excerpt(&kept.join("\n"), 0..16))
}

/// Some lines of a text, cut to a width, and with nothing that could disturb a terminal.
fn excerpt(text: &str, range: Range<usize>) -> String {
    const WIDTH: usize = 200;
    let text = with_unix_line_ends(text.trim_ascii_end());
    let count = text.lines().count();
    if count == 0 {
        return "(nothing)\n".to_string();
    }
    let mut shown = String::new();
    if range.start > 0 {
        shown += &format!("({} before)\n", counted(range.start.min(count), "line"));
    }
    for line in text.lines().take(range.end).skip(range.start) {
        for letter in line.chars().take(WIDTH) {
            match letter.is_control() && letter != '\t' {
                true => shown.extend(letter.escape_debug()),
                false => shown.push(letter),
            }
        }
        shown += if line.chars().nth(WIDTH).is_some() { "...\n" } else { "\n" };
    }
    if count > range.end {
        shown += &format!("({} more)\n", counted(count - range.end, "line"));
    }
    shown
}

pub fn indented(text: &str) -> String {
    text.lines().map(|line| format!("      {line}\n")).collect()
}

/// Words as the user would type them into a POSIX shell. For display only.
pub fn command_line(words: &[impl AsRef<OsStr>]) -> String {
    let quote = |word: &OsStr| {
        let word = word.to_string_lossy();
        let is_plain = |c: char| c.is_alphanumeric() || "-_./+=:,@%".contains(c);
        match !word.is_empty() && word.chars().all(is_plain) {
            true => word.into_owned(),
            false => format!("'{}'", word.replace('\'', r"'\''")),
        }
    };
    words.iter().map(|word| quote(word.as_ref())).collect::<Vec<_>>().join(" ")
}
