//! Proposes smaller and simpler inputs. The caller decides which are valid and which still fail, so
//! a pass may guess.

mod chance;
mod items;
mod letters;
mod numbers;
mod pass;
mod ranks;
mod removal;
mod renumber;
mod text;

pub(super) use items::counts_in;
pub(super) use pass::{Mending, Pass};
pub(super) use removal::remove;
pub(super) use renumber::Orphans;

/// The passes of shrinking, in the order in which they are tried.
pub(super) const PASSES: [fn(&mut Pass); 13] = [
    items::fewer_tests,
    items::fewer_items,
    text::fewer_letters,
    numbers::plainer_variables,
    chance::some_tiny,
    numbers::lower_equal_numbers,
    numbers::lower_numbers,
    text::fewer_lines,
    text::fewer_words,
    letters::plainer_letters,
    chance::shaken,
    numbers::lowest_numbers,
    chance::more_tiny,
];
