//! A failure that the search has found: it is shrunk, and then tried again.

use super::examine::{Examiner, Origin, Outcome};
use super::{shrink, Progress, ShowProgress, MODELS};
use crate::base::error::Result;
use crate::check::verdict::{Fault, Verdict};
use crate::problem::{Failure, Parts};
use std::ops::ControlFlow::{Break, Continue};
use std::time::{Duration, Instant};

pub struct Finding {
    pub failure: Failure,
    pub origin: Origin,
    /// Among the generated cases or the grown ones, from 1.
    pub number: usize,
    pub first_bytes: usize,
    /// The `--runs` that finds it again.
    pub runs_to_repeat: usize,
    /// `None` where the problem has no validator.
    pub shrinking: Option<Shrinking>,
    pub doubt: Option<Doubt>,
}

#[derive(Default)]
pub struct Shrinking {
    /// Of the program.
    pub runs: usize,
    pub has_helped: bool,
    pub cut_short_after: Option<Duration>,
}

/// What the program did when it was run on the failing input again.
pub enum Doubt {
    Got(Verdict),
    PrintedOtherwise,
}

fn is_bad_access(failure: &Failure) -> bool {
    matches!(failure.fault, Fault::BadAccess(_))
}

impl Finding {
    /// `models` are inputs that the program passed.
    pub(super) fn finish(
        &mut self,
        examiner: &Examiner,
        models: &[String],
        allowed: Duration,
        progress: ShowProgress,
    ) -> Result<()> {
        let (end, verdict) = (Instant::now() + allowed, self.failure.fault.verdict());
        let took = match self.failure.fault {
            Fault::WallTime(time) => time,
            _ => self.failure.run.usage.time,
        };
        let has_time = || Instant::now() + took < end;
        let (parts, is_checked) = (&examiner.problem.parts, is_bad_access(&self.failure));

        let (mut smallest, mut shrinking) = (None::<Failure>, Shrinking::default());
        if parts.validator.is_some() {
            let is_valid = |input: &str| has_time() && examiner.is_valid(input);
            let input = &self.failure.sample.input;
            let general = parts.steps.is_empty().then(|| {
                let more = other_inputs(parts).filter(|it| it.len() < 50_000 && is_valid(it));
                let more: Vec<String> = more.take(MODELS.saturating_sub(models.len())).collect();
                shrink::general_steps(input, &[models, &more].concat(), &is_valid)
            });
            let work =
                |input: String| has_time().then(|| examiner.made_up(input, false, is_checked));
            let judge = |tried: Option<Result<Outcome>>| {
                let Some(outcome) = tried.transpose()? else { return Ok(Break(())) };
                shrinking.runs +=
                    usize::from(matches!(outcome, Outcome::Passed(_) | Outcome::Failed(_)));
                let bytes = smallest.as_ref().map_or(input.len(), |it| it.sample.input.len());
                progress(Progress::Shrinking { verdict, runs: shrinking.runs, bytes });
                let Outcome::Failed(failure) = outcome else { return Ok(Continue(false)) };
                let is_alike =
                    failure.fault.verdict() == verdict && is_bad_access(&failure) == is_checked;
                Ok(Continue(is_alike.then(|| smallest = Some(failure)).is_some()))
            };
            let steps = general.as_ref().unwrap_or(&parts.steps);
            let is_done = shrink::shrink(input, steps, examiner.jobs, work, judge)?;
            shrinking.cut_short_after = (!is_done).then_some(allowed);
        }

        // What shrinking found beside other runs may have been slow only for them.
        let is_timed = verdict == Verdict::TimeLimit;
        if let Some(smaller) = smallest {
            if !is_timed || matches!(examiner.again(&smaller)?, Outcome::Failed(_)) {
                (self.failure, shrinking.has_helped) = (smaller, true);
            }
        }
        let repeats = if is_timed { usize::from(!shrinking.has_helped) } else { 3 };
        for _ in (0..repeats).take_while(|_| has_time()) {
            self.doubt = self.doubt.take().or(doubt(&self.failure, examiner.again(&self.failure)?));
        }
        self.shrinking = parts.validator.as_ref().map(|_| shrinking);
        Ok(())
    }
}

/// More examples of the format, for a failure that came early.
fn other_inputs(parts: &Parts) -> impl Iterator<Item = String> + '_ {
    let stored = parts.stored.cases.iter().filter(|case| !case.is_made()).take(MODELS);
    let generators = parts.generators.iter().cycle().zip(0..MODELS as u64);
    let generated =
        generators.filter_map(|(generator, seed)| Some(generator.generate(seed).ok()?.input));
    stored.filter_map(|case| Some(case.read().ok()?.0)).chain(generated)
}

fn doubt(first: &Failure, second: Outcome) -> Option<Doubt> {
    let Outcome::Failed(second) = second else { return Some(Doubt::Got(Verdict::Correct)) };
    match second.fault.verdict() {
        other if other != first.fault.verdict() => Some(Doubt::Got(other)),
        Verdict::WrongAnswer if second.run.stdout != first.run.stdout => {
            Some(Doubt::PrintedOtherwise)
        }
        _ => None,
    }
}
