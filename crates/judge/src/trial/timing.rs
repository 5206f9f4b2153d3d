//! Works out the time limit of a package that states none, from the runs of its accepted programs.

use super::talk::run_unrecorded;
use super::Case;
use crate::base::deadline::Deadline;
use crate::base::error::{bail, Result};
use crate::base::parallel::{self, in_order};
use crate::build::{stamp, Program, Workshop};
use crate::problem::{Helper, Package, Problem, Reference, StoredCase, Timing, FULL_PATIENCE};
use std::ops::ControlFlow::{Break, Continue};
use std::time::Duration;

/// The longest run of any accepted program on any case.
pub struct SlowestRun {
    /// The name of the slowest program's file.
    pub program: String,
    pub time: Duration,
}

impl SlowestRun {
    /// The least multiple of the resolution that leaves this run the package's margin.
    pub fn time_limit(&self, timing: &Timing) -> Duration {
        let steps = self.time.mul_f64(timing.multiplier).div_duration_f64(timing.resolution);
        timing.resolution * (steps.ceil() as u32).max(1)
    }
}

/// Times the accepted programs of one package.
pub struct Stopwatch<'a> {
    pub problem: &'a Problem,
    pub package: &'a Package,
    pub timing: &'a Timing,
    pub workshop: &'a Workshop,
}

impl Stopwatch<'_> {
    /// What an earlier command has measured, if the programs and the cases are still the same.
    pub fn remembered(&self) -> Option<SlowestRun> {
        let texts = self.workshop.cache()?.kept_texts(self.key().as_bytes())?;
        let [program, micros] = &texts[..] else { return None };
        Some(SlowestRun {
            program: program.clone(),
            time: Duration::from_micros(micros.parse().ok()?),
        })
    }

    /// Runs each accepted program on each case, and remembers the slowest run. A program that does
    /// not build or run on this machine is left out.
    pub fn measure(&self) -> Result<SlowestRun> {
        let accepted = &self.package.accepted;
        let usable = parallel::map(self.workshop.pool.jobs, accepted.iter(), |program| {
            Ok(program.is_installed().then_some(program))
        })?;
        let mut runs = Vec::new();
        for program in usable.into_iter().flatten() {
            runs.extend(
                self.longest_time(program)?
                    .map(|time| SlowestRun { program: program.name(), time }),
            );
        }
        let Some(slowest) = runs.into_iter().max_by_key(|run| run.time) else {
            bail!(
                "{} states no time limit, and has no accepted program that runs here to work one \
                 out from: give --time-limit SECONDS",
                self.problem.name
            );
        };
        if let Some(cache) = self.workshop.cache() {
            let micros = slowest.time.as_micros().to_string();
            cache.keep_texts(self.key().as_bytes(), &[&slowest.program, &micros]);
        }
        Ok(slowest)
    }

    /// The longest time of an accepted program on any case. Returns `None` if it fails on one.
    fn longest_time(&self, accepted: &Helper) -> Result<Option<Duration>> {
        let program = accepted.program(FULL_PATIENCE)?;
        let mut longest = Some(Duration::ZERO);
        in_order(
            self.workshop.pool.jobs,
            self.timing.cases.iter(),
            |case| self.time_on(&program, case),
            |time| {
                longest = time?.zip(longest).map(|(time, longest)| time.max(longest));
                Ok(if longest.is_some() { Continue(()) } else { Break(()) })
            },
        )?;
        Ok(longest)
    }

    /// The time of a program on one case, or `None` if it fails. A case that cannot be read takes
    /// no time, and `test` reports it.
    fn time_on(&self, program: &Program, stored: &StoredCase) -> Result<Option<Duration>> {
        let Ok(case) = Case::read(stored, Deadline::NEVER) else { return Ok(Some(Duration::ZERO)) };
        let run = run_unrecorded(self.problem, program, case.secret())?;
        Ok(run.has_succeeded().then_some(run.usage.time))
    }

    fn key(&self) -> String {
        let mut key = format!("slowest run in {:?}", self.package.folder.canonicalize().ok());
        for source in self.package.accepted.iter().map(|program| program.source()) {
            let language = source.tag.language;
            key += &format!(
                "\n{} {} {:?}",
                language.name,
                self.workshop.has(language),
                stamp(&source.path)
            );
        }
        for case in &self.timing.cases {
            key += &format!("\n{} {:?}", case.name, stamp(&case.path));
        }
        key
    }
}
