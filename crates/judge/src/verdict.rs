//! From a finished run to a verdict, with the reason in words.

use crate::limits::{seconds, Limits};
use crate::runner::{signal_in_words, Ending, Run};
use crate::text::with_unix_line_ends;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verdict {
    Correct,
    WrongAnswer,
    TimeLimit,
    MemoryLimit,
    RuntimeError,
    OutputLimit,
    CompileError,
}

impl Verdict {
    pub fn code(self) -> &'static str {
        match self {
            Verdict::Correct => "AC",
            Verdict::WrongAnswer => "WA",
            Verdict::TimeLimit => "TLE",
            Verdict::MemoryLimit => "MLE",
            Verdict::RuntimeError => "RE",
            Verdict::OutputLimit => "OLE",
            Verdict::CompileError => "CE",
        }
    }
}

pub struct Judgement {
    pub verdict: Verdict,
    pub reason: String,
    /// The first line that differs in a wrong answer, from 0.
    pub wrong_line: Option<usize>,
}

impl Judgement {
    fn new(verdict: Verdict, reason: String) -> Judgement {
        Judgement { verdict, reason, wrong_line: None }
    }
}

/// How runtimes say that they were refused memory.
const OUT_OF_MEMORY: [&str; 4] =
    ["MemoryError", "std::bad_alloc", "memory allocation of", "heap out of memory"];

pub fn judge(run: &Run, limits: Limits, expected: &str) -> Judgement {
    fault(run, limits)
        .or_else(|| first_difference(expected, &run.stdout))
        .unwrap_or(Judgement::new(Verdict::Correct, String::new()))
}

/// What went wrong, whatever the output. A time-out or a crash is never a wrong answer.
pub fn fault(run: &Run, limits: Limits) -> Option<Judgement> {
    let is_out_of_memory = || OUT_OF_MEMORY.iter().any(|words| run.stderr.contains(words));
    let (verdict, reason) = match run.ending {
        Ending::Flooded => (Verdict::OutputLimit, "stopped for printing far too much".into()),
        _ if run.usage.peak_bytes > Some(limits.bytes()) => (
            Verdict::MemoryLimit,
            format!(
                "used more than {} MB (the stack counts: endless recursion ends this way)",
                limits.megabytes
            ),
        ),
        _ if run.usage.time > limits.time => {
            (Verdict::TimeLimit, format!("used more than {} of CPU time", seconds(limits.time)))
        }
        // A stop for memory or CPU time shows in the usage, so this one was by the wall clock.
        Ending::Stopped => (
            Verdict::TimeLimit,
            format!(
                "stopped after {} of wall-clock time: is it sleeping or waiting?",
                seconds(limits.wall_time())
            ),
        ),
        Ending::Exited(0) => return None,
        _ if is_out_of_memory() => {
            (Verdict::MemoryLimit, "asked for more memory than it can have".into())
        }
        Ending::Exited(code) => (Verdict::RuntimeError, format!("ended with exit code {code}")),
        Ending::Signalled(number) => (
            Verdict::RuntimeError,
            format!("ended by signal {number}, {}", signal_in_words(number)),
        ),
    };
    Some(Judgement::new(verdict, reason))
}

/// Ignores line-end style and whitespace at the ends of lines and of the output; nothing else.
fn first_difference(expected: &str, actual: &str) -> Option<Judgement> {
    let texts = [expected, actual].map(|text| with_unix_line_ends(text.trim_ascii_end()));
    let [mut expected, mut actual] =
        texts.each_ref().map(|text| text.lines().map(str::trim_ascii_end));
    let pairs = std::iter::repeat_with(|| (expected.next(), actual.next()));
    let (line, (wanted, got)) = pairs
        .take_while(|pair| *pair != (None, None))
        .enumerate()
        .find(|(_, (wanted, got))| wanted != got)?;

    // Of a long line, show the part that differs.
    let letters = wanted.unwrap_or("").chars().zip(got.unwrap_or("").chars());
    let same = letters.take_while(|(a, b)| a == b).count();
    let skipped = if same < 30 { 0 } else { same - 10 };
    let quote = |line: Option<&str>| match line {
        None => "the end of the output".to_string(),
        Some(line) => {
            let mut rest = line.chars().skip(skipped);
            let shown: String = rest.by_ref().take(40).collect();
            let dots = |is_cut: bool| if is_cut { "..." } else { "" };
            format!("{}{shown:?}{}", dots(skipped > 0), dots(rest.next().is_some()))
        }
    };
    Some(Judgement {
        verdict: Verdict::WrongAnswer,
        reason: format!("line {}: expected {}, got {}", line + 1, quote(wanted), quote(got)),
        wrong_line: Some(line),
    })
}

#[cfg(test)]
mod tests {
    use super::first_difference;

    #[test]
    fn only_line_ends_and_trailing_whitespace_are_ignored() {
        for same in ["1 2\n3\n", "1 2\n3", "1 2 \t\r\n3\r\n", "1 2\r3\r", "1 2\n3\n\n \n"] {
            assert!(first_difference("1 2\n3\n", same).is_none(), "{same:?}");
        }
        for (other, reason) in [
            (" 1 2\n3\n", r#"line 1: expected "1 2", got " 1 2""#),
            ("1  2\n3\n", r#"line 1: expected "1 2", got "1  2""#),
            ("\n1 2\n3\n", r#"line 1: expected "1 2", got """#),
            ("1 2\n\n3\n", r#"line 2: expected "3", got """#),
            ("1 2\n03\n", r#"line 2: expected "3", got "03""#),
            ("\u{FEFF}1 2\n3", r#"line 1: expected "1 2", got "\u{feff}1 2""#),
            ("1 2\n", r#"line 2: expected "3", got the end of the output"#),
            ("1 2\n3\n4\n", r#"line 3: expected the end of the output, got "4""#),
        ] {
            assert_eq!(first_difference("1 2\n3\n", other).unwrap().reason, reason);
        }
    }

    #[test]
    fn a_long_line_is_shown_where_it_differs() {
        let start = "x".repeat(500);
        let found = first_difference(&format!("{start}a"), &format!("{start}b")).unwrap();
        assert_eq!(found.reason, r#"line 1: expected ..."xxxxxxxxxxa", got ..."xxxxxxxxxxb""#);
    }
}
