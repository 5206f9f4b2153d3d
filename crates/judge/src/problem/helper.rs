//! Parts that are programs. Each is compiled when it is first needed, and its faults are its own.

use super::constants::Constants;
use super::{
    Answer, Attempt, Checker, Checking, Flaw, Generated, Generator, Maker, Part, Reference, Reply,
};
use super::{Owner, Producer, Role, Site, Stated, Terms, Validator, FULL_PATIENCE};
use crate::base::error::{bail, Context, Error, Result};
use crate::base::limits::Limits;
use crate::base::text::{clean, indented, lossy, quoted, read_file};
use crate::build::{
    missing_header, with_wide_longs, BuildOptions, Built, Message, OtherFile, Program, Purpose,
    Room, Source, Starter, Tag, Workshop, TYPICAL_MEGABYTES,
};
use crate::check::sanitizer::{Checked, Severity, Sighting};
use crate::check::verdict::{Fault, Verdict};
use crate::run::system::CrashKind;
use crate::run::{Ending, Run, Start, Task};
use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, OnceLock};
use std::time::Duration;

const MEGABYTES: u64 = 2048;

// How much is shown of what a helper says.
const LINES_OF_A_CRASH: usize = 12;
pub(super) const LINES_OF_A_REJECTION: usize = 3;
const LONGEST_LINE: usize = 300;

/// How testlib starts a message about an input or an answer that is not as it should be.
const TESTLIB_FAILS: &str = "FAIL ";

/// The exit status by which a package's validators accept.
const ICPC_ACCEPTS: i32 = 42;

/// What the helpers of one problem share.
#[derive(Clone)]
pub struct Helpers {
    workshop: Arc<Workshop>,
    /// The library's folders, in which helpers look for headers.
    header_folders: Vec<PathBuf>,
    /// The workspace's template of a solution.
    template: Option<PathBuf>,
    /// The problem's site and limits, which are known only once all the places have been asked.
    rules: Arc<Mutex<Rules>>,
}

/// A problem's site and its limits.
type Rules = (&'static Site, Stated);

/// A helper's file, and its language.
#[derive(Clone)]
pub struct HelperSource {
    pub path: PathBuf,
    pub tag: Tag,
    /// Where `testlib.h` is, if the file lies in a repository that has it.
    pub testlib_folder: Option<PathBuf>,
    /// What is particular to the program, if it is a package's.
    pub packaging: Option<Arc<Packaging>>,
}

/// What is particular to a program of an ICPC package.
pub struct Packaging {
    /// The other files of its folder, if it is a folder.
    pub other_files: Vec<PathBuf>,
    pub constants: Constants,
}

impl Packaging {
    fn other_files(&self) -> Result<Vec<OtherFile>> {
        let mut files = Vec::new();
        for path in &self.other_files {
            let bytes = std::fs::read(path).context(format!("cannot read {}", path.display()))?;
            files.push(OtherFile {
                name: path.file_name().unwrap_or_default().display().to_string(),
                text: self.constants.fill_in(&lossy(bytes)),
            });
        }
        Ok(files)
    }
}

impl HelperSource {
    fn stand_in(&self) -> HelperSource {
        let tag = Tag { language: self.tag.language.stand_in(), ..self.tag.clone() };
        HelperSource { tag, ..self.clone() }
    }
}

impl Helpers {
    pub fn new(
        workshop: Arc<Workshop>,
        header_folders: Vec<PathBuf>,
        template: Option<PathBuf>,
    ) -> Helpers {
        Helpers {
            workshop,
            header_folders,
            template,
            rules: Arc::new(Mutex::new((Site::OTHER, Stated::DEFAULT))),
        }
    }

    pub fn learn_rules(&self, site: &'static Site, stated: Stated) {
        *self.rules() = (site, stated);
    }

    fn rules(&self) -> MutexGuard<'_, Rules> {
        self.rules.lock().expect("nothing panics with the lock held")
    }

    /// A helper for a role. Of several sources, it uses the first whose language is installed.
    pub fn of(&self, role: Role, owner: Owner, mut sources: Vec<HelperSource>) -> Arc<Helper> {
        let stand_ins: Vec<HelperSource> = sources.iter().map(HelperSource::stand_in).collect();
        sources.extend(stand_ins);
        Arc::new(Helper {
            role,
            owner,
            sources,
            shared: self.clone(),
            built: OnceLock::new(),
            starter: OnceLock::new(),
            checked: OnceLock::new(),
        })
    }
}

/// A part that is a program.
pub struct Helper {
    role: Role,
    pub(super) owner: Owner,
    sources: Vec<HelperSource>,
    shared: Helpers,
    built: OnceLock<Result<Built>>,
    starter: OnceLock<Starter>,
    checked: OnceLock<Option<Checked>>,
}

