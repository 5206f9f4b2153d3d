//! What an ICPC package has besides the parts that any problem may have.

use super::{Helper, Helpers, StoredCase};
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

/// A problem as a contest's jury has published it.
pub struct Package {
    pub folder: PathBuf,
    /// The jury's right programs that are in one of the judge's languages, the likely fastest first.
    pub accepted: Vec<Arc<Helper>>,
    /// How to work out the time limit, for as long as that has yet to be done.
    pub timing: Option<Timing>,
    pub scoring: Scoring,
    /// What the package needs for any verdict that the judge does not support, in words that can
    /// follow "it".
    pub obstacle: Option<String>,
    /// For each input validator that is not run although others are: its name, and why.
    pub skipped_validators: Vec<String>,
    pub(crate) helpers: Helpers,
}

/// How to work out a time limit from the slowest run of an accepted program.
pub struct Timing {
    pub multiplier: f64,
    /// The limit is rounded up to a multiple of this.
    pub resolution: Duration,
    /// The package's own cases, which are timed whichever cases the user runs.
    pub cases: Vec<StoredCase>,
}

/// Whether a package gives points, which the judge never works out.
#[derive(Clone, Copy, PartialEq)]
pub enum Scoring {
    PassFail,
    /// A program that passes every case has all the points.
    ByCases,
    /// The output validator may give a right output fewer points than another.
    ByValidator,
}
