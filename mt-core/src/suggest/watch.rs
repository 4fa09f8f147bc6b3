//! Carries a search past the calls that hang.
//!
//! A stuck thread cannot be stopped, nor give up what it holds. But each call has an id that
//! depends on the seed alone, so a new thread can start over and step round the ids that hung.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::task::Poll;
use std::thread;
use std::time::{Duration, Instant};

use crate::worker::Worker;

/// Each hang may leave a thread spinning, so the search ends at this one.
pub(super) const MOST_HANGS: usize = 8;

/// A deep recursion is to prove slow before it overflows the stack, which would end the process.
const STACK: usize = 256 << 20;

const TICK: Duration = Duration::from_millis(20);

/// What one attempt at the search and its watchdog share.
pub(super) struct Watch {
    /// When the first attempt started.
    pub started: Instant,
    /// The ids that hung in earlier attempts.
    pub hung: Vec<u64>,
    /// The id of the running call, or 0.
    pub call_id: AtomicU64,
    /// How long a call may take, in milliseconds.
    pub limit: AtomicU64,
    pub abandoned: AtomicBool,
}

type Attempt<T> = dyn Fn(&Watch) -> Result<T, String> + Send + Sync;

/// Runs `attempt` until one returns.
pub(super) fn watched<T: Send + 'static>(
    name: &str,
    attempt: Arc<Attempt<T>>,
) -> Result<T, String> {
    let (started, mut hung) = (Instant::now(), Vec::new());
    while hung.len() <= MOST_HANGS {
        let watch = Arc::new(Watch {
            started,
            hung: hung.clone(),
            call_id: AtomicU64::new(0),
            limit: AtomicU64::new(u64::MAX),
            abandoned: AtomicBool::new(false),
        });

        let (attempt, shared) = (Arc::clone(&attempt), Arc::clone(&watch));
        let thread = thread::Builder::new().name(name.to_owned()).stack_size(STACK);
        let worker = Worker::start(thread, move || attempt(&shared))
            .map_err(|error| format!("the search could not start a thread: {error}"))?;

        // Ticks are counted and the clock is not, so a debugger or a suspended machine is no hang.
        let (mut call_id, mut still) = (0, Duration::ZERO);
        while still < Duration::from_millis(watch.limit.load(Relaxed)).max(TICK) {
            if let Poll::Ready(result) = worker.wait(TICK) {
                return result.unwrap_or_else(|| Err("the search ended without a result".into()));
            }
            let before = std::mem::replace(&mut call_id, watch.call_id.load(Relaxed));
            still = if call_id != 0 && call_id == before { still + TICK } else { Duration::ZERO };
        }
        watch.abandoned.store(true, Relaxed);
        if hung.contains(&call_id) {
            break;
        }
        hung.push(call_id);
    }
    Err("a generator or `assume` hangs".into())
}
