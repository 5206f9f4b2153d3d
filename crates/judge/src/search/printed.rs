//! Remembers what the generator programs have printed, so that no input counts twice.

use crate::base::text::fingerprint;
use std::collections::{HashMap, HashSet};
use std::sync::{Mutex, MutexGuard};

/// The inputs that generators have printed, each known by its index in the search.
///
/// Workers overtake each other, so a later copy of an input may be noted before the first. It is the
/// first in order that counts, whichever was quicker.
#[derive(Default)]
pub(super) struct Printed(Mutex<State>);

#[derive(Default)]
struct State {
    /// The lowest index of each input, by the input's fingerprint.
    first_indices: HashMap<u64, usize>,
    repeats: HashSet<usize>,
}

impl Printed {
    pub fn note(&self, input: &str, index: usize) {
        let State { first_indices, repeats } = &mut *self.state();
        let first = first_indices.entry(fingerprint(input)).or_insert(index);
        if *first != index {
            repeats.insert(index.max(*first));
            *first = index.min(*first);
        }
    }

    /// Whether an earlier input is the same. A "no" is final once all earlier ones are noted.
    pub fn is_a_repeat(&self, index: usize) -> bool {
        self.state().repeats.contains(&index)
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.0.lock().expect("nothing panics with the lock held")
    }
}

#[cfg(test)]
mod tests {
    use super::Printed;

    #[test]
    fn the_first_in_order_counts_whichever_is_noted_first() {
        for order in [[0, 1, 2], [2, 1, 0], [1, 2, 0]] {
            let printed = Printed::default();
            for index in order {
                printed.note("1 1", index);
            }
            printed.note("1 2", 3);
            let repeats = [0, 1, 2, 3].map(|index| printed.is_a_repeat(index));
            assert_eq!(repeats, [false, true, true, false], "{order:?}");
        }
    }
}
