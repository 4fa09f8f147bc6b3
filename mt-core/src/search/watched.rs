//! Runs a search under a watchdog, and says where it stood if it is interrupted.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use super::checkpoint::{Checkpoint, FailingCase};
use super::diagnosis::Observer;
use super::findings::Findings;
use super::plan::Plan;
use super::run::search_observed;
use super::tally::Tally;
use crate::execute::{Body, Cause, CrashListener, Stall, Watchdog, Watched};
use crate::sharing;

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
        listener: Option<&'a CrashListener>,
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
                Some(_) => Stage::Cases(checkpoint.cases() + progress.streak()),
            });
        });
        ended.map_err(|stall| Box::new(self.interruption(stall)))
    }

    fn interruption(&self, stall: Stall) -> Interruption {
        let (progress, checkpoint) = (self.watched.progress(), &self.checkpoint);
        let tally = checkpoint.tally(progress.streak());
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
