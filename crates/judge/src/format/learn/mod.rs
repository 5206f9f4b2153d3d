//! Learns a description from example inputs and a validator. It is a guess, and is only ever used
//! to propose inputs, on which the validator has the last word.
//!
//! 1. `inference` finds the lines and their counts, from the examples alone.
//! 2. `fields` and `naming` say what each value is.
//! 3. `limits` asks for each value's range.
//! 4. `guesses` lists other rules, and `pruning` keeps those that the validator insists on.
//! 5. `stretch` finds how large the counts may be. That takes large inputs, so it waits until it
//!    is asked for.

mod bisect;
mod complaint;
mod fields;
mod formula;
mod guesses;
mod inference;
mod lesson;
mod limits;
mod naming;
mod opening;
mod oracle;
mod outline;
mod pruning;
mod sketch;
mod stretch;

pub use lesson::{layout_of, Lesson};
pub use oracle::{IsOver, Oracle, Refusal};
