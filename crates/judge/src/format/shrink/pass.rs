//! What a pass works on, and the one order in which an input counts as smaller.

use crate::base::runs;
use crate::format::description::Description;
use crate::format::generate::InputGenerator;
use crate::format::instance::Instance;
use std::ops::Range;

/// For an input longer than this, a proposal that comes to nothing is returned as an empty one.
/// Each takes long to make, and so the caller gets to look at the clock.
const LONG_BYTES: usize = 100_000;

/// What becomes of a proposal that breaks a rule.
#[derive(Clone, Copy, PartialEq)]
pub enum Mending {
    /// The proposal is changed until it keeps all the rules.
    ByTheRules,
    /// The proposal stays as it is, since the rules are only guessed.
    None,
}

/// The state of one pass of shrinking. A pass lists all its proposals, but only those that are
/// wanted are made.
pub struct Pass<'a> {
    pub text: &'a str,
    pub generator: &'a InputGenerator,
    /// The values of `text`. It has no sections if the text does not have the layout.
    pub instance: &'a Instance,
    mending: Mending,
    /// The index of the next proposal in the pass's list.
    place: usize,
    first_wanted: usize,
    most_wanted: usize,
    proposals: Vec<(usize, String)>,
}

impl<'a> Pass<'a> {
    /// Runs a pass on a text. Returns up to `wanted.len()` proposals from the index `wanted.start`
    /// on, each after its index.
    pub fn run(
        pass: fn(&mut Pass),
        generator: &InputGenerator,
        mending: Mending,
        text: &str,
        wanted: Range<usize>,
    ) -> Vec<(usize, String)> {
        let instance = generator.description.instance(text).unwrap_or_default();
        let mut state = Pass {
            text,
            generator,
            instance: &instance,
            mending,
            place: 0,
            first_wanted: wanted.start,
            most_wanted: wanted.len(),
            proposals: Vec::new(),
        };
        pass(&mut state);
        state.proposals
    }

    pub fn description(&self) -> &'a Description {
        &self.generator.description
    }

    /// Whether the passes that ignore the layout are worth their time. On a long input that a written
    /// description has read, each of their proposals takes long to refuse, and nearly all are refused.
    pub fn needs_guesses(&self) -> bool {
        self.mending == Mending::None
            || self.instance.sections.is_empty()
            || self.text.len() <= LONG_BYTES
    }

    pub fn offer(&mut self, make: impl FnOnce() -> Option<String>) {
        if self.place >= self.first_wanted && self.proposals.len() < self.most_wanted {
            let smaller = make().filter(|new| is_smaller(new, self.text));
            let stand_in = (self.text.len() > LONG_BYTES).then(String::new);
            self.proposals.extend(smaller.or(stand_in).map(|new| (self.place, new)));
        }
        self.place += 1;
    }

    /// Keeps a place in the list, so that the places after it do not depend on the input.
    pub fn skip(&mut self) {
        self.place += 1;
    }

    /// Offers the input with a change, unless that gives `None`.
    pub fn edit(&mut self, change: impl FnOnce(&mut Instance) -> Option<()>) {
        let Pass { generator, instance, mending, .. } = *self;
        self.offer(|| {
            let mut changed = instance.clone();
            change(&mut changed)?;
            let text = changed.text(&generator.description);
            if mending.takes(generator, &text) {
                return Some(text);
            }
            Some(generator.mended(&changed)?.input)
        });
    }

    /// Offers the input with a change, unless that breaks a written rule.
    pub fn edit_without_mending(&mut self, change: impl FnOnce(&mut Instance)) {
        let Pass { generator, instance, mending, .. } = *self;
        self.offer(|| {
            let mut changed = instance.clone();
            change(&mut changed);
            let text = changed.text(&generator.description);
            mending.takes(generator, &text).then_some(text)
        });
    }

    /// Offers a text that has the layout, but may need mending.
    pub fn offer_text(&mut self, make: impl FnOnce() -> Option<String>) {
        let Pass { generator, mending, .. } = *self;
        self.offer(|| {
            let text = make()?;
            if mending.takes(generator, &text) {
                return Some(text);
            }
            Some(generator.mended(&generator.description.instance(&text)?)?.input)
        });
    }
}

impl Mending {
    /// Whether a proposal may stay as it is.
    fn takes(self, generator: &InputGenerator, text: &str) -> bool {
        self == Mending::None || generator.description.validate(text).is_ok()
    }
}

/// Whether a text is shorter than another, or as long and earlier in the alphabet. Every step must
/// be smaller in this order, so shrinking ends.
fn is_smaller(new: &str, old: &str) -> bool {
    let by_letters = || new.chars().map(rank).cmp(old.chars().map(rank));
    new.len().cmp(&old.len()).then_with(by_letters).is_lt()
}

/// A letter's place in the order of plainness. A dot comes first, since it is a grid's empty cell.
pub fn rank(letter: char) -> u32 {
    if letter == '.' {
        return 0;
    }
    letter.into()
}

/// The runs of items to try dropping. They are those of `runs`, but where that would be thousands,
/// only the long ones and those at the two ends.
pub fn some_runs(count: usize) -> Vec<Range<usize>> {
    const ALL_UP_TO: usize = 256;
    const MOST_PIECES: usize = 32;
    if count <= ALL_UP_TO {
        return runs(count).collect();
    }
    let long = runs(count).take_while(|run| run.start > 0 || MOST_PIECES * run.len() > count);
    let sizes =
        std::iter::successors(Some(count / MOST_PIECES), |&size| (size > 1).then_some(size / 2));
    long.chain(sizes.flat_map(|size| [count - size..count, 0..size])).collect()
}
