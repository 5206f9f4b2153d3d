//! Finds how large the counts may be, by showing the validator inputs of many sizes.

use super::bisect::{is_round, largest, largest_round, smallest, Cost};
use super::complaint::range_violation;
use super::hypothesis::{Basis, Hypothesis, Limit};
use super::oracle::{watching, Learnt};
use super::{IsOver, Oracle, Refusal};
use crate::format::description::Description;
use crate::format::generate::{Fill, InputGenerator, Priority, Recipe, Scale, Style, MOST_BYTES};
use crate::format::interval::{Operator, Relation};
use crate::format::profile::MadeInput;
use crate::format::syntax::Expression;
use crate::format::term::Id;
use crate::format::usage::LEARNT_TESTS_BYTES;

/// Stands for no bound on a count that is not being measured.
const OPEN: i128 = 1_000_000_000;
/// After this many bytes of inputs for one bound, a bound that is nearly exact will do.
const MOST_SPENT_BYTES: usize = 48 << 20;

/// Tries inputs of chosen sizes on the validator.
pub struct SizeFinder<'a> {
    examples: &'a [String],
    oracle: Oracle<'a>,
    is_over: IsOver<'a>,
    /// The styles that give a valid input at a modest size.
    witnesses: Vec<Style>,
}

/// How large an input for the validator is to be.
#[derive(Clone, Copy)]
struct Sizes {
    counts: Scale,
    tests: Scale,
    /// A count that is made as large as can be, before the others.
    first: Option<Id>,
    most_bytes: usize,
}

impl Sizes {
    fn all(counts: Scale) -> Sizes {
        Sizes { counts, tests: Scale::Near(1), first: None, most_bytes: MOST_BYTES }
    }

    fn recipe(self, description: &Description, style: Style) -> Recipe {
        Recipe {
            tests: self.tests,
            priority: self.first.map_or(Priority::Even, Priority::First),
            most_bytes: self.most_bytes,
            ..Recipe::plain(description, self.counts, style)
        }
    }
}

/// The input that was taken, or else the last one that was refused, with the reason.
type Tried = Result<MadeInput, Option<(Box<MadeInput>, Refusal)>>;

