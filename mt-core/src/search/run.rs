//! The search loop, and the order of its cases: saved, listed, and then generated.

use std::sync::atomic::Ordering::Relaxed;
use std::time::Instant;

use super::budget::Budget;
use super::diagnosis::{Diagnosis, Observer, Unobserved};
use super::findings::{Conclusion, Drawing, Failure, Findings, Hint, Vacuity};
use super::plan::{Guidance, Plan};
use super::seeds::seeds;
use super::tally::{LEVEL, Tally};
use super::watched::{Checkpoint, FailingCase};
use crate::execute::{
    Cause, Driver, Execution, Executor, Progress, Purpose, Request, Start, Status, Verdict,
    with_executor,
};
use crate::hints;
use crate::settings::Method;
use crate::source::{
    Adaptive, CaseSource, Exhaustive, Guided, InOrder, Origin, Replay, SavedCases,
};
use crate::warning::Warning;

/// Outputs that are all alike are no accident after so many cases.
const MANY_CASES: u64 = 100;

/// Shared state can make a case hold, so the first so many are watched for it though they do.
const ALIASING_CHECKS: u64 = 32;

/// Runs a relation on this thread.
pub(crate) fn search(body: &dyn Fn(Driver<'_>), plan: &Plan) -> Findings {
    let progress = Progress::new(plan.timeout);
    search_observed(body, plan, (&progress, &Checkpoint::default()), &Unobserved)
}

pub(super) fn search_observed(
    body: &dyn Fn(Driver<'_>),
    plan: &Plan,
    (progress, checkpoint): (&Progress, &Checkpoint),
    observer: &dyn Observer,
) -> Findings {
    let mut findings = Err(String::new());
    let features = hints::listen(plan.guidance != Guidance::Off, &mut || {
        findings = with_executor(body, plan.drawing(), progress, &mut |executor| {
            executor.survey = plan.survey.clone();
            Search::new(executor, plan, checkpoint, observer).run()
        });
    });
    Findings { features, ..findings.unwrap_or_else(Findings::error) }
}

struct Search<'s, 'a> {
    executor: &'s mut Executor<'a>,
    plan: &'s Plan,
    checkpoint: &'s Checkpoint,
    observer: &'s dyn Observer,
    /// The share of violations that is tolerated.
    tolerate: Option<f64>,
    started: Instant,
    drawing: Drawing,
    tally: Tally,
    warnings: Vec<Warning>,
    failures: Vec<Failure>,
    /// Under `tolerate`, the first violation.
    example: Option<(Start, Failure)>,
}

impl<'s, 'a> Search<'s, 'a> {
    fn new(
        executor: &'s mut Executor<'a>,
        plan: &'s Plan,
        checkpoint: &'s Checkpoint,
        observer: &'s dyn Observer,
    ) -> Self {
        checkpoint.remakes.store(executor.remakes, Relaxed);
        executor.cases_to_trace = if executor.subject.may_share { ALIASING_CHECKS } else { 0 };
        Self {
            tolerate: executor.subject.criteria.tolerate.filter(|_| plan.replay.is_none()),
            executor,
            plan,
            checkpoint,
            observer,
            started: (plan.clock)(),
            drawing: Drawing::Listed,
            tally: Tally::default(),
            warnings: Vec::new(),
            failures: Vec::new(),
            example: None,
        }
    }

    fn run(mut self) -> Findings {
        let conclusion = self.conclude().unwrap_or_else(Conclusion::Error);
        let Self { executor, tally, tolerate, drawing, warnings, .. } = self;
        let reached = executor.categories().reached();
        Findings { tally, tolerated: tolerate, drawing, reached, features: 0, conclusion, warnings }
    }

    fn conclude(&mut self) -> Result<Conclusion, String> {
        let (plan, started) = (self.plan, self.started);
        let unlimited = || Budget::new(plan, started, Tally::default()).of_cases(u64::MAX);
        if let Some(token) = &plan.replay {
            self.drain(&mut Replay::new(token), &mut unlimited())?;
            return Ok(self.failed().unwrap_or(Conclusion::Held));
        }
        let (listed, generates) = (self.executor.subject.listed, self.executor.subject.generates);
        if !generates && listed == 0 {
            return Ok(Conclusion::Vacuous(Vacuity::NoSources));
        }
        if plan.knows_a_stall() {
            self.executor.pass_over_listed();
        } else {
            self.drain(&mut SavedCases::new(&plan.saved), &mut unlimited())?;
            self.drain(&mut InOrder::listed(self.executor), &mut unlimited())?;
        }

        let mut budget = Budget::new(plan, started, self.tally);
        // Running the same rows again would narrow the interval of their rate with no new evidence.
        if !generates && self.tolerate.is_some() {
            budget = budget.of_cases(0);
        }
        self.drawing = self.generate(&mut budget)?;

        if let Some((start, first)) = self.example.take()
            && self.failures.is_empty()
            && self.exceeds_tolerance(self.tally.violations)
        {
            self.diagnose(&start, first);
        }
        if let Some(failed) = self.failed() {
            return Ok(failed);
        }
        if let Some(vacuity) = self.vacuity(&budget) {
            return Ok(Conclusion::Vacuous(vacuity));
        }
        self.warnings.extend(budget.shortfall(&self.tally));
        self.warn_of_doubts();
        Ok(Conclusion::Held)
    }

    /// Spends the budget.
    fn generate(&mut self, budget: &mut Budget) -> Result<Drawing, String> {
        if let Some(mut adaptive) = Adaptive::new(self.executor) {
            return self.spend(&mut adaptive, budget).map(|()| Drawing::Selected);
        }
        let drawing = match self.executor.subject.strategy.method {
            _ if !self.executor.subject.generates || self.plan.cases == 0 => Drawing::Listed,
            Method::Uniform => Drawing::Uniform,
            _ => Drawing::Leaning,
        };
        // A rate needs independent cases.
        if drawing == Drawing::Listed || self.tolerate.is_some() {
            return self.spend(&mut InOrder::random(self.executor), budget).map(|()| drawing);
        }
        let mut cases = Exhaustive::new(self.executor, self.plan.room_to_cover(), self.plan.seed);
        self.spend(&mut cases, budget)?;
        Ok(cases.covered().map_or(drawing, Drawing::Exhaustive))
    }

    /// Runs the `plain` cases, and guided ones among them if the plan has those and there is no rate.
    fn spend(&mut self, plain: &mut dyn CaseSource, budget: &mut Budget) -> Result<(), String> {
        let plan = self.plan;
        if plan.guidance == Guidance::Off
            || plan.cases == 0
            || self.tolerate.is_some()
            || self.is_over()
        {
            return self.drain(plain, budget);
        }
        let clock = (plan.guidance == Guidance::Shared).then_some(plan.clock);
        let mut guided = Guided::new(plain, seeds(self.executor, plan), plan.stream.key(), clock);
        #[cfg(mt_fuzz)]
        if let Some(corpus) = &plan.corpus {
            // A large corpus must not use up the time, or no new case would ever run.
            let mut source =
                crate::source::Persistent::new(guided, &**corpus, plan.knows_a_stall());
            self.drain(
                &mut source,
                &mut Budget::new(plan, self.started, self.tally).of_cases(u64::MAX),
            )?;
            *budget = Budget::new(plan, (plan.clock)(), self.tally);
            return self.drain(&mut source, budget);
        }
        self.drain(&mut guided, budget)
    }

    /// Runs the cases of a source until it, the budget or the search is at its end.
    fn drain(&mut self, source: &mut dyn CaseSource, budget: &mut Budget) -> Result<(), String> {
        if self.is_over() {
            return Ok(());
        }
        let subject = &self.executor.subject;
        let (min_degree, has_categories) =
            (subject.criteria.min_degree, !subject.categories.is_empty());
        self.checkpoint.set_origin(source.origin());
        // Categories are counted case by case.
        let longest = if has_categories { 1 } else { u64::MAX };
        while let most @ 1.. = budget.allowance(&self.tally).min(longest)
            && let Some(Request { start, purpose }) = source.next(self.executor, most)
        {
            let is_stored = matches!(purpose, Purpose::Stored);
            if is_stored {
                self.checkpoint.set_origin(source.origin());
            }
            let mut execution = self.executor.run(start, purpose);
            self.tally.count_streak(execution.streak);
            let (mut failing, is_known) =
                (None, execution.fault().is_some_and(|it| self.plan.knows(it)));
            if !is_known
                && (matches!(execution.status, Status::Failed(_)) || execution.is_aliased())
            {
                self.checkpoint.count(&self.tally);
                (execution, failing) = self.without_aliasing(execution, purpose);
            }
            source.hear(&execution);
            // A saved case is no sample of the rate. It is there for a panic or a hang.
            if is_stored && self.is_tolerable(&execution) {
                continue;
            }
            self.tally.count(&execution, min_degree);
            self.checkpoint.count(&self.tally);
            if has_categories && !matches!(execution.status, Status::Skipped(_)) {
                self.executor.categories().count();
            }
            if let Some(start) = failing {
                self.keep(source.origin(), start, execution);
                // Each saved case was a bug of its own, so all of them run.
                if self.is_over() && !(is_stored && self.leaves_no_state()) {
                    break;
                }
            }
        }
        self.warnings.extend(source.finish(self.executor)?);
        Ok(())
    }

    /// Clones of an input may share state, through which one call spoils the input of another. From
    /// the first case that shows this, each call gets an input made anew.
    ///
    /// Returns how the case goes then, and its start if it still fails.
    #[cold]
    fn without_aliasing(
        &mut self,
        first: Execution,
        purpose: Purpose,
    ) -> (Execution, Option<Start>) {
        let (start, executor) = (self.executor.latest(), &mut *self.executor);
        let failing = first.fault().map(|_| start.clone());
        if executor.remakes || !executor.subject.may_share || self.example.is_some() {
            return (first, failing);
        }
        let cloned = executor.run(start.clone(), Purpose::Check).into_evidence();
        executor.remakes = true;
        // A listed source stays spoilt, so that only a new list shows the difference.
        let is_listed = cloned.recipe.is_some_and(|recipe| recipe.listed().is_some());
        executor.remakes = first.is_aliased()
            || cloned.trace.is_aliased
            || (is_listed
                && executor.inputs(start.clone()).trace.source_digest()
                    != cloned.trace.source_digest());
        if !executor.remakes {
            return (first, failing);
        }
        self.checkpoint.remakes.store(true, Relaxed);
        let execution = Execution { streak: first.streak, ..executor.run(start.clone(), purpose) };
        let failing = execution.fault().map(|_| start);
        (execution, failing)
    }

    /// Keeps a failure if it is of a new kind.
    #[cold]
    fn keep(&mut self, origin: Origin, start: Start, execution: Execution) {
        let is_tolerable = self.is_tolerable(&execution);
        let Execution { status: Status::Failed(fault), evidence, .. } = execution else { return };
        let evidence = evidence.map(|evidence| *evidence).unwrap_or_default();
        let time = Some((self.plan.clock)() - self.started);
        let first = Failure { time, ..Failure::new(origin, self.tally.cases, *fault, evidence) };
        if is_tolerable {
            self.example.get_or_insert((start, first));
        } else if first.origin == Origin::Replay {
            self.failures.push(first);
        } else if self.is_new(&start, &first) {
            let Failure { origin, number, .. } = &first;
            self.checkpoint.add(FailingCase {
                origin: origin.clone(),
                number: *number,
                start: start.clone(),
            });
            self.diagnose(&start, first);
        }
    }

    /// A failure that came only once gives way to one of its kind that comes every time.
    fn is_new(&mut self, start: &Start, first: &Failure) -> bool {
        let is_alike = |known: &Failure| first.fault.is_of(&known.fault.kind());
        let Some(known) = self.failures.iter().position(is_alike) else { return true };
        let is_better = self.failures[known].verdict() == Verdict::Flaky
            && Diagnosis::new(self.executor, self.plan, self.observer, &first.fault)
                .is_steady(start);
        if is_better {
            self.failures.remove(known);
        }
        is_better
    }

    fn diagnose(&mut self, start: &Start, first: Failure) {
        let diagnosis = Diagnosis::new(self.executor, self.plan, self.observer, &first.fault);
        let failure = diagnosis.diagnose(start, first);
        // Those that came again go before those that did not.
        let is_flaky = |failure: &Failure| failure.verdict() == Verdict::Flaky;
        let sure = self.failures.iter().take_while(|known| !is_flaky(known)).count();
        self.failures.insert(if is_flaky(&failure) { self.failures.len() } else { sure }, failure);
    }

    /// An error that passed must not hide a violation that stays, so the search goes on after it.
    fn is_over(&self) -> bool {
        self.failures.iter().any(|failure| {
            failure.verdict() != Verdict::Flaky
                || !matches!(failure.fault.cause, Cause::FollowUpError)
        })
    }

    /// Whether no failure has left the function in a state in which every case would fail.
    fn leaves_no_state(&self) -> bool {
        self.failures.iter().all(|failure| failure.hint != Some(Hint::LeavesState))
    }

    fn is_tolerable(&self, execution: &Execution) -> bool {
        self.tolerate.is_some()
            && execution.fault().is_none_or(|fault| fault.verdict() == Verdict::Violated)
    }

    fn exceeds_tolerance(&self, violations: u64) -> bool {
        self.tolerate.is_none_or(|share| self.tally.chance_of(violations, share) <= LEVEL)
    }

    fn failed(&mut self) -> Option<Conclusion> {
        (!self.failures.is_empty()).then(|| Conclusion::Failed(std::mem::take(&mut self.failures)))
    }

    fn vacuity(&self, budget: &Budget) -> Option<Vacuity> {
        let tally = &self.tally;
        Some(if budget.is_starved(tally) || (tally.cases == 0 && tally.skipped > 0) {
            Vacuity::Skipped(tally.commonest_skip())
        } else if tally.cases == 0 {
            Vacuity::NoBudget
        } else if tally.informative() == 0 {
            Vacuity::Trivial
        } else if self.exceeds_tolerance(tally.informative()) {
            return None;
        } else if self.executor.subject.generates {
            Vacuity::TooFewCases
        } else {
            Vacuity::TooFewSources
        })
    }

    fn warn_of_doubts(&mut self) {
        let (tally, doubts) = (&self.tally, self.executor.doubts());
        let signs = [
            (10 * tally.not_finite >= 9 * tally.cases, Warning::NotFinite(tally.not_finite)),
            (tally.of_characters > 0, Warning::Characters),
            (doubts.has_one_output() && tally.cases >= MANY_CASES, Warning::OneOutput),
            (!doubts.has_seen_change, Warning::NoVisibleChange),
            (doubts.drops_state, Warning::DroppedState),
        ];
        for (is_shown, warning) in signs {
            if is_shown {
                self.warnings.push(warning);
            }
        }
        self.warnings.extend(doubts.stray_overflow.clone().map(Warning::StrayOverflow));
    }
}
