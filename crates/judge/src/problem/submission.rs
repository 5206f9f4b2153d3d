//! The user's program, built and ready to be tried on a problem's cases.

use super::{Checker, Part, Problem, Refusal, Reply, Sample, Site, Stated};
use crate::base::error::{bail, Result};
use crate::base::limits::Limits;
use crate::base::parallel;
use crate::build::{Built, CompileError, Language, Program, Purpose, Source, Syntax, Workshop};
use crate::check::cause::{self, Cause};
use crate::check::redirect::{self, FileName};
use crate::check::sanitizer::{self, Kind, Sighting};
use crate::check::verdict::{may_be_stack, Fault, Verdict};
use crate::run::{Ending, Run, Task};
use std::ffi::OsString;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

/// Limits given on the command line. They hold exactly, with no allowance for a language.
#[derive(Clone, Copy, Default)]
pub struct Overrides {
    pub time: Option<Duration>,
    pub megabytes: Option<u64>,
}

/// A program that is not built yet, with the limits that it will run under.
pub struct Entry {
    /// A source, or else a command, which is never empty.
    pub source: Option<Source>,
    pub command: Vec<OsString>,
    pub language: Option<&'static Language>,
    /// The problem's own limits, before any allowance or override.
    pub stated: Option<Stated>,
    pub limits: Limits,
    /// The workspace's own solution is in Rust, so a site that takes none has no say in it.
    is_own: bool,
    site: &'static Site,
}

impl Entry {
    /// With neither a file nor a command, it is the workspace's own solution.
    pub fn new(
        problem: &Problem,
        file: Option<&std::path::Path>,
        command: Vec<OsString>,
        overrides: Overrides,
    ) -> Result<Entry> {
        let is_own = file.is_none() && command.is_empty();
        let source = match file.or(problem.parts.solution.as_deref().filter(|_| is_own)) {
            None if is_own => {
                bail!("name a PROGRAM: no workspace here has a solution of {}", problem.id)
            }
            file => file.map(|path| Source::read(path, None)).transpose()?,
        };
        let language = source
            .as_ref()
            .map_or_else(|| Language::of_command(&command[0]), |it| Some(it.language));
        let stated = problem.parts.limits.clone().transpose()?;
        let allowed = problem.site.limits(stated.unwrap_or(Stated::DEFAULT), language);
        let limits = Limits {
            time: overrides.time.unwrap_or(allowed.time),
            megabytes: overrides.megabytes.unwrap_or(allowed.megabytes),
        };
        Ok(Entry { source, command, language, stated, limits, is_own, site: problem.site })
    }

    pub fn stack_megabytes(&self) -> u64 {
        self.site.stack_megabytes.filter(|_| !self.is_own).unwrap_or(self.limits.stack_megabytes())
    }

    /// Builds the program side by side with the problem's parts, and its checked twin if wanted.
    pub fn build_with(
        &self,
        workshop: &Arc<Workshop>,
        parts: &[&dyn Part],
        is_checked: bool,
    ) -> Result<std::result::Result<Submission, CompileError>> {
        let jobs = [None].into_iter().chain(parts.iter().map(Some));
        let mut built = parallel::map(workshop.pool.jobs, jobs, |part| match part {
            Some(part) => part.prepare().map(|()| None),
            None => Ok(Some(self.build(workshop)?.inspect(|submission| {
                if is_checked && submission.looks_for_memory_errors() {
                    submission.checked();
                }
            }))),
        })?;
        Ok(built.swap_remove(0).expect("the first is the program"))
    }

