//! Finding a compiler, and telling it from any other.

use super::{Language, Program, Syntax};
use crate::base::error::{bail, Error, Result};
use crate::run::{Ending, Pool, Run, Task};
use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// Variables that change what a compiler makes.
const VARIABLES: &str = "CPATH C_INCLUDE_PATH CPLUS_INCLUDE_PATH LIBRARY_PATH GCC_EXEC_PREFIX \
    COMPILER_PATH SDKROOT JAVA_HOME RUSTC_BOOTSTRAP GOROOT GOAMD64 CGO_ENABLED";

pub struct Tool {
    pub path: OsString,
    /// Changes whenever the tool may have.
    pub identity: String,
    /// Whether the libraries for `-static` are there. macOS has none.
    pub links_statically: bool,
}

impl Tool {
    pub fn find(language: &Language, pool: &Arc<Pool>) -> Result<Tool> {
        let (tool, name) = (language.tool, language.name);
        let Some(found) = on_path(tool) else {
            bail!(
                "cannot run {tool}: it is not installed, or not on PATH; it is needed for {name}"
            );
        };
        let ask = |words: &[&str]| {
            let command = [tool].iter().chain(words).map(OsString::from).collect();
            let run = Program::compiler(pool, command, Vec::new()).run(Task::default())?;
            match run.ending {
                Ending::Exited(0) => Ok(run.stdout),
                _ => Err(out_of_order(language, &run)),
            }
        };
        let answer = if language.probe.is_empty() { String::new() } else { ask(language.probe)? };
        let path = match language.syntax {
            Syntax::Python if !answer.is_empty() => PathBuf::from(&answer),
            _ => found,
        };
        let archive = if tool == "gcc" { "libc.a" } else { "libstdc++.a" };
        let links_statically = cfg!(target_os = "linux")
            && language.syntax == Syntax::C
            && ask(&[&format!("-print-file-name={archive}")])?.starts_with('/');
        let variables: Vec<_> = VARIABLES.split(' ').map(env::var_os).collect();
        let identity =
            format!("{:?} {:?} {answer} {variables:?}", path.canonicalize(), stamp(&path));
        Ok(Tool { path: path.into(), identity, links_statically })
    }
}

pub fn out_of_order(language: &Language, run: &Run) -> Error {
    let said = format!("{}{}", run.stderr, run.stdout);
    let said: Vec<&str> = said.lines().take(12).collect();
    Error(format!("{} does not work on this machine:\n{}", language.tool, said.join("\n")))
}

/// A file's size and when it last changed.
pub fn stamp(path: &Path) -> Option<String> {
    let about = path.metadata().ok()?;
    Some(format!("{} {:?}", about.len(), about.modified().ok()?))
}

pub fn on_path(tool: &str) -> Option<PathBuf> {
    let endings: &[&str] = if cfg!(windows) { &[".exe", ".bat", ".cmd"] } else { &[""] };
    let folders = env::var_os("PATH")?;
    let mut paths = env::split_paths(&folders)
        .flat_map(|folder| endings.iter().map(move |end| folder.join(format!("{tool}{end}"))));
    std::path::absolute(paths.find(|path| path.is_file())?).ok()
}
