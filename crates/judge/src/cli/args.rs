//! One command's arguments, sorted by kind.

use super::flags::{Flag, SEED};
use crate::base::error::{bail, Error, Result};
use crate::base::limits::time_from;
use std::collections::VecDeque;
use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

/// What a command takes.
#[derive(Clone, Copy)]
pub struct Signature {
    pub name: &'static str,
    pub operands: &'static str,
    pub flags: &'static [&'static [Flag]],
}

impl Signature {
    pub fn usage(self) -> String {
        format!("judge {} {} [FLAGS]", self.name, self.operands)
    }

    pub fn all_flags(self) -> impl Iterator<Item = &'static Flag> {
        self.flags.iter().copied().flatten()
    }
}

/// The words after a command's name.
pub struct Args {
    command: Signature,
    /// The words that are no flags. Each is removed as it is used.
    pub plain: VecDeque<OsString>,
    /// The flags that were given, each with its value. A switch has an empty value.
    pub flags: Vec<(&'static str, OsString)>,
    pub after_dashes: Option<Vec<OsString>>,
}

impl Args {
    pub(super) fn parse(command: Signature, words: Vec<OsString>) -> Result<Args> {
        let mut args =
            Args { command, plain: VecDeque::new(), flags: Vec::new(), after_dashes: None };
        let mut words = words.into_iter();
        while let Some(word) = words.next() {
            match word.to_str() {
                Some("--") => args.after_dashes = Some(words.by_ref().collect()),
                Some(text) if text.starts_with('-') && text != "-" => {
                    args.add_flag(text, &mut words)?
                }
                _ => args.plain.push_back(word),
            }
        }
        Ok(args)
    }

    /// Adds a flag. `text` is `--name=value`, or else `--name` with any value next among the words.
    fn add_flag(&mut self, text: &str, words: &mut impl Iterator<Item = OsString>) -> Result<()> {
        let (name, attached) = match text.split_once('=') {
            Some((name, value)) => (name, Some(OsString::from(value))),
            None => (text, None),
        };
        let flag = self.find_flag(name)?;
        if flag.is_switch() {
            if attached.is_some() {
                bail!("{name} takes no value here");
            }
            self.flags.push((flag.name, OsString::new()));
            return Ok(());
        }
        let value = attached.or_else(|| words.next()).unwrap_or_default();
        if value.is_empty() || value.as_encoded_bytes().starts_with(b"--") {
            bail!("{name} needs a value");
        } else if self.has(flag) {
            bail!("{name} is given twice");
        }
        self.flags.push((flag.name, value));
        Ok(())
    }

    fn find_flag(&self, name: &str) -> Result<&'static Flag> {
        if let Some(flag) = self.command.all_flags().find(|flag| flag.name == name) {
            return Ok(flag);
        }
        let valid: Vec<&str> = self.command.all_flags().map(|flag| flag.name).collect();
        bail!(
            "unknown flag {name:?}; `judge {}` takes: {}, --help",
            self.command.name,
            valid.join(", ")
        )
    }

    /// Takes the next word that is no flag.
    pub fn take_word(&mut self) -> Option<String> {
        Some(self.plain.pop_front()?.to_string_lossy().into_owned())
    }

    pub fn take_words(&mut self) -> Vec<String> {
        std::iter::from_fn(|| self.take_word()).collect()
    }

    /// Fails if any word is left that the command has not taken.
    pub fn finish(&self) -> Result<()> {
        if let Some(extra) = self.plain.front() {
            return Err(self.misuse(&format!("unexpected argument {extra:?}")));
        } else if self.after_dashes.is_some() {
            return Err(self.misuse("this command takes nothing after --"));
        }
        Ok(())
    }

    pub fn misuse(&self, fault: &str) -> Error {
        Error(format!("{fault}\nusage: {}", self.command.usage()))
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

    /// The parsed value of a flag, if it was given. `rule` tells the user what `parse` takes.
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
        self.value(&SEED, "a whole number from 0 to 2^64 - 1", |text| text.parse().ok())
    }
}
