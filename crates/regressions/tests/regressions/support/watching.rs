//! Watching and signalling processes that run beside a test.

use std::path::Path;
use std::time::Duration;

pub fn wait_until(is_done: impl Fn() -> bool) {
    let mut looks = (0..12_000).inspect(|_| std::thread::sleep(Duration::from_millis(10)));
    assert!(looks.any(|_| is_done()), "it never happened");
}

/// Until the judge's background work has put a precompiled header in this cache.
pub fn wait_for_the_header(cache: &Path) {
    wait_until(|| super::names_in(cache).iter().any(|name| name.ends_with(".gch")));
}

/// To a whole group, as a terminal sends Ctrl-C.
#[cfg(target_os = "linux")]
pub fn signal_group(signal: i32, leader: u32) {
    let words = [format!("-{signal}"), format!("-{leader}")];
    let mut kill = std::process::Command::new("bash");
    kill.args(["-c", r#"kill "$1" -- "$2""#, "kill"]).args(words);
    regressions::process::run(&mut kill).expect(0, &[]);
}

#[cfg(target_os = "linux")]
pub fn is_alive(id: &str) -> bool {
    Path::new("/proc").join(id).exists()
}