impl<'a> SizeFinder<'a> {
    pub fn new(
        hypothesis: &Hypothesis,
        examples: &'a [String],
        oracle: Oracle<'a>,
        is_over: IsOver<'a>,
    ) -> SizeFinder<'a> {
        const MODEST: Scale = Scale::Near(40);
        const MOST_WITNESSES: usize = 2;
        let works = |style: &Style| {
            let alone = SizeFinder { examples, oracle, is_over, witnesses: vec![*style] };
            alone.trial(hypothesis, Sizes::all(MODEST)).is_ok()
        };
        SizeFinder {
            examples,
            oracle,
            is_over,
            witnesses: Style::all().into_iter().filter(works).take(MOST_WITNESSES).collect(),
        }
    }

    /// Calls `learn`, and notes whether a question got no answer or the time ran out on the way.
    fn watching<T>(&self, learn: impl FnOnce(&SizeFinder) -> T) -> Learnt<T> {
        let learnt = watching(self.oracle, |oracle| {
            learn(&SizeFinder { oracle, witnesses: self.witnesses.clone(), ..*self })
        });
        Learnt { is_sure: learnt.is_sure && !(self.is_over)(), ..learnt }
    }

    fn trial(&self, hypothesis: &Hypothesis, sizes: Sizes) -> Tried {
        // The shortest example is the likeliest to go a whole number of times into a length.
        let generator = InputGenerator::new(hypothesis.description().ok_or(None)?);
        let example = Vec::from_iter(generator.description.instance(&self.examples[0]));
        let mut refused = None;
        for &style in self.witnesses.iter().take_while(|_| !(self.is_over)()) {
            let recipe = sizes.recipe(&generator.description, style);
            let Some(made) = generator.make_once(&recipe, &example, 0) else { continue };
            match (self.oracle)(&made.input) {
                Ok(()) => return Ok(made),
                Err(why) => refused = Some((made.into(), why)),
            }
        }
        Err(refused)
    }

    /// Finds the lower bound of each count whose range the validator has not stated.
    pub fn find_least(&self, hypothesis: &mut Hypothesis) {
        let unstated = unstated_sizes(hypothesis);
        // Twice over, since one count can hold another up.
        for &(index, _) in unstated.iter().rev().chain(unstated.iter().rev()) {
            let Some(from) = hypothesis.bounds[index].least.constant else { continue };
            let mut loose = hypothesis.clone();
            for &(other, _) in &unstated {
                loose.bounds[other].least.constant =
                    loose.bounds[other].least.constant.min(Some(1));
            }
            let least = smallest(from, |size| {
                size >= 0
                    && (self.takes_size(hypothesis, index, size)
                        || self.takes_size(&loose, index, size))
            });
            let least = least.unwrap_or(from);
            hypothesis.try_change(|hypothesis| hypothesis.bounds[index].least = Limit::at(least));
        }
    }

    /// Whether the smallest input with exactly this size is valid.
    fn takes_size(&self, hypothesis: &Hypothesis, index: usize, size: i128) -> bool {
        let mut pinned = hypothesis.clone();
        pinned.bounds[index].least = Limit::at(size);
        pinned.bounds[index].most = Limit::at(size);
        self.trial(&pinned, Sizes::all(Scale::SMALLEST)).is_ok()
    }

    pub fn find_most(&self, hypothesis: &mut Hypothesis) {
        let unstated = unstated_sizes(hypothesis);
        let mut open = hypothesis.clone();
        for &(index, _) in &unstated {
            open.bounds[index].most = Limit::at(OPEN);
        }
        for (index, id) in unstated {
            let Some(from) = hypothesis.bounds[index].most.constant else { continue };
            let Learnt { value: most, is_sure: is_answered } =
                self.watching(|finder| finder.most_of(&open, index, id, from));
            let is_fixed =
                hypothesis.bounds[index].least.constant == Some(most) && self.examples.len() > 1;
            let is_sure = is_fixed || (is_round(most) && most > from);
            open.bounds[index].most = Limit::at(most);
            open.bounds[index].basis = if !is_answered {
                Basis::Unanswered
            } else if is_sure {
                Basis::Validator
            } else {
                Basis::Reach
            };
        }
        hypothesis.try_change(|hypothesis| *hypothesis = open);
    }

    fn most_of(&self, open: &Hypothesis, index: usize, id: Id, from: i128) -> i128 {
        let is_tests =
            open.description().and_then(|description| description.test_count()) == Some(id);
        let alone = Sizes { first: Some(id), ..Sizes::all(Scale::SMALLEST) };
        let sizes =
            if is_tests { Sizes { tests: Scale::LARGEST, first: None, ..alone } } else { alone };
        let count_in = |made: &MadeInput| made.profile.counts.get(&open.bounds[index].name());
        let mut reached = from;
        let mut refused = i128::MAX;
        let mut spent = 0;
        let most = largest(from, Cost::Growing, |size| {
            if size >= refused || spent > MOST_SPENT_BYTES {
                return false;
            }
            let mut wider = open.clone();
            wider.bounds[index].most = Limit::at(size);
            // The rules or the room may keep it smaller than was asked.
            match self.trial(&wider, sizes) {
                Ok(made) => {
                    spent += made.input.len();
                    let count =
                        count_in(&made).filter(|&count| count > reached && 2 * count > size);
                    reached = count.unwrap_or(reached);
                    count.is_some()
                }
                Err(last) => {
                    spent += last.as_ref().map_or(0, |(made, _)| made.input.len());
                    refused = last.and_then(|(made, _)| count_in(&made)).unwrap_or(size);
                    false
                }
            }
        });
        most.unwrap_or(reached)
    }

    /// Adds limits on sums and products of counts, if an input with all counts at their bounds is
    /// refused.
    pub fn find_joint_limits(&self, hypothesis: &mut Hypothesis) {
        self.find_caps(hypothesis);
        let known = hypothesis.rules.len();
        if !self.watching(|finder| finder.limit_corners(hypothesis)).is_sure {
            hypothesis.unsure_rules = hypothesis.rules.split_off(known);
        }
    }

    fn limit_corners(&self, hypothesis: &mut Hypothesis) {
        let Some(description) = hypothesis.description() else { return };
        let corner = Sizes::all(Scale::LARGEST);
        let candidates = within_a_test(&description);
        if !candidates.is_empty() && self.trial(hypothesis, corner).is_err() {
            candidates
                .into_iter()
                .any(|quantities| self.try_limits(hypothesis, &quantities, corner));
        }
        let many_tests = Sizes { tests: Scale::LARGEST, most_bytes: LEARNT_TESTS_BYTES, ..corner };
        let candidates = across_tests(&description);
        if !candidates.is_empty() && self.trial(hypothesis, many_tests).is_err() {
            candidates
                .into_iter()
                .any(|quantities| self.try_limits(hypothesis, &quantities, many_tests));
        }
    }

    /// Finds the constant in a bound such as `min(N*N, 1e9)`, which shows only at large sizes.
    fn find_caps(&self, hypothesis: &mut Hypothesis) {
        const MOST_CAPS: usize = 4;
        let witnesses =
            self.witnesses.iter().take(1).map(|style| Style { single: Fill::Largest, ..*style });
        let extreme = SizeFinder { witnesses: witnesses.collect(), ..*self };
        if hypothesis.bounds.iter().all(|bounds| bounds.most.formula.is_none()) {
            return;
        }
        for _ in 0..MOST_CAPS {
            let Err(Some((made, Refusal::Invalid(why)))) =
                extreme.trial(hypothesis, Sizes::all(Scale::LARGEST))
            else {
                return;
            };
            if !cap_by_complaint(hypothesis, &made, &why) {
                return;
            }
        }
    }

    /// Adds the highest limits on these quantities that make an input of these sizes valid. Returns
    /// whether there are such limits that keep no count from its own bound.
    fn try_limits(
        &self,
        hypothesis: &mut Hypothesis,
        quantities: &[Quantity],
        sizes: Sizes,
    ) -> bool {
        let mut limits: Vec<i128> =
            quantities.iter().map(|quantity| quantity.least_limit).collect();
        if self.trial(&limited(hypothesis, quantities, &limits), sizes).is_err() {
            return false;
        }
        for index in 0..limits.len() {
            let mut higher = limits.clone();
            let mut bytes = 0;
            (limits[index], _) = largest_round(limits[index], Cost::Growing, &mut |limit| {
                higher[index] = limit;
                let Ok(made) = self.trial(&limited(hypothesis, quantities, &higher), sizes) else {
                    return false;
                };
                // Once the input grows no more, something else holds it.
                made.input.len() > std::mem::replace(&mut bytes, made.input.len())
            });
        }
        let limited = limited(hypothesis, quantities, &limits);
        let mut counts = quantities.iter().flat_map(|quantity| &quantity.counts);
        let is_right = counts.all(|&id| self.is_valid_alone(&limited, id));
        if is_right {
            *hypothesis = limited;
        }
        is_right
    }

    /// Whether a count can be at its bound while the others are small.
    fn is_valid_alone(&self, hypothesis: &Hypothesis, count: Id) -> bool {
        self.trial(hypothesis, Sizes { first: Some(count), ..Sizes::all(Scale::Near(3)) }).is_ok()
    }
}

