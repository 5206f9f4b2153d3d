//! What each kind of part does. A part is built-in code, a program or a description, and nothing
//! that uses it knows which.

use crate::base::error::{Error, Result};
use crate::base::{Focus, ShrinkStep};
use crate::check::compare::Comparison;
use crate::check::verdict::Fault;
use crate::format::Format;
use std::sync::Arc;
use std::time::Duration;

/// How long a part may take where nothing can be done without it. A reference is meant to be slow.
pub const FULL_PATIENCE: Duration = Duration::from_secs(15);
/// How long a reference may take where the judge can go on without its answer.
pub const BRIEF_PATIENCE: Duration = Duration::from_secs(3);

/// What a part does.
#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Generator,
    Validator,
    Reference,
    Checker,
}

impl Role {
    pub const ALL: [Role; 4] = [Role::Generator, Role::Validator, Role::Reference, Role::Checker];

    /// Its flag is called the same.
    pub fn name(self) -> &'static str {
        match self {
            Role::Generator => "generator",
            Role::Validator => "validator",
            Role::Reference => "reference",
            Role::Checker => "checker",
        }
    }

    /// How the names of its files start, in a problem folder.
    pub fn file_prefix(self) -> &'static str {
        match self {
            Role::Generator => "generator",
            Role::Validator => "validator.",
            Role::Reference => "correct",
            Role::Checker => "checker.",
        }
    }
}

/// A part's own no, with its reason, inside the judge's failure to ask it.
pub type Reply<T> = Result<std::result::Result<T, String>>;

/// Draws the right answer to an input, or says why the input is invalid.
pub type Picture = Box<dyn Fn(&str, Focus) -> std::result::Result<String, String> + Send + Sync>;

/// What generators, validators, references and checkers have in common.
pub trait Part: Send + Sync {
    /// Does ahead what its first use would do, such as compiling.
    fn prepare(&self) -> Result<()> {
        Ok(())
    }
}

/// One input from a generator.
pub struct Generated {
    /// The family or the program.
    pub source: String,
    pub input: String,
    /// Where the generator vouches for the input, and knows the answer too.
    pub answer: Option<String>,
    /// Where the judge made it up by a description, which makes it valid: what it is like.
    pub story: Option<String>,
}

/// Makes an input from a seed.
pub trait Generator: Part {
    /// The seed of a stress run's case at `turn`.
    fn seed(&self, of_run: u64, turn: usize) -> u64 {
        of_run.wrapping_add(turn as u64)
    }

    fn generate(&self, seed: u64) -> Result<Generated>;
}

/// Makes one fixed input, which would be too large to store.
pub trait Maker: Send + Sync {
    fn make(&self) -> Result<String>;
}

/// Tells whether an input keeps the statement's guarantees.
pub trait Validator: Part {
    /// Takes the input exactly as it is, or says why not.
    fn validate(&self, input: &str) -> Reply<()>;
    /// The input as the real judge would space it, if that makes it valid.
    fn tidy(&self, input: &str) -> Reply<String>;

    /// For an input that the judge made up. One that makes the validator fail is no input.
    fn vouch_for(&self, input: &str) -> std::result::Result<(), String> {
        self.validate(input).unwrap_or_else(|Error(why)| Err(why))
    }

    /// Whether it can answer at once, with nothing to compile.
    fn needs_no_build(&self) -> bool {
        false
    }
}

/// Knows how the problem's inputs are put together.
pub trait Structure: Send + Sync {
    /// Those that make an input smaller, and then those that make it simpler.
    fn steps(&self) -> Result<Vec<ShrinkStep>>;

    /// What larger inputs are grown by. There is none where the generator aims at those itself.
    fn format(&self) -> Result<Option<Arc<Format>>>;

    /// Whether its generator is aimed so well that samples add nothing to a search.
    fn outdoes_samples(&self) -> bool {
        false
    }
}

/// A reference's output.
pub struct Answer {
    pub text: String,
    /// Whether the reference itself kept well within the problem's limits.
    pub was_easy: bool,
}

/// What came of asking a reference.
pub enum Attempt {
    Answered(Answer),
    /// It ran out of time or memory.
    TooSlow,
    /// With how, and what it said.
    Crashed(String),
}

impl Attempt {
    pub fn into_answer(self) -> std::result::Result<String, String> {
        match self {
            Attempt::Answered(answer) => Ok(answer.text),
            Attempt::TooSlow => Err("it ran out of time or memory".into()),
            Attempt::Crashed(how) => Err(how),
        }
    }
}

/// Works out the right output.
pub trait Reference: Part {
    /// What a report calls it.
    fn name(&self) -> String;

    fn standing(&self) -> Standing;

    fn is_installed(&self) -> bool {
        true
    }

    fn answer(&self, input: &str, patience: Duration) -> Result<Attempt>;

    /// A memory error or an overflow that its checked build sees on this input.
    fn flaw(&self, _input: &str) -> Result<Option<String>> {
        Ok(None)
    }
}

/// What a reference is known to be.
#[derive(Clone, Copy, PartialEq)]
pub enum Standing {
    /// Proved right by this project's tests, on every valid input.
    Proven,
    /// Meant to pass on the site, so an input that is too much for it may be for anyone.
    Solution,
    /// Perhaps a brute force, so its failing excuses nothing.
    BruteForce,
}

/// Tells whether an output is right.
pub trait Checker: Part {
    /// The reply's error is the checker's own failure.
    fn check(&self, input: &str, answer: &str, output: &str) -> Reply<Option<Fault>>;
}

impl Part for Comparison {}

impl Checker for Comparison {
    fn check(&self, _input: &str, answer: &str, output: &str) -> Reply<Option<Fault>> {
        Ok(Ok(self.fault(answer, output)))
    }
}
