//! ICPC packages, all of the tests' own making. The problem is to add two numbers.

use crate::support::*;
use regressions::process::Outcome;
use std::path::{Path, PathBuf};

const SUM: &str = r#"println!("{}", numbers[0] + numbers[1])"#;
const MODERN: &str = "problem_format_version: 2025-09\nlimits:\n  time_limit: 20\n";

/// It takes any output that starts with the answer's last word, and gives its flags in its reason.
const OUTPUT_VALIDATOR: &str = r#"
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let answer = std::fs::read_to_string(&arguments[1]).unwrap();
    if text.starts_with("boom") { return }
    if text.split_whitespace().next() == answer.split_whitespace().last() { std::process::exit(42) }
    let reason = format!("one\ntwo\nthree\nnot the sum under {:?}", &arguments[3..]);
    std::fs::write(arguments[2].clone() + "judgemessage.txt", reason).unwrap();
    std::process::exit(43)"#;

/// It takes two numbers from 0 up to its argument.
const INPUT_VALIDATOR: &str = r#"
    let is_valid = numbers.len() == 2 && text == format!("{} {}\n", numbers[0], numbers[1])
        && numbers.iter().all(|number| (0..=seed as i64).contains(number));
    std::process::exit(if is_valid { 42 } else { 0 })"#;

/// A desk with the package `sums/add`, which has these settings and two cases.
fn package(settings: &str) -> Desk {
    let desk = Desk::new();
    add_package(&desk, settings);
    desk
}

fn add_package(desk: &Desk, settings: &str) {
    write(desk, "problem.yaml", settings);
    if !settings.contains("limits") {
        write(desk, ".timelimit", "20");
    }
    for (name, input, answer) in [("sample/1", "1 2\n", "3\n"), ("secret/big/1", "40 30\n", "70\n")]
    {
        write(desk, &format!("data/{name}.in"), input);
        write(desk, &format!("data/{name}.ans"), answer);
    }
}

fn write(desk: &Desk, name: &str, content: &str) {
    desk.write(&format!("sums/add/{name}"), content);
}

/// Tests a program that prints this on one case.
fn printing(desk: &Desk, case: &str, output: &str) -> Outcome {
    let order = format!("print {output}");
    desk.judge(&["test", "sums/add", "--case", case, "--", MISBEHAVE, &order])
}

/// Every file below a folder, with its content.
fn contents(folder: &Path) -> Vec<(PathBuf, Vec<u8>)> {
    let paths = names_in(folder).into_iter().map(|name| folder.join(name));
    let of_one = |path: PathBuf| match std::fs::read(&path) {
        Ok(bytes) => vec![(path, bytes)],
        Err(_) => contents(&path),
    };
    paths.flat_map(of_one).collect()
}

#[test]
fn its_limits_and_only_its_tests_are_read() {
    let rows = [
        ("limits:\n  memory: 512 # MiB\n", ".timelimit", "21.5\n", "limits 21.5 s, 512 MB"),
        ("limits: {}", "domjudge-problem.ini", "name = 'x'\r\ntimelimit = '22'", "22 s, 2048 MB"),
        (MODERN, ".timelimit", "1", "20 s, 2048 MB"),
    ];
    each(rows, |(settings, file, content, limits)| {
        let desk = package(settings);
        write(&desk, file, content);
        for name in ["invalid_input/1.in", "sample/1.out", "sample/2.in.download", "secret/.3.in"] {
            write(&desk, &format!("data/{name}"), "junk");
        }
        desk.program("a.rs", SUM);
        let phrases = [limits, "sample/1", "secret/big/1", "2 of 2 cases passed", "!states no"];
        desk.ask("test sums/add a.rs").expect(0, &phrases);
        desk.ask_in("sums/add", "test ../../a.rs", "").expect(0, &phrases);
    });
    let desk = package("limits:\n  memory: plenty");
    printing(&desk, "sample/1", "3").expect(2, &["\"plenty\" is no value for limits.memory"]);
}

