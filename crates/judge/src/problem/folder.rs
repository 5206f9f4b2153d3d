//! Problem folders, with the file names of testcase.ac's published format, and libraries of them.

use super::cases::{Stored, StoredCase};
use super::helper::{Helpers, Role};
use super::{Checker, Maker, Parts, Standing, Stated, DESCRIPTION_FILE};
use crate::base::error::{Context, Error, Result};
use crate::base::limits::{megabytes_from, time_from, Limits};
use crate::base::text::{lossy, natural_order, read_bytes};
use crate::build::Language;
use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};

const METADATA_FILE: &str = "metadata.yaml";

/// The flat keys of `metadata.yaml`, and those one level down as `parent/key`.
struct Metadata(HashMap<String, String>);

impl Metadata {
    fn read(folder: &Path) -> Result<Metadata> {
        let path = folder.join(METADATA_FILE);
        let bytes =
            if path.exists() { fs::File::open(&path).and_then(read_bytes) } else { Ok(Vec::new()) };
        let text = lossy(bytes.context(format!("cannot read {}", path.display()))?);
        let (mut values, mut parent) = (HashMap::new(), "");
        for line in text.trim_start_matches('\u{FEFF}').split(['\n', '\r']) {
            let Some((key, value)) = line.split_once(':').filter(|_| !line.starts_with('#')) else {
                continue;
            };
            if line.starts_with([' ', '\t']) {
                values.insert(format!("{parent}/{}", scalar(key)), scalar(value));
            } else {
                parent = key.trim();
                values.insert(parent.to_string(), scalar(value));
            }
        }
        Ok(Metadata(values))
    }

    fn is_set(&self, key: &str) -> bool {
        self.0.get(key).is_some_and(|value| value.eq_ignore_ascii_case("true"))
    }

    /// A limit of 0 stands for none.
    fn limits(&self, folder: &Path) -> Option<Result<Stated>> {
        let [time, memory] = ["timeLimitMs", "memoryLimitMb"]
            .map(|key| self.0.get(key).filter(|value| !["", "0"].contains(&value.as_str())));
        time.or(memory)?;
        let default = Stated::DEFAULT.limits;
        let time =
            time.map_or(Some(default.time), |it| time_from(it.parse::<f64>().ok()? / 1000.0));
        let memory = memory.map_or(Some(default.megabytes), |it| megabytes_from(it.parse().ok()?));
        let limits =
            time.zip(memory).map(|(time, megabytes)| Stated::plain(Limits { time, megabytes }));
        let file = folder.join(METADATA_FILE);
        Some(limits.ok_or_else(|| {
            Error(format!("timeLimitMs and memoryLimitMb in {} must be numbers", file.display()))
        }))
    }
}

/// A YAML value on one line, without its quotes or its comment.
fn scalar(text: &str) -> String {
    let mut letters = text.trim().chars().peekable();
    let Some(quote) = letters.next_if(|first| ['"', '\''].contains(first)) else {
        return text.split(" #").next().unwrap_or_default().trim().into();
    };
    let mut value = String::new();
    while let Some(letter) = letters.next() {
        match letter {
            '\\' if quote == '"' => value.extend(letters.next()),
            _ if letter == quote && letters.next_if_eq(&'\'').is_none() => break,
            _ => value.push(letter),
        }
    }
    value
}

pub(super) fn title(folder: &Path) -> Option<String> {
    Metadata::read(folder).ok()?.0.remove("title")
}

