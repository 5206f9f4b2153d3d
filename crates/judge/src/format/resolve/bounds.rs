//! Works out each variable's range, and refuses one that is endless or empty.

use super::rules::add_constraint;
use crate::format::description::{Description, Domain, Item, Meaning, Variable};
use crate::format::implied::at_most;
use crate::format::interval::Interval;
use crate::format::solve::{Network, Solver};
use crate::format::syntax::{Location, Mistake};
use crate::format::term::{Constraint, Id, Term};

/// An end of a range beyond this counts as no bound at all, unless a rule has so large a number.
const ENDLESS: u128 = 1 << 110;

pub fn narrow(description: &mut Description, implied: &[Constraint]) -> Result<(), Mistake> {
    let new = description.variables[description.ranges.len()..].iter().map(widest);
    description.ranges.extend(new);
    let network = Network::new(description, description.constraints.iter().chain(implied));
    let mut solver = Solver::new(description, &network);
    solver.narrow().map_err(unmet)?;
    for id in description.ids() {
        solver.narrowed(id).map_err(|rule| {
            // Its range is empty by now, so the rule to blame is found by trying again.
            let mut again = Solver::new(description, &network);
            again.unfinished.ranges.clone_from(&solver.unfinished.ranges);
            again.unfinished.ranges[id] = description.ranges[id];
            unmet(again.narrowed(id).err().unwrap_or(rule))
        })?;
    }
    description.ranges = solver.unfinished.ranges;
    Ok(())
}

fn unmet(rule: Location) -> Mistake {
    rule.mistake("no input can meet this together with the other rules")
}

fn widest(variable: &Variable) -> Interval {
    match (&variable.domain, &variable.meaning) {
        (Domain::Choice(words), _) => Interval::new(0, words.len() as i128 - 1),
        (Domain::Letter(alphabet) | Domain::Word { alphabet, .. }, _) => {
            let codes = alphabet.iter().map(|&letter| letter as i128);
            Interval::new(codes.clone().min().unwrap_or(1), codes.max().unwrap_or(0))
        }
        (_, Meaning::Count { .. } | Meaning::Tests) => Interval::new(0, i128::MAX),
        (Domain::Number { .. }, _) => Interval::ALL,
    }
}

/// Narrows each range by what the written rules imply.
pub fn add_implied(description: &mut Description) -> Result<(), Mistake> {
    narrow(description, &[])?;
    for id in description.ids() {
        let shortest = shortest_length(description, id);
        if let Some(shortest) = shortest.filter(|&shortest| description.ranges[id].least < shortest)
        {
            let location = description.variables[id].location;
            add_constraint(
                description,
                at_most(Term::Constant(shortest), description.every(id).into(), location),
            )?;
        }
    }
    narrow(description, &[])?;
    narrow(description, &description.implied_constraints())
}

/// Finishes the ranges, every one of which must have both its ends by now.
pub fn finish(description: &mut Description) -> Result<(), Mistake> {
    let implied = [description.implied_constraints(), description.count_constraints()].concat();
    narrow(description, &implied)
}

/// The lower bound that a length has by default. A list or a word is empty only where a rule allows
/// that, and a word only where it has its own line.
fn shortest_length(description: &Description, id: Id) -> Option<i128> {
    let variable = &description.variables[id];
    let can_be_seen_empty = match variable.meaning {
        Meaning::ListLength => true,
        Meaning::Length(word) => {
            let mut kinds = description.blocks[variable.block].kinds.iter();
            variable.list.is_none() && kinds.all(|kind| kind == &[Item::Variable(word)])
        }
        _ => return None,
    };
    let has_least = description.ranges[id].least.unsigned_abs() < ENDLESS;
    Some(if has_least && can_be_seen_empty { 0 } else { 1 })
}

pub fn require_bounds(description: &Description, id: Id) -> Result<(), Mistake> {
    let variable = &description.variables[id];
    if variable.is_total() {
        return Ok(());
    }
    let range = description.ranges[id];
    let is_stated = |end: i128| {
        let sides = description.constraints.iter().flat_map(|rule| [&rule.left, &rule.right]);
        end.unsigned_abs() < ENDLESS || sides.into_iter().any(|side| is_near(side, end))
    };
    let has_lower = is_stated(range.least);
    let has_upper = is_stated(range.most);
    let name = &variable.name;
    let advice = format!("expected a rule such as 1 <= {name} <= 100");
    let what = if has_lower && has_upper {
        return Ok(());
    } else if has_lower {
        format!("{name} has no upper bound; {advice}")
    } else if has_upper {
        format!("{name} has no lower bound; {advice}")
    } else {
        format!("{name} has no bounds; {advice}, or {name} in a-z")
    };
    Err(variable.location.mistake(what))
}

fn is_near(term: &Term, end: i128) -> bool {
    matches!(term, Term::Constant(stated) if stated.abs_diff(end) < ENDLESS)
}
