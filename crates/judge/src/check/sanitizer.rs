//! Reads what a checked build reports: the sanitizers of C and C++, and Rust's overflow checks.

use crate::base::limits::Limits;
use crate::build::{Built, Message, Program, Source};
use crate::run::Run;
use std::iter::once;
use std::time::Duration;

/// One error that the checked build reported, and its line in the user's file.
#[derive(Clone, PartialEq)]
pub struct Sighting {
    pub severity: Severity,
    pub line: Option<usize>,
    pub what: String,
}

impl Sighting {
    pub fn lacks_a_return(&self) -> bool {
        self.what == NO_RETURN
    }
}

const NO_RETURN: &str = "this function ends with no return";

/// How much an error that the checked build saw says against a program, from the gravest on.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Severity {
    /// An access to memory that is wrong whatever the output.
    BadAccess,
    /// Undefined behaviour that explains a crash, such as a null pointer or a division by zero.
    Undefined,
    /// An index out of its bounds, which may still be inside the whole array.
    OddIndex,
    /// An arithmetic overflow. Programs wrap on purpose, so this only ever explains a failure.
    Overflow,
}

const OPTIONS: &str = "ASAN_OPTIONS=detect_leaks=0:alloc_dealloc_mismatch=0:print_legend=0:\
    new_delete_type_mismatch=0:detect_stack_use_after_return=0:allocator_may_return_null=1:\
    verify_asan_link_order=0";

/// The phrases of a sanitizer's report, each with its severity, and with plainer words where the
/// report's are obscure.
const SIGNS: [(&str, Severity, &str); 17] = [
    ("out of bounds for type", Severity::OddIndex, ""),
    ("with insufficient space", Severity::BadAccess, "an access outside an array"),
    ("container-overflow", Severity::BadAccess, "an access past a vector's size"),
    ("global-buffer-overflow", Severity::BadAccess, "an access outside a global array"),
    ("heap-buffer-overflow", Severity::BadAccess, "an access outside a vector or allocated array"),
    ("stack-buffer-", Severity::BadAccess, "an access outside a local array"),
    ("heap-use-after-free", Severity::BadAccess, "an access to memory that was freed or has moved"),
    ("double-free", Severity::BadAccess, "memory that is freed twice"),
    ("member access within null", Severity::Undefined, "a null pointer"),
    ("load of null", Severity::Undefined, "a read through a null pointer"),
    ("store to null", Severity::Undefined, "a write through a null pointer"),
    ("SEGV on unknown", Severity::Undefined, "an access far outside any array"),
    ("division by zero", Severity::Undefined, ""),
    ("without returning a value", Severity::Undefined, NO_RETURN),
    ("signed integer overflow", Severity::Overflow, ""),
    ("shift exponent", Severity::Overflow, ""),
    (" with overflow", Severity::Overflow, ""),
];

/// A checked build, ready to run.
pub struct Checked {
    pub program: Program,
    source: Source,
}

impl Checked {
    /// Prepares a checked build to run. `limits` are those of the plain build, and this one gets
    /// more.
    pub fn new(built: &Built, limits: Limits) -> Checked {
        /// The extra memory for AddressSanitizer's own tables, besides the guards that it puts
        /// around all data.
        const OWN_MEGABYTES: u64 = 512;
        let time = limits.time.max(Duration::from_secs(1)) * 3 / 2;
        let limits = Limits { time, megabytes: 3 * limits.megabytes + OWN_MEGABYTES };
        let program = built.program(limits.into());
        Checked {
            program: program.with_variable(OPTIONS).with_variable("RUST_BACKTRACE=1"),
            source: built.source.clone(),
        }
    }

    /// The errors that the checked build saw in a run. Returns `None` if it did not get far enough
    /// to tell.
    pub fn sightings_in(&self, run: &Run) -> Option<Vec<Sighting>> {
        let seen = sightings(&run.stderr, &self.source);
        (run.has_succeeded() || !seen.is_empty()).then_some(seen)
    }
}

