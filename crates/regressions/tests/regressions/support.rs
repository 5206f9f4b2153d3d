//! What the tests have in common.

use judge::cases::{self, StoredCase};
use judge::problems::{self, Rules};
use judge::scratch::Scratch;
use regressions::process::{compile, feed, run, Outcome};
use regressions::{read, workspace, write};
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::{LazyLock, OnceLock};
use std::{fs, thread};

pub const JUDGE: &str = env!("CARGO_BIN_EXE_judge-under-test");
pub const TEXTBOOK: &str = env!("CARGO_BIN_EXE_textbook");
pub const MISBEHAVE: &str = env!("CARGO_BIN_EXE_misbehave");

pub fn rules(id: &str) -> &'static dyn Rules {
    problems::find(id).expect("a problem with rules")
}

pub fn problem_ids() -> Vec<String> {
    let ids = workspace().problem_ids().unwrap();
    assert!(!ids.is_empty());
    ids
}

/// Fails for a problem with no samples.
pub fn samples(id: &str) -> Vec<StoredCase> {
    cases::list(&workspace().samples(id)).unwrap()
}

/// Fails for an `.in` without its `.out`.
pub fn answer(case: &StoredCase) -> String {
    read(case.input.with_extension("out"))
}

/// Checks each item on a thread of its own, so that one failure hides no other.
pub fn each<T: Send>(items: impl IntoIterator<Item = T>, check: impl Fn(T) + Sync) {
    thread::scope(|scope| {
        for item in items {
            scope.spawn(|| check(item));
        }
    });
}

/// Runs a solution, built once with a judge's flags. Any warning fails the build.
pub fn run_solution(id: &str, input: &[u8]) -> Outcome {
    static BUILT: LazyLock<HashMap<String, OnceLock<PathBuf>>> =
        LazyLock::new(|| problem_ids().into_iter().map(|id| (id, OnceLock::new())).collect());
    let binary = BUILT[id].get_or_init(|| {
        let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(id);
        let source = read(workspace().solution(id));
        compile("rustc", &["--edition=2021", "-O", "-Dwarnings"], &source, &folder).expect(0, &[]);
        folder.join("Main")
    });
    feed(&mut Command::new(binary), input)
}

/// The judge's comparison, for answers that users have saved their own way.
#[track_caller]
pub fn assert_answers(outcome: &Outcome, case: &StoredCase) {
    let lines = |text: &str| -> Vec<String> {
        let text = text.trim_start_matches('\u{FEFF}').trim_end();
        text.lines().map(|line| line.trim_end().to_string()).collect()
    };
    let name = case.input.display();
    assert_eq!(outcome.status, Some(0), "{name}: {}", outcome.stderr);
    assert_eq!(lines(&outcome.stdout), lines(&answer(case)), "{name}");
}

pub fn snapshot(name: &str, text: &str) {
    insta::with_settings!({ prepend_module_to_snapshot => false, omit_expression => true }, {
        insta::assert_snapshot!(name, text);
    });
}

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

/// A ladder file of one case. `cells` overrides (row, column, value) on top of these poles.
pub fn ladder(poles: &[usize], cells: &[(usize, usize, u8)]) -> String {
    let mut grid = [std::array::from_fn::<u8, 100, _>(|x| poles.contains(&x).into()); 100];
    cells.iter().for_each(|&(row, x, value)| grid[row][x] = value);
    let rows = grid.map(|row| row.map(|cell| cell.to_string()).join(" "));
    format!("1\n{}\n", rows.join("\n"))
}

/// Text in which `/` stands for a line break.
pub fn lines(text: &str) -> String {
    text.replace('/', "\n") + "\n"
}

/// A maze given by its last rows.
pub fn maze(last_rows: &str) -> String {
    "........\n".repeat(7 - last_rows.matches('/').count()) + &lines(last_rows)
}
