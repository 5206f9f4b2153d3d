//! Running the judge as a user would.

use judge::base::scratch::Scratch;
use regressions::process::{feed, run, Outcome};
use regressions::{workspace, write};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

pub const JUDGE: &str = env!("CARGO_BIN_EXE_judge-under-test");
pub const TEXTBOOK: &str = env!("CARGO_BIN_EXE_textbook");
pub const TOY: &str = env!("CARGO_BIN_EXE_toy");
pub const MISBEHAVE: &str = env!("CARGO_BIN_EXE_misbehave");

/// Two Baekjoon problems that every desk knows. They have limits, and take any input.
pub const ROOMY: &str = "boj-512";
pub const TIGHT: &str = "boj-32";

/// A user's folder, with an awkward name, and a temporary folder for the judge alone.
pub struct Desk {
    scratch: Scratch,
}

impl Desk {
    pub fn new() -> Desk {
        let desk = Desk { scratch: Scratch::new().unwrap() };
        [desk.home(), desk.temporary()].iter().for_each(|folder| fs::create_dir(folder).unwrap());
        // Or else the judge would find the real workspace, with the user's crates, above itself.
        for name in ["Cargo.toml", "crates/.keep", "samples/.keep"] {
            write(desk.scratch.path().join(name), "");
        }
        for (id, limits) in [(ROOMY, "1 s, 512 MB"), (TIGHT, "1 s, 32 MB (256 MB for Java)")] {
            let solution = desk.scratch.path().join("crates").join(id).join("src/main.rs");
            write(solution, format!("//! Limits: {limits}"));
        }
        desk
    }

