//! From a case that failed once to a failure that is confirmed and shrunk.

use super::findings::{Failure, Hint, Reduction, Unshrunk};
use super::plan::Plan;
use super::reduction::reducible;
use crate::choices::Recipe;
use crate::execute::{
    Cause, Evidence, Execution, Executor, Fault, Kind, Purpose, Start, Status, Subject, Trace,
    Verdict,
};
use crate::panics::Skip;
use crate::shrink::{Reply, ShrinkLimit, shrink};

/// Where chance plays a part, a case has this many runs to fail again, and a simpler one must fail
/// [`IN_A_ROW`] times in a row, or shrinking would end on a case that hardly ever fails.
const SECOND_CHANCES: usize = 30;
const IN_A_ROW: usize = 3;

/// An error under `skip_errors` may pass, and says nothing of the relation. A case has so many runs.
const ERROR_TRIES: usize = 4;

/// The inputs of a failing case are made so many more times, to see whether they are the same.
const INPUT_CHECKS: usize = 8;

/// A shrunk case must fail so many times in a row. Once one has not, the function is under
/// suspicion, and those before it must fail so much more often.
const CONFIRMATIONS: (usize, usize) = (3, 10);

/// So many of those earlier cases are tried, unless they have more choices than this.
const FALLBACKS: usize = 20;
const LARGE: usize = 1000;

/// Hears of what must not wait for the end of the run.
pub(crate) trait Observer: Send + Sync {
    /// A failure is confirmed, and about to be shrunk.
    fn found(&self, _failure: &Failure) {}

    /// The next run is that which the report will show, if it fails again.
    fn showing(&self) {}
}

pub(crate) struct Unobserved;

impl Observer for Unobserved {}

pub(super) struct Diagnosis<'d, 'a> {
    executor: &'d mut Executor<'a>,
    limit: Option<ShrinkLimit>,
    observer: &'d dyn Observer,
    kind: Kind,
    allows_chance: bool,
}

impl<'d, 'a> Diagnosis<'d, 'a> {
    pub fn new(
        executor: &'d mut Executor<'a>,
        plan: &Plan,
        observer: &'d dyn Observer,
        fault: &Fault,
    ) -> Self {
        let Subject { criteria, calling, .. } = executor.subject;
        let allows_chance = (criteria.allows_chance() || calling.retry > 0) && !fault.is_stall();
        Self { executor, limit: plan.shrink_limit(), observer, kind: fault.kind(), allows_chance }
    }

    /// `first` has whatever the first run of the case noted.
    pub fn diagnose(mut self, start: &Start, first: Failure) -> Failure {
        let is_statistical = self.executor.subject.criteria.rate().is_some()
            && first.fault.verdict() == Verdict::Violated;
        let inputs = self.executor.inputs(start.clone());
        let inputs_vary = (0..INPUT_CHECKS)
            .any(|_| !self.executor.inputs(start.clone()).trace.has_the_inputs_of(&inputs.trace));
        self.allows_chance |= inputs_vary;
        let first = Failure { hint: inputs_vary.then_some(Hint::InputsVary), ..first };

        let again = self.run_until_it_fails(start, Purpose::Report);
        if !again.fails_as(&self.kind) {
            let mut failure = unrepeated(first, inputs, again);
            // The rate is the evidence, and this case only an example.
            failure.other_run.take_if(|_| is_statistical);
            if failure.other_run.is_some() && self.executor.subject.calling.window() > 1 {
                failure.hint.get_or_insert(Hint::OnlyTogether);
            }
            return failure;
        }
        let found = shown_by(first, again);
        if !is_statistical && self.limit.is_some() {
            self.observer.found(&found);
        }
        self.shrink(found)
    }

