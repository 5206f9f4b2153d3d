//! How many cases a second the judge gets through, and in how much memory.

use crate::bench::Target::{AtLeast, Under};
use crate::bench::{program, scaled, Bench, JUDGE};
use regressions::process::run;
use regressions::timing::least_seconds;
use regressions::{read, workspace};
use std::process::Command;

const ROUNDS: usize = 3;

/// Only runs a command on every stored case.
fn shell_loop(bench: &Bench, cases: &str, command: &[&str]) {
    let script = r#"for case in "$0"/*.in; do "$@" <"$case" >/dev/null; done"#;
    bench.run("bash", &[&["-c", script, cases], command].concat());
}

fn store_cases(bench: &Bench, id: &str, count: usize) {
    for seed in 0..count {
        let (_, case) = judge::builtin::find(id).unwrap().generate(seed as u64);
        bench.write(&format!("{id}/{seed}.in"), case.input);
        bench.write(&format!("{id}/{seed}.out"), case.answer);
    }
}

fn compile(bench: &Bench, name: &str, source: &str) {
    bench.write(&format!("{name}.rs"), source);
    bench.run("rustc", &["--edition=2021", "-O", &format!("{name}.rs")]);
}

pub fn four_solutions(bench: &mut Bench) {
    let count = scaled(1500);
    for rules in judge::builtin::ALL {
        let id = rules.id();
        compile(bench, "Main", &read(workspace().solution(id)));
        store_cases(bench, id, count);
        let [stressed, tested, looped] = least_seconds(
            ROUNDS,
            [
                &mut || bench.judge(&format!("stress {id} --seed 1 --runs {count} -- ./Main")),
                &mut || bench.judge(&format!("test {id} --cases {id} -- ./Main")),
                &mut || shell_loop(bench, id, &["./Main"]),
            ],
        );
        bench.report(
            &format!("stress of {id}, over a loop of the program"),
            looped / stressed,
            AtLeast(1.0),
        );
        bench.report(&format!("test of {id}: the same"), looped / tested, AtLeast(0.333));
    }
}

/// A program that adds up a list: its source, and the command by which a shell loop runs it.
struct Adder {
    file: &'static str,
    command: Vec<String>,
}

/// How many times the cases a second of the usual loop a search gets through. Both run the same program
/// and reference, and the loop needs a generator and `cmp` too. Starting the judge is counted.
fn over_a_loop(
    bench: &Bench,
    own: &Adder,
    reference: &Adder,
    cases: usize,
    looped_cases: usize,
) -> f64 {
    const LOOP: &str = r#"reference=("${@:2:$1}") program=("${@:2+$1}")
        for ((seed = 0; seed < $0; seed++)); do
            ./generator $seed >in; "${reference[@]}" <in >want; "${program[@]}" <in >got
            cmp -s want got || exit
        done"#;
    let line = format!(
        "stress ./small {} --reference {} --seed 1 --runs {cases}",
        own.file, reference.file
    );
    let mut search =
        || drop(bench.ask(&line).expect(0, &[&format!("No failure in {cases} cases")]));
    let counts = [looped_cases, reference.command.len()].map(|count| count.to_string());
    let words = counts.iter().chain(&reference.command).chain(&own.command).map(String::as_str);
    let arguments: Vec<&str> = ["-c", LOOP].into_iter().chain(words).collect();
    let [judged, looped] =
        least_seconds(ROUNDS, [&mut search, &mut || bench.run("bash", &arguments)]);
    (cases as f64 / judged) / (looped_cases as f64 / looped)
}

pub fn by_a_description(bench: &mut Bench) {
    bench.write("small/input.format", "N\nA_1 ... A_N\n\n1 <= N <= 8\n1 <= A <= 1000");
    compile(bench, "generator", &program("list_generator.rs"));
    compile(bench, "sum", &program("list_sum.rs"));
    for file in ["list_sum.py", "ListSum.java"] {
        bench.write(file, program(file));
    }
    bench.run("javac", &["ListSum.java"]);
    // The loop too gets the real interpreter, and not a wrapper script.
    let interpreter =
        run(Command::new("python3").args(["-c", "import sys; print(sys.executable)"]));
    let native = Adder { file: "sum.rs", command: vec!["./sum".into()] };
    let python = Adder {
        file: "list_sum.py",
        command: vec![interpreter.stdout.trim().into(), "list_sum.py".into()],
    };
    let java = Adder { file: "ListSum.java", command: vec!["java".into(), "ListSum".into()] };

    for (work, own, reference, looped_cases, target) in [
        ("native stress, over a loop of four programs", &native, &native, 1000, 3.0),
        ("the same for a program in Python", &python, &native, 50, 10.0),
        ("the same for a program in Java", &java, &native, 50, 10.0),
        ("the same for a program and a reference in Python", &python, &python, 50, 10.0),
    ] {
        let ratio = over_a_loop(bench, own, reference, scaled(2000), scaled(looped_cases));
        bench.report(work, ratio, AtLeast(target));
    }
}

pub fn memory_of_growing(bench: &mut Bench) {
    /// With its space.
    const LONGEST_ITEM: usize = 8;
    let items = scaled(1_000_000);
    let for_a_tenth = peak_bytes(bench, scaled(100_000));
    let peak = peak_bytes(bench, items);
    let work = "memory of growing a million numbers, over their bytes";
    bench.report(work, peak / (LONGEST_ITEM * items) as f64, Under(10.0));
    bench.report("the same, over the memory for a tenth as many", peak / for_a_tenth, Under(10.0));
}

/// The memory is the judge's own: `true` reads nothing, and the validator holds only the text.
fn peak_bytes(bench: &Bench, items: usize) -> f64 {
    bench.write("long/1.in", "3\n5 1 9\n");
    bench.write("long/2.in", "2\n7 7\n");
    let validator = format!("{}const MOST: usize = {items};", program("list_validator.rs"));
    bench.write("long/validator.rs", validator);
    bench.judge("validate ./long long/1.in");
    let timed = ["-f", "%M", "-o", "peak", JUDGE, "stress", "./long", "--runs", "30", "--", "true"];
    run(&mut bench.command("/usr/bin/time", &timed)).expect(0, &[&format!("N = {items}")]);
    let kilobytes: f64 = read(bench.path("peak")).trim().parse().unwrap();
    kilobytes * 1024.0
}
