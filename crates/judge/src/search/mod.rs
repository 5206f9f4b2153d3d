//! The search for a failing input: generate, grow, run, compare, shrink.

mod budget;
mod feed;
mod finding;
mod knowledge;
mod pending;
mod reach;
mod references;
mod shares;
mod shrinker;
mod stress;
mod tally;

pub use budget::Budget;
pub use finding::{Finding, Flakiness, Shrinking, Trouble};
pub use knowledge::Knowledge;
pub use reach::Reached;
pub use shrinker::Overflow;
pub use stress::Search;
pub use tally::{SetAside, Tally};

use std::time::Duration;

/// The examples from which a format is learnt. So many generated cases come before any grown one.
const EXAMPLES: usize = 12;

/// How far the work has got.
pub enum Progress {
    Searching { cases: usize, spent: Duration },
    Shrinking { runs: usize, bytes: usize },
}

type ShowProgress<'a> = &'a (dyn Fn(Progress) + Sync);
