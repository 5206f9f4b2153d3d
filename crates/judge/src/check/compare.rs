//! The ways to compare an output with an answer. Both have LF line ends already.

use super::difference::{offset_in, Difference, Place};
use super::verdict::Fault;

/// The rules by which an output counts as equal to the answer.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Comparison {
    pub spacing: Spacing,
    /// Where letter case is ignored. Like the tolerance, this applies only where outputs are
    /// compared word by word.
    pub letter_case: LetterCase,
    pub tolerance: Option<Tolerance>,
}

/// The errors that a number may have. It is enough to be within either.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Tolerance {
    pub absolute: f64,
    pub relative: f64,
}

impl Tolerance {
    fn of_both_kinds(error: f64) -> Tolerance {
        Tolerance { absolute: error, relative: error }
    }

    fn allows(self, wanted: &str, got: &str) -> bool {
        let Some((wanted, got)) = finite(wanted).zip(finite(got)) else { return false };
        // What reading the two as binary numbers may have cost.
        let rounding = 2.0 * f64::EPSILON * wanted.abs().max(self.absolute);
        (wanted - got).abs() <= self.absolute.max(self.relative * wanted.abs()) + rounding
    }
}

/// Which differences in white space are forgiven.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Spacing {
    /// Only white space at the ends of lines and of the output is forgiven.
    LineEnds,
    /// A line break is as good as a space, and one space may come before it. Other differences in
    /// white space alone are presentation errors.
    Baekjoon,
    /// Any white space is as good as any other.
    Any,
    /// No difference is forgiven, not even at the end of the output.
    Exact,
}

/// Where a capital letter is as good as a small one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum LetterCase {
    Exact,
    FreeInYesAndNo,
    Free,
}

impl Comparison {
    pub const BY_LINE: Comparison =
        Comparison { spacing: Spacing::LineEnds, letter_case: LetterCase::Exact, tolerance: None };
    pub const BAEKJOON: Comparison =
        Comparison { spacing: Spacing::Baekjoon, ..Comparison::BY_LINE };
    pub const BY_WORDS: Comparison = Comparison { spacing: Spacing::Any, ..Comparison::BY_LINE };
    pub const ICPC: Comparison =
        Comparison { letter_case: LetterCase::Free, ..Comparison::BY_WORDS };

    pub fn with_tolerance(self, error: f64) -> Comparison {
        Comparison {
            spacing: Spacing::Any,
            tolerance: Some(Tolerance::of_both_kinds(error)),
            ..self
        }
    }

    /// The default comparison of an ICPC package, with these flags. The error says what is wrong.
    pub fn with_flags(flags: &[String]) -> Result<Comparison, String> {
        let mut comparison = Comparison::ICPC;
        let mut flags = flags.iter();
        while let Some(flag) = flags.next() {
            match flag.as_str() {
                "case_sensitive" => comparison.letter_case = LetterCase::Exact,
                "space_change_sensitive" => comparison.spacing = Spacing::Exact,
                "float_tolerance" => {
                    comparison.tolerance =
                        Some(Tolerance::of_both_kinds(error_after(flag, flags.next())?))
                }
                "float_absolute_tolerance" => {
                    comparison.tolerance.get_or_insert_default().absolute =
                        error_after(flag, flags.next())?
                }
                "float_relative_tolerance" => {
                    comparison.tolerance.get_or_insert_default().relative =
                        error_after(flag, flags.next())?
                }
                _ => return Err(format!("the default output validator has no flag {flag:?}")),
            }
        }
        Ok(comparison)
    }

    pub fn fault(self, expected: &str, actual: &str) -> Option<Fault> {
        let texts = match self.spacing {
            Spacing::Exact => Texts { expected, actual },
            _ => Texts { expected: expected.trim_ascii_end(), actual: actual.trim_ascii_end() },
        };
        if texts.expected == texts.actual {
            return None;
        }
        let in_content = match self.spacing {
            Spacing::LineEnds => texts.first_other(str::lines, is_same_line),
            Spacing::Baekjoon | Spacing::Any => texts
                .first_other(str::split_ascii_whitespace, |wanted, got| {
                    self.is_same_word(wanted, got)
                }),
            Spacing::Exact => {
                texts.first_other(words_and_blanks, |wanted, got| self.is_same_word(wanted, got))
            }
        };
        match in_content {
            Some(difference) => Some(Fault::Differs(difference)),
            None if self.spacing == Spacing::Baekjoon => {
                texts.first_other(gaps, is_same_gap).map(Fault::Spacing)
            }
            None => None,
        }
    }

    fn is_same_word(self, wanted: &str, got: &str) -> bool {
        let is_case_free = match self.letter_case {
            LetterCase::Exact => false,
            LetterCase::FreeInYesAndNo => {
                ["yes", "no"].iter().any(|reply| wanted.eq_ignore_ascii_case(reply))
            }
            LetterCase::Free => true,
        };
        wanted == got
            || (is_case_free && wanted.eq_ignore_ascii_case(got))
            || self.tolerance.is_some_and(|tolerance| tolerance.allows(wanted, got))
    }
}

