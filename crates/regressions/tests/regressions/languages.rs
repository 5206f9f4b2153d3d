//! Each language's toolchain, driven for real.

use crate::support::*;
use regressions::process::run;

/// `deep` must print its input after recursing that deep. `crash` must die with `cause`.
fn check(extension: &str, limits: &str, deep: &str, crash: &str, cause: &str) {
    let desk = Desk::new();
    let file = format!("풀이 $1;.{extension}");
    desk.case("1", "300000\n", "300000\n");
    desk.write("package.json", r#"{ "type": "module" }"#);
    let saved_on_windows = format!("\u{FEFF}{}\r\n", deep.replace('\n', "\r\n"));
    for (source, status, phrase) in
        [(&*saved_on_windows, 0, limits), (crash, 1, cause), ("} oops {", 1, "CE: ")]
    {
        desk.write(&file, source);
        let outcome = desk.test(ROOMY, &[&file]).expect(status, &[phrase]);
        assert!(source != crash || row(&outcome, "1")[0] == "RE", "{}", outcome.stdout);
        assert_eq!(names_in(&desk.home()), ["cases", "package.json", &file]);
        assert_eq!(names_in(&desk.temporary()), [""; 0]);
    }
}

#[test]
#[ignore = "needs gcc"]
fn c() {
    let deep = r#"#include <math.h>
        #include <stdio.h>
        int f(int n) { volatile char pad[200]; pad[0] = 1; return n ? f(n - 1) + pad[0] : 0; }
        int main() { int n; scanf("%d", &n); printf("%d\n", f(n) + (int) sin(n - 300000)); }"#;
    check(
        "c",
        "C, limits 1 s, 512 MB)",
        deep,
        "int *volatile p; int main() { return *p; }",
        "segmentation fault",
    );
}

#[test]
#[ignore = "needs g++"]
fn cpp() {
    let deep = "#include <iostream>
        int f(int n) { volatile char pad[200]; pad[0] = 1; return n ? f(n - 1) + pad[0] : 0; }
        int main() { int n; std::cin >> n; std::cout << f(n); }";
    check("cpp", "C++, limits 1 s, 512 MB)", deep, "int main() { throw 1; }", "terminate called");
}

#[test]
#[ignore = "needs javac and java"]
fn java() {
    let deep = "package day1.swea; // 한글 주석, public class Decoy
        public class BOJ_16928 {
            static int f(int n) { return n == 0 ? 0 : f(n - 1) + 1; }
            public static void main(String[] a) { System.out.println(f(new java.util.Scanner(System.in).nextInt())); }
        }";
    let crash = "class Solution { public static void main(String[] a) { a[0] = null; } }";
    check("java", "Java, limits 3 s, 1040 MB; the problem's", deep, crash, "ArrayIndexOutOfBounds");
}

#[test]
#[ignore = "needs javac and java"]
fn java_out_of_heap_is_a_memory_verdict() {
    let desk = Desk::new();
    desk.case("1", "", "");
    desk.write(
        "A.java",
        "class A { public static void main(String[] a) { long[] x = new long[1 << 28]; } }",
    );
    let outcome = desk.test(TIGHT, &["A.java"]).expect(1, &["limits 3 s, 256 MB"]);
    assert_eq!(row(&outcome, "1")[0], "MLE");
}

#[test]
#[ignore = "needs python3"]
fn python() {
    let deep = "import sys\nsys.setrecursionlimit(10**6)\n\
        def f(n): return f(n - 1) + 1 if n else 0\nprint(f(int(input())))";
    check("py", "Python, limits 5 s, 1056 MB; the problem's", deep, "1 / 0", "ZeroDivisionError");
}

#[test]
#[ignore = "needs node"]
fn javascript() {
    let deep = "const f = n => n ? f(n - 1) + 1 : 0;
        console.log(f(+require('fs').readFileSync('/dev/stdin')));";
    check("js", "JavaScript, limits 5 s, 1024 MB; the problem's", deep, "null.x", "TypeError");
}

#[test]
#[ignore = "needs kotlinc and java"]
fn kotlin() {
    let deep = "fun f(n: Int): Int = if (n == 0) 0 else f(n - 1) + 1
        fun main() = println(f(readLine()!!.toInt()))";
    check(
        "kt",
        "Kotlin, limits 3 s, 1040 MB",
        deep,
        "fun main() { IntArray(0)[1] }",
        "IndexOutOfBounds",
    );
}

#[test]
#[ignore = "needs go"]
fn go() {
    let deep = "package main\nimport \"fmt\"\nfunc f(n int) int { if n == 0 { return 0 }; return f(n-1) + 1 }
        func main() { var n int; fmt.Scan(&n); fmt.Println(f(n)) }";
    check(
        "go",
        "Go, limits 3 s, 1024 MB",
        deep,
        "package main\nfunc main() { panic(7) }",
        "panic: 7",
    );
}

#[test]
#[ignore = "needs pypy3"]
fn pypy_has_its_own_allowance() {
    let desk = Desk::new();
    desk.case("1", "", "1");
    desk.test(ROOMY, &["--", "pypy3", "-c", "print(1)"]).expect(0, &["PyPy, limits 5 s, 1152 MB"]);
    desk.write("a.txt", "import __pypy__, heapq\nprint(1)");
    desk.test(ROOMY, &["a.txt", "--language", "pypy"]).expect(0, &["PyPy, limits 5 s", "!refuse"]);
    desk.test(ROOMY, &["a.txt", "--language", "cobol"]).expect(2, &["one of rust, c, cpp"]);
}

#[test]
#[ignore = "needs javac, java and node"]
fn a_runtime_is_judged_by_its_live_data() {
    let java = |body: &str| {
        format!("public class Main {{ static Object kept; public static void main(String[] a) {{ {body} System.out.println(1); }} }}")
    };
    let churn = |megabytes: u32| {
        java(&format!("int[][] live = new int[{megabytes} * 256][]; for (int i = 0; i < 400000; i++) live[i % live.length] = new int[1020]; kept = live;"))
    };
    let node = |megabytes: u32| {
        format!("const live = []; for (let i = 0; i < 300000; i++) live[i % ({megabytes} * 256)] = new Array(500).fill(0.5); console.log(1)")
    };
    let rows = [
        ("Main.java", churn(110), "256", "AC"),
        ("Main.java", java("kept = new int[50_000_000];"), "272", "AC"),
        ("Main.java", java("kept = new int[62_000_000];"), "256", "AC"),
        ("Main.java", churn(400), "256", "MLE"),
        ("a.js", node(60), "256", "AC"),
        ("a.js", node(220), "256", "AC"),
        ("a.js", node(400), "256", "MLE"),
        ("a.js", "new Uint8Array(6e8).fill(1); console.log(1)".into(), "256", "MLE"),
    ];
    let desk = Desk::new();
    desk.case("1", "", "1");
    for (file, source, megabytes, verdict) in rows {
        desk.write(file, &source);
        let outcome = desk.test("mine", &[file, "--memory-limit", megabytes, "--time-limit", "60"]);
        assert_eq!(row(&outcome, "1")[0], verdict, "{source}");
    }
    desk.write("Main.java", churn(1));
    run(&mut desk.command("javac", &["-d", "classes", "Main.java"])).expect(0, &[]);
    let words =
        "test mine --cases cases --memory-limit 64 --time-limit 60 -- java -cp classes Main";
    let mut command = desk.command(JUDGE, &words.split(' ').collect::<Vec<_>>());
    run(command.env("JAVA_TOOL_OPTIONS", "-XX:+UseG1GC")).expect(0, &[]);
}

#[test]
#[ignore = "needs node"]
fn node_loses_no_output_when_it_exits_at_once() {
    let desk = Desk::new();
    desk.case("1", "", &(0..30_000).map(|line| format!("{line}\n")).collect::<String>());
    desk.write("a.js", "for (let i = 0; i < 30000; i++) console.log(String(i)); process.exit(0)");
    desk.test("mine", &["a.js"]).expect(0, &[]);
}

#[test]
#[ignore = "needs python3"]
fn a_python_checkers_exception_is_no_wrong_answer() {
    let desk = Desk::new();
    desk.case("1", "", "1");
    desk.write("checker.py", "import sys\nsys.exit(int(open(sys.argv[2]).read()) != 1)");
    for (order, status) in [("print 1", 0), ("print 2", 1), ("print x", 2)] {
        desk.test("mine", &["--checker", "checker.py", "--", MISBEHAVE, order]).expect(status, &[]);
    }
}

#[test]
#[ignore = "needs g++"]
fn headers_are_found_named_when_missing_and_never_stale() {
    let desk = Desk::new();
    desk.write(
        "lib/boj/1/generator.cpp",
        "#include \"mine.h\"\n#include <cstdio>\nint main() { puts(WORD); }",
    );
    let generate = || desk.judge(&["gen", "boj-1", "--library", "lib", "--seed", "1"]);
    generate().expect(2, &["needs the header mine.h", "library's root"]);
    desk.write("lib/mine.h", "\u{FEFF}/* c */ #include \"in ner.h\"");
    for (file, word) in
        [("lib/in ner.h", "first"), ("lib/in ner.h", "other"), ("lib/boj/1/mine.h", "third")]
    {
        desk.write(file, format!("#define WORD \"{word}\""));
        generate().expect(0, &[word]);
    }
    let optional = "#if __has_include(\"more.h\")\n#include \"more.h\"\n#else\n#define WORD \"fourth\"\n#endif";
    desk.write("lib/boj/1/mine.h", optional);
    generate().expect(0, &["fourth"]);
    desk.write("lib/more.h", "#define WORD \"fifth\"");
    generate().expect(0, &["fifth"]);
}

#[test]
#[ignore = "needs g++, and precompiles its library"]
fn a_precompiled_header_changes_no_verdict() {
    let desk = Desk::new();
    let body = "int main() { std::cout << std::string(\"1\"); }";
    desk.case("1", "", "1");
    let cache = desk.home().join("cache/ladders-and-mazes-judge");
    let test = |source: String| {
        desk.write("a.cpp", source);
        run(desk
            .command(JUDGE, &["test", "mine", "a.cpp", "--cases", "cases"])
            .env("XDG_CACHE_HOME", cache.parent().unwrap()))
    };
    let edit =
        |number: u32| test(format!("#include <bits/stdc++.h>\n{body} // {number}")).expect(0, &[]);
    (0..2).for_each(|number| drop(edit(number)));
    wait_for_the_header(&cache);
    let copy =
        cache.join(names_in(&cache).into_iter().find(|name| name.ends_with(".gch")).unwrap());
    test(format!("// #include <bits/stdc++.h>\n{body}")).expect(1, &["CE"]);
    test(format!("#define vector 1\n#include <bits/stdc++.h>\n{body}")).expect(1, &["CE"]);
    std::fs::File::options().write(true).open(&copy).unwrap().set_len(5000).unwrap();
    edit(2);
    wait_until(|| copy.metadata().is_ok_and(|about| about.len() > 5000));
}
