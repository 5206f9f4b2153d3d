//! The other programs of this folder in std's usual idiom. The argument names one.

use std::io::{stdin, stdout, BufWriter, Read, Write};

fn main() {
    let mut text = String::new();
    stdin().read_to_string(&mut text).unwrap();
    let mut words = text.split_ascii_whitespace();
    let mut output = BufWriter::new(stdout().lock());
    let count: usize = words.next().unwrap().parse().unwrap();
    match std::env::args().nth(1).unwrap().as_str() {
        "many_sums" => {
            for _ in 0..count {
                let a: i64 = words.next().unwrap().parse().unwrap();
                let b: i64 = words.next().unwrap().parse().unwrap();
                writeln!(output, "{}", a.wrapping_add(b)).unwrap();
            }
        }
        "many_words" => writeln!(output, "{}", words.max().unwrap()).unwrap(),
        "many_rows" => {
            for row in words.skip(1) {
                writeln!(output, "{}", row.bytes().filter(|&cell| cell == b'#').count()).unwrap();
            }
        }
        "many_floats" => {
            let sum: f64 = words.map(|word| word.parse::<f64>().unwrap()).sum();
            writeln!(output, "{sum:.6}").unwrap();
        }
        other => panic!("no program {other}"),
    }
}
