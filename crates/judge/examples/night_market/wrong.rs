//! A wrong solution, to try `judge stress` on. It passes the sample.

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut numbers = text.split_whitespace().map(|word| word.parse::<i64>().unwrap());
    for _ in 0..numbers.next().unwrap() {
        let count = numbers.next().unwrap() as usize;
        // The best walks that end at this stall: with none passed over, and with one.
        let mut whole = 0;
        let mut with_gap = 0;
        let mut best = i64::MIN;
        for mood in numbers.by_ref().take(count) {
            // The mistake: at the first stall, this is a walk on which nothing is eaten.
            with_gap = whole.max(with_gap + mood);
            whole = mood.max(whole + mood);
            best = best.max(whole).max(with_gap);
        }
        println!("{best}");
    }
}
