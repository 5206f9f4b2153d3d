//! Finds the simplest layout that all the examples have. One small example fits many, but a dozen
//! of different sizes seldom fit more than one.
//!
//! This is a best-first search. Each block has a price, which is lower the more its counts explain,
//! and the cheapest layout so far is extended by one block at a time.

use super::formula::{Formula, LINE_NUMBER};
use super::layout::{list, values, Block, ExampleLine, Layout, Reading, MOST_KINDS, MOST_SEPARATE};
use crate::format::read::plain_integer;
use crate::format::syntax::{Expression, Form, Repeat};
use std::collections::{BTreeMap, BTreeSet};

/// The search ends after it has looked at about this many lines.
const MOST_WORK: usize = 2_000_000;
/// What a step costs besides the lines that it looks at.
const WORK_OF_A_STEP: usize = 2000;
const FEWEST_STEPS: usize = 30;
/// Only the first few and the last few numbers before a block are tried as its counts.
const MOST_COUNTS: usize = 8;

const PRICE_OF_A_BLOCK: usize = 10;
/// A factor, so that `N+M` lines cost more than N lines and then M, which can have their own rules.
const PRICE_OF_ODD_HEIGHTS: usize = 3;
/// The surcharge for lines of any length, unless their first words tell their lengths.
const PRICE_OF_DISORDER: usize = 26;
const PRICE_OF_A_FIXED_HEIGHT: usize = 16;
/// One or two numbers on the first line are seldom just the first of several such lines.
const PRICE_OF_NO_HEADER: usize = 26;
/// The surcharge for a count that explains nothing, such as a 2 before lines that are all pairs.
const PRICE_OF_A_NEEDLESS_COUNT: usize = 5;
/// One block of like lines is plainer than a block and one more such line.
const PRICE_OF_A_SPLIT: usize = 4;
/// A number that counts two blocks of lines is less likely than two that count one each.
const PRICE_OF_A_SECOND_USE: usize = 1;
/// One line of any words explains less than a counted block of them does.
const PRICE_OF_ANY_LINE: usize = 30;
const PRICE_OF_ANY_LINES: usize = 20;
// The ways in which tests are told apart, from the commonest.
const PRICE_OF_A_COUNT_OF_TESTS: usize = 3;
const PRICE_OF_AN_ENDING: usize = 20;
const PRICE_OF_A_COUNT_AMONG_OTHERS: usize = 40;
const PRICE_OF_NO_COUNT: usize = 100;
/// The price of the layout that fits anything, in which every line is a test.
const PRICE_OF_GIVING_UP: usize = 200;
/// A layout that is dearer than the best by less than this could well be the right one.
const CLOSE_IN_PRICE: usize = 6;

/// The cheapest layout that all the examples have.
pub fn best_layout(examples: &[Vec<ExampleLine>]) -> Layout {
    let any_line = Block::one_line(vec![list("any", None)]);
    let mut best = Layout { blocks: vec![any_line.into()], ..repeated(Repeat::UntilTheEnd) };
    let mut price_to_beat = PRICE_OF_GIVING_UP;
    for (price, start) in starts(&examples[0]) {
        if let Some((price, layout)) = fitting(examples, start, price, price_to_beat).next() {
            price_to_beat = price;
            best = layout;
        }
    }
    best
}

/// The cheapest layout in which each example is a single test.
pub fn best_layout_of_one_test(examples: &[Vec<ExampleLine>]) -> Option<Layout> {
    fitting(examples, Layout::default(), 0, PRICE_OF_GIVING_UP).next().map(|(_, layout)| layout)
}

/// The best layout and those that fit about as well, from the cheapest.
pub fn close_layouts(examples: &[Vec<ExampleLine>], most: usize) -> Vec<Layout> {
    let mut found: Vec<(usize, Layout)> = Vec::new();
    let mut price_to_beat = PRICE_OF_GIVING_UP;
    for (price, start) in starts(&examples[0]) {
        found.extend(fitting(examples, start, price, price_to_beat).take(most));
        found.sort_by_key(|(price, _)| *price);
        price_to_beat = found.first().map_or(price_to_beat, |(best, _)| best + CLOSE_IN_PRICE);
    }
    found.retain(|(price, _)| *price < price_to_beat);
    found.into_iter().map(|(_, layout)| layout).collect()
}

