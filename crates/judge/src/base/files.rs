//! Creates the user's files: whole or not at all, and never in the place of another.
//!
//! A file is written under a hidden name, and gets its own only when it is complete. So a judge that
//! is killed leaves at most a hidden draft, which the next one to save under that name writes over.

use super::error::{Context, Result};
use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

pub fn create_file(path: &Path, text: &str) -> Result<()> {
    create_files(&[(path, text)]).context(format!("cannot save {}", path.display()))
}

/// Creates files of one folder, and that folder too. The first gets its name last, so that whoever
/// finds it finds them all. The error is of kind `AlreadyExists` only if one of the files does.
pub fn create_files(files: &[(&Path, &str)]) -> io::Result<()> {
    let Some(&(first, _)) = files.first() else { return Ok(()) };
    fs::create_dir_all(first.parent().unwrap_or(first)).map_err(io::Error::other)?;
    // Of two judges that want one name, the second waits here, and then finds it taken.
    let claim = hidden(first, "lock");
    let lock = File::options().write(true).create(true).truncate(false).open(&claim)?;
    let _ = lock.lock(); // A file system without locks must not keep one judge from saving.
    let created = write_and_rename(files);
    for (path, _) in files {
        let _ = fs::remove_file(hidden(path, "draft"));
    }
    let _ = fs::remove_file(claim);
    created
}

fn write_and_rename(files: &[(&Path, &str)]) -> io::Result<()> {
    if files.iter().any(|(path, _)| path.symlink_metadata().is_ok()) {
        return Err(io::Error::new(
            ErrorKind::AlreadyExists,
            "it exists, and the judge never overwrites",
        ));
    }
    for (path, text) in files {
        File::create(hidden(path, "draft"))?.write_all(text.as_bytes())?;
    }
    files.iter().rev().try_for_each(|(path, _)| fs::rename(hidden(path, "draft"), path))
}

/// The hidden name under which a file is written: `a/.1.in.ENDING` for `a/1.in`.
fn hidden(path: &Path, ending: &str) -> PathBuf {
    path.with_file_name(format!(".{}.{ending}", path.file_name().unwrap_or_default().display()))
}
