//! The first hypothesis of a format: its layout and what each value is, with no bound known.

use super::fields::{Examples, Field, Fields};
use super::hypothesis::{Bounds, Hypothesis};
use super::inference;
use super::layout::{Block, Layout};
use super::naming::{counts_tests, names, Content, Prober};
use super::Oracle;
use crate::format::interval::Relation;
use crate::format::syntax::{Expression, Form, LayoutLine, Name, Predicate};

pub fn first_hypothesis(texts: &[&str], oracle: Option<Oracle>) -> Hypothesis {
    let examples = Examples::new(texts);
    let prober = Prober { examples: &examples, oracle };
    let mut layout = inference::best_layout(&examples.lines);
    let mut fields = Fields::new(&layout, &examples, oracle);
    let first_name = fields.all.first().and_then(|first| prober.stated_name(first));
    let mut may_be_tests = false;
    if seems_one_test(&layout, &fields, first_name.as_deref(), &prober) {
        if let Some(one_test) = inference::best_layout_of_one_test(&examples.lines) {
            may_be_tests = first_name.is_none() && has_free_lines(&one_test);
            layout = one_test;
            fields = Fields::new(&layout, &examples, oracle);
        }
    }

    let contents = name_fields(&layout, &mut fields, &prober);
    let mut hypothesis =
        Hypothesis { layout: fields.layout, may_be_tests, ..Hypothesis::default() };
    for (field, content) in fields.all.into_iter().zip(contents) {
        describe(&mut hypothesis, field, content);
    }
    hypothesis
}

/// The layouts that some samples fit about as well as any.
pub fn close_layouts(texts: &[&str], most: usize) -> Vec<Vec<LayoutLine>> {
    let examples = Examples::new(texts);
    let prober = Prober { examples: &examples, oracle: None };
    let finished = |layout: &Layout| {
        let mut fields = Fields::new(layout, &examples, None);
        name_fields(layout, &mut fields, &prober);
        (!seems_one_test(layout, &fields, None, &prober)).then_some(fields.layout)
    };
    let mut seen = Vec::new();
    let mut layouts = Vec::new();
    for layout in inference::close_layouts(&examples.lines, most) {
        // The length of a word is a rule, so it does not tell two layouts apart.
        let blocks =
            layout.blocks.iter().map(|block| Block { word_length: None, ..(**block).clone() });
        let bare = finished(&Layout { blocks: blocks.map(Into::into).collect(), ..layout.clone() });
        if !seen.contains(&bare) {
            seen.push(bare);
            layouts.extend(finished(&layout));
        }
    }
    layouts
}

fn starts_with_a_count_of_tests(layout: &Layout) -> bool {
    layout.head.len() == 1
}

/// Whether what looks like a count of tests is more likely a count of lines. That is so for tests of
/// one block each, and for tests with no count of their own, unless the validator calls them tests.
fn seems_one_test(
    layout: &Layout,
    fields: &Fields,
    first_name: Option<&str>,
    prober: &Prober,
) -> bool {
    let are_tests = first_name.is_some_and(counts_tests)
        || fields.all.get(1).is_some_and(|second| prober.is_in_a_test(second));
    let has_own_counts = fields.all.iter().skip(1).any(|field| field.is_count);
    let is_ambiguous = layout.blocks.len() == 1 || (first_name.is_some() && !has_own_counts);
    starts_with_a_count_of_tests(layout) && is_ambiguous && !are_tests
}

/// Whether a layout is a count, and then lines whose shape that count does not decide.
fn has_free_lines(layout: &Layout) -> bool {
    let [_, lines] = &layout.blocks[..] else { return false };
    lines.fixed_width().is_some() && lines.word_length.is_none()
}

/// Gives each field its final name, and returns what each one holds.
fn name_fields(layout: &Layout, fields: &mut Fields, prober: &Prober) -> Vec<Content> {
    let contents: Vec<Content> = fields.all.iter().map(|field| prober.content(field)).collect();
    let mut stated: Vec<Option<String>> =
        fields.all.iter().map(|field| prober.stated_name(field)).collect();
    if starts_with_a_count_of_tests(layout) {
        stated[0].get_or_insert("T".into());
    }
    fields.rename(names(&fields.all, &contents, &stated));
    contents
}

/// Adds the bounds that a field needs, and the rules on what it holds.
fn describe(hypothesis: &mut Hypothesis, field: Field, content: Content) {
    let value = Expression::name(&field.name);
    let name = Name::new(field.name);
    if field.is_open_list {
        hypothesis.bounds.push(Bounds::unknown(Form::Count(name.clone(), None).into(), 0));
    }
    match (&content, field.length) {
        (Content::Number { places }, _) => hypothesis.bounds.push(Bounds::unknown(value, *places)),
        (Content::Word(_), None) => hypothesis.bounds.push(Bounds::unknown(value.in_bars(), 0)),
        (Content::Word(_), Some(length)) => {
            hypothesis.contents.push(value.in_bars().compared(Relation::Equal, length));
        }
        (Content::Single(_), _) => {}
    }
    if let Content::Word(set) | Content::Single(set) = content {
        hypothesis.contents.push(Predicate::In { names: vec![name], set });
    }
}
