//! `judge test`

use super::console::{cut, paint};
use super::flags::{flag, Flag, CASES, JUDGING};
use super::setup::{Setup, PROGRAM_HELP};
use super::table::Table;
use super::{causes, report, Args, Command, Console, Status};
use crate::base::error::{bail, Error, Result};
use crate::base::parallel::in_order;
use crate::base::text::counted;
use crate::check::verdict::Verdict;
use crate::problem::cases::StoredCase;
use crate::problem::{Beside, Failure, Given, Part, Problem};
use crate::run::{Ending, Streams};
use crate::search::{Examined, Examiner, Outcome};
use std::ops::ControlFlow::Continue;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

const CASE: Flag = flag("--case", "NAME", "run only this case, and show its stderr in full");

pub const COMMAND: Command = Command {
    name: "test",
    operands: "[ID... | ID PROGRAM]",
    summary: "Run a program on stored cases; with no ID, every solution",
    details: PROGRAM_HELP,
    flags: &[&[CASES, CASE], JUDGING],
    examples: &[
        "judge test",
        "judge test 1525 Main.java --case sample-1",
        "judge test boj-16928 --cases my-cases -- pypy3 main.py",
    ],
    run,
};

fn run(mut args: Args, console: &mut Console) -> Result<Status> {
    let mut setup = Setup::new(&args)?;
    setup.take_program(&mut args)?;
    let only = args.path(&CASE).map(|name| name.to_string_lossy().into_owned());
    let mut names: Vec<String> =
        args.plain.drain(..).map(|name| name.to_string_lossy().into()).collect();
    names.extend(setup.catalog.current().filter(|_| names.is_empty()));
    if names.len() != 1
        && (setup.choice.names_a_program() || setup.given.cases.is_some() || only.is_some())
    {
        return Err(
            args.misuse("name the problem first, and only one, to give it a program or cases")
        );
    }
    match &names[..] {
        [name] => Ok(one_problem(console, &setup, name, only.as_deref())?.0),
        [] if !setup.catalog.has_workspace() => {
            bail!("this needs the workspace, and there is none here; give an ID and a PROGRAM")
        }
        [] if setup.catalog.workspace_ids.is_empty() => bail!("the workspace has no problems"),
        [] => many_problems(console, &setup, &setup.catalog.workspace_ids),
        names => many_problems(console, &setup, names),
    }
}

/// A problem that passes gets one line.
fn many_problems(console: &mut Console, setup: &Setup, names: &[String]) -> Result<Status> {
    let width = names.iter().map(String::len).max().unwrap_or(0).min(40);
    let (mut worst, mut failed) = (Status::Passed, Vec::new());
    let judged = |name| {
        let mut held = Console::Held(String::new());
        (one_problem(&mut held, setup, name, None), held, name)
    };
    in_order(
        setup.catalog.workshop.pool.jobs,
        names.iter().map(String::as_str),
        judged,
        |(result, held, name)| {
            let status = result.as_ref().map_or(Status::NotJudged, |(status, _)| *status);
            match (result, held) {
                (Ok((Status::Passed, Some(line))), _) => {
                    console.print(&format!(
                        "{}  {:<width$}  {line}\n",
                        report::verdict(Verdict::Correct),
                        cut(name, width)
                    ))?;
                }
                (result, Console::Held(text)) => {
                    console.print(&text)?;
                    result.err().map(|error| Console::Stderr.say(&format!("{name}: {error}")));
                    console.print("\n")?;
                }
                _ => {}
            }
            failed.extend((status != Status::Passed).then_some(name));
            worst = worst.max(status);
            Ok(Continue(()))
        },
    )?;
    let mut summary =
        format!("{} of {} passed", names.len() - failed.len(), counted(names.len(), "problem"));
    if !failed.is_empty() {
        summary += &format!("; failed: {}", failed.join(", "));
    }
    console.say(&paint(&summary, failed.is_empty())).map(|()| worst)
}

