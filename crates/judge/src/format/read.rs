//! Reads an input by a description, one test at a time. It is easy about spacing.

use super::check::Violation;
use super::description::{Description, Domain, Item, Meaning, Terminator};
use super::instance::{Instance, Values};
use super::scope::{on_line, Scope};
use super::syntax::{Decimal, MOST_PLACES};
use super::term::{Id, Term};
use crate::base::text::{counted, quoted};
use std::iter::{Peekable, Zip};
use std::ops::{Range, RangeFrom};
use std::str::Lines;

/// The most empty lines that an input may leave out. That of an empty list is often missing, but a
/// huge count must not make reading endless.
const MOST_MISSING_LINES: usize = 1_000_000;

/// Why a text is not an input of this description.
type Reason = String;

/// Whether the rules are checked, or only the layout.
#[derive(Clone, Copy, PartialEq)]
enum Strictness {
    Rules,
    Layout,
}

impl Description {
    /// Returns the input spaced as the real judge would space it, or else why it is invalid.
    pub fn tidy(&self, input: &str) -> Result<String, Reason> {
        let mut tidied = String::with_capacity(input.len());
        Reader::new(self, input, Strictness::Rules).read(|values, blocks| {
            values.write(self, blocks, &mut tidied);
        })?;
        self.write_terminator(&mut tidied);
        Ok(tidied)
    }

    /// Accepts an input only if it is valid, and spaced exactly as `tidy` would space it.
    pub fn validate(&self, input: &str) -> Result<(), Reason> {
        if self.tidy(input)? == input {
            return Ok(());
        }
        Err("its spaces or empty lines are not as described".into())
    }

    /// The values of an input that has the layout, whatever the rules say.
    pub(super) fn instance(&self, input: &str) -> Option<Instance> {
        /// The most tests that are kept as values, where a tiny test takes a hundred times its
        /// bytes.
        const MOST_SECTIONS: usize = 1000;
        let mut instance = Instance::default();
        self.for_each_section(input, |values, blocks| {
            if instance.sections.len() < MOST_SECTIONS {
                instance.sections.push(values.only(self, blocks));
            } else {
                values.write(self, blocks, &mut instance.rest);
            }
        })?;
        Some(instance)
    }

    /// Calls `visit` with the values of each section of an input, without keeping them. Returns
    /// `None` if the input does not have the layout.
    pub(super) fn for_each_section(
        &self,
        input: &str,
        visit: impl FnMut(&Values, Range<usize>),
    ) -> Option<()> {
        Reader::new(self, input, Strictness::Layout).read(visit).ok()
    }
}

struct Reader<'a> {
    description: &'a Description,
    strictness: Strictness,
    input: &'a str,
    /// The lines that are still to be read, each after its number.
    lines: Peekable<Zip<RangeFrom<u32>, Lines<'a>>>,
    values: Values,
    /// For each block, the number in the input of each of its lines.
    line_numbers: Vec<Vec<u32>>,
    missing_lines: usize,
}

