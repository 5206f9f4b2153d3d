//! Starting, measuring and ending programs on Windows. Each run has a *job*: an object that holds a
//! process and all that it starts.

use super::api::*;
use crate::run::system::{on_path, wait_by_cpu_time, Crash, CrashKind, PIPE_BYTES};
use crate::run::{Ending, Usage};
use std::ffi::OsStr;
use std::fs::File;
use std::io::{self, PipeReader, PipeWriter};
use std::os::windows::fs::FileExt;
use std::os::windows::io::{AsHandle, BorrowedHandle, FromRawHandle, OwnedHandle};
use std::os::windows::process::CommandExt;
use std::path::Path;
use std::process::{Child, Command};
use std::ptr::{from_mut, from_ref, null, null_mut};
use std::time::{Duration, Instant};

/// The stack that the linker gives a program by default.
const USUAL_STACK_BYTES: u64 = 1 << 20;
/// A process that is stuck in a driver cannot be ended, and is not waited for longer than this.
const LONGEST_BURIAL: Duration = Duration::from_secs(5);

/// The exit codes that stand for a crash.
const CRASHES: [(u32, CrashKind, &str); 12] = [
    (0xC000_0005, CrashKind::Other, "an access violation: a bad index or pointer"),
    (0xC000_001D, CrashKind::Other, "an illegal instruction, as after undefined behaviour"),
    (0xC000_0094, CrashKind::Other, "an integer division by zero"),
    (0xC000_0095, CrashKind::Other, "a division whose result is too large"),
    (0xC000_00FD, CrashKind::StackOverflow, "a stack overflow"),
    (0xC000_0374, CrashKind::Other, "a damaged heap, as after a write past an array's end"),
    (0xC000_0409, CrashKind::Abort, "an abort, as by a failed assertion or an uncaught exception"),
    (0x8000_0003, CrashKind::Other, "a trap, as after undefined behaviour"),
    (0xC000_007B, CrashKind::Machine, "a DLL of the wrong kind"),
    (0xC000_0135, CrashKind::Machine, "a DLL that is missing"),
    (0xC000_0139, CrashKind::Machine, "a DLL of the wrong version"),
    (0xC000_0142, CrashKind::Machine, "a DLL that cannot start"),
];

pub fn crash(code: i32) -> Crash {
    let known = CRASHES.iter().find(|(own, ..)| *own == code as u32);
    let (kind, cause) = known.map_or((CrashKind::Other, "an uncommon fault"), |row| (row.1, row.2));
    Crash { kind, words: format!("crashed with code {code:#X}, {cause}") }
}

/// The system's own error codes start with `C0`. A program's `exit(-1)` does not.
fn is_a_crash(code: u32) -> bool {
    code >> 24 == 0xC0 || CRASHES.iter().any(|(own, ..)| *own == code)
}

pub fn free_megabytes() -> Option<u64> {
    let mut status = MemoryStatus { size: size_of::<MemoryStatus>() as u32, ..Default::default() };
    // SAFETY: the structure states its own size.
    let is_read = unsafe { GlobalMemoryStatusEx(&mut status) } != 0;
    is_read.then_some(status.free_bytes >> 20)
}

/// Starts the meter out of reach of Ctrl-C, so that it outlives the judge and cleans up.
pub fn spawn_meter(command: &mut Command) -> io::Result<Child> {
    command.creation_flags(CREATE_NEW_PROCESS_GROUP).spawn()
}

/// Starts a process that may outlive the judge and its console, at the lowest priority.
pub fn spawn_in_background(command: &mut Command) -> io::Result<Child> {
    command
        .creation_flags(CREATE_NEW_PROCESS_GROUP | CREATE_NO_WINDOW | IDLE_PRIORITY_CLASS)
        .spawn()
}

/// Does nothing, since a process in the background has the lowest priority from its start.
pub fn yield_to_others() {}

