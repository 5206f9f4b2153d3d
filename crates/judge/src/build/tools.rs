//! Finding a compiler, telling it from any other, and learning which flags it takes.

use super::cache::{stamp, Cache};
use super::languages::build_variables;
use super::languages::row::{Compiler, Probe, Template};
use super::program::fill;
use super::{Language, Program};
use crate::base::error::{bail, Error, Result};
use crate::run::system::{may_be_a_stub, on_path, real_path, Os, OS};
use crate::run::{Ending, Pool, Run, Task};
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{env, fs};

/// How many lines are shown of what a broken tool says.
const SHOWN_LINES: usize = 12;

/// A language's compiler or interpreter, as this machine has it.
pub struct Tool {
    pub path: PathBuf,
    /// The arguments that the user's `CXX` or `CC` has after the command.
    own_arguments: Vec<OsString>,
    version: String,
    /// A text that changes whenever the tool or its settings may have.
    pub identity: String,
    /// Whether the libraries for `-static` are there. macOS has none.
    pub links_statically: bool,
    compiler: &'static Compiler,
    pool: Arc<Pool>,
}

impl Tool {
    /// Whether a language's tool is surely installed, as far as that shows without running it.
    pub fn is_in_sight(language: &Language) -> bool {
        let mut paths = language.compiler.names.iter().filter_map(|name| on_path(name.as_ref()));
        paths.any(|path| !may_be_a_stub(&path))
    }

    pub fn find(language: &'static Language, pool: &Arc<Pool>) -> Result<Tool> {
        let compiler = &language.compiler;
        if let Some((variable, words)) = users_choice(compiler) {
            let Some(path) = on_path(&words[0]) else {
                bail!(
                    "cannot run {}, which {variable} names; it is needed for {}",
                    words[0].display(),
                    language.name
                );
            };
            return Tool::probe(compiler, path, words[1..].to_vec(), pool);
        }
        let usual = Tool::first_that_works(language, pool);
        // Apple's g++ is Clang, and Homebrew's is called g++-15.
        if language.is_c_or_cpp() && !usual.as_ref().is_ok_and(|tool| !tool.is_clang()) {
            if let Some(Ok(gcc)) = newest_numbered(compiler.names[0])
                .map(|path| Tool::probe(compiler, path, Vec::new(), pool))
            {
                return Ok(gcc);
            }
        }
        usual
    }

    fn first_that_works(language: &'static Language, pool: &Arc<Pool>) -> Result<Tool> {
        let compiler = &language.compiler;
        let mut first_fault = None;
        for path in compiler.names.iter().filter_map(|name| on_path(name.as_ref())) {
            match Tool::probe(compiler, path, Vec::new(), pool) {
                Ok(tool) => return Ok(tool),
                Err(fault) => first_fault = first_fault.or(Some(fault)),
            }
        }
        Err(first_fault.unwrap_or(Error(format!(
            "cannot run {}: it is not installed, or not on PATH; it is needed for {}",
            compiler.names[0], language.name
        ))))
    }

    fn probe(
        compiler: &'static Compiler,
        path: PathBuf,
        own_arguments: Vec<OsString>,
        pool: &Arc<Pool>,
    ) -> Result<Tool> {
        let mut tool = Tool {
            path,
            own_arguments,
            version: String::new(),
            identity: String::new(),
            links_statically: false,
            compiler,
            pool: pool.clone(),
        };
        match compiler.probe {
            Probe::Nothing => {}
            Probe::Version(question) => tool.version = tool.ask(question)?,
            Probe::RealPath(question) => {
                let answer = tool.ask(question)?;
                if !answer.is_empty() {
                    tool.path = answer.into();
                }
            }
        }
        tool.links_statically = tool.has_static_library()?;
        let file = (real_path(&tool.path).ok(), stamp(&tool.path));
        let settings = (&tool.own_arguments, Vec::from_iter(build_variables().map(env::var_os)));
        tool.identity = format!("{file:?} {} {settings:?}", tool.version);
        Ok(tool)
    }

    /// Whether the library for static linking is installed. GCC prints a library's bare name if it
    /// has no such file.
    fn has_static_library(&self) -> Result<bool> {
        match self.compiler.static_library {
            Some(library) if OS != Os::Mac && !self.is_clang() => {
                let place = self.ask(&[&format!("-print-file-name={library}")])?;
                Ok(Path::new(place.trim()).has_root())
            }
            _ => Ok(false),
        }
    }

    fn ask(&self, question: &[&str]) -> Result<String> {
        let run = self.run(fill(question, &[]), Vec::new())?;
        if !run.has_succeeded() {
            return Err(self.out_of_order(&run));
        }
        Ok(run.stdout)
    }

    /// Runs the tool. `variables` are more environment variables, each as `NAME=value`.
    pub fn run(&self, arguments: Vec<OsString>, variables: Vec<String>) -> Result<Run> {
        let own = self.compiler.environment.iter().map(ToString::to_string);
        let variables = own.chain(variables).collect();
        Program::compiler(&self.pool, self.command(arguments), variables).run(Task::default())
    }

