//! What a running search tells its watchdog.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::findings::{Failure, Origin, Tally};
use crate::choices::{Recipe, StreamPosition};

/// How a case is made.
#[derive(Clone, Debug)]
pub(crate) enum Start {
    Fresh(StreamPosition),
    Played(Recipe),
}

/// The search writes, and the watchdog reads. The counters need no ordering, because the watchdog
/// acts on them only once they have stood still.
#[derive(Debug, Default)]
pub(crate) struct Progress {
    /// How many steps the current case has entered. It is 0 while no case runs.
    pub steps: AtomicU64,
    /// The place of the latest fresh case.
    number: AtomicU64,
    offset: AtomicU64,
    /// How many cases were started in another way.
    pub others: AtomicU64,
    pub cases: AtomicU64,
    pub skipped: AtomicU64,
    pub trivial: AtomicU64,
    /// Set by the watchdog, to stop a search that it has given up on.
    pub abandoned: AtomicBool,
    detail: Mutex<Detail>,
}

/// What changes too seldom to be worth an atomic.
#[derive(Clone, Debug, Default)]
pub(crate) struct Detail {
    /// The current case, unless it is the latest fresh one.
    pub start: Option<Start>,
    pub origin: Origin,
    /// The failure that is being shrunk, with the recipe of its simplest form so far.
    pub shrinking: Option<Failure>,
}

impl Progress {
    pub fn detail(&self) -> MutexGuard<'_, Detail> {
        self.detail.lock().unwrap_or_else(PoisonError::into_inner)
    }

    #[inline(always)]
    pub fn set_place(&self, place: StreamPosition) {
        self.number.store(place.number, Relaxed);
        self.offset.store(place.offset, Relaxed);
    }

    /// How the current case was made.
    pub fn start(&self) -> Start {
        let place = StreamPosition {
            number: self.number.load(Relaxed),
            offset: self.offset.load(Relaxed),
            bias: None,
        };
        self.detail().start.clone().unwrap_or(Start::Fresh(place))
    }

    pub fn tally(&self) -> Tally {
        Tally {
            cases: self.cases.load(Relaxed),
            skipped: self.skipped.load(Relaxed),
            trivial: self.trivial.load(Relaxed),
            ..Tally::default()
        }
    }

    /// Differs from case to case, and is `None` between cases.
    pub fn pulse(&self) -> Option<(u64, u64)> {
        (self.steps.load(Relaxed) > 0)
            .then(|| (self.number.load(Relaxed), self.others.load(Relaxed)))
    }
}
