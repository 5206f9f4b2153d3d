//! Work done side by side, with results that do not depend on how many hands did it.

use super::error::Result;
use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::sync::{Condvar, Mutex};
use std::thread;

struct Results<R, Take> {
    early: BTreeMap<usize, R>,
    due: usize,
    take: Take,
    end: Option<Result<()>>,
}

/// Does `work` on `jobs` threads, and gives the results to `take` in the order of the items, until
/// it breaks off or fails. Work on later items may have been done by then, and is dropped.
pub fn in_order<T, R: Send>(
    jobs: usize,
    items: impl Iterator<Item = T> + Send,
    work: impl Fn(T) -> R + Sync,
    take: impl FnMut(R) -> Result<ControlFlow<()>> + Send,
) -> Result<()> {
    const POISONED: &str = "another worker panicked";
    let workers = jobs.min(items.size_hint().1.unwrap_or(jobs));
    let items = Mutex::new((0, items.fuse()));
    let results = Mutex::new(Results { early: BTreeMap::new(), due: 0, take, end: None });
    let has_moved = Condvar::new();

    let next = || {
        let (index, items) = &mut *items.lock().expect(POISONED);
        // One slow item must not let the results behind it pile up.
        let is_far_ahead =
            |now: &mut Results<R, _>| now.end.is_none() && *index > now.due + 8 * jobs;
        let now = has_moved.wait_while(results.lock().expect(POISONED), is_far_ahead);
        if now.expect(POISONED).end.is_some() {
            return None;
        }
        *index += 1;
        Some((*index - 1, items.next()?))
    };
    let worker = || {
        while let Some((index, item)) = next() {
            let result = work(item);
            let now = &mut *results.lock().expect(POISONED);
            now.early.insert(index, result);
            while let Some(result) = now.early.remove(&now.due).filter(|_| now.end.is_none()) {
                now.due += 1;
                now.end = (now.take)(result).map(ControlFlow::break_value).transpose();
            }
            has_moved.notify_all();
        }
    };
    thread::scope(|scope| {
        for _ in 1..workers {
            scope.spawn(worker);
        }
        worker();
    });
    results.into_inner().expect(POISONED).end.unwrap_or(Ok(()))
}

/// All the results, or the first error.
pub fn map<T, R: Send>(
    jobs: usize,
    items: impl Iterator<Item = T> + Send,
    work: impl Fn(T) -> Result<R> + Sync,
) -> Result<Vec<R>> {
    let mut all = Vec::new();
    in_order(jobs, items, work, |result| result.map(|it| all.push(it)).map(ControlFlow::Continue))?;
    Ok(all)
}
