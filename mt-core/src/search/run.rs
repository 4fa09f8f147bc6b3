//! The search loop, and the order of its cases: saved, listed, and then generated.

use std::sync::atomic::Ordering::Relaxed;
use std::time::Instant;

use super::budget::Budget;
use super::checkpoint::{Checkpoint, FailingCase};
use super::diagnosis::{Diagnosis, Observer, Unobserved};
use super::findings::{Conclusion, Drawing, Failure, Findings, Hint, Vacuity};
use super::plan::{Guidance, Plan};
use super::seeds::seeds;
use super::tally::Tally;
use super::violations::Violations;
use crate::execute::{
    Cause, Driver, Execution, Executor, Progress, Purpose, Rate, Request, Start, Status, Subject,
    Verdict, with_executor,
};
use crate::hints;
use crate::settings::Method;
use crate::source::{
    Adaptive, Ahead, CaseSource, Exhaustive, Guided, InOrder, Origin, Replay, SavedCases,
};
use crate::warning::Warning;

/// Outputs that are all alike are no accident after so many cases.
const MANY_CASES: u64 = 100;

/// Shared state can make a case hold, so the first so many are watched for it though they do.
const ALIASING_CHECKS: u64 = 32;

/// Under a rate, so many of the cases that panic are named.
const PANICS_NAMED: u64 = 20;

/// Under `retry`, a run is flaky if more than one case in so many is unsteady. It shows so many.
const UNSTEADY_PART: u64 = 10;
const UNSTEADY_SHOWN: usize = 3;

/// A run is vacuous with more cases than this that ended in errors, for each that did not.
const MOST_ERRORS: u64 = 19;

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
    rate: Option<Rate>,
    started: Instant,
    drawing: Drawing,
    tally: Tally,
    warnings: Vec<Warning>,
    failures: Vec<Failure>,
    /// Under a rate, the first violation, and the worst ones.
    example: Option<(Start, Failure)>,
    violations: Violations,
    panicking: Vec<String>,
    unsteady: Vec<(String, String)>,
}

impl<'s, 'a> Search<'s, 'a> {
    fn new(
        executor: &'s mut Executor<'a>,
        plan: &'s Plan,
        checkpoint: &'s Checkpoint,
        observer: &'s dyn Observer,
    ) -> Self {
        checkpoint.remakes.store(executor.remakes, Relaxed);
        let Subject { criteria, calling, may_share, .. } = executor.subject;
        let rate = criteria.rate().filter(|_| plan.replay.is_none());
        // To call a slow or live function again would cost more, and may show another answer.
        let is_live = criteria.max_rate.is_some() || calling.retry > 0 || calling.window() > 1;
        executor.cases_to_trace = match rate {
            Some(_) if is_live => u64::MAX,
            _ if may_share => ALIASING_CHECKS,
            _ => 0,
        };
        Self {
            rate,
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
            violations: Violations::new(plan.violations),
            panicking: Vec::new(),
            unsteady: Vec::new(),
        }
    }

    fn run(mut self) -> Findings {
        let conclusion = self.conclude().unwrap_or_else(Conclusion::Error);
        let Self {
            executor, tally, rate, drawing, warnings, violations, panicking, unsteady, ..
        } = self;
        let (categories, frames) =
            (executor.categories().reached(), executor.categories().frames().to_vec());
        let violating = violations.finish(executor);
        Findings {
            tally,
            rate,
            violating,
            panicking,
            unsteady,
            drawing,
            categories,
            frames,
            features: 0,
            conclusion,
            warnings,
        }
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
            self.drain_ahead(&mut InOrder::listed(self.executor), &mut unlimited())?;
        }

        let listed_alone = self.tally;
        let mut budget = Budget::new(plan, started, self.tally);
        // Running the same rows again would narrow the interval of their rate with no new evidence.
        if !generates && self.rate.is_some() {
            budget = budget.of_cases(0);
        }
        self.drawing = self.generate(&mut budget)?;

