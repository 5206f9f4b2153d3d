//! The usual mistakes of particular languages, as far as a source and its output show them. A
//! language needs no file here to be judged.

pub mod comparators;
pub mod cpp;
pub mod java;
pub mod rust;
