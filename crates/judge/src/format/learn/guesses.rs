//! The rules that a format may have besides its bounds.

use crate::format::column::Axis;
use crate::format::description::{Description, Domain, Meaning, Variable};
use crate::format::instance::Instance;
use crate::format::interval::{Operator, Relation, Relation::*};
use crate::format::syntax::{Decimal, Element, Expression, Form, GraphKind, Predicate, Within};
use crate::format::syntax::{LayoutLine, Name, Property};
use crate::format::term::Id;
use std::collections::BTreeSet;

/// Rules on one subject, the strongest first. At most one of them is kept.
pub type Alternatives = Vec<Predicate>;

/// How much of an input a rule is about, from the least.
#[derive(Clone, Copy, PartialEq, PartialOrd, Eq, Ord)]
pub enum Subject {
    /// The values of one line, or those that a test has once.
    Values,
    /// Values by their places in a list, or a list's sum, or how often a value comes in it.
    Cells,
    WholeList,
    Graph,
}

impl Subject {
    pub fn of(rule: &Predicate) -> Subject {
        match rule {
            Predicate::Is { property: Property::Graph { .. }, .. } => Subject::Graph,
            Predicate::Is { .. } => Subject::WholeList,
            Predicate::Chain { lists, .. } if lists.iter().flatten().any(looks_into_a_list) => {
                Subject::Cells
            }
            Predicate::Chain { .. } | Predicate::In { .. } => Subject::Values,
        }
    }
}

fn looks_into_a_list(expression: &Expression) -> bool {
    expression.parts().iter().any(|part| match &part.form {
        Form::Name(_, subscripts) => !subscripts.is_empty(),
        form => matches!(form, Form::Sum(_) | Form::Count(..)),
    })
}

const RELATIONS: [Relation; 6] = [Equal, Below, AtMost, Above, AtLeast, Unequal];

/// The kinds of graph that a pair of values may form, the strongest first.
const GRAPHS: [GraphKind; 12] = [
    GraphKind::TREE.directed(),
    GraphKind::TREE,
    GraphKind::ANY.simple().connected().directed().acyclic(),
    GraphKind::ANY.simple().connected(),
    GraphKind::ANY.simple().connected().directed(),
    GraphKind::ANY.connected().directed().acyclic(),
    GraphKind::ANY.connected(),
    GraphKind::ANY.acyclic(),
    GraphKind::ANY.simple().directed().acyclic(),
    GraphKind::ANY.simple(),
    GraphKind::ANY.directed().acyclic(),
    GraphKind::ANY.simple().directed(),
];
/// A variable with no more different values than these is a grid of a few kinds of cell.
const FEW_VALUES: usize = 8;
const MOST_SCALARS: usize = 8;

/// Lists the rules that a format of this layout may have. Most are false: the examples rule out many,
/// and the validator the rest.
pub fn all(description: &Description, examples: &[Instance]) -> Vec<Alternatives> {
    let mut guesser = Guesser { description, examples, guesses: Vec::new() };
    guesser.between_scalars();
    for id in description.ids().filter(|&id| !description.variables[id].is_scalar()) {
        guesser.within_lines(id);
        guesser.against_scalars(id);
        if description.variables[id].is_given() {
            guesser.arrangement(id);
            guesser.cells(id);
        }
    }
    guesser.guesses
}

/// Takes each list whose values never exceed a count for a list of indices, and bounds it by that
/// count. This is all that is guessed where the validator cannot be asked.
pub fn indices(description: &Description, examples: &[Instance]) -> Vec<Predicate> {
    let guesser = Guesser { description, examples, guesses: Vec::new() };
    let lists = description
        .ids()
        .filter(|&id| description.is_free_number(id) && !description.variables[id].is_scalar());
    let rule =
        |id| Some(guesser.value(id).compared(AtMost, guesser.value(guesser.count_above(&[id])?)));
    lists.filter_map(rule).collect()
}

/// The place that a rule runs over first, as in `A_i`.
fn i() -> Expression {
    Expression::name("i")
}

/// The place that a rule runs over second, as in `A_{i,j}`.
fn j() -> Expression {
    Expression::name("j")
}

struct Guesser<'a> {
    description: &'a Description,
    examples: &'a [Instance],
    guesses: Vec<Alternatives>,
}

