//! What a search has found: it is shrunk, and then tried again.

use super::shrinker::{Shrinker, Shrunk};
use crate::base::deadline::Deadline;
use crate::base::error::Result;
use crate::check::verdict::{Fault, Verdict};
use crate::run::StdoutKind;
use crate::trial::{Case, Doubt, Doubtful, Examiner, Failure, Manner, Origin, Outcome};
use std::time::Duration;

/// How often a failure is run again, to see whether it is always the same.
const RERUNS: usize = 3;
/// The most time that is spent on looking for a smaller input that times out.
const TIME_OUT_SHRINKING: Duration = Duration::from_millis(2500);

/// While a failure other than a time-out is shrunk, a run is given at least this long.
const LEAST_PATIENCE: Duration = Duration::from_millis(300);

/// What ends a search, with how it was found and what became of it.
pub struct Finding {
    pub trouble: Trouble,
    pub origin: Origin,
    /// Whether this finding took the place of a larger failure, which was announced.
    pub is_replacement: bool,
    pub first_bytes: usize,
    /// The `--runs` that finds it again with the same seed, if that is sure to.
    pub runs_to_repeat: Option<usize>,
    /// How shrinking went. It is `None` where the problem has no validator.
    pub shrinking: Option<Shrinking>,
    pub flakiness: Option<Flakiness>,
    /// The name of the reference, if nothing else vouches for the answer to a made-up input.
    pub lone_witness: Option<String>,
}

/// Whose fault a finding is.
pub enum Trouble {
    Program(Failure),
    /// One of the problem's parts, or the case, must be mended.
    Problem(Doubtful),
}

/// How shrinking went.
#[derive(Clone, Copy)]
pub struct Shrinking {
    /// How often the program was run.
    pub runs: usize,
    pub has_helped: bool,
    pub is_cut_short: bool,
}

/// What the program did when it was run on the failing input again.
pub enum Flakiness {
    Got(Verdict),
    PrintedOtherwise,
}

impl Trouble {
    pub fn input(&self) -> &str {
        match self {
            Trouble::Program(Failure { input, .. }) | Trouble::Problem(Doubtful { input, .. }) => {
                input
            }
        }
    }

    /// Whether the failure is a time-out, of which each further try takes long.
    pub(super) fn is_slow(&self) -> bool {
        let fault = match self {
            Trouble::Program(failure) => Some(&failure.fault),
            Trouble::Problem(doubtful) => doubtful.fault.as_ref(),
        };
        fault.is_some_and(|fault| fault.verdict() == Verdict::TimeLimit)
    }
}

impl Finding {
    pub(super) fn new(trouble: Trouble, origin: Origin, runs_to_repeat: usize) -> Finding {
        Finding {
            first_bytes: trouble.input().len(),
            trouble,
            origin,
            is_replacement: false,
            runs_to_repeat: Some(runs_to_repeat),
            shrinking: None,
            flakiness: None,
            lone_witness: None,
        }
    }

    /// Whether the judge has made the failing input, from the start or by shrinking.
    pub fn is_made_up(&self) -> bool {
        self.origin.is_made_up() || self.shrinking.is_some_and(|shrinking| shrinking.has_helped)
    }

    pub(super) fn finish(&mut self, shrinker: &Shrinker, deadline: Deadline) -> Result<()> {
        let examiner = shrinker.examiner;
        let can_shrink = examiner.problem.parts.validator.is_some();
        match &mut self.trouble {
            Trouble::Program(failure) => {
                if can_shrink {
                    self.shrinking = Some(shrink_failure(failure, shrinker, deadline)?);
                }
                examiner.transcribe(failure)?;
                self.flakiness = rerun(failure, examiner, deadline)?;
            }
            // No smaller input has these doubts.
            Trouble::Problem(Doubtful { doubt: Doubt::Case(_) | Doubt::ManyTests(_), .. }) => {}
            Trouble::Problem(doubtful) if can_shrink => {
                self.shrinking =
                    Some(shrink_doubt(doubtful, shrinker, deadline)?.replace(doubtful));
            }
            Trouble::Problem(_) => {}
        }
        if let (Trouble::Program(failure), true) = (&self.trouble, self.is_made_up()) {
            self.lone_witness = examiner.blame.lone_witness(failure)?;
        }
        Ok(())
    }
}

impl<T> Shrunk<T> {
    /// Puts the smallest failure in the place of the first one, and returns how shrinking went.
    fn replace(self, first: &mut T) -> Shrinking {
        let Shrunk { smallest, runs, is_cut_short } = self;
        let has_helped = smallest.map(|smaller| *first = smaller).is_some();
        Shrinking { runs, has_helped, is_cut_short }
    }
}

