//! Adding a problem, in a temporary copy of the workspace.

use crate::support::*;
use regressions::process::{run, Outcome};
use regressions::read;

/// An id that no user's workspace is likely to have.
const ID: &str = "trial-9999999";
/// For the copy that runs these very tests, in which `ID` must still be free.
const OUTER_ID: &str = "trial-8888888";

/// Uses several of the things that the template reads.
const SOLVE: &str = r##"
    let (signed, unsigned): (i64, u64) = (input.next()?, input.next()?);
    let word = input.word()?.to_string();
    let cell = char::from(input.row(3, ".#")?[1]);
    writeln!(output, "{} {word} {cell}", i128::from(signed) + i128::from(unsigned))?;
    input.finish()
"##;

fn script(desk: &Desk, name: &str, arguments: &[&str]) -> Outcome {
    // Through bash: a file that was only just copied can still be too busy to execute.
    let mut command = desk.command("bash", &[]);
    command.arg(desk.home().join("scripts").join(name)).args(arguments);
    run(command.current_dir(desk.temporary()).env_remove("CARGO_TARGET_DIR"))
}

fn edit(desk: &Desk, id: &str, from: &str, to: &str) {
    let path = format!("crates/{id}/src/main.rs");
    let source = read(desk.home().join(&path));
    assert!(source.contains(from), "{from}");
    desk.write(&path, source.replacen(from, to, 1));
}

fn add_sample(desk: &Desk, id: &str) {
    desk.write(
        &format!("samples/{id}/sample-1.in"),
        "-9223372036854775808 18446744073709551615\n미로\n.#.\n",
    );
    desk.write(&format!("samples/{id}/sample-1.out"), "9223372036854775807 미로 #\n");
}

fn solve(desk: &Desk, id: &str) {
    edit(
        desk,
        id,
        &format!("let _ = (input, output);\n    Err(\"{id} is not solved yet\".to_string())"),
        SOLVE,
    );
}

#[test]
fn a_bad_id_is_refused_and_nothing_is_made() {
    let desk = Desk::with_workspace();
    let listing = || ["crates", "samples"].map(|folder| desk.names_in(folder));
    let before = listing();
    for id in ["boj-1525", "1525", "judge", "boj_1525", "insta", "textbook"] {
        desk.judge(&["new", id]).expect(2, &["exists already"]);
    }
    for id in ["", "1000", "../x", "a/b", "a b", "a\nb", "é", "$(x)", "test", "deps", "fn"] {
        desk.judge(&["new", id]).expect(2, &["not a valid crate name"]);
    }
    desk.judge(&["new"]).expect(2, &["usage"]);
    std::fs::remove_file(desk.home().join("scripts/template/src/main.rs")).unwrap();
    desk.judge(&["new", ID]).expect(2, &["cannot read", "main.rs"]);
    assert_eq!(listing(), before);
}

#[test]
fn the_judge_finds_a_new_problem_and_obeys_its_limits() {
    let desk = Desk::with_workspace();
    desk.judge(&["new", ID]).expect(0, &["Next:"]);
    desk.judge(&["test", ID]).expect(2, &["no cases in"]);
    // As after a commit and a clone.
    std::fs::remove_dir(desk.home().join("samples").join(ID)).unwrap();
    desk.judge(&["list"]).expect(0, &[ID]);

    add_sample(&desk, ID);
    desk.judge(&["test", ID]).expect(1, &["RE", "not solved yet"]);
    solve(&desk, ID);
    edit(&desk, ID, "1 s, 256 MB", "2.5 s, 64 MB");
    desk.judge(&["test", "9999999"]).expect(0, &["limits 2.5 s, 64 MB"]);
    desk.judge(&["test", ID, "--", MISBEHAVE, "allocate 80"]).expect(1, &["more than 64 MB"]);
    desk.judge(&["stress", ID]).expect(2, &["no generator", "--generator"]);

    desk.write(&format!("samples/{ID}/lonely.in"), "");
    desk.judge(&["test", ID, "--", MISBEHAVE, "exit 0"])
        .expect(2, &["1 not judged", "no reference"]);
    edit(&desk, ID, "2.5 s", "soon");
    desk.judge(&["test", ID]).expect(2, &["cannot read the limits"]);
    desk.judge(&["list"]).expect(0, &["(bad limits)", "boj-1525"]);
    desk.judge(&["new", "other-9999999"]).expect(0, &[]);
    desk.judge(&["test", "9999999"]).expect(2, &["could be any of"]);
}

