//! A line as words, numbers and signs. Unlike the parser, this takes any text.

use super::spelling::{in_braces, quotation};
use crate::format::syntax::{self, Expression, GROUP_DIGITS};

const RELATIONS: [&str; 7] = ["<=", ">=", "!=", "==", "=", "<", ">"];
pub const DOTS: &str = "...";
pub const IMPLIES: &str = "=>";

/// One word, number, quotation or sign.
#[derive(Clone)]
pub struct Token {
    pub kind: Kind,
    /// The token's text, without its subscript and with its quotes.
    pub text: String,
    /// The token's subscript, without its braces.
    pub subscript: Option<String>,
    /// Whether a space comes before it.
    pub is_spaced: bool,
}

/// What sort of token it is.
#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Word,
    Number,
    Quoted,
    Sign,
}

impl Token {
    pub fn is(&self, text: &str) -> bool {
        self.subscript.is_none() && self.text == text
    }

    pub fn is_one_of(&self, texts: &[&str]) -> bool {
        texts.iter().any(|text| self.is(text))
    }

    pub fn is_relation(&self) -> bool {
        self.is_one_of(&RELATIONS)
    }

    pub fn with_subscript(&self, subscript: &str) -> Token {
        Token { subscript: Some(subscript.into()), ..self.clone() }
    }

    /// Its subscripts, which commas separate.
    pub fn subscripts(&self) -> Vec<&str> {
        self.subscript.iter().flat_map(|all| all.split(',')).map(str::trim).collect()
    }

    pub fn unquoted(&self) -> &str {
        if self.kind == Kind::Quoted {
            return &self.text[1..self.text.len() - 1];
        }
        &self.text
    }

    /// The change that the token makes to the number of open brackets.
    fn opens(&self) -> i32 {
        i32::from(self.is_one_of(&["(", "{"])) - i32::from(self.is_one_of(&[")", "}"]))
    }
}

/// Splits a line into tokens. It must be in the notation's own signs already.
pub fn tokens(line: &str) -> Vec<Token> {
    let mut tokens = Vec::new();
    let mut rest = line;
    loop {
        let is_spaced = rest.starts_with(' ');
        rest = rest.trim_start();
        let Some(first) = rest.chars().next() else { return tokens };
        let mut long_signs = [DOTS, IMPLIES].into_iter().chain(RELATIONS);
        let (kind, mut after) = if let Some((_, after)) = quotation(rest, None) {
            (Kind::Quoted, after)
        } else if first.is_ascii_digit() {
            (Kind::Number, after_number(rest))
        } else if first.is_alphabetic() {
            (Kind::Word, after_word(rest))
        } else {
            (
                Kind::Sign,
                long_signs
                    .find_map(|sign| rest.strip_prefix(sign))
                    .unwrap_or(&rest[first.len_utf8()..]),
            )
        };
        let text = rest[..rest.len() - after.len()].into();
        let mut subscript = None;
        if let Some((own, after_it)) = subscript_at(after).filter(|_| kind == Kind::Word) {
            subscript = Some(own.trim().into());
            after = after_it;
        }
        while let Some((index, after_it)) = index_at(after).filter(|_| kind == Kind::Word) {
            subscript = Some(subscript.map_or(index.into(), |first| format!("{first},{index}")));
            after = after_it;
        }
        tokens.push(Token { kind, text, subscript, is_spaced });
        rest = after;
    }
}

/// What follows the word at the start of a text. Korean joins its particles to a name, so a word
/// ends where its script changes.
fn after_word(text: &str) -> &str {
    let is_latin = text.starts_with(|first: char| first.is_ascii());
    text.trim_start_matches(|letter: char| {
        (letter.is_alphanumeric() || letter == '\'') && letter.is_ascii() == is_latin
    })
}

fn after_digits(text: &str) -> &str {
    text.trim_start_matches(|letter: char| letter.is_ascii_digit())
}

