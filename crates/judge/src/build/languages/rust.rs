//! Rust. `build/crates.rs` builds the crates that a source uses.

use super::row::*;

pub const RUST: Language = Language {
    name: "Rust",
    source: SourceRules {
        file_readers: &["open", "File", "read_to_string", "Path"],
        file_writers: &["create"],
        ..PLAIN_SOURCE
    },
    extensions: &["rs"],
    aliases: &["rust"],
    compiler: Compiler {
        names: &["rustc"],
        settings: &["RUSTC_BOOTSTRAP"],
        probe: Probe::Version(&["--version", "--verbose"]),
        arguments: &[
            "-O",
            "-Cstrip=symbols",
            "--remap-path-prefix={folder}=",
            "{source}",
            "-o",
            "{binary}",
        ],
        flag_test: Some(&["--print=sysroot"]),
        // With the lines, a backtrace shows who called a function of std that overflowed.
        checks: Some(&["-Coverflow-checks=on", "-Cstrip=none", "-Cdebuginfo=1"]),
        local_flags: &["-Coverflow-checks=on", "-Cdebug-assertions=on"],
        stack_flags: Some(StackFlags {
            apple: "-Clink-arg=-Wl,-stack_size,{hexadecimal}",
            mingw: "-Clink-arg=-Wl,--stack,{hexadecimal}",
            msvc: "-Clink-arg=/STACK:{hexadecimal}",
        }),
        canary: "fn main() {}",
        ..PLAIN_COMPILER
    },
    dialects: Dialects {
        usual: &["--edition=2021", "--edition=2018", "--edition=2015"],
        rare: &["--edition=2024"],
        fallbacks: &[],
        prefix: Some("--edition="),
    },
    megabytes: Allowance { times: 1, plus: 16 },
    with_a_library: "Keep the source in a crate, as `judge new` makes one, and name it under \
        [dependencies] in that crate's Cargo.toml.",
    unbuffering: Unbuffering {
        replacements: &[Replacement {
            tokens: &["BufWriter", ":", ":", "new", "("],
            text: "BufWriter::with_capacity(0, ",
        }],
        ..NO_UNBUFFERING
    },
    linux_only: &["`unix` in `os`", "`fd` in `os`", "`std::os::fd", "`std::os::unix"],
    messages: &[
        (Message::OutOfMemory, "memory allocation of"),
        (Message::StackOverflow, "has overflowed its stack"),
        (Message::MissingFile, "file not found"),
        (Message::BeforeMissingPackage, "unresolved import `"),
        (Message::BeforeMissingPackage, "can't find crate for `"),
        (Message::BeforeMissingPackage, "undeclared crate or module `"),
        (Message::BeforeMissingPackage, "unresolved module or unlinked crate `"),
        (Message::BeforeMissingPackage, "cannot find module or crate `"),
        (Message::BeforeFileName, "-->"),
        (Message::BeforeFileName, ":::"),
    ],
    // Printing a backtrace can take over 32 MB.
    ignored_variables: &["RUST_BACKTRACE", "RUST_MIN_STACK"],
    ..PLAIN
};
