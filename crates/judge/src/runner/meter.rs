//! The meter process: it starts each program, watches it, and ends all that the program started.

use super::{recreate, system, wire, Ending, Job, Run, Usage, INPUT_FILE, OUTPUT_FILE};
use crate::error::{Context, Result};
use crate::scratch::Scratch;
use std::fs::File;
use std::io::{self, ErrorKind, Read};
use std::path::Path;
use std::process::{Command, Stdio};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Sender};
use std::thread;
use std::time::{Duration, Instant};

/// How often a running program's memory and CPU time are looked at.
const TICK: Duration = Duration::from_millis(10);

static JUDGE_IS_GONE: AtomicBool = AtomicBool::new(false);

/// Runs the jobs that arrive on stdin until it closes.
pub fn serve() -> Result<()> {
    system::become_meter();
    let scratch = Scratch::new()?;
    let (sender, jobs) = mpsc::channel();
    thread::spawn(move || {
        while let Ok(job) = wire::receive_job(&mut io::stdin()) {
            let _ = sender.send(job);
        }
        JUDGE_IS_GONE.store(true, Ordering::Relaxed);
    });
    wire::send_path(&mut io::stdout(), scratch.path()).context("lost the judge")?;
    for job in jobs {
        let reply = run(&job, scratch.path()).map_err(|error| match error.kind() {
            ErrorKind::NotFound => "it is not installed, or not on PATH".to_string(),
            _ => error.to_string(),
        });
        if wire::send_run(&mut io::stdout(), &reply).is_err() {
            break;
        }
    }
    Ok(())
}

enum Event {
    Exited(io::Result<(Ending, Usage)>),
    /// The bytes of stdout, which stop at one past the limit.
    Stdout(io::Result<u64>),
    Stderr(String),
}

fn run(job: &Job, scratch: &Path) -> io::Result<Run> {
    let mut output = recreate(&scratch.join(OUTPUT_FILE))?;
    let mut command = Command::new(&job.command[0]);
    command
        .args(&job.command[1..])
        .env("TMPDIR", scratch)
        // Printing a backtrace can take over 32 MB, which would turn a panic into an MLE.
        .env_remove("RUST_BACKTRACE")
        .stdin(File::open(scratch.join(INPUT_FILE))?)
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    if let Some(folder) = &job.folder {
        command.current_dir(folder);
    }
    let started = Instant::now();
    let mut child = system::spawn_program(&mut command, job.limits.stack_megabytes() << 20)?;
    let mut family = system::Family::of(&child);

    let (sender, events) = mpsc::channel();
    let mut stdout = child.stdout.take().expect("stdout is piped").take(job.output_bytes + 1);
    let stderr = child.stderr.take().expect("stderr is piped");
    report(&sender, move || Event::Stdout(io::copy(&mut stdout, &mut output)));
    report(&sender, move || Event::Stderr(both_ends(stderr)));
    report(&sender, move || Event::Exited(system::wait(child)));

    let (mut exit, mut printed, mut stderr, mut cut) = (None, None, None, None);
    let mut seen = Usage::default();
    while exit.is_none() || printed.is_none() || stderr.is_none() {
        let is_late =
            started.elapsed() > job.limits.wall_time() || JUDGE_IS_GONE.load(Ordering::Relaxed);
        match events.recv_timeout(TICK) {
            Ok(Event::Exited(result)) => exit = Some((result, family.bury())),
            Ok(Event::Stdout(bytes)) => printed = Some(bytes),
            Ok(Event::Stderr(text)) => stderr = Some(text),
            // Outside Linux, a process that left the group can keep the pipes open for ever.
            Err(_) if exit.is_some() && is_late => break,
            Err(_) if exit.is_none() => seen = seen.most(family.usage()),
            Err(_) => {}
        }
        let has_flooded = matches!(printed, Some(Ok(bytes)) if bytes > job.output_bytes);
        let is_over = seen.peak_bytes > Some(job.limits.bytes())
            || seen.time > job.limits.time
            || (is_late && exit.is_none());
        cut = cut.or(has_flooded.then_some(Ending::Flooded)).or(is_over.then_some(Ending::Stopped));
        if cut.is_some() && exit.is_none() {
            family.kill();
        }
    }

    printed.transpose()?;
    let (result, of_orphans) = exit.expect("the loop ends only after the exit");
    let (ending, usage) = result?;
    Ok(Run {
        ending: cut.unwrap_or(ending),
        usage: usage.plus(of_orphans).most(seen),
        stdout: String::new(),
        stderr: stderr.unwrap_or_default(),
    })
}

/// Does blocking work on a thread of its own, and sends the result.
fn report(sender: &Sender<Event>, work: impl FnOnce() -> Event + Send + 'static) {
    let sender = sender.clone();
    thread::spawn(move || drop(sender.send(work())));
}

/// Drains a stream. A compiler's first error is at its start, and a crash's cause at either end.
fn both_ends(mut stream: impl Read) -> String {
    const KEPT: usize = 8 << 10;
    let (mut kept, mut chunk, mut has_gap) = (Vec::new(), Vec::new(), false);
    while matches!(stream.by_ref().take(KEPT as u64).read_to_end(&mut chunk), Ok(1..)) {
        kept.append(&mut chunk);
        if kept.len() > 2 * KEPT {
            kept.drain(KEPT..kept.len() - KEPT);
            has_gap = true;
        }
    }
    if has_gap {
        kept.splice(KEPT..KEPT, *b"\n...\n");
    }
    String::from_utf8_lossy(&kept).into_owned()
}
