//! Finds the imported problems and the packages below the current folder.

use super::case_files::entries;
use super::metadata;
use super::package::is_package;
use crate::base::text::natural_order;
use std::collections::VecDeque;
use std::path::Path;

/// How deep the search goes, which is enough for `contests/DIR/SITE/NUMBER`.
const MOST_LEVELS: usize = 4;
/// The most folders that are searched, since the current one may be the user's home.
const MOST_FOLDERS: usize = 2000;

/// The paths of the problems below the current folder, as commands take them. It does not look into
/// a folder that `is_left_out`.
pub fn problems(is_left_out: impl Fn(&Path) -> bool) -> Vec<String> {
    let mut found = Vec::new();
    let mut queue = VecDeque::from([(".".to_string(), 0)]);
    for _ in 0..MOST_FOLDERS {
        let Some((parent, level)) = queue.pop_front() else { break };
        for entry in entries(Path::new(&parent), Path::is_dir).unwrap_or_default() {
            let path = format!("{parent}/{}", entry.name);
            if is_left_out(&entry.path) || entry.path.join("CACHEDIR.TAG").exists() {
                continue;
            } else if entry.path.join(metadata::FILE_NAME).is_file() || is_package(&entry.path) {
                // Without a slash, it would be taken for an id.
                found.push(if level == 0 { path } else { path.replacen("./", "", 1) });
            } else if level + 1 < MOST_LEVELS {
                queue.push_back((path, level + 1));
            }
        }
    }
    found.sort_by_cached_key(|path| natural_order(path));
    found
}
