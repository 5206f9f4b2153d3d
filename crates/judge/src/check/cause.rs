//! Why a program failed, as far as there is evidence. A wrong hint is worse than none.

use super::redirect::FileName;
use super::sanitizer::{line_in, Kind, Sighting};
use super::verdict::{Fault, Verdict};
use crate::build::{Built, Source, Syntax};
use crate::run::Run;

pub enum Cause {
    UsesFile(FileName),
    /// By the checked build, on the failing input.
    Seen(Sighting),
    Warning {
        line: usize,
        text: String,
    },
    CrashedAt(usize),
    VoidMain(usize),
    NoBreakSpace(usize),
    RecursionLimit(Option<usize>),
    StackOverflow {
        line: Option<usize>,
        megabytes: u64,
    },
    /// A module or header that is beside the source, and so not on the site.
    NeedsNeighbour(String),
    NotUtf8,
}

/// Warnings that say that something is wrong, not that it may be.
const GRAVE_WARNINGS: &str = "return-type uninitialized format= array-bounds overflow \
    aggressive-loop-optimizations div-by-zero sequence-point return-local-addr shift-count-overflow";

pub fn of_compile_error(source: &Source, message: &str) -> Vec<Cause> {
    let space = source.tokens().into_iter().find(|token| token.text == "\u{A0}");
    let space = space.map(|token| Cause::NoBreakSpace(source.line_of(token)));
    let void_main = void_main(source).filter(|_| message.contains("must return"));
    let encoding = source.is_lossy.then_some(Cause::NotUtf8);
    [space, void_main, neighbour(source, message), encoding].into_iter().flatten().collect()
}

/// `checked` is what the checked build saw on this input, where it ran to its end.
pub fn of_failure(
    built: &Built,
    (fault, run): (&Fault, &Run),
    checked: Option<Vec<Sighting>>,
    stack_megabytes: u64,
) -> Vec<Cause> {
    let (source, has_crashed) = (&built.source, fault.verdict() == Verdict::RuntimeError);
    if let Fault::BadAccess(sighting) = fault {
        return vec![Cause::Seen(sighting.clone())];
    }
    let lacks_return = |sighting: &Sighting| sighting.what.contains("no return");
    // A function that lacks a return on some path is common, and harmless if that is not taken.
    let returns_are_fine = built.dialect.contains("++")
        && checked.as_ref().is_some_and(|seen| !seen.iter().any(lacks_return));
    let mut causes: Vec<Cause> = warnings(built, returns_are_fine).take(3).collect();
    let bears = |sighting: &Sighting| {
        let is_warned_of = lacks_return(sighting) && !causes.is_empty();
        !is_warned_of && (sighting.kind != Kind::Overflow || !has_crashed)
    };
    let seen = checked.into_iter().flatten().find(bears);
    causes.extend(seen.map(Cause::Seen));

    let name = source.name();
    let mut lines = run.stderr.lines().filter_map(|text| line_in(text, &name));
    // Python lists the innermost call last, and the others first.
    let line =
        if source.language.syntax == Syntax::Python { lines.next_back() } else { lines.next() };
    let has_said = |sign: &str| run.stderr.contains(sign);
    if has_said("RecursionError") {
        causes.push(Cause::RecursionLimit(line));
    } else if ["StackOverflowError", "Maximum call stack", "overflowed its stack"]
        .into_iter()
        .any(has_said)
    {
        causes.push(Cause::StackOverflow { line, megabytes: stack_megabytes });
    } else if has_crashed {
        let void_main = void_main(source).filter(|_| matches!(fault, Fault::Exit(_)));
        causes.extend(neighbour(source, &run.stderr).or(line.map(Cause::CrashedAt)).or(void_main));
    }
    causes
}

fn warnings(built: &Built, returns_are_fine: bool) -> impl Iterator<Item = Cause> + '_ {
    built.warnings.lines().filter_map(move |text| {
        let (message, flag) = text.split_once("warning: ")?.1.strip_suffix(']')?.rsplit_once(" [-W")?;
        let bears = GRAVE_WARNINGS.split(' ').any(|grave| grave.trim_end_matches('=') == flag.trim_end_matches('='))
            && !(flag == "return-type" && (returns_are_fine || message.contains("defaults to")))
            // `long` and `long long` are alike here.
            && message.matches("long").count() != 3;
        let line = line_in(text, &built.source.file_name)?;
        bears.then(|| Cause::Warning { line, text: message.into() })
    })
}

fn void_main(source: &Source) -> Option<Cause> {
    let tokens = source.tokens();
    let pair = tokens.windows(2).find(|pair| pair[0].text == "void" && pair[1].text == "main")?;
    (source.language.syntax == Syntax::C).then(|| Cause::VoidMain(source.line_of(pair[0])))
}

/// A file beside the source that a message says is missing.
fn neighbour(source: &Source, message: &str) -> Option<Cause> {
    const MISSING: [&str; 4] =
        ["No module named", "No such file", "Cannot find module", "file not found for module"];
    let line = message.lines().find(|line| MISSING.iter().any(|sign| line.contains(sign)))?;
    let extension = source.path.extension()?.to_string_lossy();
    let words = line.split([' ', '\'', '`', ':']).filter(|word| !word.is_empty());
    let mut names = words.flat_map(|word| [word.to_string(), format!("{word}.{extension}")]);
    let is_beside =
        |name: &String| *name != source.name() && source.path.with_file_name(name).is_file();
    names.find(is_beside).map(Cause::NeedsNeighbour)
}
