//! The one way from an input to an outcome: vet the case, run the program, judge its output, and
//! settle who is to blame.

use super::answers::Answers;
use super::blame::Blame;
use super::manner::{Manner, Scrutiny};
use super::outcome::{CleanRun, Doubt, Doubtful, Failure, Gap, Outcome, Ruling};
use super::talk::{run_unrecorded, talk, transcribe};
use super::vet::{vet, Objection};
use super::{Case, Origin, Submission};
use crate::base::error::Result;
use crate::build::{most_output_bytes, Program};
use crate::check::sanitizer::{Severity, Sighting};
use crate::check::verdict::{Fault, Verdict};
use crate::problem::{Checker, Checking, Problem, Secret};
use crate::run::{Ending, Run, Start, Streams, Task};
use std::sync::{Arc, Mutex};
use std::time::Duration;

/// The checked build is several times slower, so it is not used after a plain run that took longer
/// than this.
const QUICK_RUN: Duration = Duration::from_millis(300);

/// A program and a problem, ready to be tried on any number of inputs at once.
pub struct Examiner<'a> {
    pub problem: &'a Problem,
    pub submission: &'a Submission,
    pub streams: Streams,
    pub blame: Blame<'a>,
    answers: Answers<'a>,
    /// The checker. It is `None` for a special-judged or an interactive problem that has none.
    checker: Option<Arc<dyn Checker>>,
    /// Whether the program has been far over the time limit with nothing else running.
    is_slow_alone: Mutex<bool>,
}

/// The answer to an input, or why there is none.
type Expected = std::result::Result<String, Gap>;

