//! What a source needs from outside its standard library.

use super::{Built, Syntax};
use crate::base::error::Result;

/// The words after which a compiler or a runtime names a crate or package that it cannot find.
const BEFORE_A_NAME: [&str; 6] = [
    "unresolved import `",
    "can't find crate for `",
    "undeclared crate or module `",
    "unresolved module or unlinked crate `",
    "cannot find module or crate `",
    "ModuleNotFoundError: No module named '",
];
/// How GCC and Clang end the line that names such a header.
const AFTER_A_HEADER: [&str; 2] = [": No such file or directory", "' file not found"];

/// The crates, packages and headers that a message says are missing.
pub fn missing_libraries(message: &str) -> impl Iterator<Item = &str> {
    message.lines().filter_map(|line| missing_header(line).or_else(|| missing_package(line)))
}

pub fn missing_header(message: &str) -> Option<&str> {
    let start = AFTER_A_HEADER.iter().find_map(|ending| message.split_once(ending))?.0;
    Some(start.lines().next_back()?.split_once("error: ")?.1.trim_start_matches('\''))
}

fn missing_package(line: &str) -> Option<&str> {
    let rest = BEFORE_A_NAME.iter().find_map(|words| line.split_once(words))?.1;
    rest.split(['`', '\'']).next()
}

/// An import of a Python package or a use of a crate, with its line in the source.
pub struct Import {
    pub package: String,
    pub line: usize,
}

impl Built {
    pub fn crates(&self) -> impl Iterator<Item = Import> + '_ {
        let used = self.dependencies.used.iter();
        used.map(|dependency| Import { package: dependency.name.clone(), line: dependency.line })
    }

    /// The packages that a Python source imports, as its interpreter tells. Other languages have none.
    pub fn foreign_imports(&self) -> Result<Vec<Import>> {
        if self.source.language.syntax != Syntax::Python || !self.source.text.contains("import") {
            return Ok(Vec::new());
        }
        let mut arguments = self.words(&["-I", "-S", "-W", "ignore", "-c"]);
        arguments.extend([include_str!("packages.py").into(), self.copy().into()]);
        let run = self.tool.run(arguments, Vec::new())?;
        let imports = run.stdout.lines().filter_map(|text| {
            let (line, package) = text.split_once(' ')?;
            Some(Import { package: package.into(), line: line.parse().ok()? })
        });
        Ok(imports.collect())
    }
}
