//! Each solution is ready to paste: one small file that any judge's compiler takes.

use crate::support::*;
use judge::scratch::Scratch;
use regressions::process::{compile, feed};
use regressions::{read, workspace};
use std::process::Command;

const MARKER: &str = "\n// ---- ";

fn passes_its_samples_with(rustc: &str, editions: &[&str]) {
    each(problem_ids(), |id| {
        let source = read(workspace().solution(&id));
        for edition in editions {
            for mode in ["-O", "-Coverflow-checks=on"] {
                let scratch = Scratch::new().unwrap();
                let built = compile(rustc, &["--edition", edition, mode], &source, scratch.path())
                    .expect(0, &[]);
                assert!(*edition != "2021" || built.stderr.is_empty(), "{id}: {}", built.stderr);
                for case in samples(&id) {
                    let input = std::fs::read(&case.input).unwrap();
                    assert_answers(
                        &feed(&mut Command::new(scratch.path().join("Main")), &input),
                        &case,
                    );
                }
            }
        }
    });
}

#[test]
fn builds_alone_under_every_edition() {
    passes_its_samples_with("rustc", &["2015", "2018", "2021", "2024"]);
}

#[test]
#[ignore = "needs Rust 1.63, as /usr/bin/rustc (Debian 12's package) or in OLD_RUSTC"]
fn builds_alone_with_rust_1_63() {
    let rustc = std::env::var("OLD_RUSTC").unwrap_or("/usr/bin/rustc".into());
    feed(Command::new(&rustc).arg("--version"), b"").expect(0, &["rustc 1.63."]);
    passes_its_samples_with(&rustc, &["2015", "2018", "2021"]);
}

#[test]
fn is_small_and_safe_and_ends_in_the_templates_scanner() {
    let shared_block = |source: &str| source.split_once(MARKER).map(|(_, block)| block.to_string());
    let template = shared_block(&read("scripts/template/src/main.rs")).unwrap();
    each(problem_ids(), |id| {
        let source = read(workspace().solution(&id));
        assert!(
            shared_block(&source).as_ref() == Some(&template),
            "{id}: the scanner is not the template's"
        );
        assert!(source.len() < 20_000, "{id} has {} bytes", source.len());
        let code = source.lines().map(|line| line.split("//").next().unwrap());
        let mut words =
            code.flat_map(|line| line.split(|c: char| !c.is_alphanumeric() && c != '_'));
        assert!(!words.any(|word| word == "unsafe"), "{id} has unsafe code");
        assert!(!read(format!("crates/{id}/Cargo.toml")).contains("dependencies"), "{id}");
        assert!(!read(format!("crates/{id}/README.md")).is_empty(), "{id}");
    });
}

#[test]
fn an_installed_judge_has_the_limits_that_the_crates_state() {
    for rules in judge::problems::ALL {
        assert_eq!(workspace().limits(rules.id()).unwrap(), Some(rules.limits()), "{}", rules.id());
    }
}
