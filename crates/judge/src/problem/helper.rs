//! Parts that are programs. Each is compiled when it is first needed, and its faults are its own.

use super::{Answer, Checker, Generated, Generator, Part, Reference, Reply, Sample, Validator};
use super::{Site, Stated};
use crate::base::error::{bail, Context, Error, Result};
use crate::base::limits::Limits;
use crate::base::text::clean;
use crate::build::{Built, CompileError, Language, Program, Purpose, Source, Workshop};
use crate::check::verdict::Fault;
use crate::run::{Run, Task};
use std::path::PathBuf;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

/// Generous, since a reference is meant to be slow.
const LIMITS: Limits = Limits::new(10, 2048);

/// How runtimes begin or end the report of an exception, on which they exit with 1 or 2.
const CRASHES: [&str; 4] =
    ["Traceback (most recent", "Exception in thread \"", "\nNode.js v", "\ngoroutine 1 ["];
/// Exceptions that no input is to blame for. A validator may refuse an input with any other.
const BUGS: [&str; 5] =
    ["NameError", "ImportError", "ModuleNotFoundError", "AttributeError", "ReferenceError"];

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Generator,
    Validator,
    Reference,
    Checker,
}

/// What the helpers of one problem share.
#[derive(Clone)]
pub struct Helpers {
    pub workshop: Arc<Workshop>,
    pub library: Option<PathBuf>,
    /// Known once all the places have been asked.
    pub rules: Arc<OnceLock<(&'static Site, Stated)>>,
}

impl Helpers {
    /// Of several files, the first whose language is installed serves.
    pub fn of(&self, role: Role, files: Vec<(PathBuf, &'static Language)>) -> Arc<Helper> {
        Arc::new(Helper { role, files, shared: self.clone(), built: OnceLock::new() })
    }
}

pub struct Helper {
    role: Role,
    files: Vec<(PathBuf, &'static Language)>,
    shared: Helpers,
    built: OnceLock<Result<Built>>,
}

impl Helper {
    fn built(&self) -> Result<&Built> {
        self.built.get_or_init(|| self.build()).as_ref().map_err(Error::clone)
    }

    fn build(&self) -> Result<Built> {
        let role = ["generator", "validator", "reference", "checker"][self.role as usize];
        let installed = self.files.iter().find(|(_, language)| Workshop::has(language));
        let (path, language) = installed.unwrap_or(&self.files[0]);
        let whose = format!("the {role} {}", path.display());
        let beside = std::path::absolute(path).ok().and_then(|it| Some(it.parent()?.into()));
        let header_folders = beside.into_iter().chain(self.shared.library.clone()).collect();
        let is_light = self.role != Role::Reference;
        let source = Source::read(path, Some(language)).context(format!("the {role}"))?;
        let built =
            self.shared.workshop.build(&source, &Purpose::Helping { header_folders, is_light });
        let CompileError(message) = match built.context(&whose)? {
            Ok(built) => return Ok(built),
            Err(error) => error,
        };
        match message.split_once(": No such file").and_then(|(start, _)| start.rsplit(' ').next()) {
            Some(header) => bail!(
                "{whose} needs the header {header}: put it beside that file, in the library's \
                 root, or in a folder on CPATH"
            ),
            None => bail!("{whose} does not compile:\n{}", first_lines(&message, 20)),
        }
    }

