//! What can be learnt of an input's format from examples and a validator: which numbers count what,
//! and which numbers are indices. It is a guess, and only ever used to propose inputs.

mod infer;
mod layout;

pub use layout::{Input, Layout, Size, Slot, Table, Tests};

use super::IsValid;
use crate::base::text::fingerprint;
use std::collections::{BTreeMap, BTreeSet};

/// Where a word is in an input.
#[derive(Clone, Copy)]
pub struct Place {
    pub test: usize,
    pub part: usize,
    pub row: usize,
    pub column: usize,
}

/// Words that mean the same kind of thing, such as the second words of all queries of one type.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Field {
    pub part: usize,
    /// A print of the row's first word, where that tells its type.
    pub kind: u64,
    pub column: usize,
}

/// A field whose values run from `first` to a slot's value, or from 0 to one less.
#[derive(Clone, Copy)]
pub struct Index {
    pub slot: Slot,
    pub first: i128,
}

pub struct Format {
    pub layout: Layout,
    /// For each part, whether its rows begin with their type.
    pub is_typed: Vec<bool>,
    pub indices: BTreeMap<Field, Index>,
}

/// A word as a number, if it is written as numbers plainly are.
pub fn number(word: &str) -> Option<i128> {
    let is_plain = word == "0" || !word.trim_start_matches('-').starts_with(['0', '+']);
    word.parse().ok().filter(|_| is_plain && word.len() <= 20)
}

/// Examples, and the places in them of each field's words, with the example's index.
pub struct Corpus<'a> {
    pub inputs: Vec<Input<'a>>,
    pub fields: BTreeMap<Field, Vec<(usize, Place)>>,
}

