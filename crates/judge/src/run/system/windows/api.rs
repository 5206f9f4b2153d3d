//! The calls and the structures of Windows that std does not offer. Each structure has the layout
//! of the one that its comment names.

use std::ffi::c_void;
use std::os::windows::io::{BorrowedHandle, HandleOrNull, RawHandle};

/// Windows' `BOOL`. Zero is failure.
pub type Bool = i32;

pub const CREATE_SUSPENDED: u32 = 0x4;
pub const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;
pub const CREATE_NO_WINDOW: u32 = 0x0800_0000;
pub const IDLE_PRIORITY_CLASS: u32 = 0x40;
pub const SEM_FAILCRITICALERRORS: u32 = 0x1;
pub const SEM_NOGPFAULTERRORBOX: u32 = 0x2;
pub const JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION: u32 = 0x400;
pub const JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE: u32 = 0x2000;
pub const PROCESS_VM_READ: u32 = 0x10;
pub const PROCESS_QUERY_INFORMATION: u32 = 0x400;
pub const ENABLE_VIRTUAL_TERMINAL_PROCESSING: u32 = 0x4;
pub const CP_ACP: u32 = 0;
pub const ERROR_SHARING_VIOLATION: i32 = 32;
pub const ERROR_INTERNAL_ERROR: i32 = 1359;

/// A structure that a job is asked for or given, with the number of its `JOBOBJECTINFOCLASS`.
pub trait JobInformation: Default {
    const CLASS: i32;
}

/// `JOBOBJECT_BASIC_ACCOUNTING_INFORMATION`. Its times are in units of 100 ns.
#[repr(C)]
#[derive(Default)]
pub struct Accounting {
    pub user_time: u64,
    pub kernel_time: u64,
    times_of_this_period: [u64; 2],
    pub page_faults: u32,
    process_counts: [u32; 3],
}

impl JobInformation for Accounting {
    const CLASS: i32 = 1;
}

/// `JOBOBJECT_BASIC_PROCESS_ID_LIST`, with room for more processes than a solution starts.
#[repr(C)]
#[derive(Default)]
pub struct ProcessIds {
    assigned: u32,
    pub listed: u32,
    pub ids: [usize; 32],
}

impl JobInformation for ProcessIds {
    const CLASS: i32 = 3;
}

/// `JOBOBJECT_BASIC_LIMIT_INFORMATION`
#[repr(C)]
#[derive(Default)]
struct BasicLimits {
    times: [u64; 2],
    flags: u32,
    working_sets: [usize; 2],
    active_processes: u32,
    affinity: usize,
    classes: [u32; 2],
}

/// `JOBOBJECT_EXTENDED_LIMIT_INFORMATION`
#[repr(C)]
#[derive(Default)]
pub struct JobLimits {
    basic: BasicLimits,
    io_counters: [u64; 6],
    memory: [usize; 4],
}

impl JobLimits {
    pub fn with_flags(flags: u32) -> JobLimits {
        JobLimits { basic: BasicLimits { flags, ..Default::default() }, ..Default::default() }
    }
}

impl JobInformation for JobLimits {
    const CLASS: i32 = 9;
}

/// `PROCESS_MEMORY_COUNTERS`
#[repr(C)]
#[derive(Default)]
pub struct MemoryCounters {
    size: u32,
    page_faults: u32,
    pub peak_working_set: usize,
    other_sizes: [usize; 7],
}

/// `MEMORYSTATUSEX`
#[repr(C)]
#[derive(Default)]
pub struct MemoryStatus {
    pub size: u32,
    pub load: u32,
    pub total_bytes: u64,
    pub free_bytes: u64,
    pub other_sizes: [u64; 5],
}

#[link(name = "kernel32")]
extern "system" {
    pub fn CreateJobObjectW(security: *const c_void, name: *const u16) -> HandleOrNull;
    pub fn SetInformationJobObject(
        job: BorrowedHandle,
        class: i32,
        information: *const c_void,
        size: u32,
    ) -> Bool;
    pub fn QueryInformationJobObject(
        job: BorrowedHandle,
        class: i32,
        information: *mut c_void,
        size: u32,
        size_used: *mut u32,
    ) -> Bool;
    pub fn AssignProcessToJobObject(job: BorrowedHandle, process: BorrowedHandle) -> Bool;
    pub fn TerminateJobObject(job: BorrowedHandle, exit_code: u32) -> Bool;
    pub fn OpenProcess(access: u32, is_inherited: Bool, id: u32) -> HandleOrNull;
    pub fn K32GetProcessMemoryInfo(
        process: BorrowedHandle,
        counters: &mut MemoryCounters,
        size: u32,
    ) -> Bool;
    pub fn GlobalMemoryStatusEx(status: &mut MemoryStatus) -> Bool;
    pub fn CreatePipe(
        reader: &mut RawHandle,
        writer: &mut RawHandle,
        security: *const c_void,
        size: u32,
    ) -> Bool;
    pub fn SetErrorMode(mode: u32) -> u32;
    pub fn GetConsoleMode(console: BorrowedHandle, mode: &mut u32) -> Bool;
    pub fn SetConsoleMode(console: BorrowedHandle, mode: u32) -> Bool;
    pub fn MultiByteToWideChar(
        code_page: u32,
        flags: u32,
        bytes: *const u8,
        byte_count: i32,
        units: *mut u16,
        unit_count: i32,
    ) -> i32;
}

#[link(name = "ntdll")]
extern "system" {
    /// Resumes a suspended process, and returns a negative number on failure. This call is
    /// undocumented. `ResumeThread` needs a handle that std keeps to itself, and finding that again
    /// means listing every thread of the system.
    pub fn NtResumeProcess(process: BorrowedHandle) -> i32;
}
