//! Builds one test, block by block. Values are first proposed for a whole column, and then each
//! cell is moved to the nearest value that the rules allow.

use super::coincidence::Original;
use super::fill::Fill;
use super::generator::InputGenerator;
use super::recipe::{Choice, Recipe};
use crate::base::random::Rng;
use crate::format::column::{Column, Position};
use crate::format::description::Meaning;
use crate::format::instance::{Instance, Values};
use crate::format::interval::Interval;
use crate::format::scope::on_line;
use crate::format::solve::{Solver, Stuck, Use};
use crate::format::term::{Id, Term};
use std::borrow::Cow;
use std::ops::Range;

/// Once an input has cost the solver this many steps, each further test gets only a few, and so is
/// small.
const STEPS_FOR_LARGE_TESTS: usize = 20_000_000;
const STEPS_FOR_A_SMALL_TEST: usize = 50_000;

/// Existing values that new ones are modelled on. `T` is a whole input, or one section of it.
pub enum Template<'a, T> {
    None,
    /// They are copied only where the recipe's fill says so.
    Example(&'a T),
    /// They are all copied, and changed no more than the rules demand.
    Original(&'a T),
}

// Deriving these would ask the same of `T`.
impl<T> Copy for Template<'_, T> {}
impl<T> Clone for Template<'_, T> {
    fn clone(&self) -> Self {
        *self
    }
}

/// A test that is being made. `sizes`, `values`, `copies` and `totals` have the rest of its methods.
pub struct TestBuilder<'a> {
    pub generator: &'a InputGenerator,
    pub solver: Solver<'a>,
    pub recipe: Cow<'a, Recipe>,
    pub examples: &'a [Instance],
    pub template: Template<'a, Values>,
    pub rng: Rng,
    /// A seed that is new for each test, and the same for all its variables.
    pub test_seed: u64,
    /// Whether a test is being built, and not the lines before the tests. Those are the whole input
    /// if it has no tests.
    pub is_in_a_test: bool,
    /// The most bytes that this test may have.
    pub room: usize,
    /// How many cells have been laid out, in all attempts.
    pub work: usize,
    /// The solver's count of steps at which the current try gives up.
    pub most_steps: usize,
    /// Values that were proposed for later variables together with an earlier one's, such as the
    /// other ends of edges.
    pub pending: Vec<(Id, Column)>,
    /// The words that are to repeat others, for the variable whose lengths were chosen last.
    pub word_copies: Vec<(usize, Original)>,
    /// Phrases that say how each list was filled, for the input's label.
    pub label: Vec<String>,
}

impl<'a> TestBuilder<'a> {
    pub fn make(&mut self, blocks: Range<usize>) -> Result<(), Stuck> {
        self.most_steps =
            STEPS_FOR_LARGE_TESTS.max(self.solver.steps.get() + STEPS_FOR_A_SMALL_TEST);
        self.pending.clear();
        self.word_copies.clear();
        self.label.clear();
        self.test_seed = self.rng.bits();
        self.choose_sizes(blocks.clone())?;
        blocks.into_iter().try_for_each(|block| self.block(block))
    }

    fn block(&mut self, block: usize) -> Result<(), Stuck> {
        let description = &self.generator.description;
        self.choose_kinds(block)?;
        // A length comes before its word.
        let given = description.in_block(block).filter(|&id| {
            matches!(description.variables[id].meaning, Meaning::Given | Meaning::ListLength)
        });
        let in_order =
            given.flat_map(|id| description.variables[id].length().into_iter().chain([id]));
        // What stands once on each line is made line by line, so that a rule can relate two lines.
        let (by_line, others): (Vec<Id>, Vec<Id>) = in_order.partition(|&id| {
            let variable = &description.variables[id];
            variable.is_repeated && variable.list.is_none() && variable.length().is_none()
        });
        self.columns(&by_line)?;
        others.into_iter().try_for_each(|id| self.columns(&[id]))?;
        description
            .check_block(&mut self.solver.values, block)
            .map_err(|violation| violation.rule)?;
        description.in_block(block).for_each(|id| self.solver.unfinished.settled[id] = usize::MAX);
        Ok(())
    }

    /// Works out a count of lines or items. Fails with `stuck` if it is not known yet, or is too
    /// large.
    fn count(&self, term: &Term, line: usize, stuck: Stuck) -> Result<usize, Stuck> {
        let count = self.solver.scope().at(on_line(line)).exact(term).ok_or(stuck)?;
        usize::try_from(count).ok().filter(|&count| count <= self.room).ok_or(stuck)
    }

    fn choose_kinds(&mut self, index: usize) -> Result<(), Stuck> {
        let block = &self.generator.description.blocks[index];
        let lines = self.count(&block.line_count(), 0, block.location)?;
        let kinds = block.kinds.len();
        let mut chosen = vec![0; lines];
        if kinds > 1 {
            let fill = self.recipe.kinds;
            if let Some(template) =
                self.copied(fill).filter(|template| !template.kinds[index].is_empty())
            {
                chosen = template.kinds[index].iter().copied().cycle().take(lines).collect();
            } else {
                chosen = self.filled_kinds(fill, lines, kinds);
            }
        }
        self.solver.values.kinds[index] = chosen;
        Ok(())
    }

