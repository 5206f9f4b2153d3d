//! Checks the values of a test against the rules.

use super::column::{first_repeat, Axis, Column};
use super::description::{Check, Condition, Description, Graph, Meaning};
use super::graph::{self, Flaw};
use super::instance::Values;
use super::interval::{Interval, Relation};
use super::scope::Scope;
use super::syntax::Location;
use super::term::{Constraint, Id, Mention, Term};
use crate::base::text::quoted;
use std::cmp::Ordering;

/// A rule that some values break.
pub(super) struct Violation {
    pub rule: Location,
    /// The index of the block and of its line that break the rule, if one line is to blame.
    pub line: Option<(usize, usize)>,
    pub how: String,
}

/// How a rule is broken, and by which item of which variable.
struct Evidence {
    item: Option<(Id, usize)>,
    how: String,
}

impl Description {
    /// Works out the totals of a block that has just been read or made, and checks the rules that
    /// were waiting for it.
    pub(super) fn check_block(&self, values: &mut Values, block: usize) -> Result<(), Violation> {
        for id in self.in_block(block) {
            if let Some(column) = self.derived(values, id) {
                values[id] = column;
            }
        }
        for check in self.checks.iter().filter(|check| check.block == block) {
            if let Some(Evidence { item, how }) = self.evidence(values, check) {
                let line =
                    item.map(|(id, item)| (self.variables[id].block, values[id].line_of(item)));
                return Err(Violation { rule: check.location, line, how });
            }
        }
        Ok(())
    }

    /// Adds a finished test to the sums over all tests.
    pub(super) fn count_test(&self, values: &mut Values) {
        for id in self.in_block(self.totals_block()) {
            let more = match &self.variables[id].meaning {
                Meaning::Sum(term) => Scope::new(self, values).exact(term).unwrap_or(0),
                _ => 1,
            };
            values[id] = Column::of_one(values[id].first().unwrap_or(0).saturating_add(more));
        }
    }

    fn derived(&self, values: &Values, id: Id) -> Option<Column> {
        let total = match &self.variables[id].meaning {
            _ if self.variables[id].block == self.totals_block() => values[id].first().unwrap_or(0),
            Meaning::Length(word) => return Some(values[*word].lengths()),
            Meaning::Count { of, cell } => {
                values[*of].cells().filter(|other| other == cell).count() as i128
            }
            Meaning::Sum(term) => {
                let scope = Scope::new(self, values);
                let positions = scope.positions(term.leader()?);
                let terms = positions.filter_map(|(_, places)| scope.at(places).exact(term));
                terms.fold(0, i128::saturating_add)
            }
            Meaning::Given | Meaning::ListLength | Meaning::Tests => return None,
        };
        Some(Column::of_one(total))
    }

    fn evidence(&self, values: &Values, check: &Check) -> Option<Evidence> {
        let scope = Scope::new(self, values);
        match &check.condition {
            Condition::Constraint(index, leader) => {
                against_constraint(scope, &self.constraints[*index], leader.as_ref())
            }
            Condition::Alphabet(id) => self.against_alphabet(values, *id),
            Condition::Distinct(ids, axis) => self.against_distinct(values, ids, *axis),
            Condition::Graph(graph) => against_graph(scope, graph),
        }
    }

    fn against_alphabet(&self, values: &Values, id: Id) -> Option<Evidence> {
        let variable = &self.variables[id];
        let mut codes: Vec<i128> =
            variable.domain.alphabet()?.iter().map(|&letter| letter as i128).collect();
        codes.sort_unstable();
        let column = &values[id];
        let cell = column.cells().position(|code| codes.binary_search(&code).is_err())?;
        let how = format!("{} has {}", variable.name, self.shown(id, [column.get(cell)]));
        Some(Evidence { item: Some((id, item_at(column, cell))), how })
    }

    fn against_distinct(&self, values: &Values, ids: &[Id], axis: Axis) -> Option<Evidence> {
        let column = &values[ids[0]];
        let cells = |id: Id, unit: usize| {
            let range =
                if axis == Axis::Letter { unit..unit + 1 } else { values[id].cells_of(unit) };
            range.map(move |cell| values[id].get(cell))
        };
        let compare = |first: usize, second: usize| {
            let mut orders = ids.iter().map(|&id| cells(id, first).cmp(cells(id, second)));
            orders.find(|order| order.is_ne()).unwrap_or(Ordering::Equal)
        };
        let stretches = column.stretches(axis);
        let unit = stretches.into_iter().find_map(|stretch| first_repeat(stretch, compare))?;
        let shown: Vec<String> = ids.iter().map(|&id| self.shown(id, cells(id, unit))).collect();
        let item = if axis == Axis::Letter { item_at(column, unit) } else { unit };
        Some(Evidence {
            item: Some((ids[0], item)),
            how: format!("{} comes twice", shown.join(" ")),
        })
    }

