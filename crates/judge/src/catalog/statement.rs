//! A problem that is new to the user, and how it is written down: as a crate, or as a folder.
//! Nothing here overwrites a file.

use super::destination::{check_name, Destination};
use super::workspace::{Workspace, INTERACTIVE_LINE};
use super::{case_files, metadata};
use crate::base::error::{bail, Context, Result};
use crate::base::escape::quote;
use crate::base::files::create_file;
use crate::base::limits::Limits;
use crate::base::link::Link;
use crate::base::random::unpredictable;
use crate::base::text::{lossy, read_file};
use crate::base::Sample;
use crate::check::compare::Comparison;
use crate::problem::{Problem, Site, Stated};
use std::fs;
use std::path::{Path, PathBuf};

/// The template's files, each with its name in a crate. The manifest has another name there, so that
/// Cargo does not take the template for a package.
const TEMPLATE_FILES: [(&str, &str); 3] =
    [("Cargo.toml.in", "Cargo.toml"), ("src/main.rs", "src/main.rs"), ("README.md", "README.md")];

// What stands in the template for the facts of a problem.
const ID_MARK: &str = "PROBLEM_ID";
const TITLE_MARK: &str = "the problem's title";
const LINK_MARK: &str = ", and its link.";
const LIMITS_MARK: &str = "1 s, 256 MB.";

const RUST_VERSION_MARK: &str = "rust-version = \"1.63\"";

const LONGEST_CRATE_NAME: usize = 64;
/// What Cargo refuses for a new binary: its own folders, the built-in crates, and Rust's keywords.
const RESERVED_NAMES: &[&str] = &[
    "build",
    "deps",
    "examples",
    "incremental",
    "alloc",
    "core",
    "proc_macro",
    "std",
    "test",
    "abstract",
    "as",
    "async",
    "await",
    "become",
    "box",
    "break",
    "const",
    "continue",
    "crate",
    "do",
    "dyn",
    "else",
    "enum",
    "extern",
    "false",
    "final",
    "fn",
    "for",
    "gen",
    "if",
    "impl",
    "in",
    "let",
    "loop",
    "macro",
    "match",
    "mod",
    "move",
    "mut",
    "override",
    "priv",
    "pub",
    "ref",
    "return",
    "self",
    "static",
    "struct",
    "super",
    "trait",
    "true",
    "try",
    "type",
    "typeof",
    "unsafe",
    "unsized",
    "use",
    "virtual",
    "where",
    "while",
    "yield",
];

/// What a problem's page or a library tells of it. Its title and its link are one line each.
#[derive(Default)]
pub struct Statement {
    pub title: Option<String>,
    pub link: Option<String>,
    pub limits: Option<Limits>,
    pub is_interactive: bool,
    /// The samples, each after the name that it should have.
    pub samples: Vec<(String, Sample)>,
}

/// What became of a statement's samples.
#[derive(Default)]
pub struct SampleReceipt {
    pub new: usize,
    /// How many samples were stored already, with the same answer.
    pub known: usize,
    /// The files that were kept although the statement has another answer, each with that answer.
    pub other_answers: Vec<(PathBuf, String)>,
}

impl Statement {
    /// The statement of a known problem. Its samples are the stored cases that have an answer, but
    /// none of a package's secret ones.
    pub fn of(problem: &Problem) -> Result<Statement> {
        let parts = &problem.parts;
        let mut samples = Vec::new();
        for case in
            parts.stored.cases.iter().filter(|case| !case.is_made() && !case.answers.is_empty())
        {
            if case.jury.is_some() && !case.name.starts_with("sample/") {
                continue;
            }
            let (input, answer) = case.read()?;
            samples.push((
                case.name.replace('/', "-"),
                Sample { input, answer: answer.unwrap_or_default() },
            ));
        }
        Ok(Statement {
            title: parts.title.clone(),
            link: parts.link.clone(),
            limits: Some(parts.limits.clone().transpose()?.unwrap_or(Stated::DEFAULT).limits),
            is_interactive: parts.is_interactive,
            samples,
        })
    }

    /// Creates `crates/<id>` from the workspace's template, or else nothing.
    pub fn write_crate(&self, workspace: &Workspace, id: &str) -> Result<()> {
        check_crate_name(id)?;
        check_name_is_free(workspace, id)?;
        let template = workspace.template();
        let mut files = Vec::new();
        for (name, own_name) in TEMPLATE_FILES {
            files.push((own_name, self.fill_in(&read_file(&template.join(name))?, id)));
        }
        // Half a crate would stop Cargo from building any other, so it is made where Cargo does not look.
        let draft = workspace.root.join(format!(".{id}-{:x}.draft", unpredictable()));
        let folder = workspace.crate_folder(id);
        let written =
            files.iter().try_for_each(|(name, text)| create_file(&draft.join(name), text));
        let created = written.and_then(|()| {
            fs::rename(&draft, &folder).context(format!("cannot create {}", folder.display()))
        });
        created.inspect_err(|_| _ = fs::remove_dir_all(&draft))
    }

