//! Finds the stored cases in a folder, under the names that people and sites give them.

use super::pairing::{classify, Side};
use crate::base::error::{Context, Result};
use crate::base::text::natural_order;
use crate::problem::{Stored, StoredCase};
use std::collections::{BTreeMap, HashSet};
use std::fs;
use std::path::{Path, PathBuf};

/// A file or a folder, with its own name.
#[derive(Clone)]
pub(super) struct Named {
    pub name: String,
    pub path: PathBuf,
}

/// The cases in a folder and the folders in it, with `2` before `10`.
pub fn list(folder: &Path) -> Result<Stored> {
    let mut files = Vec::new();
    walk(folder, "", &mut HashSet::new(), &mut files)
        .context(format!("cannot read the cases in {}", folder.display()))?;
    Ok(among(files))
}

/// Pairs files up by their names.
pub(super) fn among(mut files: Vec<Named>) -> Stored {
    files.sort_by(|a, b| a.name.cmp(&b.name));
    let mut inputs = Vec::new();
    let mut answers: BTreeMap<String, Vec<PathBuf>> = BTreeMap::new();
    for file in files {
        match classify(&file.name) {
            Some((Side::Input, key)) => inputs.push((key, file)),
            Some((Side::Answer, key)) => answers.entry(key).or_default().push(file.path),
            None => {}
        }
    }
    let cases = inputs.iter().map(|(key, file)| StoredCase {
        name: without_ending(&file.name).into(),
        path: file.path.clone(),
        answers: answers.get(key).cloned().unwrap_or_default(),
        maker: None,
        jury: None,
    });
    let mut cases: Vec<StoredCase> = cases.collect();
    cases.sort_by_cached_key(|case| natural_order(&case.name));
    for (key, _) in &inputs {
        answers.remove(key);
    }
    // `a.out` is what a C compiler leaves.
    let strays = answers.into_values().flatten().filter(|path| !path.ends_with("a.out"));
    Stored { cases, strays: strays.collect() }
}

fn without_ending(name: &str) -> &str {
    let lower = name.to_ascii_lowercase();
    let ending = [".in.txt", ".in", ".txt"].into_iter().find(|ending| lower.ends_with(ending));
    &name[..name.len() - ending.map_or(0, str::len)]
}

/// Collects the files below a folder. Hidden files, FIFOs and the like, and build folders are
/// passed over.
fn walk(
    folder: &Path,
    prefix: &str,
    seen: &mut HashSet<PathBuf>,
    files: &mut Vec<Named>,
) -> std::io::Result<()> {
    if !seen.insert(folder.canonicalize()?) || folder.join("CACHEDIR.TAG").exists() {
        return Ok(());
    }
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let name = format!("{prefix}{}", entry.file_name().display());
        let path = entry.path();
        if entry.file_name().as_encoded_bytes().starts_with(b".") {
            continue;
        }
        // A broken link stays, so that it is reported.
        if entry.file_type()?.is_file() || path.is_file() || !path.exists() {
            files.push(Named { name, path });
        } else if path.is_dir() {
            walk(&path, &format!("{name}/"), seen, files)?;
        }
    }
    Ok(())
}

/// The entries of a folder that `is_wanted` accepts and that are not hidden, in the order of their
/// names.
pub(super) fn entries(folder: &Path, is_wanted: fn(&Path) -> bool) -> std::io::Result<Vec<Named>> {
    let mut found = Vec::new();
    for entry in fs::read_dir(folder)?.flatten() {
        let name = entry.file_name().to_string_lossy().into_owned();
        if !name.starts_with('.') && is_wanted(&entry.path()) {
            found.push(Named { name, path: entry.path() });
        }
    }
    found.sort_by(|a, b| a.name.cmp(&b.name));
    Ok(found)
}
