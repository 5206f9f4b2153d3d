//! The messages between the judge and a meter. Each is a row of numbers and words, which are read
//! in the order in which they were written.

use super::{system, Clock, Dialogue, Ending, InteractorLaunch, Launch, Run, Side, Start, Usage};
use crate::base::error::Error;
use crate::base::limits::Limits;
use std::ffi::{OsStr, OsString};
use std::io::{Read, Result, Write};
use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::time::Duration;

/// What a meter was asked for, or else the reason why it could not do that.
pub type Response<T> = std::result::Result<T, String>;

/// What a meter is told to run.
pub struct Order {
    pub launch: Launch,
    /// The folder that is the program's own.
    pub folder: PathBuf,
    pub interactor: Option<InteractorLaunch>,
}

// The kinds of ending.
const EXITED: u64 = 0;
const CRASHED: u64 = 1;
const STOPPED: u64 = 2;
const FLOODED: u64 = 3;
const DEADLOCKED: u64 = 4;

pub fn send_folder(to: &mut impl Write, folder: std::result::Result<&Path, &Error>) -> Result<()> {
    match folder {
        Ok(path) => Message::reply().word(path.as_os_str()).send(to),
        Err(Error(cause)) => Message::refusal(cause).send(to),
    }
}

pub fn receive_folder(from: &mut impl Read) -> Result<Response<PathBuf>> {
    Reader(from).reply(|reader| Ok(reader.word()?.into()))
}

pub fn send_order(
    to: &mut impl Write,
    launch: &Launch,
    folder: &Path,
    interactor: Option<&InteractorLaunch>,
) -> Result<()> {
    Message::default().launch(launch).word(folder.as_os_str()).interactor(interactor).send(to)
}

pub fn receive_order(from: &mut impl Read) -> Result<Order> {
    let mut reader = Reader(from);
    Ok(Order {
        launch: reader.launch()?,
        folder: reader.word()?.into(),
        interactor: reader.interactor()?,
    })
}

pub fn send_run(to: &mut impl Write, reply: &Response<Run>) -> Result<()> {
    match reply {
        Ok(run) => Message::reply().run(run).send(to),
        Err(cause) => Message::refusal(cause).send(to),
    }
}

pub fn receive_run(from: &mut impl Read) -> Result<Response<Run>> {
    Reader(from).reply(Reader::run)
}

pub fn send_dialogue(to: &mut impl Write, reply: &Response<Dialogue>) -> Result<()> {
    match reply {
        Ok(Dialogue { program, interactor, first_to_end }) => Message::reply()
            .run(program)
            .run(interactor)
            .flag(*first_to_end == Side::Program)
            .send(to),
        Err(cause) => Message::refusal(cause).send(to),
    }
}

pub fn receive_dialogue(from: &mut impl Read) -> Result<Response<Dialogue>> {
    Reader(from).reply(|reader| {
        Ok(Dialogue {
            program: reader.run()?,
            interactor: reader.run()?,
            first_to_end: if reader.flag()? { Side::Program } else { Side::Interactor },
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
            Ending::Deadlocked => self.number(DEADLOCKED),
        }
    }

    fn launch(self, launch: &Launch) -> Message {
        self.words(&launch.command)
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
    }

    fn interactor(self, interactor: Option<&InteractorLaunch>) -> Message {
        let Some(interactor) = interactor else { return self.flag(false) };
        self.flag(true)
            .launch(&interactor.launch)
            .number(interactor.accepting_status as u64)
            .flag(interactor.is_recorded)
    }

    /// Adds a run to the message. Its streams are not sent, but stay in their files.
    fn run(self, run: &Run) -> Message {
        self.flag(run.start == Start::Warm)
            .ending(run.ending)
            .time(run.usage.time)
            .number(run.usage.peak_bytes.unwrap_or(0))
            .flag(run.clock == Clock::Cpu)
            .flag(run.has_read_stdin)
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
            FLOODED => Ending::Flooded,
            _ => Ending::Deadlocked,
        })
    }

    fn launch(&mut self) -> Result<Launch> {
        Ok(Launch {
            command: self.list(Reader::word)?,
            arguments: self.list(Reader::text)?,
            start: self.start()?,
            environment: self.list(Reader::text)?,
            is_in_users_folder: self.flag()?,
            may_be_called_off: self.flag()?,
            is_input_typed: self.flag()?,
            stop_at: Limits { time: self.time()?, megabytes: self.number()? },
            wall_time: self.time()?,
            stack_megabytes: self.number()?,
            output_bytes: self.number()?,
        })
    }

    fn interactor(&mut self) -> Result<Option<InteractorLaunch>> {
        if !self.flag()? {
            return Ok(None);
        }
        Ok(Some(InteractorLaunch {
            launch: self.launch()?,
            accepting_status: self.number()? as i32,
            is_recorded: self.flag()?,
        }))
    }

    fn run(&mut self) -> Result<Run> {
        Ok(Run {
            start: self.start()?,
            ending: self.ending()?,
            usage: Usage {
                time: self.time()?,
                peak_bytes: NonZero::new(self.number()?).map(u64::from),
            },
            clock: if self.flag()? { Clock::Cpu } else { Clock::Wall },
            has_read_stdin: self.flag()?,
            ..Run::STOPPED
        })
    }
}
