//! Tests that a generator keeps to its seed.

use super::tally::ENOUGH_CASES;
use crate::base::error::{bail, Result};
use crate::problem::{Generator, Producer};

/// A generator must give one input for one seed, and not that same input for every seed.
pub fn check_generator(generator: &dyn Generator, seed: u64) -> Result<()> {
    /// A generator of few inputs may well give the same twice by chance.
    const REPEATS: usize = 3;
    let made = |turn: usize| generator.generate(generator.seed(seed, turn));
    let first = made(0)?;
    let is_same = |turn: usize| made(turn).is_ok_and(|other| other.input == first.input);
    let Producer::Program { name, seed } = &first.producer else { return Ok(()) };
    if first.input.trim_ascii().is_empty() {
        return Ok(());
    } else if !(0..REPEATS).all(|_| is_same(0)) {
        bail!(
            "the generator gives another input for the same seed each time ({name}); it must draw its \
             random numbers from its first argument alone"
        );
    } else if (1..ENOUGH_CASES).all(is_same) {
        bail!(
            "the generator prints the same input for each of {ENOUGH_CASES} seeds ({name}, from seed {seed}); the \
             seed is its first argument"
        );
    }
    Ok(())
}
