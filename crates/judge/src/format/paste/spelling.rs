//! Replaces LaTeX and Unicode by the notation's own signs. What is in quotes stays as it is.

use crate::format::syntax::in_quotes;

/// Each sign of the notation, with its Unicode spellings and what may follow a backslash for it in
/// LaTeX or Markdown.
const SIGNS: [(&str, &str, &[&str]); 23] = [
    ("<=", "≤≦⩽", &["le", "leq", "leqq", "leqslant"]),
    (">=", "≥≧⩾", &["ge", "geq", "geqq", "geqslant"]),
    ("!=", "≠", &["ne", "neq"]),
    ("!", "", &["not"]),
    ("<", "", &["lt"]),
    (">", "", &["gt"]),
    ("*", "×·⋅∗", &["times", "cdot", "ast", "*"]),
    ("_", "", &["_"]),
    ("-", "−–‐", &[]),
    ("%", "", &["%", "bmod"]),
    ("...", "…⋯", &["dots", "ldots", "cdots", "dotsc", "dotsb", "ddots"]),
    (":", "⋮︙", &["vdots"]),
    ("|", "∣", &["lvert", "rvert", "vert", "mid"]),
    ("{", "", &["{", "lbrace"]),
    ("}", "", &["}", "rbrace"]),
    ("floor(", "⌊", &["lfloor"]),
    ("ceil(", "⌈", &["lceil"]),
    (")", "⌋⌉", &["rfloor", "rceil"]),
    (" in ", "∈", &["in"]),
    (" sum", "∑", &["sum"]),
    ("=>", "⇒⟹", &["Rightarrow", "implies", "Longrightarrow"]),
    (" ", "", &[",", ";", ":", " ", "quad", "qquad"]),
    ("", "$\u{200B}\u{2061}", &["(", ")", "!", "left", "right", "displaystyle", "limits", "rm"]),
];
/// The commands that stand for their own name.
const WORDS: [&str; 8] = ["min", "max", "alpha", "beta", "gamma", "delta", "theta", "ell"];
/// The commands that only choose a font, and those whose font marks text that is in the input.
const FONTS: [&str; 9] =
    ["mathrm", "text", "textrm", "operatorname", "mathit", "textit", "mathbf", "textbf", "mathop"];
const TYPEWRITERS: [&str; 2] = ["texttt", "mathtt"];

const QUOTES: [(char, char); 6] =
    [('"', '"'), ('\'', '\''), ('`', '`'), ('“', '”'), ('‘', '’'), ('«', '»')];
const SCRIPTS: &str = "0123456789+-ijknm";
const SUPERSCRIPTS: &str = "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻ⁱʲᵏⁿᵐ";
const SUBSCRIPTS: &str = "₀₁₂₃₄₅₆₇₈₉₊₋ᵢⱼₖₙₘ";

/// Returns a line in the notation's own signs, and the text after its `//`.
pub fn respelled(line: &str) -> (String, Option<&str>) {
    let mut plain = String::new();
    let mut rest = line;
    while let Some(letter) = rest.chars().next() {
        if let Some(comment) = rest.strip_prefix("//") {
            return (plain, Some(comment));
        } else if let Some((text, after)) = quotation(rest, plain.chars().next_back()) {
            plain += &in_quotes(text);
            rest = after;
        } else if letter == '\\' {
            rest = command(&rest[1..], &mut plain);
        } else if SUPERSCRIPTS.contains(letter) {
            rest = script(rest, '^', SUPERSCRIPTS, &mut plain);
        } else if SUBSCRIPTS.contains(letter) {
            rest = script(rest, '_', SUBSCRIPTS, &mut plain);
        } else if letter == '_' || letter == '^' {
            plain = format!("{}{letter}", plain.trim_end());
            rest = rest[1..].trim_start();
        } else if let Some(after) = rest.strip_prefix("{}") {
            rest = after;
        } else if let Some(after) = rest.strip_prefix("{,}") {
            plain.push(',');
            rest = after;
        } else if rest.starts_with("..") {
            plain += "...";
            rest = rest.trim_start_matches('.');
        } else if let Some((over, under, after)) = fraction_in_braces(rest) {
            plain += &fraction(over, under);
            rest = after;
        } else if rest.starts_with("{\\rm") || is_a_name_in_braces(rest, &plain) {
            let (text, after) = argument(rest);
            plain += respelled(text).0.trim();
            rest = after;
        } else {
            match SIGNS.iter().find(|(_, letters, _)| letters.contains(letter)) {
                Some((sign, ..)) => plain += sign,
                None => plain.push(plain_letter(letter)),
            }
            rest = &rest[letter.len_utf8()..];
        }
    }
    (plain, None)
}

