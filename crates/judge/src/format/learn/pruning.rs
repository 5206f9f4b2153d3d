//! Keeps those of the guessed rules that hold in the examples, and that the validator insists on.

use super::guesses::{Alternatives, Subject};
use super::hypothesis::Hypothesis;
use super::{IsOver, Oracle};
use crate::format::generate::{Recipe, Scale, Style};
use crate::format::shrink::Mending;
use crate::format::syntax::Predicate;
use crate::format::usage::Format;
use std::collections::BTreeMap;

/// The most guesses that are tried. A layout with dozens of names has thousands, and each makes the
/// others slower to try.
const MOST_TRIED: usize = 600;
const MOST_KEPT: usize = 40;
/// How many inputs are made for each question. The validator is shown at most `SHOWN` of them.
const MADE: usize = 48;
const SHOWN: usize = 10;

/// What became of inputs that keep a weaker rule and break a stronger one.
#[derive(PartialEq)]
enum Reception {
    Taken,
    /// The validator refused them, and took a similar input that keeps the rule.
    Refused,
    /// The other rules leave no way to break it, or keeping it makes no difference.
    Unshown,
}

/// The guesses that hold in all the examples. `open` is a hypothesis whose bounds take every
/// example.
pub fn kept_by(
    examples: &[String],
    open: &Hypothesis,
    guesses: Vec<Alternatives>,
    is_over: IsOver,
) -> Vec<Alternatives> {
    let mut guesses: Vec<(usize, Alternatives)> = guesses.into_iter().enumerate().collect();
    // Where there are too many, those on a whole list matter more than comparisons.
    guesses.sort_by_key(|(_, alternatives)| Subject::of(&alternatives[0]) < Subject::WholeList);
    let tried = guesses.into_iter().take(MOST_TRIED).take_while(|_| !is_over());
    let kept = tried.filter_map(|(index, mut alternatives)| {
        alternatives.retain(|rule| open.with_rule(Some(rule)).takes(examples));
        (!alternatives.is_empty()).then_some((index, alternatives))
    });
    kept.take(MOST_KEPT).collect::<BTreeMap<_, _>>().into_values().collect()
}

/// The guesses that the validator insists on. Each set of alternatives is weakened step by step for
/// as long as the validator takes the result, while the others stay as they are.
pub fn needed(
    hypothesis: &Hypothesis,
    guesses: &[Alternatives],
    examples: &[String],
    oracle: Oracle,
    is_over: IsOver,
) -> Vec<Predicate> {
    let mut chosen: Vec<Option<&Predicate>> =
        guesses.iter().map(|alternatives| alternatives.first()).collect();
    // A generator's habits can add up to a tree. They go first, or the tree would seem needless.
    let mut in_order: Vec<(usize, &Alternatives)> = guesses.iter().enumerate().collect();
    in_order.sort_by_key(|(_, alternatives)| Subject::of(&alternatives[0]).max(Subject::Cells));
    for (index, alternatives) in in_order {
        let mut current = chosen[index].take();
        if is_over() {
            continue;
        }
        let mut others = hypothesis.clone();
        others.rules.extend(chosen.iter().flatten().map(|&rule| rule.clone()));
        for weaker in alternatives.iter().skip(1).map(Some).chain([None]) {
            let reception = try_breaking(
                &others.with_rule(current),
                &others.with_rule(weaker),
                examples,
                oracle,
            );
            if reception == Reception::Taken
                || (reception == Reception::Unshown && weaker.is_none())
            {
                current = weaker;
            }
        }
        chosen[index] = current;
    }
    chosen.into_iter().flatten().cloned().collect()
}

fn try_breaking(
    stronger: &Hypothesis,
    weaker: &Hypothesis,
    examples: &[String],
    oracle: Oracle,
) -> Reception {
    let examples = &examples[..examples.len().min(SHOWN)];
    let Some((stronger, weaker)) = format_of(stronger, examples).zip(format_of(weaker, examples))
    else {
        return Reception::Unshown;
    };
    let made = (0..MADE).filter_map(|turn| Some((turn, input(&weaker, turn)?)));
    let mut reception = Reception::Unshown;
    for (turn, broken) in
        made.filter(|(_, made)| stronger.description().tidy(made).is_err()).take(SHOWN)
    {
        if oracle(&broken).is_ok() {
            return Reception::Taken;
        }
        // It may have been refused for a rule that was never guessed.
        if reception == Reception::Unshown
            && input(&stronger, turn).is_some_and(|kept| oracle(&kept).is_ok())
        {
            reception = Reception::Refused;
        }
    }
    reception
}

fn format_of(hypothesis: &Hypothesis, examples: &[String]) -> Option<Format> {
    Some(Format::new(hypothesis.description()?, examples, Mending::None))
}

/// The small input for one turn: a random one, or one in each plain style in turn.
fn input(format: &Format, turn: usize) -> Option<String> {
    const SIZES: [Scale; 3] = [Scale::Near(4), Scale::UpTo(2), Scale::UpTo(7)];
    let styles = Style::all();
    let index = turn - turn / 3;
    let recipe = if turn.is_multiple_of(3) {
        Recipe {
            tests: Scale::UpTo(2),
            ..Recipe::plain(format.description(), Scale::UpTo(6), Style::RANDOM)
        }
    } else {
        Recipe::plain(
            format.description(),
            SIZES[index % SIZES.len()],
            styles[(index - 1) % styles.len()],
        )
    };
    Some(format.generator.make_once(&recipe, &format.examples, turn as u64)?.input)
}
