//! What is worked out once from a description, for every input that is made by it.

use super::recipe::MOST_BYTES;
use crate::format::analysis::{End, Index, Pair, SortOrder};
use crate::format::column::Axis;
use crate::format::description::{Description, Domain, Meaning};
use crate::format::implied::{at_most, pair_count};
use crate::format::interval::{Operator, Relation};
use crate::format::solve::Network;
use crate::format::term::{Constraint, Id, Term};
use std::ops::Range;

/// Makes inputs by one description. It holds what need be worked out only once for all of them.
pub struct InputGenerator {
    pub description: Description,
    /// The constraints that apply while the lines before the tests are made.
    pub head: Network,
    /// The constraints that apply within a test, where a sum over all tests stands for this test's
    /// share of it.
    pub test: Network,
    pub sizes: Vec<Id>,
    pub pairs: Vec<Pair>,
    /// The arrangement of each variable, by its id.
    pub arrangements: Vec<Arrangement>,
    /// The fewest bytes that the lines before the tests can have, and that one test can.
    pub head_bytes: Term,
    pub test_bytes: Term,
    /// The bytes of the smallest input, with every cell counted as wide as it can be.
    pub least_bytes: usize,
    /// How many bytes an input of many large tests may have.
    pub many_tests_bytes: usize,
}

/// How a variable's values are to be arranged.
pub struct Arrangement {
    pub sort_order: Option<SortOrder>,
    /// The variables that a `distinct` rule groups it with, itself included, and the axis that the
    /// rule runs along.
    pub distinct: Option<(Vec<Id>, Axis)>,
    pub index: Option<Index>,
    /// The most bytes of one cell.
    pub width: usize,
}

impl InputGenerator {
    pub fn new(description: Description) -> InputGenerator {
        let pairs = description.pairs();
        let arrangements: Vec<Arrangement> =
            description.ids().map(|id| Arrangement::of(&description, id)).collect();
        let mut constraints = description.constraints.clone();
        constraints.extend(description.implied_constraints());
        constraints.extend(description.count_constraints());
        constraints.extend(pairs.iter().filter_map(|pair| enough_pairs(&description, pair)));
        let head = Network::new(&description, &constraints).without_constant_bounds();

        let spans_tests = |id: Id| description.variables[id].block == description.totals_block();
        constraints.retain(|rule| !rule.mentions().iter().any(|used| spans_tests(used.variable)));
        for id in description.ids().filter(|&id| spans_tests(id)) {
            let variable = &description.variables[id];
            if let Meaning::Sum(term) = &variable.meaning {
                constraints.push(Constraint::new(
                    term.clone(),
                    Relation::Equal,
                    Term::scalar(id),
                    variable.location,
                ));
            }
        }
        let head_bytes = fewest_bytes(&description, &arrangements, description.head_blocks());
        let test_bytes = fewest_bytes(&description, &arrangements, description.test_blocks());
        let tests =
            description.tests.as_ref().map_or(Term::Constant(0), |tests| tests.count.clone());
        let bytes = tests.times(test_bytes.clone()).with(Operator::Add, head_bytes.clone());
        InputGenerator {
            least_bytes: description.widest_range(&bytes).least.clamp(0, 2 * MOST_BYTES as i128)
                as usize,
            many_tests_bytes: if description.has_bounded_tests() { MOST_BYTES } else { 0 },
            head,
            test: Network::new(&description, &constraints).without_constant_bounds(),
            sizes: description.sizes(),
            head_bytes,
            test_bytes,
            pairs,
            arrangements,
            description,
        }
    }

    pub fn has_tests(&self) -> bool {
        self.description.tests.is_some()
    }

    /// The variables that are distinct as a tuple, if this is one of several such and none is a
    /// word.
    pub fn tuple_of(&self, id: Id) -> Option<&[Id]> {
        let (group, _) = self.arrangements[id].distinct.as_ref()?;
        let has_words =
            group.iter().any(|&member| self.description.variables[member].length().is_some());
        (group.len() > 1 && !has_words).then_some(group)
    }
}

impl Arrangement {
    fn of(description: &Description, id: Id) -> Arrangement {
        let sort_order = description.sort_order_of(id);
        let stated = description.distinct_groups().filter(|(group, _)| group.contains(&id));
        let stated =
            stated.min_by_key(|(group, _)| group.len()).map(|(group, axis)| (group.to_vec(), axis));
        let by_order = sort_order
            .filter(|sort_order| sort_order.is_strict)
            .map(|sort_order| (vec![id], sort_order.axis));
        Arrangement {
            sort_order,
            distinct: stated.or(by_order),
            index: description.index_of(id),
            width: width(description, id),
        }
    }
}

fn width(description: &Description, id: Id) -> usize {
    let variable = &description.variables[id];
    let range = description.ranges[id];
    let written = |cell: i128| {
        let mut text = String::new();
        variable.domain.write(cell, &mut text);
        text.len()
    };
    match &variable.domain {
        Domain::Choice(words) => 1 + words.iter().map(String::len).max().unwrap_or(0),
        Domain::Word { .. } => written(range.most),
        Domain::Number { .. } | Domain::Letter(_) => {
            1 + written(range.least).max(written(range.most))
        }
    }
}

/// A formula for the fewest bytes of these blocks, with every cell counted as wide as it can be.
fn fewest_bytes(
    description: &Description,
    arrangements: &[Arrangement],
    blocks: Range<usize>,
) -> Term {
    let mut bytes = Term::Constant(0);
    for block in blocks {
        bytes = bytes.with(Operator::Add, description.blocks[block].line_count());
        let ids = description.in_block(block);
        for id in ids.filter(|&id| description.variables[id].is_given()) {
            let width = Term::Constant(arrangements[id].width as i128);
            bytes = bytes.with(Operator::Add, description.cell_count(id, End::Least).times(width));
        }
    }
    bytes
}

/// The constraint that there are no more pairs than a simple graph has edges, for pairs that may
/// not repeat.
fn enough_pairs(description: &Description, pair: &Pair) -> Option<Constraint> {
    let [first, second] = pair.ends;
    if !pair.kind.is_simple || pair.kind.is_forest() || description.variables[first].is_single() {
        return None;
    }
    let vertices = pair.graph.as_ref().map(|graph| graph.vertices.clone()).unwrap_or_else(|| {
        let both = |end: End, outermost: Operator| {
            description.limit(first, end).with(outermost, description.limit(second, end))
        };
        both(End::Most, Operator::Max)
            .with(Operator::Subtract, both(End::Least, Operator::Min))
            .plus(1)
    });
    let edges = description.cell_count(first, End::Least);
    Some(at_most(
        edges,
        pair_count(&vertices, pair.goes_both_ways()),
        description.variables[first].location,
    ))
}
