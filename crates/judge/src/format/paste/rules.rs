//! Puts each line of a statement's constraints in the notation.

use super::chains::{separate, Chain};
use super::conditions::Conditions;
use super::names::Names;
use super::punctuation::{self, Refusal};
use super::sections::Row;
use super::sentences::{understood, Saying};
use super::series::collapsed;
use super::token::{has_a_relation, split, text_of, tokens, Token};
use crate::format::syntax::{self, Element, LayoutLine, Line, Predicate, Role};

const ELSEWHERE: &str = "put // before it to keep it as a comment, and check it in a validator if an input could break it";

pub fn in_notation(rows: Vec<Row>, names: &Names) -> Vec<Line> {
    let is_a_list =
        rows.iter().filter(|row| punctuation::has_a_dash(row)).count() >= rows.len().min(2);
    let read: Vec<Result<Vec<Saying>, Refusal>> =
        rows.iter().map(|row| sayings(row, is_a_list, names)).collect();
    let all = Constraints::new(read.iter().flatten().flatten(), names);
    let mut lines = Vec::new();
    for (row, sayings) in rows.iter().zip(read) {
        let rules = sayings.and_then(|sayings| {
            sayings.iter().map(|saying| all.rules(saying)).collect::<Result<Vec<_>, _>>()
        });
        match rules {
            Ok(rules) => lines.extend(rules.concat().into_iter().map(|text| Line {
                number: row.number,
                text,
                role: Role::Rule,
            })),
            Err(refusal) => lines.push(refused(row, refusal)),
        }
    }
    lines
}

fn refused(row: &Row, refusal: Refusal) -> Line {
    let own_letters = row.tokens.get(refusal.token).map_or(0, |token| token.text.chars().count());
    let up_to_its_end = text_of(&row.tokens[..row.tokens.len().min(refusal.token + 1)]);
    let column = if refusal.token == 0 { 0 } else { up_to_its_end.chars().count() - own_letters };
    let comment = row.comment.as_ref().map_or(String::new(), |comment| format!(" //{comment}"));
    let role = Role::Refused { column, why: refusal.why };
    Line { number: row.number, text: text_of(&row.tokens) + &comment, role }
}

fn sayings(row: &Row, is_in_a_list: bool, names: &Names) -> Result<Vec<Saying>, Refusal> {
    punctuation::require_a_plain_comment(row, names)?;
    punctuation::require_exponents(row)?;
    let line = punctuation::with_whole_numbers(punctuation::without_bullet(row, is_in_a_list)?);
    of_statements(&line, names)
}

fn of_statements(line: &[Token], names: &Names) -> Result<Vec<Saying>, Refusal> {
    let mut sayings = Vec::new();
    for statement in
        punctuation::statements(line).into_iter().filter(|statement| !statement.is_empty())
    {
        let mut conditions = Conditions::default();
        let statement = &conditions.take(statement, names);
        let said = match punctuation::before_a_rule_in_brackets(statement) {
            Some((before, inside)) => {
                [of_statements(before, names)?, of_statements(inside, names)?].concat()
            }
            None => of_statement(statement, names)?,
        };
        if !said.iter().all(|saying| holds_everywhere(saying, &conditions, names)) {
            return Err(Refusal::new(format!(
                "a rule holds for every i and j, and this is only for some. If it may hold for all, \
                 delete its condition; or else {ELSEWHERE}"
            )));
        }
        sayings.extend(said);
    }
    Ok(sayings)
}

fn holds_everywhere(saying: &Saying, conditions: &Conditions, names: &Names) -> bool {
    let Saying::Rule(rule) = saying else { return true };
    let rule = tokens(rule);
    let says_distinct = Chain::new(&rule).as_distinct().is_some();
    conditions.leave_nothing_out(&rule, names) && (says_distinct || !conditions.are_places_unequal)
}

fn of_statement(statement: &[Token], names: &Names) -> Result<Vec<Saying>, Refusal> {
    let restored = names.restored(statement);
    let mut sayings = Vec::new();
    for part in collapsed(restored.as_deref().unwrap_or(statement), names) {
        if restored.is_some() {
            sayings.push(Saying::Rule(text_of(&part)));
        } else if let Some(said) = understood(&part, names) {
            sayings.extend(said);
        } else if is_meant_as_notation(&part, names) {
            sayings.push(Saying::Rule(text_of(&part)));
        } else {
            return Err(Refusal::new(format!(
                "this sentence was not understood. Write it as a rule; or {ELSEWHERE}"
            )));
        }
    }
    let mut separated = Vec::new();
    for saying in sayings {
        let Saying::Rule(rule) = &saying else {
            separated.push(saying);
            continue;
        };
        separated.extend(
            separate(&tokens(rule), names)?.iter().map(|chain| Saying::Rule(text_of(chain.whole))),
        );
    }
    Ok(separated)
}

