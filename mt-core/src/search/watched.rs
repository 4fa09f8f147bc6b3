//! Runs a search under a watchdog, and says where it stood if it is interrupted.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use super::diagnosis::Observer;
use super::findings::Findings;
use super::plan::Plan;
use super::run::search_observed;
use super::tally::Tally;
use crate::execute::{Body, Cause, Listener, Stall, Start, Watchdog, Watched};
use crate::sharing;
use crate::source::Origin;

/// All that another thread or process needs to finish a search that hung or crashed.
#[derive(Clone, Debug)]
pub(crate) struct Interruption {
    pub stall: Stall,
    /// The case that stalled.
    pub case: FailingCase,
    /// The failures that had been found before.
    pub earlier: Vec<FailingCase>,
    /// If it was in the calls of many cases, those cases. Then `case` means nothing.
    pub suspects: Vec<FailingCase>,
    pub tally: Tally,
    pub remakes: bool,
    pub set_up_time: Duration,
    /// The mean time of the cases that came back.
    pub case_time: Duration,
}

/// A case that failed.
#[derive(Clone, Debug)]
pub(crate) struct FailingCase {
    pub origin: Origin,
    pub number: u64,
    pub start: Start,
}

/// What a search is doing.
#[derive(Clone, Copy)]
pub(crate) enum Stage {
    SetUp,
    /// So many have run.
    Cases(u64),
    Shrinking,
}

pub(crate) struct WatchedSearch<'a> {
    watched: Watched<'a, Findings>,
    checkpoint: Arc<Checkpoint>,
}

impl<'a> WatchedSearch<'a> {
    pub fn start(
        name: &'a str,
        body: Body,
        plan: &Plan,
        observer: Arc<dyn Observer>,
        listener: Option<&'a Listener>,
    ) -> Self {
        let checkpoint = Arc::new(Checkpoint::default());
        let (plan, shared) = (plan.clone(), Arc::clone(&checkpoint));
        let watchdog = Watchdog { listener, ..Watchdog::new(name, plan.timeout) };
        let watched = watchdog
            .start(move |progress| search_observed(&body, &plan, (progress, &shared), &*observer));
        Self { watched, checkpoint }
    }

    /// After a crash that is not its own, the search goes on, and can be waited for again.
    /// `tick` hears many times a second how far it has come.
    pub fn wait(&mut self, tick: &mut dyn FnMut(Stage)) -> Result<Findings, Box<Interruption>> {
        let checkpoint = &self.checkpoint;
        let ended = self.watched.wait_and(&mut |progress| {
            tick(match progress.set_up_time() {
                None => Stage::SetUp,
                Some(_) if checkpoint.is_shrinking.load(Relaxed) => Stage::Shrinking,
                Some(_) => Stage::Cases(checkpoint.cases.load(Relaxed) + progress.streak()),
            });
        });
        ended.map_err(|stall| Box::new(self.interruption(stall)))
    }

    fn interruption(&self, stall: Stall) -> Interruption {
        let (progress, checkpoint) = (self.watched.progress(), &self.checkpoint);
        let count = |counter: &AtomicU64| counter.load(Relaxed);
        let tally = Tally::of(
            count(&checkpoint.cases) + progress.streak(),
            count(&checkpoint.skipped),
            count(&checkpoint.trivial),
        );
        let (origin, earlier) = checkpoint.failures().clone();
        let set_up_time = progress.set_up_time().unwrap_or_default();
        let stalled_for = if let Cause::Hang(limit) = stall.cause { limit } else { Duration::ZERO };
        let busy = progress.elapsed().saturating_sub(set_up_time).saturating_sub(stalled_for);
        // While a failure is being shrunk, the case in hand is no new one.
        let number = tally.cases + u64::from(earlier.is_empty());
        let mut suspects = Vec::new();
        for (number, start) in (tally.cases + 1..).zip(progress.suspects()) {
            suspects.push(FailingCase { origin: origin.clone(), number, start });
        }
        Interruption {
            stall,
            case: FailingCase { origin, number, start: progress.start() },
            earlier,
            suspects,
            tally,
            remakes: checkpoint.remakes.load(Relaxed),
            set_up_time: set_up_time + sharing::build_time(),
            case_time: busy.div_f64((tally.cases + tally.skipped + 1) as f64),
        }
    }
}

/// What a search keeps where its watchdog can read it.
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

    pub fn set_origin(&self, origin: Origin) {
        self.failures().0 = origin;
    }

    pub fn add(&self, failure: FailingCase) {
        self.failures().1.push(failure);
    }

    fn failures(&self) -> MutexGuard<'_, (Origin, Vec<FailingCase>)> {
        self.failures.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
