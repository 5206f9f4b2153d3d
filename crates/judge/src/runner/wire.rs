//! The messages between the judge and its meter: numbers, and bytes with their length before them.

use super::{system, Ending, Job, Run, Usage};
use crate::limits::Limits;
use std::ffi::{OsStr, OsString};
use std::io::{Read, Result, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

/// A run without its stdout, or why the command could not be started.
pub type Reply = std::result::Result<Run, String>;

const NOT_STARTED: u64 = 0;
const EXITED: u64 = 1;
const SIGNALLED: u64 = 2;
const STOPPED: u64 = 3;
const FLOODED: u64 = 4;

pub fn send_path(to: &mut impl Write, path: &Path) -> Result<()> {
    send(to, &[], &[path.as_os_str()])
}

pub fn receive_path(from: &mut impl Read) -> Result<PathBuf> {
    word(from).map(PathBuf::from)
}

pub fn send_job(to: &mut impl Write, job: &Job) -> Result<()> {
    let Limits { time, megabytes } = job.limits;
    let mut words = vec![job.folder.as_deref().unwrap_or(Path::new("")).as_os_str()];
    words.extend(job.command.iter().map(OsString::as_os_str));
    let numbers = [time.as_micros() as u64, megabytes, job.output_bytes, job.command.len() as u64];
    send(to, &numbers, &words)
}

pub fn receive_job(from: &mut impl Read) -> Result<Job> {
    let [micros, megabytes, output_bytes, words] = numbers(from)?;
    Ok(Job {
        limits: Limits { time: Duration::from_micros(micros), megabytes },
        output_bytes,
        folder: Some(receive_path(from)?).filter(|folder| folder != Path::new("")),
        command: (0..words).map(|_| word(from)).collect::<Result<_>>()?,
    })
}

pub fn send_run(to: &mut impl Write, reply: &Reply) -> Result<()> {
    let run = match reply {
        Ok(run) => run,
        Err(cause) => return send(to, &[NOT_STARTED, 0, 0, 0], &[cause.as_ref()]),
    };
    let (kind, detail) = match run.ending {
        Ending::Exited(code) => (EXITED, code as u64),
        Ending::Signalled(signal) => (SIGNALLED, signal as u64),
        Ending::Stopped => (STOPPED, 0),
        Ending::Flooded => (FLOODED, 0),
    };
    let Usage { time, peak_bytes } = run.usage;
    send(
        to,
        &[kind, detail, time.as_micros() as u64, peak_bytes.unwrap_or(0)],
        &[run.stderr.as_ref()],
    )
}

pub fn receive_run(from: &mut impl Read) -> Result<Reply> {
    let [kind, detail, micros, peak] = numbers(from)?;
    let text = word(from)?.to_string_lossy().into_owned();
    let ending = match kind {
        EXITED => Ending::Exited(detail as i32),
        SIGNALLED => Ending::Signalled(detail as i32),
        STOPPED => Ending::Stopped,
        FLOODED => Ending::Flooded,
        _ => return Ok(Err(text)),
    };
    let usage =
        Usage { time: Duration::from_micros(micros), peak_bytes: (peak > 0).then_some(peak) };
    Ok(Ok(Run { ending, usage, stdout: String::new(), stderr: text }))
}

fn send(to: &mut impl Write, numbers: &[u64], words: &[&OsStr]) -> Result<()> {
    let mut message: Vec<u8> = numbers.iter().flat_map(|number| number.to_le_bytes()).collect();
    for word in words {
        message.extend((word.len() as u64).to_le_bytes());
        message.extend(word.as_encoded_bytes());
    }
    to.write_all(&message)?;
    to.flush()
}

fn numbers<const N: usize>(from: &mut impl Read) -> Result<[u64; N]> {
    let mut bytes = [[0; 8]; N];
    from.read_exact(bytes.as_flattened_mut())?;
    Ok(bytes.map(u64::from_le_bytes))
}

fn word(from: &mut impl Read) -> Result<OsString> {
    let [length] = numbers(from)?;
    let mut bytes = Vec::new();
    from.take(length).read_to_end(&mut bytes)?;
    Ok(system::os_string(bytes))
}
