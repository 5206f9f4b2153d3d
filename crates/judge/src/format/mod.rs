//! Descriptions of inputs. One description validates, generates and shrinks, whether someone wrote
//! it or the judge learnt it from examples. Nothing here starts a process.
//!
//! Four types matter to a caller:
//!
//! - A [`Description`] is an input's layout and its rules. It tells whether a text is valid.
//! - A [`Format`] is a description with some example inputs. It generates inputs, and proposes
//!   smaller ones.
//! - A [`Stream`] is the sequence of different inputs that one search draws from a format.
//! - A [`Learner`] works out a format from examples and a validator, where nobody wrote one.
//!
//! # An example
//!
//! This follows a description of a sorted list from its text to a generated input, and shrinks that
//! for a program which fails on any value above 65.
//!
//! ```
//! use judge::format::{Description, Format};
//! use std::sync::Arc;
//!
//! let text = "N\nA_1 ... A_N\n\n1 <= N <= 1000\n1 <= A <= 100\nA is sorted";
//! let description = Description::parse(text)?;
//! assert!(description.validate("2\n7 5\n").unwrap_err().contains("`A is sorted`"));
//!
//! let format = Arc::new(Format::written(description, &[]));
//! let mut input = format.generate(9)?.input;
//! assert_eq!(input, "5\n60 61 66 67 68\n");
//!
//! let fails = |input: &str| input.split_whitespace().skip(1).any(|a| a.parse().unwrap_or(0) > 65);
//! let is_kept = |input: &String| format.description().validate(input).is_ok() && fails(input);
//! let steps = format.shrinking_steps();
//! loop {
//!     let proposals = steps.iter().flat_map(|step| step(&input, 0, usize::MAX));
//!     let Some(smaller) = proposals.map(|(_, proposal)| proposal).find(is_kept) else { break };
//!     input = smaller;
//! }
//! assert_eq!(input, "1\n66\n");
//! # Ok::<(), String>(())
//! ```
//!
//! **Parsing.** `paste` would first rewrite a statement's LaTeX and sentences, but this text is in
//! the notation already. `syntax` parses it into a tree, and `resolve` looks up the names. The result
//! has two *variables*, `N` and `A`, and two *blocks*, one for each line of the layout. Each rule
//! becomes *constraints* on terms: `A is sorted` is `A_i <= A_{i+1}`.
//!
//! **Validating.** `read` turns a text into an *instance*, which holds a *column* of values for each
//! variable. `check` tries the constraints on those, and finds that 7 is above 5.
//!
//! **Generating.** In `generate`, the seed draws a [`Recipe`]: here a tiny size for `N`, and for `A`
//! values from a narrow band. The counts are chosen first. Then values are proposed for each
//! column and sorted, and `solve` moves any that still breaks a constraint to the nearest that does
//! not.
//!
//! **Shrinking.** Each pass of `shrink` lists changes to the instance. One drops items of `A` and
//! lowers `N` to match, and another lowers the numbers. A proposal that breaks a rule is *mended* by
//! the code that generates. The caller keeps whichever still fails, and asks again.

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
