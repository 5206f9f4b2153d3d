//! An input or an answer from the user: a file, a paste, or lines as they are typed.

use super::Console;
use crate::base::error::{Context, Result};
use crate::base::text::{self, MOST_TEXT_BYTES};
use crate::run::system::{END_OF_INPUT_KEY, LONGEST_TYPED_LINE};
use crate::run::Typing;
use std::fs::File;
use std::io::{self, stdin, BufRead, IsTerminal};
use std::path::Path;

/// Reads a file, or else stdin, and cleans it. `what` is `input` or `answer`.
pub fn read(file: Option<&Path>, what: &str) -> Result<String> {
    try_read(file, what).context(reading(file, what))
}

pub fn reading(file: Option<&Path>, what: &str) -> String {
    match file {
        Some(path) => format!("cannot read {}", path.display()),
        None => format!("cannot read the {what}"),
    }
}

/// Reads as `read` does. An error of kind `InvalidData` blames the content.
pub fn try_read(file: Option<&Path>, what: &str) -> io::Result<String> {
    if let Some(path) = file.filter(|path| *path != "-") {
        return text::read(File::open(path)?);
    } else if !stdin().is_terminal() {
        return text::read(stdin());
    }
    prompt(&format!("Paste the {what}, then press {END_OF_INPUT_KEY} on a line of its own."));
    let pasted = text::read_bytes(stdin())?;
    check_typed_lines(&pasted, 0, what)?;
    text::read(&pasted[..])
}

pub fn prompt(sentence: &str) {
    // The user can type without having seen it.
    let _ = Console::Stderr.say(sentence);
}

/// Passes each line of stdin on as it comes, cleaned.
pub fn pass_on(typing: &Typing) -> io::Result<()> {
    let mut stdin = stdin().lock();
    let mut pending = Vec::new();
    let mut total_bytes = 0;
    let mut earlier_lines = 0;
    loop {
        let fresh = stdin.fill_buf()?;
        let count = fresh.len();
        let last_break = fresh.iter().rposition(|&byte| byte == b'\n');
        pending.extend_from_slice(fresh);
        stdin.consume(count);
        total_bytes += count as u64;
        if total_bytes > MOST_TEXT_BYTES {
            return Err(text::too_long());
        }

        let whole = match last_break {
            Some(place) => pending.len() - count + place + 1,
            None if count == 0 => pending.len(),
            None => continue,
        };
        if stdin.is_terminal() {
            check_typed_lines(&pending[..whole], earlier_lines, "input")?;
            earlier_lines += pending.iter().filter(|&&byte| byte == b'\n').count();
        }
        typing.push(&text::read(&pending[..whole])?);
        pending.drain(..whole);
        if count == 0 {
            return Ok(());
        }
    }
}

fn check_typed_lines(typed: &[u8], earlier_lines: usize, what: &str) -> io::Result<()> {
    let mut lines = typed.split(|&byte| byte == b'\n');
    let Some(index) = lines.position(|line| line.len() >= LONGEST_TYPED_LINE) else {
        return Ok(());
    };
    Err(io::Error::other(format!(
        "the terminal has cut line {} short, since it takes only {LONGEST_TYPED_LINE} bytes a line. \
         Save the {what} in a file, and give that as --{what} FILE",
        earlier_lines + index + 1
    )))
}
