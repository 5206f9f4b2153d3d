//! Reading the user's text files.

use std::io::{self, ErrorKind, Read};

const MAX_BYTES: u64 = 64 << 20;

/// Reads text and cleans it. An error of kind `InvalidData` blames the content, not the reading.
pub fn read(source: impl Read) -> io::Result<String> {
    let refusal = |cause: &str| io::Error::new(ErrorKind::InvalidData, cause);
    let mut bytes = Vec::new();
    if source.take(MAX_BYTES + 1).read_to_end(&mut bytes)? as u64 > MAX_BYTES {
        return Err(refusal("it is over 64 MiB"));
    }
    let text = String::from_utf8(bytes).map_err(|_| refusal("it is not UTF-8 text"))?;
    Ok(with_unix_line_ends(without_bom(&text)))
}

pub fn without_bom(text: &str) -> &str {
    text.strip_prefix('\u{FEFF}').unwrap_or(text)
}

pub fn with_unix_line_ends(text: &str) -> String {
    match text.contains('\r') {
        true => text.replace("\r\n", "\n").replace('\r', "\n"),
        false => text.to_string(),
    }
}

/// `count` and its noun, in the plural where needed.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
