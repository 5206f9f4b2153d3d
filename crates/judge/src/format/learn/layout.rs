//! A candidate layout, and whether an example has it.
//!
//! Its lines are the notation's own elements and formulas, under provisional names. Nothing is known
//! yet of what the values are, so a line is matched by its number of words alone. That is also what
//! makes it quick enough to try thousands of candidates.

use super::formula::LINE_NUMBER;
use crate::format::read::plain_integer;
use crate::format::syntax::{Element, Expression, Name, Repeat};
use std::ops::Range;
use std::rc::Rc;

/// A longer line of a fixed length is a list, and not several separate values.
pub const MOST_SEPARATE: usize = 6;

/// The most kinds of line that one block may have, where a line's first word tells its kind.
pub const MOST_KINDS: usize = 12;

/// A line of an example.
#[derive(Clone, Copy)]
pub struct ExampleLine<'a> {
    pub text: &'a str,
    /// Its number of words.
    pub width: usize,
}

impl<'a> ExampleLine<'a> {
    pub fn all_of(text: &'a str) -> Vec<ExampleLine<'a>> {
        text.lines()
            .map(|text| ExampleLine { text, width: text.split_ascii_whitespace().count() })
            .collect()
    }

    pub fn words(self) -> impl DoubleEndedIterator<Item = &'a str> + Clone {
        self.text.split_ascii_whitespace()
    }

    pub fn number(self, column: usize) -> Option<i128> {
        plain_integer(self.words().nth(column)?)
    }
}

/// One line of a layout, such as a header, a list, a grid or a block of edges.
#[derive(Clone)]
pub struct Block {
    /// How many lines of the input it stands for. `None` means one.
    pub count: Option<Expression>,
    /// Some values, and then perhaps a list.
    pub elements: Vec<Element>,
    /// The length of each line's only word, where a formula gives it.
    pub word_length: Option<Expression>,
}

/// A layout that the examples may have.
#[derive(Clone, Default)]
pub struct Layout {
    /// The values of the first line, if one of them counts the tests.
    pub head: Vec<Element>,
    /// How the tests are told apart. `None` where an input is one test.
    pub repeat: Option<Repeat>,
    /// The lines of one test. Candidates share those that they begin with.
    pub blocks: Vec<Rc<Block>>,
}

/// Makes `count` values, with provisional names that start with `prefix`.
pub fn values(prefix: &str, count: usize) -> Vec<Element> {
    (0..count).map(|column| Element::Value(Name::new(format!("{prefix}.{column}")))).collect()
}

/// A list with a provisional name. With no length, it takes what is left of its line.
pub fn list(prefix: &str, length: Option<Expression>) -> Element {
    Element::List { name: Name::new(format!("{prefix}.list")), first: 1, last: length }
}

fn column_of(elements: &[Element], name: &str) -> Option<usize> {
    elements.iter().position(|element| element.name() == Some(name))
}

impl Block {
    pub fn one_line(elements: Vec<Element>) -> Block {
        Block { count: None, elements, word_length: None }
    }

    /// Its number of lines, if that is a constant above 1.
    pub fn fixed_height(&self) -> Option<usize> {
        self.count.as_ref()?.whole_number()?.try_into().ok()
    }

    /// Whether values of the input give its number of lines.
    pub fn is_counted(&self) -> bool {
        self.count.as_ref().is_some_and(Expression::has_names)
    }

    /// The number of words on each of its lines, if that is a constant.
    pub fn fixed_width(&self) -> Option<usize> {
        match self.elements.last() {
            Some(Element::List { last, .. }) => last.as_ref()?.whole_number()?.try_into().ok(),
            _ => Some(self.elements.len()),
        }
    }

    /// The formula for the length of its list, if the list is alone on its line and has one.
    pub fn list_length(&self) -> Option<&Expression> {
        let [Element::List { last, .. }] = &self.elements[..] else { return None };
        last.as_ref().filter(|length| length.has_names())
    }

    /// Whether its lines may have any number of words.
    pub fn is_open(&self) -> bool {
        matches!(self.elements[..], [Element::List { last: None, .. }])
    }
}

/// A test of an example, as far as it has been read.
#[derive(Clone, Copy)]
pub struct Reading<'a> {
    pub lines: &'a [ExampleLine<'a>],
    /// The blocks that have been read.
    pub blocks: &'a [Rc<Block>],
    /// The first line of each of those blocks, and of the next.
    pub starts: &'a [usize],
}

