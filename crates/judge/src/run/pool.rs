//! The meters, shared by all threads. It bounds how many programs run at once, and their memory.

use super::runner::Runner;
use super::scratch_files::CALL_OFF_FILE;
use super::{system, Dialogue, Ending, InteractorLaunch, Launch, Run, Task};
use crate::base::error::{bail, Context, Result};
use crate::base::text::fingerprint;
use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::{Condvar, Mutex, MutexGuard};

/// The free memory that is assumed where the system does not tell it.
const ASSUMED_MEGABYTES: u64 = 4096;
/// There is at most one host for each this many MB of free memory, since a host keeps its memory
/// between runs.
const MEGABYTES_FOR_A_HOST: u64 = 512;

/// Runs programs for any thread that asks.
pub struct Pool {
    pub jobs: usize,
    megabytes: u64,
    /// The environment variables that no program inherits from the user.
    ignored_variables: Vec<&'static str>,
    state: Mutex<State>,
    has_room: Condvar,
}

/// What came of asking for a warm run.
pub enum WarmRun {
    Ended(Run),
    /// The run was slow or over a limit, or there is no room for another host just now.
    Abandoned,
    /// The host does not start.
    Impossible,
}

/// What one piece of work needs of the pool.
#[derive(Clone, Copy, Default)]
struct Need {
    is_alone: bool,
    megabytes: u64,
    /// For a warm run, a fingerprint of the host's command.
    host: Option<u64>,
}

fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}

#[derive(Default)]
struct State {
    /// The meters that are not in use, by the host that each keeps, if any.
    idle: HashMap<Option<u64>, Vec<Runner>>,
    hosts: u64,
    running: usize,
    reserved_megabytes: u64,
    /// How many runs must be alone, whether they are waiting or running.
    loners: usize,
    folders: usize,
    /// The scratch folders of all the meters, busy or idle.
    scratches: Vec<PathBuf>,
    is_called_off: bool,
}

impl Pool {
    /// A pool that runs `jobs` programs at once, or by default one for each core. No meter starts
    /// before it is needed.
    pub fn new(jobs: Option<usize>, ignored_variables: Vec<&'static str>) -> Pool {
        Pool {
            jobs: jobs.unwrap_or_else(cores).min(system::MOST_JOBS),
            megabytes: system::free_megabytes().unwrap_or(ASSUMED_MEGABYTES),
            ignored_variables,
            state: Mutex::default(),
            has_room: Condvar::new(),
        }
    }

    /// Runs a program, once there is room for it. `megabytes` is what it may be expected to use.
    pub fn run(&self, launch: &Launch, task: Task, megabytes: u64) -> Result<Run> {
        self.with_runner(Need { is_alone: task.is_alone, megabytes, host: None }, |runner| {
            self.check_wanted(launch)?;
            let run = runner.run(launch, task)?;
            self.check_wanted(launch).map(|()| run)
        })
    }

    /// Runs a program with an interactor. The two take turns, so they count as one job.
    pub fn talk(
        &self,
        launch: &Launch,
        task: Task,
        interactor: &InteractorLaunch,
        interactors_task: Task,
        megabytes: u64,
    ) -> Result<Dialogue> {
        self.with_runner(Need { is_alone: task.is_alone, megabytes, host: None }, |runner| {
            self.check_wanted(launch)?;
            let dialogue = runner.talk(launch, task, interactor, interactors_task)?;
            self.check_wanted(launch).map(|()| dialogue)
        })
    }

    /// Runs a program in its host, if there is room for one.
    pub fn run_warm(&self, launch: &Launch, task: Task, megabytes: u64) -> Result<WarmRun> {
        let host = Some(fingerprint((&launch.command, &launch.environment)));
        if !self.has_room_for(host) {
            return Ok(WarmRun::Abandoned);
        }
        self.with_runner(Need { is_alone: false, megabytes, host }, |runner| {
            self.check_wanted(launch)?;
            Ok(match runner.run(launch, task) {
                Ok(run) if run.ending == Ending::Stopped => WarmRun::Abandoned,
                Ok(run) => WarmRun::Ended(run),
                Err(_) => WarmRun::Impossible,
            })
        })
    }

    fn has_room_for(&self, host: Option<u64>) -> bool {
        let state = self.state();
        state.idle.get(&host).is_some_and(|idle| !idle.is_empty())
            || state.hosts < self.megabytes / MEGABYTES_FOR_A_HOST
    }

    fn check_wanted(&self, launch: &Launch) -> Result<()> {
        if launch.may_be_called_off && self.state().is_called_off {
            bail!("the run was called off");
        }
        Ok(())
    }

    /// Makes every run fail at once, those under way too, until `resume`. It is for work whose
    /// results nobody will look at.
    pub fn call_off(&self) {
        let mut state = self.state();
        state.is_called_off = true;
        for scratch in &state.scratches {
            // If that fails, the run merely takes its time.
            let _ = std::fs::write(scratch.join(CALL_OFF_FILE), "");
        }
    }

    pub fn resume(&self) -> Result<()> {
        let mut state = self.state();
        state.is_called_off = false;
        for file in state.scratches.iter().map(|scratch| scratch.join(CALL_OFF_FILE)) {
            if file.exists() {
                std::fs::remove_file(&file).context(format!("cannot remove {}", file.display()))?;
            }
        }
        Ok(())
    }

    fn start_runner(&self) -> Result<Runner> {
        let runner = Runner::start(&self.ignored_variables)?;
        self.state().scratches.push(runner.scratch.clone());
        Ok(runner)
    }

    /// An empty folder that lasts as long as the pool.
    pub fn new_folder(&self) -> Result<PathBuf> {
        let scratch = self.with_runner(Need::default(), |runner| Ok(runner.scratch.clone()))?;
        let mut state = self.state();
        state.folders += 1;
        let folder = scratch.join(format!("build-{}", state.folders));
        std::fs::create_dir(&folder).context(format!("cannot create {}", folder.display()))?;
        Ok(folder)
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().expect("nothing panics with the lock held")
    }

    /// Whether a run may start now. One that waits to be alone goes before all others, and with
    /// nothing running, any size fits.
    fn can_start(&self, state: &State, need: Need) -> bool {
        if need.is_alone {
            return state.running == 0;
        }
        let has_room = state.running < self.jobs
            && state.reserved_megabytes + need.megabytes <= self.megabytes;
        state.loners == 0 && (state.running == 0 || has_room)
    }

    fn with_runner<T>(&self, need: Need, work: impl FnOnce(&mut Runner) -> Result<T>) -> Result<T> {
        let Need { is_alone, megabytes, host } = need;
        let mut state = self.state();
        state.loners += usize::from(is_alone);
        let waited = self.has_room.wait_while(state, |state| !self.can_start(state, need));
        let mut state = waited.expect("as for the lock");
        state.running += 1;
        state.reserved_megabytes += megabytes;
        let idle = state.idle.entry(host).or_default().pop();
        state.hosts += u64::from(host.is_some() && idle.is_none());
        drop(state);

        let mut runner = idle.map_or_else(|| self.start_runner(), Ok);
        let result = runner.as_mut().map_err(|error| error.clone()).and_then(work);
        while system::is_interrupted() {
            std::thread::park(); // The signal ends the judge, and what it caused is no news.
        }

        let mut state = self.state();
        state.running -= 1;
        state.reserved_megabytes -= megabytes;
        state.loners -= usize::from(is_alone);
        state.idle.entry(host).or_default().extend(runner);
        self.has_room.notify_all();
        result
    }
}
