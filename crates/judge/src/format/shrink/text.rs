//! Passes that need no layout: they drop a run of lines, words or letters, and lower an earlier
//! number that may count them.

use super::pass::{some_runs, Pass};
use crate::format::read::plain_integer;
use std::cmp::Reverse;
use std::ops::Range;

type Span = Range<usize>;

/// A number in the text that may count something.
struct Count {
    span: Span,
    value: usize,
}

/// Where each piece is in the text that it is a part of.
fn spans<'a>(text: &'a str, pieces: impl Iterator<Item = &'a str>) -> Vec<Span> {
    let start = |piece: &str| piece.as_ptr().addr() - text.as_ptr().addr();
    pieces.map(|piece| start(piece)..start(piece) + piece.len()).collect()
}

/// The numbers that may count something: those among the text's first few words and the last few
/// before `end` whose values fit.
fn counts_before(text: &str, end: usize, fits: impl Fn(usize) -> bool) -> Vec<Count> {
    const WORDS_BEFORE: usize = 40;
    const FIRST_WORDS: usize = 4;
    /// This many of the nearest are kept, and this many of the furthest.
    const KEPT: usize = 2;
    let words = || text[..end].split_ascii_whitespace();
    let mut near = spans(text, words().rev().take(WORDS_BEFORE).chain(words().take(FIRST_WORDS)));
    near.sort_by_key(|span| Reverse(span.start));
    near.dedup();
    let counts = near.into_iter().filter_map(|span| {
        let value = usize::try_from(plain_integer(&text[span.clone()])?).ok()?;
        fits(value).then_some(Count { span, value })
    });
    let mut counts: Vec<Count> = counts.collect();
    if counts.len() > 2 * KEPT {
        counts.drain(KEPT..counts.len() - KEPT);
    }
    counts
}

/// Offers the text without some spans: with each count lowered in turn, and then as it is.
fn without(pass: &mut Pass, gone: &[Span], counts: &[Count], amounts: &[usize]) {
    let text = pass.text;
    let shortened = || {
        let mut text = text.to_string();
        gone.iter().rev().for_each(|span| text.replace_range(span.clone(), ""));
        text
    };
    for count in counts {
        for &amount in amounts {
            pass.offer(|| {
                let mut text = shortened();
                text.replace_range(
                    count.span.clone(),
                    &count.value.checked_sub(amount)?.to_string(),
                );
                Some(text)
            });
        }
    }
    pass.offer(|| Some(shortened()));
}

/// The runs of items to try dropping, none of them the whole list. In a short list, a run of two or
/// three can start anywhere.
fn runs_in(count: usize) -> Vec<Range<usize>> {
    const SHORT: usize = 16;
    let mut runs = some_runs(count);
    if count <= SHORT {
        runs.extend((2..=3).flat_map(|length| (length..=count).map(move |end| end - length..end)));
    }
    runs.retain(|run| run.len() < count);
    runs
}

/// Runs of lines from the start, and up to the last line. Dropping those removes tests even where
/// the layout does not tell them apart.
fn ends_of(lines: usize) -> impl Iterator<Item = Range<usize>> {
    const MOST_CUTS: usize = 100;
    let last = lines.saturating_sub(1);
    (1..last).take(MOST_CUTS).flat_map(move |cut| [cut..last, 0..cut])
}

pub fn fewer_lines(pass: &mut Pass) {
    if !pass.needs_guesses() {
        return;
    }
    let lines = spans(pass.text, pass.text.split_inclusive('\n'));
    for run in runs_in(lines.len()).into_iter().chain(ends_of(lines.len())) {
        let gone = lines[run.start].start..lines[run.end - 1].end;
        let counts =
            counts_before(pass.text, gone.start, |value| (2..=lines.len()).contains(&value));
        // The lines may be one item between them, such as a test.
        without(pass, &[gone], &counts, &[run.len(), 1]);
    }
}

/// The longest few of some spans, in the order of the text.
fn longest(mut spans: Vec<Span>) -> Vec<Span> {
    const FEW: usize = 16;
    spans.sort_by_key(|span| Reverse(span.len()));
    spans.truncate(FEW);
    spans.sort_by_key(|span| span.start);
    spans
}

pub fn fewer_words(pass: &mut Pass) {
    if !pass.needs_guesses() {
        return;
    }
    let text = pass.text;
    for line in longest(spans(text, text.lines())) {
        let words = spans(text, text[line].split_inclusive(' '));
        for run in runs_in(words.len()) {
            // The last word has no space after it, so the one before it goes.
            let space = usize::from(run.end == words.len());
            let gone = words[run.start].start - space..words[run.end - 1].end;
            let counts = counts_before(text, gone.start, |value| value.abs_diff(words.len()) <= 1);
            without(pass, &[gone], &counts, &[run.len()]);
        }
    }
}

pub fn fewer_letters(pass: &mut Pass) {
    /// In an input this short, a number's digits are worth dropping too.
    const TINY_BYTES: usize = 40;
    let text = pass.text;
    let description = pass.description();
    let is_grid = |id: usize| {
        description.variables[id].is_repeated && description.stated_length(id).is_some()
    };
    if description.ids().any(is_grid) {
        return; // Its letters are items already.
    }
    let is_text = |word: &&str| {
        word.parse::<i64>().is_err() || word.starts_with('0') || text.len() < TINY_BYTES
    };
    for word in longest(spans(text, text.split_ascii_whitespace().filter(is_text))) {
        let letters = spans(text, text[word.clone()].split_inclusive(|_| true));
        let counts = counts_before(text, word.start, |value| value == letters.len());
        for run in runs_in(letters.len()) {
            let gone = letters[run.start].start..letters[run.end - 1].end;
            without(pass, &[gone], &counts, &[run.len()]);
        }
        if plain_integer(&text[word]).is_none() {
            two_fewer_letters(pass, &letters, &counts);
        }
    }
}

/// Drops two letters at once, as brackets must go: any two of a short word, and neighbours in a
/// longer one.
fn two_fewer_letters(pass: &mut Pass, letters: &[Span], counts: &[Count]) {
    const SHORT: usize = 24;
    const LONG: usize = 300;
    let reach = match letters.len() {
        ..=SHORT => SHORT,
        LONG.. => return,
        _ => 1,
    };
    for last in 1..letters.len() {
        for first in letters[..last].iter().rev().take(reach) {
            without(pass, &[first.clone(), letters[last].clone()], counts, &[2]);
        }
    }
}
