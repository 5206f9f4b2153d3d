//! Any problem has a place for its cases, in any language, with or without a workspace.

use crate::support::*;

const SUM: &str = r#"println!("{}", numbers.iter().sum::<i64>())"#;

fn with_a_program(desk: Desk) -> Desk {
    desk.program("a.rs", SUM);
    desk.write("answer", "3");
    desk
}

#[test]
fn samples_alone_make_a_problem_of_the_workspace() {
    let desk = with_a_program(Desk::with_solutions());
    desk.ask("test boj-9999999 a.rs").expect(2, &["`judge add boj-9999999`", "git clone"]);
    desk.ask_in(".", "add boj-9999999 --answer answer", "1 2").expect(0, &["Saved"]);
    assert_eq!(desk.read("samples/boj-9999999/sample-1.in"), "1 2\n");
    desk.ask("test 9999999 a.rs").expect(0, &["1 of 1"]);
    desk.ask("test 9999999").expect(2, &["name a PROGRAM"]);
    desk.ask_in("samples/boj-9999999", "test ../../a.rs", "").expect(0, &["boj-9999999: "]);
    desk.ask("list 9999999").expect(0, &["test generator"]);
    // A stray input does not make the workspace a problem folder.
    desk.write("input.txt", "");
    desk.ask("test").expect(0, &["4 of 4 problems"]);
    desk.ask("add").expect(2, &["name a problem"]);
    desk.ask("add .hidden").expect(2, &["plain file name"]);
}

#[test]
fn a_librarys_problem_keeps_its_cases_beside_the_users() {
    let desk = with_a_program(Desk::with_solutions());
    desk.write("lib/boj/7/1.in", "5 5");
    desk.write("lib/boj/7/1.out", "10");
    desk.ask_in(".", "add 7 --answer answer --library lib", "1 2").expect(0, &["boj-7"]);
    desk.ask("test 7 a.rs --library lib").expect(0, &["library/1", "sample-1", "2 of 2"]);
    assert_eq!(desk.names_in("lib/boj/7"), ["1.in", "1.out"]);
}

#[test]
fn a_folder_is_created_and_inside_it_needs_no_name() {
    let desk = with_a_program(Desk::without_workspace());
    desk.ask("test ./d a.rs").expect(2, &["`judge add ./d` creates it"]);
    desk.ask_in(".", "add ./d --answer answer", "").expect(2, &["nothing was stored"]);
    assert_eq!(desk.names_in("."), ["a.rs", "answer"]);
    desk.ask_in(".", "add ./d --answer answer", "1 2").expect(0, &["Saved"]);
    desk.ask_in("d", "add --answer ../answer", "2 1").expect(0, &["Saved sample-2.in"]);
    desk.ask_in("d", "add zero --answer ../answer", "3 0").expect(0, &["Saved zero.in"]);
    desk.ask_in("d", "test ../a.rs", "").expect(0, &["d: ../a.rs", "3 of 3"]);
    desk.ask("test d a.rs").expect(0, &["3 of 3"]);

    desk.write("empty/a.rs", "fn main() { oops }");
    desk.ask_in("empty", "test a.rs", "").expect(1, &["CE", "oops"]);
    desk.ask_in("empty", "test ../a.rs", "")
        .expect(2, &["builds, but there are no cases", "add ."]);
    desk.ask_in("empty", "add --answer ../answer", "1 2").expect(0, &["Saved sample-1.in"]);
}

