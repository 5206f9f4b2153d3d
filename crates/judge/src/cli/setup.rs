//! From the arguments to what most commands need: a problem, a program and an input.

use super::flags::*;
use super::{Args, Console};
use crate::base::error::{Context, Result};
use crate::base::limits::megabytes_from;
use crate::base::text;
use crate::build::Language;
use crate::problem::{parse_tolerance, Catalog, Choice, Entry, Given, Problem};
use crate::run::LONGEST_TYPED_LINE;
use std::ffi::OsStr;
use std::fs::File;
use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

pub const PROGRAM_HELP: &str =
    "PROGRAM is a source file, or `-- COMMAND ARGS...` at the end of the \
    line. Left out, it is the workspace's own solution. Inside crates/ID, ID may be left out too.";

/// What the command line says of the problem and the program.
pub struct Setup {
    pub catalog: Catalog,
    pub given: Given,
    pub choice: Choice,
}

impl Setup {
    pub fn new(args: &Args) -> Result<Setup> {
        let from_environment = std::env::var_os("JUDGE_LIBRARY").filter(|it| !it.is_empty());
        let library = args.path(&LIBRARY).or(from_environment.map(PathBuf::from));
        let given = Given {
            cases: args.path(&CASES),
            generator: args.path(&GENERATOR),
            validator: args.path(&VALIDATOR),
            description: args.path(&FORMAT),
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
        let names = format!("one of {}", Language::names().join(", "));
        let choice = Choice {
            language: args.value(&LANGUAGE, &names, Language::named)?,
            time: args.seconds(&TIME_LIMIT)?,
            megabytes: args
                .value(&MEMORY_LIMIT, rule, |text| megabytes_from(text.parse().ok()?))?,
            ..Choice::default()
        };
        let catalog = Catalog::open(library, args.count(&JOBS)?)?;
        Ok(Setup { catalog, given, choice })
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
        let file = args.plain.pop_back_if(|last| has_id && self.is_file(last));
        match (&file, &args.after_dashes) {
            (Some(file), _) if args.plain.len() > 1 => {
                return Err(args.misuse(&format!("unexpected argument {file:?}")))
            }
            (Some(_), Some(_)) => {
                return Err(args.misuse("give a source file or -- COMMAND, not both"))
            }
            (None, Some(command)) if command.is_empty() => {
                return Err(args.misuse("-- needs a command"))
            }
            _ => {}
        }
        self.choice.file = file.map(PathBuf::from);
        self.choice.command = args.after_dashes.take().unwrap_or_default();
        Ok(())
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
        let Given { cases, generator, validator, description, reference, .. } = &self.given;
        let has_parts =
            [cases, generator, validator, description, reference].iter().any(|part| part.is_some());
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
        Entry::new(problem, &self.choice)
    }
}

/// A file, or else stdin, cleaned. `what` is for the prompt on a terminal.
pub fn try_read(file: Option<&Path>, what: &str) -> io::Result<String> {
    if let Some(path) = file.filter(|path| *path != "-") {
        return text::read(File::open(path)?);
    }
    if !io::stdin().is_terminal() {
        return text::read(io::stdin());
    }
    let key = if cfg!(windows) { "Ctrl-Z and Enter" } else { "Ctrl-D" };
    let _ =
        Console::Stderr.say(&format!("Paste the {what}, then press {key} on a line of its own."));
    let pasted = text::read_bytes(io::stdin())?;
    let mut lines = pasted.split(|&byte| byte == b'\n');
    if let Some(index) = lines.position(|line| line.len() >= LONGEST_TYPED_LINE) {
        return Err(io::Error::other(format!(
            "the terminal has cut line {} short, since it takes only {LONGEST_TYPED_LINE} bytes \
             a line. Save the {what} in a file, and give that as --{what} FILE or < FILE",
            index + 1
        )));
    }
    text::read(&pasted[..])
}

pub fn reading(file: Option<&Path>, what: &str) -> String {
    format!("cannot read {}", file.map_or(format!("the {what}"), |path| path.display().to_string()))
}

pub fn read(file: Option<&Path>, what: &str) -> Result<String> {
    try_read(file, what).context(reading(file, what))
}
