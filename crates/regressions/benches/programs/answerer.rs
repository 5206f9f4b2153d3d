//! An interactor that says the count in its case, and then answers so many questions.

fn main() {
    let case = std::fs::read_to_string(std::env::args().nth(1).unwrap()).unwrap();
    let count: usize = case.trim().parse().unwrap();
    println!("{count}");
    let mut questions = std::io::stdin().lines().map(Result::unwrap);
    for _ in 0..count {
        println!("{}", questions.next().unwrap().len());
    }
}
