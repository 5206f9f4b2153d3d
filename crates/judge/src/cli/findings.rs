//! What `stress` says of a failure that it found, and of those that it set aside.

use super::console::{paint, wrapped, WIDTH};
use super::excerpt::{self, Amount};
use super::{packages, report};
use crate::base::text::{counted, quoted};
use crate::catalog::Destination;
use crate::check::verdict::Verdict;
use crate::problem::{Problem, Producer};
use crate::search::{Finding, Flakiness, SetAside, Shrinking, Tally, Trouble};
use crate::trial::{Doubt, Doubtful, Failure, Origin};

/// The first sentence on a finding, which is printed at once, before any shrinking.
pub fn headline(problem: &Problem, finding: &Finding, tally: &Tally) -> String {
    let case = match &finding.origin {
        // A family is named for what its cases show, which shrinking may take away.
        Origin::Generated { index, producer: Producer::Family(_), .. } => {
            format!("case {}", index + 1)
        }
        origin => case_name(problem, origin),
    };
    let news = match &finding.trouble {
        Trouble::Program(failure) => report::verdict(failure.fault.verdict()),
        Trouble::Problem(_) => paint("No verdict", false),
    };
    match tally.set_aside_count() {
        0 => format!("{news} on {case}"),
        count => format!("{news} on {case}, after {} set aside", counted(count, "failure")),
    }
}

fn case_name(problem: &Problem, origin: &Origin) -> String {
    match origin {
        Origin::Given => "the given input".into(),
        Origin::Stored(name) => format!("the stored case {name}"),
        Origin::Generated { index, producer, .. } => format!("case {} ({producer})", index + 1),
        Origin::MadeUp { index, profile, .. } => {
            let kind = if problem.parts.generators.is_empty() { "case" } else { "grown case" };
            format!("{kind} {} ({})", index + 1, profile.label)
        }
        Origin::Shrunk => "a shrunk input".into(),
    }
}

/// What was done to make the input small.
fn reduction(problem: &Problem, finding: &Finding, failure: &Failure, tally: &Tally) -> String {
    let Some(shrinking) = finding.shrinking else {
        if !finding.is_replacement {
            return "not shrunk, since that needs a validator".into();
        }
        return format!(
            "Also {} on {}, the smallest failing input of {}; shrinking needs a validator",
            failure.fault.verdict().code(),
            case_name(problem, &finding.origin),
            tally.generated + tally.stored
        );
    };
    shrunk(finding, shrinking)
}

/// Says how far shrinking got. The text is empty where nothing smaller could be tried.
fn shrunk(finding: &Finding, shrinking: Shrinking) -> String {
    let bytes = finding.trouble.input().len();
    let runs = counted(shrinking.runs, "run");
    match &finding.origin {
        _ if bytes < finding.first_bytes => {
            format!("shrunk from {} to {} in {runs}", finding.first_bytes, counted(bytes, "byte"))
        }
        _ if shrinking.has_helped => format!("simplified in {runs}"),
        _ if shrinking.runs == 0 => String::new(),
        Origin::Generated { producer: Producer::Family(family), .. } => {
            format!("of the kind {family}, and unchanged by {runs} of shrinking")
        }
        _ => format!("unchanged by {runs} of shrinking"),
    }
}

/// The report on a failure of the program, after its headline.
pub fn failure(
    problem: &Problem,
    finding: &Finding,
    failure: &Failure,
    tally: &Tally,
    saved: Option<&Destination>,
) -> String {
    let lines =
        format!("{}\n{}\n", reduction(problem, finding, failure, tally), report::fault(failure));
    let mut text = wrapped(lines.trim_start());
    text += &match saved {
        Some(files) if problem.parts.picture.is_some() && !excerpt::fits(&failure.input, WIDTH) => {
            input_by_path(&failure.input, files)
        }
        _ => input(&failure.input, saved),
    };
    text += &excerpt::outputs(failure, Amount::Brief, WIDTH);
    text += &excerpt::stderr(&failure.run.stderr, Amount::Brief, WIDTH);
    text += &report::picture(problem, failure);
    for caveat in
        report::judging_advice(problem, failure).into_iter().chain(caveats(problem, finding))
    {
        text += &wrapped(&format!("\n{caveat}"));
    }
    text + "\n" + &saved.map_or(String::new(), |files| wrapped(&report::saved(files)))
}

