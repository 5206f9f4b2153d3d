//! How large the counts of some inputs got.

use super::description::Description;
use super::instance::Values;
use super::term::Id;
use std::ops::Range;

/// The largest value of each count, by its name.
#[derive(Clone, Default)]
pub struct Counts(Vec<(String, i128)>);

impl Counts {
    pub fn get(&self, name: &str) -> Option<i128> {
        self.iter().find(|(other, _)| *other == name).map(|(_, largest)| largest)
    }

    pub fn iter(&self) -> impl Iterator<Item = (&str, i128)> {
        self.0.iter().map(|(name, largest)| (name.as_str(), *largest))
    }

    pub fn raise(&mut self, name: &str, value: i128) {
        match self.0.iter_mut().find(|(other, _)| other == name) {
            Some((_, largest)) => *largest = value.max(*largest),
            None => self.0.push((name.into(), value)),
        }
    }

    pub fn merge(&mut self, other: &Counts) {
        other.iter().for_each(|(name, value)| self.raise(name, value));
    }

    /// Replaces these counts by the other ones, if the product of those is larger.
    pub fn keep_the_larger(&mut self, other: &Counts) {
        let product =
            |counts: &Counts| counts.iter().map(|(_, count)| count as f64 + 1.0).product::<f64>();
        if product(other) > product(self) {
            self.clone_from(other);
        }
    }

    pub(super) fn note(
        &mut self,
        description: &Description,
        sizes: &[Id],
        values: &Values,
        blocks: Range<usize>,
    ) {
        for &id in sizes.iter().filter(|&&id| blocks.contains(&description.variables[id].block)) {
            if let Some(largest) = values[id].cells().max() {
                self.raise(&description.variables[id].name, largest);
            }
        }
    }

    pub(super) fn phrases(&self) -> impl Iterator<Item = String> + '_ {
        self.iter().map(|(name, value)| format!("{name} = {value}"))
    }
}
