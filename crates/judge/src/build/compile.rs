//! Compiles a copy of a source, alone in a folder, or takes the build from the cache.

use super::cache::Cache;
use super::program::fill;
use super::tools::{on_path, out_of_order, Tool};
use super::{headers, Language, Program, Source, Syntax};
use crate::base::error::{bail, Context, Result};
use crate::run::{Ending, Pool, Run, Task};
use std::collections::HashMap;
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock};

/// Beside a build: its dialect on one line, then the compiler's warnings.
const NOTES_FILE: &str = "notes";
/// Signs that a compiler failed for want of something that is the machine's to give.
const SHORTAGES: [&str; 6] = [
    "No space left on device",
    "Disk quota exceeded",
    "File size limit exceeded",
    "Cannot allocate memory",
    "out of memory allocating",
    "Killed signal terminated",
];

#[derive(Clone, Debug, PartialEq)]
pub enum Purpose {
    /// As the site builds it.
    Judging { has_all_dialects: bool },
    /// With checks of memory and arithmetic, in the dialect that is known to work.
    Checking { dialect: String },
    /// A part of a problem, which may have headers. One that does little work is
    /// compiled in a third of the time, mostly by leaving out the parts of testlib that it does not use.
    Helping { header_folders: Vec<PathBuf>, is_light: bool },
}

/// What the compiler said.
pub struct CompileError(pub String);

#[derive(Clone)]
pub struct Built {
    pub source: Source,
    pub warnings: String,
    /// The compiler's flag for the standard or edition that took it.
    pub dialect: String,
    pub(super) folder: PathBuf,
    pub(super) pool: Arc<Pool>,
    tool: Arc<Tool>,
}

impl Built {
    pub fn needs_other_dialect(&self) -> bool {
        self.dialect != self.source.language.dialects[0][0]
    }

    pub fn binary(&self) -> PathBuf {
        self.folder.join("Main").with_extension(std::env::consts::EXE_EXTENSION)
    }

