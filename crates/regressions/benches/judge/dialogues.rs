//! A long dialogue under the judge, beside the same two programs joined by bare pipes.

use crate::bench::{program, scaled, Bench, Target};
use regressions::timing::least_seconds;
use std::process::Stdio;

const QUESTIONS: usize = 100_000;
const ROUNDS: usize = 5;

pub fn many_questions(bench: &mut Bench) {
    bench.write("talk/interactor.rs", program("answerer.rs"));
    bench.write("talk/1.in", scaled(QUESTIONS).to_string());
    bench.write("asker.rs", program("asker.rs"));
    bench.run("rustc", &["-O", "talk/interactor.rs"]);
    bench.run("rustc", &["-O", "asker.rs"]);
    let test = "test ./talk asker.rs --time-limit 60";
    bench.judge(test);
    let [judged, bare] =
        least_seconds(ROUNDS, [&mut || bench.judge(test), &mut || over_bare_pipes(bench)]);
    let work = format!("test of 100,000 questions, over two bare pipes' {bare:.2} s");
    bench.report(&work, judged / bare, Target::Under(1.5));
}

fn over_bare_pipes(bench: &Bench) {
    let mut command = bench.command("./interactor", &["talk/1.in"]);
    let mut interactor = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let mut asker = bench.command("./asker", &[]);
    asker.stdin(interactor.stdout.take().unwrap()).stdout(interactor.stdin.take().unwrap());
    assert!(asker.status().unwrap().success() && interactor.wait().unwrap().success());
}