    /// For a judge that is installed elsewhere.
    pub fn without_workspace() -> Desk {
        let desk = Desk::new();
        fs::remove_file(desk.scratch.path().join("Cargo.toml")).unwrap();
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

    pub fn program(&self, name: &str, body: &str) {
        self.write(name, rust(body));
    }

    /// Adds a case to the folder `cases`.
    pub fn case(&self, name: &str, input: &str, answer: &str) {
        self.write(&format!("cases/{name}.in"), input);
        self.write(&format!("cases/{name}.out"), answer);
    }

    pub fn command(&self, program: impl AsRef<std::ffi::OsStr>, arguments: &[&str]) -> Command {
        let mut command = isolated(program);
        command.args(arguments).current_dir(self.home());
        command.envs(["TMPDIR", "TMP"].map(|name| (name, self.temporary())));
        command
    }

    pub fn judge(&self, arguments: &[&str]) -> Outcome {
        let outcome = run(&mut self.command(JUDGE, arguments));
        assert_fits_a_terminal(&outcome.stdout);
        assert_fits_a_terminal(&outcome.stderr);
        outcome
    }

    /// For a line whose words hold no spaces.
    pub fn ask(&self, line: &str) -> Outcome {
        self.judge(&line.split(' ').collect::<Vec<_>>())
    }

    /// The same from a folder of the user's, with a cache of its own and this on stdin.
    pub fn ask_in(&self, folder: &str, line: &str, input: &str) -> Outcome {
        let mut command = self.command(JUDGE, &line.split(' ').collect::<Vec<_>>());
        command.current_dir(self.home().join(folder));
        feed(command.env("XDG_CACHE_HOME", self.own_cache().parent().unwrap()), input.as_bytes())
    }

    /// The cache that `ask_in` uses.
    pub fn own_cache(&self) -> PathBuf {
        self.scratch.path().join("cache").join("ladders-and-mazes-judge")
    }

    pub fn read(&self, name: &str) -> String {
        regressions::read(self.home().join(name))
    }

    pub fn names_in(&self, folder: &str) -> Vec<String> {
        names_in(&self.home().join(folder))
    }

    /// Runs `judge test` on the folder `cases`.
    pub fn test(&self, id: &str, rest: &[&str]) -> Outcome {
        self.judge(&[&["test", id, "--cases", "cases"], rest].concat())
    }

    /// Makes the user's folder a workspace of one problem, whose solution is this source.
    pub fn with_problem(id: &str, source: &str) -> Desk {
        let desk = Desk::new();
        desk.write(&format!("crates/{id}/src/main.rs"), source);
        ["Cargo.toml", &format!("samples/{id}/.keep")].iter().for_each(|name| desk.write(name, ""));
        desk
    }

    /// Makes the user's folder a copy of the workspace as it ships, without the user's additions.
    pub fn with_workspace() -> Desk {
        let desk = Desk::with_solutions();
        for name in [".cargo", "Cargo.lock", "rust-toolchain.toml", "scripts", "README.md"] {
            desk.copy(name);
        }
        desk.copy("crates/judge");
        desk.copy("crates/regressions");
        desk
    }

    /// The same with only the four solutions and their samples.
    pub fn with_solutions() -> Desk {
        let desk = Desk::new();
        desk.copy("Cargo.toml");
        for id in super::shipped() {
            desk.copy(format!("crates/{id}"));
            for name in super::listed_samples(id) {
                desk.copy(format!("samples/{id}/{name}.in"));
                desk.copy(format!("samples/{id}/{name}.out"));
            }
        }
        desk
    }

    /// Copies a file or a folder of the workspace, without what following the manual leaves there.
    pub fn copy(&self, name: impl AsRef<Path>) {
        let original = workspace().root.join(&name);
        if original.is_file() {
            let copy = self.home().join(name);
            fs::create_dir_all(copy.parent().unwrap()).unwrap();
            fs::copy(original, copy).unwrap();
        } else {
            let is_left_over = |inner: &String| inner == "contest" || inner.starts_with("found-");
            for inner in names_in(&original).into_iter().filter(|inner| !is_left_over(inner)) {
                self.copy(name.as_ref().join(inner));
            }
        }
    }
}

/// Paths and commands are left whole so that they can be copied, and so is what a compiler says.
fn assert_fits_a_terminal(report: &str) {
    let root = workspace().root.display().to_string();
    for line in report.lines().take_while(|line| !line.ends_with("does not compile")) {
        let is_left_whole =
            !line.trim().contains(' ') || line.contains(&root) || line.contains("judge-under-test");
        assert!(line.chars().count() <= 80 || is_left_whole, "too wide: {line}");
    }
}

/// With the tests' own cache, and without the user's library or choice of compiler.
pub fn isolated(program: impl AsRef<std::ffi::OsStr>) -> Command {
    let mut command = Command::new(program);
    command.env("XDG_CACHE_HOME", std::path::absolute(env!("CARGO_TARGET_TMPDIR")).unwrap());
    command.env_remove("JUDGE_LIBRARY").env_remove("CC").env_remove("CXX");
    command
}

/// A Rust program whose body has its `seed`, its input's `text`, and the `numbers` in that. The
/// tests compile some hundreds of these, and a plain loop compiles faster than `collect`.
pub fn rust(body: &str) -> String {
    format!(
        "fn main() {{
            let seed: u64 = std::env::args().nth(1).and_then(|word| word.parse().ok()).unwrap_or(0);
            let text = std::io::read_to_string(std::io::stdin()).unwrap();
            let mut numbers: Vec<i64> = Vec::new(); for word in text.split_ascii_whitespace() {{ if let Ok(n) = word.parse() {{ numbers.push(n) }} }}
            {body}
        }}"
    )
}

/// Runs the judge in a workspace of the four solutions.
pub fn judge(arguments: &[&str], input: &[u8]) -> Outcome {
    let desk = Desk::with_solutions();
    feed(&mut desk.command(JUDGE, arguments), input)
}

pub fn names_in(folder: &Path) -> Vec<String> {
    let entries = fs::read_dir(folder).unwrap();
    let mut names: Vec<String> =
        entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

/// The words of a case's row in the table of `judge test`: verdict, time, "ms", memory, "KB". Wine
/// has no memory figure for a short run.
pub fn row<'a>(outcome: &'a Outcome, case: &str) -> Vec<&'a str> {
    let mut rows = outcome.stdout.lines().map(|line| line.split_whitespace().collect::<Vec<_>>());
    rows.find(|words| matches!(words[..], [_, _, "ms", _, "KB", name] | [_, _, "ms", "-", name] if name == case))
        .unwrap_or_else(|| panic!("no {case} in {outcome:?}"))
}
