//! The one stress loop.

use super::budget::{Budget, Deadline};
use super::examine::Examiner;
use super::finding::Finding;
use super::grow::{self, Grown};
use super::outcome::{Case, Outcome, Suspect, Trust};
use super::shrinker::{Shrinker, Try};
use super::tally::{check_generator, Origin, Tally, LARGEST_MODEL};
use super::{shrink, Progress, ShowProgress, MODELS};
use crate::base::error::{bail, Context, Result};
use crate::base::parallel::{self, in_order};
use crate::base::Step;
use crate::check::sanitizer::Kind;
use crate::problem::cases::StoredCase;
use std::ops::ControlFlow::{self, Break, Continue};
use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::{Duration, Instant};

/// The checked build runs on so many generated cases, and then on one in `CHECKED_LATER`. That is a
/// prime, so that every generator gets its turn.
const CHECKED_FIRST: usize = 100;
const CHECKED_LATER: usize = 29;
/// A time-out is done with after so long, or after so many times the limit if that is more.
const TIME_OUT_TOTAL: Duration = Duration::from_millis(11_500);
const TIME_OUT_LIMITS: u32 = 5;
const OVERFLOW_SHRINKING: Duration = Duration::from_secs(3);

/// An input that is yet to be made or read.
enum Draft<'a> {
    Given(String),
    Stored(&'a StoredCase),
    /// With its index among those of its kind.
    Generated(usize),
    Grown(usize, Grown),
}

/// A search for a failing input.
pub struct Search<'a> {
    examiner: &'a Examiner<'a>,
    seed: u64,
    budget: Budget,
    started: Instant,
    /// The `--runs` that would get as far as this search has.
    runs_so_far: usize,
    pub tally: Tally,
    pub found: Option<Finding>,
}

