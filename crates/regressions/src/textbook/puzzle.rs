//! Baekjoon 1525: breadth-first search over boards, with a hash map of distances.

use std::collections::{HashMap, VecDeque};

mistakes! {
    ZeroMeansUnseen: "takes distance 0 for \"not visited\"",
    DepthCap30: "searches only 30 moves deep",
    NoMinusOne: "prints 0 for a board that cannot be solved",
    GapWraps: "the gap wraps from one row's end to the next row's start",
    GapWrapsRight: "the same, but only rightwards",
    GapWrapsLeft: "the same, but only leftwards",
    ParityCountsTheGap: "counts the gap as a tile in the parity test",
    LeadingZeroIsLost: "keeps the board as a number, and loses a gap in the first cell",
    InOrderIsSolved: "takes tiles in order for solved, wherever the gap is",
    Overestimates: "prunes with a Manhattan distance that counts the gap",
    SlowNeverMarks: "only avoids undoing its last move, and so queues every path",
}

type Board = [u8; 9];

const GOAL: Board = [1, 2, 3, 4, 5, 6, 7, 8, 0];

pub fn solve(input: &str, mistake: Option<Mistake>) -> Option<String> {
    let makes = |this: Mistake| mistake == Some(this);
    let numbers = super::numbers(input);
    let start: Board = std::array::from_fn(|cell| numbers[cell] as u8);
    let pairs = (0..9).flat_map(|late| (0..late).map(move |early| (start[early], start[late])));
    let moves = match mistake {
        Some(LeadingZeroIsLost) if start[0] == 0 => return None,
        Some(ZeroMeansUnseen) if start == GOAL => Some(2), // It has to leave and come back.
        Some(ParityCountsTheGap) if pairs.filter(|(a, b)| a > b).count() % 2 == 1 => None,
        // The paths of a length grow by the square root of 3 with each move, from four.
        Some(SlowNeverMarks) => match search(start, 31, mistake) {
            Some(moves) if 4.0 * 3f64.sqrt().powi(moves) < super::MOST_QUEUED / 5.0 => Some(moves),
            Some(_) => return None,
            None => None,
        },
        Some(Overestimates) => (0..40).find_map(|bound| search(start, bound, mistake)),
        _ => search(start, if makes(DepthCap30) { 30 } else { 31 }, mistake),
    };
    Some(format!("{}\n", moves.unwrap_or(if makes(NoMinusOne) { 0 } else { -1 })))
}

fn search(start: Board, bound: i32, mistake: Option<Mistake>) -> Option<i32> {
    let makes = |this: Mistake| mistake == Some(this);
    let mut distances = HashMap::from([(start, 0)]);
    let mut queue = VecDeque::from([start]);
    while let Some(board) = queue.pop_front() {
        let distance = distances[&board];
        if board == GOAL
            || makes(InOrderIsSolved) && board.iter().filter(|&&tile| tile != 0).is_sorted()
        {
            // A search by estimates reports the bound that it had to go to.
            return Some(if makes(Overestimates) { bound } else { distance });
        }
        if distance + if makes(Overestimates) { manhattan_with_gap(&board) } else { 1 } > bound {
            continue;
        }
        let gap = board.iter().position(|&tile| tile == 0)?;
        let may_go_left = gap % 3 > 0 || makes(GapWraps) || makes(GapWrapsLeft);
        let may_go_right = gap % 3 < 2 || makes(GapWraps) || makes(GapWrapsRight);
        for (step, is_allowed) in [(-3, true), (3, true), (-1, may_go_left), (1, may_go_right)] {
            if let Some(cell) = gap.checked_add_signed(step).filter(|&cell| is_allowed && cell < 9)
            {
                let mut next = board;
                next.swap(gap, cell);
                distances.entry(next).or_insert_with(|| {
                    queue.push_back(next);
                    distance + 1
                });
            }
        }
    }
    None
}

fn manhattan_with_gap(board: &Board) -> i32 {
    let homes = board.iter().map(|&tile| (i32::from(tile) + 8) % 9);
    (0..9)
        .zip(homes)
        .map(|(cell, home)| (cell / 3 - home / 3).abs() + (cell % 3 - home % 3).abs())
        .sum()
}
