//! Source code as names, literals and single symbols, without its comments.

/// How a language writes its comments and its literals.
#[derive(Clone, Copy)]
pub struct Syntax {
    /// The opening and the closing of each kind of comment.
    pub comments: &'static [(&'static str, &'static str)],
    /// The quotes around a literal, with the longer ones first.
    pub quotes: &'static [&'static str],
    /// Whether apostrophes enclose only one character. A lone one then marks a lifetime or groups digits.
    pub has_character_literals: bool,
}

impl Syntax {
    pub const LIKE_C: Syntax = Syntax {
        comments: &[("//", "\n"), ("/*", "*/")],
        quotes: &["\"\"\"", "\"", "'", "`"],
        has_character_literals: true,
    };
}

/// A name, a literal or one symbol.
#[derive(Clone, Copy)]
pub struct Token<'a> {
    /// The token's text. A literal keeps its quotes.
    pub text: &'a str,
    /// The token's offset in bytes from the source's start.
    pub at: usize,
}

impl<'a> Token<'a> {
    /// What is between the quotes of a string on one line.
    pub fn string(self) -> Option<&'a str> {
        let quote = self.text.chars().next().filter(|first| "\"'`".contains(*first))?;
        self.text[1..].strip_suffix(quote).filter(|inside| !inside.contains('\n'))
    }
}

pub fn is_name_character(c: char) -> bool {
    c.is_alphanumeric() || c == '_' || c == '$'
}

pub fn tokens(source: &str, syntax: Syntax) -> Vec<Token<'_>> {
    let Syntax { comments, quotes, has_character_literals } = syntax;
    let mut tokens = Vec::new();
    let mut at = 0;
    while let Some(first) = source[at..].chars().next() {
        let rest = &source[at..];
        if let Some((_, close)) = comments.iter().find(|(open, _)| rest.starts_with(open)) {
            at += rest[1..].find(close).map_or(rest.len(), |found| 1 + found + close.len());
            continue;
        }
        let opens_text = first != '\''
            || !has_character_literals
            || rest[1..].starts_with('\\')
            || rest.chars().nth(2) == Some('\'');
        let length = match quotes.iter().find(|quote| opens_text && rest.starts_with(**quote)) {
            Some(quote) => literal_length(rest, quote),
            None => rest.find(|c| !is_name_character(c)).unwrap_or(rest.len()),
        };
        let length = length.max(first.len_utf8());
        if !first.is_ascii_whitespace() {
            tokens.push(Token { text: &rest[..length], at });
        }
        at += length;
    }
    tokens
}

fn literal_length(text: &str, quote: &str) -> usize {
    let mut letters = text.char_indices().skip(quote.len());
    while let Some((at, letter)) = letters.next() {
        match letter {
            _ if text[at..].starts_with(quote) => return at + quote.len(),
            '\n' if quote == "\"" || quote == "'" => return at,
            '\\' => _ = letters.next(),
            _ => {}
        }
    }
    text.len()
}
