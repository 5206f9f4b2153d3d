//! Edits to a source's text: to run it on another system as on Linux, or without its buffers.

use super::languages::row::Replacement;
use super::tokens::{tokens, Syntax, Token};
use super::Language;
use crate::run::system::Os;

/// The file in a run's folder that holds its input, for a program that opens one.
pub(super) const SERVED_INPUT: &str = "dev/stdin";
pub(super) const DEVICE_INPUT: &str = "/dev/stdin";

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

/// A source that finds its input and learns its system as it would on Linux. Its lines stay.
pub(super) fn as_on_linux(text: &str, language: &Language, os: Os) -> String {
    if os == Os::Linux {
        return text.into();
    }
    rewritten(text, language.source.syntax, |before, rest| {
        if os == Os::Windows && rest[0].string() == Some(DEVICE_INPUT) {
            return Some((1, rest[0].text.replace(DEVICE_INPUT, SERVED_INPUT)));
        } else if before.last().is_some_and(|token| token.text == ".") {
            return None;
        }
        first_that_fits(language.linux_answers, rest)
    })
}

/// A source that sends its output at once, as far as an edit can make it.
pub(super) fn unbuffered(text: &str, language: &Language) -> String {
    let replacements = language.unbuffering.replacements;
    rewritten(text, language.source.syntax, |_, rest| first_that_fits(replacements, rest))
        + language.unbuffering.appendix
}

/// A C or C++ source whose calls of `freopen` do nothing where they stand inside an `#if`.
pub(super) fn without_guarded_freopen(text: &str) -> String {
    rewritten(text, Syntax::LIKE_C, |before, rest| {
        let words: Vec<&str> = rest.iter().take(4).map(|token| token.text).collect();
        let length = match words[..] {
            ["std", ":", ":", "freopen"] => words.len(),
            ["freopen", "(", ..] => 1,
            _ => return None,
        };
        let directives = before.windows(2).filter(|pair| pair[0].text == "#");
        let depth: i32 = directives
            .map(|pair| {
                i32::from(pair[1].text.starts_with("if")) - i32::from(pair[1].text == "endif")
            })
            .sum();
        (depth > 0).then(|| (length, "1 || freopen".into()))
    })
}

/// How many tokens to replace, and by what.
fn first_that_fits(replacements: &[Replacement], rest: &[Token]) -> Option<(usize, String)> {
    let found = replacements.iter().find(|replacement| starts_with(rest, replacement))?;
    Some((found.tokens.len(), found.text.into()))
}

fn starts_with(tokens: &[Token], replacement: &Replacement) -> bool {
    let is_same = |token: &Token, wanted: &str| match token.string() {
        Some(inside) => wanted.starts_with('\'') && wanted.trim_matches('\'') == inside,
        None => token.text == wanted,
    };
    tokens.len() >= replacement.tokens.len()
        && tokens.iter().zip(replacement.tokens).all(|(token, wanted)| is_same(token, wanted))
}

/// A C or C++ source with `long long` for each `long`.
pub(super) fn widened(text: &str) -> String {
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

pub(super) fn is_lone_long(before: &[Token], rest: &[Token]) -> bool {
    let mut neighbours = before.last().into_iter().chain(rest.get(1));
    rest[0].text == "long" && !neighbours.any(|token| ["long", "double"].contains(&token.text))
}

/// Such as `1L` or `7ul`.
pub(super) fn is_long_literal(word: &str) -> bool {
    let suffix = word.trim_start_matches(|letter: char| letter.is_ascii_digit());
    suffix.len() < word.len() && ["l", "ul", "lu"].contains(&&*suffix.to_lowercase())
}

/// `edit` gets the tokens before a place and those from there on. It may say how many of the latter
/// to replace, and by what. Line breaks among them are kept.
fn rewritten(
    text: &str,
    syntax: Syntax,
    edit: impl Fn(&[Token], &[Token]) -> Option<(usize, String)>,
) -> String {
    let tokens = tokens(text, syntax);
    let mut result = String::new();
    let mut copied = 0;
    for (index, token) in tokens.iter().enumerate() {
        if token.at < copied {
            continue;
        }
        let Some((count, replacement)) = edit(&tokens[..index], &tokens[index..]) else { continue };
        let last = tokens[index + count - 1];
        result += &text[copied..token.at];
        result += &replacement;
        result.extend(text[token.at..last.at].matches('\n'));
        copied = last.at + last.text.len();
    }
    result + &text[copied..]
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::path::Path;

    #[test]
    fn a_source_learns_that_it_is_on_linux() {
        for (file, os, text, expected) in [
            (
                "a.js",
                Os::Mac,
                "process\n.platform ? '/dev/stdin' : 0",
                "'linux'\n ? '/dev/stdin' : 0",
            ),
            (
                "a.js",
                Os::Windows,
                "f(`/dev/stdin`, require(\"os\").platform())",
                "f(`dev/stdin`, 'linux')",
            ),
            (
                "a.js",
                Os::Windows,
                "my.process.platform // process.platform",
                "my.process.platform // process.platform",
            ),
            ("a.py", Os::Mac, "sys.platform, 'sys.platform', sys", "'linux', 'sys.platform', sys"),
            ("a.py", Os::Linux, "sys.platform", "sys.platform"),
        ] {
            assert_eq!(
                as_on_linux(text, Language::of_file(Path::new(file)).unwrap(), os),
                expected
            );
        }
    }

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
