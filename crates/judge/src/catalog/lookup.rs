//! Finds a problem by name, and puts it together from the places that know it: the flags, a folder or
//! a package, the workspace, the built-in four and the library, in that order.

use super::case_files::entries;
use super::destination::check_name;
use super::library::{testlib_above, Library};
use super::package::{self, is_package};
use super::workspace::Workspace;
use super::{built_in, folder, loose, nearby, Given};
use crate::base::error::{bail, Error, Result};
use crate::base::link::Link;
use crate::build::Workshop;
use crate::problem::{Helpers, Owner, Parts, Problem, Site, Stated, Written};
use std::path::{is_separator, Path, PathBuf};
use std::sync::Arc;

/// The id of the current folder.
pub const HERE: &str = ".";

/// How many problems are suggested to a user who has asked for one that is unknown.
const MOST_SUGGESTIONS: usize = 8;

/// Every problem that the judge can find from here.
pub struct Catalog {
    pub workshop: Arc<Workshop>,
    pub workspace: Option<Workspace>,
    library: Option<Library>,
    workspace_ids: Vec<String>,
    /// The ids of the workspace's problems and the built-in ones, in order.
    local_ids: Vec<String>,
}

/// Whether an id is the path of a folder.
pub fn is_path(id: &str) -> bool {
    id.contains(is_separator) || id == HERE || id == ".."
}

impl Catalog {
    pub fn open(library: Option<PathBuf>, jobs: Option<usize>) -> Result<Catalog> {
        let workspace = Workspace::find();
        let workspace_ids = workspace.as_ref().map_or(Ok(Vec::new()), Workspace::all_ids)?;
        let mut local_ids: Vec<String> = built_in::ids().chain(workspace_ids.clone()).collect();
        local_ids.sort();
        local_ids.dedup();
        Ok(Catalog {
            workshop: Workshop::new(jobs).into(),
            workspace,
            library: library.map(Library::open).transpose()?,
            workspace_ids,
            local_ids,
        })
    }

    /// The problem whose crate, samples or folder the user is in.
    pub fn current(&self) -> Option<String> {
        if let Some(workspace) = &self.workspace {
            if workspace.is_current_folder() {
                return None;
            }
            let own = workspace.current_name().filter(|id| self.workspace_ids.contains(id));
            if own.is_some() {
                return own;
            }
        }
        is_problem(Path::new(HERE)).then(|| HERE.into())
    }

    /// Whether the current folder has exactly one program that is no part. The workspace's root
    /// stands for all its solutions, whatever lies there.
    pub fn has_one_program_here(&self) -> bool {
        !self.workspace.as_ref().is_some_and(Workspace::is_current_folder)
            && loose::programs(Path::new(HERE)).len() == 1
    }

    /// The ids that hold all these words, in themselves or in their titles.
    pub fn search(&self, words: &[String]) -> Vec<String> {
        let mut ids = self.local_ids.clone();
        let in_library = self.library.iter().flat_map(Library::ids);
        ids.extend(in_library.filter(|id| !self.is_local(id)));
        ids.extend(nearby::problems(|folder| self.is_listed_by_id(folder)));
        if !words.is_empty() {
            ids.retain(|id| {
                let text = format!("{id} {}", self.titles(id).join(" ")).to_lowercase();
                words.iter().all(|word| text.contains(&word.to_lowercase()))
            });
        }
        ids
    }

    /// Whether the problems in a folder have ids, so that they need not be listed by their paths.
    fn is_listed_by_id(&self, folder: &Path) -> bool {
        self.library.as_ref().is_some_and(|library| library.holds(folder))
            || self.workspace.as_ref().is_some_and(|workspace| workspace.keeps_problems_in(folder))
    }

    fn is_local(&self, id: &str) -> bool {
        self.local_ids.binary_search_by(|local| local.as_str().cmp(id)).is_ok()
    }

    /// The titles of a problem. The library may give it another than the workspace does.
    fn titles(&self, id: &str) -> Vec<String> {
        let mut titles = Vec::new();
        if self.is_local(id) {
            titles.extend(self.problem(id, &Given::default()).ok().and_then(|own| own.parts.title));
        }
        let folder = if is_path(id) { Some(id.into()) } else { self.library_folder(id) };
        titles.extend(folder.and_then(|folder| title_in(&folder)));
        titles
    }

