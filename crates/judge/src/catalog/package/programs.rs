//! A package's programs. Each is one source, or a folder of sources.

use crate::base::error::Result;
use crate::build::{Language, Source, Tag};
use crate::catalog::case_files::{entries, Named};
use crate::problem::{
    in_another_language, Constants, Helper, HelperSource, Helpers, Owner, Packaging, Role,
};
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// The endings of the format's languages that the judge does not run. A file with an ending that is
/// neither one of these nor the judge's is no program, but a note or a template.
const OTHER_ENDINGS: [&str; 44] = [
    "a68", "adb", "apl", "cl", "cob", "cr", "cs", "ctd", "d", "dart", "erl", "ex", "f90", "forth",
    "frt", "fs", "fth", "hs", "jl", "lisp", "lua", "m", "ml", "mod", "nim", "odin", "pas", "php",
    "pl", "pm", "py2", "rb", "rkt", "scala", "sh", "sim", "sno", "ss", "st", "swift", "ts", "vb",
    "viva", "zig",
];
const SCRIPTS: [&str; 2] = ["build", "run"];

/// The programs that a package has for one role.
#[derive(Default)]
pub struct Found {
    /// The programs that the judge can run, each after its name.
    pub programs: Vec<(String, Arc<Helper>)>,
    /// The other programs, each named with the reason why the judge does not run it.
    pub unrunnable: Vec<String>,
}

impl Found {
    pub fn helpers(&self) -> Vec<Arc<Helper>> {
        self.programs.iter().map(|(_, helper)| helper.clone()).collect()
    }
}

/// What a file or a folder turns out to be.
enum Kind {
    Program {
        main: PathBuf,
        language: &'static Language,
        other_files: Vec<PathBuf>,
    },
    /// A program that the judge does not run. The text names it, and gives the reason.
    Unrunnable(String),
    NoProgram,
}

/// Finds the programs of one package.
pub struct Finder<'a> {
    pub folder: &'a Path,
    pub constants: Constants,
    pub helpers: &'a Helpers,
}

impl Finder<'_> {
    /// The accepted submissions. Those in a compiled language come first, since the first gives the
    /// answers.
    pub fn accepted(&self) -> Found {
        let mut kinds = self.kinds_in("submissions/accepted");
        kinds.sort_by_key(|(_, kind)| match kind {
            Kind::Program { language, .. } => (!language.is_native(), !language.is_on_jvm),
            Kind::Unrunnable(_) | Kind::NoProgram => Default::default(),
        });
        self.gather(kinds, Role::Reference)
    }

    pub fn input_validators(&self) -> Found {
        let folders = ["input_validators", "input_format_validators"];
        self.gather(folders.iter().flat_map(|name| self.kinds_in(name)).collect(), Role::Validator)
    }

    /// The output validators. In later versions the one folder is the program itself, though some
    /// packages put it a level down.
    pub fn output_validators(&self) -> Found {
        let name = "output_validator";
        let kinds = match kind_of(&Named { name: name.into(), path: self.folder.join(name) }) {
            Kind::NoProgram => {
                [name, "output_validators"].iter().flat_map(|name| self.kinds_in(name)).collect()
            }
            kind => vec![(name.into(), kind)],
        };
        self.gather(kinds, Role::Checker)
    }

    fn kinds_in(&self, folder: &str) -> Vec<(String, Kind)> {
        let all = entries(&self.folder.join(folder), Path::exists).unwrap_or_default();
        all.iter().map(|entry| (entry.name.clone(), kind_of(entry))).collect()
    }

    fn gather(&self, kinds: Vec<(String, Kind)>, role: Role) -> Found {
        let mut found = Found::default();
        for (name, kind) in kinds {
            match kind {
                Kind::Program { main, mut language, other_files } => {
                    // PyPy is slow to start, which only an accepted program makes up for.
                    if role == Role::Reference {
                        language = language.preferring_pypy();
                    }
                    let packaging = Packaging { other_files, constants: self.constants.clone() };
                    let source = HelperSource {
                        path: main,
                        tag: Tag { language, dialect: None },
                        testlib_folder: None,
                        packaging: Some(Arc::new(packaging)),
                    };
                    found
                        .programs
                        .push((name, self.helpers.of(role, Owner::Library, vec![source])));
                }
                Kind::Unrunnable(why) => found.unrunnable.push(why),
                Kind::NoProgram => {}
            }
        }
        found
    }
}

fn kind_of(entry: &Named) -> Kind {
    let Named { name, path } = entry;
    let mut files = vec![entry.clone()];
    if path.is_dir() {
        files = entries(path, Path::is_file).unwrap_or_default();
        if files.iter().any(|file| SCRIPTS.contains(&&*file.name)) {
            return Kind::Unrunnable(format!(
                "{name}, which has a build or run script, and the judge runs none"
            ));
        }
    }
    let sources: Vec<Source> = files.iter().flat_map(|file| source_in(&file.path)).collect();
    match sources.iter().min_by_key(|source| distance_from_main(source)) {
        Some(main) if main.is_python_2() => Kind::Unrunnable(in_another_language(name)),
        Some(main) => {
            let others = files.into_iter().map(|file| file.path).filter(|path| *path != main.path);
            Kind::Program {
                main: main.path.clone(),
                language: main.language,
                other_files: others.collect(),
            }
        }
        None if files.iter().any(|file| has_another_ending(&file.path)) => {
            Kind::Unrunnable(in_another_language(name))
        }
        None => Kind::NoProgram,
    }
}

/// Reads a source of a package, where a capital `.C` is C++.
fn source_in(path: &Path) -> Result<Source> {
    let is_cpp = path.extension().is_some_and(|ending| ending == "C");
    let language = Language::of_file(if is_cpp { Path::new("a.cpp") } else { path })?;
    Source::read(path, Some(language))
}

fn has_another_ending(path: &Path) -> bool {
    path.extension().is_some_and(|ending| OTHER_ENDINGS.iter().any(|other| ending == *other))
}

/// A sorting key that puts first the source to start from: one that is called `main`, or else has
/// that word in its code.
fn distance_from_main(source: &Source) -> (bool, bool) {
    let is_main = |word: &str| word.trim_matches(['_', '"', '\'']).eq_ignore_ascii_case("main");
    let stem = source.path.file_stem().unwrap_or_default().to_string_lossy();
    (!is_main(&stem), !source.tokens().iter().any(|token| is_main(token.text)))
}
