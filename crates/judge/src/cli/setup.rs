//! From the arguments to what most commands need: a problem and a program.

use super::flags::*;
use super::packages::settle_time_limit;
use super::{Args, Console};
use crate::base::error::Result;
use crate::base::limits::megabytes_from;
use crate::build::{Language, Tag};
use crate::catalog::{Catalog, Given, HERE};
use crate::problem::{parse_tolerance, Problem};
use crate::trial::{Choice, Entry};
use std::ffi::OsStr;
use std::path::{Path, PathBuf};

pub const PROGRAM_HELP: &str =
    "PROGRAM is a source file, or `-- COMMAND ARGS...` at the end of the line. Left out, it is the \
    workspace's own solution, or a folder's only other program. Inside a problem's folder or crate, ID may be left out.";

/// What the command line says of the problem and the program.
pub struct Setup {
    pub catalog: Catalog,
    pub given: Given,
    pub choice: Choice,
}

impl Setup {
    pub fn new(args: &Args) -> Result<Setup> {
        let given = given_parts(args)?;
        let choice = choice(args)?;
        let catalog = Catalog::open(library(args), args.count(&JOBS)?)?;
        Ok(Setup { catalog, given, choice })
    }

    pub fn is_problem(&self, word: &OsStr) -> bool {
        self.catalog.lookup(&word.to_string_lossy()).is_ok_and(|id| id.is_some())
    }

    /// Whether a word names a file, and not a problem.
    fn is_file(&self, word: &OsStr) -> bool {
        let path = Path::new(word);
        let is_like_a_file = !path.is_dir() && (path.extension().is_some() || path.exists());
        word == "-" || (is_like_a_file && !self.is_problem(word))
    }

    /// Takes the command after `--`, or the last word if that is a file.
    pub fn take_program(&mut self, args: &mut Args) -> Result<()> {
        let has_id = args.plain.len() > 1 || self.catalog.current().is_some();
        let file = args.plain.pop_back_if(|last| (has_id || is_source(last)) && self.is_file(last));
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

    /// The problem that is meant where none is named. With a program, any folder is one.
    pub fn implied_id(&self) -> Option<String> {
        let has_a_program = || self.choice.file.is_some() || self.catalog.has_one_program_here();
        self.catalog.current().or_else(|| has_a_program().then(|| HERE.into()))
    }

    /// Takes the first word, unless that is a file for the implied problem.
    pub fn take_id(&self, args: &mut Args) -> Result<String> {
        let implied = self.implied_id();
        let is_left_out =
            implied.is_some() && args.plain.front().is_some_and(|first| self.is_file(first));
        let named = if is_left_out { None } else { args.take_word() };
        named.or(implied).ok_or_else(|| args.misuse("name a problem; `judge list` shows them"))
    }

    /// Finds a problem by name. A name that no place knows is a problem too, once the flags give it
    /// a part.
    pub fn problem(&self, name: &str) -> Result<Problem> {
        match self.catalog.lookup(name)? {
            Some(id) => self.catalog.problem(&id, &self.given),
            None if self.given.makes_a_problem() => self.catalog.problem(name, &self.given),
            None => Err(self.catalog.unknown(name)),
        }
    }

    /// Finds a problem by name, or makes an empty one, for a command that needs no part of it.
    pub fn any_problem(&self, name: &str) -> Result<Problem> {
        let id = self.catalog.lookup(name)?;
        self.catalog.problem(id.as_deref().unwrap_or(name), &self.given)
    }

    /// The problem and the file of a command that takes `ID [FILE]`.
    pub fn problem_and_file(mut args: Args) -> Result<(Problem, Option<PathBuf>)> {
        let setup = Setup::new(&args)?;
        let name = setup.take_id(&mut args)?;
        let file = args.plain.pop_front().map(PathBuf::from);
        args.finish()?;
        Ok((setup.problem(&name)?, file))
    }

    /// The program and its limits. A package may have to be timed for those, which is reported on
    /// the console.
    pub fn entry(&self, problem: &mut Problem, console: &mut Console) -> Result<Entry> {
        // A mistake in naming the program should not wait for that.
        let entry = Entry::new(problem, &self.choice)?;
        if problem.parts.package.is_none() {
            return Ok(entry);
        }
        settle_time_limit(console, problem, self.choice.time, &self.catalog.workshop)?;
        Entry::new(problem, &self.choice)
    }
}

fn is_source(word: &OsStr) -> bool {
    Language::of_file(Path::new(word)).is_ok()
}

fn library(args: &Args) -> Option<PathBuf> {
    let from_environment = std::env::var_os("JUDGE_LIBRARY").filter(|value| !value.is_empty());
    args.path(&LIBRARY).or(from_environment.map(PathBuf::from))
}

fn given_parts(args: &Args) -> Result<Given> {
    let tolerance = args.value(&TOLERANCE, "a number from 0 up, such as 1e-9", parse_tolerance)?;
    if args.has(&CHECKER) && tolerance.is_some() {
        return Err(args.misuse("give --checker or --tolerance, not both"));
    }
    Ok(Given {
        cases: args.path(&CASES),
        generator: args.path(&GENERATOR),
        validator: args.path(&VALIDATOR),
        description: args.path(&FORMAT),
        reference: args.path(&REFERENCE),
        checker: args.path(&CHECKER),
        interactor: args.path(&INTERACTOR),
        tolerance,
    })
}

/// What the flags say of the program's language and limits. The program itself is taken later.
fn choice(args: &Args) -> Result<Choice> {
    let languages = format!("one of {}", Language::names().join(", "));
    let sizes = "a whole number of MB from 1 to 1000000";
    Ok(Choice {
        tag: args.value(&LANGUAGE, &languages, Tag::parse)?,
        time: args.seconds(&TIME_LIMIT)?,
        megabytes: args.value(&MEMORY_LIMIT, sizes, |text| megabytes_from(text.parse().ok()?))?,
        ..Choice::default()
    })
}
