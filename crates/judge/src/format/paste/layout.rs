//! AtCoder's ways to write a grid, the tests of an input, and a list of queries.

use super::sections::Row;
use super::token::{text_of, tokens, Kind, Token, DOTS};
use crate::format::syntax::{Line, Role};
use std::collections::HashMap;
use std::ops::Range;

/// The names that stand for a whole test or query, as in `case_1`, dots and `case_T`.
const TESTS: [&str; 3] = ["case", "test", "testcase"];
const QUERIES: [&str; 3] = ["query", "event", "operation"];

/// The length of a word that the layout shows letter by letter.
pub struct Length {
    pub word: String,
    pub letters: String,
    pub line_number: usize,
}

pub fn in_notation(mut rows: Vec<Row>) -> (Vec<Line>, Vec<Length>) {
    separate_double_subscripts(&mut rows);
    let mut lengths: Vec<Length> = Vec::new();
    for row in &mut rows {
        while let Some(length) = join_letters(row) {
            lengths.retain(|earlier| earlier.word != length.word);
            lengths.push(length);
        }
    }
    repeat_tests(&mut rows);
    list_queries(&mut rows);
    add_dots_to_a_matrix(&mut rows);
    rows.retain(|row| !row.introduces_a_layout());
    rows.dedup_by(|row, above| is_dots(row) && is_dots(above));
    (rows.iter().map(line_of).collect(), lengths)
}

fn line_of(row: &Row) -> Line {
    const ADVICE: &str =
        "this sentence was not understood. Write the lines that it describes, as in \
        N lines: a b, or put // before it to keep it as a comment";
    let role = if row.is_a_sentence() {
        Role::Refused { column: 0, why: ADVICE.into() }
    } else {
        Role::Layout
    };
    let text = if is_dots(row) { ":".into() } else { text_of(&row.tokens) };
    Line { number: row.number, text, role }
}

fn is_dots(row: &Row) -> bool {
    row.tokens.iter().all(|token| token.is_one_of(&[DOTS, ":", "."]))
}

/// A name that begins at `A_{11}` has two subscripts, with no comma between them.
fn separate_double_subscripts(rows: &mut [Row]) {
    let mut first_subscripts = HashMap::new();
    for token in rows.iter_mut().flat_map(|row| &mut row.tokens) {
        let Some(subscript) = &token.subscript else { continue };
        let first = first_subscripts.entry(token.text.clone()).or_insert(subscript.clone());
        let letters: Vec<char> = subscript.chars().collect();
        if let ("11", &[line, item]) = (first.as_str(), &letters[..]) {
            token.subscript = Some(format!("{line},{item}"));
        }
    }
}

/// Makes `S_{2,1}S_{2,2}...S_{2,W}`, with no spaces, the word `S_2`.
fn join_letters(row: &mut Row) -> Option<Length> {
    let is_latex = row.is_latex();
    let tokens = &mut row.tokens;
    // Typed by hand, `A_1...A_N` is a list.
    let start = tokens.windows(2).position(|pair| {
        let is_a_letter = pair[1].text == pair[0].text || (is_latex && pair[1].is(DOTS));
        pair[0].subscripts().last() == Some(&"1") && !pair[1].is_spaced && is_a_letter
    })?;
    let name = tokens[start].text.clone();
    let belongs =
        |token: &&Token| token.is(DOTS) || (token.text == name && token.subscript.is_some());
    let end = start + tokens[start..].iter().take_while(belongs).count();
    let last = tokens[end - 1].clone();
    let subscripts = last.subscripts();
    let (letters, line) = subscripts.split_last()?;
    let subscript = (!line.is_empty()).then(|| line.join(","));
    let word = Token { subscript, ..tokens[start].clone() };
    tokens.splice(start..end, [word]);
    Some(Length { word: name, letters: letters.to_string(), line_number: row.number })
}

