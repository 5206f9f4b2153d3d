//! A package's `problem.yaml`, and the files in which DOMjudge keeps its time limit.

use crate::base::error::{Error, Result};
use crate::base::limits::{megabytes_from, time_from, Limits};
use crate::base::text::{one_line, read_file};
use crate::catalog::case_files::entries;
use crate::catalog::yaml::Yaml;
use crate::problem::{Constants, Scoring, Stated};
use std::path::{Path, PathBuf};
use std::time::Duration;

pub const FILE_NAME: &str = "problem.yaml";

/// The memory limit that the format calls a typical default.
const USUAL_MEGABYTES: u64 = 2048;
/// A legacy package's time limit is this many times the slowest accepted run, unless it says
/// otherwise.
const LEGACY_MULTIPLIER: f64 = 5.0;
const MULTIPLIER: f64 = 2.0;

/// The settings of one package.
pub struct Config {
    folder: PathBuf,
    values: Yaml,
    /// The words of `type` and of the legacy `validation`, which have none in common.
    kinds: Vec<String>,
}

impl Config {
    pub fn read(folder: &Path) -> Result<Config> {
        let values = Yaml::read(&folder.join(FILE_NAME))?;
        let kinds = ["type", "validation"].iter().filter_map(|key| values.get(key));
        Ok(Config { folder: folder.into(), kinds: kinds.flat_map(Yaml::words).collect(), values })
    }

    pub fn is_legacy(&self) -> bool {
        self.values.text_of("problem_format_version").is_none_or(|name| name.starts_with("legacy"))
    }

    fn is(&self, kind: &str) -> bool {
        self.kinds.iter().any(|own| own == kind)
    }

    pub fn is_interactive(&self) -> bool {
        self.is("interactive")
    }

    pub fn has_output_validator(&self) -> bool {
        let folders = ["output_validator", "output_validators"].map(|name| self.folder.join(name));
        self.is("custom") || (!self.is_legacy() && folders.iter().any(|folder| folder.is_dir()))
    }

    pub fn scoring(&self) -> Scoring {
        let may_give_points = !self.is_legacy() && self.has_output_validator();
        if self.is("score") || (self.is("scoring") && may_give_points) {
            Scoring::ByValidator
        } else if self.is("scoring") {
            Scoring::ByCases
        } else {
            Scoring::PassFail
        }
    }

    /// What keeps the judge from giving any verdict, in words that can follow "it".
    pub fn obstacle(&self) -> Option<String> {
        if self.is("multi-pass") {
            return Some("runs each program in several passes".into());
        }
        self.is("submit-answer").then(|| "takes answers, and not a program".into())
    }

    /// The problem's title, in English where there is a choice. A legacy package may have it only
    /// in its statement.
    pub fn title(&self) -> Option<String> {
        let Some(name) = self.values.get("name") else { return self.title_in_statement() };
        let first = name.entries.first().map(|(_language, title)| title);
        name.get("en").or(first).unwrap_or(name).text().map(one_line)
    }

    fn title_in_statement(&self) -> Option<String> {
        let mut files = entries(&self.folder.join("problem_statement"), Path::is_file).ok()?;
        files.retain(|file| file.name.starts_with("problem.") && file.name.ends_with(".tex"));
        files.sort_by_key(|file| !["problem.tex", "problem.en.tex"].contains(&&*file.name));
        let text = read_file(&files.first()?.path).ok()?;
        let plain = text.lines().find_map(|line| line.strip_prefix("%% plainproblemname:"));
        let line = text.split_once(r"\problemname{").and_then(|(_, rest)| rest.lines().next());
        plain.or_else(|| Some(line?.rsplit_once('}')?.0)).map(one_line)
    }

    /// The flags that a legacy package gives its output validator on every case.
    pub fn validator_flags(&self) -> Vec<String> {
        self.values.get("validator_flags").map_or(Vec::new(), Yaml::words)
    }

    /// The package's constants. One with variants is named as `name.variant`, and its variant
    /// `value` as `name` too.
    pub fn constants(&self) -> Constants {
        let mut all = Vec::new();
        for (name, constant) in self.values.get("constants").iter().flat_map(|map| &map.entries) {
            let value = constant.get("value").unwrap_or(constant);
            all.extend([(name.clone(), value), (format!("{name}.value"), value)]);
            all.extend(
                constant.entries.iter().map(|(variant, own)| (format!("{name}.{variant}"), own)),
            );
        }
        let texts = all.into_iter().map(|(name, value)| (name, value.text().unwrap_or("").into()));
        Constants(texts.collect())
    }

    /// The package's limits. Where no time limit is stated, a usual one stands in until it has been
    /// worked out.
    pub fn limits(&self) -> Result<Stated> {
        Ok(Stated::plain(Limits {
            time: self.stated_time()?.unwrap_or(Stated::DEFAULT.limits.time),
            megabytes: self.limit(&["memory"], megabytes_from)?.unwrap_or(USUAL_MEGABYTES),
        }))
    }

    /// The multiplier and the resolution to work out a time limit with, if none is stated.
    pub fn time_rule(&self) -> Result<Option<(f64, Duration)>> {
        if self.stated_time()?.is_some() {
            return Ok(None);
        }
        let factor = |number: f64| (1.0..=1000.0).contains(&number).then_some(number);
        let multiplier = if self.is_legacy() {
            self.limit(&["time_multiplier"], factor)?.unwrap_or(LEGACY_MULTIPLIER)
        } else {
            self.limit(&["time_multipliers", "ac_to_time_limit"], factor)?.unwrap_or(MULTIPLIER)
        };
        let resolution = self.limit(&["time_resolution"], time_from)?;
        Ok(Some((multiplier, resolution.unwrap_or(Duration::from_secs(1)))))
    }

    fn stated_time(&self) -> Result<Option<Duration>> {
        if let Some(time) = self.limit(&["time_limit"], time_from)? {
            return Ok(Some(time));
        }
        for (name, key) in [(".timelimit", ""), ("domjudge-problem.ini", "timelimit")] {
            let path = self.folder.join(name);
            let text = if path.is_file() { read_file(&path)? } else { continue };
            let Some(value) = text.trim().lines().find_map(|line| line.trim().strip_prefix(key))
            else {
                continue;
            };
            let seconds = value.trim_matches([' ', '\t', '=', '\'', '"']).parse().ok();
            let mistake = || {
                Error(format!("the time limit in {} must be a number of seconds", path.display()))
            };
            return seconds.and_then(time_from).map(Some).ok_or_else(mistake);
        }
        Ok(None)
    }

    /// The number that these keys lead to below `limits`, if `convert` takes it.
    fn limit<T>(&self, keys: &[&str], convert: impl Fn(f64) -> Option<T>) -> Result<Option<T>> {
        let mut path = ["limits"].iter().chain(keys);
        let value = path.try_fold(&self.values, |map, key| map.get(key));
        let Some(text) = value.and_then(Yaml::text) else { return Ok(None) };
        text.parse().ok().and_then(convert).map(Some).ok_or_else(|| {
            let file = self.folder.join(FILE_NAME);
            Error(format!(
                "{text:?} is no value for limits.{} in {}",
                keys.join("."),
                file.display()
            ))
        })
    }
}
