//! Does work on several threads, and shows how far it has come.

use std::sync::Mutex;
use std::thread;
use std::time::Duration;

use anyhow::Result;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use crate::interrupt;

/// A bar on standard error, if that is a terminal. It goes when it is dropped.
pub fn progress(what: &str, length: u64) -> ProgressBar {
    let style = ProgressStyle::with_template(
        "{prefix:>12.cyan.bold} [{bar:30}] {pos}/{len} {elapsed} {wide_msg}",
    );
    let style = style.unwrap_or_else(|_| ProgressStyle::default_bar()).progress_chars("=> ");
    let bar = ProgressBar::new(length)
        .with_style(style)
        .with_prefix(what.to_owned())
        .with_finish(ProgressFinish::AndClear);
    bar.enable_steady_tick(Duration::from_millis(200));
    bar
}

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
    let bar = progress(what, items.len() as u64);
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