/// If two outputs differ only in late decimal places, returns the exponent of the least usual
/// tolerance that allows for that, such as -6 for 1e-6.
pub fn tolerance_between(expected: &str, actual: &str) -> Option<i32> {
    const USUAL_EXPONENTS: [i32; 4] = [-9, -6, -5, -4];
    /// In a number so large, a relative error can also be a wrong digit before the point.
    const LARGEST_SURE_GAP: f64 = 0.01;
    let texts = Texts { expected, actual };
    texts.first_other(str::split_ascii_whitespace, str::eq)?;
    USUAL_EXPONENTS.into_iter().find(|&exponent| {
        let is_alike = |wanted: &str, got: &str| {
            let has_decimals = wanted.contains('.') || got.contains('.');
            let gap = finite(wanted).zip(finite(got)).map(|(wanted, got)| (wanted - got).abs());
            let is_late =
                exponent == USUAL_EXPONENTS[0] || gap.is_some_and(|gap| gap < LARGEST_SURE_GAP);
            wanted == got
                || (has_decimals
                    && is_late
                    && Tolerance::of_both_kinds(10f64.powi(exponent)).allows(wanted, got))
        };
        texts.first_other(str::split_ascii_whitespace, is_alike).is_none()
    })
}

#[derive(Clone, Copy)]
struct Texts<'a> {
    expected: &'a str,
    actual: &'a str,
}

impl<'a> Texts<'a> {
    fn first_other<Pieces: Iterator<Item = &'a str>>(
        self,
        split: impl Fn(&'a str) -> Pieces,
        matches: impl Fn(&str, &str) -> bool,
    ) -> Option<Difference> {
        let mut expected = split(self.expected);
        let mut actual = split(self.actual);
        loop {
            match (expected.next(), actual.next()) {
                (None, None) => return None,
                (Some(wanted), Some(got)) if matches(wanted, got) => {}
                (wanted, got) => {
                    return Some(Difference::new(
                        Place::of(wanted, self.expected),
                        Place::of(got, self.actual),
                    ))
                }
            }
        }
    }
}

fn is_same_line(wanted: &str, got: &str) -> bool {
    wanted.trim_ascii_end() == got.trim_ascii_end()
}

fn error_after(flag: &str, word: Option<&String>) -> Result<f64, String> {
    let error = word.and_then(|word| finite(word)).filter(|error| *error >= 0.0);
    error.ok_or_else(|| format!("{flag} must be followed by a number such as 1e-6"))
}

/// Splits a text into its words, and each character of white space by itself.
fn words_and_blanks(mut rest: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let blank = rest.find(|letter: char| letter.is_ascii_whitespace());
        let piece;
        (piece, rest) = rest.split_at_checked(blank.unwrap_or(rest.len()).max(1))?;
        Some(piece)
    })
}

fn finite(word: &str) -> Option<f64> {
    word.parse().ok().filter(|number: &f64| number.is_finite())
}

/// The white space before each word.
fn gaps(text: &str) -> impl Iterator<Item = &str> {
    text.split_ascii_whitespace().scan(0, move |end, word| {
        let start = offset_in(text, word);
        Some(&text[std::mem::replace(end, start + word.len())..start])
    })
}

fn is_same_gap(wanted: &str, got: &str) -> bool {
    wanted == got
        || flat(wanted) == flat(got)
        || forgiven(wanted) == forgiven(got)
        || flat(&without_blank_ends(wanted)) == forgiven(got)
}

fn flat(gap: &str) -> String {
    gap.replace('\n', " ")
}

/// A run of white space without the one space that may come before each line break.
fn forgiven(gap: &str) -> String {
    flat(&gap.replace(" \n", "\n"))
}

