//! Parts that are programs. Each is compiled when it is first needed, and its faults are its own.

use super::{Answer, Attempt, Checker, Generated, Generator, Maker, Part, Reference, Reply};
use super::{Site, Standing, Stated, Validator, FULL_PATIENCE};
use crate::base::error::{bail, Context, Error, Result};
use crate::base::limits::Limits;
use crate::base::text::{clean, quoted};
use crate::build::{Built, CompileError, Language, Program, Purpose, Source, Workshop};
use crate::check::sanitizer::{Checked, Kind};
use crate::check::verdict::{Fault, Verdict};
use crate::run::{Run, Task};
use std::path::PathBuf;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

const MEGABYTES: u64 = 2048;

/// How runtimes begin or end the report of an exception, on which they exit with 1 or 2.
const CRASHES: [&str; 4] =
    ["Traceback (most recent", "Exception in thread \"", "\nNode.js v", "\ngoroutine 1 ["];
/// Exceptions that no input is to blame for. A validator may refuse an input with any other.
const BUGS: [&str; 5] =
    ["NameError", "ImportError", "ModuleNotFoundError", "AttributeError", "ReferenceError"];

/// Which part a program is.
#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Generator,
    Validator,
    Reference(Standing),
    Checker,
}

impl Role {
    fn name(self) -> &'static str {
        match self {
            Role::Generator => "generator",
            Role::Validator => "validator",
            Role::Reference(_) => "reference",
            Role::Checker => "checker",
        }
    }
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
        Arc::new(Helper {
            role,
            files,
            shared: self.clone(),
            built: OnceLock::new(),
            checked: OnceLock::new(),
        })
    }
}

/// A part that is a program.
pub struct Helper {
    role: Role,
    files: Vec<(PathBuf, &'static Language)>,
    shared: Helpers,
    built: OnceLock<Result<Built>>,
    checked: OnceLock<Option<Checked>>,
}

impl Helper {
    fn built(&self) -> Result<&Built> {
        self.built.get_or_init(|| self.build()).as_ref().map_err(Error::clone)
    }

    fn file(&self) -> &(PathBuf, &'static Language) {
        self.files.iter().find(|(_, language)| Workshop::has(language)).unwrap_or(&self.files[0])
    }

    /// Its own folder, and the library's root.
    fn header_folders(&self) -> Vec<PathBuf> {
        let path = std::path::absolute(&self.file().0).unwrap_or_default();
        path.parent().map(PathBuf::from).into_iter().chain(self.shared.library.clone()).collect()
    }

    fn build(&self) -> Result<Built> {
        let role = self.role.name();
        let (path, language) = self.file();
        let whose = format!("the {role} {}", path.display());
        let is_light = !matches!(self.role, Role::Reference(_));
        let source = Source::read(path, Some(language)).context(format!("the {role}"))?;
        let purpose = Purpose::Helping { header_folders: self.header_folders(), is_light };
        let built = self.shared.workshop.build(&source, &purpose);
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
        let limits = Limits { time, megabytes: MEGABYTES };
        let mut program =
            Program::built(self.built()?, limits, limits.stack_megabytes()).reserving(512);
        if self.role == Role::Validator {
            // A format is learnt from its answers, and would be learnt wrong.
            program = program.never_called_off();
        }
        let run = program.run(Task { expected_bytes: Task::UNKNOWN_BYTES, ..task })?;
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
        match self
            .run(FULL_PATIENCE, Task { arguments: &[&seed.to_string()], ..Task::default() })?
        {
            (run, Some(fault)) => {
                bail!("the generator failed on seed {seed} ({name}): {}", failure(&run, &fault))
            }
            (run, None) => Ok(Generated {
                source: format!("{name}, seed {seed}"),
                input: clean(run.stdout),
                answer: None,
                story: None,
            }),
        }
    }
}

impl Maker for Helper {
    fn make(&self) -> Result<String> {
        match self.run(FULL_PATIENCE, Task::default())? {
            (run, Some(fault)) => bail!("the generator failed: {}", failure(&run, &fault)),
            (run, None) => Ok(clean(run.stdout)),
        }
    }
}

impl Validator for Helper {
    fn validate(&self, input: &str) -> Reply<()> {
        let (run, fault) = self.run(FULL_PATIENCE, Task { input, ..Task::default() })?;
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
            Some(fault) => {
                bail!(
                    "the validator failed on the input {}: {}",
                    quoted(input),
                    failure(&run, &fault)
                )
            }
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
    fn name(&self) -> String {
        self.files[0].0.file_name().unwrap_or_default().display().to_string()
    }

    fn standing(&self) -> Standing {
        match self.role {
            Role::Reference(standing) => standing,
            _ => Standing::BruteForce,
        }
    }

    fn is_installed(&self) -> bool {
        Workshop::has(self.file().1)
    }

    fn answer(&self, input: &str, patience: Duration) -> Result<Attempt> {
        let (run, fault) = self.run(patience, Task { input, ..Task::default() })?;
        let Some(fault) = fault else {
            let (site, stated) =
                self.shared.rules.get().copied().unwrap_or((Site::of(""), Stated::DEFAULT));
            let allowed = site.limits(stated, Some(self.built()?.source.language));
            let was_easy = run.usage.time <= allowed.time / 2
                && run.usage.peak_bytes <= Some(allowed.megabytes << 20);
            return Ok(Attempt::Answered(Answer { text: clean(run.stdout), was_easy }));
        };
        Ok(match fault.verdict() {
            Verdict::RuntimeError => Attempt::Crashed(failure(&run, &fault)),
            _ => Attempt::TooSlow,
        })
    }

    fn flaw(&self, input: &str) -> Result<Option<String>> {
        let built = self.built()?;
        let checked = self.checked.get_or_init(|| {
            let checked = self.shared.workshop.checked(built, self.header_folders())?;
            Some(Checked::new(&checked, Stated::DEFAULT.limits))
        });
        let Some(checked) = checked else { return Ok(None) };
        let seen = checked.sightings(Task { input, ..Task::default() })?.unwrap_or_default();
        let flaw = seen.into_iter().find(|sighting| sighting.kind != Kind::OddIndex);
        Ok(flaw.map(|sighting| {
            let line = sighting.line.map_or(String::new(), |line| format!(":{line}"));
            format!("{}{line}: {}", self.name(), sighting.what)
        }))
    }
}

impl Checker for Helper {
    fn check(&self, input: &str, answer: &str, output: &str) -> Reply<Option<Fault>> {
        // Published checkers were written for outputs with no white space at the ends of lines.
        let [output, answer] = [output, answer].map(|text| {
            text.trim_ascii_end().lines().map(str::trim_ascii_end).collect::<Vec<_>>().join("\n")
        });
        let files = [("input", input), ("output", &output), ("answer", &answer)];
        let arguments = &files.map(|(name, _)| name);
        let (run, fault) =
            self.run(FULL_PATIENCE, Task { arguments, files: &files, ..Task::default() })?;
        Ok(match fault {
            None => Ok(None),
            Some(Fault::Exit(1 | 2)) if !CRASHES.iter().any(|sign| run.stderr.contains(sign)) => {
                Ok(Some(Fault::Rejected(first_lines(&(run.stderr + &run.stdout), 3))))
            }
            Some(fault) => Err(format!(
                "the checker failed on the input {}: {}",
                quoted(input),
                failure(&run, &fault)
            )),
        })
    }
}
