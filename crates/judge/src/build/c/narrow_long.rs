//! On Windows a `long` has 32 bits, and on the sites it has 64. This edits a source to use 64 everywhere.

use crate::build::rewrite::rewritten;
use crate::build::tokens::{Syntax, Token};
use crate::build::Source;
use crate::run::system::{Os, OS};

/// The names that go with `long`, and those that go with `long long`.
const WIDER_NAMES: [(&str, &str); 9] = [
    ("LONG_MAX", "LLONG_MAX"),
    ("LONG_MIN", "LLONG_MIN"),
    ("ULONG_MAX", "ULLONG_MAX"),
    ("atol", "atoll"),
    ("labs", "llabs"),
    ("stol", "stoll"),
    ("stoul", "stoull"),
    ("strtol", "strtoll"),
    ("lround", "llround"),
];

/// If `long` has only 32 bits here and the source uses one, returns that line, and the source with
/// the 64 bits that it has on Linux.
pub fn with_wide_longs(source: &Source) -> Option<(usize, Source)> {
    if OS != Os::Windows || !source.language.is_c_or_cpp() {
        return None;
    }
    let tokens = source.tokens();
    let first = (0..tokens.len()).find(|&index| {
        is_lone_long(&tokens[..index], &tokens[index..]) || is_long_literal(tokens[index].text)
    })?;
    let widened = Source::new(&source.path, source.language, widened(&source.text));
    Some((source.line_of(tokens[first]), widened))
}

/// A C or C++ source with `long long` for each `long`.
fn widened(text: &str) -> String {
    rewritten(text, Syntax::LIKE_C, |before, rest| {
        let word = rest[0].text;
        let wider = if is_lone_long(before, rest) {
            "long long".into()
        } else if is_long_literal(word) && before.last().is_none_or(|token| token.text != ".") {
            word.replace('l', "L").replace('L', "LL")
        } else if word.starts_with('"') {
            ["d", "i", "u", "x"].iter().fold(word.to_string(), |text, kind| {
                text.replace(&format!("%l{kind}"), &format!("%ll{kind}"))
            })
        } else {
            WIDER_NAMES.iter().find(|(narrow, _)| *narrow == word)?.1.into()
        };
        Some((1, wider))
    })
}

fn is_lone_long(before: &[Token], rest: &[Token]) -> bool {
    let mut neighbours = before.last().into_iter().chain(rest.get(1));
    rest[0].text == "long" && !neighbours.any(|token| ["long", "double"].contains(&token.text))
}

/// Whether a word is a literal of type `long`, such as `1L` or `7ul`.
fn is_long_literal(word: &str) -> bool {
    let suffix = word.trim_start_matches(|letter: char| letter.is_ascii_digit());
    suffix.len() < word.len() && ["l", "ul", "lu"].contains(&&*suffix.to_lowercase())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_lone_long_is_widened() {
        assert_eq!(
            widened(
                r#"unsigned long a = 1L + 2ll + 0.5L; long long b; long double c; f("%ld %lld %lf", LONG_MAX)"#
            ),
            r#"unsigned long long a = 1LL + 2ll + 0.5L; long long b; long double c; f("%lld %lld %lf", LLONG_MAX)"#
        );
    }
}
