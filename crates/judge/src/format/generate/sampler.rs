//! Draws recipes at random.
//!
//! Each recipe leaves most ways of choosing values out, and uses the few that it has throughout, as
//! swarm testing does. So one input is all ties, and the next has one large value among tiny ones.

use super::coincidence::Coincidence;
use super::edges::{scrambled, Shape};
use super::fill::{landmark, Fill};
use super::generator::InputGenerator;
use super::recipe::{Band, Choice, EdgeLayout, Priority, Recipe, Scale, Style, MOST_BYTES};
use crate::base::random::Rng;
use crate::format::description::Meaning;
use crate::format::interval::Interval;
use crate::format::term::Id;

/// The classes of size that inputs are drawn in.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Size {
    /// A few items. Ties and coincidences are common there, and any brute force can answer.
    Tiny,
    /// Up to some hundred items, which costs little more to run.
    Middle,
    /// Up to some hundred kilobytes, at which a worst case already shows in the time.
    Big,
    /// An input with counts at their bounds.
    Largest,
}

impl Size {
    fn most_bytes(self, rng: &mut Rng) -> usize {
        match self {
            Size::Tiny | Size::Middle => 16 << 10,
            Size::Big => rng.log_within(16 << 10, 400 << 10) as usize,
            Size::Largest => MOST_BYTES,
        }
    }

    /// Whether so few inputs of this size are run that they must take the patterns in turn, and not
    /// at random.
    fn is_rare(self) -> bool {
        matches!(self, Size::Big | Size::Largest)
    }
}

/// A recipe's place among those of its size in one search. In a round of turns, each pattern comes
/// once, in an order that depends on the seed.
#[derive(Clone, Copy)]
pub struct Turn {
    pub number: usize,
    pub seed: u64,
}

impl Turn {
    fn deal<T: Copy>(self, deck: &[T]) -> T {
        let order = Rng::new(self.seed.wrapping_add((self.number / deck.len()) as u64)).bits();
        deck[scrambled(self.number % deck.len(), deck.len(), order)]
    }
}

/// Draws the recipes of one size for one description.
pub struct RecipeSampler<'a> {
    pub generator: &'a InputGenerator,
    pub size: Size,
    pub rng: &'a mut Rng,
}

/// How often, in percent, the names of one recipe share a choice. Each recipe picks one of these.
const SHARING: [usize; 4] = [100, 100, 60, 0];

