//! Turns a formula as it is written into a [`Term`], which is over whole numbers alone.

use super::rounding::require_plain_rounding;
use crate::format::column::Axis;
use crate::format::description::{Description, Domain, Meaning, Variable};
use crate::format::interval::{Operator, Relation};
use crate::format::syntax::{spelled_out, Expression, Form, Location, Mistake, Name, Rounding};
use crate::format::term::{Constraint, Id, Mention, Term, Word, PLACES};

const MOST_VARIABLES: usize = 300;

/// A decimal as a whole number: its value times ten to the power of `places`.
struct Scaled {
    term: Term,
    places: u32,
}

impl Scaled {
    fn whole(term: Term) -> Scaled {
        Scaled { term, places: 0 }
    }

    fn with_places(self, places: u32) -> Term {
        self.term.times(Term::Constant(10i128.saturating_pow(places - self.places)))
    }
}

/// One side of a comparison.
enum Operand {
    Number(Scaled),
    /// A letter, or one of some words.
    Cell(Mention),
    Word(Mention),
}

/// What `i` means where a formula stands.
#[derive(Clone, Copy, PartialEq)]
enum Context {
    /// Outside a subscript, where a name of the layout is preferred to a place of the same name.
    Plain,
    Subscript,
    /// The one subscript of a matrix runs along the line, whichever letter it has.
    AlongTheLine,
}

/// Turns expressions into terms. It adds a variable to the description for each sum and count that
/// it meets.
pub struct Lowering<'a> {
    description: &'a mut Description,
    context: Context,
}