    fn build(
        &self,
        workshop: &Arc<Workshop>,
    ) -> Result<std::result::Result<Submission, CompileError>> {
        let (limits, stack) = (self.limits, self.stack_megabytes());
        let purpose = Purpose::Judging { has_all_dialects: !self.site.has_few_dialects };
        let built = match self.source.as_ref().map(|it| workshop.build(it, &purpose)).transpose()? {
            Some(Err(error)) => return Ok(Err(error)),
            built => built.and_then(|built| built.ok()),
        };
        let (mut served, mut refusals) = (None, Vec::new());
        if let Some(built) = &built {
            let names = redirect::file_names(built);
            if !names.is_empty() {
                let twin = workshop.build(&redirect::served(&built.source, &names), &purpose)?;
                served = twin.ok().map(|twin| (names, twin));
            }
            refusals.extend(self.site.refusals(built).into_iter().filter(|_| !self.is_own));
        }
        Ok(Ok(Submission {
            program: match &built {
                Some(built) => Program::built(built, limits, stack),
                None => Program::command(&workshop.pool, &self.command, limits, stack),
            },
            built,
            served,
            refusals,
            workshop: workshop.clone(),
            needs_files: OnceLock::new(),
            checked: Default::default(),
            is_slow_alone: AtomicBool::new(false),
        }))
    }
}

pub struct Submission {
    pub program: Program,
    pub built: Option<Built>,
    pub refusals: Vec<Refusal>,
    workshop: Arc<Workshop>,
    /// The files that the source names, and a twin that is given the case in their place.
    served: Option<(Vec<FileName>, Built)>,
    needs_files: OnceLock<bool>,
    /// The checked build of the program, and of its twin.
    checked: [OnceLock<Option<Program>>; 2],
    is_slow_alone: AtomicBool,
}

pub struct Trial {
    pub run: Run,
    pub fault: Option<Fault>,
}

pub struct Failure {
    pub sample: Sample,
    pub run: Run,
    pub fault: Fault,
}

impl Trial {
    pub fn verdict(&self) -> Verdict {
        self.fault.as_ref().map_or(Verdict::Correct, Fault::verdict)
    }
}

impl Submission {
    /// The files that runs have shown the program to need, which the site will not have.
    pub fn needed_files(&self) -> &[FileName] {
        match (&self.served, self.needs_files.get()) {
            (Some((names, _)), Some(true)) => names,
            _ => &[],
        }
    }

    /// The build whose logic is being judged.
    fn judged(&self) -> Option<&Built> {
        let twin = self.served.as_ref().filter(|_| !self.needed_files().is_empty());
        twin.map(|(_, twin)| twin).or(self.built.as_ref())
    }

    /// Runs the program, or its twin once it is known to need files.
    pub fn run(&self, task: Task) -> Result<Run> {
        let Some((names, twin)) = &self.served else { return self.program.run(task) };
        let served = Program::built(twin, self.program.limits, self.program.stack_megabytes());
        if self.needs_files.get().is_none() && !task.input.is_empty() {
            let quietly = Task { input: task.input, ..Task::default() };
            let runs = (self.program.run(quietly)?, served.run(quietly)?);
            let source = &self.built.as_ref().unwrap_or(twin).source;
            redirect::needs_files(source, names, &runs.0, &runs.1)
                .map(|it| self.needs_files.set(it));
        }
        if self.needed_files().is_empty() {
            self.program.run(task)
        } else {
            served.run(task)
        }
    }

    /// The reply's error is the checker's own failure.
    pub fn try_once(&self, checker: &dyn Checker, sample: &Sample, task: Task) -> Reply<Trial> {
        let run =
            self.run(Task { input: &sample.input, expected_bytes: sample.answer.len(), ..task })?;
        let fault = match Fault::of_run(&self.program, &run)? {
            None => checker.check(sample, &run.stdout)?,
            fault => Ok(fault),
        };
        Ok(fault.map(|fault| Trial { run, fault }))
    }