        if let Some((start, first)) = self.example.take()
            && !self.is_over()
            && self.exceeds_rate(self.tally.violations)
        {
            self.diagnose(&start, first);
        }
        if let Some(failed) = self.failed() {
            return Ok(failed);
        }
        if let Some(vacuity) = self.vacuity(&budget) {
            return Ok(Conclusion::Vacuous(vacuity));
        }
        if self.tally.unsteady * UNSTEADY_PART > self.tally.cases {
            return Ok(Conclusion::Unsteady);
        }
        if self.rate.is_some_and(|rate| {
            listed_alone.violations > 0 && listed_alone.exceeds(rate, listed_alone.violations)
        }) {
            self.warnings
                .push(Warning::DilutedRate(listed_alone.violations, listed_alone.informative()));
        }
        self.warnings.extend(budget.shortfall(&self.tally));
        self.warn_of_vacuity();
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
            _ => Drawing::Biased,
        };
        // A rate needs independent cases.
        if drawing == Drawing::Listed || self.rate.is_some() {
            return self.spend(&mut InOrder::random(self.executor), budget).map(|()| drawing);
        }
        let mut cases = Exhaustive::new(self.executor, self.plan.room_to_cover(), self.plan.seed);
        self.spend(&mut cases, budget)?;
        Ok(cases.covered().map_or(drawing, Drawing::Exhaustive))
    }

    /// Runs the `plain` cases, and guided ones among them if the plan has those. A rate needs
    /// independent cases, and calls that are made together give no feedback on any one.
    fn spend(&mut self, plain: &mut dyn CaseSource, budget: &mut Budget) -> Result<(), String> {
        let plan = self.plan;
        if plan.guidance == Guidance::Off
            || self.executor.subject.calling.window() > 1
            || plan.cases == 0
            || self.rate.is_some()
            || self.is_over()
        {
            return self.drain_ahead(plain, budget);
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

    /// As [`drain`](Self::drain), with the calls of many cases made together if the subject asks for that.
    fn drain_ahead(
        &mut self,
        source: &mut dyn CaseSource,
        budget: &mut Budget,
    ) -> Result<(), String> {
        if self.executor.subject.calling.window() == 1 {
            return self.drain(source, budget);
        }
        self.drain(&mut Ahead::new(source, budget.cases_left(&self.tally)), budget)
    }

    /// Runs the cases of a source until it, the budget or the search is at its end.
    fn drain(&mut self, source: &mut dyn CaseSource, budget: &mut Budget) -> Result<(), String> {
        if self.is_over() {
            return Ok(());
        }
        let min_degree = self.executor.subject.criteria.min_degree;
        self.checkpoint.set_origin(source.origin());
        // Categories and frames are counted case by case. Only the first shows if there are frames.
        let mut longest = 1;
        while let most @ 1.. =
            budget.allowance(&self.tally).clamp(source.has_cases_under_way().into(), longest)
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
            if longest == 1 {
                self.executor.count_categories(&execution.status);
                longest = if self.executor.categories().is_empty() { u64::MAX } else { 1 };
            }
            if execution.has_failed_once() {
                self.note_unsteady(&execution);
                source.vouch(self.executor)?;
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
        if is_tolerable {
            self.violations.add(self.tally.cases, &start, &execution);
        }
        let Execution { status: Status::Failed(fault), evidence, .. } = execution else { return };
        let evidence = evidence.map(|evidence| *evidence).unwrap_or_default();
        if self.rate.is_some() && fault.verdict() == Verdict::Panicked {
            self.panicking.extend(
                evidence
                    .trace
                    .name
                    .clone()
                    .or(evidence.trace.source())
                    .filter(|_| self.tally.panicked <= PANICS_NAMED),
            );
        }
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

    #[cold]
    fn note_unsteady(&mut self, execution: &Execution) {
        if let Some(what) =
            execution.unsteady.clone().filter(|_| self.unsteady.len() < UNSTEADY_SHOWN)
        {
            let trace = self.executor.inputs(self.executor.latest()).trace;
            self.unsteady.push((trace.name.clone().or(trace.source()).unwrap_or_default(), what));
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
        self.checkpoint.is_shrinking.store(true, Relaxed);
        let failure = diagnosis.diagnose(start, first);
        self.checkpoint.is_shrinking.store(false, Relaxed);
        // Those that came again go before those that did not.
        let is_flaky = |failure: &Failure| failure.verdict() == Verdict::Flaky;
        let sure = self.failures.iter().take_while(|known| !is_flaky(known)).count();
        self.failures.insert(if is_flaky(&failure) { self.failures.len() } else { sure }, failure);
    }

    /// An error that passed must not hide a violation that stays, nor one row's panic the rate of
    /// the others. So the search goes on after those.
    fn is_over(&self) -> bool {
        self.failures.iter().any(|failure| match (failure.verdict(), &failure.fault.cause) {
            (Verdict::Flaky, Cause::FollowUpError) => false,
            (Verdict::Panicked | Verdict::Flaky, Cause::Panic(_)) if self.rate.is_some() => {
                failure.hint == Some(Hint::LeavesState)
            }
            _ => true,
        })
    }

    /// Whether no failure has left the function in a state in which every case would fail.
    fn leaves_no_state(&self) -> bool {
        self.failures.iter().all(|failure| failure.hint != Some(Hint::LeavesState))
    }

    fn is_tolerable(&self, execution: &Execution) -> bool {
        self.rate.is_some()
            && execution.fault().is_none_or(|fault| fault.verdict() == Verdict::Violated)
    }

    fn exceeds_rate(&self, violations: u64) -> bool {
        self.rate.is_none_or(|rate| self.tally.exceeds(rate, violations))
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
        } else if self.unanswered() > (tally.cases - tally.only_errors).saturating_mul(MOST_ERRORS)
        {
            Vacuity::OnlyErrors
        } else if tally.informative() == 0 {
            Vacuity::Trivial
        } else if self.exceeds_rate(tally.informative()) {
            return None;
        } else if self.executor.subject.generates {
            Vacuity::TooFewCases
        } else {
            Vacuity::TooFewSources
        })
    }

    /// The cases that checked nothing for an error, and that no other case took the place of.
    fn unanswered(&self) -> u64 {
        let has_fixed_rows =
            matches!(self.rate, Some(Rate::Max(_))) && !self.executor.subject.generates;
        self.tally.only_errors + if has_fixed_rows { self.tally.errors() } else { 0 }
    }

    fn warn_of_vacuity(&mut self) {
        let (tally, vacuity_signs) = (&self.tally, self.executor.vacuity_signs());
        let signs = [
            (10 * tally.not_finite >= 9 * tally.cases, Warning::NotFinite(tally.not_finite)),
            (tally.of_characters > 0, Warning::Characters),
            (vacuity_signs.has_one_output() && tally.cases >= MANY_CASES, Warning::OneOutput),
            (!vacuity_signs.has_seen_change, Warning::NoVisibleChange),
            (vacuity_signs.drops_state, Warning::DroppedState),
            (tally.unsteady > 0, Warning::Unsteady),
            (
                self.unanswered()
                    > if self.rate.is_some() { 0 } else { tally.cases - tally.only_errors },
                Warning::ManyErrors(self.unanswered()),
            ),
        ];
        for (is_shown, warning) in signs {
            if is_shown {
                self.warnings.push(warning);
            }
        }
        let frames = self.executor.categories().frames().iter();
        let missed =
            Vec::from_iter(frames.filter(|(_, cases)| *cases == 0).map(|(frame, _)| frame.clone()));
        self.warnings.extend((!missed.is_empty()).then_some(Warning::MissedFrames(missed)));
        self.warnings.extend(vacuity_signs.stray_overflow.clone().map(Warning::StrayOverflow));
    }
}