impl Helper {
    pub(super) fn built(&self) -> Result<&Built> {
        self.built.get_or_init(|| self.build()).as_ref().map_err(Error::clone)
    }

    fn installed(&self) -> Option<&HelperSource> {
        self.sources.iter().find(|source| self.shared.workshop.has(source.tag.language))
    }

    /// How to build one of the helper's sources. Headers are looked for beside it, then in the
    /// library, and then where testlib lies.
    fn build_options(&self, source: &HelperSource) -> BuildOptions {
        let Tag { language, dialect } = &source.tag;
        let dialects = BuildOptions::new(language, dialect.as_deref().as_slice()).dialects;
        let mut options = BuildOptions {
            dialects,
            old_version: None,
            ..self.shared.rules().0.build_options(language)
        };
        if self.role != Role::Reference {
            options.purpose = Purpose::LightWork;
        }
        let path = std::path::absolute(&source.path).unwrap_or_default();
        options.header_folders.extend(path.parent().map(PathBuf::from));
        options.header_folders.extend(self.shared.header_folders.clone());
        options.header_folders.extend(source.testlib_folder.clone());
        options.header_folders.dedup();
        options
    }

    fn build(&self) -> Result<Built> {
        let role = self.role.name();
        let chosen = self.source();
        let whose = format!("the {role} {}", chosen.path.display());
        let mut source =
            Source::read(&chosen.path, Some(chosen.tag.language)).context(format!("the {role}"))?;
        if let (Some(template), true) = (&self.shared.template, holds_only_solve(&source)) {
            source = with_last_block_of(&read_file(template)?, &source);
        }
        let mut options = self.build_options(chosen);
        if let Some(packaging) = &chosen.packaging {
            let text = packaging.constants.fill_in(&source.text);
            if text != source.text {
                source = Source::new(&source.path, source.language, text);
            }
            options.other_files = packaging.other_files()?;
        }
        // It was written for Linux, and would give wrong answers with a narrower `long`.
        if let Some((_, widened)) = with_wide_longs(&source) {
            if let Ok(built) = self.shared.workshop.build(&widened, &options).context(&whose)? {
                return Ok(built);
            }
        }
        let error = match self.shared.workshop.build(&source, &options).context(&whose)? {
            Ok(built) => return Ok(built),
            Err(error) => error,
        };
        if let Some(header) = missing_header(&error.message) {
            bail!(
                "{whose} needs the header {header}: put it beside that file, in the library's \
                 root, or in a folder on CPATH"
            );
        }
        bail!("{whose} does not compile:\n{}", indented(&error.excerpt(), 2).trim_end())
    }

    /// The source that the helper is built from, and its language on this machine.
    pub fn source(&self) -> &HelperSource {
        self.installed().unwrap_or(&self.sources[0])
    }

    /// The exit status by which the helper says that all is well.
    pub(super) fn accepting_status(&self) -> i32 {
        let is_a_validator =
            matches!(self.role, Role::Validator | Role::Checker | Role::Interactor);
        if is_a_validator && self.sources[0].packaging.is_some() {
            return ICPC_ACCEPTS;
        }
        0
    }

    /// What went wrong with a run of the helper, where any status but its accepting one is a fault.
    pub(super) fn fault_of(&self, program: &Program, run: &Run) -> Result<Option<Fault>> {
        let accepting = self.accepting_status();
        Ok(match Fault::of_run(program, run)? {
            Some(Fault::Exit(status)) if status == accepting => None,
            None if accepting != 0 => Some(Fault::Exit(0)),
            fault => fault,
        })
    }

    /// The helper's program, which may take `patience` of CPU time.
    pub fn program(&self, patience: Duration) -> Result<Program> {
        Ok(self.built()?.program(room(patience)).reserving(TYPICAL_MEGABYTES))
    }

    /// The helper's program with its output unbuffered, where the judge knows how to do that.
    pub(super) fn unbuffered(&self, patience: Duration) -> Result<Option<Program>> {
        let program = self.shared.workshop.unbuffered(self.built()?, room(patience))?;
        Ok(program.map(|program| program.reserving(TYPICAL_MEGABYTES)))
    }