#[test]
fn flags_come_from_the_package_the_groups_and_the_case() {
    let tolerant = "output_validator_args: [float_tolerance, '0.1']";
    let rows = [
        ("validator_flags: float_tolerance 0.1", "data/testdata.yaml", "", [0, 0]),
        ("", "data/secret/testdata.yaml", "output_validator_flags: float_tolerance 0.1", [1, 0]),
        (MODERN, "data/secret/big/test_group.yaml", tolerant, [1, 0]),
        (MODERN, "data/sample/1.yaml", tolerant, [0, 1]),
        ("validator_flags: nearly", "data/testdata.yaml", "", [2, 2]),
    ];
    each(rows, |(settings, file, content, statuses)| {
        let desk = package(settings);
        write(&desk, file, content);
        printing(&desk, "sample/1", "3.05").expect(statuses[0], &[]);
        printing(&desk, "secret/big/1", "71").expect(statuses[1], &[]);
    });
    let desk = package(&format!("{MODERN}constants:\n  error: {{value: 0.1}}"));
    write(
        &desk,
        "data/sample/test_group.yaml",
        "output_validator_args: [float_tolerance, '{{error}}']",
    );
    printing(&desk, "sample/1", "3.05").expect(0, &[]);
}

#[test]
fn an_output_validator_is_called_as_the_format_says() {
    let rows = [
        (
            "validation: custom\nvalidator_flags: a b",
            "output_validators/sum/sum.rs",
            r#"["a", "b"]"#,
        ),
        (MODERN, "output_validator/sum.rs", "[]"),
    ];
    each(rows, |(settings, path, flags)| {
        let desk = package(settings);
        write(&desk, path, &rust(OUTPUT_VALIDATOR));
        write(&desk, "output_validators/notes.ctd.template", "");
        // An answer file need not be a right output.
        write(&desk, "data/sample/1.ans", "the sum is 3");
        printing(&desk, "sample/1", "3 or so").expect(0, &[]);
        printing(&desk, "sample/1", "4")
            .expect(1, &[&format!("three not the sum under {flags}"), "!one"]);
        printing(&desk, "sample/1", "boom").expect(2, &["the checker failed", "exit code 0"]);
    });
    // A legacy package uses one only if it says so.
    let desk = package("");
    write(&desk, "output_validators/sum.rs", &rust(OUTPUT_VALIDATOR));
    printing(&desk, "sample/1", "3 or so").expect(1, &[]);
}

/// A package whose output validator is these files, and exits with what they work out.
fn is_built_from(files: &[(&str, &str)]) {
    let desk = package(&format!("{MODERN}constants: {{yes: 42}}"));
    for (name, text) in files {
        write(&desk, &format!("output_validator/{name}"), text);
    }
    printing(&desk, "sample/1", "4").expect(0, &[]);
    let (name, text) = files[0];
    write(
        &desk,
        &format!("output_validator/{name}"),
        &text.replace("{{yes}}", "43").replace("42", "43"),
    );
    printing(&desk, "sample/1", "4").expect(1, &["WA"]);
}

#[test]
fn a_program_may_be_a_folder_of_sources() {
    is_built_from(&[
        ("a.rs", "pub const STATUS: i32 = {{yes}};"),
        ("b.rs", "mod a; fn main() { std::process::exit(a::STATUS) }"),
    ]);
}

#[test]
#[cfg(unix)]
#[ignore = "needs g++, python3, a JDK and Go"]
fn it_may_in_other_languages_too() {
    let rows: [&[(&str, &str)]; 4] = [
        &[
            ("status.h", "#define STATUS 42"),
            ("a.cc", "#include \"status.h\"\nint status() { return STATUS; }"),
            ("b.cc", "int status(); int main() { return status(); }"),
        ],
        &[("a.py", "STATUS = {{yes}}"), ("__main__.py", "import a\nexit(a.STATUS)")],
        &[
            ("A.java", "class A { static int status = 42; }"),
            (
                "B.java",
                "public class B { public static void main(String[] a) { System.exit(A.status); } }",
            ),
        ],
        &[
            ("a.go", "package main\nconst status = 42"),
            ("main.go", "package main\nimport \"os\"\nfunc main() { os.Exit(status) }"),
        ],
    ];
    each(rows, is_built_from);
}

