//! What a search has seen so far, and what that says about the problem's own parts.

use super::EXAMPLES;
use crate::base::error::{bail, Result};
use crate::base::text::quoted;
use crate::check::sanitizer::Sighting;
use crate::format::Counts;
use crate::problem::Generator;
use crate::trial::{CleanRun, Excuse, Gap, Outcome};
use std::collections::BTreeMap;

/// Before a search's end, it takes so many cases to show that a part is faulty.
const ENOUGH_CASES: usize = 20;
/// A larger input is too slow to learn a format from.
const LARGEST_EXAMPLE: usize = 50_000;
/// The learner chooses its examples among so many.
const KEPT_EXAMPLES: usize = 4 * EXAMPLES;
/// How much a report shows of the largest input.
const SHOWN_LETTERS: usize = 80;

/// Where an input came from. An index counts those of its kind, from 0.
#[derive(Clone)]
pub enum Origin {
    Given,
    Stored(String),
    /// The source is a family, or a program with its seed.
    Generated {
        index: usize,
        generator: usize,
        source: String,
        /// Where a description made it.
        story: Option<String>,
    },
    /// With how it was filled.
    Grown {
        index: usize,
        story: String,
        counts: Counts,
    },
}

impl Origin {
    pub(super) fn is_made_up(&self) -> bool {
        matches!(self, Origin::Grown { .. } | Origin::Generated { story: Some(_), .. })
    }
}

/// The inputs that were set aside for one reason.
pub struct SetAside {
    pub excuse: Excuse,
    pub count: usize,
    /// The shortest of them.
    pub input: String,
    pub origin: Origin,
}

/// An overflow in a run whose output could not be judged.
pub struct Overflow {
    pub sighting: Sighting,
    pub input: String,
}

/// A crash of the reference on an input that was not grown.
struct ReferenceCrash {
    words: usize,
    message: String,
}

/// How many cases one generator has given, and how many of them were invalid.
#[derive(Default)]
struct Yield {
    cases: usize,
    invalid: usize,
}

/// The counts and the examples of one search.
#[derive(Default)]
pub struct Tally {
    /// How many of each kind were run.
    pub generated: usize,
    pub stored: usize,
    pub grown: usize,
    /// How many of all those were compared with nothing, and why the first was.
    pub only_run: usize,
    pub gap: Option<Gap>,
    /// The validator's reason for each stored or generated input that it refused.
    pub invalid: Vec<String>,
    pub set_aside: Vec<SetAside>,
    pub overflow: Option<Overflow>,
    /// Of the largest input that passed.
    pub largest_bytes: usize,
    pub start_of_largest: String,
    /// The bytes of the largest whose output was judged too.
    pub largest_compared: usize,
    /// Of the grown inputs that passed, and of those among them whose output was judged.
    pub counts_run: Counts,
    pub counts_compared: Counts,
    /// The largest input that passed and was not grown.
    pub largest_own: String,
    /// The validator's reason for the last grown input that it refused.
    pub grown_refusal: Option<String>,
    /// Whether growing has had time to try the largest sizes.
    pub has_tried_all_sizes: bool,
    /// Small inputs that passed.
    pub examples: Vec<String>,
    by_generator: BTreeMap<usize, Yield>,
    /// The most words of an input of the problem's own that the reference has answered.
    most_words_answered: Option<usize>,
    smallest_crash: Option<ReferenceCrash>,
    /// A brute force may give up on a description's large values, but not on all its inputs.
    made_up_crash: Option<ReferenceCrash>,
    has_answered_made_up: bool,
    crashes: usize,
    silent_answers: usize,
    compared: usize,
}

impl Tally {
    pub(super) fn count(&mut self, origin: &Origin, outcome: &Outcome) -> Result<()> {
        let is_invalid = matches!(outcome, Outcome::Invalid(_));
        match *origin {
            Origin::Given | Origin::Stored(_) => self.stored += usize::from(!is_invalid),
            Origin::Generated { generator, .. } => {
                let own = self.by_generator.entry(generator).or_default();
                own.cases += 1;
                own.invalid += usize::from(is_invalid);
                self.generated += 1;
            }
            Origin::Grown { .. } => self.grown += usize::from(!is_invalid),
        }
        match (outcome, origin) {
            (Outcome::Passed(clean), _) => self.count_clean_run(origin, clean),
            (Outcome::SetAside(excuse, failure), _) => {
                self.set_aside(origin, excuse, &failure.input)
            }
            (Outcome::Invalid(why), Origin::Grown { .. }) => self.grown_refusal = Some(why.clone()),
            (Outcome::Failed(_) | Outcome::Slow(_), _) | (_, Origin::Grown { .. }) => {}
            (Outcome::Invalid(why), Origin::Given) => bail!("the input is invalid: {why}"),
            (Outcome::Invalid(why), _) => self.invalid.push(why.clone()),
            (Outcome::Faulty(why), Origin::Stored(name)) => bail!("the stored case {name}: {why}"),
            (Outcome::Faulty(why), _) => bail!("{why}"),
        }
        Ok(())
    }

