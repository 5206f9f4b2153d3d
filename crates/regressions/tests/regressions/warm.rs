//! Warm runs of Python and the JVM. They must show in a search's speed, and in nothing else.
//!
//! Each program adds up a list. It first notes in a log how it was started: `w` for warm, or `o`.

#![cfg(target_os = "linux")]

use crate::support::forms::broken;
use crate::support::*;
use regressions::process::{run, Outcome};
use std::os::unix::process::CommandExt;
use std::process::{Command, Stdio};

const RUNS: usize = 40;

/// It leaves `WARM`, and `SO_FAR` for the number of earlier runs.
const PYTHON_LOG: &str = r#"
import os, sys
WARM = sys._getframe().f_back is not None
with open(os.environ["LOG"], "a") as log:
    SO_FAR = log.tell()
    log.write("ow"[WARM])
"#;

/// The same as static fields.
const JAVA_LOG: &str = r#"
    static final boolean WARM = Main.class.getClassLoader() != ClassLoader.getSystemClassLoader();
    static final long SO_FAR = new File(System.getenv("LOG")).length();
    static {
        try (Writer log = new FileWriter(System.getenv("LOG"), true)) { log.write(WARM ? "w" : "o"); }
        catch (IOException failure) { throw new Error(failure); }
    }
    static long sum(InputStream stream) {
        Scanner words = new Scanner(stream);
        long sum = 0;
        for (int left = words.nextInt(); left > 0; left--) sum += words.nextInt();
        return sum;
    }
"#;

const READ_AND_SUM: &str = "input(); total = sum(map(int, input().split()))";

fn python(body: &str) -> String {
    format!("{PYTHON_LOG}{}\n", body.replace("SUM", READ_AND_SUM))
}

fn java(body: &str) -> String {
    format!(
        "import java.io.*; import java.util.*;
        public class Main {{ {JAVA_LOG} static long kept;
            public static void main(String[] arguments) throws Exception {{ {body} }} }}"
    )
}

