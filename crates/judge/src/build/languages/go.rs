//! Go.

use super::row::*;

pub const GO: Language = Language {
    name: "Go",
    source: SourceRules {
        file_readers: &["Open", "ReadFile"],
        file_writers: &["Create"],
        ..PLAIN_SOURCE
    },
    extensions: &["go"],
    aliases: &["go", "golang"],
    compiler: Compiler {
        names: &["go"],
        settings: &["GOROOT", "GOAMD64", "CGO_ENABLED"],
        // A source is built alone, whatever module the user's folder is in.
        environment: &["GO111MODULE=off"],
        probe: Probe::Version(&["version"]),
        arguments: &["build", "-trimpath", "-o", "{binary}", "{source}"],
        needs_all_sources: true,
        cache_variable: Some("GOCACHE"),
        canary: "package main\nfunc main() {}",
        ..PLAIN_COMPILER
    },
    runtime: Runtime { variables: &["GOMEMLIMIT={megabytes}MiB"], slack: |_| 64, ..NATIVE },
    seconds: Allowance { times: 1, plus: 2 },
    megabytes: Allowance { times: 1, plus: 512 },
    flush_call: "Flush()",
    unbuffering: Unbuffering {
        replacements: &[Replacement {
            tokens: &["NewWriter", "(", "os", ".", "Stdout", ")"],
            text: "NewWriterSize(os.Stdout, 1)",
        }],
        ..NO_UNBUFFERING
    },
    messages: &[
        (Message::OutOfMemory, "runtime: out of memory"),
        (Message::UncaughtException, "\ngoroutine 1 ["),
    ],
    ignored_variables: &["GOFLAGS", "GOOS", "GOARCH", "GOGC"],
    ..PLAIN
};
