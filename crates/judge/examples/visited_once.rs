//! A wrong solution of boj-16954, to try `judge stress` on. It passes the five official samples.

use std::collections::{HashSet, VecDeque};

fn main() {
    let board: Vec<String> = std::io::stdin().lines().map_while(Result::ok).collect();
    let is_wall = |row: usize, column: usize, second: usize| {
        row >= second && board[row - second].as_bytes()[column] == b'#'
    };
    // The mistake: a cell that was left may be needed again later.
    let mut visited = HashSet::new();
    let mut queue = VecDeque::from([(7usize, 0usize, 0)]);
    while let Some((row, column, second)) = queue.pop_front() {
        if row == 0 || second == 8 {
            return println!("1");
        }
        for r in row - 1..8.min(row + 2) {
            for c in column.saturating_sub(1)..8.min(column + 2) {
                let is_safe = !is_wall(r, c, second) && !is_wall(r, c, second + 1);
                if is_safe && (visited.insert((r, c)) || (r, c) == (row, column)) {
                    queue.push_back((r, c, second + 1));
                }
            }
        }
    }
    println!("0");
}