/// The two parts of a text that starts as `{N \over 2}` does, and what follows that.
fn fraction_in_braces(text: &str) -> Option<(&str, &str, &str)> {
    let (inside, after) = in_braces(text)?;
    let (over, under) = inside.split_once("\\over ")?;
    (over.matches('{').count() == over.matches('}').count()).then_some((over, under, after))
}

fn fraction(over: &str, under: &str) -> String {
    format!("(({})/({}))", respelled(over).0, respelled(under).0)
}

/// Whether a text starts with a name in braces, as `{Query}_1` does.
fn is_a_name_in_braces(text: &str, before: &str) -> bool {
    let (inside, after) = argument(text);
    text.starts_with('{')
        && !before.ends_with(['_', '^'])
        && after.starts_with('_')
        && inside.chars().all(char::is_alphabetic)
}

/// The text in the quotes at the start, and what follows them. After a letter, `'` is an apostrophe.
pub fn quotation(text: &str, previous: Option<char>) -> Option<(&str, &str)> {
    let (opening, closing) = QUOTES.into_iter().find(|(opening, _)| text.starts_with(*opening))?;
    if opening == '\''
        && previous.is_some_and(|previous| previous.is_alphanumeric() || previous == '\'')
    {
        return None;
    }
    text[opening.len_utf8()..].split_once(closing)
}

fn plain_letter(letter: char) -> char {
    const FULL_WIDTH_OFFSET: u32 = 0xFEE0;
    const LETTERS: &[u8] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";
    match letter {
        '！'..='～' => char::from_u32(letter as u32 - FULL_WIDTH_OFFSET).unwrap_or(letter),
        // Unicode has the alphabet in 13 fonts for mathematics, and the italic h elsewhere.
        '𝐀'..='𝚣' => LETTERS[(letter as usize - '𝐀' as usize) % LETTERS.len()].into(),
        'ℎ' => 'h',
        '’' | '′' => '\'',
        '。' => '.',
        _ if letter.is_whitespace() => ' ',
        _ => letter,
    }
}

/// Writes the raised or lowered letters at the start of a text, and returns what follows them.
fn script<'a>(text: &'a str, sign: char, alphabet: &str, plain: &mut String) -> &'a str {
    let rest = text.trim_start_matches(|letter| alphabet.contains(letter));
    let letters = text[..text.len() - rest.len()].chars().filter_map(|letter| {
        SCRIPTS.chars().nth(alphabet.chars().position(|other| other == letter)?)
    });
    *plain += &format!("{sign}{{{}}}", String::from_iter(letters));
    rest
}

/// Writes the LaTeX command that a backslash has begun, and returns what follows it.
fn command<'a>(text: &'a str, plain: &mut String) -> &'a str {
    let letters =
        text.len() - text.trim_start_matches(|letter: char| letter.is_ascii_alphabetic()).len();
    let (name, rest) = text.split_at(letters.max(text.ceil_char_boundary(1)));
    if let Some((sign, ..)) = SIGNS.iter().find(|(.., commands)| commands.contains(&name)) {
        *plain += sign;
        return if name == "not" { rest.trim_start() } else { rest };
    }
    let (first, after_one) = argument(rest);
    if FONTS.contains(&name) {
        *plain += &respelled(first).0;
    } else if TYPEWRITERS.contains(&name) {
        *plain += &in_quotes(&first.replace('\\', ""));
    } else if name == "hspace" {
        plain.push(' ');
    } else if ["frac", "dfrac"].contains(&name) {
        let (second, after_two) = argument(after_one);
        *plain += &fraction(first, second);
        return after_two;
    } else {
        // The parser refuses a command that is left.
        *plain += &format!("{}{name}", if WORDS.contains(&name) { " " } else { "\\" });
        return rest;
    }
    after_one
}

/// What is in the braces at the start of a text, or else its first letter, and what follows that.
fn argument(text: &str) -> (&str, &str) {
    let text = text.trim_start();
    in_braces(text).unwrap_or_else(|| text.split_at(text.ceil_char_boundary(1)))
}

/// What is in the braces that a text starts with, and what follows them.
pub fn in_braces(text: &str) -> Option<(&str, &str)> {
    let mut depth = 0;
    for (place, letter) in text.char_indices().take_while(|_| text.starts_with('{')) {
        depth += i32::from(letter == '{') - i32::from(letter == '}');
        if depth == 0 {
            return Some((&text[1..place], &text[place + 1..]));
        }
    }
    None
}
