//! The programs in a folder that are not its parts: the user's own, and those that were meant as parts.

use super::case_files::{entries, Named};
use super::folder::is_a_part;
use crate::build::Tag;
use crate::problem::{NearMiss, Role};
use std::path::{Path, PathBuf};

/// How people begin the name of a program for each role.
const USUAL_NAMES: [(Role, &[&str]); 5] = [
    (Role::Generator, &["gen", "generator", "generate"]),
    (Role::Validator, &["val", "validator", "validate"]),
    (
        Role::Reference,
        &["brute", "bruteforce", "bf", "naive", "slow", "ref", "reference", "correct"],
    ),
    (Role::Checker, &["check", "checker", "chk"]),
    (Role::Interactor, &["interact", "interactor"]),
];

fn sources_in(folder: &Path) -> Vec<Named> {
    let mut files = entries(folder, Path::is_file).unwrap_or_default();
    files.retain(|file| Tag::of_file(&file.path).is_ok());
    files
}

fn role_by_name(file: &Named) -> Option<Role> {
    let first_word = file.name.split(|letter: char| !letter.is_alphabetic()).next()?.to_lowercase();
    USUAL_NAMES.iter().find(|(_, names)| names.contains(&&*first_word)).map(|(role, _)| *role)
}

/// The sources of a problem folder that may be the user's solution.
pub fn programs(folder: &Path) -> Vec<PathBuf> {
    let loose = sources_in(folder).into_iter().filter(|file| !is_a_part(file));
    loose.filter(|file| role_by_name(file).is_none()).map(|file| file.path).collect()
}

/// The sources in `folder` that are named like a part, but are not one of the problem folder `home`.
pub fn near_misses(folder: &Path, home: &Path) -> Vec<NearMiss> {
    let files = sources_in(folder).into_iter().filter(|file| folder != home || !is_a_part(file));
    let misses = files.filter_map(|file| {
        let role = role_by_name(&file)?;
        let wanted = home.join(role.file_stem()).with_extension(file.path.extension()?);
        Some(NearMiss { role, path: file.path, wanted })
    });
    misses.collect()
}
