//! Saving a case, which never overwrites a file.

use super::pairing::classify;
use crate::base::error::{bail, Context, Error, Result};
use crate::base::files::create_files;
use crate::run::system::objection_to_name;
use std::fs;
use std::io::ErrorKind;
use std::path::{Component, Path, PathBuf};

/// Where a case is to be saved: `PREFIX.in` and `PREFIX.out`.
pub struct Destination {
    pub input: PathBuf,
    pub answer: PathBuf,
    /// The start of other prefixes to fall back on, each of which has a number after this.
    stem: PathBuf,
}

impl Destination {
    /// A destination at this prefix. It fails early if either file exists, so that no search is
    /// wasted.
    pub fn new(prefix: &Path) -> Result<Destination> {
        if prefix.to_string_lossy().ends_with(std::path::is_separator) {
            bail!("--save takes a prefix, not a folder: try {}", prefix.join("name").display());
        }
        check_path(prefix)?;
        let [input, answer] = ["in", "out"].map(|ending| prefix.with_added_extension(ending));
        let existing = [&input, &answer].into_iter().find(|path| path.symlink_metadata().is_ok());
        match existing.cloned().or_else(|| namesake(&input)) {
            Some(path) => bail!("{} exists, and the judge never overwrites", path.display()),
            None => Ok(Destination { input, answer, stem: prefix.into() }),
        }
    }

    /// A destination for a name that the user has typed, perhaps with its ending.
    pub fn named(folder: &Path, name: &str) -> Result<Destination> {
        check_name(name)?;
        Destination::new(&folder.join(name.trim_end_matches(".in")))
    }

    /// The first of `STEM-1`, `STEM-2` and so on that is free.
    pub fn next_free(stem: &Path) -> Result<Destination> {
        check_path(stem)?;
        let mut prefixes = (1..u64::MAX).map(|number| {
            let mut prefix = stem.as_os_str().to_owned();
            prefix.push(format!("-{number}"));
            PathBuf::from(prefix)
        });
        let free = prefixes.find_map(|prefix| Destination::new(&prefix).ok());
        Ok(Destination { stem: stem.into(), ..free.expect("no folder is that full") })
    }

    /// Writes the whole case or nothing, and returns where it is. If another judge has taken the
    /// name meanwhile, the case gets the next free one, so that it is not lost.
    pub fn save(mut self, input: &str, answer: Option<&str>) -> Result<Destination> {
        loop {
            let mut files = vec![(&*self.input, input)];
            files.extend(answer.map(|answer| (&*self.answer, answer)));
            match create_files(&files) {
                Err(error) if error.kind() == ErrorKind::AlreadyExists => {
                    self = Destination::next_free(&self.stem)?
                }
                created => {
                    return created
                        .context(format!("cannot save {}", self.input.display()))
                        .map(|()| self)
                }
            }
        }
    }
}

/// A file that would be taken for a part of the same case, such as `1.in.txt` beside `1.in`.
fn namesake(input: &Path) -> Option<PathBuf> {
    let key = key_of(input)?;
    let folder = fs::read_dir(Path::new(".").join(input.parent()?)).ok()?;
    let mut neighbours = folder.flatten().map(|entry| input.with_file_name(entry.file_name()));
    neighbours.find(|path| key_of(path).as_ref() == Some(&key))
}

fn key_of(path: &Path) -> Option<String> {
    classify(&path.file_name()?.to_string_lossy()).map(|(_side, key)| key)
}

/// Fails unless a file of this name would be in plain sight, in the folder that it is meant for.
pub(super) fn check_name(name: &str) -> Result<()> {
    let is_odd = |letter: char| std::path::is_separator(letter) || letter.is_control();
    if name.is_empty() || name.starts_with('.') || name.contains(is_odd) {
        bail!("{name:?} cannot be a name here: it must be a plain file name");
    }
    check_path(Path::new(name))
}

/// Fails where the system allows no file or folder there.
fn check_path(path: &Path) -> Result<()> {
    for part in path.components().filter(|part| matches!(part, Component::Normal(_))) {
        if let Some(why) = objection_to_name(&part.as_os_str().to_string_lossy()) {
            return Err(Error(why));
        }
    }
    Ok(())
}
