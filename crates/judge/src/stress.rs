//! The search for a failing input: generate, run, compare, shrink.

use crate::console::Progress;
use crate::error::{bail, Context, Result};
use crate::limits::seconds;
use crate::problems::{case_seed, Rules, Sample};
use crate::program::Program;
use crate::report;
use crate::runner::{Run, Runner};
use crate::shrink::Halt;
use crate::verdict::{self, Judgement, Verdict};
use std::ffi::OsStr;
use std::time::{Duration, Instant};

const DEFAULT_SEARCH: Duration = Duration::from_secs(15);
const DEFAULT_SHRINK: Duration = Duration::from_secs(20);
const LEAST_SHRINK: Duration = Duration::from_secs(5);

/// How long to search, as the user asked.
#[derive(Clone, Copy)]
pub struct Budget {
    pub runs: Option<usize>,
    pub time: Option<Duration>,
}

impl Budget {
    fn is_default(self) -> bool {
        self.runs.is_none() && self.time.is_none()
    }

    fn allows(self, runs: usize, spent: Duration) -> bool {
        let time = if self.is_default() { Some(DEFAULT_SEARCH) } else { self.time };
        runs == 0
            || (self.runs.is_none_or(|most| runs < most) && time.is_none_or(|most| spent < most))
    }

    /// With no flags, searching and shrinking share about 20 seconds.
    fn for_shrinking(self, spent: Duration) -> Duration {
        match self.is_default() {
            true => DEFAULT_SHRINK.saturating_sub(spent).max(LEAST_SHRINK),
            false => self.longer_shrinking().unwrap_or(DEFAULT_SHRINK),
        }
    }

    /// `--seconds`, where it also lengthens the time for shrinking.
    pub fn longer_shrinking(self) -> Option<Duration> {
        self.time.filter(|&time| time > DEFAULT_SHRINK)
    }
}

pub struct Failure {
    pub sample: Sample,
    pub run: Run,
    pub judgement: Judgement,
    /// Wall time, which tells whether another such run fits before a deadline.
    took: Duration,
}

pub struct Finding {
    pub failure: Failure,
    /// Which case it was and how it was reduced.
    pub story: String,
    pub warnings: Vec<String>,
    /// The `--seed` and `--runs` that find it again.
    pub repeat: (u64, usize),
}

/// A generator and a reference of the user's own.
pub struct Helpers {
    pub generator: Program,
    pub reference: Program,
}

pub struct Search<'a> {
    runner: &'a mut Runner,
    program: &'a Program,
    budget: Budget,
    progress: Progress,
    pub started: Instant,
    /// The cases generated so far.
    pub runs: usize,
}

