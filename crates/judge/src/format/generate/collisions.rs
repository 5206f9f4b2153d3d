//! Keys that make a standard hash table slow. Only a test that is aimed at one program has them.

use crate::format::interval::Interval;

/// A hash table whose hash of an integer is that integer.
#[derive(Clone, Copy, PartialEq)]
pub enum HashTable {
    /// GCC's `unordered_map` and `unordered_set`.
    Cpp,
    /// `dict`, and so `Counter` and `defaultdict`.
    Python,
}

/// The numbers of buckets that GCC's tables have as they grow. A table grows when it has more keys
/// than buckets.
const CPP_BUCKETS: [i128; 11] =
    [541, 1109, 2357, 5087, 10_273, 20_753, 42_043, 85_229, 172_933, 351_061, 712_697];

impl HashTable {
    pub const ALL: [HashTable; 2] = [HashTable::Cpp, HashTable::Python];

    pub fn name(self) -> &'static str {
        match self {
            HashTable::Cpp => "unordered_map",
            HashTable::Python => "Python's dict",
        }
    }

    /// Returns `count` keys from a range, on which the table takes quadratic time. Returns `None`
    /// where the range or the count is too small for that.
    pub fn colliding_keys(self, range: Interval, count: usize) -> Option<Vec<i128>> {
        if range.least > 1 {
            return None;
        }
        match self {
            HashTable::Cpp => multiples_of_the_buckets(range.most, count),
            HashTable::Python => one_chain_of_probes(range.most, count),
        }
    }
}

/// Keys that all fall in one bucket of GCC's table: just enough different ones for it to reach that
/// size, and then the same again.
fn multiples_of_the_buckets(most: i128, count: usize) -> Option<Vec<i128>> {
    let mut sizes = CPP_BUCKETS.windows(2).rev();
    sizes.find_map(|sizes| {
        let buckets = sizes[1];
        let keys = buckets.min(most / buckets).min(count as i128);
        let has_time_at_that_size = keys > sizes[0] && count as i128 > sizes[0] * 3 / 2;
        has_time_at_that_size
            .then(|| (1..=keys).cycle().take(count).map(|key| key * buckets).collect())
    })
}

/// Keys that make Python's table search a long chain. A search for the key 1 goes from slot `s` to
/// slot `5s + 1`, so keys that fill those slots come first, and then 1 over and over.
fn one_chain_of_probes(most: i128, count: usize) -> Option<Vec<i128>> {
    // A table of so many slots holds from a third to two thirds as many keys.
    let keys_for = |slots: i128| (slots / 3 + 2) as usize;
    let slots = (10..24)
        .rev()
        .map(|bits| 1 << bits)
        .find(|&slots| slots < most && 2 * keys_for(slots) < count)?;
    let length = (count / 2).min(2 * keys_for(slots) - 8);
    let chain = std::iter::successors(Some(6), |slot| Some((5 * slot + 1) % slots));
    let taken = std::iter::once(slots + 1).chain(chain).take(length);
    Some(taken.chain(std::iter::repeat(1)).take(count).collect())
}
