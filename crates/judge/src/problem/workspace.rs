//! The workspace's folders: which problems it holds, and what their crates state.

use super::cases::Stored;
use super::helper::Helpers;
use super::{folder, parse_tolerance, Checker, Parts, Stated};
use crate::base::error::{Context, Error, Result};
use crate::base::text::lossy;
use crate::check::compare::Comparison;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{env, fs};

const LIMITS_LABEL: &str = "//! Limits:";
const TOLERANCE_LABEL: &str = "//! Tolerance:";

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
            .filter(|id| {
                self.samples(id).is_dir() || doc_line(&self.source(id), LIMITS_LABEL).is_some()
            })
            .collect();
        ids.sort();
        Ok(ids)
    }

    /// The name of the crate that the current folder is in.
    pub(super) fn current_crate(&self) -> Option<String> {
        let here = env::current_dir().ok()?;
        Some(here.strip_prefix(self.root.join("crates")).ok()?.iter().next()?.to_str()?.into())
    }

    pub fn solution(&self, id: &str) -> PathBuf {
        self.root.join("crates").join(id).join("src").join("main.rs")
    }

    pub fn samples(&self, id: &str) -> PathBuf {
        self.root.join("samples").join(id)
    }

    fn source(&self, id: &str) -> String {
        lossy(fs::read(self.solution(id)).unwrap_or_default())
    }

    /// From the solution's module doc, the samples, and the crate's problem folder.
    pub(super) fn parts(&self, id: &str, helpers: &Helpers) -> Result<Parts> {
        let source = self.source(id);
        let misread = |label: &str, text: &str, example: &str| {
            let what = label.trim_matches(['/', '!', ' ', ':']).to_lowercase();
            Error(format!(
                "cannot read the {what} {text:?} in crates/{id}/src/main.rs; write `{label} {example}`"
            ))
        };
        let limits = doc_line(&source, LIMITS_LABEL).map(|text| {
            Stated::parse(text).ok_or_else(|| misread(LIMITS_LABEL, text, "1 s, 256 MB."))
        });
        let tolerance =
            doc_line(&source, TOLERANCE_LABEL).map(|text| match parse_tolerance(text) {
                Some(error) => Ok(Arc::new(Comparison::Tolerance(error)) as Arc<dyn Checker>),
                None => Err(misread(TOLERANCE_LABEL, text, "1e-9")),
            });

        let (samples, own) = (self.samples(id), self.root.join("crates").join(id).join("judge"));
        let mut of_folder =
            if own.is_dir() { folder::parts(&own, helpers)? } else { Parts::default() };
        let mut stored = if samples.is_dir() { Stored::list(&samples)? } else { Stored::default() };
        for mut case in std::mem::take(&mut of_folder.stored.cases) {
            case.name = format!("judge/{}", case.name);
            stored.cases.push(case);
        }
        stored.strays.append(&mut of_folder.stored.strays);
        // A checker program says more than a tolerance does.
        let checker = of_folder.checker.take_if(|checker| checker.is_ok()).or(tolerance);
        let title = doc_line(&source, "//! # ").map(|title| {
            title.split_once(": ").map_or(title, |(_, after_id)| after_id).to_string()
        });
        let (solution, case_folder) = (Some(self.solution(id)), Some(samples));
        Ok(Parts {
            title,
            limits,
            solution,
            folder: Some(own),
            case_folder,
            stored,
            checker,
            ..Parts::default()
        }
        .or(of_folder))
    }
}

fn doc_line<'a>(source: &'a str, label: &str) -> Option<&'a str> {
    let mut lines = source.trim_start_matches('\u{FEFF}').split(['\n', '\r']);
    lines.find_map(|line| Some(line.strip_prefix(label)?.trim()))
}
