//! From a source file or a command to something that runs: compiled once, in a scratch folder.

use crate::error::{bail, Context, Error, Result};
use crate::language::Language;
use crate::limits::{Limits, Overrides};
use crate::runner::{Ending, Job, Run, Runner};
use crate::{java, text};
use std::ffi::{OsStr, OsString};
use std::fs;
use std::path::{Path, PathBuf};

const COMPILER_LIMITS: Limits = Limits::new(60, 4096);
const PYTHON: &str = if cfg!(windows) { "python" } else { "python3" };

/// Checks the syntax, then names the real interpreter: `python3` is often a slow wrapper script,
/// whose time would count against the program on every case.
const CHECK_PYTHON: &str = "\
import sys
sys.tracebacklimit = 0
compile(open(sys.argv[1], 'rb').read(), sys.argv[1], 'exec')
sys.stdout.buffer.write(sys.executable.encode())";

#[derive(Clone)]
pub enum Source {
    File(PathBuf),
    /// Never empty.
    Command(Vec<OsString>),
}

/// A program that is not compiled yet, with the limits that it will run under.
pub struct Submission {
    pub source: Source,
    pub language: Option<Language>,
    pub limits: Limits,
}

/// What the compiler said.
pub struct CompileError(pub String);

pub struct Program {
    command: Vec<OsString>,
    /// Where it runs. A command keeps the user's folder, since its paths may be relative.
    folder: Option<PathBuf>,
    pub limits: Limits,
}

macro_rules! words {
    ($($word:expr),* $(,)?) => { vec![$(OsString::from($word)),*] };
}

impl Submission {
    pub fn new(source: Source, limits: Limits, overrides: Overrides) -> Result<Submission> {
        let language = match &source {
            Source::File(path) => {
                let file = fs::metadata(path).context(format!("cannot read {}", path.display()))?;
                if !file.is_file() {
                    bail!("{} is not a file", path.display());
                }
                Some(Language::of_file(path)?)
            }
            Source::Command(command) => Language::of_command(&command[0]),
        };
        let limits = language.map_or(limits, |language| language.with_allowance(limits));
        Ok(Submission { source, language, limits: overrides.apply(limits) })
    }

    pub fn compile(
        &self,
        runner: &mut Runner,
    ) -> Result<std::result::Result<Program, CompileError>> {
        let limits = self.limits;
        let (file, language) = match &self.source {
            Source::File(path) => (path, Language::of_file(path)?),
            Source::Command(command) => {
                return Ok(Ok(Program { command: command.clone(), folder: None, limits }))
            }
        };
        let folder = runner.new_folder()?;
        let recipe = Recipe::new(language, file, &folder, limits)
            .context(format!("cannot prepare {}", file.display()))?;
        let compiler = Program { command: recipe.compile, folder: None, limits: COMPILER_LIMITS };
        let run = compiler.run(runner, &[], "", 0).map_err(|cause| {
            Error(format!("{cause}; it is needed for {} programs", language.name()))
        })?;

        let mut command = match (&run.ending, recipe.run) {
            (Ending::Exited(0), Some(command)) => command,
            (Ending::Exited(0), None) => {
                return Ok(Err(CompileError("no class has a `main(String[])` method".into())))
            }
            (Ending::Exited(_), _) => return Ok(Err(CompileError(run.stderr + &run.stdout))),
            _ => bail!(
                "{} crashed or went over {COMPILER_LIMITS} on {}",
                compiler.command[0].display(),
                file.display()
            ),
        };
        if matches!(language, Language::Python) && !run.stdout.is_empty() {
            command[0] = run.stdout.into();
        }
        Ok(Ok(Program { command, folder: Some(folder), limits }))
    }
}

impl Program {
    /// Output is cut off at 16 MB, or at twice `expected_bytes` where that is more.
    pub fn run(
        &self,
        runner: &mut Runner,
        arguments: &[&OsStr],
        input: &str,
        expected_bytes: usize,
    ) -> Result<Run> {
        let arguments = arguments.iter().map(OsString::from);
        let job = Job {
            command: self.command.iter().cloned().chain(arguments).collect(),
            folder: self.folder.clone(),
            limits: self.limits,
            output_bytes: (2 * expected_bytes as u64).max(16 << 20),
        };
        runner.run(&job, input)
    }
}

/// The commands that compile a file (or check its syntax) and run it.
struct Recipe {
    compile: Vec<OsString>,
    /// `None` where the source has no entry point.
    run: Option<Vec<OsString>>,
}

impl Recipe {
    fn new(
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
