//! What each site does with a program: its allowances, stack and comparison, and what it refuses.

use super::Stated;
use crate::base::limits::Limits;
use crate::build::{Built, Language, Syntax};
use crate::check::compare::Comparison;
use std::time::Duration;

pub struct Site {
    /// The part of an id before its first `-`.
    prefix: &'static str,
    pub name: &'static str,
    pub comparison: Comparison,
    gives_extra_memory: bool,
    /// Otherwise the stack may take all of the memory.
    pub stack_megabytes: Option<u64>,
    /// Where the user picks one of a few standards or editions.
    pub has_few_dialects: bool,
    /// Empty for all.
    languages: &'static [&'static str],
    java_class: Option<&'static str>,
    refused_in_python: &'static [&'static str],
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
    refused_in_python: &[],
};

static SITES: [Site; 2] = [
    Site {
        prefix: "boj",
        name: "Baekjoon",
        comparison: Comparison::Baekjoon,
        has_few_dialects: true,
        java_class: Some("Main"),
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

/// What a site will not take, though the judge here does.
pub enum Refusal {
    Language(&'static str),
    Dialect(String),
    Package { line: usize },
    Class { wanted: &'static str, line: usize },
    Word { word: &'static str, line: usize },
}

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

    pub fn refusals(&self, built: &Built) -> Vec<Refusal> {
        let (source, language) = (&built.source, built.source.language);
        if !self.languages.is_empty() && !self.languages.contains(&language.name) {
            return vec![Refusal::Language(language.name)];
        }
        let tokens = source.tokens();
        let line_of_pair = |is_it: &dyn Fn(&str, &str) -> bool| {
            let pair = tokens.windows(2).find(|pair| is_it(pair[0].text, pair[1].text));
            pair.map(|pair| source.line_of(pair[1]))
        };
        let mut refusals = Vec::new();
        if built.needs_other_dialect() {
            refusals.push(Refusal::Dialect(built.dialect.clone()));
        }
        if let Some((wanted, class)) = self.java_class.zip(source.main_class.as_ref()) {
            let package = line_of_pair(&|first, _| first == "package");
            refusals.extend(package.map(|line| Refusal::Package { line }));
            let class = class.rsplit('.').next().unwrap_or_default();
            let public = source.file_name.trim_end_matches(".java");
            let has_public = line_of_pair(&|_, name| name == public).is_some();
            for name in [class, public].iter().take(1 + usize::from(has_public && class != public))
            {
                let name_here = name.rsplit('$').next().unwrap_or_default();
                let line = line_of_pair(&|_, second| second == name_here).unwrap_or(1);
                refusals.extend((*name != wanted).then_some(Refusal::Class { wanted, line }));
            }
        }
        for &word in self.refused_in_python.iter().filter(|_| language.syntax == Syntax::Python) {
            let line = match word {
                "sys" => line_of_pair(&|a, b| b == word && ["import", "from", ","].contains(&a)),
                _ => line_of_pair(&|a, b| a == word && b == "("),
            };
            refusals.extend(line.map(|line| Refusal::Word { word, line }));
        }
        refusals
    }
}
