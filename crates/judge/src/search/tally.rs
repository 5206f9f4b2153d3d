//! What a search has seen so far, and what that says about the problem's own parts.

use super::finding::Trouble;
use super::references::ReferenceRecord;
use super::shrinker::Overflow;
use super::EXAMPLES;
use crate::base::error::{bail, Result};
use crate::base::text::quoted;
use crate::format::{Counts, Profile};
use crate::problem::Owner;
use crate::trial::{CleanRun, Doubt, Doubtful, Gap, Origin, Outcome};
use std::collections::BTreeMap;

/// Before a search's end, it takes this many cases to show that a part is faulty.
pub(super) const ENOUGH_CASES: usize = 20;
/// The most bytes of an example. A larger input is too slow to learn a format from.
const LARGEST_EXAMPLE: usize = 50_000;
/// How many examples are kept for the learner to choose among.
const KEPT_EXAMPLES: usize = 4 * EXAMPLES;
/// How much a report shows of the largest input.
const SHOWN_LETTERS: usize = 80;

/// The inputs that were set aside for one reason.
pub struct SetAside {
    pub count: usize,
    pub shortest: Doubtful,
    /// Where the shortest of these inputs came from.
    pub origin: Origin,
}

/// How many cases one generator has given, and how many of them were invalid.
#[derive(Default)]
struct Yield {
    cases: usize,
    invalid: usize,
    /// How many of its inputs had been printed before, and so were not run.
    repeats: usize,
}

/// The counts and the examples of one search.
#[derive(Default)]
pub struct Tally {
    /// How many generated cases were run.
    pub generated: usize,
    pub stored: usize,
    pub grown: usize,
    /// How many stored cases the search had no time for.
    pub stored_unreached: usize,
    /// How many cases were compared with no answer.
    pub only_run: usize,
    /// Why the first case that was compared with no answer had none.
    pub gap: Option<Gap>,
    /// How many outputs the checker has judged with no answer beside them.
    pub checked_alone: usize,
    /// The validator's reason for each stored or generated input that it refused.
    pub invalid: Vec<String>,
    pub set_aside: Vec<SetAside>,
    pub overflow: Option<Overflow>,
    /// The bytes of the largest input that passed.
    pub largest_bytes: usize,
    pub start_of_largest: String,
    /// The bytes of the largest input that passed and whose output was judged too.
    pub largest_compared: usize,
    /// The largest counts among the grown inputs that passed.
    pub counts_run: Counts,
    /// The largest counts among the grown inputs whose output was judged too.
    pub counts_compared: Counts,
    /// The counts of the one grown input whose counts were largest together.
    pub counts_together: Counts,
    /// The largest input that passed and was not grown.
    pub largest_own: String,
    /// How many grown inputs the validator has refused, and its reason for the last.
    pub grown_refusals: usize,
    pub grown_refusal: Option<String>,
    /// Whether the description has no more inputs that have not been tried.
    pub is_exhausted: bool,
    /// Whether growing has got far enough to give each count a turn at its bound.
    pub has_tried_all_sizes: bool,
    /// A grown input that passed.
    pub passing: Option<String>,
    /// Small inputs of the problem's own that passed.
    pub examples: Vec<String>,
    by_generator: BTreeMap<usize, Yield>,
    pub(super) reference: ReferenceRecord,
}

impl Tally {
    /// Counts an outcome, and returns it as trouble if it ends the search. `owner` is that of the
    /// reference.
    pub(super) fn count(
        &mut self,
        origin: &Origin,
        outcome: Outcome,
        owner: Owner,
    ) -> Result<Option<Trouble>> {
        let is_invalid = matches!(outcome, Outcome::Invalid(_));
        match *origin {
            Origin::Given | Origin::Stored(_) => self.stored += usize::from(!is_invalid),
            Origin::Generated { generator, .. } => {
                let own = self.by_generator.entry(generator).or_default();
                own.cases += 1;
                own.invalid += usize::from(is_invalid);
                self.generated += 1;
            }
            Origin::MadeUp { .. } | Origin::Shrunk => self.grown += usize::from(!is_invalid),
        }
        match outcome {
            Outcome::Passed(clean) => {
                self.reference.note(owner, origin, &clean);
                self.count_clean_run(origin, &clean);
            }
            Outcome::Failed(failure) => return Ok(Some(Trouble::Program(failure))),
            Outcome::Faulty(doubtful) => return Ok(Some(Trouble::Problem(doubtful))),
            Outcome::SetAside(doubtful) => self.set_aside(origin, doubtful),
            Outcome::Invalid(why) => match origin {
                Origin::Given => bail!("the input is invalid: {why}"),
                Origin::Stored(_) | Origin::Generated { .. } => self.invalid.push(why),
                Origin::MadeUp { .. } | Origin::Shrunk => {
                    self.grown_refusals += 1;
                    self.grown_refusal = Some(why);
                }
            },
        }
        Ok(None)
    }

