//! Writes one part of one test of a grown input.

use super::fill::{Fill, Style};
use super::model::Model;
use super::survey::{Domain, Spelling};
use crate::search::format::{number, Slot};
use std::collections::BTreeMap;
use std::fmt::Write;

pub struct Page<'a> {
    pub model: &'a Model<'a>,
    pub part: usize,
    pub style: Style,
    pub seed: u64,
    /// Which row of the examples its first is modelled on.
    pub first_row: usize,
    /// The longest that a word may be.
    pub room: usize,
    /// The test's counts, and the numbers of its headers so far.
    pub slots: &'a mut BTreeMap<Slot, i128>,
}

/// One word to be written.
struct Cell<'a> {
    domain: Option<&'a Domain>,
    /// What an example has in its place.
    example: &'a str,
    /// `None` for text.
    value: Option<i128>,
}

impl Page<'_> {
    pub fn write(&mut self, text: &mut String) -> Option<()> {
        let (model, part, style) = (self.model, self.part, self.style);
        let (shape, examples) = (model.format.layout.parts[part], &model.rows[part]);
        let [rows, width, letters] = [Some(shape.rows), Some(shape.words), shape.letters]
            .map(|size| size?.given(|slot| self.slots.get(&slot).copied()));
        let (rows, mut pairs) = (rows?, BTreeMap::new());
        for row in 0..rows {
            let example = examples.get((self.first_row + row) % examples.len().max(1))?;
            let word =
                |column: usize| example.get(column % example.len().max(1)).map_or("0", |it| it);
            let width = width.unwrap_or(example.len());
            let cells = (0..width).map(|column| {
                let domain = model.domains.get(&model.format.field(part, word(0), column));
                let mut cell = Cell { domain, example: word(column), value: None };
                cell.value = self.value(&cell, (row, rows), (column, width));
                cell
            });
            let mut cells: Vec<Cell> = cells.collect();

            for column in (0..width).rev() {
                match cells[column].domain {
                    Some(&Domain::Indices { index, partner: Some(later), .. }) if later < width => {
                        let new = || {
                            style.shape.pairs(self.slots[&index.slot], self.seed ^ column as u64)
                        };
                        let (low, high) = pairs.entry(column).or_insert_with(new).next()?;
                        cells[column].value = Some(low + index.first);
                        cells[later].value = Some(high + index.first);
                    }
                    Some(&Domain::Numbers { range, below: Some((later, gap)) })
                        if later < width =>
                    {
                        let Some((a, b)) = cells[column].value.zip(cells[later].value) else {
                            continue;
                        };
                        let low = a.min(b).clamp(range.0, range.1.max(range.0));
                        (cells[column].value, cells[later].value) =
                            (Some(low), Some(a.max(b).max(low + gap)));
                    }
                    _ => {}
                }
            }
            for (column, cell) in cells.iter().enumerate() {
                text.push_str(if column > 0 { " " } else { "" });
                match (cell.value, cell.domain) {
                    (Some(value), _) => write!(text, "{value}").ok()?,
                    (_, Some(Domain::Letters(spelling))) => {
                        text.extend(self.word(spelling, cell.example, letters, (row, rows)))
                    }
                    _ => text.push_str(cell.example),
                }
            }
            text.push('\n');
        }
        Some(())
    }

    fn value(
        &mut self,
        cell: &Cell,
        (row, rows): (usize, usize),
        (column, width): (usize, usize),
    ) -> Option<i128> {
        let (layout, slot) = (&self.model.format.layout, Slot { part: self.part, column });
        let (is_symmetric, has_zero_diagonal) = self.model.matrices[self.part];
        let is_header = layout.is_header(self.part);
        let fill = if is_header { self.style.single } else { self.style.values };
        // A list or a matrix is filled as a whole, and any other table column by column.
        let (place, seed) = match layout.parts[self.part].words.slot() {
            Some(_) if is_symmetric => {
                ((row.min(column) * width + row.max(column), rows * width), self.seed)
            }
            // Each row of indices may have to be a permutation.
            Some(_) if matches!(cell.domain, Some(Domain::Indices { .. })) => {
                ((column, width), self.seed.wrapping_add(row as u64))
            }
            Some(_) => ((row * width + column, rows * width), self.seed),
            None => ((row, rows), self.seed.wrapping_add(7919 * column as u64)),
        };
        let range = match cell.domain {
            _ if has_zero_diagonal && row == column => (0, 0),
            Some(Domain::Indices { index, least, .. }) => {
                (*least, self.slots.get(&index.slot)? + index.first - 1)
            }
            Some(Domain::Numbers { range, .. }) => *range,
            _ => return self.slots.get(&slot).copied(),
        };
        let copy = number(cell.example).filter(|_| fill == Fill::Copied);
        let value = copy.map_or_else(|| fill.value(range, place, seed), |copy| copy.min(range.1));
        if is_header {
            self.slots.insert(slot, value);
        }
        Some(value)
    }

    fn word<'a>(
        &'a self,
        Spelling { alphabet, pins, lengths }: &'a Spelling,
        example: &'a str,
        given_length: Option<usize>,
        (row, rows): (usize, usize),
    ) -> impl Iterator<Item = char> + 'a {
        let fill = self.style.values;
        let length = given_length.unwrap_or(match fill {
            // Whole copies keep what is balanced so.
            Fill::Copied => {
                ((lengths.1 as usize).min(self.room) / example.len().max(1)).max(1) * example.len()
            }
            _ => {
                (self.style.single.value(*lengths, (row, rows), self.seed) as usize).min(self.room)
            }
        });
        let places = row * length..(row + 1) * length;
        places.zip(example.chars().cycle()).map(move |(place, copy)| {
            // The first pin goes first, the second last, and the others after the first.
            let pin = if place + 1 == rows * length { 1 } else { place + usize::from(place > 0) };
            let chosen =
                || fill.value((0, alphabet.len() as i128 - 1), (place, rows * length), self.seed);
            let copy = Some(copy).filter(|it| fill == Fill::Copied && alphabet.contains(it));
            pins.get(pin).copied().or(copy).unwrap_or_else(|| alphabet[chosen() as usize])
        })
    }
}