    /// Runs the helper, and returns the run and what went wrong with it. Of a warm run's faults,
    /// only a validator's "no" is believed.
    pub(super) fn run(&self, terms: Terms, task: Task) -> Result<(Run, Option<Fault>)> {
        let built = self.built()?;
        let mut program = self.program(terms.patience)?;
        if self.role == Role::Validator {
            // A format is learnt from its answers, and would be learnt wrong.
            program = program.never_called_off();
        }
        let task =
            Task { expected_bytes: Task::UNKNOWN_BYTES, patience: Some(terms.patience), ..task };
        let starter = self.starter.get_or_init(|| Starter::new(&self.shared.workshop, built));
        let run = starter.run(&program, task, terms.start)?;
        let fault = self.fault_of(&program, &run)?;
        let is_a_no = |fault: &Fault| self.role == Role::Validator && is_a_refusal(fault, &run);
        if run.start == Start::Warm && !fault.as_ref().is_none_or(is_a_no) {
            return self.run(terms.patience.into(), task);
        }
        Ok((run, fault))
    }
}

/// Whether a Rust source has a solution's `solve`, but not the `main` that calls it.
fn holds_only_solve(source: &Source) -> bool {
    let tokens = source.tokens();
    let defines = |name| tokens.windows(2).any(|pair| pair[0].text == "fn" && pair[1].text == name);
    source.language.is_rust() && defines("solve") && !defines("main")
}

/// The source, and after it a solution's input, output and `main`.
fn with_last_block_of(solution: &str, source: &Source) -> Source {
    let block = solution.find("\n// ---- ").map_or("", |start| &solution[start..]);
    Source::new(&source.path, source.language, source.text.clone() + block)
}

fn room(patience: Duration) -> Room {
    Limits { time: patience, megabytes: MEGABYTES }.into()
}

fn first_lines(text: &str, count: usize) -> String {
    let lines: Vec<String> =
        text.trim().lines().take(count).map(|line| format!("{line:.LONGEST_LINE$}")).collect();
    lines.join("\n")
}

/// Whether a validator's run refuses its input, which it does by its exit status or by a failed
/// assertion.
fn is_a_refusal(fault: &Fault, run: &Run) -> bool {
    match fault {
        _ if Message::ProgrammingError.is_in(message_of(run)) => false,
        Fault::Crash(_) => run.crash_kind() == Some(CrashKind::Abort),
        fault => matches!(fault, Fault::Exit(_)),
    }
}

fn message_of(run: &Run) -> &str {
    if run.stderr.trim().is_empty() {
        &run.stdout
    } else {
        &run.stderr
    }
}

/// Whether a checker or an interactor has ended with testlib's "wrong answer" or "presentation error".
pub(super) fn says_wrong(run: &Run) -> bool {
    matches!(run.ending, Ending::Exited(1 | 2)) && !Message::UncaughtException.is_in(&run.stderr)
}

/// As much of a reason for "wrong" as a report shows.
pub(super) fn reason(said: &str) -> String {
    first_lines(said.trim_start_matches(TESTLIB_FAILS), LINES_OF_A_REJECTION)
}

/// Says how a checker or an interactor has failed. It explains a failed assertion, which people
/// write there to mean "wrong".
pub(super) fn failure_to_judge(run: &Run, fault: &Fault) -> String {
    let how = failure(run, fault);
    if !run.stderr.to_lowercase().contains("assert") {
        return how;
    }
    format!(
        "{how}\nA failed assertion is a crash of its own, and not a verdict. To call an output wrong, it \
         must print why and exit with 1."
    )
}

/// How a helper has failed, with the start of what it said.
pub(super) fn failure(run: &Run, fault: &Fault) -> String {
    format!("{fault}\n{}", first_lines(&run.stderr, LINES_OF_A_CRASH)).trim_end().into()
}

impl Part for Helper {
    fn prepare(&self) -> Result<()> {
        self.built().map(drop)
    }
}

impl Generator for Helper {
    fn generate(&self, seed: u64, terms: Terms) -> Result<Generated> {
        let name = self.built()?.source.name();
        match self.run(terms, Task { arguments: &[&seed.to_string()], ..Task::default() })? {
            (run, Some(fault)) => {
                bail!("the generator failed on seed {seed} ({name}): {}", failure(&run, &fault))
            }
            // Printing nothing may end the search, which no warm run can be the ground for.
            (run, None) if run.start == Start::Warm && run.stdout.trim_ascii().is_empty() => {
                self.generate(seed, terms.patience.into())
            }
            (run, None) => Ok(Generated {
                input: clean(run.stdout),
                answer: None,
                producer: Producer::Program { name, seed },
            }),
        }
    }
}

impl Maker for Helper {
    fn make(&self, patience: Duration) -> Result<String> {
        match self.run(patience.into(), Task::default())? {
            (run, Some(fault)) => bail!("the generator failed: {}", failure(&run, &fault)),
            (run, None) => Ok(clean(run.stdout)),
        }
    }
}

impl Validator for Helper {
    fn owner(&self) -> Owner {
        self.owner
    }

