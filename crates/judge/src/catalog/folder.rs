//! Problem folders, with the file names of testcase.ac's published format.

use super::case_files::{self, entries, Named};
use super::library::testlib_above;
use super::metadata::{self, Metadata};
use crate::base::error::{Context, Error, Result};
use crate::base::text::one_line;
use crate::build::Tag;
use crate::problem::{
    in_another_language, Helper, HelperSource, Helpers, Judging, Maker, Owner, Parts, Role,
};
use crate::problem::{Convention, Interactor, Stored, StoredCase, DESCRIPTION_FILE};
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

/// How the name of a program that prints one fixed input starts.
const MAKER_PREFIX: &str = "singlegen";

/// Endings that a file named like a part may have without being the source of a program.
const NO_SOURCES: [&str; 12] =
    ["in", "out", "ans", "txt", "md", "h", "hpp", "o", "exe", "class", "jar", "bak"];

pub fn title(folder: &Path) -> Option<String> {
    Metadata::read(folder).ok()?.get(metadata::TITLE).map(one_line)
}

/// Whether a folder holds anything that only a problem folder would.
pub fn is_problem(folder: &Path) -> bool {
    let files = entries(folder, Path::is_file).unwrap_or_default();
    files.iter().any(|file| [metadata::FILE_NAME, DESCRIPTION_FILE].contains(&&*file.name))
        || files.iter().any(has_a_role)
        || !case_files::among(files).is_empty()
}

/// Whether a folder has a program for this role.
pub fn has(folder: &Path, role: Role) -> bool {
    entries(folder, Path::is_file).unwrap_or_default().iter().any(|file| plays(file, role))
}

/// Whether a file is one of its folder's own programs.
pub(super) fn is_a_part(file: &Named) -> bool {
    has_a_role(file) || file.name.starts_with(MAKER_PREFIX)
}

fn has_a_role(file: &Named) -> bool {
    Role::ALL.iter().any(|&role| plays(file, role))
}

fn plays(file: &Named, role: Role) -> bool {
    file.name.starts_with(role.file_prefix()) && Tag::of_file(&file.path).is_ok()
}

pub(super) fn parts(path: &Path, owner: Owner, helpers: &Helpers) -> Result<Parts> {
    let metadata = Metadata::read(path)?;
    let files = entries(path, Path::is_file).context(format!("cannot read {}", path.display()))?;
    Ok(Folder { path, owner, files, metadata, helpers }.parts())
}

/// A part's source, with the `testlib.h` of the repository that it lies in.
pub(super) fn helper_source(path: &Path, tag: Tag) -> HelperSource {
    HelperSource { path: path.into(), tag, testlib_folder: testlib_above(path), packaging: None }
}

pub(super) fn testlib_interactor(program: Arc<Helper>) -> Arc<Interactor> {
    Arc::new(Interactor::new(program, Convention::Testlib))
}

struct Folder<'a> {
    path: &'a Path,
    owner: Owner,
    files: Vec<Named>,
    metadata: Metadata,
    helpers: &'a Helpers,
}

