//! A problem folder's `metadata.yaml`: as much of YAML as such files use.

use crate::base::error::{Context, Error, Result};
use crate::base::escape::unquote;
use crate::base::limits::{megabytes_from, time_from, Limits};
use crate::base::text::{lossy, read_bytes};
use crate::problem::{parse_tolerance, Stated};
use std::collections::HashMap;
use std::fs::File;
use std::path::{Path, PathBuf};

pub const FILE_NAME: &str = "metadata.yaml";

pub const TITLE: &str = "title";
pub const LINK: &str = "externalLink";
pub const TIME_LIMIT: &str = "timeLimitMs";
pub const MEMORY_LIMIT: &str = "memoryLimitMb";
pub const IS_SPECIAL_JUDGE: &str = "isSpecialJudge";
pub const IS_OUTPUT_ONLY: &str = "outputOnly";
pub const IS_INTERACTIVE: &str = "isInteractive";
const TOLERANCE: &str = "tolerance";

/// The file's values. It is empty where there is no such file.
pub struct Metadata {
    path: PathBuf,
    /// A key one level down is `parent/key`.
    values: HashMap<String, String>,
}

impl Metadata {
    pub fn read(folder: &Path) -> Result<Metadata> {
        let path = folder.join(FILE_NAME);
        if !path.exists() {
            return Ok(Metadata { path, values: HashMap::new() });
        }
        let bytes = File::open(&path).and_then(read_bytes);
        let text = lossy(bytes.context(format!("cannot read {}", path.display()))?);
        Ok(Metadata { path, values: values_in(text.trim_start_matches('\u{FEFF}')) })
    }

    /// An empty value is none.
    pub fn get(&self, key: &str) -> Option<&str> {
        self.values.get(key).map(String::as_str).filter(|value| !value.is_empty())
    }

    pub fn is_set(&self, key: &str) -> bool {
        self.get(key).is_some_and(|value| value.eq_ignore_ascii_case("true"))
    }

    /// The tag, such as `cpp14`, that a file is pinned to.
    pub fn language_of(&self, file_name: &str) -> Option<&str> {
        self.get(&format!("codes/{file_name}"))
    }

    pub fn limits(&self) -> Option<Result<Stated>> {
        let time = self.limit(TIME_LIMIT);
        let memory = self.limit(MEMORY_LIMIT);
        time.or(memory)?;
        let limits = parse_limits(time, memory).map(Stated::plain);
        Some(limits.ok_or_else(|| self.mistake("timeLimitMs and memoryLimitMb", "numbers")))
    }

    /// A limit of 0 stands for none.
    fn limit(&self, key: &str) -> Option<&str> {
        self.get(key).filter(|value| value.parse() != Ok(0.0))
    }

    pub fn tolerance(&self) -> Option<Result<f64>> {
        let error = parse_tolerance(self.get(TOLERANCE)?);
        Some(error.ok_or_else(|| self.mistake(TOLERANCE, "a number such as 1e-6")))
    }

    fn mistake(&self, keys: &str, wanted: &str) -> Error {
        Error(format!("{keys} in {} must be {wanted}", self.path.display()))
    }
}

fn parse_limits(milliseconds: Option<&str>, megabytes: Option<&str>) -> Option<Limits> {
    let mut limits = Stated::DEFAULT.limits;
    if let Some(text) = milliseconds {
        limits.time = time_from(text.parse::<f64>().ok()? / 1000.0)?;
    }
    if let Some(text) = megabytes {
        limits.megabytes = megabytes_from(text.parse().ok()?)?;
    }
    Some(limits)
}

fn values_in(text: &str) -> HashMap<String, String> {
    let mut values = HashMap::new();
    let mut parent = "";
    for line in text.split(['\n', '\r']).filter(|line| !line.starts_with('#')) {
        let Some((key, value)) = line.split_once(':') else { continue };
        if line.starts_with([' ', '\t']) {
            values.insert(format!("{parent}/{}", scalar(key)), scalar(value));
        } else {
            parent = key.trim();
            values.insert(parent.to_string(), scalar(value));
        }
    }
    values
}

/// A value on one line, without its quotes or its comment.
fn scalar(text: &str) -> String {
    let text = text.trim();
    if let Some((value, _)) = text.strip_prefix('"').and_then(unquote) {
        return value;
    }
    if let Some(inside) = text.strip_prefix('\'') {
        return single_quoted(inside);
    }
    text.split(" #").next().unwrap_or_default().trim_end().into()
}

/// Its only escape is a doubled quote.
fn single_quoted(inside: &str) -> String {
    let mut letters = inside.chars().peekable();
    let mut value = String::new();
    while let Some(letter) = letters.next() {
        if letter == '\'' && letters.next_if_eq(&'\'').is_none() {
            break;
        }
        value.push(letter);
    }
    value
}
