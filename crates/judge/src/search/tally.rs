//! What a search has seen so far, and what that says about the problem's own parts.

use super::examine::{Origin, Outcome};
use super::MODELS;
use crate::base::error::{bail, Result};
use crate::base::text::quoted;
use crate::problem::Generator;
use std::collections::BTreeMap;

#[derive(Default)]
pub struct Tally {
    pub generated: usize,
    pub stored: usize,
    pub grown: usize,
    /// With the grown cases that were dropped.
    pub(super) drafts_grown: usize,
    /// The validator's reason for each stored or generated input that it refused.
    pub invalid: Vec<String>,
    /// The bytes and the start of the largest input that passed.
    pub largest: (usize, String),
    /// Small inputs that passed.
    pub models: Vec<String>,
    /// For each generator, its cases and how many of them were invalid.
    by_generator: BTreeMap<usize, (usize, usize)>,
    disputed: Vec<String>,
    silent_answers: usize,
    passes: usize,
}

impl Tally {
    pub(super) fn count(&mut self, origin: &Origin, outcome: &Outcome) -> Result<()> {
        match *origin {
            Origin::Given | Origin::Stored(_) => self.stored += 1,
            Origin::Generated { generator, .. } => {
                let (cases, invalid) = self.by_generator.entry(generator).or_default();
                (self.generated, *cases) = (self.generated + 1, *cases + 1);
                *invalid += usize::from(matches!(outcome, Outcome::Invalid(_)));
            }
            Origin::Grown(_) => {
                self.drafts_grown += 1;
                self.grown +=
                    usize::from(matches!(outcome, Outcome::Passed(_) | Outcome::Failed(_)));
            }
        }
        match outcome {
            Outcome::Passed(sample) => {
                self.passes += 1;
                self.silent_answers += usize::from(sample.answer.trim().is_empty());
                if sample.input.len() > self.largest.0 {
                    self.largest = (sample.input.len(), format!("{:.80}", sample.input));
                }
                let is_model = !matches!(origin, Origin::Grown(_)) && sample.input.len() < 50_000;
                self.models.extend(
                    (is_model && self.models.len() < 4 * MODELS).then(|| sample.input.clone()),
                );
            }
            Outcome::Invalid(why) if matches!(origin, Origin::Given) => {
                bail!("the input is invalid: {why}")
            }
            Outcome::Invalid(why) => self.invalid.push(why.clone()),
            Outcome::Disputed(input) => self.disputed.push(quoted(input)),
            Outcome::Failed(_) | Outcome::Dropped | Outcome::Unanswered(_) => {}
        }
        Ok(())
    }

    /// Fails where the cases show a part to be faulty. Before the end, that takes 20 of them.
    pub(super) fn check_parts(&self, is_end: bool, may_be_silent: bool) -> Result<()> {
        let enough = if is_end { 1 } else { 20 };
        let is_faulty =
            |&&(cases, invalid): &&(usize, usize)| 2 * invalid > cases && cases >= enough;
        if let Some(((cases, invalid), why)) =
            self.by_generator.values().find(is_faulty).zip(self.invalid.last())
        {
            bail!("a generator prints invalid input, {invalid} times in {cases}: {why}");
        } else if self.disputed.len() >= enough {
            bail!(
                "the reference printed nothing where the program has an answer, for the input {}. \
                 If nothing is right there, store that as a case.",
                self.disputed[0]
            );
        } else if !may_be_silent && self.silent_answers == self.passes && self.passes >= enough {
            bail!("the reference printed nothing for any input");
        }
        Ok(())
    }
}

/// A generator must give one input for one seed, and not that same input for every seed.
pub fn check_generator(generator: &dyn Generator, seed: u64) -> Result<()> {
    let made = |turn: usize| generator.generate(generator.seed(seed, turn));
    let first = made(0)?;
    let is_same = |turn: usize| made(turn).is_ok_and(|other| other.input == first.input);
    if first.answer.is_some() || first.input.trim_ascii().is_empty() {
        return Ok(());
    } else if ![0, 0, 0].into_iter().all(is_same) {
        bail!(
            "the generator gives another input for the same seed each time ({}); it must draw its \
             random numbers from its first argument alone",
            first.source
        );
    } else if (1..20).all(is_same) {
        bail!(
            "the generator prints the same input for each of 20 seeds (from {}); the seed is its \
             first argument",
            first.source
        );
    }
    Ok(())
}
