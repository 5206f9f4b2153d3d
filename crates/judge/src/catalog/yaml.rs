//! As much of YAML as `metadata.yaml` and a package's files use: maps, lists and texts, written as
//! indented blocks or in brackets. Whatever else a file holds is kept as text.

use crate::base::error::{Context, Result};
use crate::base::escape::unquote;
use crate::base::text::{lossy, read_bytes};
use std::fs::File;
use std::path::Path;

/// The deepest nesting that is parsed. What is deeper is kept as text.
const MOST_LEVELS: usize = 32;

/// A YAML value. One in brackets has its text too, since people write `title: [A]` and mean just
/// that.
#[derive(Clone, Default)]
pub struct Yaml {
    text: String,
    pub items: Vec<Yaml>,
    pub entries: Vec<(String, Yaml)>,
}

impl Yaml {
    /// Reads a file. The value is empty if there is no such file.
    pub fn read(path: &Path) -> Result<Yaml> {
        if !path.exists() {
            return Ok(Yaml::default());
        }
        let bytes = File::open(path).and_then(read_bytes);
        Ok(Yaml::parse(&lossy(bytes.context(format!("cannot read {}", path.display()))?)))
    }

    fn parse(text: &str) -> Yaml {
        let lines = text.trim_start_matches('\u{FEFF}').split(['\n', '\r']);
        let has_content = |line: &&str| {
            let line = line.trim();
            !line.is_empty() && !line.starts_with('#') && line != "---"
        };
        block(&lines.filter(has_content).collect::<Vec<_>>(), 0)
    }

    fn of_text(text: String) -> Yaml {
        Yaml { text, ..Yaml::default() }
    }

    /// The value of a key of this map.
    pub fn get(&self, key: &str) -> Option<&Yaml> {
        self.entries.iter().rfind(|(own, _)| own == key).map(|(_, value)| value)
    }

    /// The value as a text. An empty text counts as none.
    pub fn text(&self) -> Option<&str> {
        Some(&*self.text).filter(|text| !text.is_empty())
    }

    pub fn text_of(&self, key: &str) -> Option<&str> {
        self.get(key)?.text()
    }

    /// The items of a list, or else the words of a text.
    pub fn words(&self) -> Vec<String> {
        if self.items.is_empty() && !self.text.starts_with(['[', '{']) {
            return self.text.split_whitespace().map(String::from).collect();
        }
        self.items.iter().map(|item| item.text.clone()).collect()
    }
}

fn indent(line: &str) -> usize {
    line.len() - line.trim_start().len()
}

/// What follows the dash, if this line is an item of a list.
fn item(line: &str) -> Option<&str> {
    line.trim_start().strip_prefix('-').filter(|rest| rest.is_empty() || rest.starts_with(' '))
}

/// A map, a list or a text that takes these whole lines.
fn block(mut lines: &[&str], level: usize) -> Yaml {
    let first = lines.first().map_or("", |line| line.trim_start());
    let is_a_list = item(first).is_some();
    let has_keys = lines.iter().any(|line| line.contains(':')) && !first.starts_with(['[', '{']);
    if !(is_a_list || has_keys) || level > MOST_LEVELS {
        return inline(&lines.join("\n"));
    }
    let mut whole = Yaml::default();
    while let Some((head, rest)) = lines.split_first() {
        // A key's list need not be indented.
        let is_below =
            |line: &&&str| indent(line) > indent(head) || (!is_a_list && item(line).is_some());
        let below;
        (below, lines) = rest.split_at(rest.iter().take_while(is_below).count());
        if let Some(text) = item(head) {
            whole.items.push(value(text, below, level));
        } else if let Some((key, text)) = head.split_once(':') {
            whole.entries.push((scalar(key), value(text, below, level)));
        }
    }
    whole
}

/// The value that starts with this text after a key or a dash, and goes on in the lines below.
fn value(start: &str, below: &[&str], level: usize) -> Yaml {
    match without_comment(start).trim() {
        "" => block(below, level + 1),
        "|" | "|-" | ">" | ">-" => Yaml::of_text(plain(&below.join("\n"))),
        _ => inline(&[&[start], below].concat().join("\n")),
    }
}

fn inline(text: &str) -> Yaml {
    let mut rest = text.trim_start();
    let in_brackets = if rest.starts_with(['[', '{']) { flow(&mut rest, 0) } else { None };
    Yaml { text: scalar(text), ..in_brackets.unwrap_or_default() }
}

