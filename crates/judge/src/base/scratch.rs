//! Folders of the judge's own, under the system's temporary folder.

use super::error::{Context, Result};
use super::random::unpredictable;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

/// A new folder, removed with all it holds when dropped.
pub struct Scratch(PathBuf);

impl Scratch {
    pub fn new() -> Result<Scratch> {
        new_folder("judge").map(Scratch)
    }

    pub fn path(&self) -> &Path {
        &self.0
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        // A compiler that is being stopped may still add a file.
        const TRIES: usize = 20;
        const PAUSE: Duration = Duration::from_millis(5);
        for _ in 0..TRIES {
            if fs::remove_dir_all(&self.0).is_ok() || !self.0.exists() {
                break;
            }
            std::thread::sleep(PAUSE);
        }
    }
}

/// Creates a temporary folder that stays after the judge has ended.
pub(crate) fn new_folder(prefix: &str) -> Result<PathBuf> {
    let folder = std::env::temp_dir().join(format!("{prefix}-{:08x}", unpredictable() as u32));
    fs::create_dir(&folder)
        .and_then(|()| std::path::absolute(&folder))
        .context(format!("cannot create {}", folder.display()))
}