    fn filled_kinds(&mut self, fill: Fill, lines: usize, kinds: usize) -> Vec<u8> {
        let mut column = Column::of_zeros(lines);
        fill.apply(&mut column, 0..lines, Interval::new(0, kinds as i128 - 1), &mut self.rng);
        let mut chosen: Vec<u8> = column.cells().map(|kind| kind as u8).collect();
        // Updates with no query after them show nothing.
        if lines > 2 * kinds && !fill.is_random() {
            chosen.splice(lines - kinds.., 0..kinds as u8);
        }
        chosen
    }

    /// The values to copy for a variable with this fill, if the template has any.
    pub fn copied(&self, fill: Fill) -> Option<&'a Values> {
        match self.template {
            Template::Original(values) => Some(values),
            Template::Example(values) if fill == Fill::Copied => Some(values),
            Template::Example(_) | Template::None => None,
        }
    }

    fn columns(&mut self, ids: &[Id]) -> Result<(), Stuck> {
        if ids.is_empty() {
            return Ok(());
        }
        self.solver.narrow()?;
        let mut cells = Vec::new();
        for &id in ids {
            let mut column = self.lay_out(id)?;
            let fill = self.propose_values(id, &mut column)?;
            self.fit_sums(id, &mut column);
            self.solver.values[id] = column;
            cells.push(Cells {
                id,
                uses: self.solver.network.for_cells(id),
                is_random: fill.is_random(),
            });
        }
        for line in 0..self.solver.values[ids[0]].line_count() {
            cells.iter().try_for_each(|cells| self.settle_line(cells, line))?;
        }
        for Cells { id, uses, .. } in cells {
            self.solver.unfinished.settled[id] = usize::MAX;
            self.keep_counts(id, &uses);
        }
        Ok(())
    }

    /// A column of zeros with the right lines, items and letters.
    fn lay_out(&mut self, id: Id) -> Result<Column, Stuck> {
        let description = &self.generator.description;
        let variable = &description.variables[id];
        let kinds = &description.blocks[variable.block].kinds;
        let has_it: Vec<bool> = kinds.iter().map(|kind| description.is_in_kind(id, kind)).collect();
        let length = variable.list.as_ref().map(|list| list.length());
        let most_cells = self.room / self.generator.arrangements[id].width + 1;
        let mut column = Column::default();
        for (line, &kind) in self.solver.values.kinds[variable.block].iter().enumerate() {
            column.begin_line();
            let items = match &length {
                _ if !has_it[usize::from(kind)] => 0,
                Some(length) => self.count(length, line, variable.location)?,
                None => 1,
            };
            for _ in 0..items {
                let letters = variable
                    .length()
                    .map(|lengths| self.solver.values[lengths].get(column.item_count()));
                if column.cell_count() as i128 + letters.unwrap_or(1) > most_cells as i128 {
                    self.work += most_cells;
                    return Err(variable.location);
                }
                match letters {
                    Some(letters) => column.push_word((0..letters).map(|_| 0)),
                    None => column.push(0),
                }
            }
        }
        self.work += column.cell_count();
        Ok(column)
    }

    fn settle_line(&mut self, cells: &Cells, line: usize) -> Result<(), Stuck> {
        let id = cells.id;
        for (item, flat) in self.solver.values[id].items_of(line).enumerate() {
            for (letter, cell) in self.solver.values[id].cells_of(flat).enumerate() {
                let value = self.settled(cells, Position { line, item, letter, cell })?;
                self.solver.values[id].set(cell, value);
                self.solver.unfinished.settled[id] = cell + 1;
            }
        }
        Ok(())
    }

    fn settled(&mut self, cells: &Cells, position: Position) -> Result<i128, Stuck> {
        let solver = &self.solver;
        let variable = &self.generator.description.variables[cells.id];
        let range = solver.range_of(cells.id);
        let objection = |range: Interval| solver.objection(&cells.uses, position, range);
        let mut proposed = solver.values[cells.id].get(position.cell);
        let stuck = objection(Interval::only(proposed));
        if stuck.is_none() && range.contains(proposed) {
            return Ok(proposed);
        }
        let stuck = stuck.unwrap_or(variable.location);
        if let Some(alphabet) = variable.domain.alphabet() {
            let start = if cells.is_random { self.rng.below(alphabet.len()) } else { 0 };
            let mut codes =
                alphabet[start..].iter().chain(&alphabet[..start]).map(|&letter| letter as i128);
            let is_allowed =
                |&code: &i128| range.contains(code) && objection(Interval::only(code)).is_none();
            return codes.find(is_allowed).ok_or(stuck);
        }
        let room = solver.room_for(cells.id, &cells.uses, position);
        if cells.is_random && !room.is_empty() {
            let likely = self.choice(cells.id).band.within(room, 1);
            proposed = likely.nth(self.rng.up_to(likely.span()));
        }
        let keeps = |range: Interval| objection(range).is_none();
        // A search that has given up ends on a value that breaks a rule.
        let kept = solver
            .nearest_kept(proposed, room, keeps)
            .filter(|&value| keeps(Interval::only(value)));
        kept.filter(|_| solver.steps.get() <= self.most_steps).ok_or(stuck)
    }

    pub fn choice(&self, id: Id) -> Choice {
        self.recipe.choices[id]
    }
}

/// A column whose cells are being moved to values that keep the rules.
struct Cells<'a> {
    id: Id,
    uses: Vec<&'a Use>,
    is_random: bool,
}
