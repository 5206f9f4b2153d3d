//! A right program is never accused, and a missing or faulty part does not end the search.

use crate::support::*;
use regressions::process::Outcome;
use regressions::read;

const SUM: &str = r#"println!("{}", numbers[1..].iter().sum::<i64>())"#;
/// Up to 5,000 numbers from 1 to 10^9, after their count.
const VALIDATOR: &str = r#"
    let words: Vec<String> = numbers.iter().map(i64::to_string).collect();
    assert!(words.len() > 1 && text == format!("{}\n{}\n", words.len() - 1, words[1..].join(" ")));
    assert!(numbers[0] <= 5000 && numbers.iter().all(|n| (1..=1_000_000_000).contains(n)))"#;
/// Three to seven numbers from 10 to 49.
const GENERATOR: &str = r#"
    let list: Vec<String> = (0..3 + seed % 5).map(|at| (10 + (seed * 7 + at * 13) % 40).to_string()).collect();
    println!("{}\n{}", list.len(), list.join(" "))"#;

/// A folder `sum` with these references, and a right program.
fn folder(references: &[&str]) -> Desk {
    let desk = Desk::new();
    desk.program("sum/validator.rs", VALIDATOR);
    desk.program("sum/generator.rs", GENERATOR);
    for (letter, body) in ('a'..).zip(references) {
        desk.program(&format!("sum/correct_{letter}.rs"), body);
    }
    desk.program("right.rs", SUM);
    desk
}

fn stress(desk: &Desk, line: &str) -> Outcome {
    let line = format!("stress ./sum --seed 1 --runs 60 {line}");
    desk.judge(&line.split(' ').collect::<Vec<_>>())
}

/// The same where the folder is a library's, and not the user's own.
fn stress_published(desk: &Desk, line: &str) -> Outcome {
    stress(desk, &format!("--library . {line}"))
}

/// The sum, unless `condition` holds: then it does `otherwise`.
fn unless(condition: &str, otherwise: &str) -> String {
    format!("if {condition} {{ {otherwise} }} else {{ {SUM} }}")
}

const SAYS_ZERO: &str = r#"println!("0")"#;

const NARROW_SUM: &str =
    r#"println!("{}", numbers[1..].iter().fold(0, |sum: i32, &n| sum + n as i32))"#;
/// A line whose arithmetic wraps on every input.
const HASH: &str =
    "std::hint::black_box(text.bytes().cycle().take(99).fold(1, |hash: i64, byte| hash * 131 + byte as i64));";

/// The line after the heading, which tells what the search came to.
fn news(outcome: &Outcome) -> &str {
    let (_, after_heading) = outcome.stdout.split_once(", seed 1\n").unwrap();
    after_heading.lines().next().unwrap()
}

