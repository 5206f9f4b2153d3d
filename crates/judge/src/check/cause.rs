//! Why a program failed, as far as there is evidence. A wrong hint is worse than none.

use super::machine::is_overflow;
use super::redirect::FileName;
use super::sanitizer::{line_in, Severity, Sighting};
use super::verdict::{Fault, Verdict};
use crate::build::{Built, Message, Source};
use crate::run::Run;

/// A mistake in the user's program, and the line that has it, where that is known.
pub struct Cause {
    pub line: Option<usize>,
    pub slip: Slip,
}

/// A kind of mistake that the judge can name in a program.
pub enum Slip {
    UsesFile(FileName),
    /// The checked build saw this on the failing input.
    Seen(Sighting),
    /// The compiler gave this warning.
    Warning(String),
    Crashes,
    VoidMain,
    NoBreakSpace,
    RecursionLimit,
    StackOverflow {
        megabytes: u64,
    },
    /// The program needs this module or header, which is beside the source and so not on the site.
    NeedsOwnFile(String),
    NotUtf8,
    NeverFlushed,
    /// The program waits for a reply to what is still in its buffer. This call would flush that.
    WaitsUnflushed(&'static str),
    NumberAsCharacter,
    MixedStreams,
    /// `cout` has cut a number to its usual precision.
    SixDigits,
    /// A comparator uses `<=`. With `<` in its place, the program passes.
    LaxComparator,
    /// A `long` has only 32 bits here. With 64, the answer is right.
    NarrowLong,
    /// The program uses a `long double`, which on this machine is only a `double`.
    NarrowLongDouble,
    ExitBeforeFlush,
}

impl Slip {
    pub fn at(self, line: impl Into<Option<usize>>) -> Cause {
        Cause { line: line.into(), slip: self }
    }
}

impl From<Sighting> for Cause {
    fn from(sighting: Sighting) -> Cause {
        Cause { line: sighting.line, slip: Slip::Seen(sighting) }
    }
}

impl From<FileName> for Cause {
    fn from(file: FileName) -> Cause {
        Cause { line: file.line, slip: Slip::UsesFile(file) }
    }
}

/// The warnings that always mean that something is wrong, and not only that it may be.
const GRAVE_WARNINGS: [&str; 8] = [
    "uninitialized",
    "array-bounds",
    "overflow",
    "aggressive-loop-optimizations",
    "div-by-zero",
    "sequence-point",
    "return-local-addr",
    "shift-count-overflow",
];
const MOST_WARNINGS: usize = 3;

/// The likely causes of a compile error.
pub fn of_compile_error(source: &Source, message: &str) -> Vec<Cause> {
    let mut causes = Vec::from_iter(no_break_space(source));
    if message.contains("must return") {
        causes.extend(void_main(source));
    }
    causes.extend(own_file(source, message));
    if source.is_lossy {
        causes.push(Slip::NotUtf8.at(None));
    }
    causes
}

/// The causes that the compiler's warnings show, and what the checked build saw on the failing
/// input, if that ran to its end.
pub fn of_checks(built: &Built, fault: &Fault, checked: Option<Vec<Sighting>>) -> Vec<Cause> {
    // A function that lacks a return on some path is common, and harmless if that is not taken. Only
    // in C++ does the checked build see it taken.
    let returns_are_fine = built.source.language.is_cpp()
        && checked.as_ref().is_some_and(|seen| !seen.iter().any(Sighting::lacks_a_return));
    let warnings =
        built.notes.warnings.lines().filter_map(|text| Warning::parse(text, &built.source));
    let grave = warnings.filter(|warning| warning.is_grave(returns_are_fine)).take(MOST_WARNINGS);
    let mut causes: Vec<Cause> =
        grave.map(|warning| Slip::Warning(warning.message.into()).at(warning.line)).collect();

    let is_warned_of = !causes.is_empty();
    let seen = checked.into_iter().flatten().find(|sighting| match sighting.severity {
        Severity::Overflow => fault.verdict() != Verdict::RuntimeError,
        Severity::OddIndex => true,
        Severity::BadAccess | Severity::Undefined => !(sighting.lacks_a_return() && is_warned_of),
    });
    causes.extend(seen.map(Cause::from));
    causes
}

/// The cause that a run's stderr and its way of ending show.
pub fn of_ending(source: &Source, fault: &Fault, run: &Run, stack_megabytes: u64) -> Option<Cause> {
    let line = innermost_line(source, &run.stderr);
    if Message::RecursionLimit.is_in(&run.stderr) {
        return Some(Slip::RecursionLimit.at(line));
    } else if is_overflow(run)
        || Message::MachineStackFull.is_in(&run.stderr)
        || Message::RuntimeStackFull.is_in(&run.stderr)
    {
        return Some(Slip::StackOverflow { megabytes: stack_megabytes }.at(line));
    }
    let crash = own_file(source, &run.stderr).or(line.map(|line| Slip::Crashes.at(line)));
    match fault {
        Fault::Exit(_) => crash.or_else(|| void_main(source)),
        Fault::Crash(_) => crash,
        _ => None,
    }
}

/// The line of the innermost call that a stack trace shows in the source.
fn innermost_line(source: &Source, trace: &str) -> Option<usize> {
    let name = source.name();
    let mut lines = trace.lines().filter_map(|text| line_in(text, &name));
    if source.language.is_innermost_call_last {
        lines.next_back()
    } else {
        lines.next()
    }
}

/// One of GCC's or Clang's warnings: `Main.cpp:3:5: warning: MESSAGE [-WFLAG]`.
struct Warning<'a> {
    line: usize,
    message: &'a str,
    flag: &'a str,
}

