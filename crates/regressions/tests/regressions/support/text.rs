//! Short ways to write inputs.

/// A ladder file of one case. `cells` overrides (row, column, value) on top of these poles.
pub fn ladder(poles: &[usize], cells: &[(usize, usize, u8)]) -> String {
    let mut grid = [std::array::from_fn::<u8, 100, _>(|x| poles.contains(&x).into()); 100];
    cells.iter().for_each(|&(row, x, value)| grid[row][x] = value);
    let rows = grid.map(|row| row.map(|cell| cell.to_string()).join(" "));
    format!("1\n{}\n", rows.join("\n"))
}

/// Text in which `/` stands for a line break.
pub fn lines(text: &str) -> String {
    text.replace('/', "\n") + "\n"
}

/// A maze given by its last rows.
pub fn maze(last_rows: &str) -> String {
    "........\n".repeat(7 - last_rows.matches('/').count()) + &lines(last_rows)
}
