//! Finds output that Rust's `process::exit` has lost.

use crate::build::Source;

/// A Rust source that panics wherever it would have exited. Unlike an exit, that flushes.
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
