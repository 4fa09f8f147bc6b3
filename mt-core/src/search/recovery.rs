//! Finishes a search that hung or crashed, with its subject built anew.

use std::sync::Arc;
use std::time::{Duration, Instant};

use super::checkpoint::FailingCase;
use super::diagnosis::{Diagnosis, Observer};
use super::findings::{Conclusion, Failure, Findings, Hint, Unshrunk};
use super::plan::Plan;
use super::watched::Interruption;
use crate::execute::{
    Body, Cause, Evidence, Execution, Executor, Fault, Isolation, Probe, Prober, Purpose, Stall,
    Start, Step, Verdict, Watchdog, with_executor,
};
use crate::panics::{self, Hook};
use crate::source::Origin;

/// Building the subject again may take this much longer than three times what it first took.
const SET_UP_MARGIN: Duration = Duration::from_secs(3);

/// While shrinking, a case counts as hung after this long, or so many times the usual.
const QUICK_LIMIT: (Duration, u32) = (Duration::from_millis(200), 10);

#[doc(hidden)]
#[derive(Clone, Copy, Debug)]
pub struct Bodies {
    pub whole: Body,
    /// Makes the sources without the fixtures, which a stuck thread may keep from being built again.
    pub source_only: Option<Body>,
}

#[derive(Clone)]
pub(crate) struct Recovery {
    pub plan: Plan,
    pub interruption: Interruption,
    pub observer: Arc<dyn Observer>,
    /// Without one, nothing is shrunk.
    pub prober: Option<Prober>,
}

impl Interruption {
    fn set_up_limit(&self) -> Duration {
        3 * self.set_up_time + SET_UP_MARGIN
    }

    /// Builds the subject anew in this process, and runs one case of it.
    pub fn probe(&self, watchdog: Watchdog<'_>, body: Body, plan: &Plan, start: &Start) -> Probe {
        let (drawing, remakes, start) = (plan.drawing(), self.remakes, start.clone());
        // Only a process of its own listens for a crash, and has a log for its last words.
        let hook = if watchdog.listener.is_some() { Hook::Print } else { Hook::Silent };
        let watchdog = Watchdog { set_up_limit: Some(self.set_up_limit()), ..watchdog };
        let mut watched = watchdog.start(move |progress| {
            panics::set_hook(hook);
            let ran = with_executor(&body, drawing, progress, &mut |executor| {
                executor.remakes = remakes;
                executor.run(start.clone(), Purpose::Shrinking);
            });
            if ran.is_ok() { Probe::Returned } else { Probe::Lost }
        });
        watched.wait().unwrap_or_else(Probe::Stalled)
    }
}

impl Recovery {
    /// `None` if the crash was another test's.
    pub fn run(mut self, name: &str, bodies: Bodies) -> Option<Findings> {
        let Interruption { stall, suspects, tally, .. } = &self.interruption;
        let Some(first) = suspects.first() else { return self.run_for_its_case(name, bodies) };
        let is_guilty = |(place, suspect): (usize, &FailingCase)| {
            Some((place, self.stalls_alone(name, bodies.whole, &suspect.start)?))
        };
        let Some((place, stall)) = suspects.iter().enumerate().find_map(is_guilty) else {
            let fault = Fault::new(Step::Function(0), stall.cause.clone());
            let failure =
                Failure::new(first.origin.clone(), first.number, fault, Evidence::default());
            let failures = vec![Failure { hint: Some(Hint::OnlyTogether), ..failure }];
            return stall.is_own.then(|| Findings::new(*tally, Conclusion::Failed(failures)));
        };
        let Interruption { stall: own, case, suspects, .. } = &mut self.interruption;
        (*own, *case) = (stall, suspects.split_off(place).remove(0));
        self.run_for_its_case(name, bodies)
    }

    fn stalls_alone(&self, name: &str, body: Body, start: &Start) -> Option<Stall> {
        let limit = self.plan.timeout;
        let probe = match (&self.prober, &self.interruption.stall.cause) {
            (Some(prober), _) => prober(start, limit),
            (None, Cause::Hang(_)) => {
                self.interruption.probe(Watchdog::new(name, limit), body, &self.plan, start)
            }
            (None, _) => Probe::Lost,
        };
        if let Probe::Stalled(stall) = probe { Some(stall).filter(|it| it.steps > 0) } else { None }
    }

