//! Finds the simplest outline that all the examples have. One small example fits many, but a dozen
//! of different sizes seldom fit more than one.
//!
//! Each band has a price, which is lower the more a number explains. Outlines are extended by one
//! band at a time, the cheapest first.

use super::formula::Formula;
use super::outline::{
    Band, Framing, Line, Outline, Reading, Size, Slot, MOST_KINDS, MOST_SEPARATE,
};
use crate::format::read::plain_integer;
use std::collections::{BTreeMap, BTreeSet};

/// Bounds the search, by the lines that it looks at.
const MOST_WORK: usize = 2_000_000;
/// What a step costs besides those lines.
const WORK_OF_A_STEP: usize = 2000;
const FEWEST_STEPS: usize = 30;
/// Only the first few and the last few numbers before a band are taken for its counts.
const MOST_SLOTS: usize = 8;

const PRICE_OF_A_BAND: usize = 10;
/// A factor, so that `N+M` lines cost more than N lines and then M, which can have their own rules.
const PRICE_OF_ODD_HEIGHTS: usize = 3;
/// For lines of any length, unless their first words tell their lengths.
const PRICE_OF_DISORDER: usize = 26;
const PRICE_OF_A_FIXED_HEIGHT: usize = 16;
/// One or two numbers on the first line are seldom just the first of several such lines.
const PRICE_OF_NO_HEADER: usize = 26;
/// For a count that explains nothing, as one of the words of lines that are all pairs.
const PRICE_OF_A_NEEDLESS_COUNT: usize = 5;
/// One block of like lines is plainer than a block and one more such line.
const PRICE_OF_A_SPLIT: usize = 4;
/// A number that counts two blocks of lines is less likely than two that count one each.
const PRICE_OF_A_SECOND_USE: usize = 1;
/// One line of any words explains less than a counted band of them does.
const PRICE_OF_ANY_LINE: usize = 30;
const PRICE_OF_ANY_LINES: usize = 20;
// Of the ways in which tests are told apart, from the commonest.
const PRICE_OF_A_COUNT_OF_TESTS: usize = 3;
const PRICE_OF_AN_ENDING: usize = 20;
const PRICE_OF_A_COUNT_AMONG_OTHERS: usize = 40;
const PRICE_OF_NO_COUNT: usize = 100;
/// Of the outline that fits anything, where every line is a test.
const PRICE_OF_GIVING_UP: usize = 200;
/// An outline that is dearer than the best by less than this could well be the right one.
const CLOSE_IN_PRICE: usize = 6;

pub fn outline(examples: &[Vec<Line>]) -> Outline {
    let any_line = Band { lines: Size::Fixed(1), words: Size::Any, letters: None };
    let mut best = Outline { framing: Framing::UntilTheEnd, bands: vec![any_line] };
    let mut price_to_beat = PRICE_OF_GIVING_UP;
    for (price, framing) in framings(&examples[0]) {
        if let Some((price, outline)) = fitting(examples, framing, price, price_to_beat).next() {
            price_to_beat = price;
            best = outline;
        }
    }
    best
}

/// The same where the first line does not count tests.
pub fn outline_of_one_test(examples: &[Vec<Line>]) -> Option<Outline> {
    fitting(examples, Framing::One, 0, PRICE_OF_GIVING_UP).next().map(|(_, outline)| outline)
}

/// The outlines that fit about as well as the best does, which is among them. The cheapest come first.
pub fn close_outlines(examples: &[Vec<Line>], most: usize) -> Vec<Outline> {
    let mut found: Vec<(usize, Outline)> = Vec::new();
    let mut price_to_beat = PRICE_OF_GIVING_UP;
    for (price, framing) in framings(&examples[0]) {
        found.extend(fitting(examples, framing, price, price_to_beat).take(most));
        found.sort_by_key(|(price, _)| *price);
        price_to_beat = found.first().map_or(price_to_beat, |(best, _)| best + CLOSE_IN_PRICE);
    }
    found.retain(|(price, _)| *price < price_to_beat);
    found.into_iter().map(|(_, outline)| outline).collect()
}

/// With their prices.
fn framings(example: &[Line]) -> Vec<(usize, Framing)> {
    const LONGEST_ENDING: usize = 12;
    let mut framings = vec![
        (PRICE_OF_A_COUNT_OF_TESTS, Framing::Counted { column: 0, width: 1 }),
        (0, Framing::One),
    ];
    let looks_like_an_end = |last: &&Line| {
        let mut numbers = last.words().filter_map(plain_integer);
        last.width > 0 && last.text.len() <= LONGEST_ENDING && numbers.all(|number| number <= 0)
    };
    framings.extend(
        example
            .last()
            .filter(looks_like_an_end)
            .map(|last| (PRICE_OF_AN_ENDING, Framing::Until(last.text.into()))),
    );
    if let Some(&Line { width: width @ 2..=MOST_SEPARATE, .. }) = example.first() {
        framings.extend(
            (0..width)
                .map(|column| (PRICE_OF_A_COUNT_AMONG_OTHERS, Framing::Counted { column, width })),
        );
    }
    framings.push((PRICE_OF_NO_COUNT, Framing::UntilTheEnd));
    framings
}

