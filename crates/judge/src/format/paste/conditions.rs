//! What a statement says of the `i` and `j` for which a rule holds, as in `(1 <= i <= N)`.
//!
//! A rule of the notation holds wherever its values exist. So a condition may be dropped only where
//! it leaves none of them out.

use super::chains::{separate, Chain};
use super::names::{Names, SubscriptRange};
use super::token::{
    formula, in_brackets, last_bracket, outside_brackets, split, text_of, Token, DOTS, IMPLIES,
};
use crate::format::interval::Operator;
use crate::format::syntax::{self, Expression, Form};

/// The words that may begin a condition, and those that may come within one.
const OPENINGS: [&str; 6] = ["for", "For", "if", "If", "when", "When"];
const FILLERS: [&str; 10] =
    ["all", "each", "every", "any", "integer", "integers", "such", "that", "with", "satisfying"];

/// The places at which a rule is said to hold.
#[derive(Default)]
pub struct Conditions {
    ranges: Vec<PlaceRange>,
    /// Whether the rule is said to hold only where `i` and `j` differ.
    pub are_places_unequal: bool,
}

/// The range of one place, such as `2 <= i <= N`.
struct PlaceRange {
    place: String,
    first: i128,
    last: Offset,
}

/// A formula split into a core and a number that is added to it, as `N-1` is. A plain number has no
/// core.
struct Offset {
    core: Option<Expression>,
    number: i128,
}

impl Offset {
    fn of(expression: Expression) -> Offset {
        if let Some(number) = expression.whole_number() {
            return Offset { core: None, number };
        } else if let Form::Binary(operator @ (Operator::Add | Operator::Subtract), core, step) =
            &expression.form
        {
            if let Some(step) = step.whole_number() {
                let number = if *operator == Operator::Add { step } else { step.saturating_neg() };
                return Offset { core: Some((**core).clone()), number };
            }
        }
        Offset { core: Some(expression), number: 0 }
    }
}

impl Conditions {
    /// Takes the conditions out of a statement, and returns what is left of it.
    pub fn take(&mut self, statement: &[Token], names: &Names) -> Vec<Token> {
        for (condition, rest) in ways_to_cut(statement) {
            if let Some(more) = Conditions::read(condition, names).filter(|_| !rest.is_empty()) {
                self.ranges.extend(more.ranges);
                self.are_places_unequal |= more.are_places_unequal;
                return self.take(&rest, names);
            }
        }
        statement.to_vec()
    }

    fn read(tokens: &[Token], names: &Names) -> Option<Conditions> {
        let start =
            tokens.iter().take_while(|token| token.is(",") || token.is_one_of(&OPENINGS)).count();
        let mut conditions = Conditions::default();
        let separators = [&FILLERS[..], &["and", ";"]].concat();
        let mut parts = split(&tokens[start..], &separators);
        parts.retain(|part| !part.is_empty());
        for part in &parts {
            // "For each i (1 <= i <= N)" names its place twice.
            let named_first = last_bracket(part)
                .filter(|(before, _)| before.is_empty() || are_places(before, names));
            let part = names.restored(named_first.map_or(part, |(_, inside)| inside))?;
            if are_places(&part, names) {
                tokens.iter().find(|token| token.is_one_of(&OPENINGS))?;
            } else if let Some(range) = enumerated(&part, names) {
                conditions.ranges.push(range);
            } else {
                separate(&part, names)
                    .ok()?
                    .iter()
                    .try_for_each(|chain| conditions.add(chain, names))?;
            }
        }
        (!parts.is_empty()).then_some(conditions)
    }

    /// Adds a condition such as `i != j`, `1 <= i, j <= N` or `1 <= i < j <= N`. Returns `None` if
    /// the chain is no condition.
    fn add(&mut self, chain: &Chain, names: &Names) -> Option<()> {
        let are_places = |list: &Vec<&[Token]>| list.iter().all(|item| names.is_a_place(item));
        if chain.lists.iter().all(are_places) {
            self.are_places_unequal = true;
            return matches!(chain.relations[..], ["!=" | "<"]).then_some(());
        }
        let ([first, places @ .., last], [from, between @ .., to]) =
            (&chain.lists[..], &chain.relations[..])
        else {
            return None;
        };
        let excluded = |relation: &str| {
            ["<=", "<"].iter().position(|known| *known == relation).map(|count| count as i128)
        };
        if !places.iter().all(are_places)
            || between.iter().any(|relation| !["<", "!="].contains(relation))
        {
            return None;
        }
        self.are_places_unequal |= !between.is_empty();
        for place in places.iter().flatten() {
            let first = formula(first[0])?.whole_number()?.checked_add(excluded(from)?)?;
            let mut last = Offset::of(formula(last[0])?);
            last.number = last.number.checked_sub(excluded(to)?)?;
            self.ranges.push(PlaceRange { place: text_of(place), first, last });
        }
        Some(())
    }

