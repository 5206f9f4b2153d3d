//! A *host* is a runtime that stays started, and runs one program again and again. This is the meter's
//! end of one.
//!
//! A host gets the paths of the three stream files as its last arguments, and prints `ready`. For each
//! run it reads one line, in which every argument of that run is followed by a tab. When the program has
//! ended it prints one line: the exit status, the microseconds taken, and the peak bytes or 0.

use super::scratch_files::{ERROR_FILE, INPUT_FILE, OUTPUT_FILE};
use super::system::{self, ProcessTree};
use super::{Ending, Launch, Run, Start, Usage, TICK};
use std::io::{self, BufRead, BufReader, Write};
use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdin, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

const LONGEST_START: Duration = Duration::from_secs(5);

/// A host's process. Dropping it ends all that the host has started.
pub struct Host {
    /// The folder that the host runs the program in.
    pub folder: PathBuf,
    scratch: PathBuf,
    orders: ChildStdin,
    replies: Receiver<String>,
    tree: ProcessTree,
    process: Option<Child>,
    /// The extra time that the first run may take, since it loads what later ones find ready.
    grace: Duration,
}

impl Host {
    /// Starts a host, and waits until it is ready. `command` lacks only the streams, and `folder`
    /// is where it runs, inside `scratch`.
    pub fn start(
        mut command: Command,
        launch: &Launch,
        scratch: &Path,
        folder: &Path,
    ) -> io::Result<Host> {
        command.args([INPUT_FILE, OUTPUT_FILE, ERROR_FILE].map(|name| Path::new("..").join(name)));
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
        let started = Instant::now();
        let (tree, mut process) = ProcessTree::start(&mut command, launch.stack_megabytes << 20)?;
        let lines = BufReader::new(process.stdout.take().expect("stdout is piped")).lines();
        let (sender, replies) = mpsc::channel();
        thread::spawn(move || lines.map_while(Result::ok).try_for_each(|line| sender.send(line)));
        let mut host = Host {
            folder: folder.into(),
            scratch: scratch.into(),
            orders: process.stdin.take().expect("stdin is piped"),
            replies,
            tree,
            process: Some(process),
            grace: Duration::ZERO,
        };
        if host.next_reply(launch, LONGEST_START).as_deref() != Some("ready") {
            return Err(io::Error::other("its host does not start"));
        }
        host.grace = 2 * started.elapsed();
        Ok(host)
    }

    /// Has the host run the program once. Returns `None` unless the program ends by itself, soon
    /// and within its limits, and the host is then of no more use.
    pub fn run(&mut self, launch: &Launch) -> Option<Run> {
        let order: String = launch.arguments.iter().map(|word| format!("{word}\t")).collect();
        self.orders.write_all(format!("{order}\n").as_bytes()).ok()?;
        let patience = launch.wall_time + std::mem::take(&mut self.grace);
        let reply = self.next_reply(launch, patience)?;
        let numbers: Vec<u64> =
            reply.split(' ').map(|word| word.parse().ok()).collect::<Option<_>>()?;
        let [status, micros, peak_bytes] = numbers[..] else { return None };
        let usage = Usage {
            time: Duration::from_micros(micros),
            peak_bytes: NonZero::new(peak_bytes).map(u64::from),
        };
        (!self.has_flooded(launch)).then_some(Run {
            ending: Ending::Exited(status as i32),
            usage,
            start: Start::Warm,
            ..Run::STOPPED
        })
    }

    fn next_reply(&mut self, launch: &Launch, patience: Duration) -> Option<String> {
        let started = Instant::now();
        loop {
            match self.replies.recv_timeout(TICK) {
                Ok(line) => return Some(line),
                Err(RecvTimeoutError::Disconnected) => return None,
                Err(RecvTimeoutError::Timeout) => {}
            }
            if started.elapsed() > patience
                || system::is_interrupted()
                || self.has_flooded(launch)
                || self.tree.usage().peak_bytes > Some(launch.stop_at.megabytes << 20)
            {
                return None;
            }
        }
    }

    fn has_flooded(&self, launch: &Launch) -> bool {
        [OUTPUT_FILE, ERROR_FILE].iter().any(|name| {
            self.scratch.join(name).metadata().is_ok_and(|about| about.len() > launch.output_bytes)
        })
    }
}

impl Drop for Host {
    fn drop(&mut self) {
        self.tree.kill();
        let _ = self.process.take().map(system::wait);
        self.tree.bury();
    }
}
