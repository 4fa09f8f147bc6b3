//! Holds a dying process back until its relations have reported.
//!
//! The thread that crashes or exits only says so and sleeps. Each running test hears of it, reports
//! what it can, and steps aside. When the last has, the process dies as it was about to.
//!
//! This needs Unix. Elsewhere the process dies at once; a stack overflow still names the relation,
//! as the name of its thread.

#![cfg_attr(not(unix), allow(dead_code))]

use std::cell::Cell;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::atomic::{AtomicI32, AtomicU64, AtomicUsize};
use std::thread::sleep;
use std::time::{Duration, Instant};

use super::fault::Crash;

const NAP: Duration = Duration::from_millis(5);

/// A dying thread waits for so many naps without a sign of life, in case the listeners are stuck too.
const SILENT_NAPS: u32 = 2000;

/// A relation that is not to blame has this long to finish.
const GRACE: Duration = Duration::from_secs(3);

/// How many tests have not stepped aside, and how many threads wait for that.
static LISTENERS: AtomicUsize = AtomicUsize::new(0);
static DYING: AtomicUsize = AtomicUsize::new(0);
static SIGNS_OF_LIFE: AtomicU64 = AtomicU64::new(0);

/// For the threads that belong to no relation.
static OTHER_THREADS: Alarm = Alarm(AtomicI32::new(0));

thread_local! {
    /// Constant and without a destructor, so that a handler may read it.
    static ARMED: Cell<Option<&'static Alarm>> = const { Cell::new(None) };
}

/// Holds the code of a [`Crash`], or 0.
pub(crate) struct Alarm(AtomicI32);

/// A running test's part in that.
pub(crate) struct CrashListener {
    alarm: &'static Alarm,
    /// When it first heard that the process is dying.
    heard: Cell<Option<Instant>>,
}

impl Alarm {
    /// Makes a crash of the current thread ring this alarm.
    pub fn arm(&'static self) {
        ARMED.set(Some(self));
    }

    #[inline]
    pub(super) fn of_this_thread() -> Option<&'static Self> {
        ARMED.get()
    }

    fn ringing(&self) -> Option<Crash> {
        Crash::of_code(self.0.load(SeqCst))
    }
}

impl CrashListener {
    pub fn new() -> Self {
        #[cfg(unix)]
        super::signals::install();
        join();
        // A thread that hung outlives its test, and may crash at any time.
        Self { alarm: Box::leak(Box::new(Alarm(AtomicI32::new(0)))), heard: Cell::new(None) }
    }

    pub(super) fn alarm(&self) -> &'static Alarm {
        self.alarm
    }

    /// A crash that this test is to look into, and whether it was on the test's own thread.
    pub(super) fn hear(&self) -> Option<(Crash, bool)> {
        self.keep_waiting();
        if let Some(crash) = self.alarm.ringing() {
            return Some((crash, true));
        }
        match self.heard.get() {
            _ if DYING.load(SeqCst) == 0 => {}
            None => {
                self.heard.set(Some(Instant::now()));
                return OTHER_THREADS.ringing().map(|crash| (crash, false));
            }
            Some(heard) if heard.elapsed() > GRACE => self.step_aside(),
            Some(_) => {}
        }
        None
    }

    /// Tells a dying thread that its report is still being made.
    pub fn keep_waiting(&self) {
        SIGNS_OF_LIFE.fetch_add(1, SeqCst);
    }

    /// Lets the process die. This returns only if a handler of the user's keeps it alive.
    pub fn step_aside(&self) {
        LISTENERS.fetch_sub(1, SeqCst);
        join();
        self.heard.set(None);
    }
}

impl Drop for CrashListener {
    fn drop(&mut self) {
        LISTENERS.fetch_sub(1, SeqCst);
    }
}

/// No test starts or goes on in a dying process.
fn join() {
    while DYING.load(SeqCst) > 0 {
        sleep(NAP);
    }
    LISTENERS.fetch_add(1, SeqCst);
}

/// Whether the end of the process would cut a relation short, or comes from one.
pub(super) fn concerns_a_relation() -> bool {
    ARMED.get().is_some() || LISTENERS.load(SeqCst) > 0
}

/// Calls `die` once the listeners have stepped aside. It touches only atomics and a constant
/// thread-local, so a signal handler may call it.
pub(super) fn hold_back(crash: Crash, die: &dyn Fn()) {
    let alarm = ARMED.get().unwrap_or(&OTHER_THREADS);
    alarm.0.store(crash.code(), SeqCst);
    DYING.fetch_add(1, SeqCst);
    let (mut signs, mut silent) = (0, 0);
    while LISTENERS.load(SeqCst) > 0 && silent < SILENT_NAPS {
        sleep(NAP);
        let before = std::mem::replace(&mut signs, SIGNS_OF_LIFE.load(SeqCst));
        silent = if signs == before { silent + 1 } else { 0 };
    }
    crate::stderr::write_due();
    die();
    alarm.0.store(0, SeqCst);
    DYING.fetch_sub(1, SeqCst);
}

/// Ends the process without the locks and handlers that a stuck or dying thread may be in.
pub(crate) fn exit_at_once(status: i32) -> ! {
    #[cfg(unix)]
    #[expect(unsafe_code, reason = "the standard library always runs the exit handlers")]
    // SAFETY: `_exit` has no preconditions.
    unsafe {
        libc::_exit(status)
    }
    #[cfg(not(unix))]
    std::process::exit(status)
}