    pub fn command(&self, arguments: Vec<OsString>) -> Vec<OsString> {
        [vec![self.path.clone().into()], self.own_arguments.clone(), arguments].concat()
    }

    pub fn name(&self) -> String {
        self.path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
    }

    pub fn is_clang(&self) -> bool {
        self.version.contains("clang")
    }

    pub fn out_of_order(&self, run: &Run) -> Error {
        let said = format!("{}{}", run.stderr, run.stdout);
        let said: Vec<&str> = said.lines().take(SHOWN_LINES).collect();
        Error(format!("{} does not work on this machine:\n{}", self.name(), said.join("\n")))
    }

    /// A command that comes with the tool, such as the `java` of a `javac`. Failing that, it is the
    /// one on PATH.
    pub fn companion(&self, name: &str) -> OsString {
        let file = Path::new(name).with_extension(env::consts::EXE_EXTENSION);
        let places = real_path(&self.path).into_iter().chain([self.path.clone()]);
        let mut beside = places.map(|path| path.with_file_name(&file));
        beside.find(|path| path.is_file()).map_or(name.into(), OsString::from)
    }

    /// The flag that gives a program its stack, where that is the linker's to do.
    pub fn stack_flag(&self, megabytes: u64) -> Option<OsString> {
        stack_flag(self.compiler, OS, &self.version, megabytes)
    }

    /// Whether this version of the tool knows a flag. The cache spares asking again.
    pub fn takes(&self, flag: &str, cache: Option<&Cache>) -> Result<bool> {
        let Some(test) = self.compiler.flag_test else { return Ok(true) };
        let key = format!("{} takes {flag}", self.identity);
        if let Some(answer) = cache.and_then(|cache| cache.kept_texts(key.as_bytes())) {
            return Ok(answer == ["true"]);
        }
        let Some(answer) = self.test_flag(flag, test)? else { return Ok(false) };
        if let Some(cache) = cache {
            cache.keep_texts(key.as_bytes(), &[&answer.to_string()]);
        }
        Ok(answer)
    }

    /// Tries a flag on the tool. Returns `None` if that failed without naming the flag, which may
    /// have been the machine's doing.
    fn test_flag(&self, flag: &str, test: Template) -> Result<Option<bool>> {
        let run = self.run(fill(&[&[flag], test].concat(), &[]), Vec::new())?;
        let is_named = flag.split('=').any(|part| !part.is_empty() && run.stderr.contains(part));
        Ok(match run.ending {
            Ending::Exited(0) => Some(true),
            Ending::Exited(_) if is_named => Some(false),
            _ => None,
        })
    }
}

/// The variable by which the user has named a compiler, and its words. As for `make`, it may hold
/// arguments, unless all of it is a path.
fn users_choice(compiler: &Compiler) -> Option<(&'static str, Vec<OsString>)> {
    let variable = compiler.variable?;
    let value = env::var_os(variable)?;
    if Path::new(&value).is_file() {
        return Some((variable, vec![value]));
    }
    let words: Vec<OsString> = value.to_str()?.split_whitespace().map(OsString::from).collect();
    (!words.is_empty()).then_some((variable, words))
}

/// The `NAME-N` on PATH with the highest N.
fn newest_numbered(name: &str) -> Option<PathBuf> {
    let folders = env::var_os("PATH")?;
    let entries = env::split_paths(&folders).flat_map(fs::read_dir).flatten().flatten();
    let versions = entries.filter_map(|entry| {
        entry
            .path()
            .file_stem()?
            .to_str()?
            .strip_prefix(name)?
            .strip_prefix('-')?
            .parse::<u32>()
            .ok()
    });
    on_path(format!("{name}-{}", versions.max()?).as_ref())
}

fn stack_flag(compiler: &Compiler, os: Os, version: &str, megabytes: u64) -> Option<OsString> {
    let flags = compiler.stack_flags.as_ref()?;
    let template = match os {
        Os::Linux => return None,
        Os::Mac => flags.apple,
        Os::Windows if version.contains("msvc") => flags.msvc,
        Os::Windows => flags.mingw,
    };
    // Apple's linker reads any number as hexadecimal.
    let size = format!("{:#x}", megabytes << 20);
    fill(&[template], &[("{hexadecimal}", size.into())]).pop()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_linker_is_told_the_stack_in_its_own_way() {
        for (file, os, version, flag) in [
            ("a.cpp", Os::Linux, "g++", None),
            ("a.cpp", Os::Mac, "Apple clang", Some("-Wl,-stack_size,0x20000000")),
            ("a.rs", Os::Mac, "", Some("-Clink-arg=-Wl,-stack_size,0x20000000")),
            (
                "a.rs",
                Os::Windows,
                "host: x86_64-pc-windows-gnu",
                Some("-Clink-arg=-Wl,--stack,0x20000000"),
            ),
            ("a.c", Os::Windows, "Target: x86_64-pc-windows-msvc", Some("-Wl,/STACK:0x20000000")),
            ("a.go", Os::Mac, "", None),
        ] {
            let compiler = &Language::of_file(Path::new(file)).unwrap().compiler;
            assert_eq!(stack_flag(compiler, os, version, 512), flag.map(OsString::from), "{file}");
        }
    }
}
