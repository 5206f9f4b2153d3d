//! Looks for the cause of a failure, with further runs where those can give evidence.

use super::talk::{is_held_up_by_the_program, run_unrecorded};
use super::{Examiner, Failure, Manner, Outcome, Submission};
use crate::base::error::Result;
use crate::build::{with_wide_longs, Built, Source};
use crate::check::cause::{self, Cause, Slip};
use crate::check::difference::is_cut_short;
use crate::check::machine::may_be_overflow;
use crate::check::redirect::FileName;
use crate::check::sanitizer::{line_in, Checked, Severity, Sighting};
use crate::check::slips::{comparators, cpp, java, rust};
use crate::check::verdict::Fault;
use crate::problem::Secret;
use crate::run::StdoutKind;

struct Diagnosis<'a> {
    examiner: &'a Examiner<'a>,
    submission: &'a Submission,
    built: &'a Built,
    failure: &'a Failure,
}

impl Examiner<'_> {
    /// Finds the likely causes of a failure. `passing` is an input that the program gets right,
    /// since what happens there too explains nothing.
    pub fn causes(&self, failure: &Failure, passing: Option<&str>) -> Result<Vec<Cause>> {
        let Some(built) = &self.submission.built else { return Ok(Vec::new()) };
        let diagnosis = Diagnosis { examiner: self, submission: self.submission, built, failure };
        if let Some(cause) = diagnosis.sure_cause()? {
            return Ok(vec![cause]);
        }
        let mut causes = cause::of_checks(built, &failure.fault, diagnosis.sightings(passing)?);
        let stack = self.submission.program.stack_megabytes();
        causes.extend(cause::of_ending(&built.source, &failure.fault, &failure.run, stack));
        if failure.fault.is_in_the_output() {
            let line = self.submission.workshop.narrow_long_double(built)?;
            causes.extend(line.map(|line| Slip::NarrowLongDouble.at(line)));
        }
        if built.source.is_lossy {
            causes.push(Slip::NotUtf8.at(None));
        }
        Ok(causes)
    }
}

