//! Compiles a copy of a source, alone in a folder, or takes the build from the cache.

use super::cache::Cache;
use super::headers::{self, Headers};
use super::program::fill;
use super::tools::{on_path, out_of_order, Tool};
use super::{Language, Program, Source, Syntax};
use crate::base::error::{bail, Context, Result};
use crate::base::text::lossy;
use crate::run::{Ending, Pool, Run, Task};
use std::collections::HashMap;
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock};
use std::time::SystemTime;

// Files beside a build, which the cache keeps with it.
const DIALECT_FILE: &str = "dialect";
const WARNINGS_FILE: &str = "warnings";
const OBJECTION_FILE: &str = "objection";
/// The headers that it read, as the compiler lists them, and a print of how they were then.
const RULE_FILE: &str = "headers";
const PRINT_FILE: &str = "print";

/// Signs that a compiler failed for want of something that is the machine's to give.
const SHORTAGES: [&str; 6] = [
    "No space left on device",
    "Disk quota exceeded",
    "File size limit exceeded",
    "Cannot allocate memory",
    "out of memory allocating",
    "Killed signal terminated",
];

/// What a build is for, which decides its flags.
#[derive(Clone, Debug, PartialEq)]
pub enum Purpose {
    /// As the site builds it, trying these flags for a standard or edition in turn.
    Judging { dialects: Vec<String> },
    /// With checks of memory and arithmetic, in the dialect that is known to work.
    Checking { dialect: String, header_folders: Vec<PathBuf> },
    /// A part of a problem, which may have headers. One that does little work is compiled in a
    /// third of the time, mostly by leaving out the parts of testlib that it does not use.
    Helping { header_folders: Vec<PathBuf>, is_light: bool },
}

impl Purpose {
    fn header_folders(&self) -> &[PathBuf] {
        match self {
            Purpose::Judging { .. } => &[],
            Purpose::Checking { header_folders, .. } | Purpose::Helping { header_folders, .. } => {
                header_folders
            }
        }
    }

    fn dialects(&self, language: &Language) -> Vec<&str> {
        match self {
            Purpose::Judging { dialects } => dialects.iter().map(String::as_str).collect(),
            Purpose::Checking { dialect, .. } => vec![dialect],
            Purpose::Helping { .. } => language.dialects.concat(),
        }
    }
}

/// What the compiler said.
pub struct CompileError(pub String);

/// A source that has been compiled, or whose syntax has been checked.
#[derive(Clone)]
pub struct Built {
    pub source: Source,
    pub warnings: String,
    /// The compiler's flag for the standard or edition that took it.
    pub dialect: String,
    /// What the compiler said under the first dialect, where it took a later one.
    pub objection: String,
    pub(super) folder: PathBuf,
    pub(super) pool: Arc<Pool>,
    tool: Arc<Tool>,
}

impl Built {
    pub fn binary(&self) -> PathBuf {
        self.folder.join("Main").with_extension(std::env::consts::EXE_EXTENSION)
    }

    pub(super) fn words(&self, template: &str) -> Vec<OsString> {
        let values = [
            ("{tool}", self.tool.path.clone()),
            ("{folder}", self.folder.join("").into()),
            ("{source}", self.folder.join(&self.source.file_name).into()),
            ("{binary}", self.binary().into()),
            ("{rule}", self.folder.join(RULE_FILE).into()),
            ("{class}", self.source.main_class.clone().unwrap_or_default().into()),
        ];
        fill(template, &values)
    }

    /// Empty where there is no such file.
    fn note(&self, name: &str) -> String {
        lossy(fs::read(self.folder.join(name)).unwrap_or_default())
    }

    fn write_note(&self, name: &str, text: &str) -> Result<()> {
        fs::write(self.folder.join(name), text).context(self.writing())
    }

    fn writing(&self) -> String {
        format!("cannot write in {}", self.folder.display())
    }

    fn headers(&self) -> Headers {
        Headers::from_rule(&self.note(RULE_FILE))
    }

    fn print_of_headers(&self, purpose: &Purpose) -> String {
        if self.source.language.syntax != Syntax::C {
            return String::new();
        }
        self.headers().print(&self.source, purpose.header_folders()).to_string()
    }
}

/// Builds sources, with the tools that it has found and the cache.
pub struct Workshop {
    pub pool: Arc<Pool>,
    cache: OnceLock<Option<Cache>>,
    tools: Mutex<HashMap<&'static str, Result<Arc<Tool>>>>,
}