/// Takes one value that stands in brackets, or is a bracket itself.
fn flow(rest: &mut &str, level: usize) -> Option<Yaml> {
    skip_blanks(rest);
    let closing = match rest.chars().next()? {
        _ if level > MOST_LEVELS => return None,
        '[' => ']',
        '{' => '}',
        _ => return flow_scalar(rest, &[',', ']', '}']).map(Yaml::of_text),
    };
    *rest = &rest[1..];
    let mut whole = Yaml::default();
    loop {
        skip_blanks(rest);
        if let Some(after) = rest.strip_prefix(closing) {
            *rest = after;
            return Some(whole);
        } else if closing == ']' {
            whole.items.push(flow(rest, level + 1)?);
        } else {
            let key = flow_scalar(rest, &[':'])?;
            *rest = rest.trim_start().strip_prefix(':')?;
            whole.entries.push((key, flow(rest, level + 1)?));
        }
        skip_blanks(rest);
        if !rest.starts_with(closing) {
            *rest = rest.strip_prefix(',')?;
        }
    }
}

/// Takes a text in quotes, or else all up to one of these signs.
fn flow_scalar(rest: &mut &str, ends: &[char]) -> Option<String> {
    let text;
    (text, *rest) = quoted(rest).or_else(|| {
        let (text, after) = rest.split_at(rest.find(ends)?);
        Some((plain(text), after))
    })?;
    Some(text)
}

fn skip_blanks(rest: &mut &str) {
    *rest = rest.trim_start();
    while rest.starts_with('#') {
        *rest = rest.split_once('\n').map_or("", |(_, after)| after).trim_start();
    }
}

/// A text without its quotes or its comments.
fn scalar(text: &str) -> String {
    quoted(text.trim_start()).map_or_else(|| plain(text), |(value, _)| value)
}

fn plain(text: &str) -> String {
    let lines: Vec<&str> = text.trim().lines().map(|line| without_comment(line).trim()).collect();
    lines.join(" ")
}

fn without_comment(line: &str) -> &str {
    line.split(" #").next().unwrap_or_default()
}

/// The text in the quotes that come first, and what follows them.
fn quoted(text: &str) -> Option<(String, &str)> {
    if let Some(inside) = text.strip_prefix('"') {
        return unquote(inside);
    }
    // In single quotes, the only escape is a doubled one.
    let mut rest = text.strip_prefix('\'')?;
    let mut value = String::new();
    loop {
        let (piece, after) = rest.split_once('\'').unwrap_or((rest, ""));
        value += piece;
        let Some(after) = after.strip_prefix('\'') else { return Some((value, after)) };
        value.push('\'');
        rest = after;
    }
}

#[cfg(test)]
mod tests {
    use super::Yaml;

    #[test]
    fn a_list_is_the_same_however_it_is_written() {
        for text in [
            "a: tolerance 1e-6 # why",
            "a:\n  tolerance\n  1e-6\nb: c",
            "a: >\n  tolerance\n  1e-6",
            "a: [tolerance, \"1e-6\"] # why",
            "a: [ # why\n  'tolerance',\n  1e-6,\n  ]",
            "---\r\na:\r\n- tolerance\r\n# why\r\n- '1e-6'\r\nb: c",
            "b: c\na: # why\n\t- tolerance\n\t- 1e-6",
        ] {
            assert_eq!(
                Yaml::parse(text).get("a").unwrap().words(),
                ["tolerance", "1e-6"],
                "{text}"
            );
        }
        assert_eq!(Yaml::parse("a: []").get("a").unwrap().words(), [""; 0]);
    }

    #[test]
    fn maps_nest_and_a_text_may_look_like_anything() {
        for text in ["a:\n  b:\n    c: It's\n  d: 1", "a: {'d': [1], b: {c: 'It''s'}}"] {
            let yaml = Yaml::parse(text);
            assert_eq!(
                yaml.get("a").unwrap().get("b").unwrap().text_of("c"),
                Some("It's"),
                "{text}"
            );
        }
        for title in ["[A]", "[A] B: C", "{", "#1", "- 1"] {
            assert_eq!(Yaml::parse(&format!("t:{title}")).text_of("t"), Some(title));
        }
        assert!(Yaml::parse(&format!("t: {}", "[".repeat(100_000))).text_of("t").is_some());
    }
}