impl Diagnosis<'_> {
    /// A cause beside which no other is worth naming.
    fn sure_cause(&self) -> Result<Option<Cause>> {
        // The memory error that it causes would hide it.
        if let Some(cause) = self.lax_comparator()? {
            return Ok(Some(cause));
        } else if let Fault::BadAccess(sighting) = &self.failure.fault {
            return Ok(Some(sighting.clone().into()));
        }
        let tests = [
            Diagnosis::missing_file,
            Diagnosis::missing_flush,
            Diagnosis::small_stack,
            Diagnosis::java_writer,
            Diagnosis::early_exit,
            Diagnosis::mixed_streams,
            Diagnosis::six_digits,
            Diagnosis::narrow_long,
        ];
        tests.iter().find_map(|test| test(self).transpose()).transpose()
    }

    /// Tries the failing input again, in another manner.
    fn retry(&self, manner: Manner) -> Result<Outcome> {
        let Failure { answer, fault, .. } = self.failure;
        let is_output_judged = answer.is_some() || fault.is_in_the_output();
        self.examiner.examine(self.failure.case(), Manner { is_output_judged, ..manner })
    }

    fn missing_file(&self) -> Result<Option<Cause>> {
        for file in self.submission.files.suspected_in(&self.failure.run) {
            if !self.failure.input.is_empty() && self.depends_on(file)? {
                return Ok(Some(file.clone().into()));
            }
        }
        Ok(None)
    }

    /// Whether the program behaves differently when the case is also in this file. Where no run can
    /// show that, the suspicion stands.
    fn depends_on(&self, file: &FileName) -> Result<bool> {
        if file.is_written || !file.stays_inside() {
            return Ok(!file.is_in_reach);
        }
        let files = &[(&*file.name, &*self.failure.input)];
        let variant = Some(&self.submission.program);
        let served = self.retry(Manner { files, variant, ..Manner::REPEAT })?.into_run();
        let plain = &self.failure.run;
        Ok(served
            .is_none_or(|served| served.ending != plain.ending || served.stdout != plain.stdout))
    }

    fn missing_flush(&self) -> Result<Option<Cause>> {
        let interactor = self.examiner.problem.parts.interactor.as_ref();
        let Some(interactor) = interactor.filter(|_| self.failure.fault.may_be_a_wait()) else {
            return Ok(None);
        };
        let room = self.submission.program.room();
        let Some(unbuffered) = self.submission.workshop.unbuffered(self.built, room)? else {
            return Ok(None);
        };
        let slip = Slip::WaitsUnflushed(self.built.source.language.flush_call);
        Ok(is_held_up_by_the_program(interactor, &unbuffered, self.failure)?.then(|| slip.at(None)))
    }

    /// Tries a roomy stack where the site's is small, to tell an overflow from another crash.
    fn small_stack(&self) -> Result<Option<Cause>> {
        let limits = self.submission.program.limits;
        let megabytes = self.submission.program.stack_megabytes();
        if !may_be_overflow(&self.failure.run) || megabytes >= limits.stack_megabytes() {
            return Ok(None);
        }
        let Some(built) =
            self.submission.workshop.with_stack(self.built, limits.stack_megabytes())?
        else {
            return Ok(None);
        };
        let roomy = built.program(limits.into());
        let run = self.retry(Manner { variant: Some(&roomy), ..Manner::REPEAT })?.into_run();
        Ok((!run.as_ref().is_some_and(may_be_overflow))
            .then_some(Slip::StackOverflow { megabytes }.at(None)))
    }

    /// The answer and the output, where the failure is that they differ.
    fn wrong_output(&self) -> Option<(&str, &str)> {
        let Failure { answer, run, fault, .. } = self.failure;
        let is_comparable = fault.is_in_the_output() && run.stdout_kind == StdoutKind::Output;
        is_comparable.then_some((answer.as_deref()?, &run.stdout))
    }

    fn java_writer(&self) -> Result<Option<Cause>> {
        let Some((answer, output)) = self.wrong_output() else { return Ok(None) };
        let unflushed = java::never_flushed(&self.built.source, answer, output);
        Ok(unflushed.or_else(|| java::number_as_character(&self.built.source, answer, output)))
    }

    fn early_exit(&self) -> Result<Option<Cause>> {
        let source = &self.built.source;
        let Some((answer, output)) = self.wrong_output() else { return Ok(None) };
        if !is_cut_short(answer, output) {
            return Ok(None);
        }
        let Some(edited) = rust::panicking_for_exit(source) else { return Ok(None) };
        let flushed = self
            .try_edited(&edited)?
            .and_then(Outcome::into_run)
            .filter(|run| run.stdout.len() > output.len());
        Ok(flushed.map(|run| {
            let line = run.stderr.lines().find_map(|text| line_in(text, &source.name()));
            Slip::ExitBeforeFlush.at(line)
        }))
    }

    fn mixed_streams(&self) -> Result<Option<Cause>> {
        let Some((line, edited)) = cpp::synchronised(&self.built.source) else { return Ok(None) };
        Ok(self.is_mended_by(&edited)?.then_some(Slip::MixedStreams.at(line)))
    }

    fn six_digits(&self) -> Result<Option<Cause>> {
        let Some((answer, output)) = self.wrong_output() else { return Ok(None) };
        Ok(cpp::six_digits(&self.built.source, answer, output))
    }

    fn lax_comparator(&self) -> Result<Option<Cause>> {
        let Some((line, edited)) = comparators::made_strict(&self.built.source) else {
            return Ok(None);
        };
        let is_mended = match &self.failure.fault {
            // The plain build has passed as it was, so only the checked one can tell.
            Fault::BadAccess(_) => self.has_no_bad_access(&edited)?,
            _ => matches!(self.try_edited(&edited)?, Some(Outcome::Passed(_))),
        };
        Ok(is_mended.then_some(Slip::LaxComparator.at(line)))
    }

    fn has_no_bad_access(&self, edited: &Source) -> Result<bool> {
        let mut built = self.built.clone();
        built.source = edited.clone();
        let Some(built) = self.submission.workshop.checked(&built) else { return Ok(false) };
        let checked = Checked::new(&built, self.submission.program.limits);
        let run = run_unrecorded(self.examiner.problem, &checked.program, self.failure.secret())?;
        Ok(run.has_succeeded())
    }

    fn narrow_long(&self) -> Result<Option<Cause>> {
        let Some((line, edited)) = with_wide_longs(&self.built.source) else { return Ok(None) };
        Ok(self.is_mended_by(&edited)?.then_some(Slip::NarrowLong.at(line)))
    }

    fn is_mended_by(&self, edited: &Source) -> Result<bool> {
        if self.failure.answer.is_none() && !self.failure.fault.is_in_the_output() {
            return Ok(false);
        }
        Ok(matches!(self.try_edited(edited)?, Some(Outcome::Passed(_))))
    }

    /// Tries an edited source on the failing input. Returns `None` if it does not compile.
    fn try_edited(&self, edited: &Source) -> Result<Option<Outcome>> {
        let Some(built) = self.submission.workshop.variant(self.built, edited)? else {
            return Ok(None);
        };
        let program = built.program(self.submission.program.room());
        self.retry(Manner { variant: Some(&program), ..Manner::REPEAT }).map(Some)
    }

    fn sightings(&self, passing: Option<&str>) -> Result<Option<Vec<Sighting>>> {
        let is_worth_a_run = match self.failure.fault {
            Fault::Differs(_) | Fault::Rejected(_) | Fault::Refused(_) | Fault::Crash(_) => true,
            Fault::Time(..) | Fault::Flood => !self.built.notes.warnings.is_empty(),
            _ => false,
        };
        if !is_worth_a_run {
            return Ok(None);
        }
        let Some(mut seen) = self.examiner.sightings(self.failure.secret())? else {
            return Ok(None);
        };
        if let (Some(passing), false) = (passing, seen.is_empty()) {
            let usual = self
                .examiner
                .sightings(Secret { input: passing, answer: None, jury: None })?
                .unwrap_or_default();
            seen.retain(|sighting| {
                sighting.severity < Severity::OddIndex
                    || usual.iter().all(|other| other.line != sighting.line)
            });
        }
        Ok(Some(seen))
    }
}
