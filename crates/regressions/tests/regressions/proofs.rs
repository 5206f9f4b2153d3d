//! The solutions against the judge's references, in one process.

use crate::support::*;
use judge::base::random::Rng;
use judge::builtin::boj_16928::SnakesAndLadders;
use judge::builtin::boj_16954::MovingMaze;
use judge::builtin::swea_1210::Ladders;
use judge::builtin::{sample, Model};
use regressions::inputs::puzzle_boards;
use regressions::solutions::{self, Solve, LADDER, MAZE, PUZZLE, SNAKES};

#[test]
fn puzzle_on_all_362_880_boards() {
    /// The boards at each distance from the goal: OEIS A089473.
    const PUBLISHED: [usize; 32] = [
        1, 2, 4, 8, 16, 20, 39, 62, 116, 152, 286, 396, 748, 1024, 1893, 2512, 4485, 5638, 9529,
        10878, 16993, 17110, 23952, 20224, 24047, 15578, 14560, 6274, 3910, 760, 221, 2,
    ];
    let mut counts = [0; 32];
    let mut unsolvable = 0;
    for input in puzzle_boards() {
        let output = PUZZLE(input.as_bytes()).unwrap();
        assert_eq!(output, rules("boj-1525").answer(&input).unwrap(), "{input}");
        match output.trim().parse::<usize>() {
            Ok(distance) => counts[distance] += 1,
            Err(_) => unsolvable += 1,
        }
    }
    assert_eq!((counts, unsolvable), (PUBLISHED, 181_440));
}

#[test]
fn maze_on_every_board_of_up_to_4_walls() {
    fn check(board: &mut [u8], from: usize, walls_left: usize) -> usize {
        let cells = (0..board.len()).filter(|&at| board[at] == b'#');
        let walls = cells.map(|at| (at / 9, at % 9)).collect();
        assert_eq!(MAZE(board), Ok(MovingMaze::solve(&walls)), "{}", board.escape_ascii());
        let mut boards = 1;
        for at in (from..board.len()).filter(|at| walls_left > 0 && at % 9 < 8 && *at != 7 * 9) {
            board[at] = b'#';
            boards += check(board, at + 1, walls_left - 1);
            board[at] = b'.';
        }
        boards
    }
    // The sum of C(63, k) for k from 0 to 4.
    assert_eq!(check(&mut maze("........").into_bytes(), 0, 4), 637_393);
}

/// The first `aimed` cases come from every family. The rest come from those that need no search.
fn agrees_on_generated<P: Model>(solve: Solve, total: usize, aimed: usize) {
    let is_quick = |name: &str| name.starts_with("random") || name == "extremes";
    let quick = P::FAMILIES.iter().filter(|family| is_quick(family.name));
    let families = P::FAMILIES.iter().cycle().take(aimed).chain(quick.cycle());
    let mut rng = Rng::new(1);
    let mut checked = 0;
    for family in families.take(total) {
        let case = sample::<P>(&(family.make)(&mut rng, checked / P::FAMILIES.len()));
        assert_eq!(solve(case.input.as_bytes()), Ok(case.answer), "{}", case.input);
        checked += 1;
    }
    assert_eq!(checked, total);
}

#[test]
fn maze_on_200_000_generated_boards() {
    agrees_on_generated::<MovingMaze>(MAZE, 200_000, 2000);
}

#[test]
fn snakes_on_200_000_generated_boards() {
    agrees_on_generated::<SnakesAndLadders>(SNAKES, 200_000, 2000);
}

#[test]
fn ladder_on_2_000_generated_files() {
    agrees_on_generated::<Ladders>(LADDER, 2000, 2000);
}

fn damaged(rng: &mut Rng, input: &[u8]) -> Vec<u8> {
    const PIECES: [&[u8]; 10] =
        [b"0", b"1", b"2", b" ", b"\n", b"-", b"#", b"\xC2", b"\0", b"99999999999999999999"];
    let mut bytes = input.to_vec();
    for _ in 0..rng.within(1..=3) {
        let at = rng.below(bytes.len() + 1);
        match (rng.below(5), bytes.get_mut(at)) {
            (0, _) => bytes.truncate(at),
            (1, Some(byte)) => *byte ^= 1 << rng.below(8),
            (2, Some(byte)) => *byte ^= 1,
            (3, _) => drop(bytes.drain(at..bytes.len().min(at + rng.below(12)))),
            _ => drop(bytes.splice(at..at, rng.pick(&PIECES).iter().copied())),
        }
    }
    bytes
}

#[test]
fn damaged_input_is_answered_rightly_or_refused() {
    each(solutions::ALL, |(id, solve)| {
        let mut rng = Rng::new(2);
        let mut refused = 0;
        let mut still_valid = 0;
        for seed in 0..40 {
            let clean = rules(id).generate(seed).1.input;
            for _ in 0..if clean.len() > 1000 { 30 } else { 1000 } {
                let input = damaged(&mut rng, clean.as_bytes());
                let output = solve(&input);
                let text = String::from_utf8_lossy(&input);
                if let Ok(answer) = rules(id).answer(&text) {
                    assert_eq!(output, Ok(answer), "{id}: {text:.400}");
                    still_valid += 1;
                } else if let Err(cause) = output {
                    assert_eq!(cause.lines().count(), 1, "{id}: {cause}");
                    refused += 1;
                }
            }
        }
        assert!(refused > 500 && still_valid > 0, "{id}: {refused}, {still_valid}");
    });
}

/// Doubled spaces send every row through the scanner, so the two ways of reading must agree.
#[test]
fn ladder_reads_alike_with_and_without_its_fast_path() {
    let mut rng = Rng::new(3);
    let clean = ladder(&[0, 2, 5, 97, 99], &[(99, 2, 2), (9, 1, 1), (50, 98, 1)]);
    let without_goal = clean.replace('2', "1");
    for base in [&clean, &without_goal].repeat(500) {
        let input = String::from_utf8_lossy(&damaged(&mut rng, base.as_bytes())).into_owned();
        let spaced = input.replace(' ', "  ");
        assert_eq!(LADDER(input.as_bytes()), LADDER(spaced.as_bytes()));
    }
}
