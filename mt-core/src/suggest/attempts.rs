//! Carries a search past the calls that hang.
//!
//! A stuck thread cannot be stopped, nor give up what it holds. But each case has an id that depends
//! on the seed alone, so a new thread can start over, and stop each case that hung where it did.

use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use crate::execute::{Progress, Stall, Watchdog};

/// Each hang may leave a thread spinning, so the search ends at this one.
pub(super) const MOST_HANGS: usize = 8;

/// A deep recursion is to prove slow before it overflows the stack, which would end the process.
const STACK: usize = 256 << 20;

/// One start of the search.
pub(super) struct Attempt<'a> {
    /// When the first attempt started.
    pub started: Instant,
    /// The cases that hung in earlier attempts.
    pub hung: &'a [(u64, Stall)],
    /// The id of the running case.
    pub running: &'a AtomicU64,
    pub progress: &'a Progress,
}

/// Runs `search` until an attempt returns.
pub(super) fn until_one_returns<T: Send + 'static>(
    name: &str,
    search: impl Fn(&Attempt<'_>) -> Result<T, String> + Send + Sync + 'static,
) -> Result<T, String> {
    let (started, search) = (Instant::now(), Arc::new(search));
    let mut hung: Vec<(u64, Stall)> = Vec::new();
    while hung.len() <= MOST_HANGS {
        let running = Arc::new(AtomicU64::new(0));
        let shared = (Arc::clone(&search), hung.clone(), Arc::clone(&running));
        let watchdog = Watchdog { stack: STACK, ..Watchdog::new(name, Duration::MAX) };
        let mut watched = watchdog.start(move |progress| {
            let (search, hung, running) = &shared;
            search(&Attempt { started, hung, running, progress })
        });
        match watched.wait() {
            Ok(result) => return result,
            Err(stall) => hung.push((running.load(Relaxed), stall)),
        }
    }
    Err("the search keeps hanging, though not in the same cases".into())
}