impl<'a> Search<'a> {
    pub fn new(runner: &'a mut Runner, program: &'a Program, budget: Budget) -> Search<'a> {
        Search {
            runner,
            program,
            budget,
            progress: Progress::default(),
            started: Instant::now(),
            runs: 0,
        }
    }

    /// Stops at the first failure, and shrinks it.
    pub fn with_rules(&mut self, rules: &dyn Rules, seed: u64) -> Result<Option<Finding>> {
        while let Some(index) = self.next_case() {
            let (family, sample) = rules.generate(case_seed(seed, index));
            rules
                .validate(&sample.input)
                .context(format!("the judge's own generator {family} is broken"))?;
            let Some(mut failure) = self.attempt(sample)? else { continue };

            let allowed = self.budget.for_shrinking(self.started.elapsed());
            let deadline = Instant::now() + allowed;
            let (tries, is_done) = self.shrink(rules, &mut failure, deadline)?;
            let mut warnings = Vec::new();
            if !is_done {
                warnings.push(format!(
                    "Shrinking was cut short by its time bound of {}, so a smaller input may fail \
                     too.\nA larger --seconds or a smaller --time-limit gets further.",
                    seconds(Duration::from_secs(allowed.as_secs_f64().round() as u64))
                ));
            }
            warnings.extend(self.doubt(&failure, deadline)?);
            let story = format!("case {} ({family}), after {tries} runs of shrinking", self.runs);
            return Ok(Some(Finding { failure, story, warnings, repeat: (seed, self.runs) }));
        }
        Ok(None)
    }

    /// Nothing is known of the input's form, so the search goes on for a shorter one that fails.
    pub fn with_helpers(&mut self, helpers: &Helpers, seed: u64) -> Result<Option<Finding>> {
        let mut smallest: Option<(Failure, u64)> = None;
        while let Some(index) = self.next_case() {
            let seed = seed.wrapping_add(index as u64);
            let argument = seed.to_string();
            let input =
                self.ask("generator", &helpers.generator, &[argument.as_ref()], "", seed)?;
            if smallest.as_ref().is_some_and(|(best, _)| best.sample.input.len() <= input.len()) {
                continue;
            }
            if input.trim_ascii().is_empty() {
                bail!("the generator printed nothing for seed {seed}");
            }
            let answer = self.ask("reference", &helpers.reference, &[], &input, seed)?;
            if let Some(failure) = self.attempt(Sample { input, answer })? {
                smallest = Some((failure, seed));
                if self.budget.is_default() {
                    self.budget.time = Some(self.started.elapsed() + LEAST_SHRINK);
                }
            }
        }
        let Some((failure, seed)) = smallest else {
            return Ok(None);
        };
        let story = format!("seed {seed}, the smallest failing input of {} generated", self.runs);
        let warnings =
            Vec::from_iter(self.doubt(&failure, Instant::now() + Duration::from_secs(2))?);
        Ok(Some(Finding { failure, story, warnings, repeat: (seed, 1) }))
    }

    fn next_case(&mut self) -> Option<usize> {
        let (index, spent) = (self.runs, self.started.elapsed());
        self.budget.allows(index, spent).then(|| {
            self.runs += 1;
            self.progress.show(&format!("searching: case {}, {} s", self.runs, spent.as_secs()));
            index
        })
    }

    fn attempt(&mut self, sample: Sample) -> Result<Option<Failure>> {
        let started = Instant::now();
        let run = self.program.run(self.runner, &[], &sample.input, sample.answer.len())?;
        let judgement = verdict::judge(&run, self.program.limits, &sample.answer);
        let has_failed = judgement.verdict != Verdict::Correct;
        Ok(has_failed.then(|| Failure { sample, run, judgement, took: started.elapsed() }))
    }

    /// Replaces `best` by smaller failures. Returns the runs spent, and whether it got to the end.
    fn shrink(
        &mut self,
        rules: &dyn Rules,
        best: &mut Failure,
        deadline: Instant,
    ) -> Result<(usize, bool)> {
        let (input, verdict, mut tries) = (best.sample.input.clone(), best.judgement.verdict, 0);
        let outcome = rules.shrink(&input, &mut |sample| {
            if Instant::now() + best.took > deadline {
                return Err(Halt::OutOfTime);
            }
            tries += 1;
            self.progress.show(&format!("found {}; shrinking: run {tries}", verdict.code()));
            let failure = self.attempt(sample).map_err(Halt::Broken)?;
            let alike = failure.filter(|failure| failure.judgement.verdict == verdict);
            Ok(alike.map(|failure| *best = failure).is_some())
        });
        match outcome {
            Err(Halt::Broken(error)) => Err(error),
            _ => Ok((tries, outcome.is_ok())),
        }
    }

    /// Runs a failure again a few times, and warns if the program does not fail alike.
    fn doubt(&mut self, failure: &Failure, deadline: Instant) -> Result<Option<String>> {
        let verdict = failure.judgement.verdict;
        let repeats = if verdict == Verdict::TimeLimit { 1 } else { 5 };
        for _ in (0..repeats).take_while(|_| Instant::now() + failure.took < deadline) {
            let second = match self.attempt(failure.sample.clone())? {
                None => "passed".to_string(),
                Some(again) if again.judgement.verdict != verdict => {
                    format!("got {}", again.judgement.verdict.code())
                }
                Some(again)
                    if verdict == Verdict::WrongAnswer
                        && again.run.stdout != failure.run.stdout =>
                {
                    "printed something else".to_string()
                }
                Some(_) => continue,
            };
            return Ok(Some(format!(
                "The program does not fail the same way every time: run again on this input, it \
                 {second}.\nLook for uninitialised memory, randomness, or a time near the limit."
            )));
        }
        Ok(None)
    }

    /// A helper's output. Its failure is an error of the search, and never the program's fault.
    fn ask(
        &mut self,
        role: &str,
        helper: &Program,
        arguments: &[&OsStr],
        input: &str,
        seed: u64,
    ) -> Result<String> {
        let run = helper.run(self.runner, arguments, input, 32 << 20)?;
        match verdict::fault(&run, helper.limits) {
            None => Ok(run.stdout),
            Some(fault) => {
                let message = format!("{}\n{}", fault.reason, report::stderr(&run));
                bail!("the {role} failed on seed {seed}: {}", message.trim_end())
            }
        }
    }
}
