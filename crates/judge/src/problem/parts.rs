//! The parts that one place has for a problem, and how those of several places are joined.

use super::part::{Checker, Generator, Part, Picture, Reference, Role, Structure, Validator};
use super::{Interactor, Package, Stated, Stored};
use crate::base::error::Result;
use std::path::PathBuf;
use std::sync::Arc;

/// What one place knows of a problem.
#[derive(Default)]
pub struct Parts {
    pub title: Option<String>,
    pub link: Option<String>,
    /// Whether the problem is interactive. It may be so without an interactor, and then cannot be
    /// judged.
    pub is_interactive: bool,
    pub interactor: Option<Arc<Interactor>>,
    /// The stated limits. An error in them matters only once a program is to be run.
    pub limits: Option<Result<Stated>>,
    pub solution: Option<PathBuf>,
    /// The folder in which the problem's own parts are kept, whether or not it has any.
    pub folder: Option<PathBuf>,
    /// The folder in which the problem's cases are kept, whether or not it has any.
    pub case_folder: Option<PathBuf>,
    pub stored: Stored,
    pub generators: Vec<Arc<dyn Generator>>,
    pub validator: Option<Arc<dyn Validator>>,
    /// The right programs. The first that this machine can run gives the answers, and the others a
    /// second opinion.
    pub references: Vec<Arc<dyn Reference>>,
    pub checker: Option<Result<Judging>>,
    pub description: Option<PathBuf>,
    /// What is known of the inputs' form. With none, that is learnt from examples and the
    /// validator.
    pub structure: Option<Arc<dyn Structure>>,
    pub picture: Option<Picture>,
    /// The programs that would be parts, but that the judge does not run. Each is named with the reason.
    pub unrunnable: Vec<(Role, String)>,
    pub near_misses: Vec<NearMiss>,
    /// The sources in the problem's folder that are no parts. If there is just one, it is the
    /// user's program.
    pub loose_programs: Vec<PathBuf>,
    pub package: Option<Package>,
    /// Whether the validator and the reference look at every stored case, or only at failures.
    pub vets_every_case: bool,
}

/// A file that seems meant as a part, but has another name or place than the judge looks for.
#[derive(Clone)]
pub struct NearMiss {
    pub role: Role,
    pub path: PathBuf,
    /// The path at which the judge would find it.
    pub wanted: PathBuf,
}

/// How outputs are judged, where that is not simply by the site's comparison.
#[derive(Clone)]
pub enum Judging {
    Program(Arc<dyn Checker>),
    /// By the site's comparison, which then allows numbers this absolute or relative error.
    Tolerance(f64),
}

impl Parts {
    /// Whether these parts can make inputs without having to learn how.
    pub fn can_generate(&self) -> bool {
        !self.generators.is_empty() || self.description.is_some()
    }

    /// The programs without which no run can be judged: the checker and the interactor.
    pub fn judges(&self) -> Vec<&dyn Part> {
        let mut judges = Vec::from_iter(self.interactor.as_deref().map(|part| part as &dyn Part));
        if let Some(Ok(Judging::Program(checker))) = &self.checker {
            judges.push(&**checker);
        }
        judges
    }

    /// Joins the parts of two places. Each part comes from `self` if that has it, and else from
    /// `other`.
    pub fn or(self, mut other: Parts) -> Parts {
        if let (Some(package), Some(_)) = (&mut other.package, &self.limits) {
            package.timing = None;
        }
        let has_helpers =
            self.validator.is_some() || self.description.is_some() || !self.references.is_empty();
        let has_cases = !self.stored.is_empty();
        Parts {
            title: self.title.or(other.title),
            link: self.link.or(other.link),
            is_interactive: self.is_interactive || other.is_interactive,
            interactor: self.interactor.or(other.interactor),
            limits: self.limits.or(other.limits),
            solution: self.solution.or(other.solution),
            folder: self.folder.or(other.folder),
            case_folder: self.case_folder.or(other.case_folder),
            stored: if has_cases { self.stored } else { other.stored },
            generators: if self.generators.is_empty() { other.generators } else { self.generators },
            validator: self.validator.or(other.validator),
            references: if self.references.is_empty() { other.references } else { self.references },
            checker: self.checker.or(other.checker),
            description: self.description.or(other.description),
            structure: self.structure.or(other.structure),
            picture: self.picture.or(other.picture),
            unrunnable: [self.unrunnable, other.unrunnable].concat(),
            near_misses: [self.near_misses, other.near_misses].concat(),
            loose_programs: [self.loose_programs, other.loose_programs].concat(),
            package: self.package.or(other.package),
            vets_every_case: if has_helpers { self.vets_every_case } else { other.vets_every_case },
        }
    }
}

/// Names a program with the usual reason why it is among the `unrunnable`.
pub fn in_another_language(name: &str) -> String {
    format!("{name}, which is in a language that the judge does not run")
}
