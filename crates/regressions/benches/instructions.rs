//! Counts each solution's instructions with valgrind, above those of an empty program, and fails
//! where one is over its budget.
//!
//! With the argument `all-boards`, it finds the puzzle's costliest board instead.

use judge::base::scratch::Scratch;
use regressions::process::compile;
use regressions::solutions::PUZZLE;
use regressions::{inputs, read, workspace, write};
use std::fs::File;
use std::hint::black_box;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Command, Stdio};

const BUDGETS: [(&str, u64); 4] =
    [("boj-1525", 100_000), ("boj-16928", 20_000), ("boj-16954", 12_000), ("swea-1210", 280_000)];

fn main() {
    let has = |argument: &str| std::env::args().any(|given| given == argument);
    if has("solve-all-boards") {
        // Made up front, or the allocator's tidying after them is charged to some board.
        let boards: Vec<String> = inputs::puzzle_boards().collect();
        boards.iter().for_each(|board| drop(black_box(solve_board(board))));
    } else if has("all-boards") {
        find_costliest_board();
    } else {
        check_budgets();
    }
}

fn check_budgets() {
    let scratch = Scratch::new().unwrap();
    let folder = scratch.path();
    let build =
        |source: &str| compile("rustc", &["--edition=2021", "-O"], source, folder).expect(0, &[]);
    build("fn main() {}");
    let empty = count(folder, "");
    println!("{:<22}{empty:>9}", "an empty program");
    for (id, budget) in BUDGETS {
        build(&read(workspace().solution(id)));
        let input = inputs::costliest(id);
        let cost = count(folder, &input) - empty;
        println!("{id:<22}{cost:>+9}  (budget {budget})");
        assert!(cost <= budget, "{id} is over its budget");
        if id == "swea-1210" {
            let tenfold = count(folder, &[input.as_str(); 10].join("\n")) - empty;
            println!("{:<22}{tenfold:>+9}  (budget {})", "swea-1210, ten files", 10 * cost);
            assert!(tenfold <= 10 * cost, "the cost grows faster than the input");
        }
    }
}

/// The instructions of a whole run of `Main` in this folder.
fn count(folder: &Path, input: &str) -> u64 {
    write(folder.join("input"), input);
    let status = Command::new("valgrind")
        .args(["--tool=cachegrind", "--cache-sim=no", "--cachegrind-out-file=counts", "./Main"])
        .current_dir(folder)
        .stdin(File::open(folder.join("input")).unwrap())
        .output()
        .expect("this benchmark needs valgrind")
        .status;
    assert!(status.success());
    read(folder.join("counts")).lines().find_map(summary).expect("a summary line")
}

fn summary(line: &str) -> Option<u64> {
    line.strip_prefix("summary: ")?.parse().ok()
}

#[inline(never)]
fn solve_board(board: &str) -> Result<String, String> {
    PUZZLE(board.as_bytes())
}

/// Runs this benchmark again under callgrind, which writes one count after each board.
fn find_costliest_board() {
    let mut callgrind = Command::new("valgrind")
        .args(["-q", "--tool=callgrind", "--combine-dumps=yes", "--callgrind-out-file=/dev/stdout"])
        .args([
            "--toggle-collect=instructions::solve_board",
            "--dump-after=instructions::solve_board",
        ])
        .arg(std::env::current_exe().unwrap())
        .arg("solve-all-boards")
        .stdout(Stdio::piped())
        .spawn()
        .expect("this benchmark needs valgrind");
    let lines = BufReader::new(callgrind.stdout.take().unwrap()).lines().map_while(Result::ok);
    let counts: Vec<u64> = lines.filter_map(|line| summary(&line)).collect();
    assert!(callgrind.wait().unwrap().success());
    assert_eq!(counts.len(), 362_880 + 1, "one count for each board, and one at the exit");

    let mut boards: Vec<(u64, String)> = counts.into_iter().zip(inputs::puzzle_boards()).collect();
    boards.sort_unstable_by(|a, b| b.cmp(a));
    for (count, board) in &boards[..5] {
        println!("{count:>7} in solve: {}", board.trim().replace('\n', " / "));
    }
    assert_eq!(boards[0].1, inputs::costliest("boj-1525"), "another board is the costliest now");
}
