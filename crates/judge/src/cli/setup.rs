//! From the arguments to what most commands need: a problem, a program and an input.

use super::flags::*;
use super::{Args, Console};
use crate::base::error::{Context, Result};
use crate::base::limits::megabytes_from;
use crate::base::text;
use crate::problem::{parse_tolerance, Catalog, Entry, Given, Overrides, Problem};
use std::ffi::{OsStr, OsString};
use std::fs::File;
use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

pub const PROGRAM_HELP: &str =
    "PROGRAM is a source file, or `-- COMMAND ARGS...` at the end of the \
    line. Left out, it is the workspace's own solution. Inside crates/ID, ID may be left out too.";

pub struct Setup {
    pub catalog: Catalog,
    pub given: Given,
    overrides: Overrides,
    /// A source file, or else a command, or else neither.
    pub file: Option<PathBuf>,
    pub command: Vec<OsString>,
}

impl Setup {
    pub fn new(args: &Args) -> Result<Setup> {
        let from_environment = std::env::var_os("JUDGE_LIBRARY").filter(|it| !it.is_empty());
        let library = args.path(&LIBRARY).or(from_environment.map(PathBuf::from));
        let given = Given {
            cases: args.path(&CASES),
            generator: args.path(&GENERATOR),
            validator: args.path(&VALIDATOR),
            reference: args.path(&REFERENCE),
            checker: args.path(&CHECKER),
            tolerance: args.value(
                &TOLERANCE,
                "a number from 0 up, such as 1e-9",
                parse_tolerance,
            )?,
        };
        if given.checker.is_some() && given.tolerance.is_some() {
            return Err(args.misuse("give --checker or --tolerance, not both"));
        }
        let rule = "a whole number of MB from 1 to 1000000";
        let overrides = Overrides {
            time: args.seconds(&TIME_LIMIT)?,
            megabytes: args
                .value(&MEMORY_LIMIT, rule, |text| megabytes_from(text.parse().ok()?))?,
        };
        let catalog = Catalog::open(library, args.count(&JOBS)?)?;
        Ok(Setup { catalog, given, overrides, file: None, command: Vec::new() })
    }

    /// Whether a word names a file, and not a problem.
    pub fn is_file(&self, word: &OsStr) -> bool {
        let path = Path::new(word);
        let is_problem =
            || self.catalog.lookup(&word.to_string_lossy()).is_ok_and(|id| id.is_some());
        word == "-"
            || (!path.is_dir() && (path.extension().is_some() || path.exists()) && !is_problem())
    }

    /// Takes the program, which is the last word if that is a file.
    pub fn take_program(&mut self, args: &mut Args) -> Result<()> {
        let has_id = args.plain.len() > 1 || self.catalog.current().is_some();
        self.file = args.plain.pop_back_if(|last| has_id && self.is_file(last)).map(PathBuf::from);
        if self.file.is_some() && args.plain.len() > 1 {
            return Err(args.misuse(&format!(
                "unexpected argument {:?}",
                self.file.take().unwrap_or_default()
            )));
        }
        match (args.after_dashes.take(), &self.file) {
            (Some(_), Some(_)) => Err(args.misuse("give a source file or -- COMMAND, not both")),
            (Some(command), _) if command.is_empty() => Err(args.misuse("-- needs a command")),
            (command, _) => {
                self.command = command.unwrap_or_default();
                Ok(())
            }
        }
    }

    pub fn has_program(&self) -> bool {
        self.file.is_some() || !self.command.is_empty()
    }

    /// Takes the first word, or else the problem of the current folder.
    pub fn take_id(&self, args: &mut Args) -> Result<String> {
        let current = self.catalog.current();
        match args.plain.pop_front_if(|first| current.is_none() || !self.is_file(first)) {
            Some(name) => Ok(name.to_string_lossy().into_owned()),
            None => current.ok_or_else(|| args.misuse("name a problem; `judge list` shows them")),
        }
    }

    /// A name that no place knows is a problem too, once the flags give it a part.
    pub fn problem(&self, name: &str, may_be_unknown: bool) -> Result<Problem> {
        let Given { cases, generator, validator, reference, .. } = &self.given;
        let has_parts = [cases, generator, validator, reference].iter().any(|it| it.is_some());
        match self.catalog.lookup(name)? {
            Some(id) => self.catalog.problem(&id, &self.given),
            None if has_parts || may_be_unknown => self.catalog.problem(name, &self.given),
            None => Err(self.catalog.unknown(name)),
        }
    }

    /// For the commands that take `ID [FILE]`.
    pub fn problem_and_file(mut args: Args) -> Result<(Problem, Option<PathBuf>)> {
        let setup = Setup::new(&args)?;
        let name = setup.take_id(&mut args)?;
        let file = args.plain.pop_front().map(PathBuf::from);
        args.finish()?;
        Ok((setup.problem(&name, false)?, file))
    }

    pub fn entry(&self, problem: &Problem) -> Result<Entry> {
        Entry::new(problem, self.file.as_deref(), self.command.clone(), self.overrides)
    }
}

/// A file, or else stdin, cleaned. `what` is for the prompt on a terminal.
pub fn try_read(file: Option<&Path>, what: &str) -> io::Result<String> {
    if let Some(path) = file.filter(|path| *path != "-") {
        return text::read(File::open(path)?);
    }
    if io::stdin().is_terminal() {
        let key = if cfg!(windows) { "Ctrl-Z and Enter" } else { "Ctrl-D" };
        let _ = Console::Stderr
            .say(&format!("Paste the {what}, then press {key} on a line of its own."));
    }
    text::read(io::stdin())
}

pub fn reading(file: Option<&Path>, what: &str) -> String {
    format!("cannot read {}", file.map_or(format!("the {what}"), |path| path.display().to_string()))
}

pub fn read(file: Option<&Path>, what: &str) -> Result<String> {
    try_read(file, what).context(reading(file, what))
}