/// The report on a faulty case or part, after its headline.
pub fn fault_of_the_problem(
    finding: &Finding,
    doubtful: &Doubtful,
    saved: Option<&Destination>,
) -> String {
    let mut lines = Vec::from_iter(finding.shrinking.map(|shrinking| shrunk(finding, shrinking)));
    lines.extend(
        doubtful
            .fault
            .as_ref()
            .map(|fault| format!("the program would get {}: {fault}", fault.verdict().code())),
    );
    let mut text: String =
        lines.iter().filter(|line| !line.is_empty()).map(|line| wrapped(line)).collect();
    text += &input(&doubtful.input, saved);
    text.extend(doubtful.dialogue.iter().map(|run| excerpt::dialogue(run, Amount::Brief, WIDTH)));
    text
}

/// What the user must do before the search can go on.
pub fn what_to_mend(doubt: &Doubt) -> &str {
    match doubt {
        Doubt::Case(_) => "Mend whichever of the two is wrong.",
        Doubt::CheckerFailed(_) => "Mend the checker: on any output, it must exit with 0 or 1.",
        Doubt::InteractorFailed(_) => {
            "Mend the interactor. It must flush each line, and exit with its yes or its no whatever \
             the program prints, and however early that ends."
        }
        Doubt::CheckerRefusesTheAnswer => "Mend the checker, or whatever gave that answer.",
        Doubt::Disagreement { advice, .. } => {
            advice.as_deref().unwrap_or("Mend or remove the one that is wrong.")
        }
        Doubt::Flaw(_) => {
            "Mend that line. Where it wraps on purpose, use an unsigned or a wrapping type."
        }
        Doubt::ManyTests(_) => "Bound their number in the description, as in `tests <= 10`.",
        Doubt::ReferenceCrashed(_)
        | Doubt::Silence(_)
        | Doubt::FailsAlike(..)
        | Doubt::NearTheLimit => {
            "Mend the reference, or the bounds if the statement allows no such input."
        }
    }
}

/// Shows an input in full where it fits, and else by its path and its start.
pub fn input(input: &str, saved: Option<&Destination>) -> String {
    match saved {
        Some(files) if !excerpt::fits(input, WIDTH) => {
            input_by_path(input, files) + &excerpt::lines(input, excerpt::GLIMPSE, WIDTH)
        }
        _ => format!("Input:\n{}", excerpt::lines(input, 0..excerpt::MOST_LINES, WIDTH)),
    }
}

fn input_by_path(input: &str, files: &Destination) -> String {
    wrapped(&format!("Input: {}, in {}", counted(input.len(), "byte"), files.input.display()))
}

fn caveats(problem: &Problem, finding: &Finding) -> Vec<String> {
    let mut caveats = Vec::from_iter(report::end_spaces(problem, finding.trouble.input()));
    if let Some(table) = finding.origin.profile().and_then(|profile| profile.collides_in) {
        caveats.push(format!(
            "These keys all collide in {}, which makes each look-up slow, and on this site other users \
             can add such a test. Sort or use an ordered map, or mix a random number into each key.",
            table.name()
        ));
    }
    if let Some(name) = &finding.lone_witness {
        caveats.push(format!(
            "The judge made this input up, and only one reference, {name}, vouches for its answer."
        ));
    }
    if finding.is_made_up() {
        caveats.extend(packages::unchecked_input(problem));
    }
    if finding.shrinking.is_some_and(|shrinking| shrinking.is_cut_short) {
        caveats.push(
            "Shrinking was cut short for want of time, so a smaller input may fail too. With \
             --seconds 60 it gets further."
                .into(),
        );
    }
    if let Some(flakiness) = &finding.flakiness {
        let second = match flakiness {
            Flakiness::Got(Verdict::Correct) => "passed".to_string(),
            Flakiness::Got(verdict) => format!("got {}", verdict.code()),
            Flakiness::PrintedOtherwise => "printed something else".to_string(),
        };
        caveats.push(format!(
            "The program does not fail the same way every time: run again on this input, it \
             {second}. Look for uninitialised memory, randomness, or a time near the limit."
        ));
    }
    caveats
}

pub fn set_aside(problem: &Problem, group: &SetAside) -> String {
    let which = if group.count == 1 { "It" } else { "The shortest" };
    format!(
        "Set aside {}, where {}. {which} is {}: {}{}",
        counted(group.count, "input"),
        group.shortest.doubt,
        case_name(problem, &group.origin),
        quoted(&group.shortest.input),
        group
            .shortest
            .doubt
            .tolerance_advice()
            .map_or(String::new(), |advice| format!("\n{advice}"))
    )
}
