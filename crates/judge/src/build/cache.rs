//! Builds and last counter-examples, kept in the user's cache folder. Nothing here can fail:
//! trouble only makes a miss.
//!
//! An entry is one file that holds its whole key, the build's files and a checksum. It gets its
//! name when it is complete, and is unpacked for each use, so deleting it at any time does no harm.

use crate::base::random::unpredictable;
use crate::base::text::fingerprint;
use crate::run::system::{cache_home, create_executable, make_private};
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::SystemTime;
use std::{cmp::Reverse, env};

const MOST_BYTES: u64 = 1 << 30;

/// The cache's folder, which is private to the user.
pub struct Cache {
    folder: PathBuf,
}

impl Cache {
    pub fn open() -> Option<Cache> {
        let homes = [env::var_os("XDG_CACHE_HOME").map(PathBuf::from), cache_home()];
        let home = homes.into_iter().flatten().find(|home| home.is_absolute())?;
        let folder = home.join("ladders-and-mazes-judge");
        fs::create_dir_all(&folder).and_then(|()| make_private(&folder)).ok()?;
        let cache = Cache { folder };
        cache.remove_drafts();
        Some(cache)
    }

    /// Opens the lock file. Every judge holds a shared lock on it while it writes a draft.
    fn lock_file(&self) -> io::Result<File> {
        File::options().read(true).append(true).create(true).open(self.folder.join("lock"))
    }

    /// Removes what interrupted judges have left behind, if no judge is writing a draft now.
    fn remove_drafts(&self) {
        let Ok(lock) = self.lock_file() else { return };
        if lock.try_lock().is_ok() {
            for entry in fs::read_dir(&self.folder).into_iter().flatten().flatten() {
                if entry.file_name().as_encoded_bytes().ends_with(b".draft") {
                    let _ = fs::remove_file(entry.path());
                }
            }
        }
    }

    pub(super) fn path(&self, key: &[u8], ending: &str) -> PathBuf {
        self.folder.join(format!("{:016x}.{ending}", fingerprint(key)))
    }

    /// What an entry holds after its key, if it is whole.
    fn read_entry(&self, key: &[u8], ending: &str) -> Option<Vec<u8>> {
        let path = self.path(key, ending);
        let mut entry = if path.is_file() { fs::read(&path).ok()? } else { return None };
        let (mut rest, checksum) = entry.split_last_chunk()?;
        if fingerprint(rest).to_le_bytes() != *checksum || piece(&mut rest)? != key {
            return None;
        }
        let end = entry.len() - checksum.len();
        let start = end - rest.len();
        entry.truncate(end);
        entry.drain(..start);
        touch(&path);
        Some(entry)
    }

    /// Writes an entry, which must start with its key. Returns whether it was written.
    fn write_entry(&self, path: &Path, mut entry: Vec<u8>) -> bool {
        entry.extend(fingerprint(&entry[..]).to_le_bytes());
        self.place(path, |draft| fs::write(draft, entry).is_ok())
    }

    /// Unpacks a build into `folder`. `Ok(false)` is a miss, and an error is about that folder.
    pub fn restore(&self, key: &[u8], folder: &Path) -> io::Result<bool> {
        let Some(entry) = self.read_entry(key, "build") else { return Ok(false) };
        let mut rest = &entry[..];
        while let Some((name, content)) = piece(&mut rest).zip(piece(&mut rest)) {
            let file = folder.join(&*String::from_utf8_lossy(name));
            fs::create_dir_all(file.parent().unwrap_or(folder))?;
            create_executable(&file)?.write_all(content)?;
        }
        Ok(true)
    }

    pub fn store(&self, key: &[u8], folder: &Path) {
        let mut entry = Vec::new();
        add_piece(&mut entry, key);
        if pack(folder, "", &mut entry).is_ok() {
            self.write_entry(&self.path(key, "build"), entry);
        }
    }

    /// Stores some texts under a key, and returns whether that worked. Either way, the key's
    /// earlier texts are gone.
    pub fn keep_texts(&self, key: &[u8], texts: &[&str]) -> bool {
        self.forget_texts(key);
        let mut entry = Vec::new();
        add_piece(&mut entry, key);
        for text in texts {
            add_piece(&mut entry, text.as_bytes());
        }
        self.write_entry(&self.path(key, "texts"), entry)
    }

