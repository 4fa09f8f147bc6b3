//! Runs a relation's test, in child processes from the moment that a case hangs or crashes.
//!
//! The test's own process may then hold any lock, or be about to die. So it hands the search over
//! to a *supervisor*, a new process that builds the subject again, shrinks the failure and writes
//! the report. That in turn tries each case in a *probe*, a process that runs nothing else.

use std::sync::Arc;
use std::time::{Duration, Instant};

use mt_protocol::Task;

use super::child::{Child, Output, Parent};
use super::handover::{Handover, decode_stall, encode_stall};
use super::test_run::TestRun;
use crate::execute::{
    Cause, CrashListener, Probe, Prober, Start, Watchdog, exit_at_once, take_turn,
};
use crate::invocation::Invocation;
use crate::registry::Registration;
use crate::report::{ProgressLines, console};
use crate::search::{Bodies, Findings, Interruption, Plan, Recovery, WatchedSearch};
use crate::stderr;

/// A probe's answer for a case that came back.
const RETURNED: &str = "returned";

/// How a supervisor's answer starts. The report follows the first two.
const PASSED: &str = "passed";
const FAILED: &str = "failed";
const NOT_TO_BLAME: &str = "not to blame";

/// Returns whether the test passed.
pub(super) fn run(
    registration: &'static Registration,
    bodies: Bodies,
    invocation: Invocation,
) -> bool {
    let test = TestRun::new(registration, invocation);
    let plan = match test.plan() {
        Ok(plan) => plan,
        Err(message) => return report(&test, &Findings::error(message)),
    };
    #[cfg(mt_record)]
    if let Some(Task::Record) = test.invocation.environment.task {
        let saved = super::recorded::save(&test, bodies.whole, &plan);
        return saved.map_or_else(|message| report(&test, &Findings::error(message)), |()| true);
    }
    let asked = Parent::of_this_process()
        .and_then(|(parent, question)| Some((parent, Handover::decode(&question)?)))
        .filter(|(_, handover)| handover.test == test.id());
    let supervision = Supervision { test, bodies, plan };
    match asked {
        None => supervision.search(),
        Some((parent, Handover { probe: Some(limit), interruption, .. })) => {
            supervision.probe(&parent, interruption, limit)
        }
        Some((parent, handover)) => supervision.supervise(&parent, handover),
    }
}

fn report(test: &TestRun, findings: &Findings) -> bool {
    let (passed, page) = test.finish(findings);
    console::print(&page, !passed);
    passed
}

struct Supervision {
    test: TestRun,
    bodies: Bodies,
    plan: Plan,
}

impl Supervision {
    fn search(mut self) -> bool {
        // The child processes run within this turn.
        let _turn = match take_turn(self.test.registration.__descriptor.serial) {
            Ok(turn) => turn,
            Err(message) => return report(&self.test, &Findings::error(message)),
        };
        self.test.started = Instant::now();
        let Invocation { test: name, environment, seed, .. } = &self.test.invocation;
        self.test.load_saved(&mut self.plan);
        #[cfg(mt_coverage)]
        match super::surveying::begin(&self.test, self.bodies.whole, &mut self.plan) {
            Ok(std::ops::ControlFlow::Continue(())) => {}
            Ok(std::ops::ControlFlow::Break(())) => return true,
            Err(message) => return report(&self.test, &Findings::error(message)),
        }
        #[cfg(mt_fuzz)]
        if let Some(Task::Fuzz(..)) = environment.task {
            match super::corpus::Folder::open(&self.test) {
                Ok(folder) => self.plan.corpus = Some(Arc::new(folder)),
                Err(message) => return report(&self.test, &Findings::error(message)),
            }
        }
        let (listener, saver) = (CrashListener::new(), self.test.saver.clone());
        let mut search =
            WatchedSearch::start(name, self.bodies.whole, &self.plan, saver, Some(&listener));
        let mut lines = ProgressLines::new(name, environment.task.is_none());
        loop {
            let interruption = match search.wait(&mut |stage| lines.tick(stage)) {
                Ok(findings) => return report(&self.test, &findings),
                Err(interruption) => *interruption,
            };
            #[cfg(mt_coverage)]
            super::surveying::note_stall(&self.plan, &interruption.stall);
            let is_crash = matches!(interruption.stall.cause, Cause::Crash(..));
            if !is_crash {
                // The stuck thread runs on, and may yet fill the memory.
                stderr::write_due();
            }
            if let Some(passed) = self.hand_over(interruption, &listener) {
                if is_crash {
                    listener.step_aside();
                }
                return passed;
            }
            let message = format!(
                "another thread is ending the process, which this test's latest case does not make it do; its seed is {seed}"
            );
            console::warn(name, &message);
        }
    }