/// Whether a statement should go to the parser as it is, which either takes it or can best say what
/// is wrong with it.
fn is_meant_as_notation(statement: &[Token], names: &Names) -> bool {
    let has = |word: &str| statement.iter().any(|token| token.is(word));
    let prose = statement.iter().filter(|token| names.is_prose(token)).count();
    let is_a_set = statement.get(1).is_some_and(|second| second.is("in"));
    let is_a_graph = statement[0].is("(") && has("is") && has("on");
    let is_a_comparison = has_a_relation(statement) && prose == 1 && !has("or") && !has("if");
    // "A_i, B_i are distinct" may speak of all of them together.
    let has_subscripts = statement.iter().any(|token| token.subscript.is_some());
    let is_unclear = has("are") && has_subscripts && split(statement, &[","]).len() > 1;
    (syntax::predicate(&text_of(statement)).is_some() && !is_unclear)
        || is_a_set
        || is_a_graph
        || is_a_comparison
}

/// The rules of a description, gathered so that some can be finished in the light of the others.
struct Constraints<'a> {
    names: &'a Names,
    rules: Vec<Vec<Token>>,
    /// The names that are no numbers.
    words: Vec<String>,
}

impl<'a> Constraints<'a> {
    fn new<'b>(sayings: impl Iterator<Item = &'b Saying>, names: &'a Names) -> Constraints<'a> {
        let mut all = Constraints { names, rules: Vec::new(), words: Vec::new() };
        for saying in sayings {
            match saying {
                Saying::Rule(rule) => {
                    if let Some(Predicate::In { names, .. }) = syntax::predicate(rule) {
                        all.words.extend(
                            names.iter().flat_map(|name| tokens(&name.text)).map(|name| name.text),
                        );
                    }
                    all.rules.push(tokens(rule));
                }
                Saying::Word(word) => all.words.push(tokens(word)[0].text.clone()),
                Saying::Edges(_) => {}
            }
        }
        all
    }

    fn rules(&self, saying: &Saying) -> Result<Vec<String>, Refusal> {
        Ok(match saying {
            Saying::Rule(rule) => self
                .for_each_of_a_family(tokens(&Chain::new(&tokens(rule)).in_notation(&self.words))),
            Saying::Word(word) if self.has_a_length(&tokens(word)[0]) => Vec::new(),
            Saying::Word(word) => vec![format!("1 <= |{word}|")],
            Saying::Edges(kind) => vec![self.graph(kind).ok_or_else(|| {
                Refusal::new(format!(
                    "which values are the edges? Write it as (u, v) is a {kind} on N"
                ))
            })?],
        })
    }

    fn has_a_length(&self, word: &Token) -> bool {
        let mut pairs = self.rules.iter().flat_map(|rule| rule.array_windows());
        self.names.of(word).is_some_and(|declared| declared.is_a_word)
            || pairs.any(|[bar, name]| bar.is("|") && name.text == word.text)
    }

    /// Where the layout is `x_1 y_1 x_2 y_2`, a rule on `x_i` is one on `x_1` and one on `x_2`.
    fn for_each_of_a_family(&self, rule: Vec<Token>) -> Vec<String> {
        let family = |token: &Token| {
            self.names
                .of(token)
                .filter(|declared| declared.is_a_family && token.subscripts() == ["i"])
        };
        let last = rule
            .iter()
            .find_map(family)
            .and_then(|family| family.ranges[0].last.as_ref()?.whole_number());
        let Some(last) = last else { return vec![text_of(&rule)] };
        let numbered = |number: i128| -> Vec<Token> {
            let each = rule.iter().map(|token| {
                family(token).map_or(token.clone(), |_| token.with_subscript(&number.to_string()))
            });
            each.collect()
        };
        (1..=last).map(|number| text_of(&numbered(number))).collect()
    }

    /// The rule that the edges form a graph of this kind. They are the one block of lines whose
    /// first two values have the same count as their bound.
    fn graph(&self, kind: &str) -> Option<String> {
        let mut candidates = self.names.layout.iter().filter_map(|line| {
            let LayoutLine::Lines { count: Some(count), kinds, .. } = line else { return None };
            let [values] = &kinds[..] else { return None };
            let [Element::Value(from), Element::Value(to), others @ ..] = &values[..] else {
                return None;
            };
            let bound = self
                .upper_bound(&from.text)
                .filter(|bound| self.upper_bound(&to.text).as_ref() == Some(bound));
            let vertices = if kind == "tree" {
                let vertices = count.to_string().strip_suffix("-1")?.to_string();
                (others.is_empty() || bound.as_ref() == Some(&vertices)).then_some(vertices)?
            } else {
                bound?
            };
            Some(format!("({from}, {to}) is a {kind} on {vertices}"))
        });
        candidates.next().filter(|_| candidates.next().is_none())
    }

    /// The count that ends a chain with this name in it, as N ends `0 <= u < v <= N-1`.
    fn upper_bound(&self, name: &str) -> Option<String> {
        self.rules.iter().find_map(|rule| {
            let chain = Chain::new(rule);
            let is_rising = chain.relations.iter().all(|relation| relation.starts_with('<'));
            let [count] = self.names.all_in(chain.lists.last()?[0])[..] else { return None };
            (is_rising && count.ranges.is_empty() && rule.iter().any(|token| token.text == name))
                .then(|| count.name.clone())
        })
    }
}
