//! The commands, on a problem that has a description.

use crate::support::forms::broken;
use crate::support::*;
use regressions::process::{run, Outcome};
use regressions::read;

const SUM: &str = r#"println!("{}", numbers[1..].iter().sum::<i64>())"#;
const LIST: &str = "N / A_1 ... A_N /  / 1 <= N <= 3000 / 1 <= A_i <= 1e9";

/// A folder `d` with a description and a reference, and beside it a right program.
fn contest() -> Desk {
    let desk = Desk::new();
    desk.write("d/input.format", broken(LIST));
    desk.program("d/correct.rs", SUM);
    desk.program("right.rs", SUM);
    desk
}

fn judge(desk: &Desk, line: &str) -> Outcome {
    desk.judge(&line.split(' ').collect::<Vec<_>>())
}

fn stress(desk: &Desk, rest: &str) -> Outcome {
    judge(desk, &format!("stress ./d --seed 1 --runs 60 --time-limit 20 {rest}"))
}

#[test]
fn stress_needs_only_a_description_and_reports_by_its_names() {
    let desk = contest();
    stress(&desk, "right.rs").expect(0, &["Each count reached its bound: N = 3000."]);
    let wrong =
        format!(r#"if numbers[0] == 3000 && numbers[1] > 9 {{ println!("0") }} else {{ {SUM} }}"#);
    desk.program("wrong.rs", &wrong);
    stress(&desk, "wrong.rs --save found").expect(1, &["WA on case 8 (N = 3000, A random)"]);
    assert_eq!(read(desk.home().join("found.in")), format!("3000\n10{}\n", " 1".repeat(2999)));
}

#[test]
fn a_crash_within_the_bounds_counts_even_where_the_reference_crashes_too() {
    let desk = contest();
    let small = format!("assert!(numbers[0] <= 500); {SUM}");
    desk.program("d/correct.rs", &small);
    desk.program("small.rs", &small);
    stress(&desk, "small.rs").expect(1, &["RE on case", "501"]);
    stress(&desk, "right.rs").expect(0, &["compared on inputs of up to N = 326"]);
    desk.program("d/correct.rs", "panic!()");
    stress(&desk, "right.rs").expect(2, &["No verdict", "the reference failed"]);
}

#[test]
fn a_validator_beside_it_need_check_only_what_it_cannot_state() {
    let desk = contest();
    desk.program("d/validator.rs", "assert!(numbers[1..].iter().sum::<i64>() % 5 == 0)");
    desk.program("fives.rs", r#"println!("{}", numbers[1..].iter().sum::<i64>() / 5 * 5)"#);
    stress(&desk, "fives.rs").expect(0, &["No failure", "The validator refused", "!Skipped"]);
    for (input, status) in [("1 / 5", 0), ("1 / 4", 1), ("1 / 0", 1)] {
        desk.write("input", broken(input));
        judge(&desk, "validate ./d input").expect(status, &[]);
    }
}

#[test]
fn a_pass_says_where_the_counts_were_never_large_at_once() {
    let desk = Desk::new();
    let grid = "N M / N lines: G /  / 1 <= N, M <= 900 / G in a-b / |G| = M";
    for (rule, phrase) in
        [("", "!together"), (" / N*M <= 900", "That was not in one input: together they reached")]
    {
        desk.write("d/input.format", broken(&format!("{grid}{rule}")));
        desk.judge(&["stress", "./d", "--seed", "1", "--runs", "130", "--", MISBEHAVE, "print 1"])
            .expect(0, &["its bound: N = 900, M = 900.", phrase]);
    }
}

#[test]
#[ignore = "needs python3, and waits for it to time out"]
fn keys_that_collide_come_last_and_only_on_a_site_with_hacks() {
    let desk = Desk::new();
    desk.write("list", broken("N / A_1 ... A_N /  / 1 <= N <= 2e5 / 1 <= A <= 1e9"));
    desk.write(
        "a.py",
        "import collections\ninput()\ncollections.Counter(map(int, input().split()))",
    );
    let stress = |id: &str| desk.ask(&format!("stress {id} a.py --format list --seed 1 --runs 8"));
    stress("atcoder-a").expect(0, &["N = 200000"]);
    stress("cf-1a").expect(1, &["TLE on case 10", "These keys all collide in Python's dict"]);
}

#[test]
fn gen_validate_and_add_take_it_from_a_flag_too_as_people_save_it() {
    let desk = Desk::new();
    desk.write(
        "my.txt",
        format!("\u{FEFF}{}", broken(LIST).replace('\n', " \r\n").replace("N A", "N\u{A0}A")),
    );
    let largest = (7..200).step_by(8).map(|seed| {
        let arguments = ["gen", "x", "--format", "my.txt", "--seed", &seed.to_string()];
        run(&mut desk.command(JUDGE, &arguments)).stdout
    });
    desk.write("large", largest.max_by_key(String::len).unwrap());
    assert!(read(desk.home().join("large")).starts_with("3000\n"));
    judge(&desk, "validate x large --format my.txt").expect(0, &["valid input"]);

    desk.write("typed", " 2\n\n3   4");
    desk.write("answer", "7");
    judge(&desk, "add x --format my.txt --cases new --input typed --answer answer").expect(0, &[]);
    assert_eq!(read(desk.home().join("new/sample-1.in")), "2\n3 4\n");
    desk.write("typed", "2\n3 0");
    judge(&desk, "add x --format my.txt --cases new --input typed --answer answer")
        .expect(2, &["A_2 is 0"]);
}

#[test]
fn a_mistake_in_it_is_status_2_in_every_command() {
    let desk = contest();
    desk.write("d/1.in", broken("1 / 5"));
    desk.write("d/input.format", broken("N / A_1 ... A_N /  / 1 <= N <= 9 / 1 <= a <= 9"));
    for line in [
        "stress ./d right.rs",
        "gen ./d",
        "validate ./d d/1.in",
        "test ./d right.rs",
        "add ./d --input d/1.in",
        "format ./d",
    ] {
        let outcome =
            judge(&desk, line).expect(2, &["input.format, line 5: a is not in the layout"]);
        assert!(outcome.stderr.ends_with("\n  1 <= a <= 9\n       ^\n"), "{}", outcome.stderr);
    }
}

#[test]
fn nobody_is_judged_by_one_that_refuses_a_sample() {
    let desk = contest();
    desk.write("d/1.in", broken("2 / 0 5"));
    desk.write("d/1.out", "5");
    let refusal = ["line 2, \"0 5\", breaks the rule `1 <= A_i <= 1e9`", "!WA"];
    desk.program("wrong.rs", r#"println!("0")"#);
    for line in ["stress ./d wrong.rs", "gen ./d", "test ./d wrong.rs"] {
        judge(&desk, line).expect(2, &refusal);
    }
    judge(&desk, "validate ./d d/1.in").expect(1, &refusal);
    judge(&desk, "test ./d right.rs").expect(0, &[]);
}

#[test]
fn format_drafts_one_from_samples_and_never_overwrites() {
    let desk = Desk::new();
    desk.write("d/1.in", broken("3 / 5 6 7"));
    desk.write("d/2.in", broken("1 / 8"));
    let draft = broken("N / A_1 ... A_N /  / ? <= N <= ? / ? <= A <= ?");
    assert_eq!(judge(&desk, "format ./d --save").expect(0, &["Saved as"]).stdout, draft);
    assert_eq!(read(desk.home().join("d/input.format")), draft);
    judge(&desk, "gen ./d").expect(2, &["in place of this ?"]);

    desk.write("d/input.format", broken(LIST));
    judge(&desk, "format ./d --save").expect(2, &["exists already"]);
    assert_eq!(
        judge(&desk, "format ./d").expect(0, &[]).stdout,
        read(desk.home().join("d/input.format"))
    );
}

#[test]
fn a_draft_is_the_plainest_layout_and_names_the_others_that_fit() {
    for (samples, layout, other) in [
        (
            &["2 2 / 1 2 / 2 3 / 3 4", "2 2 / 1 2 / 1 3 / 1 4"][..],
            "N a / N+1 lines: b c",
            Some("also fit: a N / N+1 lines"),
        ),
        (&["3 / 8 5 / 4 4 / 7 9"], "N / N lines: a b", None),
        (&["2 3 / 1 2 / 5 6 / 7 9"], "a N / N lines: b c", None),
        (
            &["3 / 5 6 / 2 1 / 3 4 / 2 3", "2 / 1 1 / 8 8 / 1 9"],
            "N / N+1 lines: a b",
            Some("also fit: N / a b / N lines: c d"),
        ),
        (&["2 3 / 1 2 3 / 4 5 6", "1 2 / 7 7"], "N M / N lines: A_1 ... A_M", None),
        (&["4 / 1 1 2", "1", "3 / 1 2"], "N / A_1 ... A_{N-1}", None),
        (&["6 1 / ab", "9 1 / abc"], "a b / S", None),
    ] {
        let desk = Desk::new();
        for (sample, number) in samples.iter().zip(1..) {
            desk.write(&format!("d/{number}.in"), broken(sample));
        }
        let draft = judge(&desk, "format ./d --save").expect(0, other.as_slice()).stdout;
        let own = draft.lines().filter(|line| !line.starts_with("//"));
        assert_eq!(
            own.take_while(|line| !line.is_empty()).collect::<Vec<_>>().join(" / "),
            layout,
            "{draft}"
        );
        desk.write("d/input.format", draft.replace("? <=", "1 <=").replace('?', "9"));
        judge(&desk, "gen ./d").expect(0, &[]);
    }
}

#[test]
fn format_prints_what_it_learns_from_a_validator_ready_to_use() {
    let desk = Desk::with_workspace();
    let learnt = judge(&desk, "format crates/judge/examples/library/demo/rising --save")
        .expect(0, &[])
        .stdout;
    assert_eq!(learnt, broken("N / A_1 ... A_N /  / 1 <= N <= 1000 / 1 <= A <= 1000"));
    let wrong =
        "stress crates/judge/examples/library/demo/rising crates/judge/examples/not_strict.rs";
    judge(&desk, wrong).expect(1, &["Input: 2 1 1 Expected: 1"]);
}
