//! Steps that keep an input's shape, and make its numbers lower and its letters plainer.

use super::{some_runs, Pass};
use crate::search::format::{number, Field, Format, Input, Place};
use std::collections::{BTreeMap, BTreeSet};

pub type Numbers = Vec<(Place, i128)>;

/// Beyond this many numbers, only steps that change several at once are worth their runs.
const FEW: usize = 120;

pub fn by_field(format: &Format, input: &Input) -> BTreeMap<Field, Numbers> {
    let mut fields = BTreeMap::<Field, Numbers>::new();
    for (field, at) in format.places(input) {
        let value = number(&input[at]).filter(|_| format.layout.parts[at.part].letters.is_none());
        fields.entry(field).or_default().extend(value.map(|value| (at, value)));
    }
    fields.retain(|_, numbers| !numbers.is_empty());
    fields
}

fn all_numbers(pass: &Pass) -> Numbers {
    by_field(pass.format, pass.input).into_values().flatten().collect()
}

fn set(pass: &mut Pass, numbers: &[(Place, i128)], new: impl Fn(i128) -> i128) {
    pass.edit(|input| {
        numbers.iter().for_each(|&(at, old)| input[at] = new(old).to_string().into());
        Some(())
    });
}

/// All the numbers at once, then those that are no indices, then each field's.
pub fn plainer_fields(pass: &mut Pass) {
    let fields = by_field(pass.format, pass.input);
    let plain = fields.iter().filter(|(field, _)| !pass.format.indices.contains_key(field));
    let plain: Numbers = plain.flat_map(|(_, numbers)| numbers.clone()).collect();
    for numbers in [&plain].into_iter().chain(fields.values()).filter(|numbers| numbers.len() > 1) {
        let sorted: Vec<i128> =
            numbers.iter().map(|it| it.1).collect::<BTreeSet<_>>().into_iter().collect();
        let rank = |value: i128| sorted.partition_point(|&other| other < value) as i128;
        let zero = rank(0) - i128::from(!sorted.contains(&0));
        set(pass, numbers, |_| 0);
        set(pass, numbers, |_| 1);
        // Ranks keep every comparison as it was, and the second kind every sign too.
        set(pass, numbers, |old| 1 + rank(old));
        set(pass, numbers, |old| rank(old) - if old < 0 { rank(0) } else { zero });
        for least in [0, 1] {
            set(pass, numbers, |old| old - sorted[0] + least);
        }
        for divisor in [1_000_000, 1000, 10, 2] {
            set(pass, numbers, |old| old / divisor + i128::from(old > 0 && old < divisor));
        }
        set(pass, numbers, |old| old % 10);
        for run in some_runs(numbers.len()).into_iter().filter(|run| run.len() > 1).take(14) {
            set(pass, &numbers[run.clone()], |_| 0);
            set(pass, &numbers[run], |_| 1);
        }
    }
}

/// What a number might become, best first: tiny, or the largest with fewer digits. The list has one
/// length for all numbers, so that a step keeps its place in it.
fn lower_than(value: i128) -> impl Iterator<Item = Option<i128>> {
    let nines = [1, 2, 3, 4, 6, 9, 12, 15].map(|digits| 10i128.pow(digits) - 1);
    let size = value.abs();
    let fewer_digits = 10i128.pow(size.max(1).ilog10()) - 1;
    let sizes = [0, 1, 2].into_iter().chain(nines).chain([size / 10, fewer_digits]);
    let sizes = sizes.chain([if size < 20 { size - 1 } else { size }]);
    let lower = sizes.map(move |new| (0..size).contains(&new).then_some(new * value.signum()));
    lower.chain([1, size].map(|new| (value < 0).then_some(new)))
}

pub fn lower_equal_numbers(pass: &mut Pass) {
    let mut groups = BTreeMap::<i128, Numbers>::new();
    all_numbers(pass).into_iter().for_each(|it| groups.entry(it.1).or_default().push(it));
    let groups = groups.into_iter().filter(|(_, numbers)| numbers.len() > 1);
    for (value, numbers) in groups.take(if pass.text.len() < 2000 { FEW } else { 3 }) {
        lower_than(value).for_each(|new| lower(pass, &numbers, new));
    }
}

fn lower(pass: &mut Pass, numbers: &[(Place, i128)], new: Option<i128>) {
    match new {
        Some(new) => set(pass, numbers, |_| new),
        None => pass.offer(|| None),
    }
}

pub fn lower_numbers(pass: &mut Pass) {
    let numbers = all_numbers(pass);
    for &number in numbers.iter().take(if numbers.len() <= FEW { FEW } else { 3 }) {
        lower_than(number.1).for_each(|new| lower(pass, &[number], new));
    }
}

/// Bisects the first few large numbers. A step is half the last, and two numbers that hold each
/// other in place get the same step together, so none creeps down by ones.
pub fn lowest_numbers(pass: &mut Pass) {
    let large: Numbers = all_numbers(pass).into_iter().filter(|it| it.1.abs() > 9).collect();
    let groups = std::iter::once(&large[..]).chain(large.chunks(1)).filter(|_| large.len() <= 4);
    for numbers in groups.filter(|numbers| !numbers.is_empty()) {
        let least = numbers.iter().map(|it| it.1.abs()).min().unwrap_or(0);
        for step in (0..66).rev().map(|bit| 1 << bit) {
            match step < least {
                true => set(pass, numbers, |old| old - step * old.signum()),
                false => pass.offer(|| None),
            }
        }
    }
}

/// The words that are text, and the letters in them.
pub fn texts(format: &Format, input: &Input) -> (Vec<Place>, Vec<char>) {
    let is_text = |at: &Place| {
        format.layout.parts[at.part].letters.is_some() || number(&input[*at]).is_none()
    };
    let places: Vec<Place> = format.places(input).map(|it| it.1).filter(is_text).collect();
    let letters: BTreeSet<char> = places.iter().flat_map(|&at| input[at].chars()).collect();
    (places, letters.into_iter().collect())
}

/// Changes the letters of some words, each given its place among them all.
pub fn respell(
    input: &mut Input,
    places: &[Place],
    mut new: impl FnMut(usize, char) -> char,
) -> Option<()> {
    let mut count = 0..;
    for &at in places {
        input[at] = input[at].chars().zip(&mut count).map(|(old, index)| new(index, old)).collect();
    }
    places.first().map(drop)
}

pub fn plainer_letters(pass: &mut Pass) {
    let (places, letters) = texts(pass.format, pass.input);
    let plainest = |like: char| match like {
        'a'..='z' => 'a',
        'A'..='Z' => 'A',
        '0'..='9' => '0',
        _ => '.',
    };
    let rank = |letter: char| {
        letters.iter().filter(|&&it| it < letter && plainest(it) == plainest(letter)).count()
    };
    let ranked = |old: char| {
        if old.is_ascii_alphabetic() {
            (plainest(old) as u8 + rank(old) as u8) as char
        } else {
            old
        }
    };
    pass.edit(|input| respell(input, &places, |_, old| ranked(old)));
    let total = places.iter().map(|&at| pass.input[at].chars().count()).sum();
    for run in some_runs(total).into_iter().take(if total <= FEW { 4 * FEW } else { 15 }) {
        let plain =
            |index: usize, old: char| if run.contains(&index) { plainest(old) } else { old };
        pass.edit(|input| respell(input, &places, plain));
    }
}
