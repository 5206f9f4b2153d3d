//! Turns each rule into checks.

use super::idle::require_two_sides;
use super::terms::{require_leader, Lowering};
use crate::format::analysis::End;
use crate::format::column::Axis;
use crate::format::description::{Check, Condition, Description, Domain, Graph, Variable};
use crate::format::implied::at_most;
use crate::format::interval::Relation;
use crate::format::syntax::{
    Expression, GraphKind, Location, Mistake, Name, Predicate, Property, Rule, Within,
};
use crate::format::term::{Constraint, Id, Term, Word};

const MOST_COMPARISONS: usize = 1000;

/// Adds the checks for the rules that have a comparison or the word `in`.
pub fn add_comparisons(description: &mut Description, rules: &[Rule]) -> Result<(), Mistake> {
    for rule in rules {
        match &rule.predicate {
            Predicate::Chain { lists, relations } => {
                for (sides, relation) in lists.windows(2).zip(relations) {
                    add_between(description, &sides[0], *relation, &sides[1])?;
                }
            }
            Predicate::In { names, .. } => {
                for name in names {
                    let id = Lowering::new(description).look_up(name)?;
                    add_check(description, Condition::Alphabet(id), &[id], rule.location);
                }
            }
            Predicate::Is { .. } => {}
        }
    }
    Ok(())
}

fn add_between(
    description: &mut Description,
    lefts: &[Expression],
    relation: Relation,
    rights: &[Expression],
) -> Result<(), Mistake> {
    for left in lefts {
        for right in rights {
            let constraint = Lowering::new(description).comparison(left, relation, right)?;
            require_two_sides(description, &constraint)?;
            add_constraint(description, constraint)?;
        }
    }
    Ok(())
}

pub fn add_constraint(
    description: &mut Description,
    constraint: Constraint,
) -> Result<(), Mistake> {
    let location = constraint.location;
    if description.constraints.len() >= MOST_COMPARISONS {
        return Err(
            location.mistake(format!("a description has at most {MOST_COMPARISONS} comparisons"))
        );
    }
    let both_sides = constraint.both_sides();
    require_leader(&both_sides, location)?;
    let ids: Vec<Id> = both_sides.mentions().iter().map(|used| used.variable).collect();
    let blocks = ids.iter().map(|&id| description.variables[id].block);
    if blocks.clone().any(|block| block == description.totals_block())
        && blocks.clone().any(|block| description.test_blocks().contains(&block))
    {
        return Err(
            location.mistake("a total over all tests cannot be compared with a value of one")
        );
    }
    let condition =
        Condition::Constraint(description.constraints.len(), both_sides.leader().cloned());
    add_check(description, condition, &ids, location);
    description.constraints.push(constraint);
    Ok(())
}

fn add_check(
    description: &mut Description,
    condition: Condition,
    needed: &[Id],
    location: Location,
) {
    let block = needed.iter().map(|&id| description.variables[id].block).max().unwrap_or(0);
    description.checks.push(Check { location, block, condition });
}

/// Adds the checks for the rules that have the word `is`.
pub fn add_properties(description: &mut Description, rules: &[Rule]) -> Result<(), Mistake> {
    for rule in rules {
        let Predicate::Is { subjects, property } = &rule.predicate else { continue };
        for names in subjects {
            Subject::new(description, names)?.add(property)?;
        }
    }
    Ok(())
}

/// The variables that a rule with `is` speaks of. They have equally many values.
struct Subject<'a> {
    description: &'a mut Description,
    ids: Vec<Id>,
    first: Variable,
    location: Location,
}

