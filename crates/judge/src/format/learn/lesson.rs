//! The steps of learning, in order.

use super::guesses::Subject;
use super::limits::Gauge;
use super::opening::{close_layouts, first_sketch};
use super::oracle::{watching, Learnt};
use super::sketch::{Basis, Limit, Sketch, ENDLESS};
use super::stretch::Stretcher;
use super::{guesses, pruning, IsOver, Oracle};
use crate::base::parallel;
use crate::format::anatomy::End;
use crate::format::description::Description;
use crate::format::instance::Instance;
use crate::format::shrink::Mending;
use crate::format::source::{Doubts, Format};
use crate::format::term::Id;
use std::fmt::{self, Display};

/// The validator is asked only about the shortest examples, up to so many bytes in all.
const MOST_EXAMPLE_BYTES: usize = 60_000;

/// What has been learnt of a format. It prints as a description.
#[derive(Clone)]
pub struct Lesson {
    sketch: Sketch,
    /// From short to long.
    examples: Vec<String>,
}

/// The description of some examples, with `?` for each bound. A comment names the other layouts that
/// fit them about as well.
pub fn layout_of(examples: &[String]) -> String {
    const MOST_OTHERS: usize = 3;
    let examples = by_length(examples);
    let sketch = first_sketch(&examples, None);
    let mut others = close_layouts(&examples, MOST_OTHERS + 1);
    others.retain(|layout| *layout != sketch.layout);
    let mut comment = String::new();
    if !others.is_empty() {
        comment += "// The samples leave the layout open, so check it against the statement.\n";
    }
    for layout in others.iter().take(MOST_OTHERS) {
        comment += &format!("// They also fit: {}\n", layout.trim_end().replace('\n', " / "));
    }
    format!("{comment}{sketch}")
}

fn by_length(examples: &[String]) -> Vec<&str> {
    let mut sorted: Vec<&str> = examples.iter().map(String::as_str).collect();
    sorted.sort_by_key(|example| (example.len(), *example));
    sorted.dedup();
    sorted
}

/// The first, and as many more as are worth asking about.
fn shortest(sorted: &[&str]) -> Vec<String> {
    let mut bytes = 0;
    let short = sorted.iter().take_while(|example| {
        bytes += example.len();
        bytes <= MOST_EXAMPLE_BYTES || bytes == example.len()
    });
    short.map(|example| example.to_string()).collect()
}

impl Lesson {
    /// All that small inputs can show. `None` where no description takes the examples.
    pub fn new(
        examples: &[String],
        oracle: Oracle,
        is_over: IsOver,
        jobs: usize,
    ) -> Option<Lesson> {
        let all = by_length(examples);
        let can_ask = all.first()?.len() <= MOST_EXAMPLE_BYTES;
        let examples = shortest(&all);
        let mut sketch = first_sketch(&all, can_ask.then_some(oracle));
        let instances = observe(&mut sketch, &examples)?;
        let observed = sketch.clone();
        let mut lesson = Lesson { sketch, examples };
        if !can_ask {
            let indices = guesses::indices(&lesson.sketch.description()?, &instances);
            lesson.sketch.try_change(|sketch| sketch.rules = indices);
            return Some(lesson);
        }

        lesson.measure(&observed, &instances, oracle, jobs);
        let guessed = guesses::all(&lesson.sketch.description()?, &instances);
        let kept = pruning::kept_by(&lesson.examples, &observed, guessed, is_over);
        let needed = pruning::needed(&lesson.sketch, &kept, &lesson.examples, oracle, is_over);
        lesson.sketch.try_change(|sketch| sketch.rules = needed);
        lesson.drop_needless_bounds();
        Stretcher::new(&lesson.sketch, &lesson.examples, oracle, is_over)
            .find_least(&mut lesson.sketch);
        Some(lesson)
    }

    /// Goes on to the largest sizes.
    pub fn stretch(&mut self, oracle: Oracle, is_over: IsOver) {
        let stretcher = Stretcher::new(&self.sketch, &self.examples, oracle, is_over);
        stretcher.find_most(&mut self.sketch);
        stretcher.find_joint_limits(&mut self.sketch);
    }

