//! What every layer uses.

pub mod deadline;
pub mod error;
pub mod escape;
pub mod files;
pub(crate) mod json;
pub mod limits;
pub mod link;
pub mod parallel;
pub mod random;
pub mod scratch;
pub mod text;

use std::ops::Range;

/// How much to draw of an input that holds several cases.
#[derive(Clone, Copy)]
pub enum Focus {
    Everything,
    /// What shrinking has left.
    Essentials,
    /// What this line of the output, from 0, is the answer to.
    OutputLine(usize),
}

/// Gives up to so many proposals to replace an input, from a place in its list on, with the place
/// of each. An empty proposal is to be passed over.
pub type ShrinkStep = Box<dyn Fn(&str, usize, usize) -> Vec<(usize, String)> + Send + Sync>;

/// An input and its right output.
#[derive(Clone)]
pub struct Sample {
    pub input: String,
    pub answer: String,
}

/// All of `0..count`, then each half, each quarter, ..., each single item.
pub fn runs(count: usize) -> impl Iterator<Item = Range<usize>> {
    let sizes =
        std::iter::successors(Some(count.max(1)), |&size| (size > 1).then(|| size.div_ceil(2)));
    sizes.flat_map(move |size| (0..count).step_by(size).map(move |at| at..count.min(at + size)))
}
