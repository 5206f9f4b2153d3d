//! A brute force: it tries every walk, and passes over its worst stall where that helps.

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut numbers = text.split_whitespace().map(|word| word.parse::<i64>().unwrap());
    for _ in 0..numbers.next().unwrap() {
        let count = numbers.next().unwrap() as usize;
        let moods: Vec<i64> = numbers.by_ref().take(count).collect();
        let walks = (1..=count).flat_map(|length| moods.windows(length));
        println!("{}", walks.map(best_of).max().unwrap());
    }
}

fn best_of(walk: &[i64]) -> i64 {
    let all: i64 = walk.iter().sum();
    if walk.len() == 1 {
        return all;
    }
    all.max(all - walk.iter().min().unwrap())
}
