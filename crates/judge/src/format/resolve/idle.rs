//! Refuses a rule that cannot mean what it says: one that applies to no value, or whose subscripts
//! miss the values that its author had in mind.

use crate::format::column::Axis;
use crate::format::description::Description;
use crate::format::interval::Interval;
use crate::format::syntax::Mistake;
use crate::format::term::{Constraint, Mention, Term};

/// Refuses a comparison that compares nothing as it was written. This is checked before any range
/// is known.
pub fn require_two_sides(
    description: &Description,
    constraint: &Constraint,
) -> Result<(), Mistake> {
    let (left, _) = constraint.left.shifted();
    let (right, _) = constraint.right.shifted();
    if let Some(mention) = left.as_mention().filter(|_| left == right) {
        let name = &description.variables[mention.variable].name;
        let what = format!(
            "this compares {name} with itself; a list's next value is {name}_{{i+1}}, with braces"
        );
        return Err(constraint.location.mistake(what));
    }
    let mentions = constraint.mentions();
    if let Some(mention) = mentions.iter().find(|mention| crosses_unlike_axes(description, mention))
    {
        let name = &description.variables[mention.variable].name;
        return Err(constraint.location.mistake(format!(
            "lines count from 1, and this list does not; start it at {name}_1 in the layout"
        )));
    }
    if !share_a_line(description, &mentions) {
        return Err(constraint
            .location
            .mistake("this applies nowhere, since no kind of line has all of these names"));
    }
    Ok(())
}

/// Whether a mention uses one place along axes that start at different indices, as `A_{i,i}` does
/// where the columns count from 0.
fn crosses_unlike_axes(description: &Description, mention: &Mention) -> bool {
    let [(Axis::Line, line), (Axis::Item, item), ..] = &mention.subscripts[..] else {
        return false;
    };
    let uses = |term: &Term, place: usize| term.parts().contains(&&Term::Place(place));
    description.variables[mention.variable].first_index(Axis::Item) != 1
        && (uses(item, 0) || uses(line, 1))
}

/// Whether the values that a rule puts on the same line are ever on one line together.
fn share_a_line(description: &Description, mentions: &[&Mention]) -> bool {
    let place = |mention: &Mention| {
        let line = mention.subscripts.iter().find(|(axis, _)| *axis == Axis::Line);
        (description.variables[mention.variable].block, line.cloned())
    };
    let mut on_lines = mentions.to_vec();
    on_lines.retain(|mention| !description.variables[mention.variable].is_total());
    on_lines.iter().all(|mention| {
        let (block, _) = place(mention);
        description.blocks[block].kinds.iter().any(|kind| {
            let mut neighbours = on_lines.iter().filter(|other| place(other) == place(mention));
            neighbours.all(|other| description.is_in_kind(other.variable, kind))
        })
    })
}

/// Refuses a comparison with a subscript at which no value exists. The ranges must be known.
pub fn require_values(description: &Description, constraint: &Constraint) -> Result<(), Mistake> {
    for mention in constraint.mentions() {
        let variable = &description.variables[mention.variable];
        for (axis, subscript) in
            mention.subscripts.iter().filter(|(_, subscript)| subscript.is_scalar())
        {
            let first = variable.first_index(*axis);
            let last = last_index(description, mention, *axis);
            let possible = Interval::new(first, description.widest_range(&last).most);
            let (core, shift) = subscript.shifted();
            let (core_of_last, shift_of_last) = last.shifted();
            let is_past_the_end = core == core_of_last && shift > shift_of_last;
            if is_past_the_end
                || possible.intersection(description.widest_range(subscript)).is_empty()
            {
                return Err(constraint.location.mistake(format!(
                    "this applies nowhere, since {} has no value at that subscript; its first is {first}",
                    variable.name
                )));
            }
        }
    }
    Ok(())
}

fn last_index(description: &Description, mention: &Mention, axis: Axis) -> Term {
    let variable = &description.variables[mention.variable];
    match (axis, &variable.list, variable.length()) {
        (Axis::Item, Some(list), _) => list.last.clone(),
        (Axis::Letter, _, Some(length)) => {
            let stated = description.stated_length(mention.variable).cloned();
            stated.unwrap_or_else(|| description.every(length).into())
        }
        _ => description.blocks[variable.block].line_count(),
    }
}
