//! What a description generates, and how it shrinks.

use crate::support::forms::{broken, small, stream, FORMS};
use judge::format::{Counts, Description, Format, MadeInput};
use std::collections::HashSet;
use std::sync::Arc;

fn format(text: &str) -> Arc<Format> {
    Arc::new(Format::written(Description::parse(text).unwrap(), &[]))
}

#[test]
fn all_that_is_generated_is_valid_and_each_count_reaches_its_bound() {
    for form in FORMS {
        let format = format(&form.text());
        let mut reached = Counts::default();
        for made in stream(&format, 1).take(420) {
            assert_eq!(format.description().validate(&made.input), Ok(()), "{}", form.layout);
            reached.merge(&format.counts_in(&made.input));
        }
        for (name, bound) in format.bounds().iter().filter(|(name, _)| *name != "tests") {
            assert_eq!(reached.get(name), Some(bound), "{name} of {}", form.layout);
        }
    }
}

/// Luck, or a retreat to smaller sizes, would show as a count below its bound.
#[test]
fn a_tree_a_permutation_a_sum_and_a_count_need_no_luck_at_any_size() {
    for rules in [
        "(u, v) is a tree on N+1",
        "(u, v) is a simple connected graph on 101",
        "u, v is a permutation",
        "1 <= u, v <= 1e9 / sum u = 123456789 / sum v <= 6000",
        "0 <= u, v <= 3 / count(u, 0) = 1234 / count(u, 3) = 1 / count(v, 1) >= 4999",
        "1 <= u <= 50 / 1 <= v <= 100 / (u, v) is distinct",
    ] {
        let format = format(&broken(&format!("N / N lines: u v /  / N = 5000 / {rules}")));
        let inputs: HashSet<String> = small(&format).take(12).map(|made| made.input).collect();
        assert!(inputs.len() > 6, "{rules}");
    }
}

#[test]
fn tiny_inputs_cover_every_small_case() {
    for (text, cases) in [
        (
            "N / A_1 ... A_N /  / 1 <= N <= 1e5 / 1 <= A <= 1e9",
            &["1 / 1", "2 / 2 1", "3 / 1 1 1", "3 / 2 1 2"][..],
        ),
        (
            "N M / M lines: u v /  / 1 <= N <= 99 / 0 <= M <= 99 / 1 <= u < v <= N",
            &["1 0", "2 2 / 1 2 / 1 2"],
        ),
        ("a b /  / -1e18 <= a, b <= 1e18", &["0 0", "-1 0", "1 -1"]),
    ] {
        let inputs: HashSet<String> =
            stream(&format(&broken(text)), 1).take(1500).map(|made| made.input).collect();
        for case in cases {
            assert!(inputs.contains(&broken(case)), "{text}: {case}");
        }
    }
}

#[test]
fn the_named_shapes_and_fills_are_made() {
    let tree = "N / N-1 lines: u v /  / N = 6 / (u, v) is a tree on N";
    let graph = "3 lines: u v /  / (u, v) is a simple graph on 99";
    let grid = "5 lines: G /  / G in \".#\" / |G| = 3";
    for (text, label, input) in [
        (tree, "N = 6, (u, v) a path", "6 / 1 2 / 2 3 / 3 4 / 4 5 / 5 6"),
        (tree, "N = 6, (u, v) a star", "6 / 1 2 / 1 3 / 1 4 / 1 5 / 1 6"),
        (tree, "N = 6, (u, v) a caterpillar", "6 / 1 2 / 1 3 / 3 4 / 3 5 / 5 6"),
        (tree, "N = 6, (u, v) a binary tree", "6 / 1 2 / 1 3 / 2 4 / 2 5 / 3 6"),
        (graph, "(u, v) dense", "1 2 / 1 3 / 2 3"),
        (grid, "G all smallest", "... / ... / ... / ... / ..."),
        (grid, "G all largest", "### / ### / ### / ### / ###"),
        (grid, "G a winding corridor", "... / ##. / ... / .## / ..."),
    ] {
        let mut made = stream(&format(&broken(text)), 1).take(5000);
        assert!(
            made.any(|made| made.profile.label == label && made.input == broken(input)),
            "{label}"
        );
    }
    let is_shuffled_path = |made: MadeInput| {
        made.profile.label.ends_with("a path") && !made.input.contains("1 2\n2 3")
    };
    assert!(stream(&format(&broken(tree)), 1).take(5000).any(is_shuffled_path));
}