impl<'a> Reader<'a> {
    fn new(description: &'a Description, input: &'a str, strictness: Strictness) -> Reader<'a> {
        Reader {
            description,
            strictness,
            input,
            lines: (1..).zip(input.lines()).peekable(),
            values: Values::new(description),
            line_numbers: vec![Vec::new(); description.blocks.len()],
            missing_lines: 0,
        }
    }

    /// Reads the whole input. It calls `visit` with the blocks before the tests, and then with
    /// those of each test.
    fn read(mut self, mut visit: impl FnMut(&Values, Range<usize>)) -> Result<(), Reason> {
        let description = self.description;
        description.head_blocks().try_for_each(|block| self.block(block))?;
        visit(&self.values, description.head_blocks());
        let mut tests = 0;
        while self.has_another_test(tests)? {
            description.test_blocks().try_for_each(|block| self.block(block))?;
            description.count_test(&mut self.values);
            visit(&self.values, description.test_blocks());
            self.values.clear(description, description.test_blocks());
            tests += 1;
        }
        self.skip_empty_lines();
        if let Some((number, line)) = self.lines.next() {
            return Err(format!("line {number}, {}, comes after the input's end", quoted(line)));
        }
        self.check(description.totals_block())
    }

    fn has_another_test(&mut self, so_far: usize) -> Result<bool, Reason> {
        let Some(tests) = &self.description.tests else { return Ok(false) };
        if tests.terminator == Terminator::Counted {
            return Ok(so_far < self.count(&tests.count, 0)?);
        }
        let mut ahead = self.lines.clone();
        let next = ahead.find(|(_, line)| !line.trim_ascii().is_empty());
        match (&tests.terminator, next) {
            (Terminator::Line(last), Some((_, line))) if line.split_ascii_whitespace().eq(last) => {
                self.lines = ahead;
                Ok(false)
            }
            (Terminator::Line(last), None) => {
                Err(format!("it ends without the line {}", quoted(&last.join(" "))))
            }
            (_, next) => Ok(next.is_some()),
        }
    }

    fn skip_empty_lines(&mut self) {
        while self.lines.next_if(|(_, line)| line.trim_ascii().is_empty()).is_some() {}
    }

    fn count(&self, term: &Term, line: usize) -> Result<usize, Reason> {
        let count = Scope::new(self.description, &self.values).at(on_line(line)).exact(term);
        let count = count.ok_or("a count cannot be worked out")?;
        usize::try_from(count).map_err(|_| format!("a count comes to {count}"))
    }

    fn block(&mut self, block: usize) -> Result<(), Reason> {
        let description = self.description;
        self.line_numbers[block].clear();
        for line in 0..self.count(&description.blocks[block].line_count(), 0)? {
            description.in_block(block).for_each(|id| self.values[id].begin_line());
            let wanted = || description.line_at(description.blocks[block].location);
            let Some((number, text)) = self.next_line(block, line) else {
                let which = description.blocks[block].count.as_ref().map(|_| line + 1);
                let which = which.map_or(String::new(), |which| format!("line {which} of "));
                return Err(format!("it ends before {which}`{}`", wanted()));
            };
            self.line_numbers[block].push(number);
            self.line(block, line, text).map_err(|why| {
                format!("line {number}, {}, does not fit `{}`: {why}", quoted(text), wanted())
            })?;
        }
        self.check(block)
    }

    fn next_line(&mut self, block: usize, line: usize) -> Option<(u32, &'a str)> {
        let kinds = &self.description.blocks[block].kinds;
        let is_empty = kinds.iter().flatten().all(|item| self.is_surely_empty(item, line));
        let may_be_empty = is_empty || kinds.iter().any(|kind| self.may_be_empty(kind));
        if !may_be_empty {
            self.skip_empty_lines();
            return self.lines.next();
        }
        let next = self.lines.next_if(|(_, text)| !is_empty || text.trim_ascii().is_empty());
        self.missing_lines += usize::from(next.is_none());
        next.or((self.missing_lines <= MOST_MISSING_LINES).then_some((0, "")))
    }

    fn is_surely_empty(&self, item: &Item, line: usize) -> bool {
        match item {
            Item::Keyword(word) => word.is_empty(),
            Item::Variable(id) => {
                let list = self.description.variables[*id].list.as_ref();
                list.is_some_and(|list| self.count(&list.length(), line) == Ok(0))
            }
        }
    }

    /// Whether a line of this kind is one word or one open list, which the rules allow to be empty.
    fn may_be_empty(&self, kind: &[Item]) -> bool {
        let &[Item::Variable(id)] = kind else { return false };
        let length = self.description.open_length(id).or(self.description.variables[id].length());
        length.is_some_and(|length| self.description.ranges[length].least <= 0)
    }

    fn line(&mut self, block: usize, line: usize, text: &str) -> Result<(), Reason> {
        let kinds = &self.description.blocks[block].kinds;
        let kind = self.kind_of(kinds, text).ok_or("it is of none of these kinds")?;
        self.values.kinds[block].push(kind as u8);
        let mut words = Words(text);
        for (index, item) in kinds[kind].iter().enumerate() {
            match item {
                Item::Keyword(keyword) if keyword.is_empty() => {}
                Item::Keyword(keyword) if words.next() == Some(keyword) => {}
                Item::Keyword(keyword) => return Err(format!("{} is missing", quoted(keyword))),
                Item::Variable(id) => {
                    if let Some(length) = self.description.open_length(*id) {
                        let after = kinds[kind].len() - index - 1;
                        self.values[length]
                            .push(words.clone().count().saturating_sub(after) as i128);
                    }
                    self.variable(*id, line, &mut words)?;
                }
            }
        }
        match words.count() {
            0 => Ok(()),
            more => Err(format!("it has {} too many", counted(more, "value"))),
        }
    }

    /// The index of the first kind whose keywords the line has. A kind with as many words as the
    /// line is preferred.
    fn kind_of(&self, kinds: &[Vec<Item>], text: &str) -> Option<usize> {
        if kinds.len() == 1 {
            return Some(0);
        }
        let fitting = kinds.iter().enumerate().filter(|(_, kind)| self.has_keywords(kind, text));
        fitting.min_by_key(|(_, kind)| self.has_other_length(kind, text)).map(|(index, _)| index)
    }

    fn has_keywords(&self, kind: &[Item], text: &str) -> bool {
        let mut pairs = kind.iter().take_while(|item| self.is_one_word(item)).zip(Words(text));
        pairs.all(|(item, word)| !matches!(item, Item::Keyword(keyword) if keyword != word))
    }

    fn has_other_length(&self, kind: &[Item], text: &str) -> bool {
        kind.iter().all(|item| self.is_one_word(item)) && kind.len() != Words(text).count()
    }

    fn is_one_word(&self, item: &Item) -> bool {
        let Item::Variable(id) = item else { return true };
        let variable = &self.description.variables[*id];
        variable.list.is_none() && !variable.is_text()
    }

    fn variable(&mut self, id: Id, line: usize, words: &mut Words) -> Result<(), Reason> {
        let variable = &self.description.variables[id];
        let Some(list) = &variable.list else {
            let word = if variable.is_text() { Some(words.rest()) } else { words.next() };
            let word = word.or(variable.length().map(|_| ""));
            return self.value(id, word.ok_or_else(|| format!("{} is missing", variable.name))?);
        };
        let length = self.count(&list.length(), line)?;
        for index in 0..length {
            let Some(word) = words.next() else {
                let found = counted(index, "value");
                return Err(format!("{} has {found}, and must have {length}", variable.name));
            };
            self.value(id, word)?;
        }
        Ok(())
    }

    fn value(&mut self, id: Id, word: &str) -> Result<(), Reason> {
        let variable = &self.description.variables[id];
        let cell = match &variable.domain {
            Domain::Word { .. } => {
                self.values[id].push_word(word.chars().map(|letter| letter as i128));
                return Ok(());
            }
            Domain::Number { places } => plain_number(word)
                .filter(|number| number.places == *places)
                .map(|number| number.units),
            Domain::Letter(_) => word.parse::<char>().ok().map(|letter| letter as i128),
            Domain::Choice(words) => {
                words.iter().position(|other| other == word).map(|index| index as i128)
            }
        };
        let Some(cell) = cell else {
            let wanted = match &variable.domain {
                Domain::Number { places: 0 } => "a plain whole number of up to 128 bits".into(),
                Domain::Number { places } => {
                    format!("a number with {}", counted(*places as usize, "place"))
                }
                Domain::Choice(_) => "one of its words".into(),
                _ => format!("one letter, since no rule gives |{}|", variable.name),
            };
            return Err(format!("{} is {}, and must be {wanted}", variable.name, quoted(word)));
        };
        self.values[id].push(cell);
        Ok(())
    }

    fn check(&mut self, block: usize) -> Result<(), Reason> {
        let description = self.description;
        if self.strictness == Strictness::Rules {
            let checked = description.check_block(&mut self.values, block);
            return checked.map_err(|violation| self.explain(violation));
        }
        // Checking would have worked these out, and a later count may need them.
        for id in description.in_block(block) {
            if let Meaning::Length(word) = description.variables[id].meaning {
                self.values[id] = self.values[word].lengths();
            }
        }
        Ok(())
    }

    fn explain(&self, violation: Violation) -> Reason {
        let number = violation.line.and_then(|(block, line)| self.line_numbers[block].get(line));
        let text =
            number.and_then(|number| self.input.lines().nth(number.checked_sub(1)? as usize));
        let culprit = match number.zip(text) {
            Some((number, text)) => format!("line {number}, {},", quoted(text)),
            None => "it".into(),
        };
        let how =
            if violation.how.is_empty() { String::new() } else { format!(": {}", violation.how) };
        format!("{culprit} breaks the rule `{}`{how}", self.description.line_at(violation.rule))
    }
}

