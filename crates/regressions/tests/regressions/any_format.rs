//! Shrinking and growing with no knowledge of the format, on the problems of `toy`.

use crate::support::*;
use regressions::process::{run, Outcome};
use regressions::read;
use std::sync::Once;

fn stress(toy: &str, mistake: &str, flags: &str) -> (Outcome, String) {
    let desk = Desk::new();
    let source = read("crates/regressions/src/bin/toy.rs");
    for role in ["generator", "validator", "correct"] {
        desk.write(
            &format!("toy/{role}.rs"),
            source.replacen("= \"program\";", &format!("= {role:?};"), 1),
        );
    }
    // Otherwise the tests that start together would each compile the same three programs.
    static COMPILED: Once = Once::new();
    COMPILED.call_once(|| {
        let mut first =
            desk.command(JUDGE, &["stress", "./toy", "--seed", "1", "--runs", "1", "--", TOY]);
        run(first.env("TOY", toy)).expect(0, &[]);
    });
    let line = format!("stress ./toy --save found --time-limit 20 {flags} --");
    let words: Vec<&str> = line.split(' ').chain([TOY, mistake]).collect();
    let outcome = run(desk.command(JUDGE, &words).env("TOY", toy));
    (outcome, std::fs::read_to_string(desk.home().join("found.in")).unwrap_or_default())
}

/// The bound on time is only there so that a slow machine changes nothing.
const PATIENT: &str = "--seconds 300";

/// Each toy comes with the smallest input on which its wrong program fails.
fn assert_shrunk_to_the_size_of(toys: &[(&str, &str)]) {
    for (toy, smallest) in toys {
        let (outcome, found) = stress(toy, "logic", &format!("--seed 1 {PATIENT}"));
        outcome.expect(1, &["WA on case", "shrunk from"]);
        assert_eq!(found.len(), lines(smallest).len(), "{toy}:\n{found}");
    }
}

#[test]
fn a_list_a_grid_and_a_tree_shrink_to_the_size_of_their_smallest_failing_input() {
    assert_shrunk_to_the_size_of(&[
        ("array", "2/1 1"),
        ("grid", "2 2/#./.#"),
        ("tree", "3/1 2/1 3"),
    ]);
}

#[test]
#[ignore = "learns and shrinks six formats, for some 10 seconds"]
fn the_other_formats_do_too() {
    assert_shrunk_to_the_size_of(&[
        ("matrix", "3/0 1 3/1 0 1/3 1 0"),
        ("graph", "3 3/1 2 1/2 3 1/1 3 1"),
        ("string", "([])"),
        ("queries", "3 1/1 1 2/2 1 3"),
        ("knapsack", "2 2/1 1/2 2"),
        ("tests", "2/1/2/1/1"),
    ]);
}

#[test]
fn growing_finds_what_small_generators_miss() {
    for (mistake, label, start) in [
        ("overflow", "WA on grown case", "3\n7"),
        ("single", "(N = 1, ", "1\n1\n"),
        ("short", "(N = 54321, ", "54321\n1 1 1 "),
    ] {
        let (outcome, found) = stress("array", mistake, &format!("--seed 1 {PATIENT}"));
        outcome.expect(1, &[label]);
        assert!(found.starts_with(start), "{mistake}: {found:.40}");
    }
}

#[test]
#[ignore = "shrinks a tree of 54,321 vertices, for some 20 seconds"]
fn a_path_is_grown_and_shrunk_to_the_depth_that_fails() {
    let (outcome, found) = stress("tree", "deep", &format!("--seed 1 {PATIENT}"));
    outcome.expect(1, &["a path"]);
    assert!(found.starts_with("20001\n"), "{found:.40}");
}

#[test]
#[ignore = "learns the largest sizes of three formats, for some 7 seconds"]
fn a_right_program_passes_the_largest_inputs() {
    let sizes =
        [("grid", "N = 200, M = 200"), ("matrix", "N = 100"), ("queries", "N = 2000, M = 2000")];
    for (toy, bounds) in sizes {
        stress(toy, "none", "--seed 1 --runs 40")
            .0
            .expect(0, &["grown", &format!("Each count reached its bound: {bounds}")]);
    }
}

#[test]
#[ignore = "learns and shrinks a format twice, for some 6 seconds"]
fn a_seed_gives_the_same_report_whatever_the_jobs() {
    let report = |jobs: usize| {
        stress("queries", "logic", &format!("--seed 5 --jobs {jobs} {PATIENT}"))
            .0
            .expect(1, &[])
            .stdout
    };
    assert_eq!(report(1), report(5));
}
