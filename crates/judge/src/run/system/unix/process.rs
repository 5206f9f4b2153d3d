//! Starting, measuring and ending programs on Linux and macOS.

use super::IS_MACOS;
use crate::run::system::{Crash, CrashKind, MOST_JOBS};
use crate::run::{Ending, Usage};
use std::ffi::{c_int, c_long, OsStr};
use std::io::{self, PipeReader, PipeWriter};
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Child, Command, ExitStatus};
use std::sync::atomic::{AtomicBool, AtomicI32, Ordering::SeqCst};
use std::time::Duration;

const SIGINT: c_int = 2;
const SIGBUS: c_int = if IS_MACOS { 10 } else { 7 };
const SIGKILL: c_int = 9;
const SIGTERM: c_int = 15;
const SIGXFSZ: c_int = 25;
const SIGCHLD: c_int = if IS_MACOS { 20 } else { 17 };
const RLIMIT_STACK: c_int = 3;
const RLIMIT_CORE: c_int = 4;
const WNOHANG: c_int = 1;

const SIGNALS: [(c_int, CrashKind, &str); 12] = [
    (SIGINT, CrashKind::Other, "SIGINT: interrupted"),
    (4, CrashKind::Other, "SIGILL: illegal instruction, as after a function that returns no value"),
    (5, CrashKind::Other, "SIGTRAP: a trap, as after undefined behaviour"),
    (6, CrashKind::Abort, "SIGABRT: aborted, as by a failed assertion or an uncaught exception"),
    (
        SIGBUS,
        CrashKind::Segmentation,
        "SIGBUS: bus error, a bad pointer or, on macOS, a stack overflow",
    ),
    (8, CrashKind::Other, "SIGFPE: arithmetic error, such as division by zero"),
    (SIGKILL, CrashKind::Other, "SIGKILL: killed"),
    (
        11,
        CrashKind::Segmentation,
        "SIGSEGV: segmentation fault, a bad index or pointer or a stack overflow",
    ),
    (13, CrashKind::Other, "SIGPIPE: wrote to a closed pipe"),
    (SIGTERM, CrashKind::Other, "SIGTERM: terminated"),
    (24, CrashKind::Machine, "SIGXCPU: over the CPU time that `ulimit -t` allows"),
    (SIGXFSZ, CrashKind::Machine, "SIGXFSZ: over the file size that `ulimit -f` allows"),
];

/// The soft and the hard limit on one resource.
type Rlimit = [u64; 2];

#[repr(C)]
#[derive(Default)]
struct Timeval {
    seconds: c_long,
    #[cfg(target_os = "macos")]
    micros: i32,
    #[cfg(not(target_os = "macos"))]
    micros: c_long,
}

impl Timeval {
    fn duration(&self) -> Duration {
        Duration::from_secs(self.seconds as u64) + Duration::from_micros(self.micros as u64)
    }
}

#[repr(C)]
#[derive(Default)]
struct Rusage {
    user: Timeval,
    system: Timeval,
    max_resident: c_long,
    rest: [c_long; 13],
}

extern "C" {
    fn getrlimit(resource: c_int, limit: &mut Rlimit) -> c_int;
    fn setrlimit(resource: c_int, limit: &Rlimit) -> c_int;
    fn kill(process: c_int, signal: c_int) -> c_int;
    fn nice(increment: c_int) -> c_int;
    fn raise(signal: c_int) -> c_int;
    /// Sets a signal's handler. `None` means the default action.
    fn signal(signal: c_int, handler: Option<extern "C" fn(c_int)>) -> usize;
    fn wait4(process: c_int, status: &mut c_int, options: c_int, usage: &mut Rusage) -> c_int;
    #[cfg(target_os = "linux")]
    fn getpagesize() -> c_int;
    #[cfg(target_os = "linux")]
    fn prctl(option: c_int, ...) -> c_int;
    #[cfg(target_os = "linux")]
    fn fcntl(file: c_int, command: c_int, ...) -> c_int;
    /// Gets the numerator and the denominator that turn the system's ticks into nanoseconds.
    #[cfg(target_os = "macos")]
    fn mach_timebase_info(fraction: &mut [u32; 2]) -> c_int;
    #[cfg(target_os = "macos")]
    fn proc_pid_rusage(process: c_int, flavour: c_int, info: &mut [u64; 12]) -> c_int;
}

