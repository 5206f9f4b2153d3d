//! `judge stress`: sets up the search, and reports what it found.

use super::Status;
use crate::args::{HelperFiles, StressArgs};
use crate::cases::Destination;
use crate::catalog::Catalog;
use crate::console::{paint, print, say};
use crate::error::{bail, Context, Result};
use crate::limits::{in_seconds, Overrides};
use crate::problems::{Focus, Rules, Sample};
use crate::program::{CompileError, Program, Source, Submission};
use crate::random::fresh_seed;
use crate::runner::Runner;
use crate::stress::{Failure, Finding, Helpers, Search};
use crate::text::counted;
use crate::{report, scratch};
use std::ffi::OsString;
use std::path::Path;

/// Generous, since a reference is meant to be slow.
const HELPER_LIMITS: Overrides =
    Overrides { time: Some(std::time::Duration::from_secs(10)), megabytes: Some(2048) };

/// Where the cases and their answers come from.
enum Origin<'a> {
    Rules(&'static dyn Rules),
    Files(&'a HelperFiles),
}

pub fn run(catalog: &Catalog, arguments: &StressArgs) -> Result<Status> {
    let name = &arguments.id;
    let (id, origin) = match &arguments.helpers {
        None => (catalog.resolve(name)?, Origin::Rules(catalog.rules(name)?)),
        Some(files) if arguments.program.is_none() => {
            (catalog.resolve(name)?, Origin::Files(files))
        }
        // With all three programs given, the problem is only a name.
        Some(files) => (catalog.lookup(name)?.unwrap_or(name), Origin::Files(files)),
    };
    let destination = arguments.save.as_deref().map(Destination::new).transpose()?;
    let submission = catalog.submission(id, arguments.program.as_ref(), arguments.overrides)?;
    let seed = arguments.seed.unwrap_or_else(fresh_seed);
    say(&format!("{}, seed {seed}", report::heading(id, &submission)))?;

    let mut runner = Runner::start()?;
    let program = match submission.compile(&mut runner)? {
        Ok(program) => program,
        Err(error) => return print(&report::compile_error(&error)).map(|()| Status::Failed),
    };
    let (mut search, helpers);
    let (finding, rules) = match origin {
        Origin::Rules(rules) => {
            search = Search::new(&mut runner, &program, arguments.budget);
            (search.with_rules(rules, seed)?, Some(rules))
        }
        Origin::Files(files) => {
            helpers = Helpers {
                generator: compile_helper(&mut runner, "generator", &files.generator)?,
                reference: compile_helper(&mut runner, "reference", &files.reference)?,
            };
            search = Search::new(&mut runner, &program, arguments.budget);
            (search.with_helpers(&helpers, seed)?, None)
        }
    };
    let (cases, spent) = (counted(search.runs, "case"), search.started.elapsed().as_secs_f64());
    drop(search); // Wipes the progress line.

    let Some(finding) = finding else {
        let news = paint(&format!("No failure in {cases}"), true);
        say(&format!("{news} ({spent:.1} s). That does not prove the program right."))?;
        return Ok(Status::Passed);
    };
    // The finding is shown even where it cannot be saved.
    let saved = save(&finding.failure.sample, destination);
    print(&describe(&finding, rules, saved.as_ref().unwrap_or(&None))?)?;
    say(&format!("Repeat: {}", repeat_command(id, arguments, finding.repeat)))?;
    saved.map(|_| Status::Failed)
}

fn compile_helper(runner: &mut Runner, role: &str, file: &Path) -> Result<Program> {
    let submission = Submission::new(Source::File(file.into()), None, HELPER_LIMITS);
    match submission.and_then(|helper| helper.compile(runner)).context(format!("the {role}"))? {
        Ok(program) => Ok(program),
        Err(CompileError(message)) => bail!("the {role} does not compile:\n{}", message.trim_end()),
    }
}

fn is_large(input: &str) -> bool {
    input.len() > 2000 || input.lines().count() > 40
}

/// An input too large to print is saved even unasked, in a temporary folder.
fn save(sample: &Sample, destination: Option<Destination>) -> Result<Option<Destination>> {
    let destination = match destination {
        Some(destination) => destination,
        None if is_large(&sample.input) => {
            Destination::new(&scratch::new_folder("failing-case")?.join("case"))?
        }
        None => return Ok(None),
    };
    destination.save(sample).map(|()| Some(destination))
}

fn describe(
    finding: &Finding,
    rules: Option<&dyn Rules>,
    saved: &Option<Destination>,
) -> Result<String> {
    let Failure { sample, run, judgement, .. } = &finding.failure;
    let mut text = format!(
        "{} on {}\n{}\n\n",
        report::verdict(judgement.verdict),
        finding.story,
        judgement.reason
    );
    text += &match saved {
        Some(files) if is_large(&sample.input) => {
            format!(
                "Input: {}, in {}\n",
                counted(sample.input.len(), "byte"),
                files.input.display()
            )
        }
        _ => format!("Input:\n{}\n", sample.input.strip_suffix('\n').unwrap_or(&sample.input)),
    };
    text += &report::outputs(&sample.answer, run, judgement);
    if let Some(rules) = rules {
        let focus = judgement.wrong_line.map_or(Focus::Essentials, Focus::OutputLine);
        text += &format!("\n{}", rules.draw(&sample.input, focus).context("cannot draw the case")?);
    }
    for warning in &finding.warnings {
        text += &format!("\n{warning}\n");
    }
    text += "\n";
    if let Some(files) = saved {
        text += &format!("Saved {} and {}\n", files.input.display(), files.answer.display());
    }
    Ok(text)
}

/// It leaves out `--save`, which would refuse to overwrite this run's files.
fn repeat_command(id: &str, arguments: &StressArgs, (seed, runs): (u64, usize)) -> String {
    let mut words: Vec<OsString> = match std::env::var_os("CARGO_PKG_NAME") {
        Some(package) if package == env!("CARGO_PKG_NAME") => vec!["cargo".into(), "judge".into()],
        _ => std::env::args_os().take(1).collect(),
    };
    words.extend(["stress".into(), id.into()]);
    if let Some(Source::File(path)) = &arguments.program {
        words.push(path.into());
    }
    let number = |value: Option<String>| value.map(OsString::from);
    let files = arguments.helpers.as_ref();
    let flags = [
        ("--seed", number(Some(seed.to_string()))),
        ("--runs", number(Some(runs.to_string()))),
        ("--seconds", number(arguments.budget.longer_shrinking().map(in_seconds))),
        ("--generator", files.map(|files| files.generator.clone().into())),
        ("--reference", files.map(|files| files.reference.clone().into())),
        ("--time-limit", number(arguments.overrides.time.map(in_seconds))),
        ("--memory-limit", number(arguments.overrides.megabytes.map(|size| size.to_string()))),
    ];
    for (flag, value) in flags {
        words.extend(value.into_iter().flat_map(|value| [flag.into(), value]));
    }
    if let Some(Source::Command(command)) = &arguments.program {
        words.push("--".into());
        words.extend(command.iter().cloned());
    }
    report::command_line(&words)
}
