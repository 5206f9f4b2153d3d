//! Whether a search keeps to its time, and what shrinking the largest inputs costs.

use crate::bench::Target::Under;
use crate::bench::{scaled, Bench, JUDGE};
use regressions::process::run;
use regressions::read;
use std::time::Instant;

const LIST: &str = "N\nA_1 ... A_N\n\n1 <= N <= MOST\n1 <= A <= 9";
const GRAPH: &str =
    "N M\nM lines: u v\n\n1 <= N, M <= MOST\n(u, v) is a simple connected graph on N";
const TESTS: &str = "T tests\nN\n\n1 <= T <= MOST\n1 <= N <= 9";

pub fn slow_parts(bench: &mut Bench) {
    const SECONDS: f64 = 2.0;
    const SLOW_WHEN_LONG: &str = "import sys\nif len(sys.stdin.read()) > 50:\n  while True: pass";
    const REFUSES_MOST: &str = "import sys\nassert sum(map(int, sys.stdin.read().split())) < 9";
    for (name, part, source) in [
        ("a slow validator", "validator", SLOW_WHEN_LONG),
        ("a validator that refuses most", "validator", REFUSES_MOST),
        ("a slow maker of one input", "singlegen", "while True: pass"),
        ("a slow reference", "correct", &format!("{SLOW_WHEN_LONG}\nprint(1)")),
    ] {
        let folder = name.replace(' ', "-");
        bench.write(&format!("{folder}/input.format"), LIST.replace("MOST", "1e5"));
        bench.write(&format!("{folder}/{part}.py"), source);
        let started = Instant::now();
        bench.judge(&format!("stress ./{folder} --seed 1 --seconds {SECONDS} -- echo 1"));
        let overrun = started.elapsed().as_secs_f64() - SECONDS;
        bench.report(&format!("seconds over the budget, with {name}"), overrun, Under(1.0));
    }
}

/// The program fails from three quarters of the largest first count on.
pub fn shrinking_large_inputs(bench: &mut Bench) {
    let most = 4 * scaled(50_000);
    let least_failing = most / 4 * 3;
    let program = format!(
        "fn main() {{
            let line = std::io::stdin().lines().next().unwrap().unwrap();
            assert!(line.split(' ').next().unwrap().trim().parse::<usize>().unwrap() < {least_failing});
        }}"
    );
    bench.write("first.rs", program);
    bench.run("rustc", &["-O", "first.rs"]);
    for (name, description) in [("list", LIST), ("graph", GRAPH), ("tests", TESTS)] {
        bench
            .write(&format!("{name}/input.format"), description.replace("MOST", &most.to_string()));
        let saved = format!("{name}/shrunk");
        let stress = [JUDGE, "stress", name, "--seed", "1", "--save", &saved, "--", "./first"];
        run(bench.command("/usr/bin/time", &["-q", "-f", "%M", "-o", "peak"]).args(stress))
            .expect(1, &[]);
        let shrunk = read(bench.path(&format!("{saved}.in")));
        let count: f64 = shrunk.split_whitespace().next().unwrap().parse().unwrap();
        let work = format!("shrinking of {name}: its count, over the least that fails");
        bench.report(&work, count / least_failing as f64, Under(1.01));
        let kilobytes: f64 = read(bench.path("peak")).trim().parse().unwrap();
        bench.report("the same: the judge's peak memory, in MB", kilobytes / 1024.0, Under(80.0));
    }
}
