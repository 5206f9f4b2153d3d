//! Chooses between a warm start and an ordinary one, for each run of one program.
//!
//! A warm run only proposes. Whoever asks for one must ask for an ordinary run before believing
//! anything but success. The starter compares the two, and a share of the others besides, and gives up
//! warm runs for good where they differ.

use super::program::{fill, HostCommand};
use super::{BuildOptions, Built, Language, Program, Source, Workshop};
use crate::base::error::Result;
use crate::base::text::fingerprint;
use crate::run::system::{Os, OS};
use crate::run::{Ending, Run, Start, Task, WarmRun};
use std::collections::VecDeque;
use std::path::Path;
use std::sync::{Arc, Mutex, MutexGuard, OnceLock};
use std::time::{Duration, Instant};

/// The largest input for a warm run. A larger one always gets an ordinary run, since its time and
/// memory may matter.
const MOST_WARM_BYTES: usize = 16 << 10;
/// How many runs are ordinary before a host is started. Many searches end within them.
const ORDINARY_FIRST: usize = 4;
/// The first warm run is checked by an ordinary one, and then one in this many.
const CHECKED_ONE_IN: usize = 100;
/// How many warm runs are remembered, to be compared with an ordinary run of the same task.
const REMEMBERED_RUNS: usize = 256;

/// A warm run is abandoned after this long, or after a quarter of its time limit if that is less.
const LONGEST_WARM_RUN: Duration = Duration::from_millis(400);
/// How much time may be lost on abandoned runs. Each other run earns a little more.
const FIRST_CREDIT: Duration = Duration::from_secs(1);
const CREDIT_OF_A_WARM_RUN: Duration = Duration::from_millis(5);
const CREDIT_OF_AN_ORDINARY_RUN: Duration = Duration::from_millis(2);

/// Starts the runs of one build.
pub struct Starter {
    workshop: Arc<Workshop>,
    built: Built,
    /// The command of the host, once it is built. It is `None` where the language, the source or
    /// the machine allows no host.
    host: OnceLock<Option<HostCommand>>,
    record: Mutex<Record>,
}

/// What the runs so far have shown.
#[derive(Default)]
struct Record {
    ordinary: Runs,
    warm: Runs,
    lost: Duration,
    /// The latest warm runs, each with the fingerprint of its task.
    remembered: VecDeque<(u64, RunSummary)>,
    /// Whether two ordinary runs of one task have printed different things.
    prints_at_random: bool,
    has_given_up: bool,
}

/// Statistics of the warm runs, or of the ordinary ones.
#[derive(Default)]
struct Runs {
    count: usize,
    least_time: Option<Duration>,
}

/// The part of a run that must be the same whether it was warm or ordinary.
#[derive(Clone, Copy, PartialEq)]
struct RunSummary {
    ending: Ending,
    /// A fingerprint of the output.
    stdout: u64,
}

impl Starter {
    pub fn new(workshop: &Arc<Workshop>, built: &Built) -> Starter {
        Starter {
            workshop: workshop.clone(),
            built: built.clone(),
            host: OnceLock::new(),
            record: Mutex::default(),
        }
    }

    /// Runs the build's program. `wanted` may allow a warm start, and the run tells which start it
    /// had.
    pub fn run(&self, program: &Program, task: Task, wanted: Start) -> Result<Run> {
        let bytes = task.input.len() + task.files.iter().map(|(_, text)| text.len()).sum::<usize>();
        if bytes > MOST_WARM_BYTES || self.built.source.language.runtime.host.is_none() {
            return program.run(task);
        }
        if wanted == Start::Warm && self.record().allows_a_warm_run() {
            if let Some(run) = self.run_warm(program, task)? {
                return Ok(run);
            }
        }
        self.run_and_compare(program, task)
    }

    /// From now on, every run is ordinary.
    pub fn give_up_warm_runs(&self) {
        self.record().has_given_up = true;
    }

    /// Tries a warm run. Returns `None` if an ordinary run is needed after all.
    fn run_warm(&self, program: &Program, task: Task) -> Result<Option<Run>> {
        let Some(host) = self.host.get_or_init(|| self.build_host()) else { return Ok(None) };
        let limit = task.patience.unwrap_or(Duration::MAX).min(program.limits.time / 4);
        let patience = limit.min(LONGEST_WARM_RUN);
        let started = Instant::now();
        let attempt = program.run_warm(host, task, patience)?;
        let mut record = self.record();
        match attempt {
            WarmRun::Ended(run) => return Ok(record.note_warm(task, run)),
            WarmRun::Abandoned => record.lost += started.elapsed(),
            WarmRun::Impossible => record.has_given_up = true,
        }
        Ok(None)
    }

