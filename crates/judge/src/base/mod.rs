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
    /// Only the cases that shrinking has left.
    Essentials,
    /// Only the case that this line of the output answers. Lines count from 0.
    OutputLine(usize),
}

/// One step of shrinking, which has a list of proposals to replace an input. It is called with the
/// input, the index to start from in that list, and the most proposals wanted. It returns each
/// after its index, and an empty proposal is to be passed over.
pub type ShrinkStep = Box<dyn Fn(&str, usize, usize) -> Vec<(usize, String)> + Send + Sync>;

/// An input and its right output.
#[derive(Clone)]
pub struct Sample {
    pub input: String,
    pub answer: String,
}

/// The runs of items to try dropping: all of `0..count`, then each half, each quarter, and so on
/// down to each single item.
pub fn runs(count: usize) -> impl Iterator<Item = Range<usize>> {
    let sizes =
        std::iter::successors(Some(count.max(1)), |&size| (size > 1).then(|| size.div_ceil(2)));
    sizes.flat_map(move |size| (0..count).step_by(size).map(move |at| at..count.min(at + size)))
}
