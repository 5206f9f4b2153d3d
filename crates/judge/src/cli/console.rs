//! Writing to the user: 80 columns, output that survives a closed pipe, colour, and a progress line.

use crate::base::error::{Context, Result};
use crate::base::text::{columns, columns_of};
use crate::run::system::enable_colour;
use std::io::{stderr, stdout, ErrorKind, IsTerminal, Write};
use std::sync::{LazyLock, Mutex};
use std::time::{Duration, Instant};

pub const WIDTH: usize = 80;
pub const DOTS: &str = "...";

/// Where a report goes.
pub enum Console {
    Stdout,
    Stderr,
    /// The text is collected here, for a report that must wait its turn.
    Held(String),
}

impl Console {
    /// Prints a text. A reader that has seen enough, such as `head`, is no error and leaves the
    /// exit status true.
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

    /// The text that a `Held` console has collected.
    pub fn held(&self) -> &str {
        match self {
            Console::Held(held) => held,
            Console::Stdout | Console::Stderr => "",
        }
    }

    /// Prints sentences, wrapped.
    pub fn say(&mut self, text: &str) -> Result<()> {
        self.print(&wrapped(text))
    }
}

/// As much of a line as fits, with dots if that is not all.
pub fn cut(line: &str, width: usize) -> String {
    if fitting(line, width) == line {
        return line.into();
    }
    format!("{}{DOTS}", fitting(line, width.saturating_sub(DOTS.len())))
}

/// The longest start of a line that has at most this many columns.
pub fn fitting(line: &str, width: usize) -> &str {
    let mut used = 0;
    for (at, letter) in line.char_indices() {
        used += columns_of(letter);
        if used > width {
            return &line[..at];
        }
    }
    line
}

pub fn wrapped(text: &str) -> String {
    wrapped_to(text, WIDTH)
}

/// Wraps a text at spaces. An indented line is a command or a compiler's, and stays as it is.
pub fn wrapped_to(text: &str, width: usize) -> String {
    let lines = text.split('\n');
    lines.map(|line| if line.starts_with("  ") { line.to_string() } else { broken(line, width) } + "\n").collect()
}

fn broken(line: &str, width: usize) -> String {
    let mut all = String::new();
    let mut used = 0;
    for (index, word) in line.split(' ').enumerate() {
        // A path stays whole, so that it can be copied.
        let stays_whole = word.contains(std::path::is_separator) || word.contains('\x1b');
        let word = if stays_whole { word.into() } else { cut(word, width) };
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
    all
}

/// Colours a text green for good news and red for bad, on a terminal that wants colour.
pub fn paint(text: &str, is_good: bool) -> String {
    const BOLD_GREEN: &str = "\x1b[1;32m";
    const BOLD_RED: &str = "\x1b[1;31m";
    const PLAIN: &str = "\x1b[0m";
    static HAS_COLOUR: LazyLock<bool> = LazyLock::new(|| {
        let is_refused = std::env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty());
        !is_refused && stdout().is_terminal() && enable_colour()
    });
    if !*HAS_COLOUR {
        return text.to_string();
    }
    let colour = if is_good { BOLD_GREEN } else { BOLD_RED };
    format!("{colour}{text}{PLAIN}")
}

/// Progress on stderr. A terminal gets one line, which is rewritten in place and wiped at the end.
/// A pipe or a file gets a new line now and then, so that a long search does not seem to hang.
pub struct ProgressLine {
    is_terminal: bool,
    due_at: Mutex<Instant>,
}

impl ProgressLine {
    const COLUMNS: usize = 60;
    const PAUSE_ON_A_TERMINAL: Duration = Duration::from_millis(100);
    const PAUSE_IN_A_LOG: Duration = Duration::from_secs(4);

    pub fn new() -> ProgressLine {
        let is_terminal = stderr().is_terminal();
        let wait = if is_terminal { Duration::ZERO } else { Self::PAUSE_IN_A_LOG };
        ProgressLine { is_terminal, due_at: Mutex::new(Instant::now() + wait) }
    }

    pub fn show(&self, text: impl FnOnce() -> String) {
        let Ok(mut due_at) = self.due_at.lock() else { return };
        let now = Instant::now();
        if now < *due_at {
            return;
        }
        if self.is_terminal {
            let _ = write!(stderr(), "\r{:<1$}", text(), Self::COLUMNS);
            *due_at = now + Self::PAUSE_ON_A_TERMINAL;
        } else {
            let _ = writeln!(stderr(), "{}", text());
            *due_at = now + Self::PAUSE_IN_A_LOG;
        }
    }
}

impl Drop for ProgressLine {
    fn drop(&mut self) {
        if self.is_terminal {
            let _ = write!(stderr(), "\r{:1$}\r", "", Self::COLUMNS);
        }
    }
}
