//! What each command takes and does. The flags listed here are the ones that parse.

use crate::error::{Error, Result};

pub struct Manual {
    pub name: &'static str,
    pub usage: &'static str,
    summary: &'static str,
    details: &'static str,
    flags: &'static [Flag],
    examples: &'static [&'static str],
}

/// The name, the value's placeholder and the meaning.
type Flag = (&'static str, &'static str, &'static str);

const TIME_LIMIT: Flag = ("--time-limit", "SECONDS", "CPU time, exactly: no allowance is added");
const MEMORY_LIMIT: Flag = ("--memory-limit", "MB", "peak memory, exactly: no allowance is added");

const PROGRAM: &str = "\
PROGRAM is a Rust, C, C++, Java, Python or JavaScript source file, or `-- COMMAND ARGS...` at the
end of the line. Left out, it is the workspace's own solution.";
const FILE: &str = "FILE left out is standard input.";

const MANUALS: &[Manual] = &[
    Manual {
        name: "list",
        usage: "judge list",
        summary: "Show the problems and their limits",
        details: "A problem with rules can be generated, validated, shrunk and drawn.",
        flags: &[],
        examples: &["judge list"],
    },
    Manual {
        name: "test",
        usage: "judge test [ID [PROGRAM]] [FLAGS]",
        summary: "Run a program on stored cases; with no ID, every solution on its samples",
        details: PROGRAM,
        flags: &[
            ("--cases", "DIR", "NAME.in with NAME.out or NAME.ans (default: samples/ID)"),
            TIME_LIMIT,
            MEMORY_LIMIT,
        ],
        examples: &[
            "judge test",
            "judge test 1525 Main.java",
            "judge test boj-16928 --cases my-cases -- pypy3 main.py",
        ],
    },
    Manual {
        name: "stress",
        usage: "judge stress ID [PROGRAM] [FLAGS]",
        summary: "Find an input that breaks a program, shrink it, and draw the right answer",
        details: PROGRAM,
        flags: &[
            ("--seed", "N", "repeat an earlier run (default: a new seed)"),
            ("--runs", "N", "stop after N generated cases"),
            ("--seconds", "S", "stop searching after S seconds (default: 15, or none with --runs)"),
            ("--save", "PREFIX", "write the failing case to PREFIX.in and PREFIX.out"),
            ("--generator", "PROGRAM", "prints an input, given a seed as its first argument"),
            ("--reference", "PROGRAM", "prints the right answer; goes with --generator"),
            TIME_LIMIT,
            MEMORY_LIMIT,
        ],
        examples: &[
            "judge stress boj-16954 Main.java",
            "judge stress 16928 main.cpp --seed 7 --runs 500 --save samples/boj-16928/my-case",
            "judge stress boj-1000 main.py --generator gen.py --reference slow.py",
        ],
    },
    Manual {
        name: "gen",
        usage: "judge gen ID [--seed N]",
        summary: "Print one valid input",
        details: "Consecutive seeds go through the generator's families in turn.",
        flags: &[("--seed", "N", "the same seed gives the same input (default: a new seed)")],
        examples: &["judge gen boj-16928 --seed 3"],
    },
    Manual {
        name: "validate",
        usage: "judge validate ID [FILE]",
        summary: "Check an input against the statement's guarantees",
        details: FILE,
        flags: &[],
        examples: &["judge validate boj-1525 samples/boj-1525/sample-1.in"],
    },
    Manual {
        name: "explain",
        usage: "judge explain ID [FILE]",
        summary: "Draw the right answer to an input",
        details: FILE,
        flags: &[],
        examples: &[
            "judge explain boj-1525 samples/boj-1525/sample-1.in",
            "judge gen 16954 | judge explain 16954",
        ],
    },
];

pub fn find(name: &str) -> Result<&'static Manual> {
    MANUALS.iter().find(|manual| manual.name == name).ok_or_else(|| {
        let names: Vec<&str> = MANUALS.iter().map(|manual| manual.name).collect();
        Error(format!("unknown command {name:?}; the commands are: {}", names.join(", ")))
    })
}

pub fn overview() -> String {
    let mut text = String::from("A local judge for coding-test practice.\n\nCommands:\n");
    for manual in MANUALS {
        text += &format!("  {:<10}{}\n", manual.name, manual.summary);
    }
    text + "
Examples:
  judge test boj-1525 main.py
  judge stress boj-16954 Main.java
  judge stress --help

Exit status: 0 all passed, 1 the program or input failed, 2 the judge could not do its job.
The judge is no sandbox: run only code that you trust.
"
}

impl Manual {
    pub fn page(&self) -> String {
        let mut text = format!("{}.\n\nUsage: {}\n\n{}\n", self.summary, self.usage, self.details);
        if !self.flags.is_empty() {
            text += "\nFlags:\n";
        }
        for (name, value, meaning) in self.flags {
            text += &format!("  {:<22}{meaning}\n", format!("{name} {value}"));
        }
        text + &format!("\nExamples:\n  {}\n", self.examples.join("\n  "))
    }

    pub fn flag(&self, name: &str) -> Result<&'static str> {
        let names = || self.flags.iter().map(|flag| flag.0);
        names().find(|&known| known == name).ok_or_else(|| {
            let valid = names().chain(["--help"]).collect::<Vec<_>>().join(", ");
            Error(format!("unknown flag {name:?}; `judge {}` takes: {valid}", self.name))
        })
    }
}
