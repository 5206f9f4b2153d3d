//! Makes inputs that keep a description's rules.

mod blueprint;
mod draft;
mod edges;
mod fill;
mod plan;
mod sizes;
mod totals;
mod whole;
mod wishes;

pub(super) use blueprint::Blueprint;
pub use plan::MOST_BYTES;
pub(super) use plan::{large_extremes, more_extremes, small_extremes, Plan, Scale, Style};
pub(super) use plan::{COPIED, COUNTING, EXTREME, MANY_TESTS_BYTES, RANDOM, STYLES};
