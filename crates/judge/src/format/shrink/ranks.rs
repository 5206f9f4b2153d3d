//! The place of each number among the different ones.

use crate::format::column::Column;

/// Some numbers in order, each once. A column holds them in a quarter of the memory.
pub struct Ranks(Column);

impl Ranks {
    pub fn of(numbers: impl Iterator<Item = i128>) -> Ranks {
        let mut sorted = Column::of_zeros(0);
        numbers.for_each(|number| sorted.push(number));
        sorted.sort(0..sorted.cell_count());
        let mut different = Column::of_zeros(0);
        let firsts =
            (0..sorted.cell_count()).filter(|&at| at == 0 || sorted.get(at - 1) != sorted.get(at));
        firsts.for_each(|at| different.push(sorted.get(at)));
        Ranks(different)
    }

    pub fn count(&self) -> usize {
        self.0.cell_count()
    }

    pub fn least(&self) -> i128 {
        self.0.first().unwrap_or(0)
    }

    /// How many of the numbers are below this one.
    pub fn below(&self, number: i128) -> usize {
        self.0.sorted_position(number)
    }
}
