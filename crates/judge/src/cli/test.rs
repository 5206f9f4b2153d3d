//! `judge test`

use super::console::{cut, paint};
use super::excerpt::Amount;
use super::flags::{flag, Flag, CASES, JUDGING};
use super::setup::{Setup, PROGRAM_HELP};
use super::table::Table;
use super::{causes, packages, report, Args, Command, Console, Status};
use crate::base::deadline::Deadline;
use crate::base::error::{bail, Error, Result};
use crate::base::parallel::in_order;
use crate::base::text::counted;
use crate::catalog::Given;
use crate::check::verdict::Verdict;
use crate::problem::{Part, Problem, StoredCase};
use crate::run::Streams;
use crate::trial::{Beside, Case, Doubt, Doubtful, Examiner, Manner, Outcome};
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

/// The most names of stray files in one report.
const MOST_NAMES: usize = 30;
const WIDEST_NAME: usize = 40;

/// How one problem went.
struct Tested {
    status: Status,
    /// A line that can stand for the whole report, where one can.
    brief: Option<String>,
}

fn run(mut args: Args, console: &mut Console) -> Result<Status> {
    let mut setup = Setup::new(&args)?;
    setup.take_program(&mut args)?;
    let only = args.path(&CASE).map(|name| name.to_string_lossy().into_owned());
    let mut names = args.take_words();
    if names.is_empty() {
        names.extend(setup.implied_id());
    }
    if let [name] = &names[..] {
        return Ok(one_problem(console, &setup, name, only.as_deref())?.status);
    } else if setup.choice.names_a_program() || setup.given.cases.is_some() || only.is_some() {
        return Err(
            args.misuse("name the problem first, and only one, to give it a program or cases")
        );
    } else if names.is_empty() {
        names = solved_problems(&setup)?;
    }
    many_problems(console, &setup, &names)
}

fn solved_problems(setup: &Setup) -> Result<Vec<String>> {
    let Some(workspace) = &setup.catalog.workspace else {
        bail!("this needs the workspace, and there is none here; give an ID and a PROGRAM");
    };
    let ids = workspace.problem_ids()?;
    if ids.is_empty() {
        bail!("the workspace has no problems");
    }
    Ok(ids)
}

/// One problem's report, held until its turn.
struct Held<'a> {
    name: &'a str,
    report: Console,
    tested: Result<Tested>,
}

impl<'a> Held<'a> {
    fn test(setup: &Setup, name: &'a str) -> Held<'a> {
        let mut report = Console::Held(String::new());
        let tested = one_problem(&mut report, setup, name, None);
        Held { name, report, tested }
    }

    /// Prints the report. A problem that passes gets one line.
    fn show(self, console: &mut Console, width: usize) -> Result<Status> {
        if let Ok(Tested { status: Status::Passed, brief: Some(line) }) = &self.tested {
            let verdict = report::verdict(Verdict::Correct);
            console.print(&format!("{verdict}  {:<width$}  {line}\n", cut(self.name, width)))?;
            return Ok(Status::Passed);
        }
        console.print(self.report.held())?;
        if let Err(error) = &self.tested {
            Console::Stderr.say(&format!("{}: {error}", self.name))?;
        }
        console.print("\n")?;
        Ok(self.tested.map_or(Status::NotJudged, |tested| tested.status))
    }
}

fn many_problems(console: &mut Console, setup: &Setup, names: &[String]) -> Result<Status> {
    let width = names.iter().map(String::len).max().unwrap_or(0).min(WIDEST_NAME);
    let mut worst = Status::Passed;
    let mut failed = Vec::new();
    let jobs = setup.catalog.workshop.pool.jobs;
    in_order(
        jobs,
        names.iter(),
        |name| Held::test(setup, name),
        |held| {
            let name = held.name;
            let status = held.show(console, width)?;
            if status != Status::Passed {
                failed.push(name);
            }
            worst = worst.max(status);
            Ok(Continue(()))
        },
    )?;
    let passed = names.len() - failed.len();
    let mut summary = format!("{passed} of {} passed", counted(names.len(), "problem"));
    if !failed.is_empty() {
        summary += &format!("; failed: {}", failed.join(", "));
    }
    console.say(&paint(&summary, failed.is_empty()))?;
    Ok(worst)
}

/// Tests one problem. The program is built before the cases are looked for, so that a compile error
/// shows without any.
fn one_problem(
    console: &mut Console,
    setup: &Setup,
    name: &str,
    only: Option<&str>,
) -> Result<Tested> {
    let mut problem = setup.problem(name)?;
    problem.read_description()?;
    let entry = setup.entry(&mut problem, console)?;
    console.say(&report::heading(&problem, &entry))?;
    let beside = Beside { parts: needed_parts(&problem, &setup.given), checked_build: false };
    let submission = match entry.build(&setup.catalog.workshop, beside)? {
        Ok(submission) => submission,
        Err(error) => {
            return Ok(Tested {
                status: report::compile_error(console, &entry, &error)?,
                brief: None,
            })
        }
    };
    problem.check_judgeable()?;
    let mut examiner = Examiner::new(&problem, &submission);
    if only.is_some() {
        examiner.streams = Streams::KeptWhole;
    }
    let table = run_cases(console, &examiner, only)?;
    if only.is_none() {
        for stray in problem.parts.stored.strays.iter().take(MOST_NAMES) {
            console.say(&format!(
                "{} was left out: it is an answer with no input beside it.",
                stray.display()
            ))?;
        }
    }
    conclude(console, &examiner, &table)
}

fn run_cases<'a>(
    console: &mut Console,
    examiner: &Examiner<'a>,
    only: Option<&str>,
) -> Result<Table<'a>> {
    let problem = examiner.problem;
    let cases = chosen(problem, only)?;
    let mut table = Table::new(problem, if only.is_some() { Amount::Whole } else { Amount::Brief });
    console.print(Table::HEADING)?;
    in_order(
        examiner.jobs(),
        cases.into_iter(),
        |case| (case, judge(examiner, case)),
        |(case, outcome)| {
            let mut outcome = outcome?;
            if let (Outcome::Failed(failure), None) = (&mut outcome, &table.first) {
                examiner.transcribe(failure)?;
            }
            console.print(&table.row(case, outcome)).map(Continue)
        },
    )?;
    Ok(table)
}