    fn count_clean_run(&mut self, origin: &Origin, clean: &CleanRun) {
        let bytes = clean.input.len();
        if bytes > self.largest_bytes {
            self.largest_bytes = bytes;
            self.start_of_largest = format!("{:.SHOWN_LETTERS$}", clean.input);
        }
        self.checked_alone += usize::from(clean.is_checked_alone);
        if clean.is_judged() {
            self.largest_compared = self.largest_compared.max(bytes);
        } else {
            self.only_run += 1;
            self.gap = self.gap.take().or(clean.gap.clone());
        }
        if let Some(sighting) = &clean.overflow {
            if self.overflow.as_ref().is_none_or(|shortest| bytes < shortest.input.len()) {
                self.overflow =
                    Some(Overflow { sighting: sighting.clone(), input: clean.input.clone() });
            }
        }
        if let Some(Profile { counts, .. }) = origin.profile() {
            self.counts_run.merge(counts);
            self.counts_together.keep_the_larger(counts);
            if bytes < LARGEST_EXAMPLE {
                self.passing.get_or_insert_with(|| clean.input.clone());
            }
            if clean.is_judged() {
                self.counts_compared.merge(counts);
            }
            return;
        }
        if bytes < LARGEST_EXAMPLE && self.examples.len() < KEPT_EXAMPLES {
            self.examples.push(clean.input.clone());
        }
        if bytes > self.largest_own.len() {
            self.largest_own.clone_from(&clean.input);
        }
    }

    pub(super) fn count_repeat(&mut self, generator: usize) {
        self.by_generator.entry(generator).or_default().repeats += 1;
    }

    /// How often the generators have been asked for an input.
    pub(super) fn generator_turns(&self) -> usize {
        self.generated + self.by_generator.values().map(|own| own.repeats).sum::<usize>()
    }

    /// Fails where no input has been run, so that the search shows nothing.
    pub(super) fn check_that_any_ran(&self) -> Result<()> {
        match &self.grown_refusal {
            Some(why) if self.generated + self.grown == 0 => {
                bail!(
                    "the validator refuses all {} inputs that the judge made, saying: {why}",
                    self.grown_refusals
                )
            }
            _ => Ok(()),
        }
    }

    /// Fails where a whole search has had just one input from the generators.
    pub(super) fn check_variety(&self) -> Result<()> {
        let turns = self.generator_turns();
        if self.generated == 1 && turns >= ENOUGH_CASES {
            bail!("the generator prints the same input for each of {turns} seeds; the seed is its first argument");
        }
        Ok(())
    }

    pub fn set_aside_count(&self) -> usize {
        self.set_aside.iter().map(|group| group.count).sum()
    }

    fn set_aside(&mut self, origin: &Origin, doubtful: Doubtful) {
        let mut groups = self.set_aside.iter_mut();
        let Some(group) = groups.find(|group| group.shortest.doubt.is_like(&doubtful.doubt)) else {
            return self.set_aside.push(SetAside {
                count: 1,
                shortest: doubtful,
                origin: origin.clone(),
            });
        };
        group.count += 1;
        if doubtful.input.len() < group.shortest.input.len() {
            group.shortest = doubtful;
            group.origin = origin.clone();
        }
    }

    /// Fails where the cases so far show a part to be faulty, and there are `enough` to be sure.
    pub(super) fn check_parts(&self, enough: usize, may_be_silent: bool) -> Result<()> {
        for &Yield { cases, invalid, .. } in self.by_generator.values() {
            if 2 * invalid > cases && cases >= enough {
                let why = self.invalid.last().expect("some were invalid");
                bail!("a generator prints invalid input, {invalid} times in {cases}: {why}");
            }
        }
        let silence = self.set_aside.iter().find(|group| {
            matches!(group.shortest.doubt, Doubt::Silence(_))
                && group.count >= enough
                && !group.origin.is_made_up()
        });
        if let Some(group) = silence {
            bail!(
                "the reference printed nothing where the program has an answer, for the input {}. \
                 If nothing is right there, store that as a case.",
                quoted(&group.shortest.input)
            );
        }
        if !may_be_silent {
            self.reference.check_that_it_prints(enough)?;
        }
        Ok(())
    }
}
