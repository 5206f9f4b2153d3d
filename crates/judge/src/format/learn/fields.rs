//! Collects the words that the examples have for each name of a layout, and refines the layout by them.

use super::layout::{list, values, Block, ExampleLine, Layout, MOST_KINDS, MOST_SEPARATE};
use super::Oracle;
use crate::format::read::{plain_integer, plain_number};
use crate::format::syntax::{Element, Expression, LayoutLine, Location};
use std::collections::{BTreeMap, BTreeSet};

/// A field remembers about this many different words at most.
pub const MOST_WORDS: usize = 40;

/// One name of the layout, with the words that stand for it in the examples.
#[derive(Default)]
pub struct Field<'a> {
    pub name: String,
    pub is_count: bool,
    pub is_list: bool,
    /// Whether it is a list whose length no number gives.
    pub is_open_list: bool,
    /// Whether it is a whole line, spaces and all.
    pub is_text: bool,
    /// The length of each of its words, where a formula gives it.
    pub length: Option<Expression>,
    /// The index of the first example that has a word for it, and that word as a slice of the example.
    pub first: Option<(usize, &'a str)>,
    /// How many words it has in all the examples, with repeats.
    pub seen: usize,
    pub words: BTreeSet<&'a str>,
    pub letters: BTreeSet<char>,
    /// The numbers of decimal places that its words have. `None` stands for a word that is no number.
    pub places: BTreeSet<Option<u32>>,
}

impl<'a> Field<'a> {
    fn note(&mut self, example: usize, word: &'a str) {
        self.first.get_or_insert((example, word));
        self.seen += 1;
        if self.words.len() <= MOST_WORDS {
            self.words.insert(word);
        }
        self.letters.extend(word.chars());
        self.places.insert(plain_number(word).map(|number| number.places));
    }
}

/// A finished layout, with a field for each of its names.
pub struct Fields<'a> {
    pub layout: Vec<LayoutLine>,
    /// The fields, in the order of the layout.
    pub all: Vec<Field<'a>>,
}

/// The example inputs, as texts and as lines.
pub struct Examples<'a> {
    texts: &'a [&'a str],
    pub lines: Vec<Vec<ExampleLine<'a>>>,
}

/// A line with the index of the example that it is in.
type FoundLine<'a> = (usize, ExampleLine<'a>);

impl<'a> Examples<'a> {
    pub fn new(texts: &'a [&'a str]) -> Examples<'a> {
        Examples { texts, lines: texts.iter().map(|text| ExampleLine::all_of(text)).collect() }
    }

    /// An example with one of its words replaced. `word` must be a slice of that example.
    pub fn with(&self, example: usize, word: &str, new: &str) -> String {
        let text = self.texts[example];
        let start = word.as_ptr().addr() - text.as_ptr().addr();
        [&text[..start], new, &text[start + word.len()..]].concat()
    }

    /// The lines of one block of a layout, in all the examples.
    fn lines_of(&self, layout: &Layout, block: usize) -> Vec<FoundLine<'a>> {
        let mut found = Vec::new();
        for (example, lines) in self.lines.iter().enumerate() {
            layout.walk(lines, |other, lines| {
                if other == block {
                    found.extend(lines.iter().map(|line| (example, *line)));
                }
            });
        }
        found
    }
}

