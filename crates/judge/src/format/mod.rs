//! Descriptions of inputs. One description validates, generates and shrinks, whether someone wrote
//! it or the judge learnt it from examples. Nothing here starts a process.
//!
//! | Module | Job |
//! |---|---|
//! | `paste` | From a statement's way of writing to the notation |
//! | `syntax`, `resolve` | From the notation to a [`Description`] |
//! | `read`, `check` | From a text to its values, and whether they keep the rules |
//! | `solve`, `generate` | What a value may be, and inputs made from that |
//! | `stream`, `change` | The inputs of one search, each by a new recipe or as a small change to an earlier one |
//! | `shrink` | Smaller inputs |
//! | `learn` | From examples and a validator to the notation |

mod analysis;
mod change;
mod check;
mod column;
mod counts;
mod description;
mod generate;
mod graph;
mod hacks;
mod implied;
mod instance;
mod interval;
mod learn;
mod parents;
mod paste;
mod profile;
mod read;
mod resolve;
mod scope;
mod shrink;
mod slow;
mod solve;
mod stream;
mod syntax;
mod term;
mod usage;

pub use counts::Counts;
pub use description::Description;
pub use generate::{HashTable, Recipe, Size, MOST_BYTES};
pub use learn::{layout_of, IsOver, Learner, Oracle, Refusal};
pub use profile::{Extent, MadeInput, Profile};
pub use stream::{Slot, Stream};
pub use usage::Format;
