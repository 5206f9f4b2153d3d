//! One running program, as its meter sees it: its start, its limits, and what it has used.

use super::system::{self, ProcessTree};
use super::{Clock, Ending, Launch, Run, Usage};
use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};
use std::process::{Child, Command};
use std::time::{Duration, Instant};

/// A wait for a core shows only once it is over, so the wall clock allows this much more.
const GRACE: Duration = Duration::from_millis(100);
/// Where stderr grows past this, all but its start is thrown away. That is no fault.
const MOST_ERROR_BYTES: u64 = 64 << 20;
const KEPT_ERROR_BYTES: u64 = 1 << 16;

/// What the system says of a program's first process once that has ended.
pub type Exit = io::Result<(Ending, Usage)>;

/// A launch's command in its own folder, with no streams yet and without this run's arguments.
pub fn command(launch: &Launch, folder: &Path) -> Command {
    let mut command = Command::new(&launch.command[0]);
    command.args(&launch.command[1..]);
    command.envs(system::TEMPORARY_VARIABLES.iter().map(|name| (name, folder)));
    command.envs(launch.environment.iter().filter_map(|pair| pair.split_once('=')));
    if !launch.is_in_users_folder {
        command.current_dir(folder);
    }
    command
}

fn size(file: &File) -> u64 {
    file.metadata().map_or(0, |about| about.len())
}

/// One run, as far as it has been seen.
pub struct Watch<'a> {
    launch: &'a Launch,
    pub tree: ProcessTree,
    /// The file whose size the launch's `output_bytes` bounds.
    output: File,
    errors: File,
    error_path: PathBuf,
    /// When the program started, or when its input was last seen to be still coming.
    started: Instant,
    /// Since when the launch's `wall_time` has been running.
    unexcused_since: Instant,
    /// How long the program has waited for a core.
    queued: Duration,
    seen: Usage,
    is_stopped: bool,
    /// How the program ended, and the wall time that it took.
    exit: Option<(Exit, Duration)>,
}

impl<'a> Watch<'a> {
    /// Starts a command that has its stdin and stdout. The caller waits for the child.
    pub fn start(
        mut command: Command,
        launch: &'a Launch,
        output: File,
        error_path: PathBuf,
    ) -> io::Result<(Watch<'a>, Child)> {
        let errors = File::options().append(true).open(&error_path)?;
        command.args(&launch.arguments).stderr(errors.try_clone()?);
        let started = Instant::now();
        let (tree, child) = system::start_patiently(|| {
            ProcessTree::start(&mut command, launch.stack_megabytes << 20)
        })?;
        let watch = Watch {
            launch,
            tree,
            output,
            errors,
            error_path,
            started,
            unexcused_since: started,
            queued: Duration::ZERO,
            seen: Usage::default(),
            is_stopped: false,
            exit: None,
        };
        Ok((watch, child))
    }

    pub fn note_exit(&mut self, exit: Exit) {
        self.exit = Some((exit, self.started.elapsed()));
    }

    pub fn has_exited(&self) -> bool {
        self.exit.is_some()
    }

    /// Counts none of the wall time so far, as for a program whose user is still typing.
    pub fn restart_clocks(&mut self) {
        self.started = Instant::now();
        self.unexcused_since = self.started;
    }

    /// Keeps the wall time so far from counting as idling.
    pub fn excuse_idling(&mut self) {
        self.unexcused_since = Instant::now();
    }

    pub fn is_stopped(&self) -> bool {
        self.is_stopped
    }

    /// Ends all of the program's processes. A program that has exited already keeps its own ending.
    pub fn stop(&mut self) {
        self.is_stopped |= !self.has_exited();
        self.tree.kill();
    }

    /// Looks at the program, and stops it if it is over a limit.
    pub fn enforce_limits(&mut self) {
        if self.is_over_a_limit() || self.is_stopped {
            self.stop();
        }
        if size(&self.errors) > MOST_ERROR_BYTES {
            // On Windows, a file that is open for appending cannot be cut.
            let reopened = File::options().write(true).open(&self.error_path);
            let _ = reopened.and_then(|file| file.set_len(KEPT_ERROR_BYTES));
        }
    }

    fn is_over_a_limit(&mut self) -> bool {
        self.seen = self.seen.most(self.tree.usage());
        let time = match self.clock() {
            Clock::Cpu => self.seen.time,
            Clock::Wall => self.started.elapsed(),
        };
        let limits = self.launch.stop_at;
        time > limits.time
            || self.seen.peak_bytes > Some(limits.megabytes << 20)
            || self.has_flooded()
            || self.has_idled_too_long()
    }

    fn clock(&self) -> Clock {
        if self.tree.has_cpu_time() {
            Clock::Cpu
        } else {
            Clock::Wall
        }
    }

    fn has_flooded(&self) -> bool {
        size(&self.output) > self.launch.output_bytes
    }

    fn has_idled_too_long(&mut self) -> bool {
        if self.unexcused_since.elapsed() > self.launch.wall_time + self.queued {
            self.queued = self.queued.max(self.tree.time_queued());
        }
        self.unexcused_since.elapsed() > self.launch.wall_time + self.queued + GRACE
    }

    /// Ends all that the program started, once it has exited itself, and returns the run.
    pub fn finish(mut self) -> io::Result<Run> {
        let of_others = self.tree.bury();
        let (exit, wall_time) = self.exit.take().expect("it has exited");
        let (ending, of_leader) = exit?;
        let mut usage = of_leader.plus(of_others).most(self.seen);
        let clock = self.clock();
        if clock == Clock::Wall {
            usage.time = wall_time;
        }
        let ending = if self.has_flooded() {
            Ending::Flooded
        } else if self.is_stopped {
            Ending::Stopped
        } else {
            ending
        };
        Ok(Run { ending, usage, clock, ..Run::STOPPED })
    }
}