impl<'a> Examiner<'a> {
    pub fn new(problem: &'a Problem, submission: &'a Submission) -> Examiner<'a> {
        Examiner {
            problem,
            submission,
            streams: Streams::Kept,
            blame: Blame::new(problem, &submission.program),
            answers: Answers::new(problem),
            checker: problem.usable_checker(),
            is_slow_alone: Mutex::default(),
        }
    }

    pub fn jobs(&self) -> usize {
        self.submission.workshop.pool.jobs
    }

    /// Tries the program on one case. An error is a fault of the machine, or of a part that cannot
    /// run at all.
    pub fn examine(&self, mut case: Case, mut manner: Manner) -> Result<Outcome> {
        let is_the_users = matches!(case.origin, Origin::Given | Origin::Stored(_));
        if is_the_users || manner.is_alone || manner.variant.is_some() {
            manner = manner.with_ordinary_starts();
        }
        if manner.scrutiny == Scrutiny::None {
            return self.run_and_judge(case, manner);
        }
        let may_pass_unvetted = manner.scrutiny == Scrutiny::UnlessPassed && case.answer.is_some();
        let mut first_try = None;
        if may_pass_unvetted && !self.problem.parts.vets_every_case {
            match self.run_and_judge(case.clone(), manner)? {
                passed @ Outcome::Passed(_) => return Ok(passed),
                other => first_try = Some(other),
            }
        }

        let vetting = vet(self.problem, &mut case, manner.deadline, manner.start)?;
        let refusal = match vetting.objection {
            Some(Objection::Contradicted(how)) => {
                return Ok(Outcome::Faulty(Doubtful::new(Doubt::Case(how), case.input)))
            }
            Some(Objection::Invalid(why)) if !may_pass_unvetted => {
                return Ok(Outcome::Invalid(why))
            }
            Some(Objection::Invalid(why)) => Some(why),
            None => None,
        };
        let outcome = match first_try {
            Some(outcome) if !vetting.is_respaced => outcome,
            _ => self.run_and_judge(case, manner)?,
        };
        Ok(match (outcome, refusal) {
            (passed @ Outcome::Passed(_), _) => passed,
            (_, Some(why)) => Outcome::Invalid(why),
            (Outcome::Failed(failure), None) => {
                Outcome::Failed(Failure { unvetted: vetting.unasked, ..failure })
            }
            (other, None) => other,
        })
    }

    /// The reference's answer to a valid input, if it gives one.
    pub fn answer_to(&self, case: &Case, manner: Manner) -> Result<Option<String>> {
        Ok(self
            .answers
            .work_out(case, manner.with_ordinary_starts())?
            .ok()
            .map(|answer| answer.text))
    }

    /// Records the dialogue of a failure that is about to be shown. A long one was not recorded
    /// when it ran.
    pub fn transcribe(&self, failure: &mut Failure) -> Result<()> {
        let Some(interactor) = &self.problem.parts.interactor else { return Ok(()) };
        transcribe(interactor, &self.submission.program, failure)
    }

    fn run_and_judge(&self, case: Case, manner: Manner) -> Result<Outcome> {
        let (run, ruling) = self.run_fairly(&case, manner)?;
        let came_with_answer = case.answer.is_some();
        let lacks_an_answer = matches!(ruling, Ok(Some(_))) && !came_with_answer;
        let origin = case.origin.clone();
        let outcome = match self.outcome_of(case, run, ruling, manner)? {
            Outcome::Failed(failure) if manner.wants_a_verdict_on(&failure.fault) => {
                self.blame.settle(failure, &origin, came_with_answer)?
            }
            other => return Ok(other),
        };
        match outcome {
            // A crash needs no answer, but its report shows one.
            Outcome::Failed(mut failure) if lacks_an_answer && manner.is_output_judged => {
                failure.answer =
                    self.answer_to(&Case::new(failure.input.clone(), origin), manner)?;
                Ok(Outcome::Failed(failure))
            }
            other => Ok(other),
        }
    }

    /// Turns a run into an outcome. Any outcome but a pass comes from ordinary runs, of the program
    /// and of the reference.
    fn outcome_of(
        &self,
        mut case: Case,
        run: Run,
        ruling: Ruling,
        manner: Manner,
    ) -> Result<Outcome> {
        match ruling {
            Ok(None) => {}
            Ok(Some(fault)) => return Ok(Outcome::Failed(Failure::of(case, run, fault))),
            Err(how) => return Ok(Outcome::Faulty(Doubtful::of_interactor(how, case.input, run))),
        }
        let (expected, answers_start) = self.expected(&mut case, manner)?;
        if [run.start, answers_start] == [Start::Ordinary; 2] {
            return self.judge_output(case, expected, run, manner);
        }
        let proposed = self.judge_output(case.clone(), expected.clone(), run.clone(), manner)?;
        if matches!(proposed, Outcome::Passed(_)) {
            return Ok(proposed);
        }
        let manner = manner.with_ordinary_starts();
        case.answer = expected.ok().filter(|_| answers_start == Start::Ordinary);
        if run.start == Start::Ordinary {
            return self.outcome_of(case, run, Ok(None), manner);
        }
        let (run, ruling) = self.run_fairly(&case, manner)?;
        let confirmed = self.outcome_of(case, run, ruling, manner)?;
        if let (Outcome::Passed(_), Some(starter)) = (&confirmed, &self.submission.starter) {
            // Or else a program that fails by chance would have to fail twice running to be caught.
            starter.give_up_warm_runs();
        }
        Ok(confirmed)
    }

    /// Judges the output of a run that has ended well.
    fn judge_output(
        &self,
        case: Case,
        expected: Expected,
        run: Run,
        manner: Manner,
    ) -> Result<Outcome> {
        let checker = self.checker.as_ref().filter(|checker| {
            manner.is_output_judged && (expected.is_ok() || !checker.needs_an_answer())
        });
        let is_interactive = self.problem.parts.is_interactive;
        let output = if is_interactive { &run.result } else { &run.stdout };
        // With no answer, a checker can still tell whether the output is one.
        let answer = expected.as_ref().unwrap_or(output);
        let jury = case.jury.as_deref();
        let checking = Checking { input: &case.input, answer, output, jury };
        let mut fault = match checker {
            // The run was given room for any answer, if this one was not known yet.
            Some(_) if output.len() as u64 > most_output_bytes(answer.len()) => Some(Fault::Flood),
            Some(checker) => match checker.check(checking, manner.start)? {
                Ok(None) => None,
                _ if expected.is_ok() && has_no_answer(&**checker, &case, answer)? => {
                    let why = "the output validator does not take the reference's answer to it";
                    return Ok(Outcome::Invalid(why.into()));
                }
                Ok(fault) => fault,
                Err(how) => {
                    return Ok(Outcome::Faulty(Doubtful::new(
                        Doubt::CheckerFailed(how),
                        case.input,
                    )))
                }
            },
            None => None,
        };
        let gap = match &expected {
            _ if is_interactive => None,
            Err(gap) => Some(gap.clone()),
            Ok(_) => self.checker.is_none().then_some(Gap::NoChecker),
        };

        let mut overflow = None;
        let has_time = run.usage.time < QUICK_RUN && !manner.deadline.has_passed();
        let is_worth_checking = gap.is_some() || self.submission.can_corrupt_memory();
        if fault.is_none() && manner.is_checked && is_worth_checking && has_time {
            let secret = Secret { answer: expected.as_deref().ok(), ..case.secret() };
            let seen = self.sightings(secret)?.unwrap_or_default();
            fault = first_of(&seen, Severity::BadAccess).map(Fault::BadAccess);
            overflow = first_of(&seen, Severity::Overflow).filter(|_| gap.is_some());
        }
        let is_checked_alone = expected.is_err() && checker.is_some() && !is_interactive;
        Ok(match fault {
            Some(fault) => {
                Outcome::Failed(Failure::of(Case { answer: expected.ok(), ..case }, run, fault))
            }
            None => Outcome::Passed(CleanRun {
                input: case.input,
                run,
                gap,
                is_checked_alone,
                overflow,
            }),
        })
    }

    /// The answer to a case, and how the reference was started for it. An answer that the case
    /// holds is taken out of it.
    fn expected(&self, case: &mut Case, manner: Manner) -> Result<(Expected, Start)> {
        let expected = match case.answer.take() {
            _ if !manner.is_output_judged => Err(Gap::NotWanted),
            Some(answer) => Ok(answer),
            None if manner.scrutiny == Scrutiny::None => Err(Gap::NotWanted),
            None => match self.answers.work_out(case, manner)? {
                Ok(answer) => return Ok((Ok(answer.text), answer.start)),
                Err(gap) => Err(gap),
            },
        };
        Ok((expected, Start::Ordinary))
    }

    /// Runs the program. Other runs slow it down, so its first time-out, and any near the limit, is
    /// run again with nothing beside it.
    fn run_fairly(&self, case: &Case, manner: Manner) -> Result<(Run, Ruling)> {
        let (run, ruling) = self.run(case, manner)?;
        let is_time_out = ruling
            .iter()
            .flatten()
            .any(|fault| fault.verdict() == Verdict::TimeLimit && manner.wants_a_verdict_on(fault));
        // Other runs cannot be why a program sleeps.
        let has_worked = run.usage.time > self.submission.program.limits.time / 10;
        let had_company = !manner.is_alone && self.jobs() > 1;
        if !(is_time_out && has_worked && had_company) {
            return Ok((run, ruling));
        }
        let mut is_slow_alone = self.is_slow_alone.lock().expect("a run does not panic");
        if *is_slow_alone && run.ending == Ending::Stopped {
            return Ok((run, ruling));
        }
        let (run, ruling) =
            self.run(case, Manner { is_alone: true, ..manner.with_ordinary_starts() })?;
        *is_slow_alone |= run.ending == Ending::Stopped;
        Ok((run, ruling))
    }

    /// Runs the program once, and returns what went wrong before any checker has seen its output.
    fn run(&self, case: &Case, manner: Manner) -> Result<(Run, Ruling)> {
        let program = manner.variant.unwrap_or(&self.submission.program);
        let task = Task {
            files: manner.files,
            expected_bytes: case.answer.as_ref().map_or(Task::UNKNOWN_BYTES, String::len),
            patience: Some(manner.patience.unwrap_or(program.far_over_time())),
            is_alone: manner.is_alone,
            streams: self.streams,
            ..Task::default()
        };
        let (run, ruling) = match &self.problem.parts.interactor {
            Some(interactor) => talk(interactor, program, task, case.secret())?,
            None => self.run_on_input(program, Task { input: &case.input, ..task }, manner)?,
        };
        if run.start == Start::Warm && ruling != Ok(None) {
            return self.run(case, manner.with_ordinary_starts());
        } else if run.start == Start::Ordinary && manner.variant.is_none() {
            self.submission.inspect(&run, !case.input.is_empty())?;
        }
        Ok((run, ruling))
    }

    /// Runs a program on an input, with no interactor.
    fn run_on_input(&self, program: &Program, task: Task, manner: Manner) -> Result<(Run, Ruling)> {
        let run = match self.submission.starter.as_ref().filter(|_| manner.variant.is_none()) {
            Some(starter) => starter.run(program, task, manner.start)?,
            None => program.run(task)?,
        };
        let fault = Fault::of_run(program, &run)?;
        Ok((run, Ok(fault)))
    }

    /// The errors that the checked build sees on a case, gravest first. Returns `None` if it cannot
    /// tell.
    pub(super) fn sightings(&self, case: Secret) -> Result<Option<Vec<Sighting>>> {
        let Some(checked) = self.submission.checked() else { return Ok(None) };
        Ok(checked.sightings_in(&run_unrecorded(self.problem, &checked.program, case)?))
    }
}

/// Whether the jury's checker refuses even the jury's answer. That shows a made-up input which
/// breaks a guarantee such as "there is a solution", which input validators seldom check.
fn has_no_answer(checker: &dyn Checker, case: &Case, answer: &str) -> Result<bool> {
    if !checker.is_the_jurys() || !case.origin.is_made_up() {
        return Ok(false);
    }
    Ok(checker.check(Checking::new(&case.input, answer, answer), Start::Ordinary)? != Ok(None))
}

fn first_of(seen: &[Sighting], severity: Severity) -> Option<Sighting> {
    seen.iter().find(|sighting| sighting.severity == severity).cloned()
}
