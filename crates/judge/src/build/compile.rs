//! Compiles a copy of a source, alone in a folder, or takes the build from the cache.

use super::built::Notes;
use super::c::headers::{self, Headers};
use super::c::{clang, precompiled};
use super::cache::{stamp, Cache};
use super::crates::{Cargo, Dependencies};
use super::error::check_system;
use super::languages::c::{CLANG_FLAGS, C_FLAGS};
use super::tools::Tool;
use super::{BuildOptions, Built, CompileError, Compiled, Purpose, Source, Workshop};
use crate::base::error::{bail, Context, Result};
use crate::base::parallel;
use crate::base::text::fingerprint;
use crate::run::{Ending, Run};
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;

/// Signs that a compiler failed for want of something that is the machine's to give.
const SHORTAGES: [&str; 7] = [
    "No space left on device",
    "not enough space on the disk",
    "Disk quota exceeded",
    "File size limit exceeded",
    "Cannot allocate memory",
    "out of memory allocating",
    "Killed signal terminated",
];

impl Workshop {
    pub fn build(&self, source: &Source, options: &BuildOptions) -> Result<Compiled<Built>> {
        Compilation::plan(self, source, options)?.build()
    }
}

/// One source, with all that this machine's compiler is to be told about it.
struct Compilation<'a> {
    workshop: &'a Workshop,
    tool: Arc<Tool>,
    source: &'a Source,
    options: &'a BuildOptions,
    /// The flags that a precompiled header must be built with too.
    flags: Vec<OsString>,
    /// The dialects to try, as far as this compiler has them.
    dialects: Vec<String>,
    /// The folder of the headers that stand in for GCC's own.
    stand_ins: Option<PathBuf>,
    dependencies: Dependencies,
}

/// One run of the compiler.
struct CompilerRun {
    /// The build, whose `warnings` hold all that the compiler said.
    built: Built,
    run: Run,
}

