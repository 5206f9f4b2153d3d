//! What the tests have in common. The workspace's problems and samples are here.

mod desk;
mod text;

pub use desk::*;
pub use text::*;

use judge::cases::{self, StoredCase};
use judge::problems::{self, Rules};
use regressions::process::{compile, feed, Outcome};
use regressions::{read, workspace};
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::{LazyLock, OnceLock};
use std::thread;

pub fn rules(id: &str) -> &'static dyn Rules {
    problems::find(id).expect("a problem with rules")
}

pub fn problem_ids() -> Vec<String> {
    let ids = workspace().problem_ids().unwrap();
    assert!(!ids.is_empty());
    ids
}

/// Fails for a problem with no samples.
pub fn samples(id: &str) -> Vec<StoredCase> {
    cases::list(&workspace().samples(id)).unwrap()
}

/// Fails for an `.in` without its `.out`.
pub fn answer(case: &StoredCase) -> String {
    read(case.input.with_extension("out"))
}

/// Checks each item on a thread of its own, so that one failure hides no other.
pub fn each<T: Send>(items: impl IntoIterator<Item = T>, check: impl Fn(T) + Sync) {
    thread::scope(|scope| {
        for item in items {
            scope.spawn(|| check(item));
        }
    });
}

/// Runs a solution, built once with a judge's flags. Any warning fails the build.
pub fn run_solution(id: &str, input: &[u8]) -> Outcome {
    static BUILT: LazyLock<HashMap<String, OnceLock<PathBuf>>> =
        LazyLock::new(|| problem_ids().into_iter().map(|id| (id, OnceLock::new())).collect());
    let binary = BUILT[id].get_or_init(|| {
        let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(id);
        let source = read(workspace().solution(id));
        compile("rustc", &["--edition=2021", "-O", "-Dwarnings"], &source, &folder).expect(0, &[]);
        folder.join("Main")
    });
    feed(&mut Command::new(binary), input)
}

/// The judge's comparison, for answers that users have saved their own way.
#[track_caller]
pub fn assert_answers(outcome: &Outcome, case: &StoredCase) {
    let lines = |text: &str| -> Vec<String> {
        let text = text.trim_start_matches('\u{FEFF}').trim_end();
        text.lines().map(|line| line.trim_end().to_string()).collect()
    };
    let name = case.input.display();
    assert_eq!(outcome.status, Some(0), "{name}: {}", outcome.stderr);
    assert_eq!(lines(&outcome.stdout), lines(&answer(case)), "{name}");
}

pub fn snapshot(name: &str, text: &str) {
    let mut settings = insta::Settings::clone_current();
    settings.set_snapshot_path("../snapshots");
    settings.set_prepend_module_to_snapshot(false);
    settings.set_omit_expression(true);
    settings.bind(|| insta::assert_snapshot!(name, text));
}
