//! Finds output that Rust's `process::exit` has lost.

use crate::build::Source;

/// Edits a source to panic wherever it would have exited. Unlike an exit, a panic flushes.
pub fn panicking_for_exit(source: &Source) -> Option<Source> {
    if !source.text.contains("process::exit") && !source.text.contains("process::{") {
        return None;
    }
    let tokens = source.tokens();
    let calls = tokens.windows(4).filter(|call| {
        call[1].text == "exit" && call[2].text == "(" && !["fn", "."].contains(&call[0].text)
    });
    let arguments: Vec<usize> = calls.map(|call| call[3].at).collect();
    Some(source.with_insertions(&arguments, "(|| -> i32 { panic!() })() + "))
}
