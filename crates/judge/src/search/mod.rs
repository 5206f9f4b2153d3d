//! The search for a failing input: generate, grow, run, compare, shrink.

mod blame;
mod budget;
mod examine;
mod finding;
mod format;
mod grow;
mod outcome;
mod shrink;
mod shrinker;
mod stored;
mod stress;
mod tally;

pub use budget::Budget;
pub use examine::Examiner;
pub use finding::{Finding, Flakiness};
pub use outcome::{Gap, Outcome, Pass};
pub use stored::Examined;
pub use stress::Search;
pub use tally::{Origin, Overflow, SetAside, Tally};

use std::time::Duration;

/// The examples from which a format is learnt. So many generated cases come before any grown one.
const MODELS: usize = 12;

/// How far the work has got.
pub enum Progress {
    Searching { cases: usize, spent: Duration },
    Shrinking { runs: usize, bytes: usize },
}

type ShowProgress<'a> = &'a (dyn Fn(Progress) + Sync);
/// Asks the validator about an input, exactly as it is.
type IsValid<'a> = &'a (dyn Fn(&str) -> bool + Sync);

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::random::Rng;
    use crate::base::text::fingerprint;

    /// Any text may be an input, and a validator may say anything.
    #[test]
    fn no_text_upsets_learning_shrinking_or_growing() {
        const WORDS: &str =
            "0 0 1 1 1 2 2 2 3 3 4 -1 007 9223372036854775807 99999999999999999999 0.5 ab .# 한글";
        let (words, mut proposals): (Vec<&str>, usize) = (WORDS.split(' ').collect(), 0);
        for seed in 0..100 {
            let mut rng = Rng::new(seed);
            let (known, count) = (&words[..rng.within(8..=words.len())], rng.within(1..=3));
            let mut text = || {
                let line = |rng: &mut Rng| {
                    (0..rng.below(4)).map(|_| rng.pick(known)).collect::<Vec<_>>().join(" ")
                };
                (0..rng.below(5)).map(|_| line(&mut rng) + "\n").collect::<String>()
            };
            let examples: Vec<String> = (0..count).map(|_| text()).collect();
            let is_valid =
                |input: &str| input.len() < 300 && fingerprint((input, seed)) % 4 <= seed % 4;
            for step in shrink::general_steps(&examples[0], &examples[1..], &is_valid) {
                let made = step(&examples[0], 0, usize::MAX);
                assert!(made.iter().all(|(_, input)| input.len() <= examples[0].len()));
                proposals += made.len();
            }
            assert_eq!(grow::cases(&examples, &is_valid, (seed, 1), true).take(90).count(), 90);
        }
        assert!(proposals > 2000);
    }
}
