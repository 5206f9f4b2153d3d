//! The table of languages. A row says how one is built and run. `contributing.md` lists the places
//! that know what its runtime prints.

use super::language::*;
use crate::run::system::{Os, OS};

pub(super) static LANGUAGES: [Language; 9] =
    [RUST, C, CPP, JAVA, KOTLIN, PYTHON, PYPY, JAVASCRIPT, GO];

const IS_WINDOWS: bool = matches!(OS, Os::Windows);

const NO_ALLOWANCE: Allowance = Allowance { times: 1, plus: 0 };
const ONE_DIALECT: Dialects = Dialects { usual: &[""], rare: &[], fallbacks: &[], prefix: None };

// What a row has unless it says otherwise.
const PLAIN_COMPILER: Compiler = Compiler {
    names: &[],
    variable: None,
    probe: Probe::Nothing,
    arguments: &[],
    needs_all_sources: false,
    optional: &[],
    flag_test: None,
    checks: None,
    local_flags: &[],
    static_library: None,
    stack_flags: None,
    cache_variable: None,
    canary: "",
};
const NATIVE: Runtime = Runtime {
    command: &["{binary}"],
    companion: None,
    flags: &[],
    variables: &[],
    mark_flag: None,
    mac_stack_megabytes: None,
    isolation: &[],
    slack: |_| 0,
    host: None,
};
const NO_UNBUFFERING: Unbuffering = Unbuffering { replacements: &[], appendix: "", variable: None };
const PLAIN: Language = Language {
    name: "",
    syntax: Syntax::Other,
    extensions: &[],
    aliases: &[],
    compiler: PLAIN_COMPILER,
    dialects: ONE_DIALECT,
    runtime: NATIVE,
    seconds: NO_ALLOWANCE,
    megabytes: NO_ALLOWANCE,
    is_on_jvm: false,
    with_a_library: "",
    flush_call: "flush()",
    unbuffering: NO_UNBUFFERING,
    linux_answers: &[],
    linux_only: &[],
};