    pub fn forget_texts(&self, key: &[u8]) {
        let _ = fs::remove_file(self.path(key, "texts"));
    }

    pub fn kept_texts(&self, key: &[u8]) -> Option<Vec<String>> {
        let entry = self.read_entry(key, "texts")?;
        let mut rest = &entry[..];
        let pieces = std::iter::from_fn(|| piece(&mut rest));
        Some(pieces.map(|bytes| String::from_utf8_lossy(bytes).into_owned()).collect())
    }

    /// A folder in the cache that holds files of these names and contents.
    pub fn folder_of(&self, files: &[(&str, &str)]) -> Option<PathBuf> {
        let folder = self.folder.join(format!("{:016x}", fingerprint(files)));
        for (name, text) in files {
            let file = folder.join(name);
            if !holds(&file, text) {
                fs::create_dir_all(file.parent()?).ok()?;
                self.place(&file, |draft| fs::write(draft, text).is_ok()).then_some(())?;
            }
        }
        Some(folder)
    }

    pub fn is_writable(&self) -> bool {
        fs::write(self.folder.join("writable"), "1").is_ok()
    }

    /// Has `write` create a file under a draft's name, renames it to `path`, and makes room.
    /// Returns whether all that worked.
    pub(super) fn place(&self, path: &Path, write: impl FnOnce(&Path) -> bool) -> bool {
        let lock = self.lock_file().and_then(|lock| lock.lock_shared().map(|()| lock));
        let draft = path.with_extension(format!("{:x}.draft", unpredictable()));
        let is_placed = write(&draft) && fs::rename(&draft, path).is_ok();
        if !is_placed {
            let _ = fs::remove_file(draft);
        }
        drop(lock);
        self.make_room();
        is_placed
    }

    /// Removes the entries that were used longest ago.
    fn make_room(&self) {
        let entries = fs::read_dir(&self.folder).into_iter().flatten().flatten();
        let files = entries.filter_map(|entry| Some((entry.path(), entry.metadata().ok()?.len())));
        let mut files: Vec<(PathBuf, u64)> = files.collect();
        if files.iter().map(|(_, bytes)| bytes).sum::<u64>() <= MOST_BYTES {
            return;
        }
        files.sort_by_cached_key(|(path, _)| Reverse(last_use(path)));
        let mut total = 0;
        for (path, bytes) in files {
            total += bytes;
            if total > MOST_BYTES {
                let _ = fs::remove_file(path);
            }
        }
    }
}

/// When an entry was last used. For a precompiled header, its seal shows that.
fn last_use(path: &Path) -> Option<SystemTime> {
    let seal = path.with_extension("").with_extension("seal");
    seal.metadata().or_else(|_| path.metadata()).and_then(|about| about.modified()).ok()
}

pub(super) fn holds(file: &Path, text: &str) -> bool {
    fs::read(file).is_ok_and(|bytes| bytes == text.as_bytes())
}

/// A file's size and when it last changed.
pub fn stamp(path: &Path) -> Option<String> {
    let about = path.metadata().ok()?;
    Some(format!("{} {:?}", about.len(), about.modified().ok()?))
}

pub(super) fn touch(path: &Path) {
    let file = File::options().append(true).open(path);
    let _ = file.and_then(|file| file.set_modified(SystemTime::now()));
}

fn pack(folder: &Path, prefix: &str, entry: &mut Vec<u8>) -> io::Result<()> {
    for file in fs::read_dir(folder)? {
        let file = file?;
        let name = format!("{prefix}{}", file.file_name().display());
        if file.file_type()?.is_dir() {
            pack(&file.path(), &format!("{name}/"), entry)?;
        } else {
            add_piece(entry, name.as_bytes());
            add_piece(entry, &fs::read(file.path())?);
        }
    }
    Ok(())
}

fn add_piece(entry: &mut Vec<u8>, bytes: &[u8]) {
    entry.extend((bytes.len() as u64).to_le_bytes());
    entry.extend(bytes);
}

fn piece<'a>(rest: &mut &'a [u8]) -> Option<&'a [u8]> {
    let length = u64::from_le_bytes(rest.split_off(..8)?.try_into().ok()?);
    rest.split_off(..length as usize)
}
