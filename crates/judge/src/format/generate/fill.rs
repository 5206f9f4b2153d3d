//! The ways to fill a list or a grid with values.

use super::collisions::HashTable;
use crate::base::random::Rng;
use crate::format::column::Column;
use crate::format::interval::Interval;
use std::ops::Range;

/// A pattern of values.
#[derive(Clone, Copy, PartialEq)]
pub enum Fill {
    Smallest,
    Largest,
    /// One random value everywhere.
    Equal,
    Random,
    /// Random, with every number of digits as likely.
    AnyLength,
    /// Random, with one value the likeliest and each next one rarer by a fixed factor.
    Uneven,
    /// Squares, powers of two and of ten, and the numbers next to those.
    Landmarks,
    /// Up by ones from the smallest.
    Counting,
    /// Spread over the range, and all different where it is wide enough.
    Rising,
    Falling,
    Shuffled,
    /// Rising to the middle and then falling, on which quicksort with a middle pivot is slowest.
    Hill,
    Alternating,
    /// A few random values, over and over.
    Periodic,
    /// Two values in the order `abbabaab...`, whose halves no hash modulo 2^64 tells apart.
    ThueMorse,
    /// No higher than its own place, as a parent in a tree is.
    Earlier,
    /// One long way through a grid. Its floor is the smallest value or the next, at random.
    Corridor,
    /// As in an example, over and over.
    Copied,
    Colliding(HashTable),
}

impl Fill {
    /// The fills that a recipe may choose for a list.
    pub const PATTERNS: [Fill; 18] = [
        Fill::Random,
        Fill::Smallest,
        Fill::Largest,
        Fill::Equal,
        Fill::AnyLength,
        Fill::Uneven,
        Fill::Landmarks,
        Fill::Counting,
        Fill::Rising,
        Fill::Falling,
        Fill::Shuffled,
        Fill::Hill,
        Fill::Alternating,
        Fill::Periodic,
        Fill::ThueMorse,
        Fill::Earlier,
        Fill::Corridor,
        Fill::Copied,
    ];
    /// The fills that a recipe may choose for the kinds of a block's lines, such as all the updates
    /// before all the queries.
    pub const OF_KINDS: [Fill; 6] =
        [Fill::Uneven, Fill::Uneven, Fill::Rising, Fill::Falling, Fill::Alternating, Fill::Equal];

    pub fn name(self) -> String {
        let name = match self {
            Fill::Smallest => "all smallest",
            Fill::Largest => "all largest",
            Fill::Equal => "all equal",
            Fill::Random | Fill::AnyLength | Fill::Earlier => "random",
            Fill::Uneven => "mostly one value",
            Fill::Landmarks => "near squares and powers",
            Fill::Counting => "counting up",
            Fill::Rising => "sorted",
            Fill::Falling => "reversed",
            Fill::Shuffled => "shuffled",
            Fill::Hill => "rising and then falling",
            Fill::Alternating => "alternating",
            Fill::Periodic => "periodic",
            Fill::ThueMorse => "a Thue-Morse word",
            Fill::Corridor => "a winding corridor",
            Fill::Copied => "as in an example",
            Fill::Colliding(table) => return format!("colliding in {}", table.name()),
        };
        name.into()
    }

    /// Whether a value that a rule refuses is better drawn again than moved to the nearest.
    pub fn is_random(self) -> bool {
        matches!(
            self,
            Fill::Random | Fill::AnyLength | Fill::Uneven | Fill::Shuffled | Fill::Earlier
        )
    }

    /// Whether the fill needs a variable's whole range, as "all largest" does, and so ignores the
    /// band.
    pub fn is_of_the_whole_range(self) -> bool {
        matches!(
            self,
            Fill::Smallest
                | Fill::Largest
                | Fill::AnyLength
                | Fill::Landmarks
                | Fill::Earlier
                | Fill::Corridor
        )
    }

    /// Sets some cells of a column to numbers of a range.
    pub fn apply(self, column: &mut Column, cells: Range<usize>, range: Interval, rng: &mut Rng) {
        match self {
            Fill::Equal => repeat(1, column, cells, range, rng),
            Fill::Periodic => repeat(2 + rng.log_up_to(30) as usize, column, cells, range, rng),
            Fill::Uneven => fill_unevenly(column, cells, range, rng),
            Fill::ThueMorse => {
                let first = rng.below(2) as u32;
                for (place, cell) in cells.enumerate() {
                    column.set(cell, range.nth(((first + place.count_ones()) % 2).into()));
                }
            }
            Fill::Corridor => {
                let is_floor_smallest = rng.percent(60);
                for cell in cells {
                    column.set(
                        cell,
                        range.nth(u128::from(is_corridor(column, cell) != is_floor_smallest)),
                    );
                }
            }
            Fill::Colliding(table) => match table.colliding_keys(range, cells.len()) {
                Some(keys) => cells.zip(keys).for_each(|(cell, key)| column.set(cell, key)),
                None => Fill::Random.apply(column, cells, range, rng),
            },
            Fill::Shuffled => {
                Fill::Rising.apply(column, cells.clone(), range, rng);
                shuffle(column, cells, rng);
            }
            _ => {
                for (place, cell) in cells.clone().enumerate() {
                    column.set(cell, self.value(range, place, cells.len(), rng));
                }
            }
        }
    }

    pub fn one_value(self, range: Interval, rng: &mut Rng) -> i128 {
        self.value(range, 0, 1, rng)
    }

