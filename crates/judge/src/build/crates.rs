//! The outside crates of a Rust source, such as proconio.
//!
//! Cargo builds those that the source's `Cargo.toml` names and the source uses. The source itself is
//! then compiled like any other, alone and from a copy, and is only told where they are.

use super::cache::stamp;
use super::tools::Tool;
use super::{Program, Source, Token, Workshop};
use crate::base::error::{bail, Context, Result};
use crate::base::json::Json;
use crate::base::text::{indented, read_file};
use crate::run::Task;
use std::collections::BTreeSet;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

const MANIFEST: &str = "Cargo.toml";
/// A source lies at most this many folders below its manifest, as `src/bin/a.rs` does.
const MOST_LEVELS: usize = 3;
/// How many of the last lines that Cargo prints are shown.
const SHOWN_LINES: usize = 12;
/// Settings that keep a user's own profile from making libraries that plain `rustc` cannot link.
const PLAIN_PROFILE: [&str; 2] =
    ["CARGO_PROFILE_RELEASE_LTO=false", "CARGO_PROFILE_RELEASE_PANIC=unwind"];
/// The setting under which proconio reads line by line, as a user who types needs it to.
const LOCAL_PROFILE: &str = "CARGO_PROFILE_RELEASE_DEBUG_ASSERTIONS=true";

/// A crate that has been built for a source.
#[derive(Clone)]
pub struct Dependency {
    /// The crate's name, as the source spells it.
    pub name: String,
    /// The line on which the source first names the crate.
    pub line: usize,
    file: PathBuf,
}

/// All that a source needs from Cargo.
#[derive(Clone, Default)]
pub struct Dependencies {
    pub used: Vec<Dependency>,
    /// The folders in which the crates, and those that they need in turn, have been built.
    folders: BTreeSet<PathBuf>,
}

impl Dependencies {
    /// The flags that tell `rustc` where the crates are.
    pub fn flags(&self) -> Vec<OsString> {
        let mut flags = Vec::new();
        for Dependency { name, file, .. } in &self.used {
            flags.extend(["--extern".into(), joined(&format!("{name}="), file)]);
        }
        flags.extend(self.folders.iter().map(|folder| joined("-Ldependency=", folder)));
        flags
    }

    /// The size and time of each built crate, which change when it is built anew.
    pub fn stamps(&self) -> Vec<Option<String>> {
        self.used.iter().map(|dependency| stamp(&dependency.file)).collect()
    }
}

fn joined(start: &str, path: &Path) -> OsString {
    let mut word = OsString::from(start);
    word.push(path);
    word
}

/// Has Cargo build the dependencies of one source.
pub struct Cargo<'a> {
    workshop: &'a Workshop,
    rustc: &'a Tool,
    source: &'a Source,
    /// The words of the source that may be the names of crates.
    names: Vec<Token<'a>>,
    manifest: PathBuf,
    is_local: bool,
}

