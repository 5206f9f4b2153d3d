//! From the notation to a description: names are looked up, and rules become checks.

mod bounds;
mod idle;
mod layout;
mod rounding;
mod rules;
mod terms;

use super::description::Description;
use super::syntax::{Mistake, Notation};

impl Description {
    /// The error shows the line, with a caret under the mistake.
    pub fn parse(text: &str) -> Result<Description, String> {
        resolve(text).map_err(|mistake| {
            shown(&mistake, text.lines().nth(mistake.spot.line - 1).unwrap_or_default())
        })
    }

    /// A mistake that shows only once it is used.
    pub(super) fn show(&self, mistake: &Mistake) -> String {
        shown(mistake, &self.source[mistake.spot.line - 1])
    }
}

fn resolve(text: &str) -> Result<Description, Mistake> {
    let notation = Notation::parse(text)?;
    let mut description = Description {
        notation: notation.clone(),
        source: text.lines().map(String::from).collect(),
        variables: Vec::new(),
        blocks: Vec::new(),
        tests: None,
        checks: Vec::new(),
        constraints: Vec::new(),
        ranges: Vec::new(),
    };
    layout::resolve(&mut description, &notation)?;
    rules::add_comparisons(&mut description, &notation.rules)?;
    // A permutation and a graph begin where the comparisons say.
    bounds::narrow(&mut description, &[])?;
    rules::add_qualities(&mut description, &notation.rules)?;
    bounds::finish(&mut description)?;
    for constraint in &description.constraints {
        idle::require_values(&description, constraint)?;
    }
    Ok(description)
}

fn shown(mistake: &Mistake, line: &str) -> String {
    // A long line is cut to a window, so that the caret stays under its place on a terminal.
    const BEFORE: usize = 50;
    const WIDTH: usize = 70;
    let skipped = mistake.spot.column.saturating_sub(BEFORE);
    let window: String = line.replace('\t', " ").chars().skip(skipped).take(WIDTH).collect();
    let before: String = window.chars().take(mistake.spot.column - skipped).collect();
    let indent = " ".repeat(crate::base::text::columns(&before));
    format!("line {}: {}\n  {}\n  {indent}^", mistake.spot.line, mistake.what, window.trim_end())
}
