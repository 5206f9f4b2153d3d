//! Input that is still being typed while a program runs.
//!
//! The judge appends it to the run's input file, and makes another file when it has ended. The
//! meter relays it from there through a pipe, on which the program can wait.

use super::scratch_files::{INPUT_END_FILE, INPUT_FILE};
use std::fs::File;
use std::io::{self, PipeReader, PipeWriter, Write};
use std::path::{Path, PathBuf};
use std::sync::{Condvar, Mutex, MutexGuard};
use std::thread::{self, JoinHandle};
use std::time::Duration;

/// How often a file that grows is looked at.
pub(super) const POLL: Duration = Duration::from_millis(1);

/// The judge's end of input that is being typed. One thread fills it while another runs the
/// program.
#[derive(Default)]
pub struct Typing {
    state: Mutex<State>,
    has_ended: Condvar,
}

#[derive(Default)]
struct State {
    text: String,
    /// How many bytes are in the input file already.
    sent: usize,
    has_ended: bool,
}

impl Typing {
    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().expect("nothing panics with the lock held")
    }

    pub fn push(&self, text: &str) {
        self.state().text += text;
    }

    pub fn end(&self) {
        self.state().has_ended = true;
        self.has_ended.notify_all();
    }

    /// Waits at most this long for the end of the input, and returns whether it has come.
    pub fn ends_within(&self, time: Duration) -> bool {
        let waited =
            self.has_ended.wait_timeout_while(self.state(), time, |state| !state.has_ended);
        waited.is_ok_and(|(state, _)| state.has_ended)
    }

    /// All that has been typed so far.
    pub fn text(&self) -> String {
        self.state().text.clone()
    }

    /// Appends what is new to the input file in a meter's folder. Where that fails, the program
    /// must not wait for it.
    pub(super) fn send(&self, scratch: &Path) -> io::Result<()> {
        self.try_to_send(scratch).inspect_err(|_| _ = mark_the_end(scratch))
    }

    fn try_to_send(&self, scratch: &Path) -> io::Result<()> {
        let mut state = self.state();
        if state.sent < state.text.len() {
            let mut file = File::options().append(true).open(scratch.join(INPUT_FILE))?;
            file.write_all(&state.text.as_bytes()[state.sent..])?;
            state.sent = state.text.len();
        }
        if state.has_ended {
            mark_the_end(scratch)?;
        }
        Ok(())
    }
}

fn mark_the_end(scratch: &Path) -> io::Result<()> {
    File::options().append(true).create(true).open(scratch.join(INPUT_END_FILE)).map(drop)
}

/// The meter's end of input that is being typed.
pub(super) struct Relay {
    scratch: PathBuf,
    pub pipe: PipeReader,
    /// The thread that copies the input into the pipe. It returns the number of bytes that it has
    /// copied.
    pump: JoinHandle<io::Result<u64>>,
}

impl Relay {
    pub fn start(scratch: &Path) -> io::Result<Relay> {
        let (pipe, writer) = io::pipe()?;
        let input = File::open(scratch.join(INPUT_FILE))?;
        let end = scratch.join(INPUT_END_FILE);
        let pump = thread::spawn(move || pump(input, writer, &end));
        Ok(Relay { scratch: scratch.into(), pipe, pump })
    }

    /// Whether more input may come, so that the program is right to wait.
    pub fn is_open(&self) -> bool {
        !self.scratch.join(INPUT_END_FILE).exists()
    }

    /// Ends the relay once the program has ended. Returns whether the program read any of its
    /// input.
    pub fn finish(mut self) -> io::Result<bool> {
        mark_the_end(&self.scratch)?;
        let unread = io::copy(&mut self.pipe, &mut io::sink())?;
        Ok(unread < self.pump.join().expect("copying does not panic")?)
    }
}

fn pump(mut input: File, mut pipe: PipeWriter, end: &Path) -> io::Result<u64> {
    let mut bytes = 0;
    loop {
        let has_ended = end.exists();
        bytes += io::copy(&mut input, &mut pipe)?;
        if has_ended {
            return Ok(bytes);
        }
        thread::sleep(POLL);
    }
}
