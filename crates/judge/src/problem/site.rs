//! What each site does with a program: its allowances, stack and comparison, and what it refuses.

use super::Stated;
use crate::base::limits::Limits;
use crate::build::{Language, Syntax};
use crate::check::compare::Comparison;
use std::time::Duration;

/// An online judge's rules.
pub struct Site {
    /// The part of an id before its first `-`.
    prefix: &'static str,
    pub name: &'static str,
    pub comparison: Comparison,
    gives_extra_memory: bool,
    /// Otherwise the stack may take all of the memory.
    pub stack_megabytes: Option<u64>,
    /// Where the user picks one of a few standards or editions.
    has_few_dialects: bool,
    /// Empty for all.
    pub(super) languages: &'static [&'static str],
    pub(super) java_class: Option<&'static str>,
    /// The flag that holds `javac` to the site's version. What needs a later one is still judged.
    java_version: Option<&'static str>,
    pub(super) refused_in_python: &'static [&'static str],
    pub(super) has_no_python_packages: bool,
}

const ANY: Site = Site {
    prefix: "",
    name: "The site",
    comparison: Comparison::Lines,
    gives_extra_memory: true,
    stack_megabytes: None,
    has_few_dialects: false,
    languages: &[],
    java_class: None,
    java_version: None,
    refused_in_python: &[],
    has_no_python_packages: false,
};

static SITES: [Site; 2] = [
    Site {
        prefix: "boj",
        name: "Baekjoon",
        comparison: Comparison::Baekjoon,
        has_few_dialects: true,
        java_class: Some("Main"),
        java_version: Some("--release=11"),
        has_no_python_packages: true,
        ..ANY
    },
    Site {
        prefix: "swea",
        name: "SW Expert Academy",
        gives_extra_memory: false,
        stack_megabytes: Some(1),
        languages: &["C", "C++", "Java", "Python", "PyPy"],
        java_class: Some("Solution"),
        refused_in_python: &["sys", "open", "eval"],
        ..ANY
    },
];

impl Site {
    pub fn of(id: &str) -> &'static Site {
        let prefix = id.split('-').next().unwrap_or_default();
        SITES.iter().find(|site| site.prefix.eq_ignore_ascii_case(prefix)).unwrap_or(&ANY)
    }

    /// With the language's allowance, where the site and the problem give one.
    pub fn limits(&self, stated: Stated, language: Option<&Language>) -> Limits {
        let Limits { mut time, mut megabytes } = stated.limits;
        let Some(language) = language else { return stated.limits };
        if stated.has_extra_time {
            time = time * language.seconds.0 + Duration::from_secs(language.seconds.1);
        }
        if stated.has_extra_memory && self.gives_extra_memory {
            megabytes = megabytes * language.megabytes.0 + language.megabytes.1;
        }
        let own = stated.jvm_megabytes.filter(|_| language.is_on_jvm);
        Limits { time, megabytes: own.unwrap_or(megabytes) }
    }

    /// The flags for a standard or edition, in the order in which they are tried.
    pub fn dialects(&self, language: &Language) -> Vec<String> {
        let [offered, others] = language.dialects;
        let mut dialects =
            Vec::from_iter(self.java_version.filter(|_| language.syntax == Syntax::Java));
        dialects.extend(offered);
        if !self.has_few_dialects {
            dialects.extend(others);
        }
        dialects.into_iter().map(String::from).collect()
    }
}
