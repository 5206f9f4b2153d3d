//! JavaScript, run by Node.

use super::row::*;
use crate::build::tokens::Syntax;

pub const JAVASCRIPT: Language = Language {
    name: "JavaScript",
    source: SourceRules {
        syntax: Syntax { has_character_literals: false, ..Syntax::LIKE_C },
        file_readers: &["open", "readFileSync", "createReadStream"],
        file_writers: &["writeFileSync"],
        ..PLAIN_SOURCE
    },
    extensions: &["js", "cjs", "mjs"],
    aliases: &["node", "nodejs"],
    compiler: Compiler { names: &["node"], arguments: &["--check", "{source}"], ..PLAIN_COMPILER },
    runtime: Runtime {
        command: &["{tool}", "{source}"],
        flags: &[
            "--stack-size={stack_kb}",
            "--max-old-space-size={heap}",
            "--max-semi-space-size=16",
        ],
        isolation: &["NODE_PATH="],
        slack: |megabytes| 128 + megabytes / 8,
        ..NATIVE
    },
    seconds: Allowance { times: 3, plus: 2 },
    megabytes: Allowance { times: 2, plus: 0 },
    linux_answers: &[
        Replacement { tokens: &["process", ".", "platform"], text: "'linux'" },
        Replacement { tokens: &["{", "platform", "}", "=", "process"], text: "platform = 'linux'" },
        Replacement { tokens: &["os", ".", "platform", "(", ")"], text: "'linux'" },
        Replacement { tokens: &["os", ".", "type", "(", ")"], text: "'Linux'" },
        Replacement {
            tokens: &["require", "(", "'os'", ")", ".", "platform", "(", ")"],
            text: "'linux'",
        },
        Replacement { tokens: &["'/dev/stdout'"], text: "1" },
    ],
    messages: &[
        (Message::CannotStart, "Failed to reserve virtual memory"),
        (Message::OutOfMemory, "heap out of memory"),
        (Message::MachineStackFull, "Maximum call stack"),
        (Message::UncaughtException, "\nNode.js v"),
        (Message::ProgrammingError, "ReferenceError"),
        (Message::MissingFile, "Cannot find module"),
    ],
    ignored_variables: &["NODE_OPTIONS", "FORCE_COLOR"],
    ..PLAIN
};
