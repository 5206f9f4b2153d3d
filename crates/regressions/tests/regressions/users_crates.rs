//! A user's crate is the user's: it must build as the judge builds it and pass its samples.

use crate::support::*;
use regressions::read;

const SNAPSHOTS: &str = "crates/regressions/tests/regressions/snapshots";

/// A file of a crate that the template of commit de0bac0 made, or of its snapshot.
fn of_first_release(name: &str) -> String {
    read(format!("crates/regressions/tests/first_release/{name}.txt"))
}

/// The same for commit 78953c6.
pub fn of_second_release(name: &str) -> String {
    read(format!("crates/regressions/tests/second_release/{name}.txt"))
}

fn add(desk: &Desk, id: &str, source: &str, input: &str, answer: &str) {
    let manifest = of_first_release("Cargo.toml").replace("old-1", id);
    desk.write(&format!("crates/{id}/Cargo.toml"), manifest);
    desk.write(&format!("crates/{id}/src/main.rs"), source);
    desk.write(&format!("samples/{id}/sample-1.in"), input);
    desk.write(&format!("samples/{id}/sample-1.out"), answer);
}

pub fn add_plain(desk: &Desk, id: &str) {
    add(desk, id, &rust(r#"println!("{}", numbers[0] * numbers[1])"#), "2 3", "6");
}

fn add_second_release(desk: &Desk) {
    for (folder, names) in [
        ("crates/old-2", &["Cargo.toml"][..]),
        ("crates/old-2/src", &["main.rs"]),
        ("crates/old-2/judge", &["metadata.yaml", "correct.rs", "generator.rs", "validator.rs"]),
        ("crates/old-2/judge", &["checker.rs", "found.in", "found.out"]),
        ("samples/old-2", &["sample-1.in", "sample-1.out"]),
        (SNAPSHOTS, &["sample__old-2__sample-1.snap"]),
    ] {
        for name in names {
            desk.write(&format!("{folder}/{name}"), of_second_release(name));
        }
    }
}

/// Adds crates that no shipped solution could be like.
pub fn add_all(desk: &Desk) {
    let free = rust(
        r#"let unused = 0; let n: i32 = numbers[0].try_into().unwrap(); println!("{}", n + 1)"#,
    );
    let float = format!(
        "//! Limits: 2 초 (추가 시간 없음), 128 MB\n//! Tolerance: 1e-9\n{}",
        rust(r#"println!("{:.12}", 0.8)"#)
    );
    let deep = rust(
        r#"fn f(n: i64) -> i64 { let pad = std::hint::black_box([n; 99]); if n == 0 { 0 } else { f(n - 1) + 1 + pad[7] - n } } println!("{}", f(numbers[0]))"#,
    );
    for (id, source, input, answer) in [
        ("old-1", of_first_release("main.rs"), "\u{FEFF}3 4\r\n", "7  \r\n12"),
        ("free-1", free, "2147483647", "-2147483648"),
        ("float-1", float, "4 5", "0.8"),
        ("checked-1", rust(r#"println!("2 1")"#), "2", "1 2"),
        ("swea-9999999", deep, "5000", "5000"),
    ] {
        add(desk, id, &source, input, answer);
    }
    add_second_release(desk);
    let checker = r#"let size = |at| std::fs::read(std::env::args().nth(at).unwrap()).unwrap().len(); std::process::exit(i32::from(size(2) != size(3)))"#;
    desk.program("crates/checked-1/judge/checker.rs", checker);
    let snapshot = format!("{SNAPSHOTS}/sample__old-1__sample-1.snap");
    desk.write(&snapshot, of_first_release("sample-1.snap"));
}

#[test]
fn they_pass_with_a_line_each_and_their_own_checkers() {
    let desk = Desk::new();
    desk.write("Cargo.toml", "");
    add_all(&desk);
    let outcome = desk.judge(&["test"]).expect(0, &["6 of 6 problems passed"]);
    assert_eq!(outcome.stdout.lines().count(), 7);

    desk.program("crates/float-1/judge/generator.rs", r#"println!("{seed}")"#);
    desk.program("crates/float-1/judge/correct.rs", r#"println!("0.8")"#);
    desk.judge(&["stress", "float-1", "--runs", "5"]).expect(0, &["limits 2 s, 128 MB"]);
    desk.write("crates/free-1/src/main.rs", "//! Tolerance: small\nfn main() {}");
    desk.judge(&["test", "free-1", "old-1"])
        .expect(2, &["cannot read the tolerance", "1 of 2 problems"]);
}

#[test]
fn the_second_releases_problem_folder_opens_whole() {
    let desk = Desk::new();
    desk.write("Cargo.toml", "");
    add_second_release(&desk);
    desk.judge(&["test", "old-2"]).expect(0, &["limits 1 s, 256 MB", "judge/found", "2 of 2"]);
    desk.judge(&["stress", "old-2", "--runs", "15"]).expect(0, &["No failure"]);
    desk.judge(&["stress", "old-2", "--", MISBEHAVE, "print 0"]).expect(1, &["not the same words"]);
    desk.write("bad.in", "9 1");
    desk.judge(&["validate", "old-2", "bad.in"]).expect(1, &["invalid"]);
}

/// Commit 823174e imported this folder, drafted its description, and stored a counter-example there.
#[test]
fn the_third_releases_imported_and_described_folder_opens_whole() {
    let desk = Desk::new();
    let stored = regressions::workspace().root.join("crates/regressions/tests/third_release");
    for name in names_in(&stored) {
        desk.write(&format!("d/{}", name.trim_end_matches(".txt")), read(stored.join(&name)));
    }
    desk.ask("test ./d d/correct.rs").expect(0, &["limits 1.5 s, 128 MB", "found-1", "2 of 2"]);
    desk.ask("stress ./d d/correct.rs --seed 1 --runs 3 --time-limit 20")
        .expect(0, &["No failure"]);
    for (input, status) in
        [("1/1 1/1000000000/1 1", 0), ("1/1 1/1000000001/1 1", 1), ("1/2 1/5 5/2 1", 1)]
    {
        desk.write("input", lines(input));
        desk.ask("validate ./d input").expect(status, &[]);
    }
}
