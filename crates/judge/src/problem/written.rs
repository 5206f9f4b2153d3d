//! A written description as a problem's validator and structure, and as a source of inputs.

use super::{Owner, Part, Reply, Stored, Structure, Terms, Validator};
use crate::base::deadline::Deadline;
use crate::base::error::{bail, Error, Result};
use crate::base::text::{fingerprint, quoted, read_file};
use crate::base::ShrinkStep;
use crate::format::{Description, Format, MadeInput, Size};
use std::path::PathBuf;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

/// What a description is called in a problem folder.
pub const FILE_NAME: &str = "input.format";

/// The stored inputs are kept as examples to copy from and to change, up to this many bytes in all.
const MOST_EXAMPLE_BYTES: usize = 200_000;

/// A description in a file, which is read when it is first needed.
pub struct Written {
    path: PathBuf,
    /// The stored inputs, by name.
    samples: Vec<(String, PathBuf)>,
    /// A second validator, for a guarantee that a description cannot state.
    pub second: Option<Arc<dyn Validator>>,
    description: OnceLock<Result<Description>>,
    format: OnceLock<Result<Arc<Format>>>,
}

impl Written {
    pub fn new(path: PathBuf, stored: &Stored, second: Option<Arc<dyn Validator>>) -> Written {
        let files = stored.cases.iter().filter(|case| !case.is_made());
        let samples = files.map(|case| (case.name.clone(), case.path.clone())).collect();
        Written { path, samples, second, description: OnceLock::new(), format: OnceLock::new() }
    }

    fn mistake(&self, shown: &str) -> Error {
        Error(format!("{}, {shown}", self.path.display()))
    }

    /// The parsed description. It fails if that has a mistake.
    pub fn description(&self) -> Result<&Description> {
        let read =
            || Description::parse(&read_file(&self.path)?).map_err(|shown| self.mistake(&shown));
        self.description.get_or_init(read).as_ref().map_err(Error::clone)
    }

    /// The description as a format. It fails if that refuses a stored input, or if nothing seems to
    /// meet its rules.
    pub fn checked(&self) -> Result<Arc<Format>> {
        self.format.get_or_init(|| self.check().map(Arc::new)).clone()
    }

    fn check(&self) -> Result<Format> {
        let description = self.description()?;
        let mut examples = Vec::new();
        for (name, path) in &self.samples {
            match description.tidy(&read_file(path)?) {
                Ok(tidied) if tidied.len() <= MOST_EXAMPLE_BYTES => examples.push(tidied),
                Ok(_) => {}
                Err(why) => bail!(
                    "{} refuses the stored case {name}, so one of the two is wrong: {why}",
                    self.path.display()
                ),
            }
        }
        examples.sort_by_key(String::len);
        let mut bytes = 0;
        examples.retain(|example| {
            bytes += example.len();
            bytes <= MOST_EXAMPLE_BYTES
        });
        let format = Format::written(description.clone(), &examples);
        if self.samples.is_empty() {
            format.generate(0).map_err(|shown| self.mistake(&shown))?;
        }
        Ok(format)
    }

    /// Generates the input of a seed. Where the second validator refuses that, tiny ones are tried
    /// for a while.
    pub fn generate(&self, seed: u64, patience: Duration) -> Result<MadeInput> {
        const MOST_TRIES: u64 = 1000;
        let format = self.checked()?;
        let deadline = Deadline::after(patience);
        let mut made = format.generate(seed);
        let mut tries = 0;
        loop {
            tries += 1;
            let candidate = made.map_err(|shown| self.mistake(&shown))?;
            let Err(why) = self.ask_the_second(&candidate.input, patience.into())? else {
                return Ok(candidate);
            };
            if tries == MOST_TRIES || deadline.has_passed() {
                bail!(
                    "the validator refuses {tries} inputs in a row that {} allows, such as {}: {why}",
                    self.path.display(),
                    quoted(&candidate.input)
                );
            }
            made = format.generate_of(Size::Tiny, 0, fingerprint((seed, tries)));
        }
    }

    pub fn has_stored(&self, input: &str) -> bool {
        self.samples.iter().any(|(_, path)| read_file(path).is_ok_and(|stored| stored == input))
    }

    fn ask_the_second(&self, input: &str, terms: Terms) -> Reply<()> {
        self.second.as_ref().map_or(Ok(Ok(())), |second| second.validate(input, terms))
    }
}

impl Part for Written {
    fn prepare(&self) -> Result<()> {
        self.description()?;
        self.second.as_ref().map_or(Ok(()), |second| second.prepare())
    }
}

impl Validator for Written {
    fn owner(&self) -> Owner {
        Owner::User
    }

    fn validate(&self, input: &str, terms: Terms) -> Reply<()> {
        match self.description()?.validate(input) {
            Ok(()) => self.ask_the_second(input, terms),
            refused => Ok(refused),
        }
    }

    fn tidy(&self, input: &str, terms: Terms) -> Reply<String> {
        match self.description()?.tidy(input) {
            Ok(tidied) => Ok(self.ask_the_second(&tidied, terms)?.map(|()| tidied)),
            refused => Ok(refused),
        }
    }

    fn needs_no_build(&self) -> bool {
        self.second.as_ref().is_none_or(|second| second.needs_no_build())
    }
}

impl Structure for Written {
    fn steps(&self) -> Result<Vec<ShrinkStep>> {
        Ok(self.checked()?.shrinking_steps())
    }

    fn format(&self) -> Result<Option<Arc<Format>>> {
        self.checked().map(Some)
    }
}
