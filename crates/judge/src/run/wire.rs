//! The messages between the judge and a meter. Each is a row of numbers and words, which are read
//! in the order in which they were written.

use super::{system, Clock, Ending, Launch, Run, Start, Usage};
use crate::base::error::Error;
use crate::base::limits::Limits;
use std::ffi::{OsStr, OsString};
use std::io::{Read, Result, Write};
use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::time::Duration;

/// Or why the meter could not do it.
pub type Response<T> = std::result::Result<T, String>;

/// What a meter is told to run.
pub struct Order {
    pub launch: Launch,
    /// The folder that is the program's own.
    pub folder: PathBuf,
}

// The kinds of ending.
const EXITED: u64 = 0;
const CRASHED: u64 = 1;
const STOPPED: u64 = 2;
const FLOODED: u64 = 3;

pub fn send_folder(to: &mut impl Write, folder: std::result::Result<&Path, &Error>) -> Result<()> {
    match folder {
        Ok(path) => Message::reply().word(path.as_os_str()).send(to),
        Err(Error(cause)) => Message::refusal(cause).send(to),
    }
}

pub fn receive_folder(from: &mut impl Read) -> Result<Response<PathBuf>> {
    Reader(from).reply(|reader| Ok(reader.word()?.into()))
}

pub fn send_order(to: &mut impl Write, launch: &Launch, folder: &Path) -> Result<()> {
    Message::default()
        .words(&launch.command)
        .words(&launch.arguments)
        .flag(launch.start == Start::Warm)
        .words(&launch.environment)
        .flag(launch.is_in_users_folder)
        .flag(launch.may_be_called_off)
        .flag(launch.is_input_typed)
        .time(launch.stop_at.time)
        .number(launch.stop_at.megabytes)
        .time(launch.wall_time)
        .number(launch.stack_megabytes)
        .number(launch.output_bytes)
        .word(folder.as_os_str())
        .send(to)
}

pub fn receive_order(from: &mut impl Read) -> Result<Order> {
    let mut reader = Reader(from);
    let launch = Launch {
        command: reader.list(Reader::word)?,
        arguments: reader.list(Reader::text)?,
        start: reader.start()?,
        environment: reader.list(Reader::text)?,
        is_in_users_folder: reader.flag()?,
        may_be_called_off: reader.flag()?,
        is_input_typed: reader.flag()?,
        stop_at: Limits { time: reader.time()?, megabytes: reader.number()? },
        wall_time: reader.time()?,
        stack_megabytes: reader.number()?,
        output_bytes: reader.number()?,
    };
    Ok(Order { launch, folder: reader.word()?.into() })
}

/// The streams stay behind, in their files.
pub fn send_run(to: &mut impl Write, reply: &Response<Run>) -> Result<()> {
    let run = match reply {
        Ok(run) => run,
        Err(cause) => return Message::refusal(cause).send(to),
    };
    Message::reply()
        .flag(run.start == Start::Warm)
        .ending(run.ending)
        .time(run.usage.time)
        .number(run.usage.peak_bytes.unwrap_or(0))
        .flag(run.clock == Clock::Cpu)
        .flag(run.has_read_stdin)
        .send(to)
}

pub fn receive_run(from: &mut impl Read) -> Result<Response<Run>> {
    Reader(from).reply(|reader| {
        Ok(Run {
            start: reader.start()?,
            ending: reader.ending()?,
            usage: Usage {
                time: reader.time()?,
                peak_bytes: NonZero::new(reader.number()?).map(u64::from),
            },
            clock: if reader.flag()? { Clock::Cpu } else { Clock::Wall },
            has_read_stdin: reader.flag()?,
            stdout: String::new(),
            stderr: String::new(),
        })
    })
}

#[derive(Default)]
struct Message(Vec<u8>);

impl Message {
    fn reply() -> Message {
        Message::default().flag(true)
    }

    fn refusal(cause: &str) -> Message {
        Message::default().flag(false).word(cause.as_ref())
    }

    fn number(mut self, number: u64) -> Message {
        self.0.extend(number.to_le_bytes());
        self
    }

    fn flag(self, flag: bool) -> Message {
        self.number(flag.into())
    }

    fn time(self, time: Duration) -> Message {
        self.number(time.as_micros() as u64)
    }

    fn word(self, word: &OsStr) -> Message {
        let mut message = self.number(word.len() as u64);
        message.0.extend(word.as_encoded_bytes());
        message
    }

    fn words(self, words: &[impl AsRef<OsStr>]) -> Message {
        words.iter().map(AsRef::as_ref).fold(self.number(words.len() as u64), Message::word)
    }

    fn ending(self, ending: Ending) -> Message {
        match ending {
            Ending::Exited(code) => self.number(EXITED).number(code as u64),
            Ending::Crashed(code) => self.number(CRASHED).number(code as u64),
            Ending::Stopped => self.number(STOPPED),
            Ending::Flooded => self.number(FLOODED),
        }
    }

    fn send(self, to: &mut impl Write) -> Result<()> {
        to.write_all(&self.0)?;
        to.flush()
    }
}

struct Reader<R>(R);

impl<R: Read> Reader<R> {
    fn reply<T>(&mut self, content: impl FnOnce(&mut Self) -> Result<T>) -> Result<Response<T>> {
        Ok(if self.flag()? { Ok(content(self)?) } else { Err(self.text()?) })
    }

    fn number(&mut self) -> Result<u64> {
        let mut bytes = [0; size_of::<u64>()];
        self.0.read_exact(&mut bytes)?;
        Ok(u64::from_le_bytes(bytes))
    }

    fn flag(&mut self) -> Result<bool> {
        Ok(self.number()? != 0)
    }

    fn time(&mut self) -> Result<Duration> {
        self.number().map(Duration::from_micros)
    }

    fn word(&mut self) -> Result<OsString> {
        let mut bytes = vec![0; self.number()? as usize];
        self.0.read_exact(&mut bytes)?;
        Ok(system::os_string(bytes))
    }

    fn text(&mut self) -> Result<String> {
        Ok(self.word()?.to_string_lossy().into_owned())
    }

    fn list<T>(&mut self, item: fn(&mut Self) -> Result<T>) -> Result<Vec<T>> {
        (0..self.number()?).map(|_| item(self)).collect()
    }

    fn start(&mut self) -> Result<Start> {
        Ok(if self.flag()? { Start::Warm } else { Start::Ordinary })
    }

    fn ending(&mut self) -> Result<Ending> {
        Ok(match self.number()? {
            EXITED => Ending::Exited(self.number()? as i32),
            CRASHED => Ending::Crashed(self.number()? as i32),
            STOPPED => Ending::Stopped,
            _ => Ending::Flooded,
        })
    }
}
