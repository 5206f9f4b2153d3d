//! A count, then that many words. Prints the greatest.

pub fn solve(input: &mut Input, output: &mut Output) -> Result<(), String> {
    let (count, mut greatest): (usize, String) = (input.next()?, String::new());
    for _ in 0..count {
        let word = input.word()?;
        if *word > *greatest {
            greatest = word.to_string();
        }
    }
    writeln!(output, "{greatest}")?;
    input.finish()
}
