//! Interactive problems: who is to blame, what a report shows, and what is left behind.

use crate::support::*;
use regressions::process::Outcome;
use regressions::{read, template};

/// An interactor that obeys the lines of its case, and accepts when they are done.
const SCRIPTED: &str = r#"
use std::io::{BufWriter, Write};

fn hear(wanted: &str) {
    let heard = std::io::stdin().lines().next().map_or("nothing".into(), Result::unwrap);
    if heard != wanted {
        eprintln!("wanted {wanted}, heard {heard}");
        std::process::exit(1);
    }
}

fn main() {
    let files: Vec<String> = std::env::args().skip(1).collect();
    let mut buffered = BufWriter::new(std::io::stdout());
    for order in std::fs::read_to_string(&files[0]).unwrap().lines() {
        let (verb, text) = order.split_once(' ').unwrap_or((order, ""));
        let number = || text.parse::<u64>().unwrap();
        match verb {
            "say" => println!("{text}"),
            "buffer" => buffered.write_all(format!("{text}\n").as_bytes()).unwrap(),
            "hear" => hear(text),
            "hear-answer" => hear(std::fs::read_to_string(&files[2]).unwrap().trim()),
            "answer" => (0..number()).for_each(|question| {
                hear(&question.to_string());
                println!("ok");
            }),
            "write" => std::fs::write(&files[1], text).unwrap(),
            "exit" => std::process::exit(number() as i32),
            "nap" => std::thread::sleep(std::time::Duration::from_millis(number())),
            "allocate" => drop(std::hint::black_box(vec![1u8; (number() as usize) << 20].leak())),
            "await-end" => drop(std::io::read_to_string(std::io::stdin())),
            "babble" => loop { println!("more") },
            _ => panic!("no such order"),
        }
    }
}"#;

/// Wine has only the clock, and takes a while to start a process.
const LIMIT: &str = if cfg!(windows) { "5" } else { "0.5" };

/// A desk with the problem `./talk`, whose one case is these orders. `/` ends each of them.
fn scripted(orders: &str) -> Desk {
    let desk = Desk::new();
    desk.write("talk/interactor.rs", SCRIPTED);
    desk.write("talk/1.in", lines(orders));
    desk
}

/// Tests a program that obeys these orders, with one job.
fn test(desk: &Desk, flags: &[&str], orders: &str) -> Outcome {
    let limit: &[&str] =
        if flags.contains(&"--time-limit") { &[] } else { &["--time-limit", LIMIT] };
    let orders: Vec<&str> = orders.split('/').collect();
    desk.judge(
        &[&["test", "./talk", "--jobs", "1"], limit, flags, &["--", MISBEHAVE], &orders].concat(),
    )
}

#[test]
fn whoever_goes_wrong_first_is_to_blame() {
    let rows: [(&str, &str, i32, &[&str]); 11] = [
        ("say 3/hear 4", "read/print 4", 0, &["1 of 1 case passed", "!reference"]),
        ("say 3/hear 4", "read/print 5", 1, &["WA", "wanted 4, heard 5", "< 3 > 5"]),
        ("hear 4", "exit 0", 1, &["WA", "heard nothing", "(nothing)"]),
        ("hear 4/exit 2", "print 4/read", 1, &["WA", "the interactor says no"]),
        // It refuses first, and so outranks what follows.
        ("hear 4", "print 5/read/exit 7", 1, &["1 WA"]),
        ("hear 4", "print 5/spin", 1, &["1 WA"]),
        // It refuses only because the program is gone.
        ("hear 4", "exit 7", 1, &["1 RE", "exit code 7"]),
        ("hear 4", "spin", 1, &["1 TLE"]),
        // Its yes does not excuse what follows, and neither side dies of a closed pipe.
        ("hear 4", "print 4/read/exit 7", 1, &["1 RE"]),
        ("hear 4", "print 4/read/print 5", 0, &[]),
        ("await-end/say late", "exit 0", 0, &[]),
    ];
    each(rows, |(interactor, program, status, phrases)| {
        test(&scripted(interactor), &[], program).expect(status, phrases);
    });
}

#[test]
fn an_interactor_that_fails_gives_no_verdict() {
    let rows: [(&str, &str, &[&str]); 3] = [
        ("hear 4/crash", "print 4/read", &["no such order", "> 4"]),
        ("exit 3", "read", &["exit code 3"]),
        ("await-end/crash", "exit 7", &["the program had failed too (RE"]),
    ];
    each(rows, |(interactor, program, phrases)| {
        let outcome = test(&scripted(interactor), &[], program).expect(2, phrases);
        outcome.expect(2, &["not judged", "the interactor failed"]);
    });
    let desk = scripted("say 1");
    desk.write("talk/interactor.rs", "fn main() { oops }");
    test(&desk, &[], "read").expect(2, &["the interactor", "does not compile"]);
}

