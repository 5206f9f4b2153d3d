//! Makes Clang take what the sites' GCC does. Where it cannot, the machine is blamed and not the program.

use super::headers::starts_with_whole_library;
use crate::base::error::{bail, Result};
use crate::base::files::create_file;
use crate::build::error::error_with;
use crate::build::languages::c::GCC_ONLY;
use crate::build::tools::Tool;
use crate::build::{Source, Workshop};
use std::ffi::OsString;
use std::path::{Path, PathBuf};

const HELPERS_HEADER: &str = "gnu.h";
const STAND_INS: [(&str, &str); 2] = [
    (HELPERS_HEADER, include_str!("stand_in/gnu.h")),
    ("bits/stdc++.h", include_str!("stand_in/whole_library.h")),
];

/// The folder of the headers that stand in for GCC's own. It is in the cache if possible, since a
/// precompiled header needs it to stay where it is.
pub fn stand_in_folder(workshop: &Workshop) -> Result<PathBuf> {
    if let Some(folder) = workshop.cache().and_then(|cache| cache.folder_of(&STAND_INS)) {
        return Ok(folder);
    }
    let folder = workshop.pool.new_folder()?;
    for (name, text) in STAND_INS {
        create_file(&folder.join(name), text)?;
    }
    Ok(folder)
}

/// The flags that make Clang use those headers. Their folder is searched last, so a compiler that
/// has such headers uses its own.
pub fn stand_in_flags(source: &Source, folder: &Path) -> Vec<OsString> {
    let mut flags = vec!["-idirafter".into(), folder.into()];
    let uses_helpers = source.tokens().iter().any(|token| ["__gcd", "__lg"].contains(&token.text));
    if uses_helpers && source.language.is_cpp() && !starts_with_whole_library(source) {
        flags.extend(["-include".into(), folder.join(HELPERS_HEADER).into()]);
    }
    flags
}

/// Fails where Clang has refused what only GCC has.
pub fn check_compiler(message: &str, tool: &Tool) -> Result<()> {
    match error_with(message, &GCC_ONLY) {
        Some(line) if tool.is_clang() => bail!(
            "the program needs what only GCC has, and this machine's {} is Clang. Install GCC, as \
             with `brew install gcc`, and the judge will find it.\n  {line}",
            tool.name()
        ),
        _ => Ok(()),
    }
}
