//! Finds what a value may still be, given the rules and the values so far.
//!
//! No rule is ever solved for a variable. A formula can tell whether a whole range of numbers may
//! keep it, so the nearest number that does is found by bisection, whatever the formula.

use super::column::{Axis, Position};
use super::description::Description;
use super::instance::Values;
use super::interval::{Interval, Relation};
use super::scope::{Assumption, Places, Scope, Unfinished, ANYWHERE};
use super::syntax::Location;
use super::term::{Constraint, Id, Mention, Term};
use std::cell::Cell;

/// The most rounds of narrowing. Ranges that still shrink after that are in a circle of rules, and
/// may never settle.
const MOST_ROUNDS: usize = 8;
/// How many refused numbers a search steps over before it gives up.
const MOST_HOPS: usize = 200;

/// The location of a rule that could not be kept.
pub(super) type Stuck = Location;

/// A constraint network: for each variable, the constraints that mention it.
pub(super) struct Network {
    uses: Vec<Vec<Use>>,
}

/// A mention of a variable in a constraint.
pub(super) struct Use {
    constraint: Constraint,
    mention: Mention,
    leader: Option<Mention>,
    /// Whether the constraint holds for every value of the variable alike, provided that `others`
    /// have values.
    is_general: bool,
    others: Vec<Id>,
    /// Whether the constraint only bounds the variable, so that a range can stand for it.
    is_plain_bound: bool,
}

impl Network {
    pub fn new<'a>(
        description: &Description,
        constraints: impl IntoIterator<Item = &'a Constraint>,
    ) -> Network {
        let mut uses: Vec<Vec<Use>> = description.ids().map(|_| Vec::new()).collect();
        for constraint in constraints {
            let mentions = constraint.mentions();
            for (index, &mention) in mentions.iter().enumerate() {
                if !mentions[..index].contains(&mention) {
                    uses[mention.variable].push(Use::new(description, constraint, mention));
                }
            }
        }
        Network { uses }
    }

    /// Drops the constant bounds, which the description's own ranges hold already.
    pub fn without_constant_bounds(mut self) -> Network {
        for uses in &mut self.uses {
            uses.retain(|used| !used.is_plain_bound || used.constraint.mentions().len() > 1);
        }
        self
    }

    /// The constraints that must be checked for each cell of a variable.
    pub fn for_cells(&self, variable: Id) -> Vec<&Use> {
        self.uses[variable].iter().filter(|used| !used.is_plain_bound).collect()
    }
}

impl Use {
    fn new(description: &Description, constraint: &Constraint, mention: &Mention) -> Use {
        let variable = mention.variable;
        let mut others = constraint.mentions();
        others.retain(|other| *other != mention);
        let is_in_step = |other: &&Mention| {
            let is_fixed = other.subscripts.iter().all(|(_, subscript)| subscript.is_scalar());
            other.variable != variable && (other.is_general() || is_fixed)
        };
        let is_general = mention.is_general() && others.iter().all(is_in_step);
        let is_plain_bound = constraint.limit_of(mention).is_some_and(|(relation, limit)| {
            is_general && relation != Relation::Unequal && limit.is_scalar()
        });
        let others = others.iter().map(|other| other.variable);
        Use {
            constraint: constraint.clone(),
            mention: mention.clone(),
            leader: constraint.both_sides().leader().cloned(),
            is_general,
            others: others.filter(|&other| !goes_with(description, other, variable)).collect(),
            is_plain_bound,
        }
    }
}

/// Whether `other` has a value on each line where `variable` has one.
fn goes_with(description: &Description, other: Id, variable: Id) -> bool {
    let block = description.variables[variable].block;
    let list = &description.variables[other].list;
    let kinds = description.blocks.get(block).map_or(&[][..], |block| &block.kinds);
    let mut own_kinds = kinds.iter().filter(|kind| description.is_in_kind(variable, kind));
    description.variables[other].block == block
        && !description.variables[variable].is_scalar()
        && (list.is_none() || *list == description.variables[variable].list)
        && own_kinds.all(|kind| description.is_in_kind(other, kind))
}

/// The values of a test that is being made, with the ranges that the rest of it may still take.
pub(super) struct Solver<'a> {
    pub description: &'a Description,
    pub network: &'a Network,
    pub values: Values,
    pub unfinished: Unfinished,
    /// How many ranges its searches have tried.
    pub steps: Cell<usize>,
}

