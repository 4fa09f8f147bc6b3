//! Does work on several threads, and shows how far it has come.

use std::sync::Mutex;
use std::thread;
use std::time::Duration;

use anyhow::Result;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use crate::interrupt;

/// A bar on standard error, if that is a terminal. It goes when it is dropped.
pub fn progress(what: &str, length: u64) -> ProgressBar {
    shown(ProgressBar::new(length), what, "[{bar:30}] {pos}/{len} ")
}

/// The same, for work of an unknown length.
pub fn spinner(what: &str) -> ProgressBar {
    shown(ProgressBar::no_length(), what, "")
}

fn shown(bar: ProgressBar, what: &str, extent: &str) -> ProgressBar {
    let template = ["{prefix:>12.cyan.bold} ", extent, "{elapsed} {wide_msg}"].concat();
    let style =
        ProgressStyle::with_template(&template).expect("a valid template").progress_chars("=> ");
    let bar =
        bar.with_style(style).with_prefix(what.to_owned()).with_finish(ProgressFinish::AndClear);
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
