//! How the learner asks the validator.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

/// Asks the validator whether an input is valid.
pub type Oracle<'a> = &'a (dyn Fn(&str) -> Result<(), Refusal> + Sync);

/// Tells whether the time for learning is up. What has been learnt by then must do.
pub type IsOver<'a> = &'a (dyn Fn() -> bool + Sync);

/// Why an input is not known to be valid.
#[derive(Debug, PartialEq)]
pub enum Refusal {
    /// The validator refused it, for this reason.
    Invalid(String),
    /// The validator ran out of time or crashed, or there was no time left to ask it.
    Unanswered,
}

impl Refusal {
    pub(super) fn reason(self) -> Option<String> {
        match self {
            Refusal::Invalid(reason) => Some(reason),
            Refusal::Unanswered => None,
        }
    }
}

/// Something that was learnt from the validator's answers.
pub(super) struct Learnt<T> {
    pub value: T,
    /// Whether every question on the way to it was answered.
    pub is_sure: bool,
}

/// Calls `learn` with the oracle, and notes whether any of its questions got no answer.
pub(super) fn watching<T>(oracle: Oracle, learn: impl FnOnce(Oracle) -> T) -> Learnt<T> {
    let was_unanswered = AtomicBool::new(false);
    let value = learn(&|input| {
        let reply = oracle(input);
        was_unanswered.fetch_or(reply == Err(Refusal::Unanswered), Relaxed);
        reply
    });
    Learnt { value, is_sure: !was_unanswered.into_inner() }
}
