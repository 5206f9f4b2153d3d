//! The judge's end of one meter, and the files through which a program's streams pass.

use super::scratch_files::{ERROR_FILE, INPUT_FILE, OUTPUT_FILE};
use super::scratch_files::{INTERACTOR_ERROR_FILE, INTERACTOR_FOLDER};
use super::typing::POLL;
use super::wire::{self, Response};
use super::{
    system, Dialogue, Ending, InteractorLaunch, Launch, Run, StdoutKind, Streams, Task,
    METER_ARGUMENT,
};
use crate::base::error::{Context, Error, Result};
use crate::base::text::{lossy, with_unix_line_ends, MOST_TEXT_BYTES};
use std::fs::{self, File};
use std::io::{self, BufReader, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdout, Command, Stdio};
use std::thread;

/// How much of a flood of output is kept, which is enough to show.
const KEPT_FLOOD_BYTES: u64 = 1 << 16;
const KEPT_ERROR_BYTES: u64 = 1 << 15;
/// A write of this many bytes needs a new block of the disk.
const BLOCK_BYTES: usize = 4096;

/// The judge's end of one meter.
pub struct Runner {
    meter: Child,
    replies: BufReader<ChildStdout>,
    /// The meter's temporary folder. The meter removes it, however the judge ends.
    pub scratch: PathBuf,
    /// Counts the folders that could not be emptied.
    soiled: usize,
}

impl Runner {
    /// Starts a meter whose programs do not inherit these environment variables.
    pub fn start(ignored_variables: &[&str]) -> Result<Runner> {
        let starting = "cannot start the meter";
        let mut meter = spawn_meter(ignored_variables).context(starting)?;
        let mut replies = BufReader::new(meter.stdout.take().expect("stdout is piped"));
        let scratch = wire::receive_folder(&mut replies).context(starting)?.map_err(Error)?;
        Ok(Runner { meter, replies, scratch, soiled: 0 })
    }

    pub fn run(&mut self, launch: &Launch, task: Task) -> Result<Run> {
        let mut stage = self.set_up(task).context(self.writing())?;
        let mut run = self.ask(launch, None, task, &mut stage, wire::receive_run)?;
        self.read_back(&mut run, task, stage)?;
        Ok(run)
    }

    /// Runs a program with an interactor. Each has a task, for its own files.
    pub fn talk(
        &mut self,
        launch: &Launch,
        task: Task,
        interactor: &InteractorLaunch,
        interactors_task: Task,
    ) -> Result<Dialogue> {
        let mut stage = self.set_up(task).context(self.writing())?;
        let mut errors = self.set_up_interactor(interactors_task).context(self.writing())?;
        let mut dialogue =
            self.ask(launch, Some(interactor), task, &mut stage, wire::receive_dialogue)?;
        self.read_back(&mut dialogue.program, task, stage)?;
        dialogue.program.stdout_kind =
            if interactor.is_recorded { StdoutKind::Transcript } else { StdoutKind::Unrecorded };
        dialogue.interactor.stderr = read_errors(&mut errors, interactors_task)?;
        dialogue.interactor.result =
            read_result(&self.scratch.join(INTERACTOR_FOLDER), interactors_task)?;
        Ok(dialogue)
    }

    fn writing(&self) -> String {
        format!("cannot write in the temporary folder {}", self.scratch.display())
    }

    /// Sends an order, and waits for the reply, which `receive` reads.
    fn ask<T: Send>(
        &mut self,
        launch: &Launch,
        interactor: Option<&InteractorLaunch>,
        task: Task,
        stage: &mut Stage,
        receive: fn(&mut BufReader<ChildStdout>) -> io::Result<Response<T>>,
    ) -> Result<T> {
        let orders = self.meter.stdin.as_mut().expect("stdin is piped");
        wire::send_order(orders, launch, &stage.folder, interactor).context("lost the meter")?;
        let reply = match task.streams {
            Streams::Echoed => polling(
                || receive(&mut self.replies),
                || {
                    echo(&mut stage.output, &mut stage.errors);
                    task.typing.map_or(Ok(()), |typing| typing.send(&self.scratch))
                },
            ),
            Streams::Kept | Streams::KeptWhole => receive(&mut self.replies),
        };
        let program = launch.command[0].display();
        reply.context("lost the meter")?.context(format!("cannot run {program}"))
    }

    /// Fills in a run's output, stderr and result from their files.
    fn read_back(&self, run: &mut Run, task: Task, mut stage: Stage) -> Result<()> {
        let most = if run.ending == Ending::Flooded { KEPT_FLOOD_BYTES } else { u64::MAX };
        let output =
            both_ends(&mut stage.output, most).context("cannot read the program's output")?;
        run.stdout = with_unix_line_ends(lossy(output));
        run.stderr = read_errors(&mut stage.errors, task)?;
        run.result = read_result(&stage.folder, task)?;
        // Where the disk is full, the program's own writes may have failed unseen.
        stage.output.write_all(&[0; BLOCK_BYTES]).context(self.writing())
    }

    /// Prepares the interactor's folder, and returns the file for its stderr.
    fn set_up_interactor(&self, task: Task) -> io::Result<File> {
        let folder = self.scratch.join(INTERACTOR_FOLDER);
        fs::create_dir_all(&folder)?;
        clear(&folder)?;
        write_files(&folder, task)?;
        recreate(&self.scratch.join(INTERACTOR_ERROR_FILE))
    }

