//! The parts that the command line gives.

use super::case_files;
use super::folder::{helper_source, testlib_interactor};
use crate::base::error::Result;
use crate::build::Tag;
use crate::problem::{Helper, Helpers, Judging, Owner, Parts, Role, Stored};
use std::path::PathBuf;
use std::sync::Arc;

/// The values of the flags that each stand for a part.
#[derive(Default)]
pub struct Given {
    pub cases: Option<PathBuf>,
    pub generator: Option<PathBuf>,
    pub validator: Option<PathBuf>,
    pub description: Option<PathBuf>,
    pub reference: Option<PathBuf>,
    pub checker: Option<PathBuf>,
    pub interactor: Option<PathBuf>,
    pub tolerance: Option<f64>,
}

impl Given {
    /// Whether the flags are enough to make a problem of a name that no place knows.
    pub fn makes_a_problem(&self) -> bool {
        let parts = [
            &self.cases,
            &self.generator,
            &self.validator,
            &self.description,
            &self.reference,
            &self.interactor,
        ];
        parts.iter().any(|part| part.is_some())
    }

    pub(super) fn parts(&self, helpers: &Helpers) -> Result<Parts> {
        let generator = helper(&self.generator, Role::Generator, helpers)?;
        let validator = helper(&self.validator, Role::Validator, helpers)?;
        let reference = helper(&self.reference, Role::Reference, helpers)?;
        let interactor = helper(&self.interactor, Role::Interactor, helpers)?;
        Ok(Parts {
            is_interactive: interactor.is_some(),
            interactor: interactor.map(testlib_interactor),
            case_folder: self.cases.clone(),
            description: self.description.clone(),
            stored: self.stored()?,
            generators: Vec::from_iter(generator.map(|helper| helper as _)),
            validator: validator.map(|helper| helper as _),
            references: Vec::from_iter(reference.map(|helper| helper as _)),
            checker: self.checker(helpers)?.map(Ok),
            vets_every_case: true,
            ..Parts::default()
        })
    }

    fn stored(&self) -> Result<Stored> {
        let Some(folder) = &self.cases else { return Ok(Stored::default()) };
        let stored = case_files::list(folder)?;
        if stored.is_empty() {
            return Err(stored.none_in(folder));
        }
        Ok(stored)
    }

    fn checker(&self, helpers: &Helpers) -> Result<Option<Judging>> {
        if let Some(program) = helper(&self.checker, Role::Checker, helpers)? {
            return Ok(Some(Judging::Program(program)));
        }
        Ok(self.tolerance.map(Judging::Tolerance))
    }
}

fn helper(file: &Option<PathBuf>, role: Role, helpers: &Helpers) -> Result<Option<Arc<Helper>>> {
    let Some(path) = file else { return Ok(None) };
    let source = helper_source(path, Tag::of_file(path)?);
    Ok(Some(helpers.of(role, Owner::User, vec![source])))
}
