//! What each site does with a program: its allowances, stack and comparison, and what it refuses.

use super::Stated;
use crate::base::error::{bail, Result};
use crate::base::limits::Limits;
use crate::base::link::Link;
use crate::build::{missing_libraries, BuildOptions, Language};
use crate::check::compare::{Comparison, LetterCase};
use std::time::Duration;

/// An online judge's rules.
pub struct Site {
    pub name: &'static str,
    /// What the site's problem ids have before their first `-`. The judge itself writes the first
    /// of these.
    pub prefixes: &'static [&'static str],
    hosts: &'static [&'static str],
    /// Finds a problem's number, from the path of its page and from its title.
    pub number_in: fn(&[&str], &str) -> Option<String>,
    pub comparison: Comparison,
    extra: Extra,
    /// The names by which a program can tell that it is on the site. Each is a macro of C and C++,
    /// a property of Java and a variable of the environment.
    pub marks: &'static [&'static str],
    /// The size of a program's stack. Without one, the stack may take all of the memory.
    stack_megabytes: Option<u64>,
    /// Whether a program that needs one of a language's rare dialects is still judged.
    tries_rare_dialects: bool,
    /// Whether users can add tests against a particular program.
    pub has_hacks: bool,
    /// Whether it runs a `.py` file with PyPy, and Python 2 too if the first line asks for that.
    pub is_python_pypy: bool,
    settings: &'static [Setting],
    /// The names of the languages that the site takes. An empty list means all.
    pub(super) languages: &'static [&'static str],
    /// The version of the site's Rust compiler, where that is known to be newer than the template
    /// needs.
    pub rust_version: Option<&'static str>,
    pub(super) most_source_bytes: Option<usize>,
    pub(super) java_class: Option<&'static str>,
}

/// What slower languages get on top of a problem's limits.
#[derive(Clone, Copy, PartialEq)]
enum Extra {
    Nothing,
    Time,
    TimeAndMemory,
}

/// What a site does for some languages only.
pub struct Setting {
    languages: &'static [&'static str],
    /// The dialects that the site offers, where they are not Baekjoon's.
    dialects: &'static [&'static str],
    /// The flag that holds the compiler to the site's version. What needs a later one is still
    /// judged.
    old_version: Option<&'static str>,
    compiler_flags: &'static [&'static str],
    /// Flags of the site's compiler that an older one may lack.
    optional_flags: &'static [&'static str],
    pub variables: &'static [&'static str],
    stack_megabytes: Option<u64>,
    /// The crates, packages and folders of headers that it has besides the standard library.
    libraries: &'static [&'static str],
    /// Whether the site refuses any import from outside the standard library.
    pub(super) has_no_packages: bool,
    /// The modules and functions that the site does not allow.
    pub(super) refused_words: &'static [&'static str],
}

const PLAIN: Setting = Setting {
    languages: &[],
    dialects: &[],
    old_version: None,
    compiler_flags: &[],
    optional_flags: &[],
    variables: &[],
    stack_megabytes: None,
    libraries: &[],
    has_no_packages: false,
    refused_words: &[],
};

const ONLINE_JUDGE: &str = "ONLINE_JUDGE";

const ANY: Site = Site {
    name: "The site",
    prefixes: &[],
    hosts: &[],
    number_in: |_, _| None,
    comparison: Comparison::BY_LINE,
    extra: Extra::Nothing,
    marks: &[ONLINE_JUDGE],
    stack_megabytes: None,
    tries_rare_dialects: true,
    has_hacks: false,
    is_python_pypy: false,
    settings: &[],
    languages: &[],
    rust_version: None,
    most_source_bytes: None,
    java_class: None,
};

/// What the sites outside Korea have in common.
const BY_WORDS: Site = Site { comparison: Comparison::BY_WORDS, ..ANY };

const ICPC: Site = Site { comparison: Comparison::ICPC, marks: &[], ..ANY };

