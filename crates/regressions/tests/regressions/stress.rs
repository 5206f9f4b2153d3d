//! `judge stress` from end to end.

use crate::support::*;
use regressions::process::{run, Outcome};
use regressions::read;

fn stress(desk: &Desk, id: &str, flags: &str, program: &[&str]) -> Outcome {
    let flags: Vec<&str> = flags.split_whitespace().collect();
    desk.judge(&[&["stress", id], &flags[..], &["--"], program].concat())
}

#[test]
fn a_pass_counts_its_cases_and_claims_no_more() {
    let desk = Desk::new();
    let right = [TEXTBOOK, "boj-16928"];
    stress(&desk, "boj-16928", "--seed 1 --runs 37 --save x", &right)
        .expect(0, &[", seed ", "No failure in 37 cases", "does not prove"]);
    stress(&desk, "boj-16928", "--seed 1 --seconds 0.2", &right).expect(0, &["No failure in "]);
    assert_eq!(names_in(&desk.home()), [""; 0]);
}

#[test]
#[cfg_attr(windows, ignore = "needs bash; cmd has a test of its own")]
fn the_repeat_command_repeats_the_run() {
    let desk = Desk::new();
    let wrong = [TEXTBOOK, "boj-16928", "JumpsAreOptional"];
    let first = stress(&desk, "boj-16928", "--seed 3 --time-limit 9", &wrong);
    let first =
        first.expect(1, &["WA on case", "Input:\n", "Expected:\n", "Actual:\n", "Answer: "]);
    let line = first.stdout.split_once("Repeat: ").unwrap().1.split("Keep it:").next().unwrap();
    assert_eq!(run(&mut desk.command("bash", &["-c", line])).stdout, first.stdout);
}

#[test]
fn with_no_seed_the_judge_chooses_one_and_repeats_with_that() {
    // It fails on the first case, whichever that is.
    let outcome = stress(&Desk::new(), "boj-16928", "", &[MISBEHAVE, "exit 3"]);
    let report = outcome.expect(1, &["RE on case 1"]).stdout;
    let seed_after = |words| report.split_once(words).unwrap().1.split_whitespace().next();
    assert_eq!(seed_after(", seed").unwrap(), seed_after("--seed").unwrap(), "{report}");
}

#[test]
fn save_writes_a_sample_and_never_overwrites() {
    let desk = Desk::new();
    let wrong = [TEXTBOOK, "boj-1525", "ZeroMeansUnseen"];
    stress(&desk, "boj-1525", "--seed 1 --save new/v1.2", &wrong)
        .expect(1, &["Saved new/v1.2.in and new/v1.2.out"]);
    let saved = ["in", "out"].map(|ending| read(desk.home().join(format!("new/v1.2.{ending}"))));
    assert_eq!(saved, [lines("1 2 3/4 5 6/7 8 0"), lines("0")]);

    desk.write("mine.out", "precious");
    stress(&desk, "boj-1525", "--seed 1 --save mine", &wrong).expect(2, &["mine.out exists"]);
    assert_eq!(read(desk.home().join("mine.out")), "precious");
    assert_eq!(names_in(&desk.home()), ["mine.out", "new"]);
    stress(&desk, "boj-1525", "--seed 1 --save mine.out/x", &wrong)
        .expect(2, &["Answer: 0", "cannot save"]);
}

#[test]
fn a_large_input_is_given_by_its_path() {
    let desk = Desk::new();
    let outcome = stress(&desk, "swea-1210", "--seed 1", &[TEXTBOOK, "swea-1210", "SkipsRow1"])
        .expect(1, &["Answer: #1 "]);
    let path =
        outcome.stdout.split_once(" bytes, in").unwrap().1.trim_start().lines().next().unwrap();
    desk.judge(&["validate", "swea-1210", path]).expect(0, &[]);
    assert!(outcome.stdout.lines().count() < 60, "{}", outcome.stdout);
}

#[test]
fn a_crash_is_shrunk_as_a_crash() {
    let outcome =
        stress(&Desk::new(), "boj-1525", "--seed 1", &[TEXTBOOK, "boj-1525", "LeadingZeroIsLost"]);
    outcome.expect(1, &["RE on case", "index out of bounds", "Input:\n0 ", "Answer: 4."]);
}

#[test]
fn shrinking_copes_with_time_outs_and_flaky_programs() {
    let desk = Desk::new();
    let spinning = stress(&desk, "boj-16954", "--seed 1 --time-limit 0.02", &[MISBEHAVE, "spin"]);
    spinning.expect(1, &["TLE on case 1", &format!("Input:\n{}", maze("........"))]);
    // Case 1 has an escape, so `1` is right and only the first run fails.
    let flaky =
        stress(&desk, "boj-16954", "--seed 1 --jobs 1", &[MISBEHAVE, "fail-once flag", "print 1"]);
    flaky.expect(1, &["RE on case 1", "does not fail the same way every time", "it passed"]);
}

