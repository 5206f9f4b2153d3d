//! Passes for when no one change helps, but a smaller input with other values may still fail, as it
//! is with a greedy rule that is wrong. They are seeded, so they always propose the same.

use super::items::counts_in;
use super::letters::lettered_variables;
use super::numbers::{cells_of, free_variables, Cell, LARGEST_DIGIT};
use super::pass::Pass;
use super::removal::remove;
use super::renumber::Orphans;
use crate::base::random::Rng;
use crate::base::text::fingerprint;
use crate::format::analysis::Index;
use crate::format::column::Axis;
use crate::format::generate::{Band, InputGenerator, Recipe, Scale, Style};
use crate::format::instance::Instance;
use std::collections::BTreeSet;
use std::ops::Range;

/// How many tiny inputs are tried early on, and in all.
const FIRST_TINY: u64 = 60;
const ALL_TINY: u64 = 400;

/// Proposes the first few tiny inputs, which may save many steps.
pub fn some_tiny(pass: &mut Pass) {
    tiny(pass, 0..FIRST_TINY);
}

/// Proposes the rest of the tiny inputs, which are worth their runs once nothing else helps.
pub fn more_tiny(pass: &mut Pass) {
    tiny(pass, FIRST_TINY..ALL_TINY);
}

/// Proposes new inputs with a few items and one-digit values. They do not depend on the current
/// input, so each is run only once.
fn tiny(pass: &mut Pass, turns: Range<u64>) {
    const SIZES: [Scale; 5] =
        [Scale::Near(2), Scale::UpTo(1), Scale::Near(2), Scale::Near(3), Scale::UpTo(3)];
    const WIDTHS: [u128; 3] = [2, 4, 8];
    /// No tiny inputs are tried for an input above this size, which most likely fails for its size.
    const MOST_BYTES: usize = 5000;
    /// A tiny input is proposed only if it has at most this share of the current one's bytes. One
    /// that is barely shorter may be further from the smallest.
    const MOST_PERCENT: usize = 80;
    let generator = pass.generator;
    let bytes = pass.text.len();
    if bytes >= MOST_BYTES {
        return;
    }
    for turn in turns {
        pass.offer(|| {
            let mut rng = Rng::new(turn);
            let sizes = SIZES[turn as usize % SIZES.len()];
            let band = Band::near_zero(rng.pick(&WIDTHS));
            let mut recipe = Recipe::plain(&generator.description, sizes, Style::RANDOM);
            recipe.tests = Scale::UpTo(1);
            recipe.choices.iter_mut().for_each(|choice| choice.band = band);
            let new = generator.make_once(&recipe, &[], turn)?.input;
            (100 * new.len() < MOST_PERCENT * bytes).then_some(new)
        });
    }
}

/// Drops an item or two, and changes some values to ones that are small or already there.
pub fn shaken(pass: &mut Pass) {
    const TURNS: usize = 200;
    const MOST_BYTES: usize = 600;
    const CHANCES: [usize; 3] = [15, 40, 100];
    /// One turn in this many may drop nothing, and get shorter by its values alone.
    const MAY_KEEP_ALL_EVERY: usize = 4;
    let generator = pass.generator;
    let text = pass.text;
    if text.len() >= MOST_BYTES || pass.instance.sections.is_empty() {
        return;
    }
    for turn in 0..TURNS {
        pass.edit(|instance| {
            let mut rng = Rng::new(fingerprint((text, turn)));
            let chance = rng.pick(&CHANCES);
            let drops = rng.within(usize::from(!turn.is_multiple_of(MAY_KEEP_ALL_EVERY))..=2);
            let mut shaker = Shaker { generator, instance, rng, chance };
            for _ in 0..drops {
                shaker.drop_an_item();
            }
            shaker.redraw_numbers();
            shaker.redraw_letters();
            shaker.shorten_a_word();
            (instance.text(&generator.description).len() < text.len()).then_some(())
        });
    }
}

struct Shaker<'a> {
    generator: &'a InputGenerator,
    instance: &'a mut Instance,
    rng: Rng,
    /// The chance that each value is changed, in percent.
    chance: usize,
}

/// Where a new number comes from.
#[derive(Clone, Copy)]
enum Draw {
    Largest,
    Another,
    Digit,
    Smaller,
}