const RUST: Language = Language {
    name: "Rust",
    extensions: &["rs"],
    aliases: &["rust"],
    compiler: Compiler {
        names: &["rustc"],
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
    ..PLAIN
};

const GCC: Compiler = Compiler {
    names: &["gcc", "clang"],
    variable: Some("CC"),
    probe: Probe::Version(&["--version"]),
    arguments: &[
        "-Wall", "-MD", "-MT", "build", "-MF", "{rule}", "{source}", "-o", "{binary}", "-lm",
    ],
    needs_all_sources: true,
    // The sites' GCC only warns of what Clang 16 and GCC 14 refuse.
    optional: &[
        "-ffile-prefix-map={folder}=",
        "-Wno-error=implicit-function-declaration",
        "-Wno-error=implicit-int",
        "-Wno-error=int-conversion",
        "-Wno-error=incompatible-pointer-types",
    ],
    flag_test: Some(&["-E", "-x", "c", "-"]),
    checks: Some(&[
        "-O1",
        "-g1",
        "-fsanitize=address,undefined",
        "-fno-sanitize=vptr,alignment",
        "-D_GLIBCXX_SANITIZE_VECTOR",
    ]),
    local_flags: &[],
    static_library: Some(if IS_WINDOWS { "libgcc.a" } else { "libc.a" }),
    stack_flags: Some(StackFlags {
        apple: "-Wl,-stack_size,{hexadecimal}",
        mingw: "-Wl,--stack,{hexadecimal}",
        msvc: "-Wl,/STACK:{hexadecimal}",
    }),
    cache_variable: None,
    canary: "int main(void) { return 0; }",
};

/// For C and C++, and for their precompiled header too. On Windows, testlib would demand CRLF, and
/// `printf` would know no `%Lf`.
pub(super) const C_FLAGS: Template =
    if IS_WINDOWS { &["-O2", "-DFOR_LINUX", "-D__USE_MINGW_ANSI_STDIO=1"] } else { &["-O2"] };

/// They make Clang and its library take what GCC does.
pub(super) const CLANG_FLAGS: Template = &[
    "-Wno-c++11-narrowing",
    "-Wno-register",
    "-Wno-reserved-user-defined-literal",
    "-D_LIBCPP_ENABLE_CXX17_REMOVED_RANDOM_SHUFFLE",
    "-D_LIBCPP_ENABLE_CXX17_REMOVED_UNARY_BINARY_FUNCTION",
];

/// How Clang says that a program needs what only GCC has.
pub(super) const GCC_ONLY: [&str; 9] = [
    "'ext/",
    "'tr1/",
    "'tr2/",
    "'bits/extc++.h'",
    "'__gnu_cxx'",
    "'_Find_first'",
    "'_Find_next'",
    "variable-sized object may not be initialized",
    "only meant to be used on x86",
];

const C: Language = Language {
    name: "C",
    syntax: Syntax::C,
    extensions: &["c"],
    aliases: &["c"],
    compiler: GCC,
    dialects: Dialects {
        usual: &["-std=gnu11"],
        rare: &[],
        fallbacks: &[("-std=gnu23", &["-std=gnu2x"])],
        prefix: Some("-std=gnu"),
    },
    with_a_library: "Put its folder on CPATH. Or build the program yourself, and give it as a \
        command, in place of the source file:\n  -- ./a.out",
    flush_call: "fflush(stdout)",
    unbuffering: Unbuffering {
        // While it is synchronised, `cout` writes through `stdout`.
        replacements: &[Replacement {
            tokens: &["sync_with_stdio", "("],
            text: "sync_with_stdio(true || ",
        }],
        appendix:
            "\n#include <stdio.h>\n\
            __attribute__((constructor)) static void judge_unbuffers(void) { setbuf(stdout, 0); }\n",
        variable: None,
    },
    linux_only: &["sys/mman.h", "sys/resource.h", "sys/syscall.h", "'malloc.h'", "_unlocked"],
    ..PLAIN
};

const CPP: Language = Language {
    name: "C++",
    extensions: &["cpp", "cc", "cxx", "c++"],
    aliases: &["cpp"],
    compiler: Compiler {
        names: &["g++", "clang++"],
        variable: Some("CXX"),
        optional: &["-ffile-prefix-map={folder}="],
        flag_test: Some(&["-E", "-x", "c++", "-"]),
        static_library: Some("libstdc++.a"),
        ..GCC
    },
    dialects: Dialects {
        usual: &["-std=gnu++20", "-std=gnu++17"],
        rare: &["-std=gnu++23", "-std=gnu++14"],
        fallbacks: &[
            ("-std=gnu++23", &["-std=gnu++2b"]),
            ("-std=gnu++20", &["-std=gnu++2a"]),
            ("-std=gnu++17", &["-std=gnu++1z", "-std=gnu++14", "-std=gnu++11"]),
        ],
        prefix: Some("-std=gnu++"),
    },
    flush_call: "cout << endl or fflush(stdout)",
    ..C
};

const JVM_HOST: Host = Host {
    file: "WarmHost.java",
    text: include_str!("hosts/WarmHost.java"),
    // Each run's classes are new, so the slower compiler would never pay.
    arguments: &[
        "-XX:TieredStopAtLevel=1",
        "-cp",
        "{host_folder}",
        "WarmHost",
        "{folder}",
        "{class}",
    ],
    unfit_words: &["ProcessBuilder", "exec", "addShutdownHook", "setSecurityManager", "Timer"],
};

const JVM: Runtime = Runtime {
    command: &["{companion}", "-cp", "{folder}", "{class}"],
    companion: Some("java"),
    flags: &[
        "-XX:-UsePerfData",
        "-XX:+UseSerialGC",
        // The old generation alone is as large as the limit, so that one array can fill it.
        "-Xmn{young}m",
        "-Xms{first_heap}m",
        "-Xmx{heap}m",
        "-Xss{stack}m",
        // From Java 18 on, the streams have encodings of their own, which are the system's.
        "-Dfile.encoding=UTF-8",
        "-Dstdin.encoding=UTF-8",
        "-Dstdout.encoding=UTF-8",
        "-Dstderr.encoding=UTF-8",
    ],
    mark_flag: Some("-D{mark}=1"),
    slack: |megabytes| 256 + megabytes.min(512),
    host: Some(JVM_HOST),
    ..NATIVE
};

const JAVA: Language = Language {
    name: "Java",
    syntax: Syntax::Java,
    extensions: &["java"],
    aliases: &["java"],
    compiler: Compiler {
        names: &["javac"],
        arguments: &[
            "-J-XX:-UsePerfData",
            "-J-XX:+UseSerialGC",
            "-J-XX:TieredStopAtLevel=1",
            "-J-Duser.language=en",
            "-J-Dfile.encoding=UTF-8",
            "-J-Dstderr.encoding=UTF-8",
            "-encoding",
            "UTF-8",
            "-cp",
            "{folder}",
            "-d",
            "{folder}",
            "{source}",
        ],
        needs_all_sources: true,
        canary: "class Main { public static void main(String[] a) {} }",
        ..PLAIN_COMPILER
    },
    runtime: JVM,
    seconds: Allowance { times: 2, plus: 1 },
    megabytes: Allowance { times: 2, plus: 16 },
    is_on_jvm: true,
    unbuffering: Unbuffering {
        replacements: &[
            Replacement {
                tokens: &[
                    "BufferedWriter",
                    "(",
                    "new",
                    "OutputStreamWriter",
                    "(",
                    "System",
                    ".",
                    "out",
                    ")",
                    ")",
                ],
                text: "BufferedWriter(new OutputStreamWriter(System.out)) { \
                    public void write(String s, int at, int n) throws java.io.IOException \
                    { super.write(s, at, n); flush(); } }",
            },
            Replacement {
                tokens: &["PrintWriter", "(", "System", ".", "out", ")"],
                text: "PrintWriter(System.out, true)",
            },
        ],
        ..NO_UNBUFFERING
    },
    ..PLAIN
};

const KOTLIN: Language = Language {
    name: "Kotlin",
    syntax: Syntax::Other,
    extensions: &["kt"],
    aliases: &["kotlin"],
    compiler: Compiler {
        names: &["kotlinc"],
        arguments: &[
            "-J-Xmx1g",
            "-J-XX:-UsePerfData",
            "-nowarn",
            "{source}",
            "-include-runtime",
            "-d",
            "{binary}.jar",
        ],
        needs_all_sources: true,
        canary: "fun main() {}",
        ..PLAIN_COMPILER
    },
    runtime: Runtime {
        command: &["{companion}", "-jar", "{binary}.jar"],
        host: Some(Host {
            arguments: &[
                "-XX:TieredStopAtLevel=1",
                "-cp",
                "{host_folder}",
                "WarmHost",
                "{binary}.jar",
                "",
            ],
            ..JVM_HOST
        }),
        ..JVM
    },
    ..JAVA
};

const PYTHON: Language = Language {
    name: "Python",
    syntax: Syntax::Python,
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
            text: include_str!("hosts/host.py"),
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
    ..PLAIN
};

const PYPY: Language = Language {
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

const JAVASCRIPT: Language = Language {
    name: "JavaScript",
    syntax: Syntax::JavaScript,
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
    ..PLAIN
};

const GO: Language = Language {
    name: "Go",
    extensions: &["go"],
    aliases: &["go", "golang"],
    compiler: Compiler {
        names: &["go"],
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
    ..PLAIN
};
