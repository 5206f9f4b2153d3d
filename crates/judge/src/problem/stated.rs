//! A problem's limits, as its statement gives them.

use crate::base::limits::{megabytes_from, time_from, Limits};

/// The limits before any language's allowance, and what the statement says of allowances.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stated {
    pub limits: Limits,
    /// Whether slower languages get their allowances.
    pub has_extra_time: bool,
    pub has_extra_memory: bool,
    /// The memory limit for Java and Kotlin, where the statement names a figure for them.
    pub jvm_megabytes: Option<u64>,
}

impl Stated {
    /// The limits for a problem that states none.
    pub const DEFAULT: Stated = Stated::plain(Limits::new(2, 256));

    pub const fn plain(limits: Limits) -> Stated {
        Stated { limits, has_extra_time: true, has_extra_memory: true, jvm_megabytes: None }
    }

    /// Reads `0.5 s, 256 MB`, or the same as a site has it: `2 초 (추가 시간 없음) 128 MB`.
    pub fn parse(text: &str) -> Option<Stated> {
        let mut text = text.to_lowercase();
        let has_extra_time = !take_out(&mut text, ["no extra time", "추가 시간 없음"]);
        let has_extra_memory = !take_out(&mut text, ["no extra memory", "추가 메모리 없음"]);
        take_out(&mut text, ["see below", "하단 참고"]);

        let mut time = None;
        let mut megabytes = None;
        let mut jvm_megabytes = None;
        // A first number may start with its point.
        let mut rest = text.trim_start_matches(|letter| letter != '.' && is_filler(letter));
        while !rest.is_empty() {
            let (number, unit) = take_quantity(&mut rest)?;
            match unit {
                "s" | "sec" | "second" | "seconds" | "초" => {
                    set_once(&mut time, time_from(number)?)
                }
                "ms" => set_once(&mut time, time_from(number / 1000.0)?),
                "mb" | "mib" => set_once(&mut megabytes, megabytes_from(number)?),
                "gb" | "gib" => set_once(&mut megabytes, megabytes_from(number * 1024.0)?),
                "mb for java" => set_once(&mut jvm_megabytes, megabytes_from(number)?),
                _ => None,
            }?;
        }
        let limits = Limits { time: time?, megabytes: megabytes? };
        Some(Stated { limits, has_extra_time, has_extra_memory, jvm_megabytes })
    }
}

/// Removes a phrase from a text, in either of its two languages. Returns whether it was there.
fn take_out(text: &mut String, phrases: [&str; 2]) -> bool {
    let length = text.len();
    *text = text.replace(phrases[0], " ").replace(phrases[1], " ");
    text.len() < length
}

/// Takes a number and its unit, which is everything up to the next number.
fn take_quantity<'a>(rest: &mut &'a str) -> Option<(f64, &'a str)> {
    let (number, after) =
        rest.split_at(rest.find(|letter: char| !letter.is_ascii_digit() && letter != '.')?);
    let (unit, after) =
        after.split_at(after.find(|letter: char| letter.is_ascii_digit()).unwrap_or(after.len()));
    *rest = after;
    Some((number.parse().ok()?, unit.trim_matches(is_filler)))
}

fn is_filler(letter: char) -> bool {
    letter.is_whitespace() || ",.()".contains(letter)
}

/// Sets a value. Returns `None` if it was set before.
fn set_once<T>(place: &mut Option<T>, value: T) -> Option<()> {
    place.replace(value).is_none().then_some(())
}

pub fn parse_tolerance(text: &str) -> Option<f64> {
    text.trim()
        .trim_end_matches('.')
        .parse()
        .ok()
        .filter(|error: &f64| *error >= 0.0 && error.is_finite())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn limits_are_read_as_people_and_sites_write_them() {
        let plain = Stated::plain(Limits::new(2, 128));
        let strict = Stated { has_extra_time: false, ..plain };
        for (text, expected) in [
            (" 2 s, 128 MB.", Some(plain)),
            ("2초\t128MB", Some(plain)),
            ("2000 ms, 0.125 GB", Some(plain)),
            ("2 초 (추가 시간 없음), 128 MB", Some(strict)),
            ("2 s, 128 MB, no extra time.", Some(strict)),
            ("2 s, 128 MB (no extra memory)", Some(Stated { has_extra_memory: false, ..plain })),
            ("2 s, 128 MB (256 MB for Java).", Some(Stated { jvm_megabytes: Some(256), ..plain })),
            ("2 s", None),
            ("soon, 128 MB", None),
            ("0 s, 128 MB", None),
            ("2 s, 3 s, 128 MB", None),
            ("2 s, 128 MB, and more", None),
        ] {
            assert_eq!(Stated::parse(text), expected, "{text}");
        }
    }
}
