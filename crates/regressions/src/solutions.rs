//! The very files that users paste, as modules, for proofs and benchmarks in one process.

// Each is linted in its own crate, against the old compiler that it must build with.
#![allow(dead_code, clippy::all)]

#[path = "../../boj-1525/src/main.rs"]
mod boj_1525;
#[path = "../../boj-16928/src/main.rs"]
mod boj_16928;
#[path = "../../boj-16954/src/main.rs"]
mod boj_16954;
#[path = "../../swea-1210/src/main.rs"]
mod swea_1210;

/// The template, from whose input and output block the four take theirs.
#[path = "../../../scripts/template/src/main.rs"]
pub mod template;

pub type Solve = fn(&[u8]) -> Result<String, String>;

/// Each file has its own `Input` and `Output` types, so no function can serve all four.
macro_rules! on_text {
    ($module:ident) => {
        |input| {
            let mut printed = Vec::new();
            let mut output = $module::Output::new(&mut printed);
            $module::solve(&mut $module::Input::new(input), &mut output)?;
            drop(output);
            Ok(String::from_utf8(printed).expect("the output is text"))
        }
    };
}

pub const PUZZLE: Solve = on_text!(boj_1525);
pub const SNAKES: Solve = on_text!(boj_16928);
pub const MAZE: Solve = on_text!(boj_16954);
pub const LADDER: Solve = on_text!(swea_1210);

/// The shipped solutions. Any other crate is a user's.
pub const ALL: [(&str, Solve); 4] =
    [("boj-1525", PUZZLE), ("boj-16928", SNAKES), ("boj-16954", MAZE), ("swea-1210", LADDER)];
