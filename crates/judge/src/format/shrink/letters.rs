//! The pass that keeps an input's shape, and makes its letters plainer.

use super::numbers::{cells_of, Cell, FEW};
use super::pass::{rank, some_runs, Pass};
use crate::format::description::Description;
use crate::format::term::Id;
use std::collections::{BTreeMap, BTreeSet};

pub fn lettered_variables(description: &Description) -> Vec<Id> {
    description.ids().filter(|&id| description.variables[id].domain.alphabet().is_some()).collect()
}

/// The letters that a letter may become, the plainest first. A sign stays a sign, and a digit a digit.
fn peers(description: &Description, id: Id, code: i128) -> Vec<i128> {
    let class = |letter: char| (letter.is_lowercase(), letter.is_uppercase(), letter.is_numeric());
    let own = char::from_u32(code as u32).map(class);
    let mut peers = description.variables[id].domain.alphabet().unwrap_or_default().to_vec();
    peers.retain(|&letter| Some(class(letter)) == own || letter == '.');
    peers.sort_by_key(|&letter| rank(letter));
    peers.into_iter().map(|letter| letter as i128).collect()
}

pub fn plainer_letters(pass: &mut Pass) {
    const LONGEST_RUNS: usize = 15;
    let description = pass.description();
    let instance = pass.instance;
    let ids = lettered_variables(description);
    let cells = || cells_of(instance, &ids);
    let used: BTreeSet<(Id, i128)> = cells().map(|cell| (cell.id, cell.get(instance))).collect();
    let codes: BTreeSet<i128> = used.iter().map(|(_, code)| *code).collect();
    let mut renamed = BTreeMap::new();
    for &(id, code) in &used {
        let peers = peers(description, id, code);
        // Letters that differ still do, with no gaps between them.
        let before =
            peers.iter().take_while(|&&peer| peer != code).filter(|peer| codes.contains(peer));
        let [ranked, plainest] =
            [before.count(), 0].map(|at| peers.get(at).copied().unwrap_or(code));
        renamed.insert((id, code), Names { ranked, plainest });
    }
    let names = |cell: Cell| &renamed[&(cell.id, cell.get(instance))];
    pass.edit(|changed| {
        cells().for_each(|cell| cell.set(changed, names(cell).ranked));
        Some(())
    });
    let others = || cells().filter(|&cell| cell.get(instance) != names(cell).plainest);
    let total = others().count();
    for run in some_runs(total).into_iter().take(if total <= FEW { 4 * FEW } else { LONGEST_RUNS })
    {
        pass.edit(|changed| {
            others()
                .skip(run.start)
                .take(run.len())
                .for_each(|cell| cell.set(changed, names(cell).plainest));
            Some(())
        });
    }
}

/// What a letter may be replaced by.
struct Names {
    ranked: i128,
    plainest: i128,
}