    /// Any `suspects` are by now the cases that were to be judged before it.
    fn run_for_its_case(
        self,
        name: &str,
        Bodies { whole, source_only }: Bodies,
    ) -> Option<Findings> {
        let Interruption { stall, case, tally, .. } = self.interruption.clone();
        if let (0, Cause::Crash(crash, _)) = (stall.steps, &stall.cause) {
            let message = format!("the set-up, such as a fixture, {crash}");
            return stall.is_own.then(|| Findings::new(tally, Conclusion::Error(message)));
        }
        // Only a child process can tell whose crash it was, or safely come near it again.
        let is_untried = self.prober.is_none() && matches!(stall.cause, Cause::Crash(..));
        if is_untried && !stall.is_own {
            return None;
        }
        let job = if is_untried { Self::source } else { Self::failures };
        let failures = match self.with_subject(name, whole, job) {
            Some(failures) => failures,
            None if stall.is_own => {
                let inputs =
                    source_only.and_then(|body| self.with_subject(name, body, Self::source));
                let mut failure = inputs.and_then(|mut only| only.pop()).unwrap_or_else(|| {
                    let fault = Fault::new(Step::Unknown, stall.cause);
                    Failure::new(case.origin, case.number, fault, Evidence::default())
                });
                failure.evidence.recipe = match case.start {
                    Start::Played(recipe) => Some(*recipe),
                    _ => None,
                };
                vec![failure]
            }
            None => Vec::new(),
        };
        let mut findings = Findings::new(tally, Conclusion::Failed(failures));
        findings.tally.cases = tally.cases.max(case.number);
        let violated = |failure: &&Failure| failure.verdict() == Verdict::Violated;
        findings.tally.violations = findings.failures().iter().filter(violated).count() as u64;
        findings.failure().is_some().then_some(findings)
    }

    /// `None` if the subject cannot be built again, or `job` stalls too.
    fn with_subject(
        &self,
        name: &str,
        body: Body,
        job: fn(&Self, &mut Executor<'_>) -> Vec<Failure>,
    ) -> Option<Vec<Failure>> {
        let set_up_limit = self.interruption.set_up_limit();
        // These cases have come back before, so a short timeout would only lose them to a busy machine.
        let watchdog = Watchdog::new(name, self.plan.timeout.saturating_add(SET_UP_MARGIN));
        let recovery = self.clone();
        let mut watched =
            Watchdog { set_up_limit: Some(set_up_limit), ..watchdog }.start(move |progress| {
                with_executor(&body, recovery.plan.drawing(), progress, &mut |executor| {
                    executor.remakes = recovery.interruption.remakes;
                    job(&recovery, executor)
                })
                .ok()
            });
        watched.wait().ok()?
    }

    fn source(&self, executor: &mut Executor<'_>) -> Vec<Failure> {
        let Interruption { stall, case, .. } = self.interruption.clone();
        let fault = Fault::new(Step::Unknown, stall.cause);
        vec![Failure::new(case.origin, case.number, fault, executor.inputs(case.start))]
    }

    fn failures(&self, executor: &mut Executor<'_>) -> Vec<Failure> {
        let Interruption { stall, case, earlier, suspects, case_time, .. } = &self.interruption;
        let (limit, started) = (self.plan.timeout, Instant::now());
        // A child process tells more of a crash, and whether it is this case's at all.
        let stall = match (&stall.cause, self.prober.as_ref()) {
            (Cause::Crash(..), Some(prober)) => match prober(&case.start, limit) {
                Probe::Stalled(again) => Ok(again),
                Probe::Returned | Probe::Lost => Err(stall.clone()),
            },
            _ => Ok(stall.clone()),
        };
        let usual = (*case_time * QUICK_LIMIT.1).max(4 * started.elapsed());
        let quick_limit = limit.min(usual.max(QUICK_LIMIT.0));
        executor.isolation =
            self.prober.clone().map(|probe| Isolation { probe, limit, quick_limit });

        let (stall, unshrunk) = match stall {
            Ok(stall) => (stall, None),
            Err(stall) if stall.is_own => (stall, Some(Unshrunk::NeedsState)),
            Err(_) => return Vec::new(),
        };
        let Some(mut stalled) = failure_of(case, executor.run_until(case.start.clone(), stall))
        else {
            return Vec::new();
        };
        self.observer.found(&stalled);
        stalled.unshrunk = unshrunk;

        let mut failures: Vec<_> = earlier.iter().flat_map(|it| self.again(executor, it)).collect();
        if executor.subject.criteria.rate().is_none() {
            failures.extend(suspects.iter().find_map(|suspect| self.again(executor, suspect)));
        }
        if self.prober.is_some()
            && unshrunk.is_none()
            && case.origin != Origin::Replay
            && !self.plan.knows(&stalled.fault)
        {
            let observer = &*self.observer;
            stalled =
                Diagnosis::new(executor, &self.plan, observer, &stalled.fault).shrink(stalled);
        }
        failures.push(stalled);
        failures
    }

    /// An earlier failure. In isolation it can be shrunk past the cases that stall.
    fn again(&self, executor: &mut Executor<'_>, found: &FailingCase) -> Option<Failure> {
        let failure = failure_of(found, executor.run(found.start.clone(), Purpose::Report))?;
        Some(match executor.isolation {
            Some(_) => Diagnosis::new(executor, &self.plan, &*self.observer, &failure.fault)
                .shrink(failure),
            None => Failure { unshrunk: Some(Unshrunk::Interrupted), ..failure },
        })
    }
}

fn failure_of(found: &FailingCase, execution: Execution) -> Option<Failure> {
    let fault = execution.fault()?.clone();
    Some(Failure::new(found.origin.clone(), found.number, fault, execution.into_evidence()))
}
