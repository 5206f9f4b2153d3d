//! What the tests and the benchmarks share.

pub mod companion;
pub mod inputs;
pub mod process;
pub mod solutions;
pub mod template;
pub mod textbook;
pub mod timing;

use judge::catalog::workspace::Workspace;
use std::fs;
use std::path::Path;

pub fn workspace() -> Workspace {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2).expect("under crates/");
    Workspace { root: root.to_path_buf() }
}

pub fn read(path: impl AsRef<Path>) -> String {
    let path = workspace().root.join(path);
    fs::read_to_string(&path).unwrap_or_else(|error| panic!("{}: {error}", path.display()))
}

/// Writes a file, and the folders above it.
pub fn write(path: impl AsRef<Path>, content: impl AsRef<[u8]>) {
    fs::create_dir_all(path.as_ref().parent().expect("a file has a folder")).unwrap();
    fs::write(path, content).unwrap();
}

/// The input of a stored sample.
pub fn sample(id: &str, name: &str) -> String {
    read(format!("samples/{id}/{name}.in"))
}
