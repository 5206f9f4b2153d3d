//! Carries out a [`Coincidence`]: it picks the items that repeat others, and copies them.

use super::builder::TestBuilder;
use super::coincidence::{is_of_one_kind, Coincidence, Original, Share, Source};
use crate::base::random::Rng;
use crate::format::column::Column;
use crate::format::term::Id;

/// The items that a coincidence works on.
#[derive(Clone, Copy, PartialEq)]
enum Unit {
    /// Numbers, or single letters.
    Cell,
    Word,
}

impl TestBuilder<'_> {
    /// The coincidence that the recipe gives a variable, unless repeats would only break a rule.
    fn coincidence_of(&self, id: Id) -> Option<Coincidence> {
        let is_in_a_graph =
            self.generator.pairs.iter().any(|pair| pair.graph.is_some() && pair.ends.contains(&id));
        let is_free = self.generator.arrangements[id].distinct.is_none() && !is_in_a_graph;
        self.choice(id).coincidence.filter(|_| is_free)
    }

    /// Decides which words of a variable are to repeat others, and gives them those words' lengths.
    pub(super) fn choose_word_copies(&mut self, word: Id, lengths: &mut Column) {
        let Some(coincidence) =
            self.coincidence_of(word).filter(|coincidence| coincidence.is_by_word)
        else {
            return;
        };
        let copies = self.copies(word, coincidence, lengths.cell_count(), Unit::Word);
        for (item, copy) in &copies {
            let length = match copy {
                Original::Own(earlier) => lengths.get(*earlier),
                Original::Cells(letters) => letters.len() as i128,
            };
            lengths.set(*item, length);
        }
        self.word_copies = copies;
    }

    /// Applies a variable's coincidence to its filled column. Returns the coincidence if any item
    /// was chosen to repeat.
    pub(super) fn add_coincidences(&mut self, id: Id, column: &mut Column) -> Option<Coincidence> {
        let coincidence = self.coincidence_of(id)?;
        let word_copies = std::mem::take(&mut self.word_copies);
        if !word_copies.is_empty() {
            self.copy_words(id, &word_copies, coincidence.distance > 0, column);
            return Some(coincidence);
        }
        let range = self.solver.range_of(id);
        let is_number = self.generator.description.variables[id].is_number();
        let copies = self.copies(id, coincidence, column.cell_count(), Unit::Cell);
        for (cell, copy) in &copies {
            let original = match copy {
                Original::Own(earlier) => column.get(*earlier),
                Original::Cells(cells) => cells[0],
            };
            let distance = if is_number { self.rng.up_to(coincidence.distance) } else { 0 };
            let mut near = [
                original.saturating_add_unsigned(distance),
                original.saturating_sub_unsigned(distance),
            ];
            near.rotate_left(self.rng.below(2));
            if let Some(value) = near.into_iter().find(|&value| range.contains(value)) {
                column.set(*cell, value);
            }
        }
        (!copies.is_empty()).then_some(coincidence)
    }

    fn copy_words(
        &mut self,
        id: Id,
        copies: &[(usize, Original)],
        may_differ: bool,
        column: &mut Column,
    ) {
        let pool = self.pool(id, 2);
        for (item, copy) in copies {
            let letters = match copy {
                Original::Own(earlier) => &column.word(*earlier).collect(),
                Original::Cells(letters) => letters,
            };
            let cells = column.cells_of(*item);
            cells
                .clone()
                .zip(letters.iter().cycle())
                .for_each(|(cell, &letter)| column.set(cell, letter));
            if may_differ && !cells.is_empty() && self.rng.percent(50) {
                let drawn = pool.range.nth(self.rng.up_to(pool.range.span()));
                column.set(cells.start + self.rng.below(cells.len()), pool.cell(drawn));
            }
        }
    }

    /// Picks which of `count` items are repeats. Returns their indices in order, each with what it
    /// copies.
    fn copies(
        &self,
        id: Id,
        coincidence: Coincidence,
        count: usize,
        unit: Unit,
    ) -> Vec<(usize, Original)> {
        let block = self.generator.description.variables[id].block as u64;
        let rng = &mut Rng::new(coincidence.seed ^ self.test_seed ^ block);
        let donors = self.donors(id, coincidence.source, rng);
        let odd_one = rng.below(count);
        let mut copies = Vec::new();
        for item in 0..count {
            let is_chosen = match coincidence.share {
                Share::Percent(percent) => rng.percent(percent),
                Share::AllButOne => item != odd_one || count == 1,
                Share::One => item == odd_one,
            };
            let copy = match coincidence.source {
                _ if !is_chosen => None,
                _ if !donors.is_empty() => {
                    let donor = rng.pick(&donors);
                    let items =
                        if unit == Unit::Word { donor.item_count() } else { donor.cell_count() };
                    let place = if coincidence.source == Source::SamePlace {
                        item % items
                    } else {
                        rng.below(items)
                    };
                    Some(Original::Cells(if unit == Unit::Word {
                        donor.word(place).collect()
                    } else {
                        vec![donor.get(place)]
                    }))
                }
                Source::Previous => item.checked_sub(1).map(Original::Own),
                Source::Mirror => {
                    Some(count - 1 - item).filter(|&mirror| mirror < item).map(Original::Own)
                }
                _ => (item > 0).then(|| Original::Own(rng.below(item))),
            };
            copies.extend(copy.map(|copy| (item, copy)));
        }
        copies
    }

    /// The columns of other names, or of examples, that a source draws on. None of them is empty.
    fn donors(&self, id: Id, source: Source, rng: &mut Rng) -> Vec<&Column> {
        const MOST_DONORS: usize = 64;
        let description = &self.generator.description;
        let own = &description.variables[id];
        let kin = description.ids().filter(|&other| {
            let other = &description.variables[other];
            other.is_given() && is_of_one_kind(&own.domain, &other.domain)
        });
        match source {
            Source::Earlier | Source::Previous | Source::Mirror => Vec::new(),
            Source::OtherName | Source::SamePlace => {
                let columns =
                    kin.filter(|&other| other != id).map(|other| &self.solver.values[other]);
                let columns: Vec<&Column> =
                    columns.filter(|column| column.cell_count() > 0).collect();
                Vec::from_iter(columns.get(rng.below(columns.len())).copied())
            }
            Source::Example => {
                // Numbers of another name mean something else, but a word is a word anywhere.
                let kin: Vec<Id> = kin.filter(|&other| other == id || !own.is_number()).collect();
                let sections = self.examples.iter().flat_map(|example| &example.sections);
                let columns = sections.flat_map(|values| kin.iter().map(|&other| &values[other]));
                columns.filter(|column| column.cell_count() > 0).take(MOST_DONORS).collect()
            }
        }
    }
}
