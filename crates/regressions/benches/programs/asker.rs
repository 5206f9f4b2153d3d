//! Reads a count, and then asks so many questions, each after the reply to the last.

fn main() {
    let mut replies = std::io::stdin().lines().map(Result::unwrap);
    let count: usize = replies.next().unwrap().parse().unwrap();
    for question in 0..count {
        println!("? {question}");
        replies.next().unwrap();
    }
}
