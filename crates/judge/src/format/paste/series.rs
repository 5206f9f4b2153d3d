//! A list that a rule spells out, as in `A_1 < A_2 < ... < A_N` and `A_1 + ... + A_N <= X`.

use super::names::Names;
use super::token::{has_a_relation, text_of, tokens, Token, DOTS};
use crate::format::syntax::formula;
use std::ops::Range;

/// All the items of one list, with the same sign between each two.
struct Series<'a> {
    span: Range<usize>,
    sign: &'a Token,
    name: &'a Token,
    /// Whether each item is a length, such as `|S_1|`.
    has_bars: bool,
    first: &'a str,
    last: &'a str,
}

impl Series<'_> {
    /// Whether the series can be replaced as a whole without changing what the statement means.
    /// With no dots it is in the notation already, and is replaced only to give a short list its
    /// bounds.
    fn stands_alone(&self, statement: &[Token]) -> bool {
        let neighbours = [statement[..self.span.start].last(), statement.get(self.span.end)];
        let is_in_a_formula = neighbours
            .into_iter()
            .flatten()
            .any(|sign| sign.is_one_of(&["+", "-", "*", "/", "%", "^"]));
        let has_dots = statement[self.span.clone()].iter().any(|token| token.is(DOTS));
        let is_between_bounds =
            statement[0].subscript.is_none() && statement[statement.len() - 1].subscript.is_none();
        !is_in_a_formula
            && (has_dots
                || (self.sign.is(",") && (is_between_bounds || !has_a_relation(statement))))
    }

    fn item(&self, subscript: &str) -> String {
        let bar = if self.has_bars { "|" } else { "" };
        format!(" {bar}{}{bar}", text_of(&[self.name.with_subscript(subscript)]))
    }
}

/// Rewrites a statement to speak of `A_i`. Returns that, and then the rules that the order of such
/// a list adds.
pub fn collapsed(statement: &[Token], names: &Names) -> Vec<Vec<Token>> {
    let whole_sum = (0..statement.len()).find_map(|start| sum_of_all(statement, start, names));
    if let Some(shorter) = whole_sum {
        return collapsed(&shorter, names);
    }
    let Some(series) = (0..statement.len()).find_map(|start| series_at(statement, start, names))
    else {
        return vec![statement.to_vec()];
    };
    let before = &statement[..series.span.start];
    let after = &statement[series.span.end..];
    let each = match &*series.sign.text {
        // `(A_1, ..., A_N) != (B_1, ..., B_N)` is no rule on each item.
        "," if before.last().is_some_and(|last| last.is("(")) && has_a_relation(statement) => {
            return vec![statement.to_vec()]
        }
        "," => series.item("i"),
        "+" => format!(" sum({})", series.item("i").trim()),
        _ => return ordered(&series, before, after).unwrap_or(vec![statement.to_vec()]),
    };
    collapsed(&[before, &tokens(&each), after].concat(), names)
}

/// The order of the items, and the bounds that its two ends put on all of them.
fn ordered(series: &Series, before: &[Token], after: &[Token]) -> Option<Vec<Vec<Token>>> {
    let sign = &series.sign.text;
    let weak = format!("{}=", sign.get(..1).filter(|direction| "<>".contains(direction))?);
    let each = series.item("i");
    let mut rules = vec![format!("{each} {sign}{}", series.item("i+1"))];
    if let [bound @ .., relation] = before {
        if relation.is("=") {
            rules.push(format!("{}{}", text_of(before), series.item(series.first)));
        }
        rules.push(format!("{} {}{each}", text_of(bound), onward(relation, &weak)?));
    }
    if let [relation, bound @ ..] = after {
        if relation.is("=") {
            rules.push(format!("{} {}", series.item(series.last), text_of(after)));
        }
        rules.push(format!("{each} {} {}", onward(relation, &weak)?, text_of(bound)));
    }
    Some(rules.iter().map(|rule| tokens(rule)).collect())
}

/// What a relation at one end of an ordered list means for all its items.
fn onward<'a>(relation: &'a Token, weak: &'a str) -> Option<&'a str> {
    if relation.is("=") {
        return Some(weak);
    }
    relation.is_one_of(&[weak, &weak[..1]]).then_some(&relation.text)
}

fn series_at<'a>(statement: &'a [Token], start: usize, names: &Names) -> Option<Series<'a>> {
    let has_bars = statement[start].is("|");
    let width = if has_bars { 3 } else { 1 };
    let name = statement.get(start + width / 2)?;
    let sign = statement
        .get(start + width)
        .filter(|sign| sign.is_one_of(&[",", "+"]) || sign.is_relation())?;
    let range = names.named(&name.text).filter(|list| !list.is_a_family)?.ranges.first()?;
    let first = name.subscript.as_deref().filter(|first| first.parse() == Ok(range.first))?;
    let mut next_number = Some(range.first + 1);
    let mut end = start + width;
    while statement.get(end)?.is(&sign.text) {
        if statement.get(end + 1)?.is(DOTS) {
            next_number = None;
            end += 2;
            continue;
        }
        let item = statement.get(end + 1 + width / 2).filter(|item| item.text == name.text)?;
        let last = item.subscript.as_deref()?;
        end += 1 + width;
        if next_number.is_some_and(|number| last.parse() != Ok(number)) {
            return None;
        } else if formula(last) == range.last && end <= statement.len() {
            let series = Series { span: start..end, sign, name, has_bars, first, last };
            return series.stands_alone(statement).then_some(series);
        }
        next_number = next_number.map(|number| number + 1);
    }
    None
}

/// The statement with `sum_{i=1}^N A_i` as `sum A_i`, where that runs over the whole list.
fn sum_of_all(statement: &[Token], start: usize, names: &Names) -> Option<Vec<Token>> {
    let [sum, power, rest @ ..] = &statement[start..] else { return None };
    let (_, first) =
        sum.subscript.as_ref().filter(|_| sum.text == "sum" && power.is("^"))?.split_once('=')?;
    let length =
        if rest.first()?.is("{") { rest.iter().position(|token| token.is("}"))? + 1 } else { 1 };
    let (last, summand) = rest.split_at(length);
    let range = names.all_in(summand).first()?.ranges.first()?.clone();
    let is_whole = first.trim().parse() == Ok(range.first) && formula(&text_of(last)) == range.last;
    is_whole.then(|| [&statement[..start], &tokens(&format!(" sum {}", text_of(summand)))].concat())
}
