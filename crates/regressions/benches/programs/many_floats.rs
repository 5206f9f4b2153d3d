//! A count, then that many floats. Prints their sum.

pub fn solve(input: &mut Input, output: &mut Output) -> Result<(), String> {
    let (count, mut sum): (usize, f64) = (input.next()?, 0.0);
    for _ in 0..count {
        sum += input.next::<f64>()?;
    }
    writeln!(output, "{sum:.6}")?;
    input.finish()
}
