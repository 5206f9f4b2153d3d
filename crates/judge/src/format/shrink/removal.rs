//! Drops some of the items that a count counts, with everything that belongs to them.

use super::ranks::Ranks;
use super::renumber::{Orphans, Renumbering};
use crate::format::analysis::Index;
use crate::format::column::{Axis, Column, Position};
use crate::format::description::{Description, Meaning};
use crate::format::generate::InputGenerator;
use crate::format::instance::Values;
use crate::format::interval::Operator;
use crate::format::scope::{on_line, Scope};
use crate::format::term::{Id, Term};
use std::collections::HashSet;
use std::ops::Range;

/// The variables whose values number what a count counts, each with its first number.
pub fn indices_into(generator: &InputGenerator, count: Id) -> Vec<(Id, i128)> {
    let indices = generator
        .arrangements
        .iter()
        .enumerate()
        .filter_map(|(id, arrangements)| Some((id, arrangements.index?)));
    indices
        .filter(|(_, index)| index.count == count)
        .map(|(id, Index { first, .. })| (id, first))
        .collect()
}

/// Drops the items in `gone`, which must be in order, from those that `count` counts. The result
/// may break a rule.
pub fn remove(
    generator: &InputGenerator,
    values: &mut Values,
    count: Id,
    gone: &[Range<usize>],
    orphans: Orphans,
) -> Option<()> {
    let before = usize::try_from(values[count].first()?).ok()?;
    let renumbering = Renumbering::new(before, gone, orphans);
    values[count].set(0, renumbering.left as i128);
    let description = &generator.description;
    let indices = indices_into(generator, count);
    let is_indexed = |end: &Id| indices.iter().any(|(id, _)| id == end);
    let mut edges: Vec<[Id; 2]> = generator.pairs.iter().map(|pair| pair.ends).collect();
    edges.retain(|ends| ends.iter().all(is_indexed) && description.variables[ends[0]].is_repeated);

    let mut removal = Removal { description, values, count, renumbering, indices, edges };
    removal.contract();
    for block in 0..description.blocks.len() {
        removal.thin(block);
        removal.renumber(block);
    }
    (0..description.blocks.len()).for_each(|block| removal.truncate(block));
    Some(())
}

struct Removal<'a> {
    description: &'a Description,
    values: &'a mut Values,
    count: Id,
    renumbering: Renumbering<'a>,
    indices: Vec<(Id, i128)>,
    /// The pairs of index variables that are the two ends of edges.
    edges: Vec<[Id; 2]>,
}