impl Lowering<'_> {
    pub fn new(description: &mut Description) -> Lowering<'_> {
        Lowering { description, context: Context::Plain }
    }

    pub fn look_up(&self, name: &Name) -> Result<Id, Mistake> {
        self.description.id_of(&name.text).ok_or_else(|| {
            let mut known = self.description.variables.iter().map(|variable| &variable.name);
            let twin = known.find(|known| known.eq_ignore_ascii_case(&name.text));
            let hint = match twin {
                Some(twin) => format!("; letter case counts, and it has {twin}"),
                None => format!(", which has {}", self.given_names()),
            };
            name.location.mistake(format!("{name} is not in the layout{hint}"))
        })
    }

    fn given_names(&self) -> String {
        let given = self.description.variables.iter().filter(|variable| variable.is_given());
        given.map(|variable| &*variable.name).collect::<Vec<_>>().join(", ")
    }

    pub fn whole(&mut self, expression: &Expression) -> Result<Term, Mistake> {
        let number = self.number(expression)?;
        if number.places > 0 {
            return Err(expression.location.mistake("expected a whole number"));
        }
        Ok(number.term)
    }

    pub fn comparison(
        &mut self,
        left: &Expression,
        relation: Relation,
        right: &Expression,
    ) -> Result<Constraint, Mistake> {
        if !left.has_names() && right.has_names() {
            return self.comparison(right, relation.mirrored(), left);
        }
        let [left_term, right_term] = match self.operand(left)? {
            Operand::Number(first) => {
                let second = self.number(right)?;
                let places = first.places.max(second.places);
                require_plain_rounding(left, relation, right, places)?;
                [first.with_places(places), second.with_places(places)]
            }
            Operand::Cell(first) => {
                let second = self.cell_like(first.variable, right)?;
                [first.into(), second]
            }
            Operand::Word(first) => {
                let second = self.word_like(first.variable, right)?;
                [Term::Order([Word::Of(first), second].into()), Term::Constant(0)]
            }
        };
        Ok(Constraint::new(left_term, relation, right_term, left.location))
    }

    fn cell_like(&mut self, like: Id, expression: &Expression) -> Result<Term, Mistake> {
        if !expression.has_names() {
            return self.cell(like, expression).map(Term::Constant);
        }
        let operand = self.operand(expression)?;
        let domain = |id: Id| &self.description.variables[id].domain;
        let are_alike = |other: Id| match (domain(like).alphabet(), domain(other).alphabet()) {
            (Some(_), Some(_)) => true,
            _ => domain(like) == domain(other),
        };
        match operand {
            Operand::Cell(other) if are_alike(other.variable) => Ok(other.into()),
            _ => Err(self.no_number(like, expression.location)),
        }
    }

    fn word_like(&mut self, like: Id, expression: &Expression) -> Result<Word, Mistake> {
        if let Form::Text(text) = &expression.form {
            return Ok(Word::Text(text.clone()));
        }
        match self.operand(expression)? {
            Operand::Word(other) => Ok(Word::Of(other)),
            _ => Err(self.no_number(like, expression.location)),
        }
    }

    /// A constant as a variable's cell would hold it.
    fn cell(&mut self, of: Id, expression: &Expression) -> Result<i128, Mistake> {
        let text = match &expression.form {
            Form::Text(text) => text.clone(),
            Form::Number(number) => number.to_string(),
            _ => expression.to_string(),
        };
        let cell = match self.description.variables[of].domain.clone() {
            Domain::Number { places } => {
                let number = self.number(expression)?;
                match (number.places <= places).then(|| number.with_places(places)) {
                    Some(Term::Constant(cell)) => Some(cell),
                    _ => None,
                }
            }
            Domain::Choice(words) => {
                words.iter().position(|word| *word == text).map(|at| at as i128)
            }
            Domain::Letter(_) | Domain::Word { .. } => {
                text.parse::<char>().ok().map(|code| code as i128)
            }
        };
        cell.ok_or_else(|| {
            let name = &self.description.variables[of].name;
            expression.location.mistake(format!("expected one of the values or letters of {name}"))
        })
    }

    fn no_number(&self, id: Id, location: Location) -> Mistake {
        let name = &self.description.variables[id].name;
        location
            .mistake(format!("{name} is a word and no number; the length of a word is |{name}|"))
    }

    fn operand(&mut self, expression: &Expression) -> Result<Operand, Mistake> {
        let Form::Name(name, subscripts) = &expression.form else {
            return self.formula(expression).map(Operand::Number);
        };
        if let (Some(place), []) = (self.place(name), &subscripts[..]) {
            return Ok(Operand::Number(Scaled::whole(Term::Place(place))));
        }
        let mention =
            self.mention(&Name { location: expression.location, text: name.clone() }, subscripts)?;
        let variable = &self.description.variables[mention.variable];
        Ok(match variable.domain {
            Domain::Number { places } => Operand::Number(Scaled { term: mention.into(), places }),
            _ if mention.subscripts.len() < variable.axes().len() => Operand::Word(mention),
            _ => Operand::Cell(mention),
        })
    }

    fn place(&self, name: &str) -> Option<usize> {
        let place = PLACES.iter().position(|place| *place == name)?;
        let is_in_layout = self.description.id_of(name).is_some();
        match self.context {
            Context::Plain if is_in_layout => None,
            _ if is_in_layout && name == "k" => None,
            // It is far likelier a slip for that name.
            Context::Plain if name == "k" && self.description.id_of("K").is_some() => None,
            Context::AlongTheLine => Some(1),
            Context::Plain | Context::Subscript => Some(place),
        }
    }

    fn mention(&mut self, name: &Name, subscripts: &[Expression]) -> Result<Mention, Mistake> {
        let spelled =
            spelled_out(&name.text, subscripts).and_then(|whole| self.description.id_of(&whole));
        let (variable, subscripts) = match spelled {
            Some(variable) => (variable, &[][..]),
            None => (self.look_up(name)?, subscripts),
        };
        let every = self.description.every(variable).subscripts;
        let mut whole = every.clone();
        whole.retain(|(axis, _)| *axis != Axis::Letter);
        let is_only_place =
            |subscript: &Expression| PLACES.contains(&subscript.to_string().as_str());
        let subscripts = match subscripts {
            [] => whole,
            // Such as the `N_i` of the i-th test.
            [place] if every.is_empty() && is_only_place(place) => whole,
            [index] if whole.len() == 2 => {
                vec![whole.remove(0), (Axis::Item, self.subscript(index, Context::AlongTheLine)?)]
            }
            _ if [every.len(), whole.len()].contains(&subscripts.len()) => {
                let mut given = Vec::new();
                for ((axis, _), subscript) in every.iter().zip(subscripts) {
                    given.push((*axis, self.subscript(subscript, Context::Subscript)?));
                }
                given
            }
            _ => {
                let most = crate::base::text::counted(every.len(), "subscript");
                return Err(name.location.mistake(format!("{name} takes {most}")));
            }
        };
        Ok(Mention { variable, subscripts })
    }

    fn subscript(&mut self, expression: &Expression, context: Context) -> Result<Term, Mistake> {
        Lowering { description: self.description, context }.whole(expression)
    }

    fn number(&mut self, expression: &Expression) -> Result<Scaled, Mistake> {
        match self.operand(expression)? {
            Operand::Number(number) => Ok(number),
            Operand::Cell(word) | Operand::Word(word) => {
                Err(self.no_number(word.variable, expression.location))
            }
        }
    }

    /// Lowers any expression that is not a bare name.
    fn formula(&mut self, expression: &Expression) -> Result<Scaled, Mistake> {
        if let Some(number) = expression.whole_number() {
            return Ok(Scaled::whole(Term::Constant(number)));
        }
        let location = expression.location;
        let number = match &expression.form {
            Form::Number(number) => {
                Scaled { term: Term::Constant(number.units), places: number.places }
            }
            Form::Text(_) | Form::Name(..) => return Err(location.mistake("expected a number")),
            Form::Negated(inner) => {
                let inner = self.number(inner)?;
                Scaled { term: negated(inner.term), ..inner }
            }
            Form::Bars(inner) => return self.bars(inner),
            Form::Binary(operator, left, right) => self.binary(*operator, left, right)?,
            Form::Rounded(rounding, dividend, divisor) => {
                return self.rounded(*rounding, dividend, divisor)
            }
            Form::Sum(inner) => return self.sum(expression, inner),
            Form::Count(name, value) => return self.count(expression, name, value.as_deref()),
        };
        let is_sound =
            matches!(number.term, Term::Constant(units) if units.saturating_abs() < i128::MAX);
        if !expression.has_names() && (number.places == 0 || !is_sound) {
            return Err(location.mistake("expected a number that fits in 128 bits"));
        }
        Ok(number)
    }

    fn binary(
        &mut self,
        operator: Operator,
        left: &Expression,
        right: &Expression,
    ) -> Result<Scaled, Mistake> {
        const MOST_PLACES: u32 = 36;
        if matches!(operator, Operator::Divide | Operator::Remainder | Operator::Power) {
            return Ok(Scaled::whole(self.whole(left)?.with(operator, self.whole(right)?)));
        }
        let first = self.number(left)?;
        let second = self.number(right)?;
        if operator != Operator::Multiply {
            let places = first.places.max(second.places);
            let term = first.with_places(places).with(operator, second.with_places(places));
            return Ok(Scaled { term, places });
        } else if first.places + second.places > MOST_PLACES {
            return Err(left
                .location
                .mistake(format!("a product has at most {MOST_PLACES} places")));
        }
        Ok(Scaled { term: first.term.times(second.term), places: first.places + second.places })
    }

    fn rounded(
        &mut self,
        rounding: Rounding,
        dividend: &Expression,
        divisor: &Expression,
    ) -> Result<Scaled, Mistake> {
        let dividend = self.whole(dividend)?;
        let divisor = self.whole(divisor)?;
        Ok(Scaled::whole(match rounding {
            Rounding::Down => dividend.with(Operator::Divide, divisor),
            Rounding::Up => negated(negated(dividend).with(Operator::Divide, divisor)),
        }))
    }

    fn bars(&mut self, inner: &Expression) -> Result<Scaled, Mistake> {
        match self.operand(inner)? {
            Operand::Word(word) => {
                let length = self.description.variables[word.variable].length();
                let variable = length.expect("a whole word has a length");
                Ok(Scaled::whole(Mention { variable, ..word }.into()))
            }
            // Around a bare name it far more likely is a word that lacks its alphabet.
            Operand::Number(number) if !matches!(inner.form, Form::Name(..)) => {
                let term = number.term.with(Operator::Distance, Term::Constant(0));
                Ok(Scaled { term, ..number })
            }
            _ => Err(inner.location.mistake(
                "expected a word, whose letters a rule such as S in a-z gives; bound a number as \
                 in -5 <= x <= 5",
            )),
        }
    }

    fn sum(&mut self, whole: &Expression, inner: &Expression) -> Result<Scaled, Mistake> {
        let summand = self.number(inner)?;
        let mentions = summand.term.mentions();
        let blocks = mentions.iter().map(|used| self.description.variables[used.variable].block);
        let mut block = blocks.max().unwrap_or(0);
        if !summand.term.is_scalar() {
            require_leader(&summand.term, inner.location)?;
        } else if self.description.test_blocks().contains(&block) {
            block = self.description.totals_block();
        } else {
            return Ok(summand);
        }
        let domain = Domain::Number { places: summand.places };
        let total =
            Variable::scalar(whole.to_string(), whole.location, Meaning::Sum(summand.term), block);
        Ok(Scaled { term: self.total(Variable { domain, ..total })?, places: summand.places })
    }

    fn count(
        &mut self,
        whole: &Expression,
        name: &Name,
        value: Option<&Expression>,
    ) -> Result<Scaled, Mistake> {
        let of = self.look_up(name)?;
        let Some(value) = value else {
            let Some(length) = self.description.id_of(&whole.to_string()) else {
                return Err(name
                    .location
                    .mistake("expected a value to count too, as in count(A, 0)"));
            };
            return Ok(Scaled::whole(self.description.every(length).into()));
        };
        let meaning = Meaning::Count { of, cell: self.cell(of, value)? };
        let block = self.description.variables[of].block;
        self.total(Variable::scalar(whole.to_string(), whole.location, meaning, block))
            .map(Scaled::whole)
    }

    fn total(&mut self, total: Variable) -> Result<Term, Mistake> {
        let variables = &mut self.description.variables;
        if let Some(known) = variables.iter().position(|known| known.meaning == total.meaning) {
            return Ok(Term::scalar(known));
        } else if variables.len() >= MOST_VARIABLES {
            let what = format!("a description has at most {MOST_VARIABLES} names, sums and counts");
            return Err(total.location.mistake(what));
        }
        variables.push(total);
        Ok(Term::scalar(variables.len() - 1))
    }
}

fn negated(term: Term) -> Term {
    Term::Constant(0).with(Operator::Subtract, term)
}

/// Refuses a formula that runs over the places of more than one list, so that checking it takes no
/// longer than reading that list.
pub fn require_leader(term: &Term, location: Location) -> Result<(), Mistake> {
    if term.is_scalar() || term.leader().is_some() {
        return Ok(());
    }
    Err(location.mistake("expected one name that has each of this rule's i and j as a subscript"))
}
