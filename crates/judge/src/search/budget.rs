//! How long to search and to shrink.

use std::time::Duration;

const DEFAULT_SEARCH: Duration = Duration::from_secs(15);
const DEFAULT_SHRINK: Duration = Duration::from_secs(20);
const LEAST_SHRINK: Duration = Duration::from_secs(5);

/// As the user asked.
#[derive(Clone, Copy)]
pub struct Budget {
    /// Of generated cases, and as many again of grown ones.
    pub runs: Option<usize>,
    pub time: Option<Duration>,
}

impl Budget {
    fn is_default(self) -> bool {
        self.runs.is_none() && self.time.is_none()
    }

    pub(super) fn for_searching(self) -> Option<Duration> {
        self.time.or(self.is_default().then_some(DEFAULT_SEARCH))
    }

    /// With no flags, searching and shrinking share about 20 seconds.
    pub(super) fn for_shrinking(self, spent: Duration) -> Duration {
        match self.is_default() {
            true => DEFAULT_SHRINK.saturating_sub(spent).max(LEAST_SHRINK),
            false => self.longer_shrinking().unwrap_or(DEFAULT_SHRINK),
        }
    }

    /// Where a failure cannot be shrunk, the search goes on for a smaller one.
    pub(super) fn after_failure(self, runs: usize, spent: Duration) -> Budget {
        match self.is_default() {
            true => Budget { runs: Some(runs + 2000), time: Some(spent + LEAST_SHRINK) },
            false => self,
        }
    }

    /// `--seconds`, where it also lengthens the time for shrinking.
    pub fn longer_shrinking(self) -> Option<Duration> {
        self.time.filter(|&time| time > DEFAULT_SHRINK)
    }
}
