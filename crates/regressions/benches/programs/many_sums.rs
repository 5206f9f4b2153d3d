//! A count, then that many pairs of `i64`. Prints the sum of each pair.

pub fn solve(input: &mut Input, output: &mut Output) -> Result<(), String> {
    let count: usize = input.next()?;
    for _ in 0..count {
        let (a, b): (i64, i64) = (input.next()?, input.next()?);
        output.number(a.wrapping_add(b), b'\n');
    }
    input.finish()
}