#[test]
#[ignore = "waits 12 seconds for a sleeping program"]
fn shrinking_says_when_its_time_ran_out() {
    let outcome =
        stress(&Desk::new(), "boj-16954", "--seed 1 --time-limit 5.75", &[MISBEHAVE, "sleep"]);
    outcome.expect(1, &["TLE on case 1", "cut short", "Answer: 1"]);
}

#[test]
fn any_problem_can_be_stressed_with_a_generator_and_a_reference() {
    let desk = Desk::new();
    let program = |body: &str| {
        format!(
            "fn main() {{
                let seed: usize = std::env::args().nth(1).map_or(0, |word| word.parse().unwrap());
                let size = std::io::read_to_string(std::io::stdin()).unwrap().trim().len();
                {body}
            }}"
        )
    };
    desk.write(
        "gen.rs",
        program(r#"assert!(seed < 100); println!("{}", "x".repeat(9 - seed % 9))"#),
    );
    desk.write("slow.rs", program(r#"assert!(size != 1); println!("{size}")"#));
    desk.write("broken.rs", "}");
    let with = |flags: &str, reference: &str| {
        let flags = format!("--generator gen.rs --reference {reference} {flags}");
        stress(&desk, "my-problem", &flags, &[MISBEHAVE, "print 2"])
    };
    // Seeds 0 to 7 give 9 down to 2 letters, and the program is right only for 2.
    let phrases = [
        "(generated by gen.rs, seed 6), the smallest",
        "Input:\nxxx\nExpected:\n3\nActual:\n2\n",
        "--runs 7",
    ];
    with("--seed 0 --runs 8", "slow.rs").expect(1, &phrases);
    with("--seed 7 --runs 1", "slow.rs").expect(0, &["No failure in 1 case"]);
    with("--seed 8", "slow.rs").expect(1, &["WA on case 2"]);
    with("--seed 8 --runs 1", "slow.rs")
        .expect(2, &["seed 8)", "the reference failed", "size != 1"]);
    with("--seed 100", "slow.rs").expect(2, &["the generator failed on seed 100", "seed < 100"]);
    with("--seed 1", "broken.rs").expect(2, &["the reference broken.rs does not compile"]);
}

#[test]
#[cfg_attr(windows, ignore = "needs bash")]
fn a_generator_that_ignores_its_seed_is_used_and_its_failing_input_is_saved() {
    let desk = Desk::new();
    desk.program(
        "gen.rs",
        r#"use std::hash::*; println!("{}", RandomState::new().hash_one(0) >> 1)"#,
    );
    desk.program("odd.rs", "assert!(numbers[0] % 2 == 0)");
    let found = desk
        .ask("stress mine odd.rs --generator gen.rs --seed 1 --runs 80")
        .expect(1, &["RE on", "--input"]);
    let line = found.stdout.split_once("Repeat: ").unwrap().1.split("Keep it:").next().unwrap();
    let input = found.stdout.split_once("Input:\n").unwrap().1.lines().next().unwrap();
    run(&mut desk.command("bash", &["-c", line])).expect(1, &["RE on the given input", input]);
}

#[test]
fn a_shrunk_case_is_not_labelled_with_its_family() {
    let outcome =
        stress(&Desk::new(), "boj-16928", "--seed 1", &[TEXTBOOK, "boj-16928", "RollsPastTheEnd"]);
    outcome.expect(1, &["RE on case 1 shrunk", "!every-answer"]);
}

#[test]
fn a_file_that_is_saved_meanwhile_changes_nothing() {
    let desk = Desk::new();
    let path = desk.home().join("a.rs");
    desk.program("a.rs", &format!(r#"std::fs::write({path:?}, "oops").unwrap(); std::fs::File::create_new("left").unwrap(); println!("1")"#));
    (0..4).for_each(|number| desk.case(&number.to_string(), "", "1"));
    desk.test("mine", &["a.rs"]).expect(0, &["4 of 4"]);
}

#[test]
#[ignore = "searches for 5 seconds"]
fn a_long_search_reports_its_progress_through_a_pipe() {
    let started = std::time::Instant::now();
    let outcome =
        stress(&Desk::new(), "boj-16954", "--seed 1 --seconds 5", &[TEXTBOOK, "boj-16954"]);
    let progress = outcome.expect(0, &["searching: case ", "!\r"]).stderr;
    assert!(progress.lines().all(|line| line.starts_with("searching: case ")), "{progress}");
    // There is a line every few seconds, and not one for each case or each tenth of a second.
    let seconds = started.elapsed().as_secs() as usize;
    assert!(progress.lines().count() <= seconds / 2, "in {seconds} s:\n{progress}");
}
