//! Runs commands under limits and measures them.
//!
//! The judge starts no program itself. It asks a *meter*, a second copy of its own binary, of
//! which the pool has one for each job. A child inherits its parent's peak memory, so the parent
//! has to stay small. And a meter notices when the judge is gone, so it can always clean up.
//!
//! A *warm* run skips the start of Python or the JVM. Its meter keeps a `host` for that one program.
//! For an interactive problem, one meter runs the program and its interactor as a `dialogue`.

mod dialogue;
mod host;
mod meter;
mod pool;
mod runner;
mod scratch_files;
#[allow(unsafe_code)]
pub mod system;
mod transcript;
mod typing;
mod watch;
mod wire;

pub use meter::serve;
pub use pool::{Pool, WarmRun};
pub use typing::Typing;

use crate::base::limits::Limits;
use std::ffi::OsString;
use std::time::Duration;
use system::CrashKind;

pub const METER_ARGUMENT: &str = "--run-as-meter";

/// How often a running program's memory, CPU time and output are looked at.
const TICK: Duration = Duration::from_millis(10);

/// What to start, and when to stop it.
#[derive(Clone)]
pub struct Launch {
    /// The program and its fixed arguments. For a warm start, this is the host's command.
    pub command: Vec<OsString>,
    /// The arguments of this one run, which follow the command.
    pub arguments: Vec<String>,
    pub start: Start,
    /// More environment variables, each as `NAME=value`.
    pub environment: Vec<String>,
    /// Whether it runs in the user's current folder. Otherwise it runs in a folder that is empty
    /// each time.
    pub is_in_users_folder: bool,
    /// Whether `Pool::call_off` may end it. That is false for a build, whose result is kept.
    pub may_be_called_off: bool,
    /// Whether its input is typed while it runs. The wall clock then counts from the end of the
    /// input.
    pub is_input_typed: bool,
    pub stop_at: Limits,
    pub wall_time: Duration,
    pub stack_megabytes: u64,
    pub output_bytes: u64,
}

/// How a run begins.
#[derive(Clone, Copy, PartialEq)]
pub enum Start {
    /// The run starts a new process, as on a site. Only such a run can give a verdict, a time or a
    /// memory figure.
    Ordinary,
    /// The run happens in a runtime that has started already.
    Warm,
}

/// What one run is given.
#[derive(Clone, Copy, Default)]
pub struct Task<'a> {
    pub input: &'a str,
    /// Input that is still being typed, in place of `input`. Only a run whose streams are echoed
    /// can have it.
    pub typing: Option<&'a Typing>,
    pub arguments: &'a [&'a str],
    /// The names and the contents of files to put in the folder that it runs in.
    pub files: &'a [(&'a str, &'a str)],
    /// The name of a file that the program may write in that folder. The run's `result` is read
    /// from it.
    pub result_file: Option<&'a str>,
    /// The size of the right output. Output is cut off at 16 MB, or at twice this where that is
    /// more.
    pub expected_bytes: usize,
    /// The CPU time at which it is stopped, where that is not its own limit.
    pub patience: Option<Duration>,
    /// Whether no other program may run at the same time.
    pub is_alone: bool,
    pub streams: Streams,
}

impl Task<'_> {
    /// The value for `expected_bytes` where the answer is not known. Twice this is the most that a
    /// case may have.
    pub const UNKNOWN_BYTES: usize = 32 << 20;
}

/// The program at the other end of a run's stdin and stdout.
#[derive(Clone)]
pub struct InteractorLaunch {
    pub launch: Launch,
    /// The exit status by which it accepts. After any other, the program is stopped.
    pub accepting_status: i32,
    /// Whether the meter passes each line on itself, to write a transcript. That is several times
    /// slower than letting the two talk directly.
    pub is_recorded: bool,
}

/// One of the two programs of a dialogue.
#[derive(Clone, Copy, PartialEq)]
pub enum Side {
    Program,
    Interactor,
}

/// A program and its interactor, once both have ended.
pub struct Dialogue {
    pub program: Run,
    pub interactor: Run,
    /// The one that ended, or was stopped, while the other still ran.
    pub first_to_end: Side,
}

/// What becomes of a run's stdout and stderr.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Streams {
    /// Both are kept. Of a long stderr, only the start and the end are.
    #[default]
    Kept,
    KeptWhole,
    /// Both are copied to the judge's own streams as they come.
    Echoed,
}

/// How a run came to its end.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Ending {
    Exited(i32),
    /// It crashed with this signal, or on Windows this code, which `system::crash` explains.
    Crashed(i32),
    /// Stopped for its memory or CPU time, which its usage then shows, or else by the wall clock.
    Stopped,
    /// Stopped for printing too much.
    Flooded,
    /// Stopped because it and its interactor were each waiting for the other.
    Deadlocked,
}

/// What a run's time is measured by.
#[derive(Clone, Copy, PartialEq)]
pub enum Clock {
    Cpu,
    /// Wall-clock time, on a system that gives no CPU time.
    Wall,
}

/// The time and the memory that a run has used.
#[derive(Clone, Copy, Default)]
pub struct Usage {
    /// The CPU time of all the program's processes together.
    pub time: Duration,
    /// The peak resident size of the program's largest process, where the system has told it.
    pub peak_bytes: Option<u64>,
}

impl Usage {
    /// The usage of two processes together.
    fn plus(self, other: Usage) -> Usage {
        Usage { time: self.time + other.time, ..self.most(other) }
    }

    /// The higher of two readings.
    pub fn most(self, other: Usage) -> Usage {
        Usage { time: self.time.max(other.time), peak_bytes: self.peak_bytes.max(other.peak_bytes) }
    }
}

/// What a run's `stdout` holds.
#[derive(Clone, Copy, PartialEq)]
pub enum StdoutKind {
    /// What the program printed.
    Output,
    /// The lines of the program and of its interactor, each after its side's mark.
    Transcript,
    /// Nothing, since the two talked directly.
    Unrecorded,
}

/// A run that is over.
#[derive(Clone)]
pub struct Run {
    pub start: Start,
    pub ending: Ending,
    pub usage: Usage,
    pub clock: Clock,
    /// Whether the program has read any of its input. Opening `/dev/stdin` anew does not count.
    pub has_read_stdin: bool,
    pub stdout: String,
    pub stdout_kind: StdoutKind,
    pub stderr: String,
    /// The text that the program has left in its task's `result_file`.
    pub result: String,
}

impl Run {
    /// A run of which nothing is known but that it was stopped.
    const STOPPED: Run = Run {
        start: Start::Ordinary,
        ending: Ending::Stopped,
        usage: Usage { time: Duration::ZERO, peak_bytes: None },
        clock: Clock::Cpu,
        has_read_stdin: true,
        stdout: String::new(),
        stdout_kind: StdoutKind::Output,
        stderr: String::new(),
        result: String::new(),
    };

    pub fn has_succeeded(&self) -> bool {
        self.ending == Ending::Exited(0)
    }

    pub fn crash_kind(&self) -> Option<CrashKind> {
        let Ending::Crashed(code) = self.ending else { return None };
        Some(system::crash(code).kind)
    }
}
