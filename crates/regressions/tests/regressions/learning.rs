//! Learning a description from examples, with a written one in place of the validator.

use crate::support::forms::{broken, small, stream};
use judge::base::random::Rng;
use judge::base::text::fingerprint;
use judge::format::{layout_of, Counts, Description, Format, Learner, Refusal};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::Arc;

/// Formats whose every count must be grown to its bound.
const FORMATS: [&str; 18] = [
    "M N H / N*H lines: A_1 ... A_M /  / 1 <= M, N, H <= 20 / -1 <= A <= 1",
    "N / N lines: G /  / 5 <= N <= 25 / G in \"01\" / |G| = N",
    "N / N lines: k x_1 ... x_k /  / 1 <= N <= 300 / 0 <= k <= 50 / 1 <= x <= 1000",
    "N / N lines: A_1 ... A_i /  / 1 <= N <= 200 / 0 <= A <= 9999",
    "K / A_1 ... A_{2^K} /  / 1 <= K <= 12 / 1 <= A <= 1000",
    "N / A_1 ... A_N /  / 1 <= N <= 3000 / -1e9 <= A <= 1e9 / A is distinct",
    "N / N lines: x y /  / 3 <= N <= 2000 / -50 <= x, y <= 50 / (x, y) is distinct",
    "N / P_1 ... P_N /  / 1 <= N <= 4000 / P is a permutation",
    "N M / N lines: G /  / 2 <= N, M <= 90 / G in \".#SE\" / |G| = M / count(G, \"S\") = 1 / count(G, \"E\") = 1",
    "N M / N lines: A_1 ... A_M /  / 3 <= N, M <= 50 / 0 <= A <= 1 / A_{1,j} = 1 / A_{i,M} = 1 / A_{N,1} = 0",
    "N M / r c / N lines: A_1 ... A_M /  / 3 <= N, M <= 50 / 0 <= A <= 1 / 0 <= r < N / 0 <= c < M / A_{r+1,c+1} = 0 / count(A, 1) >= 2",
    "N M / M lines: u v w /  / 2 <= N <= 500 / 1 <= M <= 3000 / 1 <= w <= 1e4 / (u, v) is a simple connected graph on N",
    "N / N-1 lines: u v /  / 2 <= N <= 5000 / (u, v) is a directed tree on N",
    "N M / N lines: A_1 ... A_M /  / 1 <= N, M <= 5000 / N*M <= 10000 / 1 <= A <= 9",
    "T tests / N K / A_1 ... A_N /  / 1 <= T <= 500 / 1 <= K <= N <= 2000 / 1 <= A <= 1e9 / sum N <= 2000",
    "N Q / Q lines: 1 x v | 2 l r | 3 y /  / 1 <= N, Q <= 3000 / 1 <= x, y <= N / 1 <= v <= 1e6 / 1 <= l <= r <= N",
    "N / N lines: W /  / 1 <= N <= 1000 / W in a-z / 1 <= |W| <= 20 / W is distinct",
    "tests until 0 / N / A_1 ... A_N /  / 1 <= N <= 700 / 1 <= A <= 99 / A is sorted",
];

/// Within so many inputs, each of a few counts has had its turn.
const FOR_ALL_SIZES: usize = 330;

/// Small, and never at a bound.
fn examples(truth: &Format) -> Vec<String> {
    let inputs = small(truth).map(|made| made.input);
    inputs.filter(|input| (12..600).contains(&input.len())).take(14).collect()
}

#[test]
fn every_count_is_grown_to_its_bound_by_a_validator_that_only_says_no() {
    for text in FORMATS {
        let truth = Format::written(Description::parse(&broken(text)).unwrap(), &[]);
        let oracle = |input: &str| {
            truth.description().validate(input).map_err(|_| Refusal::Invalid("no".into()))
        };
        let examples = examples(&truth);
        let mut learner = Learner::new(&examples, &oracle, &|| false, 1).unwrap();
        learner.find_sizes(&oracle, &|| false);

        let printed = Description::parse(&learner.to_string()).unwrap();
        assert!(examples.iter().all(|example| printed.validate(example).is_ok()), "{learner}");
        let mut reached = Counts::default();
        let grown = stream(&Arc::new(learner.format()), 1).take(FOR_ALL_SIZES);
        grown
            .filter(|made| oracle(&made.input).is_ok())
            .for_each(|made| reached.merge(&truth.counts_in(&made.input)));
        for (name, bound) in truth.bounds().iter() {
            assert_eq!(reached.get(name), Some(bound), "{name} of {text}, learnt as\n{learner}");
        }
    }
}

