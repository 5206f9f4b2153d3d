//! The values of one name in one test, stored flat so that a large input stays small in memory.

use std::cmp::Ordering;
use std::ops::Range;

/// Whole numbers, in 32 bits each until one needs more.
#[derive(Clone)]
enum Numbers {
    Narrow(Vec<i32>),
    Wide(Vec<i128>),
}

/// A level of a column: it has lines, a line has items, and an item that is a word has letters.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Axis {
    Line,
    Item,
    Letter,
}

impl Axis {
    pub const ALL: [Axis; 3] = [Axis::Line, Axis::Item, Axis::Letter];
}

/// The place of one cell in a column. Every index counts from 0.
#[derive(Clone, Copy, Default)]
pub struct Position {
    pub line: usize,
    /// The index of the item within its line.
    pub item: usize,
    /// The index of the letter within its word.
    pub letter: usize,
    /// The index of the cell within the whole column.
    pub cell: usize,
}

impl Position {
    pub fn along(self, axis: Axis) -> usize {
        match axis {
            Axis::Line => self.line,
            Axis::Item => self.item,
            Axis::Letter => self.letter,
        }
    }
}

/// The values of one name in one test, as lines of items. Each number or letter is one *cell*,
/// which holds the number, the letter's code, or the index of a word among its choices.
#[derive(Clone)]
pub struct Column {
    cells: Numbers,
    /// How many items there are up to the end of each line.
    line_ends: Vec<u32>,
    /// How many cells there are up to the end of each item. Empty unless the items are words.
    word_ends: Vec<u32>,
}

impl Default for Column {
    fn default() -> Column {
        Column { cells: Numbers::Narrow(Vec::new()), line_ends: Vec::new(), word_ends: Vec::new() }
    }
}

fn stretch(ends: &[u32], index: usize) -> Range<usize> {
    let start = index.checked_sub(1).map_or(0, |before| ends[before]);
    start as usize..ends[index] as usize
}

impl Column {
    pub fn of_one(number: i128) -> Column {
        let mut column = Column::default();
        column.begin_line();
        column.push(number);
        column
    }

    pub fn of_zeros(count: usize) -> Column {
        Column {
            cells: Numbers::Narrow(vec![0; count]),
            line_ends: vec![count as u32],
            word_ends: Vec::new(),
        }
    }

    /// Empties the column, and keeps its memory for the next test.
    pub fn clear(&mut self) {
        match &mut self.cells {
            Numbers::Narrow(cells) => cells.clear(),
            Numbers::Wide(cells) => cells.clear(),
        }
        self.line_ends.clear();
        self.word_ends.clear();
    }

    pub fn line_count(&self) -> usize {
        self.line_ends.len()
    }

    pub fn item_count(&self) -> usize {
        self.line_ends.last().map_or(0, |&end| end as usize)
    }

    pub fn cell_count(&self) -> usize {
        match &self.cells {
            Numbers::Narrow(cells) => cells.len(),
            Numbers::Wide(cells) => cells.len(),
        }
    }

    pub fn items_of(&self, line: usize) -> Range<usize> {
        stretch(&self.line_ends, line)
    }

    pub fn cells_of(&self, item: usize) -> Range<usize> {
        if self.word_ends.is_empty() {
            return item..item + 1;
        }
        stretch(&self.word_ends, item)
    }

    pub fn get(&self, cell: usize) -> i128 {
        match &self.cells {
            Numbers::Narrow(cells) => cells[cell].into(),
            Numbers::Wide(cells) => cells[cell],
        }
    }

    pub fn first(&self) -> Option<i128> {
        self.cells().next()
    }