impl<'a> Warning<'a> {
    fn parse(text: &'a str, source: &Source) -> Option<Warning<'a>> {
        let (_place, rest) = text.split_once("warning: ")?;
        let (message, flag) = rest.strip_suffix(']')?.rsplit_once(" [-W")?;
        Some(Warning {
            line: line_in(text, &source.file_name)?,
            message,
            flag: flag.trim_end_matches('='),
        })
    }

    fn is_grave(&self, returns_are_fine: bool) -> bool {
        /// A warning about `long` for `long long` has the word "long" this often. It is harmless,
        /// since the two are alike on the sites.
        const LONGS_OF_A_HARMLESS_FORMAT: usize = 3;
        match self.flag {
            "return-type" => !returns_are_fine && !self.message.contains("defaults to"),
            "format" => self.message.matches("long").count() != LONGS_OF_A_HARMLESS_FORMAT,
            flag => GRAVE_WARNINGS.contains(&flag),
        }
    }
}

fn no_break_space(source: &Source) -> Option<Cause> {
    let space = source.tokens().into_iter().find(|token| token.text == "\u{A0}")?;
    Some(Slip::NoBreakSpace.at(source.line_of(space)))
}

fn void_main(source: &Source) -> Option<Cause> {
    let tokens = source.tokens();
    let pair = tokens.windows(2).find(|pair| pair[0].text == "void" && pair[1].text == "main")?;
    source.language.is_c_or_cpp().then(|| Slip::VoidMain.at(source.line_of(pair[0])))
}

/// A file beside the source that a message says is missing.
fn own_file(source: &Source, message: &str) -> Option<Cause> {
    let line = message.lines().find(|line| Message::MissingFile.is_in(line))?;
    let extension = source.path.extension()?.to_string_lossy();
    let words = line.split([' ', '\'', '`', ':']).filter(|word| !word.is_empty());
    let mut names = words.flat_map(|word| [word.to_string(), format!("{word}.{extension}")]);
    let name = names.find(|name| {
        !name.ends_with(&source.name()) && source.path.with_file_name(name).is_file()
    })?;
    Some(Slip::NeedsOwnFile(name).at(None))
}