/// What is left of a line.
#[derive(Clone)]
struct Words<'a>(&'a str);

impl<'a> Iterator for Words<'a> {
    type Item = &'a str;

    fn next(&mut self) -> Option<&'a str> {
        let text = self.0.trim_ascii_start();
        let length = text.bytes().position(|byte| byte.is_ascii_whitespace()).unwrap_or(text.len());
        self.0 = text.get(length + 1..).unwrap_or_default();
        (length > 0).then(|| &text[..length])
    }
}

impl<'a> Words<'a> {
    fn rest(&mut self) -> &'a str {
        std::mem::take(&mut self.0)
    }
}

/// A word as a number, if it is written as numbers plainly are: not as `+1`, `01`, `-0` or `.5`.
pub(super) fn plain_number(word: &str) -> Option<Decimal> {
    let unsigned = word.strip_prefix('-').unwrap_or(word);
    let (whole, fraction) = unsigned.split_once('.').unwrap_or((unsigned, ""));
    let is_plain = (whole == "0" || whole.starts_with(|first| ('1'..='9').contains(&first)))
        && !word.ends_with('.')
        && fraction.len() <= MOST_PLACES as usize
        && fraction.bytes().all(|byte| byte.is_ascii_digit());
    let units: i128 =
        if fraction.is_empty() { word.parse() } else { word.replacen('.', "", 1).parse() }.ok()?;
    let is_minus_zero = units == 0 && word.starts_with('-');
    (is_plain && !is_minus_zero).then_some(Decimal { units, places: fraction.len() as u32 })
}

/// A word as a whole number, if it is written plainly.
pub(super) fn plain_integer(word: &str) -> Option<i128> {
    plain_number(word).filter(|number| number.places == 0).map(|number| number.units)
}
