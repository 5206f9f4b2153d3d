//! The flags that several commands share.

/// An option of a command, with its line of help.
pub struct Flag {
    pub name: &'static str,
    /// The placeholder for its value. It is empty for a switch, which takes none.
    pub value: &'static str,
    pub meaning: &'static str,
}

impl Flag {
    pub fn is_switch(&self) -> bool {
        self.value.is_empty()
    }
}

pub const fn flag(name: &'static str, value: &'static str, meaning: &'static str) -> Flag {
    Flag { name, value, meaning }
}

pub const CASES: Flag = flag("--cases", "DIR", "the folder of cases (default: samples/ID)");
pub const INPUT: Flag = flag("--input", "FILE", "the input");
pub const SEED: Flag = flag("--seed", "N", "repeat an earlier run (default: a new seed)");
pub const GENERATOR: Flag =
    flag("--generator", "PROGRAM", "prints an input, given a seed as its first argument");
pub const REFERENCE: Flag = flag("--reference", "PROGRAM", "prints the right answer");
pub const VALIDATOR: Flag =
    flag("--validator", "PROGRAM", "reads an input, and exits with 0 if it is valid");
pub const FORMAT: Flag = flag("--format", "FILE", "describes the input (default: input.format)");
pub const CHECKER: Flag =
    flag("--checker", "PROGRAM", "judges the files INPUT OUTPUT ANSWER: 0 right, 1 wrong");
pub const INTERACTOR: Flag =
    flag("--interactor", "PROGRAM", "given the file INPUT, talks to yours: 0 right, 1 wrong");
pub const TOLERANCE: Flag =
    flag("--tolerance", "E", "match numbers within an absolute or relative error");
pub const TIME_LIMIT: Flag =
    flag("--time-limit", "SECONDS", "CPU time, exactly: no allowance is added");
pub const MEMORY_LIMIT: Flag =
    flag("--memory-limit", "MB", "memory, exactly: no allowance is added");
pub const LANGUAGE: Flag =
    flag("--language", "NAME", "such as pypy or cpp17, where the ending is not enough");
pub const JOBS: Flag = flag("--jobs", "N", "programs at once (default: one for each core)");
pub const LIBRARY: Flag =
    flag("--library", "DIR", "problem folders or packages (default: $JUDGE_LIBRARY)");

/// The flags of the commands that give verdicts.
pub const JUDGING: &[Flag] = &[
    LANGUAGE,
    REFERENCE,
    FORMAT,
    VALIDATOR,
    CHECKER,
    INTERACTOR,
    TOLERANCE,
    TIME_LIMIT,
    MEMORY_LIMIT,
    JOBS,
    LIBRARY,
];
