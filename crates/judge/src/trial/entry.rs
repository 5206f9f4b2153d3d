//! The user's program before it is built, and the limits that it will run under.

use super::Submission;
use crate::base::error::{bail, Result};
use crate::base::limits::Limits;
use crate::base::parallel;
use crate::base::text::short_path;
use crate::build::{
    missing_header, BuildOptions, Built, Compiled, Language, Program, Room, Source,
};
use crate::build::{Starter, Tag, Workshop};
use crate::check::redirect::Files;
use crate::problem::{Part, Problem, Site, Stated};
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

/// What the command line says of the program. With no file and no command, it is the workspace's
/// own solution, or a folder's only loose program.
#[derive(Default)]
pub struct Choice {
    pub file: Option<PathBuf>,
    pub command: Vec<OsString>,
    pub tag: Option<Tag>,
    /// Whether the program is to be built with its debug prints and assertions, and not as on the
    /// site.
    pub is_local: bool,
    /// The time limit from the command line. It and the memory limit hold exactly, with no
    /// allowance for a language.
    pub time: Option<Duration>,
    pub megabytes: Option<u64>,
}

impl Choice {
    pub fn names_a_program(&self) -> bool {
        self.file.is_some() || !self.command.is_empty()
    }
}

/// A program that is not built yet.
pub struct Entry {
    /// The program's source. Without one, there is a command, which is never empty.
    pub source: Option<Source>,
    pub command: Vec<OsString>,
    pub language: Option<&'static Language>,
    /// The problem's own limits, before any allowance or override.
    pub stated: Option<Stated>,
    pub limits: Limits,
    /// The dialect that the user has named, if any.
    dialect: Option<String>,
    /// Whether it is the workspace's own solution. That is in Rust, so a site that takes no Rust
    /// has no say in it.
    is_own: bool,
    is_local: bool,
    site: &'static Site,
}

/// What to build beside the program, ahead of its first use.
#[derive(Default)]
pub struct Beside<'a> {
    pub parts: Vec<&'a dyn Part>,
    pub checked_build: bool,
}

/// The source that is meant where the command line names no program.
fn unnamed_program(problem: &Problem) -> Result<PathBuf> {
    match (&problem.parts.solution, &problem.parts.loose_programs[..]) {
        (Some(file), _) | (None, [file]) => Ok(file.clone()),
        (None, []) => bail!(
            "name a PROGRAM, such as a.cpp: no workspace here has a solution of {}",
            problem.name
        ),
        (None, several) => {
            let paths: Vec<String> = several.iter().map(|path| short_path(path)).collect();
            bail!("name a PROGRAM, since {} has several: {}", problem.name, paths.join(", "))
        }
    }
}

/// A source in the language that the user has named, or else in the one that the site takes it for.
fn read_for(site: &Site, path: &Path, named: Option<&'static Language>) -> Result<Source> {
    let mut source = Source::read(path, named)?;
    if named.is_none() && site.is_python_pypy {
        if source.is_python_2() {
            bail!(
                "the first line of {} asks for Python 2, which the judge does not run",
                path.display()
            );
        }
        source.language = source.language.preferring_pypy();
    }
    Ok(source)
}

impl Entry {
    pub fn new(problem: &Problem, choice: &Choice) -> Result<Entry> {
        let is_own = !choice.names_a_program() && problem.parts.solution.is_some();
        let file = if choice.names_a_program() {
            choice.file.clone()
        } else {
            Some(unnamed_program(problem)?)
        };
        let named = choice.tag.as_ref().map(|tag| tag.language);
        let source = file.as_ref().map(|path| read_for(problem.site, path, named)).transpose()?;
        let language = match &source {
            Some(source) => Some(source.language),
            None => named.or_else(|| Language::of_command(&choice.command[0])),
        };
        let stated = problem.parts.limits.clone().transpose()?;
        let allowed = problem.site.limits(stated.unwrap_or(Stated::DEFAULT), language);
        let limits = Limits {
            time: choice.time.unwrap_or(allowed.time),
            megabytes: choice.megabytes.unwrap_or(allowed.megabytes),
        };
        let command = choice.command.clone();
        let dialect = choice.tag.as_ref().and_then(|tag| tag.dialect.clone());
        Ok(Entry {
            source,
            command,
            language,
            dialect,
            stated,
            limits,
            is_own,
            is_local: choice.is_local,
            site: problem.site,
        })
    }

    pub fn stack_megabytes(&self) -> u64 {
        match self.site.stack_megabytes(self.language) {
            Some(megabytes) if !self.is_own => megabytes,
            _ => self.limits.stack_megabytes(),
        }
    }

    /// Builds the program. The outer error is a fault of the machine or of a part, and the inner
    /// one is the program's own.
    pub fn build(&self, workshop: &Arc<Workshop>, beside: Beside) -> Result<Compiled<Submission>> {
        let jobs = [None].into_iter().chain(beside.parts.iter().map(Some));
        let mut built = parallel::map(workshop.pool.jobs, jobs, |part| match part {
            Some(part) => part.prepare().map(|()| None),
            None => Ok(Some(self.build_alone(workshop)?.inspect(|submission| {
                if beside.checked_build && submission.can_corrupt_memory() {
                    submission.checked();
                }
            }))),
        })?;
        Ok(built.swap_remove(0).expect("the first is the program"))
    }

    fn build_alone(&self, workshop: &Arc<Workshop>) -> Result<Compiled<Submission>> {
        let room = Room { limits: self.limits, stack_megabytes: self.stack_megabytes() };
        let Some(source) = &self.source else {
            let program = Program::command(&workshop.pool, &self.command, room)
                .marked(self.site.marks, Language::of_command(&self.command[0]));
            let program = self.with_sites_variables(program);
            let files = Files::of_command(&self.command);
            return Ok(Ok(Submission::new(workshop, program, self.site, self.language, files)));
        };
        let built = match self.compile(workshop, source)? {
            Ok(built) => built,
            Err(error) => {
                self.site.check_libraries(&error.message, source.language)?;
                return Ok(Err(error));
            }
        };
        let program = self.with_sites_variables(built.program(room));
        let files = Files::of_source(&built);
        let mut submission = Submission::new(workshop, program, self.site, self.language, files);
        submission.refusals = if self.is_own {
            self.site.lacking_crates(&built)
        } else {
            self.site.refusals(&built)?
        };
        submission.starter = Some(Starter::new(workshop, &built));
        submission.built = Some(built);
        Ok(Ok(submission))
    }

    /// Compiles the source. A local build falls back on the site's if it needs what is not here,
    /// such as `input.txt` or a header of its author's.
    fn compile(&self, workshop: &Workshop, source: &Source) -> Result<Compiled<Built>> {
        let options = self.build_options(source.language);
        if !self.is_local {
            return workshop.build(source, &options);
        }
        let local = workshop.build_locally(source, &options)?;
        let needs_more = match &local {
            Ok(built) => !Files::of_source(built).names.is_empty(),
            Err(error) => missing_header(&error.message).is_some(),
        };
        if needs_more && source.language.is_c_or_cpp() {
            return workshop.build(source, &options);
        }
        Ok(local)
    }

    fn build_options(&self, language: &Language) -> BuildOptions {
        let options = BuildOptions {
            stack_megabytes: self.stack_megabytes(),
            ..self.site.build_options(language)
        };
        match &self.dialect {
            Some(dialect) => options.only(dialect),
            None => options,
        }
    }

    fn with_sites_variables(&self, program: Program) -> Program {
        let Some(language) = self.language else { return program };
        let variables = self.site.setting(language).variables.iter().copied();
        variables.fold(program, Program::with_variable)
    }
}