#[test]
fn a_checker_reads_what_the_interactor_wrote_and_an_answer_is_passed_on() {
    let same = r#"let file = |at| std::fs::read(std::env::args().nth(at).unwrap()).unwrap();
        std::process::exit(i32::from(file(2) != file(3)))"#;
    each([("write 4", 0), ("write 5", 1)], |(order, status)| {
        let desk = scripted(&format!("hear-answer/{order}"));
        desk.write("talk/1.out", "4");
        test(&desk, &[], "print 4").expect(0, &[]);
        desk.program("talk/checker.rs", same);
        test(&desk, &[], "print 4").expect(status, &[]);
    });
}

#[test]
fn a_long_dialogue_is_judged_whole_and_shown_with_its_middle_cut() {
    let desk = scripted("answer 6000/hear end");
    let roomy = &["--time-limit", "60"];
    test(&desk, roomy, "ask 6000/print end").expect(0, &[]);
    let shown = ["> 0 < ok > 1", "(11977 lines left out)", "> 5999 < ok > fin", "heard fin"];
    test(&desk, roomy, "ask 6000/print fin").expect(1, &shown);
}

#[test]
#[cfg(unix)] // Wine has no CPU time, so there the interactor's time counts too.
fn only_the_programs_own_time_and_memory_count() {
    let desk = scripted("allocate 200/nap 1000/say 1/hear 2");
    let tight = &["--time-limit", "0.1", "--memory-limit", "32"];
    test(&desk, tight, "read/print 2").expect(0, &[]);
    test(&scripted("hear 2"), &["--memory-limit", "32"], "allocate 80").expect(1, &["MLE"]);
}

#[test]
#[cfg(target_os = "linux")]
fn waiting_for_each_other_is_told_from_sleeping() {
    // With no look for it, these would run into the test's own end.
    let endless = &["--time-limit", "10000"];
    test(&scripted("say 1/hear 2"), endless, "read/read")
        .expect(1, &["TLE", "each waiting", "< 1"]);
    test(&scripted("await-end/babble"), endless, "exit 0").expect(2, &["did not end"]);
    test(&scripted("hear 2"), endless, "nap 700/print 2").expect(0, &[]);
    test(&scripted("hear 2"), &["--time-limit", "0.5"], "sleep")
        .expect(1, &["TLE", "is it sleeping"]);
}

#[test]
fn a_missing_flush_is_named_on_the_side_that_lacks_it() {
    let asking = |then: &str| {
        format!(
            r#"use std::io::Write;
            fn main() {{
                let mut out = std::io::BufWriter::new(std::io::stdout());
                {then}
                std::io::stdin().lines().next();
            }}"#
        )
    };
    let rows = [
        ("hear 4/say 1", r#"writeln!(out, "4").unwrap();"#, 1, "a.rs: a flush is missing"),
        ("hear 4/say 1", "out.flush().unwrap();", 1, "!a flush is missing"),
        ("buffer 1/hear 4", "out.flush().unwrap();", 2, "so it lacks a flush"),
    ];
    each(rows, |(interactor, then, status, phrase)| {
        let desk = scripted(interactor);
        desk.write("a.rs", asking(then));
        desk.judge(&["test", "./talk", "a.rs", "--time-limit", LIMIT]).expect(status, &[phrase]);
    });
}

#[test]
#[cfg(target_os = "linux")]
#[ignore = "needs gcc, g++, python3, a JDK, Go and Node"]
fn a_missing_flush_is_named_in_each_language() {
    let java = |writer: &str, print: &str| {
        format!(
            "import java.io.*; public class Main {{ public static void main(String[] a) throws Exception {{
                var out = new {writer}; {print}; System.in.read(); }} }}"
        )
    };
    let named = "a flush is missing";
    let rows = [
        ("a.c", "#include <stdio.h>\nint main() { puts(\"4\"); getchar(); }".into(), named),
        (
            "a.cpp",
            "#include <iostream>\nint main() { std::ios::sync_with_stdio(0); std::cin.tie(0);
                int x = 4; std::cout << x << '\\n'; std::cin >> x; }"
                .into(),
            named,
        ),
        ("a.py", "import sys\nprint(4)\nsys.stdin.readline()".into(), named),
        (
            "Main.java",
            java("BufferedWriter(new OutputStreamWriter(System.out))", r#"out.write("4\n")"#),
            named,
        ),
        ("Main.java", java("PrintWriter(System.out)", "out.println(4)"), named),
        (
            "a.go",
            "package main\nimport (\"bufio\"; \"fmt\"; \"os\")\n\
            func main() { x := 4; fmt.Fprintln(bufio.NewWriter(os.Stdout), x); fmt.Scan(&x) }"
                .into(),
            named,
        ),
        ("a.js", "process.stdin.on('data', () => console.log(4))".into(), "!a flush is missing"),
    ];
    each(rows, |(name, source, phrase)| {
        let desk = scripted("hear 4/say 1");
        desk.write(name, source);
        let outcome = desk.judge(&["test", "./talk", name, "--time-limit", "10000"]);
        outcome.expect(1, &["each waiting", phrase]);
    });
}

