//! The names of the layout, and the ways in which a statement's rules spell them.

use super::layout::Length;
use super::token::{tokens, Kind, Token};
use crate::format::syntax::{formula, Element, Expression, Form, LayoutLine, Repeat, RESERVED};
use crate::format::term::PLACES;

/// The words that a formula may have beside names.
const FUNCTIONS: [&str; 7] = ["min", "max", "sum", "count", "tests", "floor", "ceil"];

/// What the layout declares.
pub struct Names {
    pub layout: Vec<LayoutLine>,
    all: Vec<Declared>,
}

/// One name of the layout.
pub struct Declared {
    pub name: String,
    /// The index of the layout's line that has the name. `order` is how many names come before it.
    pub line: usize,
    pub order: usize,
    /// The range of each of its subscripts. A single number has none.
    pub ranges: Vec<SubscriptRange>,
    pub is_a_word: bool,
    /// Whether it only stands for separate names, as `x` does for those of `x_1 y_1 x_2 y_2`.
    pub is_a_family: bool,
}

/// The first and the last value of a subscript. The last is `None` for a list with no last index.
#[derive(Clone)]
pub struct SubscriptRange {
    pub first: i128,
    pub last: Option<Expression>,
}

impl Names {
    pub fn new(layout: Vec<LayoutLine>, lengths: &[Length]) -> Names {
        let mut names = Names { layout: Vec::new(), all: Vec::new() };
        for (line, written) in layout.iter().enumerate() {
            match written {
                LayoutLine::Lines { count, kinds, .. } => {
                    kinds
                        .iter()
                        .flatten()
                        .for_each(|element| names.add_element(element, line, count));
                }
                LayoutLine::Tests {
                    repeat: Repeat::Counted(Expression { form: Form::Name(name, _), .. }),
                    ..
                } => {
                    names.add(name, line, Vec::new());
                }
                LayoutLine::Tests { .. } => {}
            }
        }
        for length in lengths {
            if let Some(word) = names.all.iter_mut().find(|word| word.name == length.word) {
                word.ranges.push(SubscriptRange { first: 1, last: formula(&length.letters) });
                word.is_a_word = true;
            }
        }
        names.add_families();
        Names { layout, ..names }
    }

    fn add(&mut self, name: &str, line: usize, ranges: Vec<SubscriptRange>) {
        let order = self.all.len();
        if self.named(name).is_none() {
            self.all.push(Declared {
                name: name.into(),
                line,
                order,
                ranges,
                is_a_word: false,
                is_a_family: false,
            });
        }
    }

    fn add_element(&mut self, element: &Element, line: usize, count: &Option<Expression>) {
        let lines =
            count.iter().map(|count| SubscriptRange { first: 1, last: Some(count.clone()) });
        match element {
            Element::Keyword(_) => {}
            Element::Value(name) => self.add(&name.text, line, lines.collect()),
            Element::List { name, first, last } => {
                let items = SubscriptRange { first: *first, last: last.clone() };
                self.add(&name.text, line, lines.chain([items]).collect());
            }
        }
    }

    fn add_families(&mut self) {
        for index in 0..self.all.len() {
            let Some(name) = self.all[index].name.strip_suffix("_1").map(String::from) else {
                continue;
            };
            let last = (1..)
                .take_while(|number| self.named(&format!("{name}_{number}")).is_some())
                .count();
            let ranges = vec![SubscriptRange { first: 1, last: formula(&last.to_string()) }];
            if self.named(&name).is_none() {
                self.all.push(Declared { name, ranges, is_a_family: true, ..self.all[index] });
            }
        }
    }

    pub fn named(&self, name: &str) -> Option<&Declared> {
        self.all.iter().find(|declared| declared.name == name)
    }

    /// The name that a token is some value of.
    pub fn of(&self, token: &Token) -> Option<&Declared> {
        let whole = token
            .subscript
            .as_ref()
            .and_then(|subscript| self.named(&format!("{}_{subscript}", token.text)));
        whole.or(self.named(&token.text))
    }

    pub fn all_in(&self, tokens: &[Token]) -> Vec<&Declared> {
        tokens.iter().filter_map(|token| self.of(token)).collect()
    }

    pub fn with_many_values(&self) -> Vec<&Declared> {
        self.all.iter().filter(|declared| !declared.ranges.is_empty()).collect()
    }

    /// Whether some tokens are `i`, `j` or `k`, and the layout has no value of that name.
    pub fn is_a_place(&self, tokens: &[Token]) -> bool {
        matches!(tokens, [only] if only.is_one_of(&PLACES) && self.of(only).is_none())
    }

    /// Whether a token is a word that no formula of this layout can have.
    pub fn is_prose(&self, token: &Token) -> bool {
        token.kind == Kind::Word
            && self.of(token).is_none()
            && !token.is_one_of(&PLACES)
            && !FUNCTIONS.contains(&&*token.text)
    }

    /// Respells each name in some tokens as the notation does. Returns `None` if they hold any
    /// other word.
    pub fn restored(&self, mut rest: &[Token]) -> Option<Vec<Token>> {
        let mut restored = Vec::new();
        while let [first, after @ ..] = rest {
            rest = after;
            let mut token = first.clone();
            if self.is_prose(first) {
                if let Some(product) = self.product(first, rest) {
                    restored.extend(product);
                    continue;
                }
                token = self.with_its_subscript(first, &mut rest)?;
            }
            if token.subscript.as_deref() == Some("ij") && self.named("ij").is_none() {
                token = token.with_subscript("i,j");
            }
            restored.push(token);
        }
        Some(restored)
    }

    /// Reads `NM` as `N*M`.
    fn product(&self, word: &Token, after: &[Token]) -> Option<Vec<Token>> {
        let factors: Vec<String> = word.text.chars().map(String::from).collect();
        let is_a_number =
            |name: &String| self.named(name).is_some_and(|declared| declared.ranges.is_empty());
        let is_a_product = factors.iter().all(is_a_number)
            && word.subscript.is_none()
            && !RESERVED.contains(&&*word.text)
            && !after.first().is_some_and(|next| next.is("^"));
        is_a_product.then(|| tokens(&format!(" ({})", factors.join("*"))))
    }

    /// Reads `ai` as `a_i`, which a copy from a web page turns into that.
    fn with_its_subscript(&self, word: &Token, after: &mut &[Token]) -> Option<Token> {
        if let Some(subscript) = &word.subscript {
            let joined = self.named(&format!("{}{subscript}", word.text))?;
            return Some(Token { text: joined.name.clone(), subscript: None, ..word.clone() });
        } else if after.first().is_some_and(|next| next.is_one_of(&["+", "-"])) {
            return None; // That may have been in the subscript.
        }
        let is_a_subscript = |text: &str| {
            let is_a_count = self.named(text).is_some_and(|declared| declared.ranges.is_empty());
            PLACES.contains(&text) || text == "ij" || text.parse::<u32>().is_ok() || is_a_count
        };
        let (name, subscript) = self.with_many_values().into_iter().find_map(|declared| {
            let subscript =
                word.text.strip_prefix(&declared.name).filter(|rest| is_a_subscript(rest))?;
            Some((declared.name.clone(), subscript))
        })?;
        let token = Token { text: name, ..word.with_subscript(subscript) };
        match *after {
            [comma, second, rest @ ..] if subscript == "i" && comma.is(",") && second.is("j") => {
                *after = rest;
                Some(token.with_subscript("i,j"))
            }
            _ => Some(token),
        }
    }
}
