//! A user's crate is the user's: it must build as the judge builds it and pass its samples.

use crate::support::*;
use regressions::read;

/// A file of a crate that the template of commit de0bac0 made, or of its snapshot.
fn of_first_release(name: &str) -> String {
    read(format!("crates/regressions/tests/first_release/{name}.txt"))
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
        desk.write(
            &format!("crates/{id}/Cargo.toml"),
            of_first_release("Cargo.toml").replace("old-1", id),
        );
        desk.write(&format!("crates/{id}/src/main.rs"), source);
        desk.write(&format!("samples/{id}/sample-1.in"), input);
        desk.write(&format!("samples/{id}/sample-1.out"), answer);
    }
    let checker = r#"let size = |at| std::fs::read(std::env::args().nth(at).unwrap()).unwrap().len(); std::process::exit(i32::from(size(2) != size(3)))"#;
    desk.program("crates/checked-1/judge/checker.rs", checker);
    let snapshot = "crates/regressions/tests/regressions/snapshots/sample__old-1__sample-1.snap";
    desk.write(snapshot, of_first_release("sample-1.snap"));
}

#[test]
fn they_pass_with_a_line_each_and_their_own_checkers() {
    let desk = Desk::new();
    desk.write("Cargo.toml", "");
    add_all(&desk);
    let outcome = desk.judge(&["test"]).expect(0, &["5 of 5 problems passed"]);
    assert_eq!(outcome.stdout.lines().count(), 6);

    desk.program("crates/float-1/judge/generator.rs", r#"println!("{seed}")"#);
    desk.program("crates/float-1/judge/correct.rs", r#"println!("0.8")"#);
    desk.judge(&["stress", "float-1", "--runs", "5"]).expect(0, &["limits 2 s, 144 MB"]);
    desk.write("crates/free-1/src/main.rs", "//! Tolerance: small\nfn main() {}");
    desk.judge(&["test", "free-1", "old-1"])
        .expect(2, &["cannot read the tolerance", "1 of 2 problems"]);
}
