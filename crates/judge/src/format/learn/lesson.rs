//! The steps of learning, in order.

use super::fields::{Examples, Fields};
use super::limits::Gauge;
use super::naming::{counts_tests, names, Content, Prober};
use super::outline::{Framing, Line, Outline, Run, Size};
use super::sketch::{Basis, Bounds, Limit, Sketch, ENDLESS};
use super::stretch::Stretcher;
use super::{guesses, inference, pruning, IsOver, Oracle};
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

/// The description of some examples, with `?` for each bound.
pub fn layout_of(examples: &[String]) -> String {
    first_sketch(&by_length(examples), None).to_string()
}

fn by_length(examples: &[String]) -> Vec<&str> {
    let mut sorted: Vec<&str> = examples.iter().map(String::as_str).collect();
    sorted.sort_by_key(|example| (example.len(), *example));
    sorted.dedup();
    sorted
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
        let mut bytes = 0;
        let short = all.iter().take_while(|example| {
            bytes += example.len();
            bytes <= MOST_EXAMPLE_BYTES || bytes == example.len()
        });
        let examples: Vec<String> = short.map(|example| example.to_string()).collect();

        let mut sketch = first_sketch(&all, can_ask.then_some(oracle));
        let instances = observe(&mut sketch, &examples)?;
        let observed = sketch.clone();
        let mut lesson = Lesson { sketch, examples };
        if can_ask {
            lesson.measure(&observed, &instances, oracle, jobs);
            let ladders = guesses::ladders(&lesson.sketch.description()?, &instances);
            let ladders = pruning::kept_by(&lesson.examples, &observed, ladders, is_over);
            let needed =
                pruning::needed(&lesson.sketch, &ladders, &lesson.examples, oracle, is_over);
            lesson.sketch.try_change(|sketch| sketch.rules = needed);
            lesson.drop_needless_bounds();
            Stretcher::new(&lesson.sketch, &lesson.examples, oracle, is_over)
                .find_least(&mut lesson.sketch);
        } else {
            let indices = guesses::indices(&lesson.sketch.description()?, &instances);
            lesson.sketch.try_change(|sketch| sketch.rules = indices);
        }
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
            |rule: &String| [" is ", "_", "sum ", "count("].iter().any(|sign| rule.contains(sign));
        let doubts = Doubts {
            bounds: doubted.map(|bounds| bounds.name.clone()).collect(),
            may_be_tests: self.sketch.may_be_tests && !self.sketch.rules.iter().any(relates_lines),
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
                let gauge = Gauge { description: &description, examples, oracle, id, is_symmetric };
                let bisected = || {
                    [End::Least, End::Most]
                        .map(|end| (!sizes.contains(&id)).then(|| gauge.bisected(end))?)
                };
                Ok((index, gauge.stated().map_or_else(bisected, |limits| limits.map(Some))))
            });
            for (index, limits) in measured.unwrap_or_default() {
                for (end, limit) in
                    [End::Most, End::Least].into_iter().zip(limits.into_iter().rev())
                {
                    limit.into_iter().for_each(|limit| self.take_limit(index, end, limit));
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
                    sketch.contents.extend((!is_usual).then(|| bounds.lower_half()));
                });
            }
        }
    }

    /// A limit that was measured in a few examples must hold in the others too.
    fn take_limit(&mut self, index: usize, end: End, limit: Limit) {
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

/// The layout and what each value is, with no bound known.
fn first_sketch(texts: &[&str], oracle: Option<Oracle>) -> Sketch {
    let lines: Vec<Vec<Line>> = texts.iter().map(|text| Line::all_of(text)).collect();
    let examples = Examples { texts, lines: &lines };
    let prober = Prober { examples: &examples, oracle };
    let mut fields = Fields::new(inference::outline(&lines), &examples, oracle);
    let first_name = fields.all.first().and_then(|first| prober.stated_name(first));
    let are_tests = first_name.as_deref().is_some_and(counts_tests)
        || fields.all.get(1).is_some_and(|second| prober.is_in_a_test(second));
    // Tests of one run each are more often the lines of one test, where rules can relate them. So
    // are tests with no count of their own, where the first count is not named for tests.
    let has_own_counts = fields.all.iter().skip(1).any(|field| field.is_count);
    let is_ambiguous = matches!(fields.outline.framing, Framing::Counted { width: 1, .. })
        && (fields.outline.runs.len() == 1 || (first_name.is_some() && !has_own_counts));
    let as_lines =
        (is_ambiguous && !are_tests).then(|| inference::outline_of_one_test(&lines)).flatten();
    let has_free_lines = |outline: &Outline| {
        matches!(outline.runs[..], [_, Run { words: Size::Fixed(_), letters: None, .. }])
    };
    let may_be_tests = first_name.is_none() && as_lines.as_ref().is_some_and(has_free_lines);
    if let Some(outline) = as_lines {
        fields = Fields::new(outline, &examples, oracle);
    }
    let contents: Vec<Content> = fields.all.iter().map(|field| prober.content(field)).collect();
    let mut stated: Vec<Option<String>> =
        fields.all.iter().map(|field| prober.stated_name(field)).collect();
    if matches!(fields.outline.framing, Framing::Counted { width: 1, .. }) {
        stated[0].get_or_insert("T".into());
    }
    for (index, name) in names(&fields.all, &contents, &stated).into_iter().enumerate() {
        fields.all[index].name = name;
    }

    let mut sketch = Sketch {
        layout: fields.layout(),
        contents: Vec::new(),
        bounds: Vec::new(),
        rules: Vec::new(),
        may_be_tests,
    };
    for (field, content) in fields.all.iter().zip(contents) {
        let name = &field.name;
        if field.is_open_list {
            sketch.bounds.push(Bounds::unknown(format!("count({name})"), 0));
        }
        match (&content, &field.length) {
            (Content::Number { places }, _) => {
                sketch.bounds.push(Bounds::unknown(name.clone(), *places))
            }
            (Content::Word(_), None) => sketch.bounds.push(Bounds::unknown(format!("|{name}|"), 0)),
            (Content::Word(_), Some(length)) => {
                sketch.contents.push(format!("|{name}| = {}", fields.formula(length)))
            }
            (Content::Single(_), _) => {}
        }
        if let Content::Word(set) | Content::Single(set) = content {
            sketch.contents.push(format!("{name} in {set}"));
        }
    }
    sketch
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
        let cells = || {
            instances
                .iter()
                .flat_map(|instance| &instance.sections)
                .flat_map(|values| values[id].cells())
        };
        bounds.least = Limit::at(cells().min().unwrap_or(1));
        bounds.most = Limit::at(cells().max().unwrap_or(1));
    }
    sketch.description().map(|_| instances)
}
