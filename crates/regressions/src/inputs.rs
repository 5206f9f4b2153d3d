//! The inputs that proofs and benchmarks are run on.

use crate::sample;

/// Every arrangement of the puzzle, solvable or not: 362,880 inputs.
pub fn puzzle_boards() -> impl Iterator<Item = String> {
    (0..362_880).map(|mut rank: usize| {
        let mut tiles: Vec<char> = ('0'..='8').collect();
        let mut text = String::new();
        for left in (1..=9).rev() {
            text.extend([tiles.remove(rank % left), if left % 3 == 1 { '\n' } else { ' ' }]);
            rank /= left;
        }
        text
    })
}

/// The sample that a solution is measured on: the puzzle's costliest board of all, a game with
/// the most jumps and rolls, a maze with walls to the last second, and a ladder file as on the site.
pub fn costliest(id: &str) -> String {
    sample(
        id,
        match id {
            "boj-1525" => "costliest-for-this-search",
            "boj-16928" => "thirty-jumps-long-game",
            "boj-16954" => "goal-starts-as-a-wall",
            "swea-1210" => "usual-shape",
            _ => panic!("{id} is not a shipped solution"),
        },
    )
}
