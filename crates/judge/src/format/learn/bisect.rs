//! Finds by bisection the last number that a test accepts.

use std::sync::LazyLock;

/// Limits are nearly always round, so these are bisected first.
static ROUND: LazyLock<Vec<i128>> = LazyLock::new(|| {
    let heads = [10, 15, 20, 25, 30, 40, 50, 60, 70, 80, 90];
    let decimal = (0..19).flat_map(|zeros| heads.map(|head| head * 10i128.pow(zeros))).chain(0..10);
    let binary = (4..=64).flat_map(|bits| [(1 << bits) - 1, 1 << bits]);
    let mut numbers: Vec<i128> = decimal.chain(binary).flat_map(|size| [size, -size]).collect();
    numbers.sort_unstable();
    numbers.dedup();
    numbers
});

/// From this size on, a power of ten is likely the bound, and ten times as much is expensive to
/// try.
const DEAR: i128 = 100_000;

/// How the cost of trying a number depends on that number.
#[derive(Clone, Copy, PartialEq)]
pub enum Cost {
    Even,
    /// A number ten times as large takes ten times as long, so the search goes up by at most that
    /// factor.
    Growing,
}

pub fn is_round(number: i128) -> bool {
    [number, number + 1].iter().any(|near| ROUND.binary_search(near).is_ok())
}

/// Returns the last round number that is accepted, and the next round number. `from` must be
/// accepted.
pub fn largest_round(
    from: i128,
    cost: Cost,
    accepts: &mut impl FnMut(i128) -> bool,
) -> (i128, Option<i128>) {
    let mut low = ROUND.partition_point(|&round| round <= from);
    let mut high = ROUND.len();
    let mut best = from;
    while low < high {
        let next_power = 10i128.saturating_pow(best.max(1).ilog10() + 1);
        let tenfold = ROUND.partition_point(|&round| round < next_power);
        let middle = match cost {
            Cost::Growing if best >= DEAR && best == next_power / 10 => low,
            Cost::Growing if tenfold < high => tenfold.max(low),
            Cost::Growing | Cost::Even => low.midpoint(high),
        };
        if accepts(ROUND[middle]) {
            best = ROUND[middle];
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    (best, ROUND.get(high).copied())
}

/// The last number that is accepted, where `from` is. Returns `None` if there is no bound.
pub fn largest(from: i128, cost: Cost, mut accepts: impl FnMut(i128) -> bool) -> Option<i128> {
    let (mut best, refused) = largest_round(from, cost, &mut accepts);
    let mut refused = refused?;
    let mut likely = [best + 1, refused - 1].into_iter();
    while best + 1 < refused {
        let guess = likely.next().unwrap_or(best.midpoint(refused));
        if accepts(guess) {
            best = guess;
        } else {
            refused = guess;
        }
    }
    Some(best)
}

pub fn smallest(from: i128, mut accepts: impl FnMut(i128) -> bool) -> Option<i128> {
    if from <= 1 && !accepts(from.saturating_sub(1)) {
        return Some(from);
    }
    largest(from.saturating_neg(), Cost::Even, |number| accepts(-number)).map(|number| -number)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn bounds_are_exact_and_round_ones_are_quick() {
        let cases = [(100_000, 12), (999_999_999, 20), ((1 << 31) - 1, 20), (54_321, 30), (7, 12)];
        for (bound, most_probes) in cases {
            for cost in [Cost::Even, Cost::Growing] {
                let mut probes = 0;
                let found = largest(5, cost, |number| {
                    probes += 1;
                    number <= bound
                });
                assert_eq!(found, Some(bound));
                assert!(probes <= most_probes, "{bound}: {probes}");
            }
            assert_eq!(smallest(5, |number| number >= -bound), Some(-bound));
        }
        assert_eq!(largest(5, Cost::Even, |_| true), None);
    }
}
