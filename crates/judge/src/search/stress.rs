//! The one stress loop, and what is done with the failure that it finds.

use super::examine::{Examiner, Origin, Outcome};
use super::grow::{self, Grown};
use super::{shrink, Budget};
use crate::base::error::{bail, Result};
use crate::base::parallel::{self, in_order};
use crate::base::text::quoted;
use crate::check::verdict::{Fault, Verdict};
use crate::problem::cases::StoredCase;
use crate::problem::{Failure, Generator, Problem, Submission};
use std::ops::ControlFlow::{self, Break, Continue};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::{Duration, Instant};

/// The generated cases that come before any grown one. They are what it is modelled on.
const MODELS: usize = 12;

pub enum Progress {
    Searching { cases: usize, spent: Duration },
    Shrinking { verdict: Verdict, runs: usize, bytes: usize },
}

#[derive(Default)]
pub struct Tally {
    pub generated: usize,
    pub stored: usize,
    pub grown: usize,
    /// Those of the first two kinds that the validator refused, and its first reason.
    pub invalid: usize,
    pub first_invalid: String,
    /// The bytes and the start of the largest input that passed.
    pub largest: (usize, String),
    /// Small inputs that passed.
    pub models: Vec<String>,
    invalid_generated: usize,
    /// With those that were dropped.
    drafts_grown: usize,
    disputed: Vec<String>,
    has_silent_answer: bool,
    has_spoken_answer: bool,
}

pub struct Finding {
    pub failure: Failure,
    pub origin: Origin,
    /// Among the generated cases or the grown ones, from 1.
    pub number: usize,
    pub first_bytes: usize,
    /// The `--runs` that finds it again.
    pub runs_to_repeat: usize,
    /// The runs of the program spent on it, where the problem allows shrinking.
    pub shrinking_runs: Option<usize>,
    pub has_changed: bool,
    pub cut_short_after: Option<Duration>,
    pub doubt: Option<Doubt>,
}

/// What the program did when it was run on the failing input again.
pub enum Doubt {
    Got(Verdict),
    PrintedOtherwise,
}

enum Draft<'a> {
    Given(String),
    Stored(&'a StoredCase),
    Generated(usize),
    Grown(Grown),
}

pub struct Search<'a> {
    examiner: Examiner<'a>,
    seed: u64,
    budget: Budget,
    jobs: usize,
    progress: &'a (dyn Fn(Progress) + Sync),
    pub started: Instant,
    pub tally: Tally,
    found: Option<Finding>,
}

