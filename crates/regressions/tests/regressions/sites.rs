//! Each site's own rules, for an id and for a folder.

use crate::support::*;

/// A folder with one case, whose site only its link tells.
fn linked(link: &str, answer: &str) -> Desk {
    let desk = Desk::new();
    desk.write("cases/metadata.yaml", format!("externalLink: https://{link}/x\ntimeLimitMs: 2000"));
    desk.case("1", "", answer);
    desk
}

#[test]
fn outputs_are_compared_as_the_site_does() {
    for (id, link, orders, verdict) in [
        ("codeforces-1a", "codeforces.com", ["print Yes", "print  a"], "AC"),
        ("cf-1a", "m1.codeforces.com", ["print no", "print a"], "WA"),
        ("cf-1a", "codeforces.com", ["print YES", "print A"], "WA"),
        ("atcoder-abc1_a", "atcoder.jp", ["print Yes", "print a"], "WA"),
        ("atcoder-abc1_a", "atcoder.jp", ["print YES", "print  a"], "AC"),
        ("cses-1", "cses.fi", ["print YES", "print  a"], "AC"),
        ("kattis-a", "open.kattis.com", ["print YES", "print  a"], "AC"),
        ("kattis-a", "open.kattis.com", ["print yes", "print A"], "AC"),
        ("cses-1", "cses.fi", ["print YES", "print A"], "WA"),
        ("koi-1", "koi.or.kr", ["print YES", "print  a"], "PE"),
        ("boj-1", "www.acmicpc.net", ["print YES", "print  a"], "PE"),
        ("other-1", "notcodeforces.com", ["print YES", "print  a"], "WA"),
    ] {
        let desk = linked(link, "YES a");
        for id in [id, "./cases"] {
            let outcome = desk.test(id, &[&["--", MISBEHAVE], &orders[..]].concat());
            assert_eq!(row(&outcome, "1")[0], verdict, "{id} {link} {orders:?}");
        }
    }
}

#[test]
fn a_folder_may_state_a_tolerance() {
    let desk = linked("atcoder.jp", "0.5000001");
    desk.write("cases/metadata.yaml", "tolerance: 1e-6");
    desk.judge(&["test", "./cases", "--", MISBEHAVE, "print 0.5"]).expect(0, &[]);
    desk.write("cases/metadata.yaml", "tolerance: small");
    desk.judge(&["test", "./cases", "--", MISBEHAVE, "print 0.5"]).expect(2, &["must be a number"]);
}

