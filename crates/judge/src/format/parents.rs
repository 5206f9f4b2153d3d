//! The earlier inputs that a search makes small changes to.

use crate::base::random::Rng;

/// The most bytes of an input that is kept. A longer one is slow to change, and one change means
/// little in it.
const LONGEST: usize = 2000;
const MOST_OUTPUTS: usize = 48;

/// A few earlier inputs for each of the outputs that the program has printed.
///
/// Random inputs mostly have one dull answer, such as `NO` or `-1`. Choosing an output first gives
/// the rare ones as many changes as that, and the inputs next to a rare answer are the hard ones.
#[derive(Default)]
pub(super) struct Parents {
    groups: Vec<Group>,
    /// The place of the group that a new output replaces next.
    oldest: usize,
}

/// The inputs on which the program has printed one thing.
struct Group {
    output: u64,
    shortest: String,
    latest: String,
}

impl Parents {
    pub fn is_empty(&self) -> bool {
        self.groups.is_empty()
    }

    /// Remembers an input under the fingerprint of the program's output for it.
    pub fn add(&mut self, input: String, output: u64) {
        if input.len() > LONGEST {
            return;
        } else if let Some(group) = self.groups.iter_mut().find(|group| group.output == output) {
            if input.len() <= group.shortest.len() {
                group.shortest.clone_from(&input);
            }
            group.latest = input;
            return;
        }
        let group = Group { output, shortest: input.clone(), latest: input };
        if self.groups.len() < MOST_OUTPUTS {
            return self.groups.push(group);
        }
        self.groups[self.oldest] = group;
        self.oldest = (self.oldest + 1) % MOST_OUTPUTS;
    }

    pub fn pick(&self, rng: &mut Rng) -> Option<&str> {
        let group = self.groups.get(rng.below(self.groups.len()))?;
        Some(if rng.percent(50) { &group.shortest } else { &group.latest })
    }
}