pub fn forget_meter(_meter: &Child) {}

/// Is always false, since a meter learns of Ctrl-C from its input, which closes.
pub fn is_interrupted() -> bool {
    false
}

pub fn become_meter() {
    // Programs inherit this mode, so that a crash opens no dialog.
    // SAFETY: it takes no pointer.
    unsafe { SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX) };
}

/// Names what limits a program's stack here, for a message that goes on with "is 8 MB".
pub const STACK_IS_FIXED_BY: &str = "what its executable was linked with";

/// The stack that a command has, which was fixed when it was linked.
pub fn stack_bytes_of(command: &OsStr) -> u64 {
    on_path(command).and_then(|path| linked_stack_bytes(&path)).unwrap_or(USUAL_STACK_BYTES)
}

/// Reads `SizeOfStackReserve` from the header of an executable. Its low half is enough.
fn linked_stack_bytes(executable: &Path) -> Option<u64> {
    const PLACE_OF_HEADER: u64 = 0x3C;
    const STACK_IN_HEADER: u64 = 0x60;
    let file = File::open(executable).ok()?;
    let number_at = |place: u64| {
        let mut bytes = [0; 4];
        (file.seek_read(&mut bytes, place).ok()? == bytes.len())
            .then(|| u32::from_le_bytes(bytes).into())
    };
    number_at(number_at(PLACE_OF_HEADER)? + STACK_IN_HEADER)
}

/// Whether a failure to start a program is worth another try. A virus scanner may hold a program
/// that is new, and Wine now and then fails to start one.
pub fn will_pass(error: &io::Error) -> bool {
    matches!(error.raw_os_error(), Some(ERROR_SHARING_VIOLATION | ERROR_INTERNAL_ERROR))
}

/// A pipe for a dialogue.
pub fn roomy_pipe() -> io::Result<(PipeReader, PipeWriter)> {
    let mut reader = null_mut();
    let mut writer = null_mut();
    // SAFETY: null asks for the usual security, and both handles are new.
    unsafe {
        checked(CreatePipe(&mut reader, &mut writer, null(), PIPE_BYTES))?;
        Ok((PipeReader::from_raw_handle(reader), PipeWriter::from_raw_handle(writer)))
    }
}

/// Waits for a child to end. The usage has only its memory, since the job keeps the time.
pub fn wait(mut child: Child) -> io::Result<(Ending, Usage)> {
    let code = child.wait()?.code().unwrap_or(-1);
    let ending = if is_a_crash(code as u32) { Ending::Crashed(code) } else { Ending::Exited(code) };
    Ok((ending, Usage { time: Duration::ZERO, peak_bytes: peak_bytes(child.as_handle()) }))
}

/// The peak memory of a process. Wine tells it only while the process runs.
fn peak_bytes(process: BorrowedHandle) -> Option<u64> {
    let mut counters = MemoryCounters::default();
    let size = size_of::<MemoryCounters>() as u32;
    // SAFETY: `size` is that of `counters`.
    let is_read = unsafe { K32GetProcessMemoryInfo(process, &mut counters, size) } != 0;
    (is_read && counters.peak_working_set > 0).then_some(counters.peak_working_set as u64)
}

fn peak_bytes_by_id(id: usize) -> Option<u64> {
    // SAFETY: it takes no pointer, and the handle is new.
    let process = unsafe { OpenProcess(PROCESS_QUERY_INFORMATION | PROCESS_VM_READ, 0, id as u32) };
    peak_bytes(OwnedHandle::try_from(process).ok()?.as_handle())
}

fn checked(result: Bool) -> io::Result<()> {
    if result == 0 {
        return Err(io::Error::last_os_error());
    }
    Ok(())
}

/// A program and every process that it starts. They end with the meter, however that ends.
pub struct ProcessTree {
    job: OwnedHandle,
}