    pub fn format(&self) -> Format {
        let description = self.sketch.description().expect("every change to the sketch was tried");
        let doubted = self.sketch.bounds.iter().filter(|bounds| bounds.basis != Basis::Validator);
        let relates_lines =
            self.sketch.rules.iter().any(|rule| Subject::of(rule) != Subject::Values);
        let doubts = Doubts {
            bounds: doubted.map(|bounds| bounds.name.clone()).collect(),
            may_be_tests: self.sketch.may_be_tests && !relates_lines,
        };
        Format::new(description, &self.examples, Mending::None).doubting(doubts)
    }

    /// The values of lists first, since they show which single values are sizes.
    fn measure(&mut self, observed: &Sketch, examples: &[Instance], oracle: Oracle, jobs: usize) {
        for are_scalars in [false, true] {
            let Some(description) = self.sketch.description() else { return };
            let sizes = description.sizes();
            let gauges = self.sketch.bounds.iter().enumerate().filter_map(|(index, bounds)| {
                let id = description.id_of(&bounds.name)?;
                let variable = &description.variables[id];
                (variable.is_given() && variable.is_scalar() == are_scalars).then_some((index, id))
            });
            let measured = parallel::map(jobs, gauges, |(index, id)| {
                let symmetry = format!("{} is symmetric", description.variables[id].name);
                let is_symmetric = observed.with_rule(Some(&symmetry)).takes(&self.examples);
                let limits = watching(oracle, |oracle| {
                    let gauge =
                        Gauge { description: &description, examples, oracle, id, is_symmetric };
                    gauge.limits(sizes.contains(&id))
                });
                Ok((index, limits))
            });
            for (index, Learnt { value: [least, most], is_sure }) in measured.unwrap_or_default() {
                self.take_limit(index, End::Most, most);
                self.take_limit(index, End::Least, least);
                let basis = &mut self.sketch.bounds[index].basis;
                if !is_sure && *basis == Basis::Validator {
                    *basis = Basis::Unanswered;
                }
            }
        }
    }

    /// Where rules bound a value that could not be measured, the examples would only hold it back.
    fn drop_needless_bounds(&mut self) {
        let Some(description) = self.sketch.description() else { return };
        let sizes = description.sizes();
        let graphs = description.pairs().into_iter().filter(|pair| pair.graph.is_some());
        let vertices: Vec<Id> = graphs.flat_map(|pair| pair.ends).collect();
        for bounds in self.sketch.bounds.clone() {
            let Some(id) = description.id_of(&bounds.name) else { continue };
            if vertices.contains(&id) || (bounds.basis == Basis::Examples && !sizes.contains(&id)) {
                self.sketch.try_change(|sketch| {
                    sketch.bounds.retain(|other| other.name != bounds.name);
                    // A graph's vertices count from 1 unasked.
                    let is_usual = vertices.contains(&id) && bounds.least.constant != Some(0);
                    if !is_usual {
                        sketch.contents.push(bounds.lower_half());
                    }
                });
            }
        }
    }

    /// A limit that was measured in a few examples must hold in the others too.
    fn take_limit(&mut self, index: usize, end: End, limit: Option<Limit>) {
        let Some(limit) = limit else { return };
        let mut changed = self.sketch.clone();
        *changed.bounds[index].end(end) = limit;
        if end == End::Most {
            changed.bounds[index].basis = Basis::Validator;
        }
        if changed.takes(&self.examples) {
            self.sketch = changed;
        }
    }
}

impl Display for Lesson {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        self.sketch.fmt(out)
    }
}

/// Sets each bound to what the examples have, and gives their values.
fn observe(sketch: &mut Sketch, examples: &[String]) -> Option<Vec<Instance>> {
    for bounds in &mut sketch.bounds {
        let is_length = bounds.name.ends_with(['|', ')']);
        bounds.least = Limit::at(if is_length { 0 } else { -ENDLESS });
        bounds.most = Limit::at(ENDLESS);
    }
    let description: Description = sketch.description()?;
    let instances: Vec<Instance> =
        examples.iter().map(|example| description.instance(example)).collect::<Option<_>>()?;
    for bounds in &mut sketch.bounds {
        let id = description.id_of(&bounds.name)?;
        let sections = instances.iter().flat_map(|instance| &instance.sections);
        bounds.least =
            Limit::at(sections.clone().flat_map(|values| values[id].cells()).min().unwrap_or(1));
        bounds.most = Limit::at(sections.flat_map(|values| values[id].cells()).max().unwrap_or(1));
    }
    sketch.description().map(|_| instances)
}