#[test]
fn no_input_comes_twice_and_a_small_domain_is_used_up() {
    let list = format(&broken("N / A_1 ... A_N /  / 1 <= N <= 2000 / 1 <= A <= 1e9"));
    let inputs: HashSet<String> = stream(&list, 1).take(400).map(|made| made.input).collect();
    assert_eq!(inputs.len(), 400);
    let middling = inputs.iter().filter(|input| (64..10_000).contains(&input.len())).count();
    assert!(middling > 100, "{middling}");
    assert_eq!(stream(&format(&broken("a b /  / 1 <= a <= b <= 9")), 1).count(), 45);
}

#[test]
fn each_count_has_its_own_scale_and_all_reach_their_bounds_together_early() {
    let grid =
        format(&broken("N M / N lines: G /  / 1 <= N, M <= 2e5 / N*M <= 2e5 / G in a-b / |G| = M"));
    let widths =
        stream(&grid, 1).take(600).map(|made| made.profile.counts.get("M").unwrap().ilog10());
    assert_eq!(widths.collect::<HashSet<u32>>().len(), 6);

    let queries = "T tests / N Q / A_1 ... A_N / Q lines: x /  / 1 <= T <= 9 / 1 <= N, Q <= 999 / 1 <= A, x <= 9";
    for (rule, start) in [("", "9\n999 999\n"), (" / sum N <= 999", "1\n999 999\n")] {
        let mut first = stream(&format(&broken(&format!("{queries}{rule}"))), 1).take(8);
        assert!(first.any(|made| made.input.starts_with(start)), "{rule}");
    }
}

#[test]
fn every_sample_is_changed() {
    let words =
        ["apple", "birch", "cedar", "dates", "elder"].map(|word| format!("{word}{word}{word}\n"));
    let description = Description::parse(&broken("S /  / S in a-z / 1 <= |S| <= 99")).unwrap();
    let format = Arc::new(Format::written(description, &words));
    let changed =
        stream(&format, 1).take(400).filter(|made| made.profile.label.ends_with("a small change"));
    let changed: Vec<String> = changed.map(|made| made.input).collect();
    for word in &words {
        assert!(changed.iter().any(|input| input != word && input.contains(&word[..5])), "{word}");
    }
}

#[test]
fn rules_that_nothing_meets_are_shown_where_only_generating_can_tell() {
    let format = format(&broken("a b /  / 1 <= a, b <= 1000 / 2*a = 2*b + 1"));
    let why = format.generate(0).err().unwrap();
    assert!(why.starts_with("line 4: no input was found") && why.ends_with('^'), "{why}");
}

#[test]
fn an_input_that_cannot_be_small_enough_is_refused_for_that() {
    let format = format(&broken("N / A_1 ... A_N /  / N = 1e12 / 0 <= A <= 9"));
    assert!(format.generate(0).err().unwrap().contains("even the smallest input is over 32 MB"));
}

#[test]
fn a_rule_that_only_luck_keeps_is_kept_for_every_seed() {
    let format =
        format(&broken("N / A_1 ... A_N /  / 1 <= N <= 9 / 1 <= A <= 1e9 / sum(A*A) % 397 = 3"));
    assert!(small(&format).take(50).all(|made| format.description().validate(&made.input).is_ok()));
}

