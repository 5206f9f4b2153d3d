//! The steps of learning, in order.

use super::first_guess::{close_layouts, first_hypothesis};
use super::guesses::Subject;
use super::hypothesis::{Basis, Bounds, Hypothesis, Limit, ENDLESS};
use super::oracle::{watching, Learnt};
use super::ranges::RangeFinder;
use super::sizes::SizeFinder;
use super::{guesses, pruning, IsOver, Oracle};
use crate::base::parallel;
use crate::format::analysis::End;
use crate::format::description::Description;
use crate::format::instance::Instance;
use crate::format::shrink::Mending;
use crate::format::syntax::{Form, Predicate, Property};
use crate::format::term::Id;
use crate::format::usage::{Doubts, Format};
use std::fmt::{self, Display};

/// The validator is asked only about the shortest examples, up to this many bytes in all.
const MOST_EXAMPLE_BYTES: usize = 60_000;

/// Learns a format from examples and a validator. It prints what it has learnt as a description.
#[derive(Clone)]
pub struct Learner {
    hypothesis: Hypothesis,
    /// The examples that the validator is asked about, from short to long.
    examples: Vec<String>,
}

/// The description of some examples, with `?` for each bound. A comment names the other layouts that
/// fit them about as well.
pub fn layout_of(examples: &[String]) -> String {
    const MOST_OTHERS: usize = 3;
    let examples = by_length(examples);
    let hypothesis = first_hypothesis(&examples, None);
    let mut others = close_layouts(&examples, MOST_OTHERS + 1);
    others.retain(|layout| *layout != hypothesis.layout);
    let mut comment = String::new();
    if !others.is_empty() {
        comment += "// The samples leave the layout open, so check it against the statement.\n";
    }
    for layout in others.iter().take(MOST_OTHERS) {
        let lines: Vec<String> = layout.iter().map(ToString::to_string).collect();
        comment += &format!("// They also fit: {}\n", lines.join(" / "));
    }
    format!("{comment}{hypothesis}")
}

fn by_length(examples: &[String]) -> Vec<&str> {
    let mut sorted: Vec<&str> = examples.iter().map(String::as_str).collect();
    sorted.sort_by_key(|example| (example.len(), *example));
    sorted.dedup();
    sorted
}

/// The shortest example, and as many more as are worth asking the validator about.
fn shortest(sorted: &[&str]) -> Vec<String> {
    let mut bytes = 0;
    let short = sorted.iter().take_while(|example| {
        bytes += example.len();
        bytes <= MOST_EXAMPLE_BYTES || bytes == example.len()
    });
    short.map(|example| example.to_string()).collect()
}

impl Learner {
    /// Learns all that small inputs can show. Returns `None` where no description takes the
    /// examples.
    pub fn new(
        examples: &[String],
        oracle: Oracle,
        is_over: IsOver,
        jobs: usize,
    ) -> Option<Learner> {
        let all = by_length(examples);
        let can_ask = all.first()?.len() <= MOST_EXAMPLE_BYTES;
        let examples = shortest(&all);
        let mut hypothesis = first_hypothesis(&all, can_ask.then_some(oracle));
        let instances = observe(&mut hypothesis, &examples)?;
        let observed = hypothesis.clone();
        let mut learner = Learner { hypothesis, examples };
        if !can_ask {
            let indices = guesses::indices(&learner.hypothesis.description()?, &instances);
            learner.hypothesis.try_change(|hypothesis| hypothesis.rules = indices);
            return Some(learner);
        }

        learner.measure(&observed, &instances, oracle, jobs);
        let guessed = guesses::all(&learner.hypothesis.description()?, &instances);
        let kept = pruning::kept_by(&learner.examples, &observed, guessed, is_over);
        let needed =
            pruning::needed(&learner.hypothesis, &kept, &learner.examples, oracle, is_over);
        learner.hypothesis.try_change(|hypothesis| hypothesis.rules = needed);
        learner.drop_needless_bounds();
        SizeFinder::new(&learner.hypothesis, &learner.examples, oracle, is_over)
            .find_least(&mut learner.hypothesis);
        Some(learner)
    }

    /// Learns how large the counts may be, which takes large inputs.
    pub fn find_sizes(&mut self, oracle: Oracle, is_over: IsOver) {
        let finder = SizeFinder::new(&self.hypothesis, &self.examples, oracle, is_over);
        finder.find_most(&mut self.hypothesis);
        finder.find_joint_limits(&mut self.hypothesis);
    }

