//! The inputs that a search takes in turn, and how each is made into a case.

use super::grow::Growth;
use super::tally::Origin;
use crate::base::error::{bail, Context, Result};
use crate::format::Made;
use crate::problem::StoredCase;
use crate::trial::{Case, Examiner, Outcome, Trust};
use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

/// The checked build runs on so many generated cases, and then on one in `CHECKED_LATER`. That is a
/// prime, so that every generator gets its turn.
const CHECKED_FIRST: usize = 100;
const CHECKED_LATER: usize = 29;

/// An input that is yet to be made or read.
pub(super) enum Pending<'a> {
    Given(String),
    Stored(&'a StoredCase),
    /// With its index among those of its kind.
    Generated(usize),
    Grown(usize, Growth),
}

/// What came of one.
pub(super) enum Sequel {
    Case(Origin, Box<Outcome>),
    /// It was generated, and is no shorter than the failure that has been found.
    NoShorter,
    AllSizesTried,
    Nothing,
}

/// Makes inputs into cases, and has them examined.
pub(super) struct Worker<'a> {
    pub examiner: &'a Examiner<'a>,
    pub seed: u64,
    /// Once there is a failure, only a generated input that is shorter is worth a run.
    pub bytes_to_beat: AtomicUsize,
}

impl Worker<'_> {
    pub fn examine(&self, pending: Pending) -> Result<Sequel> {
        match pending {
            Pending::Given(input) => {
                let case = Case { input, answer: None, trust: Trust::Own, is_checked: true };
                Ok(Sequel::Case(Origin::Given, self.examiner.examine(case)?.into()))
            }
            Pending::Stored(stored) => {
                let outcome = self.examiner.stored(stored);
                let outcome = outcome.context(format!("the stored case {}", stored.name))?;
                Ok(Sequel::Case(Origin::Stored(stored.name.clone()), outcome.into()))
            }
            Pending::Generated(index) => self.generated(index),
            Pending::Grown(index, Growth::Input(made, trust)) => self.grown(index, made, trust),
            Pending::Grown(_, Growth::AllSizesTried) => Ok(Sequel::AllSizesTried),
            Pending::Grown(_, Growth::Nothing) => Ok(Sequel::Nothing),
        }
    }

    /// The generators take turns.
    fn generated(&self, index: usize) -> Result<Sequel> {
        let generators = &self.examiner.problem.parts.generators;
        let generator = index % generators.len();
        let seed = generators[generator].seed(self.seed, index / generators.len());
        let made = generators[generator].generate(seed)?;
        if made.input.len() >= self.bytes_to_beat.load(Relaxed) {
            return Ok(Sequel::NoShorter);
        } else if made.input.trim_ascii().is_empty() && !self.examiner.is_valid(&made.input) {
            bail!("the generator printed nothing for seed {seed}");
        }
        let is_checked = index < CHECKED_FIRST || index.is_multiple_of(CHECKED_LATER);
        let trust = if made.answer.is_some() { Trust::Proven } else { Trust::Own };
        let case = Case { input: made.input, answer: made.answer, trust, is_checked };
        let outcome = match made.story {
            Some(_) => self.examiner.examine_valid(Case { trust: Trust::MadeUp, ..case })?,
            None => self.examiner.examine(case)?,
        };
        let origin = Origin::Generated { index, generator, source: made.source, story: made.story };
        Ok(Sequel::Case(origin, outcome.into()))
    }

    fn grown(&self, index: usize, made: Made, trust: Trust) -> Result<Sequel> {
        let Made { input, story, counts, .. } = made;
        let outcome =
            self.examiner.examine(Case { input, answer: None, trust, is_checked: true })?;
        Ok(Sequel::Case(Origin::Grown { index, story, counts }, outcome.into()))
    }
}

/// The two kinds in turns. A large grown case takes long, so more generated ones follow it.
pub(super) fn mixed<'a>(
    mut generated: Range<usize>,
    grown: impl Iterator<Item = Growth>,
) -> impl Iterator<Item = Pending<'a>> {
    const BYTES_FOR_ONE_MORE: usize = 10_000;
    const MOST_MORE: usize = 40;
    let mut grown = grown.enumerate();
    let mut owed = 0;
    std::iter::from_fn(move || {
        if owed == 0 || generated.is_empty() {
            owed = usize::MAX;
            if let Some((index, growth)) = grown.next() {
                let bytes = if let Growth::Input(made, _) = &growth { made.input.len() } else { 0 };
                owed = 1 + (bytes / BYTES_FOR_ONE_MORE).min(MOST_MORE);
                return Some(Pending::Grown(index, growth));
            }
        }
        owed -= 1;
        generated.next().map(Pending::Generated)
    })
}
