//! What a running case tells its watchdog.

use std::panic::resume_unwind;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::sync::{Mutex, OnceLock, PoisonError};
use std::time::{Duration, Instant};

use super::execution::Start;
use crate::choices::StreamPosition;

/// No streak is longer, so that a run which its watchdog has given up soon ends.
pub(super) const STREAK: u64 = 64;

/// The executor writes, and the watchdog reads. The counters need no ordering, because the watchdog
/// acts on them only once they have stood still.
pub(crate) struct Progress {
    /// How many steps the current case has entered. It is 0 while nothing is to be timed.
    pub(super) steps: AtomicU64,
    /// The number of the first case of the latest streak.
    first: AtomicU64,
    /// The offset of its latest case, times [`STREAK`], plus the count of cases before that. One
    /// store is all that a case pays for it.
    latest: AtomicU64,
    is_in_streak: AtomicBool,
    /// The latest case, unless it is that one.
    start: Mutex<Option<Start>>,
    /// The cases whose calls are being made together, in their order.
    suspects: Mutex<Vec<Start>>,
    /// How often the clock of a case was set back, other than by the next one in the stream.
    restarts: AtomicU64,
    /// The limit for one case, in nanoseconds.
    limit: AtomicU64,
    created: Instant,
    set_up: OnceLock<Duration>,
    is_abandoned: AtomicBool,
}

fn now() -> Instant {
    under_prover!(prover::now());
    Instant::now()
}

impl Progress {
    pub fn new(limit: Duration) -> Self {
        let progress = Self {
            steps: AtomicU64::new(0),
            first: AtomicU64::new(0),
            latest: AtomicU64::new(0),
            is_in_streak: AtomicBool::new(false),
            start: Mutex::new(None),
            suspects: Mutex::default(),
            restarts: AtomicU64::new(0),
            limit: AtomicU64::new(0),
            created: now(),
            set_up: OnceLock::new(),
            is_abandoned: AtomicBool::new(false),
        };
        progress.set_limit(limit);
        progress
    }

    pub fn set_limit(&self, limit: Duration) {
        self.limit.store(limit.as_nanos().try_into().unwrap_or(u64::MAX), Relaxed);
    }

    pub(super) fn limit(&self) -> Duration {
        Duration::from_nanos(self.limit.load(Relaxed))
    }

    pub(super) fn end_set_up(&self) {
        self.set_up.get_or_init(|| self.created.elapsed());
    }

    /// How long it took to build the subject, once that is done.
    pub fn set_up_time(&self) -> Option<Duration> {
        self.set_up.get().copied()
    }

    pub fn elapsed(&self) -> Duration {
        self.created.elapsed()
    }

    pub(super) fn begin_streak(&self, first: u64) {
        self.latest.store(0, Relaxed);
        self.first.store(first, Relaxed);
        self.is_in_streak.store(true, Relaxed);
    }

    #[inline(always)]
    pub(super) fn set_position(&self, before: u64, offset: u64) {
        self.latest.store(offset * STREAK + before, Relaxed);
    }

    pub(super) fn end_streak(&self) {
        self.is_in_streak.store(false, Relaxed);
    }

    /// How many cases have held of which the executor has yet to tell.
    pub fn streak(&self) -> u64 {
        if self.is_in_streak.load(Relaxed) { self.latest.load(Relaxed) % STREAK } else { 0 }
    }

    fn number(&self) -> u64 {
        self.first.load(Relaxed) + self.latest.load(Relaxed) % STREAK
    }

    pub(super) fn set_start(&self, start: Option<Start>) {
        *self.start.lock().unwrap_or_else(PoisonError::into_inner) = start;
        self.restart_clock();
    }

    pub(super) fn restart_clock(&self) {
        self.restarts.fetch_add(1, Relaxed);
    }

    /// From here on, a hang or a crash may be that of any of these cases.
    pub(super) fn begin_calls(&self, suspects: Vec<Start>) {
        *self.suspects.lock().unwrap_or_else(PoisonError::into_inner) = suspects;
        self.restart_clock();
        self.steps.store(1, Relaxed);
    }

    pub(super) fn end_calls(&self) {
        self.steps.store(0, Relaxed);
        self.end_if_abandoned();
        self.suspects.lock().unwrap_or_else(PoisonError::into_inner).clear();
    }

    pub fn suspects(&self) -> Vec<Start> {
        self.suspects.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }

    /// How the latest case can be made again.
    pub fn start(&self) -> Start {
        let (number, offset) = (self.number(), self.latest.load(Relaxed) / STREAK);
        let start = self.start.lock().unwrap_or_else(PoisonError::into_inner).clone();
        start.unwrap_or(Start::At(StreamPosition { number, offset, bias: None }))
    }

    /// Does work of the engine's own, which must not count as the time of the case.
    pub fn untimed(&self, work: &mut dyn FnMut()) {
        let steps = self.steps.swap(0, Relaxed);
        work();
        self.restart_clock();
        self.steps.store(steps, Relaxed);
    }

    /// Differs from case to case, and is `None` while nothing is timed.
    pub(super) fn pulse(&self) -> Option<(u64, u64)> {
        (self.steps.load(Relaxed) > 0).then(|| (self.number(), self.restarts.load(Relaxed)))
    }

    pub(super) fn abandon(&self) {
        self.is_abandoned.store(true, Relaxed);
    }

    /// Unwinds a run whose case came back after the watchdog had given it up.
    pub(super) fn end_if_abandoned(&self) {
        if self.is_abandoned.load(Relaxed) {
            resume_unwind(Box::new("the run was abandoned"));
        }
    }
}