    pub(super) fn words(&self, template: &str) -> Vec<OsString> {
        let values = [
            ("{tool}", self.tool.path.clone()),
            ("{folder}", self.folder.join("").into()),
            ("{source}", self.folder.join(&self.source.file_name).into()),
            ("{binary}", self.binary().into()),
            ("{class}", self.source.main_class.clone().unwrap_or_default().into()),
        ];
        fill(template, &values)
    }
}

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
        let folders = match purpose {
            Purpose::Helping { header_folders, .. } => &header_folders[..],
            _ => &[],
        };
        // The folders themselves do not matter, only the headers in them.
        let current_key = || {
            let (headers, dialects) =
                (headers::of(source, folders)?, dialects(source.language, purpose));
            let recipe = (source.language.compile, &flags, dialects, &source.file_name, headers);
            Some(format!("{} {recipe:?}\n", built.tool.identity).into_bytes())
        };
        let key = current_key();
        let whole_key = key.as_ref().map(|key| [key, source.bytes()].concat());
        let cached = self.cache().zip(whole_key.as_deref());
        let writing = format!("cannot write in {}", built.folder.display());

        let restored = cached.map(|(cache, key)| cache.restore(key, &built.folder));
        if !restored.transpose().context(&writing)?.unwrap_or(false) {
            let mut flags = flags.clone();
            for folder in folders.iter().filter(|_| source.language.syntax == Syntax::C) {
                flags.extend(["-iquote".into(), folder.into(), "-idirafter".into(), folder.into()]);
            }
            let notes = match self.compile(&built, &flags, purpose, key.as_deref())? {
                Ok(notes) => notes,
                Err(error) => return Ok(Err(error)),
            };
            fs::write(built.folder.join(NOTES_FILE), notes).context(&writing)?;
            // A header may have been saved while the compiler ran.
            if let Some((cache, whole_key)) = cached.filter(|_| current_key() == key) {
                cache.store(whole_key, &built.folder);
            }
        }
        let notes = fs::read_to_string(built.folder.join(NOTES_FILE)).context(&writing)?;
        let (dialect, warnings) = notes.split_once('\n').unwrap_or_default();
        (built.dialect, built.warnings) = (dialect.into(), warnings.into());
        Ok(Ok(built))
    }

    /// A build with nothing in its folder yet.
    fn start(&self, source: &Source) -> Result<Built> {
        let mut tools = self.tools.lock().expect("finding a tool does not panic");
        let find = || Tool::find(source.language, &self.pool).map(Arc::new);
        let tool = tools.entry(source.language.name).or_insert_with(find).clone()?;
        drop(tools);
        let (source, pool, folder) = (source.clone(), self.pool.clone(), self.pool.new_folder()?);
        Ok(Built { source, warnings: String::new(), dialect: String::new(), folder, pool, tool })
    }

    /// Gives the text of the notes.
    fn compile(
        &self,
        built: &Built,
        flags: &[OsString],
        purpose: &Purpose,
        key: Option<&[u8]>,
    ) -> Result<std::result::Result<String, CompileError>> {
        let (source, dialects) = (&built.source, dialects(built.source.language, purpose));
        let with = |dialect: &str| [flags, &built.words(dialect)].concat();
        let mut attempts: Vec<(&str, Vec<OsString>)> =
            dialects.iter().map(|&dialect| (dialect, with(dialect))).collect();
        // A failure with a precompiled header proves nothing, so the plain attempt stays.
        let is_edited_often = !matches!(purpose, Purpose::Helping { is_light: true, .. });
        let header = key
            .filter(|_| is_edited_often)
            .and_then(|key| self.precompiled(built, &attempts[0].1, key));
        if let Some(header) = &header {
            let flags = [&attempts[0].1[..], &["-include".into(), header.into()]].concat();
            attempts.insert(0, (dialects[0], flags));
        }

        let mut first_message = None;
        for (dialect, flags) in attempts {
            let run = self.run_compiler(built, &flags)?;
            let folder = built.folder.join("").display().to_string();
            let message = format!("{}{}", run.stderr, run.stdout).replace(&folder, "");
            let lacks_main = source.language.syntax == Syntax::Java && source.main_class.is_none();
            let is_shortage = |sign: &&str| message.contains(sign) && !source.text.contains(sign);
            match run.ending {
                Ending::Exited(0) if lacks_main => {
                    return Ok(Err(CompileError("no class has a `main(String[])` method".into())))
                }
                Ending::Exited(0) => return Ok(Ok(format!("{dialect}\n{message}"))),
                _ if flags.iter().any(|flag| flag == "-include") => {}
                _ if SHORTAGES.iter().any(is_shortage) => {
                    return Err(out_of_order(source.language, &run))
                }
                Ending::Exited(_) => first_message = first_message.or(Some(message)),
                _ => bail!(
                    "{} crashed or was stopped on {}",
                    source.language.tool,
                    source.path.display()
                ),
            }
        }

        let message = first_message.unwrap_or_default();
        let canary = Source::new(&source.path, source.language, source.language.canary.into());
        let run = self.run_compiler(&self.start(&canary)?, &with(dialects[0]))?;
        match run.ending {
            Ending::Exited(0) => {
                Ok(Err(CompileError(message.replace(&source.file_name, &source.name()))))
            }
            _ => Err(out_of_order(source.language, &run)),
        }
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

    fn precompiled(&self, built: &Built, flags: &[OsString], key: &[u8]) -> Option<PathBuf> {
        let compile = |header: &Path, output: &Path| {
            let mut command = built.words("{tool} -O2 -DONLINE_JUDGE -DBOJ -x c++-header");
            command.extend(flags.iter().cloned().chain([
                header.into(),
                "-o".into(),
                output.into(),
            ]));
            let run = Program::compiler(&self.pool, command, Vec::new()).run(Task::default());
            run.is_ok_and(|run| run.ending == Ending::Exited(0))
        };
        let is_wanted = built.tool.path.as_encoded_bytes().ends_with(b"++")
            && headers::starts_with_whole_library(&built.source);
        self.cache().filter(|_| is_wanted)?.precompiled(key, headers::WHOLE_LIBRARY, compile)
    }
}

fn dialects<'a>(language: &Language, purpose: &'a Purpose) -> Vec<&'a str> {
    match purpose {
        Purpose::Judging { has_all_dialects: false } => language.dialects[0].to_vec(),
        Purpose::Checking { dialect } => vec![dialect],
        _ => language.dialects.concat(),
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
