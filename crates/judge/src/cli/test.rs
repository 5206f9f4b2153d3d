//! `judge test`

use super::console::{cut, paint, wrapped_to, WIDTH};
use super::flags::{flag, Flag, CASES, JUDGING};
use super::setup::{Setup, PROGRAM_HELP};
use super::{causes, report, Args, Command, Console, Status};
use crate::base::error::{bail, Error, Result};
use crate::base::parallel::in_order;
use crate::base::text::{counted, fingerprint};
use crate::check::verdict::Verdict;
use crate::problem::cases::StoredCase;
use crate::problem::{Failure, Judged, Part, Problem};
use crate::run::{Streams, Task, Usage};
use std::collections::{BTreeMap, HashMap};
use std::ops::ControlFlow::Continue;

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

const INDENT: &str = "      ";
const DETAILS: usize = WIDTH - INDENT.len();

fn run(mut args: Args, console: &mut Console) -> Result<Status> {
    let mut setup = Setup::new(&args)?;
    setup.take_program(&mut args)?;
    let only = args.path(&CASE).map(|name| name.to_string_lossy().into_owned());
    let mut names: Vec<String> =
        args.plain.drain(..).map(|name| name.to_string_lossy().into()).collect();
    names.extend(setup.catalog.current().filter(|_| names.is_empty()));
    if names.len() != 1 && (setup.has_program() || setup.given.cases.is_some() || only.is_some()) {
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
    let (entry, checker, cases) =
        (setup.entry(&problem)?, problem.checker()?, chosen(&problem, only)?);
    console.say(&report::heading(&problem, &entry))?;
    let (workshop, given) = (&setup.catalog.workshop, &setup.given);
    // A part that the flags name must work. Any other is done without where that is possible.
    let parts: [(bool, Option<&dyn Part>); 3] = [
        (true, Some(&*checker)),
        (given.reference.is_some(), problem.parts.reference.as_deref().map(|it| it as _)),
        (given.validator.is_some(), problem.parts.validator.as_deref().map(|it| it as _)),
    ];
    let needed = parts.into_iter().filter_map(|(is_needed, part)| part.filter(|_| is_needed));
    let submission = match entry.build_with(workshop, &needed.collect::<Vec<_>>(), false)? {
        Ok(submission) => submission,
        Err(error) => return Ok((report::compile_error(console, &entry, &error)?, None)),
    };

    console.print("  verdict      time      memory  case\n")?;
    let task = Task {
        streams: if only.is_some() { Streams::KeptWhole } else { Streams::Kept },
        ..Task::default()
    };
    let mut table = Table { is_whole: only.is_some(), ..Table::default() };
    let judge = |case| (case, problem.judge(&submission, case, task));
    in_order(workshop.pool.jobs, cases.iter().copied(), judge, |(case, judged)| {
        console.print(&table.row(&problem, case, judged?)).map(Continue)
    })?;

    let strays = &problem.parts.stored.strays;
    for stray in strays.iter().take(20).filter(|_| only.is_none()) {
        console.say(&format!("{} is an answer with no input.", stray.display()))?;
    }
    let passed = table.tally.remove(&Some(Verdict::Correct)).unwrap_or(0);
    let mut summary = format!("{passed} of {} passed", counted(cases.len(), "case"));
    for (verdict, count) in &table.tally {
        summary += &format!(", {count} {}", verdict.map_or("not judged", Verdict::code));
    }
    if !submission.needed_files().is_empty() {
        summary += ", but the program needs a file";
    }
    console
        .say(&paint(&summary, table.tally.is_empty() && submission.needed_files().is_empty()))?;
    let failure = table.first.as_ref().map(|failure| (failure, table.passing.as_deref()));
    let status = causes::conclude(console, (&problem, &submission), failure)?;
    let line =
        format!("{summary}, {} ms, {}", table.most.time.as_millis(), report::memory(table.most));
    Ok((
        if table.tally.contains_key(&None) { Status::NotJudged } else { status },
        strays.is_empty().then_some(line),
    ))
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

/// The rows of the report, and what is remembered of them.
#[derive(Default)]
struct Table {
    is_whole: bool,
    /// With `None` for the cases that were not judged.
    tally: BTreeMap<Option<Verdict>, usize>,
    most: Usage,
    first: Option<Failure>,
    passing: Option<String>,
    /// The first case with each kind of failure.
    shown: HashMap<u64, String>,
}

impl Table {
    /// The case's row, and under it what went wrong.
    fn row(&mut self, problem: &Problem, case: &StoredCase, judged: Judged) -> String {
        let name = report::by_its_end(&case.name, WIDTH - 33);
        let (loaded, trial) = match judged {
            Judged::Tried(loaded, trial) => (loaded, trial),
            Judged::Not { why, run } => {
                *self.tally.entry(None).or_default() += 1;
                let printed = run.map_or(String::new(), |run| {
                    let lines = if self.is_whole { usize::MAX } else { 20 };
                    format!(
                        "Output:\n{}{}",
                        report::excerpt(&run.stdout, 0..lines, DETAILS),
                        report::stderr(&run.stderr, self.is_whole, DETAILS)
                    )
                });
                return format!(
                    "  {:<31}{name}\n{}",
                    "not judged",
                    indented(&(wrapped_to(&why.0, DETAILS) + &printed))
                );
            }
        };
        let (verdict, usage) = (trial.verdict(), trial.run.usage);
        *self.tally.entry(Some(verdict)).or_default() += 1;
        self.most = self.most.most(usage);
        let (time, memory, gap) =
            (usage.time.as_millis(), report::memory(usage), 14 - verdict.code().len());
        let mut text =
            format!("  {}{time:>gap$} ms{memory:>12}  {name}\n", report::verdict(verdict));
        if case.answers.is_empty() {
            text += &indented("(no answer file: checked against the reference)");
        }
        let stderr = report::stderr(&trial.run.stderr, self.is_whole, DETAILS);
        let Some(fault) = trial.fault else {
            self.passing =
                self.passing.take().or(Some(loaded.sample.input).filter(|it| it.len() < 1 << 20));
            return text + &indented(if self.is_whole { &stderr } else { "" });
        };

        // Rust names the thread in a panic by a number that is new each time.
        let gist: String = stderr.lines().filter(|line| !line.starts_with("thread '")).collect();
        let kind = fingerprint((
            fault.to_string(),
            if verdict == Verdict::RuntimeError { gist } else { String::new() },
        ));
        if let Some(first) = self.shown.get(&kind) {
            return text + &indented(&cut(&format!("the same as {first}"), DETAILS));
        }
        self.shown.insert(kind, name);
        let mut details = wrapped_to(&fault.to_string(), DETAILS);
        if let Some(why) = loaded.invalid {
            details += &wrapped_to(
                &format!("This input is outside the statement's guarantees: {why}"),
                DETAILS,
            );
        }
        if self.first.is_some() {
            return text
                + &indented(
                    &(details + if verdict == Verdict::RuntimeError { &stderr } else { "" }),
                );
        }
        let failure = self.first.insert(Failure { sample: loaded.sample, run: trial.run, fault });
        let lines = if report::fits(&failure.sample.input, DETAILS) { 40 } else { 4 };
        let input = report::excerpt(&failure.sample.input, 0..lines, DETAILS);
        text += &indented(&format!(
            "{details}Input:\n{input}{}{stderr}",
            report::outputs(failure, DETAILS)
        ));
        let picture = report::picture(problem, failure);
        text + &picture + if picture.is_empty() { "" } else { "\n" }
    }
}

fn indented(text: &str) -> String {
    text.lines().map(|line| format!("{INDENT}{line}\n")).collect()
}