impl ProcessTree {
    /// Starts a program in a new job. It starts suspended, so that it can start nothing before it
    /// is in the job.
    pub fn start(command: &mut Command, _stack_bytes: u64) -> io::Result<(ProcessTree, Child)> {
        let tree = ProcessTree::empty()?;
        let mut child = command.creation_flags(CREATE_SUSPENDED).spawn()?;
        tree.adopt(&child).inspect_err(|_| _ = child.kill())?;
        Ok((tree, child))
    }

    fn empty() -> io::Result<ProcessTree> {
        // SAFETY: null asks for no name and the usual security, and the handle is new.
        let job = OwnedHandle::try_from(unsafe { CreateJobObjectW(null(), null()) });
        let job = job.map_err(|_| io::Error::last_os_error())?;
        let limits = JobLimits::with_flags(
            JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION,
        );
        let size = size_of::<JobLimits>() as u32;
        // SAFETY: the class and the size are those of `limits`.
        checked(unsafe {
            SetInformationJobObject(
                job.as_handle(),
                JobLimits::CLASS,
                from_ref(&limits).cast(),
                size,
            )
        })?;
        Ok(ProcessTree { job })
    }

    fn adopt(&self, child: &Child) -> io::Result<()> {
        // SAFETY: both handles are open.
        checked(unsafe { AssignProcessToJobObject(self.job.as_handle(), child.as_handle()) })?;
        // SAFETY: the handle is open.
        if unsafe { NtResumeProcess(child.as_handle()) } < 0 {
            return Err(io::Error::other("it cannot be resumed"));
        }
        Ok(())
    }

    /// Asks the job for one structure, which is all zero if the job does not answer. A list that is
    /// too long is filled as far as it goes.
    fn ask<T: JobInformation>(&self) -> T {
        let mut answer = T::default();
        let place = from_mut(&mut answer).cast();
        // SAFETY: the class and the size are those of `answer`.
        unsafe {
            QueryInformationJobObject(
                self.job.as_handle(),
                T::CLASS,
                place,
                size_of::<T>() as u32,
                null_mut(),
            )
        };
        answer
    }

    fn living(&self) -> impl Iterator<Item = usize> {
        let list: ProcessIds = self.ask();
        list.ids.into_iter().take(list.listed as usize)
    }

    /// Does nothing, since each tree has its own job.
    pub fn set_apart_from(&mut self, _other: &mut ProcessTree) {}

    /// If the tree may be waiting for a pipe, returns a number that changes when that wait ends.
    pub fn current_wait(&mut self) -> Option<u64> {
        self.has_cpu_time().then(|| wait_by_cpu_time(self.usage().time))
    }

    /// Whether the job reports CPU time, which Wine's do not. On Windows, no process starts without
    /// a page fault.
    pub fn has_cpu_time(&self) -> bool {
        let accounts: Accounting = self.ask();
        accounts.page_faults > 0 || accounts.user_time + accounts.kernel_time > 0
    }

    pub fn usage(&mut self) -> Usage {
        let accounts: Accounting = self.ask();
        Usage {
            time: Duration::from_nanos((accounts.user_time + accounts.kernel_time) * 100),
            peak_bytes: self.living().filter_map(peak_bytes_by_id).max(),
        }
    }

    pub fn time_queued(&mut self) -> Duration {
        Duration::ZERO
    }

    pub fn kill(&mut self) {
        // SAFETY: the handle is open.
        unsafe { TerminateJobObject(self.job.as_handle(), 1) };
    }

    /// Ends the remaining processes once the leader has exited, and returns what the whole job
    /// used.
    pub fn bury(&mut self) -> Usage {
        let usage = self.usage();
        self.kill();
        // Until they are gone, the files that they hold cannot be removed.
        let started = Instant::now();
        while self.living().next().is_some() && started.elapsed() < LONGEST_BURIAL {
            std::thread::sleep(Duration::from_millis(1));
        }
        usage
    }
}
