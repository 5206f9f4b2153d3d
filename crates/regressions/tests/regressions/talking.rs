//! `judge run` passes input on as it is typed.

use crate::support::*;
use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Stdio};
use std::time::Duration;

fn start(desk: &Desk, seconds: &str, program: &[&str]) -> Child {
    let mut command = desk.command(JUDGE, &["run", "any", "--time-limit", seconds]);
    command.args(program).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    regressions::process::spawn(&mut command)
}

/// Types a line, and waits for one.
fn exchange(judge: &mut Child, line: &str) -> String {
    judge.stdin.as_mut().unwrap().write_all(line.as_bytes()).unwrap();
    let mut reply = String::new();
    BufReader::new(judge.stdout.as_mut().unwrap()).read_line(&mut reply).unwrap();
    reply
}

#[test]
fn a_program_answers_each_line_and_waiting_for_the_user_is_free() {
    let desk = Desk::new();
    let mut judge = start(&desk, "0.1", &["--", MISBEHAVE, "repeat-lines 2"]);
    assert_eq!(exchange(&mut judge, "\u{FEFF}1\u{A0}2\r\n"), "\"1 2\"\n");
    // Longer than a program may sleep under this limit.
    std::thread::sleep(Duration::from_millis(1200));
    assert_eq!(exchange(&mut judge, "3\n"), "\"3\"\n");
    let _still_open = judge.stdin.take();
    assert_eq!(judge.wait().unwrap().code(), Some(0));
    assert_eq!(names_in(&desk.temporary()), [""; 0]);
}

#[test]
fn the_end_of_the_input_is_passed_on_and_a_fault_in_it_is_not_the_programs() {
    for (last_bytes, status, phrase) in [(&b"last"[..], 1, "TLE"), (b"\xB0\xA1\n", 2, "not UTF-8")]
    {
        let desk = Desk::new();
        let mut judge = start(&desk, "0.1", &["--", MISBEHAVE, "repeat-lines 9", "sleep"]);
        exchange(&mut judge, "first\n");
        judge.stdin.take().unwrap().write_all(last_bytes).unwrap();
        let output = judge.wait_with_output().unwrap();
        assert_eq!(output.status.code(), Some(status));
        assert!(String::from_utf8_lossy(&output.stderr).contains(phrase));
        assert_eq!(output.stdout == b"\"last\"\n", status == 1);
    }
}

#[test]
fn a_program_that_wants_a_whole_file_gets_one() {
    let desk = Desk::new();
    desk.write(
        "a.rs",
        r#"fn main() { print!("{}", std::fs::read_to_string("./dev/stdin").unwrap()) }"#,
    );
    desk.ask("run any a.rs").expect(0, &[]);
    let mut judge = start(&desk, "10", &["a.rs"]);
    for line in ["1\n", "2\n"] {
        judge.stdin.as_mut().unwrap().write_all(line.as_bytes()).unwrap();
        std::thread::sleep(Duration::from_millis(500));
    }
    assert_eq!(judge.wait_with_output().unwrap().stdout, b"1\n2\n");
}