/// Reads the errors from a checked build's stderr: the gravest first, and otherwise in the order in
/// which they happened.
fn sightings(stderr: &str, source: &Source) -> Vec<Sighting> {
    let lines: Vec<&str> = stderr.lines().collect();
    let mut found: Vec<Sighting> = Vec::new();
    for index in 0..lines.len() {
        let Some(mut sighting) = sighting_at(&lines, index, source) else { continue };
        // Of two reports of one access, that of its index says more.
        let is_its_index = |last: &mut Sighting| {
            sighting.severity == Severity::BadAccess
                && last.severity == Severity::OddIndex
                && last.line == sighting.line
        };
        if let Some(index) = found.pop_if(is_its_index) {
            sighting.what = index.what;
        }
        found.push(sighting);
    }
    found.sort_by_key(|sighting| sighting.severity);
    found
}

fn sighting_at(lines: &[&str], index: usize, source: &Source) -> Option<Sighting> {
    let text = lines[index];
    // A program's own prints must not be taken for a report.
    let (report, around) = match text.split_once("runtime error: ") {
        Some((_, report)) => (report, &lines[index..=index]),
        None if text.contains("==ERROR: ") => (text, &lines[index..]),
        None if text.starts_with("attempt to ") => (text, &lines[index.saturating_sub(1)..]),
        None => return None,
    };
    let &(_, mut severity, name) = SIGNS.iter().find(|(sign, ..)| report.contains(sign))?;
    if report.contains("insufficient space") && !report.starts_with(['l', 's']) {
        return None; // Neither a load nor a store, but a cast or a reference.
    }
    // The name of a file of Rust's own library may end as the user's does.
    let mut places = around.iter().filter(|text| !text.contains("/rustc/"));
    let line = places.find_map(|text| line_in(text, &source.name()));
    if severity == Severity::OddIndex {
        match Subscript::at(text, source) {
            Some(Subscript::Address) => return None,
            // No sanitizer is sure to see an access before an array's start.
            Some(Subscript::First) if report.starts_with("index -") => {
                severity = Severity::BadAccess
            }
            _ => {}
        }
    }
    Some(Sighting { severity, line, what: if name.is_empty() { report } else { name }.into() })
}

/// What an index in the source is used for.
enum Subscript {
    /// The index only computes an address, as in `&a[i]`.
    Address,
    /// The `i` of `a[i]` or `a[i][j]`.
    First,
    /// The `j` of `a[i][j]`, which may lead into another row.
    Later,
}

impl Subscript {
    /// Finds the index that a report is about. The report has the line and the column of the
    /// closing bracket, unless a macro hides that.
    fn at(report: &str, source: &Source) -> Option<Subscript> {
        let mut place = report.split_once(&source.name())?.1.split(':').skip(1);
        let line: usize = place.next()?.parse().ok()?;
        let column: usize = place.next()?.parse().ok()?;
        let mut code = source.text.lines().nth(line.checked_sub(1)?)?.get(..column)?;
        let mut subscripts = 0;
        while code.ends_with(']') {
            let mut depth = 0;
            let opening = code.bytes().rposition(|byte| {
                depth += i32::from(byte == b']') - i32::from(byte == b'[');
                depth == 0
            })?;
            code = code[..opening].trim_end();
            subscripts += 1;
        }
        let before_name = code.trim_end_matches(|c: char| c.is_alphanumeric() || "_.".contains(c));
        let before_ampersand = before_name.trim_end_matches([' ', '(']).strip_suffix('&');
        match subscripts {
            0 => None,
            _ if before_ampersand
                .is_some_and(|code| code.trim_end().ends_with(['(', ',', '='])) =>
            {
                Some(Subscript::Address)
            }
            1 => Some(Subscript::First),
            _ => Some(Subscript::Later),
        }
    }
}

/// The line number that a message gives for this file, as in `file:12`.
pub fn line_in(text: &str, file: &str) -> Option<usize> {
    let rest = text.split_once(file)?.1;
    let rest = once(":")
        .chain(Message::BeforeLineNumber.phrases())
        .find_map(|sign| rest.strip_prefix(sign))?;
    rest.split(|c: char| !c.is_ascii_digit()).next()?.parse().ok()
}
