//! Keeps a local build on its standard streams, though its source would open files when run at home.

use crate::build::rewrite::rewritten;
use crate::build::tokens::Syntax;

/// A C or C++ source whose calls of `freopen` do nothing where they stand inside an `#if`.
pub fn without_guarded_freopen(text: &str) -> String {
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
