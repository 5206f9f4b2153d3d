//! A program and its interactor, each reading what the other prints. This is the meter's part.
//!
//! Who ended first decides the verdict, so that must not be left to chance. The meter therefore keeps
//! every end of the pipes open itself. Neither side can die of a broken pipe, and neither sees the
//! end of its input before the meter has seen the other exit.

use super::scratch_files::{ERROR_FILE, INTERACTOR_ERROR_FILE, INTERACTOR_FOLDER, OUTPUT_FILE};
use super::system::{self, DEADLOCK_TIME};
use super::transcript::{pass_on, Transcript};
use super::watch::{command, Exit, Watch};
use super::{Dialogue, Ending, InteractorLaunch, Launch, Side};
use std::fs::File;
use std::io::{self, PipeReader, PipeWriter};
use std::path::Path;
use std::process::Child;
use std::sync::{Arc, Mutex};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

/// How often the meter looks whether the two are waiting.
const TIME_BETWEEN_LOOKS: Duration = Duration::from_millis(50);

/// A dialogue that is under way.
pub struct Conversation<'a> {
    program: Party<'a>,
    interactor: Party<'a>,
    accepting_status: i32,
    /// The threads that write the transcript, if one is wanted.
    recorders: Vec<JoinHandle<io::Result<()>>>,
    first_to_end: Option<Side>,
    is_deadlocked: bool,
    last_look: Instant,
}

/// The first process of each side, for the meter to wait for.
pub struct Children {
    pub program: Child,
    pub interactor: Child,
}

/// The meter's own copies of one side's stdin and stdout.
struct Ends {
    stdin: PipeReader,
    stdout: PipeWriter,
}

/// One side while it runs.
struct Party<'a> {
    watch: Watch<'a>,
    stdin: PipeReader,
    /// The meter's copy of this side's stdout. It is dropped when the side has exited, which ends
    /// the other's input.
    stdout: Option<PipeWriter>,
    /// What `ProcessTree::current_wait` gave at the last look.
    wait: Option<u64>,
    /// How long this side has been in that same wait.
    waited: Duration,
}

impl<'a> Party<'a> {
    fn start(
        launch: &'a Launch,
        folder: &Path,
        ends: Ends,
        transcript: &File,
        error_path: &Path,
    ) -> io::Result<(Party<'a>, Child)> {
        let Ends { stdin, stdout } = ends;
        let mut command = command(launch, folder);
        command.stdin(stdin.try_clone()?).stdout(stdout.try_clone()?);
        let (watch, child) =
            Watch::start(command, launch, transcript.try_clone()?, error_path.into())?;
        let party =
            Party { watch, stdin, stdout: Some(stdout), wait: None, waited: Duration::ZERO };
        Ok((party, child))
    }

    fn look(&mut self, since_last_look: Duration) {
        let wait = self.watch.tree.current_wait();
        let is_the_same = wait.is_some() && wait == self.wait;
        self.waited = if is_the_same { self.waited + since_last_look } else { Duration::ZERO };
        self.wait = wait;
    }

    /// Whether this side will print no more unless it is sent something.
    fn is_stuck(&self) -> bool {
        self.watch.has_exited() || self.waited >= DEADLOCK_TIME
    }

    /// Keeps the time in which this side waits for the other's work from counting as its own
    /// idling.
    fn excuse_waiting_for(&mut self, other: &Party) {
        if self.wait.is_some() && !other.watch.has_exited() && other.waited.is_zero() {
            self.watch.excuse_idling();
        }
    }
}

impl<'a> Conversation<'a> {
    /// Starts both sides. `folder` is the one that the program runs in, inside `scratch`.
    pub fn start(
        launch: &'a Launch,
        folder: &Path,
        partner: &'a InteractorLaunch,
        scratch: &Path,
    ) -> io::Result<(Conversation<'a>, Children)> {
        let file = File::options().append(true).open(scratch.join(OUTPUT_FILE))?;
        let Pipes { of_program, of_interactor, recorders } =
            Pipes::open(partner.is_recorded.then_some(&file))?;
        let (mut interactor, interactors_child) = Party::start(
            &partner.launch,
            &scratch.join(INTERACTOR_FOLDER),
            of_interactor,
            &file,
            &scratch.join(INTERACTOR_ERROR_FILE),
        )
        .map_err(|error| io::Error::other(format!("its interactor does not start: {error}")))?;
        let (mut program, programs_child) =
            match Party::start(launch, folder, of_program, &file, &scratch.join(ERROR_FILE)) {
                Ok(started) => started,
                Err(error) => {
                    interactor.watch.stop();
                    interactor.watch.note_exit(system::wait(interactors_child));
                    return interactor.watch.finish().and(Err(error));
                }
            };
        program.watch.tree.set_apart_from(&mut interactor.watch.tree);
        let conversation = Conversation {
            program,
            interactor,
            accepting_status: partner.accepting_status,
            recorders,
            first_to_end: None,
            is_deadlocked: false,
            last_look: Instant::now(),
        };
        Ok((conversation, Children { program: programs_child, interactor: interactors_child }))
    }

