//! The table of languages. Each [`Language`] is one row, in a file of its own or beside its nearest
//! relative. A row says how a source is read, built and run, and how to recognise what its compiler
//! and its runtime print.

pub(super) mod c;
mod go;
mod java_classes;
mod javascript;
mod jvm;
mod python;
pub(super) mod row;
mod rust;

use row::{Language, Message};

pub(super) static LANGUAGES: [Language; 9] = [
    rust::RUST,
    c::C,
    c::CPP,
    jvm::JAVA,
    jvm::KOTLIN,
    python::PYTHON,
    python::PYPY,
    javascript::JAVASCRIPT,
    go::GO,
];

impl Language {
    pub fn is_rust(&self) -> bool {
        self.name == rust::RUST.name
    }

    pub fn is_cpp(&self) -> bool {
        self.name == c::CPP.name
    }

    pub fn is_c_or_cpp(&self) -> bool {
        self.name == c::C.name || self.is_cpp()
    }

    pub fn is_java(&self) -> bool {
        self.name == jvm::JAVA.name
    }

    /// Whether this is Python, under either interpreter.
    pub fn is_python(&self) -> bool {
        self.extensions == python::PYTHON.extensions
    }
}

impl Message {
    /// The phrases for this message in every language. All are searched for, since the language of
    /// a user's command is not known.
    pub fn phrases(self) -> impl Iterator<Item = &'static str> {
        let all = LANGUAGES.iter().flat_map(|language| language.messages);
        all.filter(move |(message, _)| *message == self).map(|(_, phrase)| *phrase)
    }

    /// Whether a compiler's or a runtime's output contains this message.
    pub fn is_in(self, output: &str) -> bool {
        self.phrases().any(|phrase| output.contains(phrase))
    }
}

/// The environment variables that no program inherits from the user.
pub(super) fn ignored_variables() -> Vec<&'static str> {
    LANGUAGES.iter().flat_map(|language| language.ignored_variables).copied().collect()
}

/// The environment variables that can change a build. Those of every language count, since one
/// compiler may call another, as `rustc` links with `cc`.
pub(super) fn build_variables() -> impl Iterator<Item = &'static str> {
    LANGUAGES.iter().flat_map(|language| language.compiler.settings).copied()
}
