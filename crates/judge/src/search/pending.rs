//! The inputs that a search takes in turn, and how each is made into a case.

use super::grow::Growth;
use crate::base::deadline::Deadline;
use crate::base::error::{bail, Context, Result};
use crate::base::text::fingerprint;
use crate::format::Made;
use crate::problem::{Generated, Producer, StoredCase, FULL_PATIENCE};
use crate::trial::{Case, Examiner, Manner, Origin, Outcome};
use std::collections::HashMap;
use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::Mutex;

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

impl Pending<'_> {
    /// Whether it runs however little time there is.
    pub fn is_first(&self) -> bool {
        matches!(self, Pending::Given(_) | Pending::Generated(0))
    }
}

/// What came of one pending input.
pub(super) enum Sequel {
    Case(Origin, Box<Outcome>),
    /// It was generated, and is no shorter than the failure that has been found.
    NoShorter,
    /// The generator at this place among the problem's has printed it before.
    Repeat(usize),
    AllSizesTried,
    Nothing,
}

/// Makes inputs into cases, and has them examined.
pub(super) struct Worker<'a> {
    pub examiner: &'a Examiner<'a>,
    pub seed: u64,
    pub deadline: Deadline,
    /// The lowest index at which a generator has printed each input, by its fingerprint.
    pub printed: &'a Mutex<HashMap<u64, usize>>,
    /// Once there is a failure, only a generated input that is shorter is worth a run.
    pub bytes_to_beat: AtomicUsize,
}

impl Worker<'_> {
    /// What the deadline cuts short counts for nothing, but a failure stands however late it is.
    pub fn examine(&self, pending: Pending) -> Result<Sequel> {
        // A search that is too short for any case would pass every program.
        let deadline = if pending.is_first() { Deadline::NEVER } else { self.deadline };
        let sequel =
            self.sequel_of(pending, Manner { deadline, is_checked: true, ..Manner::SEARCH });
        let is_a_failure =
            matches!(&sequel, Ok(Sequel::Case(_, outcome)) if outcome.has_a_failure());
        if deadline.has_passed() && !is_a_failure {
            return Ok(Sequel::Nothing);
        }
        sequel
    }

    fn sequel_of(&self, pending: Pending, manner: Manner) -> Result<Sequel> {
        match pending {
            Pending::Given(input) => self.case(
                Case::new(input, Origin::Given),
                Manner { reference_patience: FULL_PATIENCE, ..manner },
            ),
            Pending::Stored(stored) => {
                let sequel = Case::read(stored).and_then(|case| self.case(case, manner));
                sequel.context(format!("the stored case {}", stored.name))
            }
            Pending::Generated(index) => self.generated(index, manner),
            Pending::Grown(index, Growth::Input(Made { input, profile })) => {
                self.case(Case::new(input, Origin::Grown { index, profile }), manner)
            }
            Pending::Grown(_, Growth::AllSizesTried) => Ok(Sequel::AllSizesTried),
            Pending::Grown(_, Growth::Nothing) => Ok(Sequel::Nothing),
        }
    }

    /// The generators take turns.
    fn generated(&self, index: usize, manner: Manner) -> Result<Sequel> {
        let parts = &self.examiner.problem.parts;
        let patience = manner.deadline.cap(FULL_PATIENCE);
        let generator = index % parts.generators.len();
        let seed = parts.generators[generator].seed(self.seed, index / parts.generators.len());
        let Generated { input, answer, producer } =
            parts.generators[generator].generate(seed, patience)?;
        if input.len() >= self.bytes_to_beat.load(Relaxed) {
            return Ok(Sequel::NoShorter);
        } else if input.trim_ascii().is_empty()
            && parts
                .validator
                .as_ref()
                .is_none_or(|validator| validator.vouch_for(&input, patience).is_err())
        {
            bail!("the generator printed nothing for seed {seed}");
        } else if matches!(producer, Producer::Program { .. }) && self.is_a_repeat(&input, index) {
            return Ok(Sequel::Repeat(generator));
        }
        let is_checked = index < CHECKED_FIRST || index.is_multiple_of(CHECKED_LATER);
        let origin = Origin::Generated { index, generator, producer };
        self.case(Case { input, answer, origin }, Manner { is_checked, ..manner })
    }

    /// Workers overtake each other, and it is always the first in order that runs.
    fn is_a_repeat(&self, input: &str, index: usize) -> bool {
        let mut printed = self.printed.lock().expect("nothing panics with the lock held");
        let first = printed.entry(fingerprint(input)).or_insert(index);
        *first = index.min(*first);
        *first < index
    }

    fn case(&self, case: Case, manner: Manner) -> Result<Sequel> {
        let origin = case.origin.clone();
        Ok(Sequel::Case(origin, self.examiner.examine(case, manner)?.into()))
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
