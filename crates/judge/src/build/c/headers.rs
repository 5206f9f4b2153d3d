//! What a build reads besides its source. A cached build is used only while all of that is the same.

use crate::base::text::{fingerprint, lossy};
use crate::build::Source;
use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::SystemTime;
use std::{env, fs};

/// Signs that a source may depend on any file or variable, without the compiler telling on which.
const OPEN_ENDED: [&str; 6] =
    ["include!", "include_str!", "include_bytes!", "#[path", "env!", ".incbin"];

pub fn can_be_cached(source: &Source) -> bool {
    !OPEN_ENDED.iter().any(|sign| source.text.contains(sign))
}

/// The headers that a compiler has read.
pub struct Headers(Vec<PathBuf>);

impl Headers {
    /// Reads the rule for `make` that `-MD` writes: `target: source header...`.
    pub fn from_rule(rule: &str) -> Headers {
        let mut words = vec![String::new()];
        let mut letters = rule.chars().peekable();
        while let Some(letter) = letters.next() {
            let escaped = match letter {
                '\\' => letters.next_if(|next| [' ', '#', '\n'].contains(next)),
                '$' => letters.next_if_eq(&'$'),
                _ => None,
            };
            match (escaped, letter) {
                (Some('\n'), _) | (None, ' ' | '\n') => words.push(String::new()),
                _ => words.last_mut().expect("it starts with one").push(escaped.unwrap_or(letter)),
            }
        }
        let paths = words.into_iter().filter(|word| !word.is_empty()).skip(2);
        Headers(paths.map(PathBuf::from).collect())
    }

    /// Only the header of the whole C++ library, wherever it is.
    pub fn whole_library() -> Headers {
        Headers(vec!["bits/stdc++.h".into()])
    }

    /// Whether any header has changed since this time. One that was saved while the compiler ran
    /// may not be the one that it read.
    pub fn have_changed_since(&self, time: SystemTime) -> bool {
        self.0.iter().flat_map(|path| path.metadata()?.modified()).any(|changed| changed >= time)
    }

    /// A fingerprint of the headers' contents, and of every file that could take the place of one.
    /// `given` are the folders that the compiler is told to search.
    pub fn print(&self, source: &Source, given: &[PathBuf]) -> u64 {
        let mut folders: BTreeSet<PathBuf> = given.iter().cloned().chain(usual_folders()).collect();
        let mut names: BTreeSet<PathBuf> = self.0.iter().flat_map(|path| endings(path)).collect();
        names.extend(names_asked_for(&source.text));
        let mut contents = Vec::new();
        for path in &self.0 {
            let bytes = fs::read(path).unwrap_or_default();
            contents.push(fingerprint(&bytes));
            if folders.iter().any(|folder| path.starts_with(folder)) {
                // A header's own folder is searched first for what it includes.
                folders.extend(path.parent().map(Path::to_path_buf));
                names.extend(names_asked_for(&lossy(bytes)));
            }
        }
        let rivals: BTreeMap<PathBuf, u64> =
            folders.iter().flat_map(|folder| files_named(folder, &names)).collect();
        fingerprint((contents, rivals))
    }
}

/// The flags that have the compiler search these folders. A name in angle brackets is looked for
/// there last, so that a stray program called `queue` does no harm.
pub fn search_flags(source: &Source, folders: &[PathBuf]) -> Vec<OsString> {
    let quoted = quoted_includes(source);
    let has_rival = |name: &&str| usual_folders().iter().any(|usual| usual.join(name).is_file());
    let contested: Vec<&str> = quoted.into_iter().filter(has_rival).collect();
    let mut flags = Vec::new();
    for folder in folders {
        flags.extend(["-iquote".into(), folder.into()]);
        // Given both flags for one folder, GCC drops the first, and `CPATH` would win.
        if !contested.iter().any(|name| folder.join(name).is_file()) {
            flags.extend(["-idirafter".into(), folder.into()]);
        }
    }
    flags
}

fn quoted_includes(source: &Source) -> Vec<&str> {
    let tokens = source.tokens();
    let includes = tokens.windows(2).filter(|pair| pair[0].text == "include");
    includes.filter_map(|pair| pair[1].string()).collect()
}

/// The folders of the user's that the compiler searches unasked.
fn usual_folders() -> Vec<PathBuf> {
    let variables = ["CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH"].map(env::var_os);
    let listed = variables.iter().flatten().flat_map(env::split_paths);
    let all = listed.chain(["/usr/local/include".into()]);
    // An empty entry stands for the current folder.
    all.flat_map(|folder| std::path::absolute(Path::new(".").join(folder))).collect()
}

/// Each name that a header at this path may have been included by.
fn endings(path: &Path) -> Vec<PathBuf> {
    let parts: Vec<_> = path.iter().collect();
    let all = (0..parts.len()).map(|start| PathBuf::from_iter(&parts[start..]));
    all.filter(|name| name.is_relative()).collect()
}

/// The headers that a text looks for with `__has_include`. One that was not found was not read, but
/// it would count if it appeared.
fn names_asked_for(text: &str) -> Vec<PathBuf> {
    let questions = text.split("__has_include").skip(1);
    questions.filter_map(|rest| rest.split(['"', '<', '>']).nth(1)).map(PathBuf::from).collect()
}

/// The files in a folder that have one of these names, each with a fingerprint of its content.
fn files_named(folder: &Path, names: &BTreeSet<PathBuf>) -> Vec<(PathBuf, u64)> {
    // One listing is much quicker than asking for each of some thousand names.
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let present: HashSet<OsString> = entries.map(|entry| entry.file_name()).collect();
    let may_exist = |name: &&PathBuf| {
        name.iter().next().is_some_and(|first| first == ".." || present.contains(first))
    };
    let paths = names.iter().filter(may_exist).map(|name| folder.join(name));
    paths.filter_map(|path| Some((path.clone(), fingerprint(fs::read(path).ok()?)))).collect()
}

pub const WHOLE_LIBRARY: &str = "#include<bits/stdc++.h>";

/// Whether a source includes `bits/stdc++.h` before all else. Only then is a precompiled copy of it
/// just the same.
pub fn starts_with_whole_library(source: &Source) -> bool {
    const TOKENS: usize = 11;
    let start: String = source.tokens().iter().take(TOKENS).map(|token| token.text).collect();
    source.language.is_cpp() && start == WHOLE_LIBRARY
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_rule_for_make_is_unescaped() {
        let rule = "build: Main.cpp /a\\ b/c.h \\\n /$$x/\\#.h C:\\lib\\d.h\n";
        assert_eq!(
            Headers::from_rule(rule).0,
            ["/a b/c.h", "/$x/#.h", "C:\\lib\\d.h"].map(Path::new)
        );
    }
}
