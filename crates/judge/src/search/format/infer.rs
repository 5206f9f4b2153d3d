//! Finds the simplest layout that all the examples have. One small example fits many layouts, but
//! a dozen of different sizes seldom fit more than one.

use super::layout::{lines, Layout, Lines, Part, Size, Slot, Tests};
use super::number;
use std::collections::BTreeMap;
use std::ops::Range;

/// Bounds the search, by the lines that it looks at.
const MOST_WORK: usize = 3_000_000;

struct Inference<'a> {
    examples: Vec<Lines<'a>>,
}

pub fn layout(examples: &[&str]) -> Layout {
    // This fits anything: every line is a test.
    let any_line = Part { rows: Size::Fixed(1), words: Size::Any, letters: None };
    let best = (200, Layout { tests: Tests::Ended(None), parts: vec![any_line] });
    let examples: Vec<Lines> = examples.iter().map(|text| lines(text)).collect();
    let ends_tests = |words: &&Vec<&str>| {
        words.iter().all(|word| number(word).is_none_or(|number| number <= 0))
            && words.concat().len() <= 8
    };
    let last =
        examples.first().and_then(|lines| lines.last()).filter(ends_tests).map(|it| it.join(" "));

    let (inference, mut best) = (Inference { examples }, best);
    let ended = last.map(|last| (Tests::Ended(Some(last)), 20));
    for (tests, cost) in [(Tests::Counted, 3), (Tests::One, 0)]
        .into_iter()
        .chain(ended)
        .chain([(Tests::Ended(None), 100)])
    {
        best = inference.cheapest(tests, cost..best.0).unwrap_or(best);
    }
    best.1
}

impl Inference<'_> {
    /// Extends the cheapest layout so far by a part that fits the first test of each example, until
    /// one fits all of their tests.
    fn cheapest(&self, tests: Tests, costs: Range<usize>) -> Option<(usize, Layout)> {
        // For each example, the first lines of the parts so far and of the next.
        let starts = vec![vec![usize::from(tests == Tests::Counted)]; self.examples.len()];
        let mut open =
            BTreeMap::from([((costs.start, 0), (Layout { tests, parts: Vec::new() }, starts))]);
        let (work, mut order) = (2000 + self.examples.iter().map(Vec::len).sum::<usize>(), 1..);
        for _ in 0..(MOST_WORK / work).max(30) {
            let ((cost, _), (layout, starts)) =
                open.pop_first().filter(|(key, _)| key.0 < costs.end)?;
            if !layout.parts.is_empty() && self.examples.iter().all(|it| layout.split(it).is_some())
            {
                return Some((cost, layout));
            }
            for (price, part) in self.choices(&layout, &starts) {
                let advanced = self.examples.iter().zip(&starts).map(|(lines, starts)| {
                    Some([&starts[..], &[part.end(lines, starts)?]].concat())
                });
                // A part that is empty in every example explains nothing.
                let moves = |next: &Vec<Vec<usize>>| {
                    next.iter().zip(&starts).any(|(a, b)| a.last() != b.last())
                };
                if let Some(next) = advanced.collect::<Option<Vec<_>>>().filter(moves) {
                    let longer =
                        Layout { parts: [&layout.parts[..], &[part]].concat(), ..layout.clone() };
                    open.insert((cost + price, order.next()?), (longer, next));
                }
            }
        }
        None
    }

    /// What the next part could be. A size that a number explains is cheap.
    fn choices(&self, layout: &Layout, starts: &[Vec<usize>]) -> Vec<(usize, Part)> {
        let forms = [(0, 1, 0), (1, 1, -1), (3, 1, 1), (4, 2, 0)];
        let sizes = layout.slots(layout.parts.len()).flat_map(|slot| {
            forms.map(|(price, times, plus)| (price, Size::Of { slot, times, plus }))
        });
        let counted: Vec<(usize, Size)> = sizes.collect();
        let next_lines = self
            .examples
            .iter()
            .zip(starts)
            .filter_map(|(lines, starts)| lines.get(*starts.last()?));
        let mut widths: Vec<usize> = next_lines.map(Vec::len).collect();
        widths.sort_unstable();
        widths.dedup();

        let mut choices = Vec::new();
        let one_row = (1, Size::Fixed(1));
        for &(price, rows) in counted.iter().chain([&one_row]) {
            let mut add = |more: usize, words: Size, letters: Option<Size>| {
                choices.push((10 + price + more, Part { rows, words, letters }));
            };
            for &(more, size) in &counted {
                add(more + 1, size, None);
                add(more, Size::Fixed(1), Some(size));
            }
            for &width in widths.iter().take(4) {
                add(1 + width.min(12), Size::Fixed(width), None);
            }
            if rows == Size::Fixed(1) {
                let slot = Slot { part: layout.parts.len(), column: 0 };
                add(6, Size::Of { slot, times: 1, plus: 1 }, None);
            }
            add(if rows == Size::Fixed(1) { 30 } else { 14 }, Size::Any, None);
        }
        choices
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Sizes as the column of their slot, with `/` for a line break in the examples.
    fn described(examples: &str) -> String {
        let examples: Vec<String> = examples.split('|').map(|it| it.replace('/', "\n")).collect();
        let Layout { tests, parts } = layout(&examples.iter().map(|it| &**it).collect::<Vec<_>>());
        let size = |size: Size| match size {
            Size::Fixed(count) => count.to_string(),
            Size::Of { slot, plus: 0, .. } => format!("s{}{}", slot.part, slot.column),
            Size::Of { slot, plus, .. } => format!("s{}{}{plus:+}", slot.part, slot.column),
            Size::Any => "*".into(),
        };
        let part = |part: &Part| {
            let letters = part.letters.map_or(String::new(), |it| format!("x{}", size(it)));
            format!(" {}x{}{letters}", size(part.rows), size(part.words))
        };
        format!("{tests:?}{}", parts.iter().map(part).collect::<String>())
    }

    #[test]
    fn the_usual_formats_are_recognised() {
        for (examples, expected) in [
            ("3/5 6 7|2/9 9", "One 1x1 1xs00"),
            ("2 3/.#./...|3 1/./#/.", "One 1x2 s00x1xs01"),
            ("4 2/1 2 9/3 4 9|5 1/1 2 9", "One 1x2 s01x3"),
            ("3/1 2/2 3|4/1 2/1 3/1 4", "One 1x1 s00-1x2"),
            ("3/7 8 9/2/1 1 5/2 3|1/7/1/2 1", "One 1x1 1xs00 1x1 s20x*"),
            ("2/3/5 6 7/1/8|1/2/4 4", "Counted 1x1 1xs00"),
            ("2/5 6/1/7/0|3/4 4 4/0|1/9/2/8 8/1/3/0", "Ended(Some(\"0\")) 1x1 1xs00"),
            (
                "2/3 2/1 2/2 3/4 3/1 2/2 3/3 4|3/2 1/1 2/2 1/1 2/5 2/1 2/3 4|1/9 1/1 2",
                "Counted 1x2 s01x2",
            ),
            ("3 7 8 9|1 5", "One 1xs00+1"),
        ] {
            assert_eq!(described(examples), expected, "{examples}");
        }
    }
}
