//! Learns a description from example inputs and a validator. The result is a guess. It is only ever
//! used to propose inputs, on which the validator has the last word.
//!
//! A [`Learner`] improves one hypothesis, in these steps:
//!
//! 1. `inference` finds the lines and their counts, from the examples alone.
//! 2. `fields` and `naming` say what each value is, and give it a name.
//! 3. `ranges` asks the validator for each value's range.
//! 4. `guesses` lists other rules, and `pruning` keeps those that the validator insists on.
//! 5. `sizes` finds how large the counts may be. That takes large inputs, so it waits until it is
//!    asked for.

mod bisect;
mod complaint;
mod fields;
mod first_guess;
mod formula;
mod guesses;
mod hypothesis;
mod inference;
mod layout;
mod learner;
mod naming;
mod oracle;
mod pruning;
mod ranges;
mod sizes;

pub use learner::{layout_of, Learner};
pub use oracle::{IsOver, Oracle, Refusal};
