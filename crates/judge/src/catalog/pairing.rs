//! The names that people and sites give to inputs and answers, and which of them go together.

/// Which half of a case a file is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Side {
    Input,
    Answer,
}

/// A word shorter than this, such as `in`, tells a file's side only as the last word of its name.
const SHORTEST_SURE_WORD: usize = 4;

fn side_of(word: &str) -> Option<Side> {
    match word.to_ascii_lowercase().as_str() {
        "in" | "input" | "inputs" => Some(Side::Input),
        "out" | "output" | "outputs" | "ans" | "answer" | "answers" | "expected" => {
            Some(Side::Answer)
        }
        _ => None,
    }
}

/// A file's side, and a key that it shares with its partner: its name without what tells the side.
/// The name has `/` after each folder.
pub fn classify(name: &str) -> Option<(Side, String)> {
    let mut folders: Vec<&str> = name.split('/').collect();
    let mut pieces: Vec<&str> = folders.pop()?.split('.').collect();
    pieces.pop_if(|last| last.eq_ignore_ascii_case("txt"));
    let by_folder = folders.iter().rev().find_map(|folder| side_of(folder));
    folders.retain(|folder| side_of(folder).is_none());

    // `2.in`, `2.in.txt` and `x.in.2` have their side in an ending.
    let last_word =
        pieces.iter().rposition(|piece| !piece.bytes().all(|byte| byte.is_ascii_digit()));
    if let Some(place @ 1..) = last_word {
        let side = side_of(pieces.remove(place))?;
        return Some((side, format!("{}/{}", folders.join("/"), pieces.join("."))));
    }
    let stem = pieces.join(".");
    let by_prefix = stem.starts_with("testcase").then_some(Side::Input);
    let (by_word, rest) = without_side(&stem);
    Some((by_word.or(by_folder).or(by_prefix)?, format!("{}/{rest}", folders.join("/"))))
}

/// The side that a word of a name tells, as in `input1` or `sample_input`, and the name without
/// that word.
fn without_side(stem: &str) -> (Option<Side>, String) {
    let chunks =
        stem.as_bytes().chunk_by(|a, b| a.is_ascii_alphabetic() == b.is_ascii_alphabetic());
    let chunks: Vec<&str> = chunks.flat_map(str::from_utf8).collect();
    let last_word = chunks
        .iter()
        .rposition(|chunk| chunk.starts_with(|first: char| first.is_ascii_alphabetic()));
    let mut side = None;
    let mut rest = String::new();
    for (place, chunk) in chunks.into_iter().enumerate() {
        match side_of(chunk) {
            Some(told) if chunk.len() >= SHORTEST_SURE_WORD || Some(place) == last_word => {
                side = Some(told)
            }
            _ => rest += chunk,
        }
    }
    (side, rest.trim_matches(['_', '-', ' ']).into())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn inputs_and_answers_pair_up_by_name() {
        for (input, answer) in [
            ("2.in", "2.Out"),
            ("2.in.txt", "2.out.txt"),
            ("a.b.in", "a.b.ans"),
            ("x.in.1", "x.out.1"),
            ("more/3.in", "more/3.out"),
            ("input1.txt", "output1.txt"),
            ("input.txt", "output.txt"),
            ("sample_input.txt", "sample_output.txt"),
            ("input(1).txt", "output(1).txt"),
            ("in1.txt", "out1.txt"),
            ("1_in.txt", "1_out.txt"),
            ("in/1.txt", "out/1.txt"),
            ("input/input00.txt", "output/output00.txt"),
            ("way-out.in", "way-out.out"),
            ("입력.in", "입력.out"),
            ("testcase_1.txt", "testcase_1.out"),
            ("input.1", "output.1"),
        ] {
            let (side, key) = classify(input).expect(input);
            assert_eq!(side, Side::Input, "{input}");
            assert_eq!(classify(answer), Some((Side::Answer, key)), "{answer}");
        }
        for other in
            ["notes-in-korean.txt", "input.py", "main.cpp", "Cargo.toml", "1.in.bak", "README"]
        {
            assert_eq!(classify(other), None, "{other}");
        }
    }
}
