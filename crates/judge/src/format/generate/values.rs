//! Fills a column as the recipe says, in a way that keeps the rules on the column as a whole: that
//! it is distinct, sorted, or one end of a graph's edges.

use super::builder::{Template, TestBuilder};
use super::coincidence::Coincidence;
use super::edges::{Edges, GraphRequest, Shape};
use super::fill::Fill;
use super::recipe::Band;
use crate::base::random::Rng;
use crate::format::analysis::{Pair, SortOrder};
use crate::format::column::{Axis, Column};
use crate::format::description::Meaning;
use crate::format::interval::Interval;
use crate::format::solve::Stuck;
use crate::format::term::Id;

/// A label names the fills of at most this many lists.
const LONGEST_LABEL: usize = 3;

/// What a variable's values are drawn from. A letter is drawn by its place among the letters.
pub struct ValuePool {
    pub range: Interval,
    letters: Option<Vec<i128>>,
}

impl ValuePool {
    pub fn cell(&self, drawn: i128) -> i128 {
        self.letters.as_ref().map_or(drawn, |letters| letters[drawn as usize])
    }

    fn spell_letters(&self, column: &mut Column) {
        if self.letters.is_some() {
            for cell in 0..column.cell_count() {
                column.set(cell, self.cell(column.get(cell)));
            }
        }
    }
}

