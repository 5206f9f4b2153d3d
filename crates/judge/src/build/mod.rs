//! From a source file or a command to a program that any worker can run.

mod cache;
mod compile;
mod headers;
mod java;
mod language;
mod packages;
mod program;
mod source;
mod tokens;
mod tools;

pub use compile::{Built, CompileError, Purpose, Workshop};
pub use language::{Language, Syntax};
pub use packages::Import;
pub use program::Program;
pub use source::Source;
pub use tokens::Token;