/// Finds rows such as `case_1`, dots and `case_T`. Returns their indices, and the subscript of the
/// last.
fn stand_ins(rows: &[Row], names: &[&str]) -> Option<(Range<usize>, String)> {
    let subscript = |row: &Row| match &row.tokens[..] {
        [only] if names.contains(&&*only.text.to_lowercase()) => only.subscript.clone(),
        _ => None,
    };
    let start = rows.iter().position(|row| subscript(row).is_some_and(|first| first == "1"))?;
    let end = start
        + rows[start..].iter().take_while(|row| is_dots(row) || subscript(row).is_some()).count();
    let is_explained = rows[end..].iter().any(|row| !row.is_a_sentence());
    subscript(&rows[end - 1]).filter(|_| is_explained).map(|count| (start..end, count))
}

fn mentions(row: &Row, words: &[&str]) -> bool {
    row.introduces_a_layout()
        && row.tokens.iter().any(|token| words.contains(&&*token.text.to_lowercase()))
}

fn repeat_tests(rows: &mut Vec<Row>) {
    if let Some((stand_ins, count)) = stand_ins(rows, &TESTS) {
        rows[stand_ins.start].tokens = tokens(&format!("{count} tests"));
        rows.drain(stand_ins.start + 1..stand_ins.end);
        return;
    }
    // A lone count, and then a sentence such as "Each test case is in the following format".
    let Some(first) = rows.iter().position(|row| !row.is_a_sentence()) else { return };
    let mut sentences = rows[first + 1..].iter().take_while(|row| row.is_a_sentence());
    if rows[first].tokens.len() == 1 && sentences.any(|row| mentions(row, &TESTS)) {
        rows[first].tokens.extend(tokens(" tests"));
    }
}

/// Replaces `query_1`, dots and `query_Q` by one line with the kinds of query, which a statement
/// lists after its whole layout.
fn list_queries(rows: &mut Vec<Row>) {
    let Some((stand_ins, count)) = stand_ins(rows, &QUERIES) else { return };
    let sentence = rows[stand_ins.end..].iter().position(Row::is_a_sentence);
    let first_kind = stand_ins.end + sentence.unwrap_or(0);
    let kinds: Vec<&Row> = rows[first_kind..].iter().filter(|row| !row.is_a_sentence()).collect();
    let has_a_keyword = |row: &&Row| row.tokens[0].kind != Kind::Word;
    if kinds.len() > 1 && !kinds.iter().all(has_a_keyword) {
        return; // They may be the lines of one query.
    }
    let kinds: Vec<String> = kinds.into_iter().map(kind_of_query).collect();
    rows[stand_ins.start].tokens = tokens(&format!("{count} lines: {}", kinds.join(" | ")));
    let sentences: Vec<Row> = rows.drain(first_kind..).filter(Row::is_a_sentence).collect();
    rows.drain(stand_ins.start + 1..stand_ins.end);
    rows.extend(sentences);
}

/// One kind of query in the notation. A sign that begins it, such as `+` or `?`, becomes its
/// keyword.
fn kind_of_query(row: &Row) -> String {
    match &row.tokens[..] {
        [sign, next, ..] if sign.kind == Kind::Sign && next.is_spaced => {
            format!("\"{}\" {}", sign.text, text_of(&row.tokens[1..]))
        }
        all => text_of(all),
    }
}

/// Adds the dots before the last row of a small matrix, which a statement shows with all its rows.
fn add_dots_to_a_matrix(rows: &mut Vec<Row>) {
    let line_number = |row: &Row| match row.tokens[0].subscripts()[..] {
        [line, _] => Some((row.tokens[0].text.clone(), line.parse::<usize>().ok()?)),
        [line] if row.tokens.len() == 1 && row.raw.contains(',') => {
            Some((row.tokens[0].text.clone(), line.parse().ok()?))
        }
        _ => None,
    };
    for place in (1..rows.len()).rev() {
        let Some((name, line)) = line_number(&rows[place]) else { continue };
        let goes_on =
            rows.get(place + 1).is_some_and(|next| is_dots(next) || next.tokens[0].text == name);
        if !goes_on && line > 1 && line_number(&rows[place - 1]) == Some((name, line - 1)) {
            rows.insert(
                place,
                Row {
                    number: rows[place].number,
                    raw: String::new(),
                    tokens: tokens(":"),
                    comment: None,
                },
            );
        }
    }
}
