//! Reduces a failing input until no step finds a smaller or simpler one that still fails.
//!
//! A step only proposes inputs. The validator decides which are inputs at all, so a step may guess.

mod chance;
mod items;
mod text;
mod values;

use super::format::{Format, Input};
use super::IsValid;
use crate::base::runs;
use crate::base::Step;
use std::ops::Range;
use std::sync::Arc;

/// Steps for a format that is known only from examples: the failing input and some others.
pub fn general_steps(failing: &str, others: &[String], is_valid: IsValid) -> Vec<Step> {
    let examples: Vec<&str> = others.iter().map(String::as_str).chain([failing]).collect();
    let format = Arc::new(Format::learn(&examples, is_valid));
    let passes: [fn(&mut Pass); 12] = [
        items::fewer_tests,
        items::fewer_items,
        text::fewer_letters,
        values::plainer_fields,
        chance::tiny,
        values::lower_equal_numbers,
        values::lower_numbers,
        text::fewer_lines,
        text::fewer_words,
        values::plainer_letters,
        chance::shaken,
        values::lowest_numbers,
    ];
    let step = |pass: fn(&mut Pass)| -> Step {
        let format = format.clone();
        Box::new(move |text, from, count| {
            let input = format.layout.parse(text).unwrap_or(Input(Vec::new()));
            let wanted = Wanted { place: 0, from, count, proposals: Vec::new() };
            let mut state = Pass { text, format: &format, input: &input, wanted };
            pass(&mut state);
            state.wanted.proposals
        })
    };
    passes.into_iter().map(step).collect()
}

/// What a pass works on. It lists all its proposals, of which only those that are wanted are made.
struct Pass<'a> {
    text: &'a str,
    format: &'a Format,
    /// With no tests where the text no longer has the layout.
    input: &'a Input<'a>,
    wanted: Wanted,
}

struct Wanted {
    place: usize,
    from: usize,
    count: usize,
    proposals: Vec<(usize, String)>,
}

impl<'a> Pass<'a> {
    /// Only what is shorter counts, or as long and earlier in the alphabet, so shrinking ends.
    fn offer(&mut self, make: impl FnOnce() -> Option<String>) {
        let Wanted { place, from, count, proposals } = &mut self.wanted;
        if *place >= *from && proposals.len() < *count {
            // A dot is the plainest of all, as it is in a grid.
            let rank = |byte: u8| if byte == b'.' { 0 } else { byte };
            let is_smaller = |new: &String| {
                let by_letters = || new.bytes().map(rank).cmp(self.text.bytes().map(rank));
                new.len().cmp(&self.text.len()).then_with(by_letters).is_lt()
            };
            proposals.extend(make().filter(is_smaller).map(|new| (*place, new)));
        }
        *place += 1;
    }

    fn edit(&mut self, change: impl FnOnce(&mut Input<'a>) -> Option<()>) {
        let (input, layout) = (self.input, &self.format.layout);
        self.offer(|| {
            let mut input = input.clone();
            change(&mut input).map(|()| layout.render(&input))
        });
    }
}

/// As `runs`, but where that would be thousands, only the long ones and those at the two ends.
fn some_runs(count: usize) -> Vec<Range<usize>> {
    if count <= 256 {
        return runs(count).collect();
    }
    let sizes = std::iter::successors(Some(count / 32), |&size| (size > 1).then_some(size / 2));
    let ends = sizes.flat_map(|size| [count - size..count, 0..size]);
    runs(count).take_while(|run| run.start > 0 || 32 * run.len() > count).chain(ends).collect()
}
