//! Each language's toolchain, driven for real.

use crate::support::*;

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
        let outcome = desk.test("boj-16928", &[&file]).expect(status, &[phrase]);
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
    let outcome = desk.test("boj-1525", &["A.java"]).expect(1, &["limits 3 s, 256 MB"]);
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
