//! Mistakes with Java's writers, which leave the logic right and the output wrong.

use crate::build::{Source, Token};
use crate::check::cause::{Cause, Slip};
use crate::check::difference::is_cut_short;

/// Finds a writer that is never flushed, if the output is only the start of the answer.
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

/// Whether a variable of this name is declared as a reader or a scanner.
fn is_a_reader(name: &str, words: &[&str]) -> bool {
    words
        .windows(2)
        .any(|pair| pair[1] == name && (pair[0].ends_with("Reader") || pair[0] == "Scanner"))
}

/// Finds a call of `write(int)`, if the output has the character whose code is the number that the
/// answer has there.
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