    fn validate(&self, input: &str, terms: Terms) -> Reply<()> {
        self.validate_with(&[], input, terms)
    }
}

impl Helper {
    /// Validates an input as `Validator::validate` does, with arguments for the program.
    pub(super) fn validate_with(&self, arguments: &[&str], input: &str, terms: Terms) -> Reply<()> {
        let (run, fault) = self.run(terms, Task { input, arguments, ..Task::default() })?;
        let said = message_of(&run);
        match fault {
            None => Ok(Ok(())),
            Some(fault) if is_a_refusal(&fault, &run) => {
                let mut lines = said.lines().filter(|line| !line.trim().is_empty());
                let ends_with_the_reason = self.source().tag.language.is_innermost_call_last
                    && Message::UncaughtException.is_in(said);
                let line = if ends_with_the_reason { lines.next_back() } else { lines.next() };
                let line =
                    line.unwrap_or("the validator refuses it").trim_start_matches(TESTLIB_FAILS);
                Ok(Err(first_lines(line, 1)))
            }
            Some(fault) => {
                bail!(
                    "the validator failed on the input {}: {}",
                    quoted(input),
                    failure(&run, &fault)
                )
            }
        }
    }
}

impl Reference for Helper {
    fn name(&self) -> String {
        self.sources[0].path.file_name().unwrap_or_default().display().to_string()
    }

    fn owner(&self) -> Owner {
        self.owner
    }

    fn is_installed(&self) -> bool {
        // Of a package's many accepted programs, some need another compiler than this machine's.
        self.installed().is_some() && (self.sources[0].packaging.is_none() || self.built().is_ok())
    }

    fn answer(&self, input: &str, terms: Terms) -> Result<Attempt> {
        let (run, fault) = self.run(terms, Task { input, ..Task::default() })?;
        if let Some(fault) = fault {
            return Ok(Attempt::Failed { verdict: fault.verdict(), how: failure(&run, &fault) });
        }
        let (site, stated) = *self.shared.rules();
        let allowed = site.limits(stated, Some(self.built()?.source.language));
        let mut strains = Vec::new();
        if run.usage.time > allowed.time / 2 {
            strains.push(Verdict::TimeLimit);
        }
        if run.usage.peak_bytes > Some(allowed.megabytes << 20) {
            strains.push(Verdict::MemoryLimit);
        }
        Ok(Attempt::Answered(Answer { text: clean(run.stdout), strains, start: run.start }))
    }

    fn flaws(&self, input: &str) -> Result<Vec<Flaw>> {
        let built = self.built()?;
        let checked = self.checked.get_or_init(|| {
            let checked = self.shared.workshop.checked(built)?;
            Some(Checked::new(&checked, Stated::DEFAULT.limits))
        });
        let Some(checked) = checked else { return Ok(Vec::new()) };
        let run = checked.program.run(Task {
            input,
            expected_bytes: Task::UNKNOWN_BYTES,
            ..Task::default()
        })?;
        let mut seen = checked.sightings_in(&run).unwrap_or_default();
        seen.retain(|sighting| sighting.severity != Severity::OddIndex);
        let flaws = seen.into_iter().map(|Sighting { severity, line, what }| {
            let place = line.map_or(String::new(), |line| format!(":{line}"));
            let text = format!("{}{place}: {what}", self.name());
            Flaw { line, is_overflow: severity == Severity::Overflow, text }
        });
        Ok(flaws.collect())
    }
}

impl Checker for Helper {
    fn check(&self, checking: Checking, start: Start) -> Reply<Option<Fault>> {
        let Checking { input, answer, output, .. } = checking;
        // Published checkers were written for outputs with no white space at the ends of lines.
        let [output, answer] = [output, answer].map(|text| {
            text.trim_ascii_end().lines().map(str::trim_ascii_end).collect::<Vec<_>>().join("\n")
        });
        let files = [("input", input), ("output", &output), ("answer", &answer)];
        let arguments = &files.map(|(name, _)| name);
        let (run, fault) = self.run(
            Terms { patience: FULL_PATIENCE, start },
            Task { arguments, files: &files, ..Task::default() },
        )?;
        let is_a_rejection = match fault {
            // It reads the answer first, and calls a fault there its own.
            Some(Fault::Exit(3)) => output == answer && run.stderr.starts_with(TESTLIB_FAILS),
            _ => says_wrong(&run),
        };
        Ok(match fault {
            None => Ok(None),
            Some(_) if is_a_rejection => {
                Ok(Some(Fault::Rejected(reason(&(run.stderr + &run.stdout)))))
            }
            Some(fault) => Err(failure_to_judge(&run, &fault)),
        })
    }
}