    pub fn library_folder(&self, id: &str) -> Option<PathBuf> {
        self.library.as_ref()?.folder(id)
    }

    /// The id that `name` is, or is the number of, or the path of the folder that it names.
    pub fn lookup(&self, name: &str) -> Result<Option<String>> {
        if is_path(name) {
            if !Path::new(name).is_dir() {
                bail!("there is no problem folder {name}; `judge add {name}` creates it");
            }
            return Ok(Some(name.into()));
        }
        let mut ids = self.matches(&name.to_lowercase());
        if ids.len() > 1 {
            bail!("{name:?} could be any of: {}", ids.join(", "));
        } else if ids.is_empty() && is_problem(Path::new(name)) {
            return Ok(Some(format!("./{name}")));
        }
        Ok(ids.pop())
    }

    /// The id that a name has already, or else the one that it will have.
    pub fn id_for_new(&self, name: &str) -> Result<String> {
        if let Some(id) = self.lookup(name)? {
            return Ok(id);
        }
        check_name(name)?;
        Ok(name.to_lowercase())
    }

    /// Whether the current folder may become a problem's. One that holds other folders may not.
    pub fn may_start_here(&self) -> bool {
        entries(Path::new(HERE), Path::is_dir).is_ok_and(|folders| folders.is_empty())
    }

    /// The ids that a name may mean. Whole ids come before numbers, and the workspace before the
    /// library.
    fn matches(&self, name: &str) -> Vec<String> {
        if let Some(id) = self.local_ids.iter().find(|id| id.eq_ignore_ascii_case(name)) {
            return vec![id.clone()];
        } else if self.library_folder(name).is_some() {
            return vec![name.into()];
        }
        let suffix = format!("-{name}");
        let local = self.local_ids.iter().filter(|id| id.ends_with(&suffix));
        let local: Vec<String> = local.cloned().collect();
        match &self.library {
            Some(library) if local.is_empty() => library.numbered(name),
            _ => local,
        }
    }

    pub fn unknown(&self, name: &str) -> Error {
        let mut known = self.local_ids[..self.local_ids.len().min(MOST_SUGGESTIONS)].join(", ");
        if self.local_ids.len() > MOST_SUGGESTIONS || self.library.is_some() {
            known += ", and more that `judge list` shows";
        }
        let home = if self.workspace.is_some() { "" } else { "./" };
        let mut message = format!(
            "unknown problem {name:?}; the problems are: {known}.\nTo start it, store a sample with \
             `judge add {home}{name}`, or take it from its page with `judge import`."
        );
        if self.library.is_none() {
            message +=
                "\nFor thousands of Baekjoon problems, set JUDGE_LIBRARY to the folder that \
                this makes:\n  git clone --depth 1 https://github.com/testcase-ac/testcase-ac";
        }
        Error(message)
    }

    /// Gathers a problem's parts from every place. An id that no place knows has only what the
    /// flags give.
    pub fn problem(&self, id: &str, given: &Given) -> Result<Problem> {
        let header_folders = self.library.as_ref().map_or(Vec::new(), Library::header_folders);
        let template =
            self.workspace.as_ref().map(|workspace| workspace.template().join("src/main.rs"));
        let helpers = Helpers::new(self.workshop.clone(), header_folders, template);
        let own = given.parts(&helpers)?;
        let mut parts = if is_path(id) {
            own.or(self.folder_parts(Path::new(id), &helpers)?)
        } else {
            self.add_known(id, own, &helpers)?
        };
        let site = match parts.package {
            Some(_) => Site::OF_PACKAGES,
            None => site_of(id, parts.link.as_deref()),
        };
        helpers.learn_rules(
            site,
            parts.limits.clone().and_then(Result::ok).unwrap_or(Stated::DEFAULT),
        );
        let written = add_description(&mut parts);
        Ok(Problem { id: id.into(), name: name_of(id), site, parts, written })
    }