#[test]
fn the_last_counter_example_is_stored_with_or_without_an_answer() {
    let desk = with_a_program(Desk::with_solutions());
    desk.program("gen.rs", r#"println!("{} 1", seed % 9)"#);
    desk.program("wrong.rs", r#"assert!(numbers[0] != 2); println!("1")"#);
    let ask = |line: &str| desk.ask_in(".", line, "");
    ask("stress mine wrong.rs --generator gen.rs --seed 0 --runs 5")
        .expect(1, &["add mine --last"]);
    ask("add mine crash --last").expect(0, &["crash.in", "!crash.out"]);
    ask("stress mine wrong.rs --generator gen.rs --reference a.rs --seed 4 --runs 1 --input samples/mine/crash.in")
        .expect(1, &["RE"]);
    ask("add mine --last --cases more").expect(0, &["found-1.out"]);
    assert_eq!([desk.read("more/found-1.in"), desk.read("more/found-1.out")], ["2 1\n", "3\n"]);
    ask("add 1525 --last").expect(2, &["no counter-example of boj-1525"]);
}

#[test]
fn only_the_counter_example_that_was_last_shown_is_stored_and_only_while_it_is_valid() {
    let desk = with_a_program(Desk::without_workspace());
    let ask = |line: &str| desk.ask_in(".", line, "");
    desk.program("wrong.rs", r#"assert!(numbers[0] < 20); println!("{}", numbers[0])"#);
    desk.write("d/1.in", "1");
    desk.write("d/input.format", "N\n\n1 <= N <= 50");
    let find = || ask("stress ./d wrong.rs --seed 1").expect(1, &["Input: 20 "]);

    find();
    ask("stress ./d a.rs --seed 1 --runs 3").expect(0, &[]);
    ask("add ./d --last").expect(2, &["no counter-example"]);
    find();
    desk.write("d/input.format", "N\n\n1 <= N <= 19");
    ask("add ./d --last").expect(2, &["nothing was stored", "invalid"]);
    desk.write("d/input.format", "N\n\n1 <= N <= 99");
    desk.write("d/1.in", "2");
    ask("add ./d --last").expect(2, &["of another problem"]);
    assert_eq!(desk.names_in("d"), ["1.in", "input.format"]);
    desk.write("d/1.in", "1");
    ask("add ./d --last").expect(0, &["found-1.in"]);
}

#[test]
fn two_adds_at_once_keep_both_pastes() {
    use std::io::Write;
    use std::process::Stdio;
    let desk = with_a_program(Desk::without_workspace());
    let start = || {
        let mut add = desk.command(JUDGE, &["add", "./d", "--answer", "answer"]);
        add.stdin(Stdio::piped()).stdout(Stdio::null()).spawn().unwrap()
    };
    // A paste that is larger than a pipe shows that its judge has chosen a name, and is reading.
    let pastes = ["1", "2", "3"].map(|digit| digit.repeat(1 << 20) + "\n");
    let mut adds = [start(), start(), start()];
    for (add, paste) in adds.iter_mut().zip(&pastes) {
        add.stdin.as_mut().unwrap().write_all(paste.as_bytes()).unwrap();
    }
    adds.iter_mut().for_each(|add| drop(add.stdin.take()));
    assert!(adds.iter_mut().all(|add| add.wait().unwrap().success()));
    let mut stored = [1, 2, 3].map(|number| desk.read(&format!("d/sample-{number}.in")));
    stored.sort();
    assert!(stored == pastes);
    assert_eq!(desk.names_in("d").len(), 6);
}

#[test]
#[cfg(unix)]
fn a_judge_that_is_killed_half_way_leaves_no_half_of_a_case_or_a_crate() {
    let desk = Desk::with_workspace();
    desk.write("input", "1 2");
    desk.write("answer", "3\n".repeat(9000));
    let killed = |line: &str| {
        let mut shell =
            desk.command("bash", &["-c", r#"ulimit -c 0 -f 4; exec "$@""#, "bash", JUDGE]);
        assert_ne!(regressions::process::run(shell.args(line.split(' '))).status, Some(0));
    };
    let add = "add ./d --input input --answer answer";
    killed(add);
    assert!(desk.names_in("d").iter().all(|name| name.starts_with('.')));
    desk.ask(add).expect(0, &[]);
    assert_eq!(desk.names_in("d"), ["sample-1.in", "sample-1.out"]);

    let crates = desk.names_in("crates");
    killed("new boj-1");
    assert_eq!(desk.names_in("crates"), crates);
    desk.ask("new boj-1").expect(0, &[]);
}
