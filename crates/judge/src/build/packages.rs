//! The packages that a Python source needs from outside the standard library.

use super::{Built, Program, Syntax};
use crate::base::error::Result;
use crate::run::Task;

/// An import, with its line in the source.
pub struct Import {
    pub package: String,
    pub line: usize,
}

impl Built {
    /// The interpreter itself tells. Other languages have none.
    pub fn foreign_imports(&self) -> Result<Vec<Import>> {
        if self.source.language.syntax != Syntax::Python || !self.source.text.contains("import") {
            return Ok(Vec::new());
        }
        let mut command = self.words("{tool} -I -S -W ignore -c");
        command.push(include_str!("packages.py").into());
        command.extend(self.words("{source}"));
        let run = Program::compiler(&self.pool, command, Vec::new()).run(Task::default())?;
        let imports = run.stdout.lines().filter_map(|text| {
            let (line, package) = text.split_once(' ')?;
            Some(Import { package: package.into(), line: line.parse().ok()? })
        });
        Ok(imports.collect())
    }
}
