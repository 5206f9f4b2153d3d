//! Gives each field a name, and says what kind of value it holds.

use super::complaint::{self, OUTRAGEOUS};
use super::fields::{Examples, Field, MOST_WORDS};
use super::{Oracle, Refusal};
use crate::format::syntax::{Set, RESERVED};
use std::collections::BTreeSet;
use std::ops::RangeInclusive;

const CLASSES: [RangeInclusive<char>; 3] = ['a'..='z', 'A'..='Z', '0'..='9'];

/// What a field holds.
pub enum Content {
    Number {
        places: u32,
    },
    /// One letter, or one of some words.
    Single(Set),
    Word(Set),
}

/// Changes a field's first word in its example, and asks the validator.
pub struct Prober<'a> {
    pub examples: &'a Examples<'a>,
    pub oracle: Option<Oracle<'a>>,
}

impl Prober<'_> {
    /// Asks the validator about an example with the field's first word replaced. Returns `None`
    /// where there is no validator.
    fn ask(&self, field: &Field, new: &str) -> Option<Result<(), Refusal>> {
        let (example, word) = field.first?;
        Some(self.oracle?(&self.examples.with(example, word, new)))
    }

    fn takes(&self, field: &Field, new: &str) -> bool {
        self.ask(field, new) == Some(Ok(()))
    }

    /// What the validator says to a word that is far from any that it takes.
    fn complaint(&self, field: &Field) -> Option<String> {
        const NO_WORD: &str = "~{\u{7F}";
        if field.places.contains(&None) || field.length.is_some() {
            return self.ask(field, NO_WORD)?.err()?.reason();
        }
        OUTRAGEOUS.iter().find_map(|number| self.ask(field, &number.to_string())?.err()?.reason())
    }

    /// The name that the validator's complaints give to a field.
    pub fn stated_name(&self, field: &Field) -> Option<String> {
        plain_name(complaint::name(&self.complaint(field)?)?)
    }

    pub fn is_in_a_test(&self, field: &Field) -> bool {
        self.complaint(field).is_some_and(|said| complaint::names_a_test(&said))
    }

    pub fn content(&self, field: &Field) -> Content {
        let is_spelled = field.length.is_some() || field.is_text;
        let places = Vec::from_iter(field.places.iter().copied());
        let is_one_letter = field.words.iter().all(|word| word.chars().count() == 1);
        match places[..] {
            _ if field.is_count => Content::Number { places: 0 },
            _ if is_spelled => Content::Word(self.alphabet(field)),
            [Some(0)] if self.is_long_number(field) => {
                Content::Word(Set::Letters(('0'..='9').collect()))
            }
            [Some(places)] => Content::Number { places },
            [] => Content::Number { places: 0 },
            _ if is_one_letter && field.words.len() <= MOST_WORDS => {
                Content::Single(self.alphabet(field))
            }
            _ if is_a_choice(field) => {
                Content::Single(Set::Words(field.words.iter().map(ToString::to_string).collect()))
            }
            _ => Content::Word(self.alphabet(field)),
        }
    }

    /// Whether a field is a number of any size, of which only the length is bounded. Python's own
    /// limit on digits does not count as a bound.
    fn is_long_number(&self, field: &Field) -> bool {
        const PAST_64_BITS: usize = 21;
        const PYTHONS_BOUND: usize = 4300;
        const PAST_ANY_BOUND: usize = 2_100_000;
        let takes = |digits: usize| self.takes(field, &format!("1{}", "0".repeat(digits - 1)));
        takes(PAST_64_BITS)
            && takes(PYTHONS_BOUND) == takes(PYTHONS_BOUND + 1)
            && !takes(PAST_ANY_BOUND)
    }

    /// The letters that a field has in the examples, and the rest of their classes where the
    /// validator takes those.
    fn alphabet(&self, field: &Field) -> Set {
        let mut letters: BTreeSet<char> = field.letters.clone();
        for class in CLASSES {
            let unseen: Vec<char> =
                class.clone().filter(|letter| !letters.contains(letter)).collect();
            let seen = class.clone().count() - unseen.len();
            let ends = [unseen.first(), unseen.last()];
            if seen > 0
                && ends.into_iter().flatten().all(|&letter| self.takes_letter(field, letter, seen))
            {
                letters.extend(class);
            }
        }
        if letters.is_empty() {
            letters.insert('a');
        }
        let mut letters = Vec::from_iter(letters);
        // The first letter is the floor of a grid that is empty, and no word begins with a space.
        letters.sort_by_key(|&letter| (letter != '.', letter == ' '));
        Set::Letters(letters)
    }

    fn takes_letter(&self, field: &Field, letter: char, seen_of_its_class: usize) -> bool {
        /// With no validator to ask, more letters than this are taken for a sample of their whole
        /// class.
        const FEW_LETTERS: usize = 4;
        let Some((_, word)) = field.first else { return false };
        let mut changed = word.to_string();
        changed.pop();
        changed.push(letter);
        self.ask(field, &changed).map_or(seen_of_its_class > FEW_LETTERS, |reply| reply.is_ok())
    }
}

