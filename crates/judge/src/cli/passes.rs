//! What `stress` says where it found no failure: how far it got, and why no further.

use super::console::paint;
use crate::base::text::{counted, quoted};
use crate::format::MOST_BYTES;
use crate::problem::{Problem, Role, DESCRIPTION_FILE};
use crate::search::{Reached, Search, Tally};
use crate::trial::Gap;

pub fn report(problem: &Problem, search: &Search) -> String {
    let tally = &search.tally;
    let reach = search.reach();
    let mut lines =
        vec![format!("{} ({:.1} s).", cases(problem, tally), search.spent().as_secs_f64())];
    lines.push(if reach.is_empty() {
        largest_input(problem, tally)
    } else {
        counts(&reach, tally)
    });
    if tally.stored_unreached > 0 {
        let cases = counted(tally.stored_unreached, "stored case");
        lines.push(format!("The time ran out before {cases}, which `judge test` runs."));
    }
    lines.extend(refusals(tally));
    if tally.is_exhausted {
        lines.push("The judge could make no input that it had not tried.".into());
    }
    lines.extend(uncompared(problem, tally, &reach));
    if tally.checked_alone > 0 {
        lines.push(format!(
            "With no answer to go by, the checker judged {} alone, each as its own answer.",
            counted(tally.checked_alone, "output")
        ));
    }
    lines.push("That does not prove the program right.".into());
    lines.join("\n")
}

fn cases(problem: &Problem, tally: &Tally) -> String {
    // Grown cases are told apart only from a generator's.
    let (own, grown) = if problem.parts.generators.is_empty() {
        (tally.grown, 0)
    } else {
        (tally.generated, tally.grown)
    };
    let generated = counted(own, "case");
    let news = match tally.set_aside_count() {
        0 => paint(&format!("No failure in {generated}"), true),
        count => format!(
            "Set aside {} that may be the library's fault, and found no other in {generated}",
            counted(count, "failure")
        ),
    };
    let others = [(tally.stored, "stored"), (grown, "grown")];
    let others = others.iter().filter(|(count, _)| *count > 0);
    let others: Vec<String> = others.map(|(count, kind)| format!("{count} {kind}")).collect();
    if others.is_empty() {
        return news;
    }
    format!("{news} generated, nor in {}", others.join(" and "))
}

/// Describes the largest input that passed, where it has no counts or its format is not known.
fn largest_input(problem: &Problem, tally: &Tally) -> String {
    let start = quoted(tally.start_of_largest.lines().next().unwrap_or(""));
    let largest =
        format!("The largest had {}, and began {start}.", counted(tally.largest_bytes, "byte"));
    if problem.parts.validator.is_none() {
        return format!(
            "{largest} To try larger ones, the judge needs a validator or an {DESCRIPTION_FILE}."
        );
    } else if tally.grown == 0 && problem.parts.structure.is_none() {
        return format!("{largest} None was grown, since {}.", why_no_further(tally));
    }
    largest
}

fn counts(reach: &[Reached], tally: &Tally) -> String {
    let is_complete = reach.iter().all(Reached::is_at_its_bound);
    let phrases = reach.iter().map(|Reached { name, run, bound, .. }| match bound {
        _ if is_complete => format!("{name} = {run}"),
        Some(bound) => format!("{name} = {run} of {bound}"),
        None => format!("{name} = {run} of an unknown bound"),
    });
    let phrases = phrases.collect::<Vec<_>>().join(", ");
    let mut text = if is_complete {
        format!("Each count reached its bound: {phrases}.")
    } else {
        format!("It reached {phrases}, and no further, since {}.", why_no_further(tally))
    };
    if reach.iter().any(|count| count.together != Some(count.run)) {
        let together =
            reach.iter().filter_map(|count| Some(format!("{} = {}", count.name, count.together?)));
        text += &format!(
            " That was not in one input: together they reached {}.",
            together.collect::<Vec<_>>().join(", ")
        );
    }
    text
}

/// Says so if the validator has refused much of what the judge made, since the search then saw less
/// than it seems.
fn refusals(tally: &Tally) -> Option<String> {
    let why = tally.grown_refusal.as_ref().filter(|_| 4 * tally.grown_refusals > tally.grown)?;
    let made = tally.grown + tally.grown_refusals;
    Some(format!("The validator refused {} of the {made} inputs that the judge made, last saying: {why:.100}", tally.grown_refusals))
}

fn why_no_further(tally: &Tally) -> String {
    match &tally.grown_refusal {
        _ if !tally.set_aside.is_empty() => "some inputs were set aside".into(),
        _ if !tally.has_tried_all_sizes && !tally.is_exhausted => {
            "the search ended first; --seconds gives it longer".into()
        }
        Some(why) => format!("the validator refuses what was grown, saying {why:.100}"),
        None => {
            format!("no larger input was found that is valid and under {} MB", MOST_BYTES >> 20)
        }
    }
}

/// Says how many cases were run without being compared, and why.
pub fn uncompared(problem: &Problem, tally: &Tally, reach: &[Reached]) -> Option<String> {
    let gap = tally.gap.as_ref()?;
    let why = match gap {
        Gap::NoReference | Gap::NotWanted => problem.lacks(Role::Reference).0,
        Gap::NoChecker => "the problem is special-judged and has no checker".into(),
        Gap::ReferenceTooSlow => "the reference is too slow for them".into(),
        Gap::ReferenceCrashed(_) => "the reference crashes on them, or is too slow".into(),
    };
    let cases = counted(tally.only_run, "case");
    if matches!(gap, Gap::NoReference | Gap::NoChecker) || tally.largest_compared == 0 {
        return Some(format!("Answers were not compared on {cases}, which only ran, since {why}."));
    }
    let sizes =
        reach.iter().filter_map(|count| Some(format!("{} = {}", count.name, count.compared?)));
    let mut sizes: Vec<String> = sizes.collect();
    if sizes.is_empty() {
        sizes.push(counted(tally.largest_compared, "byte"));
    }
    Some(format!(
        "Answers were compared on inputs of up to {}. {cases} only ran, since {why}.",
        sizes.join(", ")
    ))
}
