//! What the compiled solutions print for their samples.

use crate::support::*;
use regressions::workspace;

#[test]
fn each_sample_gives_its_answer_and_its_snapshot() {
    each(problem_ids(), |id| {
        for case in samples(&id) {
            let outcome = run_solution(&id, &std::fs::read(&case.input).unwrap());
            // First, so that accepting a snapshot can never bless a wrong answer.
            assert_answers(&outcome, &case);
            snapshot(&format!("sample__{id}__{}", case.name), &outcome.stdout);
        }
    });
}

#[test]
fn sample_folders_hold_pairs_and_nothing_else() {
    each(problem_ids(), |id| {
        let pairs = samples(&id)
            .into_iter()
            .flat_map(|case| ["in", "out"].map(|ending| format!("{}.{ending}", case.name)));
        let mut expected: Vec<String> = pairs.collect();
        expected.sort();
        let mut names = names_in(&workspace().samples(&id));
        names.retain(|name| !name.starts_with('.')); // File managers leave such files.
        assert_eq!(names, expected, "samples/{id}");
    });
}

#[test]
fn samples_are_valid_and_agree_with_the_reference() {
    for rules in judge::problems::ALL {
        for case in samples(rules.id()) {
            let sample = case.load(Some(*rules)).unwrap();
            let by_reference = rules
                .answer(&sample.input)
                .unwrap_or_else(|invalid| panic!("{}: {invalid}", case.name));
            assert_eq!(
                by_reference.trim_end(),
                sample.answer.trim_end(),
                "{}",
                case.input.display()
            );
        }
    }
}