    fn run_and_compare(&self, program: &Program, task: Task) -> Result<Run> {
        let run = program.run(task)?;
        if !self.record().note_ordinary(task, &run) {
            return Ok(run);
        }
        // A program that prints at random differs from any other run of its own.
        if run.has_succeeded() && !self.record().prints_at_random {
            let again = program.run(task)?;
            if RunSummary::of(&again) != RunSummary::of(&run) {
                self.record().prints_at_random = true;
                return Ok(again);
            }
        }
        self.give_up_warm_runs();
        Ok(run)
    }

    /// Builds the language's host. Trouble with that is no fault of the program, and only costs
    /// speed.
    fn build_host(&self) -> Option<HostCommand> {
        let runtime = &self.built.source.language.runtime;
        // Python's host needs fork, and Java's needs files that can be replaced while they are open.
        let host = runtime.host.as_ref().filter(|_| OS != Os::Windows)?;
        if self.built.source.tokens().iter().any(|token| host.unfit_words.contains(&token.text)) {
            return None;
        }
        let file = Path::new(host.file);
        let own = self.built.source.language;
        let language =
            own.extension_of(file).map_or(Language::of_file(file).ok(), |_| Some(own))?;
        let source = Source::new(file, language, host.text.into());
        let built = self.workshop.build(&source, &BuildOptions::new(language, &[])).ok()?.ok()?;
        let mut values = self.built.placeholders();
        values.extend([("{host}", built.copy().into()), ("{host_folder}", built.prefix().into())]);
        Some(HostCommand {
            replaced: runtime.command.len() - 1,
            words: fill(host.arguments, &values),
        })
    }

    fn record(&self) -> MutexGuard<'_, Record> {
        self.record.lock().expect("nothing panics with the lock held")
    }
}

impl Record {
    fn allows_a_warm_run(&self) -> bool {
        let credit = FIRST_CREDIT
            + CREDIT_OF_A_WARM_RUN * self.warm.count as u32
            + CREDIT_OF_AN_ORDINARY_RUN * self.ordinary.count as u32;
        !self.has_given_up && self.ordinary.count >= ORDINARY_FIRST && self.lost < credit
    }

    /// Records a warm run, and returns it unless it is one of those that an ordinary run must
    /// check.
    fn note_warm(&mut self, task: Task, mut run: Run) -> Option<Run> {
        let is_checked = self.warm.count.is_multiple_of(CHECKED_ONE_IN);
        let least_time = self.warm.note(&run);
        if self.remembered.len() == REMEMBERED_RUNS {
            self.remembered.pop_front();
        }
        self.remembered.push_back((fingerprint_of(task), RunSummary::of(&run)));
        // A search steers by comparing times, so the runtime's start must be in all of them.
        run.usage.time = run.usage.time - least_time + self.ordinary.least_time?;
        (!is_checked).then_some(run)
    }

    /// Records an ordinary run, and returns whether a warm run of the same task went otherwise.
    fn note_ordinary(&mut self, task: Task, run: &Run) -> bool {
        self.ordinary.note(run);
        let print = fingerprint_of(task);
        let place = self.remembered.iter().rposition(|(other, _)| *other == print);
        let Some((_, warm)) = place.and_then(|place| self.remembered.remove(place)) else {
            return false;
        };
        let own = RunSummary::of(run);
        // Its start alone may have used up a short patience.
        own.ending != Ending::Stopped
            && (own.ending != warm.ending || (own.stdout != warm.stdout && !self.prints_at_random))
    }
}

impl Runs {
    /// Counts a run, and returns the least time of any so far.
    fn note(&mut self, run: &Run) -> Duration {
        self.count += 1;
        *self.least_time.insert(run.usage.time.min(self.least_time.unwrap_or(Duration::MAX)))
    }
}

impl RunSummary {
    fn of(run: &Run) -> RunSummary {
        RunSummary { ending: run.ending, stdout: fingerprint(&run.stdout) }
    }
}

fn fingerprint_of(task: Task) -> u64 {
    fingerprint((task.input, task.arguments, task.files))
}