fn shrink_doubt(
    first: &Doubtful,
    shrinker: &Shrinker,
    deadline: Deadline,
) -> Result<Shrunk<Doubtful>> {
    shrinker.shrink(&first.input, Manner::SEARCH, deadline, |outcome| {
        let doubtful = match outcome {
            Outcome::Faulty(doubtful) => Some(doubtful),
            Outcome::Passed(clean) => clean.reference_crash(),
            _ => None,
        };
        doubtful.filter(|other| other.doubt.is_like(&first.doubt))
    })
}

fn shrink_failure(
    failure: &mut Failure,
    shrinker: &Shrinker,
    deadline: Deadline,
) -> Result<Shrinking> {
    if failure.fault.verdict() == Verdict::TimeLimit {
        return Ok(shrink_time_out(failure, shrinker, deadline)?.replace(failure));
    }
    // A smaller input on which the program loops for ever is not worth the wait.
    let patience = 4 * failure.run.usage.time + LEAST_PATIENCE;
    let manner = Manner {
        is_output_judged: failure.fault.is_in_the_output() || failure.fault == Fault::Flood,
        is_checked: is_bad_access(failure),
        patience: Some(patience.min(shrinker.examiner.submission.program.limits.time)),
        ..Manner::SEARCH
    };
    let deadline = deadline.less(failure.run.usage.time);
    let shrunk =
        shrinker.shrink(&failure.input, manner, deadline, |outcome| like(failure, outcome))?;
    let shrinking = shrunk.replace(failure);
    if shrinking.has_helped && !manner.is_output_judged {
        failure.answer = shrinker
            .examiner
            .answer_to(&Case::new(failure.input.clone(), Origin::Shrunk), Manner::SEARCH)?;
    }
    Ok(shrinking)
}

fn is_bad_access(failure: &Failure) -> bool {
    matches!(failure.fault, Fault::BadAccess(_))
}

/// The failure in an outcome, if it is of the same kind as the first.
fn like(first: &Failure, outcome: Outcome) -> Option<Failure> {
    let Outcome::Failed(other) = outcome else { return None };
    let is_alike = other.fault.verdict() == first.fault.verdict()
        && is_bad_access(&other) == is_bad_access(first);
    is_alike.then_some(other)
}

/// Shrinks a time-out. Waiting out the limit on every try would allow only a few, so an input is
/// kept if it takes an eighth of that, and only the last is put to the real limit. An endless loop
/// passes that test. A program that is merely too slow does not, and no small input would show it
/// anyway.
fn shrink_time_out(
    first: &Failure,
    shrinker: &Shrinker,
    deadline: Deadline,
) -> Result<Shrunk<Failure>> {
    let examiner = shrinker.examiner;
    let program = &examiner.submission.program;
    let confirming = match first.fault {
        Fault::Idle(time) => time,
        _ => program.far_over_time(),
    };
    let brief = (program.limits.time / 8).max(Duration::from_millis(20));
    let mut deadline = deadline.less(confirming + 2 * brief);
    if !shrinker.is_patient {
        deadline = deadline.or_sooner(Deadline::after(TIME_OUT_SHRINKING.max(8 * brief)));
    }
    let hurried = Manner { patience: Some(brief), is_output_judged: false, ..Manner::SEARCH };
    let mut shrunk =
        shrinker.shrink(&first.input, hurried, deadline, |outcome| like(first, outcome))?;
    if let Some(slow) = shrunk.smallest.take() {
        let case = Case::new(slow.input, Origin::Shrunk);
        shrunk.smallest =
            like(first, examiner.examine(case, Manner { is_alone: true, ..Manner::SEARCH })?);
        shrunk.is_cut_short &= shrunk.smallest.is_some();
    }
    Ok(shrunk)
}

fn rerun(first: &Failure, examiner: &Examiner, deadline: Deadline) -> Result<Option<Flakiness>> {
    let verdict = first.fault.verdict();
    if verdict == Verdict::TimeLimit {
        return Ok(None);
    }
    let manner = Manner { is_alone: true, is_checked: is_bad_access(first), ..Manner::REPEAT };
    // In a transcript, the order of the two sides' lines may depend on timing.
    let is_output_telling =
        verdict == Verdict::WrongAnswer && first.run.stdout_kind == StdoutKind::Output;
    for _ in (0..RERUNS).take_while(|_| deadline.leaves(first.run.usage.time)) {
        let flakiness = match examiner.examine(first.case(), manner)? {
            Outcome::Passed(_) => Flakiness::Got(Verdict::Correct),
            Outcome::Failed(again) if again.fault.verdict() != verdict => {
                Flakiness::Got(again.fault.verdict())
            }
            Outcome::Failed(again)
                if !is_output_telling || again.run.stdout == first.run.stdout =>
            {
                continue
            }
            // The checker took the first output, so it has failed on another.
            _ => Flakiness::PrintedOtherwise,
        };
        return Ok(Some(flakiness));
    }
    Ok(None)
}
