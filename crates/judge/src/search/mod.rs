//! The search for a failing input, and the shrinking of what it finds.
//!
//! A [`Search`] tries inputs until one fails or its [`Budget`] is spent. Its [`Tally`] counts what has
//! happened, for the report, and the first failure becomes its [`Finding`].
//!
//! # The way of one case
//!
//! Take a program that sums a list in 32 bits, and a problem with a description and a reference.
//!
//! 1. [`Search::find`] tries the stored cases first, which pass. Then it reads from a `Feed`, which
//!    takes turns between the problem's generators and the description's stream of inputs. If there
//!    were only a validator, [`Knowledge`] would learn a description at this point.
//! 2. The stream's second input has five items of 10^9. The feed hands it out as a `Pending`, and one
//!    of several workers makes that a case, which knows where it came from.
//! 3. The worker has the `trial` layer examine the case. The program's sum has wrapped and the
//!    reference's has not, so the outcome is a wrong answer that is the program's own fault.
//! 4. The search takes the outcomes in the order of their inputs, whichever worker was quicker, so a
//!    seed gives the same result with any number of workers. It counts this one in the tally, makes it
//!    the finding, and calls off the runs that are still under way.
//! 5. [`Search::reduce`] gives the finding to a `Shrinker`. That has each smaller input that the
//!    description proposes examined in the same way, and keeps those that get the same verdict. It
//!    ends with three items that just overflow.
//! 6. The smallest input is run a few more times, to see whether the program always fails on it. `cli`
//!    then reports it, and asks `trial` for its cause.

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

/// How many examples a format is learnt from. This many generated cases come before any grown one.
const EXAMPLES: usize = 12;

/// How far the work has got.
pub enum Progress {
    Searching { cases: usize, spent: Duration },
    Shrinking { runs: usize, bytes: usize },
}

type ShowProgress<'a> = &'a (dyn Fn(Progress) + Sync);