    pub fn format(&self) -> Format {
        let description =
            self.hypothesis.description().expect("every change to the hypothesis was tried");
        let doubted =
            self.hypothesis.bounds.iter().filter(|bounds| bounds.basis != Basis::Validator);
        let mut rules = self.hypothesis.rules.iter().chain(&self.hypothesis.unsure_rules);
        let relates_lines = rules.any(|rule| Subject::of(rule) != Subject::Values);
        let doubts = Doubts {
            bounds: doubted.map(Bounds::name).collect(),
            may_be_tests: self.hypothesis.may_be_tests && !relates_lines,
        };
        Format::new(description, &self.examples, Mending::None).doubting(doubts)
    }

    /// Asks the validator for the range of each value. Lists come first, since they show which
    /// single values are sizes.
    fn measure(
        &mut self,
        observed: &Hypothesis,
        examples: &[Instance],
        oracle: Oracle,
        jobs: usize,
    ) {
        for are_scalars in [false, true] {
            let Some(description) = self.hypothesis.description() else { return };
            let sizes = description.sizes();
            let variables =
                self.hypothesis.bounds.iter().enumerate().filter_map(|(index, bounds)| {
                    let id = description.id_of(&bounds.name())?;
                    let variable = &description.variables[id];
                    (variable.is_given() && variable.is_scalar() == are_scalars)
                        .then_some((index, id))
                });
            let measured = parallel::map(jobs, variables, |(index, id)| {
                let symmetry =
                    Predicate::is(&[&description.variables[id].name], Property::Symmetric);
                let is_symmetric = observed.with_rule(Some(&symmetry)).takes(&self.examples);
                let limits = watching(oracle, |oracle| {
                    let finder = RangeFinder {
                        description: &description,
                        examples,
                        oracle,
                        id,
                        is_symmetric,
                    };
                    finder.limits(sizes.contains(&id))
                });
                Ok((index, limits))
            });
            for (index, Learnt { value: [least, most], is_sure }) in measured.unwrap_or_default() {
                self.take_limit(index, End::Most, most);
                self.take_limit(index, End::Least, least);
                let basis = &mut self.hypothesis.bounds[index].basis;
                if !is_sure && *basis == Basis::Validator {
                    *basis = Basis::Unanswered;
                }
            }
        }
    }

    /// Drops the upper bounds that only the examples gave, where other rules bound the value
    /// already.
    fn drop_needless_bounds(&mut self) {
        let Some(description) = self.hypothesis.description() else { return };
        let sizes = description.sizes();
        let graphs = description.pairs().into_iter().filter(|pair| pair.graph.is_some());
        let vertices: Vec<Id> = graphs.flat_map(|pair| pair.ends).collect();
        for bounds in self.hypothesis.bounds.clone() {
            let Some(id) = description.id_of(&bounds.name()) else { continue };
            if vertices.contains(&id) || (bounds.basis == Basis::Examples && !sizes.contains(&id)) {
                self.hypothesis.try_change(|hypothesis| {
                    hypothesis.bounds.retain(|other| other.subject != bounds.subject);
                    // A graph's vertices count from 1 unasked.
                    let is_usual = vertices.contains(&id) && bounds.least.constant != Some(0);
                    if !is_usual {
                        hypothesis.contents.push(bounds.lower_rule());
                    }
                });
            }
        }
    }

    /// Adopts a limit that was measured in a few examples, if all the others keep it too.
    fn take_limit(&mut self, index: usize, end: End, limit: Option<Limit>) {
        let Some(limit) = limit else { return };
        let mut changed = self.hypothesis.clone();
        *changed.bounds[index].end(end) = limit;
        if end == End::Most {
            changed.bounds[index].basis = Basis::Validator;
        }
        if changed.takes(&self.examples) {
            self.hypothesis = changed;
        }
    }
}

impl Display for Learner {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        self.hypothesis.fmt(out)
    }
}

/// Sets each bound to the range that the examples have, and returns the examples' values.
fn observe(hypothesis: &mut Hypothesis, examples: &[String]) -> Option<Vec<Instance>> {
    for bounds in &mut hypothesis.bounds {
        let is_length = matches!(bounds.subject.form, Form::Bars(_) | Form::Count(..));
        bounds.least = Limit::at(if is_length { 0 } else { -ENDLESS });
        bounds.most = Limit::at(ENDLESS);
    }
    let description: Description = hypothesis.description()?;
    let instances: Vec<Instance> =
        examples.iter().map(|example| description.instance(example)).collect::<Option<_>>()?;
    for bounds in &mut hypothesis.bounds {
        let id = description.id_of(&bounds.name())?;
        let sections = instances.iter().flat_map(|instance| &instance.sections);
        bounds.least =
            Limit::at(sections.clone().flat_map(|values| values[id].cells()).min().unwrap_or(1));
        bounds.most = Limit::at(sections.flat_map(|values| values[id].cells()).max().unwrap_or(1));
    }
    hypothesis.description().map(|_| instances)
}