impl<'a> Search<'a> {
    pub fn new(
        (problem, submission): (&'a Problem, &'a Submission),
        (seed, budget, jobs): (u64, Budget, usize),
        progress: &'a (dyn Fn(Progress) + Sync),
    ) -> Result<Search<'a>> {
        let (examiner, tally) = (Examiner::new(problem, submission)?, Tally::default());
        Ok(Search {
            examiner,
            seed,
            budget,
            jobs,
            progress,
            started: Instant::now(),
            tally,
            found: None,
        })
    }

    /// Tries the given input, or else searches, and shrinks what fails.
    pub fn run(&mut self, given: Option<String>) -> Result<Option<Finding>> {
        match given {
            Some(input) => self.examine([Draft::Given(input)].into_iter(), &AtomicUsize::new(0))?,
            None => self.search()?,
        }
        match self.found.take() {
            Some(finding) => self.finish(finding).map(Some),
            None => self.check_parts(true).map(|()| None),
        }
    }

    fn search(&mut self) -> Result<()> {
        let (problem, too_large) = (self.examiner.problem, &AtomicUsize::new(usize::MAX));
        let parts = &problem.parts;
        // A problem with built-in steps has aimed families too, which samples add nothing to.
        let is_built_in = !parts.steps.is_empty();
        if !is_built_in {
            let (made, kept): (Vec<_>, Vec<_>) =
                parts.stored.cases.iter().partition(|it| it.is_made());
            self.examine(kept.into_iter().chain(made).map(Draft::Stored), too_large)?;
            self.examiner.may_be_silent = parts
                .stored
                .cases
                .iter()
                .any(|case| !case.answers.is_empty() && self.tally.has_silent_answer);
        }
        let has_generator = !parts.generators.is_empty();
        if self.found.is_none() {
            let check = |generator: &std::sync::Arc<dyn Generator>| {
                check_generator(&**generator, self.seed)
            };
            parallel::map(self.jobs, parts.generators.iter(), check)?;
        }
        let most =
            |budget: Budget| if has_generator { budget.runs.unwrap_or(usize::MAX) } else { 0 };
        if self.found.is_none() {
            self.examine((0..MODELS.min(most(self.budget))).map(Draft::Generated), too_large)?;
        }

        if self.found.is_none() {
            let (models, seed, jobs) = (self.tally.models.clone(), self.seed, self.jobs);
            let (judge, end) = (Examiner::new(problem, self.examiner.submission)?, self.deadline());
            let is_valid = |input: &str| {
                end.is_none_or(|end| Instant::now() < end) && judge.is_valid(input).unwrap_or(false)
            };
            let runs = self.budget.runs.unwrap_or(usize::MAX);
            let can_grow =
                parts.validator.is_some() && !is_built_in && runs >= MODELS && !models.is_empty();
            let grown = grow::cases(&models, &is_valid, (seed, jobs), has_generator);
            let grown = grown.take(if can_grow { runs } else { 0 });
            self.examine(mixed(MODELS..most(self.budget), grown), too_large)?;
        }
        if self.found.is_some() && parts.validator.is_none() {
            self.budget = self.budget.after_failure(self.tally.generated, self.started.elapsed());
            self.examine(
                (self.tally.generated..most(self.budget)).map(Draft::Generated),
                too_large,
            )?;
        }
        if self.found.is_none()
            && !has_generator
            && !parts.stored.cases.iter().any(StoredCase::is_made)
        {
            return Err(problem.lacks("generator"));
        }
        Ok(())
    }

    fn deadline(&self) -> Option<Instant> {
        self.budget.for_searching().map(|time| self.started + time)
    }

    /// The loop. It stops at a failure, unless it began with one: then it looks for smaller ones.
    /// Grown inputs of `too_large` bytes are skipped, as being beyond the reference.
    fn examine(
        &mut self,
        drafts: impl Iterator<Item = Draft<'a>> + Send,
        too_large: &AtomicUsize,
    ) -> Result<()> {
        let (end, seed, jobs) = (self.deadline(), self.seed, self.jobs);
        let mut examiner = Examiner::new(self.examiner.problem, self.examiner.submission)?;
        examiner.may_be_silent = self.examiner.may_be_silent;
        let generators = &examiner.problem.parts.generators;
        let size = |found: &Option<Finding>| found.as_ref().map_or(usize::MAX, |it| it.first_bytes);
        let (goes_on, smallest) = (self.found.is_some(), AtomicUsize::new(size(&self.found)));
        let is_in_time = |draft: &Draft| {
            matches!(draft, Draft::Generated(0) | Draft::Given(_))
                || end.is_none_or(|end| Instant::now() < end)
        };
        let work = |draft: Draft| match draft {
            Draft::Given(input) => Ok((Origin::Given, examiner.fresh(input, "the input", true)?)),
            Draft::Stored(case) => Ok((Origin::Stored(case.name.clone()), examiner.stored(case)?)),
            Draft::Generated(index) => {
                let generator = &*generators[index % generators.len()];
                let seed = generator.seed(seed, index / generators.len());
                // A checked run costs several plain ones, so later on only some cases get one.
                let is_checked = index < 100 || index % 29 == 0;
                examiner.generated((generator, seed), smallest.load(Relaxed), is_checked)
            }
            Draft::Grown(Grown { input, story }) if input.len() >= too_large.load(Relaxed) => {
                Ok((Origin::Grown(story), Outcome::Dropped))
            }
            Draft::Grown(Grown { input, story }) => {
                Ok((Origin::Grown(story), examiner.made_up(input, true, true)?))
            }
        };
        in_order(jobs, drafts.take_while(is_in_time), work, |examined: Result<_>| {
            let (origin, outcome) = examined?;
            if let Outcome::Unanswered(bytes @ 20_000..) = outcome {
                too_large.fetch_min(bytes / 2, Relaxed);
            }
            let flow = self.record(origin, outcome)?;
            smallest.store(size(&self.found), Relaxed);
            Ok(if goes_on { Continue(()) } else { flow })
        })
    }

    fn record(&mut self, origin: Origin, outcome: Outcome) -> Result<ControlFlow<()>> {
        let tally = &mut self.tally;
        let is_dropped = matches!(outcome, Outcome::Dropped | Outcome::Unanswered(_));
        match origin {
            Origin::Generated(_) => tally.generated += 1,
            Origin::Grown(_) => tally.grown += usize::from(!is_dropped),
            Origin::Stored(_) | Origin::Given => tally.stored += 1,
        }
        let is_grown = matches!(origin, Origin::Grown(_));
        tally.drafts_grown += usize::from(is_grown);
        match outcome {
            Outcome::Passed(sample) => {
                tally.has_silent_answer |= sample.answer.trim().is_empty();
                tally.has_spoken_answer |= !sample.answer.trim().is_empty();
                if sample.input.len() > tally.largest.0 {
                    tally.largest = (sample.input.len(), format!("{:.80}", sample.input));
                }
                if !is_grown && sample.input.len() < 50_000 && tally.models.len() < 4 * MODELS {
                    tally.models.push(sample.input);
                }
            }
            Outcome::Invalid(why) if matches!(origin, Origin::Given) => {
                bail!("the input is invalid: {why}")
            }
            Outcome::Invalid(why) => {
                tally.invalid += 1;
                tally.invalid_generated += usize::from(matches!(origin, Origin::Generated(_)));
                if tally.invalid == 1
                    || (tally.invalid_generated == 1 && matches!(origin, Origin::Generated(_)))
                {
                    tally.first_invalid = why;
                }
            }
            Outcome::Disputed(input) => tally.disputed.push(input),
            Outcome::Failed(failure) => {
                let first_bytes = failure.sample.input.len();
                if self.found.as_ref().is_none_or(|best| first_bytes < best.first_bytes) {
                    let least_runs = if is_grown { tally.drafts_grown.max(MODELS) } else { 1 };
                    self.found = Some(Finding {
                        failure,
                        origin,
                        number: if is_grown { tally.grown } else { tally.generated },
                        first_bytes,
                        runs_to_repeat: tally.generated.max(least_runs),
                        shrinking_runs: None,
                        has_changed: false,
                        cut_short_after: None,
                        doubt: None,
                    });
                }
                return Ok(Break(()));
            }
            Outcome::Dropped | Outcome::Unanswered(_) => {}
        }
        let cases = tally.generated + tally.stored + tally.grown;
        (self.progress)(Progress::Searching { cases, spent: self.started.elapsed() });
        self.check_parts(false).map(Continue)
    }

    /// Fails where the cases so far show a part to be faulty. Before the end it takes more of them.
    fn check_parts(&self, is_end: bool) -> Result<()> {
        let Tally { generated, invalid_generated, first_invalid, disputed, .. } = &self.tally;
        if 2 * invalid_generated > *generated && (is_end || *generated >= 20) {
            bail!(
                "the generator prints invalid input, {invalid_generated} times in {generated}: \
                 {first_invalid}"
            );
        } else if disputed.len() >= if is_end { 1 } else { 20 } {
            bail!(
                "the reference printed nothing where the program has an answer, for the input {}. \
                 If nothing is right there, store that as a case.",
                quoted(&disputed[0])
            );
        }
        let is_mute = self.tally.has_silent_answer && !self.tally.has_spoken_answer;
        if is_mute && !self.examiner.may_be_silent && (is_end || *generated >= 100) {
            bail!("the reference printed nothing for any input");
        }
        Ok(())
    }

    fn finish(&self, mut finding: Finding) -> Result<Finding> {
        let (examiner, parts) = (&self.examiner, &self.examiner.problem.parts);
        let allowed = self.budget.for_shrinking(self.started.elapsed());
        let (end, verdict) = (Instant::now() + allowed, finding.failure.fault.verdict());
        let is_bad_access = |fault: &Fault| matches!(fault, Fault::BadAccess(_));
        let is_checked = is_bad_access(&finding.failure.fault);
        let took = match finding.failure.fault {
            Fault::WallTime(time) => time,
            _ => finding.failure.run.usage.time,
        };
        let has_time = || Instant::now() + took < end;

        let mut smallest = None;
        if parts.validator.is_some() {
            let is_valid = |input: &str| has_time() && examiner.is_valid(input).unwrap_or(false);
            let (input, mut runs) = (&finding.failure.sample.input, 0);
            let general = parts.steps.is_empty().then(|| {
                let stored = parts.stored.cases.iter().filter(|case| !case.is_made()).take(MODELS);
                let stored = stored.filter_map(|case| Some(case.read().ok()?.0));
                let generated = parts.generators.iter().flat_map(|generator| {
                    (0..MODELS / parts.generators.len() + 1)
                        .filter_map(|seed| generator.generate(seed as u64).ok())
                });
                let more = stored.chain(generated.map(|made| made.input));
                let mut models = self.tally.models.clone();
                let wanted = MODELS.saturating_sub(models.len());
                models.extend(more.filter(|it| it.len() < 50_000 && is_valid(it)).take(wanted));
                shrink::general_steps(input, &models, &is_valid)
            });
            let work =
                |input: String| has_time().then(|| examiner.made_up(input, false, is_checked));
            let is_done = shrink::shrink(
                input,
                general.as_ref().unwrap_or(&parts.steps),
                self.jobs,
                work,
                |tried| {
                    let Some(outcome) = tried.transpose()? else { return Ok(Break(())) };
                    runs += usize::from(matches!(outcome, Outcome::Passed(_) | Outcome::Failed(_)));
                    let bytes =
                        smallest.as_ref().map_or(input.len(), |it: &Failure| it.sample.input.len());
                    (self.progress)(Progress::Shrinking { verdict, runs, bytes });
                    let Outcome::Failed(failure) = outcome else { return Ok(Continue(false)) };
                    let is_alike = failure.fault.verdict() == verdict
                        && is_bad_access(&failure.fault) == is_checked;
                    Ok(Continue(is_alike.then(|| smallest = Some(failure)).is_some()))
                },
            )?;
            (finding.shrinking_runs, finding.cut_short_after) =
                (Some(runs), (!is_done).then_some(allowed));
        }

        // What shrinking found beside other runs may have been slow only for them.
        let is_timed = verdict == Verdict::TimeLimit;
        if let Some(smaller) = smallest {
            if !is_timed || matches!(examiner.again(&smaller)?, Outcome::Failed(_)) {
                (finding.failure, finding.has_changed) = (smaller, true);
            }
        }
        let repeats = if is_timed { usize::from(!finding.has_changed) } else { 3 };
        for _ in (0..repeats).take_while(|_| has_time()) {
            finding.doubt = finding.doubt.or(match examiner.again(&finding.failure)? {
                Outcome::Failed(again) if again.fault.verdict() != verdict => {
                    Some(Doubt::Got(again.fault.verdict()))
                }
                Outcome::Failed(again) => {
                    let differs = verdict == Verdict::WrongAnswer
                        && again.run.stdout != finding.failure.run.stdout;
                    differs.then_some(Doubt::PrintedOtherwise)
                }
                _ => Some(Doubt::Got(Verdict::Correct)),
            });
        }
        Ok(finding)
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

/// A generator must give one input for one seed, and not that same input for every seed.
fn check_generator(generator: &dyn Generator, seed: u64) -> Result<()> {
    let made = |turn: usize| generator.generate(generator.seed(seed, turn));
    let first = made(0)?;
    let is_same = |turn: usize| made(turn).is_ok_and(|other| other.input == first.input);
    if first.answer.is_some() || first.input.trim_ascii().is_empty() {
        return Ok(());
    } else if !is_same(0) || !is_same(0) {
        bail!(
            "the generator gives another input for the same seed each time ({}); it must draw its \
             random numbers from its first argument alone",
            first.source
        );
    } else if (1..20).all(is_same) {
        bail!(
            "the generator prints the same input for each of 20 seeds (from {}); the seed is its \
             first argument",
            first.source
        );
    }
    Ok(())
}
