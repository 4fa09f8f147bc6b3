//! Does work on several threads.

use std::sync::Mutex;
use std::thread;

use anyhow::Result;
use indicatif::ProgressBar;

use crate::{interrupt, progress};

/// Runs `worker` on each of `jobs` threads, and returns the first error.
pub fn on_threads(jobs: usize, worker: impl Fn() -> Result<()> + Sync) -> Result<()> {
    thread::scope(|scope| {
        let threads: Vec<_> = (0..jobs).map(|_| scope.spawn(&worker)).collect();
        threads.into_iter().try_for_each(|thread| {
            thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
        })
    })
}

/// The results of `work`, in the order of the `items`.
pub fn map<T: Sync, R: Send>(
    what: &str,
    jobs: usize,
    items: &[T],
    work: impl Fn(&T) -> Result<R> + Sync,
) -> Result<Vec<R>> {
    map_with(&progress::bar(what, items.len() as u64), jobs, items, work)
}

/// The same, for items that are a part of what `bar` counts.
pub fn map_with<T: Sync, R: Send>(
    bar: &ProgressBar,
    jobs: usize,
    items: &[T],
    work: impl Fn(&T) -> Result<R> + Sync,
) -> Result<Vec<R>> {
    let (pending, finished) = (Mutex::new(items.iter().enumerate()), Mutex::new(Vec::new()));
    let next = || pending.lock().expect("no worker panicked").next();
    on_threads(jobs.min(items.len()), || {
        while let Some((index, item)) = next() {
            interrupt::check()?;
            let result = work(item)?;
            finished.lock().expect("no worker panicked").push((index, result));
            bar.inc(1);
        }
        Ok(())
    })?;
    let mut finished = finished.into_inner().expect("no worker panicked");
    finished.sort_by_key(|(index, _)| *index);
    Ok(finished.into_iter().map(|(_, result)| result).collect())
}