/// With the problem `sum`, and a program in this file.
fn desk_with(file: &str, source: &str) -> Desk {
    let desk = Desk::new();
    desk.write("sum/input.format", broken("N / A_1 ... A_N /  / 1 <= N <= 8 / 1 <= A <= 1000"));
    desk.program("sum/correct.rs", r#"println!("{}", numbers[1..].iter().sum::<i64>())"#);
    desk.write(file, source);
    desk.write("log", "");
    desk
}

fn command(desk: &Desk, line: &str) -> Command {
    let mut command = desk.command(JUDGE, &line.split(' ').collect::<Vec<_>>());
    command.env("LOG", desk.home().join("log"));
    command
}

fn stress(desk: &Desk, rest: &str) -> Outcome {
    run(&mut command(desk, &format!("stress ./sum --seed 1 --time-limit 4 {rest}")))
}

fn warm_runs(desk: &Desk) -> usize {
    desk.read("log").matches('w').count()
}

/// Each output is compared with the reference's, and a wrong one would end the warm runs.
fn assert_right_and_warm(file: &str, source: &str, flags: &str) {
    let desk = desk_with(file, source);
    stress(&desk, &format!("{file} --runs {RUNS}{flags}")).expect(0, &["No failure in 40 cases"]);
    assert!(warm_runs(&desk) >= RUNS / 2, "{}\n{source}", desk.read("log"));
}

const PYTHON_HABITS: [&str; 13] = [
    "print(sum(map(int, sys.stdin.buffer.read().split()[1:])))",
    "print(sum(map(int, open(0).read().split()[1:])))",
    "print(sum(map(int, open('/dev/stdin').read().split()[1:])))",
    "os.write(1, b'%d' % sum(map(int, os.read(0, os.fstat(0).st_size).split()[1:])))",
    "SUM\nprint(total)\nexit()\nprint(0)",
    "SUM\nprint(total, flush=True)\nos._exit(0)",
    "import atexit\nSUM\natexit.register(print, total)",
    "import threading, time\nsys.setrecursionlimit(10**6)\nthreading.stack_size(64 << 20)\n\
     def deep(n): return deep(n - 1) + 1 if n else 0\n\
     def main():\n SUM; time.sleep(0.005); print(total + deep(5000) - 5000)\n\
     threading.Thread(target=main).start()",
    // No two runs may draw the same number.
    "import random\nSUM\nopen(os.environ['LOG'] + str(random.random()), 'x')\nprint(total)",
    "SUM\nout = open(1, 'w')\nout.write(str(total))",
    "if __name__ == '__main__' and len(sys.argv) == 1:\n import __main__\n SUM\n print(__main__.total)",
    // Nothing of an earlier run is left: not its state, its files, nor the input that it did not read.
    "import math\nassert not os.listdir() and not hasattr(math, 'seen')\nmath.seen = open('left', 'w')\nSUM\nprint(total)",
    "count = int(os.read(0, 2))\nprint(sum(map(int, os.pread(0, 99, 2).split())))",
];

#[test]
#[ignore = "needs python3"]
fn what_people_write_in_python_is_right_and_warm() {
    each(PYTHON_HABITS, |body| assert_right_and_warm("a.py", &python(body), ""));
}

#[test]
#[ignore = "needs pypy3"]
fn the_same_under_pypy() {
    each(PYTHON_HABITS, |body| assert_right_and_warm("a.py", &python(body), " --language pypy"));
}

#[test]
#[ignore = "needs javac and java"]
fn what_people_write_in_java_is_right_and_warm() {
    let habits = [
        "kept += sum(System.in); System.out.println(kept);",
        "System.out.println(sum(System.in)); System.exit(0); System.out.println(0);",
        "try { System.out.print(sum(System.in)); System.exit(0); } catch (Throwable any) { System.out.print(0); }",
        "Writer out = new OutputStreamWriter(new FileOutputStream(FileDescriptor.out));
         out.write(sum(new FileInputStream(FileDescriptor.in)) + \"\"); out.close();",
        "System.out.println(sum(System.in)); System.in.close(); System.out.close();",
        "new Thread(null, () -> { try { Thread.sleep(5); } catch (Exception never) {}
             System.out.println(sum(System.in)); }, \"\", 1 << 26).start();",
        "if (new File(\".\").list().length > 0 || System.getProperty(\"seen\") != null) throw new Error();
         new File(\"left\").createNewFile(); System.setProperty(\"seen\", \"\");
         System.out.println(sum(System.in)); System.setOut(null); System.setIn(null);",
    ];
    each(habits, |body| assert_right_and_warm("Main.java", &java(body), ""));
}

#[test]
#[ignore = "needs kotlinc"]
fn kotlin_is_warm_too() {
    let source = r#"
        class Mark
        var kept = 0
        fun main() {
            val isWarm = Mark::class.java.classLoader != ClassLoader.getSystemClassLoader()
            java.io.File(System.getenv("LOG")).appendText(if (isWarm) "w" else "o")
            readLine()
            kept += readLine()!!.split(" ").map { it.toInt() }.sum()
            println(kept)
            kotlin.system.exitProcess(0)
        }"#;
    assert_right_and_warm("a.kt", source, "");
}

/// The program goes wrong for a list of 7, but only once warm runs have begun.
fn assert_caught(file: &str, source: &str, verdict: &str) {
    let desk = desk_with(file, source);
    let line =
        format!("stress ./sum {file} --seed 1 --runs 300 --time-limit 1.5 --memory-limit 64");
    run(&mut command(&desk, &line)).expect(1, &[&format!("{verdict} on case")]);
    let log = desk.read("log");
    assert!(log.contains('w'), "{log}\n{source}");
}

#[test]
#[ignore = "needs python3"]
fn a_warm_python_excuses_no_failure() {
    let faults = [
        ("print(total + 1); exit()", "WA"),
        ("print(total); os._exit(0)", "WA"),
        ("print(total); sys.exit(3)", "RE"),
        ("print(total); 1 // 0", "RE"),
        ("print(total, flush=True); os.abort()", "RE"),
        ("while True: pass", "TLE"),
        ("while True: print('x' * 99999)", "OLE"),
        ("held = b'x' * (100 << 20)", "MLE"),
    ];
    each(faults, |(fault, verdict)| {
        let body = format!("count = int(input())\ntotal = sum(map(int, input().split()))\nif count == 7 and SO_FAR > 12:\n {fault}\nprint(total)");
        assert_caught("a.py", &python(&body), verdict);
    });
}

#[test]
#[ignore = "needs javac and java"]
fn a_warm_jvm_excuses_no_failure() {
    let faults = [
        ("try { out.print(total); System.exit(0); } finally { out.flush(); }", "WA"),
        ("Thread late = new Thread(() -> { try { Thread.sleep(100); } catch (Exception never) {} out.print(total); out.flush(); });
          late.setDaemon(true); late.start(); return;", "WA"),
        ("System.out.println(total); System.exit(3);", "RE"),
        ("System.out.println(total); throw new IllegalStateException();", "RE"),
        ("while (true) kept++;", "TLE"),
    ];
    each(faults, |(fault, verdict)| {
        let body = format!(
            "System.in.mark(9); int count = System.in.read() - '0'; System.in.reset();
            long total = sum(System.in); PrintWriter out = new PrintWriter(System.out);
            if (count == 7 && SO_FAR > 12) {{ {fault} }} System.out.println(total);"
        );
        assert_caught("Main.java", &java(&body), verdict);
    });
}

#[test]
#[ignore = "needs python3"]
fn a_failure_in_a_warm_run_alone_is_no_verdict_and_ends_the_warm_runs() {
    const AS_THE_PROGRAM: &str = "a.py";
    const AS_THE_REFERENCE: &str = "sum/correct.rs --reference a.py";
    let faults = [
        ("print(total + LATE)", AS_THE_PROGRAM),
        ("print(total + LATE)", AS_THE_REFERENCE),
        ("print(total); assert not LATE", AS_THE_PROGRAM),
        ("print(total); assert not LATE", AS_THE_REFERENCE),
        ("print(total + LATE, ' ' * SO_FAR)", AS_THE_PROGRAM),
    ];
    each(faults, |(fault, line)| {
        let desk =
            desk_with("a.py", &python(&format!("SUM\nLATE = WARM and SO_FAR > 12\n{fault}")));
        stress(&desk, &format!("{line} --runs {RUNS} --jobs 1"))
            .expect(0, &["No failure in 40 cases"]);
        let log = desk.read("log");
        assert_eq!(log[13..].matches('w').count(), 1, "{fault}: {log}");
    });
}

#[test]
#[ignore = "needs python3"]
fn a_share_of_the_runs_stays_ordinary() {
    let desk = desk_with("a.py", &python("SUM\nprint(total + (not WARM and SO_FAR > 20))"));
    stress(&desk, "a.py --runs 150").expect(1, &["WA"]);
}

#[test]
#[ignore = "needs python3"]
fn stored_cases_and_large_inputs_are_never_warm() {
    let body = "text = sys.stdin.read()\nif WARM and len(text) > 20000: open(os.environ['LOG'], 'a').write('!')\n\
        print(sum(map(int, text.split()[1:])))";
    let desk = desk_with("a.py", &python(body));
    desk.write("sum/input.format", broken("N / A_1 ... A_N /  / 1 <= N <= 20000 / 1 <= A <= 1000"));
    for number in 1..=10 {
        desk.write(&format!("sum/{number}.in"), format!("1\n{number}\n"));
    }
    run(&mut command(&desk, "test ./sum a.py --reference a.py")).expect(0, &[]);
    assert_eq!(warm_runs(&desk), 0);
    desk.write("log", "");
    stress(&desk, "a.py --runs 30").expect(0, &["N = 20000"]);
    let log = desk.read("log");
    assert!(log.starts_with(&"o".repeat(10)) && log.contains('w') && !log.contains('!'), "{log}");
}

#[test]
#[ignore = "needs python3"]
fn a_problems_parts_are_warm_too() {
    let parts = [
        ("generator", "import random\nprint(1)\nprint(random.randint(1, 1000))"),
        ("validator", "assert int(input()) != 5"),
        ("reference", "SUM\nprint(total)"),
        ("checker", "sys.exit(open(sys.argv[2]).read() != open(sys.argv[3]).read())"),
    ];
    each(parts, |(part, body)| {
        let desk = desk_with("part.py", &python(body));
        stress(&desk, &format!("sum/correct.rs --{part} part.py --runs {RUNS}"))
            .expect(0, &["No failure"]);
        assert!(warm_runs(&desk) >= RUNS / 2, "{part}: {}", desk.read("log"));
    });
}

#[test]
#[ignore = "needs python3"]
fn a_program_that_starts_processes_or_is_always_slow_gets_ordinary_runs() {
    for (body, most_warm) in [("import subprocess", 0), ("import time\nif WARM: time.sleep(9)", 5)]
    {
        let desk = desk_with("a.py", &python(&format!("{body}\nSUM\nprint(total)")));
        stress(&desk, "a.py --runs 20").expect(0, &["No failure in 20 cases"]);
        assert!(warm_runs(&desk) <= most_warm, "{}", desk.read("log"));
    }
}

#[test]
#[ignore = "needs python3"]
fn no_host_survives_ctrl_c_or_a_killed_judge() {
    let body = "if WARM:\n with open(os.environ['LOG'] + '-ids', 'a') as ids: print(os.getppid(), os.getpid(), file=ids)\n\
        while WARM and SO_FAR > 12: pass\nSUM\nprint(total)";
    for signal in [2, 9] {
        let desk = desk_with("a.py", &python(body));
        let mut search = command(&desk, "stress ./sum a.py --seconds 99 --time-limit 4");
        let mut judge = search.process_group(0).stdout(Stdio::null()).spawn().unwrap();
        wait_until(|| desk.read("log").len() > 13);
        signal_group(signal, judge.id());
        judge.wait().unwrap();
        let is_all_gone = || desk.read("log-ids").split_whitespace().all(|id| !is_alive(id));
        match signal {
            2 => assert!(is_all_gone()),
            _ => wait_until(is_all_gone),
        }
    }
}
