//! Problem folders and libraries, and the faults of their parts. The parts are small Rust programs.

use crate::support::*;
use regressions::process::run;

const SUM: &str = r#"println!("{}", numbers.iter().sum::<i64>())"#;
const PAIR: &str = r#"println!("{} {}", seed % 50, seed % 7)"#;
const IS_PAIR: &str = r#"assert!(numbers.len() == 2 && text == format!("{} {}\n", numbers[0], numbers[1]) && numbers.iter().all(|n| (0..50).contains(n)))"#;
const WRONG_FROM_20: &str = r#"println!("{}", numbers[0].min(19) + numbers[1])"#;

/// A library that holds `boj-1000`, whose answer is the sum of two numbers.
fn library() -> Desk {
    let desk = Desk::new();
    let metadata =
        "\u{FEFF}title: \"A+B \\\"더하기\\\"\" # two\r\ntimeLimitMs: 1500\r\nmemoryLimitMb: 64\r\n";
    desk.write("lib/boj/1000/metadata.yaml", metadata);
    desk.write("lib/boj/1000/sample_1.in", "1 2\n");
    desk.write("lib/boj/1000/sample_1.out", "3\n");
    desk.write("lib/boj/1000/correct_a.cs", "in a language that the judge lacks");
    for (file, body) in [("correct_b", SUM), ("generator", PAIR), ("validator", IS_PAIR)] {
        desk.program(&format!("lib/boj/1000/{file}.rs"), body);
    }
    desk.program("right.rs", SUM);
    desk.program("wrong.rs", WRONG_FROM_20);
    desk
}

fn asked(desk: &Desk, line: &str) -> regressions::process::Outcome {
    run(desk.command(JUDGE, &line.split(' ').collect::<Vec<_>>()).env("JUDGE_LIBRARY", "lib"))
}

#[test]
fn every_command_works_on_a_library() {
    let desk = library();
    desk.write("lib/koi/2020/1/metadata.yaml", "title: Other\ntimeLimitMs: soon\n");
    desk.write("odd.in", "\u{FEFF} 4\u{A0}\u{A0}5 \r\n\r\n");
    desk.write("bad.in", "4 99\n");
    for (line, status, phrase) in [
        (
            "list",
            0,
            "boj-1000 1.5 s, 64 MB shrink A+B \"더하기\" koi-2020-1 (bad limits) - samples Other",
        ),
        ("list a+b 더하기", 0, "title boj-1000"),
        ("list nothing-like-it", 0, "No problem has"),
        ("test 1000 right.rs", 0, "limits 1.5 s, 80 MB"),
        ("test lib/boj/1000 right.rs", 0, "1 of 1 case passed"),
        ("test koi-2020-1 right.rs", 2, "timeLimitMs"),
        ("test 1000", 2, "name a PROGRAM"),
        ("gen 1000 --seed 58", 0, "8 2"),
        ("validate 1000 odd.in", 0, "valid input for boj-1000"),
        ("validate 1000 bad.in", 1, "invalid input"),
        ("explain 1000 odd.in", 0, "Answer: 9"),
        (
            "stress 1000 right.rs --seed 0 --runs 30",
            0,
            "No failure in 30 cases generated, nor in 1 stored and",
        ),
        ("stress 1000 wrong.rs --seed 0", 1, "Input: 20 0 Expected: 20 Actual: 19"),
        ("stress 1000 wrong.rs --input odd.in", 0, "passes this input"),
        ("stress 1000 wrong.rs --input bad.in", 2, "the input is invalid"),
        ("list --library nowhere", 2, "cannot read the library"),
    ] {
        asked(&desk, line).expect(status, &[phrase]);
    }
    desk.write("mine.in", "47 33\n");
    asked(&desk, "stress 1000 wrong.rs --input mine.in")
        .expect(1, &["the given input", "Input: 20 0 "]);
}