fn limited(hypothesis: &Hypothesis, quantities: &[Quantity], limits: &[i128]) -> Hypothesis {
    let mut limited = hypothesis.clone();
    for (quantity, limit) in quantities.iter().zip(limits) {
        limited.rules.push(quantity.formula.clone().compared(Relation::AtMost, *limit));
    }
    limited
}

/// The sizes that only the examples have bounded so far, each after the index of its bounds.
fn unstated_sizes(hypothesis: &Hypothesis) -> Vec<(usize, Id)> {
    let Some(description) = hypothesis.description() else { return Vec::new() };
    let sizes = description.sizes().into_iter().filter_map(|id| {
        let index = hypothesis
            .bounds
            .iter()
            .position(|bounds| bounds.name() == description.variables[id].name)?;
        (hypothesis.bounds[index].basis == Basis::Examples).then_some((index, id))
    });
    sizes.collect()
}

/// If a complaint is about a value whose bound is a formula, caps that formula by the constant in
/// the complaint. Returns whether it did.
fn cap_by_complaint(hypothesis: &mut Hypothesis, made: &MadeInput, complaint: &str) -> bool {
    let Some((found, description)) = range_violation(complaint).zip(hypothesis.description())
    else {
        return false;
    };
    let Some(instance) = description.instance(&made.input) else { return false };
    let suspect = hypothesis.bounds.iter().rposition(|bounds| {
        let Some(id) = description.id_of(&bounds.name()) else { return false };
        let mut cells = instance.sections.iter().flat_map(|values| values[id].cells());
        bounds.most.formula.is_some() && cells.any(|cell| cell == found.value)
    });
    match suspect {
        Some(index) if found.value > found.range.most => {
            hypothesis.try_change(|hypothesis| {
                hypothesis.bounds[index].most.constant = Some(found.range.most)
            });
            true
        }
        _ => false,
    }
}

