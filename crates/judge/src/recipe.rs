//! How each language is compiled and run: the flags of a judge.

use crate::language::Language;
use crate::limits::Limits;
use crate::{java, text};
use std::ffi::OsString;
use std::fs;
use std::path::Path;

const PYTHON: &str = if cfg!(windows) { "python" } else { "python3" };

/// Checks the syntax, then names the real interpreter: `python3` is often a slow wrapper script,
/// whose time would count against the program on every case.
const CHECK_PYTHON: &str = "\
import sys
sys.tracebacklimit = 0
compile(open(sys.argv[1], 'rb').read(), sys.argv[1], 'exec')
sys.stdout.buffer.write(sys.executable.encode())";

macro_rules! words {
    ($($word:expr),* $(,)?) => { vec![$(OsString::from($word)),*] };
}

/// The commands that compile a file (or check its syntax) and run it.
pub struct Recipe {
    pub compile: Vec<OsString>,
    /// `None` where the source has no entry point.
    pub run: Option<Vec<OsString>>,
}

impl Recipe {
    pub fn new(
        language: Language,
        file: &Path,
        folder: &Path,
        limits: Limits,
    ) -> std::io::Result<Recipe> {
        // An absolute path cannot be mistaken for a flag.
        let file = &std::path::absolute(file)?;
        let binary = &folder.join("Main").with_extension(std::env::consts::EXE_EXTENSION);
        let gnu = |compiler: &str, dialect: &str, standard: &str| {
            words![
                compiler,
                "-O2",
                standard,
                "-DONLINE_JUDGE",
                "-DBOJ",
                "-o",
                binary,
                "-x",
                dialect,
                file,
                "-lm"
            ]
        };
        let (compile, run) = match language {
            Language::Rust => (
                words!["rustc", "--edition=2021", "-O", "--crate-name=main", "-o", binary, file],
                words![binary],
            ),
            Language::C => (gnu("gcc", "c", "-std=gnu11"), words![binary]),
            Language::Cpp => (gnu("g++", "c++", "-std=gnu++20"), words![binary]),
            Language::Java => return Recipe::java(file, folder, limits),
            Language::Python => {
                (words![PYTHON, "-I", "-c", CHECK_PYTHON, file], words![PYTHON, "-B", file])
            }
            Language::JavaScript => {
                // A copy escapes the user's package.json, which may turn `require` off.
                let extension = file.extension().unwrap_or_default().to_ascii_lowercase();
                let copy = &binary.with_extension(extension);
                fs::copy(file, copy)?;
                // Below the real stack, so that an overflow is an exception and not a crash.
                let stack = format!("--stack-size={}", limits.stack_megabytes() * 900);
                (words!["node", "--check", copy], words!["node", stack, copy])
            }
        };
        Ok(Recipe { compile, run: Some(run) })
    }

    fn java(file: &Path, folder: &Path, limits: Limits) -> std::io::Result<Recipe> {
        const NO_LITTER: &str = "-XX:-UsePerfData";
        // `javac` refuses a byte-order mark, and comments saved in another encoding.
        let bytes = fs::read(file)?;
        let source = String::from_utf8_lossy(&bytes);
        let source = text::with_unix_line_ends(text::without_bom(&source));
        let names = java::names(&source);
        let copy = folder.join(names.file);
        fs::write(&copy, source)?;

        let heap = limits.megabytes.max(32);
        let run = names.main_class.map(|class| {
            words![
                "java",
                NO_LITTER,
                "-XX:+UseSerialGC",
                // A small start keeps uncollected garbage from counting as the program's memory.
                format!("-Xms{}m", (heap / 4).min(128)),
                format!("-Xmx{heap}m"),
                format!("-Xss{}m", limits.stack_megabytes()),
                "-Dfile.encoding=UTF-8",
                "-DONLINE_JUDGE=1",
                "-cp",
                folder,
                class,
            ]
        });
        let no_litter = format!("-J{NO_LITTER}");
        let compile =
            words!["javac", no_litter, "-encoding", "UTF-8", "-cp", folder, "-d", folder, copy];
        Ok(Recipe { compile, run })
    }
}
