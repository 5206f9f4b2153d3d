//! Writing to the user: output that survives a closed pipe, colour, and a progress line.

use crate::error::{Context, Result};
use std::io::{stderr, stdout, ErrorKind, IsTerminal, Write};
use std::time::{Duration, Instant};

/// A reader that has seen enough, such as `head`, is no error and leaves the exit status true.
pub fn print(text: &str) -> Result<()> {
    let mut out = stdout().lock();
    match out.write_all(text.as_bytes()).and_then(|()| out.flush()) {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        written => written.context("cannot write the output"),
    }
}

pub fn say(line: &str) -> Result<()> {
    print(&format!("{line}\n"))
}

pub fn warn(line: &str) {
    let _ = writeln!(stderr(), "{line}");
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
#[derive(Default)]
pub struct Progress {
    shown_at: Option<Instant>,
}

impl Progress {
    pub fn show(&mut self, text: &str) {
        const PAUSE: Duration = Duration::from_millis(100);
        if self.shown_at.is_none_or(|at| at.elapsed() > PAUSE) && stderr().is_terminal() {
            let _ = write!(stderr(), "\r{text:<60}");
            self.shown_at = Some(Instant::now());
        }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        if self.shown_at.is_some() {
            let _ = write!(stderr(), "\r{:60}\r", "");
        }
    }
}
