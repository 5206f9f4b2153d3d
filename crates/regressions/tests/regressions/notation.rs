//! Reading a description, and validating by it.

use crate::statements::PASTED;
use crate::support::forms::{broken, Form, FORMS};
use judge::base::random::Rng;
use judge::format::{Description, Format, Size};

/// For finding that no input keeps the rules. So many take about a third of a second.
const MOST_STEPS: usize = 5_000_000;

/// As the complaint that no input was found gives them.
fn steps_in(complaint: &str) -> Option<usize> {
    complaint.split_once("found, in ")?.1.split_once(' ')?.0.parse().ok()
}

fn parsed(form: &Form) -> Description {
    Description::parse(&form.text()).unwrap_or_else(|mistake| panic!("{mistake}"))
}

#[test]
fn each_form_takes_what_keeps_its_rules_and_says_why_it_refuses_the_rest() {
    for form in FORMS {
        let description = parsed(form);
        assert_eq!(description.validate(&broken(form.valid)), Ok(()), "{}", form.layout);
        for (input, reason) in form.invalid {
            let why = description.tidy(&broken(input)).expect_err(input);
            assert!(why.contains(reason), "{input}: {why}");
        }
    }
}

#[test]
fn spacing_is_mended_by_tidy_and_refused_by_validate() {
    let description =
        Description::parse(&broken("N / A_1 ... A_N / K /  / 0 <= N, A, K <= 9")).unwrap();
    for (typed, tidied) in [("\n 2 \n\n3\t 4\n5\n\n", "2\n3 4\n5\n"), ("0\n5\n", "0\n\n5\n")] {
        assert_eq!(description.tidy(typed).as_deref(), Ok(tidied));
        assert!(description.validate(typed).is_err());
    }
}

#[test]
fn a_mistake_gets_its_line_a_caret_and_what_was_expected() {
    let shown = Description::parse("N\nA_1 ... A_n\n\n1 <= N, A <= 5\n").err().unwrap();
    let expected = "line 2: n is not in the layout; letter case counts, and it has N\n  A_1 ... A_n\n            ^";
    assert_eq!(shown, expected);
    let deep = format!("N /  / N = {}1{}", "(".repeat(40), ")".repeat(40));
    let long = format!("N /  / N = 1{}", "+1".repeat(600));
    let many = format!("N /  / {}", "N = 1 / ".repeat(600));
    for (text, line, what) in [
        ("", 1, "expected the input's first line"),
        ("N / 1 <= N <= 5", 2, "an empty line between the layout and the rules"),
        ("N /  / 1 <= N", 1, "N has no upper bound"),
        ("N / N lines: A /  / N <= 5 / 1 <= A <= 5", 1, "N has no lower bound"),
        ("S /  / 1 <= |S| <= 5", 3, "expected a word"),
        ("S /  / S in a-z / 1 <= S <= 100", 4, "expected one of the values or letters of S"),
        ("N /  / ? <= N <= ?", 3, "the statement's bound in place of this ?"),
        ("N /  / 1 <= N <= ", 3, "expected a number or a name"),
        ("N /  / 1 <= N <= 5 / N >= 6", 4, "no input can meet this"),
        ("N / A_1 ... A_N /  / 5 <= N <= 9 / 1 <= A <= 3 / A is distinct", 6, "no input can meet"),
        ("N / N lines: u v /  / 2 <= N <= 9 / (u, v) is a tre on N", 5, "graph or tree"),
        ("N M /  / 1 <= N, M <= 5, 6", 3, "each rule has its own line"),
        ("A_1 ... A_N / N /  / 1 <= N, A <= 5", 1, "N is not known yet"),
        ("N / N lines: a / N lines: a", 3, "line 2 has a already"),
        ("N / A_1 ... A_N /  / 1 <= N, A <= 5 / A_i < A_j", 5, "i and j"),
        ("N /  / 1 <= N <= 10^40", 3, "128 bits"),
        ("T tests / N M /  / 1 <= T, N, M <= 9 / sum N, M <= 10", 5, "sum N, sum M"),
        ("N / N lines: a b /  / 1 <= N, a, b <= 9 / sum a+b <= 10", 5, "in brackets"),
        ("N / A_1 ... A_N /  / 1 <= N, A <= 5 / A_0 = 1", 5, "applies nowhere"),
        ("N / A_0 ... A_{N-1} /  / 1 <= N, A <= 5 / A_N = 1", 5, "applies nowhere"),
        ("N / A_1 ... A_N /  / 1 <= N, A <= 5 / A_6 = 1", 5, "applies nowhere"),
        ("N / A_1 ... A_N /  / 1 <= N, A <= 5 / A_i < A_i+1", 5, "A_{i+1}, with braces"),
        (
            "N / N lines: G /  / 1 <= N <= 5 / G in '.#' / |G| = N / G_{0,0} = '.'",
            7,
            "applies nowhere",
        ),
        ("N / N lines: 1 x | 2 y /  / 1 <= N, x, y <= 5 / x < y", 5, "no kind of line has all"),
        ("N / N lines: A_0 ... A_{N-1} /  / 0 <= N, A <= 5 / A_{i,i} = 0", 5, "start it at A_1"),
        ("N K /  / 1 <= N, K <= 9 / K < N/2", 4, "floor(N/2) or ceil(N/2)"),
        ("N K /  / 1 <= N, K <= 9 / N/2 <= K", 4, "floor(N/2) or ceil(N/2)"),
        ("N K /  / 1 <= N, K <= 9 / K <= 9 - N/2", 4, "floor(N/2) or ceil(N/2)"),
        ("N K /  / 1 <= N <= 9 / 1 <= K <= min(2*N,100,500)", 4, "Write 100500, or else"),
        ("N / A_1 ... A_N-1", 2, "as in A_{N-1}"),
        ("S /  / S in \"a-z\"", 3, "write a range such as a-z without them"),
        ("T tests", 1, "the lines of a test"),
        ("N / u_1 / : / v_N", 4, "the same line with the subscript 1"),
        (&deep, 3, "nests at most 30 deep"),
        (&long, 3, "at most 1000 characters"),
        (&many, 501, "at most 500 lines"),
    ] {
        let shown = Description::parse(&broken(text)).err().unwrap_or_else(|| panic!("{text}"));
        let is_right = shown.starts_with(&format!("line {line}: ")) && shown.contains(what);
        assert!(is_right && shown.ends_with('^'), "{text:.60}: {shown}");
    }
}

