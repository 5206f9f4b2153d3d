//! `judge test`: a program against stored cases, as a table.

use super::Status;
use crate::args::TestArgs;
use crate::cases::{self, StoredCase};
use crate::catalog::Catalog;
use crate::console::{paint, print, say, warn};
use crate::error::{bail, Result};
use crate::problems::{self, Rules};
use crate::program::Program;
use crate::report;
use crate::runner::Runner;
use crate::text::counted;
use crate::verdict::{self, Verdict};
use std::collections::BTreeMap;

pub fn run(catalog: &Catalog, arguments: &TestArgs) -> Result<Status> {
    let Some(name) = &arguments.id else {
        return every_problem(catalog, arguments);
    };
    // An installed judge cannot know the user's own problems, and needs nothing else of them.
    let id = match catalog.workspace.is_none() && arguments.cases.is_some() {
        true => catalog.lookup(name)?.unwrap_or(name),
        false => catalog.resolve(name)?,
    };
    one_problem(catalog, id, arguments)
}

fn every_problem(catalog: &Catalog, arguments: &TestArgs) -> Result<Status> {
    if arguments.program.is_some() || arguments.cases.is_some() {
        bail!("name the problem first: one of {}", catalog.ids.join(", "));
    }
    let ids = catalog.needed_for("an ID, a PROGRAM and --cases DIR")?.problem_ids()?;
    if ids.is_empty() {
        bail!("the workspace has no problems");
    }
    let (mut worst, mut failed) = (Status::Passed, Vec::new());
    for id in &ids {
        let status = one_problem(catalog, id, arguments).unwrap_or_else(|error| {
            warn(&format!("{id}: {error}"));
            Status::NotJudged
        });
        if status != Status::Passed {
            failed.push(id.as_str());
        }
        worst = worst.max(status);
        say("")?;
    }
    let mut summary =
        format!("{} of {} passed", ids.len() - failed.len(), counted(ids.len(), "problem"));
    if !failed.is_empty() {
        summary += &format!("; failed: {}", failed.join(", "));
    }
    say(&paint(&summary, failed.is_empty()))?;
    Ok(worst)
}

fn one_problem(catalog: &Catalog, id: &str, arguments: &TestArgs) -> Result<Status> {
    let submission = catalog.submission(id, arguments.program.as_ref(), arguments.overrides)?;
    let cases = match &arguments.cases {
        Some(folder) => cases::list(folder)?,
        None => cases::list(&catalog.samples(id)?)?,
    };
    say(&report::heading(id, &submission))?;
    let mut runner = Runner::start()?;
    let program = match submission.compile(&mut runner)? {
        Ok(program) => program,
        Err(error) => return print(&report::compile_error(&error)).map(|()| Status::Failed),
    };

    say("  verdict      time      memory  case")?;
    let mut tally = BTreeMap::new();
    for case in &cases {
        *tally.entry(one_case(&mut runner, &program, case, problems::find(id))?).or_insert(0) += 1;
    }
    let passed = tally.remove(&Some(Verdict::Correct)).unwrap_or(0);
    let mut summary = format!("{passed} of {} passed", counted(cases.len(), "case"));
    for (verdict, count) in &tally {
        summary += &format!(", {count} {}", verdict.map_or("not judged", Verdict::code));
    }
    say(&paint(&summary, tally.is_empty()))?;
    Ok(match tally.keys().next() {
        None => Status::Passed,
        Some(Some(_)) => Status::Failed,
        Some(None) => Status::NotJudged,
    })
}

/// Prints the case's row, and under it what went wrong. A case that cannot be read has no verdict.
fn one_case(
    runner: &mut Runner,
    program: &Program,
    case: &StoredCase,
    rules: Option<&dyn Rules>,
) -> Result<Option<Verdict>> {
    let sample = match case.load(rules) {
        Ok(sample) => sample,
        Err(error) => {
            let cause = report::indented(&error.to_string());
            return print(&format!("  {:<31}{}\n{cause}", "not judged", case.name)).map(|()| None);
        }
    };
    let run = program.run(runner, &[], &sample.input, sample.answer.len())?;
    let judgement = verdict::judge(&run, program.limits, &sample.answer);

    let memory =
        run.usage.peak_bytes.map_or("-".to_string(), |bytes| format!("{} KB", bytes >> 10));
    let mut text = format!(
        "  {}{:>width$} ms{memory:>12}  {}{}\n",
        report::verdict(judgement.verdict),
        run.usage.time.as_millis(),
        case.name,
        if case.answer.is_none() { " (no answer file: checked against the reference)" } else { "" },
        width = 14 - judgement.verdict.code().len(),
    );
    if judgement.verdict != Verdict::Correct {
        let mut details =
            format!("{}\n{}", judgement.reason, report::outputs(&sample.answer, &run, &judgement));
        if let Some(invalid) = rules.and_then(|rules| rules.validate(&sample.input).err()) {
            details += &format!("This input is outside the statement's guarantees: {invalid}");
        }
        text += &report::indented(&details);
    }
    print(&text).map(|()| Some(judgement.verdict))
}
