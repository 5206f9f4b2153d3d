//! Finds by bisection the last number that a test accepts.

use std::sync::LazyLock;

/// Limits are nearly always round, so these are bisected first.
static ROUND: LazyLock<Vec<i128>> = LazyLock::new(|| {
    let heads = [10, 15, 20, 25, 30, 40, 50, 60, 70, 80, 90];
    let decimal = (0..19).flat_map(|zeros| heads.map(|head| head * 10i128.pow(zeros))).chain(0..10);
    let binary = (4..=64).flat_map(|bits| [(1 << bits) - 1, 1 << bits]);
    let mut numbers: Vec<i128> = decimal.chain(binary).flat_map(|it| [it, -it]).collect();
    numbers.sort_unstable();
    numbers.dedup();
    numbers
});

/// After this many bytes of inputs, a bound that is nearly exact will do.
const MOST_BYTES: usize = 64 << 20;

/// `probe` tells whether a number is accepted, as `from` is, and the bytes that this cost. Where
/// large numbers are costly, it goes up by about ten times at most. `None` where there is no bound.
pub fn largest(from: i128, is_costly: bool, probe: impl Fn(i128) -> (bool, usize)) -> Option<i128> {
    let mut spent = 0;
    let mut accepts = |number: i128| {
        let (is_accepted, bytes) = if spent < MOST_BYTES { probe(number) } else { (false, 0) };
        // A validator stops reading where it refuses.
        spent += if is_accepted { bytes } else { bytes / 4 };
        is_accepted
    };
    if is_costly && from >= 100 && !accepts(from + 1) && !accepts(from + 2) {
        return Some(from);
    }
    let (mut low, mut high) = (ROUND.partition_point(|&it| it <= from), ROUND.len());
    let mut best = from;
    while low < high {
        let tenfold = ROUND.partition_point(|&it| it < 10i128.pow(best.max(1).ilog10() + 1));
        let middle =
            if is_costly && tenfold < high { tenfold.max(low) } else { low.midpoint(high) };
        match accepts(ROUND[middle]) {
            true => (best, low) = (ROUND[middle], middle + 1),
            false => high = middle,
        }
    }
    let mut refused = *ROUND.get(high)?;
    let mut guesses = [best + 1, refused - 1].into_iter();
    while best + 1 < refused {
        let guess = guesses.next().unwrap_or(best.midpoint(refused));
        match accepts(guess) {
            true => best = guess,
            false => refused = guess,
        }
    }
    Some(best)
}

pub fn smallest(from: i128, probe: impl Fn(i128) -> (bool, usize)) -> Option<i128> {
    if from <= 1 && !probe(from - 1).0 {
        return Some(from);
    }
    largest(-from, false, |number| probe(-number)).map(|number| -number)
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::cell::Cell;

    #[test]
    fn bounds_are_exact_and_round_ones_are_quick() {
        for (bound, most_probes) in
            [(100_000, 12), (999_999_999, 16), ((1 << 31) - 1, 16), (54_321, 30), (7, 12)]
        {
            for is_costly in [false, true] {
                let probes = Cell::new(0);
                let probe =
                    |number: i128| (number.abs() <= bound, probes.replace(probes.get() + 1));
                assert_eq!(largest(5, is_costly, probe), Some(bound));
                assert!(probes.get() <= most_probes, "{bound}: {probes:?}");
                assert_eq!(smallest(5, probe), Some(-bound));
            }
        }
        assert_eq!(largest(5, false, |_| (true, 0)), None);
    }
}
