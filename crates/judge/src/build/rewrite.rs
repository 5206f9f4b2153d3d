//! Edits to a source's text: to run it on another system as on Linux, or without its buffers.

use super::languages::row::Replacement;
use super::tokens::{tokens, Syntax, Token};
use super::Language;
use crate::run::system::Os;

/// The file in a run's folder that holds its input, for a program that opens one.
pub(super) const SERVED_INPUT: &str = "dev/stdin";
pub(super) const DEVICE_INPUT: &str = "/dev/stdin";

/// Edits a source so that it finds its input and learns its system as it would on Linux. Its line
/// numbers stay the same.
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

/// Edits a source so that it sends its output at once, as far as an edit can do that.
pub(super) fn unbuffered(text: &str, language: &Language) -> String {
    let replacements = language.unbuffering.replacements;
    rewritten(text, language.source.syntax, |_, rest| first_that_fits(replacements, rest))
        + language.unbuffering.appendix
}

/// The first replacement that fits the start of some tokens: how many tokens it replaces, and by
/// what.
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

/// Rewrites a source token by token. `edit` gets the tokens before a place and those from there on,
/// and may say how many of the latter to replace, and by what. Line breaks among them are kept.
pub(super) fn rewritten(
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
}
