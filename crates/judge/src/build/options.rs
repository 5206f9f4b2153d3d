//! How one source is to be built, apart from what its language says.

use super::Language;
use crate::base::limits::MOST_STACK_MEGABYTES;
use std::path::PathBuf;

/// What a build is for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Purpose {
    /// The build is timed, or works out answers, so it is optimised as a site does it.
    Speed,
    /// The build is a part of a problem that does little work. It is compiled in a third of the
    /// time, mostly by leaving out the parts of testlib that it does not use.
    LightWork,
    /// The build checks its memory accesses and its arithmetic as it runs.
    Checking,
}

/// All that decides a build, besides its source and its compiler.
#[derive(Clone, Debug)]
pub struct BuildOptions {
    pub purpose: Purpose,
    /// Whether it is built as its author would at home, with debug prints and assertions on.
    pub is_local: bool,
    /// The flags for a standard or an edition, which are tried in turn.
    pub dialects: Vec<String>,
    /// A flag that holds the compiler to a site's old version. It is tried before the dialects, but
    /// its complaints are never shown as a compile error.
    pub old_version: Option<String>,
    /// The site's own flags for the compiler.
    pub flags: Vec<String>,
    /// More of the site's flags, which are left out where the compiler does not know them.
    pub optional_flags: &'static [&'static str],
    /// The names, such as `ONLINE_JUDGE`, that tell a program which site it is on.
    pub marks: &'static [&'static str],
    /// The size of the program's stack. Outside Linux, that is fixed when the program is linked.
    pub stack_megabytes: u64,
    /// The folders to search for headers. Only a local build and a part of a problem have any,
    /// since a site builds a program alone.
    pub header_folders: Vec<PathBuf>,
    /// The other files of a part that is a whole folder. They are put beside the source's copy.
    pub other_files: Vec<OtherFile>,
}

/// One more file of a program.
#[derive(Clone, Debug, Hash)]
pub struct OtherFile {
    pub name: String,
    pub text: String,
}

impl BuildOptions {
    /// The default options for a language. They try all of its dialects, the `preferred` ones
    /// first.
    pub fn new(language: &Language, preferred: &[&str]) -> BuildOptions {
        let mut dialects: Vec<String> = Vec::new();
        for dialect in [preferred, language.dialects.usual, language.dialects.rare].concat() {
            if !dialects.iter().any(|earlier| earlier == dialect) {
                dialects.push(dialect.into());
            }
        }
        BuildOptions {
            purpose: Purpose::Speed,
            is_local: false,
            dialects,
            old_version: None,
            flags: Vec::new(),
            optional_flags: &[],
            marks: &[],
            stack_megabytes: MOST_STACK_MEGABYTES,
            header_folders: Vec::new(),
            other_files: Vec::new(),
        }
    }

    /// These options, with no dialect to try but this one.
    pub fn only(&self, dialect: &str) -> BuildOptions {
        BuildOptions { dialects: vec![dialect.into()], old_version: None, ..self.clone() }
    }
}
