//! Passes that drop tests, and items together with everything that counts them or refers to them.

use super::pass::{some_runs, Pass};
use super::removal::{indices_into, remove};
use super::renumber::Orphans;
use crate::format::column::Column;
use crate::format::generate::InputGenerator;
use crate::format::graph::outside_a_spanning_forest;
use crate::format::instance::{Instance, Values};
use crate::format::term::{Id, Term};
use std::collections::BTreeSet;
use std::ops::Range;

/// With more tests than this, dropping whole ones is the better use of a run.
const FEW_TESTS: usize = 50;
/// With more edges than this, hardly any run of them can go and leave a graph connected.
const FEW_EDGES: usize = 50;

/// Drops runs of whole tests. It works on the tests' text, since they may be very many.
pub fn fewer_tests(pass: &mut Pass) {
    const EACH_ALONE_UP_TO: usize = 12;
    let description = pass.description();
    let (Some(count), Some(head)) = (description.test_count(), pass.instance.sections.first())
    else {
        return;
    };
    let mut body = String::new();
    let mut starts = Vec::new();
    description.for_each_section(pass.text, |values, blocks| {
        if !starts.is_empty() {
            values.write(description, blocks, &mut body);
        }
        starts.push(body.len());
    });
    let tests = starts.len().saturating_sub(1);
    let alone = (0..tests).filter(|_| tests <= EACH_ALONE_UP_TO).map(|test| [test..test + 1, 0..0]);
    let all_but = some_runs(tests).into_iter().map(|run| [0..run.start, run.end..tests]);
    for kept in alone.chain(all_but) {
        pass.offer_text(|| {
            let left = kept.iter().map(Range::len).sum::<usize>();
            let mut head = head.clone();
            head[count] = Column::of_one(left as i128);
            let rest = kept.iter().map(|run| &body[starts[run.start]..starts[run.end]]).collect();
            (left > 0).then(|| Instance { sections: vec![head], rest }.text(description))
        });
    }
}

/// The counts that a section has, with their values. Those of edges and queries come first, since
/// they keep vertices and elements in use.
pub fn counts_in(generator: &InputGenerator, values: &Values) -> Vec<(Id, usize)> {
    let description = &generator.description;
    let counts = generator.sizes.iter().rev().filter(|&&id| {
        let variable = &description.variables[id];
        variable.is_scalar() && variable.is_given() && Some(id) != description.test_count()
    });
    counts.filter_map(|&id| Some((id, usize::try_from(values[id].first()?).ok()?))).collect()
}

pub fn fewer_items(pass: &mut Pass) {
    let generator = pass.generator;
    for (section, values) in pass.instance.sections.iter().enumerate().take(FEW_TESTS) {
        for (id, count) in counts_in(generator, values) {
            let indices = indices_into(generator, id);
            let ways = if indices.is_empty() { &Orphans::ALL[..1] } else { &Orphans::ALL };
            if !indices.is_empty() {
                pass.edit(|instance| {
                    let gone = unused(values, &indices, count);
                    remove(generator, &mut instance.sections[section], id, &gone, Orphans::Shift)
                });
            }
            let spare = spare_edges(generator, values, id);
            if let Some(spare) = &spare {
                for run in some_runs(spare.len()) {
                    pass.edit(|instance| {
                        let gone: Vec<Range<usize>> =
                            spare[run].iter().map(|&edge| edge..edge + 1).collect();
                        remove(
                            generator,
                            &mut instance.sections[section],
                            id,
                            &gone,
                            Orphans::Contract,
                        )
                    });
                }
            }
            if spare.is_some() && count > FEW_EDGES {
                continue;
            }
            for run in some_runs(count) {
                for &orphans in ways {
                    let gone = std::slice::from_ref(&run);
                    pass.edit(|instance| {
                        remove(generator, &mut instance.sections[section], id, gone, orphans)
                    });
                }
            }
        }
    }
}

/// The edges that a connected graph can do without, if `count` counts the edges of one.
fn spare_edges(generator: &InputGenerator, values: &Values, count: Id) -> Option<Vec<usize>> {
    let description = &generator.description;
    let pair = generator.pairs.iter().find(|pair| {
        let lines = description.blocks[description.variables[pair.ends[0]].block].line_count();
        pair.kind.is_connected && !pair.kind.is_tree && lines == Term::scalar(count)
    })?;
    Some(outside_a_spanning_forest(pair.ends.map(|end| &values[end])))
}

/// The items that no index refers to.
fn unused(values: &Values, indices: &[(Id, i128)], count: usize) -> Vec<Range<usize>> {
    let items = indices
        .iter()
        .flat_map(|&(id, first)| values[id].cells().map(move |cell| cell.saturating_sub(first)));
    let mut used: BTreeSet<usize> = items.filter_map(|item| usize::try_from(item).ok()).collect();
    used.retain(|&item| item < count);
    let mut gaps = Vec::new();
    let mut start = 0;
    for item in used.into_iter().chain([count]) {
        if start < item {
            gaps.push(start..item);
        }
        start = item + 1;
    }
    gaps
}