/// A run of white space without the blanks at its lines' ends. A stored answer may have picked
/// those up, and no program need print them.
fn without_blank_ends(gap: &str) -> String {
    "\n".repeat(gap.matches('\n').count()) + gap.rsplit('\n').next().unwrap_or("")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn judged(comparison: Comparison, expected: &str, actual: &str) -> String {
        let fault = comparison.fault(expected, actual);
        fault.map_or("AC".into(), |fault| format!("{} {fault}", fault.verdict().code()))
    }

    #[test]
    fn only_whitespace_at_the_ends_of_lines_is_ignored() {
        for (actual, judgement) in [
            ("1 2\n3", "AC"),
            ("1 2 \t\n3\n\n \n", "AC"),
            (" 1 2\n3\n", r#"WA line 1: expected "1 2", got " 1 2""#),
            ("1  2\n3\n", r#"WA line 1: expected "1 2", got "1  2""#),
            ("\n1 2\n3\n", r#"WA line 1: expected "1 2", got """#),
            ("1 2\n\n3\n", r#"WA line 2: expected "3", got """#),
            ("1 2\n03\n", r#"WA line 2: expected "3", got "03""#),
            ("\u{FEFF}1 2\n3", r#"WA line 1: expected "1 2", got "\u{feff}1 2""#),
            ("1 2\n", r#"WA line 2: expected "3", got the end of the output"#),
            ("1 2\n3\n4\n", r#"WA line 3: expected the end of the output, got "4""#),
        ] {
            assert_eq!(judged(Comparison::BY_LINE, "1 2\n3\n", actual), judgement);
        }
    }

    #[test]
    fn baekjoon_tells_spacing_from_content() {
        for (expected, actual, verdict) in [
            ("1 2\n", "1\n2", "AC"),
            ("1\n2\n", "1 2", "AC"),
            ("1\n2\n", "1 \n2  \n\n", "AC"),
            ("1  \n2\n", "1\n2", "AC"),
            ("1  \n2\n", "1  \n2", "AC"),
            ("1\n\n 2\n", "1 \n \n 2", "AC"),
            ("1\n2\n", "1  \n2", "PE"),
            ("1\n2\n", "1\t\n2", "PE"),
            ("1 2\n", " 1 2", "PE"),
            ("1 2\n", "1  2", "PE"),
            ("1\n\n2\n", "1\n2", "PE"),
            ("1 2\n", "12", "WA"),
            ("1 2\n", "1  3", "WA"),
            ("1 2\n", "1", "WA"),
            ("", "1", "WA"),
        ] {
            assert_eq!(
                &judged(Comparison::BAEKJOON, expected, actual)[..2],
                verdict,
                "{expected:?} {actual:?}"
            );
        }
    }

    #[test]
    fn a_tolerance_is_absolute_or_relative_and_only_for_numbers() {
        for (expected, actual, verdict) in [
            ("0.8", "0.800000000000", "AC"),
            ("0 yes", "-0.000001\nyes", "AC"),
            ("0.1", "0.100001", "AC"),
            ("1e9", "1000000999", "AC"),
            ("1e9", "1000001001", "WA"),
            ("0", "0.0000011", "WA"),
            ("1", "nan", "WA"),
            ("1", "inf", "WA"),
            ("inf", "1e999", "WA"),
            ("inf", "1", "WA"),
            ("yes", "YES", "WA"),
            ("1", "1 1", "WA"),
        ] {
            assert_eq!(
                &judged(Comparison::BY_LINE.with_tolerance(1e-6), expected, actual)[..2],
                verdict,
                "{actual}"
            );
        }
    }

    #[test]
    fn a_packages_flags_choose_the_comparison() {
        for (flags, expected, actual, verdict) in [
            ("", "Yes 1\n", " yES\n\n1", "AC"),
            ("", "0.5", "0.50", "WA"),
            ("case_sensitive", "Yes", "yes", "WA"),
            ("space_change_sensitive", "a 1\n", "A 1\n", "AC"),
            ("space_change_sensitive", "a 1\n", "a\n1\n", "WA"),
            ("space_change_sensitive", "a 1\n", "a 1", "WA"),
            ("space_change_sensitive float_tolerance 0.1", "a 1\n", "a 1.05\n", "AC"),
            ("float_absolute_tolerance 0.1", "0 100", "0.1 100.1", "AC"),
            ("float_absolute_tolerance 0.1", "100", "101", "WA"),
            ("float_relative_tolerance 0.1", "100", "1.1e2", "AC"),
            ("float_relative_tolerance 0.1", "0", "0.01", "WA"),
            ("float_relative_tolerance 0.1 float_absolute_tolerance 1", "0 100", "1 90", "AC"),
            ("float_tolerance", "1", "1", "fl"),
            ("exact", "1", "1", "th"),
        ] {
            let words: Vec<String> = flags.split_whitespace().map(String::from).collect();
            let said = Comparison::with_flags(&words)
                .map_or_else(|why| why, |comparison| judged(comparison, expected, actual));
            assert_eq!(&said[..2], verdict, "{flags} {actual:?}");
        }
    }

    #[test]
    fn only_late_decimal_places_suggest_a_tolerance() {
        for (expected, actual, exponent) in [
            ("0.5 yes", "0.500000\nyes", Some(-9)),
            ("3.141592654", "3.14159", Some(-6)),
            ("1 0.33333", "1 0.3333", Some(-4)),
            ("1000000000000000.0", "1000000000000000.125", Some(-9)),
            ("0.333333", "0.33", None),
            ("1234567.5", "1234568.5", None),
            ("10000000000", "10000000001", None),
            ("0.5 1", "0.50 2", None),
            ("0.5 1", "0.5  1", None),
        ] {
            assert_eq!(tolerance_between(expected, actual), exponent, "{expected} {actual}");
        }
    }

    #[test]
    fn a_long_line_is_shown_where_it_differs() {
        let start = "x".repeat(500);
        for comparison in [Comparison::BY_LINE, Comparison::BAEKJOON] {
            assert_eq!(
                judged(comparison, &format!("{start}a"), &format!("{start}b")),
                r#"WA line 1: expected ..."xxxxxxxxxxa", got ..."xxxxxxxxxxb""#
            );
        }
    }
}
