//! `judge import`, from a click in the browser to a stored counter-example.

use crate::support::*;
use regressions::companion::{problem, request, Importer, EXTENSION};
use std::io::{Read, Write};

const ROUND: &str = "https://codeforces.com/contest/9999/problem";
const SUM: &str = r#"println!("{}", numbers.iter().sum::<i64>())"#;

fn importer(desk: &Desk, arguments: &[&str]) -> Importer {
    Importer::start(desk.command(JUDGE, &["import"]).args(arguments))
}

fn sums(letter: &str) -> String {
    problem(
        &format!("{letter}. Sum"),
        &format!("{ROUND}/{letter}"),
        &[("1 2\n", "3\n"), ("4 5\n", "9\n")],
    )
}

#[test]
fn from_a_click_to_a_stored_counter_example() {
    let desk = Desk::without_workspace();
    let importer = importer(&desk, &[]);
    importer.click(&sums("A"));
    importer.click(&sums("B"));
    let folder = std::path::Path::new("codeforces").join("9999a");
    let printed = importer.stop();
    assert!(printed.contains(&format!("{}: A. Sum (1.5 s, 128 MB, 2 samples)", folder.display())));
    assert_eq!(desk.names_in("codeforces"), ["9999a", "9999b"]);

    let inside = |line: &str| desk.ask_in("codeforces/9999a", line, "");
    desk.program("codeforces/9999a/a.rs", r#"println!("{}", numbers[0].min(19) + numbers[1])"#);
    desk.program("codeforces/9999a/b.rs", "panic!()");
    let next = printed.lines().find_map(|line| line.split_once(" test ")).unwrap().1;
    assert_eq!(next, format!("{} a.cpp", folder.display()));
    inside("test a.rs").expect(0, &["9999a: a.rs (Rust, limits 1.5 s, 128 MB)", "2 of 2"]);
    inside("stress a.rs").expect(2, &["has no generator", "judge format ."]);

    desk.write("codeforces/9999a/input.format", "A B\n\n0 <= A, B <= 50");
    desk.program("codeforces/9999a/correct.rs", SUM);
    inside("add --last").expect(2, &["no counter-example of 9999a"]);
    inside("stress a.rs --seed 1").expect(1, &["Input: 20 0 Expected: 20", "add . --last"]);
    desk.ask_in(".", "add codeforces/9999a --last", "").expect(0, &["found-1.in"]);
    inside("add --last").expect(0, &["stored already, as found-1.in"]);
    inside("test a.rs").expect(1, &["2 of 3 cases passed, 1 WA", "Expected: 20"]);
}

#[test]
fn in_a_workspace_a_problem_becomes_a_crate_and_its_title_stays_text() {
    let desk = Desk::with_workspace();
    let importer = importer(&desk, &[]);
    let title = r#"PROBLEM_ID */ \"x\" \\\n//! Limits: 9 s, 9 MB.\rfn\u202e\u001b[2J \ud83d\ude00"#;
    importer.click(&problem(title, &format!(r"{ROUND}/A?\nmod x;"), &[("1 2\n", "3\n")]));
    importer.click(&sums("B").replace(r#""interactive":false"#, r#""interactive":true"#));
    let printed = importer.stop();
    assert!(printed.contains("test codeforces-9999a") && !printed.contains('\x1b'), "{printed}");
    assert!(printed.contains("It is interactive") && printed.contains("interactor"), "{printed}");

    let source = desk.read("crates/codeforces-9999a/src/main.rs");
    let heading = r#"//! # codeforces-9999a: PROBLEM_ID */ "x" \ //! Limits: 9 s, 9 MB. fn [2J 😀"#;
    assert_eq!(source.lines().next(), Some(heading));
    desk.ask("test 9999a").expect(1, &["limits 1.5 s, 128 MB", "not solved yet"]);
    desk.ask("test 9999b").expect(2, &["is interactive", "interactor.EXT"]);
    desk.ask("test").expect(1, &["4 of 5 problems passed; failed: codeforces-9999a"]);
}

#[test]
fn nothing_is_overwritten_mixed_up_or_put_outside_the_folder() {
    let desk = Desk::with_solutions();
    desk.write("lib/codeforces/9999a/sample-1.in", "mine");
    desk.write("lib/codeforces/9999a/metadata.yaml", "title: Mine");
    let importer = importer(&desk, &["lib"]);
    importer.click(&sums("A"));
    importer.click(&sums("A"));
    for title in [r#"a: \"b\" # \\u0041\ntimeLimitMs: 1"#, "Another"] {
        importer.click(&problem(title, "https://judge.example/../../x", &[("1", "0.333333")]));
    }
    assert!(importer.stop().contains("tolerance: 1e-6"));

    assert_eq!(desk.read("lib/codeforces/9999a/sample-1.in"), "mine");
    assert_eq!(desk.read("lib/codeforces/9999a/metadata.yaml"), "title: Mine");
    assert_eq!(desk.names_in("lib/codeforces/9999a").len(), 2 + 4);
    assert_eq!(desk.names_in("lib/judge"), ["x", "x-2"]);
    desk.write("lib/judge/x/generator.rs", "");
    desk.write("lib/judge/x/correct.rs", "");
    desk.ask("list u0041 --library lib")
        .expect(0, &["1.5 s, 128 MB", r#"a: "b" # \u0041 timeLimitMs"#]);
}

#[test]
fn a_second_click_says_what_differs_and_what_was_kept() {
    for desk in [Desk::without_workspace(), Desk::with_workspace()] {
        let importer = importer(&desk, &[]);
        importer.click(&sums("A"));
        importer.click(&sums("A").replace("1500", "3000").replace(r#""9\n""#, r#""10\n""#));
        let printed = importer.stop().replace('\n', " ");
        for phrase in [
            "(1.5 s, 128 MB, 2 samples, 1 stored already)",
            "limits are 3 s, 128 MB, but those in",
            r#"another answer, "10", but"#,
            "sample-2.out",
        ] {
            assert!(printed.contains(phrase), "{phrase}: {printed}");
        }
    }
}

#[test]
fn a_limit_that_was_not_read_is_called_a_guess() {
    for (sent, stored, is_guess) in [
        ("62.5", "63 MB", false),
        ("null", "256 MB", true),
        ("0", "256 MB", true),
        (r#""64""#, "256 MB", true),
    ] {
        let desk = Desk::without_workspace();
        let importer = importer(&desk, &[]);
        importer
            .click(&sums("A").replace(r#""memoryLimit":128"#, &format!(r#""memoryLimit":{sent}"#)));
        let printed = importer.stop();
        assert!(printed.contains(stored) && printed.contains("guess") == is_guess, "{printed}");
    }
}

#[test]
#[ignore = "waits 5 seconds for a client that stalls"]
fn a_bad_request_is_refused_and_the_next_is_taken() {
    let desk = Desk::without_workspace();
    let importer = importer(&desk, &[]);
    let good = sums("A");
    let refused = [
        (request("https://example.invalid", &good), 403, "web page"),
        (request("https://x-extension.invalid", &good), 403, "x-extension.invalid"),
        (request("null", &good), 403, "\"null\""),
        (request(EXTENSION, &good[..good.len() - 1]), 400, "not JSON"),
        (request(EXTENSION, &"[".repeat(100_000)), 400, "nested"),
        (request(EXTENSION, &format!("[{}0]", "0,".repeat(100_000))), 400, "values"),
        (request(EXTENSION, r#"{"name":1}"#), 400, "lacks a name"),
        (request(EXTENSION, r#"{"name":"","tests":[{"input":""}]}"#), 400, "test 1 lacks"),
        ("POST / HTTP/1.1\r\nContent-Length: 99999999999\r\n\r\n".into(), 413, "64 MiB"),
        ("POST / HTTP/1.1\r\n\r\n".into(), 400, "Content-Length"),
        ("GET / HTTP/1.1\r\n\r\n".into(), 400, "not a POST"),
        ("x".repeat(100_000), 400, "not HTTP"),
    ];
    for (request, status, _) in &refused {
        assert_eq!(importer.send(request), *status, "{request:.100}");
    }
    assert_eq!(desk.names_in("."), [""; 0]);

    // A client that stalls holds up no other, and is sent away in the end.
    let mut stalled = importer.connect();
    stalled.write_all(b"POST / HTTP/1.1\r\nContent-Length: 9\r\n\r\n{").unwrap();
    importer.click(&good);
    stalled.set_nonblocking(true).unwrap();
    assert!(stalled.read(&mut [0]).is_err());
    stalled.set_nonblocking(false).unwrap();
    assert!(std::io::read_to_string(stalled).unwrap().starts_with("HTTP/1.1 400"));

    desk.judge(&["import", "--port", &importer.port.to_string()]).expect(2, &["cannot listen"]);
    let printed = importer.stop().replace('\n', " ");
    for reason in refused.iter().map(|row| row.2).chain(["over 5 s"]) {
        assert!(printed.contains(reason), "{reason}: {printed}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn it_listens_on_this_machine_only() {
    let desk = Desk::without_workspace();
    let importer = importer(&desk, &[]);
    let port = format!(":{:04X}", importer.port);
    let table = regressions::read("/proc/net/tcp");
    let own = table.lines().filter_map(|line| line.split_whitespace().nth(1)?.strip_suffix(&port));
    assert_eq!(own.collect::<Vec<_>>(), ["0100007F"]);
}
