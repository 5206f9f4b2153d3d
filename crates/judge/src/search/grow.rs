//! The inputs at the edges of what is valid, where generators seldom go.

use super::knowledge::Knowledge;
use crate::base::deadline::Deadline;
use crate::base::text::fingerprint;
use crate::format::Made;
use std::collections::HashSet;
use std::iter::once_with;
use std::sync::Arc;

/// What growing gives next.
pub(super) enum Growth {
    Input(Made),
    /// A repeat. It is not left out, so that an endless stream of them holds nothing up.
    Nothing,
    /// Every size has had its turn.
    AllSizesTried,
}

/// The cheap ones come first, and nothing is learnt before it is needed. Some may be invalid.
/// `at_random` is how many random inputs follow the others.
pub(super) fn cases<'a>(
    knowledge: Arc<Knowledge<'a>>,
    examples: Vec<String>,
    seed: u64,
    at_random: usize,
    deadline: Deadline,
) -> impl Iterator<Item = Growth> + Send + 'a {
    let first = knowledge.clone();
    let small = once_with(move || first.format(&examples, deadline).ok()?).flatten();
    let small = small.flat_map(move |format| {
        format.small_extremes(seed).chain(format.variations()).map(Growth::Input)
    });
    let large = once_with(move || knowledge.stretched(deadline)).flatten();
    let large = large.flat_map(move |format| {
        let more = format.more_extremes(seed).chain(format.at_random(at_random, seed));
        let largest = format.large_extremes(seed).map(Growth::Input);
        largest.chain([Growth::AllSizesTried]).chain(more.map(Growth::Input))
    });
    let mut seen = HashSet::new();
    small.chain(large).map(move |growth| match growth {
        Growth::Input(made) if !seen.insert(fingerprint(&made.input)) => Growth::Nothing,
        other => other,
    })
}
