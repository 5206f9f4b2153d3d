//! The rolls of a best game, each beside a track of the 100 squares.

use super::{Roll, Square};
use std::cmp::Ordering;

pub fn draw(route: &[Roll]) -> String {
    let mut text =
        format!("Answer: {}. One way from square 1 to 100 in that many rolls:\n\n", route.len());
    text += &format!("roll  from  die  lands  then           1{:>49}\n", 100);
    for (index, roll) in route.iter().enumerate() {
        let (then, stroke) = match roll.to.cmp(&roll.landing()) {
            Ordering::Greater => (format!("ladder to {}", roll.to), b'>'),
            Ordering::Less => (format!("snake to {}", roll.to), b'<'),
            Ordering::Equal => (String::new(), b'-'),
        };
        let mut track = [b'.'; 50];
        let place = |square: Square| (square - 1) / 2;
        track[place(roll.from)..=place(roll.landing())].fill(b'-');
        track[place(roll.landing().min(roll.to))..=place(roll.landing().max(roll.to))].fill(stroke);
        track[place(roll.to)] = b'@';
        text += &format!(
            "{:>4}  {:>4}  {:>3}  {:>5}  {then:<15}{}\n",
            index + 1,
            roll.from,
            roll.die,
            roll.landing(),
            String::from_utf8_lossy(&track)
        );
    }
    text
}