#[test]
fn a_generators_habits_are_not_taken_for_rules() {
    let tree = "N / N-1 lines: u v /  / 2 <= N <= 500 / (u, v) is a tree on N";
    let truth = Description::parse(&broken(tree)).unwrap();
    let habits = Description::parse(&broken(&format!("{tree} / v = i+1 / u < v"))).unwrap();
    let oracle = |input: &str| truth.validate(input).map_err(Refusal::Invalid);
    let mut learner =
        Learner::new(&examples(&Format::written(habits, &[])), &oracle, &|| false, 1).unwrap();
    learner.find_sizes(&oracle, &|| false);
    assert_eq!(
        learner.to_string(),
        broken("N / N-1 lines: a b /  / 2 <= N <= 500 / (a, b) is a tree on N")
    );
}

#[test]
fn a_complaint_in_testlibs_words_gives_names_and_bounds() {
    let oracle = |input: &str| {
        let numbers: Vec<i64> = input.split_whitespace().flat_map(str::parse).collect();
        let square = numbers[0].saturating_mul(numbers[0]).min(1_000_000_000);
        let ranges = [("side", 100_000, "100000".to_string()), ("K_i", square, square.to_string())];
        for (value, (name, most, written)) in numbers.iter().zip(ranges) {
            if !(1..=most).contains(value) {
                return Err(Refusal::Invalid(format!(
                    "Integer parameter [name={name}] equals to {value}, violates the range [1, {written}] (stdin, line 1)"
                )));
            }
        }
        Ok(())
    };
    let examples = ["3 7", "5 2", "10 55", "2 4", "7 7"].map(broken);
    let mut learner = Learner::new(&examples, &oracle, &|| false, 1).unwrap();
    learner.find_sizes(&oracle, &|| false);
    assert_eq!(
        learner.to_string(),
        broken("side K /  / 1 <= side <= 100000 / 1 <= K <= min(1e9, side*side)")
    );
}

#[test]
fn a_bound_beyond_which_the_validator_gives_no_answer_is_unsure() {
    let list = "N / A_1 ... A_N /  / 1 <= N <= 1e5 / 1 <= A <= 1000";
    let truth = Format::written(Description::parse(&broken(list)).unwrap(), &[]);
    let oracle = |input: &str| match input.split_whitespace().count() {
        ..=1024 => truth.description().validate(input).map_err(Refusal::Invalid),
        _ => Err(Refusal::Unanswered),
    };
    let mut learner = Learner::new(&examples(&truth), &oracle, &|| false, 1).unwrap();
    learner.find_sizes(&oracle, &|| false);
    assert!(learner.to_string().contains("N <= 1023  // unsure"), "{learner}");
    assert!(learner.to_string().contains("A <= 1000\n"), "{learner}");
}

#[test]
fn learning_stops_asking_once_its_time_is_up() {
    let truth = Format::written(Description::parse(&broken(FORMATS[11])).unwrap(), &[]);
    let questions_until = |is_over: bool| {
        let asked = AtomicUsize::new(0);
        let oracle = |input: &str| {
            asked.fetch_add(1, Relaxed);
            truth.description().validate(input).map_err(Refusal::Invalid)
        };
        let mut learner = Learner::new(&examples(&truth), &oracle, &|| is_over, 1).unwrap();
        let before_stretching = asked.load(Relaxed);
        learner.find_sizes(&oracle, &|| true);
        assert_eq!(asked.load(Relaxed), before_stretching);
        before_stretching
    };
    assert!(questions_until(true) < questions_until(false));
}

