//! `judge stress`

use super::console::{paint, ProgressLine, WIDTH};
use super::excerpt;
use super::flags::{flag, Flag, GENERATOR, JOBS, JUDGING, SEED};
use super::input::read;
use super::setup::{Setup, PROGRAM_HELP};
use super::{causes, findings, passes, report, Args, Command, Console, Status};
use crate::base::error::{bail, Result};
use crate::base::random::fresh_seed;
use crate::base::scratch;
use crate::base::text::counted;
use crate::build::Compiled;
use crate::catalog::Destination;
use crate::problem::{Part, Problem, Role};
use crate::run::system::typed_command;
use crate::search::{Budget, Finding, Overflow, Progress, Search, Tally, Trouble};
use crate::trial::{Beside, Doubtful, Entry, Examiner, Failure, Submission};
use std::ffi::OsString;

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

/// What the command line asks for, which a report needs in order to repeat it.
struct Request {
    args: Args,
    setup: Setup,
    problem: Problem,
    seed: u64,
    budget: Budget,
}

fn run(args: Args, console: &mut Console) -> Result<Status> {
    let mut request = Request::new(args)?;
    let entry = request.setup.entry(&mut request.problem, console)?;
    let Request { args, setup, problem, seed, budget } = &request;
    let destination = args.path(&SAVE).as_deref().map(Destination::new).transpose()?;
    let given = args.path(&INPUT).map(|file| read(Some(&file), "input")).transpose()?;
    if given.is_none() && !problem.parts.can_generate() && problem.parts.stored.is_empty() {
        return Err(problem.lacks(Role::Generator));
    }
    setup.catalog.forget(problem);
    console.say(&format!("{}, seed {seed}", report::heading(problem, &entry)))?;
    let submission = match request.build(&entry)? {
        Ok(submission) => submission,
        Err(error) => return report::compile_error(console, &entry, &error),
    };

    let examiner = Examiner::new(problem, &submission);
    let mut search = Search::new(&examiner, *seed, *budget);
    with_progress(|show| search.find(given, show))?;
    console.say(&request.first_news(&search))?;
    with_progress(|show| search.reduce(show))?;
    let Some(finding) = &search.found else {
        return request.report_pass(console, &submission, &search.tally);
    };
    match &finding.trouble {
        Trouble::Program(failure) => {
            request.report_failure(console, &examiner, &search.tally, finding, failure, destination)
        }
        Trouble::Problem(doubtful) => request.report_doubt(console, finding, doubtful, destination),
    }
}

impl Request {
    fn new(mut args: Args) -> Result<Request> {
        let mut setup = Setup::new(&args)?;
        setup.take_program(&mut args)?;
        let name = setup.take_id(&mut args)?;
        args.finish()?;
        let seed = args.seed()?.unwrap_or_else(fresh_seed);
        let budget = Budget { runs: args.count(&RUNS)?, time: args.seconds(&SECONDS)? };
        let problem = setup.problem(&name)?;
        problem.check_judgeable()?;
        problem.written_format()?;
        Ok(Request { args, setup, problem, seed, budget })
    }

    fn build(&self, entry: &Entry) -> Result<Compiled<Submission>> {
        let progress = ProgressLine::new();
        progress.show(|| "compiling".into());
        let parts = needed_parts(&self.problem, self.args.has(&INPUT));
        entry.build(&self.setup.catalog.workshop, Beside { parts, checked_build: true })
    }

    /// The first thing that is said after a search, before any shrinking.
    fn first_news(&self, search: &Search) -> String {
        match &search.found {
            Some(finding) => findings::headline(&self.problem, finding, &search.tally),
            None if self.args.has(&INPUT) => given_input_passes(&self.problem, &search.tally),
            None => passes::report(&self.problem, search),
        }
    }