impl<'a> Compilation<'a> {
    fn plan(
        workshop: &'a Workshop,
        source: &'a Source,
        options: &'a BuildOptions,
    ) -> Result<Compilation<'a>> {
        let tool = workshop.tool(source.language)?;
        let needs_stand_ins = tool.is_clang() && source.language.is_c_or_cpp();
        let stand_ins = needs_stand_ins.then(|| clang::stand_in_folder(workshop)).transpose()?;
        let cargo = source
            .language
            .is_rust()
            .then(|| Cargo::for_source(workshop, &tool, source, options.is_local));
        let dependencies =
            cargo.flatten().map(|cargo| cargo.build()).transpose()?.unwrap_or_default();
        let mut compilation = Compilation {
            workshop,
            tool,
            source,
            options,
            flags: Vec::new(),
            dialects: Vec::new(),
            stand_ins,
            dependencies,
        };
        compilation.flags = compilation.flags()?;
        compilation.dialects = compilation.dialects()?;
        Ok(compilation)
    }

    fn flags(&self) -> Result<Vec<OsString>> {
        let language = self.source.language;
        let mut flags: Vec<&str> = Vec::new();
        if language.is_c_or_cpp() {
            flags.extend(C_FLAGS);
        }
        if self.stand_ins.is_some() {
            flags.extend(CLANG_FLAGS);
        }
        match self.options.purpose {
            Purpose::Checking => flags.extend(language.compiler.checks.unwrap_or_default()),
            Purpose::LightWork if language.is_c_or_cpp() => {
                flags.push("-O1");
                if self.other_sources().is_empty() {
                    flags.push("-fwhole-program");
                }
            }
            Purpose::LightWork | Purpose::Speed => {}
        }
        if self.options.is_local {
            flags.extend(language.compiler.local_flags);
        }
        flags.extend(self.options.flags.iter().map(String::as_str));
        for flag in self.options.optional_flags {
            if self.takes(flag)? {
                flags.push(flag);
            }
        }
        let mut flags: Vec<OsString> = flags.into_iter().map(OsString::from).collect();
        if language.is_c_or_cpp() {
            flags.extend(self.options.marks.iter().map(|mark| format!("-D{mark}").into()));
        }
        flags.extend(self.dependencies.flags());
        Ok(flags)
    }

    /// The names of the other files that the compiler is given too.
    fn other_sources(&self) -> Vec<&'a str> {
        let language = self.source.language;
        let names = self.options.other_files.iter().map(|file| &*file.name);
        let is_wanted = |name: &&str| language.extension_of(Path::new(name)).is_some();
        names.filter(|name| language.compiler.needs_all_sources && is_wanted(name)).collect()
    }

    fn link_flags(&self) -> Vec<OsString> {
        let mut flags = Vec::from_iter(self.tool.stack_flag(self.options.stack_megabytes));
        if self.tool.links_statically && self.options.purpose != Purpose::Checking {
            flags.extend(["-static".into(), "-s".into()]);
        }
        flags
    }

    /// The flags that say where headers are. They are no part of the cache's key, since the
    /// fingerprint of the headers stands for them.
    fn header_flags(&self) -> Vec<OsString> {
        if !self.source.language.is_c_or_cpp() {
            return Vec::new();
        }
        let mut flags = headers::search_flags(self.source, &self.options.header_folders);
        if let Some(folder) = &self.stand_ins {
            flags.extend(clang::stand_in_flags(self.source, folder));
        }
        flags
    }

    fn takes(&self, flag: &str) -> Result<bool> {
        self.tool.takes(flag, self.workshop.cache())
    }

    /// The dialects to try. Where the compiler has none of them, the first stays, so that the
    /// compiler says so itself.
    fn dialects(&self) -> Result<Vec<String>> {
        let mut dialects = Vec::from_iter(self.options.old_version.clone());
        for wanted in &self.options.dialects {
            if let Some(dialect) = self.nearest_to(wanted)? {
                if !dialects.contains(&dialect) {
                    dialects.push(dialect);
                }
            }
        }
        if dialects.is_empty() {
            dialects.push(self.options.dialects[0].clone());
        }
        Ok(dialects)
    }

    fn nearest_to(&self, wanted: &str) -> Result<Option<String>> {
        let mut rows = self.source.language.dialects.fallbacks.iter();
        let fallbacks = rows.find(|(own, _)| *own == wanted).map_or(&[][..], |(_, older)| older);
        for dialect in [&[wanted], fallbacks].concat() {
            if self.takes(dialect)? {
                return Ok(Some(dialect.into()));
            }
        }
        Ok(None)
    }

    fn build(&self) -> Result<Compiled<Built>> {
        let key = self.key();
        let cache = if headers::can_be_cached(self.source) { self.workshop.cache() } else { None };
        if let Some(built) = self.restore(cache, &key)? {
            return Ok(Ok(built));
        }
        let started = SystemTime::now();
        let built = match self.compile(self.precompiled_header().as_deref())? {
            Ok(built) => built,
            Err(error) => return Ok(Err(error)),
        };
        if self.source.language.source.naming.is_some() && self.source.main_class.is_none() {
            return Ok(Err(CompileError::new(
                "no class has a `main(String[])` method",
                self.source,
            )));
        }
        built.write_notes()?;
        match cache {
            Some(cache) if !built.headers().have_changed_since(started) => {
                cache.store(&key, &built.folder)
            }
            _ => {}
        }
        Ok(Ok(built))
    }

    fn key(&self) -> Vec<u8> {
        let compiler = &self.source.language.compiler;
        let command =
            (compiler.arguments, &self.flags, self.link_flags(), &self.dialects, &self.stand_ins);
        let others = fingerprint((&self.options.other_files, self.dependencies.stamps()));
        let head =
            format!("{} {command:?} {} {others}\n", self.tool.identity, self.source.file_name);
        [head.as_bytes(), &self.source.compiled].concat()
    }

    fn restore(&self, cache: Option<&Cache>, key: &[u8]) -> Result<Option<Built>> {
        let Some(cache) = cache else { return Ok(None) };
        let built = self.empty_build(self.source)?;
        let is_restored = cache.restore(key, &built.folder).context(built.writing())?;
        Ok(if is_restored { built.with_its_notes() } else { None })
    }

    fn empty_build(&self, source: &Source) -> Result<Built> {
        Ok(Built {
            source: source.clone(),
            options: self.options.clone(),
            notes: Notes::default(),
            dependencies: self.dependencies.clone(),
            folder: self.workshop.pool.new_folder()?,
            pool: self.workshop.pool.clone(),
            tool: self.tool.clone(),
        })
    }

    /// Tries the first dialect, with this header precompiled for it. If that fails, it tries the
    /// others side by side, and with them a right program, to see whether the compiler works at all.
    fn compile(&self, header: Option<&Path>) -> Result<Compiled<Built>> {
        let first = self.attempt(self.source, &self.dialects[0], header)?;
        if first.run.has_succeeded() {
            return Ok(Ok(first.built));
        }
        // The complaints under a site's old version would mislead.
        let shown = usize::from(self.options.old_version.is_some());
        let canary = Source::new(
            &self.source.path,
            self.source.language,
            self.source.language.compiler.canary.into(),
        );
        let others = self.dialects[1..].iter().map(|dialect| (self.source, dialect, None));
        let tries = others.chain([(&canary, &self.dialects[shown], header)]);
        let mut attempts =
            parallel::map(self.workshop.pool.jobs, tries, |(source, dialect, header)| {
                self.attempt(source, dialect, header)
            })?;

        let of_canary = attempts.pop().expect("it is the last").run;
        if !of_canary.has_succeeded() && header.is_some() {
            return self.compile(None);
        } else if let Some(later) = attempts.iter().find(|attempt| attempt.run.has_succeeded()) {
            let mut built = later.built.clone();
            built.notes.objection = first.built.notes.warnings;
            return Ok(Ok(built));
        } else if !of_canary.has_succeeded() {
            return Err(self.tool.out_of_order(&of_canary));
        }
        attempts.insert(0, first);
        self.compile_error(&attempts[shown].built.notes).map(Err)
    }

    fn compile_error(&self, notes: &Notes) -> Result<CompileError> {
        let mut error = CompileError::new(&notes.warnings, self.source);
        clang::check_compiler(&error.message, &self.tool)?;
        check_system(&error.message, self.source.language)?;
        if !self.takes(&self.options.dialects[0])? {
            error.older_dialect = Some(notes.dialect.clone());
        }
        Ok(error)
    }

    fn attempt(
        &self,
        source: &Source,
        dialect: &str,
        header: Option<&Path>,
    ) -> Result<CompilerRun> {
        let mut built = self.empty_build(source)?;
        fs::write(built.copy(), &source.compiled).context(built.writing())?;
        let mut arguments = built.words(source.language.compiler.arguments);
        // The right program that tests the compiler stands alone.
        if std::ptr::eq(source, self.source) {
            self.add_other_files(&built, &mut arguments)?;
        }
        for flag in source.language.compiler.optional {
            if self.takes(flag)? {
                arguments.extend(built.words(&[flag]));
            }
        }
        arguments.extend(self.flags_under(dialect));
        if let Some(header) = header {
            arguments.extend(["-include".into(), header.into()]);
        }
        arguments.extend(self.link_flags());
        let run = self.tool.run(arguments, self.spare_cache(&built))?;
        built.notes = Notes {
            warnings: self.message_of(&built, &run)?,
            dialect: dialect.into(),
            ..Notes::default()
        };
        Ok(CompilerRun { built, run })
    }

    fn add_other_files(&self, built: &Built, arguments: &mut Vec<OsString>) -> Result<()> {
        let sources = self.other_sources();
        // Headers are read where they lie, so that the cache can tell when they change.
        let has_headers = self.source.language.is_c_or_cpp();
        let files = self.options.other_files.iter();
        for file in files.filter(|file| !has_headers || sources.contains(&&*file.name)) {
            fs::write(built.folder.join(&file.name), &file.text).context(built.writing())?;
        }
        if let Some(place) = arguments.iter().position(|word| *word == built.copy()) {
            let paths = sources.iter().map(|name| built.folder.join(name).into());
            arguments.splice(place..place, paths);
        }
        Ok(())
    }

    fn flags_under(&self, dialect: &str) -> Vec<OsString> {
        let mut flags = [self.flags.clone(), self.header_flags()].concat();
        if !dialect.is_empty() {
            flags.push(dialect.into());
        }
        flags
    }

    /// The variable that moves a compiler's own cache to a temporary folder. Where the judge cannot
    /// write its cache, a compiler is unlikely to manage with its usual one.
    fn spare_cache(&self, built: &Built) -> Vec<String> {
        match self.source.language.compiler.cache_variable {
            Some(variable) if !self.workshop.cache().is_some_and(Cache::is_writable) => {
                vec![format!("{variable}={}", built.folder.with_file_name(variable).display())]
            }
            _ => Vec::new(),
        }
    }

    /// What the compiler said. It is an error if the compiler failed through no fault of the
    /// source.
    fn message_of(&self, built: &Built, run: &Run) -> Result<String> {
        let prefix = built.prefix().display().to_string();
        let message = format!("{}{}", run.stderr, run.stdout).replace(&prefix, "");
        let is_short =
            SHORTAGES.iter().any(|sign| message.contains(sign) && !self.source.text.contains(sign));
        match run.ending {
            Ending::Exited(0) => Ok(message),
            _ if is_short => Err(self.tool.out_of_order(run)),
            Ending::Exited(_) => Ok(message),
            _ => bail!(
                "{} crashed or was stopped on {}",
                self.tool.name(),
                self.source.path.display()
            ),
        }
    }

    /// A header that includes `bits/stdc++.h`, with a copy that is precompiled for the first dialect.
    /// It is worth its size only for what users edit often.
    fn precompiled_header(&self) -> Option<PathBuf> {
        if self.options.purpose == Purpose::LightWork
            || !headers::starts_with_whole_library(self.source)
        {
            return None;
        }
        let dialect = &self.dialects[0];
        let rivals = Headers::whole_library().print(self.source, &[]);
        let stand_ins = self.stand_ins.as_deref().and_then(stamp);
        let key =
            format!("{} {:?} {dialect} {rivals} {stand_ins:?}", self.tool.identity, self.flags);
        let compiler = self.tool.command(self.flags_under(dialect));
        precompiled::header(self.workshop.cache()?, key.as_bytes(), &compiler)
    }
}
