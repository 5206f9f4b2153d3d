//! What the cases of a search together show about the reference, which no single case can.

use crate::base::error::{bail, Result};
use crate::format::Extent;
use crate::problem::Owner;
use crate::trial::{CleanRun, Doubtful, Origin};

/// How many answered inputs, and how many crashes, are kept for comparing.
const MOST_KEPT: usize = 100;
/// The longest made-up input on which a crash counts. On a longer one, it may be a brute force's
/// stack running out.
const LONGEST_MADE_UP_CRASH: usize = 1000;

/// The inputs that the reference has answered, and those that it has crashed on.
///
/// A brute force may give up on an input that is too large for it. But where it has answered one
/// that is at least as large in every measure, the crash is a bug.
#[derive(Default)]
pub struct ReferenceRecord {
    /// The sizes of the largest inputs that were answered. None of them covers another.
    answered: Vec<Extent>,
    crashes: Vec<Crash>,
    crash_count: usize,
    answer_count: usize,
    empty_answers: usize,
}

struct Crash {
    doubtful: Doubtful,
    origin: Origin,
    extent: Extent,
}

impl ReferenceRecord {
    pub fn note(&mut self, owner: Owner, origin: &Origin, clean: &CleanRun) {
        // A library's reference need not cope with what its own generator never makes.
        if origin.is_made_up() && owner != Owner::User {
            return;
        }
        if let Some(doubtful) = clean.reference_crash() {
            self.note_crash(doubtful, origin);
        } else if clean.gap.is_none() {
            self.answer_count += 1;
            self.empty_answers += usize::from(clean.run.stdout.trim().is_empty());
            if owner != Owner::BuiltIn {
                self.note_answered(origin.extent_of(&clean.input));
            }
        }
    }

    fn note_crash(&mut self, doubtful: Doubtful, origin: &Origin) {
        if origin.is_made_up() && doubtful.input.len() > LONGEST_MADE_UP_CRASH {
            return;
        }
        self.crash_count += 1;
        let extent = origin.extent_of(&doubtful.input);
        if !self.crashes.iter().any(|earlier| extent.covers(&earlier.extent)) {
            self.crashes.push(Crash { doubtful, origin: origin.clone(), extent });
            self.crashes.sort_by_key(|crash| crash.doubtful.input.len());
            self.crashes.truncate(MOST_KEPT);
        }
    }

    fn note_answered(&mut self, extent: Extent) {
        if self.answered.iter().any(|earlier| earlier.covers(&extent)) {
            return;
        }
        self.answered.retain(|earlier| !extent.covers(earlier));
        if self.answered.len() == MOST_KEPT {
            self.answered.remove(0);
        }
        self.answered.push(extent);
    }

    /// Takes out a crash that shows a bug in the reference. Any crash does, once there have been
    /// `enough` of them and no answer.
    pub fn take_bug(&mut self, enough: usize) -> Option<(Origin, Doubtful)> {
        let never_answers = self.answer_count == 0 && self.crash_count >= enough;
        let place = self.crashes.iter().position(|crash| {
            never_answers || self.answered.iter().any(|answered| answered.covers(&crash.extent))
        })?;
        let Crash { doubtful, origin, .. } = self.crashes.remove(place);
        Some((origin, doubtful))
    }

    pub fn has_printed_something(&self) -> bool {
        self.empty_answers < self.answer_count
    }

    /// Fails where there have been `enough` answers, and all were empty.
    pub fn check_that_it_prints(&self, enough: usize) -> Result<()> {
        if self.answer_count >= enough && !self.has_printed_something() {
            bail!("the reference printed nothing for any input");
        }
        Ok(())
    }
}
