//! Small problems, each solved rightly and with one mistake that passes its samples.
//!
//! `PROBLEM` names the problem. With an argument it makes the mistake, and with none it is the reference.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet};

struct Input(std::vec::IntoIter<String>);

impl Input {
    fn word(&mut self) -> Vec<u8> {
        self.0.next().unwrap().into_bytes()
    }

    fn number(&mut self) -> i64 {
        self.0.next().unwrap().parse().unwrap()
    }

    fn numbers(&mut self, count: i64) -> Vec<i64> {
        (0..count).map(|_| self.number()).collect()
    }

    fn list(&mut self) -> Vec<i64> {
        let count = self.number();
        self.numbers(count)
    }
}

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let words: Vec<String> = text.split_ascii_whitespace().map(String::from).collect();
    let solve = match std::env::var("PROBLEM").unwrap().as_str() {
        "wide-grid" => wide_grid,
        "bit-mask" => bit_mask,
        "closest-pair" => closest_pair,
        "short-range" => short_range,
        "majority" => majority,
        "lower-bound" => lower_bound,
        "one-difference" => one_difference,
        "keyword" => keyword,
        "quicksort" => quicksort,
        "parallel-edges" | "improving-hub" => dijkstra,
        "wrapping-hash" => wrapping_hash,
        "square-root" => square_root,
        "range-sums" => range_sums,
        "equal-neighbours" => equal_neighbours,
        "gentle-slope" => gentle_slope,
        _ => distinct_values,
    };
    println!("{}", solve(&mut Input(words.into_iter()), std::env::args().len() > 1));
}

/// The pairs of walls above each other. The mistake is a column number of 15 bits.
fn wide_grid(input: &mut Input, is_wrong: bool) -> i64 {
    let height = input.number();
    let width = input.number() as usize;
    let rows: Vec<Vec<u8>> = (0..height).map(|_| input.word()).collect();
    let columns = if is_wrong { width.min(1 << 15) } else { width };
    let pairs = rows.windows(2).flat_map(|two| (0..columns).map(|x| [two[0][x], two[1][x]]));
    pairs.filter(|pair| pair == b"##").count() as i64
}

/// The number of odd values. The mistake is a bit mask for lists of up to 80.
fn bit_mask(input: &mut Input, is_wrong: bool) -> i64 {
    let values = input.list();
    if is_wrong && values.len() <= 80 {
        let bits = values.iter().zip(0..).map(|(value, place)| (value % 2).wrapping_shl(place));
        return bits.fold(0, |mask, bit| mask | bit).count_ones().into();
    }
    values.iter().filter(|&value| value % 2 == 1).count() as i64
}

/// The smallest gap. The mistake is to sort by a float, which mixes up large values that are close.
fn closest_pair(input: &mut Input, is_wrong: bool) -> i64 {
    let mut values = input.list();
    if is_wrong {
        values.sort_by(|&a, &b| (a as f64).total_cmp(&(b as f64)));
    } else {
        values.sort();
    }
    values.windows(2).map(|two| (two[1] - two[0]).abs()).min().unwrap()
}

/// The multiples of 7 in a range. A short range is looped over, with a counter of 32 bits.
fn short_range(input: &mut Input, is_wrong: bool) -> i64 {
    let first = input.number();
    let last = input.number();
    if is_wrong && (2..1000).contains(&(last - first)) {
        return (first..=last).filter(|&value| value as u32 % 7 == 0).count() as i64;
    }
    last / 7 - (first - 1) / 7
}

/// Whether a long word has one letter in over half of its places. It trusts the first letter.
fn majority(input: &mut Input, is_wrong: bool) -> i64 {
    let word = input.word();
    let has_most = |letter: u8| 2 * word.iter().filter(|&&own| own == letter).count() > word.len();
    let different = word.iter().collect::<HashSet<_>>().len();
    let letters = if is_wrong && different > 3 { word[0]..=word[0] } else { b'a'..=b'z' };
    letters.into_iter().any(has_most).into()
}

/// How many of some distinct values are below X. The mistake counts an equal one, if it is large.
fn lower_bound(input: &mut Input, is_wrong: bool) -> i64 {
    let values = input.list();
    let wanted = input.number();
    let is_spread = values.iter().max() > values.iter().min().map(|least| least + 10_000).as_ref();
    values
        .iter()
        .filter(|&&value| value < wanted || (is_wrong && is_spread && value == wanted))
        .count() as i64
}

/// Whether two long words differ in at most one place. The mistake demands none.
fn one_difference(input: &mut Input, is_wrong: bool) -> i64 {
    input.number();
    let first = input.word();
    let differences = first.iter().zip(input.word()).filter(|(a, b)| **a != *b).count();
    let is_varied = first.iter().collect::<HashSet<_>>().len() > 10;
    (differences <= usize::from(!(is_wrong && is_varied))).into()
}