impl Workshop {
    pub fn new(jobs: Option<usize>) -> Workshop {
        Workshop {
            pool: Arc::new(Pool::new(jobs)),
            cache: OnceLock::new(),
            tools: Mutex::default(),
        }
    }

    pub fn has(language: &Language) -> bool {
        on_path(language.tool).is_some()
    }

    fn cache(&self) -> Option<&Cache> {
        self.cache.get_or_init(Cache::open).as_ref()
    }

    /// The outer error is the machine's, and the inner one the source's.
    pub fn build(
        &self,
        source: &Source,
        purpose: &Purpose,
    ) -> Result<std::result::Result<Built, CompileError>> {
        let mut built = self.start(source)?;
        let flags = flags(source.language, &built.tool, purpose);
        let recipe = (source.language.compile, &flags, purpose.dialects(source.language));
        let key = format!("{} {recipe:?} {}\n", built.tool.identity, source.file_name);
        let whole_key = [key.as_bytes(), source.bytes()].concat();
        let cache = self.cache().filter(|_| headers::can_be_cached(source));

        let is_restored = match cache {
            Some(cache) => cache.restore(&whole_key, &built.folder).context(built.writing())?,
            None => false,
        };
        if !is_restored || built.note(PRINT_FILE) != built.print_of_headers(purpose) {
            let started = SystemTime::now();
            if let Err(error) = self.compile(&built, flags, purpose, &key)? {
                return Ok(Err(error));
            }
            built.write_note(PRINT_FILE, &built.print_of_headers(purpose))?;
            if let Some(cache) = cache.filter(|_| !built.headers().have_changed_since(started)) {
                cache.store(&whole_key, &built.folder);
            }
        }
        built.dialect = built.note(DIALECT_FILE);
        built.warnings = built.note(WARNINGS_FILE);
        built.objection = built.note(OBJECTION_FILE);
        Ok(Ok(built))
    }

    /// The same source with checks of memory and arithmetic, where the language and this machine
    /// have such a build.
    pub fn checked(&self, built: &Built, header_folders: Vec<PathBuf>) -> Option<Built> {
        built.source.language.checks?;
        let purpose = Purpose::Checking { dialect: built.dialect.clone(), header_folders };
        self.build(&built.source, &purpose).ok()?.ok()
    }

    /// An edited copy of a source, built as the original was. `None` where it does not compile.
    pub fn variant(&self, original: &Built, edited: &Source) -> Result<Option<Built>> {
        Ok(self.build(edited, &Purpose::Judging { dialects: vec![original.dialect.clone()] })?.ok())
    }

    /// A build with nothing in its folder yet.
    fn start(&self, source: &Source) -> Result<Built> {
        let mut tools = self.tools.lock().expect("finding a tool does not panic");
        let find = || Tool::find(source.language, &self.pool).map(Arc::new);
        let tool = tools.entry(source.language.name).or_insert_with(find).clone()?;
        drop(tools);
        Ok(Built {
            source: source.clone(),
            warnings: String::new(),
            dialect: String::new(),
            objection: String::new(),
            folder: self.pool.new_folder()?,
            pool: self.pool.clone(),
            tool,
        })
    }

    /// Tries each dialect, and leaves notes of the one that works.
    fn compile(
        &self,
        built: &Built,
        mut flags: Vec<OsString>,
        purpose: &Purpose,
        key: &str,
    ) -> Result<std::result::Result<(), CompileError>> {
        let source = &built.source;
        if source.language.syntax == Syntax::C {
            for folder in purpose.header_folders() {
                flags.extend(["-iquote".into(), folder.into(), "-idirafter".into(), folder.into()]);
            }
        }
        let mut objections: Vec<(&str, String)> = Vec::new();
        for dialect in purpose.dialects(source.language) {
            let flags = [&flags[..], &built.words(dialect)].concat();
            let is_edited_often = !matches!(purpose, Purpose::Helping { is_light: true, .. });
            let quick = if is_edited_often && objections.is_empty() {
                self.with_precompiled_header(built, &flags, key)
            } else {
                None
            };
            let run = quick.map_or_else(|| self.run_compiler(built, &flags), Ok)?;
            let message = message_of(built, &run)?;
            if run.ending != Ending::Exited(0) {
                objections.push((dialect, message));
                continue;
            }
            if source.language.syntax == Syntax::Java && source.main_class.is_none() {
                return Ok(Err(CompileError("no class has a `main(String[])` method".into())));
            }
            built.write_note(DIALECT_FILE, dialect)?;
            built.write_note(WARNINGS_FILE, &message)?;
            built.write_note(OBJECTION_FILE, objections.first().map_or("", |first| &first.1))?;
            return Ok(Ok(()));
        }

        // A site may put an older dialect first, whose complaints would mislead.
        let usual = source.language.dialects[0][0];
        let place = objections.iter().position(|(dialect, _)| *dialect == usual).unwrap_or(0);
        let (dialect, message) = objections.swap_remove(place);
        self.check_compiler(source, &[flags, built.words(dialect)].concat())?;
        Ok(Err(CompileError(message.replace(&source.file_name, &source.name()))))
    }

