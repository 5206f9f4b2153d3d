//! Seeded random numbers (SplitMix64): the same seed gives the same cases on every machine.

use std::hash::{BuildHasher, RandomState};
use std::ops::RangeInclusive;

/// A source of random numbers, with the few ways to draw that generators need.
pub struct Rng(u64);

impl Rng {
    pub fn new(seed: u64) -> Rng {
        Rng(seed)
    }

    pub fn bits(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9E37_79B9_7F4A_7C15);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
        mixed ^ mixed >> 31
    }

    pub fn below(&mut self, bound: usize) -> usize {
        ((u128::from(self.bits()) * bound as u128) >> 64) as usize
    }

    /// Draws a number from 0 to `most`.
    pub fn up_to(&mut self, most: u128) -> u128 {
        if let Ok(small) = u32::try_from(most) {
            return (u128::from(self.bits()) * (u128::from(small) + 1)) >> 64;
        }
        let bits = u128::from(self.bits()) << 64 | u128::from(self.bits());
        most.checked_add(1).map_or(bits, |count| bits % count)
    }

    /// Draws a number from 0 to `most`, with every number of binary digits as likely.
    pub fn log_up_to(&mut self, most: u128) -> u128 {
        self.log_within(0, most)
    }

    /// Draws a number from `least` to `most`, with every number of binary digits as likely.
    pub fn log_within(&mut self, least: u128, most: u128) -> u128 {
        let digits_of = |number: u128| (u128::BITS - number.leading_zeros()) as usize;
        let Some(zeros) = self.within(digits_of(least)..=digits_of(most)).checked_sub(1) else {
            return 0;
        };
        let first = least.max(1 << zeros);
        let last = most.min(u128::MAX >> (u128::BITS as usize - 1 - zeros));
        first + self.up_to(last - first)
    }

    pub fn within(&mut self, range: RangeInclusive<usize>) -> usize {
        range.start() + self.below(range.end() - range.start() + 1)
    }

    pub fn percent(&mut self, chance: usize) -> bool {
        self.below(100) < chance
    }

    pub fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())]
    }

    /// Draws one of some items, each of which comes after its weight.
    pub fn weighted<T: Copy>(&mut self, items: &[(usize, T)]) -> T {
        let mut left = self.below(items.iter().map(|(weight, _)| weight).sum());
        for &(weight, item) in items {
            match left.checked_sub(weight) {
                Some(less) => left = less,
                None => return item,
            }
        }
        unreachable!("the draw is below the sum of the weights")
    }

    pub fn shuffled<T>(&mut self, items: impl IntoIterator<Item = T>) -> Vec<T> {
        let mut items: Vec<T> = items.into_iter().collect();
        for last in (1..items.len()).rev() {
            items.swap(last, self.within(0..=last));
        }
        items
    }
}

/// A number that differs on every call.
pub fn unpredictable() -> u64 {
    RandomState::new().hash_one(())
}

/// A seed for a user who gave none, short enough to type again.
pub fn fresh_seed() -> u64 {
    unpredictable() % 1_000_000
}
