//! Java and Kotlin, which share a runtime and the host `WarmHost.java`.

use super::java_classes;
use super::row::*;

const JVM_HOST: Host = Host {
    file: "WarmHost.java",
    text: include_str!("WarmHost.java"),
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

const JVM_SOURCE: SourceRules = SourceRules {
    file_readers: &["open", "File", "FileReader", "FileInputStream", "Path", "Paths"],
    file_writers: &["FileWriter", "FileOutputStream", "PrintWriter", "PrintStream", "setOut"],
    ..PLAIN_SOURCE
};

pub const JAVA: Language = Language {
    name: "Java",
    source: SourceRules { naming: Some(java_classes::names), ..JVM_SOURCE },
    extensions: &["java"],
    aliases: &["java"],
    compiler: Compiler {
        names: &["javac"],
        settings: &["JAVA_HOME"],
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
    messages: &[
        (Message::CannotStart, "Error occurred during initialization of VM"),
        (Message::CannotStart, "Could not create the Java Virtual Machine"),
        (Message::OutOfMemory, "OutOfMemoryError"),
        (Message::RuntimeStackFull, "StackOverflowError"),
        (Message::UncaughtException, "Exception in thread \""),
    ],
    ignored_variables: &[
        "JAVA_TOOL_OPTIONS",
        "_JAVA_OPTIONS",
        "JDK_JAVA_OPTIONS",
        "JDK_JAVAC_OPTIONS",
        "JAVA_OPTS",
    ],
    ..PLAIN
};

pub const KOTLIN: Language = Language {
    name: "Kotlin",
    source: JVM_SOURCE,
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
