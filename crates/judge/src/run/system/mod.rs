//! Everything that depends on the operating system, and all of the judge's `unsafe` code.

#[cfg(target_os = "linux")]
mod procfs;
#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;

#[cfg(unix)]
pub use unix::*;
#[cfg(windows)]
pub use windows::*;

/// A signal handler must find every meter, so their number has a bound.
pub const MOST_JOBS: usize = 256;