static SITES: [Site; 7] = [
    Site {
        name: "Baekjoon",
        prefixes: &["boj"],
        hosts: &["acmicpc.net", "boj.kr"],
        number_in: |path, _| match path {
            ["problem", number] | [number] => Some(number.to_string()),
            _ => None,
        },
        comparison: Comparison::BAEKJOON,
        extra: Extra::TimeAndMemory,
        marks: &[ONLINE_JUDGE, "BOJ"],
        tries_rare_dialects: false,
        settings: &[
            Setting { languages: &["Java"], old_version: Some("--release=11"), ..PLAIN },
            Setting { languages: &["Python", "PyPy"], has_no_packages: true, ..PLAIN },
        ],
        java_class: Some("Main"),
        ..ANY
    },
    Site {
        name: "SW Expert Academy",
        prefixes: &["swea"],
        hosts: &["swexpertacademy.com"],
        extra: Extra::Time,
        stack_megabytes: Some(1),
        languages: &["C", "C++", "Java", "Python", "PyPy"],
        java_class: Some("Solution"),
        settings: &[Setting {
            languages: &["Python", "PyPy"],
            refused_words: &["sys", "open", "eval"],
            ..PLAIN
        }],
        ..ANY
    },
    Site {
        name: "KOI",
        prefixes: &["koi"],
        hosts: &["koi.or.kr"],
        comparison: Comparison::BAEKJOON,
        marks: &[ONLINE_JUDGE, "BOJ"],
        ..ANY
    },
    Site {
        name: "AtCoder",
        prefixes: &["atcoder"],
        hosts: &["atcoder.jp"],
        number_in: |path, _| after("tasks", path).map(String::from),
        marks: &[ONLINE_JUDGE, "ATCODER"],
        rust_version: Some("1.89"),
        settings: &[
            Setting { languages: &["C"], dialects: &["-std=gnu23"], ..PLAIN },
            Setting {
                languages: &["C++"],
                dialects: &["-std=gnu++23"],
                optional_flags: &["-ftrivial-auto-var-init=zero"],
                libraries: &["atcoder", "boost"],
                ..PLAIN
            },
            Setting {
                languages: &["Rust"],
                dialects: &["--edition=2024"],
                libraries: &ATCODER_CRATES,
                ..PLAIN
            },
            Setting {
                languages: &["Python", "PyPy"],
                variables: &["PYTHONINTMAXSTRDIGITS=0"],
                libraries: &ATCODER_PACKAGES,
                ..PLAIN
            },
        ],
        ..BY_WORDS
    },
    Site {
        name: "Codeforces",
        prefixes: &["codeforces", "cf"],
        hosts: &["codeforces.com", "codeforces.net", "codeforces.ml", "codeforc.es"],
        number_in: |path, title| match path {
            // On the page of all problems, only the title tells them apart, as in `F1. Name`.
            [.., "contest" | "gym", contest, "problems"] => {
                Some(format!("{contest}{}", title.split_once(". ")?.0))
            }
            [.., "contest" | "gym", contest, "problem", letter]
            | ["problemset", "problem" | "gymProblem", contest, letter] => {
                Some(format!("{contest}{letter}"))
            }
            _ => None,
        },
        comparison: Comparison { letter_case: LetterCase::FreeInYesAndNo, ..Comparison::BY_WORDS },
        stack_megabytes: Some(256),
        has_hacks: true,
        settings: &[
            Setting {
                languages: &["C++"],
                dialects: &["-std=gnu++20", "-std=gnu++17", "-std=gnu++23"],
                ..PLAIN
            },
            Setting {
                languages: &["Rust"],
                dialects: &["--edition=2021", "--edition=2024"],
                compiler_flags: &["--cfg", "ONLINE_JUDGE"],
                ..PLAIN
            },
            Setting { languages: &["Java"], stack_megabytes: Some(64), ..PLAIN },
        ],
        rust_version: Some("1.89"),
        most_source_bytes: Some(64 << 10),
        ..BY_WORDS
    },
    Site {
        name: "CSES",
        prefixes: &["cses"],
        hosts: &["cses.fi"],
        number_in: |path, _| match path {
            ["problemset", "task", number] => Some(number.to_string()),
            _ => None,
        },
        marks: &[],
        has_hacks: true,
        ..BY_WORDS
    },
    Site {
        name: "Kattis",
        prefixes: &["kattis"],
        hosts: &["kattis.com"],
        number_in: |path, _| after("problems", path).map(String::from),
        ..ICPC
    },
];

