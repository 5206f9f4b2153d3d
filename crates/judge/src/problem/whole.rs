//! A problem as a whole, once its parts have been gathered.

use super::{
    Checker, Judging, Owner, Parts, Reference, Role, Scoring, Site, Written, DESCRIPTION_FILE,
};
use crate::base::error::{bail, Error, Result};
use crate::base::text::short_path;
use crate::check::compare::tolerance_between;
use crate::format::Format;
use std::sync::Arc;
use std::time::Duration;

const MOST_OF_A_PACKAGES_REFERENCES: usize = 3;

/// A problem, as far as the places that know it can tell.
pub struct Problem {
    /// The word by which a command names the problem, which may be a folder's path.
    pub id: String,
    /// The name that a report gives the problem.
    pub name: String,
    pub site: &'static Site,
    pub parts: Parts,
    /// The problem's written description, which is among its parts too.
    pub written: Option<Arc<Written>>,
}

impl Problem {
    pub fn checker(&self) -> Result<Arc<dyn Checker>> {
        Ok(match self.parts.checker.clone().transpose()? {
            Some(Judging::Program(program)) => program,
            Some(Judging::Tolerance(error)) => Arc::new(self.site.comparison.with_tolerance(error)),
            None => Arc::new(self.site.comparison),
        })
    }

    /// Says how to set a tolerance, where it has none and two outputs differ only in late decimals.
    pub fn tolerance_advice(&self, expected: &str, actual: &str) -> Option<String> {
        if self.parts.checker.is_some() || self.parts.is_interactive {
            return None;
        }
        let error = format!("1e{}", tolerance_between(expected, actual)?);
        let lasting = match (&self.parts.solution, &self.parts.folder) {
            (Some(source), _) => {
                format!(", or add the line `//! Tolerance: {error}` to {}", short_path(source))
            }
            (None, Some(folder)) => {
                format!(
                    ", or add the line `tolerance: {error}` to {}",
                    short_path(&folder.join("metadata.yaml"))
                )
            }
            (None, None) => String::new(),
        };
        Some(format!(
            "The two differ only in late decimal places, by {error} at most. If the statement allows an \
             error, give its figure as in --tolerance {error}{lasting}."
        ))
    }

    /// The checker of outputs, if there is one. After an interactor, only a checker that is a
    /// program counts.
    pub fn usable_checker(&self) -> Option<Arc<dyn Checker>> {
        self.checker()
            .ok()
            .filter(|checker| !(self.parts.is_interactive && checker.needs_an_answer()))
    }

    /// The references that this machine can run, or failing those the first, which can say what it
    /// lacks. An interactive problem has none, since its programs cannot run alone.
    pub fn references(&self) -> impl Iterator<Item = &dyn Reference> {
        let all = if self.parts.is_interactive { &[] } else { &self.parts.references[..] };
        let is_choice = all.len() > 1 && all.iter().any(|reference| reference.is_installed());
        let usable = all.iter().filter(move |reference| !is_choice || reference.is_installed());
        // Each is compiled for its opinion, and a package may have dozens.
        let most =
            if self.parts.package.is_some() { MOST_OF_A_PACKAGES_REFERENCES } else { all.len() };
        usable.map(|reference| &**reference).take(most)
    }

    /// Whether someone has written down the statement's bounds. A validator's may be wider.
    pub fn has_stated_bounds(&self) -> bool {
        self.written.is_some()
    }

    /// Who is responsible for a reference. Beside a written description, every program is the
    /// user's to mend.
    pub fn owner_of(&self, reference: &dyn Reference) -> Owner {
        match reference.owner() {
            Owner::Library if self.has_stated_bounds() => Owner::User,
            owner => owner,
        }
    }

    /// Reads the problem's description, and fails if it has a mistake.
    pub fn read_description(&self) -> Result<()> {
        self.written.as_ref().map_or(Ok(()), |written| written.description().map(drop))
    }

    /// The format of the problem's description. It fails if that has a mistake, refuses a stored
    /// input, or cannot be met.
    pub fn written_format(&self) -> Result<Option<Arc<Format>>> {
        self.written.as_ref().map(|written| written.checked()).transpose()
    }

    /// Fails as `written_format` does, unless this input is itself one of the stored ones.
    pub fn trust_description_on(&self, input: &str) -> Result<()> {
        let written = self.written.as_ref().filter(|written| !written.has_stored(input));
        written.map_or(Ok(()), |written| written.checked().map(drop))
    }

    /// Fails where the problem lacks what any verdict needs.
    pub fn check_judgeable(&self) -> Result<()> {
        if let Some(obstacle) = self.parts.package.as_ref().and_then(|own| own.obstacle.as_ref()) {
            bail!("{} cannot be judged here, since it {obstacle}", self.name);
        } else if self.parts.is_interactive && self.parts.interactor.is_none() {
            bail!(
                "{}. It is interactive, so nothing else can judge it. With `judge run`, you can \
                 talk to your program yourself",
                self.lacks(Role::Interactor)
            );
        }
        Ok(())
    }

    /// Gives a package the time limit that it does not state.
    pub fn set_time_limit(&mut self, time: Duration) {
        if let (Some(package), Some(Ok(stated))) = (&mut self.parts.package, &mut self.parts.limits)
        {
            stated.limits.time = time;
            package.timing = None;
            package.helpers.learn_rules(self.site, *stated);
        }
    }

    pub fn scoring(&self) -> Scoring {
        self.parts.package.as_ref().map_or(Scoring::PassFail, |package| package.scoring)
    }

    /// The program for a role that the judge does not run, with the reason.
    fn unrunnable(&self, role: Role) -> Option<&str> {
        self.parts.unrunnable.iter().find(|(own, _)| *own == role).map(|(_, program)| &**program)
    }

    /// Names a file that seems meant for this role, and says where it belongs. It has no full stop.
    pub fn near_miss(&self, role: Role) -> Option<String> {
        let miss = self.parts.near_misses.iter().find(|miss| miss.role == role)?;
        Some(format!(
            "If {} is meant as the {}, rename it to {}",
            short_path(&miss.path),
            role.name(),
            short_path(&miss.wanted)
        ))
    }

    /// Names a part that is missing, and says how to supply it.
    pub fn lacks(&self, role: Role) -> Error {
        let part = role.name();
        let mut message = format!("{} has no {part}", self.name);
        if let Some(program) = self.unrunnable(role) {
            message += &format!(" but {program}");
        } else if let (Role::Generator, None, Some(program)) =
            (role, &self.parts.validator, self.unrunnable(Role::Validator))
        {
            message += &format!(", and no validator to grow inputs by but {program}");
        }
        message += &format!(": give --{part} PROGRAM");
        if let Some(advice) = self.near_miss(role) {
            message += &format!(". {advice}");
        } else if let Some(folder) = &self.parts.folder {
            let file = format!("{}.EXT", role.file_stem());
            message += &format!(", or add {}", short_path(&folder.join(file)));
        }
        if matches!(role, Role::Generator | Role::Validator) {
            message += &format!(
                ". A few lines in {DESCRIPTION_FILE} do as well: `judge format {}` drafts them",
                self.id
            );
            if self.parts.folder.is_none() {
                message += ", for --format FILE";
            }
        }
        Error(message)
    }
}