impl RecipeSampler<'_> {
    pub fn recipe(&mut self, turn: Turn) -> Recipe {
        let description = &self.generator.description;
        let mut recipe = Recipe::plain(description, Scale::SMALLEST, Style::RANDOM);
        // A description's smallest input may be larger than its class's usual ones.
        recipe.most_bytes =
            self.size.most_bytes(self.rng).max(2 * self.generator.least_bytes).min(MOST_BYTES);
        let (pattern, shape) = if self.size.is_rare() {
            (turn.deal(&Fill::PATTERNS), turn.deal(&Shape::ALL))
        } else {
            (self.any_pattern(), self.any_shape())
        };
        self.draw_values(&mut recipe, pattern);
        recipe.layout = self.layout(shape);
        if self.size.is_rare() {
            self.draw_large_sizes(&mut recipe, turn.number);
        } else {
            self.draw_small_sizes(&mut recipe);
        }
        if pattern == Fill::ThueMorse && self.size.is_rare() {
            self.size_for_thue_morse(&mut recipe);
        }
        self.leave_room_for_the_shape(&mut recipe);
        recipe
    }

    pub fn any_recipe(&mut self) -> Recipe {
        let turn = Turn { number: self.rng.below(1000), seed: self.rng.bits() };
        self.recipe(turn)
    }

    /// A recipe's values, with all the counts at their bounds together.
    pub fn at_the_bounds(&mut self, recipe: &Recipe) -> Recipe {
        let mut largest = Recipe {
            are_tests_mixed: false,
            priority: Priority::Even,
            most_bytes: MOST_BYTES,
            ..recipe.clone()
        };
        self.draw_large_sizes(&mut largest, 0);
        self.leave_room_for_the_shape(&mut largest);
        largest
    }

    /// A recipe with one of its choices drawn again.
    pub fn varied(&mut self, recipe: &Recipe) -> Recipe {
        let other = self.any_recipe();
        let description = &self.generator.description;
        let given: Vec<Id> =
            description.ids().filter(|&id| description.variables[id].is_given()).collect();
        let mut varied = recipe.clone();
        let Some(&id) = given.get(self.rng.below(given.len())) else { return varied };
        if self.generator.sizes.contains(&id) {
            varied.choices[id].scale = other.choices[id].scale;
        } else if self.generator.pairs.iter().any(|pair| pair.ends.contains(&id)) {
            varied.layout = other.layout;
        } else {
            varied.choices[id] = other.choices[id];
            varied.kinds = other.kinds;
        }
        varied
    }

    fn any_pattern(&mut self) -> Fill {
        const PLAIN_PERCENT: usize = 55;
        if self.rng.percent(PLAIN_PERCENT) {
            return Fill::Random;
        }
        self.rng.pick(&Fill::PATTERNS)
    }

    fn any_shape(&mut self) -> Shape {
        const PLAIN_PERCENT: usize = 55;
        if self.rng.percent(PLAIN_PERCENT) {
            return Shape::Random;
        }
        self.rng.pick(&Shape::ALL)
    }

    fn layout(&mut self, shape: Shape) -> EdgeLayout {
        const SHORT_PERCENT: usize = 40;
        let shuffled_percent = if self.size.is_rare() { 35 } else { 70 };
        let longest_reach = if self.size.is_rare() { 10_000 } else { 30 };
        let is_short = self.rng.percent(SHORT_PERCENT);
        EdgeLayout {
            shape,
            is_shuffled: !shape.has_weights() && self.rng.percent(shuffled_percent),
            reach: if is_short { self.rng.log_up_to(longest_reach) as usize } else { usize::MAX },
        }
    }

    fn draw_values(&mut self, recipe: &mut Recipe, pattern: Fill) {
        let description = &self.generator.description;
        let numbers: Vec<Id> =
            description.ids().filter(|&id| description.is_free_number(id)).collect();
        let any_range =
            numbers.get(self.rng.below(numbers.len())).map(|&id| description.ranges[id]);
        let shared = Choice {
            scale: Scale::SMALLEST,
            fill: pattern,
            band: self.band(any_range.unwrap_or(Interval::new(0, 25))),
            are_letters_shuffled: self.rng.percent(40),
            coincidence: self.coincidence(),
        };
        let [fills, bands, coincidences] = [(); 3].map(|()| self.rng.pick(&SHARING));
        for id in description.ids().filter(|&id| description.variables[id].is_given()) {
            let mut choice = shared;
            if description.variables[id].is_scalar() {
                choice.fill = self.single_fill();
            } else if !self.rng.percent(fills) {
                choice.fill = self.any_pattern();
            }
            if !self.rng.percent(bands) {
                choice.band = self.band(description.ranges[id]);
            }
            if !self.rng.percent(coincidences) {
                choice.coincidence = self.coincidence();
            }
            recipe.choices[id] = self.suited(id, choice);
        }
        recipe.kinds =
            if self.rng.percent(50) { Fill::Random } else { self.rng.pick(&Fill::OF_KINDS) };
    }

    /// Adapts a choice to one variable, by dropping what makes no sense for it.
    fn suited(&mut self, id: Id, mut choice: Choice) -> Choice {
        const BANDED_INDEX_PERCENT: usize = 15;
        /// A name with this few values is a kind of something, and a jury tries each kind by
        /// itself.
        const MOST_KINDS: usize = 6;
        const ONE_KIND_PERCENT: usize = 25;
        let description = &self.generator.description;
        let values = match description.variables[id].domain.alphabet() {
            Some(alphabet) => alphabet.len() as u128,
            None => description.ranges[id].span().saturating_add(1),
        };
        if self.size.is_rare()
            && (3..=MOST_KINDS as u128).contains(&values)
            && self.rng.percent(ONE_KIND_PERCENT)
        {
            return Choice { fill: Fill::Equal, band: Band::WHOLE, coincidence: None, ..choice };
        }
        let is_index = self.generator.arrangements[id].index.is_some();
        if choice.fill.is_of_the_whole_range()
            || (is_index && !self.rng.percent(BANDED_INDEX_PERCENT))
        {
            choice.band = Band::WHOLE;
        } else if description.variables[id].is_scalar() {
            // Such as a knapsack's room, which must be several times an item.
            choice.band.width = choice.band.width.saturating_mul(self.rng.pick(&[1, 1, 2, 4]));
        }
        if self.size.is_rare() && !choice.fill.is_random() {
            choice.coincidence = None; // It would spoil the pattern.
        }
        choice
    }

    fn single_fill(&mut self) -> Fill {
        let largest = if self.size.is_rare() { 80 } else { 8 };
        self.rng.weighted(&[
            (65, Fill::Random),
            (10, Fill::AnyLength),
            (12, Fill::Landmarks),
            (5, Fill::Smallest),
            (largest, Fill::Largest),
        ])
    }

    fn band(&mut self, range: Interval) -> Band {
        #[derive(Clone, Copy)]
        enum Kind {
            NarrowNearZero,
            OfAnyScale,
            Anywhere,
            AtAnEnd,
            Whole,
        }
        let (narrow, narrow_weight, whole_weight) = match self.size {
            Size::Tiny => (12, 55, 12),
            Size::Middle => (200, 30, 20),
            Size::Big | Size::Largest => (1000, 12, 70),
        };
        let width = 1 + self.rng.log_up_to(narrow);
        match self.rng.weighted(&[
            (narrow_weight, Kind::NarrowNearZero),
            (15, Kind::OfAnyScale),
            (13, Kind::Anywhere),
            (5, Kind::AtAnEnd),
            (whole_weight, Kind::Whole),
        ]) {
            Kind::NarrowNearZero => Band::near_zero(width),
            Kind::OfAnyScale => Band::near_zero(self.rng.log_up_to(range.span()).max(1)),
            Kind::Anywhere => {
                let fill = self.rng.pick(&[Fill::Random, Fill::AnyLength, Fill::Landmarks]);
                Band { middle: fill.one_value(range, self.rng), width }
            }
            Kind::AtAnEnd => {
                Band { middle: self.rng.pick(&[i128::MIN, i128::MAX, i128::MAX]), width }
            }
            Kind::Whole => Band::WHOLE,
        }
    }

    fn coincidence(&mut self) -> Option<Coincidence> {
        let percent = if self.size.is_rare() { 20 } else { 35 };
        self.rng.percent(percent).then(|| Coincidence::draw(self.rng))
    }

    /// Draws a tiny or a middle scale for each count by itself.
    fn draw_small_sizes(&mut self, recipe: &mut Recipe) {
        const TINY_SPANS: [u128; 10] = [1, 2, 2, 3, 3, 4, 4, 5, 6, 8];
        const MIDDLE_SPANS: [u128; 6] = [16, 16, 40, 100, 400, 2000];
        const MOST_MIXED_TESTS: u128 = 200;
        let is_tiny = self.size == Size::Tiny;
        let most = self.rng.pick(if is_tiny { &TINY_SPANS } else { &MIDDLE_SPANS });
        for &id in &self.generator.sizes {
            recipe.choices[id].scale = if is_tiny {
                Scale::UpTo(most)
            } else if self.rng.percent(30) {
                Scale::LogUpTo(most)
            } else {
                self.log_scale(id, 4, most)
            };
        }
        recipe.priority = if self.rng.percent(30) { Priority::Even } else { Priority::Random };
        // One run on many tiny tests tries as much as many runs do.
        recipe.are_tests_mixed = !is_tiny && self.generator.has_tests() && self.rng.percent(40);
        let more_tests =
            if recipe.are_tests_mixed { MOST_MIXED_TESTS } else { self.rng.pick(&[0, 1, 2]) };
        recipe.tests = Scale::UpTo(more_tests);
    }

    /// Draws a scale for a count, evenly on a log scale, between about `least` and the lower of
    /// `most` and the count's bound.
    fn log_scale(&mut self, id: Id, least: u128, most: u128) -> Scale {
        const LANDMARK_PERCENT: usize = 15;
        let range = self.generator.description.ranges[id];
        let most = most.min(range.span());
        let more = self.rng.log_within(least.min(most / 4), most);
        if !self.generator.description.variables[id].is_scalar() && self.rng.percent(50) {
            return Scale::UpTo(more); // Each line then has a size of its own.
        } else if self.rng.percent(LANDMARK_PERCENT) {
            return Scale::Near(landmark(Interval::new(range.least, range.nth(more)), self.rng));
        }
        Scale::Near(range.nth(more))
    }

    /// Draws scales that fill the recipe's bytes. In three turns of five, all counts grow together.
    /// In the others, one count takes the room that is left once each other has a scale of its own.
    fn draw_large_sizes(&mut self, recipe: &mut Recipe, turn: usize) {
        const ARE_TOGETHER: [bool; 5] = [true, true, false, true, false];
        let sizes = &self.generator.sizes;
        let is_largest = self.size == Size::Largest;
        recipe.choices.iter_mut().for_each(|choice| choice.scale = Scale::LARGEST);
        recipe.tests = Scale::AsManyAsFit(self.generator.many_tests_bytes.min(recipe.most_bytes));
        // Even a lone count of tests has a rival: the values that a sum over all tests bounds.
        let has_rivals = sizes.len() > 1 || self.generator.description.test_count().is_some();
        if ARE_TOGETHER[turn % ARE_TOGETHER.len()] || !has_rivals {
            return;
        }
        let earlier_leads =
            (0..turn % ARE_TOGETHER.len()).filter(|&place| !ARE_TOGETHER[place]).count();
        let leads = 2 * (turn / ARE_TOGETHER.len()) + earlier_leads;
        let lead = sizes[leads % sizes.len()];
        // Each count has one turn in which nothing keeps it from its bound.
        let is_for_the_bound = is_largest && leads < sizes.len();
        for &id in sizes.iter().filter(|&&id| id != lead) {
            let is_tiny = is_for_the_bound || self.rng.percent(30);
            recipe.choices[id].scale =
                if is_tiny { Scale::UpTo(4) } else { self.log_scale(id, 0, u128::MAX) };
        }
        if Some(lead) == self.generator.description.test_count() {
            recipe.tests = Scale::LARGEST;
            recipe.are_tests_mixed = !is_largest || self.generator.many_tests_bytes == 0;
        } else {
            recipe.tests = Scale::Near(1);
            recipe.priority =
                if is_for_the_bound { Priority::First(lead) } else { Priority::Last(lead) };
        }
    }

    /// Sets the sizes at which two Thue–Morse words have one hash modulo 2^64: a length that is a
    /// power of two, from 1,024 up.
    fn size_for_thue_morse(&mut self, recipe: &mut Recipe) {
        const LENGTHS: [i128; 3] = [2048, 2048, 8192];
        const FEW_WORDS: i128 = 8;
        let description = &self.generator.description;
        let measures_a_word = |id: Id| {
            matches!(description.variables[id].meaning, Meaning::Length(_))
                || description.ids().any(|word| {
                    description.stated_length(word).is_some_and(|length| length.depends_on(id))
                })
        };
        let has_words = self.generator.sizes.iter().any(|&id| measures_a_word(id));
        let length = self.rng.pick(&LENGTHS);
        if self.generator.sizes.iter().all(|&id| description.ranges[id].most < length) {
            return;
        }
        for &id in &self.generator.sizes {
            let size = if has_words && !measures_a_word(id) { FEW_WORDS } else { length };
            recipe.choices[id].scale = Scale::Near(size);
        }
        recipe.tests = Scale::Near(1);
        recipe.are_tests_mixed = false;
        recipe.priority = Priority::Random;
    }

    /// Lowers the number of vertices to half that of the edges, for a shape with weights. Otherwise
    /// a connected graph may have no edges to spare beyond its tree.
    fn leave_room_for_the_shape(&self, recipe: &mut Recipe) {
        let description = &self.generator.description;
        if !recipe.layout.shape.has_weights() {
            return;
        }
        for pair in
            self.generator.pairs.iter().filter(|pair| pair.kind.is_connected && !pair.kind.is_tree)
        {
            let lines = description.blocks[description.variables[pair.ends[0]].block].line_count();
            let (Some(edges), Some(vertices)) =
                (lines.as_mention(), self.generator.arrangements[pair.ends[0]].index)
            else {
                continue;
            };
            if let (Scale::Near(edges_wanted), Scale::Near(wanted)) =
                (recipe.choices[edges.variable].scale, &mut recipe.choices[vertices.count].scale)
            {
                *wanted =
                    (description.ranges[edges.variable].nearest(edges_wanted) / 2).min(*wanted);
            }
        }
    }
}

