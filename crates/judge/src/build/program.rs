//! A program that is ready to run: an immutable value, with the limits that it runs under.

use super::rewrite::SERVED_INPUT;
use super::{Language, Source};
use crate::base::error::Result;
use crate::base::limits::Limits;
use crate::run::system::{stack_bytes_of, Os, OS, STACK_IS_FIXED_BY};
use crate::run::{Dialogue, InteractorLaunch, Launch, Pool, Run, Start, Task, WarmRun};
use std::ffi::{OsStr, OsString};
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

/// The limits of a compiler, which are roomy enough for any source. Only `TYPICAL_MEGABYTES` is set
/// aside for a run.
const COMPILER_LIMITS: Limits = Limits::new(120, 8192);
const COMPILER_STACK_MEGABYTES: u64 = 32;
pub const TYPICAL_MEGABYTES: u64 = 512;

/// A program may print this much, however short the answer.
const LEAST_OUTPUT_BYTES: u64 = 16 << 20;

/// How much a program may print where the answer has this many bytes.
pub fn most_output_bytes(answer_bytes: usize) -> u64 {
    LEAST_OUTPUT_BYTES.max(2 * answer_bytes as u64)
}

/// A command that is ready to run, with the limits that it runs under.
#[derive(Clone)]
pub struct Program {
    pool: Arc<Pool>,
    launch: Launch,
    pub limits: Limits,
    /// The resident size that counts as over the limit.
    pub most_bytes: u64,
    /// The stack that this machine gives the program, which may be less than the site would.
    pub real_stack_megabytes: u64,
    /// Names what limits that stack, for a message that goes on with "is 8 MB".
    pub stack_is_fixed_by: &'static str,
    reserved_megabytes: u64,
    /// Whether the program's input is also put in its folder as a file.
    pub is_served_a_file: bool,
    copy: Option<SourceCopy>,
}

/// The copy of a source that runs, whose name a crash report would show.
#[derive(Clone)]
struct SourceCopy {
    path: String,
    name: String,
    /// The name that the user knows it by.
    own_name: String,
}

/// How a program's command becomes that of its host. The runtime and its flags stay.
pub(super) struct HostCommand {
    /// How many words at the end of the program's command are replaced by `words`.
    pub replaced: usize,
    pub words: Vec<OsString>,
}

/// An interactor's part in one dialogue.
pub struct Counterpart<'a> {
    pub program: &'a Program,
    pub task: Task<'a>,
    /// The exit status by which it accepts.
    pub accepting_status: i32,
}

/// Whether a dialogue gets a transcript.
#[derive(Clone, Copy)]
pub enum Recording {
    Off,
    /// A transcript is written. Past this many bytes of it, the run ends as flooded.
    UpTo(u64),
}

/// The limits of a run, with the size of the stack that the site would give it.
#[derive(Clone, Copy)]
pub struct Room {
    pub limits: Limits,
    pub stack_megabytes: u64,
}

impl From<Limits> for Room {
    fn from(limits: Limits) -> Room {
        Room { limits, stack_megabytes: limits.stack_megabytes() }
    }
}

impl Program {
    /// A command of the user's. It runs in the user's folder, since its paths may be relative.
    pub fn command(pool: &Arc<Pool>, words: &[OsString], room: Room) -> Program {
        let mut program = Program::new(pool, words.to_vec(), room);
        if let Some(language) = Language::of_command(&words[0]) {
            program.hold_runtime(language, OS);
        }
        program.launch.is_in_users_folder = true;
        program
    }

    /// A source's build, which runs by these words in an empty folder.
    pub(super) fn of_source(
        pool: &Arc<Pool>,
        source: &Source,
        copy: &Path,
        words: Vec<OsString>,
        room: Room,
        linked_stack_megabytes: Option<u64>,
    ) -> Program {
        let mut program = Program::new(pool, words, room);
        if let Some(megabytes) = linked_stack_megabytes {
            program.real_stack_megabytes = megabytes;
        }
        program.hold_runtime(source.language, OS);
        program.is_served_a_file = source.needs_served_input();
        program.copy = Some(SourceCopy {
            path: copy.display().to_string(),
            name: source.file_name.clone(),
            own_name: source.name(),
        });
        let isolation = source.language.runtime.isolation.iter().copied();
        isolation.fold(program, Program::with_variable)
    }

    /// A compiler's command. It runs in the user's folder, where a version manager may look for its
    /// settings.
    pub(super) fn compiler(
        pool: &Arc<Pool>,
        words: Vec<OsString>,
        variables: Vec<String>,
    ) -> Program {
        let room = Room { limits: COMPILER_LIMITS, stack_megabytes: COMPILER_STACK_MEGABYTES };
        let mut program = Program::new(pool, words, room);
        program.launch.is_in_users_folder = true;
        // The judge reads what compilers and linkers say, so that must be in English.
        program.launch.environment = vec!["LANGUAGE=C".into()];
        program.launch.environment.extend(variables);
        program.reserving(TYPICAL_MEGABYTES).never_called_off()
    }

