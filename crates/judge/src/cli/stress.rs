//! `judge stress`

use super::console::{columns, paint, wrapped, ProgressLine, WIDTH};
use super::flags::{flag, Flag, GENERATOR, JOBS, JUDGING, SEED};
use super::setup::{read, Setup, PROGRAM_HELP};
use super::{causes, report, Args, Command, Console, Status};
use crate::base::error::Result;
use crate::base::limits::seconds;
use crate::base::random::fresh_seed;
use crate::base::text::{counted, quoted};
use crate::base::{scratch, Sample};
use crate::check::verdict::Verdict;
use crate::problem::cases::Destination;
use crate::problem::{Part, Problem};
use crate::search::{stress, Budget, Doubt, Examiner, Finding, Origin, Progress, Tally};
use std::ffi::OsString;
use std::time::Duration;

const RUNS: Flag = flag("--runs", "N", "stop after N generated cases");
const SECONDS: Flag =
    flag("--seconds", "S", "stop after S seconds (default: 15, or none with --runs)");
const SAVE: Flag = flag("--save", "PREFIX", "write the failing case to PREFIX.in and PREFIX.out");
const INPUT: Flag = flag("--input", "FILE", "shrink this failing input, and search for no other");

pub const COMMAND: Command = Command {
    name: "stress",
    operands: "ID [PROGRAM]",
    summary: "Find an input that breaks a program, shrink it, and say why",
    details: PROGRAM_HELP,
    flags: &[&[SEED, RUNS, SECONDS, SAVE, INPUT, GENERATOR], JUDGING],
    examples: &[
        "judge stress boj-16954 Main.java",
        "judge stress 11053 main.cpp --library problems --save samples/boj-11053/mine",
        "judge stress boj-1000 main.py --generator gen.py --reference slow.py",
    ],
    run,
};

fn run(mut args: Args, console: &mut Console) -> Result<Status> {
    let mut setup = Setup::new(&args)?;
    setup.take_program(&mut args)?;
    let name = setup.take_id(&mut args)?;
    args.finish()?;
    let (seed, budget) = (
        args.seed()?.unwrap_or_else(fresh_seed),
        Budget { runs: args.count(&RUNS)?, time: args.seconds(&SECONDS)? },
    );
    let problem = setup.problem(&name, false)?;
    let destination = args.path(&SAVE).as_deref().map(Destination::new).transpose()?;
    let given = args.path(&INPUT).map(|file| read(Some(&file), "input")).transpose()?;
    let (entry, checker, parts) = (setup.entry(&problem)?, problem.checker()?, &problem.parts);
    let reference = parts.reference.as_deref().ok_or_else(|| problem.lacks("reference"))?;
    console.say(&format!("{}, seed {seed}", report::heading(&problem, &entry)))?;

    let compiling = ProgressLine::new();
    compiling.show(|| "compiling".into());
    let mut needed: Vec<&dyn Part> = vec![&*checker, reference];
    needed.splice(0..0, parts.validator.as_deref().map(|it| it as _));
    needed.extend(parts.generators.iter().map(|it| &**it as &dyn Part).filter(|_| given.is_none()));
    let built = entry.build_with(&setup.catalog.workshop, &needed, true)?;
    drop(compiling);
    let submission = match built {
        Ok(submission) => submission,
        Err(error) => return report::compile_error(console, &entry, &error),
    };
    let line = ProgressLine::new();
    let show = |progress: Progress| {
        line.show(|| match progress {
            Progress::Searching { cases, spent } => {
                format!("searching: case {cases}, {} s", spent.as_secs())
            }
            Progress::Shrinking { verdict, runs, bytes } => {
                format!(
                    "found {}; shrinking: run {runs}, {}",
                    verdict.code(),
                    counted(bytes, "byte")
                )
            }
        })
    };
    let is_given = given.is_some();
    let examiner = Examiner::new(&problem, &submission, setup.catalog.workshop.pool.jobs)?;
    let (finding, tally, spent) = stress(&examiner, given, (seed, budget), &show)?;
    drop(line);

    let mut saved = Ok(None);
    match &finding {
        None if is_given => console.say(&format!(
            "{}, so there is nothing to shrink.",
            paint("The program passes this input", true)
        ))?,
        None => console.say(&pass(&tally, spent))?,
        Some(finding) => {
            // The finding is shown even where it cannot be saved.
            saved = save(&finding.failure.sample, destination);
            console.print(&describe(&problem, finding, &tally, saved.as_ref().unwrap_or(&None)))?;
            console.print(&repeat_command(
                &problem,
                &setup,
                &args,
                (seed, finding.runs_to_repeat, budget),
            ))?;
        }
    }
    if let Some(why) = tally.invalid.first() {
        console
            .say(&format!("Skipped {}: {why}", counted(tally.invalid.len(), "invalid input")))?;
    }
    if submission.looks_for_memory_errors() && submission.checked().is_none() {
        console.say("No sanitizer is installed, or it cannot run here, so memory errors were not looked for.")?;
    }
    let failure =
        finding.as_ref().map(|it| (&it.failure, tally.models.first().map(String::as_str)));
    let status = causes::conclude(console, (&problem, &submission), failure)?;
    saved.map(|_| status)
}

fn pass(tally: &Tally, spent: Duration) -> String {
    let news = paint(&format!("No failure in {}", counted(tally.generated, "case")), true);
    let others =
        [(tally.stored, "stored"), (tally.grown, "grown")].into_iter().filter(|it| it.0 > 0);
    let others: Vec<String> = others.map(|(count, kind)| format!("{count} {kind}")).collect();
    let others = if others.is_empty() {
        String::new()
    } else {
        format!(" generated, nor in {}", others.join(" and "))
    };
    let (bytes, start) = &tally.largest;
    format!(
        "{news}{others} ({:.1} s).\nThe largest had {}, and began {}.\nThat does not prove the program right.",
        spent.as_secs_f64(),
        counted(*bytes, "byte"),
        quoted(start.lines().next().unwrap_or(""))
    )
}

