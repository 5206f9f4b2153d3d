//! Reads and validates a ladder file. A description could state none of its rules on poles and rungs,
//! and takes several times as long over its 100,000 cells.

use super::{Invalid, Ladder, Rung, EDGE, GOAL, LADDERS, SIDE};
use crate::base::text::{counted, quoted};

/// The cells of one row of a ladder.
type Row = [u8; SIDE];

/// The lines of an input that are still to be read.
struct Lines<'a> {
    rest: std::str::Lines<'a>,
    /// The number of the line that was read last.
    number: usize,
}

pub fn ladders(input: &str) -> Result<Vec<Ladder>, Invalid> {
    let mut lines = Lines { rest: input.lines(), number: 0 };
    lines.all_ladders().map_err(|rule| format!("line {}: {rule}", lines.number))
}

impl<'a> Lines<'a> {
    fn all_ladders(&mut self) -> Result<Vec<Ladder>, Invalid> {
        let mut ladders = Vec::new();
        for number in 1..=LADDERS {
            let line = self.next().ok_or("the input ends before the line of a case number")?;
            if line != number.to_string() {
                return Err(format!("the cases must be numbered in order: {number} is next"));
            }
            ladders.push(self.ladder()?);
        }
        match self.next() {
            Some(extra) => Err(format!("the input must end here, but has {}", quoted(extra))),
            None => Ok(ladders),
        }
    }

    /// The next line that is not blank, trimmed.
    fn next(&mut self) -> Option<&'a str> {
        loop {
            self.number += 1;
            match self.rest.next()?.trim() {
                "" => {}
                text => return Some(text),
            }
        }
    }

    /// Reads a row whose cells are at most `most`. `which` names the row in a message.
    fn row(&mut self, which: &str, most: u8) -> Result<Row, Invalid> {
        let text = self.next().ok_or_else(|| format!("the input ends before {which}"))?;
        let mut cells = Vec::with_capacity(SIDE);
        for word in text.split_whitespace() {
            let cell = match *word.as_bytes() {
                [digit @ b'0'..=b'9'] if digit - b'0' <= most => digit - b'0',
                _ => {
                    return Err(format!(
                        "{which} must have numbers from 0 to {most}, not {}",
                        quoted(word)
                    ))
                }
            };
            cells.push(cell);
        }
        let count = cells.len();
        cells
            .try_into()
            .map_err(|_| format!("{which} must have {}, not {count}", counted(SIDE, "number")))
    }

    fn ladder(&mut self) -> Result<Ladder, Invalid> {
        let top = self.row("a row above the last", 1)?;
        let poles: Vec<usize> = (0..SIDE).filter(|&x| top[x] == 1).collect();
        if top[0] != 1 || top[EDGE] != 1 {
            return Err("columns 0 and 99 must be poles".into());
        } else if poles.windows(2).any(|pair| pair[0] + 1 == pair[1]) {
            return Err("poles must not touch, and the first row must have no rung".into());
        }

        let mut ladder = Ladder { poles, rungs: Vec::new(), goal: 0 };
        for row in 1..EDGE {
            add_row(&mut ladder, row, &self.row("a row above the last", 1)?)?;
        }
        let bottom = self.row("the last row", GOAL)?;
        let goals: Vec<usize> = (0..SIDE).filter(|&x| bottom[x] == GOAL).collect();
        let [goal] = goals[..] else {
            return Err(format!("the last row must have one goal, not {}", goals.len()));
        };
        if top[goal] != 1 {
            return Err("the goal must be at the foot of a pole".into());
        }
        add_row(&mut ladder, EDGE, &bottom)?;
        Ok(Ladder { goal, ..ladder })
    }
}

/// Checks one row against the ladder's poles, and adds its rungs.
fn add_row(ladder: &mut Ladder, row: usize, cells: &Row) -> Result<(), Invalid> {
    if let Some(x) = ladder.poles.iter().find(|&&x| cells[x] == 0) {
        return Err(format!("the pole in column {x} must be of full height"));
    }
    for pair in ladder.poles.windows(2) {
        let rung = Rung { row, left: pair[0], right: pair[1] };
        let between = &cells[rung.left + 1..rung.right];
        if between.contains(&1) {
            check_rung(rung, between, &ladder.rungs)?;
            ladder.rungs.push(rung);
        }
    }
    Ok(())
}

/// Checks one rung. `cells` are those between its poles, and `earlier` the rungs before it in
/// reading order.
fn check_rung(rung: Rung, cells: &[u8], earlier: &[Rung]) -> Result<(), Invalid> {
    let Rung { row, left, right } = rung;
    let broken = |rule: &str| Err(format!("between columns {left} and {right}, {rule}"));
    if cells.contains(&0) {
        return broken("a rung must join both poles");
    } else if row == EDGE {
        return broken("the last row must have no rung");
    }
    for other in earlier.iter().rev().take_while(|other| other.row + 1 >= row) {
        if other.left == left {
            return broken("rungs must not be in consecutive rows");
        } else if other.row == row && other.right == left {
            return Err(format!(
                "the pole in column {left} must not have rungs on both sides in one row"
            ));
        }
    }
    Ok(())
}