impl Removal<'_> {
    /// The item that an index on a line refers to, from 0.
    fn item_at(&self, id: Id, line: usize) -> Option<usize> {
        let (_, first) = self.indices.iter().find(|(other, _)| *other == id)?;
        let cell = self.values[id].items_of(line).next()?;
        usize::try_from(self.values[id].get(cell).checked_sub(*first)?).ok()
    }

    fn edge_at(&self, ends: [Id; 2], line: usize) -> Option<[usize; 2]> {
        Some([self.item_at(ends[0], line)?, self.item_at(ends[1], line)?])
    }

    fn edges_of(&self, block: usize) -> Option<[Id; 2]> {
        let is_here = |end: &Id| self.description.variables[*end].block == block;
        self.edges.iter().copied().find(|ends| ends.iter().all(is_here))
    }

    fn contract(&mut self) {
        if self.renumbering.orphans != Orphans::Contract {
            return;
        }
        for block in 0..self.description.blocks.len() {
            let Some(ends) = self.edges_of(block) else { continue };
            for line in 0..self.values[ends[0]].line_count() {
                if let Some(edge) = self.edge_at(ends, line) {
                    self.renumbering.contract(edge);
                }
            }
        }
    }

    /// A test of whether an entry stays, in a list whose length is `size`. Returns `None` unless
    /// that length is a multiple of the count, plus a constant.
    fn keeper(&self, size: &Term) -> Option<impl Fn(usize) -> bool + '_> {
        let (core, shift) = size.shifted();
        let for_each_item = multiple_of(core, self.count)?;
        // A list that is one short has no entry for the first item, as with parents in a tree.
        let skipped = usize::from(shift < 0 && !self.renumbering.is_gone(0));
        Some(move |entry: usize| !self.renumbering.is_gone(entry / for_each_item + skipped))
    }

    /// Drops the lines, list items and letters that stand for the items.
    fn thin(&mut self, block: usize) {
        let description = self.description;
        // The edges of a tree go with their vertices, wherever they are listed.
        let goes_by_ends = matches!(self.renumbering.orphans, Orphans::Contract | Orphans::Cut);
        if !goes_by_ends || self.edges_of(block).is_none() {
            let lines = description.blocks[block].line_count();
            let kept: Option<Vec<bool>> = self
                .keeper(&lines)
                .map(|keeps| (0..self.values.kinds[block].len()).map(keeps).collect());
            if let Some(kept) = kept {
                self.keep_lines(block, &kept);
            }
        }
        for id in description.in_block(block) {
            for (axis, size) in sizes_of(description, id) {
                let keeps = self.keeper(&size);
                let thinned =
                    keeps.map(|keeps| self.values[id].thinned(axis, |at| keeps(at.along(axis))));
                if let Some(thinned) = thinned {
                    self.values[id] = thinned;
                }
            }
        }
    }

    fn keep_lines(&mut self, block: usize, kept: &[bool]) {
        let mut lines = kept.iter();
        self.values.kinds[block].retain(|_| lines.next() == Some(&true));
        for id in self.description.in_block(block) {
            self.values[id] =
                self.values[id].thinned(Axis::Line, |at| kept.get(at.line) == Some(&true));
        }
    }

    fn renumber(&mut self, block: usize) {
        let description = self.description;
        let mut indices = self.indices.clone();
        indices.retain(|(id, _)| description.variables[*id].block == block);
        let lines = 0..self.values.kinds[block].len();
        let with_all_items: Vec<bool> =
            lines.map(|line| !self.has_lost_an_item(&indices, line)).collect();
        let edges = self.edges_of(block);
        let keeps_permutations = self.renumbering.orphans == Orphans::Contract && edges.is_none();
        for (id, first) in indices {
            let is_ranked = keeps_permutations
                && rank_if_distinct(&mut self.values[id], self.renumbering.left, first);
            if !is_ranked {
                self.renumber_cells(id, first);
            }
        }
        match (self.renumbering.orphans, edges) {
            (Orphans::Cut, _) => self.cut_lines(block, &with_all_items),
            (Orphans::Contract, Some(ends)) => {
                self.cut_lines(block, &self.simple_edges(block, ends))
            }
            _ => {}
        }
    }

    fn has_lost_an_item(&self, indices: &[(Id, i128)], line: usize) -> bool {
        let mut items = indices.iter().filter_map(|(id, _)| self.item_at(*id, line));
        items.any(|item| self.renumbering.is_gone(item))
    }

    /// For each line, whether it is neither a loop nor an earlier edge again.
    fn simple_edges(&self, block: usize, ends: [Id; 2]) -> Vec<bool> {
        let mut seen = HashSet::new();
        let mut is_simple =
            |[from, to]: [usize; 2]| from != to && seen.insert([from.min(to), from.max(to)]);
        let lines = 0..self.values.kinds[block].len();
        lines.map(|line| self.edge_at(ends, line).is_none_or(&mut is_simple)).collect()
    }

    fn renumber_cells(&mut self, id: Id, first: i128) {
        for cell in 0..self.values[id].cell_count() {
            if let Ok(item) = usize::try_from(self.values[id].get(cell).saturating_sub(first)) {
                self.values[id].set(cell, first + self.renumbering.new_number(item) as i128);
            }
        }
    }

    /// Drops the lines of a block that are not kept, and lowers their count unless that is the
    /// count being shrunk.
    fn cut_lines(&mut self, block: usize, kept: &[bool]) {
        let lines = self.description.blocks[block].line_count();
        let Some(counter) = lines.shifted().0.as_mention().map(|counter| counter.variable) else {
            return;
        };
        let dropped = kept.iter().filter(|is_kept| !**is_kept).count();
        let Some(before) = self.values[counter].first() else { return };
        if dropped == 0 {
            return;
        }
        self.keep_lines(block, kept);
        if counter != self.count {
            self.values[counter].set(0, before - dropped as i128);
        }
    }

    /// Cuts what is still longer than its count says, such as `N*H` lines or a triangle's rows.
    fn truncate(&mut self, block: usize) {
        let description = self.description;
        let size = |values: &Values, term: &Term, line: usize| {
            Scope::new(description, values).at(on_line(line)).exact(term).unwrap_or(i128::MAX)
        };
        let lines = size(self.values, &description.blocks[block].line_count(), 0);
        if let Ok(lines) =
            usize::try_from(lines).map(|lines| lines.min(self.values.kinds[block].len()))
        {
            self.keep_lines(block, &vec![true; lines]);
        }
        for id in description.in_block(block) {
            for (axis, term) in sizes_of(description, id) {
                let sizes: Vec<i128> = (0..self.values[id].line_count())
                    .map(|line| size(self.values, &term, line))
                    .collect();
                let fits = |at: Position| (at.along(axis) as i128) < sizes[at.line];
                self.values[id] = self.values[id].thinned(axis, fits);
            }
            if let Meaning::Length(word) = description.variables[id].meaning {
                self.values[id] = self.values[word].lengths();
            }
        }
    }
}

/// The formulas for the length of a variable's lists and of its words.
fn sizes_of(description: &Description, id: Id) -> impl Iterator<Item = (Axis, Term)> {
    let items = description.variables[id].list.as_ref().map(|list| (Axis::Item, list.length()));
    items
        .into_iter()
        .chain(description.stated_length(id).map(|length| (Axis::Letter, length.clone())))
}

/// The constant factor of a count in a formula: 2 for `2*N`, and 1 for `N`.
fn multiple_of(term: &Term, count: Id) -> Option<usize> {
    let count = Term::scalar(count);
    let Term::Binary(Operator::Multiply, left, right) = term else {
        return (*term == count).then_some(1);
    };
    match (&**left, &**right) {
        (Term::Constant(times), other) | (other, Term::Constant(times)) if *other == count => {
            usize::try_from(*times).ok().filter(|&times| times > 0)
        }
        _ => None,
    }
}

/// Replaces a column's values by their ranks, if they are `left` distinct ones, so that a
/// permutation stays one. Returns whether it did.
fn rank_if_distinct(column: &mut Column, left: usize, first: i128) -> bool {
    if column.cell_count() != left {
        return false;
    }
    let ranks = Ranks::of(column.cells());
    if ranks.count() != left {
        return false;
    }
    (0..left).for_each(|cell| column.set(cell, first + ranks.below(column.get(cell)) as i128));
    true
}
