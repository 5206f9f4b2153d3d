//! The ways in which values and words repeat earlier ones, or miss them narrowly. Random values over a
//! wide range never do, and most mistakes need it.

use crate::base::random::Rng;
use crate::format::description::Domain;

/// Says which items of one variable repeat other items, and how closely.
#[derive(Clone, Copy)]
pub struct Coincidence {
    pub source: Source,
    pub share: Share,
    /// How far a number may be from the one that it repeats. In a word, any distance but 0 may
    /// change one letter.
    pub distance: u128,
    /// Whether whole words are repeated, and not single letters.
    pub is_by_word: bool,
    /// Picks the items that repeat. Variables of one block that share it pick the same ones, so
    /// whole lines come twice.
    pub seed: u64,
}

/// The item that a repeated item is copied from.
#[derive(Clone, Copy, PartialEq)]
pub enum Source {
    /// Any earlier item of the same name.
    Earlier,
    /// The item just before. That makes runs of equal values, or a random walk if there is a
    /// distance.
    Previous,
    /// The item as far from the start as this one is from the end, which makes a palindrome.
    Mirror,
    /// Any item of an earlier name of the same kind.
    OtherName,
    /// The item at the same index of an earlier name of the same kind.
    SamePlace,
    /// Any item of that kind in an example, where a statement's special words and numbers show.
    Example,
}

/// How many of a variable's items are repeats.
#[derive(Clone, Copy)]
pub enum Share {
    Percent(usize),
    AllButOne,
    One,
}

/// What one item is a copy of.
pub enum Original {
    /// Another item of its own column, by its place.
    Own(usize),
    Cells(Vec<i128>),
}

impl Coincidence {
    pub fn draw(rng: &mut Rng) -> Coincidence {
        let source = rng.weighted(&[
            (25, Source::Earlier),
            (15, Source::Previous),
            (5, Source::Mirror),
            (20, Source::OtherName),
            (15, Source::SamePlace),
            (20, Source::Example),
        ]);
        let share = rng.weighted(&[
            (15, Share::Percent(20)),
            (25, Share::Percent(50)),
            (20, Share::Percent(90)),
            (15, Share::Percent(100)),
            (15, Share::AllButOne),
            (10, Share::One),
        ]);
        let of_its_own_scale = rng.log_up_to(1_000_000);
        let distance = rng.weighted(&[(60, 0), (28, 1), (12, of_its_own_scale)]);
        Coincidence { source, share, distance, is_by_word: rng.percent(70), seed: rng.bits() }
    }

    /// Names the coincidence in an input's label, where it follows the name of the fill.
    pub fn words(self) -> &'static str {
        match self.source {
            Source::Earlier => "with repeats",
            Source::Previous => "in runs",
            Source::Mirror => "mirrored",
            Source::OtherName | Source::SamePlace => "with other names' values",
            Source::Example => "with the examples' values",
        }
    }
}

/// Whether a value of one domain could stand in the other.
pub fn is_of_one_kind(first: &Domain, second: &Domain) -> bool {
    match (first, second) {
        (Domain::Word { alphabet: own, .. }, Domain::Word { alphabet: other, .. }) => own == other,
        _ => first == second,
    }
}
