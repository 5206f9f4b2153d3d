//! What a site would refuse in a program that the judge here has built.

use super::Site;
use crate::base::error::Result;
use crate::build::{Built, Source};
use crate::check::sanitizer::line_in;

/// What a site will not take, though the judge here does.
pub struct Refusal {
    /// The line that the site objects to. It is `None` where the objection is to the whole file.
    pub line: Option<usize>,
    pub reason: Reason,
}

/// Why a site will not take a program.
pub enum Reason {
    Language(&'static str),
    /// It needs another standard or edition than the first, which the user may be able to pick.
    Dialect(String),
    TooLong {
        most_bytes: usize,
    },
    /// The program needs this feature of a later Java than the site's.
    TooNew(String),
    Import(String),
    Crate(String),
    Package,
    Class {
        wanted: &'static str,
    },
    Word(&'static str),
}

impl Reason {
    fn at(self, line: impl Into<Option<usize>>) -> Refusal {
        Refusal { line: line.into(), reason: self }
    }
}

impl Site {
    pub fn refusals(&self, built: &Built) -> Result<Vec<Refusal>> {
        let source = &built.source;
        if !self.languages.is_empty() && !self.languages.contains(&source.language.name) {
            return Ok(vec![Reason::Language(source.language.name).at(None)]);
        }
        let mut refusals = Vec::from_iter(of_dialect(built));
        if let Some(most_bytes) = self.most_source_bytes.filter(|&most| source.text.len() > most) {
            refusals.push(Reason::TooLong { most_bytes }.at(None));
        }
        if let Some(wanted) = self.java_class {
            refusals.extend(of_java_names(source, wanted));
        }
        let setting = self.setting(source.language);
        refusals.extend(setting.refused_words.iter().filter_map(|word| of_word(source, word)));
        if setting.has_no_packages {
            let mut imports = built.foreign_imports()?;
            // A module of the user's own is named as the cause of the crash.
            imports.retain(|import| {
                !source.path.with_file_name(&import.package).with_extension("py").exists()
            });
            refusals.extend(
                imports.into_iter().map(|import| Reason::Import(import.package).at(import.line)),
            );
        }
        refusals.extend(self.lacking_crates(built));
        Ok(refusals)
    }

    /// The crates that a Rust source uses and the site does not have. For an unknown site, there
    /// are none.
    pub fn lacking_crates(&self, built: &Built) -> Vec<Refusal> {
        let setting = self.setting(built.source.language);
        let is_known = self.name != Site::OTHER.name;
        let lacking = built.crates().filter(|used| is_known && !setting.has_library(&used.package));
        lacking.map(|used| Reason::Crate(used.package).at(used.line)).collect()
    }
}

fn of_dialect(built: &Built) -> Option<Refusal> {
    if built.options.old_version.is_some() {
        return too_new(built);
    }
    (!built.notes.objection.is_empty())
        .then(|| Reason::Dialect(built.notes.dialect.clone()).at(None))
}

/// Finds a feature that is too new, in what `javac` said when it was held to the site's version. A
/// complaint with no line comes from a compiler that does not know that version.
fn too_new(built: &Built) -> Option<Refusal> {
    let mut said = built.notes.objection.lines().skip_while(|text| !text.contains(": error: "));
    let error = said.next()?;
    let line = line_in(error, &built.source.file_name)?;
    let feature = [" are not supported", " is not supported"]
        .iter()
        .find_map(|ending| Some(error.split_once("error: ")?.1.split_once(ending)?.0));
    let symbol = said.find_map(|text| text.split_once("symbol:")?.1.split_whitespace().nth(1));
    let is_record = built.source.text.lines().nth(line - 1)?.contains("record ");
    let what = is_record.then_some("record").or(feature).or(symbol).unwrap_or("way to write this");
    Some(Reason::TooNew(what.into()).at(line))
}

fn of_java_names(source: &Source, wanted: &'static str) -> Vec<Refusal> {
    let Some(main_class) = &source.main_class else { return Vec::new() };
    let package = line_of_pair(source, |first, _| first == "package");
    let mut refusals = Vec::from_iter(package.map(|line| Reason::Package.at(line)));
    let mut classes = vec![main_class.rsplit('.').next().unwrap_or_default()];
    classes.push(source.file_name.trim_end_matches(".java"));
    classes.dedup();
    for class in classes.into_iter().filter(|class| *class != wanted) {
        let own_name = class.rsplit('$').next().unwrap_or_default();
        let line = line_of_pair(source, |_, second| second == own_name);
        refusals.extend(line.map(|line| Reason::Class { wanted }.at(line)));
    }
    refusals
}

fn of_word(source: &Source, word: &'static str) -> Option<Refusal> {
    let line = line_of_pair(source, |first, second| match word {
        "sys" => second == word && ["import", "from", ","].contains(&first),
        _ => first == word && second == "(",
    })?;
    Some(Reason::Word(word).at(line))
}

/// The line on which two tokens that `is_wanted` accepts first follow each other.
fn line_of_pair(source: &Source, is_wanted: impl Fn(&str, &str) -> bool) -> Option<usize> {
    let tokens = source.tokens();
    let pair = tokens.windows(2).find(|pair| is_wanted(pair[0].text, pair[1].text))?;
    Some(source.line_of(pair[1]))
}