/// An outline that fits the start of each example's first test.
struct Partial {
    outline: Outline,
    /// For each example, the first line of each band and of the next.
    starts: Vec<Vec<usize>>,
}

/// The outlines of one framing that fit, each with its price, from the cheapest.
fn fitting<'a>(
    examples: &'a [Vec<Line>],
    framing: Framing,
    price: usize,
    to_beat: usize,
) -> impl Iterator<Item = (usize, Outline)> + 'a {
    let starts = vec![vec![framing.first_line()]; examples.len()];
    let first = Partial { outline: Outline { framing, bands: Vec::new() }, starts };
    // Those of one price are taken in the order in which they were found.
    let mut open = BTreeMap::from([((price, 0), first)]);
    let mut found = 0;
    let work = WORK_OF_A_STEP + examples.iter().map(Vec::len).sum::<usize>();
    let mut steps = 0..(MOST_WORK / work).max(FEWEST_STEPS);
    std::iter::from_fn(move || loop {
        steps.next()?;
        let ((price, _), partial) = open.pop_first().filter(|((price, _), _)| *price < to_beat)?;
        let fits = |example: &Vec<Line>| partial.outline.walk(example, |_, _| {}).is_some();
        if !partial.outline.bands.is_empty() && examples.iter().all(fits) {
            return Some((price, partial.outline));
        }
        for (more, longer) in extensions(&partial, examples) {
            found += 1;
            open.insert((price + more, found), longer);
        }
    })
}

/// Each way to add one band, with what it adds to the price.
fn extensions(partial: &Partial, examples: &[Vec<Line>]) -> Vec<(usize, Partial)> {
    let pairs = examples.iter().zip(&partial.starts);
    let readings: Vec<Reading> = pairs.map(|(lines, starts)| Reading { lines, starts }).collect();
    let mut extensions = Vec::new();
    for (price, band) in next_bands(&partial.outline, &readings) {
        let Some(longer) = extended(partial, &readings, band) else { continue };
        let surcharges = [
            (is_disorderly(&band, &readings), PRICE_OF_DISORDER),
            (swallows_a_header(&band, &readings), PRICE_OF_NO_HEADER),
            (has_a_needless_count(&band, &readings), PRICE_OF_A_NEEDLESS_COUNT),
            (counts_single_lines(&band, &readings), PRICE_OF_A_NEEDLESS_COUNT),
            (splits_like_lines(&band, partial, &readings), PRICE_OF_A_SPLIT),
            (has_a_used_height(&band, &partial.outline), PRICE_OF_A_SECOND_USE),
        ];
        let surcharge: usize =
            surcharges.iter().filter(|(applies, _)| *applies).map(|(_, price)| price).sum();
        extensions.push((PRICE_OF_A_BAND + price + surcharge, longer));
    }
    extensions
}

fn swallows_a_header(band: &Band, readings: &[Reading]) -> bool {
    matches!((band.lines, band.words), (Size::Fixed(2..), Size::Fixed(1..=2)))
        && readings.iter().all(|reading| {
            let is_first = reading.starts.len() == 1;
            is_first && reading.rest()[0].words().all(|word| plain_integer(word).is_some())
        })
}

/// Lines of two or three values are far commoner than a matrix that happens to be so narrow. So is a
/// short line of values, beside a list whose length needs a formula.
fn has_a_needless_count(band: &Band, readings: &[Reading]) -> bool {
    let Size::Of(formula) = band.words else { return false };
    let lines = readings.iter().flat_map(|reading| reading.lines_of(band));
    let widths: BTreeSet<usize> = lines.map(|line| line.width).collect();
    let is_one_line = matches!(band.lines, Size::Fixed(1));
    let widest = match (is_one_line, formula.template.price) {
        (true, 0) => 1,
        (true, _) => 2,
        (false, 0) => 3,
        (false, _) => MOST_SEPARATE,
    };
    widths.len() == 1 && widths.iter().all(|width| *width <= widest)
}

fn counts_single_lines(band: &Band, readings: &[Reading]) -> bool {
    matches!(band.lines, Size::Of(_))
        && readings.iter().all(|reading| reading.line_count(&band.lines) == Some(1))
}