/// An input too large to print is saved even unasked, in a temporary folder.
fn save(sample: &Sample, destination: Option<Destination>) -> Result<Option<Destination>> {
    let destination = match destination {
        Some(destination) => destination,
        None if report::fits(&sample.input, WIDTH) => return Ok(None),
        None => Destination::new(&scratch::new_folder("failing-case")?.join("case"))?,
    };
    destination.save(sample).map(|()| Some(destination))
}

fn story(finding: &Finding, tally: &Tally) -> String {
    let (number, shrinking) = (finding.number, finding.shrinking.as_ref());
    let has_changed = shrinking.is_some_and(|it| it.has_helped);
    // A family is named for what its cases show, which shrinking may have taken away.
    let is_family = |source: &str| !source.contains(' ');
    let case = match &finding.origin {
        Origin::Given => "the given input".to_string(),
        Origin::Stored(name) => format!("the stored case {name}"),
        Origin::Generated { source, .. } if is_family(source) && has_changed => {
            format!("case {number}")
        }
        Origin::Generated { source, .. } if is_family(source) => {
            format!("case {number} ({source})")
        }
        Origin::Generated { source, .. } => format!("case {number} (generated by {source})"),
        Origin::Grown(how) => format!("grown case {number} ({how})"),
    };
    let bytes = finding.failure.sample.input.len();
    match shrinking.map(|it| counted(it.runs, "run")) {
        Some(runs) if bytes < finding.first_bytes => {
            format!(
                "{case}\nshrunk from {} to {} in {runs}",
                finding.first_bytes,
                counted(bytes, "byte")
            )
        }
        Some(runs) => format!("{case}, after {runs} of shrinking"),
        None => format!(
            "{case}, the smallest failing input of {}; shrinking needs a validator",
            tally.generated + tally.stored
        ),
    }
}

fn describe(
    problem: &Problem,
    finding: &Finding,
    tally: &Tally,
    saved: &Option<Destination>,
) -> String {
    let (failure, input) = (&finding.failure, &finding.failure.sample.input);
    let verdict = report::verdict(failure.fault.verdict());
    let mut text = wrapped(&format!("{verdict} on {}\n{}\n", story(finding, tally), failure.fault));
    text += &match saved.as_ref().filter(|_| !report::fits(input, WIDTH)) {
        Some(files) => {
            let place = wrapped(&format!(
                "Input: {}, in {}",
                counted(input.len(), "byte"),
                files.input.display()
            ));
            place
                + &if problem.parts.picture.is_some() {
                    String::new()
                } else {
                    report::excerpt(input, 0..4, WIDTH)
                }
        }
        None => format!("Input:\n{}", report::excerpt(input, 0..40, WIDTH)),
    };
    text += &report::outputs(failure, WIDTH);
    text +=
        &(report::stderr(&failure.run.stderr, false, WIDTH) + &report::picture(problem, failure));
    if let Some(allowed) = finding.shrinking.as_ref().and_then(|it| it.cut_short_after) {
        text += &wrapped(&format!(
            "\nShrinking was cut short by its time bound of {}, so a smaller input may fail too. A \
             larger --seconds or a smaller --time-limit gets further.",
            seconds(Duration::from_secs(allowed.as_secs_f64().round() as u64))
        ));
    }
    if let Some(doubt) = &finding.doubt {
        let second = match doubt {
            Doubt::Got(Verdict::Correct) => "passed".to_string(),
            Doubt::Got(verdict) => format!("got {}", verdict.code()),
            Doubt::PrintedOtherwise => "printed something else".to_string(),
        };
        text += &wrapped(&format!(
            "\nThe program does not fail the same way every time: run again on this input, it \
             {second}. Look for uninitialised memory, randomness, or a time near the limit."
        ));
    }
    text + "\n" + &saved.as_ref().map_or(String::new(), |files| wrapped(&report::saved(files)))
}

/// It leaves out `--save`, which would refuse to overwrite this run's files.
fn repeat_command(
    problem: &Problem,
    setup: &Setup,
    args: &Args,
    (seed, runs, budget): (u64, usize, Budget),
) -> String {
    let mut words: Vec<OsString> = match std::env::var_os("CARGO_PKG_NAME") {
        Some(package) if package == env!("CARGO_PKG_NAME") => vec!["cargo".into(), "judge".into()],
        _ => std::env::args_os().take(1).collect(),
    };
    words.extend(
        ["stress".into(), (&problem.id).into()]
            .into_iter()
            .chain(setup.file.clone().map(Into::into)),
    );
    words.extend([SEED.name, &seed.to_string(), RUNS.name, &runs.to_string()].map(OsString::from));
    let is_kept = |name: &str| match name == SECONDS.name {
        true => budget.longer_shrinking().is_some(),
        false => ![SEED.name, RUNS.name, SAVE.name, JOBS.name].contains(&name),
    };
    let flags = args.flags.iter().filter(|(name, _)| is_kept(name));
    words.extend(flags.flat_map(|(name, value)| [name.into(), value.clone()]));
    words.extend(
        setup.command.first().map(|_| "--".into()).into_iter().chain(setup.command.clone()),
    );

    let mut lines = vec![String::from("Repeat:")];
    for word in words.iter().map(|word| report::shell_word(word)) {
        match lines.last_mut().filter(|line| columns(line) + columns(&word) + 3 <= WIDTH) {
            Some(line) => *line += &format!(" {word}"),
            None => lines.push(format!("  {word}")),
        }
    }
    lines.join(" \\\n") + "\n"
}