/// A test that cannot be built is tried this often at its own sizes, and then with its counts
/// capped at each of `SMALLER`.
const AT_THE_SAME_SIZES: usize = 4;
const SMALLER: [u128; 6] = [1000, 1000, 100, 100, 20, 20];
pub(super) const TRIES_UNTIL_TINY: usize = AT_THE_SAME_SIZES + SMALLER.len();

impl Recipe {
    /// The recipe to try once building a test has failed `failures` times: first other values, then
    /// ever smaller sizes.
    pub(super) fn after_failures(
        &self,
        failures: usize,
        generator: &InputGenerator,
        rng: &mut Rng,
    ) -> Recipe {
        let mut recipe = self.clone();
        if failures == 1 {
            recipe.layout.is_shuffled = false;
            for choice in &mut recipe.choices {
                choice.band = Band::WHOLE;
                choice.coincidence = None;
            }
            return recipe;
        }
        let size = if failures.is_multiple_of(2) { Size::Big } else { Size::Tiny };
        recipe = RecipeSampler { generator, size, rng }.any_recipe().at_the_sizes_of(self);
        let Some(beyond) = failures.checked_sub(AT_THE_SAME_SIZES) else { return recipe };
        if let Some(&most) = SMALLER.get(beyond) {
            return recipe.capped(most);
        }
        let scale = Scale::UpTo(1 + rng.below(1 + beyond / 2) as u128);
        recipe.choices.iter_mut().for_each(|choice| choice.scale = scale);
        Recipe { priority: Priority::Random, ..recipe }
    }
}