#[test]
fn stress_uses_every_generator_and_every_stored_input() {
    let desk = library();
    desk.program(
        "odd-one.rs",
        r#"println!("{}", numbers.iter().sum::<i64>() + i64::from(numbers == [41, 43]))"#,
    );
    let stress = || asked(&desk, "stress 1000 odd-one.rs --seed 0 --runs 8");
    stress().expect(0, &[]);
    for (file, content, origin) in [
        ("testcase_1.txt", "41 43".to_string(), "stored case testcase_1"),
        (
            "singlegen_1.rs",
            rust(r#"println!("{} 43", 40 + std::env::args().count())"#),
            "stored case singlegen_1.rs",
        ),
        (
            "generator_2.rs",
            rust(r#"println!("{} 43", 38 + seed % 9)"#),
            "by generator_2.rs, seed 3",
        ),
    ] {
        let path = format!("lib/boj/1000/{file}");
        desk.write(&path, content);
        stress().expect(1, &[origin, "Input: 41 43"]);
        std::fs::remove_file(desk.home().join(path)).unwrap();
    }
    // One faulty generator does not hide behind a sound one.
    desk.program("lib/boj/1000/generator_2.rs", r#"println!("{seed} 99")"#);
    stress().expect(2, &["prints invalid input, 4 times in 4"]);
}

#[test]
fn a_missing_part_is_named_and_a_flag_supplies_it() {
    let desk = library();
    let remove =
        |file: &str| std::fs::remove_file(desk.home().join("lib/boj/1000").join(file)).unwrap();
    remove("correct_b.rs");
    asked(&desk, "stress 1000 wrong.rs --runs 5").expect(
        0,
        &["has no reference but correct_a.cs, which is in a language that the judge does not run"],
    );
    asked(&desk, "list 1000").expect(0, &["crash reference A+B"]);
    asked(&desk, "stress 1000 wrong.rs --reference right.rs").expect(1, &["Input: 20 0"]);
    remove("validator.rs");
    asked(&desk, "validate 1000").expect(2, &["has no validator"]);
    // Seed 21 gives "21 0". With no validator, nothing smaller may be made up.
    let unshrunk = asked(&desk, "stress 1000 wrong.rs --reference right.rs --seed 21 --runs 9");
    unshrunk.expect(1, &["Input: 21 0", "needs a validator"]);
    remove("generator.rs");
    asked(&desk, "stress 1000 right.rs --reference right.rs").expect(2, &["has no generator"]);

    desk.write("lib/boj/1000/metadata.yaml", "isSpecialJudge: true\n");
    asked(&desk, "test 1000 right.rs").expect(2, &["special-judged and has no checker"]);
    asked(&desk, "test 1000 right.rs --tolerance 1e-6").expect(0, &[]);

    desk.write("lib/boj/1000/metadata.yaml", b"\xFF\xFEt\0i\0");
    asked(&desk, "test 1000 right.rs").expect(2, &["metadata.yaml: it is UTF-16"]);
    asked(&desk, "list 1000").expect(0, &["(unreadable)"]);

    desk.write("lib/boj/2/metadata.yaml", "outputOnly: true\n");
    desk.program("lib/boj/2/correct.rs", SUM);
    asked(&desk, "stress boj-2 right.rs").expect(0, &["1 stored"]);
    asked(&desk, "test boj-2 wrong.rs").expect(1, &["RE"]);
}

#[test]
fn a_faulty_part_is_never_the_programs_verdict() {
    let clock = "std::time::UNIX_EPOCH.elapsed().unwrap().as_nanos()";
    let faults = [
        ("generator", r#"println!("{seed} 99")"#.to_string(), 2, "prints invalid input"),
        ("generator", r#"println!("{} {}", seed % 50, 1 + 98 * u64::from(seed == 5))"#.into(), 0, "Skipped 1 invalid"),
        ("generator", r#"print!("{} 1 \r\n", seed % 50)"#.into(), 0, "No failure"),
        ("generator", r#"println!("1 1")"#.into(), 2, "the same input for each of 25 seeds"),
        ("generator", format!(r#"let n = {clock} / 1000; println!("{{}} {{}}", n % 49, n % 47)"#), 0, "No failure"),
        ("generator", String::new(), 2, "printed nothing"),
        ("reference", String::new(), 2, "the stored answer and the reference disagree"),
        ("reference", format!("if numbers[0] < 9 {{ {SUM} }}"), 1, "Expected: (nothing)"),
        ("reference", format!("assert!(numbers[0] != 4); {SUM}"), 2, "the reference failed"),
        // Only growing makes a 49, which is larger than all that it answers.
        ("reference", format!("assert!(numbers[0] != 49); {SUM}"), 0, "No failure"),
        ("validator", "unsafe { *std::ptr::without_provenance_mut::<u8>(8) = std::hint::black_box(1) }; loop {}".into(), 2, "the validator failed"),
        ("checker", "panic!()".into(), 2, "the checker failed"),
        ("checker", "std::process::exit(1)".into(), 2, "disagree"),
    ];
    each(faults, |(part, body, status, phrase)| {
        let desk = library();
        desk.program("part.rs", &body);
        asked(&desk, &format!("stress 1000 right.rs --seed 0 --runs 25 --{part} part.rs"))
            .expect(status, &[phrase]);
    });
}

#[test]
fn each_part_stands_alone_on_a_built_in_problem() {
    let desk = Desk::new();
    desk.program("gen.rs", r#"println!("2 1\n2 50\n60 {}\n51 39", 70 + seed % 20)"#);
    desk.program("three.rs", r#"println!("3")"#);
    let stress = |flags: &[&str], program: &[&str]| {
        desk.judge(
            &[
                &["stress", "boj-16928", "--seed", "1"],
                flags,
                &["--", TEXTBOOK, "boj-16928"],
                program,
            ]
            .concat(),
        )
    };
    stress(&["--generator", "gen.rs"], &["RollsPastTheEnd"])
        .expect(1, &["gen.rs", "Input: 1 1", "The jumps of the board"]);
    stress(&["--reference", "three.rs"], &[]).expect(2, &["disagrees with the built-in one"]);
}

#[test]
fn a_checker_decides_and_its_message_is_shown() {
    let desk = Desk::new();
    desk.case("1", "", "1 2");
    let body = r#"let file = |at| std::fs::read_to_string(std::env::args().nth(at).unwrap()).unwrap();
        let sorted = |text: String| { let mut all: Vec<char> = text.chars().collect(); all.sort(); all };
        assert!(file(2) != "boom");
        if sorted(file(2)) != sorted(file(3)) { eprintln!("not the same letters"); std::process::exit(2) }"#;
    desk.program("checker.rs", body);
    let test =
        |order: &str| desk.test("mine", &["--checker", "checker.rs", "--", MISBEHAVE, order]);
    test("print 2 1  ").expect(0, &[]);
    test("print 2 2").expect(1, &["WA", "not the same letters"]);
    test("print boom").expect(2, &["the checker failed"]);
}

#[test]
fn a_number_is_grown_past_64_bits_only_where_its_digits_are_bounded() {
    let desk = Desk::new();
    desk.program("long/generator.rs", r#"println!("{}", 1 + seed * 37 % 999)"#);
    desk.program("long/correct.rs", r#"print!("{text}")"#);
    desk.program("narrow.rs", r#"println!("{}", numbers[0])"#);
    for (most_bytes, status) in [("60", 1), ("usize::MAX", 0)] {
        let rule = r#"text.trim_end().bytes().all(|byte| byte.is_ascii_digit()) && text.len() > 1"#;
        desk.program(
            "long/validator.rs",
            &format!("assert!({rule} && text.len() <= {most_bytes})"),
        );
        desk.judge(&["stress", "./long", "narrow.rs", "--seed", "1", "--runs", "30"])
            .expect(status, &[]);
    }
}

#[test]
#[ignore = "needs gcc"]
fn a_copy_of_the_published_repository_is_a_library_as_it_is() {
    let desk = Desk::new();
    desk.write("copy/third_party/testlib/testlib.h", "#define WORD \"found\"");
    desk.write("copy/backend/api/notes.txt", "");
    let source = "#include \"testlib.h\"\nint puts(const char *); int main() { puts(WORD); }";
    desk.write("copy/testcase/boj/1/generator.c", source);
    for problem in ["1 --library copy", "1 --library copy/testcase", "copy/testcase/boj/1"] {
        desk.ask(&format!("gen {problem}")).expect(0, &["found"]);
    }
    desk.ask("list --library copy").expect(0, &["boj-1 ", "!backend", "!testcase"]);

    // What is beside the source comes before what is on CPATH.
    desk.write("other/testlib.h", "#define WORD \"other\"");
    desk.write("copy/testcase/boj/1/testlib.h", "#define WORD \"beside\"");
    run(desk.command(JUDGE, &["gen", "copy/testcase/boj/1"]).env("CPATH", "other"))
        .expect(0, &["beside"]);
}

#[test]
#[cfg(unix)]
#[ignore = "needs gcc and python3"]
fn a_pinned_language_is_kept_or_has_a_stand_in() {
    let desk = Desk::new();
    desk.write(
        "d/generator.c",
        "#include <stdio.h>\nint main() { printf(\"%ld\", __STDC_VERSION__); }",
    );
    desk.write("d/correct.py", "import sys\nprint(sys.implementation.name)");
    desk.ask("gen ./d").expect(0, &["201112"]);
    desk.write("d/metadata.yaml", "codes:\n  generator.c: c99\n  correct.py: pypy3\n");
    desk.ask("gen ./d").expect(0, &["199901"]);
    desk.ask("run ./d d/generator.c --language c99").expect(0, &["199901"]);

    let python = run(&mut desk.command("python3", &["-c", "import sys; print(sys.executable)"]));
    std::os::unix::fs::symlink(python.stdout.trim(), desk.home().join("python3")).unwrap();
    run(desk.command(JUDGE, &["explain", "./d"]).env("PATH", desk.home())).expect(0, &["cpython"]);
}