/// A layout with no blocks yet for each way in which an example may hold tests, with its price.
fn starts(example: &[ExampleLine]) -> Vec<(usize, Layout)> {
    const LONGEST_ENDING: usize = 12;
    let mut starts = vec![(PRICE_OF_A_COUNT_OF_TESTS, counted_by(0, 1)), (0, Layout::default())];
    let looks_like_an_end = |last: &&ExampleLine| {
        let mut numbers = last.words().filter_map(plain_integer);
        last.width > 0 && last.text.len() <= LONGEST_ENDING && numbers.all(|number| number <= 0)
    };
    if let Some(last) = example.last().filter(looks_like_an_end) {
        let words = last.words().map(String::from).collect();
        starts.push((PRICE_OF_AN_ENDING, repeated(Repeat::Until(words))));
    }
    if let Some(&ExampleLine { width: width @ 2..=MOST_SEPARATE, .. }) = example.first() {
        let layouts = (0..width).map(|column| counted_by(column, width));
        starts.extend(layouts.map(|layout| (PRICE_OF_A_COUNT_AMONG_OTHERS, layout)));
    }
    starts.push((PRICE_OF_NO_COUNT, repeated(Repeat::UntilTheEnd)));
    starts
}

fn repeated(repeat: Repeat) -> Layout {
    Layout { repeat: Some(repeat), ..Layout::default() }
}

/// A layout whose first line has `width` values, of which the one at `column` counts the tests.
fn counted_by(column: usize, width: usize) -> Layout {
    let head = values("head", width);
    let repeat = head[column].name().map(|name| Repeat::Counted(Expression::name(name)));
    Layout { head, repeat, blocks: Vec::new() }
}

/// A layout that fits the start of each example's first test.
struct Partial {
    layout: Layout,
    /// For each example, the first line of each block and of the next.
    starts: Vec<Vec<usize>>,
}

/// The extensions of `start` that fit all the examples, each with its price, from the cheapest.
fn fitting<'a>(
    examples: &'a [Vec<ExampleLine>],
    start: Layout,
    price: usize,
    to_beat: usize,
) -> impl Iterator<Item = (usize, Layout)> + 'a {
    let starts = vec![vec![start.first_line()]; examples.len()];
    // Those of one price are taken in the order in which they were found.
    let mut open = BTreeMap::from([((price, 0), Partial { layout: start, starts })]);
    let mut found = 0;
    let work = WORK_OF_A_STEP + examples.iter().map(Vec::len).sum::<usize>();
    let mut steps = 0..(MOST_WORK / work).max(FEWEST_STEPS);
    std::iter::from_fn(move || loop {
        steps.next()?;
        let ((price, _), partial) = open.pop_first().filter(|((price, _), _)| *price < to_beat)?;
        let fits = |example: &Vec<ExampleLine>| partial.layout.walk(example, |_, _| {}).is_some();
        if !partial.layout.blocks.is_empty() && examples.iter().all(fits) {
            return Some((price, partial.layout));
        }
        // Each step takes the cheapest, so no more are worth keeping than there are steps left.
        let dearest_kept = open.keys().next_back().filter(|_| open.len() >= steps.len());
        let too_dear = dearest_kept.map_or(to_beat, |(dearest, _)| *dearest).saturating_sub(price);
        for (more, longer) in extensions(&partial, examples, too_dear) {
            found += 1;
            open.insert((price + more, found), longer);
            if open.len() > steps.len() {
                open.pop_last();
            }
        }
    })
}

/// Each way to add one block, with what it adds to the price. Most that add `too_dear` are left out.
fn extensions(
    partial: &Partial,
    examples: &[Vec<ExampleLine>],
    too_dear: usize,
) -> Vec<(usize, Partial)> {
    let blocks = &partial.layout.blocks;
    let pairs = examples.iter().zip(&partial.starts);
    let readings: Vec<Reading> =
        pairs.map(|(lines, starts)| Reading { lines, blocks, starts }).collect();
    let mut extensions = Vec::new();
    for (price, block) in
        next_blocks(&partial.layout, &readings, too_dear.saturating_sub(PRICE_OF_A_BLOCK))
    {
        let Some(starts) = starts_after(&block, &readings) else { continue };
        let price = PRICE_OF_A_BLOCK + price + surcharge(&block, &partial.layout, &readings);
        let mut layout = partial.layout.clone();
        layout.blocks.push(block.into());
        extensions.push((price, Partial { layout, starts }));
    }
    extensions
}

