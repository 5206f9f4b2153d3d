//! Has the reference work out answers, without waiting for it where it is known to be too slow.

use super::outcome::Gap;
use super::{Case, Manner};
use crate::base::error::Result;
use crate::check::verdict::Verdict;
use crate::problem::{Answer, Attempt, Owner, Problem, Reference, Terms};
use std::sync::{Mutex, MutexGuard};
use std::time::Duration;

/// How long a brute force is waited for once it has been too slow, since it then often will be.
const HURRIED: Duration = Duration::from_millis(600);
/// An input of up to this many times the measures of a slow one may still be worth another try.
const NEAR_FACTOR: u128 = 4;
/// Of the inputs that are near a slow one, the 4th is tried, the 16th, the 64th and so on.
const RETRY_BASE: usize = 4;

/// The answers of a problem's first reference.
pub struct Answers<'a> {
    problem: &'a Problem,
    reference: Option<&'a dyn Reference>,
    record: Mutex<SpeedRecord>,
}

impl<'a> Answers<'a> {
    pub fn new(problem: &'a Problem) -> Answers<'a> {
        Answers { problem, reference: problem.references().next(), record: Mutex::default() }
    }

    /// The answer to a case, or why there is none.
    pub fn work_out(
        &self,
        case: &Case,
        manner: Manner,
    ) -> Result<std::result::Result<Answer, Gap>> {
        let Some(reference) = self.reference else { return Ok(Err(Gap::NoReference)) };
        let measures = case.origin.profile().map(|profile| profile.extent.measures());
        if measures.is_some_and(|measures| self.record().is_beyond(measures)) {
            return Ok(Err(Gap::ReferenceTooSlow));
        }
        let is_hurried = case.origin.is_made_up()
            && self.problem.owner_of(reference) == Owner::User
            && !self.record().too_slow.is_empty();
        let most = if is_hurried { HURRIED } else { Duration::MAX };
        let patience = manner.deadline.cap(manner.reference_patience.min(most));
        Ok(match reference.answer(&case.input, Terms { patience, start: manner.start })? {
            Attempt::Answered(answer) => {
                measures.inspect(|measures| self.record().note_answered(measures));
                Ok(answer)
            }
            Attempt::Failed { verdict: Verdict::RuntimeError, how } => {
                Err(Gap::ReferenceCrashed(how))
            }
            Attempt::Failed { .. } => {
                // A shorter wait than the shortest usual one shows nothing.
                let measures = measures.filter(|_| patience >= HURRIED);
                self.record().too_slow.extend(measures.map(<[u128]>::to_vec));
                Err(Gap::ReferenceTooSlow)
            }
        })
    }

    fn record(&self) -> MutexGuard<'_, SpeedRecord> {
        self.record.lock().expect("nothing panics with the lock held")
    }
}

/// The counts and values at which a reference has answered, and at which it was too slow.
///
/// A brute force that loops K times is slow for K alone, however short the input is. So a slow input
/// is blamed only on the measures in which it is larger than all that have been answered.
#[derive(Default)]
struct SpeedRecord {
    /// The largest value of each measure among the answered inputs.
    most_answered: Vec<u128>,
    too_slow: Vec<Vec<u128>>,
    near_ones_skipped: usize,
}

impl SpeedRecord {
    fn note_answered(&mut self, measures: &[u128]) {
        self.most_answered.resize(measures.len(), 0);
        for (most, &measure) in self.most_answered.iter_mut().zip(measures) {
            *most = measure.max(*most);
        }
        // Where it has answered a larger input, the slowness was chance.
        self.too_slow
            .retain(|slow| slow.iter().zip(measures).any(|(slow, answered)| slow > answered));
    }

    /// The indices of the measures that may be why this input was slow.
    fn suspects(&self, slow: &[u128]) -> Vec<usize> {
        let is_new =
            |&place: &usize| self.most_answered.get(place).is_none_or(|&most| slow[place] > most);
        let new: Vec<usize> = (0..slow.len()).filter(is_new).collect();
        if new.is_empty() {
            // Each has been answered by itself, so it is their combination.
            return (0..slow.len()).collect();
        }
        new
    }

    /// Whether an input is like one that was too slow. Now and then a near one is let through.
    fn is_beyond(&mut self, measures: &[u128]) -> bool {
        let mut is_like_one = false;
        for slow in &self.too_slow {
            let suspects = self.suspects(slow);
            if suspects.iter().all(|&place| measures[place] >= slow[place] - slow[place] / 4) {
                if suspects.iter().any(|&place| measures[place] / NEAR_FACTOR > slow[place]) {
                    return true;
                }
                is_like_one = true;
            }
        }
        if !is_like_one {
            return false;
        }
        self.near_ones_skipped += 1;
        let turn = self.near_ones_skipped;
        turn == 1 || turn != RETRY_BASE.pow(turn.ilog(RETRY_BASE))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_measure_that_was_new_is_blamed_and_it_is_tried_again() {
        let mut record = SpeedRecord::default();
        record.note_answered(&[12, 1000]);
        record.too_slow.push(vec![7, 1_000_000_000]);
        assert!(!record.is_beyond(&[200_000, 5]));
        let asked: Vec<usize> = (1..=20).filter(|_| !record.is_beyond(&[1, 900_000_000])).collect();
        assert_eq!(asked, [4, 16]);
        record.note_answered(&[7, 1_000_000_000]);
        assert!(!record.is_beyond(&[7, 1_000_000_000]));
    }
}