/// The loop of `stress`, with a test in place of a program.
fn shrunk(format: &Arc<Format>, mut input: String, fails: impl Fn(&str) -> bool) -> String {
    let steps = format.shrinking_steps();
    let is_failure = |text: &String| format.description().validate(text).is_ok() && fails(text);
    loop {
        let proposals = steps.iter().flat_map(|step| {
            let mut place = 0;
            let input = &input;
            std::iter::from_fn(move || {
                let (at, proposal) = step(input, place, 1).pop()?;
                place = at + 1;
                Some(proposal)
            })
        });
        let Some(smaller) = proposals.into_iter().find(is_failure) else { return input };
        input = smaller;
    }
}

#[test]
fn a_failure_shrinks_to_within_a_fifth_of_the_smallest() {
    type Test = fn(&[i128]) -> bool;
    let cases: [(&str, Test, &str); 7] = [
        (
            "N S / A_1 ... A_N /  / 1 <= N <= 99 / 1 <= S <= 1e9 / 1 <= A <= 1e6 / sum A = S",
            |numbers| {
                numbers[2..].windows(3).any(|three| three[0] > three[1] && three[1] < three[2])
            },
            "3 5 / 2 1 2",
        ),
        (
            "N / P_1 ... P_N /  / 1 <= N <= 99 / P is a permutation",
            |numbers| numbers[1..].windows(4).any(|four| four.is_sorted()),
            "4 / 1 2 3 4",
        ),
        (
            "N / A_1 ... A_N /  / 2 <= N <= 99 / N % 2 = 0 / 1000 <= A <= 1e9 / A is distinct",
            |numbers| numbers[0] > 2,
            "4 / 1000 1001 1002 1003",
        ),
        (
            "N / N-1 lines: u v /  / 1 <= N <= 99 / (u, v) is a tree on N",
            |numbers| {
                (1..99).any(|vertex| numbers[1..].iter().filter(|&&end| end == vertex).count() > 2)
            },
            "4 / 1 2 / 1 3 / 1 4",
        ),
        (
            "T tests / N / N lines: A_1 ... A_i /  / 1 <= T <= 9 / 1 <= N <= 30 / 0 <= A <= 99",
            |numbers| numbers[1] > 2 && numbers[2..].contains(&7),
            "1 / 3 / 7 / 0 0 / 0 0 0",
        ),
        (
            "N H / N*H lines: x y /  / 2 <= N, H <= 9 / -99 <= x, y <= 99 / (x, y) is distinct",
            |numbers| numbers[1] > 2,
            "2 3 / 0 0 / 0 1 / 0 2 / 0 3 / 0 4 / 0 5",
        ),
        (
            "N / N lines: k x_1 ... x_k /  / 1 <= N <= 30 / 0 <= k <= N / 1 <= x <= N",
            |numbers| numbers[1] > 1,
            "2 / 2 1 1 / 0",
        ),
    ];
    for (text, test, smallest) in cases {
        let format = format(&broken(text));
        let fails =
            |input: &str| test(&input.split_whitespace().flat_map(str::parse).collect::<Vec<_>>());
        let smallest = broken(smallest);
        assert!(format.description().validate(&smallest).is_ok() && fails(&smallest), "{text}");
        let larger = small(&format)
            .take(3000)
            .filter(|made| made.input.len() > 3 * smallest.len() && fails(&made.input));
        let found: Vec<String> =
            larger.take(6).map(|made| shrunk(&format, made.input, fails)).collect();
        assert_eq!(found.len(), 6, "{text}");
        for input in found {
            assert!(5 * input.len() <= 6 * smallest.len(), "{text}:\n{input}");
        }
    }
}

#[test]
fn every_form_shrinks_to_no_more_than_its_example() {
    for form in FORMS {
        let format = format(&form.text());
        for made in small(&format).take(3) {
            let input = shrunk(&format, made.input, |_| true);
            assert!(input.len() <= broken(form.valid).len(), "{}:\n{input}", form.layout);
        }
    }
}
