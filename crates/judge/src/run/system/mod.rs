//! Everything that depends on the operating system, and all of the judge's `unsafe` code. How each
//! system builds a program is in the table of languages.
//!
//! `unix` and `windows` offer the same names. Each has `process`, to start, measure and end a
//! program, and `habits`, for its files, its terminal and its shell.

#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;

#[cfg(unix)]
pub use unix::{habits::*, process::*};
#[cfg(windows)]
pub use windows::{habits::*, process::*};

use std::env;
use std::ffi::OsStr;
use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

/// A signal handler must find every meter, so their number has a bound.
pub const MOST_JOBS: usize = 256;

/// How much a dialogue's pipe holds, as on the sites, where the system allows a choice.
#[cfg(not(target_os = "macos"))]
const PIPE_BYTES: u32 = 1 << 20;

/// Two programs that have both been in one wait for this long will never go on. Only Linux tells
/// waiting for a pipe from sleeping, so elsewhere it takes longer to be sure.
pub const DEADLOCK_TIME: Duration =
    Duration::from_millis(if matches!(OS, Os::Linux) { 200 } else { 1200 });

/// Stands for `ProcessTree::current_wait` where a system tells only the CPU time. A program that uses
/// none is taken to be waiting, and a runtime's own housekeeping uses too little to count.
#[cfg(not(target_os = "linux"))]
fn wait_by_cpu_time(time: Duration) -> u64 {
    const STEP_MILLIS: u64 = 10;
    time.as_millis() as u64 / STEP_MILLIS
}

/// The systems that the judge runs on. The sites run on the first.
#[derive(Clone, Copy, PartialEq)]
pub enum Os {
    Linux,
    Mac,
    Windows,
}

pub const OS: Os = if cfg!(windows) {
    Os::Windows
} else if cfg!(target_os = "macos") {
    Os::Mac
} else {
    Os::Linux
};

impl Os {
    pub fn name(self) -> &'static str {
        match self {
            Os::Linux => "Linux",
            Os::Mac => "macOS",
            Os::Windows => "Windows",
        }
    }
}

/// What a signal or a crash code means.
pub struct Crash {
    pub kind: CrashKind,
    /// What happened, in words that can follow "the program".
    pub words: String,
}

/// The kinds of crash that the judge treats differently.
#[derive(Clone, Copy, PartialEq)]
pub enum CrashKind {
    /// A bad index or pointer, or else a stack overflow. Unix does not tell them apart.
    Segmentation,
    StackOverflow,
    /// An abort, as by a failed assertion.
    Abort,
    /// The machine stopped the program, or could not start it.
    Machine,
    Other,
}

/// Whether Windows takes a file of this name for a device, whatever its ending.
pub fn is_device_name(name: &str) -> bool {
    let stem = name.split('.').next().unwrap_or_default().trim_end().to_lowercase();
    matches!(
        stem.as_bytes(),
        b"con"
            | b"prn"
            | b"aux"
            | b"nul"
            | [b'c', b'o', b'm', b'0'..=b'9']
            | [b'l', b'p', b't', b'0'..=b'9']
    )
}

/// The file that a command stands for.
pub fn on_path(command: &OsStr) -> Option<PathBuf> {
    let is_a_path = Path::new(command).components().count() > 1;
    let listed = if is_a_path { ".".into() } else { env::var_os("PATH")? };
    let mut endings = COMMAND_ENDINGS.to_vec();
    if Path::new(command).extension().is_some() {
        endings.push("");
    }
    for folder in env::split_paths(&listed) {
        for ending in &endings {
            let path = folder.join([command, ending.as_ref()].join(OsStr::new("")));
            if path.is_file() {
                return std::path::absolute(path).ok();
            }
        }
    }
    None
}

/// Starts a process with `start`, and tries that again for a while if it fails for a reason that will
/// pass.
pub fn start_patiently<T>(mut start: impl FnMut() -> io::Result<T>) -> io::Result<T> {
    const MOST_TRIES: usize = 100;
    const PAUSE: Duration = Duration::from_millis(10);
    for _ in 1..MOST_TRIES {
        match start() {
            Err(error) if will_pass(&error) => std::thread::sleep(PAUSE),
            started => return started,
        }
    }
    start()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// `ETXTBSY` on Unix, and what Wine says when it has failed to start a process.
    const PASSING_ERROR: i32 = if cfg!(windows) { 1359 } else { 26 };

    #[test]
    fn only_a_start_that_failed_for_a_passing_reason_is_tried_again() {
        let tries_with = |error: fn() -> io::Error| {
            let mut tries = 0;
            let _ = start_patiently(|| {
                tries += 1;
                (tries == 3).then_some(()).ok_or_else(error)
            });
            tries
        };
        assert_eq!(tries_with(|| io::Error::from_raw_os_error(PASSING_ERROR)), 3);
        assert_eq!(tries_with(|| io::ErrorKind::NotFound.into()), 1);
    }
}
