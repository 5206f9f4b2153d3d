//! The loop of shrinking: it tries what the steps propose, until none finds a smaller input that
//! still fails.

use super::{Progress, ShowProgress};
use crate::base::deadline::Deadline;
use crate::base::error::Result;
use crate::base::parallel::in_order;
use crate::base::text::fingerprint;
use crate::base::ShrinkStep;
use crate::check::sanitizer::Sighting;
use crate::trial::{Case, Doubtful, Examiner, Failure, Manner, Origin, Outcome};
use std::collections::HashSet;
use std::ops::ControlFlow::{Break, Continue};

/// About this many bytes of proposals are made at a time.
const BATCH_BYTES: usize = 1 << 20;

/// What shrinking needs, whatever kind of failure it keeps.
pub struct Shrinker<'a> {
    pub examiner: &'a Examiner<'a>,
    /// The steps that propose smaller inputs. The validator decides which are inputs at all, so a
    /// step may guess.
    pub steps: &'a [ShrinkStep],
    /// Whether the user has asked for more than the usual time.
    pub is_patient: bool,
    pub progress: ShowProgress<'a>,
}

/// A failure of any kind. It holds the only copy of its input, which may be large.
pub trait Failing: Send {
    fn input(&self) -> &str;
}

impl Failing for Doubtful {
    fn input(&self) -> &str {
        &self.input
    }
}

impl Failing for Failure {
    fn input(&self) -> &str {
        &self.input
    }
}

/// An overflow in a run whose output could not be judged.
pub struct Overflow {
    pub sighting: Sighting,
    pub input: String,
}

impl Failing for Overflow {
    fn input(&self) -> &str {
        &self.input
    }
}

/// What shrinking has come to.
pub struct Shrunk<T> {
    /// The smallest failure that was found. It is `None` where no proposal failed.
    pub smallest: Option<T>,
    pub runs: usize,
    pub is_cut_short: bool,
}

impl Shrinker<'_> {
    /// Runs the steps to a fixed point, going back to the first after each that helps. Proposals
    /// are tried side by side, but taken in order. `failure_in` picks out the outcomes that are worth
    /// keeping.
    pub fn shrink<T: Failing>(
        &self,
        input: &str,
        manner: Manner,
        deadline: Deadline,
        failure_in: impl Fn(Outcome) -> Option<T> + Sync,
    ) -> Result<Shrunk<T>> {
        let manner = Manner { deadline, ..manner };
        let attempt = |proposal: String| {
            Ok(match self.examiner.examine(Case::new(proposal, Origin::Shrunk), manner)? {
                Outcome::Invalid(_) => Try::Invalid,
                outcome => failure_in(outcome).map_or(Try::Passes, Try::Fails),
            })
        };
        let mut state = State {
            first: input,
            tried: HashSet::from([fingerprint(input)]),
            shrunk: Shrunk { smallest: None, runs: 0, is_cut_short: false },
        };
        let mut step = 0;
        while step < self.steps.len() && !state.shrunk.is_cut_short {
            let has_helped = self.exhaust(&self.steps[step], &mut state, deadline, &attempt)?;
            step = if has_helped { 0 } else { step + 1 };
        }
        Ok(state.shrunk)
    }

    /// Goes through one step's proposals, and returns whether any was taken.
    fn exhaust<T: Failing>(
        &self,
        step: &ShrinkStep,
        state: &mut State<T>,
        deadline: Deadline,
        attempt: &(impl Fn(String) -> Result<Try<T>> + Sync),
    ) -> Result<bool> {
        let jobs = self.examiner.jobs();
        let mut place = 0;
        let mut has_helped = false;
        loop {
            if deadline.has_passed() {
                state.shrunk.is_cut_short = true;
                return Ok(has_helped);
            }
            let count = (BATCH_BYTES / (state.current().len() + 1)).clamp(jobs, 8 * jobs);
            let mut proposals = step(state.current(), place, count);
            let Some(&(last, _)) = proposals.last() else { return Ok(has_helped) };
            let mut in_batch = HashSet::new();
            proposals.retain(|(_, proposal)| {
                let print = fingerprint(proposal);
                !proposal.is_empty() && !state.tried.contains(&print) && in_batch.insert(print)
            });
            // After a success the step goes on from the same place, since those before would
            // mostly pass again.
            let taken = self.take_first_failure(proposals, state, deadline, attempt)?;
            has_helped |= taken.is_some();
            place = taken.unwrap_or(last + 1);
        }
    }

    /// Tries some proposals in order, takes the first that fails, and returns its index.
    fn take_first_failure<T: Failing>(
        &self,
        proposals: Vec<(usize, String)>,
        state: &mut State<T>,
        deadline: Deadline,
        attempt: &(impl Fn(String) -> Result<Try<T>> + Sync),
    ) -> Result<Option<usize>> {
        let work =
            |(place, proposal): (usize, String)| (fingerprint(&proposal), place, attempt(proposal));
        let mut taken = None;
        let in_time = proposals.into_iter().take_while(|_| !deadline.has_passed());
        in_order(self.examiner.jobs(), in_time, work, |(print, place, tried)| {
            state.tried.insert(print);
            let tried = tried?;
            state.shrunk.runs += usize::from(!matches!(tried, Try::Invalid));
            (self.progress)(Progress::Shrinking {
                runs: state.shrunk.runs,
                bytes: state.current().len(),
            });
            let Try::Fails(failure) = tried else { return Ok(Continue(())) };
            state.shrunk.smallest = Some(failure);
            taken = Some(place);
            Ok(Break(()))
        })?;
        Ok(taken)
    }
}

/// What came of one proposal.
enum Try<T> {
    Fails(T),
    Passes,
    Invalid,
}

struct State<'a, T> {
    first: &'a str,
    /// The fingerprints of the inputs that need no second try.
    tried: HashSet<u64>,
    shrunk: Shrunk<T>,
}

impl<T: Failing> State<'_, T> {
    fn current(&self) -> &str {
        self.shrunk.smallest.as_ref().map_or(self.first, Failing::input)
    }
}