    /// Fails where these flags do not compile even a right program.
    fn check_compiler(&self, source: &Source, flags: &[OsString]) -> Result<()> {
        let canary = Source::new(&source.path, source.language, source.language.canary.into());
        let run = self.run_compiler(&self.start(&canary)?, flags)?;
        if run.ending != Ending::Exited(0) {
            return Err(out_of_order(source.language, &run));
        }
        Ok(())
    }

    fn run_compiler(&self, built: &Built, flags: &[OsString]) -> Result<Run> {
        let copy = built.folder.join(&built.source.file_name);
        fs::write(&copy, built.source.bytes())
            .context(format!("cannot write {}", copy.display()))?;
        let mut command = vec![built.tool.path.clone()];
        command.extend(built.words(built.source.language.compile));
        command.extend_from_slice(flags);
        // Go stops where it cannot write a cache of its own.
        let is_writable = |cache: &Cache| fs::write(cache.folder.join("writable"), "1").is_ok();
        let needs_spare =
            built.source.language.tool == "go" && !self.cache().is_some_and(is_writable);
        let spare = || format!("GOCACHE={}", built.folder.with_file_name("go").display());
        let environment = Vec::from_iter(needs_spare.then(spare));
        Program::compiler(&self.pool, command, environment).run(Task::default())
    }

    /// A run that succeeded with `bits/stdc++.h` precompiled. A failure so would prove nothing.
    fn with_precompiled_header(&self, built: &Built, flags: &[OsString], key: &str) -> Option<Run> {
        if !built.tool.path.as_encoded_bytes().ends_with(b"++")
            || !headers::starts_with_whole_library(&built.source)
        {
            return None;
        }
        let compile = |header: &Path, output: &Path| {
            let mut command = built.words("{tool} -O2 -DONLINE_JUDGE -DBOJ -x c++-header");
            command.extend_from_slice(flags);
            command.extend([header.into(), "-o".into(), output.into()]);
            let run = Program::compiler(&self.pool, command, Vec::new()).run(Task::default());
            run.is_ok_and(|run| run.ending == Ending::Exited(0))
        };
        let key = format!("{key} {}", Headers::whole_library().print(&built.source, &[]));
        let header = self.cache()?.precompiled(key.as_bytes(), headers::WHOLE_LIBRARY, compile)?;
        let run = self.run_compiler(built, &[flags, &["-include".into(), header.into()]].concat());
        run.ok().filter(|run| run.ending == Ending::Exited(0))
    }
}

/// What a compiler said. It is an error if the compiler failed through no fault of the source.
fn message_of(built: &Built, run: &Run) -> Result<String> {
    let source = &built.source;
    let folder = built.folder.join("").display().to_string();
    let message = format!("{}{}", run.stderr, run.stdout).replace(&folder, "");
    let is_shortage = |sign: &&str| message.contains(sign) && !source.text.contains(sign);
    match run.ending {
        Ending::Exited(0) => Ok(message),
        _ if SHORTAGES.iter().any(is_shortage) => Err(out_of_order(source.language, run)),
        Ending::Exited(_) => Ok(message),
        _ => bail!("{} crashed or was stopped on {}", source.language.tool, source.path.display()),
    }
}

/// What is added to the language's command, apart from the dialect.
fn flags(language: &Language, tool: &Tool, purpose: &Purpose) -> Vec<OsString> {
    let linking = if tool.links_statically { "-static -s" } else { "" };
    let flags = match purpose {
        Purpose::Checking { .. } => language.checks.unwrap_or_default().to_string(),
        Purpose::Helping { is_light: true, .. } if language.syntax == Syntax::C => {
            format!("-O1 -fwhole-program {linking}")
        }
        _ => linking.to_string(),
    };
    fill(&flags, &[])
}
