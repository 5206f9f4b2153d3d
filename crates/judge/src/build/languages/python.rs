//! Python, run by CPython or by PyPy. Both use the host `host.py`.

use super::row::*;
use crate::build::tokens::Syntax;

pub const PYTHON: Language = Language {
    name: "Python",
    source: SourceRules {
        syntax: Syntax {
            comments: &[("#", "\n")],
            quotes: &["\"\"\"", "'''", "\"", "'"],
            has_character_literals: false,
        },
        declares_an_encoding,
        import_listing: Some(&["-I", "-S", "-W", "ignore", "-c", include_str!("packages.py")]),
        file_readers: &["open", "Path"],
        ..PLAIN_SOURCE
    },
    extensions: &["py", "py3"],
    aliases: &["python", "py"],
    compiler: Compiler {
        names: if IS_WINDOWS { &["python", "py", "python3"] } else { &["python3"] },
        // `python3` is often a slow wrapper script, whose time would count on every case.
        probe: Probe::RealPath(&[
            "-I",
            "-c",
            "import sys; sys.stdout.buffer.write(sys.executable.encode())",
        ]),
        arguments: &["-I", "-X", "utf8", "-W", "ignore", "-m", "py_compile", "{source}"],
        ..PLAIN_COMPILER
    },
    runtime: Runtime {
        command: &["{tool}", "-W", "ignore", "-B", "{source}"],
        variables: &["PYTHONUTF8=1", "PYTHONHASHSEED=0"],
        isolation: &["PYTHONPATH="],
        mac_stack_megabytes: Some(16),
        host: Some(Host {
            file: "host.py",
            text: include_str!("host.py"),
            arguments: &["-W", "ignore", "-B", "{host}", "{source}"],
            unfit_words: &[
                "fork",
                "subprocess",
                "multiprocessing",
                "concurrent",
                "system",
                "popen",
            ],
        }),
        ..NATIVE
    },
    seconds: Allowance { times: 3, plus: 2 },
    megabytes: Allowance { times: 2, plus: 32 },
    with_a_library:
        "Install it with pip. Or give an interpreter that has it as a command, in place \
        of the source file:\n  -- .venv/bin/python main.py",
    flush_call: "print(..., flush=True) or sys.stdout.flush()",
    unbuffering: Unbuffering { variable: Some("PYTHONUNBUFFERED=1"), ..NO_UNBUFFERING },
    linux_answers: &[
        Replacement { tokens: &["sys", ".", "platform"], text: "'linux'" },
        Replacement { tokens: &["os", ".", "name"], text: "'posix'" },
        Replacement { tokens: &["platform", ".", "system", "(", ")"], text: "'Linux'" },
        Replacement { tokens: &["'/dev/stdout'"], text: "1" },
    ],
    linux_only: &[
        "No module named 'resource'",
        "No module named 'fcntl'",
        // On macOS, `resource.setrlimit` cannot change the stack.
        "current limit exceeds maximum limit",
        "not allowed to raise maximum limit",
    ],
    messages: &[
        (Message::OutOfMemory, "MemoryError"),
        (Message::RecursionLimit, "RecursionError"),
        (Message::UncaughtException, "Traceback (most recent"),
        (Message::ProgrammingError, "NameError"),
        (Message::ProgrammingError, "ImportError"),
        (Message::ProgrammingError, "ModuleNotFoundError"),
        (Message::ProgrammingError, "AttributeError"),
        (Message::MissingFile, "No module named"),
        (Message::BeforeMissingPackage, "ModuleNotFoundError: No module named '"),
        (Message::BeforeFileName, "File \""),
        (Message::BeforeLineNumber, "\", line "),
    ],
    is_innermost_call_last: true,
    ignored_variables: &["PYTHONINSPECT", "PYTHONOPTIMIZE", "PYTHONUNBUFFERED", "PYTHONIOENCODING"],
    ..PLAIN
};

pub const PYPY: Language = Language {
    name: "PyPy",
    aliases: &["pypy"],
    compiler: Compiler { names: &["pypy3"], ..PYTHON.compiler },
    runtime: Runtime {
        variables: &[
            "PYTHONUTF8=1",
            "PYTHONHASHSEED=0",
            "PYPY_GC_NURSERY=4MB",
            "PYPY_GC_MAX={heap}MB",
        ],
        slack: |_| 192,
        mac_stack_megabytes: None,
        ..PYTHON.runtime
    },
    megabytes: Allowance { times: 2, plus: 128 },
    ..PYTHON
};

/// Whether a Python file names an encoding other than UTF-8, which Python then reads it in.
fn declares_an_encoding(text: &str) -> bool {
    let mut comments = text.lines().take(2).filter(|line| line.starts_with('#'));
    comments.any(|line| line.contains("coding") && !line.to_lowercase().contains("utf"))
}
