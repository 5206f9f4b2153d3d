//! A binary search with a mistake: after "higher", it keeps the guess among the candidates.

fn main() {
    let mut replies = std::io::stdin().lines();
    let mut low = 1;
    let mut high = 1000;
    loop {
        let guess = (low + high) / 2;
        println!("{guess}");
        match replies.next().unwrap().unwrap().as_str() {
            "lower" => high = guess - 1,
            "higher" => low = guess,
            _ => return,
        }
    }
}
