//! What a language is to the judge. The languages themselves are the rows of `table`.

use std::path::Path;

/// The words of a command. Each may hold one `{placeholder}`, which is filled in without splitting
/// it, so a path stays one argument.
pub type Template = &'static [&'static str];

/// How comments and literals are written, and what else goes with the family.
#[derive(Clone, Copy, PartialEq)]
pub enum Syntax {
    /// With a preprocessor, headers, and no check of an index.
    C,
    /// With classes that decide what a file is called.
    Java,
    JavaScript,
    Python,
    /// Comments as in C, and nothing special.
    Other,
}

/// How a language is built and run, and the allowance that it gets.
pub struct Language {
    pub name: &'static str,
    pub syntax: Syntax,
    pub(super) extensions: &'static [&'static str],
    /// The commands that run it, and its tags in a problem folder, without a version at the end.
    pub(super) aliases: &'static [&'static str],
    pub(super) compiler: Compiler,
    pub dialects: Dialects,
    pub(super) runtime: Runtime,
    /// Baekjoon's allowances.
    pub seconds: Allowance,
    pub megabytes: Allowance,
    pub is_on_jvm: bool,
    /// What to do for a program that needs more than the standard library.
    pub with_a_library: &'static str,
    /// How to flush what a program has printed.
    pub flush_call: &'static str,
    pub(super) unbuffering: Unbuffering,
    /// How a program asks which system it is on, and Linux's answer.
    pub(super) linux_answers: &'static [Replacement],
    /// How a compiler or a runtime says that a program needs what only Unix or Linux has.
    pub(super) linux_only: &'static [&'static str],
}

/// The tool that compiles a file, or checks its syntax.
pub(super) struct Compiler {
    /// The commands that may be it. The first that works is taken.
    pub names: &'static [&'static str],
    /// The variable by which a user names another.
    pub variable: Option<&'static str>,
    pub probe: Probe,
    pub arguments: Template,
    /// Whether it must be given every source of a program. Otherwise it finds them from the first.
    pub needs_all_sources: bool,
    /// Added for those versions of the tool that take them.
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
    /// It stops where it cannot write a cache of its own, whose folder this variable names.
    pub cache_variable: Option<&'static str>,
    /// A right program. Where it does not compile, the fault is the machine's.
    pub canary: &'static str,
}

/// How a tool is made to tell what it is today.
pub(super) enum Probe {
    /// Asking would be slow, so its file must tell.
    Nothing,
    Version(Template),
    /// It prints the path of the real tool, where it is a wrapper.
    RealPath(Template),
}

/// How each linker that fixes a program's stack is told its size. On Linux it is set at the start.
pub(super) struct StackFlags {
    pub apple: &'static str,
    pub mingw: &'static str,
    pub msvc: &'static str,
}

/// The compiler's flags for a language's standards or editions.
pub struct Dialects {
    /// Those that Baekjoon offers, in the order that is tried.
    pub usual: &'static [&'static str],
    /// Those that other places may need.
    pub rare: &'static [&'static str],
    /// What an older compiler may take in place of one, in turn.
    pub(super) fallbacks: &'static [(&'static str, &'static [&'static str])],
    /// With the number at the end of a tag such as `cpp17`, it makes such a flag.
    pub(super) prefix: Option<&'static str>,
}

/// How a program is started.
pub(super) struct Runtime {
    pub command: Template,
    /// A command that is looked for beside the compiler first, so that their versions agree.
    pub companion: Option<&'static str>,
    /// Arguments and variables that hold it to the limits.
    pub flags: Template,
    pub variables: Template,
    /// The argument that tells it a name such as `ONLINE_JUDGE`, besides the variable of that name.
    pub mark_flag: Option<&'static str>,
    /// The stack that its executable is linked with on macOS, where no limit can then change it.
    pub mac_stack_megabytes: Option<u64>,
    /// Variables that hide the user's own modules from a source that is judged alone.
    pub isolation: &'static [&'static str],
    /// Where its heap is capped, the MB by which its garbage and its own needs may take the resident
    /// size over a limit of so many.
    pub slack: fn(u64) -> u64,
    /// Where starting the runtime takes most of a small run's time.
    pub host: Option<Host>,
}

/// A program that starts a runtime once, and then runs another program in it again and again.
pub(super) struct Host {
    /// Its name tells its language.
    pub file: &'static str,
    pub text: &'static str,
    /// They follow the runtime and its flags. `{host}` is its copy, and `{host_folder}` its build.
    pub arguments: Template,
    /// A source with one of these words may leave something behind in a host, and gets none.
    pub unfit_words: &'static [&'static str],
}

/// What a site makes of a limit for a slower language.
#[derive(Clone, Copy)]
pub struct Allowance {
    pub times: u32,
    pub plus: u64,
}

/// What makes a program send its output at once, to show whether a missing flush holds it up.
pub(super) struct Unbuffering {
    pub replacements: &'static [Replacement],
    /// Code to add at the source's end.
    pub appendix: &'static str,
    pub variable: Option<&'static str>,
}

/// Tokens of a source, and the text to compile in their place. A literal matches in any quotes.
pub(super) struct Replacement {
    pub tokens: &'static [&'static str],
    pub text: &'static str,
}

impl Language {
    /// A file's ending as the table spells it, if it is one of this language's.
    pub(super) fn extension_of(&self, path: &Path) -> Option<&'static str> {
        let extension = path.extension()?;
        self.extensions.iter().copied().find(|own| extension.eq_ignore_ascii_case(own))
    }

    /// Whether its compiler makes a program that runs by itself.
    pub fn is_native(&self) -> bool {
        self.runtime.command == ["{binary}"]
    }

    /// Whether its sources may have a `Cargo.toml`.
    pub fn is_rust(&self) -> bool {
        self.aliases.contains(&"rust")
    }

    /// Its rules differ from C's in ways that no field tells: its library, and its checks.
    pub fn is_cpp(&self) -> bool {
        self.aliases.contains(&"cpp")
    }
}
