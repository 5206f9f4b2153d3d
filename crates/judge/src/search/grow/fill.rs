//! The ways to fill a list with values, and a table with pairs of indices.

use crate::base::random::Rng;

#[derive(Clone, Copy, PartialEq)]
pub enum Fill {
    Smallest,
    Largest,
    Random,
    /// Random, with every number of digits as likely.
    AnyLength,
    /// Near one end.
    Low,
    High,
    /// Up by ones from the smallest.
    Counting,
    /// Spread over the range, and all different where it is wide enough.
    Rising,
    Falling,
    Shuffled,
    Alternating,
    /// No higher than its own place, as a parent in a tree is.
    Earlier,
    /// As in the examples, over and over.
    Copied,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Shape {
    Path,
    Star,
    /// Connected, with no pair twice.
    Tree,
    Random,
    /// From the first to the last, each time.
    Widest,
}

#[derive(Clone, Copy)]
pub struct Style {
    /// For a number that stands alone.
    pub single: Fill,
    pub values: Fill,
    pub shape: Shape,
}

impl Fill {
    pub fn name(self) -> &'static str {
        const NAMES: &str = "all smallest,all largest,random,random,low,high,counting up,sorted,\
            reversed,all different,alternating,random,repeated";
        NAMES.split(',').nth(self as usize).unwrap_or_default()
    }

    /// The value at a place among `count`. It depends on nothing else, so that a matrix can ask
    /// for one place twice.
    pub fn value(
        self,
        (least, most): (i128, i128),
        (place, count): (usize, usize),
        seed: u64,
    ) -> i128 {
        let mut rng = Rng::new(seed ^ (place as u64).wrapping_mul(0xD6E8_FEB8_6659_FD93));
        let (range, count) = ((most - least + 1).max(1), count.max(1) as i128);
        let mut below = |bound: i128| {
            (i128::from(rng.bits()) << 32 | i128::from(rng.bits() >> 32)) % bound.max(1)
        };
        let spread = |place: i128| {
            if range >= count {
                place * (range / count)
            } else {
                place * range / count
            }
        };
        // Of two or three values, such as a grid's, most are the one at the end.
        let mut near =
            || if range > 3 { below(4) } else { i128::from(below(6) == 0) * below(range) };
        let place = place as i128;
        let offset = match self {
            Fill::Smallest | Fill::Copied => 0,
            Fill::Largest => range - 1,
            Fill::Low => near(),
            Fill::High => range - 1 - near(),
            Fill::Random => below(range),
            Fill::AnyLength => {
                let bits = below(i128::from(range.ilog2()) + 2);
                let size = below(1 << bits);
                (if least < 0 && below(2) == 0 { -size } else { size }) + (-least).max(0)
            }
            Fill::Counting => place,
            Fill::Rising => spread(place),
            Fill::Falling => spread(count - 1 - place),
            Fill::Shuffled => spread(scrambled(place as u64, count as u64, seed).into()),
            Fill::Alternating => place % 2 * (range - 1),
            Fill::Earlier => {
                i128::from(place > 0 && least < 1) + below(place + i128::from(least >= 1))
            }
        };
        least + offset.clamp(0, range - 1)
    }
}

/// A permutation of `0..count`: rounds that can be undone, repeated until one lands in the range.
fn scrambled(mut place: u64, count: u64, seed: u64) -> u64 {
    let mask = count.next_power_of_two() - 1;
    loop {
        for round in 0..3 {
            place = place.wrapping_mul(0x9E37_79B9).wrapping_add(seed >> (16 * round)) & mask;
            place ^= place >> (mask.count_ones() / 2 + 1);
        }
        if place < count {
            return place;
        }
    }
}

impl Shape {
    pub fn name(self) -> &'static str {
        ["a path", "a star", "a random tree", "random pairs", "the widest pairs"][self as usize]
    }

    /// Pairs of items from 0 to below `count`, the lower first, without end.
    pub fn pairs(self, count: i128, seed: u64) -> impl Iterator<Item = (i128, i128)> {
        let (mut rng, mut seen, mut last) =
            (Rng::new(seed), std::collections::HashSet::new(), (-1, 0));
        (0..).map(move |row: i128| {
            let mut below =
                |bound: i128| rng.below(bound.clamp(1, i64::MAX.into()) as usize) as i128;
            let (a, b) = last;
            last = match self {
                _ if count < 2 => (0, 0),
                // After the path, those two apart, and so on up to every pair.
                Shape::Path if b + 1 < count => (a + 1, b + 1),
                Shape::Path => (0, if b - a + 1 < count { b - a + 1 } else { 1 }),
                Shape::Star if b + 1 < count => (a.max(0), b + 1),
                Shape::Star => ((a + 1) % (count - 1), (a + 1) % (count - 1) + 1),
                Shape::Widest => (0, count - 1),
                Shape::Tree if row + 1 < count => (below(row + 1), row + 1),
                Shape::Tree | Shape::Random => {
                    let tries = (0..20)
                        .map(|_| (below(count), below(count)))
                        .map(|(a, b)| (a.min(b), a.max(b)));
                    let mut tries = tries.filter(|pair| {
                        self == Shape::Random || (pair.0 != pair.1 && !seen.contains(pair))
                    });
                    tries.next().unwrap_or((0, 1))
                }
            };
            if self == Shape::Tree {
                seen.insert(last);
            }
            last
        })
    }
}
