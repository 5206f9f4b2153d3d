//! The built-in four, as parts like any others. Nothing else outside `builtin` names them.

use crate::base::error::{bail, Result};
use crate::base::text::quoted;
use crate::base::ShrinkStep;
use crate::builtin::{self, Rules};
use crate::check::verdict::Verdict;
use crate::format::Format;
use crate::problem::{Answer, Attempt, Generated, Generator, Part, Parts, Reference, Reply, Terms};
use crate::problem::{Owner, Producer, Stated, Structure, Validator};
use crate::run::Start;
use std::sync::Arc;

pub fn ids() -> impl Iterator<Item = String> {
    builtin::ALL.iter().map(|rules| rules.id().to_string())
}

/// Adds the built-in parts behind those that the user has, where the id is one of the four.
pub fn add(id: &str, mut parts: Parts) -> Parts {
    let Some(rules) = builtin::find(id) else { return parts };
    let built_in = Arc::new(BuiltIn {
        rules,
        has_last_word: parts.validator.is_none()
            && parts.description.is_none()
            && parts.references.is_empty(),
        users_reference: parts.references.drain(..).next(),
    });
    parts.or(Parts {
        title: Some(rules.title().into()),
        limits: Stated::parse(rules.limits()).map(Ok),
        generators: vec![built_in.clone()],
        validator: Some(built_in.clone()),
        references: vec![built_in.clone()],
        structure: Some(built_in),
        picture: Some(Box::new(|input, focus| rules.draw(input, focus))),
        vets_every_case: true,
        ..Parts::default()
    })
}

struct BuiltIn {
    rules: &'static dyn Rules,
    /// Whether the built-in generator's cases need no second look, since the user has no part that
    /// could object.
    has_last_word: bool,
    /// The user's own reference, which must agree with the built-in one.
    users_reference: Option<Arc<dyn Reference>>,
}

impl Part for BuiltIn {
    fn prepare(&self) -> Result<()> {
        self.users_reference.as_ref().map_or(Ok(()), |reference| reference.prepare())
    }
}

impl Generator for BuiltIn {
    fn seed(&self, of_run: u64, turn: usize) -> u64 {
        builtin::case_seed(of_run, turn)
    }

    fn generate(&self, seed: u64, _: Terms) -> Result<Generated> {
        let (family, sample) = self.rules.generate(seed);
        let answer = self.has_last_word.then_some(sample.answer);
        Ok(Generated { input: sample.input, answer, producer: Producer::Family(family) })
    }
}

impl Validator for BuiltIn {
    fn owner(&self) -> Owner {
        Owner::BuiltIn
    }

    fn validate(&self, input: &str, _: Terms) -> Reply<()> {
        Ok(self.rules.validate(input))
    }

    fn tidy(&self, input: &str, _: Terms) -> Reply<String> {
        Ok(self.rules.tidy(input))
    }

    fn needs_no_build(&self) -> bool {
        true
    }
}

impl Structure for BuiltIn {
    fn steps(&self) -> Result<Vec<ShrinkStep>> {
        Ok(self.rules.shrinking_steps())
    }

    fn format(&self) -> Result<Option<Arc<Format>>> {
        Ok(None)
    }

    fn outdoes_samples(&self) -> bool {
        true
    }
}

impl Reference for BuiltIn {
    fn name(&self) -> String {
        self.users_reference.as_ref().map_or("the built-in reference".into(), |users| users.name())
    }

    fn owner(&self) -> Owner {
        Owner::BuiltIn
    }

    fn answer(&self, input: &str, terms: Terms) -> Result<Attempt> {
        let own = self.rules.answer(input);
        let Some(users) = &self.users_reference else {
            return Ok(match own {
                Ok(text) => {
                    Attempt::Answered(Answer { text, strains: Vec::new(), start: Start::Ordinary })
                }
                Err(how) => Attempt::Failed { verdict: Verdict::RuntimeError, how },
            });
        };
        let attempt = users.answer(input, terms)?;
        if let (Attempt::Answered(answer), Ok(own)) = (&attempt, own) {
            let differs = !answer.text.split_whitespace().eq(own.split_whitespace());
            if differs && answer.start == Start::Warm {
                return self.answer(input, terms.patience.into());
            } else if differs {
                bail!(
                    "the reference disagrees with the built-in one: it says {}, not {}, for the \
                     input {}",
                    quoted(answer.text.trim_end()),
                    quoted(own.trim_end()),
                    quoted(input.trim_end())
                );
            }
        }
        Ok(attempt)
    }
}
