//! Puts together the lines into which a browser's copy breaks AtCoder's formulas.
//!
//! There `A_i <= 10^9` comes as the lines `A `, `i`, an empty one, ` <=10 `, `9` and ` `. A space at
//! the end of a line means that the statement's line goes on.

/// What is left of the stroke through `≠`, on a line of its own.
const STROKES: [&str; 2] = ["\u{E020}", "\u{338}"];

/// Joins the broken lines of a text. Returns each whole line, after the number of its first piece.
pub fn whole_lines(text: &str) -> Vec<(usize, String)> {
    let lines: Vec<&str> = text.lines().collect();
    let has_scripts =
        (1..lines.len()).any(|next| script(lines[next - 1], &lines[next..]).is_some());
    let is_such_a_copy =
        !text.contains(['_', '$', '\\']) && (has_scripts || text.contains("following format"));
    let mut whole = Vec::new();
    let mut next = 0;
    while let Some(&first) = lines.get(next) {
        let number = next + 1;
        let mut line = first.to_string();
        next += 1;
        while is_such_a_copy && next < lines.len() {
            if let Some((script, taken)) = script(&line, &lines[next..]) {
                line = format!("{}{script}{}", line.trim_end(), &lines[next + taken][1..]);
                next += taken + 1;
            } else if STROKES.contains(&lines[next]) && next + 1 < lines.len() {
                line = format!("{line}!{}", lines[next + 1]);
                next += 2;
            } else if line.ends_with(' ') && !lines[next].is_empty() {
                line += lines[next];
                next += 1;
            } else {
                break;
            }
        }
        whole.push((number, line));
    }
    whole
}

/// If the next lines continue a line with a subscript, an exponent or a fraction, returns that and
/// the number of lines that it takes.
fn script(before: &str, next: &[&str]) -> Option<(String, usize)> {
    let last = before.strip_suffix(' ')?.chars().next_back()?;
    let is_script = |line: &str| !line.is_empty() && !line.contains([' ', '<', '>', '≤']);
    let is_gap = |line: &str| line.trim_matches('\u{200B}').is_empty();
    match *next {
        [subscript, gap, rest, ..]
            if is_script(subscript) && is_gap(gap) && rest.starts_with(' ') =>
        {
            last.is_alphabetic().then(|| (format!("_{{{subscript}}}"), 2))
        }
        [exponent, rest, ..] if is_script(exponent) && rest.starts_with(' ') => {
            let is_a_power = last.is_ascii_digit() || exponent.parse::<u32>().is_ok();
            is_a_power.then(|| (format!("^{{{exponent}}}"), 1))
        }
        [below, above, gap, rest, ..]
            if is_script(below) && is_script(above) && is_gap(gap) && rest.starts_with(' ') =>
        {
            "≤<,(".contains(last).then(|| (format!("(({above})/({below}))"), 3))
        }
        _ => None,
    }
}