/// The `starts` of each reading once it has read this block too. `None` if the block does not fit.
fn starts_after(block: &Block, readings: &[Reading]) -> Option<Vec<Vec<usize>>> {
    let ends: Vec<usize> =
        readings.iter().map(|reading| reading.end_of(block)).collect::<Option<_>>()?;
    // A block that is empty in every example explains nothing.
    if readings.iter().zip(&ends).all(|(reading, end)| reading.starts.last() == Some(end)) {
        return None;
    }
    Some(
        readings.iter().zip(ends).map(|(reading, end)| [reading.starts, &[end]].concat()).collect(),
    )
}

/// What is added to a block's price because it fits these examples in an unlikely way.
fn surcharge(block: &Block, before: &Layout, readings: &[Reading]) -> usize {
    let surcharges = [
        (is_disorderly(block, readings), PRICE_OF_DISORDER),
        (swallows_a_header(block, readings), PRICE_OF_NO_HEADER),
        (has_a_needless_count(block, readings), PRICE_OF_A_NEEDLESS_COUNT),
        (counts_single_lines(block, readings), PRICE_OF_A_NEEDLESS_COUNT),
        (splits_like_lines(block, before, readings), PRICE_OF_A_SPLIT),
        (has_a_used_height(block, before), PRICE_OF_A_SECOND_USE),
    ];
    surcharges.iter().filter(|(applies, _)| *applies).map(|(_, price)| price).sum()
}

fn swallows_a_header(block: &Block, readings: &[Reading]) -> bool {
    block.fixed_height().is_some()
        && matches!(block.fixed_width(), Some(1..=2))
        && readings.iter().all(|reading| {
            let mut words = reading.rest()[0].words();
            reading.blocks.is_empty() && words.all(|word| plain_integer(word).is_some())
        })
}

/// Whether a list's length is more likely a constant. Lines of two or three values are far commoner
/// than a matrix that happens to be so narrow.
fn has_a_needless_count(block: &Block, readings: &[Reading]) -> bool {
    let Some(length) = block.list_length() else { return false };
    let lines = readings.iter().flat_map(|reading| reading.lines_of(block));
    let widths: BTreeSet<usize> = lines.map(|line| line.width).collect();
    let is_one_value = matches!(&length.form, Form::Name(name, _) if name != LINE_NUMBER);
    let widest = match &block.count {
        None if is_one_value => 1,
        None => 2,
        Some(_) if is_one_value => 3,
        Some(_) => MOST_SEPARATE,
    };
    widths.len() == 1 && widths.iter().all(|width| *width <= widest)
}

fn counts_single_lines(block: &Block, readings: &[Reading]) -> bool {
    block.is_counted()
        && readings.iter().all(|reading| reading.line_count(block.count.as_ref()) == Some(1))
}

/// Whether a block and the one before it, which is no header, could be one block of short lines.
fn splits_like_lines(block: &Block, before: &Layout, readings: &[Reading]) -> bool {
    let [_, .., earlier] = &before.blocks[..] else { return false };
    let mut widths = BTreeSet::new();
    for reading in readings {
        let start = reading.starts[reading.starts.len() - 2];
        let end = reading.end_of(block).unwrap_or(start);
        widths.extend(reading.lines[start..end].iter().map(|line| line.width));
    }
    earlier.count.is_some() != block.count.is_some()
        && matches!(Vec::from_iter(widths)[..], [2 | 3])
}

fn has_a_used_height(block: &Block, before: &Layout) -> bool {
    let height = block.count.as_ref().map_or(Vec::new(), Expression::names);
    let sizes =
        before.blocks.iter().flat_map(|earlier| earlier.count.iter().chain(earlier.list_length()));
    sizes.flat_map(Expression::names).any(|used| height.contains(&used))
}

fn is_disorderly(block: &Block, readings: &[Reading]) -> bool {
    if !block.is_open() {
        return false;
    }
    let mut widths = BTreeMap::new();
    let mut count = 0;
    for line in readings.iter().flat_map(|reading| reading.lines_of(block)) {
        count += 1;
        let usual_width = *widths.entry(line.words().next()).or_insert(line.width);
        if usual_width != line.width || widths.len() > MOST_KINDS {
            return true;
        }
    }
    // First words that hardly repeat are no keywords.
    2 * widths.len() > count + 1
}

