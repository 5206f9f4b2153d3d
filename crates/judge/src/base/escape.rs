//! Strings in double quotes, with the backslash escapes of JSON and of YAML.

/// Reads a string from just after its opening quote. Returns its value, and what follows the
/// closing quote.
pub fn unquote(mut rest: &str) -> Option<(String, &str)> {
    let mut value = String::new();
    loop {
        let plain = rest.bytes().position(|byte| byte == b'"' || byte == b'\\')?;
        value += &rest[..plain];
        let is_end = rest.as_bytes()[plain] == b'"';
        rest = &rest[plain + 1..];
        if is_end {
            return Some((value, rest));
        }
        value.push(escaped(&mut rest)?);
    }
}

/// Puts a text in quotes, with escapes. It must have no control characters.
pub fn quote(text: &str) -> String {
    format!("\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\""))
}

/// Reads the escape that follows a backslash.
fn escaped(rest: &mut &str) -> Option<char> {
    let letter = rest.chars().next()?;
    *rest = &rest[letter.len_utf8()..];
    let code = match letter {
        'x' => hexadecimal(rest, 2)?,
        'u' => utf_16(rest)?,
        'U' => hexadecimal(rest, 8)?,
        'b' => 0x8,
        'f' => 0xC,
        'n' => '\n'.into(),
        'r' => '\r'.into(),
        't' => '\t'.into(),
        '_' => '\u{A0}'.into(),
        other => other.into(),
    };
    Some(char::from_u32(code).unwrap_or(char::REPLACEMENT_CHARACTER))
}

/// Reads the code of a `\u` escape. A character beyond 16 bits takes two of them.
fn utf_16(rest: &mut &str) -> Option<u32> {
    let first = hexadecimal(rest, 4)?;
    let Some(mut after) = rest.strip_prefix("\\u") else { return Some(first) };
    let second = hexadecimal(&mut after, 4)?;
    match char::decode_utf16([first as u16, second as u16]).next()? {
        Ok(letter) if letter.len_utf16() == 2 => {
            *rest = after;
            Some(letter.into())
        }
        _ => Some(first),
    }
}

fn hexadecimal(rest: &mut &str, length: usize) -> Option<u32> {
    let (digits, after) = rest.split_at_checked(length)?;
    *rest = after;
    u32::from_str_radix(digits, 16).ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn escapes_are_read() {
        for (text, value) in [
            (r#"a\"b\\c\/\n" rest"#, Some("a\"b\\c/\n")),
            (r#"\uBCC4\uBCC4 \x41\U0001F600" rest"#, Some("별별 A😀")),
            (r#"\ud83d\ude00 \ud83d\u0041" rest"#, Some("😀 \u{FFFD}A")),
            (r#"\u12" rest"#, None),
            (r#"never closed\""#, None),
        ] {
            assert_eq!(unquote(text), value.map(|value| (value.into(), " rest")), "{text}");
        }
    }
}