impl Folder<'_> {
    fn parts(&self) -> Parts {
        let description = self.path.join(DESCRIPTION_FILE);
        let interactor = self.one_of(Role::Interactor).map(testlib_interactor);
        Parts {
            title: self.metadata.get(metadata::TITLE).map(one_line),
            link: self.metadata.get(metadata::LINK).map(one_line),
            limits: self.metadata.limits(),
            is_interactive: interactor.is_some()
                || self.unrunnable(Role::Interactor).is_some()
                || self.metadata.is_set(metadata::IS_INTERACTIVE),
            interactor,
            folder: Some(self.path.into()),
            case_folder: Some(self.path.into()),
            description: description.symlink_metadata().is_ok().then_some(description),
            stored: self.stored(),
            generators: self.each_of(Role::Generator).map(|helper| helper as _).collect(),
            validator: self.one_of(Role::Validator).map(|helper| helper as _),
            references: self.each_of(Role::Reference).map(|helper| helper as _).collect(),
            checker: self.checker(),
            unrunnable: Role::ALL
                .into_iter()
                .filter_map(|role| Some((role, in_another_language(&self.unrunnable(role)?))))
                .collect(),
            vets_every_case: true,
            ..Parts::default()
        }
    }

    fn starting_with(&self, prefix: &'static str) -> impl Iterator<Item = &Named> {
        self.files.iter().filter(move |file| file.name.starts_with(prefix))
    }

    /// A file as a helper's source. Returns `None` if it is in no language that the judge runs.
    fn source(&self, file: &Named) -> Option<HelperSource> {
        let tag = match self.metadata.language_of(&file.name) {
            Some(name) => Tag::parse(name)?,
            None => Tag::of_file(&file.path).ok()?,
        };
        Some(helper_source(&file.path, tag))
    }

    fn sources(&self, role: Role) -> impl Iterator<Item = HelperSource> + '_ {
        self.starting_with(role.file_prefix()).filter_map(|file| self.source(file))
    }

    fn each_of(&self, role: Role) -> impl Iterator<Item = Arc<Helper>> + '_ {
        self.sources(role).map(move |source| self.helpers.of(role, self.owner, vec![source]))
    }

    fn one_of(&self, role: Role) -> Option<Arc<Helper>> {
        let sources: Vec<HelperSource> = self.sources(role).collect();
        (!sources.is_empty()).then(|| self.helpers.of(role, self.owner, sources))
    }

    /// The name of a part that is in a language which the judge does not run.
    fn unrunnable(&self, role: Role) -> Option<String> {
        let mut files = self.starting_with(role.file_prefix());
        let file =
            files.find(|file| is_like_a_source(&file.path) && self.source(file).is_none())?;
        Some(file.name.clone())
    }

    fn checker(&self) -> Option<Result<Judging>> {
        if let Some(program) = self.one_of(Role::Checker) {
            return Some(Ok(Judging::Program(program)));
        } else if let Some(error) = self.metadata.tolerance() {
            return Some(error.map(Judging::Tolerance));
        }
        let lack = match self.unrunnable(Role::Checker) {
            Some(name) => format!("its {name} is in a language that the judge does not run"),
            None if self.metadata.is_set(metadata::IS_SPECIAL_JUDGE) => "has no checker".into(),
            None => return None,
        };
        Some(Err(Error(format!(
            "{} is special-judged and {lack}, so comparing outputs could accuse a right program: \
             give --checker PROGRAM or --tolerance E",
            self.path.display()
        ))))
    }

    fn stored(&self) -> Stored {
        let plain = self.files.iter().filter(|file| !file.name.starts_with(MAKER_PREFIX));
        let mut stored = case_files::among(plain.cloned().collect());
        stored.cases.extend(self.starting_with(MAKER_PREFIX).filter_map(|file| self.made(file)));
        if self.metadata.is_set(metadata::IS_OUTPUT_ONLY) && stored.is_empty() {
            stored.cases.push(StoredCase {
                name: "no input".into(),
                path: self.path.into(),
                answers: Vec::new(),
                maker: Some(Arc::new(NoInput)),
                jury: None,
            });
        }
        stored
    }

    /// The stored case whose input this program prints.
    fn made(&self, file: &Named) -> Option<StoredCase> {
        let answer = file.path.with_added_extension("out");
        let sources = vec![self.source(file)?];
        Some(StoredCase {
            name: file.name.clone(),
            path: file.path.clone(),
            answers: if answer.is_file() { vec![answer] } else { Vec::new() },
            maker: Some(self.helpers.of(Role::Generator, self.owner, sources)),
            jury: None,
        })
    }
}

fn is_like_a_source(path: &Path) -> bool {
    let ending = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    // An editor's backup ends in `~` or the like.
    !ending.is_empty() && ending.chars().all(char::is_alphabetic) && !NO_SOURCES.contains(&&*ending)
}

struct NoInput;

impl Maker for NoInput {
    fn make(&self, _: Duration) -> Result<String> {
        Ok(String::new())
    }
}
