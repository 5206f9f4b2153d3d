//! What the commands do and say only for an ICPC package.

use super::{Console, Status};
use crate::base::error::{bail, Result};
use crate::base::limits::seconds;
use crate::base::text::counted;
use crate::build::Workshop;
use crate::problem::{Problem, Scoring};
use crate::trial::Stopwatch;
use std::time::Duration;

/// Gives a package that states no time limit the user's, or else works one out and says how.
pub fn settle_time_limit(
    console: &mut Console,
    problem: &mut Problem,
    given: Option<Duration>,
    workshop: &Workshop,
) -> Result<()> {
    let Some(package) = &problem.parts.package else { return Ok(()) };
    let Some(timing) = &package.timing else { return Ok(()) };
    if let Some(time) = given {
        problem.set_time_limit(time);
        return Ok(());
    } else if problem.check_judgeable().is_err() {
        return Ok(());
    }
    let stopwatch = Stopwatch { problem, package, timing, workshop };
    let slowest = match stopwatch.remembered() {
        Some(slowest) => slowest,
        None => {
            let programs = counted(package.accepted.len(), "accepted program");
            Console::Stderr
                .say(&format!("Timing the package's {programs}, which is done once."))?;
            stopwatch.measure()?
        }
    };
    let limit = slowest.time_limit(timing);
    console.say(&format!(
        "The package states no time limit. Its slowest accepted run here, by {}, took {} ms. That \
         times {}, rounded up, makes {}.",
        slowest.program,
        slowest.time.as_millis(),
        timing.multiplier,
        seconds(limit)
    ))?;
    problem.set_time_limit(limit);
    Ok(())
}

/// Says that no points were worked out. It fails where a pass would need them.
pub fn conclude(console: &mut Console, problem: &Problem, status: Status) -> Result<Status> {
    const NO_SCORES: &str = "The package gives scores, which the judge does not work out.";
    match (problem.scoring(), status) {
        (Scoring::PassFail, _) => {}
        (Scoring::ByValidator, Status::Passed) => bail!(
            "every output was accepted, but the package's output validator gives scores, which the \
             judge does not work out"
        ),
        (_, Status::Passed) => console.say(NO_SCORES)?,
        _ => console.say(&format!("{NO_SCORES} The cases that pass may earn some."))?,
    }
    Ok(status)
}

/// Names the input validators that were not run, for a report that shows an input of the judge's
/// own making.
pub fn unchecked_input(problem: &Problem) -> Option<String> {
    let skipped = problem.parts.package.as_ref()?.skipped_validators.first()?;
    Some(format!("One of the package's input validators has not seen this input: {skipped}."))
}