#[test]
fn samples_alone_give_the_layout() {
    for (samples, layout) in [
        (&["3 / 5 6 7", "2 / 9 9"][..], "N / A_1 ... A_N"),
        (&["2 3 / .#. / ...", "3 1 / . / # / ."], "N M / N lines: S"),
        (&["4 2 / 1 2 9 / 3 4 9", "5 1 / 1 2 9"], "a N / N lines: b c d"),
        (&["3 / 1 2 / 2 3", "4 / 1 2 / 1 3 / 1 4"], "N / N-1 lines: a b"),
        (&["2 / 3 / 5 6 7 / 1 / 8", "1 / 2 / 4 4"], "T tests / N / A_1 ... A_N"),
        (
            &["2 / 5 6 / 1 / 7 / 0", "3 / 4 4 4 / 0", "1 / 9 / 2 / 8 8 / 1 / 3 / 0"],
            "tests until 0 / N / A_1 ... A_N",
        ),
        (&["5 / push 1 / pop / push 2 / push 7 / pop"], "N / N lines: \"pop\" | \"push\" a"),
        (&["3 7 8 9", "1 5"], "N A_1 ... A_N"),
    ] {
        let samples: Vec<String> = samples.iter().copied().map(broken).collect();
        let printed = layout_of(&samples);
        assert!(printed.starts_with(&(broken(layout) + "\n? <= ")), "{printed}");
        let filled = printed.replace("? <=", "0 <=").replace("<= ?", "<= 9");
        let description = Description::parse(&filled).unwrap();
        assert!(samples.iter().all(|sample| description.validate(sample).is_ok()), "{printed}");
    }
}

#[test]
fn tests_that_are_not_told_apart_can_still_be_dropped() {
    let test = "2\n5\n6\n";
    let input = format!("{}0\n", test.repeat(7));
    let steps = Arc::new(Format::of_any_lines()).shrinking_steps();
    let mut proposals = steps.iter().flat_map(|step| step(&input, 0, usize::MAX));
    assert!(proposals.any(|(_, proposal)| proposal == format!("{test}0\n")));
}

/// Any text may be an input, and a validator may say anything.
#[test]
fn no_text_upsets_learning_shrinking_or_growing() {
    learn_from_random_texts(0..20);
}

#[test]
#[ignore = "learns from 80 more random texts, for some 5 seconds"]
fn nor_do_many_more() {
    learn_from_random_texts(20..100);
}

fn learn_from_random_texts(seeds: std::ops::Range<u64>) {
    const WORDS: [&str; 20] = [
        "0",
        "0",
        "1",
        "1",
        "1",
        "2",
        "2",
        "2",
        "3",
        "3",
        "4",
        "-1",
        "007",
        "9223372036854775807",
        "170141183460469231731687303715884105727",
        "0.5",
        "ab",
        ".#",
        "한글",
        "'\"|",
    ];
    let mut learnt = 0;
    for seed in seeds.clone() {
        let mut rng = Rng::new(seed);
        let known = &WORDS[..rng.within(8..=WORDS.len())];
        let line = |rng: &mut Rng| {
            (0..rng.below(4)).map(|_| rng.pick(known)).collect::<Vec<_>>().join(" ")
        };
        let text = |rng: &mut Rng| (0..rng.below(5)).map(|_| line(rng) + "\n").collect::<String>();
        let examples: Vec<String> = (0..rng.within(1..=3)).map(|_| text(&mut rng)).collect();
        let oracle = |input: &str| {
            let is_taken = input.len() < 300 && fingerprint((input, seed)) % 4 <= seed % 4;
            is_taken.then_some(()).ok_or(Refusal::Invalid(String::new()))
        };
        let Some(mut learner) = Learner::new(&examples, &oracle, &|| false, 1) else { continue };
        learner.find_sizes(&oracle, &|| false);
        let format = Arc::new(learner.format());
        for step in format.shrinking_steps() {
            let proposals = step(&examples[0], 0, usize::MAX);
            assert!(proposals.iter().all(|(_, input)| input.len() <= examples[0].len()));
        }
        let mut stream = judge::format::Stream::new(format.clone(), seed, std::time::Duration::MAX);
        for made in std::iter::from_fn(|| stream.next_input().ok()?).take(7) {
            assert!(format.fits(&made.input), "{learner}\n{}", made.input);
        }
        learnt += 1;
    }
    assert!(learnt > seeds.count() * 3 / 4, "{learnt}");
}