    fn party(&mut self, side: Side) -> &mut Party<'a> {
        match side {
            Side::Program => &mut self.program,
            Side::Interactor => &mut self.interactor,
        }
    }

    pub fn is_over(&self) -> bool {
        self.program.watch.has_exited() && self.interactor.watch.has_exited()
    }

    pub fn note_exit(&mut self, side: Side, exit: Exit) {
        let accepts =
            exit.as_ref().is_ok_and(|exit| exit.0 == Ending::Exited(self.accepting_status));
        self.first_to_end.get_or_insert(side);
        let party = self.party(side);
        party.watch.note_exit(exit);
        // What it has started may hold its stdout too.
        party.watch.stop();
        party.stdout = None;
        if side == Side::Interactor && !accepts {
            self.stop(side);
        }
    }

    /// Ends both sides, on account of this one.
    pub fn stop(&mut self, side: Side) {
        self.first_to_end.get_or_insert(side);
        self.program.watch.stop();
        self.interactor.watch.stop();
    }

    /// Looks at both sides, and ends the dialogue if one is over a limit or neither can go on.
    pub fn enforce_limits(&mut self) {
        if self.last_look.elapsed() >= TIME_BETWEEN_LOOKS {
            self.look_for_a_deadlock();
        }
        for side in [Side::Program, Side::Interactor] {
            let watch = &mut self.party(side).watch;
            if !watch.has_exited() {
                watch.enforce_limits();
            }
            if watch.is_stopped() {
                self.stop(side);
            }
        }
    }

    fn look_for_a_deadlock(&mut self) {
        let since_last_look = self.last_look.elapsed();
        self.program.look(since_last_look);
        self.interactor.look(since_last_look);
        self.last_look = Instant::now();
        self.program.excuse_waiting_for(&self.interactor);
        self.interactor.excuse_waiting_for(&self.program);
        // A program that outlives its interactor is left to its own limits.
        if self.program.is_stuck()
            && self.interactor.is_stuck()
            && !self.interactor.watch.has_exited()
        {
            self.is_deadlocked = !self.program.watch.has_exited();
            self.stop(Side::Program);
        }
    }

    /// Collects the runs of both sides, once they have ended.
    pub fn finish(self) -> io::Result<Dialogue> {
        // A recorder may be waiting to write to one of these.
        drop([self.program.stdin, self.interactor.stdin]);
        // The program's tree takes all that is left, so it comes second.
        let interactor = self.interactor.watch.finish();
        let mut program = self.program.watch.finish()?;
        for recorder in self.recorders {
            recorder.join().expect("recording does not panic")?;
        }
        if self.is_deadlocked {
            program.ending = Ending::Deadlocked;
        }
        let first_to_end = self.first_to_end.expect("both have ended");
        Ok(Dialogue { program, interactor: interactor?, first_to_end })
    }
}

/// The pipes that join the two sides.
struct Pipes {
    of_program: Ends,
    of_interactor: Ends,
    recorders: Vec<JoinHandle<io::Result<()>>>,
}

impl Pipes {
    /// Opens the pipes. Given a file for the transcript, it puts a recorder in the middle of each.
    fn open(file: Option<&File>) -> io::Result<Pipes> {
        let transcript = file.map(File::try_clone).transpose()?;
        let transcript = transcript.map(|file| Arc::new(Mutex::new(Transcript::new(file))));
        let mut recorders = Vec::new();
        let mut pipe_from = |side: Side| {
            let (reader, writer) = system::roomy_pipe()?;
            let Some(transcript) = &transcript else { return io::Result::Ok((reader, writer)) };
            let (second_reader, second_writer) = system::roomy_pipe()?;
            recorders.push(pass_on(side, reader, second_writer, transcript.clone()));
            Ok((second_reader, writer))
        };
        let (interactors_stdin, programs_stdout) = pipe_from(Side::Program)?;
        let (programs_stdin, interactors_stdout) = pipe_from(Side::Interactor)?;
        Ok(Pipes {
            of_program: Ends { stdin: programs_stdin, stdout: programs_stdout },
            of_interactor: Ends { stdin: interactors_stdin, stdout: interactors_stdout },
            recorders,
        })
    }
}
