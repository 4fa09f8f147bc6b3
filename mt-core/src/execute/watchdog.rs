//! Runs a job on a thread of its own, and tells where it stood if it hangs or crashes.
//!
//! A stuck thread can neither be stopped nor asked for its input. But its [`Progress`] says how the
//! case can be made again, and up to which step it is safe to run.

use std::panic::resume_unwind;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use super::crash::CrashListener;
use super::execution::Stall;
use super::fault::{Cause, STACK};
use super::progress::Progress;

/// How often the pulse is taken.
const TICK: Duration = Duration::from_millis(20);

pub(crate) struct Watchdog<'a> {
    pub name: &'a str,
    pub progress: Arc<Progress>,
    /// The least stack. `RUST_MIN_STACK` can ask for more.
    pub stack: usize,
    /// How long it may take to build the subject, if that is limited.
    pub set_up_limit: Option<Duration>,
    /// Without one, a crash ends the process unseen.
    pub listener: Option<&'a CrashListener>,
}

/// A job that was started.
pub(crate) struct Watched<'a, T> {
    watchdog: Watchdog<'a>,
    thread: Option<JoinHandle<()>>,
    result: Arc<Mutex<Option<T>>>,
}

impl<'a> Watchdog<'a> {
    pub fn new(name: &'a str, limit: Duration) -> Self {
        let progress = Arc::new(Progress::new(limit));
        Self { name, progress, stack: STACK, set_up_limit: None, listener: None }
    }

    pub fn start<T: Send + 'static>(
        self,
        job: impl Fn(&Progress) -> T + Send + Sync + 'static,
    ) -> Watched<'a, T> {
        let result = Arc::new(Mutex::new(None));
        let slot = Arc::clone(&result);
        let thread = self.spawn(Arc::new(move |progress| {
            let value = job(progress);
            *slot.lock().unwrap_or_else(PoisonError::into_inner) = Some(value);
        }));
        Watched { watchdog: self, thread, result }
    }

    /// Where there are no threads, the job runs on this one, unwatched.
    fn spawn(&self, job: Arc<dyn Fn(&Progress) + Send + Sync>) -> Option<JoinHandle<()>> {
        let (own, progress, watcher) =
            (Arc::clone(&job), Arc::clone(&self.progress), thread::current());
        let alarm = self.listener.map(CrashListener::alarm);
        let spawned = thread_for(self.name, self.stack).spawn(move || {
            if let Some(alarm) = alarm {
                alarm.arm();
            }
            own(&progress);
            watcher.unpark();
        });
        spawned.map_err(|_| job(&self.progress)).ok()
    }

    fn wait(&self, is_done: &mut dyn FnMut() -> bool) -> Result<(), Stall> {
        // Ticks are counted and the clock is not, so a debugger or a suspended machine is no hang.
        let (mut pulse, mut still, mut waited) = (None, Duration::ZERO, Duration::ZERO);
        let (cause, is_own) = loop {
            if is_done() {
                return Ok(());
            }
            if let Some((crash, is_own)) = self.listener.and_then(CrashListener::hear) {
                break (Cause::Crash(crash, String::new()), is_own);
            }
            let before = std::mem::replace(&mut pulse, self.progress.pulse());
            still = if pulse.is_some() && pulse == before { still + TICK } else { Duration::ZERO };
            let limit = self.progress.limit();
            let is_set_up_late = self.progress.set_up_time().is_none()
                && self.set_up_limit.is_some_and(|limit| waited > limit);
            if still >= limit.max(TICK) || is_set_up_late {
                self.progress.abandon();
                break (Cause::Hang(limit), true);
            }
            thread::park_timeout(TICK);
            waited += TICK;
        };
        Err(Stall { steps: self.progress.steps.load(Relaxed), cause, is_own })
    }
}

impl<T> Watched<'_, T> {
    /// A thread that hangs is left behind. After a crash that is not its own, it can be waited for
    /// again.
    pub fn wait(&mut self) -> Result<T, Stall> {
        self.wait_and(&mut |_| {})
    }

    /// The same, with a call of `tick` many times a second.
    pub fn wait_and(&mut self, tick: &mut dyn FnMut(&Progress)) -> Result<T, Stall> {
        let mut result = None;
        self.watchdog.wait(&mut || {
            tick(&self.watchdog.progress);
            let has_ended = self.thread.as_ref().is_none_or(JoinHandle::is_finished);
            result = self.result.lock().unwrap_or_else(PoisonError::into_inner).take();
            has_ended || result.is_some()
        })?;
        Ok(result.unwrap_or_else(|| pass_on_panic(self.thread.take())))
    }

    pub fn progress(&self) -> &Progress {
        &self.watchdog.progress
    }
}

/// One on which the user's code is to run.
pub(super) fn thread_for(name: &str, least_stack: usize) -> thread::Builder {
    let asked = std::env::var("RUST_MIN_STACK").ok().and_then(|bytes| bytes.parse().ok());
    thread::Builder::new().name(name.to_owned()).stack_size(least_stack.max(asked.unwrap_or(0)))
}

/// A job catches the user's panics, so this is one of the engine's own.
fn pass_on_panic(thread: Option<JoinHandle<()>>) -> ! {
    let payload = thread.and_then(|thread| thread.join().err());
    resume_unwind(payload.unwrap_or_else(|| Box::new("the job ended without a result")))
}
