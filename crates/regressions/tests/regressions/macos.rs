//! What Linux can imitate of macOS: Clang with LLVM's library as `g++`, and a low hard limit on the
//! stack. And in the same way, old versions of GCC.

#![cfg(target_os = "linux")]

use crate::support::*;
use regressions::process::{run, Outcome};
use std::process::Command;

const CLANG: &str = r#"exec clang++ -stdlib=libc++ "$@""#;
const WHOLE_LIBRARY: &str = "#include <bits/stdc++.h>\nusing namespace std;\n";

/// A machine whose only commands are some scripts.
struct Machine {
    desk: Desk,
}

impl Machine {
    fn with_gpp(script: &str) -> Machine {
        let machine = Machine { desk: Desk::new() };
        machine.install("g++", script);
        machine.desk.case("1", "", "6 3");
        machine
    }

    /// The script has the real PATH, and notes each of its runs in a log.
    fn install(&self, name: &str, script: &str) {
        let path = std::env::var("PATH").unwrap();
        self.desk.write(
            "script",
            format!("#!/bin/sh\nPATH='{path}'\necho {name} \"$@\" >>log\n{script}\n"),
        );
        // Another process copies it, so that no fork of this one holds it open for writing.
        run(&mut self.desk.command("install", &["-D", "script", &format!("bin/{name}")]))
            .expect(0, &[]);
    }

    fn command(&self, source: &str) -> Command {
        self.desk.write("a.cpp", source);
        self.desk.write("log", "");
        let mut command = self.desk.command(JUDGE, &["test", "boj-1", "a.cpp", "--cases", "cases"]);
        command.env("PATH", self.desk.home().join("bin"));
        command.env("XDG_CACHE_HOME", self.desk.own_cache().parent().unwrap());
        command
    }

    fn test(&self, source: &str) -> Outcome {
        run(&mut self.command(source))
    }

    /// The runs of a compiler that made a program.
    fn builds(&self) -> Vec<String> {
        self.desk
            .read("log")
            .lines()
            .filter(|line| line.contains("Main.cpp"))
            .map(String::from)
            .collect()
    }
}

#[test]
#[ignore = "needs clang++ with libc++"]
fn clang_takes_what_students_write_and_its_precompiled_header_lasts() {
    let machine = Machine::with_gpp(CLANG);
    let body = r#"int main() { vector<int> v(12); random_shuffle(v.begin(), v.end());
        struct { int x; } narrowed{v.size()};
        printf("%d %lld", __gcd(narrowed.x, 18), std::__lg(9LL)); }"#;
    for edit in 0..4 {
        machine.test(&format!("{WHOLE_LIBRARY}{body} // {edit}")).expect(0, &["!refuse"]);
        let builds = machine.builds();
        assert!(builds.len() == 1 && builds[0].contains("-include") == (edit > 1), "{builds:?}");
        if edit == 1 {
            wait_for_the_header(&machine.desk.own_cache());
        }
    }
    let headers =
        "#include <algorithm>\n#include <cstdio>\n#include <vector>\nusing namespace std;\n";
    machine.test(&format!("{headers}{body}")).expect(0, &[]);

    machine
        .test("#include <ext/pb_ds/assoc_container.hpp>")
        .expect(2, &["only GCC has", "ext/pb_ds"]);
    machine.test("#include <bits/stdc+.h>").expect(1, &["CE"]);
}

#[test]
#[ignore = "needs g++"]
fn no_build_waits_for_the_precompiled_header() {
    let held_up = r#"case "$*" in *c++-header*) touch begun
        for _ in $(seq 1200); do [ -e go-on ] || sleep 0.1; done; touch ended; exit 1;; esac"#;
    let machine = Machine::with_gpp(&format!("{held_up}\nexec g++ \"$@\""));
    for edit in 0..2 {
        let source = format!("{WHOLE_LIBRARY}int main() {{ cout << \"6 3\"; }} // {edit}");
        machine.test(&source).expect(0, &[]);
    }
    let has = |name: &str| machine.desk.home().join(name).exists();
    wait_until(|| has("begun"));
    assert!(!has("ended"));
    machine.desk.write("go-on", "");
    wait_until(|| has("ended"));
}

