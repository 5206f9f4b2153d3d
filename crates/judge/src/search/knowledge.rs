//! What is known of the form of a problem's inputs. Where the problem does not say, it is learnt
//! from examples and the validator, once.

use super::EXAMPLES;
use crate::base::deadline::Deadline;
use crate::base::error::Result;
use crate::base::ShrinkStep;
use crate::format::{layout_of, Format, Learner, Refusal, Size};
use crate::problem::{Problem, Terms, FULL_PATIENCE};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

/// The format of one problem, for growing and for shrinking alike.
pub struct Knowledge<'a> {
    problem: &'a Problem,
    jobs: usize,
    learner: OnceLock<Option<Learner>>,
    stretched: OnceLock<Option<Arc<Format>>>,
    /// Whether learning the largest sizes is to stop. Once a failure is found, nobody waits to hear
    /// how large an input may be.
    is_called_off: AtomicBool,
}

impl<'a> Knowledge<'a> {
    pub fn new(problem: &'a Problem, jobs: usize) -> Knowledge<'a> {
        Knowledge {
            problem,
            jobs,
            learner: OnceLock::new(),
            stretched: OnceLock::new(),
            is_called_off: false.into(),
        }
    }

    fn ask(&self, input: &str, deadline: Deadline) -> std::result::Result<(), Refusal> {
        let validator = self.problem.parts.validator.as_ref().filter(|_| !deadline.has_passed());
        match validator
            .map(|validator| validator.validate(input, Terms::warm(deadline.cap(FULL_PATIENCE))))
        {
            Some(Ok(reply)) => reply.map_err(Refusal::Invalid),
            Some(Err(_)) | None => Err(Refusal::Unanswered),
        }
    }

    fn learn(&self, examples: &[String], deadline: Deadline) -> Option<Learner> {
        self.problem.parts.validator.as_ref()?;
        Learner::new(
            examples,
            &|input| self.ask(input, deadline),
            &|| deadline.has_passed(),
            self.jobs,
        )
    }

    /// The format to grow inputs by, which may not know yet how large the counts can be. Returns
    /// `None` where nothing can be grown.
    pub(super) fn format(
        &self,
        examples: &[String],
        deadline: Deadline,
    ) -> Result<Option<Arc<Format>>> {
        if let Some(structure) = &self.problem.parts.structure {
            return structure.format();
        }
        let learner = self.learner.get_or_init(|| self.learn(examples, deadline));
        Ok(learner.as_ref().map(|learner| learner.format().into()))
    }

    /// The format to grow inputs by, with its largest sizes learnt too.
    pub(super) fn stretched(&self, deadline: Deadline) -> Option<Arc<Format>> {
        let stretch = || {
            let Some(learner) = self.learner.get() else { return self.format(&[], deadline).ok()? };
            let mut learner = learner.clone()?;
            let is_over = || deadline.has_passed() || self.is_called_off.load(Relaxed);
            learner.find_sizes(&|input| self.ask(input, deadline), &is_over);
            Some(learner.format().into())
        };
        self.stretched.get_or_init(stretch).clone()
    }

    pub(super) fn call_off(&self) {
        self.is_called_off.store(true, Relaxed);
    }

    /// The best format that is known by now, with nothing more learnt for it.
    pub(super) fn so_far(&self) -> Option<Arc<Format>> {
        if let Some(structure) = &self.problem.parts.structure {
            return structure.format().ok()?;
        }
        let first = || Some(self.learner.get()?.as_ref()?.format().into());
        self.stretched.get().cloned().flatten().or_else(first)
    }

    /// The steps that shrink a failing input. `passed` are small inputs that are known to be valid.
    pub(super) fn steps(
        &self,
        failing: &str,
        passed: &[String],
        deadline: Deadline,
    ) -> Result<Vec<ShrinkStep>> {
        if let Some(structure) = &self.problem.parts.structure {
            return structure.steps();
        } else if self.problem.parts.validator.is_none() {
            return Ok(Vec::new());
        }
        let learnt = self.learner.get().and_then(Option::as_ref).map(Learner::format);
        let format = learnt.filter(|format| format.fits(failing)).or_else(|| {
            let mut examples = passed.to_vec();
            examples.extend(self.examples(deadline).take(EXAMPLES.saturating_sub(passed.len())));
            examples.push(failing.into());
            Some(self.learn(&examples, deadline)?.format())
        });
        Ok(Arc::new(format.unwrap_or_else(Format::of_any_lines)).shrinking_steps())
    }

    /// Small stored inputs and then generated ones, valid as far as anything can tell.
    pub(super) fn examples(&self, deadline: Deadline) -> impl Iterator<Item = String> + '_ {
        let parts = &self.problem.parts;
        let stored = parts.stored.cases.iter().filter(|case| !case.is_made()).take(EXAMPLES);
        let stored = stored.filter_map(|case| Some(case.read().ok()?.0));
        let generators = parts.generators.iter().cycle().zip(0..EXAMPLES as u64);
        let generated = generators.filter_map(move |(generator, seed)| {
            Some(generator.generate(seed, Terms::warm(deadline.cap(FULL_PATIENCE))).ok()?.input)
        });
        let format = self.problem.written_format().ok().flatten();
        let described = (0..EXAMPLES as u64).filter_map(move |seed| {
            Some(format.as_ref()?.generate_of(Size::Tiny, 0, seed).ok()?.input)
        });
        let in_time =
            stored.chain(generated).chain(described).take_while(move |_| !deadline.has_passed());
        in_time.filter_map(move |input| match &parts.validator {
            Some(validator) => {
                validator.tidy(&input, Terms::warm(deadline.cap(FULL_PATIENCE))).ok()?.ok()
            }
            None => Some(input),
        })
    }

    /// Learns all that it can in this time, and returns it in the notation. Returns `None` where
    /// there is no example.
    pub fn notation(&self, time: Duration) -> Option<String> {
        let deadline = Deadline::after(time);
        let examples: Vec<String> = self.examples(deadline).collect();
        examples.first()?;
        let Some(mut learner) = self.learn(&examples, deadline) else {
            return Some(layout_of(&examples));
        };
        learner.find_sizes(&|input| self.ask(input, deadline), &|| deadline.has_passed());
        Some(learner.to_string())
    }
}
