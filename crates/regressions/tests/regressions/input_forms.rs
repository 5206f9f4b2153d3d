//! What the solutions take and what they refuse.

use crate::support::*;
use regressions::inputs::costliest;
use regressions::solutions;

/// A clean input as people really save or paste it.
pub fn saved_forms(clean: &str) -> Vec<String> {
    let mut forms: Vec<String> = [
        ("\n", "\r\n"),
        ("\n", "\r"),
        ("\n", "\n\n"),
        ("\n", " \n"),
        ("\n", "\n  "),
        ("\n", "\t\r\n \r\n"),
        ("\n", "\u{A0}\n"),
        (" \n", "\n"),
        (" ", "  "),
        (" ", "\t"),
        (" ", "\u{A0}"),
    ]
    .iter()
    .map(|(from, to)| clean.replace(from, to))
    .collect();
    forms.push(clean.trim_end().into());
    forms.push(clean.replacen('\n', "\n\n", 3));
    forms.push(format!("\n \n{clean}\n\n"));
    forms.push(format!("\u{FEFF}{}", clean.replace('\n', "\r\n")));
    forms
}

#[test]
fn saved_forms_give_the_clean_answer() {
    each(solutions::ALL, |(id, _)| {
        let clean = costliest(id);
        let expected = rules(id).answer(&clean).unwrap();
        for (index, form) in saved_forms(&clean).iter().enumerate() {
            assert_eq!(
                run_solution(id, form.as_bytes()).expect(0, &[]).stdout,
                expected,
                "{id}, form {index}"
            );
        }
    });
}

#[test]
fn input_outside_the_guarantees_is_answered_where_its_meaning_is_clear() {
    let one = ladder(&[3, 5], &[(99, 3, 2)]);
    let numbered = |number: &str| one.replacen('1', number, 1);
    for (id, input, expected) in [
        ("boj-16928", lines("0 0"), "17"),
        ("boj-16928", lines("1 0/2 100"), "1"),
        ("boj-16928", lines("0 1/7 1"), "17"),
        // The ladder ends on a snake's start, but a roll makes only one jump.
        ("boj-16928", lines("1 1/2 95/95 3"), "2"),
        ("boj-16928", lines("2 0/2 50/3 50"), "10"),
        ("boj-16928", lines("0 6/2 1/3 1/4 1/5 1/6 1/7 1"), "-1"),
        (
            "boj-16928",
            (2..=21).fold(lines("20 0"), |text, start| text + &format!("{start} 99\n")),
            "2",
        ),
        ("boj-1525", lines("1 2 3 4 5 6 7 0 8"), "1"),
        ("swea-1210", one.clone(), "#1 3"),
        ("swea-1210", [numbered("42"), numbered("0"), numbered("42")].concat(), "#42 3/#0 3/#42 3"),
        ("swea-1210", ladder(&[3, 5], &[(99, 3, 2), (7, 4, 1), (8, 4, 1)]), "#1 3"),
        ("swea-1210", ladder(&[3, 5], &[(99, 3, 2), (7, 4, 1), (8, 4, 1), (9, 4, 1)]), "#1 5"),
        ("swea-1210", ladder(&[3, 5], &[(99, 3, 2), (0, 4, 1)]), "#1 5"),
        ("swea-1210", ladder(&[3, 5, 9], &[(99, 9, 2), (99, 4, 1)]), "#1 9"),
        ("swea-1210", ladder(&[99], &[(99, 99, 2)]), "#1 99"),
    ] {
        assert_eq!(
            run_solution(id, input.as_bytes()).expect(0, &[]).stdout,
            lines(expected),
            "{input:.60}"
        );
    }
}

