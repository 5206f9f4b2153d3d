//! Asks the validator what a field may hold, by changing one word of an example.

use super::bounds::{largest, smallest};
use super::model::MOST_WORDS;
use crate::search::format::{number, Corpus, Field, Format, Index, Place};
use crate::search::IsValid;
use std::collections::{BTreeMap, BTreeSet};

pub enum Domain {
    /// `below` is a later column of the row, and by how much this one always stays under it.
    Numbers {
        range: (i128, i128),
        below: Option<(usize, i128)>,
    },
    /// `partner` is the later column with which it makes an edge or a range.
    Indices {
        index: Index,
        least: i128,
        partner: Option<usize>,
    },
    Letters(Spelling),
    /// Keywords, decimals and the like.
    AsInExamples,
}

pub struct Spelling {
    pub alphabet: Vec<char>,
    /// Letters that every example has once, or in its first and its last place.
    pub pins: Vec<char>,
    pub lengths: (i128, i128),
}

pub struct Survey<'a> {
    pub format: &'a Format,
    pub corpus: &'a Corpus<'a>,
    pub is_valid: IsValid<'a>,
}

impl Survey<'_> {
    fn probe(&self, example: usize, changes: &[(Place, String)]) -> (bool, usize) {
        let input = self.corpus.with(&self.format.layout, example, changes);
        ((self.is_valid)(&input), input.len())
    }

    pub fn domain(&self, field: Field, (is_symmetric, has_zero_diagonal): (bool, bool)) -> Domain {
        let Some(mut numbers) = self.corpus.numbers(self.format, field) else {
            return self.letters(field);
        };
        numbers.retain(|(_, _, at)| !has_zero_diagonal || at.row != at.column);
        // Moving the largest up or the smallest down keeps a list sorted, and its values distinct.
        let lowest = numbers.iter().min_by_key(|number| number.0);
        let Some((&lowest, &highest)) = lowest.zip(numbers.iter().max_by_key(|number| number.0))
        else {
            return Domain::AsInExamples;
        };
        let gap_to = |later: usize| {
            let gaps = numbers.iter().map(|&(value, example, at)| {
                Some(
                    number(self.corpus.inputs[example].0[at.test][at.part][at.row].get(later)?)?
                        - value,
                )
            });
            let gap = gaps.min()?.filter(|gap| *gap >= 0 && numbers.len() >= 6)?;
            Some((later, gap.min(1)))
        };
        let is_list = self.format.layout.parts[field.part].words.slot().is_some();
        let later = (field.column + 1..field.column + 4).filter(|_| !is_list);
        if let Some(&index) = self.format.indices.get(&field) {
            let is_header = self.format.layout.is_header(field.part);
            let slot_at =
                |column: usize| Some(self.format.indices.get(&Field { column, ..field })?.slot);
            let alike: Vec<usize> =
                later.filter(|&it| !is_header && slot_at(it) == Some(index.slot)).collect();
            let is_first = field.column.checked_sub(1).and_then(slot_at) != Some(index.slot);
            let ordered = alike.iter().copied().find(|&column| gap_to(column).is_some());
            let partner = ordered.or(alike.first().copied().filter(|_| is_first));
            return Domain::Indices { index, least: lowest.0.min(index.first), partner };
        }
        let below = later.into_iter().find_map(gap_to);
        let probe = |(_, example, at): (i128, usize, Place),
                     value: i128,
                     partner: Option<(usize, i128)>| {
            let mut changes = vec![(at, value.to_string())];
            changes.extend(
                is_symmetric
                    .then(|| (Place { row: at.column, column: at.row, ..at }, value.to_string())),
            );
            changes.extend(
                partner.map(|(column, gap)| (Place { column, ..at }, (value + gap).to_string())),
            );
            self.probe(example, &changes)
        };
        // Where a validator sets no bound, the statement still may.
        let least = smallest(lowest.0, |value| probe(lowest, value, None)).unwrap_or(lowest.0);
        let Some(alone) = largest(highest.0, false, |value| probe(highest, value, None)) else {
            return match self.letters(field) {
                // It is a long number with a bound on its digits, unless that bound is Python's own.
                Domain::Letters(digits)
                    if (digits.lengths.1 as usize) < MOST_WORDS / 2 && digits.lengths.1 != 4300 =>
                {
                    Domain::Letters(Spelling {
                        alphabet: ('1'..='9').collect(),
                        pins: Vec::new(),
                        ..digits
                    })
                }
                _ => Domain::Numbers { range: (least, highest.0), below: None },
            };
        };
        let (_, example, at) = highest;
        let is_held = |&(column, _): &(usize, i128)| {
            number(&self.corpus.inputs[example][Place { column, ..at }])
                .is_some_and(|it| it.abs_diff(alone) <= 1)
        };
        let below = below.filter(is_held);
        let most = below.and_then(|_| largest(alone, false, |value| probe(highest, value, below)));
        Domain::Numbers { range: (least, most.unwrap_or(alone)), below }
    }

    /// The longest example with one thing taken to an extreme: a field, one number of it, or a bound
    /// that counts nothing. These stay valid under rules that no fill would keep.
    pub fn one_at_a_time(&self, domains: &BTreeMap<Field, Domain>) -> Vec<String> {
        let (layout, mut inputs) = (&self.format.layout, Vec::new());
        for (field, places) in &self.corpus.fields {
            let examples = places.chunk_by(|a, b| a.0 == b.0);
            let Some(places @ [(example, at), ..]) = examples.max_by_key(|it| it.len()) else {
                continue;
            };
            let ends = match (domains.get(field), number(&self.corpus.inputs[*example][*at])) {
                (Some(Domain::Numbers { range, .. }), _) => vec![range.1, range.0],
                (None, Some(from)) => {
                    let probe = |value: i128| self.probe(*example, &[(*at, value.to_string())]);
                    Vec::from_iter(largest(from, false, probe))
                }
                _ => continue,
            };
            for (end, places) in
                ends.iter().flat_map(|end| [(end, places), (end, &places[places.len() - 1..])])
            {
                let changes: Vec<_> = places.iter().map(|(_, at)| (*at, end.to_string())).collect();
                inputs.push(self.corpus.with(layout, *example, &changes));
            }
        }
        inputs
    }

    fn letters(&self, field: Field) -> Domain {
        let places = &self.corpus.fields[&field];
        let word = |&(example, at): &(usize, Place)| &*self.corpus.inputs[example][at];
        let distinct: BTreeSet<&str> = places.iter().map(word).collect();
        let has_length = self.format.layout.parts[field.part].letters.is_some();
        let is_decimal = |word: &&str| word.contains('.') && word.parse::<f64>().is_ok();
        if !has_length
            && (3 * distinct.len() <= places.len() && distinct.len() <= 8
                || distinct.iter().any(is_decimal))
        {
            return Domain::AsInExamples;
        }
        let tables = places.chunk_by(|a, b| (a.0, a.1.test) == (b.0, b.1.test));
        let tables: Vec<String> = tables.map(|table| table.iter().map(word).collect()).collect();
        let letters: BTreeSet<char> = distinct.iter().flat_map(|word| word.chars()).collect();
        let is_single = |letter: &char| {
            tables.len() > 2 && tables.iter().all(|it| it.matches(*letter).count() == 1)
        };
        let (mut pins, alphabet): (Vec<char>, Vec<char>) = letters.into_iter().partition(is_single);
        let ends: BTreeSet<_> =
            tables.iter().map(|it| it.chars().next().zip(it.chars().next_back())).collect();
        if let Some((first, last)) =
            ends.first().copied().flatten().filter(|_| ends.len() == 1 && tables.len() > 5)
        {
            pins.retain(|pin| ![first, last].contains(pin));
            pins.splice(0..0, [first, last]);
        }

        let Some(longest) = places
            .iter()
            .max_by_key(|at| (!word(at).starts_with('-'), word(at).len()))
            .filter(|_| !alphabet.is_empty())
        else {
            return Domain::AsInExamples;
        };
        let probe = |length: i128| match usize::try_from(length) {
            Ok(length @ 1..=MOST_WORDS) if !has_length => {
                // Some words, such as balanced brackets, can only be repeated whole.
                let repeated = word(longest).repeat(length.div_ceil(word(longest).len()));
                let probe = |word: String| self.probe(longest.0, &[(longest.1, word)]);
                let cut = probe(repeated.chars().take(length).collect());
                if cut.0 || length < word(longest).len() {
                    cut
                } else {
                    probe(repeated)
                }
            }
            _ => (false, 0),
        };
        let length = word(longest).len() as i128;
        let lengths = (
            smallest(length, probe).unwrap_or(length),
            largest(length, true, probe).unwrap_or(length),
        );
        Domain::Letters(Spelling { alphabet, pins, lengths })
    }
}
