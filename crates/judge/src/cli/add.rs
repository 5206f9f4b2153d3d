//! `judge add`

use super::console::WIDTH;
use super::excerpt;
use super::flags::{
    flag, Flag, CASES, CHECKER, FORMAT, INPUT, LIBRARY, REFERENCE, TOLERANCE, VALIDATOR,
};
use super::input::read;
use super::setup::Setup;
use super::{report, Args, Command, Console, Status};
use crate::base::error::{bail, Context, Result};
use crate::base::text::short_path;
use crate::catalog::case_files;
use crate::catalog::{is_path, CounterExample, Destination, HERE};
use crate::problem::{Problem, Role, Site};
use crate::trial::{completed, vetted};
use std::path::Path;

const ANSWER: Flag =
    flag("--answer", "FILE", "the answer (default: the reference's, or else pasted)");
const LAST: Flag = flag("--last", "", "store the input that `stress` has just shown");

/// How many lines are shown of an answer that the reference has worked out.
const SHOWN_LINES: usize = 10;

pub const COMMAND: Command = Command {
    name: "add",
    operands: "ID [NAME]",
    summary: "Store a sample or the last counter-example, for any problem",
    details: "The case is pasted at a prompt or given as files, and is stored as NAME.in and \
        NAME.out. NAME left out is the next free sample-N, or found-N with --last. Nothing is ever \
        overwritten. It goes to the workspace's samples/ID, unless ID is a path such as ./d: that \
        folder is created. Inside a problem's folder or crate, ID may be left out.",
    flags: &[&[
        LAST, INPUT, ANSWER, CASES, REFERENCE, FORMAT, VALIDATOR, CHECKER, TOLERANCE, LIBRARY,
    ]],
    examples: &[
        "judge add boj-1000",
        "judge add ./d big --input in.txt --answer out.txt",
        "judge add 11053 --last",
    ],
    run,
};

fn run(mut args: Args, console: &mut Console) -> Result<Status> {
    let mut setup = Setup::new(&args)?;
    let given_folder = setup.given.cases.take();
    let id = take_id(&setup, &mut args)?;
    let name = args.take_word();
    args.finish()?;
    if args.has(&LAST) && args.has(&INPUT) {
        return Err(args.misuse("give --last or --input, not both"));
    }
    let problem = setup.catalog.problem(&id, &setup.given)?;
    problem.written_format()?;
    let folder = given_folder.map_or_else(|| setup.catalog.home_of(&id), Ok)?;
    let destination = match name {
        Some(name) => Destination::named(&folder, &name)?,
        None => {
            Destination::next_free(&folder.join(if args.has(&LAST) { "found" } else { "sample" }))?
        }
    };

    let saved = if args.has(&LAST) {
        let last = setup.catalog.last_shown(&problem)?;
        if let Some(twin) = stored_twin(&folder, &last.input) {
            console.say(&format!("It is stored already, as {twin}."))?;
            return Ok(Status::Passed);
        }
        add_vetted(&args, &problem, last, destination)?
    } else {
        add_sample(&args, &problem, destination, console)?
    };
    console.say(&report::saved(&saved))?;
    Ok(Status::Passed)
}

/// Takes the problem's id from the arguments. Unlike the other commands, `add` takes a problem that
/// does not exist yet.
fn take_id(setup: &Setup, args: &mut Args) -> Result<String> {
    let is_id_left_out = match args.plain.make_contiguous() {
        [] => true,
        [word] => !setup.is_problem(word) && !is_like_an_id(&word.to_string_lossy()),
        _ => false,
    };
    match setup.catalog.current() {
        Some(current) if is_id_left_out => return Ok(current),
        _ => {}
    }
    match args.take_word() {
        Some(name) if is_path(&name) => Ok(name),
        Some(name) => setup.catalog.id_for_new(&name),
        None if setup.catalog.may_start_here() => Ok(HERE.into()),
        None => Err(args.misuse("name a problem, such as boj-1000, or a folder, such as ./d")),
    }
}

fn is_like_an_id(word: &str) -> bool {
    is_path(word) || (word.contains('-') && Site::of_id(word).is_some())
}

fn stored_twin(folder: &Path, input: &str) -> Option<String> {
    Some(short_path(&case_files::list(folder).ok()?.by_input().get(input)?.path))
}

/// Stores a case that needs no answer: an interactor's secret, or what `stress` has shown. The
/// problem's parts look at it first, since they may have changed since then.
fn add_vetted(
    args: &Args,
    problem: &Problem,
    case: CounterExample,
    destination: Destination,
) -> Result<Destination> {
    let given = args.path(&ANSWER).map(|file| read(Some(&file), "answer")).transpose()?;
    let case = vetted(problem, case.input, given.or(case.answer)).context("nothing was stored")?;
    destination.save(&case.input, case.answer.as_deref())
}

fn add_sample(
    args: &Args,
    problem: &Problem,
    destination: Destination,
    console: &mut Console,
) -> Result<Destination> {
    let input = read(args.path(&INPUT).as_deref(), "input")?;
    if input.trim().is_empty() && !args.has(&INPUT) {
        bail!("the input is empty, so nothing was stored");
    }
    if problem.parts.is_interactive {
        return add_vetted(args, problem, CounterExample { input, answer: None }, destination);
    }
    let answer = users_answer(args, problem)?;
    let is_worked_out = answer.is_none();
    let sample = completed(problem, input, answer).context("nothing was stored")?;
    let saved = destination.save(&sample.input, Some(&sample.answer))?;
    if is_worked_out {
        let shown = excerpt::lines(&sample.answer, 0..SHOWN_LINES, WIDTH);
        console.print(&format!("The reference answers:\n{shown}"))?;
    }
    Ok(saved)
}

/// The answer that the user gives. Returns `None` where the reference is to work it out.
fn users_answer(args: &Args, problem: &Problem) -> Result<Option<String>> {
    if let Some(file) = args.path(&ANSWER) {
        return read(Some(&file), "answer").map(Some);
    } else if problem.references().next().is_some() {
        return Ok(None);
    }
    let pasted = read(None, "answer")?;
    if pasted.trim().is_empty() {
        bail!("nothing was stored: give --answer FILE, since {}", problem.lacks(Role::Reference));
    }
    Ok(Some(pasted))
}
