//! The search for a failing input, and the shrinking of what it finds.
//!
//! A [`Search`] takes the stored cases, and then the inputs of a `Feed`: those of the problem's
//! generators and those of its description, in turns. Workers have each one examined. Their outcomes
//! are taken in order, so that a seed gives the same result with any number of workers. A [`Tally`]
//! counts them, and the first failure becomes a [`Finding`], which a `Shrinker` makes small.

mod budget;
mod feed;
mod finding;
mod knowledge;
mod pending;
mod printed;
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