impl<'a> Corpus<'a> {
    pub fn new(format: &Format, examples: &[&'a str]) -> Corpus<'a> {
        let inputs: Vec<Input> =
            examples.iter().filter_map(|text| format.layout.parse(text)).collect();
        let mut fields = BTreeMap::<Field, Vec<_>>::new();
        for (example, input) in inputs.iter().enumerate() {
            for (field, place) in format.places(input) {
                fields.entry(field).or_default().push((example, place));
            }
        }
        Corpus { inputs, fields }
    }

    /// A field's values with their places, if they are all numbers.
    pub fn numbers(&self, format: &Format, field: Field) -> Option<Vec<(i128, usize, Place)>> {
        let places = self.fields[&field]
            .iter()
            .filter(|_| format.layout.parts[field.part].letters.is_none());
        let numbers =
            places.map(|&(example, at)| Some((number(&self.inputs[example][at])?, example, at)));
        numbers.collect::<Option<Vec<_>>>().filter(|numbers| !numbers.is_empty())
    }

    /// An example with some words replaced.
    pub fn with(&self, layout: &Layout, example: usize, changes: &[(Place, String)]) -> String {
        let mut input = self.inputs[example].clone();
        changes.iter().for_each(|(place, word)| input[*place] = word.clone().into());
        layout.render(&input)
    }
}

impl Format {
    pub fn learn(examples: &[&str], is_valid: IsValid) -> Format {
        let layout = infer::layout(examples);
        let mut format =
            Format { is_typed: vec![false; layout.parts.len()], layout, indices: BTreeMap::new() };
        let corpus = Corpus::new(&format, examples);
        let is_typed = |part: usize| format.has_types(&corpus, part, is_valid);
        format.is_typed = (0..format.layout.parts.len()).map(is_typed).collect();

        let corpus =
            if format.is_typed.contains(&true) { Corpus::new(&format, examples) } else { corpus };
        let index = |&field: &Field| Some((field, format.index_of(&corpus, field, is_valid)?));
        format.indices = corpus.fields.keys().filter_map(index).collect();
        format
    }

    pub fn field(&self, part: usize, first_word: &str, column: usize) -> Field {
        let kind = if self.is_typed[part] { fingerprint(first_word) } else { 0 };
        let column = match self.layout.parts[part].words {
            Size::Of { .. } => column.min(self.layout.lead(part)),
            Size::Any if !self.is_typed[part] => column.min(1),
            _ => column,
        };
        Field { part, kind, column }
    }

    /// Every word but those that count something or tell a row's type.
    pub fn places<'a>(&'a self, input: &'a Input) -> impl Iterator<Item = (Field, Place)> + 'a {
        let counts = self.layout.counts();
        let tables = input.0.iter().enumerate().flat_map(|(test, tables)| {
            tables.iter().enumerate().map(move |(part, table)| (test, part, table))
        });
        let places = tables.flat_map(move |(test, part, table)| {
            table.iter().enumerate().flat_map(move |(row, words)| {
                (usize::from(self.is_typed[part])..words.len()).map(move |column| {
                    (self.field(part, &words[0], column), Place { test, part, row, column })
                })
            })
        });
        places.filter(move |(_, at)| !counts.contains(&Slot { part: at.part, column: at.column }))
    }

    /// The slots that count something, and those that the entries of a table or list refer to.
    pub fn dimensions(&self) -> Vec<Slot> {
        let in_tables = self.indices.iter().filter(|(field, _)| !self.layout.is_header(field.part));
        let referred = in_tables.map(|(_, index)| index.slot);
        self.layout
            .counts()
            .into_iter()
            .chain(referred)
            .collect::<BTreeSet<_>>()
            .into_iter()
            .collect()
    }

    fn has_types(&self, corpus: &Corpus, part: usize, is_valid: IsValid) -> bool {
        let first = Field { part, kind: 0, column: 0 };
        let shape = self.layout.parts[part];
        let Some(places) = corpus
            .fields
            .get(&first)
            .filter(|_| matches!(shape.words, Size::Any | Size::Fixed(2..)))
        else {
            return false;
        };
        let row =
            |&(example, at): &(usize, Place)| &corpus.inputs[example].0[at.test][part][at.row];
        let shapes: BTreeSet<(&str, usize)> =
            places.iter().map(row).map(|it| (&*it[0], it.len())).collect();
        let types: BTreeSet<&str> = shapes.iter().map(|(first, _)| *first).collect();
        let is_regular =
            types.len() == shapes.len() && types.len() <= 12 && 2 * types.len() <= places.len();
        is_regular
            && !self.layout.counts().iter().any(|slot| slot.part == part)
            && (shape.words == Size::Any
                || corpus.numbers(self, first).is_none_or(|numbers| {
                    !self.layout.is_header(part) && self.is_choice(corpus, &numbers, is_valid)
                }))
    }

    /// Whether numbers are a choice among a few, whatever the counts: as 0 and 1 are in a grid.
    fn is_choice(
        &self,
        corpus: &Corpus,
        numbers: &[(i128, usize, Place)],
        is_valid: IsValid,
    ) -> bool {
        let most = numbers.iter().map(|number| number.0).max().unwrap_or(0);
        let room = |&(_, example, at): &(i128, usize, Place)| {
            let slots = self
                .layout
                .slots(at.part + 1)
                .filter(|slot| self.layout.is_header(slot.part) && slot.part < at.part);
            slots
                .filter_map(|slot| corpus.inputs[example].value(at.test, slot))
                .min()
                .unwrap_or(i128::MAX)
        };
        let Some(roomy) = numbers.iter().max_by_key(|number| room(number)) else { return false };
        let others =
            numbers.iter().filter(|other| other.1 == roomy.1 && other.2.test == roomy.2.test);
        let is_taken = |&(_, example, at): &(i128, usize, Place)| {
            is_valid(&corpus.with(&self.layout, example, &[(at, (most + 1).to_string())]))
        };
        most <= 6 && most + 2 <= room(roomy) && !others.rev().take(3).any(is_taken)
    }

    /// Of the earlier numbers that no value exceeds, the tightest that none may exceed.
    fn index_of(&self, corpus: &Corpus, field: Field, is_valid: IsValid) -> Option<Index> {
        let numbers = corpus.numbers(self, field)?;
        let first = numbers.iter().map(|number| number.0).min()?.clamp(0, 1);
        let is_earlier = |slot: &Slot| {
            slot.part < field.part
                || (slot.column < field.column && self.layout.is_header(slot.part))
        };
        let bound = |slot: Slot, &(_, example, at): &(i128, usize, Place)| {
            corpus.inputs[example].value(at.test, slot)
        };
        let slack = |slot: Slot| {
            let gaps = numbers
                .iter()
                .map(|number| Some(bound(slot, number)? - number.0).filter(|gap| *gap >= 0));
            Some((gaps.sum::<Option<i128>>()?, slot))
        };
        let mut slots: Vec<_> =
            self.layout.slots(field.part + 1).filter(is_earlier).filter_map(slack).collect();
        slots.sort();
        let (_, slot) = slots.into_iter().take(3).find(|&(_, slot)| {
            let tightest = numbers.iter().min_by_key(|number| (bound(slot, number), -number.0));
            tightest.and_then(|number| Some((number, bound(slot, number)? + 1))).is_some_and(
                |(number, over)| {
                    !is_valid(&corpus.with(&self.layout, number.1, &[(number.2, over.to_string())]))
                },
            )
        })?;
        let reaches_bound = numbers.iter().any(|number| bound(slot, number) == Some(number.0));
        let is_choice =
            !self.layout.is_header(field.part) && self.is_choice(corpus, &numbers, is_valid);
        (!is_choice).then_some(Index { slot, first: if reaches_bound { 1 } else { first } })
    }
}