/// What the next block could be, with the price of each. Most that cost `too_dear` are left out.
fn next_blocks(layout: &Layout, readings: &[Reading], too_dear: usize) -> Vec<(usize, Block)> {
    let mut counts = layout.possible_counts();
    if counts.len() > MOST_COUNTS {
        counts.drain(MOST_COUNTS / 2..counts.len() - MOST_COUNTS / 2);
    }
    let mut formulas = Formula::all(&counts);
    formulas.retain(|formula| formula.price < too_dear);
    let prefix = layout.blocks.len().to_string();
    let mut lines = line_patterns(&prefix, &formulas, readings);
    lines.retain(|(_, line)| readings.iter().any(|reading| reading.fits(line, 0)));

    let mut blocks = Vec::new();
    for (price, height) in heights(&formulas, readings) {
        for (more, line) in lines.iter().filter(|(more, _)| price + more < too_dear) {
            blocks.push((price + more, Block { count: Some(height.clone()), ..line.clone() }));
        }
        let any_lines = Block::one_line(vec![list(&prefix, None)]);
        blocks.push((price + PRICE_OF_ANY_LINES, Block { count: Some(height), ..any_lines }));
    }
    for (price, line) in lines {
        let formula = line.list_length().or(line.word_length.as_ref());
        if formula.is_none_or(|formula| !formula.names().contains(&LINE_NUMBER)) {
            blocks.push((1 + price, line));
        }
    }
    blocks.push((1 + PRICE_OF_ANY_LINE, Block::one_line(vec![list(&prefix, None)])));
    blocks
}

/// The counts that the next block could have in every example, with the price of each.
fn heights(formulas: &[Formula], readings: &[Reading]) -> Vec<(usize, Expression)> {
    let mut heights = Vec::new();
    for Formula { price, expression } in formulas {
        if readings.iter().all(|reading| reading.line_count(Some(expression)).is_some()) {
            heights.push((PRICE_OF_ODD_HEIGHTS * price, expression.clone()));
        }
    }
    let of_one_width = readings.iter().map(|reading| {
        let rest = reading.rest();
        rest.iter().take_while(|line| line.width == rest[0].width).count()
    });
    let fixed = of_one_width.min().filter(|&height| height > 2);
    heights.extend(fixed.map(|height| (PRICE_OF_A_FIXED_HEIGHT, (height as i128).into())));
    heights
}

/// Each form of a line whose length is fixed or follows a formula, with its price.
fn line_patterns(prefix: &str, formulas: &[Formula], readings: &[Reading]) -> Vec<(usize, Block)> {
    const MOST_WIDTHS: usize = 4;
    const DEAREST_WIDTH: usize = 12;
    let mut patterns = Vec::new();
    let list_of = |length: Expression| vec![list(prefix, Some(length))];
    for Formula { price, expression } in formulas {
        patterns.push((price + 1, Block::one_line(list_of(expression.clone()))));
        let word = Block::one_line(values(prefix, 1));
        patterns.push((*price, Block { word_length: Some(expression.clone()), ..word }));
    }
    let next_lines = readings.iter().filter_map(|reading| reading.rest().first());
    let widths: BTreeSet<usize> = next_lines.map(|line| line.width).collect();
    for width in widths.into_iter().take(MOST_WIDTHS) {
        let elements = if width <= MOST_SEPARATE {
            values(prefix, width)
        } else {
            list_of((width as i128).into())
        };
        patterns.push((1 + width.min(DEAREST_WIDTH), Block::one_line(elements)));
    }
    patterns.extend(lines_with_their_own_count(prefix));
    patterns
}

/// Lines such as `k x_1 ... x_k`: a few values, of which one counts the items or the pairs after them.
fn lines_with_their_own_count(prefix: &str) -> Vec<(usize, Block)> {
    const PRICE_WITH_ITEMS: usize = 6;
    const PRICE_WITH_PAIRS: usize = 8;
    const MOST_VALUES: usize = 3;
    let mut patterns = Vec::new();
    for width in 1..=MOST_VALUES {
        let values = values(prefix, width);
        for count in values.iter().filter_map(|value| value.name().map(Expression::name)) {
            let pairs = Expression::from(2) * count.clone();
            for (price, length) in [(PRICE_WITH_ITEMS, count), (PRICE_WITH_PAIRS, pairs)] {
                let elements = [values.clone(), vec![list(prefix, Some(length))]].concat();
                patterns.push((price + width, Block::one_line(elements)));
            }
        }
    }
    patterns
}