    fn new(pool: &Arc<Pool>, command: Vec<OsString>, room: Room) -> Program {
        let Room { limits, stack_megabytes } = room;
        let mut program = Program {
            pool: pool.clone(),
            real_stack_megabytes: stack_megabytes.min(stack_bytes_of(&command[0]) >> 20),
            launch: Launch {
                command,
                arguments: Vec::new(),
                start: Start::Ordinary,
                environment: Vec::new(),
                is_in_users_folder: false,
                may_be_called_off: true,
                is_input_typed: false,
                stop_at: limits,
                wall_time: limits.wall_time(),
                stack_megabytes,
                output_bytes: LEAST_OUTPUT_BYTES,
            },
            limits,
            most_bytes: 0,
            stack_is_fixed_by: STACK_IS_FIXED_BY,
            reserved_megabytes: 0,
            is_served_a_file: false,
            copy: None,
        };
        program.allow_megabytes(limits.megabytes);
        program
    }

    fn allow_megabytes(&mut self, resident: u64) {
        self.most_bytes = resident << 20;
        self.reserved_megabytes = resident;
        // Some way past the limit, so that a report can show how much a near miss needs.
        self.launch.stop_at.megabytes = resident + resident / 4;
    }

    /// Tells the language's runtime the limits, and allows for its own needs.
    fn hold_runtime(&mut self, language: &Language, os: Os) {
        let runtime = &language.runtime;
        if let Some(megabytes) = runtime.mac_stack_megabytes.filter(|_| os == Os::Mac) {
            self.real_stack_megabytes = megabytes;
            self.stack_is_fixed_by = "the one that its interpreter was linked with";
        }
        let sizes = self.sizes();
        let mut flags = fill(runtime.flags, &sizes);
        flags.retain(|flag| !clashes(&flag.to_string_lossy(), &self.launch.command));
        self.launch.command.splice(1..1, flags);
        let variables = fill(runtime.variables, &sizes).into_iter();
        self.launch.environment.extend(variables.filter_map(|pair| pair.into_string().ok()));
        self.allow_megabytes(self.limits.megabytes + (runtime.slack)(self.limits.megabytes));
    }

