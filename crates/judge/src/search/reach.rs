//! How far a search got with each count of the input.

use super::tally::Tally;
use crate::format::Format;

/// How far a search got with one count, such as N.
pub struct Reached {
    pub name: String,
    /// The count's largest value in an input that the program passed.
    pub run: i128,
    /// The count's largest value in an input whose output was judged too.
    pub compared: Option<i128>,
    /// The count's value in the one input whose counts were largest together.
    pub together: Option<i128>,
    /// The count's upper bound. It is `None` where that was not learnt.
    pub bound: Option<i128>,
}

impl Reached {
    pub fn is_at_its_bound(&self) -> bool {
        self.bound.is_some_and(|bound| self.run >= bound)
    }
}

pub(super) fn reach(format: &Format, tally: &Tally) -> Vec<Reached> {
    let mut run = tally.counts_run.clone();
    let mut compared = tally.counts_compared.clone();
    let mut together = tally.counts_together.clone();
    for input in tally.examples.iter().chain([&tally.largest_own]) {
        let counts = format.counts_in(input);
        run.merge(&counts);
        together.keep_the_larger(&counts);
        if input.len() <= tally.largest_compared {
            compared.merge(&counts);
        }
    }
    let bounds = format.bounds();
    let reached = run.iter().filter_map(|(name, largest)| {
        let bound = if format.doubts(name) { None } else { bounds.get(name) };
        let is_fixed = bound.is_none() && !format.doubts(name);
        (!is_fixed).then(|| Reached {
            name: name.into(),
            run: largest,
            compared: compared.get(name),
            together: together.get(name),
            bound,
        })
    });
    reached.collect()
}
