//! How much time and memory a program may use.

use std::fmt::{self, Display};
use std::time::Duration;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Limits {
    /// CPU time.
    pub time: Duration,
    /// Peak resident memory, in MB of 2^20 bytes.
    pub megabytes: u64,
}

impl Limits {
    /// For a problem that states none.
    pub const DEFAULT: Limits = Limits::new(2, 256);

    pub const fn new(seconds: u64, megabytes: u64) -> Limits {
        Limits { time: Duration::from_secs(seconds), megabytes }
    }

    /// Reads the form that `Display` writes, such as `0.5 s, 256 MB`. A full stop may follow.
    pub fn parse(text: &str) -> Option<Limits> {
        let (time, memory) = text.trim().trim_end_matches('.').split_once(',')?;
        Some(Limits {
            time: parse_seconds(time.trim().strip_suffix('s')?.trim())?,
            megabytes: parse_megabytes(memory.trim().strip_suffix("MB")?.trim())?,
        })
    }

    pub fn bytes(self) -> u64 {
        self.megabytes << 20
    }

    /// Stops a program that waits instead of computing, with slack for a busy machine.
    pub fn wall_time(self) -> Duration {
        self.time * 2 + Duration::from_millis(500)
    }

    /// As on most judges, the stack may take all of the memory. The cap keeps Java starting.
    pub fn stack_megabytes(self) -> u64 {
        self.megabytes.min(512)
    }
}

impl Display for Limits {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}, {} MB", seconds(self.time), self.megabytes)
    }
}

/// Limits given on the command line. They hold exactly, with no allowance for a language.
#[derive(Clone, Copy, Default)]
pub(crate) struct Overrides {
    pub time: Option<Duration>,
    pub megabytes: Option<u64>,
}

impl Overrides {
    pub fn apply(self, limits: Limits) -> Limits {
        Limits {
            time: self.time.unwrap_or(limits.time),
            megabytes: self.megabytes.unwrap_or(limits.megabytes),
        }
    }
}

pub(crate) const SECONDS_RULE: &str = "a number of seconds from 0.001 to 86400";
pub(crate) const MEGABYTES_RULE: &str = "a whole number of MB from 1 to 1000000";

pub(crate) fn parse_seconds(text: &str) -> Option<Duration> {
    let seconds = text.parse().ok().filter(|value: &f64| (0.001..=86_400.0).contains(value))?;
    Some(Duration::from_millis((seconds * 1000.0).round() as u64))
}

pub(crate) fn parse_megabytes(text: &str) -> Option<u64> {
    text.parse().ok().filter(|value| (1..=1_000_000).contains(value))
}

pub(crate) fn seconds(time: Duration) -> String {
    format!("{} s", in_seconds(time))
}

/// The bare number, as `parse_seconds` reads it.
pub(crate) fn in_seconds(time: Duration) -> String {
    (time.as_millis() as f64 / 1000.0).to_string()
}
