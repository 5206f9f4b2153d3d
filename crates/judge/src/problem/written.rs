//! A written description as a problem's generator, validator and structure, all in one.

use super::{Generated, Generator, Owner, Part, Producer, Reply, Stored, Structure, Validator};
use crate::base::error::{bail, Error, Result};
use crate::base::text::{fingerprint, quoted, read_file};
use crate::base::ShrinkStep;
use crate::format::{Description, Format};
use std::path::PathBuf;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

/// What a description is called in a problem folder.
pub const FILE_NAME: &str = "input.format";

/// So many of the stored inputs are kept, as examples to copy from.
const MOST_EXAMPLES: usize = 12;
const LONGEST_EXAMPLE: usize = 10_000;
/// How many inputs the second validator may refuse in a row.
const MOST_TRIES: u64 = 1000;

/// It is read when it is first needed.
pub struct Written {
    path: PathBuf,
    /// The stored inputs, by name.
    samples: Vec<(String, PathBuf)>,
    /// For a guarantee that a description cannot state.
    second: Option<Arc<dyn Validator>>,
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

    /// Fails for a mistake in it.
    pub fn description(&self) -> Result<&Description> {
        let read =
            || Description::parse(&read_file(&self.path)?).map_err(|shown| self.mistake(&shown));
        self.description.get_or_init(read).as_ref().map_err(Error::clone)
    }

    /// Fails too if it refuses a stored input, or if nothing seems to meet its rules.
    pub fn checked(&self) -> Result<Arc<Format>> {
        self.format.get_or_init(|| self.check().map(Arc::new)).clone()
    }

    fn check(&self) -> Result<Format> {
        let description = self.description()?;
        let mut examples = Vec::new();
        for (name, path) in &self.samples {
            match description.tidy(&read_file(path)?) {
                Ok(tidied) if examples.len() < MOST_EXAMPLES && tidied.len() <= LONGEST_EXAMPLE => {
                    examples.push(tidied)
                }
                Ok(_) => {}
                Err(why) => bail!(
                    "{} refuses the stored case {name}, so one of the two is wrong: {why}",
                    self.path.display()
                ),
            }
        }
        let format = Format::written(description.clone(), &examples);
        if self.samples.is_empty() {
            format.generate(Format::small_seed(0)).map_err(|shown| self.mistake(&shown))?;
        }
        Ok(format)
    }

    pub fn has_stored(&self, input: &str) -> bool {
        self.samples.iter().any(|(_, path)| read_file(path).is_ok_and(|stored| stored == input))
    }

    fn ask_the_second(&self, input: &str, patience: Duration) -> Reply<()> {
        self.second.as_ref().map_or(Ok(Ok(())), |second| second.validate(input, patience))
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

    fn validate(&self, input: &str, patience: Duration) -> Reply<()> {
        match self.description()?.validate(input) {
            Ok(()) => self.ask_the_second(input, patience),
            refused => Ok(refused),
        }
    }

    fn tidy(&self, input: &str, patience: Duration) -> Reply<String> {
        match self.description()?.tidy(input) {
            Ok(tidied) => Ok(self.ask_the_second(&tidied, patience)?.map(|()| tidied)),
            refused => Ok(refused),
        }
    }

    fn needs_no_build(&self) -> bool {
        self.second.as_ref().is_none_or(|second| second.needs_no_build())
    }
}

impl Generator for Written {
    /// A search gets its large inputs in their own order, by growing.
    fn seed(&self, of_run: u64, turn: usize) -> u64 {
        Format::small_seed(of_run.wrapping_add(turn as u64))
    }

    fn generate(&self, seed: u64, patience: Duration) -> Result<Generated> {
        let format = self.checked()?;
        let mut refusal = String::new();
        for turn in 0..MOST_TRIES {
            let own_seed =
                if turn == 0 { seed } else { Format::small_seed(fingerprint((seed, turn))) };
            let made = format.generate(own_seed).map_err(|shown| self.mistake(&shown))?;
            match self.ask_the_second(&made.input, patience)? {
                Ok(()) => {
                    let producer = Producer::Description { profile: made.profile };
                    return Ok(Generated { input: made.input, answer: None, producer });
                }
                Err(why) => refusal = format!("{}: {why}", quoted(&made.input)),
            }
        }
        bail!(
            "the validator refuses {MOST_TRIES} inputs in a row that {} allows, such as {refusal}",
            self.path.display()
        )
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