    /// Other runs slow a program down. So its first TLE, and any near the limit, is tried alone.
    pub fn try_fairly(&self, checker: &dyn Checker, sample: &Sample, task: Task) -> Reply<Trial> {
        let is_doubtful = |trial: &Trial| {
            let is_clear = trial.run.ending == Ending::Stopped && self.is_slow_alone.load(Relaxed);
            trial.verdict() == Verdict::TimeLimit && self.workshop.pool.jobs > 1 && !is_clear
        };
        match self.try_once(checker, sample, task)? {
            Ok(trial) if is_doubtful(&trial) => {
                let again = self.try_once(checker, sample, Task { is_alone: true, ..task })?;
                let is_slow = again.as_ref().is_ok_and(|it| it.run.ending == Ending::Stopped);
                self.is_slow_alone.fetch_or(is_slow, Relaxed);
                Ok(again)
            }
            first => Ok(first),
        }
    }

    pub fn looks_for_memory_errors(&self) -> bool {
        self.built.as_ref().is_some_and(|built| built.source.language.syntax == Syntax::C)
    }

    /// `None` where the language or the machine has none.
    pub fn checked(&self) -> Option<&Program> {
        let built = self.judged().filter(|built| built.source.language.has_checked_build())?;
        let build = || {
            let purpose = Purpose::Checking { dialect: built.dialect.clone() };
            let built = self.workshop.build(&built.source, &purpose).ok()?.ok()?;
            let Limits { time, megabytes } = self.program.limits;
            let limits =
                Limits { time: time.max(Duration::from_secs(1)), megabytes: 3 * megabytes + 512 };
            let program = Program::built(&built, limits, limits.stack_megabytes());
            Some(program.with_variable(sanitizer::OPTIONS))
        };
        self.checked[usize::from(!self.needed_files().is_empty())].get_or_init(build).as_ref()
    }

    /// What the checked build sees on an input. `None` where it cannot tell.
    fn sightings(&self, input: &str) -> Result<Option<Vec<Sighting>>> {
        let Some((program, built)) = self.checked().zip(self.judged()) else { return Ok(None) };
        let run = program.run(Task { input, expected_bytes: 32 << 20, ..Task::default() })?;
        let seen = sanitizer::sightings(&run.stderr, &built.source.name());
        Ok((run.ending == Ending::Exited(0) || !seen.is_empty()).then_some(seen))
    }

    pub fn bad_access(&self, input: &str) -> Result<Option<Fault>> {
        let seen = self.sightings(input)?.into_iter().flatten().next();
        Ok(seen.filter(|sighting| sighting.kind == Kind::BadAccess).map(Fault::BadAccess))
    }

    /// An overflow that also happens on `passing`, an input that it gets right, explains nothing.
    pub fn causes(&self, failure: &Failure, passing: Option<&str>) -> Result<Vec<Cause>> {
        let (Failure { sample, run, fault }, Some(built)) = (failure, self.judged()) else {
            return Ok(Vec::new());
        };
        let (limits, megabytes) = (self.program.limits, self.program.stack_megabytes());
        if may_be_stack(run) && megabytes < limits.stack_megabytes() {
            let roomy = Program::built(built, limits, limits.stack_megabytes());
            if !may_be_stack(&roomy.run(Task { input: &sample.input, ..Task::default() })?) {
                return Ok(vec![Cause::StackOverflow { line: None, megabytes }]);
            }
        }
        let is_worth_it = match fault {
            Fault::Differs(_) | Fault::Rejected(_) | Fault::Signal(_) => true,
            Fault::CpuTime(_) | Fault::Flood => !built.warnings.is_empty(),
            _ => false,
        };
        let mut seen = if is_worth_it { self.sightings(&sample.input)? } else { None };
        if let Some((seen, passing)) = seen.as_mut().filter(|it| !it.is_empty()).zip(passing) {
            let usual = self.sightings(passing)?.unwrap_or_default();
            seen.retain(|it| {
                it.kind != Kind::Overflow || usual.iter().all(|other| other.line != it.line)
            });
        }
        let mut causes = cause::of_failure(built, (fault, run), seen, megabytes);
        causes.extend(self.built.as_ref().filter(|it| it.source.is_lossy).map(|_| Cause::NotUtf8));
        Ok(causes)
    }
}
