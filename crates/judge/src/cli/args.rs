//! One command's arguments, sorted by kind.

use super::{Command, Flag};
use crate::base::error::{bail, Error, Result};
use crate::base::limits::time_from;
use std::collections::VecDeque;
use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

pub struct Args {
    of: &'static Command,
    /// Each is removed as it is used.
    pub plain: VecDeque<OsString>,
    pub flags: Vec<(&'static str, OsString)>,
    pub after_dashes: Option<Vec<OsString>>,
}

impl Args {
    pub(super) fn parse(of: &'static Command, words: Vec<OsString>) -> Result<Args> {
        let mut args = Args { of, plain: VecDeque::new(), flags: Vec::new(), after_dashes: None };
        let mut words = words.into_iter();
        while let Some(word) = words.next() {
            let text = match word.to_str().filter(|text| text.starts_with('-') && *text != "-") {
                Some("--") => {
                    args.after_dashes = Some(words.by_ref().collect());
                    continue;
                }
                Some(text) => text,
                None => {
                    args.plain.push_back(word);
                    continue;
                }
            };
            let (name, attached) =
                text.split_once('=').map_or((text, None), |(name, it)| (name, Some(it.into())));
            let Some(flag) = of.all_flags().find(|flag| flag.name == name) else {
                let valid: Vec<&str> =
                    of.all_flags().map(|flag| flag.name).chain(["--help"]).collect();
                bail!("unknown flag {name:?}; `judge {}` takes: {}", of.name, valid.join(", "));
            };
            if flag.value.is_empty() {
                if attached.is_some() {
                    bail!("{name} takes no value here");
                }
                args.flags.push((flag.name, OsString::new()));
                continue;
            }
            let is_value =
                |word: &OsString| !word.is_empty() && !word.as_encoded_bytes().starts_with(b"--");
            match attached.or_else(|| words.next()).filter(is_value) {
                None => bail!("{name} needs a value"),
                Some(_) if args.word(flag).is_some() => bail!("{name} is given twice"),
                Some(value) => args.flags.push((flag.name, value)),
            }
        }
        Ok(args)
    }

    /// Refuses what no one has taken.
    pub fn finish(&self) -> Result<()> {
        match (self.plain.front(), &self.after_dashes) {
            (Some(extra), _) => Err(self.misuse(&format!("unexpected argument {extra:?}"))),
            (None, Some(_)) => Err(self.misuse("this command takes nothing after --")),
            (None, None) => Ok(()),
        }
    }

    pub fn misuse(&self, fault: &str) -> Error {
        Error(format!("{fault}\nusage: {}", self.of.usage()))
    }

    fn word(&self, flag: &Flag) -> Option<&OsString> {
        self.flags.iter().find(|(name, _)| *name == flag.name).map(|(_, value)| value)
    }

    pub fn has(&self, flag: &Flag) -> bool {
        self.word(flag).is_some()
    }

    pub fn path(&self, flag: &Flag) -> Option<PathBuf> {
        self.word(flag).map(PathBuf::from)
    }

    pub fn value<T>(
        &self,
        flag: &Flag,
        rule: &str,
        parse: fn(&str) -> Option<T>,
    ) -> Result<Option<T>> {
        let Some(word) = self.word(flag) else { return Ok(None) };
        match word.to_str().and_then(parse) {
            None => bail!("{} takes {rule}, not {word:?}", flag.name),
            value => Ok(value),
        }
    }

    pub fn count(&self, flag: &Flag) -> Result<Option<usize>> {
        self.value(flag, "a whole number from 1 up", |text| {
            text.parse().ok().filter(|&count| count > 0)
        })
    }

    pub fn seconds(&self, flag: &Flag) -> Result<Option<Duration>> {
        self.value(flag, "a number of seconds from 0.001 to 86400", |text| {
            time_from(text.parse().ok()?)
        })
    }

    pub fn seed(&self) -> Result<Option<u64>> {
        self.value(&super::flags::SEED, "a whole number from 0 to 2^64 - 1", |text| {
            text.parse().ok()
        })
    }
}
