//! Makes inputs that keep a description's rules.
//!
//! A [`Recipe`] says what an input is to be like, and a [`RecipeSampler`] draws recipes at random.
//! [`InputGenerator::make`] follows one: it chooses the counts, proposes values for each name, and moves
//! any value that breaks a rule to the nearest that does not.

mod builder;
mod coincidence;
mod collisions;
mod copies;
mod edges;
mod fill;
mod generator;
mod recipe;
mod sampler;
mod sizes;
mod totals;
mod values;
mod whole;

pub(super) use coincidence::is_of_one_kind;
pub use collisions::HashTable;
pub(super) use edges::Shape;
pub(super) use fill::Fill;
pub(super) use generator::InputGenerator;
pub(super) use recipe::{Band, Priority, Scale, Style};
pub use recipe::{Recipe, MOST_BYTES};
pub use sampler::Size;
pub(super) use sampler::{RecipeSampler, Turn};
