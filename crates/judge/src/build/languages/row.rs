//! The fields of a row in the table of languages, and their default values.

use crate::build::tokens::Syntax;
use crate::run::system::{Os, OS};
use std::path::Path;

/// The words of a command. Each may hold one `{placeholder}`, which is filled in without splitting
/// it, so a path stays one argument.
pub type Template = &'static [&'static str];

/// All that the judge knows about one programming language.
pub struct Language {
    pub name: &'static str,
    pub source: SourceRules,
    pub extensions: &'static [&'static str],
    /// The commands that run it, and its tags in a problem folder, without a version at the end.
    pub aliases: &'static [&'static str],
    pub compiler: Compiler,
    pub dialects: Dialects,
    pub runtime: Runtime,
    /// The extra time that Baekjoon gives the language.
    pub seconds: Allowance,
    /// The extra memory that Baekjoon gives the language.
    pub megabytes: Allowance,
    pub is_on_jvm: bool,
    /// Advice for a user whose program needs more than the standard library.
    pub with_a_library: &'static str,
    /// The call that flushes what a program has printed, for a report to name.
    pub flush_call: &'static str,
    pub unbuffering: Unbuffering,
    /// How a program asks which system it is on, and Linux's answer.
    pub linux_answers: &'static [Replacement],
    /// How a compiler or a runtime says that a program needs what only Unix or Linux has.
    pub linux_only: &'static [&'static str],
    /// The phrases by which its compiler and its runtime report things.
    pub messages: &'static [(Message, &'static str)],
    /// Whether a stack trace lists the innermost call last, and not first.
    pub is_innermost_call_last: bool,
    /// Environment variables that a site does not set, and that could change a verdict.
    pub ignored_variables: &'static [&'static str],
}

/// How the judge reads a language's source files.
pub struct SourceRules {
    pub syntax: Syntax,
    /// Finds the names that a source must be built and run under, if its text decides them.
    pub naming: Option<fn(&str) -> Naming>,
    /// Tells whether a source names an encoding other than UTF-8, which its compiler then uses.
    pub declares_an_encoding: fn(&str) -> bool,
    /// The arguments that make the interpreter list a source's imports from outside the standard
    /// library, each as `LINE PACKAGE`. The source's path follows them.
    pub import_listing: Option<&'static [&'static str]>,
    /// The functions and types that open a file by its name, usually to read it.
    pub file_readers: &'static [&'static str],
    /// The functions and types that open a file to write it.
    pub file_writers: &'static [&'static str],
}

/// The names that a source is compiled and run under.
#[derive(Debug, PartialEq)]
pub struct Naming {
    pub file: String,
    /// The class with `main`, as the `java` command spells it.
    pub main_class: Option<String>,
}

/// Something that a compiler or a runtime reports, and that the judge recognises by a phrase.
#[derive(Clone, Copy, PartialEq)]
pub enum Message {
    /// The runtime failed before it reached the program, which is the machine's fault.
    CannotStart,
    /// The program was refused memory, which is MLE and not RE.
    OutOfMemory,
    /// The program's real stack is full.
    StackOverflow,
    /// The runtime has thrown an exception because the stack that the machine gave it is nearly full.
    MachineStackFull,
    /// The runtime has thrown an exception because a stack that it allocated itself is full.
    RuntimeStackFull,
    /// The interpreter's own limit on recursion was passed.
    RecursionLimit,
    /// An exception ended the program. Its exit status may be the one by which a checker says "wrong".
    UncaughtException,
    /// An exception that no input can cause, so that a validator cannot mean it as a refusal.
    ProgrammingError,
    /// A file or module was not found. Its name is somewhere on the same line.
    MissingFile,
    /// The name of a package that was not found follows the phrase.
    BeforeMissingPackage,
    /// The name of a header that was not found precedes the phrase.
    AfterMissingHeader,
    /// The name of the file that an error is in follows the phrase.
    BeforeFileName,
    /// The phrase stands between a file's name and a line number, where most languages have a colon.
    BeforeLineNumber,
}

/// The tool that compiles a file, or checks its syntax.
pub struct Compiler {
    /// The commands that may be this tool. The first that works is taken.
    pub names: &'static [&'static str],
    /// The environment variable by which a user names another such tool.
    pub variable: Option<&'static str>,
    /// Environment variables that change what it builds, so that a cached build depends on them.
    pub settings: &'static [&'static str],
    /// Environment variables that it is run with, as `NAME=value`.
    pub environment: &'static [&'static str],
    pub probe: Probe,
    pub arguments: Template,
    /// Whether it must be given every source of a program. Otherwise it finds them from the first.
    pub needs_all_sources: bool,
    /// Arguments that are added only for those versions of the tool that take them.
    pub optional: Template,
    /// With a flag and an empty input, these arguments quickly show whether it takes that flag.
    pub flag_test: Option<Template>,
    /// More arguments, for a build that checks itself as it runs.
    pub checks: Option<Template>,
    /// More arguments, for a build that is the user's own and not the site's.
    pub local_flags: Template,
    /// The library without which it cannot link statically, as the sites do.
    pub static_library: Option<&'static str>,
    pub stack_flags: Option<StackFlags>,
    /// The variable that names the folder of the tool's own cache, if it stops where it cannot
    /// write one.
    pub cache_variable: Option<&'static str>,
    /// A right program. If it does not compile, the fault is the machine's.
    pub canary: &'static str,
}