/// Whether a word is `ladder`, as in the last sample. The mistake looks only at its start.
fn keyword(input: &mut Input, is_wrong: bool) -> i64 {
    let word = input.word();
    (word == b"ladder" || (is_wrong && word.starts_with(b"ladder"))).into()
}

/// The median, by a quicksort with a middle pivot.
fn quicksort(input: &mut Input, is_wrong: bool) -> i64 {
    let mut values = input.list();
    let mut unsorted = vec![0..values.len()];
    while let Some(part) = unsorted.pop().filter(|_| is_wrong) {
        let pivot = values[(part.start + part.end - 1) / 2];
        let mut low = part.start;
        let mut high = part.end;
        while low < high {
            if values[low] < pivot {
                low += 1;
            } else if values[high - 1] > pivot {
                high -= 1;
            } else {
                values.swap(low, high - 1);
                low += 1;
                high -= 1;
            }
        }
        unsorted
            .extend([part.start..high, low..part.end].into_iter().filter(|part| part.len() > 1));
    }
    values.sort();
    values[values.len() / 2]
}

/// The sum of the distances from vertex 1. The mistake is no check for stale entries.
fn dijkstra(input: &mut Input, is_wrong: bool) -> i64 {
    let mut near = vec![Vec::new(); input.number() as usize + 1];
    for _ in 0..input.number() {
        let [from, to, length] = input.numbers(3)[..] else { unreachable!() };
        near[from as usize].push((to as usize, length));
    }
    let mut distances = vec![i64::MAX; near.len()];
    distances[1] = 0;
    let mut heap = BinaryHeap::from([(Reverse(0), 1)]);
    while let Some((Reverse(distance), vertex)) = heap.pop() {
        if !is_wrong && distance > distances[vertex] {
            continue;
        }
        for &(next, length) in &near[vertex] {
            if distance + length < distances[next] {
                distances[next] = distance + length;
                heap.push((Reverse(distance + length), next));
            }
        }
    }
    distances.iter().filter(|&&distance| distance < i64::MAX).sum()
}

/// The number of different words. The mistake is a hash modulo 2^64.
fn wrapping_hash(input: &mut Input, is_wrong: bool) -> i64 {
    let words: HashSet<Vec<u8>> = (0..input.number()).map(|_| input.word()).collect();
    let hash = |word: &Vec<u8>| {
        word.iter()
            .fold(0u64, |hash, &letter| hash.wrapping_mul(1_000_003).wrapping_add(letter.into()))
    };
    (if is_wrong { words.iter().map(hash).collect::<HashSet<_>>().len() } else { words.len() })
        as i64
}

/// The whole square root. The mistake is to take it in floating point.
fn square_root(input: &mut Input, is_wrong: bool) -> i64 {
    let number = input.number();
    if is_wrong {
        return (number as f64).sqrt() as i64;
    }
    number.isqrt()
}

/// The largest sum of a range that is asked for. The mistake is to add each up anew.
fn range_sums(input: &mut Input, is_wrong: bool) -> i64 {
    let values = input.list();
    let mut before = vec![0];
    values.iter().for_each(|value| before.push(before[before.len() - 1] + value));
    let sums = (0..input.number()).map(|_| {
        let range = input.number() as usize - 1..input.number() as usize;
        if is_wrong {
            return values[range].iter().sum();
        }
        before[range.end] - before[range.start]
    });
    sums.max().unwrap()
}

/// The pairs of a value of A and an equal one of B. The mistake is to go through every such pair.
fn equal_neighbours(input: &mut Input, is_wrong: bool) -> i64 {
    let mut first = input.list();
    first.sort();
    let counts = input.list().into_iter().map(|value| {
        let from = first.partition_point(|&other| other < value);
        if is_wrong && value % 2 == 1 && value > 1 {
            return first[from..].iter().take_while(|&&other| other == value).count();
        }
        first.partition_point(|&other| other <= value) - from
    });
    counts.sum::<usize>() as i64
}

/// The number of peaks, where a validator demands that neighbours differ by at most 1. The mistake
/// misses a flat peak that comes after two others.
fn gentle_slope(input: &mut Input, is_wrong: bool) -> i64 {
    let heights = input.list();
    let runs: Vec<&[i64]> = heights.chunk_by(|a, b| a == b).collect();
    let peaks = runs.windows(3).filter(|three| three[1][0] > three[0][0].max(three[2][0]));
    peaks
        .enumerate()
        .filter(|(earlier, three)| !is_wrong || *earlier < 2 || three[1].len() == 1)
        .count() as i64
}

/// The reference for the two programs with hash tables.
fn distinct_values(input: &mut Input, _: bool) -> i64 {
    let mut values = input.list();
    values.sort();
    values.dedup();
    values.len() as i64
}
