//! The rolls of a best game, then every jump of the board, each beside a track of the 100 squares.

use super::{Board, Game, Jump, Roll, Square, LAST};
use std::cmp::Ordering;

pub fn draw(board: &Board) -> String {
    let route = Game::solve(board).route();
    let mut text =
        format!("Answer: {}. One way from square 1 to 100 in that many rolls:\n\n", route.len());
    text += &format!("roll from die lands then      1{:>49}\n", 100);
    for (number, roll) in (1..).zip(&route) {
        let Roll { from, die, .. } = *roll;
        let landing = roll.landing();
        let then = match roll.to.cmp(&landing) {
            Ordering::Greater => format!("ladder {}", roll.to),
            Ordering::Less => format!("snake {}", roll.to),
            Ordering::Equal => String::new(),
        };
        let track = track(from, landing, roll.to);
        text += &format!("{number:>4} {from:>4} {die:>3} {landing:>5} {then:<10}{track}\n");
    }

    text += "\nThe jumps of the board:\n";
    let mut jumps = board.jumps.clone();
    jumps.sort();
    for jump @ Jump { start, end } in jumps {
        let kind = if jump.is_ladder() { "ladder" } else { "snake" };
        let taken = if route.iter().any(|roll| roll.landing() == start) { "taken" } else { "" };
        text +=
            &format!("{kind:>8} {start:>2} to {end:>2}  {taken:<11}{}\n", track(start, start, end));
    }
    text
}

/// The column of a square on a track, which has two squares to a character.
fn place(square: Square) -> usize {
    (square - 1) / 2
}

fn track(from: Square, landing: Square, to: Square) -> String {
    let mut track = [b'.'; LAST / 2];
    track[place(from)..=place(landing)].fill(b'-');
    let stroke = if to > landing { b'>' } else { b'<' };
    track[place(landing.min(to))..=place(landing.max(to))].fill(stroke);
    track[place(to)] = b'@';
    String::from_utf8_lossy(&track).into_owned()
}
