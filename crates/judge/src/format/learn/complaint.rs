//! What a refusal by a testlib validator gives away: the value's name, and its range. That saves
//! many runs. Any other validator is only asked yes or no.

use crate::format::interval::Interval;
use crate::format::syntax::whole_number;

/// Too large for nearly any bound, and still a number to a reader of 32 bits, or of 64.
pub const OUTRAGEOUS: [i128; 2] = [i32::MAX as i128, i64::MAX as i128];

/// A number that was refused, and the range that it had to be in.
pub struct RangeViolation {
    pub value: i128,
    pub range: Interval,
}

/// Reads a complaint such as `Integer parameter [name=N] equals to 0, violates the range [1,
/// 10^9]`.
pub fn range_violation(complaint: &str) -> Option<RangeViolation> {
    let (before, after) = complaint.split_once(" violates the range [")?;
    let value = whole_number(before.trim_end_matches(',').rsplit(' ').next()?)?;
    let (least, most) = after.split_once(']')?.0.split_once(", ")?;
    Some(RangeViolation { value, range: Interval::new(whole_number(least)?, whole_number(most)?) })
}

/// Reads the name of the refused value from `[name=N]`, or from `element A[3]`.
pub fn name(complaint: &str) -> Option<&str> {
    let (_, after) = complaint.split_once("[name=").or(complaint.split_once(" element "))?;
    after.split(['[', ']']).next().filter(|name| !name.is_empty())
}

/// Whether a complaint names a test, as one of a validator that has called `setTestCase` does:
/// `(test case 1, stdin, line 2)`.
pub fn names_a_test(complaint: &str) -> bool {
    complaint.contains("test case ")
}
