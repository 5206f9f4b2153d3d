//! C and C++. `build/c` has the code for their headers, and for compilers other than GCC.

use super::row::*;

const GCC: Compiler = Compiler {
    names: &["gcc", "clang"],
    variable: Some("CC"),
    settings: &[
        "CPATH",
        "C_INCLUDE_PATH",
        "CPLUS_INCLUDE_PATH",
        "LIBRARY_PATH",
        "GCC_EXEC_PREFIX",
        "COMPILER_PATH",
        "SDKROOT",
    ],
    environment: &[],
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

/// The flags for C and C++, and for their precompiled header too. On Windows, testlib would
/// otherwise demand CRLF, and `printf` would know no `%Lf`.
pub const C_FLAGS: Template =
    if IS_WINDOWS { &["-O2", "-DFOR_LINUX", "-D__USE_MINGW_ANSI_STDIO=1"] } else { &["-O2"] };

/// The flags that make Clang and its library take what GCC does.
pub const CLANG_FLAGS: Template = &[
    "-Wno-c++11-narrowing",
    "-Wno-register",
    "-Wno-reserved-user-defined-literal",
    "-D_LIBCPP_ENABLE_CXX17_REMOVED_RANDOM_SHUFFLE",
    "-D_LIBCPP_ENABLE_CXX17_REMOVED_UNARY_BINARY_FUNCTION",
];

/// How Clang says that a program needs what only GCC has.
pub const GCC_ONLY: [&str; 9] = [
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

pub const C: Language = Language {
    name: "C",
    source: SourceRules {
        file_readers: &["open", "fopen", "freopen", "ifstream", "fstream"],
        file_writers: &["ofstream"],
        ..PLAIN_SOURCE
    },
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
    messages: &[
        (Message::CannotStart, "error while loading shared libraries"),
        (Message::OutOfMemory, "std::bad_alloc"),
        (Message::MissingFile, "No such file"),
        (Message::MissingFile, "file not found"),
        (Message::AfterMissingHeader, ": No such file or directory"),
        (Message::AfterMissingHeader, "' file not found"),
        (Message::BeforeFileName, "from"),
    ],
    ..PLAIN
};

pub const CPP: Language = Language {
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
