//! What a build reads besides its source, which the cache's key must hold too.

use super::{Source, Syntax};
use crate::base::text::{fingerprint, lossy};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::{env, fs};

/// With these, a source can depend on anything, and so it is never cached.
const OPEN_ENDED: [&str; 7] =
    ["include!", "include_str!", "include_bytes!", "#[path", "env!", ".incbin", "#embed"];

/// Every header of the user's that the source may include, with a print of its content. Looking
/// in all the places also notices a new header that hides an old one. `None` where there is no
/// telling.
pub fn of(source: &Source, folders: &[PathBuf]) -> Option<BTreeMap<PathBuf, u64>> {
    let mut found = BTreeMap::new();
    if OPEN_ENDED.iter().any(|sign| source.text.contains(sign)) {
        return None;
    }
    if source.language.syntax == Syntax::C {
        let variables = ["CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH"].map(env::var_os);
        let mut folders = folders.to_vec();
        folders.extend(variables.iter().flatten().flat_map(env::split_paths));
        folders.push("/usr/local/include".into());
        add(&source.text, None, &folders, &mut found)?;
    }
    Some(found)
}

fn add(
    text: &str,
    beside: Option<&Path>,
    folders: &[PathBuf],
    found: &mut BTreeMap<PathBuf, u64>,
) -> Option<()> {
    let directives = text.lines().filter_map(|line| line.trim_start().strip_prefix('#'));
    for directive in directives.map(str::trim_start) {
        if !directive.starts_with("include") && !directive.contains("__has_include(") {
            continue;
        }
        let name = directive.split(['"', '<', '>']).nth(1)?;
        for folder in beside.into_iter().chain(folders.iter().map(PathBuf::as_path)) {
            let Ok(path) = folder.join(name).canonicalize() else { continue };
            if !found.contains_key(&path) && path.is_file() {
                let header = lossy(fs::read(&path).ok()?);
                found.insert(path.clone(), fingerprint(&header));
                add(&header, path.parent(), folders, found)?;
            }
        }
    }
    Some(())
}

pub const WHOLE_LIBRARY: &str = "#include<bits/stdc++.h>";

/// Only where that header comes before all else is a precompiled copy of it just the same.
pub fn starts_with_whole_library(source: &Source) -> bool {
    let start: String = source.tokens().iter().take(11).map(|token| token.text).collect();
    source.language.syntax == Syntax::C && start == WHOLE_LIBRARY
}
