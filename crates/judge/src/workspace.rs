//! The workspace's folders: which problems it holds, and what their crates state.

use crate::error::{bail, Context, Result};
use crate::limits::Limits;
use std::path::{Path, PathBuf};
use std::{env, fs};

const LIMITS_LABEL: &str = "//! Limits:";

pub struct Workspace {
    pub root: PathBuf,
}

impl Workspace {
    /// The workspace around the current folder, or else around the judge's own binary.
    pub fn find() -> Option<Workspace> {
        let is_root = |folder: &&Path| {
            ["Cargo.toml", "crates", "samples"].iter().all(|name| folder.join(name).exists())
        };
        [env::current_dir(), env::current_exe()].iter().flatten().find_map(|start| {
            let root = start.ancestors().find(is_root)?.to_path_buf();
            Some(Workspace { root })
        })
    }

    /// Every crate with a samples folder, in order. Git drops an empty folder, so a crate that
    /// states limits counts too: it must fail for having no samples, not vanish.
    pub fn problem_ids(&self) -> Result<Vec<String>> {
        let crates = self.root.join("crates");
        let entries = fs::read_dir(&crates).context(format!("cannot read {}", crates.display()))?;
        let mut ids: Vec<String> = entries
            .filter_map(|entry| entry.ok()?.file_name().into_string().ok())
            .filter(|id| crates.join(id).is_dir())
            .filter(|id| self.samples(id).is_dir() || self.doc_line(id, LIMITS_LABEL).is_some())
            .collect();
        ids.sort();
        Ok(ids)
    }

    pub fn solution(&self, id: &str) -> PathBuf {
        self.root.join("crates").join(id).join("src").join("main.rs")
    }

    pub fn samples(&self, id: &str) -> PathBuf {
        self.root.join("samples").join(id)
    }

    /// The limits in the solution's module doc, if it has such a line.
    pub fn limits(&self, id: &str) -> Result<Option<Limits>> {
        let Some(text) = self.doc_line(id, LIMITS_LABEL) else {
            return Ok(None);
        };
        match Limits::parse(&text) {
            None => bail!(
                "cannot read the limits {text:?} in {}; write them as `{LIMITS_LABEL} 1 s, 256 MB.`",
                self.solution(id).display()
            ),
            limits => Ok(limits),
        }
    }

    /// The heading of the solution's module doc.
    pub fn title(&self, id: &str) -> Option<String> {
        self.doc_line(id, "//! # ")
    }

    fn doc_line(&self, id: &str, label: &str) -> Option<String> {
        let source = fs::File::open(self.solution(id)).and_then(crate::text::read).ok()?;
        source.lines().find_map(|line| Some(line.strip_prefix(label)?.trim().to_string()))
    }
}
