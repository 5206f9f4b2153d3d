//! Brings a column's sum, and how often it has a value, to what the rules allow.

use super::builder::TestBuilder;
use super::edges::scrambled;
use crate::format::column::{Column, Position};
use crate::format::description::Meaning;
use crate::format::interval::Interval;
use crate::format::solve::Use;
use crate::format::term::Id;

/// How often the rules let a column hold one value, and how often it holds it now.
struct Quota {
    cell: i128,
    allowed: Interval,
    held: i128,
}

impl TestBuilder<'_> {
    pub(super) fn fit_sums(&mut self, id: Id, column: &mut Column) {
        let description = &self.generator.description;
        for total in description.in_block(description.variables[id].block) {
            let Meaning::Sum(term) = &description.variables[total].meaning else { continue };
            if term.as_mention().is_some_and(|lone| lone.variable == id && lone.is_general()) {
                let sum = sum_of(column);
                let target = self.solver.nearest_for_all(total, sum).unwrap_or(sum);
                fit_sum(column, self.solver.range_of(id), target);
            }
        }
    }

    /// Lowers the lengths of lists or words until they fit the test's bytes. Several such variables
    /// share the room.
    pub(super) fn fit_room(&self, id: Id, lengths: &mut Column) {
        let description = &self.generator.description;
        let sharing =
            self.generator.sizes.iter().filter(|&&size| !description.variables[size].is_scalar());
        let counted = description.ids().filter(|&other| {
            let variable = &description.variables[other];
            variable.length() == Some(id)
                || variable.list.as_ref().is_some_and(|list| list.last.depends_on(id))
        });
        let width: usize = counted.map(|other| self.generator.arrangements[other].width).sum();
        let most = self.room / (width * sharing.count()).max(1);
        fit_sum(lengths, self.solver.range_of(id), sum_of(lengths).min(most as i128));
    }

    /// Each value that a rule counts, with how often it may come.
    fn counted_cells(&self, id: Id) -> impl Iterator<Item = (i128, Interval)> + '_ {
        let description = &self.generator.description;
        description.ids().filter_map(move |total| match description.variables[total].meaning {
            Meaning::Count { of, cell } if of == id => Some((cell, self.solver.range_of(total))),
            _ => None,
        })
    }

    /// The values that a rule lets a variable hold only once or twice, such as a maze's start.
    pub(super) fn rare_cells(&self, id: Id) -> Vec<i128> {
        const RARE: i128 = 2;
        let rare = self.counted_cells(id).filter(|(_, allowed)| allowed.most <= RARE);
        rare.map(|(cell, _)| cell).collect()
    }

    /// Changes cells that can be spared, until each counted value comes as often as it may.
    pub(super) fn keep_counts(&mut self, id: Id, uses: &[&Use]) {
        let column = &self.solver.values[id];
        let cells = column.cell_count();
        let quotas = self.counted_cells(id).map(|(cell, allowed)| Quota {
            cell,
            allowed,
            held: column.cells().filter(|&other| other == cell).count() as i128,
        });
        let mut quotas: Vec<Quota> = quotas.collect();
        if quotas.is_empty() || cells == 0 {
            return;
        }
        let pool = self.pool(id, quotas.len() + 1);
        let others = (pool.range.least..=pool.range.most).take(quotas.len() + 1);
        let others: Vec<i128> = others.map(|drawn| pool.cell(drawn)).collect();
        // The two ends are as far apart as a start and a goal can be.
        let ends =
            [0, cells - 1].into_iter().take(if self.recipe.layout.is_shuffled { 0 } else { 2 });
        let seed = self.rng.bits();
        for cell in ends.chain((0..cells).map(|place| scrambled(place, cells, seed))) {
            if quotas.iter().all(|quota| quota.allowed.contains(quota.held)) {
                break;
            }
            let old = self.solver.values[id].get(cell);
            let position = self.solver.values[id].position_of(cell);
            let mut wanted = replacements(old, &quotas, &others).into_iter();
            let Some(new) = wanted.find(|&new| self.allows(id, uses, position, new)) else {
                continue;
            };
            self.solver.values[id].set(cell, new);
            for quota in &mut quotas {
                quota.held += i128::from(quota.cell == new) - i128::from(quota.cell == old);
            }
        }
    }

    fn allows(&self, id: Id, uses: &[&Use], position: Position, cell: i128) -> bool {
        self.solver.range_of(id).contains(cell)
            && self.solver.objection(uses, position, Interval::only(cell)).is_none()
    }
}

/// What a cell should become: a value that is lacking, or anything else if its own is too common.
fn replacements(old: i128, quotas: &[Quota], others: &[i128]) -> Vec<i128> {
    let quota_of = |cell: i128| quotas.iter().find(|quota| quota.cell == cell);
    if quota_of(old).is_some_and(|own| own.held <= own.allowed.least) {
        return Vec::new();
    }
    let lacking = quotas.iter().filter(|quota| quota.held < quota.allowed.least);
    let mut wanted: Vec<i128> = lacking.map(|quota| quota.cell).collect();
    if quota_of(old).is_some_and(|own| own.held > own.allowed.most) {
        let has_room =
            |&&cell: &&i128| quota_of(cell).is_none_or(|quota| quota.held < quota.allowed.most);
        wanted.extend(others.iter().filter(has_room));
    }
    wanted
}

fn sum_of(column: &Column) -> i128 {
    column.cells().fold(0, i128::saturating_add)
}

/// Moves every cell toward one end of its range, in proportion, so that the pattern stays.
fn fit_sum(column: &mut Column, range: Interval, target: i128) {
    let sum = sum_of(column);
    if sum == target || range.is_empty() {
        return;
    }
    let count = column.cell_count();
    let end = if sum > target { range.least } else { range.most };
    let all_at_the_end = end as f64 * count as f64;
    let kept = ((target as f64 - all_at_the_end) / (sum as f64 - all_at_the_end)).clamp(0.0, 1.0);
    for cell in 0..count {
        let distance = (column.get(cell).saturating_sub(end) as f64 * kept) as i128;
        column.set(cell, range.nearest(end.saturating_add(distance)));
    }
    // What rounding has left is shared out evenly, and then given to whoever can take it.
    let missing = target.saturating_sub(sum_of(column));
    let missing = share_out(column, range, missing, |missing, cells_left| missing / cells_left);
    share_out(column, range, missing, |missing, _| missing);
}

/// Adds to each cell its share of what is missing from a sum, as far as the range allows. Returns
/// what is still missing.
fn share_out(
    column: &mut Column,
    range: Interval,
    mut missing: i128,
    share: fn(i128, i128) -> i128,
) -> i128 {
    let count = column.cell_count();
    for cell in 0..count {
        let old = column.get(cell);
        let new = range.nearest(old.saturating_add(share(missing, (count - cell) as i128)));
        missing = missing.saturating_sub(new.saturating_sub(old));
        column.set(cell, new);
    }
    missing
}
