//! What the judge measures of a program, and that nothing outlives a run. These read `/proc`.

#![cfg(target_os = "linux")]

use crate::support::*;
use crate::verdicts::obeying;
use regressions::process::{run, Outcome};
use std::fs;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Command, Stdio};

fn kilobytes(outcome: &Outcome, case: &str) -> f64 {
    row(outcome, case)[3].parse().unwrap()
}

/// The three ids that `misbehave daemon` notes, once it has.
fn noted_ids(desk: &Desk) -> Option<Vec<String>> {
    let ids = fs::read_to_string(desk.home().join("ids")).ok()?;
    (ids.matches('\n').count() == 3).then(|| ids.lines().map(String::from).collect())
}

fn is_all_gone(desk: &Desk) -> bool {
    !noted_ids(desk).unwrap().iter().any(|id| is_alive(id))
        && names_in(&desk.temporary()).is_empty()
}

#[test]
fn nothing_survives_a_normal_exit_or_a_time_out() {
    for (last_order, limit, status) in [("print ok", "20", 0), ("sleep", "0.5", 1)] {
        let desk = Desk::new();
        desk.case("1", &lines(&format!("litter/daemon ids/{last_order}")), "ok");
        desk.test(TIGHT, &["--time-limit", limit, "--", MISBEHAVE]).expect(status, &[]);
        assert!(is_all_gone(&desk), "{last_order}");
    }
}

#[test]
fn nothing_survives_ctrl_c_or_a_killed_judge() {
    for signal in [2, 15, 1, 9] {
        let desk = Desk::new();
        desk.case("1", &lines("daemon ids/sleep"), "ok");
        let arguments = ["test", TIGHT, "--cases", "cases", "--time-limit", "99", "--", MISBEHAVE];
        let mut judge =
            desk.command(JUDGE, &arguments).process_group(0).stdout(Stdio::null()).spawn().unwrap();
        wait_until(|| noted_ids(&desk).is_some());
        signal_group(signal, judge.id());
        assert_eq!(judge.wait().unwrap().signal(), Some(signal));
        match signal {
            2 | 15 => assert!(is_all_gone(&desk), "signal {signal}"),
            _ => wait_until(|| is_all_gone(&desk)),
        }
    }
}

#[test]
fn endless_allocation_is_cut_off_early_even_in_a_child() {
    for orders in ["allocate 3000", "child allocate 3000"] {
        let outcome = obeying(orders, &["--memory-limit", "30", "--time-limit", "20"]);
        assert_eq!(row(&outcome, "case")[0], "MLE");
        assert!(kilobytes(&outcome, "case") < 1_000_000.0, "{}", outcome.stdout);
    }
}

#[test]
fn a_childs_cpu_time_counts() {
    let outcome = obeying("child spin", &["--time-limit", "0.009"]).expect(1, &["of CPU time"]);
    assert!(row(&outcome, "case")[1].parse::<u32>().unwrap() >= 9);
}

/// The first case makes the judge hold some 100 MB.
fn after_a_huge_case(desk: &Desk, orders: &[&str]) -> f64 {
    desk.case("a-huge", &"x".repeat(50 << 20), "");
    desk.case("b-small", "", "");
    let arguments = [&["--time-limit", "20", "--", MISBEHAVE], orders].concat();
    kilobytes(&desk.test("boj-16928", &arguments).expect(0, &[]), "b-small")
}

#[test]
fn peak_memory_is_the_programs_own() {
    let peak = after_a_huge_case(&Desk::new(), &["allocate 20"]);
    assert!((20_480.0..26_000.0).contains(&peak), "{peak} KB");
}

#[test]
#[ignore = "needs GNU time"]
fn peak_memory_is_within_a_tenth_of_gnu_times() {
    for order in ["allocate 4", "allocate 100"] {
        let timed = run(Command::new("time").args(["-f", "%M", MISBEHAVE, order])).expect(0, &[]);
        let ratio =
            after_a_huge_case(&Desk::new(), &[order]) / timed.stderr.trim().parse::<f64>().unwrap();
        assert!((0.9..1.1).contains(&ratio), "{order}: {ratio}");
    }
}

#[test]
#[ignore = "needs GNU time"]
fn floods_do_not_swell_the_judge() {
    let desk = Desk::new();
    desk.case("1", &lines("flood-stderr 300000/flood"), "ok");
    let arguments = [
        "-f",
        "%M",
        JUDGE,
        "test",
        TIGHT,
        "--cases",
        "cases",
        "--time-limit",
        "30",
        "--",
        MISBEHAVE,
    ];
    let timed = run(&mut desk.command("time", &arguments)).expect(1, &["OLE"]);
    let peak: u32 = timed.stderr.lines().last().unwrap().parse().unwrap();
    assert!(peak < 10_000, "{peak} KB");
}