    /// Shrinks a failure that is confirmed. A listed source stays, with its reduced form beside it.
    pub fn shrink(&mut self, found: Failure) -> Failure {
        let listed = self.shrink_draws(found);
        let has_rate = self.executor.subject.criteria.rate().is_some();
        if has_rate || self.limit.is_none() || listed.other_run.is_some() {
            return listed;
        }
        let Some(whole) = reducible(self.executor, &listed.evidence) else { return listed };
        // A source that prints the same may yet differ, as in the sign of a NaN.
        let start = Start::played(whole.clone());
        if !self.run_until_it_fails(&start, Purpose::Shrinking).fails_as(&self.kind) {
            return listed;
        }
        let mut drawn = listed.clone();
        drawn.evidence.recipe = Some(whole.clone());
        let Failure { fault, evidence, other_run: None, shrink_calls, unshrunk, .. } =
            self.shrink_draws(drawn)
        else {
            return listed;
        };
        Failure {
            reduction: Some(Box::new(Reduction { whole, fault, evidence })),
            shrink_calls: listed.shrink_calls + shrink_calls,
            unshrunk,
            ..listed
        }
    }

    /// Whether a case fails as this kind every time, and not only now and then.
    pub fn is_steady(&mut self, start: &Start) -> bool {
        (0..CONFIRMATIONS.1).all(|_| self.run(start, Purpose::Shrinking).fails_as(&self.kind))
    }

    /// Shrinks a failure as far as it stays confirmed.
    fn shrink_draws(&mut self, found: Failure) -> Failure {
        let (Some(limit), Some(recipe)) = (self.limit, found.evidence.recipe.clone()) else {
            return found;
        };
        let (mut ever_simpler, shrink_calls, is_cut_short) = self.simplify(recipe, limit);
        let found = Failure { shrink_calls, ..found };
        // A stall has been seen, and seeing it again may take the whole timeout.
        let as_found = usize::from(found.fault.is_stall());

        let mut refusal = None;
        for recipe in ever_simpler.drain(as_found..).rev() {
            match self.confirm(&found, &Start::played(recipe), refusal.is_some()) {
                Ok(failure) if refusal.is_some() => {
                    return Failure { unshrunk: Some(Unshrunk::Unsteady), ..failure };
                }
                Ok(failure) => {
                    return Failure {
                        unshrunk: is_cut_short.then_some(Unshrunk::OutOfTime),
                        ..failure
                    };
                }
                Err(execution) => refusal = Some(execution),
            }
        }
        match refusal {
            None => Failure { unshrunk: is_cut_short.then_some(Unshrunk::OutOfTime), ..found },
            Some(last) if as_found == 0 && !self.allows_chance && last.fault().is_none() => {
                Failure { other_run: Some((None, last.into_evidence().trace)), ..found }
            }
            Some(_) => Failure { unshrunk: Some(Unshrunk::Unsteady), ..found },
        }
    }

    /// Returns `recipe` and the last few cases that were the simplest so far, the count of calls,
    /// and whether the limit ended them.
    fn simplify(&mut self, recipe: Recipe, limit: ShrinkLimit) -> (Vec<Recipe>, u64, bool) {
        // Under `retry`, the executor has repeated each failure.
        let is_repeated = self.executor.subject.calling.retry > 0;
        let streak = if self.allows_chance && !is_repeated { IN_A_ROW } else { 1 };
        let (supply, mut ever_simpler) = (recipe.supply, vec![recipe.clone()]);
        let shrunk = shrink(recipe.choices, limit, &mut |choices| {
            let execution =
                self.run(&Start::played(Recipe { supply, choices }), Purpose::Shrinking);
            if let Status::Skipped(skip) = execution.status {
                return Reply::Skipped(skip);
            }
            let fails = execution.fails_as(&self.kind);
            let Some(recipe) = execution.into_evidence().recipe.filter(|_| fails) else {
                return Reply::Passes;
            };
            let mut fails_again = |_| {
                self.run(&Start::played(recipe.clone()), Purpose::Shrinking).fails_as(&self.kind)
            };
            if !(1..streak).all(&mut fails_again) {
                return Reply::Passes;
            }
            let best = &ever_simpler[ever_simpler.len() - 1];
            if recipe.choices.cmp_simplicity(&best.choices).is_lt() {
                let room = if best.choices.size() > LARGE { 1 } else { FALLBACKS };
                if ever_simpler.len() > room {
                    ever_simpler.remove(1);
                }
                ever_simpler.push(recipe.clone());
            }
            Reply::Fails(recipe.choices)
        });
        (ever_simpler, shrunk.calls, shrunk.cut_short)
    }

