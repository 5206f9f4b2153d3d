//! Works out formulas on the values of a test, some of which may not be chosen yet.

use super::column::{Axis, Position};
use super::description::Description;
use super::instance::Values;
use super::interval::Interval;
use super::term::{Constraint, Id, Mention, Term, Word};

/// The values of the places `i`, `j` and `k`.
pub(super) type Places = [Interval; 3];

pub(super) const ANYWHERE: Places = [Interval::new(0, i128::MAX); 3];

/// The places at which to work out the length of a list on this line. `line` counts from 0.
pub(super) fn on_line(line: usize) -> Places {
    [Interval::only(line as i128 + 1), ANYWHERE[1], ANYWHERE[2]]
}

/// What is known of a test that is still being made.
#[derive(Clone)]
pub(super) struct Unfinished {
    /// For each variable, how many of its cells are final. `usize::MAX` once they all are.
    pub settled: Vec<usize>,
    /// For each variable, the range that its other cells may still take.
    pub ranges: Vec<Interval>,
}

/// A range that a cell is assumed to be in, while its value is being chosen.
#[derive(Clone, Copy)]
pub(super) struct Assumption {
    pub variable: Id,
    /// The index of the cell. `None` means every cell of the variable.
    pub cell: Option<usize>,
    pub range: Interval,
}

/// All that the value of a formula depends on.
#[derive(Clone, Copy)]
pub(super) struct Scope<'a> {
    pub description: &'a Description,
    pub values: &'a Values,
    pub places: Places,
    pub unfinished: Option<&'a Unfinished>,
    pub assumed: Option<Assumption>,
}

/// The cell that a mention's subscripts refer to.
enum Located {
    /// An item of the column, and a cell of that.
    At { item: usize, cell: usize },
    /// The subscripts are not known yet, so it may be any cell.
    Somewhere,
}

impl<'a> Scope<'a> {
    pub fn new(description: &'a Description, values: &'a Values) -> Scope<'a> {
        Scope { description, values, places: ANYWHERE, unfinished: None, assumed: None }
    }

    pub fn at(self, places: Places) -> Scope<'a> {
        Scope { places, ..self }
    }

    /// Whether a constraint can still hold. One on a value that does not exist always holds.
    pub fn may_hold(&self, constraint: &Constraint) -> bool {
        match self.range(&constraint.left).zip(self.range(&constraint.right)) {
            Some((left, right)) => constraint.relation.may_hold(left, right),
            None => true,
        }
    }

    pub fn exact(&self, term: &Term) -> Option<i128> {
        self.range(term)?.exact()
    }

    /// The range that a formula's value is in. Returns `None` if it needs a value that does not
    /// exist, such as one past the end of a list.
    pub fn range(&self, term: &Term) -> Option<Interval> {
        match term {
            Term::Constant(number) => Some(Interval::only(*number)),
            Term::Place(place) => Some(self.places[*place]),
            Term::Value(mention) => self.value(mention),
            Term::Binary(operator, left, right) => {
                Some(self.range(left)?.apply(*operator, self.range(right)?))
            }
            Term::Order(words) => Some(match (self.word(&words[0])?, self.word(&words[1])?) {
                (Some(first), Some(second)) => Interval::only(first.cmp(&second) as i128),
                _ => Interval::new(-1, 1),
            }),
        }
    }

    fn value(&self, mention: &Mention) -> Option<Interval> {
        let variable = mention.variable;
        let assumed = self.assumed.filter(|assumed| assumed.variable == variable);
        if let Some(Assumption { cell: None, range, .. }) = assumed {
            return Some(range);
        }
        if let Located::At { cell, .. } = self.locate(mention)? {
            if let Some(assumed) = assumed.filter(|assumed| assumed.cell == Some(cell)) {
                return Some(assumed.range);
            } else if cell < self.settled(variable) {
                return Some(Interval::only(self.values[variable].get(cell)));
            }
        }
        Some(self.unfinished.map_or(Interval::ALL, |unfinished| unfinished.ranges[variable]))
    }

    /// The letters of a word. The outer `None` is a word that does not exist, and the inner one a
    /// word that is not finished.
    fn word(&self, word: &Word) -> Option<Option<Vec<i128>>> {
        let mention = match word {
            Word::Text(text) => return Some(Some(text.chars().map(|code| code as i128).collect())),
            Word::Of(mention) => mention,
        };
        let Located::At { item, .. } = self.locate(mention)? else { return Some(None) };
        let column = &self.values[mention.variable];
        let is_finished = column.cells_of(item).end <= self.settled(mention.variable);
        Some(is_finished.then(|| column.word(item).collect()))
    }

    fn settled(&self, variable: Id) -> usize {
        self.unfinished.map_or(usize::MAX, |unfinished| unfinished.settled[variable])
    }

    fn locate(&self, mention: &Mention) -> Option<Located> {
        let column = &self.values[mention.variable];
        if column.line_count() == 0 && self.settled(mention.variable) == 0 {
            return Some(Located::Somewhere);
        }
        let variable = &self.description.variables[mention.variable];
        let mut offsets = [None; 3];
        for (axis, subscript) in &mention.subscripts {
            let Some(index) = self.range(subscript)?.exact() else {
                return Some(Located::Somewhere);
            };
            let offset = index.checked_sub(variable.first_index(*axis))?;
            offsets[*axis as usize] = Some(usize::try_from(offset).ok()?);
        }
        let [line, item, letter] = offsets;
        let line = (0..column.line_count()).nth(line.unwrap_or(0))?;
        let item = column.items_of(line).nth(item.unwrap_or(0))?;
        let mut cells = column.cells_of(item);
        let cell = letter.map_or(Some(cells.start), |letter| cells.nth(letter))?;
        Some(Located::At { item, cell })
    }

    /// The places at which a mention means the cell at this position, if there are any.
    pub fn places_for(&self, mention: &Mention, position: Position) -> Option<Places> {
        let variable = &self.description.variables[mention.variable];
        let index = |axis: Axis| variable.first_index(axis) + position.along(axis) as i128;
        let mut places = ANYWHERE;
        for (axis, subscript) in mention.subscripts.iter().rev() {
            if let (Term::Place(place), shift) = subscript.shifted() {
                places[*place] = Interval::only(index(*axis).saturating_sub(shift));
            }
        }
        let scope = self.at(places);
        let mut subscripts = mention.subscripts.iter();
        let fits = subscripts.all(|(axis, subscript)| scope.exact(subscript) == Some(index(*axis)));
        fits.then_some(places)
    }

    /// Every position that a mention can refer to, each with the places at which it does.
    pub fn positions(self, mention: &'a Mention) -> impl Iterator<Item = (Position, Places)> + 'a {
        let has_letter = mention.subscripts.iter().any(|(axis, _)| *axis == Axis::Letter);
        let all = self.values[mention.variable].positions();
        all.filter(move |position| has_letter || position.letter == 0)
            .filter_map(move |position| Some((position, self.places_for(mention, position)?)))
    }
}
