//! Each shipped solution is ready to paste: one small file that any judge's compiler takes.

use crate::support::*;
use judge::base::scratch::Scratch;
use regressions::process::{compile, feed};
use regressions::{read, template, workspace};
use std::process::Command;

const OPTIMISED: &str = "-O";
const CHECKED: &str = "-Coverflow-checks=on";

fn passes_its_samples_with(rustc: &str, editions: &[&str], modes: &[&str]) {
    each(shipped(), |id| {
        let source = read(workspace().solution(id));
        for edition in editions {
            for mode in modes {
                let scratch = Scratch::new().unwrap();
                let flags = ["--edition", edition, mode];
                let built = compile(rustc, &flags, &source, scratch.path()).expect(0, &[]);
                assert!(*edition != "2021" || built.stderr.is_empty(), "{id}: {}", built.stderr);
                for case in samples(id) {
                    let (input, answer) = case.read().unwrap();
                    let outcome =
                        feed(&mut Command::new(scratch.path().join("Main")), input.as_bytes());
                    assert_eq!(Some(outcome.expect(0, &[]).stdout), answer, "{id}: {}", case.name);
                }
            }
        }
    });
}

#[test]
fn builds_alone_under_every_edition() {
    passes_its_samples_with("rustc", &EDITIONS, &[CHECKED]);
}

/// The other tests run each solution optimised under the 2021 edition.
#[test]
#[ignore = "makes 16 optimised builds, in some 10 seconds"]
fn builds_optimised_under_every_edition() {
    passes_its_samples_with("rustc", &EDITIONS, &[OPTIMISED]);
}

#[test]
#[ignore = "needs Rust 1.63, as /usr/bin/rustc (Debian 12's package) or in OLD_RUSTC"]
fn builds_alone_with_rust_1_63() {
    passes_its_samples_with(&old_rustc(), &EDITIONS[..3], &[OPTIMISED, CHECKED]);
}

/// The smallest limit that any site sets on a source file.
const MOST_SOURCE_BYTES: usize = 64_000;

#[test]
fn is_small_and_safe_and_has_only_what_it_uses() {
    each(shipped(), |id| {
        let source = read(workspace().solution(id));
        assert!(source.len() <= MOST_SOURCE_BYTES, "{id} has {} bytes", source.len());
        let code = source.lines().map(|line| line.split("//").next().unwrap());
        let words = code.flat_map(|line| line.split(|c: char| !c.is_alphanumeric() && c != '_'));
        // Without these, the builds above warn of anything that is unused.
        for word in words {
            assert!(!["unsafe", "dead_code", "unused"].contains(&word), "{id} has {word}");
        }
        assert!(!read(format!("crates/{id}/Cargo.toml")).contains("dependencies"), "{id}");
    });
}

#[test]
fn its_blocks_lines_are_the_templates_in_order() {
    let template = template::block();
    each(shipped(), |id| {
        let source = read(workspace().solution(id));
        let mut remaining = template.lines();
        for line in template::block_of(&source).lines() {
            assert!(remaining.any(|own| own == line), "{id}: not the template's line: {line}");
        }
    });
}

#[test]
fn each_sample_that_its_readme_lists_is_there() {
    each(shipped(), |id| {
        let listed = listed_samples(id);
        assert!(!listed.is_empty(), "{id} lists no samples");
        for name in listed {
            assert!(workspace().samples(id).join(format!("{name}.in")).is_file(), "{id}: {name}");
        }
    });
}

#[test]
fn its_limits_are_those_that_the_judge_has_built_in() {
    each(shipped(), |id| {
        let line = format!("//! Limits: {}.", rules(id).limits());
        assert!(read(workspace().solution(id)).lines().any(|own| own == line), "{id}: {line}");
    });
}
