//! A height and a width, then a grid of `.` and `#`. Prints the walls in each row.

pub fn solve(input: &mut Input, output: &mut Output) -> Result<(), String> {
    let (height, width): (usize, usize) = (input.next()?, input.next()?);
    for _ in 0..height {
        let walls = input.row(width, ".#")?.iter().filter(|&&cell| cell == b'#').count();
        output.number(walls, b'\n');
    }
    input.finish()
}
