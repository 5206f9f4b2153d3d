//! The inputs of one search. Each draws a recipe of its own, or is a small change to an earlier one,
//! and none comes twice.
//!
//! The kind of each input, its [`Slot`], depends only on its index. What is in it depends on the seed,
//! and on what the search has told the stream of earlier inputs.

use super::change::changed;
use super::generate::{Fill, Recipe, RecipeSampler, Scale, Shape, Size, Style, Turn};
use super::parents::Parents;
use super::profile::{MadeInput, Profile};
use super::slow::{SlowRecipe, SlowRecipes};
use super::usage::Format;
use crate::base::random::Rng;
use crate::base::text::fingerprint;
use std::collections::HashSet;
use std::sync::Arc;
use std::time::Duration;

/// How many draws a slot gets before it turns to other sizes. After `MOST_TRIES`, the stream ends.
const TRIES_IN_A_SLOT: usize = 8;
const MOST_TRIES: usize = 2000;
/// How often generating may fail for one slot. Each such failure has made thousands of tries of its
/// own.
const MOST_STUCK: usize = 3;
/// Where a validator refuses most new inputs, this percentage is made from inputs that it has taken
/// instead.
const LEANING_PERCENT: usize = 70;
const MOST_REPEATED_BYTES: usize = 8 << 20;

/// What kind of input comes at some place in the stream.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Slot {
    /// An input by a new recipe.
    New(Size),
    /// A small change to an example or to an earlier input.
    Changed,
    /// A variant of a recipe on which the program was slow, or with none, an input of middle size.
    Slower,
}

impl Slot {
    /// The slot at an index. The largest inputs come often at first, for a slow program that will
    /// not get much further.
    fn at(index: usize) -> Slot {
        const TINY: Slot = Slot::New(Size::Tiny);
        const MIDDLE: Slot = Slot::New(Size::Middle);
        const CHANGED: Slot = Slot::Changed;
        const ROUND: [Slot; 8] =
            [TINY, TINY, TINY, MIDDLE, CHANGED, MIDDLE, CHANGED, Slot::New(Size::Big)];
        const SLOWER_EVERY: usize = 32;
        const FIRST_SLOWER: usize = 29;
        let rounds_for_one_largest = match index {
            0..64 => 2,
            64..512 => 5,
            _ => 15,
        };
        match ROUND[index % ROUND.len()] {
            _ if index % SLOWER_EVERY == FIRST_SLOWER => Slot::Slower,
            Slot::New(Size::Big)
                if (index / ROUND.len()).is_multiple_of(rounds_for_one_largest) =>
            {
                Slot::New(Size::Largest)
            }
            slot => slot,
        }
    }

    /// Whether its inputs are so quick to try that the stream can wait to hear of each.
    pub fn is_small(self) -> bool {
        matches!(self, Slot::New(Size::Tiny | Size::Middle) | Slot::Changed)
    }
}

/// An endless supply of different inputs, unless the description allows only few.
pub struct Stream {
    format: Arc<Format>,
    seed: u64,
    index: usize,
    /// How many big recipes have been drawn, and how many of the largest.
    big_turns: usize,
    largest_turns: usize,
    seen: HashSet<u64>,
    /// The fingerprints of the inputs of `Slower` slots. Those depend on the clock, and so must not
    /// change the others.
    seen_slower: HashSet<u64>,
    parents: Parents,
    /// How a validator has answered for the new tiny inputs.
    tiny_verdicts: Acceptance,
    /// How a validator has answered for the new inputs of middle size.
    middle_verdicts: Acceptance,
    /// The recipes of the longest inputs that the validator took, each after its bytes.
    taken_recipes: Vec<(usize, Recipe)>,
    slow_recipes: SlowRecipes,
}

/// How many inputs a validator has taken and refused.
#[derive(Default)]
struct Acceptance {
    taken: usize,
    refused: usize,
}

impl Acceptance {
    fn is_low(&self) -> bool {
        const ENOUGH: usize = 5;
        self.refused >= ENOUGH && self.refused > self.taken
    }
}