#[test]
#[ignore = "needs bash and cargo-insta, and builds and tests a second workspace"]
fn the_scripts_and_the_tests_cover_a_new_problem() {
    let desk = Desk::with_workspace();
    let cargo_command = |arguments: &[&str]| {
        let mut command = desk.command("cargo", arguments);
        // These would carry this run's snapshot mode and build folder into the copy.
        let inherited = std::env::vars().map(|(name, _)| name);
        for name in inherited
            .filter(|name| name.starts_with("INSTA_") || name == "CI" || name == "CARGO_TARGET_DIR")
        {
            command.env_remove(name);
        }
        command
    };
    let cargo = |arguments: &[&str]| run(&mut cargo_command(arguments));
    regressions::write(desk.temporary().join("lib/trial/8888888/metadata.yaml"), "title: Outer");
    script(&desk, "new_problem.sh", &["8888888", "--library", "lib"])
        .expect(0, &["The library gave"]);
    cargo(&["clippy", "--package", OUTER_ID, "--", "-Dwarnings"]).expect(0, &[]);
    script(&desk, "run_all.sh", &[])
        .expect(2, &["no cases in", &format!("problems passed; failed: {OUTER_ID}")]);
    add_sample(&desk, OUTER_ID);
    let phrases = ["Expected:", "Actual:", &format!("1 of 2 problems passed; failed: {OUTER_ID}")];
    script(&desk, "run_all.sh", &[OUTER_ID, "boj-1525"]).expect(1, &phrases);
    cargo(&["insta", "test", "--accept", "--", "samples::"]).expect(1, &["not solved yet"]);

    solve(&desk, OUTER_ID);
    script(&desk, "run_all.sh", &[]).expect(0, &[OUTER_ID]);
    // A user's crate needs no snapshot, and one command records them.
    let snapshots = desk.home().join("crates/regressions/tests/regressions/snapshots");
    let recorded =
        || names_in(&snapshots).into_iter().filter(|name| name.contains(OUTER_ID)).count();
    let words = ["test", "--package", "regressions", "each_sample"];
    let long = "x".repeat(1 << 20);
    desk.write(&format!("samples/{OUTER_ID}/large.in"), format!("1 2 {long} ..."));
    desk.write(&format!("samples/{OUTER_ID}/large.out"), format!("3 {long} ."));
    super::users_crates::add_all(&desk);
    // The tests' own library has a problem of this name.
    super::users_crates::add_plain(&desk, "boj-1000");
    super::users_crates::add_plain(&desk, "other-1525");
    cargo(&["test", "--", "samples::", "paste::its_", "folders::", "command_line::"])
        .expect(0, &[]);
    assert_eq!(recorded(), 0);
    let recording = [("PROBLEM", OUTER_ID), ("INSTA_UPDATE", "always")];
    run(cargo_command(&words).envs(recording)).expect(0, &[]);
    assert_eq!(recorded(), 1);

    desk.write(&format!("samples/{OUTER_ID}/large.out"), format!("4 {long} ."));
    assert!(cargo(&words).expect(101, &["WA"]).stdout.len() < 20_000);
    edit(&desk, "boj-1525", "64 << 20", "65 << 20");
    cargo(&["test", "paste::its_blocks"]).expect(101, &["boj-1525: not the template's line"]);
}

#[test]
fn a_library_gives_a_new_problem_its_title_limits_and_samples() {
    let desk = Desk::with_workspace();
    let metadata = r#"title: "\uBCC4/B & \"$(x)\" \\1"
externalLink: 'https://example.invalid/it''s'
timeLimitMs: 1500.0
memoryLimitMb: 0"#;
    desk.write("lib/trial/9999999/metadata.yaml", metadata.replace('\n', "\r\n"));
    for name in ["1.in", "1.out", "2.in", "2.ans", "no-answer.in"] {
        desk.write(&format!("lib/trial/9999999/{name}"), name);
    }
    // The user has stored a case before making the crate.
    desk.write(&format!("samples/{ID}/1.in"), "mine");
    desk.ask("new 9999999 --library lib").expect(0, &["2 samples"]);
    desk.judge(&["list", ID]).expect(0, &["1.5 s, 256 MB", r#"별/B & "$(x)" \1"#]);
    assert!(desk
        .read(&format!("crates/{ID}/src/main.rs"))
        .contains("<https://example.invalid/it's>"));
    let names = desk.names_in(&format!("samples/{ID}"));
    assert_eq!(names, ["1.in", "2.in", "2.out", "sample-1.in", "sample-1.out"]);
    assert_eq!(desk.read(&format!("samples/{ID}/1.in")), "mine");
}
