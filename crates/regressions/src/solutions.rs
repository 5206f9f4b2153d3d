//! The very files that users paste, as modules, for proofs and benchmarks in one process.

// Each is linted in its own crate, against the old compiler that it must build with.
#![allow(dead_code, clippy::all)]

#[path = "../../boj-1525/src/main.rs"]
pub mod boj_1525;
#[path = "../../boj-16928/src/main.rs"]
pub mod boj_16928;
#[path = "../../boj-16954/src/main.rs"]
pub mod boj_16954;
#[path = "../../swea-1210/src/main.rs"]
pub mod swea_1210;

pub type Solve = fn(&[u8]) -> Result<String, String>;

pub const ALL: [(&str, Solve); 4] = [
    ("boj-1525", boj_1525::solve),
    ("boj-16928", boj_16928::solve),
    ("boj-16954", boj_16954::solve),
    ("swea-1210", swea_1210::solve),
];
