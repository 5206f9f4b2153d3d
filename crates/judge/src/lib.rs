//! A local judge: it runs a program on stored or generated cases, gives a verdict, shrinks a
//! failing input and draws the right answer.
//!
//! Data flows one way: `args` → `program` → `runner` → `verdict` → `report`. On top of that,
//! `stress` generates, runs and shrinks. All that is known of a problem is in [`problems`].

#![deny(unsafe_code)]

mod args;
pub mod cases;
mod catalog;
mod commands;
mod console;
pub mod error;
mod help;
mod java;
mod language;
pub mod limits;
pub mod problems;
mod program;
pub mod random;
mod recipe;
mod report;
mod runner;
pub mod scratch;
pub mod shrink;
mod stress;
mod text;
mod verdict;
pub mod workspace;

use commands::Status;
use std::ffi::OsString;
use std::process::ExitCode;

/// Runs the command line, given without the program's name.
pub fn main(arguments: Vec<OsString>) -> ExitCode {
    let outcome = if arguments == [runner::METER_ARGUMENT] {
        runner::serve().map(|()| Status::Passed)
    } else {
        args::parse(arguments).and_then(commands::run)
    };
    let status = outcome.unwrap_or_else(|error| {
        console::warn(&format!("judge: {error}"));
        Status::NotJudged
    });
    ExitCode::from(status as u8)
}
