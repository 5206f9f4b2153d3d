//! Slips in input and output, which leave the logic right and the output wrong.

use super::cause::{Cause, Slip};
use crate::build::{Source, Token};

/// A Java writer that is never flushed, where the output is only the start of the answer.
pub fn never_flushed(source: &Source, answer: &str, output: &str) -> Option<Cause> {
    const WRITERS: [&str; 4] =
        ["BufferedWriter", "PrintWriter", "OutputStreamWriter", "BufferedOutputStream"];
    if !source.language.is_java() || !is_cut_short(answer, output) {
        return None;
    }
    let tokens = source.tokens();
    let made =
        tokens.windows(2).find(|pair| pair[0].text == "new" && WRITERS.contains(&pair[1].text));
    let line = source.line_of(made?[1]);
    let words: Vec<&str> = tokens.iter().map(|token| token.text).collect();
    let is_flushed = words.windows(4).any(|four| match *four {
        [_, ".", "flush", "("] | [_, _, "try", "("] => true,
        [name, ".", "close", "("] => !is_a_reader(name, &words),
        // A PrintWriter that flushes each line by itself.
        ["out" | ")", ",", "true", ")"] => words.contains(&"PrintWriter"),
        _ => false,
    });
    (!is_flushed).then_some(Slip::NeverFlushed.at(line))
}

/// Whether a variable of this name is declared to be one.
fn is_a_reader(name: &str, words: &[&str]) -> bool {
    words
        .windows(2)
        .any(|pair| pair[1] == name && (pair[0].ends_with("Reader") || pair[0] == "Scanner"))
}

/// Java's `write(int)`, where the output has the character whose code is the number that is due.
pub fn number_as_character(source: &Source, answer: &str, output: &str) -> Option<Cause> {
    if !source.language.is_java() {
        return None;
    }
    let same = answer.bytes().zip(output.bytes()).take_while(|(due, got)| due == got).count();
    let start = answer.get(..same)?.trim_end_matches(|c: char| c.is_ascii_digit()).len();
    let number: i32 = answer[start..].split_whitespace().next()?.parse().ok()?;
    let printed = output[start..].chars().next()?;
    // A carriage return has been made a line break by now.
    let was_a_return = number == i32::from(b'\r') && printed == '\n';
    if u32::from(printed) != u32::from(number as u16) && !was_a_return {
        return None;
    }
    let tokens = source.tokens();
    let call = tokens.iter().enumerate().find(|&(index, token)| {
        let mut arguments = tokens[index + 1..].iter().take_while(|token| token.text != ";");
        token.text == "write" && !arguments.any(is_text)
    });
    Some(Slip::NumberAsCharacter.at(source.line_of(*call?.1)))
}

fn is_text(token: &Token) -> bool {
    token.string().is_some() || ["String", "toString"].contains(&token.text)
}

/// Whether an output is the start of the answer, with more to come.
pub fn is_cut_short(answer: &str, output: &str) -> bool {
    let mut due = answer.bytes().filter(|byte| !byte.is_ascii_whitespace());
    let mut printed = output.bytes().filter(|byte| !byte.is_ascii_whitespace());
    printed.all(|byte| due.next() == Some(byte)) && due.next().is_some()
}

/// A C++ source that mixes C's streams with C++'s after `sync_with_stdio(false)`: that call's line,
/// and the source with `true` there.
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

/// A Rust source that panics wherever it would have exited. Unlike an exit, that flushes.
pub fn panicking_for_exit(source: &Source) -> Option<Source> {
    if !source.text.contains("process::exit") && !source.text.contains("process::{") {
        return None;
    }
    let tokens = source.tokens();
    let calls = tokens.windows(4).filter(|call| {
        call[1].text == "exit" && call[2].text == "(" && !["fn", "."].contains(&call[0].text)
    });
    let arguments: Vec<usize> = calls.map(|call| call[3].at).collect();
    Some(source.with_insertions(&arguments, "(|| -> i32 { panic!() })() + "))
}

/// A C++ source that prints with `cout` at its usual precision, where the output is the answer with its
/// numbers cut to those six digits.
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