    /// Reports a failure of the program. It is shown even where it cannot be saved.
    fn report_failure(
        &self,
        console: &mut Console,
        examiner: &Examiner,
        tally: &Tally,
        finding: &Finding,
        failure: &Failure,
        destination: Option<Destination>,
    ) -> Result<Status> {
        let submission = examiner.submission;
        let saved =
            save(&failure.input, failure.answer.as_deref(), destination_of(finding, destination)?);
        let files = saved.as_ref().ok().and_then(Option::as_ref);
        console.print(&findings::failure(&self.problem, finding, failure, tally, files))?;
        console.print(&self.repeat_line(finding, files))?;
        self.offer_to_keep(console, &failure.input, failure.answer.as_deref())?;
        let causes = examiner.causes(
            failure,
            tally.examples.first().or(tally.passing.as_ref()).map(String::as_str),
        )?;
        show_what_was_left_out(console, &self.problem, submission, tally)?;
        let status = causes::conclude(console, &self.problem, submission, Some(causes))?;
        saved.map(|_| status)
    }

    /// Reports a faulty case or part. This always ends in an error, which says what to mend.
    fn report_doubt(
        &self,
        console: &mut Console,
        finding: &Finding,
        doubtful: &Doubtful,
        destination: Option<Destination>,
    ) -> Result<Status> {
        let saved = save(&doubtful.input, None, destination_of(finding, destination)?)?;
        console.print(&findings::fault_of_the_problem(finding, doubtful, saved.as_ref()))?;
        console.print(&format!("\n{}", self.repeat_line(finding, saved.as_ref())))?;
        self.offer_to_keep(console, &doubtful.input, None)?;
        bail!("{}\n{}", doubtful.doubt, findings::what_to_mend(&doubtful.doubt))
    }

    fn report_pass(
        &self,
        console: &mut Console,
        submission: &Submission,
        tally: &Tally,
    ) -> Result<Status> {
        if let Some(overflow) = &tally.overflow {
            show_overflow(console, submission, overflow)?;
        }
        show_what_was_left_out(console, &self.problem, submission, tally)?;
        let set_aside = tally.set_aside.last().map(|group| &group.shortest.input);
        if let Some(input) = set_aside.or(tally.overflow.as_ref().map(|overflow| &overflow.input)) {
            self.offer_to_keep(console, input, None)?;
        }
        let status = causes::conclude(console, &self.problem, submission, None)?;
        if self.problem.references().next().is_some() {
            self.problem.checker()?; // There were answers, and no way to judge by them.
        }
        Ok(status)
    }

    /// Remembers the input that has just been shown, and says how to store it.
    fn offer_to_keep(
        &self,
        console: &mut Console,
        input: &str,
        answer: Option<&str>,
    ) -> Result<()> {
        let catalog = &self.setup.catalog;
        let is_remembered = catalog.remember(&self.problem, input, answer);
        if !is_remembered || catalog.home_of(&self.problem.id).is_err() || self.args.has(&SAVE) {
            return Ok(());
        }
        console
            .print(&format!("Keep it: {}\n", report::command(&["add", &self.problem.id, "--last"])))
    }

    /// The command that repeats this search. It leaves out `--save`, which would refuse to
    /// overwrite this run's files.
    fn repeat_line(&self, finding: &Finding, saved: Option<&Destination>) -> String {
        const LABEL: &str = "Repeat: ";
        let choice = &self.setup.choice;
        let mut words = report::own_words();
        words.extend(["stress".into(), (&self.problem.id).into()]);
        words.extend(choice.file.clone().map(OsString::from));
        match (finding.runs_to_repeat, saved) {
            (Some(runs), _) => words.extend(
                [SEED.name, &self.seed.to_string(), RUNS.name, &runs.to_string()]
                    .map(OsString::from),
            ),
            (None, Some(files)) => words.extend([INPUT.name.into(), files.input.clone().into()]),
            (None, None) => return String::new(),
        }
        for (name, value) in &self.args.flags {
            let is_replaced = [SEED.name, RUNS.name, SAVE.name, JOBS.name].contains(name);
            if !is_replaced && (*name != SECONDS.name || self.budget.is_generous()) {
                words.extend([name.into(), value.clone()]);
            }
        }
        if !choice.command.is_empty() {
            words.push("--".into());
            words.extend(choice.command.clone());
        }
        format!("{LABEL}{}\n", typed_command(&words, WIDTH - LABEL.len()))
    }
}

