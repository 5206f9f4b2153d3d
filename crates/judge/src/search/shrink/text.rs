//! Steps that need no layout: drop a run of lines, words or letters, and lower an earlier number
//! that may count them.

use super::{some_runs, Pass};
use crate::search::format::number;
use std::ops::Range;

type Span = Range<usize>;

/// Where each piece is in the text that it is a part of.
fn spans<'a>(text: &'a str, pieces: impl Iterator<Item = &'a str>) -> Vec<Span> {
    let start = |piece: &str| piece.as_ptr().addr() - text.as_ptr().addr();
    pieces.map(|piece| start(piece)..start(piece) + piece.len()).collect()
}

/// The first few numbers of the text and the last few before `end`, where their values fit.
fn counts_before(text: &str, end: usize, fits: impl Fn(usize) -> bool) -> Vec<(Span, usize)> {
    let words = || text[..end].split_ascii_whitespace();
    let mut near = spans(text, words().rev().take(40).chain(words().take(4)));
    near.sort_by_key(|span| std::cmp::Reverse(span.start));
    near.dedup();
    let valued = near
        .into_iter()
        .filter_map(|span| Some((span.clone(), usize::try_from(number(&text[span])?).ok()?)));
    let mut counts: Vec<_> = valued.filter(|(_, value)| fits(*value)).collect();
    counts.drain(counts.len().min(2)..counts.len().saturating_sub(2).max(counts.len().min(2)));
    counts
}

/// Offers the text without some spans: as it then is, and with each count lowered in turn.
fn without(pass: &mut Pass, gone: &[Span], counts: &[(Span, usize)], amounts: &[usize]) {
    let text = pass.text;
    let lowered =
        counts.iter().flat_map(|count| amounts.iter().map(move |amount| Some((count, amount))));
    for change in lowered.chain([None]) {
        pass.offer(|| {
            let mut text = text.to_string();
            gone.iter().rev().for_each(|span| text.replace_range(span.clone(), ""));
            if let Some(((span, value), &amount)) = change {
                text.replace_range(span.clone(), &value.checked_sub(amount)?.to_string());
            }
            Some(text)
        });
    }
}

/// In a short list, a run of a few can start anywhere.
fn runs_in(count: usize) -> Vec<Range<usize>> {
    let short = (2..=3).flat_map(|length| (length..=count).map(move |end| end - length..end));
    some_runs(count).into_iter().chain(short.filter(|_| count <= 16)).collect()
}

pub fn fewer_lines(pass: &mut Pass) {
    let lines = spans(pass.text, pass.text.split_inclusive('\n'));
    for run in runs_in(lines.len()).into_iter().filter(|run| run.len() < lines.len()) {
        let gone = lines[run.start].start..lines[run.end - 1].end;
        let counts =
            counts_before(pass.text, gone.start, |value| (2..=lines.len()).contains(&value));
        // The lines may be one item between them, such as a test.
        without(pass, &[gone], &counts, &[run.len(), 1]);
    }
}

/// The longest few, in order.
fn longest(mut spans: Vec<Span>) -> Vec<Span> {
    spans.sort_by_key(|span| std::cmp::Reverse(span.len()));
    spans.truncate(16);
    spans.sort_by_key(|span| span.start);
    spans
}

pub fn fewer_words(pass: &mut Pass) {
    let text = pass.text;
    for line in longest(spans(text, text.lines())) {
        let words = spans(text, text[line.clone()].split_inclusive(' '));
        for run in runs_in(words.len()).into_iter().filter(|run| run.len() < words.len()) {
            let is_last = usize::from(run.end == words.len());
            let gone = words[run.start].start - is_last..words[run.end - 1].end;
            let counts = counts_before(text, gone.start, |value| value.abs_diff(words.len()) <= 1);
            without(pass, &[gone], &counts, &[run.len()]);
        }
    }
}

pub fn fewer_letters(pass: &mut Pass) {
    let text = pass.text;
    // Where a number gives the length, the letters are items already.
    if pass
        .format
        .layout
        .parts
        .iter()
        .any(|part| part.letters.is_some() && part.rows.slot().is_some())
    {
        return;
    }
    let is_text =
        |word: &&str| word.parse::<i64>().is_err() || word.starts_with('0') || text.len() < 40;
    for word in longest(spans(text, text.split_ascii_whitespace().filter(is_text))) {
        let letters = spans(text, text[word.clone()].split_inclusive(|_| true));
        let counts = counts_before(text, word.start, |value| value == letters.len());
        for run in runs_in(letters.len()).into_iter().filter(|run| run.len() < letters.len()) {
            let gone = letters[run.start].start..letters[run.end - 1].end;
            without(pass, &[gone], &counts, &[run.len()]);
        }
        // Two at once, as brackets must go: any two of a short word, and neighbours in a longer.
        let reach = match letters.len() {
            _ if number(&text[word.clone()]).is_some() => 0,
            ..=24 => 24,
            25..=300 => 1,
            _ => 0,
        };
        for last in 1..letters.len() {
            for first in letters[..last].iter().rev().take(reach) {
                without(pass, &[first.clone(), letters[last].clone()], &counts, &[2]);
            }
        }
    }
}
