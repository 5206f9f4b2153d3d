//! Programs that still read `input.txt`, or write `output.txt`, as they did on the user's machine.
//!
//! A name in the program only raises the suspicion. Such a line may be guarded in many ways, so it
//! is a run that settles it.

use crate::build::{Built, Source, Token};
use crate::run::{Run, StdoutKind};
use std::ffi::OsString;
use std::fs;
use std::path::{Component, Path, PathBuf};

/// A file that a program names.
#[derive(Clone)]
pub struct FileName {
    pub name: String,
    /// The line that names the file. It is not known for a command.
    pub line: Option<usize>,
    pub is_written: bool,
    /// Whether a run can find the user's own file of that name.
    pub is_in_reach: bool,
}

/// The files that a program may use in place of its streams.
#[derive(Default)]
pub struct Files {
    pub names: Vec<FileName>,
    /// Whether the program names `/dev/stdin`. Opening that anew leaves no trace, so it may have
    /// read its input unseen.
    names_dev_stdin: bool,
}

const ENDINGS: [&str; 6] = [".txt", ".in", ".inp", ".out", ".dat", ".ans"];
/// Tokens besides a language's writers that show that a statement opens its file for writing.
const WRITING_SIGNS: [&str; 5] = ["stdout", "\"w\"", "'w'", "\"wt\"", "\"wb\""];

impl Files {
    pub fn of_source(built: &Built) -> Files {
        let tokens = built.source.tokens();
        if !tokens.iter().any(|token| is_opener(&built.source, token)) {
            return Files::default();
        }
        let mut names: Vec<FileName> = (0..tokens.len())
            .filter_map(|index| file_named_at(&built.source, &tokens, index))
            .collect();
        if built.source.language.is_native() && !names.is_empty() {
            let binary = fs::read(built.binary()).unwrap_or_default();
            names.retain(|file| file.may_be_in(&binary));
        }
        let mut strings = tokens.iter().filter_map(|token| token.string());
        Files { names, names_dev_stdin: strings.any(|text| text.ends_with("dev/stdin")) }
    }

    /// The files in the user's folder, where a command runs, that the command's own words or files
    /// name.
    pub fn of_command(words: &[OsString]) -> Files {
        let entries = fs::read_dir(".").into_iter().flatten().flatten();
        let names = entries.filter_map(|entry| entry.file_name().into_string().ok());
        let mut names: Vec<String> = names.filter(|name| is_like_an_input(name)).collect();
        if names.is_empty() {
            return Files::default();
        }
        let code = code_of(words);
        names.retain(|name| contains(&code, name));
        let files = names.into_iter().map(|name| FileName {
            name,
            line: None,
            is_written: false,
            is_in_reach: true,
        });
        Files { names: files.collect(), names_dev_stdin: contains(&code, "dev/stdin") }
    }

    /// The files that a run seems to have used, or to have missed, in place of a stream.
    pub fn suspected_in<'a>(&'a self, run: &'a Run) -> impl Iterator<Item = &'a FileName> {
        self.names.iter().filter(|file| {
            if file.is_written {
                return run.stdout_kind == StdoutKind::Output && run.stdout.is_empty();
            }
            !run.has_read_stdin && (!self.names_dev_stdin || run.stderr.contains(&file.name))
        })
    }
}

impl FileName {
    /// Whether a file of this name can be put in a run's own folder.
    pub fn stays_inside(&self) -> bool {
        let is_windows_path = self.name.contains(['\\', ':']);
        has_ending(&self.name)
            && !is_windows_path
            && Path::new(&self.name)
                .components()
                .all(|part| matches!(part, Component::Normal(_) | Component::CurDir))
    }

    /// Whether a binary may hold the file's name. What the preprocessor took out is not in it, but
    /// a short name may be inside its code.
    fn may_be_in(&self, binary: &[u8]) -> bool {
        const SHORTEST_STORED: usize = 4;
        let last = self.name.rsplit('\\').next().unwrap_or_default();
        last.len() < SHORTEST_STORED || contains(binary, last)
    }
}

/// A command's words, and the contents of the files and classes that they name.
fn code_of(words: &[OsString]) -> Vec<u8> {
    let mut pieces: Vec<Vec<u8>> =
        words.iter().map(|word| word.as_encoded_bytes().to_vec()).collect();
    for path in words.iter().map(Path::new) {
        let files = [path.to_path_buf(), path.with_added_extension("class")];
        pieces.extend(files.iter().filter(|file| file.is_file()).flat_map(fs::read));
    }
    pieces.join(&b'\n')
}

fn file_named_at(source: &Source, tokens: &[Token], index: usize) -> Option<FileName> {
    let name = tokens[index].string().filter(|name| !name.is_empty() && !name.contains("dev/"))?;
    let is_opened =
        matches!(&tokens[..index], [.., call, open] if open.text == "(" && is_opener(source, call));
    if !is_opened && !has_ending(name) {
        return None;
    }
    let path = PathBuf::from(name.replace("\\\\", "\\"));
    Some(FileName {
        name: name.into(),
        line: Some(source.line_of(tokens[index])),
        is_written: is_in_a_writing_statement(source, tokens, index),
        is_in_reach: path.is_absolute() && path.is_file(),
    })
}

fn is_in_a_writing_statement(source: &Source, tokens: &[Token], index: usize) -> bool {
    /// How far before a file's name its statement is searched, which is as far as `new
    /// PrintWriter(new BufferedWriter(...` reaches.
    const TOKENS_BEFORE: usize = 12;
    const TOKENS_IN_ALL: usize = 20;
    let at = tokens[index].at;
    tokens[index.saturating_sub(TOKENS_BEFORE)..].iter().take(TOKENS_IN_ALL).any(|other| {
        let is_writing = source.language.source.file_writers.contains(&other.text)
            || WRITING_SIGNS.contains(&other.text);
        is_writing && !source.text[other.at.min(at)..other.at.max(at)].contains([';', '\n'])
    })
}

fn is_opener(source: &Source, token: &Token) -> bool {
    let rules = &source.language.source;
    rules.file_readers.contains(&token.text) || rules.file_writers.contains(&token.text)
}

fn has_ending(name: &str) -> bool {
    ENDINGS.iter().any(|ending| name.len() > ending.len() && name.to_lowercase().ends_with(ending))
}

/// Whether a file's name is like that of an input. `a.out` is a program, and `output.txt` is what
/// one has written.
fn is_like_an_input(name: &str) -> bool {
    has_ending(name) && !name.to_lowercase().contains("out")
}

fn contains(bytes: &[u8], text: &str) -> bool {
    bytes.windows(text.len()).any(|window| window == text.as_bytes())
}