impl TestBuilder<'_> {
    /// Proposes a value for each cell of one variable, and returns the pattern that they follow.
    /// The solver may still move a value to keep the rules.
    pub(super) fn propose_values(&mut self, id: Id, column: &mut Column) -> Result<Fill, Stuck> {
        let generator = self.generator;
        let variable = &generator.description.variables[id];
        let arrangement = &generator.arrangements[id];
        let fill = self.choice(id).fill;
        if column.cell_count() == 0 {
            self.word_copies.clear();
            return Ok(fill);
        } else if self.pool(id, 1).range.is_empty() {
            return Err(self.solver.narrowed(id).err().unwrap_or(variable.location));
        }
        let pair = generator.pairs.iter().find(|pair| pair.ends.contains(&id));
        let is_free = arrangement.distinct.is_none()
            && arrangement.sort_order.is_none()
            && pair.is_none_or(|pair| pair.graph.is_none());
        let is_shaped = !variable.is_scalar() || self.recipe.layout.shape == Shape::Widest;
        let is_mended = matches!(self.template, Template::Original(_));
        let template = self
            .copied(fill)
            .map(|template| &template[id])
            .filter(|template| template.cell_count() > 0);

        if let (Some(template), true) = (template, is_mended) {
            copy(template, column);
            return Ok(Fill::Copied);
        } else if generator.sizes.contains(&id) || matches!(variable.meaning, Meaning::Length(_)) {
            self.propose_sizes(id, column);
            return Ok(Fill::Copied);
        } else if let (Some(template), true) = (template, is_free) {
            copy(template, column);
        } else if let (Some(pair), true) = (pair, is_shaped) {
            self.propose_pair(pair, id, column);
            if self.recipe.layout.shape == Shape::Random {
                self.add_coincidences(id, column);
            }
            return Ok(Fill::Random);
        } else if let Some(group) = generator.tuple_of(id) {
            self.propose_tuples(group, fill, id, column);
        } else if self.take_pending(id, column) {
            return Ok(Fill::Falling); // These are the weights that the edges' shape asks for.
        } else {
            self.propose_alone(id, fill, column);
        }
        let coincidence = self.add_coincidences(id, column);
        if let Some(sort_order) = arrangement.sort_order {
            sort(column, sort_order, variable.length().is_some());
        }
        if variable.is_given() && !variable.is_scalar() && self.label.len() < LONGEST_LABEL {
            let fill = if fill == Fill::Copied && template.is_none() { Fill::Random } else { fill };
            self.label.push(self.in_words(id, fill, coincidence));
        }
        Ok(fill)
    }

    /// Describes a list's values for a label, as in `A sorted from 5 to 9`.
    fn in_words(&self, id: Id, fill: Fill, coincidence: Option<Coincidence>) -> String {
        let variable = &self.generator.description.variables[id];
        let mut words = format!("{} {}", variable.name, fill.name());
        let range = self.solver.range_of(id);
        let band = self.choice(id).band.within(range, 2);
        let is_widened = self.generator.arrangements[id].distinct.is_some();
        if variable.is_number() && band != range && !is_widened && fill != Fill::Copied {
            words += " from ";
            variable.domain.write(band.least, &mut words);
            words += " to ";
            variable.domain.write(band.most, &mut words);
        }
        words.extend(coincidence.map(|coincidence| format!(" {}", coincidence.words())));
        words
    }

    /// The values that a variable's cells are drawn from. Its band is widened to `needed` values,
    /// and a letter that a rule makes rare is left out.
    pub(super) fn pool(&self, id: Id, needed: usize) -> ValuePool {
        let range = self.solver.range_of(id);
        let choice = self.choice(id);
        let Some(alphabet) = self.generator.description.variables[id].domain.alphabet() else {
            return ValuePool { range: choice.band.within(range, needed), letters: None };
        };
        let mut letters: Vec<i128> = alphabet.iter().map(|&letter| letter as i128).collect();
        letters.retain(|&code| range.contains(code));
        let rare = self.rare_cells(id);
        if letters.iter().any(|code| !rare.contains(code)) {
            letters.retain(|code| !rare.contains(code));
        }
        if choice.are_letters_shuffled && !choice.fill.is_of_the_whole_range() {
            letters = Rng::new(self.test_seed).shuffled(letters);
        }
        let band = Band {
            middle: choice.band.middle.rem_euclid(letters.len().max(1) as i128),
            ..choice.band
        };
        let range = band.within(Interval::new(0, letters.len() as i128 - 1), needed);
        ValuePool { range, letters: Some(letters) }
    }

    /// Proposes the values of a count that each line has, or writes down one that `choose_sizes`
    /// has fixed.
    fn propose_sizes(&mut self, id: Id, column: &mut Column) {
        let least = self.shortest_for_distinct_words(id, column.cell_count());
        for cell in 0..column.cell_count() {
            let goal = self.goal_of_size(id, cell).max(least);
            column.set(cell, self.solver.range_of(id).nearest(goal));
        }
        if let Meaning::Length(word) = self.generator.description.variables[id].meaning {
            self.choose_word_copies(word, column);
        }
        if column.cell_count() > 1 {
            self.fit_room(id, column);
        }
    }

    fn shortest_for_distinct_words(&self, length: Id, words: usize) -> i128 {
        let Meaning::Length(word) = self.generator.description.variables[length].meaning else {
            return 0;
        };
        let arrangement = &self.generator.arrangements[word];
        if arrangement.distinct.as_ref().is_none_or(|(_, axis)| *axis == Axis::Letter) {
            return 0;
        }
        digits_for(words, self.pool(word, 2).range.span() + 1).into()
    }

    fn take_pending(&mut self, id: Id, column: &mut Column) -> bool {
        let Some(index) = self.pending.iter().position(|(other, _)| *other == id) else {
            return false;
        };
        let (_, proposed) = self.pending.swap_remove(index);
        if proposed.cell_count() > 0 {
            copy(&proposed, column);
        }
        true
    }

    fn propose_pair(&mut self, pair: &Pair, id: Id, column: &mut Column) {
        if self.take_pending(id, column) {
            return;
        }
        let variables = &self.generator.description.variables;
        let range = self.vertices(pair, column.cell_count());
        let layout = self.recipe.layout;
        let request = GraphRequest {
            pair,
            shape: layout.shape,
            vertices: range.span().min(usize::MAX as u128 / 2) as usize + 1,
            count: column.cell_count(),
            is_shuffled: layout.is_shuffled && !variables[id].is_scalar(),
            reach: layout.reach,
        };
        let weight = self.weight_of(pair);
        let weight_range =
            weight.map_or(Interval::new(1, i128::MAX), |weight| self.solver.range_of(weight));
        let Edges { ends: edges, weights } = request.edges(weight_range, &mut self.rng);
        for (side, end) in pair.ends.into_iter().enumerate() {
            let mut proposed = Column::of_zeros(edges.len());
            for (cell, edge) in edges.iter().enumerate() {
                proposed.set(cell, range.nth(edge[side] as u128));
            }
            self.pending.push((end, proposed));
        }
        if let (Some(weight), false) = (weight, weights.is_empty()) {
            let mut proposed = Column::of_zeros(edges.len());
            for cell in 0..edges.len() {
                proposed.set(cell, weights.get(cell).copied().unwrap_or(weight_range.most));
            }
            self.pending.push((weight, proposed));
        }
        self.take_pending(id, column);
        if !variables[id].is_scalar() {
            let [from, to] = pair.ends.map(|end| &variables[end].name);
            self.label.push(format!("({from}, {to}) {}", request.shape_made().name()));
        }
    }

    /// The variable that is taken for an edge's weight: the first number after its ends on the
    /// line.
    fn weight_of(&self, pair: &Pair) -> Option<Id> {
        let description = &self.generator.description;
        let last_end = pair.ends[0].max(pair.ends[1]);
        description.in_block(description.variables[last_end].block).find(|&id| {
            let variable = &description.variables[id];
            id > last_end
                && variable.is_number()
                && variable.list.is_none()
                && description.is_free_number(id)
        })
    }

    fn vertices(&self, pair: &Pair, edges: usize) -> Interval {
        if let Some(graph) = &pair.graph {
            let count = self.solver.scope().exact(&graph.vertices).unwrap_or(1).max(1);
            return Interval::new(graph.first, graph.first.saturating_add(count - 1));
        }
        let [from, to] = pair.ends.map(|end| self.solver.range_of(end));
        let both = Interval::between(from.least.min(to.least), from.most.max(to.most));
        self.choice(pair.ends[0]).band.within(both, if pair.kind.is_simple { edges + 1 } else { 2 })
    }

    /// Proposes distinct tuples for a group of variables. It draws distinct numbers, and takes each
    /// one's digits for a tuple.
    fn propose_tuples(&mut self, group: &[Id], fill: Fill, id: Id, column: &mut Column) {
        /// The numbers must fit in 128 bits.
        const BITS: usize = 120;
        if self.take_pending(id, column) {
            return;
        }
        let count = column.cell_count();
        let pools: Vec<ValuePool> = group.iter().map(|&member| self.pool(member, count)).collect();
        let widest = 1 << (BITS / group.len());
        let bases: Vec<i128> =
            pools.iter().map(|pool| pool.range.span().min(widest - 1) as i128 + 1).collect();
        let mut codes = Column::of_zeros(count);
        let all = Interval::new(0, bases.iter().product::<i128>() - 1);
        fill.apply_distinct(&mut codes, 0..count, all, &mut self.rng);
        let mut unit = all.most + 1;
        for ((&member, pool), base) in group.iter().zip(&pools).zip(bases) {
            unit /= base;
            let mut proposed = Column::of_zeros(count);
            if !pool.range.is_empty() {
                for (cell, code) in codes.cells().enumerate() {
                    proposed.set(cell, pool.cell(pool.range.least + code / unit % base));
                }
            }
            self.pending.push((member, proposed));
        }
        self.take_pending(id, column);
    }

    fn propose_alone(&mut self, id: Id, fill: Fill, column: &mut Column) {
        let variable = &self.generator.description.variables[id];
        let distinct =
            self.generator.arrangements[id].distinct.as_ref().filter(|(group, _)| group[0] == id);
        let axis = distinct.map(|(_, axis)| *axis);
        let has_distinct_words =
            variable.length().is_some() && axis.is_some_and(|axis| axis != Axis::Letter);
        let stretches =
            if has_distinct_words { None } else { axis.map(|axis| column.stretches(axis)) };
        let longest = stretches.iter().flatten().map(|stretch| stretch.len()).max();
        let pool = self.pool(id, longest.unwrap_or(1) + 1);
        match stretches {
            Some(stretches) => {
                for stretch in stretches {
                    fill.apply_distinct(column, stretch, pool.range, &mut self.rng);
                }
            }
            // Names with one range then have one value, as in a jury's test where all is the same.
            None if fill == Fill::Equal && !variable.is_scalar() => fill.apply(
                column,
                0..column.cell_count(),
                pool.range,
                &mut Rng::new(self.test_seed),
            ),
            None => fill.apply(column, 0..column.cell_count(), pool.range, &mut self.rng),
        }
        if has_distinct_words {
            self.give_distinct_endings(column, pool.range.span() + 1, fill);
        }
        pool.spell_letters(column);
    }

    fn give_distinct_endings(&mut self, column: &mut Column, letters: u128, fill: Fill) {
        let words = column.item_count();
        let digits = digits_for(words, letters);
        let mut codes = Column::of_zeros(words);
        let all = Interval::new(0, letters.pow(digits) as i128 - 1);
        fill.apply_distinct(&mut codes, 0..words, all, &mut self.rng);
        for (word, mut code) in codes.cells().enumerate() {
            for cell in column.cells_of(word).rev().take(digits as usize) {
                column.set(cell, code % letters as i128);
                code /= letters as i128;
            }
        }
    }
}

