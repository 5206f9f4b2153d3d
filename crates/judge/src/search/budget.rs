//! How long to search and to shrink.

use crate::base::deadline::Deadline;
use std::time::{Duration, Instant};

const DEFAULT_SEARCH: Duration = Duration::from_secs(15);
/// The time that searching and shrinking share when no flag sets one.
const DEFAULT_TOTAL: Duration = Duration::from_secs(20);
/// The time that is left for shrinking where a failure comes at the very end of a search with no
/// flags.
const DEFAULT_GRACE: Duration = Duration::from_secs(5);
const SHORT_GRACE: Duration = Duration::from_secs(1);
/// Where a failure cannot be shrunk, this many more cases are tried for a smaller one.
const MORE_RUNS: usize = 2000;

/// How many cases and how much time the user has asked for.
#[derive(Clone, Copy)]
pub struct Budget {
    /// The most generated cases to run. As many grown ones are run besides.
    pub runs: Option<usize>,
    pub time: Option<Duration>,
}

impl Budget {
    fn is_default(self) -> bool {
        self.runs.is_none() && self.time.is_none()
    }

    pub(super) fn has_a_time_limit(self) -> bool {
        self.time.is_some() || self.is_default()
    }

    pub(super) fn for_searching(self, started: Instant) -> Deadline {
        let time = self.time.or(self.is_default().then_some(DEFAULT_SEARCH));
        time.map_or(Deadline::NEVER, |time| Deadline::at(started + time))
    }

    pub(super) fn for_shrinking(self, started: Instant) -> Deadline {
        let now = Instant::now();
        Deadline::at(match (self.time, self.runs) {
            (Some(time), _) => (started + time).max(now + SHORT_GRACE),
            (None, Some(_)) => now + DEFAULT_TOTAL,
            (None, None) => (started + DEFAULT_TOTAL).max(now + DEFAULT_GRACE),
        })
    }

    /// The budget for going on after a failure that cannot be shrunk, to look for a smaller one.
    pub(super) fn after_failure(self, runs: usize, spent: Duration) -> Budget {
        if !self.is_default() {
            return self;
        }
        Budget { runs: Some(runs + MORE_RUNS), time: Some(spent + DEFAULT_GRACE) }
    }

    /// Whether `--seconds` gives shrinking more time than it has by default.
    pub fn is_generous(self) -> bool {
        self.time.is_some_and(|time| time > DEFAULT_TOTAL)
    }
}