pub fn crash(number: i32) -> Crash {
    let known = SIGNALS.iter().find(|(own, ..)| *own == number);
    let (kind, cause) =
        known.map_or((CrashKind::Other, "an uncommon signal"), |row| (row.1, row.2));
    Crash { kind, words: format!("ended by signal {number}, {cause}") }
}

#[cfg(target_os = "linux")]
pub use super::procfs::free_megabytes;
#[cfg(not(target_os = "linux"))]
pub fn free_megabytes() -> Option<u64> {
    None
}

/// The process ids of the meters, with 0 in the free places.
static METERS: [AtomicI32; MOST_JOBS] = [const { AtomicI32::new(0) }; MOST_JOBS];
static IS_INTERRUPTED: AtomicBool = AtomicBool::new(false);

fn meters() -> impl Iterator<Item = c_int> {
    METERS.iter().map(|place| place.load(SeqCst)).filter(|&id| id != 0)
}

pub fn is_interrupted() -> bool {
    IS_INTERRUPTED.load(SeqCst)
}

/// Starts a meter out of reach of Ctrl-C, and has Ctrl-C wait until it has cleaned up.
pub fn spawn_meter(command: &mut Command) -> io::Result<Child> {
    extern "C" fn dismiss_meters_and_die(number: c_int) {
        IS_INTERRUPTED.store(true, SeqCst);
        // SAFETY: these calls are allowed in a signal handler.
        unsafe {
            for id in meters() {
                kill(id, SIGTERM);
            }
            for id in meters() {
                wait4(id, &mut 0, 0, &mut Rusage::default());
            }
            signal(number, None);
            raise(number);
        }
    }
    extern "C" fn carry_on(_: c_int) {}
    on_interrupt(dismiss_meters_and_die);
    // A write past `ulimit -f` then fails with an error. Unlike ignoring it, this is not inherited.
    // SAFETY: the handler does nothing.
    unsafe { signal(SIGXFSZ, Some(carry_on)) };
    let meter = command.process_group(0).spawn()?;
    replace_meter(0, meter.id());
    Ok(meter)
}

/// Starts a process that may outlive the judge, out of reach of Ctrl-C.
pub fn spawn_in_background(command: &mut Command) -> io::Result<Child> {
    command.process_group(0).spawn()
}

/// Gives this process, and those that it starts, the lowest priority.
pub fn yield_to_others() {
    const NICEST: c_int = 19;
    // SAFETY: it takes no pointer.
    unsafe { nice(NICEST) };
}

pub fn forget_meter(meter: &Child) {
    replace_meter(meter.id(), 0);
}

fn replace_meter(old: u32, new: u32) {
    METERS.iter().any(|id| id.compare_exchange(old as i32, new as i32, SeqCst, SeqCst).is_ok());
}

pub fn become_meter() {
    extern "C" fn take_note(_: c_int) {
        IS_INTERRUPTED.store(true, SeqCst);
    }
    on_interrupt(take_note);
    // SAFETY: neither call takes a pointer.
    unsafe {
        signal(SIGCHLD, None); // If it came ignored, children could not be waited for.
        #[cfg(target_os = "linux")]
        {
            // Orphans become the meter's children, so none can slip away.
            const PR_SET_CHILD_SUBREAPER: c_int = 36;
            prctl(PR_SET_CHILD_SUBREAPER, 1 as c_long);
        }
    }
}