    fn set_up(&mut self, task: Task) -> io::Result<Stage> {
        let folder = self.empty_folder()?;
        write_files(&folder, task)?;
        recreate(&self.scratch.join(INPUT_FILE))?.write_all(task.input.as_bytes())?;
        let output = recreate(&self.scratch.join(OUTPUT_FILE))?;
        // Most programs write none, and a new file is a good part of a small run's cost.
        let mut errors = open_to_append(&self.scratch.join(ERROR_FILE))?;
        if errors.metadata()?.len() > 0 {
            drop(errors);
            errors = recreate(&self.scratch.join(ERROR_FILE))?;
        }
        Ok(Stage { folder, output, errors })
    }

    /// An empty folder for the next run. That is the last one again, unless a program has left
    /// something in it that resists removal.
    fn empty_folder(&mut self) -> io::Result<PathBuf> {
        if clear(&self.folder()).is_err() {
            let _ = fs::remove_dir_all(self.folder());
            self.soiled += 1;
            fs::create_dir(self.folder())?;
        }
        Ok(self.folder())
    }

    fn folder(&self) -> PathBuf {
        self.scratch.join(format!("run-{}", self.soiled))
    }
}

fn write_files(folder: &Path, task: Task) -> io::Result<()> {
    for (name, content) in task.files {
        let file = folder.join(name);
        fs::create_dir_all(file.parent().unwrap_or(folder))?;
        fs::write(file, content)?;
    }
    Ok(())
}

fn read_errors(file: &mut File, task: Task) -> Result<String> {
    let most = if task.streams == Streams::KeptWhole { u64::MAX } else { KEPT_ERROR_BYTES };
    let errors = both_ends(file, most).context("cannot read the program's stderr")?;
    Ok(with_unix_line_ends(system::message_from(errors)))
}

/// Reads the task's result file. The text is empty if the task names none, or the program has left
/// none.
fn read_result(folder: &Path, task: Task) -> Result<String> {
    let path = task.result_file.map(|name| folder.join(name));
    let Some(path) = path.filter(|path| path.is_file()) else { return Ok(String::new()) };
    let bytes = File::open(&path).and_then(|mut file| both_ends(&mut file, MOST_TEXT_BYTES));
    Ok(with_unix_line_ends(lossy(bytes.context(format!("cannot read {}", path.display()))?)))
}

fn clear(folder: &Path) -> io::Result<()> {
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        if entry.file_type()?.is_dir() {
            fs::remove_dir_all(entry.path())?;
        } else {
            fs::remove_file(entry.path())?;
        }
    }
    Ok(())
}

/// The folder that a program runs in, and the files for its stdout and stderr.
struct Stage {
    folder: PathBuf,
    output: File,
    errors: File,
}

fn spawn_meter(ignored_variables: &[&str]) -> io::Result<Child> {
    let mut command = Command::new(std::env::current_exe()?);
    command.arg(METER_ARGUMENT).stdin(Stdio::piped()).stdout(Stdio::piped());
    for name in ignored_variables {
        command.env_remove(name);
    }
    system::start_patiently(|| system::spawn_meter(&mut command))
}

impl Drop for Runner {
    fn drop(&mut self) {
        system::forget_meter(&self.meter);
        // This closes the meter's input first, which tells it to clean up and leave.
        let _ = self.meter.wait();
    }
}

/// Creates a new file in place of the old one, since truncating makes some file systems wait for
/// the disk.
fn recreate(path: &Path) -> io::Result<File> {
    let _ = fs::remove_file(path);
    open_to_append(path)
}

fn open_to_append(path: &Path) -> io::Result<File> {
    File::options().read(true).append(true).create(true).open(path)
}

/// Calls `poll` now and then while `work` is done, and once more after that.
fn polling<T: Send>(
    work: impl FnOnce() -> io::Result<T> + Send,
    mut poll: impl FnMut() -> io::Result<()>,
) -> io::Result<T> {
    thread::scope(|scope| {
        let work = scope.spawn(work);
        let mut polled = Ok(());
        while !work.is_finished() {
            polled = polled.and(poll());
            thread::sleep(POLL);
        }
        polled.and(poll())?;
        work.join().expect("asking does not panic")
    })
}

/// Copies what is new in the two files to the judge's own streams, whether or not anyone reads them.
fn echo(output: &mut File, errors: &mut File) {
    let _ = io::copy(errors, &mut io::stderr());
    let _ = io::copy(output, &mut io::stdout()).and_then(|_| io::stdout().flush());
}

/// Reads a file, or only its two ends if it has more than `most` bytes. A compiler's first error is
/// at the start, and a crash's at either end.
fn both_ends(file: &mut File, most: u64) -> io::Result<Vec<u8>> {
    let size = file.metadata()?.len();
    let mut bytes = Vec::new();
    if size > 0 {
        file.rewind()?;
        if size > most {
            file.take(most / 2).read_to_end(&mut bytes)?;
            bytes.extend(b"\n...\n");
            file.seek(SeekFrom::Start(size - most / 2))?;
        }
        file.read_to_end(&mut bytes)?;
    }
    Ok(bytes)
}
