//! Finds a language by a file's ending, by its name or by its command.

use super::languages::LANGUAGES;
use super::tools::Tool;
use super::Language;
use crate::base::error::{bail, Result};
use std::ffi::OsStr;
use std::path::Path;

impl Language {
    pub fn of_file(path: &Path) -> Result<&'static Language> {
        if let Some(language) =
            LANGUAGES.iter().find(|language| language.extension_of(path).is_some())
        {
            return Ok(language);
        }
        let mut known: Vec<&str> =
            LANGUAGES.iter().flat_map(|language| language.extensions).copied().collect();
        known.dedup();
        bail!(
            "cannot tell the language of {}; the endings are .{}\n\
             To run anything else, end the line with `-- COMMAND ARGS...`.",
            path.display(),
            known.join(" .")
        );
    }

    /// Finds a language by its name or an alias. A version at the name's end is ignored.
    fn named(name: &str) -> Option<&'static Language> {
        let alias = without_version(name).to_lowercase();
        LANGUAGES.iter().find(|language| {
            language.aliases.contains(&&*alias) || language.name.eq_ignore_ascii_case(&alias)
        })
    }

    /// A name for each language, as `--language` takes it.
    pub fn names() -> Vec<&'static str> {
        LANGUAGES.iter().map(|language| language.aliases[0]).collect()
    }

    /// The language that a command interprets, so that `-- pypy3 a.py` gets its allowance too.
    pub fn of_command(command: &OsStr) -> Option<&'static Language> {
        let language = Language::named(Path::new(command).file_stem()?.to_str()?)?;
        (!language.is_native()).then_some(language)
    }

    /// PyPy in place of CPython, where this machine has it.
    pub fn preferring_pypy(&'static self) -> &'static Language {
        let pypy = Language::named("pypy").expect("it is in the table");
        if self.is_python() && Tool::is_in_sight(pypy) {
            return pypy;
        }
        self
    }

    /// The first language with the same file endings, which can run this one's files too: CPython,
    /// for PyPy.
    pub fn stand_in(&self) -> &'static Language {
        let alike = LANGUAGES.iter().find(|other| other.extensions == self.extensions);
        alike.expect("it is alike itself")
    }
}

fn without_version(name: &str) -> &str {
    name.trim_end_matches(|letter: char| letter.is_ascii_digit())
}

/// A language as `--language` or a problem folder names it: `pypy3`, or `cpp17` with its standard.
#[derive(Clone)]
pub struct Tag {
    pub language: &'static Language,
    /// The compiler's flag for the standard or edition.
    pub dialect: Option<String>,
}

impl Tag {
    pub fn parse(name: &str) -> Option<Tag> {
        let language = Language::named(name)?;
        let version = &name[without_version(name).len()..];
        let dialect = match language.dialects.prefix {
            Some(prefix) if !version.is_empty() => Some(format!("{prefix}{version}")),
            _ => None,
        };
        Some(Tag { language, dialect })
    }

    pub fn of_file(path: &Path) -> Result<Tag> {
        Ok(Tag { language: Language::of_file(path)?, dialect: None })
    }
}
