//! The folder that the benchmarks work in, and their targets.

use judge::base::scratch::Scratch;
use regressions::process::{run, Outcome};
use regressions::timing::is_smoke_run;
use regressions::{read, write};
use std::fmt;
use std::path::PathBuf;
use std::process::Command;

pub const JUDGE: &str = env!("CARGO_BIN_EXE_judge-under-test");

/// What a figure should be.
#[derive(Clone, Copy)]
pub enum Target {
    AtLeast(f64),
    Under(f64),
}

impl Target {
    fn is_met_by(self, figure: f64) -> bool {
        match self {
            Target::AtLeast(least) => figure >= least,
            Target::Under(most) => figure < most,
        }
    }
}

impl fmt::Display for Target {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Target::AtLeast(least) => write!(out, "at least {least}"),
            Target::Under(most) => write!(out, "under {most}"),
        }
    }
}

/// A temporary folder with a cache of its own, and the targets that were missed.
pub struct Bench {
    scratch: Scratch,
    misses: Vec<String>,
}

impl Bench {
    pub fn new() -> Bench {
        Bench { scratch: Scratch::new().unwrap(), misses: Vec::new() }
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.scratch.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        write(self.path(name), content);
    }

    pub fn command(&self, program: &str, arguments: &[&str]) -> Command {
        let mut command = Command::new(program);
        command.args(arguments).current_dir(self.scratch.path());
        command.env("XDG_CACHE_HOME", self.path("cache")).env_remove("JUDGE_LIBRARY");
        // Cargo's library path would slow every start, and so flatter the ratios.
        command.env_remove("LD_LIBRARY_PATH");
        command
    }

    pub fn run(&self, program: &str, arguments: &[&str]) {
        run(&mut self.command(program, arguments)).expect(0, &[]);
    }

    /// For a line whose words hold no spaces.
    pub fn ask(&self, line: &str) -> Outcome {
        run(&mut self.command(JUDGE, &line.split(' ').collect::<Vec<_>>()))
    }

    /// The same where it must pass.
    pub fn judge(&self, line: &str) {
        self.ask(line).expect(0, &[]);
    }

    pub fn report(&mut self, work: &str, figure: f64, target: Target) {
        println!("{work:<62}{figure:>9.3}  ({target})");
        if !target.is_met_by(figure) {
            self.misses.push(work.into());
        }
    }

    pub fn finish(self) {
        assert!(is_smoke_run() || self.misses.is_empty(), "missed: {:?}", self.misses);
    }
}

/// The text of a file in `benches/programs`.
pub fn program(name: &str) -> String {
    read(format!("crates/regressions/benches/programs/{name}"))
}

/// The size of a piece of work, which is tiny where the benchmarks need only run.
pub fn scaled(count: usize) -> usize {
    const TINY: usize = 3;
    if is_smoke_run() {
        return TINY;
    }
    count
}