/// The example problem, as `./guess`.
fn guessing() -> Desk {
    let desk = Desk::new();
    for name in ["interactor.rs", "input.format", "sample_1.in", "halving.rs"] {
        desk.write(&format!("guess/{name}"), read(format!("crates/judge/examples/guess/{name}")));
    }
    desk
}

const HALVING: &str = r#"
    let mut low = 1;
    let mut high = 1000;
    loop {
        let guess = (low + high) / 2;
        output.number(guess, b'\n');
        match input.word()? {
            "lower" => high = guess - 1,
            "higher" => low = guess + 1,
            _ => return Ok(()),
        }
    }"#;

#[test]
fn a_description_is_all_that_a_search_needs_and_the_template_needs_no_flush() {
    let desk = guessing();
    desk.write("right.rs", template::solving(HALVING));
    let stress =
        |program| desk.ask(&format!("stress ./guess {program} --seed 1 --runs 20 --time-limit 20"));
    stress("right.rs").expect(0, &["No failure", "!reference", "!compared"]);
    stress("guess/halving.rs").expect(1, &["WA", "Input: 2 Dialogue", "2 was not guessed"]);
    desk.ask("add ./guess --last").expect(0, &["found-1.in"]);
    desk.ask_in(".", "add ./guess", "1000\n").expect(0, &["Saved", "!.out"]);
    desk.ask("test ./guess guess/halving.rs --time-limit 20").expect(1, &["1 of 3 cases passed"]);
}

#[test]
fn run_talks_to_the_interactor_only_if_it_is_given_a_case() {
    let desk = guessing();
    desk.write("two.txt", "2");
    let run = |rest| {
        desk.ask_in(
            ".",
            &format!("run ./guess guess/halving.rs --time-limit 20{rest}"),
            "correct\n",
        )
    };
    run(" --case sample_1").expect(0, &["> 500 < lower", "> 300 < correct", "AC"]);
    run(" --input two.txt").expect(1, &["WA: the interactor says: 2 was not guessed"]);
    assert_eq!(run("").expect(0, &["!AC"]).stdout.trim_end(), "500");
}

#[test]
fn a_crate_is_judged_with_the_others_once_it_has_an_interactor() {
    let source =
        format!("//! Limits: 20 s, 256 MB.\n//! Interactive: yes.\n{}", template::solving(HALVING));
    let desk = Desk::with_problem("guess-1", &source);
    desk.write("samples/guess-1/1.in", "7");
    desk.ask("test").expect(2, &["has no problems"]);
    desk.ask("test guess-1").expect(2, &["has no interactor", "--interactor"]);
    desk.ask("list guess").expect(0, &["interactor"]);
    desk.write(
        "crates/guess-1/judge/interactor.rs",
        read("crates/judge/examples/guess/interactor.rs"),
    );
    desk.ask("test").expect(0, &["1 of 1 problem passed"]);
}

#[test]
#[cfg(unix)]
#[ignore = "needs python3"]
fn the_manuals_interactor_works() {
    let manual = read("crates/judge/README.md");
    let section = manual.split_once("## The problem is interactive").unwrap().1;
    let code = section.split_once("```python\n").unwrap().1.split_once("```").unwrap().0;
    let desk = guessing();
    desk.write("talker.py", code);
    let ask = |words: &[&str]| {
        desk.judge(&[&["test", "./guess", "--interactor", "talker.py"], words].concat())
    };
    ask(&["guess/halving.rs"]).expect(0, &[]);
    ask(&["--", MISBEHAVE, "print what", "read"]).expect(1, &["WA"]);
    ask(&["--", MISBEHAVE, "ask 11"]).expect(1, &["WA"]);
    ask(&["--", MISBEHAVE, "exit 7"]).expect(1, &["RE"]);
}

#[test]
#[cfg(target_os = "linux")]
fn nothing_outlives_a_dialogue_or_ctrl_c() {
    use std::os::unix::process::CommandExt;
    const SIGINT: i32 = 2;
    for is_interrupted in [false, true] {
        let desk = scripted(if is_interrupted { "nap 60000" } else { "await-end" });
        let ids = desk.home().join("ids");
        let daemon = format!("daemon {}", ids.display());
        let last = if is_interrupted { "read" } else { "exit 0" };
        let mut command = desk.command(JUDGE, &["test", "./talk", "--", MISBEHAVE, &daemon, last]);
        let mut judge =
            command.process_group(0).stdout(std::process::Stdio::null()).spawn().unwrap();
        if is_interrupted {
            wait_until(|| ids.metadata().is_ok_and(|about| about.len() > 0));
            signal_group(SIGINT, judge.id());
        }
        assert_eq!(judge.wait().unwrap().success(), !is_interrupted);
        assert!(!read(&ids).lines().any(is_alive));
        let commands = std::fs::read_dir("/proc").unwrap().flatten();
        let mut programs = commands.filter_map(|entry| entry.path().join("exe").read_link().ok());
        assert!(!programs.any(|path| path.starts_with(desk.temporary())));
        assert_eq!(names_in(&desk.temporary()), [""; 0]);
    }
}
