//! Parses a rule, which is any line after the empty one.

use super::cursor::Cursor;
use super::expression::{self, subject};
use super::tree::{
    Expression, Form, GraphKind, Mistake, Name, Predicate, Property, Rule, Set, Within,
};
use crate::format::interval::Relation;
use std::collections::HashSet;

/// The most letters of an alphabet, which is room for all of Hangul.
const MOST_LETTERS: usize = 20_000;

/// The spellings of each relation. The longer ones come first, so that `<=` is not read as `<`.
const RELATIONS: [(&[&str], Relation); 6] = [
    (&["<="], Relation::AtMost),
    (&[">="], Relation::AtLeast),
    (&["!="], Relation::Unequal),
    (&["==", "="], Relation::Equal),
    (&["<"], Relation::Below),
    (&[">"], Relation::Above),
];

pub fn parse(line: &mut Cursor) -> Result<Rule, Mistake> {
    let location = line.location();
    let mut after = *line;
    let predicate = match subjects(&mut after) {
        Some(subjects) if after.take_word(&["is", "are"]) => {
            Predicate::Is { subjects, property: property(&mut after)? }
        }
        Some(subjects) if after.take_word(&["in"]) => {
            Predicate::In { names: subjects.concat(), set: set(&mut after)? }
        }
        _ => return Ok(Rule { location, predicate: chain(line)? }),
    };
    after.require_end("the end of the line")?;
    Ok(Rule { location, predicate })
}

/// Reads the subjects of a rule, such as `A, B` or `(u, v)`.
fn subjects(line: &mut Cursor) -> Option<Vec<Vec<Name>>> {
    let mut subjects = Vec::new();
    while subjects.is_empty() || line.take(&[","]) {
        let is_tuple = line.take(&["("]);
        let mut names = vec![subject(line)?];
        while is_tuple && !line.take(&[")"]) {
            line.require(",").ok()?;
            names.push(subject(line)?);
        }
        subjects.push(names);
    }
    Some(subjects)
}

fn chain(line: &mut Cursor) -> Result<Predicate, Mistake> {
    let mut lists = vec![list(line)?];
    let mut relations = Vec::new();
    while relations.is_empty() || !line.is_at_end() {
        let Some((_, relation)) = RELATIONS.iter().find(|(signs, _)| line.take(signs)) else {
            return Err(line.expected("one of < <= = != >= >, or the word in or is after a name"));
        };
        relations.push(*relation);
        lists.push(list(line)?);
    }
    Ok(Predicate::Chain { lists, relations })
}

fn list(line: &mut Cursor) -> Result<Vec<Expression>, Mistake> {
    let mut list = vec![expression::parse(line)?];
    while line.take(&[","]) {
        list.push(expression::parse(line)?);
    }
    let is_sum = |expression: &Expression| matches!(expression.form, Form::Sum(_));
    if let Some([sum, next]) =
        list.array_windows().find(|[first, next]| is_sum(first) && !is_sum(next))
    {
        let what = format!("is this summed too? Write {sum}, sum {next}, or else put {next} first");
        return Err(next.location.mistake(what));
    }
    // In `1 <= N <= 9, 1 <= M`, it would join two rules into a wrong one.
    match list.iter().find(|expression| !expression.has_names()) {
        Some(number) if list.len() > 1 => Err(number
            .location
            .mistake("expected a name, since a comma lists names; each rule has its own line")),
        _ => Ok(list),
    }
}

/// Reads what follows `in`. Ranges and quoted letters make an alphabet, and quoted words with
/// commas between them a choice.
fn set(line: &mut Cursor) -> Result<Set, Mistake> {
    let location = line.location();
    let mut letters = Vec::new();
    let mut words = Vec::new();
    let mut is_choice = true;
    while letters.is_empty() || !line.is_at_end() {
        if let Some(text) = line.quoted()? {
            letters.extend(text.chars());
            words.push(text);
        } else if let Some((first, last)) = line.letter_range().filter(|range| range.0 <= range.1) {
            letters.extend(first..=last);
            is_choice = false;
        } else {
            return Err(line.expected("a range such as a-z, or letters in quotes"));
        }
        if letters.len() > MOST_LETTERS {
            return Err(location.mistake(format!("a set has at most {MOST_LETTERS} letters")));
        }
        is_choice &= line.take(&[","]) || line.is_at_end();
    }
    if !is_choice || words.len() == 1 || words.iter().all(|word| word.chars().count() == 1) {
        if let Some(text) = words.iter().find(|text| has_a_range(text)) {
            let what = format!("in quotes, {text} is no range; write a range such as a-z without them, and a dash by itself as \"-\"");
            return Err(location.mistake(what));
        }
        return Ok(Set::Letters(without_repeats(letters)));
    } else if words.iter().any(|word| word.is_empty() || word.contains(char::is_whitespace)) {
        return Err(location.mistake("expected one word in each pair of quotes"));
    }
    Ok(Set::Words(without_repeats(words)))
}

/// Whether some letters look like a range, such as `a-z`.
pub fn has_a_range(letters: &str) -> bool {
    let letters: Vec<char> = letters.chars().collect();
    letters.array_windows().any(|&[first, dash, last]| {
        dash == '-' && first.is_alphanumeric() && last.is_alphanumeric() && first < last
    })
}

fn without_repeats<T: Clone + Eq + std::hash::Hash>(mut items: Vec<T>) -> Vec<T> {
    let mut seen = HashSet::new();
    items.retain(|item| seen.insert(item.clone()));
    items
}

fn property(line: &mut Cursor) -> Result<Property, Mistake> {
    if line.take_word(&["distinct"]) {
        return Ok(Property::Distinct(within(line)?));
    } else if line.take_word(&["sorted"]) {
        return Ok(Property::Sorted);
    } else if line.take_word(&["symmetric"]) {
        return Ok(Property::Symmetric);
    } else if !line.take_word(&["a", "an"]) {
        return Err(line.expected("distinct, sorted, symmetric, a permutation, a tree or a graph"));
    } else if line.take_word(&["permutation"]) {
        return Ok(Property::Permutation(within(line)?));
    }
    let kind = graph_kind(line)?;
    if !line.take_word(&["on"]) {
        return Err(line.expected("the word on, and then the number of vertices"));
    }
    let vertices = expression::parse(line)?;
    line.take_word(&["vertices"]);
    Ok(Property::Graph { kind, vertices })
}

fn within(line: &mut Cursor) -> Result<Within, Mistake> {
    if line.is_at_end() {
        return Ok(Within::Test);
    } else if ["in", "each", "line"].iter().all(|word| line.take_word(&[word])) {
        return Ok(Within::Line);
    }
    Err(line.expected("the words \"in each line\", or the end of the line"))
}

fn graph_kind(line: &mut Cursor) -> Result<GraphKind, Mistake> {
    let mut kind = GraphKind::default();
    loop {
        if line.take_word(&["simple"]) {
            kind.is_simple = true;
        } else if line.take_word(&["connected"]) {
            kind.is_connected = true;
        } else if line.take_word(&["directed"]) {
            kind.is_directed = true;
        } else if line.take_word(&["undirected"]) {
            kind.is_directed = false;
        } else if line.take_word(&["acyclic"]) {
            kind.is_acyclic = true;
        } else if line.take_word(&["graph"]) {
            return Ok(kind);
        } else if line.take_word(&["tree"]) {
            let is_directed = kind.is_directed;
            return Ok(GraphKind { is_directed, ..GraphKind::TREE });
        } else {
            return Err(line.expected("simple, connected, directed, acyclic, graph or tree"));
        }
        line.take(&[","]);
    }
}
