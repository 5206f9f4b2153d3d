//! What rules imply for the sizes: a tree has N-1 edges, and ten distinct values need ten numbers.
//! These constraints let the generator choose sizes for which values exist.

use super::analysis::End;
use super::column::Axis;
use super::description::{Condition, Description, Graph, Meaning};
use super::instance::Values;
use super::interval::Operator::{Divide, Multiply, Power, Subtract};
use super::interval::{Interval, Relation};
use super::scope::{Scope, Unfinished};
use super::syntax::Location;
use super::term::{Constraint, Id, Term};

impl Description {
    pub(super) fn implied_constraints(&self) -> Vec<Constraint> {
        let mut implied = Vec::new();
        for check in &self.checks {
            match &check.condition {
                Condition::Distinct(ids, axis) => {
                    implied.push(self.enough_values(ids, *axis, check.location))
                }
                Condition::Graph(graph) => implied.extend(self.edge_counts(graph, check.location)),
                Condition::Constraint(..) | Condition::Alphabet(_) => {}
            }
        }
        for id in self.ids() {
            if let Some(sort_order) =
                self.sort_order_of(id).filter(|sort_order| sort_order.is_strict)
            {
                implied.push(self.enough_values(
                    &[id],
                    sort_order.axis,
                    self.variables[id].location,
                ));
            }
            implied.extend(self.of_total(id));
        }
        implied
    }

    /// The constraints that no count of lines, items or tests is below zero.
    pub(super) fn count_constraints(&self) -> Vec<Constraint> {
        let lines = self.blocks.iter().map(|block| (block.line_count(), block.location));
        let items = self
            .variables
            .iter()
            .filter_map(|variable| Some((variable.list.as_ref()?.length(), variable.location)));
        let tests = self
            .tests
            .iter()
            .map(|tests| (tests.count.clone(), self.blocks[tests.first_block].location));
        let counts = lines.chain(items).chain(tests);
        counts.map(|(count, location)| at_most(Term::Constant(0), count, location)).collect()
    }

    fn enough_values(&self, ids: &[Id], axis: Axis, location: Location) -> Constraint {
        let choices =
            ids.iter().map(|&id| self.choices(id, axis)).fold(Term::Constant(1), Term::times);
        let needed = match (axis, &self.variables[ids[0]].list) {
            (Axis::Item, Some(list)) => list.length(),
            _ => self.stretch_length(ids[0], axis, End::Least),
        };
        at_most(needed, choices, location)
    }

    /// A formula for the most different values, words or letters that a variable can have along an
    /// axis.
    fn choices(&self, id: Id, axis: Axis) -> Term {
        let variable = &self.variables[id];
        let Some(alphabet) = variable.domain.alphabet() else {
            return self.limit(id, End::Most).with(Subtract, self.limit(id, End::Least)).plus(1);
        };
        let letters = Term::Constant(alphabet.len() as i128);
        match variable.length() {
            Some(length) if axis != Axis::Letter => {
                // With shorter words too, a blank is as good as one more letter.
                let blank = i128::from(self.stated_length(id).is_none());
                letters.plus(blank).with(Power, self.limit(length, End::Most))
            }
            _ => letters,
        }
    }

    fn edge_counts(&self, graph: &Graph, location: Location) -> Vec<Constraint> {
        let fewest = self.cell_count(graph.ends[0], End::Least);
        let most = self.cell_count(graph.ends[0], End::Most);
        let of_a_tree = graph.vertices.clone().plus(-1);
        let mut implied = Vec::new();
        if graph.kind.is_connected {
            implied.push(at_most(of_a_tree.clone(), most, location));
        }
        if graph.kind.is_forest() {
            implied.push(at_most(fewest, of_a_tree, location));
        } else if graph.kind.is_simple {
            let goes_both_ways = graph.kind.is_directed && !graph.kind.is_acyclic;
            implied.push(at_most(fewest, pair_count(&graph.vertices, goes_both_ways), location));
        }
        implied
    }

    fn of_total(&self, id: Id) -> Vec<Constraint> {
        let total = Term::scalar(id);
        let location = self.variables[id].location;
        let term = match &self.variables[id].meaning {
            Meaning::Count { of, .. } => {
                return vec![at_most(total, self.cell_count(*of, End::Most), location)]
            }
            Meaning::Sum(term) => term,
            _ => return Vec::new(),
        };
        let [fewest, most] = [End::Least, End::Most].map(|end| self.term_count(term, end));
        let range = self.widest_range(term);
        let [lowest, highest] = match term.as_mention() {
            Some(lone) if !term.is_scalar() => {
                [End::Least, End::Most].map(|end| self.limit(lone.variable, end))
            }
            _ => [range.least, range.most].map(Term::Constant),
        };
        let for_lowest = if range.least < 0 { most.clone() } else { fewest.clone() };
        let for_highest = if range.most < 0 { fewest } else { most };
        let mut implied = vec![
            at_most(for_lowest.with(Multiply, lowest), total.clone(), location),
            at_most(total.clone(), for_highest.with(Multiply, highest), location),
        ];
        if range.least >= 0 {
            implied.push(at_most(term.clone(), total, location));
        }
        implied
    }

    /// The fewest or the most times that a sum adds its term.
    fn term_count(&self, term: &Term, end: End) -> Term {
        match (term.leader(), &self.tests) {
            (_, Some(tests)) if term.is_scalar() => tests.count.clone(),
            (Some(leader), _) if leader.is_general() || end == End::Most => {
                self.cell_count(leader.variable, end)
            }
            _ => Term::Constant(0),
        }
    }

    /// A range that holds every value that a formula can have in any input.
    pub(super) fn widest_range(&self, term: &Term) -> Interval {
        let values = Values::new(self);
        let settled = vec![0; self.variables.len()];
        let unfinished = Unfinished { settled, ranges: self.ranges.clone() };
        let scope = Scope { unfinished: Some(&unfinished), ..Scope::new(self, &values) };
        scope.range(term).unwrap_or(Interval::ALL)
    }
}

pub(super) fn at_most(left: Term, right: Term, location: Location) -> Constraint {
    Constraint::new(left, Relation::AtMost, right, location)
}

/// A formula for the number of edges of a complete graph.
pub(super) fn pair_count(vertices: &Term, goes_both_ways: bool) -> Term {
    let ordered = vertices.clone().times(vertices.clone().plus(-1));
    if goes_both_ways {
        return ordered;
    }
    ordered.with(Divide, Term::Constant(2))
}
