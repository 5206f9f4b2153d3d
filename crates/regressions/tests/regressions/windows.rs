//! Verdicts on Windows are those of the site, which is Linux. CI runs these under Wine.

#![cfg(windows)]

use crate::support::*;
use crate::verdicts::obeying;
use regressions::process::{run, Outcome};
use std::os::windows::process::CommandExt;

/// Judges a source on one case.
fn judged(id: &str, file: &str, source: &str, input: &str, answer: &str) -> Outcome {
    let desk = Desk::new();
    desk.case("1", input, answer);
    desk.write(file, source);
    let mut command =
        desk.command(JUDGE, &["test", id, file, "--cases", "cases", "--time-limit", "30"]);
    // On Wine's drive Z, there is a /dev/stdin.
    run(command.env("TMP", std::env::var_os("LOCALAPPDATA").unwrap()))
}

#[test]
fn memory_is_measured_and_limited() {
    let outcome = obeying("allocate 400/print ok", &["--memory-limit", "64", "--time-limit", "30"]);
    assert_eq!(row(&outcome, "case")[0], "MLE");
    assert!(row(&outcome, "case")[3].parse::<u32>().unwrap() > 64 << 10);
}

#[test]
fn a_flood_is_stopped_and_no_child_outlives_its_parent() {
    obeying("flood", &["--time-limit", "30"]).expect(1, &["OLE"]);
    let desk = Desk::new();
    desk.case("1", &lines("daemon ids/print ok"), "ok");
    desk.test(ROOMY, &["--time-limit", "30", "--", MISBEHAVE]).expect(0, &[]);
    // A process holds its current folder, and its output is in the temporary one.
    std::fs::remove_dir_all(desk.home()).unwrap();
    assert_eq!(names_in(&desk.temporary()), [""; 0]);
}

#[test]
fn wall_time_is_never_called_cpu_time() {
    let outcome =
        obeying("sleep", &["--time-limit", "0.5"]).expect(1, &["TLE", "wall", "!s of CPU time"]);
    assert!(outcome.stdout.contains("gives no CPU time") || outcome.stdout.contains("sleeping"));
}

#[test]
fn a_name_that_windows_refuses_is_explained() {
    let desk = Desk::new();
    for line in ["add ./d con", "add ./d NUL.txt", "add ./aux", "add prn", "new com1"] {
        desk.ask(line).expect(2, &["for a device"]);
    }
    desk.ask("add ./d a?").expect(2, &["allows no ?"]);
}

#[test]
fn cmd_takes_the_repeat_line() {
    let desk = Desk::new();
    let [judge, program] =
        ["my tools/judge.exe", "my tools/a & b.exe"].map(|name| desk.temporary().join(name));
    std::fs::create_dir(judge.parent().unwrap()).unwrap();
    std::fs::copy(JUDGE, &judge).and(std::fs::copy(TEXTBOOK, &program)).unwrap();
    let words = [
        "stress",
        "16928",
        "--time-limit",
        "30",
        "--",
        program.to_str().unwrap(),
        "boj-16928",
        "AvoidsSnakes",
    ];
    let first = run(&mut desk.command(&judge, &words)).expect(1, &[]).stdout;
    let line = first.lines().find_map(|line| line.strip_prefix("Repeat: ")).unwrap();
    assert!(!line.starts_with('"'), "PowerShell would print it: {line}");
    assert_eq!(run(desk.command("cmd", &["/c"]).raw_arg(line)).stdout, first);
}

#[test]
fn rust_gets_the_sites_stack_and_is_not_blamed_for_unix() {
    let deep = rust(
        r#"fn f(n: i64) -> i64 { let pad = std::hint::black_box([n; 30]); if n == 0 { 0 } else { f(n - 1) + 1 + pad[7] - n } } println!("{}", f(numbers[0]))"#,
    );
    judged(ROOMY, "a.rs", &deep, "200000", "200000").expect(0, &[]);
    judged(ROOMY, "a.rs", "use std::os::unix::io::FromRawFd;\nfn main() {}", "", "")
        .expect(2, &["the site's Linux has"]);
}

