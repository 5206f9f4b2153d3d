//! A library: a folder of `<site>/<number>` problem folders, or of ICPC packages.

use super::case_files::{entries, Named};
use super::metadata;
use super::package::is_package;
use crate::base::error::{Context, Result};
use crate::base::text::natural_order;
use std::path::{Path, PathBuf};

/// Where testcase.ac's repository keeps its problems, and the header that their programs include.
const PROBLEMS_IN_REPOSITORY: &str = "testcase";
const TESTLIB_IN_REPOSITORY: [&str; 2] = ["third_party", "testlib"];

/// How deep folders are followed, which also ends a circle of links.
const MOST_LEVELS: usize = 8;

/// The problems that other people have published, or that `import` has stored.
pub struct Library {
    /// The folder that was named, and the one that holds the sites. They may be the same.
    roots: [PathBuf; 2],
    sites: Vec<Named>,
    /// The packages that lie right in the root, whose names are their ids.
    packages: Vec<Named>,
}

impl Library {
    /// Opens a library. A copy of testcase.ac's whole repository is taken as well.
    pub fn open(named: PathBuf) -> Result<Library> {
        let inner = named.join(PROBLEMS_IN_REPOSITORY);
        let root = if inner.is_dir() { inner } else { named.clone() };
        let folders = entries(&root, Path::is_dir)
            .context(format!("cannot read the library {}", root.display()))?;
        let (packages, sites) = folders.into_iter().partition(|folder| is_package(&folder.path));
        Ok(Library { roots: [named, root], sites, packages })
    }

    /// Where the parts of any problem may find headers.
    pub fn header_folders(&self) -> Vec<PathBuf> {
        let mut folders: Vec<PathBuf> = self.roots.iter().flat_map(std::path::absolute).collect();
        folders.dedup();
        folders.extend(testlib_above(&self.roots[1]));
        folders
    }

    /// Whether a folder is somewhere in the library.
    pub fn holds(&self, folder: &Path) -> bool {
        let paths = folder.canonicalize().ok().zip(self.roots[0].canonicalize().ok());
        paths.is_some_and(|(folder, root)| folder.starts_with(root))
    }

    /// The folder of the problem with this id. Each `-` of an id may also stand for one more level
    /// of folders.
    pub fn folder(&self, id: &str) -> Option<PathBuf> {
        if let Some(package) = self.packages.iter().find(|own| own.name.eq_ignore_ascii_case(id)) {
            return Some(package.path.clone());
        }
        let (prefix, number) = id.split_once('-')?;
        if number.is_empty() || number.contains('.') {
            return None;
        }
        let site = &self.sites.iter().find(|site| site.name == prefix)?.path;
        let nested = site.join(PathBuf::from_iter(number.split('-')));
        [site.join(number), nested].into_iter().find(|folder| folder.is_dir())
    }

    /// The ids that end in this number.
    pub fn numbered(&self, number: &str) -> Vec<String> {
        let ids = self.sites.iter().map(|site| format!("{}-{number}", site.name));
        ids.filter(|id| self.folder(id).is_some()).collect()
    }

    pub fn ids(&self) -> Vec<String> {
        let mut ids = Vec::new();
        for site in &self.sites {
            collect_ids(&site.name, &site.path, &mut ids);
        }
        if !self.packages.is_empty() {
            // A contest's other folders hold its slides and its tools.
            let is_problem =
                |folder: PathBuf| is_package(&folder) || folder.join(metadata::FILE_NAME).exists();
            ids.retain(|id| self.folder(id).is_some_and(is_problem));
            ids.extend(self.packages.iter().map(|package| package.name.clone()));
        }
        ids.sort_by_cached_key(|id| natural_order(id));
        ids
    }
}

fn collect_ids(prefix: &str, folder: &Path, ids: &mut Vec<String>) {
    for entry in entries(folder, Path::is_dir).unwrap_or_default() {
        let id = format!("{prefix}-{}", entry.name);
        if holds_only_folders(&entry.path) && id.matches('-').count() < MOST_LEVELS {
            collect_ids(&id, &entry.path, ids);
        } else {
            ids.push(id);
        }
    }
}

fn holds_only_folders(folder: &Path) -> bool {
    // The first test spares most folders a listing.
    !folder.join(metadata::FILE_NAME).exists()
        && entries(folder, Path::is_file).is_ok_and(|files| files.is_empty())
}

/// The folder of `testlib.h`, where this path is inside a copy of testcase.ac's repository.
pub fn testlib_above(path: &Path) -> Option<PathBuf> {
    let inside = PathBuf::from_iter(TESTLIB_IN_REPOSITORY);
    // The second is for a path that leads there by a link.
    let forms = [std::path::absolute(path), path.canonicalize()];
    let above = forms.iter().flatten().flat_map(|form| form.ancestors());
    above.map(|folder| folder.join(&inside)).find(|folder| folder.is_dir())
}
