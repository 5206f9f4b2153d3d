//! A format with what each of its fields may hold, from which an input of any size can be written.

use super::fill::Style;
use super::page::Page;
use super::survey::{Domain, Survey};
use crate::base::parallel;
use crate::search::format::{Corpus, Field, Format, Size, Slot, Table, Tests};
use crate::search::IsValid;
use std::collections::BTreeMap;

/// No input is grown past these.
pub const MOST_WORDS: usize = 4_200_000;
const MOST_BYTES: usize = 24 << 20;

#[derive(Clone, PartialEq)]
pub struct Sizes {
    /// One for each of the format's dimensions.
    pub counts: Vec<i128>,
    pub tests: usize,
}

impl Sizes {
    pub fn with(&self, at: usize, count: i128) -> Sizes {
        let mut sizes = self.clone();
        sizes.counts[at] = count;
        sizes
    }
}

pub struct Model<'a> {
    pub format: Format,
    pub usual_sizes: Sizes,
    /// Examples with one change each.
    pub varied: Vec<String>,
    dimensions: Vec<Slot>,
    pub domains: BTreeMap<Field, Domain>,
    /// For each part: all its rows in the examples, and whether it is a symmetric matrix with zeros
    /// on its diagonal.
    pub rows: Vec<Table<'a>>,
    pub matrices: Vec<(bool, bool)>,
}

impl<'a> Model<'a> {
    pub fn new(format: Format, corpus: Corpus<'a>, is_valid: IsValid, jobs: usize) -> Model<'a> {
        let dimensions = format.dimensions();
        let tests = corpus
            .inputs
            .iter()
            .flat_map(|input| (0..input.0.len()).map(move |test| (input, test)));
        let counts = tests.filter_map(|(input, test)| {
            dimensions.iter().map(|&slot| input.value(test, slot)).collect()
        });
        let counts = counts.max_by_key(|counts: &Vec<i128>| {
            (counts.iter().min().copied(), counts.iter().sum::<i128>())
        });
        let fewest_tests =
            corpus.inputs.iter().map(|input| input.0.len().max(1)).min().unwrap_or(1);
        let usual_sizes = Sizes {
            counts: counts.unwrap_or_else(|| vec![1; dimensions.len()]),
            tests: fewest_tests,
        };

        let tables = |part: usize| {
            corpus.inputs.iter().flat_map(|input| &input.0).map(move |test| &test[part])
        };
        let parts = 0..format.layout.parts.len();
        let rows = parts.clone().map(|part| tables(part).flatten().cloned().collect()).collect();
        let matrices = parts.map(|part| {
            let shape = format.layout.parts[part];
            let holds = |rule: fn(&Table, usize, usize) -> bool| {
                shape.rows == shape.words
                    && shape.rows.slot().is_some()
                    && tables(part).all(|it| (0..it.len()).all(|a| (0..=a).all(|b| rule(it, a, b))))
            };
            (holds(|it, a, b| it[a][b] == it[b][a]), holds(|it, a, _| it[a][a] == "0"))
        });
        let matrices: Vec<(bool, bool)> = matrices.collect();

        let fields = corpus
            .fields
            .keys()
            .filter(|it| !dimensions.contains(&Slot { part: it.part, column: it.column }));
        let survey = Survey { format: &format, corpus: &corpus, is_valid };
        let domains = parallel::map(jobs, fields.take(60), |&field| {
            Ok((field, survey.domain(field, matrices[field.part])))
        });
        let domains = domains.unwrap_or_default().into_iter().collect();
        let varied = survey.one_at_a_time(&domains);
        Model { format, usual_sizes, varied, dimensions, domains, rows, matrices }
    }

    pub fn story(&self, sizes: &Sizes, style: Style) -> String {
        let counts: Vec<String> = sizes.counts.iter().map(i128::to_string).collect();
        let has_tables = !sizes.counts.is_empty();
        let in_pairs =
            self.format.indices.keys().filter(|it| !self.format.layout.is_header(it.part)).count()
                > 1;
        let phrases = [
            (self.format.layout.tests != Tests::One)
                .then(|| crate::base::text::counted(sizes.tests, "test")),
            has_tables.then(|| format!("size {}", counts.join(" by "))),
            Some(if has_tables { style.values } else { style.single }.name().into()),
            in_pairs.then(|| style.shape.name().into()),
        ];
        phrases.into_iter().flatten().collect::<Vec<_>>().join(", ")
    }

    /// `None` where it would be too large, or has a size below zero.
    pub fn input(&self, sizes: &Sizes, style: Style, seed: u64) -> Option<String> {
        let count =
            |slot: Slot| Some(sizes.counts[self.dimensions.iter().position(|&it| it == slot)?]);
        let tests = if self.format.layout.tests == Tests::One { 1 } else { sizes.tests };
        let words = self.format.layout.parts.iter().map(|part| {
            let [rows, words, letters] = [part.rows, part.words, part.letters.unwrap_or(Size::Any)]
                .map(|size| if size == Size::Any { Some(1) } else { size.given(count) });
            Some(rows?.saturating_mul(words?.max(1)).saturating_mul(letters?.max(1)))
        });
        let words =
            words.collect::<Option<Vec<usize>>>()?.into_iter().fold(0, usize::saturating_add);
        let words = Some(words.saturating_mul(tests)).filter(|&words| words <= MOST_WORDS)?;
        sizes.counts.iter().all(|&count| count >= 0).then_some(())?;

        let mut seeds = crate::base::random::Rng::new(seed);
        let text = self.format.layout.framed(tests, |text| {
            for test in 0..tests {
                let mut slots =
                    self.dimensions.iter().copied().zip(sizes.counts.iter().copied()).collect();
                for part in 0..self.rows.len() {
                    let (seed, room) = (seeds.bits(), (MOST_BYTES / 4 / words.max(1)).max(1));
                    let slots = &mut slots;
                    Page { model: self, part, style, seed, first_row: test, room, slots }
                        .write(text);
                }
            }
        });
        (text.len() <= MOST_BYTES).then_some(text)
    }
}
