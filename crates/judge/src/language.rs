//! The languages that the judge compiles, and the allowance that each one gets.

use crate::error::{bail, Result};
use crate::limits::Limits;
use std::ffi::OsStr;
use std::path::Path;
use std::time::Duration;

#[derive(Clone, Copy)]
pub enum Language {
    Rust,
    C,
    Cpp,
    Java,
    Python,
    JavaScript,
}

const EXTENSIONS: [(&str, Language); 11] = [
    ("rs", Language::Rust),
    ("c", Language::C),
    ("cpp", Language::Cpp),
    ("cc", Language::Cpp),
    ("cxx", Language::Cpp),
    ("c++", Language::Cpp),
    ("java", Language::Java),
    ("py", Language::Python),
    ("js", Language::JavaScript),
    ("cjs", Language::JavaScript),
    ("mjs", Language::JavaScript),
];

impl Language {
    pub fn of_file(path: &Path) -> Result<Language> {
        let extension = path.extension().unwrap_or_default();
        match EXTENSIONS.iter().find(|(known, _)| extension.eq_ignore_ascii_case(known)) {
            Some(&(_, language)) => Ok(language),
            None => bail!(
                "cannot tell the language of {}; the endings are .{}\n\
                 To run anything else, end the line with `-- COMMAND ARGS...`.",
                path.display(),
                EXTENSIONS.map(|(known, _)| known).join(" .")
            ),
        }
    }

    /// The language that a command interprets, so that `-- pypy3 a.py` gets its allowance too.
    pub fn of_command(command: &OsStr) -> Option<Language> {
        let name = Path::new(command).file_stem()?.to_str()?;
        match name.trim_end_matches(|c: char| c.is_ascii_digit()) {
            "java" => Some(Language::Java),
            "python" | "pypy" => Some(Language::Python),
            "node" | "nodejs" => Some(Language::JavaScript),
            _ => None,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Language::Rust => "Rust",
            Language::C => "C",
            Language::Cpp => "C++",
            Language::Java => "Java",
            Language::Python => "Python",
            Language::JavaScript => "JavaScript",
        }
    }

    /// A runtime is slower and needs memory of its own, which judges make up for.
    pub fn with_allowance(self, Limits { time, megabytes }: Limits) -> Limits {
        let second = Duration::from_secs(1);
        let (time, megabytes) = match self {
            Language::Rust | Language::C | Language::Cpp => (time, megabytes),
            Language::Java => (2 * time + second, (2 * megabytes + 16).max(256)),
            Language::Python => (3 * time + 2 * second, 2 * megabytes + 32),
            Language::JavaScript => (3 * time + 2 * second, (2 * megabytes).max(256)),
        };
        Limits { time, megabytes }
    }
}
