//! Running the judge as a user would.

use judge::scratch::Scratch;
use regressions::process::{feed, run, Outcome};
use regressions::{workspace, write};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

pub const JUDGE: &str = env!("CARGO_BIN_EXE_judge-under-test");
pub const TEXTBOOK: &str = env!("CARGO_BIN_EXE_textbook");
pub const MISBEHAVE: &str = env!("CARGO_BIN_EXE_misbehave");

/// A user's folder, with an awkward name, and a temporary folder for the judge alone.
pub struct Desk {
    scratch: Scratch,
}

impl Desk {
    pub fn new() -> Desk {
        let desk = Desk { scratch: Scratch::new().unwrap() };
        [desk.home(), desk.temporary()].iter().for_each(|folder| fs::create_dir(folder).unwrap());
        desk
    }

    pub fn home(&self) -> PathBuf {
        self.scratch.path().join("내 풀이 $(x); 'a' &")
    }

    pub fn temporary(&self) -> PathBuf {
        self.scratch.path().join("tmp")
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        write(self.home().join(name), content);
    }

    /// Adds a case to the folder `cases`.
    pub fn case(&self, name: &str, input: &str, answer: &str) {
        self.write(&format!("cases/{name}.in"), input);
        self.write(&format!("cases/{name}.out"), answer);
    }

    pub fn command(&self, program: impl AsRef<std::ffi::OsStr>, arguments: &[&str]) -> Command {
        let mut command = Command::new(program);
        command.args(arguments).current_dir(self.home()).env("TMPDIR", self.temporary());
        command
    }

    pub fn judge(&self, arguments: &[&str]) -> Outcome {
        run(&mut self.command(JUDGE, arguments))
    }

    /// Runs `judge test` on the folder `cases`.
    pub fn test(&self, id: &str, rest: &[&str]) -> Outcome {
        self.judge(&[&["test", id, "--cases", "cases"], rest].concat())
    }

    /// Makes the user's folder a copy of the workspace.
    pub fn with_workspace() -> Desk {
        fn copy(from: &Path, to: &Path) {
            fs::create_dir_all(to).unwrap();
            for entry in fs::read_dir(from).unwrap().map(Result::unwrap) {
                let (from, to) = (entry.path(), to.join(entry.file_name()));
                if from.is_file() {
                    fs::copy(from, to).unwrap();
                } else if !from.join("CACHEDIR.TAG").exists()
                    && !from.ends_with("target")
                    && !from.ends_with(".git")
                {
                    copy(&from, &to);
                }
            }
        }
        let desk = Desk::new();
        copy(&workspace().root, &desk.home());
        desk
    }
}

/// Runs the judge at the workspace's root.
pub fn judge(arguments: &[&str], input: &[u8]) -> Outcome {
    feed(Command::new(JUDGE).args(arguments).current_dir(workspace().root), input)
}

pub fn names_in(folder: &Path) -> Vec<String> {
    let entries = fs::read_dir(folder).unwrap();
    let mut names: Vec<String> =
        entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

/// The words of a case's row in the table of `judge test`: verdict, time, "ms", memory, "KB".
pub fn row<'a>(outcome: &'a Outcome, case: &str) -> Vec<&'a str> {
    let mut rows = outcome.stdout.lines().map(|line| line.split_whitespace().collect::<Vec<_>>());
    rows.find(|words| words.get(4..6) == Some(&["KB", case]))
        .unwrap_or_else(|| panic!("no {case} in {outcome:?}"))
}