    /// `found` in the form of this case, or else the run in which the case did not fail so.
    fn confirm(
        &mut self,
        found: &Failure,
        start: &Start,
        is_suspect: bool,
    ) -> Result<Failure, Execution> {
        let runs = match is_suspect {
            _ if self.allows_chance || found.fault.is_stall() => 1,
            false => CONFIRMATIONS.0,
            true => CONFIRMATIONS.1,
        };
        let mut earlier: Option<Trace> = None;
        for _ in 1..runs {
            let execution = self.run(start, Purpose::Check);
            if !execution.fails_as(&self.kind) {
                return Err(execution);
            }
            earlier = Some(execution.into_evidence().trace);
        }
        self.observer.showing();
        let last = self.run_until_it_fails(start, Purpose::Report);
        if !last.fails_as(&self.kind) {
            return Err(last);
        }
        let mut failure = shown_by(found.clone(), last);
        if let Some(earlier) = earlier {
            if !earlier.has_the_inputs_of(&failure.evidence.trace) {
                failure.hint = Some(Hint::InputsVary);
            } else if !earlier.has_the_outputs_of(&failure.evidence.trace) {
                failure.hint = Some(Hint::OutputsVary);
            }
        }
        Ok(failure)
    }

    fn run_until_it_fails(&mut self, start: &Start, purpose: Purpose) -> Execution {
        let runs = if self.allows_chance { SECOND_CHANCES } else { 1 };
        let mut execution = self.run(start, purpose);
        for _ in 1..runs {
            if !execution.fails_as(&self.kind) {
                execution = self.run(start, purpose);
            }
        }
        execution
    }

    /// Runs a case, and again after an error, unless such an error is the failure in hand.
    fn run(&mut self, start: &Start, purpose: Purpose) -> Execution {
        let mut execution = self.executor.run(start.clone(), purpose);
        for _ in 1..ERROR_TRIES {
            let is_error = match &execution.status {
                Status::Skipped(skip) => *skip == Skip::Error,
                Status::Failed(fault) => matches!(fault.cause, Cause::FollowUpError),
                _ => false,
            };
            if is_error && !execution.fails_as(&self.kind) {
                execution = self.executor.run(start.clone(), purpose);
            }
        }
        execution
    }
}

/// The failure as a later run of it showed it.
fn shown_by(failure: Failure, execution: Execution) -> Failure {
    let fault = execution.fault().cloned().unwrap_or(failure.fault);
    Failure { fault, evidence: execution.into_evidence(), ..failure }
}

/// A failure that did not come again. `inputs` are those that its case makes before any call.
fn unrepeated(mut first: Failure, inputs: Evidence, again: Execution) -> Failure {
    // Unless it was traced, the first run noted its outputs at most. They must not be shown beside
    // inputs that it may never have had.
    if !first.evidence.trace.has_inputs() {
        let trace = if first.hint.is_none() { inputs.trace } else { Trace::default() };
        let noted = std::mem::replace(&mut first.evidence.trace, trace);
        first.evidence.trace.add_outputs(noted);
        first.evidence.recipe = inputs.recipe;
    }
    let verdicts = (first.fault.verdict(), again.fault().map(Fault::verdict));
    if verdicts == (Verdict::Panicked, Some(Verdict::Panicked)) {
        return Failure { hint: Some(Hint::LeavesState), ..first };
    }
    Failure { other_run: Some((again.fault().cloned(), again.into_evidence().trace)), ..first }
}
