//! How many cases `stress` needs to catch each of some wrong programs, from a description, a sample or
//! two and a reference. Each stands for one kind of input that a jury's tests have.

use crate::bench::Target::Under;
use crate::bench::{program, Bench, JUDGE};
use regressions::timing::is_smoke_run;
use std::io::{BufRead, BufReader};
use std::process::Stdio;

const SEEDS: usize = 10;
/// A native program gets several times as many in the default time.
const MOST_CASES: usize = 2000;

const LIST: &str = "N / A_1 ... A_N /  / 2 <= N <= 2e5 / 1 <= A <= 1e9";
const EDGES: &str = "N M / M lines: u v w /  / 1 <= M <= 2e5 / 1 <= w <= 1e9";
const MISTAKEN: &str = "-- ./mistaken wrong";

/// A problem of `mistaken.rs`, and what a user would give the judge for it. A `/` is a line break.
struct Mistake {
    name: &'static str,
    /// The kind of input that shows it.
    needs: &'static str,
    description: &'static [&'static str],
    samples: &'static [&'static str],
    program: &'static str,
}

const fn mistake(
    name: &'static str,
    needs: &'static str,
    description: &'static [&'static str],
) -> Mistake {
    Mistake { name, needs, description, samples: &[], program: MISTAKEN }
}

const MISTAKES: [Mistake; 18] = [
    mistake(
        "wide-grid",
        "one count large, the other tiny",
        &["N M / N lines: G /  / 1 <= N, M <= 2e5 / N*M <= 2e5 / G in \".#\" / |G| = M"],
    ),
    mistake("bit-mask", "a middle size", &[LIST]),
    mistake("closest-pair", "a narrow band of large values", &["N / A_1 ... A_N /  / 2 <= N <= 2e5 / 1 <= A <= 1e18"]),
    mistake("short-range", "a short range far from 0", &["l r /  / 1 <= l <= r <= 1e18"]),
    mistake("majority", "letters of uneven weights", &["S /  / S in a-z / 30 <= |S| <= 1e5"]),
    mistake(
        "lower-bound",
        "a value of another name",
        &["N / A_1 ... A_N / X /  / 1 <= N <= 2e5 / 1 <= A, X <= 1e9 / A is distinct"],
    ),
    mistake("one-difference", "the same word but for one letter", &["N / S / T /  / 1 <= N <= 1e5 / S, T in a-z / |S|, |T| = N"]),
    Mistake {
        samples: &["a", "maze", "snake", "puzzle", "ladder"],
        ..mistake("keyword", "a small change to the last sample", &["S /  / S in a-z / 1 <= |S| <= 100"])
    },
    mistake("quicksort", "a list that rises and falls", &[LIST]),
    mistake("parallel-edges", "edges of falling weight", &[EDGES, "2 <= N <= 1000 / 1 <= u, v <= N"]),
    mistake(
        "improving-hub",
        "a path that improves a hub",
        &[EDGES, "2 <= N <= 2e5 / (u, v) is a simple connected directed graph on N"],
    ),
    mistake(
        "wrapping-hash",
        "Thue-Morse words",
        &["N / N lines: S /  / 1 <= N <= 1e5 / S in a-z / 1 <= |S| <= 1e6 / sum |S| <= 1e6"],
    ),
    mistake("square-root", "a large square, less one", &["N /  / 1 <= N <= 2e18"]),
    mistake(
        "range-sums",
        "two counts large together",
        &["N / A_1 ... A_N / Q / Q lines: l r /  / 1 <= N, Q <= 2e5 / 1 <= A <= 1e9 / 1 <= l <= r <= N"],
    ),
    mistake(
        "equal-neighbours",
        "a slow recipe, made larger",
        &["N / A_1 ... A_N / M / B_1 ... B_M /  / 1 <= N, M <= 2e5 / 1 <= A, B <= 1e9"],
    ),
    Mistake {
        samples: &["5 / 1 2 3 2 2"],
        ..mistake("gentle-slope", "what a strict validator takes", &[LIST])
    },
    Mistake { program: "unordered.cpp", ..mistake("unordered-map", "keys that collide", &[LIST]) },
    Mistake { program: "counter.py", ..mistake("dict", "keys that collide", &[LIST]) },
];

const GENTLE: &str = "fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let heights: Vec<i64> = text.split_whitespace().skip(1).flat_map(str::parse).collect();
    assert!(heights.windows(2).all(|two| (two[0] - two[1]).abs() <= 1));
}";

pub fn wrong_programs(bench: &mut Bench) {
    for name in ["mistaken.rs", "unordered.cpp", "counter.py"] {
        bench.write(name, program(name));
    }
    bench.run("rustc", &["--edition=2021", "-O", "mistaken.rs"]);
    bench.write("gentle-slope/validator.rs", GENTLE);
    let only = std::env::var("MISTAKE").unwrap_or_default();
    for mistake in MISTAKES.iter().filter(|mistake| mistake.name.contains(&only)) {
        mistake.write_folder(bench);
        let seeds = if is_smoke_run() { 1 } else { SEEDS };
        let mut cases: Vec<usize> =
            (1..=seeds).map(|seed| mistake.cases_to_catch(bench, seed)).collect();
        cases.sort_unstable();
        let caught = cases.iter().filter(|&&cases| cases < usize::MAX).count();
        let work = format!("{}: {}, {caught} of {seeds}", mistake.name, mistake.needs);
        bench.report(&work, cases[seeds / 2].min(2 * MOST_CASES) as f64, Under(MOST_CASES as f64));
    }
}

impl Mistake {
    fn is_hacked(&self) -> bool {
        self.program != MISTAKEN
    }

    fn write_folder(&self, bench: &Bench) {
        let name = self.name;
        bench.write(
            &format!("{name}/input.format"),
            self.description.join(" / ").replace(" / ", "\n"),
        );
        bench.write(&format!("{name}/correct.rs"), program("mistaken.rs"));
        let site = if self.is_hacked() { "codeforces.com" } else { "atcoder.jp" };
        bench.write(
            &format!("{name}/metadata.yaml"),
            format!("timeLimitMs: 500\nexternalLink: https://{site}"),
        );
        for (index, sample) in self.samples.iter().enumerate() {
            bench.write(&format!("{name}/{index}.in"), sample.replace(" / ", "\n"));
        }
    }

    /// `usize::MAX` where it is not caught. Colliding keys come after all other cases, however many.
    fn cases_to_catch(&self, bench: &Bench, seed: usize) -> usize {
        let runs = if is_smoke_run() || self.is_hacked() { 5 } else { MOST_CASES };
        let line = format!("stress ./{} --seed {seed} --runs {runs} {}", self.name, self.program);
        let mut command = bench.command(JUDGE, &line.split(' ').collect::<Vec<_>>());
        command.env("PROBLEM", self.name).stdout(Stdio::piped()).stderr(Stdio::null());
        let mut judge = command.spawn().unwrap();
        let mut lines = BufReader::new(judge.stdout.take().unwrap()).lines().map(Result::unwrap);
        let news = lines.find(|line| line.contains(" on case ") || line.starts_with("No "));
        // Shrinking is not what is measured.
        judge.kill().unwrap();
        judge.wait().unwrap();
        let news = news.unwrap_or_else(|| panic!("{line} said nothing of its search"));
        match news.split(' ').collect::<Vec<_>>()[..] {
            ["WA" | "TLE", "on", "case", number, ..] => number.parse().unwrap(),
            ["No", "failure", ..] => usize::MAX,
            _ => panic!("{line}: {news}"),
        }
    }
}