/// What follows the number at the start of a text, such as `200,000`, `0.25` or `2e5`.
fn after_number(text: &str) -> &str {
    let digits = |text: &str| text.len() - after_digits(text).len();
    let mut rest = after_digits(text);
    while let Some(group) = rest
        .strip_prefix(',')
        .filter(|group| digits(text) <= GROUP_DIGITS && digits(group) == GROUP_DIGITS)
    {
        rest = after_digits(group);
    }
    for sign in [".", "e", "E", "e+", "e-", "E-"] {
        rest = rest.strip_prefix(sign).filter(|more| digits(more) > 0).map_or(rest, after_digits);
    }
    rest
}

/// The subscript at the start of a text, and what follows it.
fn subscript_at(text: &str) -> Option<(&str, &str)> {
    let text = text.strip_prefix('_')?;
    let first = text.chars().next()?;
    if let Some(braced) = in_braces(text) {
        return Some(braced);
    }
    let mut rest = if first.is_ascii_digit() { after_digits(text) } else { after_word(text) };
    if rest.starts_with('_') && first.is_ascii_alphabetic() {
        rest = &text[1..]; // As in `A_iB_i`.
    }
    (rest.len() < text.len()).then(|| (&text[..text.len() - rest.len()], rest))
}

/// A subscript in a program's spelling, as in `A[i]`, at the start of a text, and what follows it.
fn index_at(text: &str) -> Option<(&str, &str)> {
    text.strip_prefix('[')?.split_once(']')
}

pub fn text_of(tokens: &[Token]) -> String {
    let mut text = String::new();
    for (index, token) in tokens.iter().enumerate() {
        if token.is_spaced && index > 0 {
            text.push(' ');
        }
        text += &token.text;
        let Some(subscript) = &token.subscript else { continue };
        let touches_a_word =
            tokens.get(index + 1).is_some_and(|next| !next.is_spaced && next.kind != Kind::Sign);
        let is_simple = subscript.chars().count() == 1 || subscript.parse::<u32>().is_ok();
        text += &if is_simple && !touches_a_word {
            format!("_{subscript}")
        } else {
            format!("_{{{subscript}}}")
        };
    }
    text
}

pub fn formula(tokens: &[Token]) -> Option<Expression> {
    syntax::formula(&text_of(tokens))
}

/// The indices of the tokens that are in no bracket. A bracket itself is outside.
pub fn outside_brackets(tokens: &[Token]) -> impl Iterator<Item = usize> + '_ {
    let mut depth = 0;
    (0..tokens.len()).filter(move |&place| {
        let before = depth;
        depth += tokens[place].opens();
        before.min(depth) <= 0
    })
}

/// Splits at each of these separators that is in no bracket.
pub fn split<'a>(tokens: &'a [Token], separators: &[&str]) -> Vec<&'a [Token]> {
    let mut pieces = Vec::new();
    let mut start = 0;
    for place in outside_brackets(tokens).filter(|&place| tokens[place].is_one_of(separators)) {
        pieces.push(&tokens[start..place]);
        start = place + 1;
    }
    pieces.push(&tokens[start..]);
    pieces
}

/// What comes before a bracket that ends the tokens, and what is in it.
pub fn last_bracket(tokens: &[Token]) -> Option<(&[Token], &[Token])> {
    let outside: Vec<usize> = outside_brackets(tokens).collect();
    let &[opening, closing] = outside.last_chunk()?;
    let is_a_pair =
        tokens[opening].is("(") && tokens[closing].is(")") && closing + 1 == tokens.len();
    is_a_pair.then(|| (&tokens[..opening], &tokens[opening + 1..closing]))
}

/// The tokens between an opening and a closing bracket, if those enclose all the others.
pub fn in_brackets(tokens: &[Token]) -> Option<&[Token]> {
    last_bracket(tokens).filter(|(before, _)| before.is_empty()).map(|(_, inside)| inside)
}

pub fn has_a_relation(tokens: &[Token]) -> bool {
    outside_brackets(tokens).any(|place| tokens[place].is_relation())
}
