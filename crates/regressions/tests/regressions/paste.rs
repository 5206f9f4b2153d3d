//! Each shipped solution is ready to paste: one small file that any judge's compiler takes.

use crate::support::*;
use judge::base::scratch::Scratch;
use regressions::process::{compile, feed};
use regressions::{read, workspace};
use std::process::Command;

const MARKER: &str = "\n// ---- ";

fn passes_its_samples_with(rustc: &str, editions: &[&str]) {
    each(shipped(), |id| {
        let source = read(workspace().solution(id));
        for edition in editions {
            for mode in ["-O", "-Coverflow-checks=on"] {
                let (scratch, flags) = (Scratch::new().unwrap(), ["--edition", edition, mode]);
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
fn is_small_and_safe_and_ends_in_the_templates_block() {
    let block = |source: &str| source.split_once(MARKER).unwrap().1.to_string();
    let template = block(&read("scripts/template/src/main.rs"));
    assert!(template.lines().count() <= 200);
    each(shipped(), |id| {
        let source = read(workspace().solution(id));
        assert!(block(&source) == template, "{id}: the last block is not the template's");
        assert!(source.len() < 20_000, "{id} has {} bytes", source.len());
        let code = source.lines().map(|line| line.split("//").next().unwrap());
        let mut words =
            code.flat_map(|line| line.split(|c: char| !c.is_alphanumeric() && c != '_'));
        assert!(!words.any(|word| word == "unsafe"), "{id} has unsafe code");
        assert!(!read(format!("crates/{id}/Cargo.toml")).contains("dependencies"), "{id}");
    });
}

#[test]
fn its_readme_fills_every_section_of_the_templates() {
    let template = read("scripts/template/README.md");
    each(shipped(), |id| {
        let readme = read(format!("crates/{id}/README.md"));
        for heading in template.lines().filter(|line| line.starts_with("## ")) {
            let section = readme.split_once(heading).map(|(_, rest)| rest.split("\n## ").next());
            assert!(section.flatten().is_some_and(|text| text.len() > 80), "{id}: {heading}");
        }
    });
}

#[test]
fn the_templates_comment_is_true() {
    let template = read("scripts/template/src/main.rs");
    let (start, rest) = template.split_once("    // let n").unwrap();
    let (shown, end) = rest.split_once("    let _ =").unwrap();
    // Each line's code, without the words beside it.
    let shown = format!("    // let n{shown}");
    let code =
        shown.lines().map(|line| line.trim_start_matches([' ', '/']).split("   ").next().unwrap());
    let code = code.collect::<String>().replace("...", "input.word()?;");
    let source = format!("{start}{code} writeln!(output, \"{{k}} {{values:?}} {{line}}\"); return Ok(()); let _ ={end}");
    let scratch = Scratch::new().unwrap();
    compile("rustc", &["--edition=2021"], &source, scratch.path()).expect(0, &[]);
    let outcome = feed(
        &mut Command::new(scratch.path().join("Main")),
        b"2 7\n-1 5\nword\n.#\n a line\nmore\n",
    );
    assert_eq!(outcome.expect(0, &[]).stdout, "2\n0.500000000\n7 [-1, 5]  a line\n");
}
