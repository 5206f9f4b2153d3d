//! A source file, read once: what is judged cannot change while it is being judged.

use super::tokens::{tokens, Token};
use super::{java, Language, Syntax};
use crate::base::error::{bail, Context, Result};
use crate::base::text::{self, lossy, with_unix_line_ends};
use std::fs::{self, File};
use std::path::{Path, PathBuf};

#[derive(Clone)]
pub struct Source {
    pub path: PathBuf,
    pub language: &'static Language,
    /// With bytes that are not UTF-8 replaced, which does a comment no harm.
    pub text: String,
    pub is_lossy: bool,
    /// A Python file that declares its encoding is left to Python.
    declared: Option<Vec<u8>>,
    /// What the copy that is compiled is called.
    pub file_name: String,
    /// In Java, as the `java` command spells it.
    pub main_class: Option<String>,
}

impl Source {
    /// Without a language, the file's ending decides.
    pub fn read(path: &Path, language: Option<&'static Language>) -> Result<Source> {
        let reading = format!("cannot read {}", path.display());
        if !fs::metadata(path).context(&reading)?.is_file() {
            bail!("{} is not a file", path.display());
        }
        let language = language.map_or_else(|| Language::of_file(path), Ok)?;
        let bytes = File::open(path).and_then(text::read_bytes).context(&reading)?;
        let is_lossy = std::str::from_utf8(&bytes).is_err();
        let text = with_unix_line_ends(lossy(bytes.clone()));
        let declares = language.syntax == Syntax::Python
            && text.lines().take(2).any(|line| line.starts_with('#') && line.contains("coding"))
            && !text.lines().take(2).any(|line| line.to_lowercase().contains("utf"));
        let source = Source::new(path, language, text.trim_start_matches('\u{FEFF}').into());
        Ok(Source { is_lossy, declared: (is_lossy && declares).then_some(bytes), ..source })
    }

    pub fn new(path: &Path, language: &'static Language, text: String) -> Source {
        let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        let (file_name, main_class) = match language.syntax {
            Syntax::Java => {
                let java::Names { file, main_class } = java::names(&text);
                (file, main_class)
            }
            _ if language.extensions.contains(&&*extension) => (format!("Main.{extension}"), None),
            _ => (format!("Main.{}", language.extensions[0]), None),
        };
        let path = path.into();
        Source { path, language, text, is_lossy: false, declared: None, file_name, main_class }
    }

    /// A copy with `text` put in at each of these places, which are in order.
    pub fn with_insertions(&self, places: &[usize], text: &str) -> Source {
        let mut edited = self.text.clone();
        for &place in places.iter().rev() {
            edited.insert_str(place, text);
        }
        Source::new(&self.path, self.language, edited)
    }

    pub(super) fn bytes(&self) -> &[u8] {
        self.declared.as_deref().unwrap_or(self.text.as_bytes())
    }

    pub fn tokens(&self) -> Vec<Token<'_>> {
        tokens(&self.text, self.language.syntax)
    }

    /// Counted from 1.
    pub fn line_of(&self, token: Token) -> usize {
        1 + self.text[..token.at].matches('\n').count()
    }

    /// The file's own name, which messages show in place of the copy's.
    pub fn name(&self) -> String {
        self.path.file_name().unwrap_or_default().to_string_lossy().into_owned()
    }
}