#[test]
#[ignore = "needs g++, and clang++ with libc++"]
fn a_numbered_gcc_comes_before_clang_and_cxx_before_both() {
    let machine = Machine::with_gpp(CLANG);
    machine.install("g++-9", "exit 1");
    machine.install("g++-14", r#"exec g++ "$@""#);
    let source = "#include <ext/rope>\nint main() { __builtin_puts(\"6 3\"); }";
    machine.test(source).expect(0, &[]);
    assert!(machine.builds()[0].starts_with("g++-14 "));
    run(machine.command(source).env("CXX", "g++ -DMINE")).expect(2, &["only GCC has"]);
    assert!(machine.builds()[0].starts_with("g++ -DMINE "));
    run(machine.command(source).env("CXX", "no-such")).expect(2, &["no-such, which CXX names"]);
}

#[test]
#[ignore = "needs g++"]
fn an_old_gcc_gets_the_newest_standard_and_only_the_flags_that_it_has() {
    for (unknown, standard) in [
        ("-std=gnu++20|-std=gnu++23", "gnu++2a"),
        ("-std=gnu++2*|-std=gnu++17|-ffile-prefix-map*", "gnu++1z"),
        ("-std=gnu++2*|-std=gnu++1[7z]", "gnu++14"),
    ] {
        let machine = Machine::with_gpp(&format!(
            r#"for flag; do case $flag in {unknown}) echo "unrecognized option '$flag'" >&2; exit 1;; esac; done
            exec g++ "$@""#
        ));
        machine.test("int main() { __builtin_puts(\"6 3\"); }").expect(0, &["!refuse"]);
        assert!(machine.builds()[0].contains(standard), "{:?}", machine.builds());
        machine.test("oops").expect(1, &["CE", "older than the site's", standard]);
    }
}

#[test]
#[cfg(target_arch = "x86_64")]
#[ignore = "needs g++"]
fn a_long_double_that_is_only_a_double_is_named() {
    let unused = "typedef long double ld;\nint main() { __builtin_puts(\"6\"); }";
    let used = unused.replace("{", "{ ld x;");
    let narrow = Machine::with_gpp(r#"exec g++ -mlong-double-64 "$@""#);
    narrow.test(&used).expect(1, &["a.cpp:1: on this machine a long double is only a double"]);
    narrow.test(unused).expect(1, &["!only a double"]);
    Machine::with_gpp(r#"exec g++ "$@""#).test(&used).expect(1, &["!only a double"]);
}

#[test]
fn a_bus_error_may_be_a_stack_overflow() {
    let desk = Desk::new();
    desk.case("1", "", "ok");
    let test = [JUDGE, "test", ROOMY, "--cases", "cases", "--", "bash", "-c", "kill -BUS $$"];
    let mut under_a_low_limit =
        desk.command("bash", &["-c", r#"ulimit -s 16384; exec "$@""#, "bash"]);
    run(under_a_low_limit.args(test)).expect(2, &["for want of stack"]);
    desk.judge(&test[1..]).expect(1, &["SIGBUS", "a stack overflow"]);
}

#[test]
fn under_the_stack_limit_of_macos_a_segmentation_fault_is_the_programs() {
    let desk = Desk::new();
    desk.program(
        "null.rs",
        "unsafe { *std::ptr::without_provenance_mut::<u8>(8) = std::hint::black_box(1) }; loop {}",
    );
    let under_the_limit = |orders: &str, program: &[&str]| {
        desk.case("1", &lines(orders), "ok");
        let shell = ["-c", r#"ulimit -s 65520; exec "$@""#, "bash", JUDGE];
        run(desk
            .command("bash", &shell)
            .args(["test", ROOMY, "--cases", "cases", "--time-limit", "20"])
            .args(program))
    };
    under_the_limit("", &["null.rs"]).expect(1, &["RE", "segmentation fault"]);
    under_the_limit("recurse 30000/print ok", &["--", MISBEHAVE]).expect(0, &[]);
    under_the_limit("recurse 100000/print ok", &["--", MISBEHAVE])
        .expect(2, &["for want of stack"]);
}
