//! Runs a command under limits and measures it.
//!
//! The judge starts no program itself. It asks the *meter*, a second copy of its own binary that
//! lives for the whole run. A child inherits its parent's peak memory, so the parent has to stay
//! small. And since the meter notices when the judge is gone, it can clean up however that came.

mod meter;
#[allow(unsafe_code)]
mod system;
mod wire;

pub use meter::serve;
pub use system::signal_in_words;

use crate::error::{bail, Context, Result};
use crate::limits::Limits;
use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdout, Command, Stdio};
use std::time::Duration;

pub const METER_ARGUMENT: &str = "--run-as-meter";

// The program's input and output pass through these files of the meter's scratch folder.
const INPUT_FILE: &str = "input";
const OUTPUT_FILE: &str = "output";

pub struct Job {
    pub command: Vec<OsString>,
    pub folder: Option<PathBuf>,
    pub limits: Limits,
    pub output_bytes: u64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Ending {
    Exited(i32),
    Signalled(i32),
    /// Stopped for its memory or CPU time, which its usage then shows, or else by the wall clock.
    Stopped,
    /// Stopped for printing too much.
    Flooded,
}

#[derive(Clone, Copy, Default)]
pub struct Usage {
    /// CPU time of all the program's processes; wall time on Windows.
    pub time: Duration,
    /// Peak resident size of the largest of them; unknown on Windows.
    pub peak_bytes: Option<u64>,
}

impl Usage {
    /// The usage of two processes together.
    fn plus(self, other: Usage) -> Usage {
        Usage { time: self.time + other.time, ..self.most(other) }
    }

    /// The higher of two readings.
    fn most(self, other: Usage) -> Usage {
        Usage { time: self.time.max(other.time), peak_bytes: self.peak_bytes.max(other.peak_bytes) }
    }
}

pub struct Run {
    pub ending: Ending,
    pub usage: Usage,
    pub stdout: String,
    /// Only its start and its end, where it is long.
    pub stderr: String,
}

pub struct Runner {
    meter: Child,
    replies: BufReader<ChildStdout>,
    scratch: PathBuf,
    folders: usize,
}

impl Runner {
    pub fn start() -> Result<Runner> {
        let start = || {
            let mut command = Command::new(std::env::current_exe()?);
            command.arg(METER_ARGUMENT).stdin(Stdio::piped()).stdout(Stdio::piped());
            let mut meter = system::spawn_meter(&mut command)?;
            let mut replies = BufReader::new(meter.stdout.take().expect("stdout is piped"));
            let scratch = wire::receive_path(&mut replies)?;
            io::Result::Ok(Runner { meter, replies, scratch, folders: 0 })
        };
        start().context("cannot start the meter")
    }

    /// An empty folder that lasts as long as the runner.
    pub fn new_folder(&mut self) -> Result<PathBuf> {
        self.folders += 1;
        let folder = self.scratch.join(self.folders.to_string());
        fs::create_dir(&folder).context(format!("cannot create {}", folder.display()))?;
        Ok(folder)
    }

    pub fn run(&mut self, job: &Job, input: &str) -> Result<Run> {
        // Input is a file, so a program that never reads it blocks nobody.
        recreate(&self.scratch.join(INPUT_FILE))
            .and_then(|mut file| file.write_all(input.as_bytes()))
            .context("cannot write the program's input")?;
        let requests = self.meter.stdin.as_mut().expect("stdin is piped");
        let reply =
            wire::send_job(requests, job).and_then(|()| wire::receive_run(&mut self.replies));
        let mut run = match reply.context("lost the meter")? {
            Ok(run) => run,
            Err(cause) => bail!("cannot run {}: {cause}", job.command[0].display()),
        };
        let output = File::open(self.scratch.join(OUTPUT_FILE)).and_then(|file| {
            // Of a flood, the start is enough to show.
            let wanted = if run.ending == Ending::Flooded { 1 << 16 } else { u64::MAX };
            let mut bytes = Vec::new();
            io::copy(&mut io::Read::take(file, wanted), &mut bytes).map(|_| bytes)
        });
        run.stdout = String::from_utf8_lossy(&output.context("cannot read the program's output")?)
            .into_owned();
        Ok(run)
    }
}

impl Drop for Runner {
    fn drop(&mut self) {
        system::forget_meter();
        // This closes the meter's input first, which tells it to clean up and leave.
        let _ = self.meter.wait();
    }
}

/// A new file in place of the old: truncating one makes some file systems wait for the disk.
fn recreate(path: &Path) -> io::Result<File> {
    let _ = fs::remove_file(path);
    File::create(path)
}