fn on_interrupt(handler: extern "C" fn(c_int)) {
    for number in [SIGINT, SIGTERM] {
        // SAFETY: both handlers make only signal-safe calls.
        unsafe { signal(number, Some(handler)) };
    }
}

/// Names what limits a program's stack here, for a message that goes on with "is 8 MB".
pub const STACK_IS_FIXED_BY: &str = "this machine's hard limit (ulimit -Hs)";

/// The most stack that this machine lets a command have.
pub fn stack_bytes_of(_command: &OsStr) -> u64 {
    most_stack_bytes()
}

fn most_stack_bytes() -> u64 {
    let mut stack = [u64::MAX; 2];
    // SAFETY: the pointer is a reference.
    unsafe { getrlimit(RLIMIT_STACK, &mut stack) };
    stack[1]
}

fn set_limits(stack: &Rlimit) -> io::Result<()> {
    // SAFETY: the pointers are references, and the calls are allowed between fork and exec.
    unsafe {
        setrlimit(RLIMIT_STACK, stack);
        setrlimit(RLIMIT_CORE, &[0, 0]);
    }
    Ok(())
}

/// Whether a failure to start a program is worth another try. A file that was only just written can
/// still be open in a process that is being started.
pub fn will_pass(error: &io::Error) -> bool {
    error.kind() == io::ErrorKind::ExecutableFileBusy
}

/// A pipe for a dialogue. Where the system refuses to enlarge it, it keeps its usual size.
pub fn roomy_pipe() -> io::Result<(PipeReader, PipeWriter)> {
    let ends = io::pipe()?;
    #[cfg(target_os = "linux")]
    {
        use std::os::fd::AsRawFd;
        const F_SETPIPE_SZ: c_int = 1031;
        // SAFETY: the file is open, and this command takes a number.
        unsafe { fcntl(ends.0.as_raw_fd(), F_SETPIPE_SZ, crate::run::system::PIPE_BYTES) };
    }
    Ok(ends)
}

pub fn wait(child: Child) -> io::Result<(Ending, Usage)> {
    let (status, usage) = reap(child.id() as c_int, 0)?.ok_or(io::ErrorKind::WouldBlock)?;
    let by_signal = status.signal().map(Ending::Crashed);
    Ok((by_signal.unwrap_or(Ending::Exited(status.code().unwrap_or(-1))), usage))
}

/// Waits for a child, and returns how it ended and what it used. Under `WNOHANG`, it returns `None`
/// if all are still running.
fn reap(process: c_int, options: c_int) -> io::Result<Option<(ExitStatus, Usage)>> {
    let mut status = 0;
    let mut usage = Rusage::default();
    // SAFETY: `Rusage` has the layout of `struct rusage`.
    match unsafe { wait4(process, &mut status, options, &mut usage) } {
        -1 => return Err(io::Error::last_os_error()),
        0 => return Ok(None),
        _ => {}
    }
    let usage = Usage {
        time: usage.user.duration() + usage.system.duration(),
        peak_bytes: Some(usage.max_resident as u64 * if IS_MACOS { 1 } else { 1024 }),
    };
    Ok(Some((ExitStatus::from_raw(status), usage)))
}

/// A program and every process that it starts.
pub struct ProcessTree {
    leader: c_int,
    /// Whether the tree is only the leader's process group, since the meter runs another tree
    /// beside it.
    is_only_its_group: bool,
    #[cfg(target_os = "linux")]
    descendants: super::procfs::Descendants,
}

impl ProcessTree {
    pub fn start(command: &mut Command, stack_bytes: u64) -> io::Result<(ProcessTree, Child)> {
        let most = most_stack_bytes();
        let stack = [stack_bytes.min(most), most];
        // Having a hook also makes std use fork, which passes on less of the meter's memory than
        // posix_spawn does.
        // SAFETY: the hook neither allocates nor locks.
        let child =
            unsafe { command.pre_exec(move || set_limits(&stack)) }.process_group(0).spawn()?;
        let tree = ProcessTree {
            leader: child.id() as c_int,
            is_only_its_group: false,
            #[cfg(target_os = "linux")]
            descendants: Default::default(),
        };
        Ok((tree, child))
    }

