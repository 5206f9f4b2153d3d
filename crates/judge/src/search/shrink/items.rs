//! Steps that drop tests, and items together with everything that counts them or refers to them.

use super::{some_runs, Pass};
use crate::search::format::{number, Format, Input, Size, Slot, Table, Tests};
use std::collections::{BTreeSet, HashMap, HashSet};
use std::ops::Range;

pub fn fewer_tests(pass: &mut Pass) {
    let count = if pass.format.layout.tests == Tests::One { 0 } else { pass.input.0.len() };
    let keep_one = (0..count).filter(|_| count <= 12).map(|kept| (kept..kept + 1, true));
    for (run, is_kept) in keep_one.chain(some_runs(count).into_iter().map(|run| (run, false))) {
        pass.edit(|input| {
            let mut tests = 0..;
            input.0.retain(|_| tests.next().is_some_and(|test| run.contains(&test) == is_kept));
            input.0.first().map(drop)
        });
    }
}

/// What becomes of an index to an item that is dropped.
#[derive(Clone, Copy, PartialEq)]
pub enum Mend {
    /// It moves to the item before.
    Shift,
    /// The edges at that vertex are contracted, so that a graph stays connected.
    Contract,
    /// Its row goes too.
    Cut,
    /// No index moves unless it is now too large.
    Cap,
}

pub const MENDS: [Mend; 4] = [Mend::Contract, Mend::Shift, Mend::Cut, Mend::Cap];

pub fn fewer_items(pass: &mut Pass) {
    let format = pass.format;
    for test in 0..pass.input.0.len().min(50) {
        // Edges and queries first: they are what holds on to vertices and elements.
        for slot in format.dimensions().into_iter().rev() {
            let Some(count) = pass.input.value(test, slot).and_then(|it| usize::try_from(it).ok())
            else {
                continue;
            };
            let is_indexed = format.indices.values().any(|index| index.slot == slot);
            if is_indexed {
                pass.edit(|input| {
                    drop_items(
                        format,
                        input,
                        (test, slot),
                        &unused(format, input, (test, slot), count),
                        Mend::Shift,
                    )
                });
            }
            for run in some_runs(count) {
                for &mend in &MENDS[..if is_indexed { MENDS.len() } else { 1 }] {
                    pass.edit(|input| {
                        drop_items(format, input, (test, slot), std::slice::from_ref(&run), mend)
                    });
                }
            }
        }
    }
}

/// The items that no index refers to.
fn unused(
    format: &Format,
    input: &Input,
    (test, slot): (usize, Slot),
    count: usize,
) -> Vec<Range<usize>> {
    let used = format.places(input).filter(|(_, at)| at.test == test).filter_map(|(field, at)| {
        let index = format.indices.get(&field).filter(|index| index.slot == slot)?;
        usize::try_from(number(&input[at])? - index.first).ok()
    });
    let used: BTreeSet<usize> = used.filter(|&item| item < count).chain([count]).collect();
    let gaps =
        used.into_iter().scan(0, |start, item| Some(std::mem::replace(start, item + 1)..item));
    gaps.filter(|gap| !gap.is_empty()).collect()
}

/// Drops the items in `gone`, which is in order, from all that a slot counts.
pub fn drop_items(
    format: &Format,
    input: &mut Input,
    (test, slot): (usize, Slot),
    gone: &[Range<usize>],
    mend: Mend,
) -> Option<()> {
    let count = input.value(test, slot)?;
    let left = count - gone.iter().map(|run| run.len() as i128).sum::<i128>();
    let tables = &mut input.0[test];
    tables[slot.part][0][slot.column] = left.to_string().into();
    let mut renumbering = Renumbering::new(gone, left, mend);
    let items = |part: usize, row: &[std::borrow::Cow<str>]| -> Vec<(usize, i128, i128)> {
        let columns = row.iter().enumerate().filter_map(|(column, word)| {
            let index = format.indices.get(&format.field(part, &row[0], column))?;
            let item = number(word)? - index.first;
            (index.slot == slot && item >= 0).then_some((column, item, index.first))
        });
        columns.collect()
    };
    let is_list = |part: usize| format.layout.parts[part].words.slot().is_some();
    let is_of_edges = |part: usize, table: &Table| {
        !is_list(part)
            && !format.layout.is_header(part)
            && table.iter().any(|row| items(part, row).len() >= 2)
    };

    for (part, shape) in format.layout.parts.iter().enumerate() {
        let (has_edges, table) = (is_of_edges(part, &tables[part]), &mut tables[part]);
        if has_edges && mend == Mend::Contract {
            let ends = table.iter().map(|row| items(part, row)).filter(|ends| ends.len() >= 2);
            ends.for_each(|ends| renumbering.join(ends[0].1, ends[1].1));
        }
        // The edges of a tree go with their vertices, wherever they are listed.
        if !has_edges || matches!(mend, Mend::Shift | Mend::Cap) {
            thin(table, shape.rows, slot, gone, 0);
        }
        for row in table {
            thin(row, shape.words, slot, gone, format.layout.lead(part));
            for word in row.iter_mut().filter(|_| shape.letters.is_some()) {
                let mut letters: Vec<char> = word.chars().collect();
                thin(&mut letters, shape.letters?, slot, gone, 0);
                *word = String::from_iter(letters).into();
            }
        }
    }

    for (part, shape) in format.layout.parts.iter().enumerate() {
        let (rows_before, mut edges) = (tables[part].len(), HashSet::new());
        let (may_cut, has_edges) = (shape.rows.slot().is_some(), is_of_edges(part, &tables[part]));
        let column: Vec<i128> =
            tables[part].iter().flat_map(|row| items(part, row)).map(|it| it.1).collect();
        let ranks = ranks(&column)
            .filter(|_| !has_edges && column.len() as i128 == left && mend == Mend::Contract);
        tables[part].retain_mut(|row| {
            let (old, mut new) = (items(part, row), Vec::new());
            for &(column, item, first) in &old {
                let renumbered =
                    ranks.as_ref().map_or_else(|| renumbering.of(item), |ranks| ranks[&item]);
                row[column] = (renumbered + first).to_string().into();
                new.push(renumbered);
            }
            match (mend, &new[..]) {
                (Mend::Cut, _) if may_cut => !old.iter().any(|it| renumbering.is_gone(it.1)),
                (Mend::Contract, &[a, b, ..]) if may_cut && has_edges => {
                    a != b && edges.insert((a.min(b), a.max(b)))
                }
                _ => true,
            }
        });
        let dropped = (rows_before - tables[part].len()) as i128;
        if let Some(other) = shape.rows.slot().filter(|other| *other != slot) {
            let word = &mut tables[other.part][0][other.column];
            *word = (number(word)? - dropped).to_string().into();
        }
    }
    Some(())
}