pub(super) fn parts(folder: &Path, helpers: &Helpers) -> Result<Parts> {
    let metadata = Metadata::read(folder)?;
    let mut files =
        entries(folder, Path::is_file).context(format!("cannot read {}", folder.display()))?;
    files.sort();
    let language = |name: &str| match metadata.0.get(&format!("codes/{name}")) {
        Some(tag) => Language::named(tag),
        None => Language::of_file(Path::new(name)).ok(),
    };
    let sources = |prefix: &str| -> Vec<(PathBuf, &'static Language)> {
        let named = files.iter().filter(|(name, _)| name.starts_with(prefix));
        named.filter_map(|(name, path)| Some((path.clone(), language(name)?))).collect()
    };
    let first_of = |prefix: &str, role: Role| {
        Some(sources(prefix)).filter(|found| !found.is_empty()).map(|found| helpers.of(role, found))
    };
    let each_of = |prefix: &str, role: Role| {
        sources(prefix).into_iter().map(move |file| (file.0.clone(), helpers.of(role, vec![file])))
    };

    let is_case = |(name, _): &&(String, PathBuf)| !name.starts_with("singlegen");
    let mut stored = Stored::among(files.iter().filter(is_case).cloned().collect());
    for (path, maker) in each_of("singlegen", Role::Generator) {
        let answers = Some(path.with_added_extension("out")).filter(|path| path.is_file());
        let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        stored.cases.push(StoredCase {
            name,
            path,
            answers: Vec::from_iter(answers),
            maker: Some(maker),
        });
    }
    if metadata.is_set("outputOnly") && stored.is_empty() {
        let (name, maker) = ("no input".into(), Some(std::sync::Arc::new(NoInput) as _));
        stored.cases.push(StoredCase { name, path: folder.into(), answers: Vec::new(), maker });
    }
    let no_checker = || {
        Err(Error(format!(
            "{} is special-judged and has no checker, so comparing outputs could accuse a right \
             program: give --checker PROGRAM or --tolerance E",
            folder.display()
        )))
    };
    let checker =
        first_of("checker.", Role::Checker).map(|it| Ok(it as std::sync::Arc<dyn Checker>));
    Ok(Parts {
        title: metadata.0.get("title").cloned(),
        limits: metadata.limits(folder),
        folder: Some(folder.into()),
        case_folder: Some(folder.into()),
        description: Some(folder.join(DESCRIPTION_FILE))
            .filter(|path| path.symlink_metadata().is_ok()),
        stored,
        generators: each_of("generator", Role::Generator)
            .map(|(_, generator)| generator as _)
            .collect(),
        validator: first_of("validator.", Role::Validator).map(|it| it as _),
        references: each_of("correct", Role::Reference(Standing::Solution))
            .map(|(_, reference)| reference as _)
            .collect(),
        checker: checker.or(metadata.is_set("isSpecialJudge").then(no_checker)),
        vets_every_case: true,
        ..Parts::default()
    })
}

struct NoInput;

impl Maker for NoInput {
    fn make(&self) -> Result<String> {
        Ok(String::new())
    }
}

/// The names and paths in a folder that are of a kind and not hidden.
fn entries(folder: &Path, is_wanted: fn(&Path) -> bool) -> std::io::Result<Vec<(String, PathBuf)>> {
    let all = fs::read_dir(folder)?.flatten();
    let all = all.map(|entry| (entry.file_name().to_string_lossy().into_owned(), entry.path()));
    Ok(all.filter(|(name, path)| !name.starts_with('.') && is_wanted(path)).collect())
}

/// A folder of `<site>/<number>` problem folders.
pub struct Library {
    pub root: PathBuf,
    sites: Vec<(String, PathBuf)>,
}

impl Library {
    pub fn open(root: PathBuf) -> Result<Library> {
        let reading = format!("cannot read the library {}", root.display());
        let mut sites = entries(&root, Path::is_dir).context(reading)?;
        sites.sort();
        Ok(Library { root, sites })
    }

    /// Each `-` of an id may also stand for one more level of folders.
    pub fn folder(&self, id: &str) -> Option<PathBuf> {
        let (site, number) =
            id.split_once('-').filter(|(_, it)| !it.is_empty() && !it.contains('.'))?;
        let (_, site) = self.sites.iter().find(|(name, _)| name == site)?;
        [site.join(number), site.join(number.replace('-', "/"))].into_iter().find(|it| it.is_dir())
    }

    /// The ids that end in this number.
    pub fn numbered(&self, number: &str) -> Vec<String> {
        let ids = self.sites.iter().map(|(site, _)| format!("{site}-{number}"));
        ids.filter(|id| self.folder(id).is_some()).collect()
    }

    pub fn ids(&self) -> Vec<String> {
        let (mut ids, mut folders) = (Vec::new(), self.sites.clone());
        while let Some((prefix, folder)) = folders.pop() {
            for (name, path) in entries(&folder, Path::is_dir).unwrap_or_default() {
                let id = format!("{prefix}-{name}");
                let holds_only_folders = !path.join(METADATA_FILE).exists()
                    && entries(&path, Path::is_file).is_ok_and(|files| files.is_empty());
                match holds_only_folders && id.matches('-').count() < 8 {
                    true => folders.push((id, path)),
                    false => ids.push(id),
                }
            }
        }
        ids.sort_by_cached_key(|id| natural_order(id));
        ids
    }
}
