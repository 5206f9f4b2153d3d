//! Makes inputs that keep a description's rules.
//!
//! A [`Recipe`] says what an input is to be like, and a [`Drawer`] draws recipes at random.
//! [`Blueprint::make`] follows one: it chooses the counts, proposes values for each name, and moves
//! any value that breaks a rule to the nearest that does not.

mod blueprint;
mod coincidence;
mod collisions;
mod copies;
mod draft;
mod draw;
mod edges;
mod fill;
mod recipe;
mod sizes;
mod totals;
mod whole;
mod wishes;

pub(super) use blueprint::Blueprint;
pub(super) use coincidence::is_of_one_kind;
pub use collisions::HashTable;
pub use draw::Size;
pub(super) use draw::{Drawer, Turn};
pub(super) use edges::Shape;
pub(super) use fill::Fill;
pub(super) use recipe::{Band, Priority, Scale, Style};
pub use recipe::{Recipe, MOST_BYTES};
