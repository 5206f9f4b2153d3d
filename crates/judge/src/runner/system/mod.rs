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
