//! A reader of JSON, with bounds on what it builds.

use crate::base::error::{bail, Error, Result};
use crate::base::escape::unquote;

/// The deepest nesting that is read. An imported problem needs four levels.
const MOST_DEPTH: usize = 16;
const MOST_VALUES: usize = 50_000;

/// A JSON value.
#[derive(Debug, Default, PartialEq)]
pub enum Json {
    #[default]
    Null,
    Flag(bool),
    Number(f64),
    Text(String),
    List(Vec<Json>),
    Object(Vec<(String, Json)>),
}

impl Json {
    pub fn parse(text: &str) -> Result<Json> {
        let mut reader =
            Reader { length: text.len(), rest: text.trim_start_matches('\u{FEFF}'), values: 0 };
        let value = reader.value(0)?;
        if !reader.rest.trim_ascii().is_empty() {
            return Err(reader.mistake("the end"));
        }
        Ok(value)
    }

    /// Takes a member out of an object. A missing member is null.
    pub fn take(&mut self, key: &str) -> Json {
        let Json::Object(members) = self else { return Json::Null };
        let member = members.iter_mut().find(|(own, _)| own == key);
        member.map(|(_, value)| std::mem::take(value)).unwrap_or_default()
    }

    pub fn into_text(self) -> Option<String> {
        let Json::Text(text) = self else { return None };
        Some(text)
    }

    /// The items of a list. Any other value has none.
    pub fn into_list(self) -> Vec<Json> {
        let Json::List(items) = self else { return Vec::new() };
        items
    }

    pub fn into_number(self) -> Option<f64> {
        let Json::Number(number) = self else { return None };
        Some(number)
    }
}

struct Reader<'a> {
    /// The length of the whole text.
    length: usize,
    rest: &'a str,
    values: usize,
}

impl Reader<'_> {
    fn mistake(&self, wanted: &str) -> Error {
        Error(format!(
            "it is not JSON: {wanted} was expected at byte {}",
            self.length - self.rest.len()
        ))
    }

    /// Takes this word or sign, if it comes next.
    fn takes(&mut self, word: &str) -> bool {
        self.rest = self.rest.trim_ascii_start();
        let Some(rest) = self.rest.strip_prefix(word) else { return false };
        self.rest = rest;
        true
    }

    fn expect(&mut self, sign: &str) -> Result<()> {
        if !self.takes(sign) {
            return Err(self.mistake(sign));
        }
        Ok(())
    }

    fn value(&mut self, depth: usize) -> Result<Json> {
        self.values += 1;
        if depth > MOST_DEPTH {
            bail!("it is nested more than {MOST_DEPTH} deep");
        } else if self.values > MOST_VALUES {
            bail!("it has more than {MOST_VALUES} values");
        }
        if self.takes("{") {
            self.items("}", |reader| reader.member(depth + 1)).map(Json::Object)
        } else if self.takes("[") {
            self.items("]", |reader| reader.value(depth + 1)).map(Json::List)
        } else if self.takes("\"") {
            self.rest_of_text().map(Json::Text)
        } else if self.takes("true") {
            Ok(Json::Flag(true))
        } else if self.takes("false") {
            Ok(Json::Flag(false))
        } else if self.takes("null") {
            Ok(Json::Null)
        } else {
            self.number().map(Json::Number)
        }
    }

    fn items<T>(&mut self, close: &str, item: impl Fn(&mut Self) -> Result<T>) -> Result<Vec<T>> {
        let mut items = Vec::new();
        while !self.takes(close) {
            if !items.is_empty() {
                self.expect(",")?;
            }
            items.push(item(self)?);
        }
        Ok(items)
    }

    fn member(&mut self, depth: usize) -> Result<(String, Json)> {
        self.expect("\"")?;
        let key = self.rest_of_text()?;
        self.expect(":")?;
        Ok((key, self.value(depth)?))
    }

    fn rest_of_text(&mut self) -> Result<String> {
        let (text, rest) = unquote(self.rest).ok_or_else(|| self.mistake("a whole string"))?;
        self.rest = rest;
        Ok(text)
    }

    fn number(&mut self) -> Result<f64> {
        let rest =
            self.rest.trim_start_matches(|c: char| c.is_ascii_digit() || "+-.eE".contains(c));
        let number = self.rest[..self.rest.len() - rest.len()].parse();
        let number = number.map_err(|_| self.mistake("a value"))?;
        self.rest = rest;
        Ok(number)
    }
}
