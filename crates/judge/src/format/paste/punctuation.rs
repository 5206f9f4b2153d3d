//! What stands around a statement's rules: bullets, brackets, full stops, and the typography of numbers.

use super::names::Names;
use super::sections::Row;
use super::spelling::respelled;
use super::token::{
    has_a_relation, in_brackets, last_bracket, split, text_of, tokens, Kind, Token,
};
use crate::format::syntax::{may_have_lost_its_exponent, GROUP_DIGITS};

const BULLETS: [&str; 6] = ["*", "•", "・", "◦", "●", "▪"];

/// Why a line cannot be put in the notation, and which of its tokens is to blame.
pub struct Refusal {
    pub token: usize,
    pub why: String,
}

impl Refusal {
    pub fn new(why: impl Into<String>) -> Refusal {
        Refusal { token: 0, why: why.into() }
    }
}

/// Whether a line begins with a dash and a plain space, which may be a bullet or a minus.
pub fn has_a_dash(row: &Row) -> bool {
    row.raw.starts_with(['-', '–']) && row.raw.chars().nth(1) == Some(' ')
}

/// A row's tokens without its bullet. `is_in_a_list` says that other rows begin with a dash too.
pub fn without_bullet(row: &Row, is_in_a_list: bool) -> Result<&[Token], Refusal> {
    let [first, rest @ ..] = &row.tokens[..] else { return Ok(&[]) };
    if !has_a_dash(row) {
        return Ok(if first.is_one_of(&BULLETS) { rest } else { &row.tokens });
    }
    let sides = split(rest, &["<=", "<"]);
    let may_be_a_minus = sides.len() > 1 && !row.is_latex() && !rest[0].is("-");
    let is_symmetric = text_of(sides[0]) == text_of(sides[sides.len() - 1]);
    if may_be_a_minus && (is_symmetric || !is_in_a_list) {
        return Err(Refusal::new(
            "is this dash a bullet or a minus? Delete it, or else the space after it",
        ));
    }
    Ok(rest)
}

/// Refuses a number such as 105, unless it is in brackets. LaTeX never loses an exponent.
pub fn require_exponents(row: &Row) -> Result<(), Refusal> {
    let all = &row.tokens;
    for (place, token) in all.iter().enumerate().filter(|_| !row.is_latex()) {
        let is_in_brackets = place > 0
            && all[place - 1].is("(")
            && all.get(place + 1).is_some_and(|next| next.is(")"));
        let is_in_a_longer_number = continues_a_number(&all[..place], token)
            || all.get(place + 1).is_some_and(|next| continues_a_number(&all[..=place], next));
        if token.kind == Kind::Number
            && may_have_lost_its_exponent(&token.text)
            && !is_in_brackets
            && !is_in_a_longer_number
        {
            let number = &token.text;
            let (base, exponent) = number.split_at(if number.starts_with("10") { 2 } else { 1 });
            let why = format!(
                "is this {base}^{exponent}, whose exponent was lost in copying? Write {base}^{exponent}, or \
                 ({number}) in brackets for the number {number}"
            );
            return Err(Refusal { token: place, why });
        }
    }
    Ok(())
}

/// Refuses a comment that may be the rest of a formula, as in `K <= N // 2`.
pub fn require_a_plain_comment(row: &Row, names: &Names) -> Result<(), Refusal> {
    let comment = tokens(&respelled(row.comment.as_deref().unwrap_or_default()).0);
    let is_an_operand =
        |first: &Token| first.kind == Kind::Number || first.is("(") || names.of(first).is_some();
    if comment.first().is_some_and(is_an_operand)
        && !comment.iter().any(|token| names.is_prose(token))
    {
        let why = "// begins a comment. To divide, write floor(N/2); a comment needs a word in it";
        return Err(Refusal { token: row.tokens.len(), why: why.into() });
    }
    Ok(())
}

/// Whether a token is the next three digits of a number such as `200 000`.
fn continues_a_number(before: &[Token], token: &Token) -> bool {
    let is_digits = |token: &Token| token.text.bytes().all(|byte| byte.is_ascii_digit());
    before.last().is_some_and(is_digits) && is_digits(token) && token.text.len() == GROUP_DIGITS
}

/// Makes one number of `200 000`, and of `200, 000`.
pub fn with_whole_numbers(tokens: &[Token]) -> Vec<Token> {
    let mut joined: Vec<Token> = Vec::new();
    for token in tokens {
        if let [before @ .., comma] = &joined[..] {
            if comma.is(",") && token.text.starts_with('0') && continues_a_number(before, token) {
                joined.pop();
            }
        }
        let is_a_group = continues_a_number(&joined, token);
        match joined.last_mut() {
            Some(number) if is_a_group => number.text += &token.text,
            _ => joined.push(token.clone()),
        }
    }
    joined
}

/// The separate statements of a line, each without the brackets around it and its full stop.
pub fn statements(mut tokens: &[Token]) -> Vec<&[Token]> {
    // After a sign, a full stop may be a letter of a grid.
    if let [rest @ .., last, stop] = tokens {
        if stop.is_one_of(&[".", ","]) && !last.is_one_of(&["or", "and", "is", ","]) {
            tokens = &tokens[..=rest.len()];
        }
    }
    let pieces = split(tokens, &[";"]);
    if pieces.len() > 1 {
        return pieces.into_iter().filter(|piece| !piece.is_empty()).flat_map(statements).collect();
    }
    in_brackets(tokens).map_or(vec![tokens], statements)
}

/// Splits `1 <= N <= 9 (1 <= M <= 9)` or `N (1 <= N <= 9)` into what stands before the bracket and
/// what is in it.
pub fn before_a_rule_in_brackets(tokens: &[Token]) -> Option<(&[Token], &[Token])> {
    let (before, inside) = last_bracket(tokens).filter(|(_, inside)| has_a_relation(inside))?;
    let is_a_name = matches!(before, [only] if only.kind == Kind::Word);
    Some((if is_a_name { &[] } else { before }, inside))
}