fn refusals_of(id: &str) -> Vec<(&'static str, String)> {
    let goal = (99, 0, 2);
    let with = |cells: &[(usize, usize, u8)]| ladder(&[0, 4, 8], cells);
    match id {
        "boj-1525" => vec![
            ("tile 9", lines("1 2 3/4 5 6/7 8 9")),
            ("negative", lines("1 2 3/4 -5 6/7 8 0")),
            ("overflow", lines("1 2 3/4 5 6/7 8 18446744073709551616")),
            ("twice", lines("1 2 3/4 5 6/7 5 0")),
            ("no spaces", lines("123/456/780")),
            ("commas", lines("1,2,3/4,5,6/7,8,0")),
            ("line counted after CR", "1 2 3\r4 5 6\r\n7 8 x".into()),
        ],
        "boj-16928" => vec![
            ("huge count", lines("4000000000 1/2 3")),
            ("square 0", lines("1 1/2 3/5 0")),
            ("square 101", lines("1 1/2 101/5 4")),
            ("square 258, which is 2 in a byte", lines("1 1/258 9/5 4")),
            ("two from one square", lines("1 1/5 9/5 4")),
            ("from 1", lines("1 1/1 9/5 4")),
            ("from 100", lines("1 1/2 9/100 4")),
            ("ladder down", lines("1 1/9 2/5 4")),
            ("ladder in place", lines("1 1/9 9/5 4")),
            ("snake up", lines("1 1/2 9/4 5")),
            ("snake in place", lines("1 1/2 9/4 4")),
        ],
        "boj-16954" => vec![
            ("other character", maze("...x..../........")),
            ("short row", maze("......./........")),
            ("long row", maze("........./........")),
            ("ninth row", maze("........") + "........\n"),
            ("wall on the start", maze("#.......")),
        ],
        "swea-1210" => vec![
            ("overflow", with(&[goal]).replacen('1', "9223372036854775808", 1)),
            ("value 3", with(&[goal, (5, 2, 3)])),
            ("value 3 in the last row", with(&[goal, (99, 4, 3)])),
            ("value 10 at a row's end", with(&[goal, (5, 99, 10)])),
            ("no goal", with(&[])),
            ("two goals", with(&[goal, (99, 4, 2)])),
            ("goal too high", with(&[(98, 0, 2)])),
            ("goal between poles", with(&[(99, 2, 2)])),
            ("goal beside a pole", with(&[(99, 1, 2)])),
            ("goal on a rung", with(&[goal, (99, 1, 1), (99, 2, 1), (99, 3, 1)])),
            ("broken pole", with(&[goal, (40, 4, 0)])),
            ("pole without a top", with(&[goal, (0, 8, 0)])),
            ("short rung", with(&[goal, (40, 1, 1), (40, 2, 1)])),
            ("rung with a hole", with(&[goal, (40, 1, 1), (40, 3, 1)])),
            ("rung off the edge", ladder(&[0, 98], &[goal, (40, 99, 1)])),
            ("rungs on both sides", ladder(&[0, 2, 4], &[goal, (40, 1, 1), (40, 3, 1)])),
            ("poles that touch", ladder(&[0, 4, 5], &[goal])),
        ],
        _ => panic!("no refusals are listed for {id}"),
    }
}

#[test]
fn bad_input_gets_one_line_that_names_the_cause() {
    each(solutions::ALL, |(id, _)| {
        let clean = costliest(id);
        let utf16: Vec<u8> =
            format!("\u{FEFF}{clean}").encode_utf16().flat_map(u16::to_le_bytes).collect();
        let mut inputs: Vec<(&str, Vec<u8>)> = vec![
            ("empty", vec![]),
            ("only blanks", b" \r\n\n".into()),
            ("truncated", clean.trim_end().rsplit_once('\n').unwrap().0.into()),
            ("heading", format!("예제 입력 1\n{clean}").into()),
            ("left over", format!("{clean}\nEOF\n").into()),
            ("UTF-16", utf16),
            ("stray byte at the end", [clean.as_bytes(), b"\n\xB0"].concat()),
            ("long word", vec![b'x'; 100_000]),
            ("a word over 64 MiB", vec![b'0'; (64 << 20) + 1]),
        ];
        inputs.extend(refusals_of(id).into_iter().map(|(name, input)| (name, input.into())));

        let mut transcript = String::new();
        for (name, input) in inputs {
            let outcome = run_solution(id, &input);
            let shape = (outcome.status, outcome.stdout.as_str(), outcome.stderr.lines().count());
            assert_eq!(shape, (Some(1), "", 1), "{id}, {name}: {}", outcome.stderr);
            transcript += &format!("{name}\n    {}", outcome.stderr);
        }
        snapshot(&format!("refusals__{id}"), &transcript);
    });
}