/// Whether it and the band before it, which is no header, could be one block of short lines.
fn splits_like_lines(band: &Band, partial: &Partial, readings: &[Reading]) -> bool {
    let [_, .., earlier] = &partial.outline.bands[..] else { return false };
    let is_one_line = |band: &Band| matches!(band.lines, Size::Fixed(1));
    let mut widths = BTreeSet::new();
    for reading in readings {
        let start = reading.starts[reading.starts.len() - 2];
        let end = reading.end_of(band).unwrap_or(start);
        widths.extend(reading.lines[start..end].iter().map(|line| line.width));
    }
    is_one_line(earlier) != is_one_line(band) && matches!(Vec::from_iter(widths)[..], [2 | 3])
}

fn has_a_used_height(band: &Band, outline: &Outline) -> bool {
    let height = band.lines.slots();
    let sizes = outline.bands.iter().flat_map(|earlier| [earlier.lines, earlier.words]);
    sizes.flat_map(Size::slots).any(|used| height.contains(&used))
}

fn is_disorderly(band: &Band, readings: &[Reading]) -> bool {
    if !matches!(band.words, Size::Any) {
        return false;
    }
    let mut widths = BTreeMap::new();
    let mut count = 0;
    for reading in readings {
        for line in reading.lines_of(band) {
            count += 1;
            if *widths.entry(line.words().next()).or_insert(line.width) != line.width
                || widths.len() > MOST_KINDS
            {
                return true;
            }
        }
    }
    // Kinds that hardly repeat are no kinds.
    2 * widths.len() > count + 1
}

fn extended(partial: &Partial, readings: &[Reading], band: Band) -> Option<Partial> {
    let ends: Vec<usize> =
        readings.iter().map(|reading| reading.end_of(&band)).collect::<Option<_>>()?;
    // A band that is empty in every example explains nothing.
    if partial.starts.iter().zip(&ends).all(|(starts, end)| starts.last() == Some(end)) {
        return None;
    }
    let starts =
        partial.starts.iter().zip(ends).map(|(starts, end)| [&starts[..], &[end]].concat());
    let mut outline = partial.outline.clone();
    outline.bands.push(band);
    Some(Partial { outline, starts: starts.collect() })
}

/// What the next band could be, with the price of each.
fn next_bands(outline: &Outline, readings: &[Reading]) -> Vec<(usize, Band)> {
    let mut slots = outline.slots();
    if slots.len() > MOST_SLOTS {
        slots.drain(MOST_SLOTS / 2..slots.len() - MOST_SLOTS / 2);
    }
    let formulas = Formula::all(&slots);
    let counted = formulas.iter().filter(|formula| !formula.has_place());
    let mut heights: Vec<(usize, Size)> = counted
        .map(|formula| (PRICE_OF_ODD_HEIGHTS * formula.template.price, Size::Of(*formula)))
        .collect();
    heights.extend(
        fixed_height(readings).map(|height| (PRICE_OF_A_FIXED_HEIGHT, Size::Fixed(height))),
    );
    heights.retain(|(_, lines)| readings.iter().all(|reading| reading.line_count(lines).is_some()));
    heights.push((1, Size::Fixed(1)));

    let next_lines = readings.iter().filter_map(|reading| reading.rest().first());
    let widths: BTreeSet<usize> = next_lines.map(|line| line.width).collect();
    let bands = heights.into_iter().flat_map(|(price, lines)| {
        let bands = bands_of(lines, &formulas, &widths).into_iter();
        bands.map(move |(more, band)| (price + more, band))
    });
    bands.collect()
}

/// How many lines of one width come next in every example, if they are more than two.
fn fixed_height(readings: &[Reading]) -> Option<usize> {
    let heights = readings.iter().map(|reading| {
        let rest = reading.rest();
        rest.iter().take_while(|line| line.width == rest[0].width).count()
    });
    heights.min().filter(|&height| height > 2)
}

fn bands_of(
    lines: Size,
    formulas: &[Formula<Slot>],
    widths: &BTreeSet<usize>,
) -> Vec<(usize, Band)> {
    const MOST_WIDTHS: usize = 4;
    const DEAREST_WIDTH: usize = 12;
    let is_one_line = matches!(lines, Size::Fixed(1));
    let band = |words: Size| Band { lines, words, letters: None };
    let mut bands = Vec::new();
    for &formula in formulas.iter().filter(|formula| !is_one_line || !formula.has_place()) {
        bands.push((formula.template.price + 1, band(Size::Of(formula))));
        bands.push((
            formula.template.price,
            Band { letters: Some(formula), ..band(Size::Fixed(1)) },
        ));
    }
    for &width in widths.iter().take(MOST_WIDTHS) {
        bands.push((1 + width.min(DEAREST_WIDTH), band(Size::Fixed(width))));
    }
    for before in 1..=3 {
        for column in 0..before {
            for words_each in 1..=2 {
                bands.push((
                    4 + before + 2 * words_each,
                    band(Size::Own { column, before, words_each }),
                ));
            }
        }
    }
    bands.push((if is_one_line { PRICE_OF_ANY_LINE } else { PRICE_OF_ANY_LINES }, band(Size::Any)));
    bands
}