impl Stream {
    /// Starts the stream of one seed. `time_limit` is that of the program under test.
    pub fn new(format: Arc<Format>, seed: u64, time_limit: Duration) -> Stream {
        Stream {
            format,
            seed: Rng::new(seed).bits(),
            index: 0,
            big_turns: 0,
            largest_turns: 0,
            seen: HashSet::new(),
            seen_slower: HashSet::new(),
            parents: Parents::default(),
            tiny_verdicts: Acceptance::default(),
            middle_verdicts: Acceptance::default(),
            taken_recipes: Vec::new(),
            slow_recipes: SlowRecipes::new(time_limit),
        }
    }

    /// Goes on with a description of which more has been learnt.
    pub fn set_format(&mut self, format: Arc<Format>) {
        self.format = format;
    }

    /// The index of the next input, from 0.
    pub fn index(&self) -> usize {
        self.index
    }

    pub fn next_slot(&self) -> Slot {
        Slot::at(self.index)
    }

    /// Leaves the next input out. Those after it stay the same.
    pub fn skip(&mut self) {
        match self.next_slot() {
            Slot::New(Size::Big) => self.big_turns += 1,
            Slot::New(Size::Largest) => self.largest_turns += 1,
            _ => {}
        }
        self.index += 1;
    }

    /// The next input, or `None` once no new one can be found. The error shows a rule that could not
    /// be kept.
    pub fn next_input(&mut self) -> Result<Option<MadeInput>, String> {
        let rng = &mut Rng::new(self.seed.wrapping_add(self.index as u64));
        let slot = self.next_slot();
        let mut repeated_bytes = 0;
        let mut stuck = 0;
        for tries in 0..MOST_TRIES {
            let made = match slot {
                _ if tries >= TRIES_IN_A_SLOT => self.of_any_size(slot, rng).map(Some),
                Slot::New(size) => self.new_input(size, tries, rng),
                Slot::Changed => Ok(self.changed_input(rng)),
                Slot::Slower => self.slower_input(rng).map(Some),
            };
            stuck += usize::from(made.is_err());
            let Some(made) =
                made.or_else(|why| if stuck < MOST_STUCK { Ok(None) } else { Err(why) })?
            else {
                continue;
            };
            if self.is_new(slot, &made.input) {
                self.skip();
                return Ok(Some(made));
            }
            repeated_bytes += made.input.len();
            if repeated_bytes > MOST_REPEATED_BYTES && tries >= 2 * TRIES_IN_A_SLOT {
                break;
            }
        }
        Ok(None)
    }

    fn is_new(&mut self, slot: Slot, input: &str) -> bool {
        let print = fingerprint(input);
        if slot == Slot::Slower {
            return !self.seen.contains(&print) && self.seen_slower.insert(print);
        }
        self.seen.insert(print) && !self.seen_slower.contains(&print)
    }

    fn sampler<'a>(&'a self, size: Size, rng: &'a mut Rng) -> RecipeSampler<'a> {
        RecipeSampler { generator: &self.format.generator, size, rng }
    }

    fn of_any_size(&self, slot: Slot, rng: &mut Rng) -> Result<MadeInput, String> {
        let size = if slot.is_small() { rng.pick(&[Size::Tiny, Size::Middle]) } else { Size::Big };
        self.format.make(&self.sampler(size, rng).any_recipe(), rng.bits())
    }

    fn new_input(
        &self,
        size: Size,
        tries: usize,
        rng: &mut Rng,
    ) -> Result<Option<MadeInput>, String> {
        let number = if size == Size::Largest { self.largest_turns } else { self.big_turns };
        let mut recipe = self.sampler(size, rng).recipe(Turn { number, seed: self.seed });
        if tries == 0 {
            recipe = self.opening(size, rng).unwrap_or(recipe);
        }
        let verdicts = if size == Size::Tiny { &self.tiny_verdicts } else { &self.middle_verdicts };
        if verdicts.is_low() && rng.percent(LEANING_PERCENT) {
            if size == Size::Tiny {
                return Ok(self.changed_input(rng));
            }
            let taken = self.taken_recipes.get(rng.below(self.taken_recipes.len()));
            if let Some((_, taken)) = taken.filter(|(_, taken)| self.suits(taken)) {
                let layout = rng.pick(&[taken.layout, recipe.layout]);
                recipe = Recipe { layout, ..taken.at_the_sizes_of(&recipe) };
            }
        }
        self.format.make(&recipe, rng.bits()).map(Some)
    }

