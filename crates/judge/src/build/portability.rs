//! The sites judge with GCC on Linux. Elsewhere the judge makes up the difference where it can, and
//! where it cannot, it blames the machine.

use super::headers::starts_with_whole_library;
use super::languages::c::GCC_ONLY;
use super::rewrite::{is_lone_long, is_long_literal, widened};
use super::tools::Tool;
use super::{Language, Source, Workshop};
use crate::base::error::{bail, Result};
use crate::base::files::create_file;
use crate::run::system::{Os, OS};
use std::ffi::OsString;
use std::path::{Path, PathBuf};

const HELPERS_HEADER: &str = "gnu.h";
const STAND_INS: [(&str, &str); 2] = [
    (HELPERS_HEADER, include_str!("stand_in/gnu.h")),
    ("bits/stdc++.h", include_str!("stand_in/whole_library.h")),
];

/// It is in the cache if possible, since a precompiled header needs it to stay where it is.
pub(super) fn stand_in_folder(workshop: &Workshop) -> Result<PathBuf> {
    if let Some(folder) = workshop.cache().and_then(|cache| cache.folder_of(&STAND_INS)) {
        return Ok(folder);
    }
    let folder = workshop.pool.new_folder()?;
    for (name, text) in STAND_INS {
        create_file(&folder.join(name), text)?;
    }
    Ok(folder)
}

/// The folder is searched last, so a compiler that has such headers uses its own.
pub(super) fn stand_in_flags(source: &Source, folder: &Path) -> Vec<OsString> {
    let mut flags = vec!["-idirafter".into(), folder.into()];
    let uses_helpers = source.tokens().iter().any(|token| ["__gcd", "__lg"].contains(&token.text));
    if uses_helpers && source.language.is_cpp() && !starts_with_whole_library(source) {
        flags.extend(["-include".into(), folder.join(HELPERS_HEADER).into()]);
    }
    flags
}

/// The first line of a message that reports an error with one of these signs.
fn error_with<'a>(message: &'a str, signs: &[&str]) -> Option<&'a str> {
    let is_an_error = |line: &str| {
        ["error", "Error", "undefined reference"].iter().any(|word| line.contains(word))
    };
    message.lines().find(|line| is_an_error(line) && signs.iter().any(|sign| line.contains(sign)))
}

/// Fails where Clang has refused what only GCC has.
pub(super) fn check_compiler(message: &str, tool: &Tool) -> Result<()> {
    match error_with(message, &GCC_ONLY) {
        Some(line) if tool.is_clang() => bail!(
            "the program needs what only GCC has, and this machine's {} is Clang. Install GCC, as \
             with `brew install gcc`, and the judge will find it.\n  {line}",
            tool.name()
        ),
        _ => Ok(()),
    }
}

/// Fails where a compiler or a runtime misses what Linux has.
pub fn check_system(message: &str, language: &Language) -> Result<()> {
    match error_with(message, language.linux_only) {
        Some(line) if OS != Os::Linux => bail!(
            "the program needs what the site's Linux has, and {} does not:\n  {}",
            OS.name(),
            line.trim()
        ),
        _ => Ok(()),
    }
}

/// Where `long` has only 32 bits and the source uses one: that line, and the source with the 64 bits
/// that it has on Linux.
pub fn with_wide_longs(source: &Source) -> Option<(usize, Source)> {
    if OS != Os::Windows || !source.language.is_c_or_cpp() {
        return None;
    }
    let tokens = source.tokens();
    let first = (0..tokens.len()).find(|&index| {
        is_lone_long(&tokens[..index], &tokens[index..]) || is_long_literal(tokens[index].text)
    })?;
    let widened = Source::new(&source.path, source.language, widened(&source.text));
    Some((source.line_of(tokens[first]), widened))
}
