//! Timing things side by side on a noisy machine.

use std::time::Instant;

/// As with criterion, `--test` only shows that a benchmark runs.
pub fn is_smoke_run() -> bool {
    std::env::args().any(|argument| argument == "--test")
}

/// Does the jobs in turn, round after round, and gives the least wall time of each.
pub fn least_seconds<const N: usize>(rounds: usize, mut jobs: [&mut dyn FnMut(); N]) -> [f64; N] {
    let mut least = [f64::MAX; N];
    for _ in 0..if is_smoke_run() { 1 } else { rounds } {
        for (job, least) in jobs.iter_mut().zip(&mut least) {
            let started = Instant::now();
            job();
            *least = least.min(started.elapsed().as_secs_f64());
        }
    }
    least
}
