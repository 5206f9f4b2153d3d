//! What the tests have in common. The workspace's problems and samples are here.

mod desk;
pub mod forms;
mod text;
mod watching;

pub use desk::*;
pub use text::*;
pub use watching::*;

use judge::base::parallel::in_order;
use judge::builtin::{self, Rules};
use judge::catalog::case_files;
use judge::problem::StoredCase;
use regressions::process::{compile, feed, Outcome};
use regressions::{read, solutions, workspace};
use std::collections::HashMap;
use std::ops::ControlFlow::Continue;
use std::panic::{catch_unwind, AssertUnwindSafe};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::{LazyLock, OnceLock};

/// Rust 1.63 has all but the last.
pub const EDITIONS: [&str; 4] = ["2015", "2018", "2021", "2024"];

/// The oldest compiler that a solution must build with.
pub fn old_rustc() -> String {
    let rustc = std::env::var("OLD_RUSTC").unwrap_or("/usr/bin/rustc".into());
    feed(Command::new(&rustc).arg("--version"), b"").expect(0, &["rustc 1.63."]);
    rustc
}

pub fn rules(id: &str) -> &'static dyn Rules {
    builtin::find(id).expect("a built-in problem")
}

/// The four that ship. Only these are held to more than their samples.
pub fn shipped() -> [&'static str; 4] {
    solutions::ALL.map(|(id, _)| id)
}

pub fn samples(id: &str) -> Vec<StoredCase> {
    let cases = case_files::list(&workspace().samples(id)).unwrap().cases;
    assert!(!cases.is_empty(), "{id} has no samples");
    cases
}

/// The samples that a shipped problem's README tells of. Any others are the user's.
pub fn listed_samples(id: &str) -> Vec<String> {
    let readme = read(format!("crates/{id}/README.md"));
    let (_, table) = readme.split_once("## What the samples catch").unwrap();
    let first_cells = table.lines().filter_map(|row| row.split('|').nth(1));
    first_cells.flat_map(|cell| cell.split('`').skip(1).step_by(2)).map(String::from).collect()
}

/// Checks every item, on a thread for each core, so that one failure hides no other.
pub fn each<T>(items: impl IntoIterator<Item = T, IntoIter: Send>, check: impl Fn(T) + Sync) {
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    let mut failures = 0;
    let fails = |item| catch_unwind(AssertUnwindSafe(|| check(item))).is_err();
    let count = |has_failed: bool| {
        failures += usize::from(has_failed);
        Ok(Continue(()))
    };
    in_order(cores, items.into_iter(), fails, count).unwrap();
    assert_eq!(failures, 0, "some items failed, as shown above");
}

/// Runs a shipped solution, built once with a judge's flags. Any warning fails the build.
pub fn run_solution(id: &str, input: &[u8]) -> Outcome {
    static BUILT: LazyLock<HashMap<&str, OnceLock<PathBuf>>> =
        LazyLock::new(|| shipped().map(|id| (id, OnceLock::new())).into());
    let binary = BUILT[id].get_or_init(|| {
        let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(id);
        let source = read(workspace().solution(id));
        compile("rustc", &["--edition=2021", "-O", "-Dwarnings"], &source, &folder).expect(0, &[]);
        folder.join("Main")
    });
    feed(&mut Command::new(binary), input)
}

pub fn snapshot(name: &str, text: &str) {
    let mut settings = insta::Settings::clone_current();
    settings.set_snapshot_path("../snapshots");
    settings.set_prepend_module_to_snapshot(false);
    settings.set_omit_expression(true);
    settings.bind(|| insta::assert_snapshot!(name, text));
}
