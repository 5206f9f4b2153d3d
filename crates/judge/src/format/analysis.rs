//! Reads off the rules what part each variable plays in the input: what bounds it, whether it is a
//! size or an index, and which two variables make an edge or a range. No other module guesses at
//! these.

use super::column::Axis;
use super::description::{Condition, Description, Graph, Meaning};
use super::interval::{Operator, Relation};
use super::syntax::GraphKind;
use super::term::{Id, Mention, Term};

/// One end of a range.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum End {
    Least,
    Most,
}

/// Says that a variable's values are indices into the items that another variable counts.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Index {
    pub count: Id,
    pub first: i128,
}

/// Two variables that make an edge, or the two ends of a range.
#[derive(Clone)]
pub(super) struct Pair {
    pub ends: [Id; 2],
    /// The graph that the pairs form, if a rule says that they form one.
    pub graph: Option<Graph>,
    pub kind: GraphKind,
    /// The relation that always holds between the first variable and the second, if a rule gives
    /// one.
    pub relation: Option<Relation>,
}

/// The order that a rule puts a variable's values in, along one axis.
#[derive(Clone, Copy)]
pub(super) struct SortOrder {
    pub axis: Axis,
    pub is_falling: bool,
    pub is_strict: bool,
}

impl End {
    fn other(self) -> End {
        match self {
            End::Least => End::Most,
            End::Most => End::Least,
        }
    }

    /// What to add to a limit to get the last allowed value: -1 for `<`, and 0 for `<=`. Returns
    /// `None` if the relation does not bound this end.
    fn margin(self, relation: Relation) -> Option<i128> {
        match (self, relation) {
            (_, Relation::Equal) => Some(0),
            (End::Most, Relation::AtMost) | (End::Least, Relation::AtLeast) => Some(0),
            (End::Most, Relation::Below) => Some(-1),
            (End::Least, Relation::Above) => Some(1),
            _ => None,
        }
    }
}

impl Description {
    /// The formulas over earlier single values that bound one end of a variable, directly or
    /// through a chain of comparisons.
    pub(super) fn limits(&self, id: Id, end: End) -> Vec<Term> {
        let mut limits = Vec::new();
        let mut chain = vec![(id, 0)];
        let mut visited = 0;
        while let Some(&(link, shift)) = chain.get(visited) {
            visited += 1;
            let stated = self.constraints.iter().filter_map(|rule| rule.limit_of_all(link));
            for (relation, limit) in stated {
                let Some(shift) = end.margin(relation).map(|margin| shift + margin) else {
                    continue;
                };
                let next = limit.as_mention().filter(|next| next.is_general());
                if limit.is_scalar() && self.is_known_before(limit, id) {
                    limits.push(limit.clone().plus(shift));
                } else if let Some(next) = next {
                    if chain.iter().all(|(seen, _)| *seen != next.variable) {
                        chain.push((next.variable, shift));
                    }
                }
            }
        }
        limits
    }

    fn is_known_before(&self, term: &Term, id: Id) -> bool {
        term.mentions().iter().all(|mention| {
            let other = mention.variable;
            let blocks = self.variables[other].block.cmp(&self.variables[id].block);
            blocks.then(other.cmp(&id)).is_lt()
        })
    }

    /// All of a variable's limits at one end, as one formula.
    pub(super) fn limit(&self, id: Id, end: End) -> Term {
        let (constant, tightest) = match end {
            End::Least => (self.ranges[id].least, Operator::Max),
            End::Most => (self.ranges[id].most, Operator::Min),
        };
        let limits = self.limits(id, end).into_iter();
        limits.fold(Term::Constant(constant), |all, limit| all.with(tightest, limit))
    }

    /// The least or the most that a formula is on any line of a block, over single values alone.
    pub(super) fn extreme(&self, term: &Term, end: End, block: usize) -> Term {
        match term {
            _ if term.is_scalar() => term.clone(),
            Term::Value(mention) => self.limit(mention.variable, end),
            Term::Binary(operator, left, right) => {
                let is_against = matches!(operator, Operator::Subtract | Operator::Divide);
                let right = self.extreme(right, if is_against { end.other() } else { end }, block);
                self.extreme(left, end, block).with(*operator, right)
            }
            _ if end == End::Least => Term::Constant(1),
            _ => self.blocks[block].line_count(),
        }
    }

