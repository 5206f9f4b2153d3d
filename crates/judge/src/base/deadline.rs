//! The time by which some work must end.

use std::time::{Duration, Instant};

/// When some work must end, if ever.
#[derive(Clone, Copy)]
pub struct Deadline(Option<Instant>);

impl Deadline {
    pub const NEVER: Deadline = Deadline(None);

    pub fn at(end: Instant) -> Deadline {
        Deadline(Some(end))
    }

    pub fn after(time: Duration) -> Deadline {
        Deadline::at(Instant::now() + time)
    }

    pub fn has_passed(self) -> bool {
        !self.leaves(Duration::ZERO)
    }

    /// Whether at least this much time is left.
    pub fn leaves(self, time: Duration) -> bool {
        self.0.is_none_or(|end| Instant::now() + time < end)
    }

    /// A time to wait for something, cut down to what is left.
    pub fn cap(self, time: Duration) -> Duration {
        self.0.map_or(time, |end| time.min(end.saturating_duration_since(Instant::now())))
    }

    /// A deadline that is this much earlier.
    pub fn less(self, time: Duration) -> Deadline {
        Deadline(self.0.map(|end| end.checked_sub(time).unwrap_or(Instant::now())))
    }

    pub fn or_sooner(self, other: Deadline) -> Deadline {
        Deadline(self.0.into_iter().chain(other.0).min())
    }
}
