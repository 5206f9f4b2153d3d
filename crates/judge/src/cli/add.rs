//! `judge add`

use super::flags::{
    flag, Flag, CASES, CHECKER, FORMAT, INPUT, LIBRARY, REFERENCE, TOLERANCE, VALIDATOR,
};
use super::setup::{read, Setup};
use super::{report, Args, Command, Console, Status};
use crate::base::error::{bail, Context, Result};
use crate::problem::cases::Destination;

const ANSWER: Flag =
    flag("--answer", "FILE", "the answer (default: the reference's, or else pasted)");

pub const COMMAND: Command = Command {
    name: "add",
    operands: "ID [NAME]",
    summary: "Store a sample, pasted at a prompt or given as files",
    details: "It is cleaned and stored as NAME.in and NAME.out. NAME left out is the next free \
        sample-N. Nothing is ever overwritten. Inside crates/ID, ID may be left out.",
    flags: &[&[INPUT, ANSWER, CASES, REFERENCE, FORMAT, VALIDATOR, CHECKER, TOLERANCE, LIBRARY]],
    examples: &["judge add boj-1000", "judge add boj-1000 big --input in.txt --answer out.txt"],
    run,
};

fn run(mut args: Args, console: &mut Console) -> Result<Status> {
    let mut setup = Setup::new(&args)?;
    let folder = setup.given.cases.take();
    let is_problem = |word: &std::ffi::OsString| {
        setup.catalog.lookup(&word.to_string_lossy()).is_ok_and(|id| id.is_some())
    };
    let id = match setup
        .catalog
        .current()
        .filter(|_| args.plain.len() == 1 && !is_problem(&args.plain[0]))
    {
        Some(current) => current,
        None => setup.take_id(&mut args)?,
    };
    let name = args.plain.pop_front().map(|name| name.to_string_lossy().into_owned());
    args.finish()?;
    let problem = setup.problem(&id, folder.is_some())?;
    problem.written_format()?;
    // A library is other people's.
    let is_users = problem.parts.solution.is_some() || problem.id.contains(std::path::is_separator);
    let Some(folder) = folder.or(problem.parts.case_folder.clone().filter(|_| is_users)) else {
        bail!(
            "{0} is not in a workspace here: run scripts/new_problem.sh {0}, or give --cases DIR",
            problem.id
        );
    };
    let destination = match name {
        Some(name)
            if name.is_empty()
                || name.starts_with('.')
                || name.contains(std::path::is_separator) =>
        {
            bail!("{name:?} cannot name a case: it must be a plain file name")
        }
        Some(name) => Destination::new(&folder.join(name.trim_end_matches(".in")))?,
        None => {
            let mut free = (1..).filter_map(|number: u64| {
                Destination::new(&folder.join(format!("sample-{number}"))).ok()
            });
            free.next().expect("the numbers have no end")
        }
    };

    let input = read(args.path(&INPUT).as_deref(), "input")?;
    if input.trim().is_empty() && args.path(&INPUT).is_none() {
        bail!("the input is empty, so nothing was stored");
    }
    let answer = match (args.path(&ANSWER), problem.references().next()) {
        (None, Some(_)) => None,
        (Some(file), _) => Some(read(Some(&file), "answer")?),
        (None, None) => match read(None, "answer")? {
            pasted if pasted.trim().is_empty() => {
                bail!(
                    "nothing was stored: give --answer FILE, since {}",
                    problem.lacks("reference")
                )
            }
            pasted => Some(pasted),
        },
    };
    let is_worked_out = answer.is_none();
    let sample = problem.vet(input, answer).context("nothing was stored")?;
    destination.save(&sample.input, Some(&sample.answer))?;
    if is_worked_out {
        console.print(&format!(
            "The reference answers:\n{}",
            report::excerpt(&sample.answer, 0..10, 80)
        ))?;
    }
    console.say(&report::saved(&destination)).map(|()| Status::Passed)
}