impl<'a> Solver<'a> {
    pub fn new(description: &'a Description, network: &'a Network) -> Solver<'a> {
        let settled = vec![0; description.variables.len()];
        let unfinished = Unfinished { settled, ranges: description.ranges.clone() };
        Solver {
            description,
            network,
            values: Values::new(description),
            unfinished,
            steps: Cell::new(0),
        }
    }

    pub fn scope(&self) -> Scope<'_> {
        Scope { unfinished: Some(&self.unfinished), ..Scope::new(self.description, &self.values) }
    }

    pub fn range_of(&self, variable: Id) -> Interval {
        self.unfinished.ranges[variable]
    }

    /// Cuts from the ends of each variable's range the values that the rules no longer allow.
    pub fn narrow(&mut self) -> Result<(), Stuck> {
        let mut order: Vec<Id> = self.description.ids().collect();
        order.retain(|&id| self.unfinished.settled[id] == 0 && !self.network.uses[id].is_empty());
        for _ in 0..MOST_ROUNDS {
            let mut has_changed = false;
            for &id in &order {
                let range = match self.narrowed(id) {
                    Ok(range) => range,
                    Err(stuck) if self.surely_exists(id) => return Err(stuck),
                    Err(_) => Interval::EMPTY,
                };
                has_changed |= range != self.range_of(id);
                self.unfinished.ranges[id] = range;
            }
            if !has_changed {
                break;
            }
            order.reverse();
        }
        Ok(())
    }

    pub fn narrowed(&self, variable: Id) -> Result<Interval, Stuck> {
        let mut range = self.range_of(variable);
        for used in self.general_uses(variable) {
            let scope = self.scope().at(self.widest_places(used));
            let keeps = |range: Interval| {
                let assumed = Some(Assumption { variable, cell: None, range });
                Scope { assumed, ..scope }.may_hold(&used.constraint)
            };
            range = range.intersection(limit(scope, used));
            if range.is_empty() {
                return Err(used.constraint.location);
            } else if !used.is_plain_bound {
                let ends = self
                    .first_kept(range.least, range.most, keeps)
                    .and_then(|least| Some((least, self.first_kept(range.most, least, keeps)?)));
                let (least, most) = ends.ok_or(used.constraint.location)?;
                range = Interval::new(least, most);
            }
        }
        Ok(range)
    }

    /// The allowed value nearest to `proposed`, for a variable that has one value and no column,
    /// such as a sum.
    pub fn nearest_for_all(&self, variable: Id, proposed: i128) -> Option<i128> {
        self.nearest_kept(proposed, self.range_of(variable), |range| {
            let assumed = Some(Assumption { variable, cell: None, range });
            let scope = Scope { assumed, ..self.scope() };
            self.general_uses(variable).all(|used| scope.may_hold(&used.constraint))
        })
    }

    fn general_uses(&self, variable: Id) -> impl Iterator<Item = &Use> {
        self.network.uses[variable].iter().filter(|used| {
            used.is_general && used.others.iter().all(|&other| self.surely_exists(other))
        })
    }

    /// Whether every input has a value of this variable.
    fn surely_exists(&self, id: Id) -> bool {
        let variable = &self.description.variables[id];
        let Some(block) = self.description.blocks.get(variable.block) else { return true };
        let kinds_with_it = block.kinds.iter().filter(|kind| self.description.is_in_kind(id, kind));
        let is_at_least = |term: &Term, least: i128| {
            self.scope().range(term).is_some_and(|range| range.least >= least)
        };
        // A sum is in no kind, and always there.
        [0, block.kinds.len()].contains(&kinds_with_it.count())
            && (!variable.is_repeated || is_at_least(&block.line_count(), 1))
            && variable.list.as_ref().is_none_or(|list| is_at_least(&list.last, list.first))
    }

    /// The range of each place that a constraint runs over.
    fn widest_places(&self, used: &Use) -> Places {
        let mut places = ANYWHERE;
        let Some(leader) = &used.leader else { return places };
        let variable = &self.description.variables[leader.variable];
        for (axis, subscript) in &leader.subscripts {
            let (&Term::Place(place), shift) = subscript.shifted() else { continue };
            let last = match (axis, &variable.list, variable.length()) {
                (Axis::Item, Some(list), _) => list.last.clone(),
                (Axis::Letter, _, Some(length)) => self.description.every(length).into(),
                _ => self.description.blocks[variable.block].line_count(),
            };
            let first = variable.first_index(*axis);
            let last = self.scope().at(places).range(&last).map_or(first, |last| last.most);
            places[place] =
                Interval::new(first.saturating_sub(shift), last.max(first).saturating_sub(shift));
        }
        places
    }

    /// The scopes in which a constraint speaks of a cell.
    fn scopes<'b>(
        &'b self,
        used: &'b Use,
        position: Position,
    ) -> impl Iterator<Item = Scope<'b>> + 'b {
        let scope = self.scope();
        // One value may have to suit every value of a list.
        let table = used
            .leader
            .as_ref()
            .filter(|leader| used.mention.subscripts.is_empty() && !leader.subscripts.is_empty());
        let own = if table.is_none() { scope.places_for(&used.mention, position) } else { None };
        let of_table = table.into_iter().flat_map(move |table| scope.positions(table));
        own.into_iter()
            .chain(of_table.map(|(_, places)| places))
            .map(move |places| scope.at(places))
    }

    /// The first rule that a cell could not keep with any number of a range.
    pub fn objection(&self, uses: &[&Use], position: Position, range: Interval) -> Option<Stuck> {
        let objects = |used: &&&Use| {
            let variable = used.mention.variable;
            let assumed = Some(Assumption { variable, cell: Some(position.cell), range });
            let mut scopes = self.scopes(used, position);
            scopes.any(|scope| !Scope { assumed, ..scope }.may_hold(&used.constraint))
        };
        uses.iter().find(objects).map(|used| used.constraint.location)
    }

    /// A range that holds every value that the rules still allow in one cell.
    pub fn room_for(&self, variable: Id, uses: &[&Use], position: Position) -> Interval {
        let limits = uses
            .iter()
            .flat_map(|used| self.scopes(used, position).map(|scope| limit(scope, used)));
        limits.fold(self.range_of(variable), Interval::intersection)
    }

    /// The first number from `proposed` up that keeps the rules, or else the first below it.
    pub fn nearest_kept(
        &self,
        proposed: i128,
        range: Interval,
        keeps: impl Fn(Interval) -> bool,
    ) -> Option<i128> {
        if range.is_empty() {
            return None;
        }
        let start = range.nearest(proposed);
        self.first_kept(start, range.most, &keeps)
            .or_else(|| self.first_kept(start, range.least, &keeps))
    }

    /// The first number on the way from `from` to `to` that keeps the rules. `keeps` says whether a
    /// range may hold such a number. If the search gives up, it returns the number that it got to,
    /// and a later check refuses that.
    fn first_kept(&self, from: i128, to: i128, keeps: impl Fn(Interval) -> bool) -> Option<i128> {
        let keeps = |range: Interval| {
            self.steps.update(|steps| steps + 1);
            keeps(range)
        };
        let mut start = from;
        for _ in 0..MOST_HOPS {
            if keeps(Interval::only(start)) {
                break;
            } else if start == to {
                return None;
            }
            let next = start + if start < to { 1 } else { -1 };
            if !keeps(Interval::between(next, to)) {
                return None;
            }
            let toward = |distance: u128| {
                if start < to {
                    next.saturating_add_unsigned(distance)
                } else {
                    next.saturating_sub_unsigned(distance)
                }
            };
            let is_enough = |distance: u128| keeps(Interval::between(next, toward(distance)));
            start = toward(shortest(next.abs_diff(to), is_enough));
        }
        Some(start)
    }
}

/// The range that a constraint allows for a mention that is alone on one of its sides.
fn limit(scope: Scope, used: &Use) -> Interval {
    let limit = used.constraint.limit_of(&used.mention);
    let left = limit.and_then(|(relation, other)| Some(relation.left_of(scope.range(other)?)));
    left.unwrap_or(Interval::ALL)
}

/// Finds the least distance that is enough, given that `longest` is. Short distances are found
/// soonest.
pub(super) fn shortest(longest: u128, mut is_enough: impl FnMut(u128) -> bool) -> u128 {
    let mut low = 0;
    let mut high = 0;
    while high < longest && !is_enough(high) {
        low = high + 1;
        high = high.saturating_mul(4).saturating_add(1).min(longest);
    }
    while low < high {
        let middle = low.midpoint(high);
        if is_enough(middle) {
            high = middle;
        } else {
            low = middle + 1;
        }
    }
    high
}