/// A formula over counts, on which a statement may set a limit.
struct Quantity {
    formula: Expression,
    counts: Vec<Id>,
    /// The lowest limit worth trying, since a lower one would keep one of the counts from its own
    /// bound.
    least_limit: i128,
}

impl Quantity {
    /// One or more counts, joined by an operator.
    fn new(description: &Description, counts: &[Id], operator: Operator) -> Quantity {
        let value = |id: Id| description.expression_of(id);
        let others = counts[1..].iter().copied().map(value);
        let formula = others.fold(value(counts[0]), |left, right| left.with(operator, right));
        let least_limit = counts.iter().map(|&id| description.ranges[id].most).max().unwrap_or(0);
        Quantity { formula, counts: counts.into(), least_limit }
    }

    fn summed(self) -> Quantity {
        Quantity { formula: self.formula.summed(), ..self }
    }
}

/// The counts that a test has once, and those that it has on each line.
fn counts_of(description: &Description) -> (Vec<Id>, Vec<Id>) {
    let counts = description.sizes().into_iter().filter(|&id| Some(id) != description.test_count());
    counts.partition(|&id| description.variables[id].is_scalar())
}

fn pairs(counts: &[Id]) -> impl Iterator<Item = [Id; 2]> + '_ {
    counts
        .iter()
        .enumerate()
        .flat_map(|(index, &first)| counts[index + 1..].iter().map(move |&second| [first, second]))
}

/// Sets of quantities that may be limited together, the likeliest first.
fn within_a_test(description: &Description) -> Vec<Vec<Quantity>> {
    let (scalars, on_lines) = counts_of(description);
    let mut candidates = Vec::new();
    if !on_lines.is_empty() {
        candidates.push(
            on_lines
                .iter()
                .map(|&id| Quantity::new(description, &[id], Operator::Add).summed())
                .collect(),
        );
    }
    for operator in [Operator::Multiply, Operator::Add] {
        candidates
            .extend(pairs(&scalars).map(|pair| vec![Quantity::new(description, &pair, operator)]));
        if scalars.len() > 2 {
            candidates.push(vec![Quantity::new(description, &scalars, operator)]);
        }
    }
    if scalars.len() > 2 {
        candidates.push(
            pairs(&scalars)
                .map(|pair| Quantity::new(description, &pair, Operator::Multiply))
                .collect(),
        );
    }
    candidates
}

fn across_tests(description: &Description) -> Vec<Vec<Quantity>> {
    let (mut scalars, _) = counts_of(description);
    scalars.retain(|&id| description.test_blocks().contains(&description.variables[id].block));
    let sum = |counts: &[Id]| Quantity::new(description, counts, Operator::Multiply).summed();
    let mut candidates = vec![scalars.chunks(1).map(sum).collect::<Vec<_>>()];
    candidates.extend(pairs(&scalars).map(|pair| vec![sum(&pair)]));
    candidates.retain(|quantities| !quantities.is_empty());
    candidates
}
