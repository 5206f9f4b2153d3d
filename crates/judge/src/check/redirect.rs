//! Programs that still read `input.txt`, or write `output.txt`, as they did on the user's machine.
//!
//! The source only raises the suspicion. Such a line may be guarded in many ways, so it is a run
//! that settles it.

use crate::build::{Built, Source, Token};
use crate::run::{Ending, Run};
use std::ops::Range;

/// A string in the source that names a file.
#[derive(Clone)]
pub struct FileName {
    pub name: String,
    pub line: usize,
    pub is_written: bool,
    place: Range<usize>,
}

const ENDINGS: [&str; 6] = [".txt", ".in", ".inp", ".out", ".dat", ".ans"];
const OPENERS: &str = "open fopen freopen Open File FileReader FileInputStream readFileSync \
    ifstream ofstream fstream FileWriter FileOutputStream writeFileSync createReadStream \
    read_to_string ReadFile Create Path Paths PrintWriter PrintStream";
const WRITERS: &str = "stdout setOut ofstream FileWriter FileOutputStream writeFileSync create \
    Create \"w\" 'w' \"wt\" \"wb\"";

pub fn file_names(built: &Built) -> Vec<FileName> {
    let (source, tokens) = (&built.source, built.source.tokens());
    let is_in = |list: &str, token: &Token| list.split(' ').any(|word| word == token.text);
    let can_open = tokens.iter().any(|token| is_in(OPENERS, token));
    let named = tokens.iter().enumerate().filter_map(|(index, token)| {
        let name = token.string().filter(|name| !name.is_empty() && !name.starts_with("/dev/"))?;
        let is_opened =
            index >= 2 && tokens[index - 1].text == "(" && is_in(OPENERS, &tokens[index - 2]);
        let has_ending =
            |ending: &&str| name.len() > ending.len() && name.to_lowercase().ends_with(ending);
        if !(is_opened || can_open && ENDINGS.iter().any(has_ending)) {
            return None;
        }
        let apart = |other: &&Token| {
            !source.text[other.at.min(token.at)..other.at.max(token.at)].contains([';', '\n'])
        };
        let mut statement = tokens[index.saturating_sub(12)..].iter().take(20).filter(apart);
        Some(FileName {
            name: name.into(),
            line: source.line_of(*token),
            is_written: statement.any(|other| is_in(WRITERS, other)),
            place: token.at + 1..token.at + 1 + name.len(),
        })
    });
    let mut names: Vec<FileName> = named.collect();
    if source.language.is_native() && !names.is_empty() {
        // What the preprocessor took out is not in the binary.
        let binary = std::fs::read(built.binary()).unwrap_or_default();
        names.retain(|file| {
            let last = file.name.rsplit('\\').next().unwrap_or_default().as_bytes();
            last.len() < 4 || binary.windows(last.len()).any(|bytes| bytes == last)
        });
    }
    names
}

/// The same program with the case in place of its files, so that its logic can be judged.
pub fn served(source: &Source, names: &[FileName]) -> Source {
    let mut text = source.text.clone();
    for file in names.iter().rev() {
        let stream = if file.is_written { "/dev/stdout" } else { "/dev/stdin" };
        text.replace_range(file.place.clone(), stream);
    }
    Source::new(&source.path, source.language, text)
}

/// Whether a program needs its files, from a run as it is and one with them served. `None` where
/// these runs cannot tell.
pub fn needs_files(source: &Source, names: &[FileName], plain: &Run, served: &Run) -> Option<bool> {
    let is_silenced = plain.stdout.is_empty() && !served.stdout.is_empty();
    let lacks_file = ["No such file", "ENOENT"].iter().any(|sign| plain.stderr.contains(sign));
    // Reading `/dev/stdin` leaves no trace.
    if plain.has_read_stdin || source.tokens().iter().any(|token| token.text.contains("/dev/stdin"))
    {
        return Some(lacks_file || is_silenced && names.iter().any(|file| file.is_written));
    }
    let differs = plain.ending != served.ending || plain.stdout != served.stdout;
    (differs || lacks_file || plain.ending == Ending::Exited(0)).then_some(true)
}
