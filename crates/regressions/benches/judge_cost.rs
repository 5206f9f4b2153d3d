//! Times `judge test` against a bare shell loop over the same 300 cases, side by side.

use judge::scratch::Scratch;
use regressions::process::{compile, run};
use regressions::{read, workspace, write};
use std::process::Command;
use std::time::Instant;

const MOST_TIMES_THE_LOOP: f64 = 3.0;

fn main() {
    // As with criterion, `--test` only shows that the benchmark runs.
    let is_smoke_run = std::env::args().any(|argument| argument == "--test");
    let rounds = if is_smoke_run { 1 } else { 9 };
    for rules in judge::problems::ALL {
        let (id, scratch) = (rules.id(), Scratch::new().unwrap());
        let folder = scratch.path();
        compile("rustc", &["--edition=2021", "-O"], &read(workspace().solution(id)), folder)
            .expect(0, &[]);
        for seed in 0..300 {
            let case = rules.generate(seed).1;
            write(folder.join(format!("cases/{seed}.in")), case.input);
            write(folder.join(format!("cases/{seed}.out")), case.answer);
        }
        let seconds = |program: &str, arguments: &[&str]| {
            let started = Instant::now();
            // Cargo's library path would slow every start, and so flatter the ratio.
            run(Command::new(program)
                .args(arguments)
                .current_dir(folder)
                .env_remove("LD_LIBRARY_PATH"))
            .expect(0, &[]);
            started.elapsed().as_secs_f64()
        };
        let ratios = (0..rounds).map(|_| {
            seconds(
                env!("CARGO_BIN_EXE_judge-under-test"),
                &["test", id, "--cases", "cases", "--", "./Main"],
            ) / seconds(
                "bash",
                &["-c", r#"for case in cases/*.in; do ./Main <"$case" >/dev/null; done"#],
            )
        });
        let mut ratios: Vec<f64> = ratios.collect();
        ratios.sort_by(f64::total_cmp);
        let median = ratios[rounds / 2];
        println!(
            "{id:<10} {median:.2} times the shell loop ({:.2} to {:.2})",
            ratios[0],
            ratios[rounds - 1]
        );
        assert!(is_smoke_run || median <= MOST_TIMES_THE_LOOP);
    }
}