    fn shown(&self, id: Id, cells: impl IntoIterator<Item = i128>) -> String {
        let variable = &self.variables[id];
        let mut text = String::new();
        cells.into_iter().for_each(|cell| variable.domain.write(cell, &mut text));
        if variable.is_number() {
            return text;
        }
        quoted(&text)
    }
}

fn item_at(column: &Column, cell: usize) -> usize {
    let position = column.position_of(cell);
    column.items_of(position.line).start + position.item
}

fn against_constraint(
    scope: Scope,
    constraint: &Constraint,
    leader: Option<&Mention>,
) -> Option<Evidence> {
    let (cell, scope) = match leader {
        Some(leader) if is_within_plain_bound(scope, constraint, leader) => return None,
        Some(leader) if !leader.subscripts.is_empty() => {
            let (position, places) = scope
                .positions(leader)
                .find(|(_, places)| !scope.at(*places).may_hold(constraint))?;
            (position.cell, scope.at(places))
        }
        _ if scope.may_hold(constraint) => return None,
        _ => (0, scope),
    };
    let mut facts: Vec<String> =
        constraint.mentions().into_iter().filter_map(|mention| fact(scope, mention)).collect();
    facts.dedup();
    let description = scope.description;
    let item = leader.map(|leader| leader.variable).filter(|&id| {
        !description.variables[id].is_total() && cell < scope.values[id].cell_count()
    });
    let item = item.map(|id| (id, item_at(&scope.values[id], cell)));
    Some(Evidence { item, how: facts.join(" and ") })
}

/// A fast check for the commonest rule, which gives every value of a list the same bound.
fn is_within_plain_bound(scope: Scope, constraint: &Constraint, leader: &Mention) -> bool {
    let Some((relation, limit)) = constraint.limit_of(leader) else { return false };
    let Some(limit) = scope.exact(limit) else { return false };
    let allowed = relation.left_of(Interval::only(limit));
    relation != Relation::Unequal
        && scope.values[leader.variable].cells().all(|cell| allowed.contains(cell))
}

/// States the value that a mention refers to, for a message: `A_3 is 101`.
fn fact(scope: Scope, mention: &Mention) -> Option<String> {
    let variable = &scope.description.variables[mention.variable];
    if variable.axes().len() > mention.subscripts.len() {
        return None; // A whole word, which the line shows.
    }
    let value = scope.exact(&Term::from(mention.clone()))?;
    let indices = mention.subscripts.iter().filter_map(|(_, subscript)| scope.exact(subscript));
    let indices: Vec<String> = indices.map(|index| index.to_string()).collect();
    let subscript = match &indices[..] {
        _ if !variable.is_given() => String::new(),
        [] => String::new(),
        [index] => format!("_{index}"),
        _ => format!("_{{{}}}", indices.join(",")),
    };
    let value = scope.description.shown(mention.variable, [value]);
    Some(format!("{}{subscript} is {value}", variable.name))
}

fn against_graph(scope: Scope, graph: &Graph) -> Option<Evidence> {
    let vertices = scope.exact(&graph.vertices)?;
    let [from, to] = graph.ends.map(|end| &scope.values[end]);
    let (edge, how) = match graph::flaw([from, to], vertices, graph.kind)? {
        Flaw::Loop(edge) => (Some(edge), "this edge joins a vertex to itself"),
        Flaw::Repeat(edge) => (Some(edge), "this edge comes twice"),
        Flaw::Cycle(Some(edge)) => (Some(edge), "this edge closes a cycle"),
        Flaw::Cycle(None) => (None, "the graph has a cycle"),
        Flaw::SecondParent(edge) => (Some(edge), "this is the second edge into its vertex"),
        Flaw::Apart => (None, "the graph is not connected"),
    };
    Some(Evidence { item: edge.map(|edge| (graph.ends[0], edge)), how: how.into() })
}
