//! A source file, read once: what is judged cannot change while it is being judged.

use super::languages::row::Naming;
use super::rewrite::{as_on_linux, DEVICE_INPUT, SERVED_INPUT};
use super::tokens::{tokens, Token};
use super::Language;
use crate::base::error::{bail, Context, Result};
use crate::base::text::{self, lossy, with_unix_line_ends};
use crate::run::system::{Os, OS};
use std::fs::{self, File};
use std::path::{Path, PathBuf};

/// A program's text, and the copy of it that is built.
#[derive(Clone)]
pub struct Source {
    pub path: PathBuf,
    pub language: &'static Language,
    /// The source's text. Bytes that are not UTF-8 are replaced, which does a comment no harm.
    pub text: String,
    pub is_lossy: bool,
    /// The bytes of the copy that is built.
    pub(super) compiled: Vec<u8>,
    /// The name of the copy that is built.
    pub file_name: String,
    /// The class to run, in Java, as the `java` command spells it.
    pub main_class: Option<String>,
}

impl Source {
    /// Reads a source file. Without a language, the file's ending decides.
    pub fn read(path: &Path, language: Option<&'static Language>) -> Result<Source> {
        let reading = format!("cannot read {}", path.display());
        if !fs::metadata(path).context(&reading)?.is_file() {
            bail!("{} is not a file", path.display());
        }
        let language = language.map_or_else(|| Language::of_file(path), Ok)?;
        let bytes = File::open(path).and_then(text::read_bytes).context(&reading)?;
        let text = with_unix_line_ends(lossy(bytes.clone()));
        let mut source = Source::new(path, language, text.trim_start_matches('\u{FEFF}').into());
        source.is_lossy = str::from_utf8(&bytes).is_err();
        if source.is_lossy && (language.source.declares_an_encoding)(&text) {
            source.compiled = bytes;
        }
        Ok(source)
    }

    pub fn new(path: &Path, language: &'static Language, text: String) -> Source {
        let names = match language.source.naming {
            Some(find_names) => find_names(&text),
            None => {
                Naming { file: format!("Main.{}", extension(path, language)), main_class: None }
            }
        };
        Source {
            path: path.into(),
            language,
            is_lossy: false,
            compiled: as_on_linux(&text, language, OS).into_bytes(),
            text,
            file_name: names.file,
            main_class: names.main_class,
        }
    }

    /// A copy with `text` put in at each of these places, which are in order.
    pub fn with_insertions(&self, places: &[usize], text: &str) -> Source {
        let mut edited = self.text.clone();
        for &place in places.iter().rev() {
            edited.insert_str(place, text);
        }
        Source::new(&self.path, self.language, edited)
    }

    pub fn tokens(&self) -> Vec<Token<'_>> {
        tokens(&self.text, self.language.source.syntax)
    }

    /// Whether the source opens its input as a file that must be put in its folder: `./dev/stdin`,
    /// which works on a site that runs programs in its root folder, or on Windows the real device.
    pub(super) fn needs_served_input(&self) -> bool {
        let tokens = self.tokens();
        tokens.iter().filter_map(|token| token.string()).any(|name| {
            name.trim_start_matches("./") == SERVED_INPUT
                || (name == DEVICE_INPUT && OS == Os::Windows)
        })
    }

    /// Whether its first line asks for Python 2.
    pub fn is_python_2(&self) -> bool {
        let first = self.text.lines().next().unwrap_or_default();
        self.language.is_python() && first.starts_with("#!") && first.contains("python2")
    }

    /// The number of the line that a token is on, counted from 1.
    pub fn line_of(&self, token: Token) -> usize {
        1 + self.text[..token.at].matches('\n').count()
    }

    /// The file's own name, which messages show in place of the copy's.
    pub fn name(&self) -> String {
        self.path.file_name().unwrap_or_default().to_string_lossy().into_owned()
    }
}

/// The ending for a source's copy. That is the file's own if the language knows it, since `.mjs` is
/// not `.js`.
fn extension(path: &Path, language: &Language) -> &'static str {
    language.extension_of(path).unwrap_or(language.extensions[0])
}
