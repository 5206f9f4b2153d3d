//! The day's loop of someone who solves in Rust, or in a folder with one program.

use crate::support::*;
use regressions::read;

const SUM: &str = r#"println!("{}", numbers[0] + numbers[1])"#;

/// A workspace whose one crate depends on two packages of the test's own making. `proconio` stands in
/// for a crate that AtCoder has, and needs `parse-all-rs`, which no site has.
fn with_dependencies(id: &str, source: &str) -> Desk {
    let desk = Desk::with_problem(id, &format!("//! Limits: 20 s, 256 MB.\n{source}"));
    let manifest = |name: &str, rest: &str| {
        format!("[package]\nname = \"{name}\"\nversion = \"0.1.0\"\nedition = \"2021\"\n{rest}")
    };
    desk.write(
        "Cargo.toml",
        "[workspace]\nmembers = [\"crates/*\"]\nresolver = \"2\"\n[profile.release]\nlto = true",
    );
    desk.write("libs/words/Cargo.toml", manifest("parse-all-rs", "[lib]\nname = \"parse_all\""));
    desk.write(
        "libs/words/src/lib.rs",
        "pub fn of(text: &str) -> Vec<i32> { text.split_whitespace().flat_map(str::parse).collect() }",
    );
    let needs = "[features]\nread = []\n[dependencies]\nparse-all-rs.path = \"../words\"";
    desk.write("libs/proconio/Cargo.toml", manifest("proconio", needs));
    desk.write(
        "libs/proconio/src/lib.rs",
        r#"#[cfg(feature = "read")]
        pub fn read() -> Vec<i32> { parse_all::of(&std::io::read_to_string(std::io::stdin()).unwrap()) }"#,
    );
    let needs =
        "[dependencies]\nproconio = { path = \"../../libs/proconio\", features = [\"read\"] }\n\
        [dependencies.parse-all-rs]\npath = \"../../libs/words\"";
    desk.write(&format!("crates/{id}/Cargo.toml"), manifest(id, needs));
    desk.write(&format!("samples/{id}/1.in"), "1 2\n");
    desk.write(&format!("samples/{id}/1.out"), "3\n");
    desk
}

#[test]
fn a_crate_is_built_with_its_dependencies_and_one_that_the_site_lacks_is_named() {
    let source =
        "fn main() {\nlet all = proconio::read();\nprintln!(\"{}\", all.iter().sum::<i32>())\n}";
    let desk = with_dependencies("atcoder-a", source);
    desk.ask("test").expect(0, &["!refuse"]);
    desk.write("samples/atcoder-a/2.in", "2000000000 2000000000\n");
    desk.write("samples/atcoder-a/2.out", "4000000000\n");
    desk.ask("test atcoder-a")
        .expect(1, &["main.rs:4: on this input: attempt to add with overflow"]);

    desk.write("libs/words/src/lib.rs", "pub fn of(_: &str) -> Vec<i32> { vec![7] }");
    desk.ask("test atcoder-a --case 1").expect(1, &["got \"7\""]);
    desk.write(
        "crates/atcoder-a/src/main.rs",
        "use parse_all::of;\nfn main() { of(\"\"); print!(\"3\") }",
    );
    desk.ask("test atcoder-a --case 1")
        .expect(0, &["main.rs:1: it does not have the crate parse_all"]);
    desk.write("libs/words/src/lib.rs", "not Rust");
    desk.ask("test atcoder-a").expect(2, &["Cargo cannot build the dependencies", "!CE"]);

    let lacking = ["Baekjoon will refuse", "main.rs:3: it does not have the crate proconio"];
    with_dependencies("boj-1", source).ask("test").expect(0, &lacking);
}

#[test]
fn an_overflow_inside_std_has_the_line_that_called_it() {
    each(["small.iter().product::<i32>()", "small[0].pow(2)"], |call| {
        let desk = Desk::new();
        desk.case("1", "100000 100000\n", "10000000000\n");
        let small = "let small: Vec<i32> = numbers.iter().map(|&number| number as i32).collect();";
        // The names of std's own files end in this one.
        desk.program("m.rs", &format!("{small}\n\nprintln!(\"{{}}\", {call})"));
        desk.test("any", &["m.rs"]).expect(1, &["m.rs:7: on this input: attempt to multiply"]);
    });
}

