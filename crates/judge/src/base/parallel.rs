//! Work that is done in parallel, with results that do not depend on the number of threads.

use super::error::Result;
use std::collections::BTreeMap;
use std::iter::Fuse;
use std::ops::ControlFlow::{self, Break, Continue};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::thread;

/// The most results, for each job, that may pile up behind one slow item.
const MOST_AHEAD: usize = 32;

/// Does `work` on `jobs` threads, and gives the results to `take` in the order of the items, until
/// it breaks off or fails. Work on later items may have been done by then, and is dropped. A panic
/// in any worker stops them all, and is passed on.
pub fn in_order<T, R: Send>(
    jobs: usize,
    items: impl Iterator<Item = T> + Send,
    work: impl Fn(T) -> R + Sync,
    take: impl FnMut(R) -> Result<ControlFlow<()>> + Send,
) -> Result<()> {
    let workers = jobs.min(items.size_hint().1.unwrap_or(jobs));
    let queue = Queue {
        most_ahead: MOST_AHEAD * jobs,
        supply: Mutex::new(Supply { items: items.fuse(), count: 0 }),
        sink: Mutex::new(Sink { early: BTreeMap::new(), due: 0, take, end: None }),
        has_moved: Condvar::new(),
    };
    thread::scope(|scope| {
        for _ in 1..workers {
            scope.spawn(|| queue.work_through(&work));
        }
        queue.work_through(&work);
    });
    queue.sink.into_inner().expect("no worker has panicked").end.unwrap_or(Ok(()))
}

/// Does `work` on each item on `jobs` threads. Returns all the results in order, or the first
/// error.
pub fn map<T, R: Send>(
    jobs: usize,
    items: impl Iterator<Item = T> + Send,
    work: impl Fn(T) -> Result<R> + Sync,
) -> Result<Vec<R>> {
    let mut all = Vec::new();
    in_order(jobs, items, work, |result| {
        all.push(result?);
        Ok(Continue(()))
    })?;
    Ok(all)
}

/// What the workers share.
struct Queue<Items, R, Take> {
    most_ahead: usize,
    supply: Mutex<Supply<Items>>,
    sink: Mutex<Sink<R, Take>>,
    has_moved: Condvar,
}

struct Supply<Items> {
    items: Fuse<Items>,
    /// How many items have been handed out.
    count: usize,
}

struct Sink<R, Take> {
    /// The results that wait for an earlier one, by index.
    early: BTreeMap<usize, R>,
    due: usize,
    take: Take,
    /// The overall result, once `take` has broken off or failed.
    end: Option<Result<()>>,
}

impl<Items: Iterator, R, Take: FnMut(R) -> Result<ControlFlow<()>>> Queue<Items, R, Take> {
    fn work_through(&self, work: impl Fn(Items::Item) -> R) {
        let _alarm = Alarm { sink: &self.sink, has_moved: &self.has_moved };
        while let Some((index, item)) = self.next() {
            let result = work(item);
            lock(&self.sink).deliver(index, result);
            self.has_moved.notify_all();
        }
    }

    fn next(&self) -> Option<(usize, Items::Item)> {
        let mut supply = lock(&self.supply);
        let index = supply.count;
        let sink = lock(&self.sink);
        let sink = self
            .has_moved
            .wait_while(sink, |sink| sink.end.is_none() && index > sink.due + self.most_ahead);
        if sink.unwrap_or_else(PoisonError::into_inner).end.is_some() {
            return None;
        }
        supply.count += 1;
        Some((index, supply.items.next()?))
    }
}

/// Locks a mutex even if it is poisoned. After a panic the work is over, and the state is only read
/// to see that.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Ends the work if its worker panics, since the others would wait for that one's result for ever.
struct Alarm<'a, R, Take> {
    sink: &'a Mutex<Sink<R, Take>>,
    has_moved: &'a Condvar,
}

impl<R, Take> Drop for Alarm<'_, R, Take> {
    fn drop(&mut self) {
        if thread::panicking() {
            lock(self.sink).end = Some(Ok(()));
            self.has_moved.notify_all();
        }
    }
}

impl<R, Take: FnMut(R) -> Result<ControlFlow<()>>> Sink<R, Take> {
    fn deliver(&mut self, index: usize, result: R) {
        self.early.insert(index, result);
        while self.end.is_none() {
            let Some(result) = self.early.remove(&self.due) else { return };
            self.due += 1;
            self.end = match (self.take)(result) {
                Ok(Continue(())) => None,
                Ok(Break(())) => Some(Ok(())),
                Err(error) => Some(Err(error)),
            };
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::sync::mpsc;
    use std::time::Duration;

    #[test]
    fn a_panic_in_the_items_the_work_or_the_taking_ends_all_workers() {
        for place in ["items", "work", "take"] {
            let (sender, receiver) = mpsc::channel();
            thread::spawn(move || {
                let step = |here: &str, item: usize| assert!(here != place || item != 3);
                let items = (0..).inspect(|&item| step("items", item));
                let work = |item: usize| {
                    step("work", item);
                    item
                };
                let take = |item: usize| {
                    step("take", item);
                    Ok(Continue(()))
                };
                sender.send(std::panic::catch_unwind(|| in_order(4, items, work, take)).is_err())
            });
            assert_eq!(receiver.recv_timeout(Duration::from_secs(60)), Ok(true), "{place}");
        }
    }
}
