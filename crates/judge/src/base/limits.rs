//! How much time and memory a program may use.

use std::fmt::{self, Display};
use std::time::Duration;

/// The largest stack that a program gets. With more, Java does not start, and Apple's linker
/// refuses.
pub const MOST_STACK_MEGABYTES: u64 = 512;

/// The time and the memory that one run may use.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Limits {
    /// The limit on CPU time.
    pub time: Duration,
    /// The limit on memory, in MB of 2^20 bytes.
    pub megabytes: u64,
}

impl Limits {
    pub const fn new(seconds: u64, megabytes: u64) -> Limits {
        Limits { time: Duration::from_secs(seconds), megabytes }
    }

    /// The wall-clock time after which a program that waits instead of computing is stopped.
    /// Waiting for a core does not count.
    pub fn wall_time(self) -> Duration {
        const START_UP: Duration = Duration::from_millis(500);
        self.time * 2 + START_UP
    }

    /// The size of the stack. As on most judges, it may take all of the memory.
    pub fn stack_megabytes(self) -> u64 {
        self.megabytes.min(MOST_STACK_MEGABYTES)
    }
}

impl Display for Limits {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}, {} MB", seconds(self.time), self.megabytes)
    }
}

/// A time limit of this many seconds, if that is between a millisecond and a day.
pub(crate) fn time_from(seconds: f64) -> Option<Duration> {
    let is_sane = (0.001..=86_400.0).contains(&seconds);
    is_sane.then(|| Duration::from_millis((seconds * 1000.0).round() as u64))
}

/// A memory limit of this many MB, if that is a whole number and at most a terabyte.
pub(crate) fn megabytes_from(number: f64) -> Option<u64> {
    ((1.0..=1e6).contains(&number) && number.fract() == 0.0).then_some(number as u64)
}

pub(crate) fn seconds(time: Duration) -> String {
    format!("{} s", time.as_millis() as f64 / 1000.0)
}
