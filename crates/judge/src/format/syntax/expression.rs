//! Reads a formula, by recursive descent.

use super::cursor::{Commas, Cursor};
use super::tree::{Decimal, Expression, Form, Mistake, Name, Rounding};
use crate::format::interval::Operator;

const DEEPEST: usize = 30;

type Parsed = Result<Expression, Mistake>;

pub fn parse(cursor: &mut Cursor) -> Parsed {
    Parser { cursor, commas: Commas::GroupDigits }.additive()
}

/// Reads the subscripts after a name: none, `_1`, `_N` or `_{i,j}`.
pub fn subscripts(cursor: &mut Cursor) -> Result<Vec<Expression>, Mistake> {
    if !cursor.touches(|letter| letter == '_') {
        return Ok(Vec::new());
    }
    cursor.require("_")?;
    let location = cursor.location();
    if cursor.take(&["{"]) {
        return Parser { cursor, commas: Commas::Separate }.list_until("}");
    }
    let form = if let Some(name) = cursor.name() {
        Form::Name(name.text, Vec::new())
    } else if let Some(units) = cursor.digits().and_then(|digits| digits.parse().ok()) {
        Form::Number(Decimal { units, places: 0 })
    } else {
        return Err(location.mistake("expected a subscript, such as 1, N or {N-1}"));
    };
    Ok(vec![Expression { location, form }])
}

struct Parser<'a, 'text> {
    cursor: &'a mut Cursor<'text>,
    commas: Commas,
}

impl Parser<'_, '_> {
    fn additive(&mut self) -> Parsed {
        let mut left = self.multiplicative()?;
        loop {
            let operator = if self.cursor.take(&["+"]) {
                Operator::Add
            } else if self.cursor.take(&["-"]) {
                Operator::Subtract
            } else {
                return Ok(left);
            };
            left = left.with(operator, self.multiplicative()?);
        }
    }

    fn multiplicative(&mut self) -> Parsed {
        let mut left = self.signed()?;
        loop {
            let operator = if self.take_times() {
                Operator::Multiply
            } else if self.cursor.take(&["/"]) {
                Operator::Divide
            } else if self.cursor.take(&["%"]) {
                Operator::Remainder
            } else {
                return Ok(left);
            };
            left = left.with(operator, self.signed()?);
        }
    }

    /// Takes a `*`, or sees that one is left out, as statements do in `2N` and `N(N-1)`.
    fn take_times(&mut self) -> bool {
        self.cursor.take(&["*"]) || self.cursor.touches(|next| next == '(' || next.is_alphabetic())
    }

    fn signed(&mut self) -> Parsed {
        let location = self.cursor.location();
        if self.cursor.depth >= DEEPEST {
            return Err(location.mistake(format!("a formula nests at most {DEEPEST} deep")));
        }
        self.cursor.depth += 1;
        let expression = if self.cursor.take(&["-"]) {
            Expression { location, form: Form::Negated(self.signed()?.into()) }
        } else {
            self.power()?
        };
        self.cursor.depth -= 1;
        Ok(expression)
    }

    fn power(&mut self) -> Parsed {
        let base = self.atom()?;
        if !self.cursor.take(&["^", "**"]) {
            return Ok(base);
        }
        Ok(base.with(Operator::Power, self.signed()?))
    }

    fn atom(&mut self) -> Parsed {
        let location = self.cursor.location();
        for (opening, closing) in [("(", ")"), ("{", "}")] {
            if self.cursor.take(&[opening]) {
                return self.one_until(closing);
            }
        }
        for (word, operator) in [("min", Operator::Min), ("max", Operator::Max)] {
            if self.cursor.take_word(&[word]) {
                return self.extreme(operator);
            }
        }
        let form = if let Some(rounding) = self.take_rounding() {
            self.rounded(rounding)?
        } else if let Some(number) = self.cursor.number(self.commas)? {
            Form::Number(number)
        } else if let Some(text) = self.cursor.quoted()? {
            Form::Text(text)
        } else if self.cursor.take(&["|"]) {
            Form::Bars(self.one_until("|")?.into())
        } else if self.cursor.take_word(&["sum"]) {
            Form::Sum(self.summand()?.into())
        } else if self.cursor.take_word(&["count"]) {
            self.count()?
        } else if self.cursor.take_word(&["tests"]) {
            Form::Name("tests".into(), Vec::new())
        } else if let Some(name) = self.cursor.name() {
            Form::Name(name.text, subscripts(self.cursor)?)
        } else if self.cursor.take(&["?"]) {
            return Err(location.mistake("expected the statement's bound in place of this ?"));
        } else {
            return Err(self.cursor.expected("a number or a name"));
        };
        Ok(Expression { location, form })
    }

