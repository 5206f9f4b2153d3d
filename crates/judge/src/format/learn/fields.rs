//! The values of an outline: where each stands, and what the examples have there.

use super::formula::Formula;
use super::outline::{Band, Framing, Line, Outline, Size, Slot, MOST_KINDS, MOST_SEPARATE};
use super::Oracle;
use crate::format::read::{plain_integer, plain_number};
use crate::format::syntax::keyword;
use std::collections::{BTreeMap, BTreeSet};

/// Of a field's words, only so many different ones are remembered.
pub const MOST_WORDS: usize = 40;

/// The words that stand in one place of the layout.
#[derive(Default)]
pub struct Field<'a> {
    pub name: String,
    pub is_count: bool,
    pub is_list: bool,
    /// Whether it is a list whose length no number gives.
    pub is_open_list: bool,
    /// Whether it is a whole line, spaces and all.
    pub is_text: bool,
    pub length: Option<Formula<Slot>>,
    /// The first of its words, as a part of the example with this index.
    pub first: Option<(usize, &'a str)>,
    pub seen: usize,
    pub words: BTreeSet<&'a str>,
    pub letters: BTreeSet<char>,
    /// Of each of its words that is a number. `None` stands for one that is not.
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

/// One kind of line: a keyword, some values, a list and a last keyword. Each may be missing.
#[derive(Default)]
struct LineKind<'a> {
    opening: Option<&'a str>,
    values: Vec<usize>,
    list: Option<usize>,
    closing: Option<&'a str>,
}

/// An outline with a field for each of its values.
pub struct Fields<'a> {
    pub outline: Outline,
    pub all: Vec<Field<'a>>,
    /// Of the line that counts the tests.
    head: LineKind<'a>,
    /// For each band.
    kinds: Vec<Vec<LineKind<'a>>>,
}

/// The examples, and their lines.
pub struct Examples<'a> {
    pub texts: &'a [&'a str],
    pub lines: &'a [Vec<Line<'a>>],
}

impl<'a> Examples<'a> {
    /// An example with one of its words replaced.
    pub fn with(&self, example: usize, word: &str, new: &str) -> String {
        let text = self.texts[example];
        let start = word.as_ptr().addr() - text.as_ptr().addr();
        [&text[..start], new, &text[start + word.len()..]].concat()
    }

    /// The lines of one band, each with the index of its example.
    fn lines_of(&self, outline: &Outline, band: usize) -> Vec<(usize, Line<'a>)> {
        let mut found = Vec::new();
        for (example, lines) in self.lines.iter().enumerate() {
            outline.walk(lines, |other, lines| {
                if other == band {
                    found.extend(lines.iter().map(|line| (example, *line)));
                }
            });
        }
        found
    }
}