    /// Whether the conditions let a statement hold at every place where its values exist.
    pub fn leave_nothing_out(&self, statement: &[Token], names: &Names) -> bool {
        self.ranges.iter().all(|range| range.covers(statement, names))
    }
}

/// Each part of a statement that stands where a condition might, with the rest of the statement.
fn ways_to_cut(statement: &[Token]) -> Vec<(&[Token], Vec<Token>)> {
    let trimmed = |rest: &[Token]| {
        let start =
            rest.iter().take_while(|token| token.is_one_of(&[",", "then", IMPLIES])).count();
        let mut rest = rest[start..].to_vec();
        rest.pop_if(|last| last.is(","));
        rest
    };
    let mut ways = Vec::new();
    for place in outside_brackets(statement) {
        let (before, after) = statement.split_at(place);
        let ends_a_clause = after[0].is_one_of(&[",", "then"]) && statement[0].is_one_of(&OPENINGS);
        if ends_a_clause || after[0].is(IMPLIES) {
            ways.push((before, trimmed(after)));
        }
        if after[0].is(",") || after[0].is_one_of(&OPENINGS) {
            ways.push((after, trimmed(before)));
        }
        if let Some((before, inside)) = last_bracket(&statement[..=place]) {
            ways.push((inside, trimmed(&[before, &after[1..]].concat())));
        }
    }
    // The longest, so that "For each i, j" is not cut at its comma.
    ways.sort_by_key(|(_, rest)| rest.len());
    ways
}

/// Whether some tokens list places, as `i, j` does.
fn are_places(tokens: &[Token], names: &Names) -> bool {
    split(tokens, &[","]).iter().all(|item| names.is_a_place(item))
}

/// Reads a range that is written as `i = 1, 2, ..., N` or `i = 1, 2, 3`.
fn enumerated(tokens: &[Token], names: &Names) -> Option<PlaceRange> {
    let [place, equals, rest @ ..] = in_brackets(tokens).unwrap_or(tokens) else { return None };
    let items = split(rest, &[","]);
    let first = formula(items[0])?.whole_number()?;
    let mut shown = items.iter().take_while(|item| text_of(item) != DOTS).zip(0..);
    let has_no_gap =
        shown.all(|(item, step)| syntax::whole_number(&text_of(item)) == first.checked_add(step));
    let last = Offset::of(formula(items[items.len() - 1])?);
    (names.is_a_place(std::slice::from_ref(place)) && equals.is("=") && has_no_gap)
        .then(|| PlaceRange { place: place.text.clone(), first, last })
}

impl PlaceRange {
    fn covers(&self, statement: &[Token], names: &Names) -> bool {
        let uses = self.uses_in(statement, names);
        // `A_{i+1}` exists from one place earlier than `A_i` does, and up to one earlier too.
        let covers_the_first = |(range, shift): &(SubscriptRange, i128)| {
            self.first.saturating_add(*shift) <= range.first
        };
        let covers_the_last = |(range, shift): &(SubscriptRange, i128)| {
            range.last.clone().map(Offset::of).is_some_and(|last| {
                last.core == self.last.core
                    && self.last.number.saturating_add(*shift) >= last.number
            })
        };
        uses.is_empty() || (uses.iter().any(covers_the_first) && uses.iter().any(covers_the_last))
    }

    /// For each subscript that runs with this place, its range and how far it is ahead of the place.
    fn uses_in(&self, statement: &[Token], names: &Names) -> Vec<(SubscriptRange, i128)> {
        let mut uses = Vec::new();
        for token in statement {
            let Some(declared) = names.of(token) else { continue };
            for (axis, subscript) in token.subscripts().into_iter().enumerate() {
                let Some(Offset { core: Some(core), number }) =
                    syntax::formula(subscript).map(Offset::of)
                else {
                    continue;
                };
                // One subscript more than the layout shows is that of a word's letters.
                let letters = SubscriptRange {
                    first: 1,
                    last: syntax::formula(&format!("|{}|", token.text)),
                };
                if core.to_string() == self.place {
                    uses.push((declared.ranges.get(axis).cloned().unwrap_or(letters), number));
                }
            }
        }
        uses
    }
}
