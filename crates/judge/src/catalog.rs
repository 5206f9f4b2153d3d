//! The problems that a user can name: those with built-in rules and those of the workspace.

use crate::error::{bail, Error, Result};
use crate::limits::{Limits, Overrides};
use crate::problems::{self, Rules};
use crate::program::{Source, Submission};
use crate::workspace::Workspace;
use std::path::PathBuf;

pub struct Catalog {
    pub workspace: Option<Workspace>,
    pub ids: Vec<String>,
}

impl Catalog {
    pub fn load() -> Result<Catalog> {
        let workspace = Workspace::find();
        let mut ids: Vec<String> = problems::ALL.iter().map(|rules| rules.id().into()).collect();
        if let Some(workspace) = &workspace {
            ids.extend(workspace.problem_ids()?);
        }
        ids.sort();
        ids.dedup();
        Ok(Catalog { workspace, ids })
    }

    /// The id that `name` is, or is the number of. `None` if there is no such problem.
    pub fn lookup(&self, name: &str) -> Result<Option<&str>> {
        let ids = || self.ids.iter().map(String::as_str);
        if let Some(id) = ids().find(|id| id.eq_ignore_ascii_case(name)) {
            return Ok(Some(id));
        }
        let suffix = format!("-{name}");
        match ids().filter(|id| id.ends_with(&suffix)).collect::<Vec<_>>()[..] {
            [] => Ok(None),
            [id] => Ok(Some(id)),
            ref several => bail!("{name:?} could be any of: {}", several.join(", ")),
        }
    }

    pub fn resolve(&self, name: &str) -> Result<&str> {
        let valid = self.ids.join(", ");
        self.lookup(name)?
            .ok_or_else(|| Error(format!("unknown problem {name:?}; the problems are: {valid}")))
    }

    pub fn rules(&self, name: &str) -> Result<&'static dyn Rules> {
        let id = self.resolve(name)?;
        problems::find(id).ok_or_else(|| {
            let taught: Vec<&str> = problems::ALL.iter().map(|rules| rules.id()).collect();
            Error(format!(
                "the judge has no rules for {id}, only for: {}\n\
                 `judge stress {id} --generator PROGRAM --reference PROGRAM` needs none.",
                taught.join(", ")
            ))
        })
    }

    /// What the problem's crate states, or without one what the rules do.
    pub fn limits(&self, id: &str) -> Result<Option<Limits>> {
        let stated = match &self.workspace {
            Some(workspace) => workspace.limits(id)?,
            None => None,
        };
        Ok(stated.or(problems::find(id).map(|rules| rules.limits())))
    }

    /// The user's program, or else the workspace's own solution, under the problem's limits.
    pub fn submission(
        &self,
        id: &str,
        program: Option<&Source>,
        overrides: Overrides,
    ) -> Result<Submission> {
        let stated = self.limits(id)?;
        let source = match program {
            Some(source) => source.clone(),
            None => Source::File(self.needed_for("a PROGRAM")?.solution(id)),
        };
        Submission::new(source, stated, overrides)
    }

    pub fn samples(&self, id: &str) -> Result<PathBuf> {
        Ok(self.needed_for("--cases DIR")?.samples(id))
    }

    /// The workspace, for a command that must otherwise be given `alternative`.
    pub fn needed_for(&self, alternative: &str) -> Result<&Workspace> {
        self.workspace.as_ref().ok_or_else(|| {
            Error(format!(
                "this needs the workspace, and there is none here; \
                 run it inside a checkout, or give {alternative}"
            ))
        })
    }
}
