//! The meter process: it starts each program, watches it, and ends all that the program started.

use super::dialogue::Conversation;
use super::host::Host;
use super::scratch_files::{CALL_OFF_FILE, ERROR_FILE, INPUT_FILE, OUTPUT_FILE};
use super::system;
use super::typing::Relay;
use super::watch::{command, Exit, Watch};
use super::wire::{self, Order, Response};
use super::{Dialogue, InteractorLaunch, Launch, Run, Side, Start, TICK};
use crate::base::error::{Context, Result};
use crate::base::scratch::Scratch;
use std::fs::File;
use std::io::{self, ErrorKind, Seek};
use std::path::Path;
use std::process::{Child, Stdio};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;

enum Event {
    Order(Box<Order>),
    Exited(Side, Exit),
    JudgeIsGone,
}

struct Meter {
    /// The host of the last warm run. This field comes first, so that it is ended before the
    /// scratch folder is removed.
    host: Option<Host>,
    scratch: Scratch,
    events: Receiver<Event>,
    /// A channel to the thread that waits for each program that it is sent.
    programs: Sender<Child>,
    interactors: Sender<Child>,
    is_dismissed: bool,
}

/// Runs what is ordered on stdin, until that closes.
pub fn serve() -> Result<()> {
    system::become_meter();
    let scratch = Scratch::new();
    wire::send_folder(&mut io::stdout(), scratch.as_ref().map(Scratch::path))
        .context("lost the judge")?;
    let Ok(scratch) = scratch else { return Ok(()) };

    let mut meter = Meter::start(scratch);
    while !meter.is_dismissed {
        let Some(Event::Order(order)) = meter.next_event() else { continue };
        if meter.obey(&order).is_err() {
            break;
        }
    }
    Ok(())
}

/// Starts a thread that reports the exit of each child that it is sent.
fn waiter(side: Side, events: Sender<Event>) -> Sender<Child> {
    let (sender, children) = mpsc::channel();
    thread::spawn(move || {
        for child in children {
            let _ = events.send(Event::Exited(side, system::wait(child)));
        }
    });
    sender
}

fn wait_for_orders(events: Sender<Event>) {
    while let Ok(order) = wire::receive_order(&mut io::stdin()) {
        let _ = events.send(Event::Order(order.into()));
    }
    let _ = events.send(Event::JudgeIsGone);
}

impl Meter {
    /// Starts the meter's threads. Waiting blocks, so each thing that is waited for has a thread.
    fn start(scratch: Scratch) -> Meter {
        let (sender, events) = mpsc::channel();
        let programs = waiter(Side::Program, sender.clone());
        let interactors = waiter(Side::Interactor, sender.clone());
        thread::spawn(move || wait_for_orders(sender));
        Meter { host: None, scratch, events, programs, interactors, is_dismissed: false }
    }

    /// Carries out an order, and replies. It fails if the judge is no longer there to read the
    /// reply.
    fn obey(&mut self, order: &Order) -> io::Result<()> {
        if let Some(interactor) = &order.interactor {
            let dialogue = self.talk(order, interactor);
            return wire::send_dialogue(&mut io::stdout(), &self.response(dialogue)?);
        }
        let run = match order.launch.start {
            Start::Ordinary => self.run(order),
            Start::Warm => self.run_warm(order),
        };
        wire::send_run(&mut io::stdout(), &self.response(run)?)
    }

    fn response<T>(&self, result: io::Result<T>) -> io::Result<Response<T>> {
        if self.is_dismissed {
            return Err(ErrorKind::Interrupted.into());
        }
        Ok(result.map_err(|error| match error.kind() {
            ErrorKind::NotFound => "it is not installed, or not on PATH".to_string(),
            _ => error.to_string(),
        }))
    }

    /// Waits for the next event. Returns `None` if none comes within a tick.
    fn next_event(&mut self) -> Option<Event> {
        let event = self.events.recv_timeout(TICK).ok();
        self.is_dismissed |= system::is_interrupted() || matches!(event, Some(Event::JudgeIsGone));
        event
    }

    fn is_called_off(&self, launch: &Launch) -> bool {
        self.is_dismissed
            || (launch.may_be_called_off && self.scratch.path().join(CALL_OFF_FILE).exists())
    }

    fn run(&mut self, order: &Order) -> io::Result<Run> {
        let Order { launch, folder, .. } = order;
        let scratch = self.scratch.path();
        let input = Input::open(scratch, launch)?;
        let output = File::options().append(true).open(scratch.join(OUTPUT_FILE))?;
        let mut command = command(launch, folder);
        command.stdin(input.share()?).stdout(output.try_clone()?);
        let (mut watch, child) = Watch::start(command, launch, output, scratch.join(ERROR_FILE))?;
        let _ = self.programs.send(child);
        while !watch.has_exited() {
            if let Some(Event::Exited(_, exit)) = self.next_event() {
                watch.note_exit(exit);
            } else if self.is_called_off(launch) {
                watch.stop();
            } else {
                if input.is_still_coming() {
                    watch.restart_clocks();
                }
                watch.enforce_limits();
            }
        }
        let run = watch.finish();
        let has_read_stdin = input.was_read()?;
        Ok(Run { has_read_stdin, ..run? })
    }

    fn talk(&mut self, order: &Order, interactor: &InteractorLaunch) -> io::Result<Dialogue> {
        let (mut conversation, children) =
            Conversation::start(&order.launch, &order.folder, interactor, self.scratch.path())?;
        let _ = self.programs.send(children.program);
        let _ = self.interactors.send(children.interactor);
        while !conversation.is_over() {
            if let Some(Event::Exited(side, exit)) = self.next_event() {
                conversation.note_exit(side, exit);
            } else if self.is_called_off(&order.launch) {
                conversation.stop(Side::Program);
            } else {
                conversation.enforce_limits();
            }
        }
        conversation.finish()
    }

    /// Runs a program in its host, which is started if need be. The judge sends a meter warm runs
    /// of only one program, and no other runs.
    fn run_warm(&mut self, order: &Order) -> io::Result<Run> {
        let Order { launch, folder, .. } = order;
        let mut host = match self.host.take().filter(|host| host.folder == *folder) {
            Some(host) => host,
            None => Host::start(command(launch, folder), launch, self.scratch.path(), folder)?,
        };
        let Some(run) = host.run(launch) else { return Ok(Run::STOPPED) };
        self.host = Some(host);
        Ok(run)
    }
}

enum Input {
    Whole(File),
    Typed(Relay),
}

impl Input {
    fn open(scratch: &Path, launch: &Launch) -> io::Result<Input> {
        if launch.is_input_typed {
            return Relay::start(scratch).map(Input::Typed);
        }
        File::open(scratch.join(INPUT_FILE)).map(Input::Whole)
    }

    fn share(&self) -> io::Result<Stdio> {
        match self {
            Input::Whole(file) => file.try_clone().map(Stdio::from),
            Input::Typed(relay) => relay.pipe.try_clone().map(Stdio::from),
        }
    }

    fn is_still_coming(&self) -> bool {
        matches!(self, Input::Typed(relay) if relay.is_open())
    }

    fn was_read(self) -> io::Result<bool> {
        match self {
            Input::Whole(mut file) => Ok(file.stream_position()? > 0),
            Input::Typed(relay) => relay.finish(),
        }
    }
}
