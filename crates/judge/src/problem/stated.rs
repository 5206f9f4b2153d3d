//! A problem's limits, as its statement gives them.

use crate::base::limits::{megabytes_from, time_from, Limits};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stated {
    pub limits: Limits,
    /// Whether slower languages get their allowances.
    pub has_extra_time: bool,
    pub has_extra_memory: bool,
    /// For Java and Kotlin, where the statement names a figure for them.
    pub jvm_megabytes: Option<u64>,
}

impl Stated {
    /// For a problem that states none.
    pub const DEFAULT: Stated = Stated::plain(Limits::new(2, 256));

    pub const fn plain(limits: Limits) -> Stated {
        Stated { limits, has_extra_time: true, has_extra_memory: true, jvm_megabytes: None }
    }

    /// Reads `0.5 s, 256 MB`, or the same as a site has it: `2 초 (추가 시간 없음) 128 MB`.
    pub fn parse(text: &str) -> Option<Stated> {
        let mut text = text.to_lowercase();
        let mut says = |phrases: [&str; 2]| {
            let length = text.len();
            text = text.replace(phrases[0], " ").replace(phrases[1], " ");
            text.len() < length
        };
        let has_extra_time = !says(["no extra time", "추가 시간 없음"]);
        let has_extra_memory = !says(["no extra memory", "추가 메모리 없음"]);
        says(["하단 참고", "see below"]);

        let (mut time, mut megabytes, mut jvm_megabytes) = (None, None, None);
        let is_filler = |c: char| c.is_whitespace() || ",.()".contains(c);
        let mut rest = text.trim_start_matches(|c| c != '.' && is_filler(c));
        while !rest.is_empty() {
            let (number, after) =
                rest.split_at(rest.find(|c: char| !c.is_ascii_digit() && c != '.')?);
            let (unit, after) =
                after.split_at(after.find(|c: char| c.is_ascii_digit()).unwrap_or(after.len()));
            let number: f64 = number.parse().ok()?;
            let was_given = match unit.trim_matches(is_filler) {
                "s" | "sec" | "second" | "seconds" | "초" => {
                    time.replace(time_from(number)?).is_some()
                }
                "ms" => time.replace(time_from(number / 1000.0)?).is_some(),
                "mb" | "mib" => megabytes.replace(megabytes_from(number)?).is_some(),
                "gb" | "gib" => megabytes.replace(megabytes_from(number * 1024.0)?).is_some(),
                "mb for java" => jvm_megabytes.replace(megabytes_from(number)?).is_some(),
                _ => return None,
            };
            rest = (!was_given).then_some(after)?;
        }
        let limits = Limits { time: time?, megabytes: megabytes? };
        Some(Stated { limits, has_extra_time, has_extra_memory, jvm_megabytes })
    }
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
