//! Users' text: reading it, and the one step that cleans it, wherever it comes from.

use super::error::{Context, Result};
use std::fs::File;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::{self, ErrorKind, Read};
use std::path::Path;

/// The most bytes of an input, an answer or a source that the judge reads.
pub const MOST_TEXT_BYTES: u64 = 64 << 20;

/// An error that blames a file's content, and not the reading of it. Its kind is `InvalidData`.
fn refusal(cause: &str) -> io::Error {
    io::Error::new(ErrorKind::InvalidData, cause)
}

pub fn too_long() -> io::Error {
    refusal(&format!("it is over {} MiB", MOST_TEXT_BYTES >> 20))
}

/// Reads the bytes of a text file, in any encoding that keeps ASCII as it is.
pub fn read_bytes(source: impl Read) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    if source.take(MOST_TEXT_BYTES + 1).read_to_end(&mut bytes)? as u64 > MOST_TEXT_BYTES {
        return Err(too_long());
    }
    if let [0xFF, 0xFE, ..] | [0xFE, 0xFF, ..] | [1..=0x7F, 0, _, 0, ..] = bytes[..] {
        return Err(refusal(
            "it is UTF-16, as PowerShell's > saves text, not UTF-8. Save it as UTF-8: in \
             PowerShell, write | Out-File -Encoding utf8 FILE in place of > FILE",
        ));
    }
    Ok(bytes)
}

pub fn read(source: impl Read) -> io::Result<String> {
    let text = String::from_utf8(read_bytes(source)?);
    Ok(clean(text.map_err(|_| refusal("it is not UTF-8 text; save it as UTF-8"))?))
}

pub fn read_file(path: &Path) -> Result<String> {
    File::open(path).and_then(read).context(format!("cannot read {}", path.display()))
}

pub fn lossy(bytes: Vec<u8>) -> String {
    String::from_utf8(bytes).unwrap_or_else(|bad| String::from_utf8_lossy(bad.as_bytes()).into())
}

/// Undoes what editors and web pages do to a case. Plain spaces and blank lines stay, since only a
/// validator can tell whether they matter.
pub fn clean(text: String) -> String {
    let mut text = with_unix_line_ends(text);
    if !text.is_empty() && !text.ends_with('\n') {
        text.push('\n');
    }
    const INVISIBLE: [char; 2] = ['\u{FEFF}', '\u{200B}'];
    if !text.is_ascii() {
        text.retain(|letter| !INVISIBLE.contains(&letter));
        if text.contains('\u{A0}') {
            let lines = text.lines().map(|line| line.trim_end_matches('\u{A0}'));
            text = lines.map(|line| line.replace('\u{A0}', " ") + "\n").collect();
        }
    }
    text
}

/// Turns every line end into LF. It works in place, since a case can be large.
pub fn with_unix_line_ends(text: String) -> String {
    if !text.contains('\r') {
        return text;
    }
    let mut bytes = text.into_bytes();
    let mut previous = 0;
    bytes.retain_mut(|byte| {
        let is_second_of_pair = std::mem::replace(&mut previous, *byte) == b'\r' && *byte == b'\n';
        if *byte == b'\r' {
            *byte = b'\n';
        }
        !is_second_of_pair
    });
    lossy(bytes)
}

/// A hash of a value that is the same on every run of one build of the judge.
pub fn fingerprint(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

/// A sorting key that puts `case-2` before `case-10`.
pub fn natural_order(name: &str) -> Vec<(usize, Vec<u8>)> {
    let runs = name.as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit());
    runs.map(|run| (if run[0].is_ascii_digit() { run.len() } else { usize::MAX }, run.to_vec()))
        .collect()
}

/// Puts this many spaces before each line of a text.
pub fn indented(text: &str, spaces: usize) -> String {
    text.lines().map(|line| format!("{:spaces$}{line}\n", "")).collect()
}

/// `count` and its noun, in the plural where needed.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// The start of a text in quotes, for a message.
pub fn quoted(text: &str) -> String {
    const LETTERS: usize = 40;
    let dots = if text.chars().nth(LETTERS).is_some() { "..." } else { "" };
    format!("{:?}{dots}", format!("{text:.LETTERS$}"))
}

/// A text from outside as one line, with nothing that could disturb a terminal or a compiler.
pub fn one_line(text: &str) -> String {
    let words: Vec<&str> = text.split(is_a_gap).filter(|word| !word.is_empty()).collect();
    words.join(" ")
}

fn is_a_gap(letter: char) -> bool {
    // Rust refuses these in a comment, since they change the order in which it is shown.
    let turns_text = matches!(letter, '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}');
    letter.is_whitespace() || letter.is_control() || turns_text
}

/// A path as seen from the current folder, where it is inside that.
pub fn short_path(path: &Path) -> String {
    let here = std::env::current_dir().unwrap_or_default();
    let short = path.strip_prefix(here).or(path.strip_prefix(".")).unwrap_or(path);
    if short.as_os_str().is_empty() {
        return ".".into();
    }
    short.display().to_string()
}

/// How many columns a character takes on a terminal.
pub fn columns_of(letter: char) -> usize {
    let is_wide = matches!(letter, '\u{1100}'..='\u{115F}' | '\u{2E80}'..='\u{D7A3}' | '\u{F900}'..='\u{FF60}' | '\u{1F300}'..);
    1 + usize::from(is_wide)
}

/// How many columns a text takes on a terminal, where Hangul takes two and a colour code none.
pub fn columns(text: &str) -> usize {
    let mut pieces = text.split('\x1b');
    let first = pieces.next().into_iter();
    let visible = first
        .chain(pieces.map(|piece| piece.split_once('m').map_or(piece, |(_code, after)| after)));
    visible.flat_map(str::chars).map(columns_of).sum()
}
