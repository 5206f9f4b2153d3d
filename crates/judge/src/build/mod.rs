//! From a source file or a command to a program that any worker can run.

mod built;
mod c;
mod cache;
mod compile;
mod crates;
mod error;
mod languages;
mod lookup;
mod options;
mod packages;
mod program;
mod rewrite;
mod source;
mod starter;
mod tokens;
mod tools;
mod variants;
mod workshop;

pub use built::Built;
pub use c::narrow_long::with_wide_longs;
pub use c::precompiled::{precompile, PRECOMPILE_ARGUMENT};
pub use cache::stamp;
pub use error::{check_system, CompileError, Compiled};
pub use languages::row::{Language, Message};
pub use lookup::Tag;
pub use options::{BuildOptions, OtherFile, Purpose};
pub use packages::{missing_header, missing_libraries};
pub use program::{most_output_bytes, Counterpart, Program, Recording, Room, TYPICAL_MEGABYTES};
pub use source::Source;
pub use starter::Starter;
pub use tokens::Token;
pub use workshop::Workshop;
