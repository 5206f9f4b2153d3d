//! Turns a statement's way of writing into the notation, before the parser sees it. Plain notation
//! passes through unchanged, and what could mean two things is refused.
//!
//! | The line `- $1 \le a_i \le 10^9\ (1 \le i \le N)$.` | Becomes |
//! |---|---|
//! | `spelling` replaces LaTeX and Unicode | `- 1 <= a_i <= 10^9 (1 <= i <= N).` |
//! | `punctuation` drops the bullet and the full stop | `1 <= a_i <= 10^9 (1 <= i <= N)` |
//! | `conditions` finds that this range of `i` is the whole list's | `1 <= a_i <= 10^9` |
//!
//! A line with words in it goes through the table of `phrases`, and a comparison through `chains`.

mod browser;
mod chains;
mod conditions;
mod layout;
mod names;
mod pattern;
mod phrases;
mod punctuation;
mod rules;
mod sections;
mod sentences;
mod series;
mod spelling;
mod token;

use super::syntax::{Line, Notation, Role};
use names::Names;
use sections::Sections;

/// Rewrites a text in the notation: the lines of the layout, and then the rules.
pub fn in_notation(text: &str) -> Vec<Line> {
    let Sections { layout, rules } = Sections::of(text);
    let (mut lines, lengths) = layout::in_notation(layout);
    let (notation, _) = Notation::parse(&lines);
    let names = Names::new(notation.layout, &lengths);
    for length in lengths {
        let text = format!("|{}| = {}", length.word, length.letters);
        lines.push(Line { number: length.line_number, text, role: Role::Rule });
    }
    lines.extend(rules::in_notation(rules, &names));
    lines
}