#[test]
fn in_an_interactive_package_the_output_validator_talks() {
    let interactor = r#"fn main() {
        let file = |at| std::fs::read_to_string(std::env::args().nth(at).unwrap()).unwrap();
        print!("{}", file(1));
        let heard = std::io::stdin().lines().next().map_or(String::new(), Result::unwrap);
        std::process::exit(if heard == file(2).trim() { 42 } else { 43 })
    }"#;
    let modern = format!("{MODERN}type:\n- pass-fail\n- interactive");
    let rows =
        [("validation: custom interactive", "output_validators"), (&*modern, "output_validator")];
    each(rows, |(settings, folder)| {
        let desk = package(settings);
        write(&desk, &format!("{folder}/talk.rs"), interactor);
        printing(&desk, "sample/1", "3").expect(0, &[]);
        printing(&desk, "sample/1", "4").expect(1, &["WA", "< 1 2", "> 4"]);
        let run = ["run", "sums/add", "--input", "sums/add/data/sample/1.in", "--", MISBEHAVE];
        desk.judge(&[&run[..], &["read", "print 3"]].concat()).expect(0, &["< 1 2 > 3", "AC"]);
    });

    // The judge's own cases have no answer, so this interactor refuses everyone on those.
    let desk = package("validation: custom interactive");
    write(&desk, "output_validators/talk.rs", interactor);
    let right = r#"fn main() {
        let line = std::io::stdin().lines().next().unwrap().unwrap();
        println!("{}", line.split(' ').map(|word| word.parse::<i64>().unwrap()).sum::<i64>())
    }"#;
    write(&desk, "submissions/accepted/a.rs", right);
    desk.write("pair.format", "A B\n\n0 <= A, B <= 50");
    desk.ask(
        "stress sums/add sums/add/submissions/accepted/a.rs --format pair.format --runs 3 --seed 1",
    )
    .expect(0, &["Set aside", "a.rs is refused as well"]);
}

