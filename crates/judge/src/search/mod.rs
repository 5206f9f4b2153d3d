//! The search for a failing input: generate, grow, run, compare, shrink.

mod budget;
mod examine;
mod format;
mod grow;
mod shrink;
mod stress;

pub use budget::Budget;
pub use examine::Origin;
pub use stress::{Doubt, Finding, Progress, Search, Tally};

/// Asks the validator about an input, exactly as it is.
type IsValid<'a> = &'a (dyn Fn(&str) -> bool + Sync);