/// Whether a field's words are best copied from the examples: a few keywords that come again and
/// again, or decimals with any number of places.
fn is_a_choice(field: &Field) -> bool {
    const FEW_WORDS: usize = 8;
    const TIMES_EACH: usize = 3;
    let different = field.words.len();
    let are_keywords = different <= FEW_WORDS && TIMES_EACH * different <= field.seen;
    let are_numbers = !field.places.contains(&None);
    (2..=MOST_WORDS).contains(&different) && (are_keywords || are_numbers)
}

/// Turns a validator's name into one of the notation: `A` for `A_i`, and `maxLevel` for `max
/// level`.
fn plain_name(stated: &str) -> Option<String> {
    const LONGEST: usize = 12;
    let mut words = stated.split(|letter: char| !letter.is_ascii_alphanumeric());
    let mut name = words.next()?.to_string();
    for word in words.filter(|word| !is_a_subscript(word)) {
        name += &word[..1].to_uppercase();
        name += &word[1..];
    }
    let is_reserved =
        RESERVED.contains(&name.as_str()) || ["i", "j", "line"].contains(&name.as_str());
    let is_usable =
        name.starts_with(|first: char| first.is_ascii_alphabetic()) && name.len() <= LONGEST;
    (is_usable && !is_reserved).then_some(name)
}

fn is_a_subscript(word: &str) -> bool {
    const LONGEST: usize = 2;
    word.len() <= LONGEST || word.starts_with(|first: char| first.is_ascii_digit())
}

/// Whether a count's name says that it counts tests.
pub fn counts_tests(name: &str) -> bool {
    let name = name.to_lowercase();
    ["t", "tc", "z"].contains(&name.as_str())
        || ["test", "case", "dataset"].iter().any(|word| name.contains(word))
}

/// Chooses a name for each field: the validator's where it has one, and else a usual one for what
/// the field is.
pub fn names(fields: &[Field], contents: &[Content], stated: &[Option<String>]) -> Vec<String> {
    let mut names: Vec<String> = Vec::new();
    for ((field, content), own) in fields.iter().zip(contents).zip(stated) {
        let usual: &[&str] = match content {
            _ if field.is_count => &["N", "M", "K", "Q", "H", "W"],
            Content::Word(_) => &["S", "U", "V"],
            _ if field.is_list => &["A", "B", "C", "D", "E"],
            _ => &["a", "b", "c", "d", "e", "f", "g", "h", "p", "q", "r", "s", "x", "y", "z"],
        };
        let is_spare = |name: &String| !stated.iter().flatten().any(|other| other == name);
        let spare = usual
            .iter()
            .map(|name| name.to_string())
            .filter(|name| own.is_none() && is_spare(name));
        let stem = own.as_deref().unwrap_or(usual[0]);
        let numbered = (2..).map(|number| format!("{stem}{number}")).filter(is_spare);
        let mut candidates = own.iter().cloned().chain(spare).chain(numbered);
        names.extend(candidates.find(|name| !names.contains(name)));
    }
    names
}