impl<'a> Fields<'a> {
    pub fn new(outline: Outline, examples: &Examples<'a>, oracle: Option<Oracle>) -> Fields<'a> {
        let mut fields =
            Fields { outline, all: Vec::new(), head: LineKind::default(), kinds: Vec::new() };
        if let Framing::Counted { column, width } = fields.outline.framing {
            let head = LineKind { values: fields.add(width), ..LineKind::default() };
            fields.all[column].is_count = true;
            for (example, lines) in examples.lines.iter().enumerate() {
                fields.note(&head, example, lines[0]);
            }
            fields.head = head;
        }
        for (index, band) in fields.outline.bands.clone().into_iter().enumerate() {
            let lines = examples.lines_of(&fields.outline, index);
            let kinds = match openings(&band, &lines, examples, oracle) {
                Some(widths) => fields.opened_kinds(widths),
                None => vec![fields.only_kind(&band, &lines)],
            };
            for (example, line) in lines {
                for kind in &kinds {
                    if kind.opening.is_none() || kind.opening == line.words().next() {
                        fields.note(kind, example, line);
                    }
                }
            }
            fields.kinds.push(kinds);
            fields.mark_counts(&band);
        }
        fields
    }

    fn add(&mut self, count: usize) -> Vec<usize> {
        let first = self.all.len();
        self.all.resize_with(first + count, Field::default);
        (first..first + count).collect()
    }

    fn opened_kinds(&mut self, widths: BTreeMap<&'a str, usize>) -> Vec<LineKind<'a>> {
        let kind = |(word, width)| LineKind {
            opening: Some(word),
            values: self.add(width - 1),
            ..LineKind::default()
        };
        widths.into_iter().map(kind).collect()
    }

    fn only_kind(&mut self, band: &Band, lines: &[(usize, Line<'a>)]) -> LineKind<'a> {
        let mut words = lines.iter().flat_map(|(_, line)| line.words());
        let is_text =
            matches!(band.words, Size::Any) && words.any(|word| plain_number(word).is_none());
        let (values, has_list) = match band.words {
            Size::Fixed(width @ 3..) if matches!(band.lines, Size::Fixed(height) if height == width) => {
                (0, true)
            }
            Size::Fixed(width @ ..=MOST_SEPARATE) => (width, false),
            Size::Own { before, .. } => (before, true),
            _ if is_text => (1, false),
            _ => (0, true),
        };
        let values = self.add(values);
        let list = self.add(usize::from(has_list)).pop();
        if let Some(last) = list.or(values.last().copied()) {
            let is_open_list = has_list && matches!(band.words, Size::Any);
            self.all[last] = Field {
                is_list: has_list,
                is_open_list,
                is_text,
                length: band.letters,
                ..Field::default()
            };
        }
        if let Size::Own { column, .. } = band.words {
            self.all[values[column]].is_count = true;
        }
        let last_words: BTreeSet<Option<&str>> =
            lines.iter().map(|(_, line)| line.words().next_back()).collect();
        let has_closing =
            matches!(band.words, Size::Any) && has_list && last_words.len() == 1 && lines.len() > 1;
        LineKind {
            opening: None,
            values,
            list,
            closing: if has_closing { last_words.first().copied().flatten() } else { None },
        }
    }

    fn note(&mut self, kind: &LineKind, example: usize, line: Line<'a>) {
        if let Some(&text) = kind.values.first().filter(|&&field| self.all[field].is_text) {
            return self.all[text].note(example, line.text);
        }
        let words = line.words().take(line.width - usize::from(kind.closing.is_some()));
        let fields = kind.values.iter().chain(kind.list.iter().cycle());
        for (&field, word) in fields.zip(words.skip(usize::from(kind.opening.is_some()))) {
            self.all[field].note(example, word);
        }
    }

    fn mark_counts(&mut self, band: &Band) {
        let sizes = [band.lines, band.words].into_iter().chain(band.letters.map(Size::Of));
        for slot in sizes.flat_map(Size::slots) {
            let field = self.kinds[slot.band][0].values[slot.column];
            self.all[field].is_count = true;
        }
    }

    pub fn formula(&self, formula: &Formula<Slot>) -> String {
        formula.text(|slot| self.all[self.kinds[slot.band][0].values[slot.column]].name.clone())
    }

    /// The layout in the notation, once the fields have names.
    pub fn layout(&self) -> String {
        let mut lines = match &self.outline.framing {
            Framing::One => Vec::new(),
            Framing::Counted { width: 1, .. } => vec![format!("{} tests", self.all[0].name)],
            Framing::Counted { column, .. } => {
                vec![self.line(&self.head, Size::Any), format!("{} tests", self.all[*column].name)]
            }
            Framing::Until(last) => {
                vec![format!(
                    "tests until {}",
                    last.split_whitespace().map(keyword).collect::<Vec<_>>().join(" ")
                )]
            }
            Framing::UntilTheEnd => vec!["tests until the end".into()],
        };
        for (band, kinds) in self.outline.bands.iter().zip(&self.kinds) {
            let count = match band.lines {
                Size::Of(formula) => format!("{} lines: ", self.formula(&formula)),
                Size::Fixed(count @ 2..) => format!("{count} lines: "),
                _ => String::new(),
            };
            let kinds: Vec<String> = kinds.iter().map(|kind| self.line(kind, band.words)).collect();
            lines.push(count + &kinds.join(" | "));
        }
        lines.join("\n") + "\n"
    }

    fn line(&self, kind: &LineKind, words: Size) -> String {
        let name = |field: usize| self.all[field].name.clone();
        let last = match words {
            Size::Fixed(width) => Some(width.to_string()),
            Size::Of(formula) => Some(self.formula(&formula)),
            Size::Own { column, words_each: 1, .. } => Some(name(kind.values[column])),
            Size::Own { column, words_each, .. } => {
                Some(format!("{words_each}*{}", name(kind.values[column])))
            }
            Size::Any => None,
        };
        let mut entries = Vec::from_iter(kind.opening.map(keyword));
        entries.extend(kind.values.iter().copied().map(name));
        if let Some(list) = kind.list.map(name) {
            entries.push(format!("{list}_1 ..."));
            entries.extend(last.map(|last| {
                if last.len() == 1 {
                    format!("{list}_{last}")
                } else {
                    format!("{list}_{{{last}}}")
                }
            }));
        }
        entries.extend(kind.closing.map(keyword));
        if entries.is_empty() {
            return keyword("");
        }
        entries.join(" ")
    }
}

/// Where a line's first word tells its kind, the width of each kind.
fn openings<'a>(
    band: &Band,
    lines: &[(usize, Line<'a>)],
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
    let is_told = match (band.lines, band.words) {
        _ if widths.len() < 2 || widths.len() == lines.len() => false,
        (_, Size::Any) => true,
        (Size::Of(_), Size::Fixed(2..))
            if widths.keys().all(|word| plain_integer(word).is_none()) =>
        {
            2 * widths.len() <= lines.len()
        }
        (Size::Of(_), Size::Fixed(2..)) => {
            oracle.is_some_and(|oracle| is_choice(lines, examples, oracle))
        }
        _ => false,
    };
    is_told.then_some(widths)
}

/// Whether first numbers are a choice among a few, and not indices that happen to be small.
fn is_choice(lines: &[(usize, Line)], examples: &Examples, oracle: Oracle) -> bool {
    const MOST: i128 = 6;
    const TRIES: usize = 3;
    let firsts: Option<Vec<i128>> = lines.iter().map(|(_, line)| line.number(0)).collect();
    let Some(most) =
        firsts.and_then(|firsts| firsts.into_iter().max()).filter(|most| *most <= MOST)
    else {
        return false;
    };
    let has_room = |&&(example, _): &&(usize, Line)| {
        examples.lines[example][0].words().filter_map(plain_integer).all(|count| count > most + 1)
    };
    let mut probes = lines.iter().rev().filter(has_room).take(TRIES).peekable();
    probes.peek().is_some()
        && probes.all(|&(example, line)| {
            let first = line.words().next().unwrap_or(line.text);
            oracle(&examples.with(example, first, &(most + 1).to_string())).is_err()
        })
}
