//! `test` of a whole package, beside the shell loop that runs a program and its validator on each case.

use crate::bench::{program, scaled, Bench, Target};
use judge::base::random::Rng;
use regressions::timing::least_seconds;

const CASES: usize = 100;
/// One case in so many is large, as among a jury's.
const LARGE_ONE_IN: usize = 5;
const ROUNDS: usize = 5;

const OUTPUT_VALIDATOR: &str = r#"fn main() {
    let answer = std::fs::read_to_string(std::env::args().nth(2).unwrap()).unwrap();
    let output = std::io::read_to_string(std::io::stdin()).unwrap();
    std::process::exit(if answer.trim() == output.trim() { 42 } else { 43 })
}"#;

const SHELL_LOOP: &str = r#"for input in sums/data/secret/*.in; do
    ./sum < "$input" > output
    ./same "$input" "${input%.in}.ans" ./ < output
    [ $? = 42 ] || exit 1
done"#;

pub fn whole_package(bench: &mut Bench) {
    bench.write("sums/problem.yaml", "validation: custom");
    bench.write("sums/.timelimit", "10");
    bench.write("sums/output_validators/same.rs", OUTPUT_VALIDATOR);
    let mut rng = Rng::new(1);
    for case in 0..scaled(CASES) {
        let count = if case % LARGE_ONE_IN == 0 { scaled(200_000) } else { 10 };
        let numbers: Vec<usize> = (0..count).map(|_| rng.below(1_000_000_000)).collect();
        let input: String = numbers.iter().map(|number| format!("{number}\n")).collect();
        bench.write(&format!("sums/data/secret/{case}.in"), input);
        bench.write(
            &format!("sums/data/secret/{case}.ans"),
            numbers.iter().sum::<usize>().to_string(),
        );
    }
    bench.write("sum.cpp", program("sum.cpp"));
    bench.run("g++", &["-O2", "sum.cpp", "-o", "sum"]);
    bench.run("rustc", &["-O", "sums/output_validators/same.rs"]);
    let test = "test ./sums sum.cpp";
    bench.judge(test);
    let [judged, looped] = least_seconds(
        ROUNDS,
        [&mut || bench.judge(test), &mut || bench.run("bash", &["-c", SHELL_LOOP])],
    );
    bench.report(
        "test of a package of 100 cases, over a shell loop",
        judged / looped,
        Target::Under(1.0),
    );
}