/// The crates that AtCoder has. A name also stands for those that go on from it with `_`, as `num`
/// does for `num_traits`.
const ATCODER_CRATES: [&str; 47] = [
    "ac_library",
    "alga",
    "amplify",
    "argio",
    "ascii",
    "az",
    "bitset_fixed",
    "bitvec",
    "bstr",
    "btreemultimap",
    "counter",
    "easy_ext",
    "either",
    "fixedbitset",
    "getrandom",
    "glidesort",
    "hashbag",
    "im_rc",
    "indexing",
    "indexmap",
    "itertools",
    "lazy_static",
    "libm",
    "maplit",
    "memoise",
    "multimap",
    "multiversion",
    "nalgebra",
    "ndarray",
    "num",
    "omniswap",
    "once_cell",
    "ordered_float",
    "pathfinding",
    "permutohedron",
    "petgraph",
    "proconio",
    "rand",
    "recur_fn",
    "regex",
    "rustc_hash",
    "smallvec",
    "static_assertions",
    "superslice",
    "tap",
    "text_io",
    "varisat",
];
const ATCODER_PACKAGES: [&str; 20] = [
    "atcoder",
    "bitarray",
    "cppyy",
    "gmpy2",
    "lightgbm",
    "more_itertools",
    "mpmath",
    "networkx",
    "numba",
    "numpy",
    "ortools",
    "pandas",
    "polars",
    "pulp",
    "scipy",
    "shapely",
    "sklearn",
    "sortedcontainers",
    "sympy",
    "z3",
];

/// The name that follows this one in a path.
fn after<'a>(name: &str, path: &[&'a str]) -> Option<&'a str> {
    path.windows(2).find(|pair| pair[0] == name).map(|pair| pair[1])
}

impl Site {
    /// The rules for a problem of no known site.
    pub const OTHER: &'static Site = &ANY;

    /// The rules for a problem package, whose limits are meant for the ICPC's own tools.
    pub const OF_PACKAGES: &'static Site = &Site { name: "The jury", is_python_pypy: true, ..ICPC };

    pub fn of_id(id: &str) -> Option<&'static Site> {
        let prefix = id.split('-').next()?.to_lowercase();
        SITES.iter().find(|site| site.prefixes.contains(&&*prefix))
    }

    pub fn of_link(link: &Link) -> Option<&'static Site> {
        SITES.iter().find(|site| site.hosts.iter().any(|host| link.is_on(host)))
    }

    pub fn setting(&self, language: &Language) -> &Setting {
        let is_for_it = |setting: &&Setting| setting.languages.contains(&language.name);
        self.settings.iter().find(is_for_it).unwrap_or(&PLAIN)
    }

    /// The limits for a program: the stated ones, with the language's allowance where the site and
    /// the problem give one.
    pub fn limits(&self, stated: Stated, language: Option<&Language>) -> Limits {
        let Limits { mut time, mut megabytes } = stated.limits;
        let Some(language) = language else { return stated.limits };
        if stated.has_extra_time && self.extra != Extra::Nothing {
            time = time * language.seconds.times + Duration::from_secs(language.seconds.plus);
        }
        if stated.has_extra_memory && self.extra == Extra::TimeAndMemory {
            megabytes = megabytes * u64::from(language.megabytes.times) + language.megabytes.plus;
        }
        if language.is_on_jvm {
            megabytes = stated.jvm_megabytes.unwrap_or(megabytes);
        }
        Limits { time, megabytes }
    }

    /// The size of the stack that the site gives a language. Returns `None` where it sets no bound
    /// but the memory limit.
    pub fn stack_megabytes(&self, language: Option<&Language>) -> Option<u64> {
        let own = language.and_then(|language| self.setting(language).stack_megabytes);
        own.or(self.stack_megabytes)
    }

    /// How the site builds a program in this language.
    pub fn build_options(&self, language: &Language) -> BuildOptions {
        let setting = self.setting(language);
        let mut options = BuildOptions::new(language, setting.dialects);
        if !self.tries_rare_dialects {
            options.dialects.retain(|dialect| !language.dialects.rare.contains(&dialect.as_str()));
        }
        options.old_version = setting.old_version.map(String::from);
        options.flags = setting.compiler_flags.iter().map(|flag| flag.to_string()).collect();
        options.optional_flags = setting.optional_flags;
        options.marks = self.marks;
        options
    }

    /// Fails where a compiler or a runtime misses a crate, package or header that the site has.
    /// That is the machine's fault, and not the program's.
    pub fn check_libraries(&self, message: &str, language: &Language) -> Result<()> {
        let setting = self.setting(language);
        match missing_libraries(message).find(|name| setting.has_library(name)) {
            Some(name) => bail!(
                "the program needs {name}, which {} has and this machine's {} lacks. {}",
                self.name,
                language.name,
                language.with_a_library
            ),
            None => Ok(()),
        }
    }
}

impl Setting {
    pub(super) fn has_library(&self, name: &str) -> bool {
        let mut rests = self.libraries.iter().filter_map(|library| name.strip_prefix(library));
        rests.any(|rest| rest.is_empty() || (rest.starts_with(['_', '/']) && !rest.contains("::")))
    }
}