impl Reading<'_> {
    /// The lines that have not been read.
    pub fn rest(&self) -> &[ExampleLine<'_>] {
        &self.lines[self.starts[self.blocks.len()].min(self.lines.len())..]
    }

    /// The number that a block which has been read holds under this name.
    fn earlier_value(&self, name: &str) -> Option<i128> {
        let mut blocks = self.blocks.iter().zip(self.starts);
        let (start, column) =
            blocks.find_map(|(block, start)| Some((*start, column_of(&block.elements, name)?)))?;
        self.lines.get(start)?.number(column)
    }

    /// Works out a formula of the next block, for its line at `index`.
    fn value(&self, formula: &Expression, block: &Block, index: usize) -> Option<usize> {
        let value_of = |name: &str| match column_of(&block.elements, name) {
            Some(column) => self.rest().get(index)?.number(column),
            None if name == LINE_NUMBER => Some(index as i128 + 1),
            None => self.earlier_value(name),
        };
        formula.value(&value_of)?.try_into().ok()
    }

    /// The number of lines that a count gives the next block. `None` if fewer are left.
    pub fn line_count(&self, count: Option<&Expression>) -> Option<usize> {
        let count = count.map_or(Some(1), |count| count.value(&|name| self.earlier_value(name)))?;
        usize::try_from(count).ok().filter(|count| *count <= self.rest().len())
    }

    /// The lines of the next block, or none if too few are left.
    pub fn lines_of(&self, block: &Block) -> &[ExampleLine<'_>] {
        &self.rest()[..self.line_count(block.count.as_ref()).unwrap_or(0)]
    }

    /// The index of the line after the next block. `None` if the block does not fit.
    pub fn end_of(&self, block: &Block) -> Option<usize> {
        let start = self.starts[self.blocks.len()];
        if self.leaves_out(block) {
            return Some(start);
        }
        let count = self.line_count(block.count.as_ref())?;
        (0..count).all(|index| self.fits(block, index)).then_some(start + count)
    }

    /// Whether the next block is a list of no items, which samples show with no line at all.
    fn leaves_out(&self, block: &Block) -> bool {
        let (None, [Element::List { last: Some(length), .. }]) =
            (&block.count, &block.elements[..])
        else {
            return false;
        };
        self.value(length, block, 0) == Some(0)
            && self.rest().first().is_none_or(|line| line.width > 0)
    }

    /// Whether the unread line at `index` exists, and can be that line of the next block.
    pub fn fits(&self, block: &Block, index: usize) -> bool {
        let Some(line) = self.rest().get(index) else { return false };
        let has_width = match &block.elements[..] {
            [.., Element::List { last: None, .. }] => true,
            [values @ .., Element::List { last: Some(length), .. }] => {
                let items = self.value(length, block, index);
                items.and_then(|items| items.checked_add(values.len())) == Some(line.width)
            }
            values => values.len() == line.width,
        };
        let has_length =
            |length| self.value(length, block, index) == Some(line.text.chars().count());
        has_width && block.word_length.as_ref().is_none_or(has_length)
    }
}

impl Layout {
    /// The index of the line on which the first test starts.
    pub fn first_line(&self) -> usize {
        usize::from(!self.head.is_empty())
    }

    /// The lines of an example that its tests are on, and the number of tests where that is stated.
    fn body(&self, lines: &[ExampleLine]) -> Option<(Range<usize>, Option<usize>)> {
        Some(match &self.repeat {
            None => (0..lines.len(), Some(1)),
            Some(Repeat::Counted(count)) => {
                let first = lines.first().filter(|first| first.width == self.head.len())?;
                let count = count.value(&|name| first.number(column_of(&self.head, name)?))?;
                (1..lines.len(), Some(count.try_into().ok()?))
            }
            Some(Repeat::Until(words)) => {
                (0..lines.last()?.words().eq(words).then(|| lines.len() - 1)?, None)
            }
            Some(Repeat::UntilTheEnd) => (0..lines.len(), None),
        })
    }

    /// Calls `visit` with the index and the lines of each block of each test. Returns `None` if the
    /// example does not have this layout.
    pub fn walk<'a>(
        &self,
        lines: &[ExampleLine<'a>],
        mut visit: impl FnMut(usize, &[ExampleLine<'a>]),
    ) -> Option<()> {
        let (body, count) = self.body(lines)?;
        let mut at = body.start;
        let mut tests = 0;
        while at < body.end && count.is_none_or(|count| tests < count) {
            let mut starts = vec![at];
            for (index, block) in self.blocks.iter().enumerate() {
                let reading = Reading { lines, blocks: &self.blocks[..index], starts: &starts };
                let end = reading.end_of(block)?;
                visit(index, &lines[at..end]);
                at = end;
                starts.push(at);
            }
            tests += 1;
        }
        (at == body.end && count.is_none_or(|count| tests == count)).then_some(())
    }

    /// The names of the values that a test has once, any of which may count something later.
    pub fn possible_counts(&self) -> Vec<&str> {
        let single_lines =
            self.blocks.iter().filter(|block| block.count.is_none() && block.word_length.is_none());
        let elements = single_lines.flat_map(|block| &block.elements);
        elements
            .filter(|element| matches!(element, Element::Value(_)))
            .flat_map(Element::name)
            .collect()
    }

    /// The names of the values that count tests, lines, items or letters.
    pub fn counts(&self) -> Vec<&str> {
        let mut formulas = Vec::new();
        if let Some(Repeat::Counted(count)) = &self.repeat {
            formulas.push(count);
        }
        for block in &self.blocks {
            formulas.extend(block.count.iter().chain(&block.word_length));
            if let Some(Element::List { last, .. }) = block.elements.last() {
                formulas.extend(last);
            }
        }
        formulas.into_iter().flat_map(Expression::names).collect()
    }
}
