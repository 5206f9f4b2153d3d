//! The first sketch of a format: its layout and what each value is, with no bound known.

use super::fields::{Examples, Field, Fields};
use super::inference;
use super::naming::{counts_tests, names, Content, Prober};
use super::outline::{Band, Framing, Line, Outline, Size};
use super::sketch::{Bounds, Sketch};
use super::Oracle;
use std::collections::HashSet;

pub fn first_sketch(texts: &[&str], oracle: Option<Oracle>) -> Sketch {
    let lines: Vec<Vec<Line>> = texts.iter().map(|text| Line::all_of(text)).collect();
    let examples = Examples { texts, lines: &lines };
    let prober = Prober { examples: &examples, oracle };
    let mut fields = Fields::new(inference::outline(&lines), &examples, oracle);
    let first_name = fields.all.first().and_then(|first| prober.stated_name(first));
    let mut may_be_tests = false;
    if seems_one_test(&fields, first_name.as_deref(), &prober) {
        if let Some(outline) = inference::outline_of_one_test(&lines) {
            may_be_tests = first_name.is_none() && has_free_lines(&outline);
            fields = Fields::new(outline, &examples, oracle);
        }
    }

    let contents: Vec<Content> = fields.all.iter().map(|field| prober.content(field)).collect();
    give_names(&mut fields, &contents, &prober);
    let mut sketch = Sketch {
        layout: fields.layout(),
        contents: Vec::new(),
        bounds: Vec::new(),
        rules: Vec::new(),
        may_be_tests,
    };
    for (field, content) in fields.all.iter().zip(contents) {
        describe(&mut sketch, &fields, field, content);
    }
    sketch
}

/// The layouts that some samples fit about as well as any, in the notation.
pub fn close_layouts(texts: &[&str], most: usize) -> Vec<String> {
    let lines: Vec<Vec<Line>> = texts.iter().map(|text| Line::all_of(text)).collect();
    let examples = Examples { texts, lines: &lines };
    let prober = Prober { examples: &examples, oracle: None };
    let layout_of = |outline: Outline| {
        let mut fields = Fields::new(outline, &examples, None);
        let contents: Vec<Content> = fields.all.iter().map(|field| prober.content(field)).collect();
        give_names(&mut fields, &contents, &prober);
        (!seems_one_test(&fields, None, &prober)).then(|| fields.layout())
    };
    let mut seen = HashSet::new();
    let mut outlines = inference::close_outlines(&lines, most);
    // The length of a word is a rule, and no part of the layout.
    outlines.retain(|outline| {
        let bands = outline.bands.iter().map(|band| Band { letters: None, ..*band }).collect();
        seen.insert(layout_of(Outline { framing: outline.framing.clone(), bands }))
    });
    outlines.into_iter().filter_map(layout_of).collect()
}

fn starts_with_a_count_of_tests(fields: &Fields) -> bool {
    matches!(fields.outline.framing, Framing::Counted { width: 1, .. })
}

/// Tests of one band each are more often the lines of one test, where rules can relate them. So are
/// tests with no count of their own, where the first count is not named for tests.
fn seems_one_test(fields: &Fields, first_name: Option<&str>, prober: &Prober) -> bool {
    let are_tests = first_name.is_some_and(counts_tests)
        || fields.all.get(1).is_some_and(|second| prober.is_in_a_test(second));
    let has_own_counts = fields.all.iter().skip(1).any(|field| field.is_count);
    let is_ambiguous = fields.outline.bands.len() == 1 || (first_name.is_some() && !has_own_counts);
    starts_with_a_count_of_tests(fields) && is_ambiguous && !are_tests
}

/// A count, and then lines whose shape it does not decide.
fn has_free_lines(outline: &Outline) -> bool {
    matches!(outline.bands[..], [_, Band { words: Size::Fixed(_), letters: None, .. }])
}

fn give_names(fields: &mut Fields, contents: &[Content], prober: &Prober) {
    let mut stated: Vec<Option<String>> =
        fields.all.iter().map(|field| prober.stated_name(field)).collect();
    if starts_with_a_count_of_tests(fields) {
        stated[0].get_or_insert("T".into());
    }
    for (index, name) in names(&fields.all, contents, &stated).into_iter().enumerate() {
        fields.all[index].name = name;
    }
}

/// Adds the bounds that a field needs, and the rules on what it holds.
fn describe(sketch: &mut Sketch, fields: &Fields, field: &Field, content: Content) {
    let name = &field.name;
    if field.is_open_list {
        sketch.bounds.push(Bounds::unknown(format!("count({name})"), 0));
    }
    match (&content, &field.length) {
        (Content::Number { places }, _) => {
            sketch.bounds.push(Bounds::unknown(name.clone(), *places))
        }
        (Content::Word(_), None) => sketch.bounds.push(Bounds::unknown(format!("|{name}|"), 0)),
        (Content::Word(_), Some(length)) => {
            sketch.contents.push(format!("|{name}| = {}", fields.formula(length)))
        }
        (Content::Single(_), _) => {}
    }
    if let Content::Word(set) | Content::Single(set) = content {
        sketch.contents.push(format!("{name} in {set}"));
    }
}