    /// The parts in a folder. One that is yet to be made has none, and one in a library is the
    /// library's by whatever path.
    fn folder_parts(&self, folder: &Path, helpers: &Helpers) -> Result<Parts> {
        if !folder.exists() {
            return Ok(Parts::default());
        }
        let is_published = self.library.as_ref().is_some_and(|library| library.holds(folder))
            || testlib_above(folder).is_some();
        if is_published || is_package(folder) {
            let loose_programs = if is_published { Vec::new() } else { loose::programs(folder) };
            return Ok(Parts { loose_programs, ..published_parts(folder, helpers)? });
        }
        Ok(Parts {
            loose_programs: loose::programs(folder),
            near_misses: loose::near_misses(folder, folder),
            ..folder::parts(folder, Owner::User, helpers)?
        })
    }

    /// Adds what the workspace, the built-in four and the library know of an id.
    fn add_known(&self, id: &str, mut parts: Parts, helpers: &Helpers) -> Result<Parts> {
        let are_cases_given = !parts.stored.is_empty();
        if let Some(workspace) = &self.workspace {
            if self.workspace_ids.iter().any(|own| own == id) {
                parts = parts.or(workspace.parts(id, helpers)?);
            }
        }
        parts = built_in::add(id, parts);
        let Some(folder) = self.library_folder(id) else { return Ok(parts) };
        let mut published = published_parts(&folder, helpers)?;
        // Compiling a library's programs is not worth it for samples that pass.
        published.vets_every_case = parts.stored.is_empty();
        // A crate has copies of the library's samples, but not of a package's secret cases.
        let has_copies = parts.solution.is_some() && published.package.is_none();
        if !parts.stored.is_empty() && !has_copies && !are_cases_given {
            parts.stored.append("library", std::mem::take(&mut published.stored));
        }
        Ok(parts.or(published))
    }

    /// The folder that a new case of this problem goes in. That is never in a library, which may be
    /// other people's.
    pub fn home_of(&self, id: &str) -> Result<PathBuf> {
        if is_path(id) && is_package(Path::new(id)) {
            bail!("{id} is a package, and the judge writes nothing into one; give --cases DIR");
        } else if is_path(id) {
            return Ok(id.into());
        } else if let Some(workspace) = &self.workspace {
            return Ok(workspace.samples(id));
        }
        let folder = self.library_folder(id).filter(|folder| !is_package(folder));
        let folder = folder.unwrap_or(Path::new(HERE).join(id));
        bail!(
            "there is no workspace here to keep the cases of {id}. Name a folder in its place, as \
             in `judge add {}`, or give --cases DIR",
            folder.display()
        )
    }
}

fn is_problem(folder: &Path) -> bool {
    is_package(folder) || folder::is_problem(folder)
}

fn title_in(folder: &Path) -> Option<String> {
    if is_package(folder) {
        return package::title(folder);
    }
    folder::title(folder)
}

/// The parts of a package, or of a library's folder.
fn published_parts(folder: &Path, helpers: &Helpers) -> Result<Parts> {
    if is_package(folder) {
        return package::parts(folder, helpers);
    }
    folder::parts(folder, Owner::Library, helpers)
}

/// The site of a problem. An id says more than a link does, and a link more than the names of
/// folders.
fn site_of(id: &str, link: Option<&str>) -> &'static Site {
    let linked = link.and_then(Link::parse).and_then(|link| Site::of_link(&link));
    if !is_path(id) {
        return Site::of_id(id).or(linked).unwrap_or(Site::OTHER);
    }
    // `library/boj/2178` and `somewhere/boj-2178` are both Baekjoon's.
    let path = Path::new(id).canonicalize().unwrap_or_default();
    let named = path.iter().rev().take(2).find_map(|name| Site::of_id(&name.to_string_lossy()));
    linked.or(named).unwrap_or(Site::OTHER)
}

/// The name that a report gives an id. The current folder goes by its own name.
fn name_of(id: &str) -> String {
    let here = std::env::current_dir().unwrap_or_default();
    match here.file_name() {
        Some(name) if id == HERE => name.to_string_lossy().into_owned(),
        _ => id.into(),
    }
}

/// Makes the description, if there is one, the parts' validator and structure. A validator beside
/// it is asked second.
fn add_description(parts: &mut Parts) -> Option<Arc<Written>> {
    let path = parts.description.clone()?;
    let written = Arc::new(Written::new(path, &parts.stored, parts.validator.take()));
    parts.validator = Some(written.clone());
    parts.structure = Some(written.clone());
    Some(written)
}
