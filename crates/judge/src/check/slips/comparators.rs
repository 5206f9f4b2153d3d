//! Finds C++ comparators that call equal items "less", which `std::sort` and its kin do not allow.

use crate::build::{Source, Token};
use std::ops::Range;

/// The functions whose last argument may be a comparator.
const SORTS: [&str; 4] = ["sort", "stable_sort", "partial_sort", "nth_element"];

/// If a comparator returns a `<=` or a `>=`, returns the first such line, and the source with all
/// of them made strict.
pub fn made_strict(source: &Source) -> Option<(usize, Source)> {
    let tokens = Some(source.tokens()).filter(|_| source.language.is_cpp())?;
    let bodies = comparators(&tokens);
    let is_lax = |&place: &usize| {
        bodies.iter().any(|body| body.contains(&place)) && is_a_returned_or_equal(&tokens, place)
    };
    let signs: Vec<Token> = (1..tokens.len()).filter(is_lax).map(|place| tokens[place]).collect();
    let line = source.line_of(*signs.first()?);
    let mut text = source.text.clone();
    for sign in signs {
        text.replace_range(sign.at..=sign.at, " ");
    }
    Some((line, Source::new(&source.path, source.language, text)))
}

/// Whether the token at this place is the `=` of a `<=` or a `>=` in a `return` statement.
fn is_a_returned_or_equal(tokens: &[Token], place: usize) -> bool {
    let [before, sign] = [tokens[place - 1], tokens[place]];
    let is_or_equal =
        sign.text == "=" && ["<", ">"].contains(&before.text) && before.at + 1 == sign.at;
    let is_spaceship = tokens.get(place + 1).is_some_and(|next| next.text == ">");
    let mut statement = tokens[..place].iter().rev().take_while(|token| token.text != ";");
    is_or_equal && !is_spaceship && statement.any(|token| token.text == "return")
}

/// The tokens of each `operator<` and `operator()`, of each sort's arguments, and of each function or
/// lambda that a sort names last.
fn comparators(tokens: &[Token]) -> Vec<Range<usize>> {
    let mut ranges = Vec::new();
    for (place, pair) in tokens.windows(2).enumerate() {
        if pair[0].text == "operator" && ["<", "("].contains(&pair[1].text) {
            let is_or_equal = tokens.get(place + 2).is_some_and(|next| next.text == "=");
            ranges.extend(enclosed(tokens, place, ["{", "}"]).filter(|_| !is_or_equal));
        } else if SORTS.contains(&pair[0].text) && pair[1].text == "(" {
            let Some(arguments) = enclosed(tokens, place, ["(", ")"]) else { continue };
            let name = tokens[arguments.end - 1].text;
            let is_named =
                name.starts_with(char::is_alphabetic) && tokens[arguments.end - 2].text == ",";
            let definition = tokens.iter().position(|token| is_named && token.text == name);
            ranges.extend(definition.and_then(|start| enclosed(tokens, start, ["{", "}"])));
            ranges.push(arguments);
        }
    }
    ranges
}

/// The tokens from the first opening bracket at or after `from`, up to the one that closes it.
fn enclosed(tokens: &[Token], from: usize, [opening, closing]: [&str; 2]) -> Option<Range<usize>> {
    let start = from + tokens[from..].iter().position(|token| token.text == opening)?;
    let mut depth = 0;
    let length = tokens[start..].iter().position(|token| {
        depth += i32::from(token.text == opening) - i32::from(token.text == closing);
        depth == 0
    })?;
    Some(start..start + length)
}
