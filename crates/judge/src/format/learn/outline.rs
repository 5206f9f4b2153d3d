//! An input as bands of lines, whose sizes earlier numbers give.

use super::formula::Formula;
use crate::format::read::plain_integer;
use std::ops::Range;

/// A longer line of a fixed length is a list, and not several separate values.
pub const MOST_SEPARATE: usize = 6;

/// Of lines whose first word tells their kind.
pub const MOST_KINDS: usize = 12;

/// A line of an example.
#[derive(Clone, Copy)]
pub struct Line<'a> {
    pub text: &'a str,
    pub width: usize,
}

impl<'a> Line<'a> {
    pub fn all_of(text: &'a str) -> Vec<Line<'a>> {
        text.lines()
            .map(|text| Line { text, width: text.split_ascii_whitespace().count() })
            .collect()
    }

    pub fn words(self) -> impl DoubleEndedIterator<Item = &'a str> + Clone {
        self.text.split_ascii_whitespace()
    }

    pub fn number(self, column: usize) -> Option<i128> {
        plain_integer(self.words().nth(column)?)
    }
}

/// A number that may count something, such as the `M` of `N M`.
#[derive(Clone, Copy, PartialEq)]
pub struct Slot {
    pub band: usize,
    pub column: usize,
}

/// A number of lines, or of the words of a line.
#[derive(Clone, Copy)]
pub enum Size {
    Fixed(usize),
    Of(Formula<Slot>),
    /// The line has a few values, and then a list. One of the values says how many items it has.
    Own {
        column: usize,
        before: usize,
        words_each: usize,
    },
    Any,
}

impl Size {
    /// The earlier numbers that give it.
    pub fn slots(self) -> Vec<Slot> {
        let Size::Of(formula) = self else { return Vec::new() };
        formula.operands().collect()
    }
}

/// A header line, a list, a grid or a block of edges.
#[derive(Clone, Copy)]
pub struct Band {
    pub lines: Size,
    pub words: Size,
    /// The length of each line's one word, where a number gives it.
    pub letters: Option<Formula<Slot>>,
}

/// How an input holds its tests.
#[derive(Clone, PartialEq)]
pub enum Framing {
    One,
    /// By this column of the first line, which has so many words.
    Counted {
        column: usize,
        width: usize,
    },
    Until(String),
    UntilTheEnd,
}

/// The shape of all the examples.
#[derive(Clone)]
pub struct Outline {
    pub framing: Framing,
    /// Of one test.
    pub bands: Vec<Band>,
}

/// A test as far as it has been read.
#[derive(Clone, Copy)]
pub struct Reading<'a> {
    pub lines: &'a [Line<'a>],
    /// The first line of each band so far, and of the next.
    pub starts: &'a [usize],
}

impl Reading<'_> {
    pub fn rest(&self) -> &[Line<'_>] {
        &self.lines[self.starts[self.starts.len() - 1].min(self.lines.len())..]
    }

    /// `index` is of the line within its band.
    fn value(&self, formula: &Formula<Slot>, index: usize) -> Option<usize> {
        let value_of = |slot: Slot| self.lines.get(self.starts[slot.band])?.number(slot.column);
        formula.value(value_of, index as i128 + 1)?.try_into().ok()
    }

    /// How many lines the next band has, if there are so many.
    pub fn line_count(&self, lines: &Size) -> Option<usize> {
        let count = match lines {
            Size::Fixed(count) => *count,
            Size::Of(formula) => self.value(formula, 0)?,
            Size::Own { .. } | Size::Any => return None,
        };
        (count <= self.rest().len()).then_some(count)
    }

    /// The lines of the next band, or none if there are too few.
    pub fn lines_of(&self, band: &Band) -> &[Line<'_>] {
        &self.rest()[..self.line_count(&band.lines).unwrap_or(0)]
    }

    /// The line after the next band, if that fits.
    pub fn end_of(&self, band: &Band) -> Option<usize> {
        let start = self.starts[self.starts.len() - 1];
        if self.leaves_out(band) {
            return Some(start);
        }
        let count = self.line_count(&band.lines)?;
        let fits = self.rest()[..count]
            .iter()
            .enumerate()
            .all(|(index, line)| self.fits(band, *line, index));
        fits.then_some(start + count)
    }

    /// Whether the next band is a list of no items, which samples show with no line at all.
    fn leaves_out(&self, band: &Band) -> bool {
        let (Size::Fixed(1), Size::Of(items)) = (band.lines, band.words) else { return false };
        self.value(&items, 0) == Some(0) && self.rest().first().is_none_or(|line| line.width > 0)
    }

    fn fits(&self, band: &Band, line: Line, index: usize) -> bool {
        let width = match &band.words {
            Size::Fixed(width) => Some(*width),
            Size::Of(formula) => self.value(formula, index),
            Size::Own { column, before, words_each } => {
                let items = line.number(*column).and_then(|items| u32::try_from(items).ok());
                items.map(|items| before + items as usize * words_each)
            }
            Size::Any => Some(line.width),
        };
        let has_length =
            |letters: Formula<Slot>| self.value(&letters, index) == Some(line.text.chars().count());
        width == Some(line.width) && band.letters.is_none_or(has_length)
    }
}

impl Framing {
    /// The lines that the tests are on, and their number where a line gives it.
    fn body(&self, lines: &[Line]) -> Option<(Range<usize>, Option<usize>)> {
        Some(match self {
            Framing::One => (0..lines.len(), Some(1)),
            Framing::Counted { column, width } => {
                let first = lines.first().filter(|first| first.width == *width)?;
                (1..lines.len(), Some(first.number(*column)?.try_into().ok()?))
            }
            Framing::Until(last) => {
                (0..(lines.last()?.text == last).then(|| lines.len() - 1)?, None)
            }
            Framing::UntilTheEnd => (0..lines.len(), None),
        })
    }

    pub fn first_line(&self) -> usize {
        usize::from(matches!(self, Framing::Counted { .. }))
    }
}

impl Outline {
    /// Shows `visit` the lines of each band of each test. `None` where the example does not fit.
    pub fn walk<'a>(
        &self,
        lines: &[Line<'a>],
        mut visit: impl FnMut(usize, &[Line<'a>]),
    ) -> Option<()> {
        let (body, count) = self.framing.body(lines)?;
        let mut at = body.start;
        let mut tests = 0;
        while at < body.end && count.is_none_or(|count| tests < count) {
            let mut starts = vec![at];
            for (index, band) in self.bands.iter().enumerate() {
                let end = Reading { lines, starts: &starts }.end_of(band)?;
                visit(index, &lines[at..end]);
                at = end;
                starts.push(at);
            }
            tests += 1;
        }
        (at == body.end && count.is_none_or(|count| tests == count)).then_some(())
    }

    /// The places in its bands that could hold a count.
    pub fn slots(&self) -> Vec<Slot> {
        let slots = self.bands.iter().enumerate().flat_map(|(band, shape)| {
            let columns = match (shape.lines, shape.words) {
                (Size::Fixed(1), Size::Fixed(width @ ..=MOST_SEPARATE))
                    if shape.letters.is_none() =>
                {
                    width
                }
                (Size::Fixed(1), Size::Own { before, .. }) => before,
                _ => 0,
            };
            (0..columns).map(move |column| Slot { band, column })
        });
        slots.collect()
    }
}