    /// The fewest or the most items that a variable has in a test or on a line, or letters in a
    /// word, as `axis` chooses.
    pub(super) fn stretch_length(&self, id: Id, axis: Axis, end: End) -> Term {
        let variable = &self.variables[id];
        let block = &self.blocks[variable.block];
        let length = match (axis, &variable.list, variable.length()) {
            (Axis::Item, Some(list), _) => list.length(),
            (Axis::Letter, _, Some(length)) => self.every(length).into(),
            (Axis::Line, ..) => {
                let is_on_all = block.kinds.iter().all(|kind| self.is_in_kind(id, kind));
                if end == End::Least && !is_on_all {
                    return Term::Constant(0);
                }
                return block.line_count().times(self.stretch_length(id, Axis::Item, end));
            }
            _ => Term::Constant(1),
        };
        self.extreme(&length, end, variable.block)
    }

    /// The fewest or the most cells that a variable has in a test.
    pub(super) fn cell_count(&self, id: Id, end: End) -> Term {
        self.stretch_length(id, Axis::Line, end).times(self.stretch_length(id, Axis::Letter, end))
    }

    /// The formula that a rule gives for the length of each of a variable's words, as `M` in `|G| =
    /// M`.
    pub(super) fn stated_length(&self, word: Id) -> Option<&Term> {
        let length = self.variables[word].length()?;
        let mut stated = self.constraints.iter().filter_map(|rule| rule.limit_of_all(length));
        let is_given = |(relation, term): &(Relation, &Term)| {
            *relation == Relation::Equal && self.is_known_before(term, length)
        };
        stated.find(is_given).map(|(_, term)| term)
    }

    pub(super) fn index_of(&self, id: Id) -> Option<Index> {
        if !self.variables[id].is_given() || !self.variables[id].is_number() {
            return None;
        }
        let indices = self.limits(id, End::Most).into_iter().filter_map(|limit| {
            let (count, shift) = limit.shifted();
            let count = count.as_mention().filter(|count| count.subscripts.is_empty())?.variable;
            // In `1 <= u < v <= N`, `u` stays below N and still counts from 1.
            let first = if shift < 0 { self.ranges[id].least.clamp(0, 1) } else { 1 };
            let is_given = self.variables[count].is_given();
            (is_given && (-2..=0).contains(&shift)).then_some(Index { count, first })
        });
        indices.into_iter().next()
    }

    /// Whether the number of lines, of a list's items or of a word's letters depends on this
    /// variable.
    pub(super) fn is_count(&self, id: Id) -> bool {
        let lines = self.blocks.iter().filter_map(|block| block.count.as_ref());
        let items = self.variables.iter().filter_map(|other| Some(&other.list.as_ref()?.last));
        let letters = self.ids().filter_map(|word| self.stated_length(word));
        let tests = self.tests.iter().map(|tests| &tests.count);
        let is_free_length = match self.variables[id].meaning {
            Meaning::Length(word) => self.stated_length(word).is_none(),
            _ => false,
        };
        is_free_length
            || lines.chain(items).chain(letters).chain(tests).any(|term| term.depends_on(id))
    }

    /// Whether a variable is a number or a choice that counts nothing, and so can change without
    /// changing the layout.
    pub(super) fn is_free_number(&self, id: Id) -> bool {
        let variable = &self.variables[id];
        variable.is_given() && variable.domain.alphabet().is_none() && !self.is_count(id)
    }

    /// The variables that decide how large an input is: the counts, and the numbers of things that
    /// a list's values refer to, such as vertices.
    pub(super) fn sizes(&self) -> Vec<Id> {
        let tables = self.ids().filter(|&id| !self.variables[id].is_single());
        let referred: Vec<Id> = tables.filter_map(|id| Some(self.index_of(id)?.count)).collect();
        self.ids().filter(|id| self.is_count(*id) || referred.contains(id)).collect()
    }

    /// The rules that say values are distinct, each with the axis that it runs along.
    pub(super) fn distinct_groups(&self) -> impl Iterator<Item = (&[Id], Axis)> {
        self.checks.iter().filter_map(|check| match &check.condition {
            Condition::Distinct(ids, axis) => Some((&ids[..], *axis)),
            _ => None,
        })
    }

    pub(super) fn sort_order_of(&self, id: Id) -> Option<SortOrder> {
        self.constraints.iter().find_map(|rule| {
            let [first, second] = match &rule.left {
                Term::Order(words) => [words[0].as_mention()?, words[1].as_mention()?],
                left => [left.as_mention()?, rule.right.as_mention()?],
            };
            if first.variable != id {
                return None;
            }
            let (axis, step) = step_between(first, second)?;
            let relation = if step > 0 { rule.relation } else { rule.relation.mirrored() };
            let is_falling = matches!(relation, Relation::Above | Relation::AtLeast);
            let is_strict = matches!(relation, Relation::Above | Relation::Below);
            let is_order = is_falling || is_strict || relation == Relation::AtMost;
            is_order.then_some(SortOrder { axis, is_falling, is_strict })
        })
    }

