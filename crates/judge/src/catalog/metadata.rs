//! A problem folder's `metadata.yaml`.

use super::yaml::Yaml;
use crate::base::error::{Error, Result};
use crate::base::limits::{megabytes_from, time_from, Limits};
use crate::problem::{parse_tolerance, Stated};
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

/// The values of a `metadata.yaml`. There are none where there is no such file.
pub struct Metadata {
    path: PathBuf,
    values: Yaml,
}

impl Metadata {
    pub fn read(folder: &Path) -> Result<Metadata> {
        let path = folder.join(FILE_NAME);
        Ok(Metadata { values: Yaml::read(&path)?, path })
    }

    /// The value of a key. An empty value counts as none.
    pub fn get(&self, key: &str) -> Option<&str> {
        self.values.text_of(key)
    }

    pub fn is_set(&self, key: &str) -> bool {
        self.get(key).is_some_and(|value| value.eq_ignore_ascii_case("true"))
    }

    /// The tag, such as `cpp14`, that a file is pinned to.
    pub fn language_of(&self, file_name: &str) -> Option<&str> {
        self.values.get("codes")?.text_of(file_name)
    }

    pub fn limits(&self) -> Option<Result<Stated>> {
        let time = self.limit(TIME_LIMIT);
        let memory = self.limit(MEMORY_LIMIT);
        time.or(memory)?;
        let limits = parse_limits(time, memory).map(Stated::plain);
        Some(limits.ok_or_else(|| self.mistake("timeLimitMs and memoryLimitMb", "numbers")))
    }

    /// The text of a limit. A limit of 0 counts as none.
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
