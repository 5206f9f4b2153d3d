//! An input as values, and the way back to text.

use super::column::Column;
use super::description::{Description, Item, Terminator};
use super::term::Id;
use std::ops::{Index, IndexMut, Range};

/// The values of one test, or of the lines before the tests: a column for each variable.
#[derive(Clone)]
pub(super) struct Values {
    columns: Vec<Column>,
    /// For each block, which of its kinds each line is.
    pub kinds: Vec<Vec<u8>>,
}

/// The values of one whole input.
#[derive(Clone, Default)]
pub(super) struct Instance {
    /// What comes before the tests, and then each test. With no tests, the first holds everything.
    pub sections: Vec<Values>,
    /// The text of any further tests, which are too many to hold as values.
    pub rest: String,
}

impl Index<Id> for Values {
    type Output = Column;

    fn index(&self, variable: Id) -> &Column {
        &self.columns[variable]
    }
}

impl IndexMut<Id> for Values {
    fn index_mut(&mut self, variable: Id) -> &mut Column {
        &mut self.columns[variable]
    }
}

impl Values {
    pub fn new(description: &Description) -> Values {
        Values {
            columns: vec![Column::default(); description.variables.len()],
            kinds: vec![Vec::new(); description.blocks.len()],
        }
    }

    /// A copy of what these blocks hold.
    pub fn only(&self, description: &Description, blocks: Range<usize>) -> Values {
        let mut copy = Values::new(description);
        for block in blocks {
            copy.kinds[block].clone_from(&self.kinds[block]);
            description.in_block(block).for_each(|id| copy[id] = self[id].clone());
        }
        copy
    }

    pub fn clear(&mut self, description: &Description, blocks: Range<usize>) {
        for block in blocks {
            self.kinds[block].clear();
            description.in_block(block).for_each(|id| self[id].clear());
        }
    }

    /// Appends the lines of these blocks to a text, as many as are stored, whatever the counts say.
    pub fn write(&self, description: &Description, blocks: Range<usize>, text: &mut String) {
        for block in blocks {
            for (line, &kind) in self.kinds[block].iter().enumerate() {
                let start = text.len();
                for item in &description.blocks[block].kinds[usize::from(kind)] {
                    match item {
                        Item::Keyword(word) => text.extend([word, " "]),
                        Item::Variable(id) => self.write_items(description, *id, line, text),
                    }
                }
                // Each word was followed by a space.
                text.truncate(start.max(text.len().saturating_sub(1)));
                text.push('\n');
            }
        }
    }

    fn write_items(&self, description: &Description, id: Id, line: usize, text: &mut String) {
        let domain = &description.variables[id].domain;
        for item in self[id].items_of(line) {
            self[id].word(item).for_each(|cell| domain.write(cell, text));
            text.push(' ');
        }
    }
}

impl Description {
    /// Writes what follows the last test.
    pub(super) fn write_terminator(&self, text: &mut String) {
        if let Some(Terminator::Line(words)) = self.tests.as_ref().map(|tests| &tests.terminator) {
            text.extend([&words.join(" "), "\n"]);
        }
    }
}

impl Instance {
    pub fn text(&self, description: &Description) -> String {
        let mut text = String::new();
        for section in &self.sections {
            section.write(description, 0..description.blocks.len(), &mut text);
        }
        text += &self.rest;
        description.write_terminator(&mut text);
        text.shrink_to_fit();
        text
    }
}
