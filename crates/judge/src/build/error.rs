//! A source that does not compile, and what the compiler said of it.

use super::{Language, Message, Source};
use crate::base::error::{bail, Result};
use crate::base::text::short_path;
use crate::run::system::{Os, OS};

/// How many lines of a compiler's message a report shows, which is enough for the first error.
const MOST_LINES: usize = 30;
const MOST_LETTERS: usize = 500;

/// A build, or the compile error of its source. A fault of the machine is an `Error` around this.
pub type Compiled<T> = std::result::Result<T, CompileError>;

/// A failure to compile that is the program's own fault.
pub struct CompileError {
    /// What the compiler said, with the user's own path for the file, so that an editor can go
    /// there.
    pub message: String,
    /// The dialect that was used, where the compiler is too old for the site's.
    pub older_dialect: Option<String>,
}

impl CompileError {
    pub(super) fn new(message: &str, source: &Source) -> CompileError {
        let lines =
            message.trim_matches('\n').lines().map(|line| with_own_path(line, source) + "\n");
        CompileError { message: lines.collect(), older_dialect: None }
    }

    /// The start of the message, for a report. Lines are not broken, so that carets stay in place.
    pub fn excerpt(&self) -> String {
        let mut excerpt = String::new();
        for line in self.message.lines().take(MOST_LINES) {
            let mut letters = line.chars().filter(|&letter| letter == '\t' || !letter.is_control());
            excerpt.extend(letters.by_ref().take(MOST_LETTERS));
            excerpt += if letters.next().is_some() { "...\n" } else { "\n" };
        }
        if self.message.lines().count() > MOST_LINES {
            excerpt += "...\n";
        }
        excerpt
    }
}

/// Puts the user's path in place of the copy's, where a line names it as the place of an error and
/// does not just quote the source.
fn with_own_path(line: &str, source: &Source) -> String {
    let Some((before, after)) = line.split_once(&source.file_name) else { return line.into() };
    // Go gives the copy's path from the current folder, of which only the way up is left.
    let before = before.trim_end_matches(['.', '/', '\\']);
    let is_a_place = before.is_empty()
        || after.starts_with(", line ")
        || Message::BeforeFileName.phrases().any(|words| before.trim_end().ends_with(words));
    if !is_a_place {
        return line.into();
    }
    format!("{before}{}{after}", short_path(&source.path))
}

/// The first line of a message that reports an error with one of these signs.
pub(super) fn error_with<'a>(message: &'a str, signs: &[&str]) -> Option<&'a str> {
    let is_an_error = |line: &str| {
        ["error", "Error", "undefined reference"].iter().any(|word| line.contains(word))
    };
    message.lines().find(|line| is_an_error(line) && signs.iter().any(|sign| line.contains(sign)))
}

/// Fails where a compiler or a runtime misses what Linux has.
pub fn check_system(message: &str, language: &Language) -> Result<()> {
    match error_with(message, language.linux_only) {
        Some(line) if OS != Os::Linux => bail!(
            "the program needs what the site's Linux has, and {} does not:\n  {}",
            OS.name(),
            line.trim()
        ),
        _ => Ok(()),
    }
}