#[test]
#[ignore = "needs MinGW's g++"]
fn cpp_is_built_for_the_site_and_its_crashes_are_in_words() {
    let with = |top: &str, body: &str| {
        format!("#include <cstdio>\n{top}\nint main() {{ int n; scanf(\"%d\", &n);\n{body} }}")
    };
    let deep =
        "int f(int n) { volatile char pad[200]; pad[0] = 1; return n ? f(n - 1) + pad[0] : 0; }";
    let rows: [(String, i32, &[&str]); 7] = [
        (with(deep, r#"printf("%d0000", f(n) * 5);"#), 0, &["!refuse"]),
        (with("int a[9];", "a[n * 999] = 1; return a[n % 9];"), 1, &["RE", "an access violation"]),
        (with("", "return n / (n - 200000);"), 1, &["RE", "division by zero"]),
        (
            with("", r#"long sum = n; printf("%ld", sum * 50000);"#),
            1,
            &["a.cpp:4: a long is 32-bit"],
        ),
        (with("", r#"long sum = n; printf("%ld", sum);"#), 1, &["!32-bit"]),
        (with("#include <sys/mman.h>", ""), 2, &["the site's Linux has", "sys/mman.h"]),
        (with("", "oops /* 없는 이름 */;"), 1, &["CE", "a.cpp:4:", "없는 이름"]),
    ];
    each(rows, |(source, status, phrases)| {
        judged(ROOMY, "a.cpp", &source, "200000", "10000000000").expect(status, phrases);
    });
}

#[test]
#[ignore = "needs MinGW's g++"]
fn a_problems_parts_work_as_on_linux() {
    let desk = Desk::new();
    // As testlib decides which line ends to demand.
    desk.write(
        "d/validator.cpp",
        "int main() {\n#if defined(_WIN32) && !defined(FOR_LINUX)\nreturn 3;\n#endif\n}",
    );
    desk.write(
        "d/correct.cpp",
        r#"#include <cstdio>
        int main() { long n; scanf("%ld", &n); printf("%ld", n * n); }"#,
    );
    desk.ask_in(".", "explain ./d", "100000").expect(0, &["10000000000"]);
}

#[test]
#[ignore = "needs MinGW's g++, and precompiles its library"]
fn the_whole_library_is_precompiled() {
    let desk = Desk::new();
    desk.case("1", "", "1");
    for edit in 0..3 {
        desk.write(
            "a.cpp",
            format!("#include <bits/stdc++.h>\nint main() {{ std::cout << 1; }} // {edit}"),
        );
        desk.ask_in(".", "test ./cases a.cpp --time-limit 30", "").expect(0, &[]);
        if edit == 1 {
            wait_for_the_header(&desk.own_cache());
        }
    }
}

#[test]
#[ignore = "needs node and python"]
fn scripts_find_their_input_and_take_the_system_for_linux() {
    let rows = [
        ("a.js", "console.log(require('fs').readFileSync('/dev/stdin', 'utf8'))", 0),
        ("a.js", "const file = process.platform === 'linux' ? '/dev/stdin' : './input.txt';\nconsole.log(require('fs').readFileSync(file, 'utf8'))", 0),
        ("a.py", "print(open('/dev/stdin').read())", 0),
        ("a.py", "import sys\nif sys.platform != 'linux': sys.stdin = open('input.txt')\nprint(input())", 0),
        ("a.py", "import resource\nprint(input())", 2),
        // node.exe has a stack of 8 MB, where the site gives 64.
        ("a.js", "const f = n => n ? f(n - 1) + 1 : 0; f(300000); console.log('한글')", 2),
    ];
    each(rows, |(file, source, status)| {
        judged(ROOMY, file, source, "한글", "한글").expect(status, &["!refuse"]);
    });
}

#[test]
#[ignore = "needs python"]
fn a_python_that_does_not_work_is_passed_over() {
    let desk = Desk::new();
    let real =
        run(&mut desk.command("python", &["-c", "import sys; print(sys.executable)"])).stdout;
    // The Store's stub fails whatever it is asked, and so does this.
    let folder = desk.temporary().join("WindowsApps");
    regressions::write(folder.join("py.bat"), format!("@\"{}\" %*\r\n", real.trim()));
    std::fs::copy(MISBEHAVE, folder.join("python.exe")).unwrap();
    desk.write("a.py", "print('it ran')");
    run(desk.command(JUDGE, &["run", "a.py", "--time-limit", "30"]).env("PATH", folder))
        .expect(0, &["it ran"]);
}

#[test]
#[ignore = "needs javac and java"]
fn java_prints_korean_and_runs_on_its_own_compilers_java() {
    let source = |body: &str| {
        format!("public class Main {{ public static void main(String[] a) {{ {body} }} }}")
    };
    judged(ROOMY, "Main.java", &source("int 개수 = 없음;"), "", "")
        .expect(1, &["CE", "int 개수 = 없음;"]);

    let desk = Desk::new();
    desk.case("1", "", "한글");
    desk.write("Main.java", source(r#"System.out.println("한글");"#));
    std::fs::copy(MISBEHAVE, desk.temporary().join("java.exe")).unwrap();
    let path = format!("{};{}", desk.temporary().display(), std::env::var("PATH").unwrap());
    run(desk
        .command(JUDGE, &["test", "./cases", "Main.java", "--time-limit", "30"])
        .env("PATH", path))
    .expect(0, &[]);
}

#[test]
fn a_message_in_the_systems_code_page_is_readable() {
    let desk = Desk::new();
    desk.case("1", "", "");
    desk.write("a.rs", r#"use std::io::Write;
        extern "system" { fn GetACP() -> u32; }
        fn main() {
            let is_korean = unsafe { GetACP() } == 949;
            std::io::stderr().write_all(if is_korean { b"\xBF\xC0\xB7\xF9" } else { "오류".as_bytes() }).unwrap();
            std::process::exit(1)
        }"#);
    desk.test(ROOMY, &["a.rs", "--time-limit", "30"]).expect(1, &["Stderr: 오류"]);
}
