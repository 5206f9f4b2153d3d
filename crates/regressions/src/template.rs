//! The template's text.

use crate::read;

pub fn source() -> String {
    read("scripts/template/src/main.rs")
}

/// The template's input, output and `main`.
pub fn block() -> String {
    block_of(&source()).to_string()
}

/// A solution from its line that starts with `// ---- ` on.
pub fn block_of(source: &str) -> &str {
    &source[source.find("\n// ---- ").expect("a solution has a last block")..]
}

/// A whole program: the template with this as the body of `solve`.
pub fn solving(body: &str) -> String {
    let head = "pub fn solve(input: &mut Input, output: &mut Output) -> Result<(), String>";
    format!("{head} {{\n{body}\n}}\n{}", block())
}
