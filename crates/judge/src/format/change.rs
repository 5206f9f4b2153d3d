//! Makes a small change to a valid input, and mends what that breaks. A sample is often one step away
//! from a case that nobody thought of, and it keeps guarantees that no description states.

use super::column::Column;
use super::generate::{is_of_one_kind, Fill, InputGenerator};
use super::instance::{Instance, Values};
use super::profile::MadeInput;
use super::shrink::{counts_in, remove, Orphans};
use super::term::Id;
use crate::base::random::Rng;

/// Returns a valid input that differs a little from `instance`, or `None` if the change led to no
/// valid input. `donors` are inputs to take words and tests from.
pub(super) fn changed(
    generator: &InputGenerator,
    mut instance: Instance,
    donors: &[Instance],
    rng: &mut Rng,
) -> Option<MadeInput> {
    const STEPS: [usize; 8] = [1, 1, 1, 1, 2, 2, 3, 5];
    const MOST_TRIES: usize = 30;
    let steps = rng.pick(&STEPS);
    let mut editor = Editor { generator, instance: &mut instance, donors, rng };
    (0..MOST_TRIES).filter_map(|_| editor.edit()).take(steps).last()?;
    generator.mended(&instance)
}

struct Editor<'a> {
    generator: &'a InputGenerator,
    instance: &'a mut Instance,
    donors: &'a [Instance],
    rng: &'a mut Rng,
}

#[derive(Clone, Copy)]
enum Edit {
    Value,
    SwapItems,
    SwapLines,
    DropItems,
    AddItems,
    Tests,
}