#[test]
fn a_difference_in_late_decimals_names_the_tolerance_for_a_program_and_for_a_reference() {
    let desk = linked("atcoder.jp", "0.333333333");
    let advice = ["--tolerance 1e-6", "`tolerance: 1e-6` to"];
    desk.program("short.rs", r#"println!("0.333333")"#);
    desk.ask("test ./cases short.rs").expect(1, &advice);
    desk.ask("stress ./cases short.rs").expect(1, &advice);
    desk.ask("test ./cases short.rs --tolerance 1e-9").expect(1, &["!late decimal"]);
    desk.ask("test ./cases short.rs --reference short.rs").expect(2, &advice);
    desk.program("cases/correct_a.rs", r#"println!("0.333333333")"#);
    desk.write("cases/correct_b.rs", desk.read("short.rs"));
    desk.write("input", "1");
    desk.ask("stress ./cases short.rs --input input").expect(2, &advice);
    desk.ask("stress ./cases short.rs --input input --library .").expect(0, &advice);
}

#[test]
fn only_baekjoon_and_swea_give_slower_languages_more() {
    let desk = linked("dmoj.ca", "1");
    for (id, limits) in [
        ("./cases", "2 s, 256 MB"),
        ("luogu-1", "2 s, 256 MB"),
        ("swea-1", "8 s, 256 MB"),
        ("boj-1", "8 s, 544 MB"),
    ] {
        let program = ["--language", "python", "--", MISBEHAVE, "print 1"];
        desk.test(id, &program).expect(0, &[&format!("limits {limits}")]);
    }
}

#[test]
#[ignore = "needs gcc, javac and python3"]
fn a_program_is_told_only_the_names_that_its_site_defines() {
    let desk = Desk::new();
    let c = "int puts(const char *); int main() {\n#ifdef ONLINE_JUDGE\nputs(\"J\");\n#endif\n#ifdef BOJ\nputs(\"B\");\n#endif\n}";
    desk.write("a.c", c);
    let java = r#"class Main { public static void main(String[] a) {
        if (System.getProperty("ONLINE_JUDGE") != null) System.out.println("J");
        if (System.getProperty("BOJ") != null) System.out.println("B"); } }"#;
    desk.write("a.java", java);
    desk.write("a.py", "import os\nfor name, mark in (('ONLINE_JUDGE', 'J'), ('BOJ', 'B')):\n  if name in os.environ: print(mark)");
    for (id, answer) in [("boj-1", "J\nB"), ("dmoj-1", "J"), ("kattis-a", ""), ("cses-1", "")] {
        desk.case("1", "", answer);
        for program in ["a.c", "a.java", "a.py"] {
            desk.test(id, &[program]).expect(0, &[]);
        }
    }
    desk.case("1", "1", "J");
    let guarded = "#include <stdio.h>\nint main() {\n#ifndef ONLINE_JUDGE\nfreopen(\"input.txt\", \"r\", stdin);\n#endif\nif (getchar() == '1') puts(\"J\"); }";
    desk.write("a.c", guarded);
    desk.test("cf-1a", &["a.c"]).expect(0, &[]);
    desk.test("kattis-a", &["a.c"]).expect(1, &["a.c:4: this line reads input.txt"]);
}

#[test]
fn rust_is_built_as_the_site_does() {
    let desk = linked("codeforces.com", "true");
    desk.write(
        "a.rs",
        format!(r#"fn main() {{ print!("{{}}", cfg!(ONLINE_JUDGE)) }} // {}"#, "x".repeat(70_000)),
    );
    desk.test("cf-1a", &["a.rs"]).expect(0, &["limits 2 s, 256 MB", "at most 64 KB"]);
    desk.test("boj-1", &["a.rs"]).expect(1, &["limits 2 s, 272 MB", "!at most 64 KB"]);
    desk.test("cf-1a", &["--memory-limit", "512", "--", MISBEHAVE, "print true"])
        .expect(0, &["stack 256 MB"]);

    desk.write(
        "a.rs",
        r#"fn main() { if let Some(word) = Some(true) && word { print!("true") } }"#,
    );
    desk.test("atcoder-a", &["a.rs"]).expect(0, &["!refuse"]);
    desk.write("a.rs", "use proconio::input;\nfn main() { input! { n: usize } }");
    desk.test("atcoder-a", &["a.rs"])
        .expect(2, &["needs proconio, which AtCoder has", "[dependencies]"]);
    desk.test("cf-1a", &["a.rs"]).expect(1, &["CE"]);
    desk.write("a.rs", "use numbers::input;\nfn main() {}");
    desk.test("atcoder-a", &["a.rs"]).expect(1, &["CE"]);
}

#[test]
#[ignore = "needs g++ without ac-library, and python3 without cppyy"]
fn atcoder_has_its_own_macros_libraries_and_no_allowance() {
    let desk = linked("atcoder.jp", "5001");
    let test = |file: &str, source: &str| {
        desk.write(file, source);
        desk.judge(&["test", "./cases", file])
    };
    test("a.py", "print(len(str(10**5000)))").expect(0, &["Python, limits 2 s, 256 MB"]);
    test("a.py", "import cppyy").expect(2, &["needs cppyy", "pip"]);
    test("a.py", "import no_such").expect(1, &["RE"]);
    let macros = "#include <cstdio>\nint main() {\n#if ATCODER && !BOJ && __cplusplus > 202002\nputs(\"5001\");\n#endif\n}";
    test("a.cpp", macros).expect(0, &["!refuse"]);
    test("a.cpp", "#include <atcoder/all>").expect(2, &["needs atcoder/all", "CPATH"]);
}