    /// The fixed recipe for this slot, if it is one of the first few. Those are the edge cases that
    /// every jury tries, and are not left to chance.
    fn opening(&self, size: Size, rng: &mut Rng) -> Option<Recipe> {
        /// Enough items for a sum to overflow, and few enough to read.
        const FEW: Scale = Scale::Near(5);
        let plain =
            |scale: Scale, style: Style| Recipe::plain(self.format.description(), scale, style);
        let mut largest =
            |style: Style| self.sampler(size, rng).at_the_bounds(&plain(Scale::LARGEST, style));
        Some(match (self.index, size, self.largest_turns) {
            (0, ..) => plain(Scale::SMALLEST, Style::SMALLEST),
            (1, ..) => Recipe { tests: Scale::Near(2), ..plain(FEW, Style::LARGEST) },
            (8, ..) => plain(Scale::SMALLEST, Style::LARGEST),
            (_, Size::Largest, 0) => largest(Style { values: Fill::Random, ..Style::LARGEST }),
            (_, Size::Largest, 1) => largest(Style { shape: Shape::Star, ..Style::LARGEST }),
            _ => return None,
        })
    }

    /// Whether a recipe fits the current description. One from before `set_format` may not.
    fn suits(&self, recipe: &Recipe) -> bool {
        recipe.choices.len() == self.format.description().variables.len()
    }

    fn changed_input(&self, rng: &mut Rng) -> Option<MadeInput> {
        const EXAMPLE_PERCENT: usize = 35;
        let examples = &self.format.examples;
        let is_of_an_example =
            self.parents.is_empty() || (!examples.is_empty() && rng.percent(EXAMPLE_PERCENT));
        let (original, name) = if is_of_an_example {
            (examples.get(rng.below(examples.len()))?.clone(), "an example")
        } else {
            (self.format.description().instance(self.parents.pick(rng)?)?, "an earlier case")
        };
        let mut made = changed(&self.format.generator, original, examples, rng)?;
        let phrases = made.profile.counts.phrases().chain([format!("{name} with a small change")]);
        made.profile.label = phrases.collect::<Vec<_>>().join(", ");
        Some(self.format.with_its_tests_weighed(made))
    }

    fn slower_input(&mut self, rng: &mut Rng) -> Result<MadeInput, String> {
        let slow = self.slow_recipes.next_to_try();
        let recipe = match &slow {
            Some(SlowRecipe::SlowForItsSize(recipe)) if self.suits(recipe) => {
                self.sampler(Size::Largest, rng).at_the_bounds(recipe)
            }
            Some(SlowRecipe::NearTheLimit(recipe)) if self.suits(recipe) => {
                self.sampler(Size::Largest, rng).varied(recipe)
            }
            _ => self.sampler(Size::Middle, rng).any_recipe(),
        };
        let mut made = self.format.make(&recipe, rng.bits())?;
        made.profile.is_by_the_clock = slow.is_some();
        Ok(made)
    }

    /// Records that a small input was valid, with a fingerprint of what the program printed.
    pub fn note_valid(&mut self, slot: Slot, made: MadeInput, output: u64) {
        const MOST_RECIPES: usize = 16;
        if let Some(recipe) = made.profile.recipe {
            self.verdicts_on(slot).taken += 1;
            self.taken_recipes.push((made.input.len(), recipe));
            self.taken_recipes.sort_by_key(|(bytes, _)| std::cmp::Reverse(*bytes));
            self.taken_recipes.truncate(MOST_RECIPES);
        }
        self.parents.add(made.input, output);
    }

    /// Records that a validator has refused a small input.
    pub fn note_refused(&mut self, slot: Slot, profile: &Profile) {
        self.verdicts_on(slot).refused += usize::from(profile.recipe.is_some());
    }

    fn verdicts_on(&mut self, slot: Slot) -> &mut Acceptance {
        if slot == Slot::New(Size::Middle) {
            return &mut self.middle_verdicts;
        }
        &mut self.tiny_verdicts
    }

    /// Records how much longer the program took on an input of this many bytes than on the quickest
    /// input.
    pub fn note_time(&mut self, slot: Slot, recipe: &Recipe, bytes: usize, time: Duration) {
        let is_at_the_bounds = matches!(slot, Slot::New(Size::Largest) | Slot::Slower);
        self.slow_recipes.note(recipe, bytes, time, is_at_the_bounds);
    }
}