impl Editor<'_> {
    /// Makes one random edit. Returns `None` if the edit that was drawn has nothing to work on.
    fn edit(&mut self) -> Option<()> {
        let section = self.rng.below(self.instance.sections.len());
        match self.rng.weighted(&[
            (50, Edit::Value),
            (8, Edit::SwapItems),
            (8, Edit::SwapLines),
            (14, Edit::DropItems),
            (10, Edit::AddItems),
            (10, Edit::Tests),
        ]) {
            Edit::Value => {
                let id = self.any_variable(section)?;
                if self.generator.description.variables[id].length().is_some() {
                    return self.edit_word(section, id);
                }
                self.edit_cell(section, id)
            }
            Edit::SwapItems => self.swap_items(section),
            Edit::SwapLines => self.swap_lines(section),
            Edit::DropItems => self.drop_items(section),
            Edit::AddItems => self.add_items(section),
            Edit::Tests => self.edit_tests(),
        }
    }

    fn any<T: Copy>(&mut self, items: &[T]) -> Option<T> {
        items.get(self.rng.below(items.len())).copied()
    }

    /// Picks a variable that has values in this section, and that counts nothing.
    fn any_variable(&mut self, section: usize) -> Option<Id> {
        let description = &self.generator.description;
        let values = &self.instance.sections[section];
        let ids = description.ids().filter(|&id| {
            description.variables[id].is_given()
                && !description.is_count(id)
                && values[id].item_count() > 0
        });
        self.any(&ids.collect::<Vec<_>>())
    }

    /// Picks an item that could be a value of this variable, from this input or a donor, and
    /// returns its cells.
    fn any_item_like(&mut self, id: Id) -> Option<Vec<i128>> {
        let description = &self.generator.description;
        let own = &description.variables[id].domain;
        let is_from_a_donor = !self.donors.is_empty() && self.rng.percent(30);
        let instance = if is_from_a_donor {
            &self.donors[self.rng.below(self.donors.len())]
        } else {
            &*self.instance
        };
        let kin = description.ids().filter(|&other| {
            description.variables[other].is_given()
                && is_of_one_kind(own, &description.variables[other].domain)
        });
        let columns =
            instance.sections.iter().flat_map(|values| kin.clone().map(|other| &values[other]));
        let columns: Vec<&Column> = columns.filter(|column| column.item_count() > 0).collect();
        let column = columns.get(self.rng.below(columns.len()))?;
        Some(column.word(self.rng.below(column.item_count())).collect())
    }

    fn any_letter(&mut self, id: Id) -> Option<i128> {
        let alphabet = self.generator.description.variables[id].domain.alphabet()?;
        if self.rng.percent(50) {
            let known = self.any_item_like(id)?;
            return self.any(&known);
        }
        self.any(alphabet).map(|letter| letter as i128)
    }

    fn edit_cell(&mut self, section: usize, id: Id) -> Option<()> {
        let range = self.generator.description.ranges[id];
        let count = self.instance.sections[section][id].cell_count();
        let cell = self.rng.below(count);
        let old = self.instance.sections[section][id].get(cell);
        let step = self.rng.pick(&[-1, 1]);
        let new = match self.rng.below(10) {
            _ if self.generator.description.variables[id].domain.alphabet().is_some() => {
                self.any_letter(id)?
            }
            0..=2 => old.saturating_add(step),
            3..=4 => self.any_item_like(id)?[0],
            5 => self.any_item_like(id)?[0].saturating_add(step),
            6 => old.saturating_add(step * self.rng.log_up_to(old.unsigned_abs() / 2 + 2) as i128),
            7 => self.rng.pick(&[range.least, range.most, 0, old.saturating_neg()]),
            _ => self
                .rng
                .pick(&[Fill::Random, Fill::AnyLength, Fill::Landmarks])
                .one_value(range, self.rng),
        };
        let cells = if self.rng.percent(10) { 0..count } else { cell..cell + 1 };
        cells.for_each(|cell| self.instance.sections[section][id].set(cell, range.nearest(new)));
        Some(())
    }

    fn edit_word(&mut self, section: usize, id: Id) -> Option<()> {
        let column = &self.instance.sections[section][id];
        let item = self.rng.below(column.item_count());
        let mut word: Vec<i128> = column.word(item).collect();
        let place = self.rng.below(word.len());
        let end = (place + 1 + self.rng.log_up_to(word.len() as u128) as usize).min(word.len());
        let has_free_length = self.generator.description.stated_length(id).is_none();
        match self.rng.below(if has_free_length { 10 } else { 5 }) {
            0 | 1 => *word.get_mut(place)? = self.any_letter(id)?,
            2 => word.get_mut(place..place + 2)?.reverse(),
            3 => word[place..end].reverse(),
            4 | 5 => word = self.any_item_like(id)?,
            6 => word.insert(self.rng.below(word.len() + 1), self.any_letter(id)?),
            7 => _ = word.drain(place..end),
            8 => word = word[place..end].to_vec(),
            _ => _ = word.splice(end..end, word[place..end].to_vec()),
        }
        self.set_words(section, id, |old, index| {
            if index == item {
                word.clone()
            } else {
                old.word(index).collect()
            }
        });
        Some(())
    }

    /// Gives each item of a variable new cells, and its lengths to match.
    fn set_words(
        &mut self,
        section: usize,
        id: Id,
        cells_of: impl Fn(&Column, usize) -> Vec<i128>,
    ) {
        let values = &mut self.instance.sections[section];
        let old = &values[id];
        let Some(length) = self.generator.description.variables[id].length() else {
            values[id] = old.with_items(|new, item| new.push(cells_of(old, item)[0]));
            return;
        };
        values[id] = old.with_items(|new, item| new.push_word(cells_of(old, item).into_iter()));
        values[length] = values[id].lengths();
    }

    /// Swaps two items of a variable, and their lengths with them.
    fn swap(&mut self, section: usize, id: Id, items: [usize; 2]) {
        self.set_words(section, id, |old, item| {
            let place = items.iter().position(|&swapped| swapped == item);
            old.word(place.map_or(item, |place| items[1 - place])).collect()
        });
    }

    fn swap_items(&mut self, section: usize) -> Option<()> {
        let id = self.any_variable(section)?;
        let count = self.instance.sections[section][id].item_count();
        let items = [self.rng.below(count), self.rng.below(count)];
        (items[0] != items[1]).then(|| self.swap(section, id, items))
    }

    /// Swaps two lines of a block. Returns `None` unless each name has exactly one item on each
    /// line.
    fn swap_lines(&mut self, section: usize) -> Option<()> {
        let description = &self.generator.description;
        let block = description.variables[self.any_variable(section)?].block;
        let values = &self.instance.sections[section];
        let count = values.kinds[block].len();
        let lines = [self.rng.below(count), self.rng.below(count)];
        let ids: Vec<Id> = description
            .in_block(block)
            .filter(|&id| description.variables[id].is_given())
            .collect();
        let has_one_a_line = |id: &Id| {
            description.variables[*id].list.is_none() && values[*id].item_count() == count
        };
        if lines[0] == lines[1] || !ids.iter().all(has_one_a_line) {
            return None;
        }
        ids.into_iter().for_each(|id| self.swap(section, id, lines));
        Some(())
    }

    fn any_count(&mut self, section: usize) -> Option<(Id, usize)> {
        let counts = counts_in(self.generator, &self.instance.sections[section]);
        self.any(&counts)
    }

    fn drop_items(&mut self, section: usize) -> Option<()> {
        let (id, count) = self.any_count(section)?;
        let spare =
            count.checked_sub(self.generator.description.ranges[id].least.max(0) as usize + 1)?;
        let dropped = 1 + self.rng.log_up_to(spare as u128 / 2) as usize;
        let first = self.rng.below(count - dropped + 1);
        let gone = first..first + dropped;
        remove(
            self.generator,
            &mut self.instance.sections[section],
            id,
            &[gone],
            self.rng.pick(&Orphans::ALL),
        )
    }

    /// Raises one count. Mending then fills the new items with copies of the first ones.
    fn add_items(&mut self, section: usize) -> Option<()> {
        const MOST_ADDED: u128 = 16;
        let (id, count) = self.any_count(section)?;
        let added = 1 + self.rng.log_up_to(MOST_ADDED.min(count as u128));
        self.instance.sections[section][id].set(0, count as i128 + added as i128);
        // Further edits need the values to agree with the counts.
        let grown = self.generator.mended(self.instance);
        self.instance.sections[section][id].set(0, count as i128);
        *self.instance = self.generator.description.instance(&grown?.input)?;
        Some(())
    }

    /// Drops a test, or adds one from this input or a donor.
    fn edit_tests(&mut self) -> Option<()> {
        let count = self.generator.description.test_count()?;
        let tests = self.instance.sections.len() - 1;
        if tests > 1 && self.rng.percent(50) {
            self.instance.sections.remove(1 + self.rng.below(tests));
        } else {
            let donor =
                self.donors.get(self.rng.below(2 * self.donors.len())).unwrap_or(self.instance);
            let test: Values =
                donor.sections.get(1 + self.rng.below(donor.sections.len() - 1))?.clone();
            self.instance.sections.insert(1 + self.rng.below(tests + 1), test);
        }
        self.instance.sections[0][count] = Column::of_one(self.instance.sections.len() as i128 - 1);
        Some(())
    }
}
