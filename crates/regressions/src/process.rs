//! Running real programs.

use std::ffi::OsStr;
use std::io::Write;
use std::path::Path;
use std::process::{Child, Command, Stdio};

#[derive(Debug)]
pub struct Outcome {
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Outcome {
    /// Asserts the exit status, and that each phrase was printed on one stream or the other, however
    /// the lines are broken. A phrase that starts with `!` must not have been.
    #[track_caller]
    pub fn expect(self, status: i32, phrases: &[&str]) -> Outcome {
        let printed = format!("{}{}", self.stdout, self.stderr);
        assert_eq!(self.status, Some(status), "it printed:\n{printed:.6000}");
        let flat = |text: &str| {
            let mut letters: Vec<char> = text.replace('\n', " ").chars().collect();
            letters.dedup_by(|a, b| (*a, *b) == (' ', ' '));
            String::from_iter(letters)
        };
        for phrase in phrases {
            let is_there = flat(&printed).contains(&flat(phrase.trim_start_matches('!')));
            assert!(is_there != phrase.starts_with('!'), "{phrase:?} fails for:\n{printed:.6000}");
        }
        self
    }
}

/// Starts a command. Wine now and then fails to start a process, and only that is tried again.
pub fn spawn(command: &mut Command) -> Child {
    let child = judge::start_patiently(|| command.spawn());
    child.unwrap_or_else(|error| panic!("{command:?}: {error}"))
}

pub fn run(command: &mut Command) -> Outcome {
    feed(command, b"")
}

pub fn feed(command: &mut Command, input: &[u8]) -> Outcome {
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = spawn(command);
    let mut stdin = child.stdin.take().expect("stdin is piped");
    let output = std::thread::scope(|scope| {
        // A program may refuse its input before it has read it all.
        scope.spawn(move || drop(stdin.write_all(input)));
        child.wait_with_output().unwrap()
    });
    let [stdout, stderr] =
        [output.stdout, output.stderr].map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
    Outcome { status: output.status.code(), stdout, stderr }
}

/// Builds source text as a judge does: alone in a folder, as `Main.rs`, with bare `rustc`.
/// The binary is `Main` in that folder.
pub fn compile(rustc: impl AsRef<OsStr>, flags: &[&str], source: &str, folder: &Path) -> Outcome {
    crate::write(folder.join("Main.rs"), source);
    run(Command::new(rustc)
        .args(flags)
        .arg("-o")
        .arg(folder.join("Main"))
        .arg(folder.join("Main.rs")))
}
