//! Files, the console and the shells, on Windows.

use super::api::*;
use crate::run::system::is_device_name;
use std::ffi::OsString;
use std::fs::File;
use std::io;
use std::os::windows::io::AsHandle;
use std::path::{Path, PathBuf};

pub const END_OF_INPUT_KEY: &str = "Ctrl-Z and Enter";
/// The console takes a line as long as the buffer that std reads it into, less CRLF.
pub const LONGEST_TYPED_LINE: usize = 4094;
/// What a command's file may have after its name.
pub const COMMAND_ENDINGS: &[&str] = &[".exe", ".bat", ".cmd"];
/// The variables that name the temporary folder. Tools that come from Unix read the last.
pub const TEMPORARY_VARIABLES: &[&str] = &["TMP", "TEMP", "TMPDIR"];

pub fn os_string(bytes: Vec<u8>) -> OsString {
    String::from_utf8_lossy(&bytes).into_owned().into()
}

/// Decodes a message that a tool has printed for people to read. A compiler quotes the source in
/// UTF-8, but its own words and paths are in the system's code page, which is 949 in Korea.
pub fn message_from(bytes: Vec<u8>) -> String {
    let lines = bytes.split_inclusive(|&byte| byte == b'\n');
    lines
        .map(|line| str::from_utf8(line).map_or_else(|_| from_code_page(line), String::from))
        .collect()
}

fn from_code_page(bytes: &[u8]) -> String {
    // No byte gives more than one unit.
    let mut units = vec![0; bytes.len()];
    let length = bytes.len() as i32;
    // SAFETY: both buffers have that length.
    let count = unsafe {
        MultiByteToWideChar(CP_ACP, 0, bytes.as_ptr(), length, units.as_mut_ptr(), length)
    };
    String::from_utf16_lossy(&units[..count as usize])
}

/// The absolute path of a file, with its links followed. It has no `\\?\` in front, which Java and
/// MinGW do not take.
pub fn real_path(path: &Path) -> io::Result<PathBuf> {
    let real = path.canonicalize()?;
    let plain = real.to_str().and_then(|text| text.strip_prefix(r"\\?\"));
    Ok(plain.map(PathBuf::from).filter(|plain| plain.is_absolute()).unwrap_or(path.into()))
}

pub fn cache_home() -> Option<PathBuf> {
    std::env::var_os("LOCALAPPDATA").map(PathBuf::from)
}

/// Whether a command may be the Store's stub, such as the `python.exe` that only offers to install
/// the real one.
pub fn may_be_a_stub(command: &Path) -> bool {
    command.iter().any(|name| name.eq_ignore_ascii_case("WindowsApps"))
}

/// Why no file can have this name, if none can.
pub fn objection_to_name(name: &str) -> Option<String> {
    if is_device_name(name) {
        return Some(format!("Windows keeps the name {name:?} for a device; choose another"));
    }
    let sign = name.chars().find(|letter| r#"<>:"|?*"#.contains(*letter))?;
    Some(format!("Windows allows no {sign} in a name such as {name:?}"))
}

pub fn create_executable(path: &Path) -> io::Result<File> {
    File::create_new(path)
}

/// Does nothing, since a user's local application data is private already.
pub fn make_private(_folder: &Path) -> io::Result<()> {
    Ok(())
}

/// Readies the terminal on stdout for colour, and tells whether it can show any.
pub fn enable_colour() -> bool {
    let stdout = io::stdout();
    let mut mode = 0;
    // SAFETY: the handle is stdout's, and the pointer is a reference.
    unsafe {
        // Git Bash's terminal is no console, and needs no readying.
        GetConsoleMode(stdout.as_handle(), &mut mode) == 0
            || SetConsoleMode(stdout.as_handle(), mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING) != 0
    }
}

/// Writes a command as the user would type it into cmd or PowerShell. It is one line, since the two
/// have no way in common to go on in another.
pub fn typed_command(words: &[OsString], _width: usize) -> String {
    let mut words = words.iter().map(|word| word.to_string_lossy());
    let program = words.next().map(|word| typed_program(&word));
    program.into_iter().chain(words.map(|word| typed_word(&word))).collect::<Vec<_>>().join(" ")
}

fn is_plain(letter: char) -> bool {
    letter.is_alphanumeric() || r"-_.+:\/".contains(letter)
}

/// Quotes a program's path. PowerShell takes a line that starts with a quote for a string, so the
/// quote comes later.
fn typed_program(path: &str) -> String {
    // In a program's name, cmd takes `/` for the start of an option.
    let path = path.replace('/', r"\");
    match path.find(|letter| !is_plain(letter)) {
        Some(0) => format!(r#".\"{path}""#),
        Some(place) => format!(r#"{}"{}""#, &path[..place], &path[place..]),
        None => path,
    }
}

fn typed_word(word: &str) -> String {
    if !word.is_empty() && word.chars().all(is_plain) {
        return word.into();
    }
    // A backslash before the closing quote would escape it.
    let last_backslashes = &word[word.trim_end_matches('\\').len()..];
    format!(r#""{}{last_backslashes}""#, word.replace('"', r#""""#))
}