/// With the status comes a line that can stand for the whole report, where one can.
fn one_problem(
    console: &mut Console,
    setup: &Setup,
    name: &str,
    only: Option<&str>,
) -> Result<(Status, Option<String>)> {
    let problem = setup.problem(name, false)?;
    problem.read_description()?;
    let entry = setup.entry(&problem)?;
    let cases = chosen(&problem, only)?;
    console.say(&report::heading(&problem, &entry))?;
    let beside = Beside { parts: needed_parts(&problem, &setup.given), checked_build: false };
    let submission = match entry.build(&setup.catalog.workshop, beside)? {
        Ok(submission) => submission,
        Err(error) => return Ok((report::compile_error(console, &entry, &error)?, None)),
    };

    let mut table = Table::new(&problem, only.is_some());
    console.print(Table::HEADING)?;
    let mut examiner = Examiner::new(&problem, &submission);
    examiner.task.patience = Some(submission.program.far_over_time());
    examiner.task.streams = if only.is_some() { Streams::KeptWhole } else { Streams::Kept };
    let is_slow_alone = AtomicBool::new(false);
    let judge = |case| (case, judge(&examiner, case, &is_slow_alone));
    in_order(examiner.jobs(), cases.iter().copied(), judge, |(case, examined)| {
        console.print(&table.row(case, examined?)).map(Continue)
    })?;

    let strays = &problem.parts.stored.strays;
    for stray in strays.iter().take(20).filter(|_| only.is_none()) {
        console.say(&format!("{} is an answer with no input.", stray.display()))?;
    }
    let mut summary = table.summary();
    if submission.local_file().is_some() {
        summary += ", but the program needs a file";
    }
    console.say(&paint(&summary, table.has_all_passed() && submission.local_file().is_none()))?;
    let passing = table.passing.as_deref();
    let causes = table.first.as_ref().map(|failure| submission.causes(failure, passing));
    let status = causes::conclude(console, &problem, &submission, causes.transpose()?)?;
    let line =
        format!("{summary}, {} ms, {}", table.most.time.as_millis(), report::memory(table.most));
    let is_enough = strays.is_empty() && table.has_all_passed();
    Ok((if table.has_unjudged() { Status::NotJudged } else { status }, is_enough.then_some(line)))
}

/// The checker, and any part that a flag names. The others are done without where that is possible.
fn needed_parts<'a>(problem: &'a Problem, given: &Given) -> Vec<&'a dyn Part> {
    let mut needed: Vec<&dyn Part> = Vec::new();
    if let Some(Ok(checker)) = &problem.parts.checker {
        needed.push(&**checker);
    }
    if given.reference.is_some() {
        needed.extend(problem.references().map(|reference| reference as &dyn Part));
    }
    if given.validator.is_some() {
        needed.extend(problem.parts.validator.as_deref().map(|validator| validator as &dyn Part));
    }
    needed
}

/// Other runs slow a program down. So its first TLE, and any near the limit, is tried alone.
fn judge(examiner: &Examiner, case: &StoredCase, is_slow_alone: &AtomicBool) -> Result<Examined> {
    let Examined { outcome, unasked } = examiner.test(case)?;
    let Outcome::Slow(suspect) = outcome else { return Ok(Examined { outcome, unasked }) };
    let is_far_over = |failure: &Failure| failure.run.ending == Ending::Stopped;
    if examiner.jobs() == 1 || (is_far_over(&suspect.failure) && is_slow_alone.load(Relaxed)) {
        return Ok(Examined { outcome: Outcome::Failed(suspect.failure), unasked });
    }
    let outcome = examiner.confirm(suspect)?;
    if matches!(&outcome, Outcome::Failed(failure) if is_far_over(failure)) {
        is_slow_alone.store(true, Relaxed);
    }
    Ok(Examined { outcome, unasked })
}

fn chosen<'a>(problem: &'a Problem, only: Option<&str>) -> Result<Vec<&'a StoredCase>> {
    let (stored, all) = (&problem.parts.stored, || problem.parts.stored.cases.iter());
    if stored.is_empty() {
        return Err(match &problem.parts.case_folder {
            Some(folder) => Error(format!("{}; `judge add` stores one", stored.none_in(folder))),
            None => Error(format!(
                "{} needs the workspace for its cases, and there is none here; give --cases DIR",
                problem.id
            )),
        });
    }
    let cases: Vec<_> = all()
        .filter(|case| only.is_none_or(|it| case.name == it || case.path.ends_with(it)))
        .collect();
    if cases.is_empty() {
        let names: Vec<&str> = all().map(|case| &*case.name).take(30).collect();
        bail!("there is no case {:?}; there are: {}", only.unwrap_or_default(), names.join(", "));
    }
    Ok(cases)
}
