//! What Linux's `/proc` tells: the meter's descendants, also those that left their process group,
//! what they wait for, and the memory that is free.

use crate::base::text::fingerprint;
use std::collections::HashSet;
use std::fs;
use std::path::PathBuf;
use std::time::Duration;

/// One process, as it was when it was read.
pub struct Process {
    pub id: i32,
    parent: i32,
    group: i32,
    /// When the process started, in clock ticks since boot.
    started: u64,
    /// The CPU time of the process, and of the children that it has waited for.
    pub cpu_time: Duration,
    pub resident_pages: u64,
}

impl Process {
    /// The longest that one of its threads has been ready to run, with no core free.
    pub fn time_queued(&self) -> Duration {
        let waits = threads_of(self.id).filter_map(|thread| {
            let stat = thread.read("schedstat");
            stat.split(' ').nth(1)?.parse().ok()
        });
        Duration::from_nanos(waits.max().unwrap_or(0))
    }
}

/// One thread, by its folder in `/proc`.
struct Thread(PathBuf);

fn threads_of(process: i32) -> impl Iterator<Item = Thread> {
    let entries = fs::read_dir(format!("/proc/{process}/task")).into_iter().flatten().flatten();
    entries.map(|entry| Thread(entry.path()))
}

impl Thread {
    /// Reads one of the thread's files. The text is empty if the thread has ended.
    fn read(&self, name: &str) -> String {
        String::from_utf8_lossy(&fs::read(self.0.join(name)).unwrap_or_default()).into_owned()
    }

    fn status(&self, key: &str) -> Option<String> {
        let status = self.read("status");
        let value = status.lines().find_map(|line| line.strip_prefix(key))?;
        Some(value.trim().into())
    }

    /// Whether the thread runs, or waits only for a core or the disk.
    fn is_busy(&self) -> bool {
        self.status("State:").is_some_and(|state| state.starts_with(['R', 'D']))
    }

    /// Whether the thread waits for a pipe, judged by the kernel function that it sleeps in. Node
    /// waits for its input in `epoll`. Where the system hides the name, any sleep may be that wait.
    fn waits_for_a_pipe(&self) -> bool {
        let function = self.read("wchan");
        ["pipe", "ep_poll", "epoll"].iter().any(|name| function.contains(name))
            || ["", "0"].contains(&&*function)
    }
}

/// If no thread of these processes is busy and some wait for a pipe, returns a fingerprint of how
/// often those have gone to sleep.
pub fn current_wait(processes: &[Process]) -> Option<u64> {
    // Besides this thread, the meter may have one that is about to pass a line on.
    if threads_of(std::process::id() as i32).filter(Thread::is_busy).count() > 1 {
        return None;
    }
    let mut sleeps = Vec::new();
    for thread in processes.iter().flat_map(|process| threads_of(process.id)) {
        if thread.is_busy() {
            return None;
        } else if thread.waits_for_a_pipe() {
            sleeps.push((thread.status("voluntary_ctxt_switches:"), thread.0));
        }
    }
    (!sleeps.is_empty()).then(|| fingerprint(sleeps))
}

/// The free memory of the machine, or of the container where that is less.
pub fn free_megabytes() -> Option<u64> {
    let info = fs::read_to_string("/proc/meminfo").ok()?;
    let kilobytes: u64 =
        info.split_once("MemAvailable:")?.1.split_whitespace().next()?.parse().ok()?;
    let of_container = fs::read_to_string("/sys/fs/cgroup/memory.max").unwrap_or_default();
    Some((kilobytes >> 10).min(of_container.trim().parse().unwrap_or(u64::MAX) >> 20))
}

/// Which of the meter's descendants belong to one program, by their process group.
#[derive(Clone, Copy, Default)]
pub enum Scope {
    #[default]
    All,
    Group(i32),
    AllButGroup(i32),
}

/// Lists the processes that come from the meter.
#[derive(Default)]
pub struct Descendants {
    pub scope: Scope,
    /// Processes older than the meter, which need no second look.
    strangers: HashSet<i32>,
}

impl Descendants {
    pub fn list(&mut self) -> Vec<Process> {
        let Some(meter) = read(std::process::id() as i32) else { return Vec::new() };
        let entries = fs::read_dir("/proc").into_iter().flatten();
        let mut others = Vec::new();
        for id in entries.filter_map(|entry| entry.ok()?.file_name().to_str()?.parse().ok()) {
            if self.strangers.contains(&id) {
                continue;
            }
            match read(id) {
                Some(process) if process.started >= meter.started => others.push(process),
                Some(_) => drop(self.strangers.insert(id)),
                None => {}
            }
        }
        let mut found = Vec::new();
        let mut parents = vec![meter.id];
        while let Some(parent) = parents.pop() {
            for child in others.extract_if(.., |process| process.parent == parent) {
                parents.push(child.id);
                found.push(child);
            }
        }
        found.retain(|process| match self.scope {
            Scope::All => true,
            Scope::Group(group) => process.group == group,
            Scope::AllButGroup(group) => process.group != group,
        });
        found
    }
}

fn read(id: i32) -> Option<Process> {
    const TICK_MILLIS: u64 = 10;
    let stat = fs::read(format!("/proc/{id}/stat")).ok()?;
    let stat = String::from_utf8_lossy(&stat);
    // The name, field 2, may hold spaces and brackets. The numbers below are those of proc(5).
    let fields: Vec<&str> = stat.rsplit_once(')')?.1.split_whitespace().collect();
    let field = |number: usize| fields.get(number - 3)?.parse::<u64>().ok();
    Some(Process {
        id,
        parent: field(4)? as i32,
        group: field(5)? as i32,
        started: field(22)?,
        cpu_time: Duration::from_millis((14..=17).map(field).sum::<Option<u64>>()? * TICK_MILLIS),
        resident_pages: field(24)?,
    })
}
