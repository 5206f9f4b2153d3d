//! Problem packages in the ICPC's format, which Kattis began: its legacy version and 2025-09.
//!
//! `config` reads `problem.yaml`, `data` the test cases with their flags, and `programs` the validators
//! and the accepted submissions. Nothing is ever written into a package.

mod config;
mod data;
mod programs;

use super::case_files::entries;
use crate::base::error::{Error, Result};
use crate::problem::{Convention, Helpers, InputValidators, Interactor, Judging, OutputValidators};
use crate::problem::{Package, Parts, Role, Timing, DESCRIPTION_FILE};
use config::Config;
use data::Data;
use programs::{Finder, Found};
use std::path::Path;
use std::sync::Arc;

pub fn is_package(folder: &Path) -> bool {
    folder.join(config::FILE_NAME).is_file() && folder.join(data::FOLDER).is_dir()
}

pub fn title(folder: &Path) -> Option<String> {
    Config::read(folder).ok()?.title()
}

pub fn parts(folder: &Path, helpers: &Helpers) -> Result<Parts> {
    let config = Config::read(folder)?;
    let data = Data::read(folder, &config)?;
    let finder = Finder { folder, constants: config.constants(), helpers };
    let accepted = finder.accepted();
    let validators = finder.input_validators();
    let description = folder.join(DESCRIPTION_FILE);
    let mut parts = Parts {
        title: config.title(),
        is_interactive: config.is_interactive(),
        limits: Some(config.limits()),
        case_folder: Some(folder.join(data::FOLDER)),
        description: description.is_file().then_some(description),
        references: accepted.helpers().into_iter().map(|helper| helper as _).collect(),
        ..Parts::default()
    };
    parts.unrunnable.extend(accepted.unrunnable.first().map(|why| (Role::Reference, why.clone())));
    add_input_validators(&mut parts, &validators, &data);
    let judges =
        if config.has_output_validator() { finder.output_validators() } else { Found::default() };
    add_output_validators(&mut parts, judges, &config, &data);
    let timing = config.time_rule()?.map(|(multiplier, resolution)| Timing {
        multiplier,
        resolution,
        cases: data.stored.cases.clone(),
    });
    parts.package = Some(Package {
        folder: folder.into(),
        accepted: accepted.helpers(),
        timing,
        scoring: config.scoring(),
        obstacle: config.obstacle().or(data.obstacle).or_else(|| included_code(folder)),
        skipped_validators: validators.unrunnable,
        helpers: helpers.clone(),
    });
    parts.stored = data.stored;
    Ok(parts)
}

fn add_input_validators(parts: &mut Parts, found: &Found, data: &Data) {
    parts.unrunnable.extend(found.unrunnable.first().map(|why| (Role::Validator, why.clone())));
    if !found.programs.is_empty() {
        let programs = found.programs.iter();
        let with_flags = programs.map(|(name, helper)| (helper.clone(), data.input_flags_of(name)));
        parts.validator = Some(Arc::new(InputValidators(with_flags.collect())));
    }
}

/// Adds the output validators as the checker, or in an interactive problem as the interactor.
fn add_output_validators(parts: &mut Parts, found: Found, config: &Config, data: &Data) {
    let usual = data.usual_notes.clone();
    let programs = found.helpers();
    let unrunnable = found.unrunnable.into_iter().next();
    if parts.is_interactive {
        parts.interactor = programs
            .into_iter()
            .next()
            .filter(|_| unrunnable.is_none())
            .map(|program| Arc::new(Interactor::new(program, Convention::Icpc(usual))));
        parts.unrunnable.extend(unrunnable.map(|why| (Role::Interactor, why)));
        return;
    }
    let lack = match unrunnable {
        Some(why) => format!("the package's output validator is {why}"),
        None if programs.is_empty() && config.has_output_validator() => {
            "the package needs an output validator, and has none".into()
        }
        None => {
            let validators = Arc::new(OutputValidators { programs, usual });
            parts.checker = Some(Ok(Judging::Program(validators)));
            return;
        }
    };
    parts.checker = Some(Err(Error(format!("{lack}: give --checker PROGRAM or --tolerance E"))));
}

fn included_code(folder: &Path) -> Option<String> {
    let languages = entries(&folder.join("include"), Path::is_dir).ok()?;
    (!languages.is_empty()).then(|| "adds the files of its folder include to each program".into())
}