/// Where the values are all different, as in a permutation, the place of each in their order.
fn ranks(values: &[i128]) -> Option<HashMap<i128, i128>> {
    let sorted: BTreeSet<i128> = values.iter().copied().collect();
    (sorted.len() == values.len()).then(|| sorted.into_iter().zip(0..).collect())
}

/// Takes the items out of a list, if its size is that slot's. `lead` entries come before them.
fn thin<T>(list: &mut Vec<T>, size: Size, slot: Slot, gone: &[Range<usize>], lead: usize) {
    let Size::Of { times, plus, .. } = size else { return };
    let (mut at, mut runs) = (0, gone.iter().peekable());
    // A list that is one short has no entry for the first item, as with parents in a tree.
    let skipped = usize::from(plus < 0 && gone.first().is_some_and(|run| run.start > 0));
    list.retain(|_| {
        at += 1;
        let Some(item) = (at - 1usize).checked_sub(lead).map(|entry| entry / times + skipped)
        else {
            return true;
        };
        while runs.next_if(|run| run.end <= item).is_some() {}
        size.slot() != Some(slot) || runs.peek().is_none_or(|run| item < run.start)
    });
}

/// From an item's old number to its new one, both from 0.
struct Renumbering<'a> {
    gone: &'a [Range<usize>],
    /// How many items are gone before each of those runs, and in all.
    before: Vec<i128>,
    left: i128,
    mend: Mend,
    /// For a vertex that is gone, the one that it is merged into.
    merged: HashMap<i128, i128>,
}

impl<'a> Renumbering<'a> {
    fn new(gone: &'a [Range<usize>], left: i128, mend: Mend) -> Renumbering<'a> {
        let sums = gone
            .iter()
            .scan(0, |sum, run| Some(*sum + run.len() as i128).inspect(|next| *sum = *next));
        Renumbering {
            gone,
            before: [0].into_iter().chain(sums).collect(),
            left,
            mend,
            merged: HashMap::new(),
        }
    }

    /// The first run that does not end before an item.
    fn run_at(&self, item: i128) -> usize {
        self.gone.partition_point(|run| run.end as i128 <= item)
    }

    fn is_gone(&self, item: i128) -> bool {
        self.gone.get(self.run_at(item)).is_some_and(|run| run.start as i128 <= item)
    }

    fn root(&mut self, mut item: i128) -> i128 {
        while let Some(&next) = self.merged.get(&item) {
            let further = self.merged.get(&next).copied().unwrap_or(next);
            self.merged.insert(item, further);
            item = further;
        }
        item
    }

    fn join(&mut self, a: i128, b: i128) {
        let (a, b) = (self.root(a), self.root(b));
        if let Some((from, into)) =
            [(b, a), (a, b)].into_iter().find(|it| a != b && self.is_gone(it.0))
        {
            self.merged.insert(from, into);
        }
    }

    fn of(&mut self, item: i128) -> i128 {
        let item = self.root(item);
        let run = self.run_at(item);
        let kept = if self.is_gone(item) { self.gone[run].start as i128 - 1 } else { item };
        let new = if self.mend == Mend::Cap { item } else { kept - self.before[run] };
        new.min(self.left - 1).max(0)
    }
}
