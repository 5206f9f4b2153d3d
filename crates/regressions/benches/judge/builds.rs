//! The wait for a compiler, and what the cache saves of it.

use crate::bench::{program, scaled, Bench, Target::Under};
use regressions::process::run;
use regressions::timing::least_seconds;
use regressions::{read, workspace};

pub fn cpp_file(bench: &mut Bench) {
    const TEST: &str = "test boj-1 a.cpp --cases one";
    bench.write("one/1.in", "1 2");
    bench.write("one/1.out", "3");
    let mut edits = 0;
    let mut edit = || {
        edits += 1;
        bench.write("a.cpp", format!("{}// {edits}", program("sum.cpp")));
        bench.judge(TEST);
    };
    // The second build has the header precompiled in the background.
    let [first] = least_seconds(1, [&mut edit]);
    let [second] = least_seconds(1, [&mut edit]);
    wait_for_the_header(bench);
    let [edited, unchanged, bare] = least_seconds(
        5,
        [&mut edit, &mut || bench.judge(TEST), &mut || bench.run("g++", &["-O2", "a.cpp"])],
    );
    bench.report("test of an unchanged C++ file, over g++ -O2", unchanged / bare, Under(0.05));
    bench.report("its second build ever, over the first", second / first, Under(1.3));
    bench.report("test after a later edit, over g++ -O2", edited / bare, Under(0.5));
    compile_error(bench);
}

fn wait_for_the_header(bench: &Bench) {
    let is_there = || {
        let mut files = bench.path("cache/ladders-and-mazes-judge").read_dir().unwrap().flatten();
        files.any(|file| file.path().extension().is_some_and(|ending| ending == "gch"))
    };
    let mut looks =
        (0..1200).inspect(|_| std::thread::sleep(std::time::Duration::from_millis(100)));
    assert!(looks.any(|_| is_there()), "the header was never precompiled");
}

fn compile_error(bench: &mut Bench) {
    bench.write("typo.cpp", program("sum.cpp").replace("(number)", "(numbr)"));
    let mut test = || _ = bench.ask("test boj-1 typo.cpp --cases one").expect(1, &["numbr"]);
    let mut compile = || _ = run(&mut bench.command("g++", &["-O2", "typo.cpp"])).expect(1, &[]);
    let [tested, bare] = least_seconds(3, [&mut test, &mut compile]);
    bench.report("the same with a compile error", tested / bare, Under(2.0));
}

pub fn problem_folder(bench: &mut Bench) {
    const PARTS: [&str; 3] = ["folder/generator.cpp", "folder/validator.cpp", "folder/checker.cpp"];
    for name in PARTS.into_iter().chain(["folder/kit.h"]) {
        bench.write(name, program(name));
    }
    bench.write("folder/correct.py", "print(input())");
    let mut first_case = || bench.judge("stress ./folder --runs 1 -- cat");
    let mut compile_in_turn = || {
        for part in PARTS {
            bench.run("g++", &["-O2", part]);
        }
    };
    let [first, second, in_turn] =
        least_seconds(1, [&mut first_case.clone(), &mut first_case, &mut compile_in_turn]);
    let work = "first case on a new folder, over g++ -O2 of its parts";
    bench.report(work, first / in_turn, Under(0.7));
    bench.report("the same the second time, in seconds", second, Under(0.3));
}

pub fn many_problems(bench: &mut Bench) {
    let source = read(workspace().solution("boj-16954"));
    bench.write("Cargo.toml", "");
    for number in 0..scaled(200) {
        bench.write(&format!("crates/p-{number}/src/main.rs"), format!("{source}// {number}"));
        for sample in 1..=3 {
            for file in [format!("sample-{sample}.in"), format!("sample-{sample}.out")] {
                let content = read(format!("samples/boj-16954/{file}"));
                bench.write(&format!("samples/p-{number}/{file}"), content);
            }
        }
    }
    let [seconds] = least_seconds(3, [&mut || bench.judge("test")]);
    bench.report("test of 200 unchanged problems, in seconds", seconds, Under(3.0));
}