    fn one_until(&mut self, closing: &str) -> Parsed {
        let inner = self.additive()?;
        self.cursor.require(closing)?;
        Ok(inner)
    }

    fn list_until(&mut self, closing: &str) -> Result<Vec<Expression>, Mistake> {
        let mut list = vec![self.additive()?];
        while self.cursor.take(&[","]) {
            list.push(self.additive()?);
        }
        self.cursor.require(closing)?;
        Ok(list)
    }

    fn extreme(&mut self, operator: Operator) -> Parsed {
        let closing =
            if self.cursor.take(&["{"]) { "}" } else { self.cursor.require("(").map(|()| ")")? };
        let commas = if self.commas == Commas::Separate { self.commas } else { Commas::Either };
        let mut list = Parser { cursor: self.cursor, commas }.list_until(closing)?;
        let first = list.remove(0);
        if list.is_empty() {
            return Err(first
                .location
                .mistake("expected two values, with a comma and a space between"));
        }
        Ok(list.into_iter().fold(first, |left, right| left.with(operator, right)))
    }

    /// Takes `floor(` or `ceil(`. Without their bracket, these words are names like any other.
    fn take_rounding(&mut self) -> Option<Rounding> {
        let words = [("floor(", Rounding::Down), ("ceil(", Rounding::Up)];
        words.into_iter().find(|(word, _)| self.cursor.take(&[word])).map(|(_, rounding)| rounding)
    }

    fn rounded(&mut self, rounding: Rounding) -> Result<Form, Mistake> {
        let quotient = self.one_until(")")?;
        let Form::Binary(Operator::Divide, dividend, divisor) = quotient.form else {
            return Err(quotient.location.mistake("expected one division, as in floor((N+1)/2)"));
        };
        Ok(Form::Rounded(rounding, dividend, divisor))
    }

    /// Reads what follows `sum`. `sum N*M` adds up the products, and `sum A % 2` is the remainder
    /// of the sum.
    fn summand(&mut self) -> Parsed {
        if self.cursor.touches(|next| next == '(') {
            self.cursor.require("(")?;
            return self.one_until(")");
        }
        let mut product = self.signed()?;
        while self.take_times() {
            product = product.with(Operator::Multiply, self.signed()?);
        }
        let mut after = *self.cursor;
        if after.take(&["+", "-"]) && !after.take_word(&["sum"]) {
            return Err(self.cursor.mistake(format!(
                "is what follows summed too? Put all that is summed in brackets, as in sum({product})"
            )));
        }
        Ok(product)
    }

    fn count(&mut self) -> Result<Form, Mistake> {
        self.cursor.require("(")?;
        let name = subject(self.cursor).ok_or_else(|| self.cursor.expected("a name"))?;
        let value = if self.cursor.take(&[","]) { Some(self.additive()?.into()) } else { None };
        self.cursor.require(")")?;
        Ok(Form::Count(name, value))
    }
}

/// Reads a name that stands for all of its values, so that `A_i` is the same as `A`.
pub fn subject(cursor: &mut Cursor) -> Option<Name> {
    let name = cursor.name()?;
    let subscripts = subscripts(cursor).ok()?;
    let is_place = |subscript: &Expression| match &subscript.form {
        Form::Name(place, _) => place == "i" || place == "j",
        _ => false,
    };
    if subscripts.iter().all(is_place) {
        return Some(name);
    }
    Some(Name { text: super::tree::spelled_out(&name.text, &subscripts)?, ..name })
}
