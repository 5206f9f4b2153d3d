//! The pass that keeps an input's shape, and makes its letters plainer.

use super::numbers::{cells_of, Cell, FEW};
use super::pass::{rank, some_runs, Pass};
use crate::format::description::Description;
use crate::format::instance::Instance;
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
    /// Among few letters, runs of every length are tried. Among many, only the longest are.
    const ALL_RUNS: usize = 4 * FEW;
    const LONGEST_RUNS: usize = 15;
    let instance = pass.instance;
    let ids = lettered_variables(pass.description());
    let renamed = new_names(pass.description(), instance, &ids);
    let names = |cell: Cell| &renamed[&(cell.id, cell.get(instance))];
    pass.edit(|changed| {
        for cell in cells_of(instance, &ids) {
            cell.set(changed, names(cell).ranked);
        }
        Some(())
    });
    let others =
        || cells_of(instance, &ids).filter(|&cell| cell.get(instance) != names(cell).plainest);
    let total = others().count();
    let most_runs = if total <= FEW { ALL_RUNS } else { LONGEST_RUNS };
    for run in some_runs(total).into_iter().take(most_runs) {
        pass.edit(|changed| {
            for cell in others().skip(run.start).take(run.len()) {
                cell.set(changed, names(cell).plainest);
            }
            Some(())
        });
    }
}

/// What each letter of each of these variables may be replaced by.
fn new_names(
    description: &Description,
    instance: &Instance,
    ids: &[Id],
) -> BTreeMap<(Id, i128), Names> {
    let used: BTreeSet<(Id, i128)> =
        cells_of(instance, ids).map(|cell| (cell.id, cell.get(instance))).collect();
    let codes: BTreeSet<i128> = used.iter().map(|(_, code)| *code).collect();
    let mut renamed = BTreeMap::new();
    for &(id, code) in &used {
        let peers = peers(description, id, code);
        // Letters that differ still do, with no gaps between them.
        let before =
            peers.iter().take_while(|&&peer| peer != code).filter(|peer| codes.contains(peer));
        let ranked = peers.get(before.count()).copied().unwrap_or(code);
        let plainest = peers.first().copied().unwrap_or(code);
        renamed.insert((id, code), Names { ranked, plainest });
    }
    renamed
}

/// What a letter may be replaced by.
struct Names {
    ranked: i128,
    plainest: i128,
}