/// How the judge finds out which version of a tool it has.
pub enum Probe {
    /// It does not ask, since that would be slow. The tool's file must tell.
    Nothing,
    Version(Template),
    /// These arguments make it print the path of the real tool, in case it is a wrapper.
    RealPath(Template),
}

/// How each linker that fixes a program's stack is told its size. On Linux, the stack is set when
/// the program starts.
pub struct StackFlags {
    pub apple: &'static str,
    pub mingw: &'static str,
    pub msvc: &'static str,
}

/// The compiler's flags for a language's standards or editions.
pub struct Dialects {
    /// The dialects that Baekjoon offers, in the order in which they are tried.
    pub usual: &'static [&'static str],
    /// The dialects that other sites or published programs may need.
    pub rare: &'static [&'static str],
    /// For some dialects, the flags that an older compiler may take instead, in the order in which
    /// they are tried.
    pub fallbacks: &'static [(&'static str, &'static [&'static str])],
    /// The start of a dialect's flag. The number at the end of a tag such as `cpp17` completes it.
    pub prefix: Option<&'static str>,
}

/// How a program is started.
pub struct Runtime {
    pub command: Template,
    /// A command that is looked for beside the compiler first, so that their versions agree.
    pub companion: Option<&'static str>,
    /// The arguments that hold the runtime to the limits. `variables` does the same through the
    /// environment.
    pub flags: Template,
    pub variables: Template,
    /// The argument that tells the runtime a name such as `ONLINE_JUDGE`, besides the variable of
    /// that name.
    pub mark_flag: Option<&'static str>,
    /// The stack that its executable is linked with on macOS, where no limit can then change it.
    pub mac_stack_megabytes: Option<u64>,
    /// Variables that hide the user's own modules from a source that is judged alone.
    pub isolation: &'static [&'static str],
    /// Given a memory limit in MB, how many more the resident size may have. A runtime whose heap
    /// is capped needs that for its garbage and for itself.
    pub slack: fn(u64) -> u64,
    /// The host for warm runs, if starting the runtime takes most of a small run's time.
    pub host: Option<Host>,
}

/// A program that starts a runtime once, and then runs another program in it again and again.
pub struct Host {
    /// The name of the host's source, which also tells its language.
    pub file: &'static str,
    pub text: &'static str,
    /// The arguments that follow the runtime and its flags. `{host}` is the host's source, and
    /// `{host_folder}` its build.
    pub arguments: Template,
    /// A source with one of these words may leave something behind in a host, and so gets no warm
    /// runs.
    pub unfit_words: &'static [&'static str],
}

/// The extra that a site gives a slower language: it multiplies a limit, and then adds to it.
#[derive(Clone, Copy)]
pub struct Allowance {
    pub times: u32,
    pub plus: u64,
}

/// What makes a program send its output at once, to show whether a missing flush holds it up.
pub struct Unbuffering {
    pub replacements: &'static [Replacement],
    /// Code to add at the source's end.
    pub appendix: &'static str,
    pub variable: Option<&'static str>,
}

/// Tokens of a source, and the text to compile in their place. A literal matches in any quotes.
pub struct Replacement {
    pub tokens: &'static [&'static str],
    pub text: &'static str,
}

impl Language {
    /// A file's ending as the table spells it, if it is one of this language's.
    pub fn extension_of(&self, path: &Path) -> Option<&'static str> {
        let extension = path.extension()?;
        self.extensions.iter().copied().find(|own| extension.eq_ignore_ascii_case(own))
    }

    /// Whether its compiler makes a program that runs by itself.
    pub fn is_native(&self) -> bool {
        self.runtime.command == ["{binary}"]
    }
}

pub const IS_WINDOWS: bool = matches!(OS, Os::Windows);

const NO_ALLOWANCE: Allowance = Allowance { times: 1, plus: 0 };
const ONE_DIALECT: Dialects = Dialects { usual: &[""], rare: &[], fallbacks: &[], prefix: None };

pub const PLAIN_COMPILER: Compiler = Compiler {
    names: &[],
    variable: None,
    settings: &[],
    environment: &[],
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
pub const NATIVE: Runtime = Runtime {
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
pub const NO_UNBUFFERING: Unbuffering =
    Unbuffering { replacements: &[], appendix: "", variable: None };
pub const PLAIN_SOURCE: SourceRules = SourceRules {
    syntax: Syntax::LIKE_C,
    naming: None,
    declares_an_encoding: |_| false,
    import_listing: None,
    file_readers: &[],
    file_writers: &[],
};
/// The values that a row has unless it says otherwise.
pub const PLAIN: Language = Language {
    name: "",
    source: PLAIN_SOURCE,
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
    messages: &[],
    is_innermost_call_last: false,
    ignored_variables: &[],
};