impl<'a> Search<'a> {
    pub fn new(examiner: &'a Examiner<'a>, seed: u64, budget: Budget) -> Search<'a> {
        let started = Instant::now();
        Search {
            examiner,
            seed,
            budget,
            started,
            runs_so_far: 1,
            tally: Tally::default(),
            found: None,
        }
    }

    pub fn spent(&self) -> Duration {
        self.started.elapsed()
    }

    /// Tries the given input, or else searches, up to the first failure.
    pub fn find(&mut self, given: Option<String>, progress: ShowProgress) -> Result<()> {
        match given {
            Some(input) => self.examine([Draft::Given(input)].into_iter(), progress)?,
            None => self.search(progress)?,
        }
        if self.found.is_none() {
            self.tally.check_parts_at_the_end(self.examiner.blame.may_be_silent())?;
        }
        Ok(())
    }

    fn search(&mut self, progress: ShowProgress) -> Result<()> {
        let parts = &self.examiner.problem.parts;
        // A problem with built-in steps has aimed families too, which samples add nothing to.
        let is_built_in = !parts.steps.is_empty();
        if !is_built_in {
            self.examine(parts.stored.cases.iter().map(Draft::Stored), progress)?;
        }
        if self.found.is_none() {
            let check = |generator: &std::sync::Arc<_>| check_generator(&**generator, self.seed);
            parallel::map(self.examiner.jobs(), parts.generators.iter(), check)?;
            self.examine((0..MODELS.min(self.most_generated())).map(Draft::Generated), progress)?;
        }
        if self.found.is_none() {
            self.grow_and_generate(is_built_in, progress)?;
        }
        let has_own_inputs =
            !parts.generators.is_empty() || parts.stored.cases.iter().any(StoredCase::is_made);
        if self.found.is_none() && !has_own_inputs && self.tally.grown == 0 {
            return Err(self.examiner.problem.lacks("generator"));
        }
        Ok(())
    }

    fn grow_and_generate(&mut self, is_built_in: bool, progress: ShowProgress) -> Result<()> {
        let examiner = self.examiner;
        let parts = &examiner.problem.parts;
        let models = self.tally.models.clone();
        let deadline = self.budget.for_searching(self.started);
        let is_valid = |input: &str| !deadline.has_passed() && examiner.is_valid(input);
        let runs = self.budget.runs.unwrap_or(usize::MAX);
        let can_grow =
            parts.validator.is_some() && !is_built_in && runs >= MODELS && !models.is_empty();
        let grown = grow::cases(
            &models,
            &is_valid,
            (self.seed, examiner.jobs()),
            !parts.generators.is_empty(),
        );
        let grown = grown.take(if can_grow { runs } else { 0 });
        self.examine(mixed(MODELS..self.most_generated(), grown), progress)
    }

    fn most_generated(&self) -> usize {
        if self.examiner.problem.parts.generators.is_empty() {
            return 0;
        }
        self.budget.runs.unwrap_or(usize::MAX)
    }

    /// Makes what was found as small as the problem's parts allow.
    pub fn reduce(&mut self, progress: ShowProgress) -> Result<()> {
        let parts = &self.examiner.problem.parts;
        let is_time_out = self.found.as_ref().is_some_and(Finding::is_time_out);
        let is_generated =
            matches!(&self.found, Some(Finding { origin, .. }) if !matches!(origin, Origin::Given));
        if parts.validator.is_none() && is_generated && !is_time_out {
            self.budget = self.budget.after_failure(self.tally.generated, self.spent());
            self.examine(
                (self.tally.generated..self.most_generated()).map(Draft::Generated),
                progress,
            )?;
        }

        let mut deadline = self.budget.for_shrinking(self.started);
        if is_time_out && !self.budget.is_generous() {
            let limit = self.examiner.submission.program.limits.time;
            deadline = deadline.or_sooner(Deadline::at(
                self.started + TIME_OUT_TOTAL.max(TIME_OUT_LIMITS * limit),
            ));
        }
        let input = match (&self.found, &self.tally.overflow) {
            (Some(finding), _) => &finding.failure.input,
            (None, Some(overflow)) => &overflow.input,
            (None, None) => return Ok(()),
        };
        let learnt = self.learn_steps(input, deadline);
        let steps = learnt.as_deref().unwrap_or(&parts.steps);
        let shrinker = Shrinker {
            examiner: self.examiner,
            steps,
            is_patient: self.budget.is_generous(),
            progress,
        };
        match &mut self.found {
            Some(finding) => finding.finish(&shrinker, deadline),
            None => self.shrink_overflow(
                &shrinker,
                deadline.or_sooner(Deadline::after(OVERFLOW_SHRINKING)),
            ),
        }
    }

    fn learn_steps(&self, input: &str, deadline: Deadline) -> Option<Vec<Step>> {
        let parts = &self.examiner.problem.parts;
        if !parts.steps.is_empty() || parts.validator.is_none() {
            return None;
        }
        let is_valid = |input: &str| !deadline.has_passed() && self.examiner.is_valid(input);
        let stored = parts.stored.cases.iter().filter(|case| !case.is_made()).take(MODELS);
        let stored = stored.filter_map(|case| Some(case.read().ok()?.0));
        let generators = parts.generators.iter().cycle().zip(0..MODELS as u64);
        let generated =
            generators.filter_map(|(generator, seed)| Some(generator.generate(seed).ok()?.input));
        let more =
            stored.chain(generated).filter(|other| other.len() < LARGEST_MODEL && is_valid(other));
        let mut models = self.tally.models.clone();
        models.extend(more.take(MODELS.saturating_sub(models.len())));
        Some(shrink::general_steps(input, &models, &is_valid))
    }

    fn shrink_overflow(&mut self, shrinker: &Shrinker, deadline: Deadline) -> Result<()> {
        let Some(overflow) = &mut self.tally.overflow else { return Ok(()) };
        let shrunk = shrinker.shrink(&overflow.input, deadline, |input| {
            let seen = self.examiner.submission.sightings(&input)?.unwrap_or_default();
            let same = seen.into_iter().find(|sighting| {
                sighting.kind == Kind::Overflow && sighting.line == overflow.sighting.line
            });
            Ok(same.map_or(Try::Passes, |sighting| Try::Fails((sighting, input))))
        })?;
        if let Some((sighting, input)) = shrunk.smallest {
            overflow.sighting = sighting;
            overflow.input = input;
        }
        Ok(())
    }

    /// The loop. It stops at a failure, unless it began with one: then it looks for smaller ones.
    fn examine(
        &mut self,
        mut drafts: impl Iterator<Item = Draft<'a>> + Send,
        progress: ShowProgress,
    ) -> Result<()> {
        while let Some((origin, suspect)) = self.examine_side_by_side(&mut drafts, progress)? {
            let outcome = self.examiner.confirm(suspect)?;
            if self.take(origin, outcome)?.is_break() {
                break;
            }
        }
        Ok(())
    }

    /// It breaks off at a time-out, which must be confirmed with nothing else running.
    fn examine_side_by_side(
        &mut self,
        drafts: impl Iterator<Item = Draft<'a>> + Send,
        progress: ShowProgress,
    ) -> Result<Option<(Origin, Suspect)>> {
        let examiner = self.examiner;
        let pool = &examiner.submission.workshop.pool;
        let deadline = self.budget.for_searching(self.started);
        let in_time = drafts.take_while(|draft| {
            matches!(draft, Draft::Generated(0) | Draft::Given(_)) || !deadline.has_passed()
        });
        let maker = Maker { examiner, seed: self.seed, bytes_to_beat: self.bytes_to_beat().into() };
        let mut slow = None;
        let ended = in_order(
            examiner.jobs(),
            in_time,
            |draft| maker.examine(draft),
            |examined| {
                let flow = examined.and_then(|examined| match examined {
                    Some((origin, Outcome::Slow(suspect))) => {
                        slow = Some((origin, suspect));
                        Ok(Break(()))
                    }
                    Some((origin, outcome)) => self.take(origin, outcome),
                    None => {
                        self.tally.generated += 1;
                        Ok(Continue(()))
                    }
                });
                maker.bytes_to_beat.store(self.bytes_to_beat(), Relaxed);
                let cases = self.tally.generated + self.tally.stored + self.tally.grown;
                progress(Progress::Searching { cases, spent: self.spent() });
                if !matches!(flow, Ok(Continue(()))) {
                    pool.call_off();
                }
                flow
            },
        );
        pool.resume()?;
        ended.map(|()| slow)
    }

    fn bytes_to_beat(&self) -> usize {
        self.found.as_ref().map_or(usize::MAX, |finding| finding.first_bytes)
    }

    fn take(&mut self, origin: Origin, outcome: Outcome) -> Result<ControlFlow<()>> {
        self.runs_so_far = self.runs_so_far.max(match origin {
            Origin::Generated { index, .. } => index + 1,
            Origin::Grown { index, .. } => MODELS.max(index + 1),
            Origin::Given | Origin::Stored(_) => 1,
        });
        self.tally.count(&origin, &outcome)?;
        self.tally.check_parts(self.examiner.blame.may_be_silent())?;
        let Outcome::Failed(failure) = outcome else { return Ok(Continue(())) };
        let is_first = self.found.is_none();
        if failure.input.len() < self.bytes_to_beat() {
            let finding = Finding::new(failure, origin, self.runs_so_far);
            self.found = Some(Finding { is_replacement: !is_first, ..finding });
        }
        Ok(if is_first { Break(()) } else { Continue(()) })
    }
}

