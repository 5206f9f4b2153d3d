//! The precompiled `bits/stdc++.h`. Making it takes longer than a build, and no build waits for that:
//! a copy of the judge does it in the background, at the lowest priority, and then ends.

use super::headers::WHOLE_LIBRARY;
use crate::base::error::{bail, Context, Result};
use crate::build::cache::{holds, stamp, touch, Cache};
use crate::run::system::{spawn_in_background, yield_to_others};
use std::ffi::OsString;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

/// The argument that makes the judge precompile a header. The header's path and the compiler's
/// command follow it.
pub const PRECOMPILE_ARGUMENT: &str = "--precompile-header";

/// The files in the cache for one compiler and one set of flags.
struct Files {
    /// A header that only includes the real one.
    header: PathBuf,
    /// The precompiled copy, which compilers look for beside the header.
    copy: PathBuf,
    /// A note of the copy's size and time, since the copy is too large to checksum for every use.
    seal: PathBuf,
}

impl Files {
    fn beside(header: &Path) -> Files {
        Files {
            header: header.into(),
            copy: header.with_extension("h.gch"),
            seal: header.with_extension("seal"),
        }
    }

    fn is_ready(&self) -> bool {
        stamp(&self.copy).is_some_and(|stamp| holds(&self.seal, &stamp))
    }

    fn put_seal(&self, draft: &Path) -> io::Result<()> {
        File::options().write(true).open(draft)?.sync_all()?;
        fs::write(&self.seal, stamp(draft).unwrap_or_default())
    }
}

/// The header to include, if its precompiled copy is ready. The copy is large, so it is begun only
/// when it is wanted a second time. `compiler` is the command with all its flags.
pub fn header(cache: &Cache, key: &[u8], compiler: &[OsString]) -> Option<PathBuf> {
    let files = Files::beside(&cache.path(key, "h"));
    if !holds(&files.header, WHOLE_LIBRARY) {
        let _ = fs::remove_file(&files.seal);
        cache.place(&files.header, |draft| fs::write(draft, WHOLE_LIBRARY).is_ok());
        return None;
    } else if !files.is_ready() {
        let mut judge = Command::new(std::env::current_exe().ok()?);
        judge.arg(PRECOMPILE_ARGUMENT).arg(&files.header).args(compiler);
        judge.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null());
        let _ = spawn_in_background(&mut judge); // Without it, builds are merely slower.
        return None;
    }
    // Only the seal may show the last use. Clang refuses a copy whose header has been touched.
    touch(&files.seal);
    Some(files.header)
}

/// Precompiles a header, in the copy of the judge that runs in the background. `words` are those
/// after `PRECOMPILE_ARGUMENT`.
pub fn precompile(words: &[OsString]) -> Result<()> {
    let ([header, compiler, flags @ ..], Some(cache)) = (words, Cache::open()) else {
        bail!("{PRECOMPILE_ARGUMENT} is for the judge's own use");
    };
    yield_to_others();
    let files = Files::beside(header.as_ref());
    let lock =
        File::create(files.header.with_extension("busy")).context("cannot write in the cache")?;
    if lock.try_lock().is_err() || files.is_ready() {
        return Ok(());
    }
    cache.place(&files.copy, |draft| {
        let mut command = Command::new(compiler);
        command.args(flags).args(["-x", "c++-header"]).arg(header).arg("-o").arg(draft);
        command.status().is_ok_and(|status| status.success()) && files.put_seal(draft).is_ok()
    });
    Ok(())
}
