//! What the judge knows of an input that it has made, besides its text.

use super::counts::Counts;
use super::description::{Description, Meaning};
use super::generate::{HashTable, Recipe};
use super::instance::Values;
use std::ops::Range;

/// An input that was generated from a description, with what is known about it.
#[derive(Clone)]
pub struct MadeInput {
    pub input: String,
    pub profile: Profile,
}

/// What is known about a generated input, besides its text.
#[derive(Clone, Default)]
pub struct Profile {
    /// How a report names the input, in the statement's words: `N = 200000, A all equal`.
    pub label: String,
    pub counts: Counts,
    pub extent: Extent,
    pub tests: usize,
    /// The recipe that it was made by. A small change to another input has none.
    pub recipe: Option<Recipe>,
    /// Whether it has more tests than the statement may mean to allow.
    pub has_many_tests: bool,
    /// Whether it was chosen by the program's running times, so that the same seed may give another
    /// input.
    pub is_by_the_clock: bool,
    /// The hash table that its values are chosen to make slow, if any.
    pub collides_in: Option<HashTable>,
}

/// How large an input is, in each of several measures that may make a program slow.
///
/// With a description, each name has two: its largest value and the sum of its values, both without
/// their signs. Without one, there are only the number of words and the largest number.
#[derive(Clone, Default, PartialEq)]
pub struct Extent {
    is_by_name: bool,
    measures: Vec<u128>,
}

impl Extent {
    pub fn of_text(input: &str) -> Extent {
        let mut words = 0;
        let mut largest = 0;
        for word in input.split_ascii_whitespace() {
            words += 1;
            let size = word.trim_start_matches('-').parse().unwrap_or(word.len() as u128);
            largest = size.max(largest);
        }
        Extent { is_by_name: false, measures: vec![words, largest] }
    }

    /// Adds the values that one test, or the part before the tests, has in these blocks.
    pub(super) fn note(
        &mut self,
        description: &Description,
        values: &Values,
        blocks: Range<usize>,
    ) {
        self.is_by_name = true;
        let names = description.ids().filter(|&id| {
            matches!(description.variables[id].meaning, Meaning::Given | Meaning::Length(_))
        });
        self.measures.resize(2 * names.clone().count(), 0);
        for (id, [largest, total]) in names.zip(self.measures.as_chunks_mut().0) {
            let variable = &description.variables[id];
            if !blocks.contains(&variable.block) {
                continue;
            }
            *total = total.saturating_add(values[id].cell_count() as u128);
            if variable.is_number() {
                for size in values[id].cells().map(i128::unsigned_abs) {
                    *largest = size.max(*largest);
                    *total = total.saturating_add(size);
                }
            }
        }
    }

    pub fn measures(&self) -> &[u128] {
        &self.measures
    }

    /// Whether it is at least as large as the other in every measure.
    pub fn covers(&self, other: &Extent) -> bool {
        self.is_by_name == other.is_by_name
            && self.measures.iter().zip(&other.measures).all(|(own, others)| own >= others)
    }
}