    fn count_clean_run(&mut self, origin: &Origin, clean: &CleanRun) {
        let bytes = clean.input.len();
        if bytes > self.largest_bytes {
            self.largest_bytes = bytes;
            self.start_of_largest = format!("{:.SHOWN_LETTERS$}", clean.input);
        }
        if let Some(gap) = &clean.gap {
            self.only_run += 1;
            self.gap.get_or_insert_with(|| gap.clone());
        } else {
            self.compared += 1;
            self.largest_compared = self.largest_compared.max(bytes);
            self.silent_answers += usize::from(clean.run.stdout.trim().is_empty());
        }
        if let Some(sighting) = &clean.overflow {
            if self.overflow.as_ref().is_none_or(|shortest| bytes < shortest.input.len()) {
                self.overflow =
                    Some(Overflow { sighting: sighting.clone(), input: clean.input.clone() });
            }
        }
        if let Origin::Grown { counts, .. } = origin {
            self.counts_run.merge(counts);
            if clean.gap.is_none() {
                self.counts_compared.merge(counts);
            }
            return;
        }
        self.note_reference(origin, clean);
        if bytes < LARGEST_EXAMPLE && self.examples.len() < KEPT_EXAMPLES {
            self.examples.push(clean.input.clone());
        }
        if bytes > self.largest_own.len() {
            self.largest_own.clone_from(&clean.input);
        }
    }

    fn note_reference(&mut self, origin: &Origin, clean: &CleanRun) {
        // Counting them all would slow a search of large inputs.
        let words = || clean.input.split_ascii_whitespace().take(LARGEST_EXAMPLE).count();
        match &clean.gap {
            None if origin.is_made_up() => self.has_answered_made_up = true,
            None if self.compared <= KEPT_EXAMPLES || self.crashes > 0 => {
                self.most_words_answered = self.most_words_answered.max(Some(words()));
            }
            Some(Gap::ReferenceCrashed(how)) => {
                self.crashes += 1;
                let source = match origin {
                    Origin::Generated { source, .. } => {
                        source.rsplit(", ").next().unwrap_or_default()
                    }
                    Origin::Stored(name) => name,
                    Origin::Given | Origin::Grown { .. } => "the input",
                };
                let message =
                    format!("the reference failed on {source}, {}: {how}", quoted(&clean.input));
                let crash = if origin.is_made_up() {
                    &mut self.made_up_crash
                } else {
                    &mut self.smallest_crash
                };
                if crash.as_ref().is_none_or(|smallest| words() < smallest.words) {
                    *crash = Some(ReferenceCrash { words: words(), message });
                }
            }
            _ => {}
        }
    }

    fn set_aside(&mut self, origin: &Origin, excuse: &Excuse, input: &str) {
        let new = |count| SetAside {
            excuse: excuse.clone(),
            count,
            input: input.into(),
            origin: origin.clone(),
        };
        // Reports of one flaw differ in their numbers.
        let is_alike = |other: &&mut SetAside| match (&other.excuse, excuse) {
            (Excuse::Flaw(_), Excuse::Flaw(_)) => true,
            (other, _) => other == excuse,
        };
        match self.set_aside.iter_mut().find(is_alike) {
            Some(group) if input.len() < group.input.len() => *group = new(group.count + 1),
            Some(group) => group.count += 1,
            None => self.set_aside.push(new(1)),
        }
    }

    /// Fails where the cases so far show a part to be faulty.
    pub(super) fn check_parts(&self, may_be_silent: bool) -> Result<()> {
        self.check_parts_on(ENOUGH_CASES, may_be_silent)
    }

    /// The same where there will be no more.
    pub(super) fn check_parts_at_the_end(&self, may_be_silent: bool) -> Result<()> {
        self.check_parts_on(1, may_be_silent)
    }

    fn check_parts_on(&self, enough: usize, may_be_silent: bool) -> Result<()> {
        for &Yield { cases, invalid } in self.by_generator.values() {
            if 2 * invalid > cases && cases >= enough {
                let why = self.invalid.last().expect("some were invalid");
                bail!("a generator prints invalid input, {invalid} times in {cases}: {why}");
            }
        }
        // A brute force may give up on what is larger than all that it answers.
        if let Some(crash) = &self.smallest_crash {
            if self.most_words_answered.map_or(self.crashes >= enough, |most| crash.words <= most) {
                bail!("{}", crash.message);
            }
        }
        if let Some(crash) = &self.made_up_crash {
            if !self.has_answered_made_up && self.crashes >= enough {
                bail!("{}", crash.message);
            }
        }
        let silence = self.set_aside.iter().find(|group| {
            matches!(group.excuse, Excuse::Silence(_))
                && group.count >= enough
                && !matches!(group.origin, Origin::Grown { .. })
        });
        if let Some(group) = silence {
            bail!(
                "the reference printed nothing where the program has an answer, for the input {}. \
                 If nothing is right there, store that as a case.",
                quoted(&group.input)
            );
        }
        if !may_be_silent && self.silent_answers == self.compared && self.compared >= enough {
            bail!("the reference printed nothing for any input");
        }
        Ok(())
    }
}

/// A generator must give one input for one seed, and not that same input for every seed.
pub fn check_generator(generator: &dyn Generator, seed: u64) -> Result<()> {
    /// A generator of few inputs may well give the same twice by chance.
    const REPEATS: usize = 3;
    let made = |turn: usize| generator.generate(generator.seed(seed, turn));
    let first = made(0)?;
    let is_same = |turn: usize| made(turn).is_ok_and(|other| other.input == first.input);
    if first.answer.is_some() || first.story.is_some() || first.input.trim_ascii().is_empty() {
        return Ok(());
    } else if !(0..REPEATS).all(|_| is_same(0)) {
        bail!(
            "the generator gives another input for the same seed each time ({}); it must draw its \
             random numbers from its first argument alone",
            first.source
        );
    } else if (1..ENOUGH_CASES).all(is_same) {
        bail!(
            "the generator prints the same input for each of {ENOUGH_CASES} seeds (from {}); the \
             seed is its first argument",
            first.source
        );
    }
    Ok(())
}
