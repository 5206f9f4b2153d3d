//! From a finished run to a verdict, and from a verdict to its likely cause.

pub mod cause;
pub mod compare;
pub mod difference;
pub mod machine;
pub mod redirect;
pub mod sanitizer;
pub mod slips;
pub mod verdict;