impl<'a> Guesser<'a> {
    fn variable(&self, id: Id) -> &'a Variable {
        &self.description.variables[id]
    }

    fn name(&self, id: Id) -> &'a str {
        &self.variable(id).name
    }

    /// The expression for every value of a variable.
    fn value(&self, id: Id) -> Expression {
        self.description.expression_of(id)
    }

    fn cell(&self, id: Id, subscripts: impl Into<Vec<Expression>>) -> Expression {
        Expression::cell(self.name(id), subscripts.into())
    }

    /// Guesses that one of these relations holds between two expressions.
    fn compare(&mut self, left: Expression, relations: &[Relation], right: impl Into<Expression>) {
        let right = right.into();
        let rules =
            relations.iter().map(|&relation| left.clone().compared(relation, right.clone()));
        self.guesses.push(rules.collect());
    }

    /// The first few numbers that a test has once, apart from the number of tests.
    fn scalars(&self) -> Vec<Id> {
        let numbers = self.description.ids().filter(|&id| {
            let variable = self.variable(id);
            variable.is_scalar() && variable.is_number() && variable.meaning != Meaning::Tests
        });
        numbers.filter(|&id| Some(id) != self.description.test_count()).take(MOST_SCALARS).collect()
    }

    /// The first single value that none of these variables exceeds in any example.
    fn count_above(&self, ids: &[Id]) -> Option<Id> {
        self.scalars().into_iter().find(|&count| {
            let mut sections = self.examples.iter().flat_map(|example| &example.sections);
            sections.all(|values| {
                ids.iter().all(|&id| values[id].cells().max() <= values[count].first())
            })
        })
    }

    fn between_scalars(&mut self) {
        let scalars = self.scalars();
        for (index, &id) in scalars.iter().enumerate() {
            self.compare(self.value(id) % 2, &[Equal, Unequal], 0);
            self.compare(self.value(id), &[Unequal], 0);
            for (place, &earlier) in scalars[..index].iter().enumerate() {
                self.compare(self.value(earlier), &RELATIONS, self.value(id));
                if self.description.is_count(id) {
                    self.of_edge_counts(id, earlier, &scalars[..place]);
                }
            }
        }
    }

    /// Guesses the usual bounds on a count of edges or of cells, by an earlier size and those before it.
    fn of_edge_counts(&mut self, count: Id, size: Id, earlier_sizes: &[Id]) {
        let all_pairs = self.value(size) * (self.value(size) - 1) / 2;
        self.compare(self.value(count), &[AtLeast], self.value(size) - 1);
        self.compare(self.value(count), &[AtMost], all_pairs);
        for &other in earlier_sizes {
            self.compare(self.value(count), &[AtMost], self.value(other) * self.value(size));
        }
    }

    fn against_scalars(&mut self, id: Id) {
        if !self.variable(id).is_number() {
            return;
        }
        self.compare(self.value(id), &[Unequal], 0);
        for scalar in self.scalars() {
            self.compare(self.value(id), &[Equal, Below, AtMost], self.value(scalar));
            self.compare(self.value(id).summed(), &[Equal], self.value(scalar));
        }
    }

    /// Guesses how a value stands to those after it on its line.
    fn within_lines(&mut self, id: Id) {
        let own = self.variable(id);
        let is_beside = |other: &Id| {
            let other = self.variable(*other);
            other.block == own.block && other.list.is_none() && other.is_number()
        };
        if !is_beside(&id) {
            return;
        }
        let later: Vec<Id> = (id + 1..self.description.ids().end).filter(is_beside).collect();
        for (distance, &other) in later.iter().enumerate() {
            self.compare(self.value(id), &RELATIONS, self.value(other));
            if distance == 0 && own.is_given() && self.variable(other).is_given() {
                let next = later.get(1).copied().filter(|&next| self.variable(next).is_given());
                self.of_neighbours(id, other, next);
            }
        }
    }

    /// Two values side by side may be intervals in order, the edges of a graph, or distinct tuples.
    fn of_neighbours(&mut self, left: Id, right: Id, next: Option<Id>) {
        let pair = [left, right].map(|id| self.name(id));
        self.compare(self.cell(right, [i()]), &[Equal, Below, AtMost], self.cell(left, [i() + 1]));
        let index = self.description.index_of(left).or(self.description.index_of(right));
        let count = index.map(|index| index.count).or_else(|| self.count_above(&[left, right]));
        if let Some(count) = count {
            let graph =
                |kind| Predicate::is(&pair, Property::Graph { kind, vertices: self.value(count) });
            self.guesses.push(GRAPHS.map(graph).into());
        }
        let distinct = |names: &[&str]| Predicate::is(names, Property::Distinct(Within::Test));
        let mut tuples = vec![distinct(&pair)];
        tuples.extend(next.map(|third| distinct(&[pair[0], pair[1], self.name(third)])));
        self.guesses.push(tuples);
    }

    /// Guesses that a list is distinct, in order or symmetric, or that it holds a tree's parents.
    fn arrangement(&mut self, id: Id) {
        let variable = self.variable(id);
        let is = |property| Predicate::is(&[&variable.name], property);
        self.guesses.push([Within::Test, Within::Line].map(Property::Distinct).map(is).into());
        self.guesses.push(vec![is(Property::Sorted)]);
        if variable.is_number() {
            self.compare(self.cell(id, [i()]), &[AtLeast], self.cell(id, [i() + 1]));
            self.compare(self.cell(id, [i()]), &[Below, AtMost, Unequal], i());
        }
        if variable.axes().len() == 2 {
            self.guesses.push(vec![is(Property::Symmetric)]);
        }
        if variable.is_number() && variable.axes().len() == 2 {
            let one_off_the_diagonal =
                Expression::from(1).with(Operator::Min, (i() - j()).in_bars());
            self.compare(self.cell(id, [i(), j()]), &[AtLeast], one_off_the_diagonal);
        }
    }

    /// The values that a variable has in the examples. Where they are many, only its first and zero.
    fn notable_values(&self, id: Id) -> BTreeSet<i128> {
        let sections = self.examples.iter().flat_map(|example| &example.sections);
        let mut cells = sections.flat_map(|values| values[id].cells()).peekable();
        let first = cells.peek().copied();
        let mut values: BTreeSet<i128> = cells.collect();
        if values.len() > FEW_VALUES {
            values.retain(|&value| Some(value) == first || value == 0 || value == '0' as i128);
        }
        values
    }

    /// One value of a variable, as a rule writes it.
    fn literal(&self, id: Id, value: i128) -> Expression {
        match &self.variable(id).domain {
            &Domain::Number { places } => Decimal { units: value, places }.into(),
            domain => {
                let mut text = String::new();
                domain.write(value, &mut text);
                Form::Text(text).into()
            }
        }
    }

    /// Guesses fixed cells and borders, coordinates that must hold a value, and how often a value comes.
    fn cells(&mut self, id: Id) {
        let variable = self.variable(id);
        for value in self.notable_values(id) {
            let literal = self.literal(id, value);
            for place in self.notable_places(id) {
                self.compare(self.cell(id, place), &[Equal], literal.clone());
            }
            for place in self.coordinates(id) {
                self.compare(self.cell(id, place), &[Equal, Unequal], literal.clone());
            }
            if value == '0' as i128 && variable.length().is_some() {
                let start = if variable.is_single() { vec![1.into()] } else { vec![i(), 1.into()] };
                self.compare(self.cell(id, start), &[Unequal], literal);
            }
            self.frequency(id, value);
        }
    }

    fn frequency(&mut self, id: Id, value: i128) {
        let tests = self.examples.iter().flat_map(|example| &example.sections);
        let columns = tests.map(|values| &values[id]).filter(|column| column.line_count() > 0);
        let fewest =
            columns.map(|column| column.cells().filter(|&cell| cell == value).count()).min();
        let literal = self.literal(id, value).into();
        let count = Expression::from(Form::Count(Name::new(self.name(id)), Some(literal)));
        let exactly = fewest.map(|fewest| count.clone().compared(Equal, fewest as i128));
        let at_least = [3, 2, 1].map(|least| count.clone().compared(AtLeast, least));
        self.guesses.push(exactly.into_iter().chain(at_least).collect());
    }

    /// The subscripts of borders, of the diagonal, and of the first and the last cell.
    fn notable_places(&self, id: Id) -> Vec<Vec<Expression>> {
        let first = || Expression::from(1);
        let lasts: Vec<Option<Expression>> =
            self.variable(id).axes().into_iter().map(|axis| self.last_index(id, axis)).collect();
        match &lasts[..] {
            [last] => [first()].into_iter().chain(last.clone()).map(|index| vec![index]).collect(),
            [Some(height), Some(width)] => vec![
                vec![first(), j()],
                vec![height.clone(), j()],
                vec![i(), first()],
                vec![i(), width.clone()],
                vec![i(), i()],
                vec![first(), first()],
                vec![height.clone(), width.clone()],
            ],
            _ => Vec::new(),
        }
    }

    /// The last subscript of a variable along an axis, as the layout writes it.
    fn last_index(&self, id: Id, axis: Axis) -> Option<Expression> {
        if axis == Axis::Letter {
            return Some(self.value(id).in_bars());
        }
        self.description.notation.layout.iter().find_map(|line| {
            let LayoutLine::Lines { count, kinds, .. } = line else { return None };
            let mut elements = kinds.iter().flatten();
            match elements.find(|element| element.name() == Some(self.name(id)))? {
                Element::List { last, .. } if axis == Axis::Item => last.clone(),
                _ => count.clone(),
            }
        })
    }

    /// Each two neighbouring numbers as the subscripts of a grid: from 1 or from 0, in both orders.
    fn coordinates(&self, grid: Id) -> Vec<[Expression; 2]> {
        let is_plain =
            |id: Id| self.description.is_free_number(id) && self.variable(id).list.is_none();
        let mut coordinates = Vec::new();
        if self.variable(grid).axes().len() != 2 {
            return coordinates;
        }
        for id in self.description.ids().skip(1) {
            let are_on_one_line = self.variable(id - 1).block == self.variable(id).block;
            if !is_plain(id - 1) || !is_plain(id) || !are_on_one_line {
                continue;
            }
            let from_one = [[id - 1, id], [id, id - 1]].map(|pair| pair.map(|id| self.value(id)));
            let from_zero = from_one.clone().map(|pair| pair.map(|index| index + 1));
            coordinates.extend(from_one.into_iter().chain(from_zero));
        }
        coordinates
    }
}
