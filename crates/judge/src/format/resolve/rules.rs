//! Turns each rule into checks.

use super::idle::require_two_sides;
use super::terms::{require_leader, Lowering};
use crate::format::anatomy::End;
use crate::format::column::Axis;
use crate::format::description::{Check, Demand, Description, Domain, Graph, Variable};
use crate::format::implied::at_most;
use crate::format::interval::Relation;
use crate::format::syntax::{
    Claim, Expression, Extent, GraphKind, Mistake, Name, Quality, Rule, Spot,
};
use crate::format::term::{Constraint, Id, Term, Word};

const MOST_COMPARISONS: usize = 1000;

/// For the rules with a sign or with `in`.
pub fn add_comparisons(description: &mut Description, rules: &[Rule]) -> Result<(), Mistake> {
    for rule in rules {
        match &rule.claim {
            Claim::Chain { lists, relations } => {
                for (sides, relation) in lists.windows(2).zip(relations) {
                    add_between(description, &sides[0], *relation, &sides[1])?;
                }
            }
            Claim::In { names, .. } => {
                for name in names {
                    let id = Lowering::new(description).look_up(name)?;
                    add_check(description, Demand::Alphabet(id), &[id], rule.spot);
                }
            }
            Claim::Is { .. } => {}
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
    let spot = constraint.spot;
    if description.constraints.len() >= MOST_COMPARISONS {
        return Err(
            spot.mistake(format!("a description has at most {MOST_COMPARISONS} comparisons"))
        );
    }
    let both_sides = constraint.both_sides();
    require_leader(&both_sides, spot)?;
    let ids: Vec<Id> = both_sides.mentions().iter().map(|used| used.variable).collect();
    let blocks = ids.iter().map(|&id| description.variables[id].block);
    if blocks.clone().any(|block| block == description.totals_block())
        && blocks.clone().any(|block| description.test_blocks().contains(&block))
    {
        return Err(spot.mistake("a total over all tests cannot be compared with a value of one"));
    }
    let demand = Demand::Constraint(description.constraints.len(), both_sides.leader().cloned());
    add_check(description, demand, &ids, spot);
    description.constraints.push(constraint);
    Ok(())
}

fn add_check(description: &mut Description, demand: Demand, needed: &[Id], spot: Spot) {
    let block = needed.iter().map(|&id| description.variables[id].block).max().unwrap_or(0);
    description.checks.push(Check { spot, block, demand });
}

/// For the rules with `is`.
pub fn add_qualities(description: &mut Description, rules: &[Rule]) -> Result<(), Mistake> {
    for rule in rules {
        let Claim::Is { subjects, quality } = &rule.claim else { continue };
        for names in subjects {
            Subject::new(description, names)?.add(quality)?;
        }
    }
    Ok(())
}

/// The variables that a rule with `is` speaks of. They have equally many values.
struct Subject<'a> {
    description: &'a mut Description,
    ids: Vec<Id>,
    first: Variable,
    spot: Spot,
}

impl<'a> Subject<'a> {
    fn new(description: &'a mut Description, names: &[Name]) -> Result<Subject<'a>, Mistake> {
        let lowering = Lowering::new(description);
        let ids: Vec<Id> =
            names.iter().map(|name| lowering.look_up(name)).collect::<Result<_, _>>()?;
        for (&id, name) in ids.iter().zip(names) {
            if description.variables[id].is_scalar() {
                let what = format!("{name} has only one value; compare two as in a != b");
                return Err(name.spot.mistake(what));
            } else if !go_together(description, ids[0], id) {
                let what = format!("expected a name that has a value for each of {}'s", names[0]);
                return Err(name.spot.mistake(what));
            }
        }
        let first = description.variables[ids[0]].clone();
        Ok(Subject { description, ids, first, spot: names[0].spot })
    }

    fn add(mut self, quality: &Quality) -> Result<(), Mistake> {
        match quality {
            Quality::Distinct(extent) => self.add_distinct(*extent),
            Quality::Graph { kind, vertices } => self.add_graph(*kind, vertices),
            _ if self.ids.len() > 1 => Err(self.spot.mistake("expected one name")),
            Quality::Permutation(extent) => self.add_permutation(*extent),
            Quality::Sorted => self.add_sorted(),
            Quality::Symmetric => self.add_symmetric(),
        }
    }

    fn axis(&self, extent: Extent) -> Result<Axis, Mistake> {
        let has_letters = self.first.length().is_some() && self.ids.len() == 1;
        match extent {
            Extent::Test if !self.first.is_single() => Ok(Axis::Line),
            Extent::Line if self.first.list.is_some() => Ok(Axis::Item),
            _ if has_letters => Ok(Axis::Letter),
            _ => Err(self.spot.mistake("expected a list or a word")),
        }
    }

    fn add_distinct(&mut self, extent: Extent) -> Result<(), Mistake> {
        let demand = Demand::Distinct(self.ids.clone(), self.axis(extent)?);
        add_check(self.description, demand, &self.ids, self.spot);
        Ok(())
    }

    fn require_integers(&self) -> Result<(), Mistake> {
        if self.ids.iter().all(|&id| self.description.variables[id].domain == Domain::INTEGER) {
            return Ok(());
        }
        Err(self.spot.mistake("expected whole numbers"))
    }

    /// Each value is one of so many, from `first` up.
    fn add_numbering(&mut self, first: i128, count: &Term) -> Result<(), Mistake> {
        for id in self.ids.clone() {
            let every = Term::from(self.description.every(id));
            add_constraint(
                self.description,
                at_most(Term::Constant(first), every.clone(), self.spot),
            )?;
            add_constraint(
                self.description,
                at_most(every, count.clone().plus(first - 1), self.spot),
            )?;
        }
        Ok(())
    }

    fn stated_least(&self) -> Option<i128> {
        let least = self.ids.iter().map(|&id| self.description.ranges[id].least).min();
        least.filter(|least| i64::try_from(*least).is_ok())
    }

    fn add_permutation(&mut self, extent: Extent) -> Result<(), Mistake> {
        self.require_integers()?;
        let length = match (&self.first.list, self.axis(extent)?) {
            (Some(list), Axis::Item) => list.length(),
            _ => self.description.cell_count(self.ids[0], End::Most),
        };
        if extent == Extent::Test && length != self.description.cell_count(self.ids[0], End::Least)
        {
            let what = "these lines differ in length; write \"is a permutation in each line\"";
            return Err(self.spot.mistake(what));
        }
        self.add_numbering(self.stated_least().unwrap_or(1), &length)?;
        self.add_distinct(extent)
    }

    /// The values of each line, or else of the whole test, or else the letters of the one word.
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
            at_most(order, Term::Constant(0), self.spot)
        } else {
            at_most(each.into(), next.into(), self.spot)
        };
        add_constraint(self.description, constraint)
    }

    fn add_symmetric(&mut self) -> Result<(), Mistake> {
        let cell = self.description.every(self.ids[0]);
        let width = match (&cell.subscripts[..], &self.first.list, self.first.length()) {
            ([(Axis::Line, _), _], Some(list), _) => list.length(),
            ([(Axis::Line, _), _], _, Some(length)) => self.description.every(length).into(),
            _ => return Err(self.spot.mistake("expected a matrix or a grid")),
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
                Constraint::new(width, Relation::Equal, height, self.spot),
            )?;
        }
        let constraint = Constraint::new(cell.into(), Relation::Equal, mirrored.into(), self.spot);
        add_constraint(self.description, constraint)
    }

    fn add_graph(&mut self, kind: GraphKind, vertices: &Expression) -> Result<(), Mistake> {
        self.require_integers()?;
        let ends = match self.ids[..] {
            [from, to] if from != to => [from, to],
            _ => return Err(self.spot.mistake("expected the two ends of an edge, as in (u, v)")),
        };
        let count = Lowering::new(self.description).whole(vertices)?;
        let is_given =
            |id: Id| self.description.variables[id].is_given() && id < ends[0].min(ends[1]);
        if !count.is_scalar() || !count.mentions().iter().all(|used| is_given(used.variable)) {
            return Err(vertices.spot.mistake("expected one number that comes before the edges"));
        }
        let first = if self.stated_least() == Some(0) { 0 } else { 1 };
        self.add_numbering(first, &count)?;
        let graph = Graph { ends, vertices: count, first, kind };
        add_check(self.description, Demand::Graph(graph), &ends, self.spot);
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