#[test]
fn a_search_grows_inputs_by_its_validators_and_writes_nothing_into_it() {
    let desk = package("");
    write(&desk, "input_validators/range.rs", &rust(INPUT_VALIDATOR));
    write(&desk, "input_validators/layout.ctd", "");
    write(&desk, "data/testdata.yaml", "input_validator_flags:\n  name: range\n  flags: 900");
    write(&desk, "submissions/accepted/broken.rs", "not Rust");
    write(&desk, "submissions/accepted/old.py", "#!/usr/bin/env python2\nprint 1");
    write(&desk, "submissions/accepted/sum.rs", &rust(SUM));
    desk.program("byte.rs", r#"println!("{}", numbers[0] as u8 as i64 + numbers[1])"#);
    let before = contents(&desk.home().join("sums"));

    desk.ask("test sums/add byte.rs").expect(0, &[]);
    let found = ["WA on", "256 0", "only one reference, sum.rs", "not seen this input: layout.ctd"];
    desk.ask("stress sums/add byte.rs --seed 1 --runs 200")
        .expect(1, &found)
        .expect(1, &["!Keep it"]);
    desk.ask("stress sums/add sums/add/submissions/accepted/sum.rs --seed 1 --runs 30")
        .expect(0, &[]);
    desk.ask("stress sums/add byte.rs --seconds 0.001")
        .expect(0, &["ran out before 2 stored cases"]);
    desk.ask_in(".", "validate sums/add", "901 1").expect(1, &[]);
    desk.ask("add sums/add --last").expect(2, &["writes nothing into one"]);
    desk.ask("format sums/add --save").expect(2, &["no folder to save in"]);
    desk.ask("test sums/add sums/add/submissions/accepted/old.py").expect(2, &["Python 2"]);
    assert!(contents(&desk.home().join("sums")) == before);
}

#[test]
fn a_made_up_input_that_the_jury_cannot_answer_is_no_input() {
    let desk = package("validation: custom");
    write(&desk, "output_validators/sum.rs", &rust(OUTPUT_VALIDATOR));
    let answering = format!(r#"if numbers[0] == 0 {{ return println!("boom") }} {SUM}"#);
    write(&desk, "submissions/accepted/sum.rs", &rust(&answering));
    desk.program("a.rs", SUM);
    desk.write("pair.format", "A B\n\n0 <= A, B <= 50");
    desk.ask("stress sums/add a.rs --format pair.format --seed 1 --runs 30")
        .expect(0, &["No failure"]);
}

#[test]
#[cfg(target_os = "linux")]
fn a_time_limit_is_worked_out_once_from_the_slowest_accepted_run() {
    let working = |millis: u32| {
        rust(&format!(
            r#"let used = || std::fs::read_to_string("/proc/self/schedstat").unwrap();
            while used().split(' ').next().unwrap().parse::<u64>().unwrap() < {millis}_000_000 {{}}
            {SUM}"#
        ))
    };
    let modern = "problem_format_version: 2025-09\nlimits: {time_resolution: 0.75}";
    // Any time from 205 to 370 ms gives these limits.
    each(
        [("limits: {}", "5, rounded up, makes 2 s"), (modern, "2, rounded up, makes 0.75 s")],
        |(settings, rule)| {
            let desk = package(settings);
            let test = |flags| desk.ask_in(".", &format!("test sums/add a.rs{flags}"), "");
            desk.program("a.rs", SUM);
            test("").expect(2, &["no accepted program", "--time-limit"]);
            test(" --time-limit 7").expect(0, &["(Rust, limits 7 s, 2048 MB)", "!Timing"]);
            write(&desk, "submissions/accepted/crashes.rs", &rust("panic!()"));
            write(&desk, "submissions/accepted/quick.rs", &rust(SUM));
            write(&desk, "submissions/accepted/slow.rs", &working(215));
            test("").expect(0, &["Timing", "states no time limit", "by slow.rs", rule]);
            test("").expect(0, &["!Timing", rule]);
            std::fs::remove_file(desk.home().join("sums/add/submissions/accepted/slow.rs"))
                .unwrap();
            test("").expect(0, &["Timing", "by quick.rs"]);
        },
    );
}

#[test]
fn what_the_judge_does_not_run_is_named() {
    let passes = format!("{MODERN}type: [multi-pass]");
    let rows: [(&str, &str, &str, i32, &str); 9] = [
        (&passes, "", "", 2, "several passes"),
        (MODERN, "output_validator/build", "", 2, "build or run script"),
        ("validation: custom interactive", "output_validators/a/run", "", 2, "build or run script"),
        ("validation: custom", "output_validators/a.hs", "", 2, "a.hs, which is in a language"),
        ("validation: custom", "", "", 2, "needs an output validator"),
        ("", "include/cpp/grader.cpp", "", 2, "its folder include"),
        (MODERN, "data/sample/1.yaml", "args: [a]", 2, "arguments on the case sample/1"),
        ("type: scoring", "", "", 0, "gives scores"),
        (
            "validation: custom score",
            "output_validators/a.rs",
            &rust(OUTPUT_VALIDATOR),
            2,
            "gives scores",
        ),
    ];
    each(rows, |(settings, file, content, status, phrase)| {
        let desk = package(settings);
        if !file.is_empty() {
            write(&desk, file, content);
        }
        printing(&desk, "sample/1", "3").expect(status, &[phrase]);
    });
    let desk = package("");
    write(&desk, "input_validators/layout.ctd", "");
    desk.program("a.rs", SUM);
    desk.ask("stress sums/add a.rs").expect(2, &["layout.ctd", "--format FILE"]);
    desk.ask("validate sums/add sums/add/data/sample/1.in").expect(2, &["layout.ctd"]);
}

#[test]
fn a_folder_of_packages_is_a_library() {
    let desk = Desk::with_workspace();
    add_package(&desk, "name:\n  sv: Summa\n  en: Two Numbers");
    desk.write("sums/slides/figures/1.png", "");
    desk.write("sums/old/problem.yaml", "");
    desk.write("sums/old/data/secret/1.in", "");
    desk.write("sums/old/problem_statement/problem.en.tex", "\\problemname{An Old One}\n");
    let rows =
        ["add 20 s, 2048 MB test", "Two Numbers", "old ? s, 2048 MB", "An Old One", "!slides"];
    desk.ask("list --library sums").expect(0, &rows);
    desk.ask("list two --library sums").expect(0, &["add", "!old"]);

    desk.ask("new add --library sums").expect(0, &["1 sample"]);
    assert_eq!(desk.names_in("samples/add"), ["sample-1.in", "sample-1.out"]);
    desk.write("crates/add/src/main.rs", rust(r#"println!("3")"#));
    desk.ask("test add").expect(0, &[]);
    desk.ask("test add --library sums").expect(1, &["library/secret/big/1", "1 WA"]);
}
