//! The inputs that a search takes in turn, and how each is made into a case.

use super::printed::Printed;
use super::shares::{Kind, Shares};
use crate::base::deadline::Deadline;
use crate::base::error::{bail, Context, Error, Result};
use crate::base::text::fingerprint;
use crate::format::{MadeInput, Slot};
use crate::problem::{Generated, Producer, StoredCase, Terms, FULL_PATIENCE};
use crate::trial::{Case, Examiner, Manner, Origin, Outcome};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc::Sender;
use std::time::{Duration, Instant};

/// The checked build runs on this many cases of each kind, and then on one in `CHECKED_LATER`. That
/// is a prime, so that every generator gets its turn. It also runs on all large made-up ones.
const CHECKED_FIRST: usize = 100;
const CHECKED_LATER: usize = 29;
/// Within this many first cases, a large input is given to the user's reference only briefly.
/// Waiting for a brute force there would hold up the report of the commonest failures.
const OPENING_CASES: usize = 32;
const OPENING_PATIENCE: Duration = Duration::from_millis(300);

/// An input that is yet to be made, read or examined.
pub(super) enum Pending<'a> {
    Given(String),
    Stored(&'a StoredCase),
    /// The input of this index among those that the generators print.
    Generated(usize),
    MadeUp(MadeUp),
    /// The description has no more inputs that have not been tried.
    Exhausted,
    /// The description's rules could not be kept.
    Stuck(Error),
}

/// An input that a description has made.
pub(super) struct MadeUp {
    pub index: usize,
    pub slot: Slot,
    pub made: Box<MadeInput>,
    /// The channel on which the stream waits to hear what became of the input.
    pub report: Option<Sender<Report>>,
}

/// What became of an input, for the stream that made it.
pub(super) enum Report {
    /// The program passed. This has a fingerprint of its output.
    Passed {
        output: u64,
        time: Duration,
    },
    Refused,
}

impl Pending<'_> {
    /// Whether this is the first input of its kind, which runs however little time there is.
    pub fn is_first(&self) -> bool {
        matches!(
            self,
            Pending::Given(_) | Pending::Generated(0) | Pending::MadeUp(MadeUp { index: 0, .. })
        )
    }
}

/// What came of one pending input.
pub(super) enum Sequel {
    Case(Origin, Box<Outcome>),
    /// The input was generated, and is no shorter than the failure that has been found.
    NoShorter,
    /// The generator of this index among the problem's has printed the input before.
    Repeat(usize),
    Exhausted,
    Nothing,
}

/// Makes inputs into cases, and has them examined.
pub(super) struct Worker<'a> {
    pub examiner: &'a Examiner<'a>,
    pub seed: u64,
    pub deadline: Deadline,
    pub shares: &'a Shares,
    /// Whether the reference may be a brute force.
    pub is_reference_the_users: bool,
    pub printed: &'a Printed,
    /// The size of the failure that has been found. Only a generated input that is shorter is worth
    /// a run.
    pub bytes_to_beat: AtomicUsize,
}

impl Worker<'_> {
    /// Makes one input and has it examined. What the deadline cuts short counts for nothing, but a
    /// failure stands however late it is.
    pub fn examine(&self, pending: Pending) -> Result<Sequel> {
        // A search that is too short for any case would pass every program.
        let deadline = if pending.is_first() { Deadline::NEVER } else { self.deadline };
        let started = Instant::now();
        let kind = match &pending {
            Pending::Generated(_) => Some(Kind::Generated),
            Pending::MadeUp(made_up) => Some(Kind::of(made_up.slot)),
            _ => None,
        };
        let sequel =
            self.sequel_of(pending, Manner { deadline, is_checked: true, ..Manner::SEARCH });
        kind.inspect(|&kind| self.shares.charge(kind, started.elapsed()));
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
                let sequel =
                    Case::read(stored, manner.deadline).and_then(|case| self.case(case, manner));
                sequel.context(format!("the stored case {}", stored.name))
            }
            Pending::Generated(index) => self.generated(index, manner),
            Pending::MadeUp(made_up) => self.made_up(made_up, manner),
            Pending::Exhausted => Ok(Sequel::Exhausted),
            Pending::Stuck(error) => Err(error),
        }
    }

    /// Generates the input of this index, and has it examined. The generators take turns.
    fn generated(&self, index: usize, manner: Manner) -> Result<Sequel> {
        let parts = &self.examiner.problem.parts;
        let patience = manner.deadline.cap(FULL_PATIENCE);
        let generator = index % parts.generators.len();
        let seed = parts.generators[generator].seed(self.seed, index / parts.generators.len());
        let Generated { input, answer, producer } =
            parts.generators[generator].generate(seed, Terms::warm(patience))?;
        if input.len() >= self.bytes_to_beat.load(Relaxed) {
            return Ok(Sequel::NoShorter);
        } else if input.trim_ascii().is_empty()
            && parts
                .validator
                .as_ref()
                .is_none_or(|validator| validator.vouch_for(&input, patience.into()).is_err())
        {
            bail!("the generator printed nothing for seed {seed}");
        } else if matches!(producer, Producer::Program { .. }) {
            self.printed.note(&input, index);
        }
        if self.printed.is_a_repeat(index) {
            return Ok(Sequel::Repeat(generator));
        }
        let is_checked = has_a_checked_turn(index);
        let origin = Origin::Generated { index, generator, producer };
        self.case(Case { answer, ..Case::new(input, origin) }, Manner { is_checked, ..manner })
    }

    fn made_up(&self, made_up: MadeUp, mut manner: Manner) -> Result<Sequel> {
        let MadeUp { index, slot, made, report } = made_up;
        let MadeInput { input, profile } = *made;
        manner.is_checked = has_a_checked_turn(index) || !slot.is_small();
        if index < OPENING_CASES && !slot.is_small() && self.is_reference_the_users {
            manner.reference_patience = OPENING_PATIENCE;
        }
        let origin = Origin::MadeUp { index, profile: profile.into() };
        let mut outcome = self.examiner.examine(Case::new(input, origin.clone()), manner)?;
        let news = match &mut outcome {
            Outcome::Passed(clean) => {
                let passed = Report::Passed {
                    output: fingerprint(&clean.run.stdout),
                    time: clean.run.usage.time,
                };
                // It may wait long for an earlier case, and the tally needs only a sign of the output.
                clean.run.stdout = format!("{:.1}", clean.run.stdout.trim_start());
                Some(passed)
            }
            Outcome::Invalid(_) => Some(Report::Refused),
            _ => None,
        };
        if let Some((report, news)) = report.zip(news) {
            let _ = report.send(news); // The feed may have ended.
        }
        Ok(Sequel::Case(origin, outcome.into()))
    }

    fn case(&self, case: Case, manner: Manner) -> Result<Sequel> {
        let origin = case.origin.clone();
        Ok(Sequel::Case(origin, self.examiner.examine(case, manner)?.into()))
    }
}

fn has_a_checked_turn(index: usize) -> bool {
    index < CHECKED_FIRST || index.is_multiple_of(CHECKED_LATER)
}
