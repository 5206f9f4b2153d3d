//! Every crate of the workspace on its samples, as the judge builds and judges it.

use crate::support::*;
use regressions::process::{run, Outcome};
use regressions::workspace;
use std::env;

/// A larger output gets no new snapshot: nobody could review it.
const MOST_SNAPSHOT_BYTES: usize = 16 << 10;
/// A test is no benchmark, so these are far above any problem's own.
const HIGH_LIMITS: [&str; 4] = ["--time-limit", "120", "--memory-limit", "4096"];

/// `PROBLEM=ID` picks one.
fn chosen_ids() -> Vec<String> {
    let mut ids = workspace().problem_ids().unwrap();
    let only = env::var("PROBLEM").ok();
    ids.retain(|id| only.as_ref().is_none_or(|only| only == id));
    assert!(!ids.is_empty(), "there is no problem {only:?}");
    ids
}

/// Runs the judge in the real workspace. A user's crate may rely on the checker in their library,
/// so that is asked where the crate alone does not pass.
fn judge_crate(arguments: &[&str]) -> Outcome {
    let mut command = isolated(JUDGE);
    command.args(arguments).args(HIGH_LIMITS).current_dir(workspace().root);
    let alone = run(&mut command);
    match env::var_os("JUDGE_LIBRARY") {
        Some(library) if alone.status != Some(0) => run(command.env("JUDGE_LIBRARY", library)),
        _ => alone,
    }
}

#[test]
fn each_sample_gives_its_answer_and_its_snapshot() {
    let is_recording = env::var("INSTA_UPDATE").is_ok_and(|mode| !["no", "auto"].contains(&&*mode))
        || env::var("INSTA_FORCE_PASS").is_ok_and(|value| value == "1");
    each(chosen_ids(), |id| {
        // First, so that accepting a snapshot can never bless a wrong answer.
        judge_crate(&["test", &id]).expect(0, &[]);
        for case in samples(&id) {
            let name = format!("sample__{id}__{}", case.name.replace('/', "__"));
            let folder = workspace().root.join("crates/regressions/tests/regressions/snapshots");
            let stored = std::fs::read_to_string(folder.join(format!("{name}.snap"))).ok();
            let ships = shipped().contains(&&*id) && listed_samples(&id).contains(&case.name);
            if stored.is_none() && !is_recording && !ships {
                continue; // A user's sample need have none.
            }
            let input = case.path.to_str().unwrap();
            let output =
                judge_crate(&["run", &id, "--as-site", "--input", input]).expect(0, &[]).stdout;
            let stored = stored.as_ref().and_then(|text| Some(text.split_once("\n---\n")?.1));
            if output.len().max(stored.map_or(0, str::len)) > MOST_SNAPSHOT_BYTES {
                let Some(stored) = stored else { continue };
                // insta would print both in full.
                assert!(
                    stored.trim() == output.trim(),
                    "{name}.snap is outdated and large: delete it"
                );
            }
            snapshot(&name, &output);
        }
    });
}

#[test]
fn shipped_samples_are_valid_pairs_and_nothing_else() {
    each(shipped(), |id| {
        let mut expected = Vec::new();
        for case in samples(id) {
            let (input, answer) = case.read().unwrap();
            assert_eq!(rules(id).answer(&input).ok(), answer, "{id}: {}", case.name);
            expected.extend(["in", "out"].map(|ending| format!("{}.{ending}", case.name)));
        }
        expected.sort();
        let mut names = names_in(&workspace().samples(id));
        names.retain(|name| !name.starts_with('.')); // File managers leave such files.
        assert_eq!(names, expected, "samples/{id}");
    });
}
