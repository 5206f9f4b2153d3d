//! Thinks of the case's number, and answers each of up to ten guesses.

use std::cmp::Ordering;

const MOST_GUESSES: usize = 10;

fn main() {
    let case = std::env::args().nth(1).expect("the case's file");
    let secret: i32 = std::fs::read_to_string(case).unwrap().trim().parse().unwrap();
    for line in std::io::stdin().lines().take(MOST_GUESSES) {
        let Ok(guess) = line.unwrap_or_default().trim().parse::<i32>() else {
            refuse("that is no number");
        };
        // Rust flushes its stdout at each line's end.
        match secret.cmp(&guess) {
            Ordering::Less => println!("lower"),
            Ordering::Greater => println!("higher"),
            Ordering::Equal => return println!("correct"),
        }
    }
    refuse(&format!("{secret} was not guessed"));
}

fn refuse(reason: &str) -> ! {
    eprintln!("{reason}");
    std::process::exit(1)
}
