//! A formula with its names looked up, over whole numbers alone, and a comparison of two.

use super::column::Axis;
use super::interval::{Interval, Operator, Relation};
use super::syntax::Location;

/// The index of one of a description's variables. Those of the layout are in the order of the
/// input.
pub type Id = usize;

/// The names of the places that a rule can run over.
pub const PLACES: [&str; 3] = ["i", "j", "k"];

/// A formula. Decimals are scaled to whole numbers, and a letter is its code.
#[derive(Clone, Debug, PartialEq)]
pub enum Term {
    Constant(i128),
    /// A place, by its index in `PLACES`.
    Place(usize),
    Value(Box<Mention>),
    Binary(Operator, Box<Term>, Box<Term>),
    /// -1, 0 or 1, as the first word comes before the second, is the same, or comes after.
    Order(Box<[Word; 2]>),
}

/// A whole word in a comparison.
#[derive(Clone, Debug, PartialEq)]
pub enum Word {
    Text(String),
    Of(Mention),
}

/// A reference to one value of a variable, such as `A_{i+1}`.
#[derive(Clone, Debug, PartialEq)]
pub struct Mention {
    pub variable: Id,
    /// A subscript for each of the variable's axes. A whole word has none for its letter.
    pub subscripts: Vec<(Axis, Term)>,
}

/// A comparison that holds at every place where all of its values exist.
#[derive(Clone)]
pub struct Constraint {
    pub left: Term,
    pub relation: Relation,
    pub right: Term,
    /// The location of the rule that it comes from.
    pub location: Location,
}

impl Mention {
    pub fn scalar(variable: Id) -> Mention {
        Mention { variable, subscripts: Vec::new() }
    }

    /// Whether it stands for every value of its variable, as `A_{i,j}` does and `A_{i,i}` does not.
    pub fn is_general(&self) -> bool {
        let places = self.subscripts.iter().map(|(_, subscript)| subscript);
        places.clone().enumerate().all(|(index, place)| {
            matches!(place, Term::Place(_)) && !places.clone().take(index).any(|seen| seen == place)
        })
    }

    /// Whether this place is one of the mention's subscripts, so that a cell's position gives the
    /// place its value.
    pub fn binds(&self, place: usize) -> bool {
        self.subscripts.iter().any(|(_, subscript)| *subscript.shifted().0 == Term::Place(place))
    }
}

impl From<Mention> for Term {
    fn from(mention: Mention) -> Term {
        Term::Value(mention.into())
    }
}

impl Term {
    pub fn scalar(variable: Id) -> Term {
        Mention::scalar(variable).into()
    }

    /// Joins two terms with an operator, and folds constants.
    pub fn with(self, operator: Operator, right: Term) -> Term {
        if let (Term::Constant(first), Term::Constant(second)) = (&self, &right) {
            let result = Interval::only(*first).apply(operator, Interval::only(*second));
            if let Some(number) = result.exact() {
                return Term::Constant(number);
            }
        }
        match (operator, &self, &right) {
            (Operator::Add | Operator::Subtract, _, Term::Constant(0)) => self,
            (Operator::Multiply, _, Term::Constant(1)) => self,
            (Operator::Multiply, Term::Constant(1), _) => right,
            _ => Term::Binary(operator, self.into(), right.into()),
        }
    }

    pub fn plus(self, number: i128) -> Term {
        self.with(Operator::Add, Term::Constant(number))
    }

    pub fn times(self, other: Term) -> Term {
        self.with(Operator::Multiply, other)
    }

    /// Splits the term into another term and a constant that is added to it, which may be 0.
    pub fn shifted(&self) -> (&Term, i128) {
        let Term::Binary(operator, left, right) = self else { return (self, 0) };
        let (inner, shift) = match (operator, &**left, &**right) {
            (Operator::Add, inner, Term::Constant(shift)) => (inner, *shift),
            (Operator::Add, Term::Constant(shift), inner) => (inner, *shift),
            (Operator::Subtract, inner, Term::Constant(shift)) => (inner, shift.saturating_neg()),
            _ => return (self, 0),
        };
        let (core, more) = inner.shifted();
        (core, shift.saturating_add(more))
    }

    pub fn as_mention(&self) -> Option<&Mention> {
        match self {
            Term::Value(mention) => Some(mention),
            _ => None,
        }
    }

    /// This term and every term in it.
    pub fn parts(&self) -> Vec<&Term> {
        let inner: Vec<&Term> = match self {
            Term::Binary(_, left, right) => vec![left, right],
            _ => {
                let subscripts = self.own_mentions().into_iter().flat_map(|own| &own.subscripts);
                subscripts.map(|(_, subscript)| subscript).collect()
            }
        };
        [self].into_iter().chain(inner.into_iter().flat_map(Term::parts)).collect()
    }

    fn own_mentions(&self) -> Vec<&Mention> {
        match self {
            Term::Value(mention) => vec![mention],
            Term::Order(words) => words.iter().filter_map(Word::as_mention).collect(),
            _ => Vec::new(),
        }
    }

    pub fn mentions(&self) -> Vec<&Mention> {
        self.parts().into_iter().flat_map(Term::own_mentions).collect()
    }

    pub fn depends_on(&self, variable: Id) -> bool {
        self.mentions().iter().any(|mention| mention.variable == variable)
    }

    /// Whether it has one value for a whole test.
    pub fn is_scalar(&self) -> bool {
        !self.parts().iter().any(|part| matches!(part, Term::Place(_)))
    }

    /// A mention in the term whose subscripts include every place that the term uses. Going through
    /// its cells gives all the values of those places.
    pub fn leader(&self) -> Option<&Mention> {
        let parts = self.parts();
        let used = (0..PLACES.len()).filter(|place| parts.contains(&&Term::Place(*place)));
        let leads = |mention: &&Mention| used.clone().all(|place| mention.binds(place));
        self.mentions().into_iter().filter(leads).max_by_key(|mention| mention.variable)
    }
}

impl Word {
    pub fn as_mention(&self) -> Option<&Mention> {
        match self {
            Word::Of(mention) => Some(mention),
            Word::Text(_) => None,
        }
    }
}

impl Constraint {
    pub fn new(left: Term, relation: Relation, right: Term, location: Location) -> Constraint {
        Constraint { left, relation, right, location }
    }

    /// One term that has both sides in it.
    pub fn both_sides(&self) -> Term {
        Term::Binary(Operator::Subtract, self.left.clone().into(), self.right.clone().into())
    }

    pub fn mentions(&self) -> Vec<&Mention> {
        [self.left.mentions(), self.right.mentions()].concat()
    }

    /// The relation of a mention to the other side, and that side, if the mention is alone on its
    /// own side.
    pub fn limit_of(&self, mention: &Mention) -> Option<(Relation, &Term)> {
        if self.left.as_mention() == Some(mention) {
            Some((self.relation, &self.right))
        } else if self.right.as_mention() == Some(mention) {
            Some((self.relation.mirrored(), &self.left))
        } else {
            None
        }
    }

    /// The relation and the formula that bound every value of a variable alike, if this constraint
    /// is such a bound.
    pub fn limit_of_all(&self, variable: Id) -> Option<(Relation, &Term)> {
        let mut sides = [&self.left, &self.right].into_iter().filter_map(Term::as_mention);
        let all = sides.find(|side| side.variable == variable && side.is_general())?;
        self.limit_of(all).filter(|(_, other)| !other.depends_on(variable))
    }
}
