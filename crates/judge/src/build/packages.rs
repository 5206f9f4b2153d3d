//! What a source needs from outside its standard library.

use super::{Built, Message};
use crate::base::error::Result;
use std::ffi::OsString;

/// The crates, packages and headers that a message says are missing.
pub fn missing_libraries(message: &str) -> impl Iterator<Item = &str> {
    message.lines().filter_map(|line| missing_header(line).or_else(|| missing_package(line)))
}

pub fn missing_header(message: &str) -> Option<&str> {
    let start =
        Message::AfterMissingHeader.phrases().find_map(|ending| message.split_once(ending))?.0;
    Some(start.lines().next_back()?.split_once("error: ")?.1.trim_start_matches('\''))
}

fn missing_package(line: &str) -> Option<&str> {
    let rest = Message::BeforeMissingPackage.phrases().find_map(|words| line.split_once(words))?.1;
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
        let listing = self.source.language.source.import_listing;
        let Some(listing) = listing.filter(|_| self.source.text.contains("import")) else {
            return Ok(Vec::new());
        };
        let mut arguments: Vec<OsString> = listing.iter().map(OsString::from).collect();
        arguments.push(self.copy().into());
        let run = self.tool.run(arguments, Vec::new())?;
        let imports = run.stdout.lines().filter_map(|text| {
            let (line, package) = text.split_once(' ')?;
            Some(Import { package: package.into(), line: line.parse().ok()? })
        });
        Ok(imports.collect())
    }
}
