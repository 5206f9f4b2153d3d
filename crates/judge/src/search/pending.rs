//! The inputs that a search takes in turn, and how each is made into a case.

use super::grow::Growth;
use crate::base::error::{bail, Context, Result};
use crate::format::Made;
use crate::problem::{Generated, StoredCase};
use crate::trial::{Case, Examiner, Manner, Origin, Outcome};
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
            Pending::Given(input) => self.case(Case::new(input, Origin::Given)),
            Pending::Stored(stored) => {
                let sequel = Case::read(stored).and_then(|case| self.case(case));
                sequel.context(format!("the stored case {}", stored.name))
            }
            Pending::Generated(index) => self.generated(index),
            Pending::Grown(index, Growth::Input(Made { input, profile })) => {
                self.case(Case::new(input, Origin::Grown { index, profile }))
            }
            Pending::Grown(_, Growth::AllSizesTried) => Ok(Sequel::AllSizesTried),
            Pending::Grown(_, Growth::Nothing) => Ok(Sequel::Nothing),
        }
    }

    /// The generators take turns.
    fn generated(&self, index: usize) -> Result<Sequel> {
        let parts = &self.examiner.problem.parts;
        let generator = index % parts.generators.len();
        let seed = parts.generators[generator].seed(self.seed, index / parts.generators.len());
        let Generated { input, answer, producer } = parts.generators[generator].generate(seed)?;
        if input.len() >= self.bytes_to_beat.load(Relaxed) {
            return Ok(Sequel::NoShorter);
        } else if input.trim_ascii().is_empty()
            && parts.validator.as_ref().is_none_or(|validator| validator.vouch_for(&input).is_err())
        {
            bail!("the generator printed nothing for seed {seed}");
        }
        self.case(Case { input, answer, origin: Origin::Generated { index, generator, producer } })
    }

    fn case(&self, case: Case) -> Result<Sequel> {
        let is_checked = match case.origin {
            Origin::Generated { index, .. } => {
                index < CHECKED_FIRST || index.is_multiple_of(CHECKED_LATER)
            }
            _ => true,
        };
        let origin = case.origin.clone();
        let outcome = self.examiner.examine(case, Manner { is_checked, ..Manner::SEARCH })?;
        Ok(Sequel::Case(origin, outcome.into()))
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
                let bytes = if let Growth::Input(made) = &growth { made.input.len() } else { 0 };
                owed = 1 + (bytes / BYTES_FOR_ONE_MORE).min(MOST_MORE);
                return Some(Pending::Grown(index, growth));
            }
        }
        owed -= 1;
        generated.next().map(Pending::Generated)
    })
}