impl Shaker<'_> {
    fn any_section(&mut self) -> usize {
        let last = self.instance.sections.len() - 1;
        self.rng.within(last.min(1)..=last)
    }

    fn drop_an_item(&mut self) -> Option<()> {
        let section = self.any_section();
        let values = &mut self.instance.sections[section];
        let counts = counts_in(self.generator, values);
        let &(id, count) =
            counts.get(self.rng.below(counts.len())).filter(|(_, count)| *count > 1)?;
        let item = self.rng.below(count);
        let gone = item..item + 1;
        remove(self.generator, values, id, &[gone], self.rng.pick(&Orphans::ALL))
    }

    fn redraw_numbers(&mut self) {
        let draw = self.rng.pick(&[Draw::Largest, Draw::Another, Draw::Digit, Draw::Smaller]);
        // Indices often have rules to keep, so half of the time they stay.
        let are_indices_kept = self.rng.percent(50);
        for id in free_variables(self.generator) {
            let cells: Vec<Cell> = cells_of(self.instance, &[id]).collect();
            let others: Vec<i128> = cells.iter().map(|cell| cell.get(self.instance)).collect();
            for (cell, &old) in cells.into_iter().zip(&others) {
                if !self.rng.percent(self.chance) {
                    continue;
                }
                let new = match self.generator.arrangements[id].index {
                    Some(_) if are_indices_kept => old,
                    Some(index) => self.new_index(index, cell.section),
                    None => self.new_number(draw, old, &others),
                };
                cell.set(self.instance, new);
            }
        }
    }

    fn new_index(&mut self, index: Index, section: usize) -> i128 {
        let count = self.instance.sections[section][index.count].first().unwrap_or(1);
        index.first + self.rng.below(count.clamp(1, LARGEST_DIGIT) as usize) as i128
    }

    fn new_number(&mut self, draw: Draw, old: i128, others: &[i128]) -> i128 {
        const LARGEST_DRAWN: u128 = 5000;
        match draw {
            Draw::Largest => others.iter().copied().max().unwrap_or(old),
            Draw::Another => self.rng.pick(others),
            Draw::Digit => self.rng.below(LARGEST_DIGIT as usize + 1) as i128,
            Draw::Smaller => {
                self.rng.up_to(LARGEST_DRAWN.min(old.unsigned_abs() / 2)) as i128 * old.signum()
            }
        }
    }

    fn redraw_letters(&mut self) {
        let ids = lettered_variables(&self.generator.description);
        let cells: Vec<Cell> = cells_of(self.instance, &ids).collect();
        let codes: Vec<i128> = cells.iter().map(|cell| cell.get(self.instance)).collect();
        // A grid's one start and one goal must stay one each.
        let is_landmark = |&code: &i128| {
            u8::try_from(code).is_ok_and(|letter| letter.is_ascii_uppercase())
                && codes.iter().filter(|&&other| other == code).count() == 1
        };
        let common: BTreeSet<i128> =
            codes.iter().copied().filter(|code| !is_landmark(code)).collect();
        let common: Vec<i128> = common.into_iter().collect();
        for (cell, code) in cells.into_iter().zip(&codes) {
            if common.contains(code) && self.rng.percent(self.chance) {
                cell.set(self.instance, self.rng.pick(&common));
            }
        }
    }

    /// Drops a letter from a word whose length no formula gives.
    fn shorten_a_word(&mut self) {
        let description = &self.generator.description;
        let mut ids = lettered_variables(description);
        ids.retain(|&id| {
            description.variables[id].length().is_some() && description.stated_length(id).is_none()
        });
        let cells: Vec<Cell> = cells_of(self.instance, &ids).collect();
        let Some(&Cell { section, id, cell }) = cells.get(self.rng.below(cells.len())) else {
            return;
        };
        let values = &mut self.instance.sections[section];
        let gone = values[id].position_of(cell);
        values[id] = values[id].thinned(Axis::Letter, |at| {
            Axis::ALL.iter().any(|&axis| at.along(axis) != gone.along(axis))
        });
        if let Some(length) = description.variables[id].length() {
            values[length] = values[id].lengths();
        }
    }
}
