//! The meter process: it starts each program, watches it, and ends all that the program started.

use super::host::Host;
use super::scratch_files::{CALL_OFF_FILE, ERROR_FILE, INPUT_FILE, OUTPUT_FILE};
use super::system::{self, ProcessTree};
use super::typing::Relay;
use super::wire::{self, Order};
use super::{Clock, Ending, Launch, Run, Start, Usage, TICK};
use crate::base::error::{Context, Result};
use crate::base::scratch::Scratch;
use std::fs::File;
use std::io::{self, ErrorKind, Seek};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;
use std::time::{Duration, Instant};

/// A wait for a core shows only once it is over, so the wall clock allows this much more.
const GRACE: Duration = Duration::from_millis(100);
/// Where stderr grows past this, all but its start is thrown away. That is no fault.
const MOST_ERROR_BYTES: u64 = 64 << 20;
const KEPT_ERROR_BYTES: u64 = 1 << 16;
/// Where a program cannot be started for a reason that will pass.
const TRIES_TO_START: usize = 100;

enum Event {
    Order(Order),
    Exited(io::Result<(Ending, Usage)>),
    JudgeIsGone,
}

struct Meter {
    /// It comes first, so that it is ended before the scratch folder is removed.
    host: Option<Host>,
    scratch: Scratch,
    events: Receiver<Event>,
    to_wait_for: Sender<Child>,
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
        let run = match order.launch.start {
            Start::Ordinary => meter.run(&order),
            Start::Warm => meter.run_warm(&order),
        };
        let reply = run.map_err(|error| match error.kind() {
            ErrorKind::NotFound => "it is not installed, or not on PATH".to_string(),
            _ => error.to_string(),
        });
        if meter.is_dismissed || wire::send_run(&mut io::stdout(), &reply).is_err() {
            break;
        }
    }
    Ok(())
}

fn wait_for_children(children: Receiver<Child>, events: Sender<Event>) {
    for child in children {
        let _ = events.send(Event::Exited(system::wait(child)));
    }
}

fn wait_for_orders(events: Sender<Event>) {
    while let Ok(order) = wire::receive_order(&mut io::stdin()) {
        let _ = events.send(Event::Order(order));
    }
    let _ = events.send(Event::JudgeIsGone);
}

impl Meter {
    /// Waiting blocks, so a thread does each kind.
    fn start(scratch: Scratch) -> Meter {
        let (orders, events) = mpsc::channel();
        let (to_wait_for, children) = mpsc::channel();
        let exits = orders.clone();
        thread::spawn(move || wait_for_children(children, exits));
        thread::spawn(move || wait_for_orders(orders));
        Meter { host: None, scratch, events, to_wait_for, is_dismissed: false }
    }

    /// `None` after a tick.
    fn next_event(&mut self) -> Option<Event> {
        let event = self.events.recv_timeout(TICK).ok();
        self.is_dismissed |= system::is_interrupted() || matches!(event, Some(Event::JudgeIsGone));
        event
    }

    fn run(&mut self, order: &Order) -> io::Result<Run> {
        let launch = &order.launch;
        let channels = Channels::open(self.scratch.path(), launch)?;
        let started = Instant::now();
        let mut command = command(order);
        command.args(&launch.arguments).stdin(channels.input.share()?);
        command.stdout(channels.output.try_clone()?).stderr(channels.errors.try_clone()?);
        let (tree, child) = spawn(&mut command, launch.stack_megabytes << 20)?;
        let _ = self.to_wait_for.send(child);
        let mut watch = Watch {
            launch,
            channels,
            tree,
            started,
            queued: Duration::ZERO,
            seen: Usage::default(),
        };

        let call_off = self.scratch.path().join(CALL_OFF_FILE);
        let mut is_stopped = false;
        let exit = loop {
            if let Some(Event::Exited(exit)) = self.next_event() {
                break exit;
            }
            let is_called_off = launch.may_be_called_off && call_off.exists();
            is_stopped |= watch.is_over_a_limit() || is_called_off || self.is_dismissed;
            if is_stopped {
                watch.tree.kill();
            }
            trim(&self.scratch.path().join(ERROR_FILE), &watch.channels.errors);
        };
        watch.finish(exit, is_stopped)
    }

