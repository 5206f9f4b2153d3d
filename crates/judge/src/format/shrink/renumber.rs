//! Gives items new numbers once some are gone.

use std::collections::HashMap;
use std::ops::Range;

/// What becomes of an index to an item that is dropped.
#[derive(Clone, Copy, PartialEq)]
pub enum Orphans {
    /// The edges at the dropped vertex are contracted, so that a graph stays connected.
    Contract,
    /// The index moves to the item before.
    Shift,
    /// The line that holds the index is dropped too.
    Cut,
    /// No index moves unless it is now too large.
    Cap,
}

impl Orphans {
    pub const ALL: [Orphans; 4] = [Orphans::Contract, Orphans::Shift, Orphans::Cut, Orphans::Cap];
}

/// Maps each item's old number to its new one. Both count from 0.
pub struct Renumbering<'a> {
    /// The runs of items that are dropped, in order.
    gone: &'a [Range<usize>],
    /// How many items are gone before each of those runs, and in all.
    before: Vec<usize>,
    pub left: usize,
    pub orphans: Orphans,
    /// For a vertex that is gone, the one that it is merged into.
    merged: HashMap<usize, usize>,
}

impl<'a> Renumbering<'a> {
    pub fn new(count: usize, gone: &'a [Range<usize>], orphans: Orphans) -> Renumbering<'a> {
        let mut before = vec![0];
        for (index, run) in gone.iter().enumerate() {
            before.push(before[index] + run.len());
        }
        let left = count - before[gone.len()];
        Renumbering { gone, before, left, orphans, merged: HashMap::new() }
    }

    /// The first run that does not end before an item.
    fn run_at(&self, item: usize) -> usize {
        self.gone.partition_point(|run| run.end <= item)
    }

    pub fn is_gone(&self, item: usize) -> bool {
        self.gone.get(self.run_at(item)).is_some_and(|run| run.start <= item)
    }

    fn root(&mut self, mut item: usize) -> usize {
        while let Some(&next) = self.merged.get(&item) {
            let further = self.merged.get(&next).copied().unwrap_or(next);
            self.merged.insert(item, further);
            item = further;
        }
        item
    }

    /// Merges an end that is gone into the other end.
    pub fn contract(&mut self, ends: [usize; 2]) {
        let [from, to] = ends.map(|end| self.root(end));
        if from != to && self.is_gone(to) {
            self.merged.insert(to, from);
        } else if from != to && self.is_gone(from) {
            self.merged.insert(from, to);
        }
    }

    pub fn new_number(&mut self, item: usize) -> usize {
        let item = self.root(item);
        let run = self.run_at(item);
        let new = if self.orphans == Orphans::Cap {
            item
        } else if self.is_gone(item) {
            (self.gone[run].start - self.before[run]).saturating_sub(1)
        } else {
            item - self.before[run]
        };
        new.min(self.left.saturating_sub(1))
    }
}