    /// Fills in a template's marks. It does so in one pass, so that a title which holds a mark
    /// stays as it is.
    fn fill_in(&self, mut template: &str, id: &str) -> String {
        let mut values = vec![(ID_MARK, id.to_string())];
        values.extend(self.title.clone().map(|title| (TITLE_MARK, title)));
        values.extend(self.link.as_ref().map(|link| (LINK_MARK, format!(": <{link}>"))));
        values.extend(self.limits_lines().map(|lines| (LIMITS_MARK, lines)));
        let linked =
            self.link.as_deref().and_then(Link::parse).and_then(|link| Site::of_link(&link));
        let version = Site::of_id(id).or(linked).and_then(|site| site.rust_version);
        values.extend(
            version.map(|version| (RUST_VERSION_MARK, format!("rust-version = \"{version}\""))),
        );
        let mut filled = String::new();
        loop {
            let found =
                values.iter().filter_map(|(mark, value)| Some((template.find(mark)?, mark, value)));
            let Some((place, mark, value)) = found.min() else { return filled + template };
            filled += &template[..place];
            filled += value;
            template = &template[place + mark.len()..];
        }
    }

    fn limits_lines(&self) -> Option<String> {
        let limits = self.limits?;
        Some(if self.is_interactive {
            format!("{limits}.\n{INTERACTIVE_LINE}")
        } else {
            format!("{limits}.")
        })
    }

    /// Creates a problem folder's `metadata.yaml`, unless it has one.
    pub fn write_metadata(&self, folder: &Path) -> Result<()> {
        let path = folder.join(metadata::FILE_NAME);
        if path.symlink_metadata().is_ok() {
            return Ok(());
        }
        let values = [
            (metadata::TITLE, self.title.as_deref().map(quote)),
            (metadata::LINK, self.link.as_deref().map(quote)),
            (metadata::TIME_LIMIT, self.limits.map(|limits| limits.time.as_millis().to_string())),
            (metadata::MEMORY_LIMIT, self.limits.map(|limits| limits.megabytes.to_string())),
            (metadata::IS_INTERACTIVE, self.is_interactive.then(|| "true".into())),
        ];
        let lines =
            values.into_iter().filter_map(|(key, value)| Some(format!("{key}: {}\n", value?)));
        create_file(&path, &lines.collect::<String>())
    }

    /// Stores the samples whose inputs the folder does not have yet.
    pub fn write_samples(&self, folder: &Path) -> Result<SampleReceipt> {
        fs::create_dir_all(folder).context(format!("cannot create {}", folder.display()))?;
        let stored = case_files::list(folder)?;
        let by_input = stored.by_input();
        let mut receipt = SampleReceipt::default();
        for (name, sample) in &self.samples {
            let Some(twin) = by_input.get(&sample.input) else {
                let destination = Destination::named(folder, name)
                    .or_else(|_| Destination::next_free(&folder.join("sample")))?;
                destination.save(&sample.input, Some(&sample.answer))?;
                receipt.new += 1;
                continue;
            };
            let answer = twin.read().ok().and_then(|(_, answer)| answer);
            if answer
                .is_some_and(|answer| Comparison::BY_LINE.fault(&answer, &sample.answer).is_none())
            {
                receipt.known += 1;
            } else {
                let path = twin.answers.first().unwrap_or(&twin.path);
                receipt.other_answers.push((path.clone(), sample.answer.clone()));
            }
        }
        Ok(receipt)
    }
}

fn check_crate_name(id: &str) -> Result<()> {
    let is_allowed = |letter: char| matches!(letter, 'a'..='z' | '0'..='9' | '-' | '_');
    if id.parse::<u64>().is_ok() {
        bail!("{id:?} is not a valid crate name, and no library here knows its site: write boj-{id}, or the like");
    } else if !id.starts_with(|first: char| first.is_ascii_lowercase())
        || !id.chars().all(is_allowed)
        || id.len() > LONGEST_CRATE_NAME
    {
        bail!(
            "{id:?} is not a valid crate name: use up to {LONGEST_CRATE_NAME} of a-z, 0-9, - and _, \
             with a letter first"
        );
    } else if RESERVED_NAMES.contains(&&*as_cargo_sees(id)) {
        bail!("{id:?} is not a valid crate name: Cargo reserves it");
    }
    check_name(id)
}

fn check_name_is_free(workspace: &Workspace, id: &str) -> Result<()> {
    if workspace.crate_folder(id).symlink_metadata().is_ok() {
        bail!("crates/{id} exists already");
    }
    let crates = workspace.folders_in("crates")?;
    let manifests = crates.iter().map(|name| workspace.crate_folder(name).join("Cargo.toml"));
    let line = format!("name = \"{}\"", as_cargo_sees(id));
    for path in manifests.chain([workspace.root.join("Cargo.lock")]) {
        let text = as_cargo_sees(&lossy(fs::read(path).unwrap_or_default()));
        if text.lines().any(|own| own.starts_with(&line)) {
            bail!("a package or binary named like {id:?} exists already in the workspace");
        }
    }
    Ok(())
}

/// A name as Cargo compares it, which takes `-` and `_` for the same.
fn as_cargo_sees(text: &str) -> String {
    text.replace('-', "_")
}