impl<'a> Fields<'a> {
    pub fn new(layout: &Layout, examples: &Examples<'a>, oracle: Option<Oracle>) -> Fields<'a> {
        let mut fields = Fields { layout: Vec::new(), all: Vec::new() };
        if !layout.head.is_empty() {
            let first_lines = examples.lines.iter().map(|lines| lines[0]).enumerate();
            fields.add_fields(&layout.head, first_lines);
        }
        // `T tests` stands for a line that holds nothing but T.
        if layout.head.len() > 1 {
            fields.add_line(None, vec![layout.head.clone()]);
        }
        let tests = layout
            .repeat
            .clone()
            .map(|repeat| LayoutLine::Tests { location: Location::START, repeat });
        fields.layout.extend(tests);
        for (index, block) in layout.blocks.iter().enumerate() {
            let lines = examples.lines_of(layout, index);
            let prefix = format!("refined {index}");
            let kinds = match keyword_widths(block, &lines, examples, oracle) {
                Some(widths) => fields.add_kinds(&prefix, widths, &lines),
                None => vec![fields.add_only_kind(&prefix, block, &lines)],
            };
            fields.add_line(block.count.clone(), kinds);
        }
        let counts = layout.counts();
        fields.all.iter_mut().for_each(|field| field.is_count = counts.contains(&&*field.name));
        fields
    }

    /// Replaces the provisional names, in the order of the fields.
    pub fn rename(&mut self, names: Vec<String>) {
        let old_names = self.all.iter().map(|field| field.name.clone());
        let new_names: BTreeMap<String, String> = old_names.zip(names).collect();
        let change = |name: &mut String| {
            if let Some(new) = new_names.get(name) {
                name.clone_from(new);
            }
        };
        self.layout.iter_mut().for_each(|line| line.rename(&change));
        for field in &mut self.all {
            change(&mut field.name);
            field.length.iter_mut().for_each(|length| length.rename(&change));
        }
    }

    fn add_line(&mut self, count: Option<Expression>, kinds: Vec<Vec<Element>>) {
        self.layout.push(LayoutLine::Lines { location: Location::START, count, kinds });
    }

    /// Adds a kind of line for each keyword, and returns those kinds.
    fn add_kinds(
        &mut self,
        prefix: &str,
        widths: BTreeMap<&str, usize>,
        lines: &[FoundLine<'a>],
    ) -> Vec<Vec<Element>> {
        let mut kinds = Vec::new();
        for (keyword, width) in widths {
            let mut kind = vec![Element::Keyword(keyword.into())];
            kind.extend(values(&format!("{prefix} {keyword}"), width - 1));
            let own = lines.iter().filter(|(_, line)| line.words().next() == Some(keyword));
            self.add_fields(&kind, own.copied());
            kinds.push(kind);
        }
        kinds
    }

    /// Adds the fields of a block whose lines are all alike, and returns its elements.
    fn add_only_kind(
        &mut self,
        prefix: &str,
        block: &Block,
        lines: &[FoundLine<'a>],
    ) -> Vec<Element> {
        let mut words = lines.iter().flat_map(|(_, line)| line.words());
        if block.is_open() && words.any(|word| plain_number(word).is_none()) {
            return self.add_text(prefix, lines);
        }
        let mut kind = block.elements.clone();
        if let Some(side) = block.fixed_height().filter(|side| block.fixed_width() == Some(*side)) {
            kind = vec![list(prefix, Some((side as i128).into()))];
        } else if block.is_open() {
            kind.extend(shared_last_word(lines).map(|word| Element::Keyword(word.into())));
        } else if kind.is_empty() {
            return vec![Element::Keyword(String::new())];
        }
        self.add_fields(&kind, lines.iter().copied());
        if let Some(last) = self.all.last_mut() {
            last.length.clone_from(&block.word_length);
        }
        kind
    }

    /// Adds one field that is a whole line of text, and returns its element.
    fn add_text(&mut self, prefix: &str, lines: &[FoundLine<'a>]) -> Vec<Element> {
        let kind = values(prefix, 1);
        let name = kind[0].name().unwrap_or_default().into();
        let mut field = Field { name, is_text: true, ..Field::default() };
        lines.iter().for_each(|(example, line)| field.note(*example, line.text));
        self.all.push(field);
        kind
    }

    /// Adds a field for each name of one kind of line, with its words on these lines.
    fn add_fields(&mut self, kind: &[Element], lines: impl Iterator<Item = FoundLine<'a>>) {
        let mut fields = Vec::new();
        for element in kind {
            fields.extend(element.name().map(|name| Field {
                name: name.into(),
                is_list: matches!(element, Element::List { .. }),
                is_open_list: matches!(element, Element::List { last: None, .. }),
                ..Field::default()
            }));
        }
        let leading_keywords = kind.iter().take_while(|element| element.name().is_none()).count();
        let trailing_keywords = kind.len() - leading_keywords - fields.len();
        for (example, line) in lines {
            let words = line.words().take(line.width - trailing_keywords).skip(leading_keywords);
            for (column, word) in words.enumerate() {
                // Only the last field can be a list, which takes all the words that are left.
                let field = column.min(fields.len() - 1);
                fields[field].note(example, word);
            }
        }
        self.all.append(&mut fields);
    }
}

/// The word with which each of several lines ends, as lists that end in `-1` do.
fn shared_last_word<'a>(lines: &[FoundLine<'a>]) -> Option<&'a str> {
    let [(_, first), _, ..] = lines else { return None };
    let word = first.words().next_back()?;
    lines.iter().all(|(_, line)| line.words().next_back() == Some(word)).then_some(word)
}

/// If the first word of a block's lines tells their kind, the width of the lines for each such keyword.
fn keyword_widths<'a>(
    block: &Block,
    lines: &[FoundLine<'a>],
    examples: &Examples<'a>,
    oracle: Option<Oracle>,
) -> Option<BTreeMap<&'a str, usize>> {
    let mut widths = BTreeMap::new();
    for (_, line) in lines {
        let width = *widths.entry(line.words().next()?).or_insert(line.width);
        if width != line.width || width > MOST_SEPARATE || widths.len() > MOST_KINDS {
            return None;
        }
    }
    let are_keywords = if widths.len() < 2 || widths.len() == lines.len() {
        false
    } else if block.is_open() {
        true
    } else if !block.is_counted() || block.fixed_width().is_none_or(|width| width < 2) {
        false
    } else if widths.keys().all(|word| plain_integer(word).is_none()) {
        2 * widths.len() <= lines.len()
    } else {
        oracle.is_some_and(|oracle| starts_with_a_choice(lines, examples, oracle))
    };
    are_keywords.then_some(widths)
}

/// Whether the first numbers of these lines are a choice among a few, and not indices that happen to
/// be small.
fn starts_with_a_choice(lines: &[FoundLine], examples: &Examples, oracle: Oracle) -> bool {
    const MOST: i128 = 6;
    const TRIES: usize = 3;
    let firsts: Option<Vec<i128>> = lines.iter().map(|(_, line)| line.number(0)).collect();
    let Some(most) =
        firsts.and_then(|firsts| firsts.into_iter().max()).filter(|most| *most <= MOST)
    else {
        return false;
    };
    let has_room = |&&(example, _): &&FoundLine| {
        examples.lines[example][0].words().filter_map(plain_integer).all(|count| count > most + 1)
    };
    let mut probes = lines.iter().rev().filter(has_room).take(TRIES).peekable();
    probes.peek().is_some()
        && probes.all(|&(example, line)| {
            let first = line.words().next().unwrap_or(line.text);
            oracle(&examples.with(example, first, &(most + 1).to_string())).is_err()
        })
}