impl<'a> Subject<'a> {
    fn new(description: &'a mut Description, names: &[Name]) -> Result<Subject<'a>, Mistake> {
        let lowering = Lowering::new(description);
        let ids: Vec<Id> =
            names.iter().map(|name| lowering.look_up(name)).collect::<Result<_, _>>()?;
        for (&id, name) in ids.iter().zip(names) {
            if description.variables[id].is_scalar() {
                let what = format!("{name} has only one value; compare two as in a != b");
                return Err(name.location.mistake(what));
            } else if !go_together(description, ids[0], id) {
                let what = format!("expected a name that has a value for each of {}'s", names[0]);
                return Err(name.location.mistake(what));
            }
        }
        let first = description.variables[ids[0]].clone();
        Ok(Subject { description, ids, first, location: names[0].location })
    }

    fn add(mut self, property: &Property) -> Result<(), Mistake> {
        match property {
            Property::Distinct(within) => self.add_distinct(*within),
            Property::Graph { kind, vertices } => self.add_graph(*kind, vertices),
            _ if self.ids.len() > 1 => Err(self.location.mistake("expected one name")),
            Property::Permutation(within) => self.add_permutation(*within),
            Property::Sorted => self.add_sorted(),
            Property::Symmetric => self.add_symmetric(),
        }
    }

    fn axis(&self, within: Within) -> Result<Axis, Mistake> {
        let has_letters = self.first.length().is_some() && self.ids.len() == 1;
        match within {
            Within::Test if !self.first.is_single() => Ok(Axis::Line),
            Within::Line if self.first.list.is_some() => Ok(Axis::Item),
            _ if has_letters => Ok(Axis::Letter),
            _ => Err(self.location.mistake("expected a list or a word")),
        }
    }

    fn add_distinct(&mut self, within: Within) -> Result<(), Mistake> {
        let condition = Condition::Distinct(self.ids.clone(), self.axis(within)?);
        add_check(self.description, condition, &self.ids, self.location);
        Ok(())
    }

    fn require_integers(&self) -> Result<(), Mistake> {
        if self.ids.iter().all(|&id| self.description.variables[id].domain == Domain::INTEGER) {
            return Ok(());
        }
        Err(self.location.mistake("expected whole numbers"))
    }

    /// Adds the constraints that each value is one of `count` numbers, from `first` up.
    fn add_numbering(&mut self, first: i128, count: &Term) -> Result<(), Mistake> {
        for id in self.ids.clone() {
            let every = Term::from(self.description.every(id));
            add_constraint(
                self.description,
                at_most(Term::Constant(first), every.clone(), self.location),
            )?;
            add_constraint(
                self.description,
                at_most(every, count.clone().plus(first - 1), self.location),
            )?;
        }
        Ok(())
    }

    fn stated_least(&self) -> Option<i128> {
        let least = self.ids.iter().map(|&id| self.description.ranges[id].least).min();
        least.filter(|least| i64::try_from(*least).is_ok())
    }

    fn add_permutation(&mut self, within: Within) -> Result<(), Mistake> {
        self.require_integers()?;
        let length = match (&self.first.list, self.axis(within)?) {
            (Some(list), Axis::Item) => list.length(),
            _ => self.description.cell_count(self.ids[0], End::Most),
        };
        if within == Within::Test && length != self.description.cell_count(self.ids[0], End::Least)
        {
            let what = "these lines differ in length; write \"is a permutation in each line\"";
            return Err(self.location.mistake(what));
        }
        self.add_numbering(self.stated_least().unwrap_or(1), &length)?;
        self.add_distinct(within)
    }

    /// Adds the constraint that no value is above the next: along each line, or else through the
    /// whole test, or else among the letters of the one word.
    fn add_sorted(&mut self) -> Result<(), Mistake> {
        let mut each = self.description.every(self.ids[0]);
        let compares_words = self.first.length().is_some() && !self.first.is_single();
        if compares_words {
            each.subscripts.pop();
        }
        let mut next = each.clone();
        if let Some((_, last)) = next.subscripts.last_mut() {
            *last = last.clone().plus(1);
        }
        let constraint = if compares_words {
            let order = Term::Order([Word::Of(each), Word::Of(next)].into());
            at_most(order, Term::Constant(0), self.location)
        } else {
            at_most(each.into(), next.into(), self.location)
        };
        add_constraint(self.description, constraint)
    }

    fn add_symmetric(&mut self) -> Result<(), Mistake> {
        let cell = self.description.every(self.ids[0]);
        let width = match (&cell.subscripts[..], &self.first.list, self.first.length()) {
            ([(Axis::Line, _), _], Some(list), _) => list.length(),
            ([(Axis::Line, _), _], _, Some(length)) => self.description.every(length).into(),
            _ => return Err(self.location.mistake("expected a matrix or a grid")),
        };
        let mut mirrored = cell.clone();
        // Lines count from 1, and a list may start anywhere.
        let shift = self.first.first_index(cell.subscripts[1].0) - 1;
        mirrored.subscripts[0].1 = Term::Place(1).plus(-shift);
        mirrored.subscripts[1].1 = Term::Place(0).plus(shift);
        let height = self.description.blocks[self.first.block].line_count();
        if width != height {
            add_constraint(
                self.description,
                Constraint::new(width, Relation::Equal, height, self.location),
            )?;
        }
        let constraint =
            Constraint::new(cell.into(), Relation::Equal, mirrored.into(), self.location);
        add_constraint(self.description, constraint)
    }

    fn add_graph(&mut self, kind: GraphKind, vertices: &Expression) -> Result<(), Mistake> {
        self.require_integers()?;
        let ends = match self.ids[..] {
            [from, to] if from != to => [from, to],
            _ => {
                return Err(self.location.mistake("expected the two ends of an edge, as in (u, v)"))
            }
        };
        let count = Lowering::new(self.description).whole(vertices)?;
        let is_given =
            |id: Id| self.description.variables[id].is_given() && id < ends[0].min(ends[1]);
        if !count.is_scalar() || !count.mentions().iter().all(|used| is_given(used.variable)) {
            return Err(vertices
                .location
                .mistake("expected one number that comes before the edges"));
        }
        let first = if self.stated_least() == Some(0) { 0 } else { 1 };
        self.add_numbering(first, &count)?;
        let graph = Graph { ends, vertices: count, first, kind };
        add_check(self.description, Condition::Graph(graph), &ends, self.location);
        Ok(())
    }
}

/// Whether two variables have their values at the same places.
fn go_together(description: &Description, first: Id, second: Id) -> bool {
    let [one, other] = [first, second].map(|id| &description.variables[id]);
    let [own_block, other_block] = [one, other].map(|variable| &description.blocks[variable.block]);
    let are_on_the_same_lines = if one.block == other.block {
        let mut kinds = own_block.kinds.iter();
        kinds
            .all(|kind| description.is_in_kind(first, kind) == description.is_in_kind(second, kind))
    } else {
        own_block.count == other_block.count && own_block.kinds.len() + other_block.kinds.len() == 2
    };
    are_on_the_same_lines && one.list == other.list
}
