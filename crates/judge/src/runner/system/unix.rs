//! System calls for 64-bit Linux and macOS.

use crate::runner::{Ending, Usage};
use std::ffi::{c_int, c_long, OsString};
use std::io;
use std::os::fd::AsRawFd;
use std::os::unix::ffi::OsStringExt;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Child, Command, ExitStatus};
use std::sync::atomic::{AtomicI32, Ordering::SeqCst};
use std::time::Duration;

const IS_MACOS: bool = cfg!(target_os = "macos");
const SIGINT: c_int = 2;
const SIGKILL: c_int = 9;
const SIGTERM: c_int = 15;
const SIGCHLD: c_int = if IS_MACOS { 20 } else { 17 };
const RLIMIT_STACK: c_int = 3;
const RLIMIT_CORE: c_int = 4;
const WNOHANG: c_int = 1;

/// The soft and the hard limit.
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

#[repr(C)]
#[derive(Default)]
struct Rusage {
    user: Timeval,
    system: Timeval,
    max_resident: c_long,
    rest: [c_long; 13],
}

extern "C" {
    fn close(file: c_int) -> c_int;
    fn getrlimit(resource: c_int, limit: &mut Rlimit) -> c_int;
    fn setrlimit(resource: c_int, limit: &Rlimit) -> c_int;
    fn kill(process: c_int, signal: c_int) -> c_int;
    fn raise(signal: c_int) -> c_int;
    /// No handler means the default action.
    fn signal(signal: c_int, handler: Option<extern "C" fn(c_int)>) -> usize;
    fn wait4(process: c_int, status: &mut c_int, options: c_int, usage: &mut Rusage) -> c_int;
    #[cfg(target_os = "linux")]
    fn getpagesize() -> c_int;
    #[cfg(target_os = "linux")]
    fn prctl(option: c_int, ...) -> c_int;
    #[cfg(target_os = "macos")]
    fn proc_pid_rusage(process: c_int, flavour: c_int, info: &mut [u64; 12]) -> c_int;
}

pub fn os_string(bytes: Vec<u8>) -> OsString {
    OsString::from_vec(bytes)
}

static METER: AtomicI32 = AtomicI32::new(0);
static METER_INPUT: AtomicI32 = AtomicI32::new(-1);

/// Starts the meter out of reach of Ctrl-C, and has Ctrl-C wait until it has cleaned up.
pub fn spawn_meter(command: &mut Command) -> io::Result<Child> {
    extern "C" fn dismiss_meter_and_die(number: c_int) {
        let input = METER_INPUT.swap(-1, SeqCst);
        // SAFETY: these calls are allowed in a signal handler, and `input` is open until forgotten.
        unsafe {
            if input >= 0 {
                close(input);
                wait4(METER.load(SeqCst), &mut 0, 0, &mut Rusage::default());
            }
            signal(number, None);
            raise(number);
        }
    }
    let meter = command.process_group(0).spawn()?;
    METER.store(meter.id() as i32, SeqCst);
    METER_INPUT.store(meter.stdin.as_ref().map_or(-1, AsRawFd::as_raw_fd), SeqCst);
    on_interrupt(dismiss_meter_and_die);
    Ok(meter)
}

pub fn forget_meter() {
    METER_INPUT.store(-1, SeqCst);
}

pub fn become_meter() {
    // The meter leaves when the judge does. Unlike ignoring a signal, this is not inherited.
    extern "C" fn carry_on(_: c_int) {}
    on_interrupt(carry_on);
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

pub fn spawn_program(command: &mut Command, stack_bytes: u64) -> io::Result<Child> {
    // Having this hook also makes std use fork, which passes on less of the meter's memory than
    // posix_spawn does.
    let set_limits = move || {
        let mut stack = [0; 2];
        // SAFETY: the pointers are references, and the calls are allowed between fork and exec.
        unsafe {
            if getrlimit(RLIMIT_STACK, &mut stack) == 0 {
                setrlimit(RLIMIT_STACK, &[stack_bytes.min(stack[1]), stack[1]]);
            }
            setrlimit(RLIMIT_CORE, &[0, 0]);
        }
        Ok(())
    };
    // SAFETY: the hook neither allocates nor locks.
    unsafe { command.pre_exec(set_limits) }.process_group(0).spawn()
}

pub fn wait(child: Child) -> io::Result<(Ending, Usage)> {
    let (status, usage) = reap(child.id() as c_int, 0)?.ok_or(io::ErrorKind::WouldBlock)?;
    let by_signal = status.signal().map(Ending::Signalled);
    Ok((by_signal.unwrap_or(Ending::Exited(status.code().unwrap_or(-1))), usage))
}

/// `None` where, under `WNOHANG`, the children are all still running.
fn reap(process: c_int, options: c_int) -> io::Result<Option<(ExitStatus, Usage)>> {
    let (mut status, mut usage) = (0, Rusage::default());
    // SAFETY: `Rusage` has the layout of `struct rusage`.
    match unsafe { wait4(process, &mut status, options, &mut usage) } {
        -1 => return Err(io::Error::last_os_error()),
        0 => return Ok(None),
        _ => {}
    }
    let duration = |time: Timeval| Duration::new(time.seconds as u64, time.micros as u32 * 1000);
    let usage = Usage {
        time: duration(usage.user) + duration(usage.system),
        peak_bytes: Some(usage.max_resident as u64 * if IS_MACOS { 1 } else { 1024 }),
    };
    Ok(Some((ExitStatus::from_raw(status), usage)))
}

/// A program and every process that it starts.
pub struct Family {
    leader: c_int,
    #[cfg(target_os = "linux")]
    descendants: super::procfs::Descendants,
}

impl Family {
    pub fn of(child: &Child) -> Family {
        Family {
            leader: child.id() as c_int,
            #[cfg(target_os = "linux")]
            descendants: Default::default(),
        }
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

    /// Only the leader's memory. The wall clock stops a program that spins.
    #[cfg(target_os = "macos")]
    pub fn usage(&mut self) -> Usage {
        const RESIDENT_SIZE: usize = 8;
        let mut info = [0; 12];
        // SAFETY: `info` has the size of `struct rusage_info_v0`, which flavour 0 fills.
        let is_read = unsafe { proc_pid_rusage(self.leader, 0, &mut info) } == 0;
        Usage { time: Duration::ZERO, peak_bytes: is_read.then_some(info[RESIDENT_SIZE]) }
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

    /// Once the leader has exited: ends the others, and returns what they used.
    pub fn bury(&mut self) -> Usage {
        self.kill_group();
        let mut total = Usage::default();
        // This fails when no child is left, which is usually at once.
        while let Ok(reaped) = reap(-1, WNOHANG) {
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

pub fn signal_in_words(number: i32) -> &'static str {
    const SIGBUS: c_int = if IS_MACOS { 10 } else { 7 };
    match number {
        SIGINT => "SIGINT: interrupted",
        4 => "SIGILL: illegal instruction, as after a function that returns no value",
        5 => "SIGTRAP: a trap, as after undefined behaviour",
        6 => "SIGABRT: aborted, as by a failed assertion or an uncaught exception",
        SIGBUS => "SIGBUS: bus error, a bad memory access",
        8 => "SIGFPE: arithmetic error, such as division by zero",
        SIGKILL => "SIGKILL: killed",
        11 => "SIGSEGV: segmentation fault, a bad index or pointer or a stack overflow",
        13 => "SIGPIPE: wrote to a closed pipe",
        SIGTERM => "SIGTERM: terminated",
        _ => "an uncommon signal",
    }
}
