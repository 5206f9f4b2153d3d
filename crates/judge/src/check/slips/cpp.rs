//! Mistakes with C++'s streams, which leave the logic right and the output wrong.

use crate::build::{Source, Token};
use crate::check::cause::{Cause, Slip};

/// If a source mixes C's streams with C++'s after `sync_with_stdio(false)`, returns that call's
/// line, and the source with `true` there.
pub fn synchronised(source: &Source) -> Option<(usize, Source)> {
    let tokens = source.tokens();
    let mixes_input = mixes(&tokens, "cin", &["scanf", "getchar", "fgets", "gets", "getc"]);
    let mixes_output = mixes(&tokens, "cout", &["printf", "puts", "putchar"]);
    let call = tokens.windows(3).find(|call| call[0].text == "sync_with_stdio")?;
    if !mixes_input && !mixes_output {
        return None;
    }
    let edited = source.with_insertions(&[call[2].at], "true || ");
    Some((source.line_of(call[0]), edited))
}

fn mixes(tokens: &[Token], stream: &str, functions: &[&str]) -> bool {
    tokens.iter().any(|token| token.text == stream)
        && tokens.iter().any(|token| functions.contains(&token.text))
}

/// Finds `cout` printing at its usual precision, if the output is the answer with its numbers cut
/// to those six digits.
pub fn six_digits(source: &Source, answer: &str, output: &str) -> Option<Cause> {
    let tokens = source.tokens();
    let prints: Vec<&Token> = tokens.iter().filter(|token| token.text == "cout").collect();
    let sets_precision = tokens.iter().any(|token| token.text.ends_with("precision"));
    let due: Vec<&str> = answer.split_ascii_whitespace().collect();
    let printed: Vec<&str> = output.split_ascii_whitespace().collect();
    if prints.is_empty() || sets_precision || due.len() != printed.len() {
        return None;
    }
    let mut has_lost_digits = false;
    for (due, printed) in due.into_iter().zip(printed).filter(|(due, printed)| due != printed) {
        let exact: f64 = due.parse().ok()?;
        let shown: f64 = printed.parse().ok()?;
        // An integer is printed whole, however long it is.
        let is_a_long_integer = printed.len() > 7 && !printed.contains(['.', 'e']);
        if is_a_long_integer || format!("{exact:.5e}").parse() != Ok(shown) {
            return None;
        }
        has_lost_digits |= exact != shown || printed.contains('e');
    }
    let line = if let [only] = prints[..] { Some(source.line_of(*only)) } else { None };
    has_lost_digits.then(|| Slip::SixDigits.at(line))
}
