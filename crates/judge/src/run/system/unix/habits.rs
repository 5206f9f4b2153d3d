//! Files, the terminal and the shell, on Linux and macOS.

use super::IS_MACOS;
use crate::base::text::{columns, lossy};
use std::ffi::OsString;
use std::fs::{self, File};
use std::io;
use std::os::unix::ffi::OsStringExt;
use std::os::unix::fs::{MetadataExt, OpenOptionsExt, PermissionsExt};
use std::path::{Path, PathBuf};

pub const END_OF_INPUT_KEY: &str = "Ctrl-D";
/// A terminal drops what is typed or pasted beyond this many bytes of a line.
pub const LONGEST_TYPED_LINE: usize = if IS_MACOS { 1023 } else { 4095 };
/// What a command's file may have after its name.
pub const COMMAND_ENDINGS: &[&str] = &[""];
/// The variables that name the temporary folder.
pub const TEMPORARY_VARIABLES: &[&str] = &["TMPDIR"];

const FOR_THE_OWNER: u32 = 0o700;
const FOR_OTHERS: u32 = 0o077;

extern "C" {
    fn geteuid() -> u32;
}

pub fn os_string(bytes: Vec<u8>) -> OsString {
    OsString::from_vec(bytes)
}

/// Decodes a message that a tool has printed for people to read.
pub fn message_from(bytes: Vec<u8>) -> String {
    lossy(bytes)
}

/// The absolute path of a file, with its links followed.
pub fn real_path(path: &Path) -> io::Result<PathBuf> {
    path.canonicalize()
}

pub fn cache_home() -> Option<PathBuf> {
    let home = PathBuf::from(std::env::var_os("HOME")?);
    Some(home.join(if IS_MACOS { "Library/Caches" } else { ".cache" }))
}

/// Whether a command may be one of macOS's stubs, which only offer to install the real tool.
pub fn may_be_a_stub(command: &Path) -> bool {
    IS_MACOS && command.starts_with("/usr/bin")
}

/// Why no file can have this name, if none can.
pub fn objection_to_name(_name: &str) -> Option<String> {
    None
}

pub fn create_executable(path: &Path) -> io::Result<File> {
    File::options().write(true).create_new(true).mode(FOR_THE_OWNER).open(path)
}

/// Closes a folder to others, and fails where it is not this user's.
pub fn make_private(folder: &Path) -> io::Result<()> {
    let about = fs::metadata(folder)?;
    // SAFETY: it takes no arguments.
    if about.uid() != unsafe { geteuid() } {
        return Err(io::ErrorKind::PermissionDenied.into());
    } else if about.mode() & FOR_OTHERS != 0 {
        fs::set_permissions(folder, fs::Permissions::from_mode(about.mode() & FOR_THE_OWNER))?;
    }
    Ok(())
}

/// Readies the terminal on stdout for colour, and tells whether it can show any.
pub fn enable_colour() -> bool {
    true
}

/// Writes a command as the user would type it. Past `width` columns it goes on in a new line.
pub fn typed_command(words: &[OsString], width: usize) -> String {
    const CONTINUATION: &str = " \\";
    let mut lines: Vec<String> = Vec::new();
    for word in phrases(words) {
        match lines.last_mut() {
            Some(line) if columns(line) + 1 + columns(&word) + CONTINUATION.len() <= width => {
                *line += &format!(" {word}")
            }
            _ => lines.push(word),
        }
    }
    lines.join(&format!("{CONTINUATION}\n  "))
}

/// Quotes a command's words for the shell. A flag stays together with the word after it.
fn phrases(words: &[OsString]) -> Vec<String> {
    let mut words = words.iter().map(|word| typed_word(&word.to_string_lossy()));
    let mut phrases = Vec::new();
    while let Some(word) = words.next() {
        let value = if word.starts_with("--") && word != "--" { words.next() } else { None };
        phrases.push(value.map_or(word.clone(), |value| format!("{word} {value}")));
    }
    phrases
}

fn typed_word(word: &str) -> String {
    let is_plain = |letter: char| letter.is_alphanumeric() || "-_./+=:,@%".contains(letter);
    if !word.is_empty() && word.chars().all(is_plain) {
        return word.into();
    }
    format!("'{}'", word.replace('\'', r"'\''"))
}
