//! The four problems that the judge knows in full. To teach it one more, implement [`Model`] in a
//! module of its own and add it to [`ALL`].

pub mod boj_1525;
pub mod boj_16928;
pub mod boj_16954;
mod picture;
pub mod swea_1210;

use crate::base::random::Rng;
use crate::base::{Focus, Sample, ShrinkStep};
use crate::format::{Description, Format};
use std::sync::Arc;

pub const ALL: &[&dyn Rules] =
    &[&boj_1525::Puzzle, &boj_16928::SnakesAndLadders, &boj_16954::MovingMaze, &swea_1210::Ladders];

pub fn find(id: &str) -> Option<&'static dyn Rules> {
    ALL.iter().copied().find(|rules| rules.id() == id)
}

/// Why an input is not valid, in words for the user.
pub type Invalid = String;

/// A problem with a type of its own for an input.
pub trait Model: Sync + 'static {
    /// One whole input.
    type Case: 'static;

    const ID: &'static str;
    const TITLE: &'static str;
    /// The limits as the solution's `Limits:` line has them, for a judge that is installed away
    /// from the workspace.
    const LIMITS: &'static str;
    /// The kinds of case to generate. They take turns, in this order.
    const FAMILIES: &'static [Family<Self::Case>];

    /// Reads an input, or names the guarantee of the statement that it breaks.
    fn parse(input: &str) -> Result<Self::Case, Invalid>;

    fn render(case: &Self::Case) -> String;

    /// The reference: slow, plainly right, and by another method than the solution's.
    fn solve(case: &Self::Case) -> String;

    /// The steps that propose smaller or simpler inputs, in the order in which they are tried.
    fn shrinking_steps() -> Vec<ShrinkStep>;

    /// The answer, stated and drawn in ASCII, at most 80 columns wide.
    fn draw(case: &Self::Case, focus: Focus) -> String;
}

/// A kind of case, named for what it requires of a solver.
pub struct Family<Case> {
    pub name: &'static str,
    /// Makes one case. The second argument counts the family's earlier turns, so that it can sweep
    /// a range.
    pub make: fn(&mut Rng, usize) -> Case,
}

pub const fn family<Case>(name: &'static str, make: fn(&mut Rng, usize) -> Case) -> Family<Case> {
    Family { name, make }
}

/// Each seed of a stress run owns this many seeds of cases, so that no two runs overlap.
const CASES_PER_SEED: u64 = 1 << 24;

/// The seed of the case at `index` in the stress run of `seed`.
pub fn case_seed(seed: u64, index: usize) -> u64 {
    seed.wrapping_mul(CASES_PER_SEED).wrapping_add(index as u64)
}

/// A [`Model`] seen through text alone, which is how the rest of the judge uses it.
pub trait Rules: Sync {
    fn id(&self) -> &'static str;
    fn title(&self) -> &'static str;
    fn limits(&self) -> &'static str;
    fn validate(&self, input: &str) -> Result<(), Invalid>;
    /// A valid input as the real judge would space it.
    fn tidy(&self, input: &str) -> Result<String, Invalid>;
    fn answer(&self, input: &str) -> Result<String, Invalid>;
    fn draw(&self, input: &str, focus: Focus) -> Result<String, Invalid>;
    /// A case and the name of its family.
    fn generate(&self, seed: u64) -> (&'static str, Sample);
    fn shrinking_steps(&self) -> Vec<ShrinkStep>;
}

impl<P: Model> Rules for P {
    fn id(&self) -> &'static str {
        P::ID
    }

    fn title(&self) -> &'static str {
        P::TITLE
    }

    fn limits(&self) -> &'static str {
        P::LIMITS
    }

    fn validate(&self, input: &str) -> Result<(), Invalid> {
        P::parse(input).map(drop)
    }

    fn tidy(&self, input: &str) -> Result<String, Invalid> {
        Ok(P::render(&P::parse(input)?))
    }

    fn answer(&self, input: &str) -> Result<String, Invalid> {
        Ok(P::solve(&P::parse(input)?))
    }

    fn draw(&self, input: &str, focus: Focus) -> Result<String, Invalid> {
        Ok(P::draw(&P::parse(input)?, focus))
    }

    fn generate(&self, seed: u64) -> (&'static str, Sample) {
        let index = (seed % CASES_PER_SEED) as usize;
        let family = &P::FAMILIES[index % P::FAMILIES.len()];
        let case = (family.make)(&mut Rng::new(seed), index / P::FAMILIES.len());
        (family.name, sample::<P>(&case))
    }

    fn shrinking_steps(&self) -> Vec<ShrinkStep> {
        P::shrinking_steps()
    }
}

pub fn sample<P: Model>(case: &P::Case) -> Sample {
    Sample { input: P::render(case), answer: P::solve(case) }
}

/// One of this module's own descriptions, ready to validate and to shrink.
fn described(text: &str) -> Arc<Format> {
    Format::written(Description::parse(text).expect("it has no mistake"), &[]).into()
}

/// An input as a description spaces it. These problems hold no text, so any white space, such as
/// the wide space of a Korean keyboard, can only be a separator.
fn tidied(input: &str, format: &Format) -> Result<String, Invalid> {
    let is_separator = |letter: char| letter.is_whitespace() && letter != '\n';
    format.description().tidy(&input.replace(is_separator, " "))
}

/// The numbers of an input, if a description takes it.
fn numbers_of(input: &str, format: &Format) -> Result<Vec<usize>, Invalid> {
    Ok(tidied(input, format)?.split_ascii_whitespace().flat_map(str::parse).collect())
}

/// The cases that one step of shrinking proposes, boldest first. Invalid ones do no harm.
type Proposals<'a, Case> = Box<dyn Iterator<Item = Case> + 'a>;

/// A step of shrinking that works on a problem's own type, for what no description can see.
fn step<P: Model>(propose: fn(&P::Case) -> Proposals<P::Case>) -> ShrinkStep {
    Box::new(move |input, from, count| {
        let Ok(case) = P::parse(input) else { return Vec::new() };
        let wanted = propose(&case).enumerate().skip(from).take(count);
        wanted.map(|(place, case)| (place, P::render(&case))).collect()
    })
}