    /// The judge orders warm runs of only one program from a meter, and no other runs.
    fn run_warm(&mut self, order: &Order) -> io::Result<Run> {
        let Order { launch, folder } = order;
        let mut host = match self.host.take().filter(|host| host.folder == *folder) {
            Some(host) => host,
            None => Host::start(command(order), launch, self.scratch.path(), folder)?,
        };
        let Some(run) = host.run(launch) else { return Ok(Run::STOPPED) };
        self.host = Some(host);
        Ok(run)
    }
}

fn command(order: &Order) -> Command {
    let Order { launch, folder } = order;
    let mut command = Command::new(&launch.command[0]);
    command.args(&launch.command[1..]);
    command.envs(system::TEMPORARY_VARIABLES.iter().map(|name| (name, folder)));
    command.envs(launch.environment.iter().filter_map(|pair| pair.split_once('=')));
    if !launch.is_in_users_folder {
        command.current_dir(folder);
    }
    command
}

fn spawn(command: &mut Command, stack_bytes: u64) -> io::Result<(ProcessTree, Child)> {
    for _ in 1..TRIES_TO_START {
        match ProcessTree::start(command, stack_bytes) {
            Err(error) if system::will_pass(&error) => thread::sleep(TICK),
            started => return started,
        }
    }
    ProcessTree::start(command, stack_bytes)
}

/// It opens the file anew, since on Windows one that is open for appending cannot be cut.
fn trim(path: &Path, errors: &File) {
    if size(errors) > MOST_ERROR_BYTES {
        let _ =
            File::options().write(true).open(path).and_then(|file| file.set_len(KEPT_ERROR_BYTES));
    }
}

fn size(file: &File) -> u64 {
    file.metadata().map_or(0, |about| about.len())
}

struct Channels {
    input: Input,
    output: File,
    errors: File,
}

enum Input {
    Whole(File),
    Typed(Relay),
}

impl Channels {
    fn open(scratch: &Path, launch: &Launch) -> io::Result<Channels> {
        let input = if launch.is_input_typed {
            Input::Typed(Relay::start(scratch)?)
        } else {
            Input::Whole(File::open(scratch.join(INPUT_FILE))?)
        };
        let output = File::options().append(true).open(scratch.join(OUTPUT_FILE))?;
        let errors = File::options().append(true).open(scratch.join(ERROR_FILE))?;
        Ok(Channels { input, output, errors })
    }
}

impl Input {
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

/// One run, as far as it has been seen.
struct Watch<'a> {
    launch: &'a Launch,
    channels: Channels,
    tree: ProcessTree,
    /// Or when its input was last seen to be still coming.
    started: Instant,
    /// How long it has waited for a core.
    queued: Duration,
    seen: Usage,
}

impl Watch<'_> {
    fn is_over_a_limit(&mut self) -> bool {
        if self.channels.input.is_still_coming() {
            self.started = Instant::now();
        }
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
        size(&self.channels.output) > self.launch.output_bytes
    }

    fn has_idled_too_long(&mut self) -> bool {
        if self.started.elapsed() > self.launch.wall_time + self.queued {
            self.queued = self.queued.max(self.tree.time_queued());
        }
        self.started.elapsed() > self.launch.wall_time + self.queued + GRACE
    }

    fn finish(mut self, exit: io::Result<(Ending, Usage)>, is_stopped: bool) -> io::Result<Run> {
        let wall_time = self.started.elapsed();
        let of_others = self.tree.bury();
        let (ending, of_leader) = exit?;
        let mut usage = of_leader.plus(of_others).most(self.seen);
        let clock = self.clock();
        if clock == Clock::Wall {
            usage.time = wall_time;
        }
        let ending = if self.has_flooded() {
            Ending::Flooded
        } else if is_stopped {
            Ending::Stopped
        } else {
            ending
        };
        let has_read_stdin = self.channels.input.was_read()?;
        Ok(Run { ending, usage, clock, has_read_stdin, ..Run::STOPPED })
    }
}
