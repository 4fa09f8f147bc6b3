//! Runs a search on a thread of its own, and speaks for it if it hangs or aborts.
//!
//! A stuck thread cannot be asked for its input. But every case can be made again from its place
//! or its choices, so a sound thread runs it up to the fatal step and notes the values.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::task::Poll;
use std::thread;
use std::time::{Duration, Instant};

use super::abort::Alarm;
use super::findings::{Cause, Conclusion, Evidence, Failure, Fault, Findings, Verdict};
use super::plan::Plan;
use super::progress::{Detail, Progress, Start};
use super::search::search_observed;
use super::step::Step;
use super::trial::{Body, Trials, with_trials};
use crate::worker::Worker;

/// How often the search's pulse is taken.
const TICK: Duration = Duration::from_millis(20);

/// Making a case again may take this much longer than the whole run did.
const GRACE: Duration = Duration::from_secs(5);

/// Hears of what must not wait for the end of the run.
pub(crate) trait Observer: Send + Sync + 'static {
    /// A failure is confirmed, and about to be shrunk.
    fn found(&self, failure: &Failure);

    /// The process dies when this returns.
    fn aborting(&self, findings: Findings);
}

/// Runs a relation under the plan's time limit. A thread that hangs is left behind.
pub(crate) fn watched(
    name: &str,
    body: Body,
    plan: &Plan,
    observer: Arc<dyn Observer>,
) -> Findings {
    let (progress, alarm, started) = (Arc::new(Progress::default()), Alarm::new(), Instant::now());
    let job = {
        let (plan, progress, observer) =
            (plan.clone(), Arc::clone(&progress), Arc::clone(&observer));
        move || {
            let _armed = alarm.arm();
            let on_found = |failure: &Failure| {
                if !progress.abandoned.load(Relaxed) {
                    observer.found(failure);
                }
            };
            search_observed(&body, &plan, &progress, &on_found)
        }
    };
    let Ok(worker) = Worker::start(thread::Builder::new().name(name.to_owned()), job) else {
        return search_observed(&body, plan, &progress, &|failure| observer.found(failure));
    };

    // Ticks are counted and the clock is not, so a debugger or a suspended machine is no hang.
    let (mut pulse, mut still) = (None, Duration::ZERO);
    let cause = loop {
        match worker.wait(TICK) {
            Poll::Ready(Some(findings)) => return findings,
            Poll::Ready(None) => {
                return Findings::error("the search ended without a result".into());
            }
            Poll::Pending if alarm.is_ringing() => break Cause::Abort,
            Poll::Pending => {}
        }
        let before = std::mem::replace(&mut pulse, progress.pulse());
        still = if pulse.is_some() && pulse == before { still + TICK } else { Duration::ZERO };
        if still >= plan.timeout.max(TICK) {
            break Cause::Hang(plan.timeout);
        }
    };
    progress.abandoned.store(true, Relaxed);

    let aborting = matches!(cause, Cause::Abort);
    let findings = Inquest { body, plan, limit: started.elapsed() + GRACE }.hold(&progress, cause);
    if aborting {
        observer.aborting(findings.clone());
        alarm.release();
    }
    findings
}

struct Inquest<'a> {
    body: Body,
    plan: &'a Plan,
    limit: Duration,
}

impl Inquest<'_> {
    fn hold(&self, progress: &Progress, cause: Cause) -> Findings {
        let Detail { origin, shrinking, .. } = progress.detail().clone();
        let (mut tally, steps) = (progress.tally(), progress.steps.load(Relaxed));
        if steps == 0 && matches!(cause, Cause::Abort) {
            return Findings {
                tally,
                ..Findings::error(
                    "the process aborted outside any case, such as in a fixture".into(),
                )
            };
        }
        tally.cases += u64::from(shrinking.is_none());

        let failure = match (shrinking, &cause) {
            (Some(failure), Cause::Hang(_)) => self.best_so_far(failure),
            _ => {
                let start = progress.start();
                let trace = move |trials: &mut Trials<'_>| trials.trace_until(start.clone(), steps);
                // No thread can start during a stack overflow, whose handler holds a lock that they
                // need. Should this one get stuck, the dying thread stops waiting for it.
                let traced = match cause {
                    Cause::Abort => {
                        with_trials(&self.body, self.plan.stream, &Progress::default(), trace).ok()
                    }
                    _ => self.on_new_thread(trace),
                };
                let (step, evidence) = traced.unwrap_or((Step::Function(0), Evidence::default()));
                Failure::new(origin, tally.cases, Fault { step, cause }, evidence)
            }
        };
        tally.violations = u64::from(failure.verdict() == Verdict::Violated);
        Findings {
            tally,
            tolerated: None,
            reached: Vec::new(),
            conclusion: Conclusion::Failed(Box::new(failure)),
            notes: Vec::new(),
        }
    }

    /// Shrinking ran into a hang, but the failure that it started with is the one to report.
    fn best_so_far(&self, mut failure: Failure) -> Failure {
        failure.cut_short = Some("a simpler input hung");
        let traced = failure.evidence.recipe.clone().and_then(|best| {
            self.on_new_thread(move |trials| trials.trace(Start::Played(best.clone())))
        });
        if let Some((ending, evidence)) = traced
            && let Some(fault) = ending.fault()
        {
            (failure.fault, failure.evidence) = (fault.clone(), evidence);
        }
        failure
    }

    fn on_new_thread<T: Send + 'static>(
        &self,
        run: impl FnMut(&mut Trials<'_>) -> T + Send + 'static,
    ) -> Option<T> {
        let (body, stream) = (self.body, self.plan.stream);
        let job = move || with_trials(&body, stream, &Progress::default(), run).ok();
        let Poll::Ready(result) = Worker::start(thread::Builder::new(), job).ok()?.wait(self.limit)
        else {
            return None;
        };
        result?
    }
}
