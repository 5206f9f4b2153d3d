//! Inputs, outputs, dialogues and stderr, cut to fit a report.

use super::console::{cut, fitting, DOTS};
use crate::base::text::counted;
use crate::run::{Run, StdoutKind};
use crate::trial::Failure;
use std::ops::Range;

/// An input of up to this many lines is shown whole. Of a larger one, a glimpse will do.
pub const MOST_LINES: usize = 40;
pub const GLIMPSE: Range<usize> = 0..4;

/// How many lines of an output are shown.
const OUTPUT_LINES: usize = 10;
/// How many of an output's lines that are shown come before a late difference.
const LINES_BEFORE: usize = 4;

/// How many lines are shown from the start of a long dialogue.
const FIRST_DIALOGUE_LINES: usize = 10;
/// How many lines are shown from the end of a long dialogue.
const LAST_DIALOGUE_LINES: usize = 14;

/// How many lines are shown from the start of stderr. Java, Node and Rust name a crash's cause
/// there, and Python at the end.
const FIRST_ERROR_LINES: usize = 5;
const LAST_ERROR_LINES: usize = 4;
const PIECES_OF_A_LONG_LINE: usize = 3;

/// How much of a stream to show.
#[derive(Clone, Copy, PartialEq)]
pub enum Amount {
    Brief,
    Whole,
}

/// Some lines of a text, cut to a width.
pub fn lines(text: &str, range: Range<usize>, width: usize) -> String {
    let count = text.trim_ascii_end().lines().count();
    if count == 0 {
        return "(nothing)\n".to_string();
    }
    let mut shown = String::new();
    if range.start > 0 {
        shown += &format!("({} before)\n", counted(range.start.min(count), "line"));
    }
    for line in text.lines().take(range.end.min(count)).skip(range.start) {
        shown += &(cut(&printable(line, width), width) + "\n");
    }
    if count > range.end {
        shown += &format!("({} more)\n", counted(count - range.end, "line"));
    }
    shown
}

/// Whether an input can be shown as it is.
pub fn fits(input: &str, width: usize) -> bool {
    input.lines().count() <= MOST_LINES && input.lines().all(|line| line.len() <= width)
}

/// What a program and its interactor said, cut in the middle where that is long.
pub fn dialogue(run: &Run, amount: Amount, width: usize) -> String {
    if run.stdout_kind == StdoutKind::Unrecorded {
        return "The dialogue was too long to record as it ran.\n".into();
    }
    let count = run.stdout.lines().count();
    let is_cut = amount == Amount::Brief && count > FIRST_DIALOGUE_LINES + LAST_DIALOGUE_LINES + 1;
    let middle = if is_cut { FIRST_DIALOGUE_LINES..count - LAST_DIALOGUE_LINES } else { 0..0 };
    let mut shown = String::from("Dialogue (> the program, < the interactor):\n");
    for (place, line) in run.stdout.lines().enumerate() {
        if !middle.contains(&place) {
            shown += &(cut(&printable(line, width), width) + "\n");
        } else if place == middle.start {
            shown += &format!("({} left out)\n", counted(middle.len(), "line"));
        }
    }
    shown + if count == 0 { "(nothing)\n" } else { "" }
}

/// The expected and the actual output around their first difference, or else the dialogue.
pub fn outputs(failure: &Failure, amount: Amount, width: usize) -> String {
    if failure.run.stdout_kind != StdoutKind::Output {
        return dialogue(&failure.run, amount, width);
    }
    let difference = failure.fault.difference();
    let actual_line = difference.map_or(0, |difference| difference.actual.line);
    let actual = lines(&failure.run.stdout, around(actual_line), width);
    let Some(answer) = &failure.answer else { return format!("Output:\n{actual}") };
    let expected_line = difference.map_or(0, |difference| difference.expected.line);
    format!("Expected:\n{}Actual:\n{actual}", lines(answer, around(expected_line), width))
}

fn around(line: usize) -> Range<usize> {
    let first = if line < OUTPUT_LINES { 0 } else { line - LINES_BEFORE };
    first..first + OUTPUT_LINES
}

/// An excerpt of a program's stderr. It is empty where the program said nothing.
pub fn stderr(text: &str, amount: Amount, width: usize) -> String {
    let mut lines: Vec<&str> = text.trim_ascii().lines().collect();
    if lines.is_empty() {
        return String::new();
    } else if amount == Amount::Brief && lines.len() > FIRST_ERROR_LINES + 1 + LAST_ERROR_LINES {
        lines.splice(FIRST_ERROR_LINES..lines.len() - LAST_ERROR_LINES, [DOTS]);
    }
    let most_pieces = if amount == Amount::Brief { PIECES_OF_A_LONG_LINE } else { usize::MAX };
    let mut shown = String::from("Stderr:\n");
    for line in lines {
        let line = printable(line, most_pieces.saturating_mul(width));
        for piece in pieces(&line, width).into_iter().take(most_pieces) {
            shown += &format!("{}\n", piece.trim_end());
        }
    }
    shown
}

/// A line in as many pieces as it takes, broken at a space where there is one near the end.
fn pieces(mut rest: &str, width: usize) -> Vec<&str> {
    let mut pieces = Vec::new();
    while fitting(rest, width).len() < rest.len() {
        let head = fitting(rest, width - DOTS.len());
        let space = head.rfind(' ').filter(|&at| at > width / 2);
        let (piece, after) = rest.split_at(space.map_or(head.len(), |at| at + 1));
        pieces.push(piece);
        rest = after;
    }
    pieces.push(rest);
    pieces
}

/// The first letters of a line, with nothing that could disturb a terminal.
fn printable(line: &str, most: usize) -> String {
    let mut shown = String::new();
    for letter in line.chars().take(most.saturating_add(1)) {
        match letter {
            '\t' => shown += "    ",
            _ if letter.is_control() => shown.extend(letter.escape_debug()),
            _ => shown.push(letter),
        }
    }
    shown
}
