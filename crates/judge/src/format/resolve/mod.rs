//! From the notation to a description: names are looked up, and rules become checks.

mod bounds;
mod idle;
mod layout;
mod rounding;
mod rules;
mod terms;

use super::description::Description;
use super::paste::in_notation;
use super::syntax::{Line, Mistake, Notation, Role};
use std::sync::Arc;

/// The most lines of a description. This limit and the next keep reading it quick, and its
/// recursion shallow.
const MOST_LINES: usize = 500;
const LONGEST_LINE: usize = 1000;
const MOST_MISTAKES: usize = 20;

impl Description {
    /// Reads what someone has typed, or pasted from a statement. The error shows every mistake with
    /// its line, and a caret under its place.
    pub fn parse(text: &str) -> Result<Description, String> {
        for (line, number) in text.lines().zip(1..) {
            if number > MOST_LINES {
                return Err(shown(
                    number,
                    line,
                    0,
                    &format!("a description has at most {MOST_LINES} lines"),
                ));
            } else if line.chars().nth(LONGEST_LINE).is_some() {
                return Err(shown(
                    number,
                    line,
                    0,
                    &format!("a line has at most {LONGEST_LINE} characters"),
                ));
            }
        }
        let source: Arc<[Line]> = in_notation(text).into();
        if source.iter().all(|line| line.role == Role::Rule) {
            return Err(shown(1, "", 0, "expected the input's first line, such as N M"));
        }
        let (notation, mut mistakes) = Notation::parse(&source);
        if let Some(description) = resolve_what_can_be(notation, &source, &mut mistakes) {
            return Ok(description);
        }
        mistakes.sort_by_key(|mistake| source[mistake.location.line - 1].number);
        let all: Vec<String> =
            mistakes.iter().take(MOST_MISTAKES).map(|mistake| shown_in(&source, mistake)).collect();
        Err(all.join("\n"))
    }

    /// Looks up the names of a notation that was built in code. `None` if it has a mistake.
    pub(super) fn of_notation(notation: Notation) -> Option<Description> {
        let layout = notation.layout.iter().map(|line| (line.to_string(), Role::Layout));
        let rules = notation.rules.iter().map(|rule| (rule.predicate.to_string(), Role::Rule));
        let lines = layout.chain(rules).zip(1..);
        let source = lines.map(|((text, role), number)| Line { number, text, role }).collect();
        resolve(&notation, &source).ok()
    }

    /// Formats a mistake that is found only while generating, with its line and a caret.
    pub(super) fn show(&self, mistake: &Mistake) -> String {
        shown_in(&self.source, mistake)
    }
}

/// Why the lines make no description.
enum Fault {
    InALine(Mistake),
    /// These values lack a bound. Each mistake comes after the value's name.
    Unbounded(Vec<(String, Mistake)>),
}

impl From<Mistake> for Fault {
    fn from(mistake: Mistake) -> Fault {
        Fault::InALine(mistake)
    }
}

/// Resolves a notation. It leaves out each rule that has a mistake and tries again, to collect the
/// mistakes of the others too. Returns `None` if there was any.
fn resolve_what_can_be(
    mut notation: Notation,
    source: &Arc<[Line]>,
    mistakes: &mut Vec<Mistake>,
) -> Option<Description> {
    let line_of = |mistake: &Mistake| &source[mistake.location.line - 1];
    let has_a_sound_layout =
        |mistakes: &[Mistake]| mistakes.iter().all(|mistake| line_of(mistake).role != Role::Layout);
    while !notation.layout.is_empty()
        && has_a_sound_layout(mistakes)
        && mistakes.len() < MOST_MISTAKES
    {
        match resolve(&notation, source) {
            Ok(description) => return mistakes.is_empty().then_some(description),
            Err(Fault::InALine(mistake)) => {
                notation.rules.retain(|rule| rule.location.line != mistake.location.line);
                mistakes.push(mistake);
            }
            Err(Fault::Unbounded(mut unbounded)) => {
                // The bound that a name lacks may be in a rule that was left out.
                unbounded.retain(|(name, _)| {
                    !mistakes.iter().any(|mistake| mentions(line_of(mistake), name))
                });
                mistakes.extend(unbounded.into_iter().map(|(_, mistake)| mistake));
                break;
            }
        }
    }
    None
}

/// Whether a line has the first word of a name such as `A`, `x_1` or `|S|`, in any letter case.
fn mentions(line: &Line, name: &str) -> bool {
    let is_a_sign = |letter: char| !letter.is_ascii_alphabetic();
    let first_word = name.trim_start_matches('|').split(is_a_sign).next().unwrap_or(name);
    line.text.split(is_a_sign).any(|word| word.eq_ignore_ascii_case(first_word))
}

fn resolve(notation: &Notation, source: &Arc<[Line]>) -> Result<Description, Fault> {
    let mut description = Description {
        notation: notation.clone(),
        source: source.clone(),
        variables: Vec::new(),
        blocks: Vec::new(),
        tests: None,
        checks: Vec::new(),
        constraints: Vec::new(),
        ranges: Vec::new(),
    };
    layout::resolve(&mut description, notation)?;
    rules::add_comparisons(&mut description, &notation.rules)?;
    // A permutation and a graph begin where the comparisons say.
    bounds::narrow(&mut description, &[])?;
    rules::add_properties(&mut description, &notation.rules)?;
    bounds::add_implied(&mut description)?;
    for constraint in &description.constraints {
        idle::require_values(&description, constraint)?;
    }
    let mut unbounded = Vec::new();
    for id in description.ids() {
        if let Err(mistake) = bounds::require_bounds(&description, id) {
            unbounded.push((description.variables[id].name.clone(), mistake));
        }
    }
    if !unbounded.is_empty() {
        return Err(Fault::Unbounded(unbounded));
    }
    bounds::finish(&mut description)?;
    Ok(description)
}

fn shown_in(source: &[Line], mistake: &Mistake) -> String {
    let line = &source[mistake.location.line - 1];
    shown(line.number, &line.text, mistake.location.column, &mistake.what)
}

fn shown(number: usize, line: &str, column: usize, what: &str) -> String {
    // A long line is cut to a window, so that the caret stays under its place on a terminal.
    const BEFORE: usize = 50;
    const WIDTH: usize = 70;
    let skipped = column.saturating_sub(BEFORE);
    let window: String = line.chars().skip(skipped).take(WIDTH).collect();
    let before: String = window.chars().take(column - skipped).collect();
    let indent = " ".repeat(crate::base::text::columns(&before));
    format!("line {number}: {what}\n  {}\n  {indent}^", window.trim_end())
}