    /// The value at one place of a list of `count`, for the fills in which that depends on the
    /// place alone.
    fn value(self, range: Interval, place: usize, count: usize, rng: &mut Rng) -> i128 {
        let span = range.span();
        range.nth(match self {
            Fill::Smallest => 0,
            Fill::Largest => span,
            Fill::AnyLength => return of_any_length(range, rng),
            Fill::Landmarks => return landmark(range, rng),
            Fill::Counting => place as u128,
            Fill::Rising => spread(span, place, count),
            Fill::Falling => spread(span, count - 1 - place, count),
            Fill::Hill => spread(span, rank_on_a_hill(place, count), count),
            Fill::Alternating => (place % 2) as u128 * span,
            Fill::Earlier => rng.up_to(place as u128),
            _ => rng.up_to(span),
        })
    }

    /// Fills some cells as `apply` does, but with no value twice, where the range has enough.
    pub fn apply_distinct(
        self,
        column: &mut Column,
        cells: Range<usize>,
        range: Interval,
        rng: &mut Rng,
    ) {
        // Sorted values that may repeat become distinct when each is raised by its place.
        let slack = range.span().saturating_sub(cells.len().saturating_sub(1) as u128);
        self.apply(column, cells.clone(), Interval::new(range.least, range.nth(slack)), rng);
        column.sort(cells.clone());
        for (place, cell) in cells.clone().enumerate() {
            column.set(cell, range.nearest(column.get(cell).saturating_add(place as i128)));
        }
        match self {
            Fill::Smallest | Fill::Counting | Fill::Rising => {}
            Fill::Largest | Fill::Falling => column.reverse(cells),
            Fill::Hill | Fill::Alternating | Fill::Periodic => self.rearrange(column, cells),
            _ => shuffle(column, cells, rng),
        }
    }

    /// Puts sorted values in this fill's order.
    fn rearrange(self, column: &mut Column, cells: Range<usize>) {
        let count = cells.len();
        let sorted = column.copy_of(cells.clone());
        for (place, cell) in cells.enumerate() {
            let rank = match self {
                Fill::Hill => rank_on_a_hill(place, count),
                Fill::Alternating if place % 2 == 0 => place / 2,
                Fill::Alternating => count - 1 - place / 2,
                // A permutation in this order is one long cycle.
                _ => (place + 1) % count,
            };
            column.set(cell, sorted.get(rank));
        }
    }
}

/// The rank of the value at one place of a list that rises and then falls. The even ranks rise, and
/// the odd ones fall.
fn rank_on_a_hill(place: usize, count: usize) -> usize {
    if 2 * place < count {
        return 2 * place;
    }
    2 * (count - place) - 1
}

fn repeat(period: usize, column: &mut Column, cells: Range<usize>, range: Interval, rng: &mut Rng) {
    for (place, cell) in cells.enumerate() {
        let value = if place < period {
            range.nth(rng.up_to(range.span()))
        } else {
            column.get(cell - period)
        };
        column.set(cell, value);
    }
}

/// Fills cells mostly with one value, and ever more rarely with the next ones. That gives a grid
/// its density, and a word letters of uneven weights.
fn fill_unevenly(column: &mut Column, cells: Range<usize>, range: Interval, rng: &mut Rng) {
    const NEXT_ONE_PERCENTS: [usize; 8] = [1, 3, 10, 20, 25, 35, 45, 70];
    let percent = rng.pick(&NEXT_ONE_PERCENTS);
    let span = range.span();
    let anywhere = rng.up_to(span);
    let likeliest = rng.pick(&[0, span, anywhere]);
    for cell in cells {
        let mut offset = likeliest;
        let mut steps = 0;
        while steps < span && rng.percent(percent) {
            offset = if offset == span { 0 } else { offset + 1 };
            steps += 1;
        }
        column.set(cell, range.nth(offset));
    }
}

/// A square or a power of two or of ten, or one off from that. There a square root or a logarithm in
/// floating point is first wrong, and a type or a buffer is first too small.
pub fn landmark(range: Interval, rng: &mut Rng) -> i128 {
    let near = rng.pick(&[Fill::Random, Fill::AnyLength, Fill::Largest]).one_value(range, rng);
    let size = near.unsigned_abs().clamp(1, i128::MAX as u128) as i128;
    let mark = match rng.below(5) {
        0 | 1 => size.isqrt().pow(2),
        2 | 3 => 1 << size.ilog2(),
        _ => 10i128.pow(size.ilog10()),
    };
    range.nearest((mark + rng.pick(&[-1, -1, 0, 0, 1])) * near.signum())
}

fn shuffle(column: &mut Column, cells: Range<usize>, rng: &mut Rng) {
    for last in cells.clone().rev() {
        column.swap(last, rng.within(cells.start..=last));
    }
}

/// Whether a cell is on the winding way through a grid. Every other row is open, and the rows
/// between have one gap, at alternate ends.
fn is_corridor(column: &Column, cell: usize) -> bool {
    let position = column.position_of(cell);
    let items = column.items_of(position.line);
    let is_open_row = position.line.is_multiple_of(2) || position.line + 1 == column.line_count();
    let gap = if position.line % 4 == 1 {
        column.cells_of(items.end - 1).end - 1
    } else {
        column.cells_of(items.start).start
    };
    is_open_row || cell == gap
}

fn of_any_length(range: Interval, rng: &mut Rng) -> i128 {
    let plainest = range.nearest(0);
    if plainest == range.most || (range.least < plainest && rng.percent(50)) {
        return plainest.saturating_sub_unsigned(rng.log_up_to(plainest.abs_diff(range.least)));
    }
    plainest.saturating_add_unsigned(rng.log_up_to(range.most.abs_diff(plainest)))
}

fn spread(span: u128, place: usize, count: usize) -> u128 {
    let place = place as u128;
    let count = count as u128;
    if span >= count {
        return place * (span / (count - 1).max(1));
    }
    place * (span + 1) / count
}
