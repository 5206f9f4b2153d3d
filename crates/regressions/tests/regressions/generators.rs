//! Generated cases are valid, repeatable, and reach every answer.

use crate::support::*;
use judge::builtin::{case_seed, ALL};
use regressions::textbook;
use std::collections::BTreeSet;

#[test]
fn cases_are_valid_and_repeatable() {
    each(ALL, |rules| {
        for seed in (0..400).map(|index| case_seed(7, index)).chain([u64::MAX]) {
            let (family, case) = rules.generate(seed);
            let tidy =
                rules.tidy(&case.input).unwrap_or_else(|invalid| panic!("{family}: {invalid}"));
            assert!(tidy == case.input, "{family} changes when it is read back");
        }
        let inputs = |seed: u64| {
            (0..30).map(|index| rules.generate(case_seed(seed, index)).1.input).collect::<Vec<_>>()
        };
        assert!(inputs(1) == inputs(1) && inputs(1) != inputs(2), "{}", rules.id());
    });
}

#[test]
fn every_answer_comes_up() {
    let expected: [(&str, BTreeSet<i32>); 4] = [
        ("boj-1525", (-1..=31).collect()),
        ("boj-16928", (2..=19).collect()),
        ("boj-16954", (0..=1).collect()),
        ("swea-1210", (0..=99).filter(|x| ![1, 98].contains(x)).collect()),
    ];
    each(expected, |(id, expected)| {
        let answers: String = (0..300).map(|seed| rules(id).generate(seed).1.answer).collect();
        let numbers = answers.split_whitespace().filter_map(|word| word.parse().ok());
        assert_eq!(numbers.collect::<BTreeSet<i32>>(), expected, "{id}");
    });
}

#[test]
fn a_right_textbook_program_is_never_accused() {
    each(textbook::programs().filter(|program| program.mistake.is_none()), |program| {
        for seed in 0..if program.id == "boj-1525" { 44 } else { 300 } {
            let (family, case) = rules(program.id).generate(seed);
            assert_eq!((program.solve)(&case.input), Some(case.answer), "{} {family}", program.id);
        }
    });
}
