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

pub fn python(bench: &mut Bench) {
    bench.write("a.py", program("snakes.py"));
    let count = scaled(300);
    store_cases(bench, "boj-16928", count);
    // The loop too gets the real interpreter, and not a wrapper script.
    let python = run(Command::new("python3").args(["-c", "import sys; print(sys.executable)"]));
    let mut stress = || bench.judge(&format!("stress boj-16928 a.py --seed 1 --runs {count}"));
    let mut run_all = || shell_loop(bench, "boj-16928", &[python.stdout.trim(), "a.py"]);
    let [judged, looped] = least_seconds(ROUNDS, [&mut stress, &mut run_all]);
    let work = "stress of Python: cases a second, over a shell loop's";
    bench.report(work, looped / judged, AtLeast(1.5));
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
        bench.report(&format!("stress of {id}: the same"), looped / stressed, AtLeast(1.0));
        bench.report(&format!("test of {id}: the same"), looped / tested, AtLeast(0.333));
    }
}

/// Both sides run the same native reference and program. The loop needs a generator too.
pub fn by_a_description(bench: &mut Bench) {
    const LOOP: &str = r#"for ((seed = 0; seed < $0; seed++)); do
        ./generator $seed >in; ./sum <in >want; ./sum <in >got; cmp -s want got || exit; done"#;
    let count = scaled(2000);
    compile(bench, "generator", &program("list_generator.rs"));
    compile(bench, "sum", &program("list_sum.rs"));
    bench.write("small/correct.rs", program("list_sum.rs"));
    bench.write("small/input.format", "N\nA_1 ... A_N\n\n1 <= N <= 8\n1 <= A <= 1000");
    let line = format!("stress ./small --seed 1 --runs {count} -- ./sum");
    bench.ask(&line).expect(0, &[&format!("No failure in {count} cases")]);
    let mut run_loop = || bench.run("bash", &["-c", LOOP, &count.to_string()]);
    let [judged, looped] = least_seconds(ROUNDS, [&mut || bench.judge(&line), &mut run_loop]);
    let work = "stress by a description, over a loop of four programs";
    bench.report(work, looped / judged, AtLeast(3.0));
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
