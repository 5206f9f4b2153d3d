//! What an input is meant to be like: how large each count is, and how each name's values are chosen.

use super::coincidence::Coincidence;
use super::edges::Shape;
use super::fill::Fill;
use crate::format::description::Description;
use crate::format::interval::Interval;
use crate::format::term::Id;

/// No generated input has more bytes than this.
pub const MOST_BYTES: usize = 32 << 20;

/// The aim for one input. The rules have the last word, so an input may only come near it.
#[derive(Clone)]
pub struct Recipe {
    /// How each variable of the description gets its values, by its id.
    pub(in crate::format) choices: Vec<Choice>,
    pub(in crate::format) tests: Scale,
    /// Whether each test is tiny and draws choices of its own, in place of `choices`.
    pub(in crate::format) are_tests_mixed: bool,
    pub(in crate::format) priority: Priority,
    /// The pattern of the lines' kinds, in a block that has several kinds.
    pub(in crate::format) kinds: Fill,
    pub(in crate::format) layout: EdgeLayout,
    pub(in crate::format) most_bytes: usize,
}

/// How one variable gets its values.
#[derive(Clone, Copy)]
pub struct Choice {
    /// How large the variable is to be, if it is a count.
    pub scale: Scale,
    pub fill: Fill,
    pub band: Band,
    /// Whether a band of letters is taken from the alphabet in a random order.
    pub are_letters_shuffled: bool,
    pub coincidence: Option<Coincidence>,
}

/// How large a count is to be, as far as the rules allow.
#[derive(Clone, Copy, PartialEq)]
pub enum Scale {
    Near(i128),
    /// At random, at most this much above its lower bound.
    UpTo(u128),
    /// At most this much above its lower bound, with every number of digits as likely.
    LogUpTo(u128),
    /// As many tests of the largest size as the rules allow, and as fit in this many bytes.
    AsManyAsFit(usize),
}

impl Scale {
    pub const SMALLEST: Scale = Scale::UpTo(0);
    pub const LARGEST: Scale = Scale::Near(i128::MAX);

    fn capped(self, most: u128) -> Scale {
        match self {
            Scale::Near(size) => Scale::Near(size.min(most as i128)),
            Scale::UpTo(more) => Scale::UpTo(more.min(most)),
            Scale::LogUpTo(more) => Scale::LogUpTo(more.min(most)),
            Scale::AsManyAsFit(_) => Scale::Near(1),
        }
    }
}

/// Which counts give way, where a rule such as `N*M <= 2e5` keeps them from all having their scales.
#[derive(Clone, Copy, PartialEq)]
pub enum Priority {
    /// The counts share the room evenly.
    Even,
    /// The counts take what they want, in a random order.
    Random,
    /// This count is made as large as can be, before the others.
    First(Id),
    /// This count takes what the others leave.
    Last(Id),
}

/// The part of a variable's range that its values are drawn from.
#[derive(Clone, Copy, PartialEq)]
pub struct Band {
    /// The centre of the band. Where that is outside the range, the band lies at the nearer end.
    pub middle: i128,
    /// The difference between the band's highest and lowest value.
    pub width: u128,
}

impl Band {
    pub const WHOLE: Band = Band { middle: 0, width: u128::MAX };

    pub const fn near_zero(width: u128) -> Band {
        Band { middle: 0, width }
    }

    /// The numbers of a range that are in the band. The band is widened to `needed` numbers, if the
    /// range has that many.
    pub fn within(self, range: Interval, needed: usize) -> Interval {
        if range.is_empty() {
            return range;
        }
        let width = self.width.max(needed.saturating_sub(1) as u128);
        let below = range.nearest(self.middle).saturating_sub_unsigned(width.div_ceil(2));
        let least = below.min(range.most.saturating_sub_unsigned(width)).max(range.least);
        Interval::new(least, least.saturating_add_unsigned(width)).intersection(range)
    }
}

/// How the edges of a graph, or the ends of ranges, are laid out.
#[derive(Clone, Copy)]
pub struct EdgeLayout {
    pub shape: Shape,
    /// Whether the vertices get random numbers, and the edges a random order.
    pub is_shuffled: bool,
    /// How far apart the two ends of a random edge or range may be.
    pub reach: usize,
}

/// One way to fill all the names alike.
#[derive(Clone, Copy)]
pub struct Style {
    /// The fill for a value that stands alone.
    pub single: Fill,
    /// The fill for lists and grids.
    pub values: Fill,
    pub shape: Shape,
}

impl Style {
    pub const LARGEST: Style =
        Style { single: Fill::Largest, values: Fill::Largest, shape: Shape::Path };
    pub const SMALLEST: Style =
        Style { single: Fill::Smallest, values: Fill::Smallest, shape: Shape::Star };
    pub const RANDOM: Style =
        Style { single: Fill::Random, values: Fill::Random, shape: Shape::Random };
    pub const COPIED: Style =
        Style { single: Fill::Copied, values: Fill::Copied, shape: Shape::Path };

    /// A style for each fill and each shape. Those that are likeliest to keep unknown rules come
    /// first.
    pub fn all() -> Vec<Style> {
        let counting = Style { single: Fill::Smallest, values: Fill::Counting, shape: Shape::Path };
        let mut all = vec![Style::SMALLEST, counting, Style::COPIED, Style::RANDOM, Style::LARGEST];
        let patterns = Fill::PATTERNS.into_iter().zip(Shape::ALL.into_iter().cycle());
        all.extend(patterns.map(|(values, shape)| Style { single: Fill::Random, values, shape }));
        all
    }
}

impl Recipe {
    /// A recipe for one test, in which all the counts have one scale and all the values one style.
    pub(in crate::format) fn plain(
        description: &Description,
        scale: Scale,
        style: Style,
    ) -> Recipe {
        let choices = description.variables.iter().map(|variable| Choice {
            scale,
            fill: if variable.is_scalar() { style.single } else { style.values },
            band: Band::WHOLE,
            are_letters_shuffled: false,
            coincidence: None,
        });
        let is_shuffled = style.shape == Shape::Random;
        Recipe {
            choices: choices.collect(),
            tests: Scale::Near(1),
            are_tests_mixed: false,
            priority: Priority::Even,
            kinds: style.values,
            layout: EdgeLayout { shape: style.shape, is_shuffled, reach: usize::MAX },
            most_bytes: MOST_BYTES,
        }
    }

    /// This recipe with no count above about `most`.
    pub(in crate::format) fn capped(&self, most: u128) -> Recipe {
        let mut capped = self.clone();
        capped.tests = self.tests.capped(most);
        capped.choices.iter_mut().for_each(|choice| choice.scale = choice.scale.capped(most));
        if matches!(capped.priority, Priority::First(_)) {
            capped.priority = Priority::Even;
        }
        capped
    }

    /// A recipe with this one's patterns of values, and another one's sizes.
    pub(in crate::format) fn at_the_sizes_of(&self, other: &Recipe) -> Recipe {
        let choices = self.choices.iter().zip(&other.choices);
        Recipe {
            choices: choices.map(|(own, sized)| Choice { scale: sized.scale, ..*own }).collect(),
            kinds: self.kinds,
            layout: self.layout,
            ..*other
        }
    }
}
