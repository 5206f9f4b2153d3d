//! A source's build: a folder with the program, and with notes that the cache keeps too.

use super::c::headers::Headers;
use super::crates::Dependencies;
use super::program::fill;
use super::tools::Tool;
use super::{BuildOptions, Program, Room, Source};
use crate::base::error::{Context, Result};
use crate::base::text::with_unix_line_ends;
use crate::run::system::message_from;
use crate::run::Pool;
use std::ffi::OsString;
use std::fs;
use std::path::PathBuf;
use std::sync::Arc;

const DIALECT_FILE: &str = "dialect";
const WARNINGS_FILE: &str = "warnings";
const OBJECTION_FILE: &str = "objection";
/// The file in which the compiler lists the headers that it read.
const RULE_FILE: &str = "headers";
/// The file that holds a fingerprint of the headers as they were at the build.
const PRINT_FILE: &str = "print";

/// A source that has been compiled, or whose syntax has been checked.
#[derive(Clone)]
pub struct Built {
    pub source: Source,
    pub options: BuildOptions,
    pub notes: Notes,
    pub(super) dependencies: Dependencies,
    pub(super) folder: PathBuf,
    pub(super) pool: Arc<Pool>,
    pub(super) tool: Arc<Tool>,
}

/// What the compiler made of a source.
#[derive(Clone, Default)]
pub struct Notes {
    pub warnings: String,
    /// The flag for the standard or edition under which the source compiled.
    pub dialect: String,
    /// What the compiler said under the first dialect, if only a later one worked.
    pub objection: String,
}

impl Built {
    /// The build as a program that is held to these limits.
    pub fn program(&self, room: Room) -> Program {
        let words = self.words(self.source.language.runtime.command);
        let stack = self.linked_stack_megabytes();
        Program::of_source(&self.pool, &self.source, &self.copy(), words, room, stack)
            .marked(self.options.marks, Some(self.source.language))
    }

    pub fn binary(&self) -> PathBuf {
        self.folder.join("Main").with_extension(std::env::consts::EXE_EXTENSION)
    }

    /// The copy of the source that the compiler reads.
    pub(super) fn copy(&self) -> PathBuf {
        self.folder.join(&self.source.file_name)
    }

    /// The build's folder with a separator at the end, as it starts the paths in messages.
    pub(super) fn prefix(&self) -> PathBuf {
        self.folder.join("")
    }

    pub(super) fn words(&self, template: &[&str]) -> Vec<OsString> {
        fill(template, &self.placeholders())
    }

    pub(super) fn placeholders(&self) -> Vec<(&'static str, OsString)> {
        let companion =
            self.source.language.runtime.companion.map(|name| self.tool.companion(name));
        vec![
            ("{tool}", self.tool.path.clone().into()),
            ("{companion}", companion.unwrap_or_default()),
            ("{folder}", self.prefix().into()),
            ("{source}", self.copy().into()),
            ("{binary}", self.binary().into()),
            ("{rule}", self.folder.join(RULE_FILE).into()),
            ("{class}", self.source.main_class.clone().unwrap_or_default().into()),
        ]
    }

    /// The stack that it was linked with, on a system where that counts.
    pub(super) fn linked_stack_megabytes(&self) -> Option<u64> {
        let megabytes = self.options.stack_megabytes;
        self.tool.stack_flag(megabytes).map(|_| megabytes)
    }

    /// Reads a file of the build. The text is empty if there is no such file.
    fn read(&self, name: &str) -> String {
        with_unix_line_ends(message_from(fs::read(self.folder.join(name)).unwrap_or_default()))
    }

    pub(super) fn writing(&self) -> String {
        format!("cannot write in {}", self.folder.display())
    }

    pub(super) fn write_notes(&self) -> Result<()> {
        for (name, text) in [
            (DIALECT_FILE, &self.notes.dialect),
            (WARNINGS_FILE, &self.notes.warnings),
            (OBJECTION_FILE, &self.notes.objection),
            (PRINT_FILE, &self.print_of_headers()),
        ] {
            fs::write(self.folder.join(name), text).context(self.writing())?;
        }
        Ok(())
    }

    /// Reads the notes of a build from the cache. Returns `None` if a header has changed since it
    /// was built.
    pub(super) fn with_its_notes(self) -> Option<Built> {
        let notes = Notes {
            warnings: self.read(WARNINGS_FILE),
            dialect: self.read(DIALECT_FILE),
            objection: self.read(OBJECTION_FILE),
        };
        (self.read(PRINT_FILE) == self.print_of_headers()).then_some(Built { notes, ..self })
    }

    pub(super) fn headers(&self) -> Headers {
        Headers::from_rule(&self.read(RULE_FILE))
    }

    fn print_of_headers(&self) -> String {
        if !self.source.language.is_c_or_cpp() {
            return String::new();
        }
        self.headers().print(&self.source, &self.options.header_folders).to_string()
    }
}