/// Makes drafts into cases, and has them examined.
struct Maker<'a> {
    examiner: &'a Examiner<'a>,
    seed: u64,
    /// Once there is a failure, only a generated input that is shorter is worth a run.
    bytes_to_beat: AtomicUsize,
}

impl Maker<'_> {
    /// `None` where it is not worth a run.
    fn examine(&self, draft: Draft) -> Result<Option<(Origin, Outcome)>> {
        let case = |input, trust| Case { input, answer: None, trust, is_checked: true };
        Ok(Some(match draft {
            Draft::Given(input) => (Origin::Given, self.examiner.examine(case(input, Trust::Own))?),
            Draft::Stored(stored) => {
                let outcome = self.examiner.stored(stored);
                let outcome = outcome.context(format!("the stored case {}", stored.name))?;
                (Origin::Stored(stored.name.clone()), outcome)
            }
            Draft::Generated(index) => return self.generated(index),
            Draft::Grown(index, Grown { input, story, has_many_tests }) => {
                let trust = if has_many_tests { Trust::ManyTests } else { Trust::MadeUp };
                let outcome = if input.is_empty() {
                    Outcome::Invalid(String::new())
                } else {
                    self.examiner.examine(case(input, trust))?
                };
                (Origin::Grown { index, story }, outcome)
            }
        }))
    }

    /// The generators take turns.
    fn generated(&self, index: usize) -> Result<Option<(Origin, Outcome)>> {
        let generators = &self.examiner.problem.parts.generators;
        let generator = index % generators.len();
        let seed = generators[generator].seed(self.seed, index / generators.len());
        let made = generators[generator].generate(seed)?;
        if made.input.len() >= self.bytes_to_beat.load(Relaxed) {
            return Ok(None);
        } else if made.input.trim_ascii().is_empty() && !self.examiner.is_valid(&made.input) {
            bail!("the generator printed nothing for seed {seed}");
        }
        let outcome = self.examiner.examine(Case {
            trust: if made.answer.is_some() { Trust::Proven } else { Trust::Own },
            input: made.input,
            answer: made.answer,
            is_checked: index < CHECKED_FIRST || index.is_multiple_of(CHECKED_LATER),
        })?;
        Ok(Some((Origin::Generated { index, generator, source: made.source }, outcome)))
    }
}

/// The two kinds in turns. A large grown case takes long, so more generated ones follow it.
fn mixed<'a>(
    mut generated: Range<usize>,
    grown: impl Iterator<Item = Grown>,
) -> impl Iterator<Item = Draft<'a>> {
    let mut grown = grown.enumerate();
    let mut owed = 0;
    std::iter::from_fn(move || {
        if owed == 0 || generated.is_empty() {
            owed = usize::MAX;
            if let Some((index, case)) = grown.next() {
                owed = 1 + (case.input.len() / 20_000).min(20);
                return Some(Draft::Grown(index, case));
            }
        }
        owed -= 1;
        generated.next().map(Draft::Generated)
    })
}