fn any_description(rng: &mut Rng) -> String {
    if rng.percent(30) {
        return broken(rng.pick(PASTED).0);
    }
    FORMS[rng.below(FORMS.len())].text()
}

/// A description with a few of its words changed, dropped or added.
fn mutated(rng: &mut Rng) -> String {
    const PIECES: [&str; 44] = [
        "\n", "\n\n", "(", ")", "|", ",", "-", "*", "/", "%", "^", "_", "_i", "_{j+1}", "...", ":",
        "\"", "'", "0", "1", "N", "i", "2^127", "-2^127", "1e38", "0.5", "sum", "tests", "lines:",
        "<", "=", "!=", "is", "in", "가", "//", "\\", "\\frac", "{", "}", "$", "`", ".", "for",
    ];
    let text = any_description(rng);
    let other = any_description(rng);
    let borrowed: Vec<&str> =
        other.split_inclusive([' ', '\n']).chain(other.split_inclusive('\n')).collect();
    let mut words: Vec<&str> = text.split_inclusive([' ', '\n']).collect();
    for _ in 0..rng.within(1..=2) {
        let at = rng.below(words.len());
        let new = if rng.percent(50) { rng.pick(&PIECES) } else { rng.pick(&borrowed) };
        match rng.below(3) {
            0 => words.insert(at, new),
            1 => words[at] = new,
            _ => _ = words.remove(at),
        }
    }
    words.concat()
}

#[test]
fn any_text_is_a_mistake_or_else_prints_as_itself_and_generates_what_it_takes() {
    try_damaged_descriptions(2_000);
}

#[test]
#[ignore = "reads 20,000 descriptions, for some 8 seconds"]
fn so_it_is_with_ten_times_as_many() {
    try_damaged_descriptions(20_000);
}

fn try_damaged_descriptions(count: u64) {
    let mut rng = Rng::new(1);
    let mut accepted = 0;
    for text in FORMS.iter().map(Form::text).chain((0..count).map(|_| mutated(&mut rng))) {
        let Ok(description) = Description::parse(&text) else { continue };
        accepted += 1;
        let printed = description.to_string();
        assert!(
            Description::parse(&printed).is_ok_and(|again| again == description),
            "{text}\n{printed}"
        );
        let format = Format::written(description, &[]);
        match format.generate_of(Size::Tiny, 0, accepted) {
            Ok(made) => {
                let verdict = format.description().validate(&made.input);
                assert_eq!(verdict, Ok(()), "{text}\n{}", made.input);
            }
            Err(why) => assert!(steps_in(&why) < Some(MOST_STEPS), "{text}\n{why}"),
        }
    }
    assert!(accepted > FORMS.len() as u64 + count / 50, "{accepted}");
}

#[test]
fn deep_bars_and_rules_that_nothing_keeps_get_a_quick_answer() {
    let deep = format!("N /  / 0 <= N <= 99 / {}N{} = 0", "|1-".repeat(28), "|".repeat(28));
    let description = Description::parse(&broken(&deep)).unwrap();
    assert!(description.validate("28\n").is_ok() && description.validate("29\n").is_err());
    for rule in ["A_i % A = 1", "N*N % 4 = 2", "sum A % sum A = 1"] {
        let text = broken(&format!("N / A_1 ... A_N /  / 1 <= N <= 2e5 / 1 <= A <= 1e9 / {rule}"));
        let format = Format::written(Description::parse(&text).unwrap(), &[]);
        let why = format.generate_of(Size::Largest, 0, 1).err().unwrap();
        assert!(steps_in(&why).unwrap() < MOST_STEPS, "{why}");
    }
}
