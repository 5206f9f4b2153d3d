//! Crashes that are the machine's doing, and so no verdict.

use crate::base::error::{bail, Result};
use crate::build::{Message, Program};
use crate::run::system::{crash, CrashKind};
use crate::run::{Ending, Run};

/// A runtime that cannot start says so within this many lines.
const FIRST_LINES: usize = 3;

/// With a stack of at least this size, it takes evidence to blame a crash on the stack. macOS
/// allows just under 64 MB, which few programs fill.
const ROOMY_STACK_MEGABYTES: u64 = 60;

/// Fails if a run that crashed or exited with an error did so through a fault of this machine.
pub fn check_machine(program: &Program, run: &Run) -> Result<()> {
    let mut lines =
        run.stderr.lines().take(FIRST_LINES).chain(run.stdout.lines().take(FIRST_LINES));
    if let Some(line) = lines.find(|line| Message::CannotStart.is_in(line)) {
        bail!("the program cannot start on this machine: {line}");
    }
    match run.ending {
        Ending::Crashed(code) if crash(code).kind == CrashKind::Machine => {
            bail!("through a fault of this machine, the program {}", crash(code).words)
        }
        _ => {}
    }
    if may_lack_stack(program, run) {
        bail!(
            "the program crashed, perhaps for want of stack: it is due {} MB, and {} \
             is {} MB",
            program.stack_megabytes(),
            program.stack_is_fixed_by,
            program.real_stack_megabytes
        );
    }
    Ok(())
}

fn may_lack_stack(program: &Program, run: &Run) -> bool {
    let megabytes = program.real_stack_megabytes;
    if megabytes >= program.stack_megabytes() {
        return false;
    } else if megabytes < ROOMY_STACK_MEGABYTES {
        // A runtime that is told of the smaller stack throws before it is full.
        return may_be_overflow(run) || Message::MachineStackFull.is_in(&run.stderr);
    }
    let is_mostly_used = run.usage.peak_bytes > Some((megabytes << 20) / 4 * 3);
    is_overflow(run) || (may_be_overflow(run) && is_mostly_used)
}

/// Whether the system or Rust's runtime says that a run has overflowed its stack.
pub fn is_overflow(run: &Run) -> bool {
    run.crash_kind() == Some(CrashKind::StackOverflow) || Message::StackOverflow.is_in(&run.stderr)
}

/// Whether a run ended in a way that running out of stack could explain.
pub fn may_be_overflow(run: &Run) -> bool {
    is_overflow(run) || run.crash_kind() == Some(CrashKind::Segmentation)
}