impl<'a> Cargo<'a> {
    /// Returns `None` unless the source seems to use a dependency of its manifest, so that other
    /// sources pay nothing.
    pub fn for_source(
        workshop: &'a Workshop,
        rustc: &'a Tool,
        source: &'a Source,
        is_local: bool,
    ) -> Option<Cargo<'a>> {
        let path = std::path::absolute(&source.path).ok()?;
        let mut manifests = path.ancestors().skip(1).take(MOST_LEVELS).map(|up| up.join(MANIFEST));
        let manifest = manifests.find(|manifest| manifest.is_file())?;
        let text = read_file(&manifest).ok()?;
        let packages = Some(dependencies_in(&text)).filter(|packages| !packages.is_empty())?;
        let cargo =
            Cargo { workshop, rustc, source, names: crate_names(source), manifest, is_local };
        packages.into_iter().any(|package| cargo.may_use(package)).then_some(cargo)
    }

    /// Whether the source may use a package. A crate's name may be only the start of its package's,
    /// as for `ac-library-rs`.
    fn may_use(&self, package: &str) -> bool {
        let package = package.replace('-', "_") + "_";
        self.names.iter().any(|name| package.starts_with(&format!("{}_", name.text)))
    }

    pub fn build(&self) -> Result<Dependencies> {
        // Each line is `NAME vVERSION` and remarks, and the first is the user's own package.
        let tree = self.run(&["tree", "--depth=1", "--edges=normal", "--prefix=none"])?;
        let mut packages = Vec::new();
        for (name, rest) in tree.lines().filter_map(|line| line.split_once(" v")) {
            if packages.is_empty() || self.may_use(name) {
                packages.push(format!("{name}@{}", rest.split(' ').next().unwrap_or_default()));
            }
        }
        if packages.len() < 2 {
            return Ok(Dependencies::default());
        }
        // The user's package decides the others' features, and `--lib` leaves its program out.
        let mut arguments =
            vec!["build", "--release", "--lib", "--message-format=json-render-diagnostics"];
        arguments.extend(packages.iter().flat_map(|package| ["--package", package]));
        let mut dependencies = Dependencies::default();
        for library in self.run(&arguments)?.lines().filter_map(Library::in_message) {
            dependencies.folders.extend(library.file.parent().map(PathBuf::from));
            let is_direct = packages.iter().any(|package| library.is_of(package));
            if let Some(token) = self.names.iter().find(|own| is_direct && own.text == library.name)
            {
                let line = self.source.line_of(*token);
                dependencies.used.push(Dependency { name: library.name, line, file: library.file });
            }
        }
        dependencies.used.sort_by(|a, b| a.name.cmp(&b.name));
        Ok(dependencies)
    }

    /// Runs Cargo, and returns what it prints.
    fn run(&self, arguments: &[&str]) -> Result<String> {
        let mut words = vec![self.rustc.companion("cargo")];
        words.extend(arguments.iter().map(OsString::from));
        words.extend(["--quiet".into(), "--manifest-path".into(), self.manifest.clone().into()]);
        let mut variables = Vec::from(PLAIN_PROFILE.map(String::from));
        variables.extend(self.is_local.then(|| LOCAL_PROFILE.into()));
        let cargo = Program::compiler(&self.workshop.pool, words, variables);
        let run = cargo.run(Task::default()).context("the program's crates need Cargo")?;
        if !run.has_succeeded() {
            let lines: Vec<&str> = run.stderr.trim_end().lines().collect();
            let said = lines[lines.len().saturating_sub(SHOWN_LINES)..].join("\n");
            bail!(
                "Cargo cannot build the dependencies in {}:\n{}",
                self.manifest.display(),
                indented(&said, 2).trim_end()
            );
        }
        Ok(run.stdout)
    }
}

/// The names under `[dependencies]`, and those in headings such as `[dependencies.NAME]`.
fn dependencies_in(manifest: &str) -> Vec<&str> {
    let mut names = Vec::new();
    let mut table = "";
    for line in manifest.lines().map(str::trim) {
        if let Some(heading) = line.strip_prefix('[') {
            table = heading.split(']').next().unwrap_or_default().trim();
            names.extend(table.strip_prefix("dependencies."));
        } else if table == "dependencies" && line.contains('=') {
            names.extend(line.split(['=', '.']).next().map(|name| name.trim_matches([' ', '"'])));
        }
    }
    names
}

/// The words of a source that stand where a crate's name can: after `use` or `crate`, or before `::`.
fn crate_names(source: &Source) -> Vec<Token<'_>> {
    let tokens = source.tokens();
    let is_a_start = |place: usize| {
        let before = place.checked_sub(1).map_or("", |before| tokens[before].text);
        let rest = &source.text[tokens[place].at + tokens[place].text.len()..];
        ["use", "crate"].contains(&before) || rest.starts_with("::")
    };
    (0..tokens.len()).filter(|&place| is_a_start(place)).map(|place| tokens[place]).collect()
}

/// A library that Cargo has built.
struct Library {
    /// Cargo's id of the package. It ends in the version, with the name and `@` before that unless
    /// the path says it.
    package_id: String,
    name: String,
    file: PathBuf,
}

impl Library {
    /// The library that a line of Cargo's messages announces, if any.
    fn in_message(line: &str) -> Option<Library> {
        let mut message = Json::parse(line).ok()?;
        let files = message.take("filenames").into_list();
        let endings = [".rlib", std::env::consts::DLL_SUFFIX];
        let file = files
            .into_iter()
            .filter_map(Json::into_text)
            .find(|file| endings.iter().any(|ending| file.ends_with(ending)))?;
        Some(Library {
            package_id: message.take("package_id").into_text()?,
            name: message.take("target").take("name").into_text()?.replace('-', "_"),
            file: file.into(),
        })
    }

    /// Whether this is the library of a package, which is given as `NAME@VERSION`.
    fn is_of(&self, package: &str) -> bool {
        let by_path = format!("/{}", package.replace('@', "#"));
        self.package_id.ends_with(&format!("#{package}")) || self.package_id.ends_with(&by_path)
    }
}
