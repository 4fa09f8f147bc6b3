//! What a search keeps where its watchdog can read it.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::tally::Tally;
use crate::execute::Start;
use crate::source::Origin;

/// A case that failed.
#[derive(Clone, Debug)]
pub(crate) struct FailingCase {
    pub origin: Origin,
    pub number: u64,
    pub start: Start,
}

#[derive(Default)]
pub(super) struct Checkpoint {
    cases: AtomicU64,
    skipped: AtomicU64,
    trivial: AtomicU64,
    pub remakes: AtomicBool,
    pub is_shrinking: AtomicBool,
    /// The origin of the current case, and the failures so far.
    failures: Mutex<(Origin, Vec<FailingCase>)>,
}

impl Checkpoint {
    pub fn count(&self, tally: &Tally) {
        self.cases.store(tally.cases, Relaxed);
        self.skipped.store(tally.skipped, Relaxed);
        self.trivial.store(tally.trivial, Relaxed);
    }

    /// The counts so far, with a `streak` of cases that held since.
    pub fn tally(&self, streak: u64) -> Tally {
        Tally::of(self.cases() + streak, self.skipped.load(Relaxed), self.trivial.load(Relaxed))
    }

    pub fn cases(&self) -> u64 {
        self.cases.load(Relaxed)
    }

    pub fn set_origin(&self, origin: Origin) {
        self.failures().0 = origin;
    }

    pub fn add(&self, failure: FailingCase) {
        self.failures().1.push(failure);
    }

    pub fn failures(&self) -> MutexGuard<'_, (Origin, Vec<FailingCase>)> {
        self.failures.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