    /// The values of a runtime's placeholders.
    fn sizes(&self) -> [(&'static str, OsString); 6] {
        /// The largest heap that Java starts with. It would stop to collect on its way to this
        /// size, and a larger heap is slow to set up.
        const MOST_FIRST_HEAP: u64 = 1200;
        /// The stack that Baekjoon gives Node.
        const MOST_STACK_KILOBYTES: u64 = 65_536;
        /// Node is told of a little less than the real stack, so that an overflow is an exception
        /// and not a crash.
        const USABLE_KILOBYTES_PER_MEGABYTE: u64 = 900;
        let megabytes = self.limits.megabytes;
        let young = (megabytes / 8).clamp(16, 128);
        let usable_stack = self.real_stack_megabytes.max(1) * USABLE_KILOBYTES_PER_MEGABYTE;
        [
            ("{megabytes}", megabytes),
            ("{young}", young),
            ("{heap}", megabytes + young),
            ("{first_heap}", (megabytes + young).min(MOST_FIRST_HEAP)),
            ("{stack}", self.stack_megabytes()),
            ("{stack_kb}", usable_stack.min(MOST_STACK_KILOBYTES)),
        ]
        .map(|(name, value)| (name, value.to_string().into()))
    }

    /// Tells the program the names by which a site makes itself known. `language` is that of its
    /// command.
    pub fn marked(mut self, marks: &[&str], language: Option<&Language>) -> Program {
        let flag = language.and_then(|language| language.runtime.mark_flag);
        for mark in marks {
            self.launch.command.splice(1..1, fill(flag.as_slice(), &[("{mark}", mark.into())]));
            self.launch.environment.push(format!("{mark}=1"));
        }
        self
    }

    /// Sets how much memory the pool sets aside for a run, for a program whose limit is far above
    /// what it is likely to use.
    pub fn reserving(self, reserved_megabytes: u64) -> Program {
        Program { reserved_megabytes, ..self }
    }

    /// Keeps the program's runs from being called off, for one whose results are needed however
    /// late they come.
    pub fn never_called_off(mut self) -> Program {
        self.launch.may_be_called_off = false;
        self
    }

    pub fn with_variable(mut self, pair: &str) -> Program {
        self.launch.environment.push(pair.into());
        self
    }

    /// The size of the stack that the site would give the program.
    pub fn stack_megabytes(&self) -> u64 {
        self.launch.stack_megabytes
    }

    pub fn room(&self) -> Room {
        Room { limits: self.limits, stack_megabytes: self.stack_megabytes() }
    }

    /// The CPU time at which a slow run is stopped. One that ends between its limit and this is
    /// near the limit.
    pub fn far_over_time(&self) -> Duration {
        self.limits.time * 3 / 2
    }

    pub fn run(&self, task: Task) -> Result<Run> {
        let files = self.files_for(task);
        let task = Task { files: &files, ..task };
        let run = self.pool.run(&self.launch_for(task), task, self.reserved_megabytes)?;
        Ok(self.with_own_names(run))
    }

    /// Runs the program with an interactor, each reading what the other prints.
    pub fn talk(&self, task: Task, other: Counterpart, recording: Recording) -> Result<Dialogue> {
        let files = self.files_for(task);
        let task = Task { files: &files, ..task };
        let mut launch = self.launch_for(task);
        if let Recording::UpTo(bytes) = recording {
            launch.output_bytes = bytes;
        }
        let interactor = InteractorLaunch {
            launch: Launch { output_bytes: u64::MAX, ..other.program.launch_for(other.task) },
            accepting_status: other.accepting_status,
            is_recorded: matches!(recording, Recording::UpTo(_)),
        };
        let megabytes = self.reserved_megabytes + other.program.reserved_megabytes;
        let dialogue = self.pool.talk(&launch, task, &interactor, other.task, megabytes)?;
        Ok(Dialogue {
            program: self.with_own_names(dialogue.program),
            interactor: other.program.with_own_names(dialogue.interactor),
            ..dialogue
        })
    }

    /// Runs the program in a host. The run is abandoned after `patience`.
    pub(super) fn run_warm(
        &self,
        host: &HostCommand,
        task: Task,
        patience: Duration,
    ) -> Result<WarmRun> {
        let files = self.files_for(task);
        let task = Task { files: &files, ..task };
        let mut launch =
            Launch { start: Start::Warm, wall_time: patience, ..self.launch_for(task) };
        launch.command.splice(launch.command.len() - host.replaced.., host.words.clone());
        Ok(match self.pool.run_warm(&launch, task, self.reserved_megabytes)? {
            WarmRun::Ended(run) => WarmRun::Ended(self.with_own_names(run)),
            other => other,
        })
    }

    fn files_for<'a>(&self, task: Task<'a>) -> Vec<(&'a str, &'a str)> {
        let served = self.is_served_a_file.then_some((SERVED_INPUT, task.input));
        task.files.iter().copied().chain(served).collect()
    }

    fn with_own_names(&self, mut run: Run) -> Run {
        if let Some(SourceCopy { path, name, own_name }) = &self.copy {
            run.stderr = run.stderr.replace(path, name).replace(name, own_name);
        }
        run
    }

    fn launch_for(&self, task: Task) -> Launch {
        let mut launch = self.launch.clone();
        launch.arguments.extend(task.arguments.iter().copied().map(String::from));
        launch.output_bytes = most_output_bytes(task.expected_bytes);
        launch.is_input_typed = task.typing.is_some();
        if let Some(time) = task.patience {
            launch.stop_at.time = time;
            launch.wall_time = launch.wall_time.min(2 * time).max(time);
        }
        launch
    }
}

/// Whether a command already chooses the heap or the collector that a flag would. Java refuses to
/// start with two such choices.
fn clashes(flag: &str, command: &[OsString]) -> bool {
    ["-XX:+Use", "-Xm"].iter().any(|kind| {
        flag.starts_with(kind) && command.iter().any(|word| word.to_string_lossy().contains(kind))
    })
}

/// The words of a template, each with its placeholder filled in.
pub(super) fn fill(template: &[&str], values: &[(&str, OsString)]) -> Vec<OsString> {
    template.iter().map(|word| fill_word(word, values)).collect()
}

fn fill_word(word: &str, values: &[(&str, OsString)]) -> OsString {
    for (name, value) in values {
        if let Some((before, after)) = word.split_once(name) {
            return [before.as_ref(), &**value, after.as_ref()].join(OsStr::new(""));
        }
    }
    word.into()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn on_macos_python_has_only_the_stack_that_it_was_linked_with() {
        let python = Language::of_file(Path::new("a.py")).unwrap();
        let pool = Arc::new(Pool::new(None, Vec::new()));
        let mut program = Program::new(&pool, vec!["python3".into()], Limits::new(1, 256).into());
        program.hold_runtime(python, Os::Mac);
        assert_eq!(program.real_stack_megabytes, 16);
        assert_eq!(program.stack_megabytes(), 256);
    }
}
