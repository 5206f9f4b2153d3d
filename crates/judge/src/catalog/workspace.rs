//! The workspace's folders: which problems it holds, and what their crates state.

use super::case_files::{self, entries};
use super::{folder, loose};
use crate::base::error::{Context, Error, Result};
use crate::base::text::lossy;
use crate::problem::{parse_tolerance, Helpers, Judging, Owner, Parts, Role, Stated, Stored};
use std::path::{Path, PathBuf};
use std::{env, fs};

// How the lines of a solution's module doc start that the judge reads.
const TITLE_LABEL: &str = "//! # ";
pub(super) const LIMITS_LABEL: &str = "//! Limits:";
const TOLERANCE_LABEL: &str = "//! Tolerance:";
pub(super) const INTERACTIVE_LINE: &str = "//! Interactive: yes.";

/// A checkout of this project, with the user's crates and samples.
pub struct Workspace {
    pub root: PathBuf,
}

impl Workspace {
    /// The workspace around the current folder, or else around the judge's own binary.
    pub fn find() -> Option<Workspace> {
        let starts = [env::current_dir(), env::current_exe()];
        let root = starts.iter().flatten().flat_map(|start| start.ancestors()).find(|folder| {
            ["Cargo.toml", "crates", "samples"].iter().all(|name| folder.join(name).exists())
        });
        Some(Workspace { root: root?.to_path_buf() })
    }

    pub fn holds_current_folder(&self) -> bool {
        env::current_dir().is_ok_and(|here| here.starts_with(&self.root))
    }

    pub(super) fn is_current_folder(&self) -> bool {
        env::current_dir().is_ok_and(|here| here == self.root)
    }

    /// The name of the crate, or of the folder of samples, that the current folder is in.
    pub(super) fn current_name(&self) -> Option<String> {
        let here = env::current_dir().ok()?;
        let mut names = here.strip_prefix(&self.root).ok()?.iter();
        names.next().filter(|first| *first == "crates" || *first == "samples")?;
        Some(names.next()?.to_str()?.into())
    }

    /// The problems that have a solution to judge, in order.
    pub fn problem_ids(&self) -> Result<Vec<String>> {
        let mut ids = self.all_ids()?;
        ids.retain(|id| self.crate_folder(id).is_dir() && !self.lacks_an_interactor(id));
        Ok(ids)
    }

    fn lacks_an_interactor(&self, id: &str) -> bool {
        self.header(id).is_interactive() && !folder::has(&self.problem_folder(id), Role::Interactor)
    }

    fn problem_folder(&self, id: &str) -> PathBuf {
        self.crate_folder(id).join("judge")
    }

    /// The ids of all problems. Every folder of samples is one. Git drops an empty folder, so a
    /// crate that states limits counts too: it must fail for having no samples, not vanish.
    pub(super) fn all_ids(&self) -> Result<Vec<String>> {
        let mut ids = self.folders_in("samples")?;
        for id in self.folders_in("crates")? {
            if !self.samples(&id).is_dir() && self.header(&id).line(LIMITS_LABEL).is_some() {
                ids.push(id);
            }
        }
        ids.sort();
        Ok(ids)
    }

    pub(super) fn folders_in(&self, name: &str) -> Result<Vec<String>> {
        let parent = self.root.join(name);
        let folders =
            entries(&parent, Path::is_dir).context(format!("cannot read {}", parent.display()))?;
        Ok(folders.into_iter().map(|folder| folder.name).collect())
    }

    /// Whether a folder is the workspace's `crates` or its `samples`.
    pub(super) fn keeps_problems_in(&self, folder: &Path) -> bool {
        let path = std::path::absolute(folder).unwrap_or_default();
        ["crates", "samples"].iter().any(|name| path == self.root.join(name))
    }

    /// The folder that a new crate is a copy of.
    pub(super) fn template(&self) -> PathBuf {
        self.root.join("scripts").join("template")
    }

    pub fn crate_folder(&self, id: &str) -> PathBuf {
        self.root.join("crates").join(id)
    }

    pub fn solution(&self, id: &str) -> PathBuf {
        self.crate_folder(id).join("src").join("main.rs")
    }

    pub fn samples(&self, id: &str) -> PathBuf {
        self.root.join("samples").join(id)
    }

    pub(super) fn header<'a>(&self, id: &'a str) -> Header<'a> {
        Header { id, source: lossy(fs::read(self.solution(id)).unwrap_or_default()) }
    }

    /// The parts that the workspace has for a problem: from its samples, its solution's module doc,
    /// and its crate's problem folder.
    pub(super) fn parts(&self, id: &str, helpers: &Helpers) -> Result<Parts> {
        let samples = self.samples(id);
        let mut stored =
            if samples.is_dir() { case_files::list(&samples)? } else { Stored::default() };
        if !self.crate_folder(id).is_dir() {
            return Ok(Parts { case_folder: Some(samples), stored, ..Parts::default() });
        }

        let own = self.problem_folder(id);
        let mut of_folder = if own.is_dir() {
            folder::parts(&own, Owner::User, helpers)?
        } else {
            Parts::default()
        };
        stored.append("judge", std::mem::take(&mut of_folder.stored));
        let header = self.header(id);
        // A checker program says more than a tolerance does.
        let checker = of_folder.checker.take_if(|checker| checker.is_ok()).or(header.checker());
        let of_crate = Parts {
            title: header.title().map(String::from),
            limits: header.limits(),
            is_interactive: header.is_interactive(),
            near_misses: [self.crate_folder(id), self.crate_folder(id).join("src"), own.clone()]
                .iter()
                .flat_map(|folder| loose::near_misses(folder, &own))
                .collect(),
            solution: Some(self.solution(id)),
            folder: Some(own),
            case_folder: Some(samples),
            stored,
            checker,
            ..Parts::default()
        };
        Ok(of_crate.or(of_folder))
    }
}

/// What a solution's module doc states.
pub(super) struct Header<'a> {
    id: &'a str,
    source: String,
}

impl Header<'_> {
    fn line(&self, label: &str) -> Option<&str> {
        let mut lines = self.source.trim_start_matches('\u{FEFF}').split(['\n', '\r']);
        lines.find_map(|line| Some(line.strip_prefix(label)?.trim()))
    }

    pub fn title(&self) -> Option<&str> {
        let heading = self.line(TITLE_LABEL)?;
        Some(heading.split_once(": ").map_or(heading, |(_id, title)| title))
    }

    fn is_interactive(&self) -> bool {
        self.line(INTERACTIVE_LINE).is_some()
    }

    pub fn limits(&self) -> Option<Result<Stated>> {
        let text = self.line(LIMITS_LABEL)?;
        let example = format!("{LIMITS_LABEL} 1 s, 256 MB.");
        Some(Stated::parse(text).ok_or_else(|| self.misread("limits", text, &example)))
    }

    fn checker(&self) -> Option<Result<Judging>> {
        let text = self.line(TOLERANCE_LABEL)?;
        Some(match parse_tolerance(text) {
            Some(error) => Ok(Judging::Tolerance(error)),
            None => Err(self.misread("tolerance", text, &format!("{TOLERANCE_LABEL} 1e-9"))),
        })
    }

    fn misread(&self, what: &str, text: &str, example: &str) -> Error {
        let id = self.id;
        Error(format!(
            "cannot read the {what} {text:?} in crates/{id}/src/main.rs; write `{example}`"
        ))
    }
}