    fn relation_between(&self, first: Id, second: Id) -> Option<Relation> {
        let stated = self.constraints.iter().filter_map(|rule| rule.limit_of_all(first));
        let relations = stated.filter(|(_, other)| {
            other.as_mention().is_some_and(|other| other.variable == second && other.is_general())
        });
        relations
            .map(|(relation, _)| relation)
            .min_by_key(|relation| *relation == Relation::Unequal)
    }

    /// Finds the variables that go in twos. Graphs come first, then neighbours that a rule relates,
    /// then two indices of the same things.
    pub(super) fn pairs(&self) -> Vec<Pair> {
        let graphs = self.checks.iter().filter_map(|check| match &check.condition {
            Condition::Graph(graph) => Some(self.pair(graph.ends, Some(graph))),
            _ => None,
        });
        let all = self
            .ids()
            .flat_map(|first| (first + 1..self.ids().end).map(move |second| [first, second]));
        let mut likely: Vec<Pair> =
            all.filter(|ends| self.may_pair(*ends)).map(|ends| self.pair(ends, None)).collect();
        likely.sort_by_key(|pair| pair.relation.is_none());
        let mut pairs: Vec<Pair> = Vec::new();
        for pair in graphs.chain(likely) {
            if pairs.iter().all(|other| other.ends.iter().all(|end| !pair.ends.contains(end))) {
                pairs.push(pair);
            }
        }
        pairs
    }

    fn may_pair(&self, ends: [Id; 2]) -> bool {
        let [first, second] = ends;
        let block = self.variables[first].block;
        let is_plain = |&id: &Id| {
            let variable = &self.variables[id];
            variable.is_given()
                && variable.is_number()
                && variable.block == block
                && variable.list.is_none()
        };
        if !ends.iter().all(is_plain) {
            return false;
        }
        let relation = self.relation_between(first, second);
        let are_indices_alike =
            self.index_of(first).is_some_and(|index| Some(index) == self.index_of(second));
        let is_arranged_otherwise = self.distinct_groups().any(|(group, _)| {
            ends.iter().any(|end| group.contains(end)) && (group != ends || relation.is_none())
        });
        let mut kinds = self.blocks[block].kinds.iter();
        kinds.all(|kind| self.is_in_kind(first, kind) == self.is_in_kind(second, kind))
            && (are_indices_alike || (relation.is_some() && self.variables[first].is_repeated))
            && relation != Some(Relation::Equal)
            && !is_arranged_otherwise
            && ends.iter().all(|&end| !self.is_count(end) && self.sort_order_of(end).is_none())
    }

    fn pair(&self, ends: [Id; 2], graph: Option<&Graph>) -> Pair {
        let relation = self.relation_between(ends[0], ends[1]);
        let unruled = GraphKind { is_directed: true, ..GraphKind::default() };
        let mut kind = graph.map_or(unruled, |graph| graph.kind);
        kind.is_simple |= self.distinct_groups().any(|(group, _)| group == ends);
        Pair { ends, graph: graph.cloned(), kind, relation }
    }
}

impl Pair {
    /// Whether a rule says which end is the lower.
    pub fn is_ordered(&self) -> bool {
        self.relation.is_some_and(|relation| relation != Relation::Unequal)
    }

    /// Whether `a b` and `b a` may both be there, even in a simple graph.
    pub fn goes_both_ways(&self) -> bool {
        self.kind.is_directed && !self.kind.is_acyclic && !self.is_ordered()
    }
}

/// If the second mention is one step from the first, as `A_{i+1}` is from `A_i`, returns the axis
/// and the step.
fn step_between(first: &Mention, second: &Mention) -> Option<(Axis, i128)> {
    let ((axis, from), first_rest) = first.subscripts.split_last()?;
    let ((_, to), second_rest) = second.subscripts.split_last()?;
    let (from_place, from_shift) = from.shifted();
    let (to_place, to_shift) = to.shifted();
    let step = to_shift.saturating_sub(from_shift);
    let is_step = first.variable == second.variable
        && first_rest == second_rest
        && matches!(from_place, Term::Place(_))
        && from_place == to_place
        && step.saturating_abs() == 1;
    is_step.then_some((*axis, step))
}