fn needed_parts(problem: &Problem, is_input_given: bool) -> Vec<&dyn Part> {
    let parts = &problem.parts;
    let mut needed =
        Vec::from_iter(parts.validator.as_deref().map(|validator| validator as &dyn Part));
    needed.extend(parts.judges());
    needed.extend(problem.references().take(1).map(|reference| reference as &dyn Part));
    if !is_input_given {
        needed.extend(parts.generators.iter().map(|generator| &**generator as &dyn Part));
    }
    needed
}

/// Keeps a line of progress on the terminal while the work is done.
fn with_progress(work: impl FnOnce(&(dyn Fn(Progress) + Sync)) -> Result<()>) -> Result<()> {
    let line = ProgressLine::new();
    work(&|progress| {
        line.show(|| match progress {
            Progress::Searching { cases, spent } => {
                format!("searching: case {cases}, {} s", spent.as_secs())
            }
            Progress::Shrinking { runs, bytes } => {
                format!("shrinking: run {runs}, {}", counted(bytes, "byte"))
            }
        })
    })
}

fn given_input_passes(problem: &Problem, tally: &Tally) -> String {
    if !tally.set_aside.is_empty() {
        return "The failure on this input is set aside, so there is nothing to shrink.".into();
    }
    let news = paint("The program passes this input", true);
    let gap =
        passes::uncompared(problem, tally, &[]).map_or(String::new(), |gap| format!("\n{gap}"));
    format!("{news}, so there is nothing to shrink.{gap}")
}

fn show_overflow(
    console: &mut Console,
    submission: &Submission,
    overflow: &Overflow,
) -> Result<()> {
    let Some(built) = &submission.built else { return Ok(()) };
    console
        .say("\nAn overflow was seen. With no answer to compare, that is no failure by itself.")?;
    let saved = save(&overflow.input, None, None)?;
    console.print(&findings::input(&overflow.input, saved.as_ref()))?;
    console.print(&causes::describe(&built.source, &[overflow.sighting.clone().into()]))
}

fn show_what_was_left_out(
    console: &mut Console,
    problem: &Problem,
    submission: &Submission,
    tally: &Tally,
) -> Result<()> {
    for group in &tally.set_aside {
        console.say(&findings::set_aside(problem, group))?;
    }
    if let Some(why) = tally.invalid.first() {
        console
            .say(&format!("Skipped {}: {why}", counted(tally.invalid.len(), "invalid input")))?;
    }
    if submission.can_corrupt_memory() && submission.checked().is_none() {
        console.say(
            "No sanitizer is installed, or it cannot run here, so memory errors were not looked for.",
        )?;
    }
    Ok(())
}

fn temporary_destination() -> Result<Destination> {
    Destination::new(&scratch::new_folder("failing-case")?.join("case"))
}

/// Where to save a finding. An input that the seed may not give again is saved even unasked.
fn destination_of(finding: &Finding, asked: Option<Destination>) -> Result<Option<Destination>> {
    if asked.is_none() && finding.runs_to_repeat.is_none() {
        return temporary_destination().map(Some);
    }
    Ok(asked)
}

/// Saves an input. One that is too large to print is saved even unasked, in a temporary folder.
fn save(
    input: &str,
    answer: Option<&str>,
    destination: Option<Destination>,
) -> Result<Option<Destination>> {
    let destination = match destination {
        Some(destination) => destination,
        None if excerpt::fits(input, WIDTH) => return Ok(None),
        None => temporary_destination()?,
    };
    destination.save(input, answer).map(Some)
}
