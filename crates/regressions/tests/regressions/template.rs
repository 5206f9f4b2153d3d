//! Whole programs on the template: what a learner types compiles, and prints what it should.

use crate::support::*;
use crate::users_crates::of_second_release;
use judge::base::scratch::Scratch;
use regressions::process::{compile, feed, Outcome};
use regressions::template;
use std::process::Command;

fn run_with(rustc: &str, flags: &[&str], source: &str, input: &str) -> Outcome {
    let scratch = Scratch::new().unwrap();
    compile(rustc, flags, source, scratch.path()).expect(0, &[]);
    feed(&mut Command::new(scratch.path().join("Main")), input.as_bytes())
}

fn run_solving(body: &str, input: &str) -> Outcome {
    run_with("rustc", &["--edition=2021"], &template::solving(body), input)
}

const FIRST_ATTEMPT: &str = r#"
    let (name, letter, share, large): (String, char, f32, i128) = input.next()?;
    let pairs: Vec<(u128, String)> = input.vec(2)?;
    let (first, second, third) = input.next::<(char, char, u8)>()?;
    let grid: Vec<Vec<u8>> = input.grid(2)?;
    let matrix: Vec<Vec<i32>> = input.matrix(2, 3)?;
    writeln!(output, "{} {} {}", name, letter, share)?;
    writeln!(output, "{:?} {}{}{}", pairs, first, second, third).unwrap();
    writeln!(output, "{:?}", matrix);
    output.write_all(&grid[1])?;
    output.write_all(b"\n").unwrap();
    output.number(large, b' ');
    output.number(pairs[0].0, b'\n');
    input.finish()"#;

fn takes_a_first_attempt_with(rustc: &str, editions: &[&str]) {
    let input =
        format!("미로 x 0.5 {}\n{} a 2 b\nL가7\n.#\n#.\n1 2 3\n4 5 6", i128::MIN, u128::MAX);
    let expected = format!(
        "미로 x 0.5\n[({1}, \"a\"), (2, \"b\")] L가7\n[[1, 2, 3], [4, 5, 6]]\n#.\n{0} {1}\n",
        i128::MIN,
        u128::MAX
    );
    each(editions, |edition| {
        let source = template::solving(FIRST_ATTEMPT);
        let outcome = run_with(rustc, &["--edition", edition], &source, &input);
        assert_eq!(outcome.expect(0, &[]).stdout, expected);
    });
}

#[test]
fn what_a_learner_types_first_works_with_no_import() {
    takes_a_first_attempt_with("rustc", &EDITIONS);
}

#[test]
#[ignore = "needs Rust 1.63, as /usr/bin/rustc (Debian 12's package) or in OLD_RUSTC"]
fn it_does_with_rust_1_63_too() {
    takes_a_first_attempt_with(&old_rustc(), &EDITIONS[..3]);
}

#[test]
fn the_templates_comment_is_true() {
    let source = template::source();
    let examples = source.lines().filter_map(|line| line.strip_prefix("    // "));
    // Each line's code, without the words beside it.
    let code: String = examples
        .take_while(|line| !line.starts_with("To stop early"))
        .map(|line| line.split("  ").next().unwrap().replace("...", "input.word()?;"))
        .collect();
    let shown = r#"writeln!(output, " {name} {age} {values:?} {costs:?} {line}")"#;
    let input = "2 Kim 20 1\n-1 5\n7\n8\n##\n..\nword\n.#\n a line\nmore\n";
    let printed = run_solving(&(code + shown), input).expect(0, &[]).stdout;
    assert_eq!(printed, "2\n0.500000000\n## Kim 20 [-1, 5] [[7], [8]]  a line\n");
}

#[test]
fn output_survives_a_panic_or_a_wait_for_input_but_not_a_refusal() {
    let body = r#"write!(output, "sent ")?; let first: u8 = input.next()?; write!(output, "held")?;
        output.number(first / input.next::<u8>()?, b' '); Ok(())"#;
    assert_eq!(run_solving(body, "1 0\n").expect(101, &["divide by zero"]).stdout, "sent held");
    assert_eq!(run_solving(body, "1 x\n").expect(1, &["found \"x\""]).stdout, "sent ");
}

#[test]
fn a_solve_of_the_second_release_prints_the_same_on_this_block() {
    let old = of_second_release("main.rs");
    let moved = old.replace(template::block_of(&old), &template::block());
    for source in [old, moved] {
        let input = of_second_release("sample-1.in");
        let outcome = run_with("rustc", &["--edition=2021"], &source, &input);
        assert_eq!(outcome.expect(0, &[]).stdout, of_second_release("sample-1.out"));
    }
}