#[test]
fn a_new_crate_has_its_sites_rust_and_a_brute_force_needs_only_solve() {
    let desk = Desk::with_workspace();
    desk.write("lib/cf/1a/metadata.yaml", "title: Sums\nexternalLink: https://codeforces.com/1");
    for (id, version) in [("cf-1a", "1.89"), ("boj-7", "1.63")] {
        desk.ask(&format!("new {id} --library lib")).expect(0, &[]);
        assert!(desk
            .read(&format!("crates/{id}/Cargo.toml"))
            .contains(&format!("rust-version = \"{version}\"")));
    }
    let readme = desk.read("crates/cf-1a/README.md");
    assert_eq!(readme, "# cf-1a: Sums\n\nThe statement: <https://codeforces.com/1>\n");

    let solve = "pub fn solve(input: &mut Input, output: &mut Output) -> Result<(), String> {
        writeln!(output, \"{}\", input.next::<i32>()? + 1)
    }";
    desk.write("crates/boj-7/judge/correct.rs", solve);
    desk.ask_in(".", "explain boj-7", "41").expect(0, &["42"]);
}

#[test]
fn run_has_rusts_assertions_and_test_does_not() {
    let desk = Desk::new();
    desk.case("1", "1 2\n", "3\n");
    desk.program(
        "a.rs",
        &format!(r#"if cfg!(debug_assertions) {{ eprintln!("debugging") }} {SUM}"#),
    );
    desk.ask("run any a.rs --input cases/1.in").expect(0, &["debugging"]);
    desk.ask("run any a.rs --input cases/1.in --as-site").expect(0, &["!debugging"]);
    desk.test("any", &["a.rs", "--case", "1"]).expect(0, &["!debugging"]);
    desk.write("large.txt", format!("{} 1", i64::MAX));
    desk.ask("run any a.rs --input large.txt").expect(1, &["add with overflow", "a.rs:5"]);
}

#[test]
#[ignore = "needs g++"]
fn run_has_the_users_macros_and_headers_and_still_reads_its_input() {
    let rows: [(&str, &[&str]); 5] = [
        ("#ifndef ONLINE_JUDGE\nputs(\"at home\");\n#endif", &["at home"]),
        ("#ifdef LOCAL\n#include \"debug.h\"\n#endif", &["from the header"]),
        (
            "#ifndef ONLINE_JUDGE\nfreopen(\"input.txt\", \"r\", stdin);\n\
            std::freopen(\"output.txt\", \"w\", stdout); puts(\"at home\");\n#endif",
            &["at home"],
        ),
        ("#ifdef LOCAL\n#include \"elsewhere.h\"\n#endif", &["built as on the site"]),
        ("#ifdef LOCAL\nstdin = fopen(\"input.txt\", \"r\");\n#endif", &["built as on the site"]),
    ];
    each(rows, |(start, phrases)| {
        let desk = Desk::new();
        desk.case("1", "41\n", "42\n");
        desk.write("debug.h", "puts(\"from the header\");");
        let rest = r#"int n = 0; scanf("%d", &n); printf("%d\n", n + 1);"#;
        desk.write("a.cpp", format!("#include <cstdio>\nint main() {{\n{start}\n{rest}\n}}"));
        desk.ask("run any a.cpp --input cases/1.in").expect(0, phrases).expect(0, &["42"]);
        desk.test("any", &["a.cpp"]).expect(0, &[]);
    });
}

#[test]
fn a_folders_only_program_needs_no_name_and_a_near_miss_is_named() {
    let desk = Desk::new();
    desk.program("d/a.rs", SUM);
    desk.ask_in("d", "run", "1 2").expect(0, &["3"]);
    desk.write("d/1.in", "1 2");
    desk.write("d/1.out", "3");
    desk.write("d/input.format", "A B\n\n1 <= A, B <= 9");
    desk.program("d/brute.rs", SUM);
    desk.ask_in("d", "test", "").expect(0, &["d: a.rs"]);
    let advice = "If brute.rs is meant as the reference, rename it to correct.rs";
    desk.ask_in("d", "stress --runs 3 --seed 1", "").expect(0, &[advice]);
    desk.program("d/b.rs", SUM);
    desk.ask_in("d", "test", "").expect(2, &["has several: a.rs, b.rs"]);

    let desk = Desk::with_problem("own-1", &rust(SUM));
    desk.write("samples/own-1/1.in", "1 2");
    desk.write("samples/own-1/1.out", "4");
    desk.write("crates/own-1/checker.py", "");
    let wanted = std::path::PathBuf::from_iter(["crates", "own-1", "judge", "checker.py"]);
    desk.ask("test own-1").expect(1, &["is meant as the checker", wanted.to_str().unwrap()]);
}

#[test]
fn a_checkers_failed_assertion_is_explained() {
    let desk = Desk::new();
    desk.case("1", "1 2\n", "3\n");
    desk.program("strict.rs", "assert!(numbers.len() == 9)");
    let explained =
        ["the checker failed", "A failed assertion is a crash of its own", "exit with 1"];
    desk.test("any", &["--checker", "strict.rs", "--", MISBEHAVE, "print 3"]).expect(2, &explained);
}

#[test]
fn a_report_does_not_count_no_runs() {
    let desk = Desk::new();
    desk.write("d/input.format", "N\n\n1 <= N <= 1");
    desk.judge(&["stress", "./d", "--", MISBEHAVE, "exit 3"])
        .expect(1, &["exit code 3", "!0 runs"]);
}

#[test]
fn list_shows_the_problems_below_here_in_columns_that_hold() {
    let desk = Desk::with_solutions();
    let long = "contest/atcoder/a-problem-whose-name-is-very-long";
    let metadata = read("crates/judge/examples/guess/metadata.yaml");
    for folder in
        ["contest/codeforces/2050a", "contest/문제", "here", long, "crates/boj-1525/judge"]
    {
        desk.write(&format!("{folder}/metadata.yaml"), &metadata);
    }
    let ids = ["contest/codeforces/2050a 1 s", "./here 1 s", &format!("{long} 1 s"), "!judge"];
    let listed = desk.ask("list").expect(0, &ids).stdout;
    let starts = listed.lines().filter_map(|line| Some(line.split_once(" s, ")?.0));
    let columns: Vec<usize> = starts.map(judge::base::text::columns).collect();
    assert!(columns.len() == 8 && columns.iter().all(|&column| column == columns[0]), "{listed}");
    desk.ask("list guess 2050").expect(0, &["2050a", "!here"]);
    desk.ask("list --library contest").expect(0, &["codeforces-2050a", "!contest/"]);
}

#[test]
#[ignore = "needs g++"]
fn six_digits_and_a_comparator_that_is_not_strict_are_named() {
    let program = |top: &str, body: &str| {
        format!(
            "#include <algorithm>\n#include <iomanip>\n#include <iostream>\n#include <vector>\n\
            using namespace std;\n{top}\nint main() {{\nvector<int> a(100); for (int& x : a) cin >> x;\n{body}\n}}"
        )
    };
    let six = "cout prints only six digits";
    let lax = "this comparator calls equal items smaller";
    let print = "cout << a[0] << \".33333333\";";
    let rows = [
        ("", "cout << a[0] + 1.0 / 3;".to_string(), format!("a.cpp:9: {six}")),
        ("", "cout << a[0] + 1.0 / 4;".into(), format!("!{six}")),
        ("", "cout << setprecision(6) << a[0] + 1.0 / 3;".into(), format!("!{six}")),
        (
            "bool before(int x, int y) { return x <= y; }",
            format!("sort(a.begin(), a.end(), before); {print}"),
            format!("a.cpp:6: {lax}"),
        ),
        (
            "",
            format!("sort(a.begin(), a.end(), [](int x, int y) {{ return x >= y; }}); {print}"),
            format!("a.cpp:9: {lax}"),
        ),
        (
            "bool is_small(int x) { return x <= 7; }",
            format!("sort(a.begin(), a.end()); a[0] += is_small(a[0]); {print}"),
            format!("!{lax}"),
        ),
    ];
    each(rows, |(top, body, phrase)| {
        let desk = Desk::new();
        desk.write("d/1.in", "7 ".repeat(100));
        desk.write("d/1.out", "7.33333333");
        desk.write("d/generator.py", "print('7 ' * 100)");
        desk.write("a.cpp", program(top, &body));
        desk.ask("stress ./d a.cpp --runs 1").expect(1, &[&phrase]);
    });
}
