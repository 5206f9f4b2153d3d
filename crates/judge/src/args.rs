//! The command line, from words to a typed [`Command`].

use crate::error::{bail, Error, Result};
use crate::help::{self, Manual};
use crate::limits::{parse_megabytes, parse_seconds, Overrides, MEGABYTES_RULE, SECONDS_RULE};
use crate::program::Source;
use crate::stress::Budget;
use std::collections::{HashMap, VecDeque};
use std::ffi::OsString;
use std::path::PathBuf;

pub enum Command {
    Print(String),
    List,
    Test(TestArgs),
    Stress(StressArgs),
    Generate { id: String, seed: Option<u64> },
    Validate { id: String, file: Option<PathBuf> },
    Explain { id: String, file: Option<PathBuf> },
}

pub struct TestArgs {
    pub id: Option<String>,
    pub program: Option<Source>,
    pub cases: Option<PathBuf>,
    pub overrides: Overrides,
}

pub struct StressArgs {
    pub id: String,
    pub program: Option<Source>,
    pub seed: Option<u64>,
    pub budget: Budget,
    pub save: Option<PathBuf>,
    pub helpers: Option<HelperFiles>,
    pub overrides: Overrides,
}

pub struct HelperFiles {
    pub generator: PathBuf,
    pub reference: PathBuf,
}

pub fn parse(arguments: Vec<OsString>) -> Result<Command> {
    let mut arguments = arguments.into_iter();
    let Some(name) = arguments.next() else {
        bail!("name a command\n\n{}", help::overview().trim_end());
    };
    let manual = match &*name.to_string_lossy() {
        "--version" | "-V" => {
            return Ok(Command::Print(format!("judge {}\n", env!("CARGO_PKG_VERSION"))))
        }
        "help" | "--help" | "-h" => {
            return Ok(Command::Print(match arguments.next() {
                Some(name) => help::find(&name.to_string_lossy())?.page(),
                None => help::overview(),
            }))
        }
        name => help::find(name)?,
    };
    let mut before_command = arguments.as_slice().iter().take_while(|word| *word != "--");
    if before_command.any(|word| word == "--help" || word == "-h") {
        return Ok(Command::Print(manual.page()));
    }
    let mut words = Words::sort(manual, arguments)?;
    let command = words.command()?;
    words.finish()?;
    Ok(command)
}

/// One command's arguments, sorted by kind. Each is removed as it is used.
struct Words {
    manual: &'static Manual,
    plain: VecDeque<OsString>,
    flags: HashMap<&'static str, OsString>,
    after_dashes: Option<Vec<OsString>>,
}

impl Words {
    fn sort(
        manual: &'static Manual,
        mut arguments: impl Iterator<Item = OsString>,
    ) -> Result<Words> {
        let mut words =
            Words { manual, plain: VecDeque::new(), flags: HashMap::new(), after_dashes: None };
        while let Some(word) = arguments.next() {
            match word.to_str().filter(|text| text.starts_with('-') && *text != "-") {
                None => words.plain.push_back(word),
                Some("--") => words.after_dashes = Some(arguments.by_ref().collect()),
                Some(text) => {
                    let (name, attached) = match text.split_once('=') {
                        Some((name, value)) => (name, Some(value.into())),
                        None => (text, None),
                    };
                    let flag = manual.flag(name)?;
                    let is_value = |word: &OsString| {
                        !word.is_empty() && !word.as_encoded_bytes().starts_with(b"--")
                    };
                    let Some(value) = attached.or_else(|| arguments.next()).filter(is_value) else {
                        bail!("{flag} needs a value");
                    };
                    if words.flags.insert(flag, value).is_some() {
                        bail!("{flag} is given twice");
                    }
                }
            }
        }
        Ok(words)
    }

    fn command(&mut self) -> Result<Command> {
        Ok(match self.manual.name {
            "test" => Command::Test(TestArgs {
                id: self.id().ok(),
                program: self.program()?,
                cases: self.path("--cases"),
                overrides: self.overrides()?,
            }),
            "stress" => Command::Stress(StressArgs {
                id: self.id()?,
                program: self.program()?,
                seed: self.seed()?,
                budget: Budget {
                    runs: self.value("--runs", "a whole number from 1 up", |text| {
                        text.parse().ok().filter(|&runs| runs > 0)
                    })?,
                    time: self.value("--seconds", SECONDS_RULE, parse_seconds)?,
                },
                save: self.path("--save"),
                helpers: match (self.path("--generator"), self.path("--reference")) {
                    (Some(generator), Some(reference)) => {
                        Some(HelperFiles { generator, reference })
                    }
                    (None, None) => None,
                    _ => bail!("--generator and --reference go together"),
                },
                overrides: self.overrides()?,
            }),
            "gen" => Command::Generate { id: self.id()?, seed: self.seed()? },
            "validate" => Command::Validate { id: self.id()?, file: self.file() },
            "explain" => Command::Explain { id: self.id()?, file: self.file() },
            _ => Command::List,
        })
    }

    fn finish(self) -> Result<()> {
        match (self.plain.front(), &self.after_dashes) {
            (Some(extra), _) => Err(self.misuse(&format!("unexpected argument {extra:?}"))),
            (None, Some(_)) => Err(self.misuse("this command takes nothing after --")),
            (None, None) => Ok(()),
        }
    }

    fn misuse(&self, fault: &str) -> Error {
        Error(format!("{fault}\nusage: {}", self.manual.usage))
    }

    fn id(&mut self) -> Result<String> {
        match self.plain.pop_front() {
            Some(id) => Ok(id.to_string_lossy().into_owned()),
            None => Err(self.misuse("name a problem; `judge list` shows them")),
        }
    }

    fn program(&mut self) -> Result<Option<Source>> {
        match (self.plain.pop_front(), self.after_dashes.take()) {
            (Some(_), Some(_)) => Err(self.misuse("give a source file or -- COMMAND, not both")),
            (None, Some(command)) if command.is_empty() => Err(self.misuse("-- needs a command")),
            (None, Some(command)) => Ok(Some(Source::Command(command))),
            (file, None) => Ok(file.map(|path| Source::File(path.into()))),
        }
    }

    fn file(&mut self) -> Option<PathBuf> {
        self.plain.pop_front().filter(|word| word != "-").map(PathBuf::from)
    }

    fn path(&mut self, flag: &str) -> Option<PathBuf> {
        self.flags.remove(flag).map(PathBuf::from)
    }

    fn seed(&mut self) -> Result<Option<u64>> {
        self.value("--seed", "a whole number from 0 to 2^64 - 1", |text| text.parse().ok())
    }

    fn overrides(&mut self) -> Result<Overrides> {
        Ok(Overrides {
            time: self.value("--time-limit", SECONDS_RULE, parse_seconds)?,
            megabytes: self.value("--memory-limit", MEGABYTES_RULE, parse_megabytes)?,
        })
    }

    fn value<T>(
        &mut self,
        flag: &str,
        rule: &str,
        parse: fn(&str) -> Option<T>,
    ) -> Result<Option<T>> {
        let Some(word) = self.flags.remove(flag) else {
            return Ok(None);
        };
        match word.to_str().and_then(parse) {
            None => bail!("{flag} takes {rule}, not {word:?}"),
            value => Ok(value),
        }
    }
}
