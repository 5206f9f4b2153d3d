//! The one stress loop.

use super::examine::{Examiner, Origin, Outcome};
use super::grow::{self, Grown};
use super::tally::check_generator;
use super::{Budget, Finding, Progress, ShowProgress, Tally, MODELS};
use crate::base::error::Result;
use crate::base::parallel::{self, in_order};
use crate::problem::cases::StoredCase;
use std::ops::ControlFlow::{Break, Continue};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::{Duration, Instant};

enum Draft<'a> {
    Given(String),
    Stored(&'a StoredCase),
    /// Its index among the generated cases.
    Generated(usize),
    Grown(Grown),
}

struct Search<'a> {
    examiner: &'a Examiner<'a>,
    seed: u64,
    budget: Budget,
    progress: ShowProgress<'a>,
    started: Instant,
    tally: Tally,
    found: Option<Finding>,
}

/// Tries the given input, or else searches, and shrinks what fails. It also tells how long the
/// search itself took.
pub fn stress(
    examiner: &Examiner,
    given: Option<String>,
    (seed, budget): (u64, Budget),
    progress: ShowProgress,
) -> Result<(Option<Finding>, Tally, Duration)> {
    let (started, tally) = (Instant::now(), Tally::default());
    let mut search = Search { examiner, seed, budget, progress, started, tally, found: None };
    match given {
        Some(input) => search.examine([Draft::Given(input)].into_iter())?,
        None => search.search()?,
    }
    let (Search { tally, mut found, .. }, spent) = (search, started.elapsed());
    match &mut found {
        Some(finding) => {
            finding.finish(examiner, &tally.models, budget.for_shrinking(spent), progress)?
        }
        None => tally.check_parts(true, examiner.may_be_silent)?,
    }
    Ok((found, tally, spent))
}

impl<'a> Search<'a> {
    fn search(&mut self) -> Result<()> {
        let (examiner, seed, parts) = (self.examiner, self.seed, &self.examiner.problem.parts);
        // A problem with built-in steps has aimed families too, which samples add nothing to.
        let (is_built_in, has_generator) = (!parts.steps.is_empty(), !parts.generators.is_empty());
        let most =
            |budget: Budget| if has_generator { budget.runs.unwrap_or(usize::MAX) } else { 0 };
        self.examine(parts.stored.cases.iter().filter(|_| !is_built_in).map(Draft::Stored))?;
        if self.found.is_none() {
            parallel::map(examiner.jobs, parts.generators.iter(), |it| {
                check_generator(&**it, seed)
            })?;
            self.examine((0..MODELS.min(most(self.budget))).map(Draft::Generated))?;
        }
        if self.found.is_none() {
            let (models, has_time) = (self.tally.models.clone(), self.clock());
            let is_valid = |input: &str| has_time() && examiner.is_valid(input);
            let runs = self.budget.runs.unwrap_or(usize::MAX);
            let can_grow =
                parts.validator.is_some() && !is_built_in && runs >= MODELS && !models.is_empty();
            let grown = grow::cases(&models, &is_valid, (seed, examiner.jobs), has_generator);
            self.examine(mixed(
                MODELS..most(self.budget),
                grown.take(if can_grow { runs } else { 0 }),
            ))?;
        }
        match &self.found {
            Some(_) if parts.validator.is_none() => {
                self.budget =
                    self.budget.after_failure(self.tally.generated, self.started.elapsed());
                self.examine((self.tally.generated..most(self.budget)).map(Draft::Generated))
            }
            None if !has_generator && !parts.stored.cases.iter().any(StoredCase::is_made) => {
                Err(examiner.problem.lacks("generator"))
            }
            _ => Ok(()),
        }
    }

    /// Tells whether there is time left.
    fn clock(&self) -> impl Fn() -> bool + use<> {
        let end = self.budget.for_searching().map(|time| self.started + time);
        move || end.is_none_or(|end| Instant::now() < end)
    }

    /// The loop. It stops at a failure, unless it began with one: then it looks for smaller ones.
    fn examine(&mut self, drafts: impl Iterator<Item = Draft<'a>> + Send) -> Result<()> {
        let (examiner, seed, has_time) = (self.examiner, self.seed, self.clock());
        let is_in_time =
            |draft: &Draft| matches!(draft, Draft::Generated(0) | Draft::Given(_)) || has_time();
        let size = |found: &Option<Finding>| found.as_ref().map_or(usize::MAX, |it| it.first_bytes);
        let (goes_on, to_beat) = (self.found.is_some(), AtomicUsize::new(size(&self.found)));
        // Grown inputs from this size on are beyond the reference.
        let too_large = AtomicUsize::new(usize::MAX);

        let work = |draft: Draft| match draft {
            Draft::Given(input) => Ok((Origin::Given, examiner.fresh(input, "the input", true)?)),
            Draft::Stored(case) => Ok((Origin::Stored(case.name.clone()), examiner.stored(case)?)),
            Draft::Generated(index) => examiner.generated(seed, index, to_beat.load(Relaxed)),
            Draft::Grown(Grown { input, story }) => match input.len() < too_large.load(Relaxed) {
                true => Ok((Origin::Grown(story), examiner.made_up(input, true, true)?)),
                false => Ok((Origin::Grown(story), Outcome::Dropped)),
            },
        };
        in_order(examiner.jobs, drafts.take_while(is_in_time), work, |examined: Result<_>| {
            let ((origin, outcome), tally) = (examined?, &mut self.tally);
            tally.count(&origin, &outcome)?;
            let cases = tally.generated + tally.stored + tally.grown;
            (self.progress)(Progress::Searching { cases, spent: self.started.elapsed() });
            match outcome {
                Outcome::Unanswered(bytes @ 20_000..) => {
                    _ = too_large.fetch_min(bytes / 2, Relaxed)
                }
                Outcome::Failed(failure) if failure.sample.input.len() < size(&self.found) => {
                    let (number, runs_to_repeat) = match origin {
                        Origin::Grown(_) => {
                            (tally.grown, tally.generated.max(tally.drafts_grown).max(MODELS))
                        }
                        _ => (tally.generated, tally.generated.max(1)),
                    };
                    let (first_bytes, shrinking, doubt) = (failure.sample.input.len(), None, None);
                    to_beat.store(first_bytes, Relaxed);
                    self.found = Some(Finding {
                        failure,
                        origin,
                        number,
                        first_bytes,
                        runs_to_repeat,
                        shrinking,
                        doubt,
                    });
                    return Ok(if goes_on { Continue(()) } else { Break(()) });
                }
                _ => {}
            }
            tally.check_parts(false, examiner.may_be_silent).map(Continue)
        })
    }
}

/// The two kinds in turns. A large grown case takes long, so more generated ones follow it.
fn mixed<'a>(
    mut generated: std::ops::Range<usize>,
    mut grown: impl Iterator<Item = Grown>,
) -> impl Iterator<Item = Draft<'a>> {
    let mut owed = 0;
    std::iter::from_fn(move || {
        if owed == 0 || generated.is_empty() {
            owed = usize::MAX;
            if let Some(case) = grown.next() {
                owed = 1 + (case.input.len() / 20_000).min(20);
                return Some(Draft::Grown(case));
            }
        }
        owed -= 1;
        generated.next().map(Draft::Generated)
    })
}
