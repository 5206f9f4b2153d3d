//! The validators take what the statement guarantees, and name the line and rule otherwise.

use crate::input_forms::saved_forms;
use crate::support::*;
use regressions::inputs::costliest;
use regressions::solutions;

#[test]
fn each_broken_rule_is_named_with_its_line() {
    let goal = (99, 0, 2);
    let with = |cells: &[(usize, usize, u8)]| ladder(&[0, 2, 5, 99], cells);
    let cases = [
        ("boj-1525", String::new(), "it ends before line 1 of `3 lines"),
        ("boj-1525", lines("1 2 3 4 5 6 7 8 0"), "it has 6 values too many"),
        ("boj-1525", lines("1 2 3//4 5"), "line 3, \"4 5\", does not fit"),
        (
            "boj-1525",
            lines("1 2 3/4 5 6/7 8 9"),
            "line 3, \"7 8 9\", breaks the rule `0 <= tile <= 8`",
        ),
        (
            "boj-1525",
            lines("01 2 3/4 5 6/7 8 0"),
            "tile is \"01\", and must be a plain whole number",
        ),
        (
            "boj-1525",
            lines("1 2 3/4 5 1/7 8 0"),
            "line 2, \"4 5 1\", breaks the rule `tile is distinct`",
        ),
        ("boj-1525", lines("1 2 3/4 5 6/7 8 0/0"), "line 4, \"0\", comes after the input's end"),
        ("boj-16928", lines("0 1/5 4"), "line 1, \"0 1\", breaks the rule `1 <= ladders"),
        (
            "boj-16928",
            lines("1 16"),
            "line 1, \"1 16\", breaks the rule `1 <= ladders, snakes <= 15`",
        ),
        (
            "boj-16928",
            lines("1 1/2 100/5 4"),
            "line 2, \"2 100\", breaks the rule `2 <= foot < top <= 99`",
        ),
        (
            "boj-16928",
            lines("1 1/2 9/5 1"),
            "line 3, \"5 1\", breaks the rule `2 <= tail < head <= 99`",
        ),
        ("boj-16928", lines("1 1/9 2/5 4"), "line 2, \"9 2\", breaks the rule `2 <= foot < top"),
        ("boj-16928", lines("1 1/2 9/5 5"), "line 3, \"5 5\", breaks the rule `2 <= tail < head"),
        ("boj-16928", lines("1 1/2 9/12 9"), "square 9 must not be an end of two jumps"),
        (
            "boj-16928",
            lines("1 6/2 3/94 4/95 5/96 6/97 7/98 8/99 9"),
            "square 100 must be reachable",
        ),
        ("boj-16954", maze("..o...../........"), "line 7, \"..o.....\", breaks the rule `row in"),
        ("boj-16954", maze("......."), "line 8, \".......\", breaks the rule `|row| = 8`"),
        ("boj-16954", maze("#......."), "line 8, \"#.......\", breaks the rule `row_{8,1}"),
        ("swea-1210", with(&[goal]), "line 102: the input ends before the line of a case number"),
        ("swea-1210", with(&[goal]).repeat(2), "line 102: the cases must be numbered in order"),
        ("swea-1210", ladder(&[0, 98], &[goal]), "line 2: columns 0 and 99 must be poles"),
        ("swea-1210", with(&[goal, (0, 1, 1)]), "line 2: poles must not touch"),
        (
            "swea-1210",
            with(&[goal, (7, 5, 0)]),
            "line 9: the pole in column 5 must be of full height",
        ),
        (
            "swea-1210",
            with(&[goal, (7, 3, 1)]),
            "line 9: between columns 2 and 5, a rung must join",
        ),
        (
            "swea-1210",
            with(&[goal, (7, 1, 1), (8, 1, 1)]),
            "line 10: between columns 0 and 2, rungs must not",
        ),
        (
            "swea-1210",
            with(&[goal, (7, 1, 1), (7, 3, 1), (7, 4, 1)]),
            "line 9: the pole in column 2 must not",
        ),
        ("swea-1210", with(&[goal, (99, 1, 1)]), "line 101: between columns 0 and 2, the last row"),
        (
            "swea-1210",
            with(&[(7, 0, 2)]),
            "line 9: a row above the last must have numbers from 0 to 1",
        ),
        ("swea-1210", with(&[]), "line 101: the last row must have one goal, not 0"),
        ("swea-1210", with(&[(99, 50, 2)]), "line 101: the goal must be at the foot of a pole"),
    ];
    for (id, input, message) in cases {
        judge(&["validate", id], input.as_bytes()).expect(1, &[message]);
    }
}

#[test]
fn saved_forms_are_valid_and_reach_a_program_clean() {
    each(solutions::ALL, |(id, _)| {
        let clean = costliest(id);
        let desk = Desk::new();
        for (index, form) in saved_forms(&clean).iter().enumerate() {
            judge(&["validate", id], form.as_bytes()).expect(0, &["valid input"]);
            desk.case(&index.to_string(), form, &rules(id).answer(&clean).unwrap());
        }
        desk.write("clean", &clean);
        desk.write("answer", rules(id).answer(&clean).unwrap());
        desk.test(id, &["--", MISBEHAVE, "expect clean", "show answer"]).expect(0, &[]);
    });
}

#[test]
fn a_wide_space_separates_like_any_other() {
    each(solutions::ALL, |(id, _)| {
        let clean = costliest(id);
        let typed = clean.replace(' ', "\u{3000}").replace('\n', "\u{3000}\n");
        assert_eq!(rules(id).tidy(&typed), rules(id).tidy(&clean));
    });
}

#[test]
fn what_is_not_text_is_invalid_and_what_is_missing_is_trouble() {
    judge(&["validate", "boj-1525"], b"\xFF\xFE1\0").expect(1, &["UTF-16"]);
    judge(&["validate", "boj-1525"], b"1\xB0\xA1").expect(1, &["not UTF-8"]);
    judge(&["validate", "boj-1525"], &vec![b' '; (64 << 20) + 1]).expect(1, &["over 64 MiB"]);
    judge(&["validate", "boj-1525", "missing.in"], b"").expect(2, &["cannot read missing.in"]);
    judge(&["explain", "boj-1525"], b"1 2 3")
        .expect(2, &["invalid input for boj-1525: it ends before line 2"]);
}
