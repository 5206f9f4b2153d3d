//! An input as tables of words, whose sizes are given by earlier numbers.

use super::{number, Place};
use std::borrow::Cow;
use std::ops::{Index, IndexMut};

/// A number on a line of its own kind, such as the `M` of `N M`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Slot {
    pub part: usize,
    pub column: usize,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Size {
    Fixed(usize),
    Of { slot: Slot, times: usize, plus: isize },
    Any,
}

impl Size {
    /// `None` for any size, or for a slot that holds no count.
    pub fn given(self, value: impl Fn(Slot) -> Option<i128>) -> Option<usize> {
        match self {
            Size::Fixed(size) => Some(size),
            Size::Of { slot, times, plus } => {
                usize::try_from(value(slot)?).ok()?.checked_mul(times)?.checked_add_signed(plus)
            }
            Size::Any => None,
        }
    }

    pub fn slot(self) -> Option<Slot> {
        match self {
            Size::Of { slot, .. } => Some(slot),
            _ => None,
        }
    }
}

/// A header line, a list, a grid, a block of edges: each is rows of words.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Part {
    pub rows: Size,
    pub words: Size,
    /// The length of each word, where a number gives it.
    pub letters: Option<Size>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Tests {
    One,
    /// By the first line.
    Counted,
    /// Up to this last line, or else to the end.
    Ended(Option<String>),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Layout {
    pub tests: Tests,
    /// Of one test.
    pub parts: Vec<Part>,
}

pub type Table<'a> = Vec<Vec<Cow<'a, str>>>;
pub type Lines<'a> = Vec<Vec<&'a str>>;

/// The tables of each test.
#[derive(Clone)]
pub struct Input<'a>(pub Vec<Vec<Table<'a>>>);

impl<'a> Index<Place> for Input<'a> {
    type Output = Cow<'a, str>;

    fn index(&self, at: Place) -> &Cow<'a, str> {
        &self.0[at.test][at.part][at.row][at.column]
    }
}

impl IndexMut<Place> for Input<'_> {
    fn index_mut(&mut self, at: Place) -> &mut Self::Output {
        &mut self.0[at.test][at.part][at.row][at.column]
    }
}

impl Input<'_> {
    pub fn value(&self, test: usize, slot: Slot) -> Option<i128> {
        number(self.0[test][slot.part].first()?.get(slot.column)?)
    }
}

pub fn lines(text: &str) -> Lines<'_> {
    text.lines().map(|line| line.split_ascii_whitespace().collect()).collect()
}

impl Part {
    /// The line after this part, if it fits. `starts` holds the first line of each part up to it.
    pub fn end(&self, lines: &Lines, starts: &[usize]) -> Option<usize> {
        let value = |slot: Slot| number(lines.get(starts[slot.part])?.get(slot.column)?);
        let start = *starts.last()?;
        let rows = lines.get(start..start.checked_add(self.rows.given(value)?)?)?;
        let (words, letters) = (self.words.given(value), self.letters.map(|it| it.given(value)));
        let fits = |row: &Vec<&str>| {
            Some(row.len()) == words
                && letters.is_none_or(|it| row.iter().all(|word| Some(word.len()) == it))
        };
        (self.words == Size::Any || rows.iter().all(fits)).then_some(start + rows.len())
    }
}

impl Layout {
    /// The first line of each part of each test, and after those of a test, its end.
    pub fn split(&self, lines: &Lines) -> Option<Vec<Vec<usize>>> {
        let (mut at, count, end) = match &self.tests {
            Tests::One => (0, Some(1), lines.len()),
            Tests::Counted => match lines.first()?[..] {
                [count] => (1, Some(usize::try_from(number(count)?).ok()?), lines.len()),
                _ => return None,
            },
            Tests::Ended(None) => (0, None, lines.len()),
            Tests::Ended(Some(last)) => {
                (0, None, (lines.last()?.join(" ") == *last).then(|| lines.len() - 1)?)
            }
        };
        let mut tests = Vec::new();
        while at < end && count.is_none_or(|count| tests.len() < count) {
            let mut starts = vec![at];
            for part in &self.parts {
                at = part.end(lines, &starts)?;
                starts.push(at);
            }
            tests.push(starts);
        }
        (at == end && count.is_none_or(|count| tests.len() == count)).then_some(tests)
    }

    pub fn parse<'a>(&self, text: &'a str) -> Option<Input<'a>> {
        let lines = lines(text);
        let row = |line: usize| lines[line].iter().map(|&word| Cow::Borrowed(word)).collect();
        let tables = |starts: &Vec<usize>| {
            starts.windows(2).map(|it| (it[0]..it[1]).map(row).collect()).collect()
        };
        Some(Input(self.split(&lines)?.iter().map(tables).collect()))
    }

    pub fn render(&self, input: &Input) -> String {
        self.framed(input.0.len(), |text| {
            for row in input.0.iter().flatten().flatten() {
                for (column, word) in row.iter().enumerate() {
                    text.extend([if column > 0 { " " } else { "" }, word]);
                }
                text.push('\n');
            }
        })
    }

    /// What `write` makes of so many tests, with their count or their last line.
    pub fn framed(&self, tests: usize, write: impl FnOnce(&mut String)) -> String {
        let mut text =
            if self.tests == Tests::Counted { format!("{tests}\n") } else { String::new() };
        write(&mut text);
        if let Tests::Ended(Some(last)) = &self.tests {
            text.extend([last, "\n"]);
        }
        text
    }

    /// Whether a part is one line of a few separate things.
    pub fn is_header(&self, part: usize) -> bool {
        matches!(
            self.parts[part],
            Part { rows: Size::Fixed(1), words: Size::Fixed(..=8), letters: None }
        )
    }

    /// 1 where a list begins with its own length, else 0.
    pub fn lead(&self, part: usize) -> usize {
        usize::from(self.parts[part].words.slot().is_some_and(|slot| slot.part == part))
    }

    /// The places in the first parts that could hold a count or a bound.
    pub fn slots(&self, parts: usize) -> impl Iterator<Item = Slot> + '_ {
        (0..parts).flat_map(|part| {
            let count = match self.parts[part].words {
                Size::Fixed(count) if self.is_header(part) => count,
                _ => self.lead(part),
            };
            (0..count).map(move |column| Slot { part, column })
        })
    }

    pub fn counts(&self) -> Vec<Slot> {
        let sizes =
            self.parts.iter().flat_map(|part| [Some(part.rows), Some(part.words), part.letters]);
        sizes.filter_map(|size| size?.slot()).collect()
    }
}
