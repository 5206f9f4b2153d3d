//! Stored cases: the inputs, with their answers, that a problem has before any is generated.

use super::{JuryNotes, Maker, FULL_PATIENCE};
use crate::base::error::{bail, Error, Result};
use crate::base::text::{read_file, short_path};
use crate::check::compare::Comparison;
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

/// The cases of one problem that are there before any is generated.
#[derive(Default)]
pub struct Stored {
    pub cases: Vec<StoredCase>,
    /// The answer files that no input goes with.
    pub strays: Vec<PathBuf>,
}

/// An input with any number of answer files, which must agree.
#[derive(Clone)]
pub struct StoredCase {
    pub name: String,
    /// The file of the input, or of the program that prints it.
    pub path: PathBuf,
    pub answers: Vec<PathBuf>,
    pub(crate) maker: Option<Arc<dyn Maker>>,
    pub(crate) jury: Option<Arc<JuryNotes>>,
}

impl StoredCase {
    pub fn is_made(&self) -> bool {
        self.maker.is_some()
    }

    /// Reads the input and the answer, and cleans them.
    pub fn read(&self) -> Result<(String, Option<String>)> {
        self.read_within(FULL_PATIENCE)
    }

    /// Reads the case as `read` does. A program that makes the input is stopped after `patience`.
    pub fn read_within(&self, patience: Duration) -> Result<(String, Option<String>)> {
        let input = match &self.maker {
            Some(maker) => maker.make(patience)?,
            None => read_file(&self.path)?,
        };
        let answer = self.answers.first().map(|path| read_file(path)).transpose()?;
        for other in self.answers.iter().skip(1) {
            if Comparison::BY_LINE
                .fault(answer.as_deref().unwrap_or(""), &read_file(other)?)
                .is_some()
            {
                bail!("its answers differ: {} and {}", self.answers[0].display(), other.display());
            }
        }
        Ok((input, answer))
    }
}

impl Stored {
    pub fn is_empty(&self) -> bool {
        self.cases.is_empty()
    }

    pub fn none_in(&self, folder: &Path) -> Error {
        const MOST_NAMED: usize = 5;
        let strays = self.strays.iter().take(MOST_NAMED);
        let strays: String =
            strays.map(|path| format!("; {} has no input", path.display())).collect();
        Error(format!(
            "no cases in {}: a case is NAME.in with NAME.out{strays}",
            short_path(folder)
        ))
    }

    /// The cases that a user means by a name or by the end of a path. There is at least one.
    pub fn named(&self, name: &str) -> Result<Vec<&StoredCase>> {
        const MOST_NAMED: usize = 30;
        let all = self.cases.iter();
        let named: Vec<&StoredCase> =
            all.clone().filter(|case| case.name == name || case.path.ends_with(name)).collect();
        if named.is_empty() {
            let names: Vec<&str> = all.map(|case| &*case.name).take(MOST_NAMED).collect();
            bail!("there is no case {name:?}; there are: {}", names.join(", "));
        }
        Ok(named)
    }

    /// The case whose input is this file, by whatever path.
    pub fn at(&self, file: &Path) -> Option<&StoredCase> {
        let real = file.canonicalize().ok()?;
        self.cases.iter().find(|case| case.path.canonicalize().is_ok_and(|path| path == real))
    }

    /// The cases whose inputs can be read, keyed by those inputs.
    pub(crate) fn by_input(&self) -> HashMap<String, &StoredCase> {
        self.cases.iter().filter_map(|case| Some((read_file(&case.path).ok()?, case))).collect()
    }

    /// Adds the cases of another place, whose name then starts theirs.
    pub(crate) fn append(&mut self, place: &str, other: Stored) {
        for case in other.cases {
            self.cases.push(StoredCase { name: format!("{place}/{}", case.name), ..case });
        }
        self.strays.extend(other.strays);
    }
}