fn conclude(console: &mut Console, examiner: &Examiner, table: &Table) -> Result<Tested> {
    let Examiner { problem, submission, .. } = examiner;
    let needs_a_file = submission.local_file().is_some();
    let mut summary = table.summary();
    if needs_a_file {
        summary += ", but the program needs a file";
    }
    console.say(&paint(&summary, table.has_all_passed() && !needs_a_file))?;
    let causes =
        table.first.as_ref().map(|failure| examiner.causes(failure, table.passing.as_deref()));
    let status = causes::conclude(console, problem, submission, causes.transpose()?)?;
    let status = if table.has_unjudged() { Status::NotJudged } else { status };
    let status = packages::conclude(console, problem, status)?;

    let brief =
        format!("{summary}, {} ms, {}", table.most.time.as_millis(), report::memory(table.most));
    let is_brief_enough = problem.parts.stored.strays.is_empty()
        && submission.refusals.is_empty()
        && table.has_all_passed();
    Ok(Tested { status, brief: is_brief_enough.then_some(brief) })
}

/// The parts that must build: those that judge, and any that a flag names. The others are done
/// without where that is possible.
fn needed_parts<'a>(problem: &'a Problem, given: &Given) -> Vec<&'a dyn Part> {
    let mut needed = problem.parts.judges();
    if given.reference.is_some() {
        needed.extend(problem.references().map(|reference| reference as &dyn Part));
    }
    if given.validator.is_some() {
        needed.extend(problem.parts.validator.as_deref().map(|validator| validator as &dyn Part));
    }
    needed
}

/// Judges one stored case. One that cannot be read or answered is faulty, and does not keep the
/// others from being judged.
fn judge(examiner: &Examiner, stored: &StoredCase) -> Result<Outcome> {
    let faulty = |Error(why)| Ok(Outcome::Faulty(Doubtful::new(Doubt::Case(why), String::new())));
    match Case::read(stored, Deadline::NEVER) {
        Ok(case) if case.answer.is_some() => examiner.examine(case, Manner::TEST),
        Ok(case) => examiner.examine(case, Manner::TEST).or_else(faulty),
        Err(error) => faulty(error),
    }
}

fn chosen<'a>(problem: &'a Problem, only: Option<&str>) -> Result<Vec<&'a StoredCase>> {
    let all = &problem.parts.stored.cases;
    if all.is_empty() {
        return Err(no_cases(problem));
    }
    let Some(name) = only else { return Ok(all.iter().collect()) };
    problem.parts.stored.named(name)
}

fn no_cases(problem: &Problem) -> Error {
    let Some(folder) = &problem.parts.case_folder else {
        return Error(format!(
            "{} needs the workspace for its cases, and there is none here; give --cases DIR",
            problem.name
        ));
    };
    let lack = problem.parts.stored.none_in(folder);
    Error(format!(
        "the program builds, but there are {lack}. To store one:\n  {}",
        report::command(&["add", &problem.id])
    ))
}