    /// Has the interruption reported, and returns whether the test passed. `None` if it is not to blame.
    fn hand_over(&self, interruption: Interruption, listener: &CrashListener) -> Option<bool> {
        let handover = Handover {
            test: self.test.id(),
            probe: None,
            interruption,
            elapsed: self.test.started.elapsed(),
            unshrunk: self.test.saver.unshrunk().clone(),
        };
        let wait = || listener.keep_waiting();
        let supervisor = Child::run(self.address(), &handover.encode(), Output::Inherited, &wait);
        let answer = supervisor.ok().and_then(|supervisor| supervisor.answer());
        match answer.as_deref().and_then(|answer| answer.split_once('\n')) {
            Some((NOT_TO_BLAME, _)) => None,
            Some((result, text)) => {
                console::capture(text);
                Some(result == PASSED)
            }
            None => Some(report(&self.test, &self.recover(handover.interruption, None)?)),
        }
    }

    fn supervise(mut self, parent: &Parent, handover: Handover) -> bool {
        self.test.started =
            self.test.started.checked_sub(handover.elapsed).unwrap_or(self.test.started);
        #[cfg(mt_fuzz)]
        super::corpus::remove_stalled(&self.test, &handover.interruption.case.start);
        *self.test.saver.unshrunk() = handover.unshrunk.clone();
        if let Some(Task::Survey(_) | Task::Cover(_)) = self.test.invocation.environment.task {
            self.plan.shrinking = None;
        }
        let answer = match self.recover(handover.interruption.clone(), Some(self.prober(handover)))
        {
            Some(findings) => {
                let (passed, page) = self.test.finish(&findings);
                // The parent may be dead by now, or die before the test harness prints.
                let text = format!("\n{}\n\n", page.render(false));
                stderr::write(&text);
                format!("{}\n{text}", if passed { PASSED } else { FAILED })
            }
            None => format!("{NOT_TO_BLAME}\n"),
        };
        parent.answer(&answer);
        exit_at_once(0)
    }

    fn recover(&self, interruption: Interruption, prober: Option<Prober>) -> Option<Findings> {
        let (plan, observer) = (self.plan.clone(), self.test.saver.clone());
        Recovery { plan, interruption, observer, prober }
            .run(self.test.invocation.test, self.bodies)
    }

    fn prober(&self, handover: Handover) -> Prober {
        let address = self.address();
        Arc::new(move |start: &Start, limit| {
            let mut question = Handover { probe: Some(limit), ..handover.clone() };
            question.interruption.case.start = start.clone();
            // A hang may print without end.
            let is_crash = matches!(handover.interruption.stall.cause, Cause::Crash(..));
            let output = if is_crash { Output::Logged } else { Output::Dropped };
            let Ok(probe) = Child::run(address, &question.encode(), output, &|| {}) else {
                return Probe::Lost;
            };
            let answer = probe.answer().unwrap_or_default();
            match decode_stall(&answer).filter(|stall| stall.steps > 0) {
                Some(mut stall) => {
                    if let Cause::Crash(_, last_words) = &mut stall.cause {
                        *last_words = probe.last_words().unwrap_or_default();
                    }
                    Probe::Stalled(stall)
                }
                None if answer == RETURNED => Probe::Returned,
                None => Probe::Lost,
            }
        })
    }

    fn probe(self, parent: &Parent, interruption: Interruption, limit: Duration) -> bool {
        let (listener, name) = (CrashListener::new(), self.test.invocation.test);
        let watchdog = Watchdog { listener: Some(&listener), ..Watchdog::new(name, limit) };
        match interruption.probe(watchdog, self.bodies.whole, &self.plan, &interruption.case.start)
        {
            Probe::Returned => parent.answer(RETURNED),
            Probe::Stalled(stall) => parent.answer(&encode_stall(&stall)),
            Probe::Lost => {}
        }
        exit_at_once(0)
    }

    /// What makes a child the same test, with the same cases.
    fn address(&self) -> (&'static str, u64) {
        (self.test.invocation.test, self.test.invocation.seed)
    }
}
