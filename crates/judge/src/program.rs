//! From a source file or a command to something that runs: compiled once, in a scratch folder.

use crate::error::{bail, Context, Error, Result};
use crate::language::Language;
use crate::limits::{Limits, Overrides};
use crate::recipe::Recipe;
use crate::runner::{Ending, Job, Run, Runner};
use std::ffi::{OsStr, OsString};
use std::fs;
use std::path::PathBuf;

const COMPILER_LIMITS: Limits = Limits::new(60, 4096);

#[derive(Clone)]
pub enum Source {
    File(PathBuf),
    /// Never empty.
    Command(Vec<OsString>),
}

/// A program that is not compiled yet, with the limits that it will run under.
pub struct Submission {
    pub source: Source,
    pub language: Option<Language>,
    /// The problem's own limits, before any allowance or override.
    pub stated: Option<Limits>,
    pub limits: Limits,
}

/// What the compiler said.
pub struct CompileError(pub String);

pub struct Program {
    command: Vec<OsString>,
    /// Where it runs. A command keeps the user's folder, since its paths may be relative.
    folder: Option<PathBuf>,
    pub limits: Limits,
}

impl Submission {
    pub fn new(source: Source, stated: Option<Limits>, overrides: Overrides) -> Result<Submission> {
        let language = match &source {
            Source::File(path) => {
                let file = fs::metadata(path).context(format!("cannot read {}", path.display()))?;
                if !file.is_file() {
                    bail!("{} is not a file", path.display());
                }
                Some(Language::of_file(path)?)
            }
            Source::Command(command) => Language::of_command(&command[0]),
        };
        let limits = stated.unwrap_or(Limits::DEFAULT);
        let limits = language.map_or(limits, |language| language.with_allowance(limits));
        Ok(Submission { source, language, stated, limits: overrides.apply(limits) })
    }

    pub fn compile(
        &self,
        runner: &mut Runner,
    ) -> Result<std::result::Result<Program, CompileError>> {
        let limits = self.limits;
        let (file, language) = match &self.source {
            Source::File(path) => (path, Language::of_file(path)?),
            Source::Command(command) => {
                return Ok(Ok(Program { command: command.clone(), folder: None, limits }))
            }
        };
        let folder = runner.new_folder()?;
        let recipe = Recipe::new(language, file, &folder, limits)
            .context(format!("cannot prepare {}", file.display()))?;
        let compiler = Program { command: recipe.compile, folder: None, limits: COMPILER_LIMITS };
        let run = compiler.run(runner, &[], "", 0).map_err(|cause| {
            Error(format!("{cause}; it is needed for {} programs", language.name()))
        })?;

        let mut command = match (&run.ending, recipe.run) {
            (Ending::Exited(0), Some(command)) => command,
            (Ending::Exited(0), None) => {
                return Ok(Err(CompileError("no class has a `main(String[])` method".into())))
            }
            (Ending::Exited(_), _) => return Ok(Err(CompileError(run.stderr + &run.stdout))),
            _ => bail!(
                "{} crashed or went over {COMPILER_LIMITS} on {}",
                compiler.command[0].display(),
                file.display()
            ),
        };
        if matches!(language, Language::Python) && !run.stdout.is_empty() {
            command[0] = run.stdout.into();
        }
        Ok(Ok(Program { command, folder: Some(folder), limits }))
    }
}

impl Program {
    /// Output is cut off at 16 MB, or at twice `expected_bytes` where that is more.
    pub fn run(
        &self,
        runner: &mut Runner,
        arguments: &[&OsStr],
        input: &str,
        expected_bytes: usize,
    ) -> Result<Run> {
        let arguments = arguments.iter().map(OsString::from);
        let job = Job {
            command: self.command.iter().cloned().chain(arguments).collect(),
            folder: self.folder.clone(),
            limits: self.limits,
            output_bytes: (2 * expected_bytes as u64).max(16 << 20),
        };
        runner.run(&job, input)
    }
}
