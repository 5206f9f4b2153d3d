//! Passes that keep an input's shape, and make its numbers lower.

use super::pass::{some_runs, Pass};
use super::ranks::Ranks;
use crate::format::generate::InputGenerator;
use crate::format::instance::Instance;
use crate::format::term::Id;
use std::collections::BTreeMap;

/// Beyond this many numbers, only proposals that change several at once are worth their runs.
pub const FEW: usize = 120;
/// How many numbers are still tried one by one in an input that has more than `FEW`.
const FIRST_OF_MANY: usize = 3;
/// A number up to this has one digit, so lowering it makes the input no shorter.
pub const LARGEST_DIGIT: i128 = 9;

/// One cell of an instance.
#[derive(Clone, Copy)]
pub struct Cell {
    pub section: usize,
    pub id: Id,
    pub cell: usize,
}

impl Cell {
    pub fn get(self, instance: &Instance) -> i128 {
        instance.sections[self.section][self.id].get(self.cell)
    }

    pub fn set(self, instance: &mut Instance, value: i128) {
        instance.sections[self.section][self.id].set(self.cell, value);
    }
}

/// Every cell of these variables.
pub fn cells_of<'a>(instance: &'a Instance, ids: &'a [Id]) -> impl Iterator<Item = Cell> + 'a {
    ids.iter().flat_map(move |&id| {
        instance.sections.iter().enumerate().flat_map(move |(section, values)| {
            (0..values[id].cell_count()).map(move |cell| Cell { section, id, cell })
        })
    })
}

pub fn free_variables(generator: &InputGenerator) -> Vec<Id> {
    generator.description.ids().filter(|&id| generator.description.is_free_number(id)).collect()
}

fn change(pass: &mut Pass, cells: impl IntoIterator<Item = Cell>, new: impl Fn(i128) -> i128) {
    pass.edit(|instance| {
        for cell in cells {
            cell.set(instance, new(cell.get(instance)));
        }
        Some(())
    });
}

/// Makes many numbers plainer at once: first all that are no indices, and then each variable's.
pub fn plainer_variables(pass: &mut Pass) {
    let free = free_variables(pass.generator);
    let mut plain = free.clone();
    plain.retain(|&id| pass.generator.arrangements[id].index.is_none());
    for ids in [&plain[..]].into_iter().chain(free.chunks(1)) {
        if cells_of(pass.instance, ids).nth(1).is_some() {
            plainer(pass, ids);
        }
    }
}

fn plainer(pass: &mut Pass, ids: &[Id]) {
    const DIVISORS: [i128; 4] = [1_000_000, 1000, 10, 2];
    const LONGEST_RUNS: usize = 14;
    let instance = pass.instance;
    let cells = || cells_of(instance, ids);
    let ranks = Ranks::of(cells().map(|cell| cell.get(instance)));
    let rank = |value: i128| ranks.below(value) as i128;
    let rank_of_zero = rank(1) - 1;
    let plainest = pass.description().ranges[ids[0]].nearest(0);
    for same in [0, 1, plainest] {
        change(pass, cells(), |_| same);
    }
    // Ranks keep every comparison as it was, and the last kind every sign too.
    change(pass, cells(), |old| plainest.max(1).saturating_add(rank(old)));
    change(pass, cells(), |old| rank(old) - if old < 0 { rank(0) } else { rank_of_zero });
    for least in [0, plainest.max(1)] {
        // Mended, it could move the least number back, and the others would creep down by ones.
        pass.edit_without_mending(|instance| {
            for cell in cells() {
                let above_the_least = cell.get(instance).saturating_sub(ranks.least());
                cell.set(instance, above_the_least.saturating_add(least));
            }
        });
    }
    for divisor in DIVISORS {
        change(pass, cells(), |old| old / divisor + i128::from(old > 0 && old < divisor));
    }
    change(pass, cells(), |old| old % 10);
    // As more become plain, the runs of the others get shorter.
    let others = || cells().filter(|cell| ![plainest, 1].contains(&cell.get(instance)));
    // Among few, single numbers are left to `lower_numbers`.
    let shortest = if cells().nth(FEW).is_some() { 1 } else { 2 };
    let runs = some_runs(others().count()).into_iter().filter(|run| run.len() >= shortest);
    for run in runs.take(LONGEST_RUNS) {
        for same in [plainest, 1] {
            change(pass, others().skip(run.start).take(run.len()), |_| same);
        }
    }
}