    pub fn cells(&self) -> impl Iterator<Item = i128> + '_ {
        (0..self.cell_count()).map(|cell| self.get(cell))
    }

    /// The cells of one item.
    pub fn word(&self, item: usize) -> impl Iterator<Item = i128> + '_ {
        self.cells_of(item).map(|cell| self.get(cell))
    }

    /// The line that an item is on.
    pub fn line_of(&self, item: usize) -> usize {
        self.line_ends.partition_point(|&end| end as usize <= item)
    }

    pub fn position_of(&self, cell: usize) -> Position {
        let flat = if self.word_ends.is_empty() {
            cell
        } else {
            self.word_ends.partition_point(|&end| end as usize <= cell)
        };
        let line = self.line_of(flat);
        let item = flat - self.items_of(line).start;
        Position { line, item, letter: cell - self.cells_of(flat).start, cell }
    }

    /// Splits the column into the runs that lie along an axis: all its items, the items of each
    /// line, or the cells of each word.
    pub fn stretches(&self, axis: Axis) -> Vec<Range<usize>> {
        match axis {
            Axis::Line => std::iter::once(0..self.item_count()).collect(),
            Axis::Item => (0..self.line_count()).map(|line| self.items_of(line)).collect(),
            Axis::Letter => (0..self.item_count()).map(|item| self.cells_of(item)).collect(),
        }
    }

    pub fn positions(&self) -> impl Iterator<Item = Position> + '_ {
        (0..self.line_count()).flat_map(move |line| {
            self.items_of(line).enumerate().flat_map(move |(item, flat)| {
                let cells = self.cells_of(flat).enumerate();
                cells.map(move |(letter, cell)| Position { line, item, letter, cell })
            })
        })
    }

    pub fn set(&mut self, cell: usize, number: i128) {
        match (&mut self.cells, i32::try_from(number)) {
            (Numbers::Narrow(cells), Ok(narrow)) => cells[cell] = narrow,
            (Numbers::Wide(cells), _) => cells[cell] = number,
            (Numbers::Narrow(_), Err(_)) => {
                self.cells = Numbers::Wide(self.cells().collect());
                self.set(cell, number);
            }
        }
    }

    /// Copies some cells into a new column of one line.
    pub fn copy_of(&self, cells: Range<usize>) -> Column {
        let mut copy = Column::of_zeros(cells.len());
        cells.enumerate().for_each(|(place, cell)| copy.set(place, self.get(cell)));
        copy
    }

    pub fn swap(&mut self, first: usize, second: usize) {
        match &mut self.cells {
            Numbers::Narrow(cells) => cells.swap(first, second),
            Numbers::Wide(cells) => cells.swap(first, second),
        }
    }

    pub fn sort(&mut self, range: Range<usize>) {
        match &mut self.cells {
            Numbers::Narrow(cells) => cells[range].sort_unstable(),
            Numbers::Wide(cells) => cells[range].sort_unstable(),
        }
    }

    /// The index at which a number would be inserted, if the cells are sorted.
    pub fn sorted_position(&self, number: i128) -> usize {
        match &self.cells {
            Numbers::Narrow(cells) => cells.partition_point(|&cell| i128::from(cell) < number),
            Numbers::Wide(cells) => cells.partition_point(|&cell| cell < number),
        }
    }

    pub fn reverse(&mut self, range: Range<usize>) {
        match &mut self.cells {
            Numbers::Narrow(cells) => cells[range].reverse(),
            Numbers::Wide(cells) => cells[range].reverse(),
        }
    }

    pub fn begin_line(&mut self) {
        self.line_ends.push(self.item_count() as u32);
    }

    /// Adds an item to the last line.
    pub fn push(&mut self, number: i128) {
        self.push_cell(number);
        self.end_item();
    }

    pub fn push_word(&mut self, letters: impl Iterator<Item = i128>) {
        letters.for_each(|letter| self.push_cell(letter));
        self.word_ends.push(self.cell_count() as u32);
        self.end_item();
    }

    fn push_cell(&mut self, number: i128) {
        match &mut self.cells {
            Numbers::Narrow(cells) => cells.push(0),
            Numbers::Wide(cells) => cells.push(0),
        }
        self.set(self.cell_count() - 1, number);
    }

    fn end_item(&mut self) {
        *self.line_ends.last_mut().expect("a line was begun") += 1;
    }

    /// A copy with only some of its lines, items or letters.
    pub fn thinned(&self, axis: Axis, is_kept: impl Fn(Position) -> bool) -> Column {
        let mut thinned = Column::default();
        for line in 0..self.line_count() {
            let start = Position { line, ..Position::default() };
            if axis == Axis::Line && !is_kept(start) {
                continue;
            }
            thinned.begin_line();
            for (item, flat) in self.items_of(line).enumerate() {
                let start = Position { item, ..start };
                if axis == Axis::Item && !is_kept(start) {
                    continue;
                } else if self.word_ends.is_empty() {
                    thinned.push(self.get(flat));
                    continue;
                }
                let letters = self.word(flat).enumerate().filter(|&(letter, _)| {
                    axis != Axis::Letter || is_kept(Position { letter, ..start })
                });
                thinned.push_word(letters.map(|(_, code)| code));
            }
        }
        thinned
    }

    /// Builds a column with the same lines, in which `add` pushes the replacement for the item at
    /// each index.
    pub fn with_items(&self, mut add: impl FnMut(&mut Column, usize)) -> Column {
        let mut made = Column::default();
        for line in 0..self.line_count() {
            made.begin_line();
            self.items_of(line).for_each(|item| add(&mut made, item));
        }
        made
    }

    /// A column of the lengths of this one's words, in the same lines.
    pub fn lengths(&self) -> Column {
        self.with_items(|lengths, item| lengths.push(self.cells_of(item).len() as i128))
    }
}

/// The first index in a range that compares equal to an earlier one.
pub fn first_repeat(
    range: Range<usize>,
    compare: impl Fn(usize, usize) -> Ordering,
) -> Option<usize> {
    let mut order: Vec<u32> = range.map(|index| index as u32).collect();
    order.sort_by(|&first, &second| compare(first as usize, second as usize));
    let repeats =
        order.windows(2).filter(|pair| compare(pair[0] as usize, pair[1] as usize).is_eq());
    repeats.map(|pair| pair[1] as usize).min()
}
