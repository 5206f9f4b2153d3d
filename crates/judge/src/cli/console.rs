//! Writing to the user: 80 columns, output that survives a closed pipe, colour, and a progress line.

use crate::base::error::{Context, Result};
use crate::base::text::{columns, columns_of};
use std::io::{stderr, stdout, ErrorKind, IsTerminal, Write};
use std::sync::Mutex;
use std::time::{Duration, Instant};

pub const WIDTH: usize = 80;

pub enum Console {
    Stdout,
    Stderr,
    /// For a report that must wait its turn.
    Held(String),
}

impl Console {
    /// A reader that has seen enough, such as `head`, is no error and leaves the exit status true.
    pub fn print(&mut self, text: &str) -> Result<()> {
        let written = match self {
            Console::Stdout => stdout().write_all(text.as_bytes()).and_then(|()| stdout().flush()),
            Console::Stderr => stderr().write_all(text.as_bytes()),
            Console::Held(held) => {
                held.push_str(text);
                Ok(())
            }
        };
        match written {
            Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
            written => written.context("cannot write the output"),
        }
    }

    /// Prints sentences, wrapped.
    pub fn say(&mut self, text: &str) -> Result<()> {
        self.print(&wrapped(text))
    }
}

/// As much of a line as fits, with dots if that is not all.
pub fn cut(line: &str, width: usize) -> String {
    let fitting = |width: usize| {
        let ends = line.char_indices().scan(0, |used, (at, letter)| {
            *used += columns_of(letter);
            (*used <= width).then_some(at + letter.len_utf8())
        });
        &line[..ends.last().unwrap_or(0)]
    };
    if fitting(width).len() == line.len() {
        line.into()
    } else {
        format!("{}...", fitting(width.saturating_sub(3)))
    }
}

pub fn wrapped(text: &str) -> String {
    wrapped_to(text, WIDTH)
}

/// Lines are broken at spaces. A path stays whole, so that it can be copied.
pub fn wrapped_to(text: &str, width: usize) -> String {
    let mut all = String::new();
    for line in text.split('\n') {
        let mut used = 0;
        for (index, word) in line.split(' ').enumerate() {
            let word = if word.contains(std::path::is_separator) || word.contains('\x1b') {
                word.into()
            } else {
                cut(word, width)
            };
            if used > 0 && used + 1 + columns(&word) > width {
                all.push('\n');
                used = 0;
            } else if index > 0 {
                all.push(' ');
                used += 1;
            }
            all += &word;
            used += columns(&word);
        }
        all.push('\n');
    }
    all
}

/// Green for good news and red for bad, on a terminal that wants colour.
pub fn paint(text: &str, is_good: bool) -> String {
    let no_colour = std::env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty());
    if no_colour || !stdout().is_terminal() {
        return text.to_string();
    }
    format!("\x1b[1;{}m{text}\x1b[0m", if is_good { 32 } else { 31 })
}

/// One line on a terminal, rewritten in place and wiped when dropped.
pub struct ProgressLine {
    is_wanted: bool,
    shown_at: Mutex<Option<Instant>>,
}

impl ProgressLine {
    pub fn new() -> ProgressLine {
        ProgressLine { is_wanted: stderr().is_terminal(), shown_at: Mutex::new(None) }
    }

    pub fn show(&self, text: impl FnOnce() -> String) {
        const PAUSE: Duration = Duration::from_millis(100);
        let Ok(mut shown_at) = self.shown_at.lock() else { return };
        if self.is_wanted && shown_at.is_none_or(|at| at.elapsed() > PAUSE) {
            let _ = write!(stderr(), "\r{:<60}", text());
            *shown_at = Some(Instant::now());
        }
    }
}

impl Drop for ProgressLine {
    fn drop(&mut self) {
        if self.shown_at.get_mut().is_ok_and(|at| at.is_some()) {
            let _ = write!(stderr(), "\r{:60}\r", "");
        }
    }
}