/// How many digits it takes to number `things` things in this base.
fn digits_for(things: usize, base: u128) -> u32 {
    (things.saturating_sub(1) as u128).checked_ilog(base).map_or(1, |log| log + 1)
}

/// Copies a template's cells, item by item and letter by letter, and starts again where it runs
/// out.
fn copy(template: &Column, column: &mut Column) {
    for item in 0..column.item_count() {
        let letters = template.cells_of(item % template.item_count());
        for (cell, original) in column.cells_of(item).zip(letters.cycle()) {
            column.set(cell, template.get(original));
        }
    }
}

fn sort(column: &mut Column, sort_order: SortOrder, has_words: bool) {
    let stretches = column.stretches(sort_order.axis);
    if !has_words || sort_order.axis == Axis::Letter {
        for stretch in stretches {
            column.sort(stretch.clone());
            if sort_order.is_falling {
                column.reverse(stretch);
            }
        }
        return;
    }
    let mut order: Vec<usize> = (0..column.item_count()).collect();
    for stretch in stretches {
        order[stretch.clone()]
            .sort_by(|&first, &second| column.word(first).cmp(column.word(second)));
        if sort_order.is_falling {
            order[stretch].reverse();
        }
    }
    *column = column.with_items(|sorted, item| sorted.push_word(column.word(order[item])));
}