/// Proposes lower values for some cells that hold one number, best first: tiny ones, and the
/// largest with fewer digits. The list has the same length for every number, so that the pass keeps
/// its place in it.
fn lower(pass: &mut Pass, cells: &[Cell]) {
    const DIGITS: [u32; 8] = [1, 2, 3, 4, 6, 9, 12, 15];
    const STEPS_DOWN_BELOW: i128 = 20;
    let value = cells[0].get(pass.instance);
    let size = value.saturating_abs();
    let plainest = pass.description().ranges[cells[0].id].nearest(0).saturating_abs();
    let fewer_digits = 10i128.pow(size.max(1).ilog10()) - 1;
    let one_less = if size < STEPS_DOWN_BELOW { size - 1 } else { size };
    let nines = DIGITS.map(|digits| 10i128.pow(digits) - 1);
    let sizes =
        [0, 1, 2, plainest].into_iter().chain(nines).chain([size / 10, fewer_digits, one_less]);
    let smaller = sizes.map(|new| (0..size).contains(&new).then_some(new * value.signum()));
    for new in smaller.chain([1, size].map(|unsigned| (value < 0).then_some(unsigned))) {
        match new {
            Some(new) => change(pass, cells.iter().copied(), |_| new),
            None => pass.skip(),
        }
    }
}

pub fn lower_equal_numbers(pass: &mut Pass) {
    const SHORT_BYTES: usize = 2000;
    let most = if pass.text.len() < SHORT_BYTES { FEW } else { FIRST_OF_MANY };
    let mut groups = BTreeMap::<i128, Vec<Cell>>::new();
    for cell in cells_of(pass.instance, &free_variables(pass.generator)) {
        groups.entry(cell.get(pass.instance)).or_default().push(cell);
        if groups.len() > FEW {
            groups.pop_last();
        }
    }
    for cells in groups.values().filter(|cells| cells.len() > 1).take(most) {
        lower(pass, cells);
    }
}

pub fn lower_numbers(pass: &mut Pass) {
    let free = free_variables(pass.generator);
    let instance = pass.instance;
    let are_many = cells_of(instance, &free).nth(FEW).is_some();
    // Among many, a number of one digit is as short as it needs to be.
    let worthwhile = cells_of(instance, &free)
        .filter(|cell| !are_many || !(0..=LARGEST_DIGIT).contains(&cell.get(instance)));
    let cells: Vec<Cell> = worthwhile.take(FEW + 1).collect();
    for cell in cells.chunks(1).take(if cells.len() <= FEW { FEW } else { FIRST_OF_MANY }) {
        lower(pass, cell);
    }
}

/// Bisects the large numbers, if they are few. A step is half the last, and numbers that hold each
/// other in place get the same step together, so none creeps down by ones.
pub fn lowest_numbers(pass: &mut Pass) {
    const MOST_LARGE: usize = 4;
    let instance = pass.instance;
    let size = |cell: &Cell| cell.get(instance).saturating_abs();
    let free = free_variables(pass.generator);
    let large: Vec<Cell> = cells_of(instance, &free)
        .filter(|cell| size(cell) > LARGEST_DIGIT)
        .take(MOST_LARGE + 1)
        .collect();
    if large.is_empty() || large.len() > MOST_LARGE {
        return;
    }
    for cells in [&large[..]].into_iter().chain(large.chunks(1)) {
        let least = cells.iter().map(size).min().unwrap_or(0);
        for step in (0..i128::BITS - 1).rev().map(|bit| 1 << bit) {
            if step < least {
                change(pass, cells.iter().copied(), |old| old - step * old.signum());
            } else {
                pass.skip();
            }
        }
    }
}