#[test]
fn an_input_on_which_a_librarys_references_disagree_is_set_aside() {
    let desk = folder(&[&unless("numbers[0] == 1 || numbers[0] == 4", SAYS_ZERO), SUM]);
    let disagree = "the references correct_a.rs and correct_b.rs disagree";
    let outcome = stress_published(&desk, "right.rs").expect(0, &["!No failure", disagree]);
    assert!(news(&outcome).starts_with("Set aside "), "{outcome:?}");
    desk.write("cases/4.in", lines("4/1 1 1 1"));
    desk.test("./sum", &["right.rs", "--library", "."]).expect(0, &["1 set aside", disagree]);
    desk.test("./sum", &["right.rs"]).expect(2, &["1 not judged", disagree]);
    desk.write("cases/4.out", "4");
    desk.test("./sum", &["right.rs"]).expect(0, &["1 of 1 case passed"]);
    stress(&desk, "right.rs").expect(2, &["No verdict", "Input: 1 1 ", disagree, "Mend"]);

    // With one number it would fail too, but there the first reference is wrong.
    desk.program("wrong.rs", r#"println!("1")"#);
    stress_published(&desk, "wrong.rs").expect(1, &["Input: 2 1 1 Expected: 2", "!vouches"]);
}

#[test]
fn a_made_up_input_on_which_a_librarys_reference_overflows_is_set_aside_and_can_be_kept() {
    let desk = folder(&[NARROW_SUM]);
    let overflow = "correct_a.rs:5: attempt to add with overflow";
    stress_published(&desk, "right.rs").expect(0, &["Set aside", overflow, "add ./sum --last"]);
    desk.ask("add ./sum --last").expect(0, &["found-1.in", "!found-1.out"]);
    let kept = desk.read("sum/found-1.in");
    assert!(kept.split_whitespace().flat_map(str::parse::<i64>).sum::<i64>() > 1 << 31, "{kept}");
    std::fs::remove_file(desk.home().join("sum/found-1.in")).unwrap();

    desk.program("wrong.rs", &unless("numbers[0] == 1", SAYS_ZERO));
    stress_published(&desk, "wrong.rs")
        .expect(1, &["Input: 1 1 ", "only one reference, correct_a.rs, vouches"]);
}

#[test]
fn a_flaw_of_the_users_reference_is_to_be_mended_and_a_librarys_usual_one_excuses_nothing() {
    let desk = folder(&[&format!("{HASH} {SUM}")]);
    desk.write("sum/1.in", lines("2/3 4"));
    desk.write("sum/1.out", "7");
    desk.program("wrong.rs", &unless("numbers[0] > 20", SAYS_ZERO));
    let line = "correct_a.rs:5: attempt to multiply with overflow";
    stress(&desk, "wrong.rs").expect(2, &["No verdict", "Input: 21 1 1 ", line, "!Set aside"]);
    stress_published(&desk, "wrong.rs").expect(1, &["WA on", "Input: 21 1 1 ", "!Set aside"]);
}

#[test]
fn a_brute_force_that_prints_nothing_is_believed_unless_it_never_prints() {
    let desk = folder(&[&unless("numbers[0] == 3", "")]);
    desk.program("zero.rs", &unless("numbers[0] == 3", SAYS_ZERO));
    stress(&desk, "zero.rs").expect(1, &["WA on", "Expected: (nothing) Actual: 0"]);
    desk.program("sum/correct_a.rs", "");
    stress(&desk, "zero.rs").expect(2, &["printed nothing for any input"]);
}

#[test]
fn a_brute_force_that_crashes_on_a_small_input_is_to_be_mended() {
    let desk = folder(&[&unless("numbers[0] == 1", "panic!()")]);
    stress(&desk, "right.rs").expect(2, &["No verdict", "Input: 1 1 ", "the reference failed"]);
}

#[test]
fn a_checker_judges_with_no_reference_and_its_failure_is_never_a_pass() {
    let desk = folder(&[]);
    let is_positive = r#"let output = std::fs::read_to_string(std::env::args().nth(2).unwrap()).unwrap();
        if output.parse::<i64>().unwrap() <= 0 { println!("not positive"); std::process::exit(1) }"#;
    desk.program("sum/checker.rs", is_positive);
    stress(&desk, "right.rs").expect(0, &["No failure", "the checker judged", "!only ran"]);
    desk.program("zero.rs", &unless("numbers[0] > 20", SAYS_ZERO));
    stress(&desk, "zero.rs --save cases/1").expect(1, &["WA on", "not positive", "Input: 21 "]);
    desk.test("./sum", &["zero.rs"]).expect(1, &["1 WA"]);
    desk.test("./sum", &["right.rs"]).expect(0, &["by the checker alone"]);

    desk.program("sum/correct.rs", SUM);
    desk.program("silent.rs", &unless("numbers[0] == 1", ""));
    stress_published(&desk, "silent.rs").expect(2, &["Input: 1 1 ", "the checker failed"]);
}

#[test]
fn too_much_memory_is_never_narrow() {
    let desk = folder(&[SUM]);
    let endless = "fn down(n: u64) -> u64 { std::hint::black_box(&n); down(n + 1) + n } down(0);";
    desk.program("endless.rs", &unless("numbers[0] == 1", endless));
    let fill = "std::hint::black_box(vec![1u8; 33 << 20]);";
    desk.program("large.rs", &unless("numbers[0] == 1", fill));
    for program in ["endless.rs", "large.rs"] {
        stress_published(&desk, &format!("{program} --memory-limit 30")).expect(1, &["MLE on"]);
    }
}

#[test]
#[cfg(target_os = "linux")]
#[ignore = "spins for some seconds"]
fn a_narrow_time_out_is_set_aside_only_where_the_bounds_are_a_librarys() {
    let desk = folder(&[SUM]);
    let spin = r#"while std::fs::read_to_string("/proc/self/schedstat").unwrap()
        .split(' ').next().unwrap().parse::<u64>().unwrap() < 600_000_000 {}"#;
    desk.program("near.rs", &format!("if numbers[1..] == [1] {{ {spin} }} {SUM}"));
    stress(&desk, "near.rs --time-limit 0.5").expect(1, &["TLE on", "near the limit"]);
    stress_published(&desk, "near.rs --time-limit 0.5").expect(0, &["Set aside 1", "so narrowly"]);
}

#[test]
fn with_no_reference_a_crash_is_still_found_and_shrunk() {
    let desk = folder(&[]);
    stress(&desk, "right.rs").expect(0, &["Answers were not compared", "has no reference"]);
    desk.program("small.rs", &unless("numbers[0] > 9", "panic!()"));
    stress(&desk, "small.rs --save found").expect(1, &["RE on grown case", "Saved found.in"]);
    assert_eq!(read(desk.home().join("found.in")), lines("10/1 1 1 1 1 1 1 1 1 1"));
    assert!(!desk.home().join("found.out").exists());

    desk.write("cases/1.in", read(desk.home().join("found.in")));
    desk.test("./sum", &["small.rs"]).expect(1, &["1 RE", "!Expected"]);
    desk.test("./sum", &["right.rs"]).expect(2, &["1 not judged"]);
}

#[test]
fn with_no_reference_an_overflow_is_shown_but_is_no_failure() {
    let desk = folder(&[]);
    desk.program("a.rs", r#"println!("{}", numbers[1] as i32 * 1000)"#);
    let phrases = ["No failure", "Input: 1 ", "a.rs:5: on this input: attempt to multiply"];
    stress(&desk, "a.rs").expect(0, &phrases);
}

#[test]
#[ignore = "makes five searches that each learn a format, for some 5 seconds"]
fn a_brute_force_answers_what_it_can_and_excuses_nothing() {
    let desk = folder(&[]);
    desk.program("brute.rs", &unless("numbers[0] > 400", "panic!()"));
    stress(&desk, "right.rs --reference brute.rs").expect(
        0,
        &["Each count reached its bound: N = 5000", "compared on inputs of up to N = 326"],
    );
    desk.program("wrong.rs", &unless("numbers[0] > 50", SAYS_ZERO));
    stress(&desk, "wrong.rs --reference brute.rs")
        .expect(1, &["WA on grown case", "expected \"51\""]);
    desk.program("small.rs", &unless("numbers[0] > 3000", "panic!()"));
    stress(&desk, "small.rs --reference brute.rs").expect(1, &["RE on grown case", "3001"]);

    // As a library's, it is meant to cope with whatever the site gives.
    desk.write("sum/correct.rs", read(desk.home().join("brute.rs")));
    stress_published(&desk, "small.rs")
        .expect(0, &["gets RE, but the reference correct.rs crashes as well"]);
    stress(&desk, "small.rs").expect(1, &["RE on grown case"]);
}

#[test]
#[ignore = "waits some 15 seconds for a reference that is too slow"]
fn a_slow_reference_is_not_waited_for_again_and_again() {
    let desk = folder(&[&unless("numbers[0] > 400", "loop {}")]);
    stress(&desk, "right.rs").expect(0, &["only ran, since the reference is too slow"]);
    desk.program("slow.rs", &unless("numbers[0] > 3000", "loop {}"));
    stress_published(&desk, "slow.rs --time-limit 0.05")
        .expect(0, &["gets TLE, but the reference"]);
    desk.program("small.rs", &unless("numbers[0] > 3000", "panic!()"));
    stress_published(&desk, "small.rs").expect(1, &["RE on grown case", "!Set aside"]);
}

#[test]
#[ignore = "waits some seconds for a reference that is too slow"]
fn a_brute_force_that_is_slow_for_one_value_is_still_asked_about_long_inputs() {
    let desk = Desk::new();
    desk.write("sum/input.format", lines("N K/A_1 ... A_N//1 <= N <= 99/1 <= K, A <= 1e9"));
    desk.program("sum/correct.rs", &unless("numbers[1] > 1_000_000", "loop {}"));
    desk.program("wrong.rs", &unless("numbers[0] > 60", SAYS_ZERO));
    stress(&desk, "wrong.rs").expect(1, &["WA on", "61 1"]);
}

#[test]
#[ignore = "makes three searches that each learn a format, for some 5 seconds"]
fn with_no_reference_a_bound_on_the_number_of_tests_is_no_promise() {
    let desk = Desk::new();
    let validator = r#"assert!(text.lines().count() == numbers.len() && numbers[0] as usize == numbers.len() - 1);
        assert!(numbers[0] <= 1000 && numbers.iter().all(|n| (1..=1000).contains(n)))"#;
    desk.program("sum/validator.rs", validator);
    let generator = r#"println!("{}", 2 + seed % 3); (0..2 + seed % 3).for_each(|at| println!("{}", 50 + (seed + at) % 90))"#;
    desk.program("sum/generator.rs", generator);
    desk.program("few.rs", &unless("numbers[0] > 100", "panic!()"));
    stress_published(&desk, "few.rs").expect(0, &["on more tests than the statement may allow"]);
    stress(&desk, "few.rs").expect(1, &["RE on grown case"]);
    desk.program("sum/correct.rs", SUM);
    stress_published(&desk, "few.rs").expect(1, &["RE on grown case"]);
}

#[test]
fn test_names_a_faulty_case_or_part_and_does_not_blame_the_program() {
    let desk = folder(&[SUM]);
    desk.case("1", &lines("2/0 5"), "5");
    desk.test("./sum", &["right.rs"]).expect(0, &[]);
    let wrong = ["--", MISBEHAVE, "print 6"];
    desk.test("./sum", &wrong).expect(2, &["the program fails it, but the input is invalid"]);

    desk.case("1", &lines("2/1 4"), "5");
    desk.program("never.rs", "std::process::exit(1)");
    let refusing = ["--checker", "never.rs", "right.rs"];
    desk.test("mine", &refusing).expect(2, &["the checker refuses the answer itself", "!WA"]);
    desk.program("crash.rs", "std::process::abort()");
    desk.test("mine", &["--checker", "crash.rs", "right.rs"])
        .expect(2, &["checker failed", "Input: 2 1 4"]);

    desk.write("sum/validator.rs", "}");
    desk.test("./sum", &["right.rs"]).expect(0, &["!validator"]);
    desk.test("./sum", &wrong).expect(1, &["WA", "validator.rs does not compile"]);
}

#[test]
fn a_time_out_is_announced_before_it_is_shrunk() {
    use std::io::{BufRead, BufReader};
    let desk = folder(&[SUM]);
    // It times out until the test has read the news. No smaller input can then be confirmed.
    let line = "stress ./sum --seed 1 --seconds 600 --time-limit 0.2 a.rs";
    let seen = desk.home().join("seen");
    desk.program("a.rs", &format!("while !std::path::Path::new({seen:?}).exists() {{}} {SUM}"));
    let mut command = desk.command(JUDGE, &line.split(' ').collect::<Vec<_>>());
    let mut judge = command.stdout(std::process::Stdio::piped()).spawn().unwrap();
    let mut lines = BufReader::new(judge.stdout.take().unwrap()).lines().map(Result::unwrap);
    assert!(lines.any(|line| line.starts_with("TLE on case 1")));
    desk.write("seen", "");
    assert!(lines.next().unwrap().starts_with("unchanged by"));
    assert_eq!(judge.wait().unwrap().code(), Some(1));
}