    /// The run, and what went wrong with it.
    fn run(&self, time: Duration, task: Task) -> Result<(Run, Option<Fault>)> {
        let limits = Limits { time, ..LIMITS };
        let program =
            Program::built(self.built()?, limits, limits.stack_megabytes()).reserving(512);
        let run = program.run(Task { expected_bytes: 32 << 20, ..task })?;
        let fault = Fault::of_run(&program, &run)?;
        Ok((run, fault))
    }
}

fn first_lines(text: &str, count: usize) -> String {
    let lines: Vec<String> =
        text.trim().lines().take(count).map(|it| format!("{it:.300}")).collect();
    lines.join("\n")
}

fn failure(run: &Run, fault: &Fault) -> String {
    format!("{fault}\n{}", first_lines(&run.stderr, 12)).trim_end().into()
}

impl Part for Helper {
    fn prepare(&self) -> Result<()> {
        self.built().map(drop)
    }
}

impl Generator for Helper {
    fn generate(&self, seed: u64) -> Result<Generated> {
        let name = self.built()?.source.name();
        match self.run(LIMITS.time, Task { arguments: &[&seed.to_string()], ..Task::default() })? {
            (run, Some(fault)) => {
                bail!("the generator failed on seed {seed} ({name}): {}", failure(&run, &fault))
            }
            (run, None) => Ok(Generated {
                source: format!("{name}, seed {seed}"),
                input: clean(run.stdout),
                answer: None,
            }),
        }
    }
}

impl Validator for Helper {
    fn validate(&self, input: &str) -> Reply<()> {
        let (run, fault) = self.run(LIMITS.time, Task { input, ..Task::default() })?;
        let said = if run.stderr.trim().is_empty() { &run.stdout } else { &run.stderr };
        match fault {
            None => Ok(Ok(())),
            // 6 is the signal of a failed assertion.
            Some(Fault::Exit(_) | Fault::Signal(6))
                if !BUGS.iter().any(|bug| said.contains(bug)) =>
            {
                let mut lines = said.lines().filter(|line| !line.trim().is_empty());
                let line = if said.contains(CRASHES[0]) { lines.next_back() } else { lines.next() };
                let line = line.unwrap_or("the validator refuses it").trim_start_matches("FAIL ");
                Ok(Err(first_lines(line, 1)))
            }
            Some(fault) => bail!("the validator failed: {}", failure(&run, &fault)),
        }
    }

    /// A testlib validator is strict to the byte, so it is offered ever tidier forms.
    fn tidy(&self, input: &str) -> Reply<String> {
        let Err(mut why) = self.validate(input)? else { return Ok(Ok(input.into())) };
        let trimmed =
            input.trim_ascii_end().lines().map(|line| line.trim_ascii_end().to_string() + "\n");
        let words = input.lines().map(|line| line.split_ascii_whitespace().collect::<Vec<_>>());
        let respaced = words.filter(|words| !words.is_empty()).map(|words| words.join(" ") + "\n");
        let mut forms: Vec<String> = vec![input.into(), trimmed.collect(), respaced.collect()];
        forms.dedup();
        for form in forms.into_iter().skip(1) {
            match self.validate(&form)? {
                Ok(()) => return Ok(Ok(form)),
                Err(reason) => why = reason,
            }
        }
        let unended = input.trim_ascii_end();
        Ok(self.validate(unended)?.map(|()| unended.into()).or(Err(why)))
    }
}

impl Reference for Helper {
    fn answer(&self, input: &str, is_made_up: bool) -> Reply<Answer> {
        let (site, stated) =
            self.shared.rules.get().copied().unwrap_or((Site::of(""), Stated::DEFAULT));
        let allowed = site.limits(stated, Some(self.built()?.source.language));
        let time = if is_made_up {
            allowed.time.min(LIMITS.time / 4)
        } else {
            LIMITS.time.max(allowed.time)
        };
        Ok(match self.run(time, Task { input, ..Task::default() })? {
            (run, Some(fault)) => Err(failure(&run, &fault)),
            (run, None) => {
                let was_easy = run.usage.time <= allowed.time / 2
                    && run.usage.peak_bytes <= Some(allowed.megabytes << 20);
                Ok(Answer { text: clean(run.stdout), was_easy })
            }
        })
    }
}

impl Checker for Helper {
    fn check(&self, sample: &Sample, output: &str) -> Reply<Option<Fault>> {
        // Published checkers were written for outputs with no white space at the ends of lines.
        let [output, answer] = [output, &sample.answer].map(|text| {
            text.trim_ascii_end().lines().map(str::trim_ascii_end).collect::<Vec<_>>().join("\n")
        });
        let files = [("input", &*sample.input), ("output", &output), ("answer", &answer)];
        let arguments = &files.map(|(name, _)| name);
        let (run, fault) =
            self.run(LIMITS.time, Task { arguments, files: &files, ..Task::default() })?;
        Ok(match fault {
            None => Ok(None),
            Some(Fault::Exit(1 | 2)) if !CRASHES.iter().any(|sign| run.stderr.contains(sign)) => {
                Ok(Some(Fault::Rejected(first_lines(&(run.stderr + &run.stdout), 3))))
            }
            Some(fault) => Err(format!("the checker failed: {}", failure(&run, &fault))),
        })
    }
}