    /// Divides the meter's processes between two trees. The other gets its own process group, and
    /// this one all the rest.
    pub fn set_apart_from(&mut self, other: &mut ProcessTree) {
        other.is_only_its_group = true;
        #[cfg(target_os = "linux")]
        {
            use super::procfs::Scope;
            other.descendants.scope = Scope::Group(other.leader);
            self.descendants.scope = Scope::AllButGroup(other.leader);
        }
    }

    /// If the tree does nothing but wait for a pipe, returns a number that changes when that wait
    /// ends.
    pub fn current_wait(&mut self) -> Option<u64> {
        #[cfg(target_os = "linux")]
        return super::procfs::current_wait(&self.descendants.list());
        #[cfg(not(target_os = "linux"))]
        Some(crate::run::system::wait_by_cpu_time(self.usage().time))
    }

    pub fn has_cpu_time(&self) -> bool {
        true
    }

    #[cfg(target_os = "linux")]
    pub fn usage(&mut self) -> Usage {
        // SAFETY: it takes no arguments.
        let page_bytes = unsafe { getpagesize() } as u64;
        let usages = self.descendants.list().into_iter().map(|process| Usage {
            time: process.cpu_time,
            peak_bytes: Some(process.resident_pages * page_bytes),
        });
        usages.fold(Usage::default(), Usage::plus)
    }

    /// What the tree's first process has used so far. The wall clock stops a program whose children
    /// spin.
    #[cfg(target_os = "macos")]
    pub fn usage(&mut self) -> Usage {
        const USER_TICKS: usize = 2;
        const SYSTEM_TICKS: usize = 3;
        const RESIDENT_SIZE: usize = 8;
        let mut info = [0; 12];
        // SAFETY: `info` has the size of `struct rusage_info_v0`, which flavour 0 fills.
        let is_read = unsafe { proc_pid_rusage(self.leader, 0, &mut info) } == 0;
        let mut fraction = [1; 2];
        // SAFETY: `fraction` has the layout of `struct mach_timebase_info`.
        unsafe { mach_timebase_info(&mut fraction) };
        let ticks = info[USER_TICKS] + info[SYSTEM_TICKS];
        Usage {
            time: Duration::from_nanos(ticks) * fraction[0] / fraction[1],
            peak_bytes: is_read.then_some(info[RESIDENT_SIZE]),
        }
    }

    pub fn time_queued(&mut self) -> Duration {
        #[cfg(target_os = "linux")]
        return self.descendants.list().iter().map(|process| process.time_queued()).sum();
        #[cfg(not(target_os = "linux"))]
        Duration::ZERO
    }

    pub fn kill(&mut self) {
        self.kill_group();
        #[cfg(target_os = "linux")]
        for process in self.descendants.list() {
            // SAFETY: it takes no pointer.
            unsafe { kill(process.id, SIGKILL) };
        }
    }

    fn kill_group(&self) {
        // SAFETY: it takes no pointer.
        unsafe { kill(-self.leader, SIGKILL) };
    }

    /// Ends the remaining processes once the leader has exited, and returns what they used.
    pub fn bury(&mut self) -> Usage {
        self.kill_group();
        let mut total = Usage::default();
        const ANY_CHILD: c_int = -1;
        let children = if self.is_only_its_group { -self.leader } else { ANY_CHILD };
        // This fails when no child is left, which is usually at once.
        while let Ok(reaped) = reap(children, WNOHANG) {
            match reaped {
                Some((_, usage)) => total = total.plus(usage),
                None => {
                    self.kill();
                    std::thread::sleep(Duration::from_millis(1));
                }
            }
        }
        total
    }
}
