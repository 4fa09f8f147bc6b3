//! From a case that failed once to a failure that is confirmed and shrunk.

use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use super::findings::{Evidence, Failure, Fault, Origin};
use super::progress::Start;
use super::trace::Trace;
use super::trial::{Ending, Trials};
use crate::choices::Recipe;
use crate::shrink::{Budget, Reply, shrink};

const SHRINK_BUDGET: Budget = Budget { calls: 50_000, time: Duration::from_secs(10) };

/// The first run of a failing case.
pub(super) struct Sighting {
    pub origin: Origin,
    pub start: Start,
    pub fault: Fault,
    /// Whatever that run noted.
    pub trace: Trace,
}

pub(super) fn diagnose(
    trials: &mut Trials<'_>,
    sighting: Sighting,
    on_found: &dyn Fn(&Failure),
) -> Failure {
    let found = run_again(trials, sighting);
    let (Some(recipe), None) = (found.evidence.recipe.clone(), &found.other_run) else {
        return found;
    };
    on_found(&found);
    trials.progress.detail().shrinking = Some(found.clone());

    let listed = recipe.listed;
    let mut fault = found.fault.clone();
    let shrunk = shrink(recipe.choices, SHRINK_BUDGET, &mut |choices| {
        if trials.progress.abandoned.load(Relaxed) {
            return Reply::Passes;
        }
        let (ending, recipe) = trials.record(Start::Played(Recipe { listed, choices }));
        let mut detail = trials.progress.detail();
        let so_far = detail.shrinking.get_or_insert_with(|| found.clone());
        so_far.shrink_calls += 1;
        match ending {
            Ending::Failed(new) if new.is_like(&fault) => {
                let best = so_far.evidence.recipe.get_or_insert_with(|| recipe.clone());
                if recipe.choices.cmp_simplicity(&best.choices).is_lt() {
                    (*best, fault) = (recipe.clone(), *new);
                }
                Reply::Fails(recipe.choices)
            }
            Ending::Skipped(skip) => Reply::Skipped(skip),
            _ => Reply::Passes,
        }
    });

    let start = Start::Played(Recipe { listed, choices: shrunk.choices });
    let sighting =
        Sighting { origin: found.origin, start: start.clone(), fault, trace: Trace::default() };
    let mut failure = run_again(trials, sighting);
    // A case may fail every time and yet with other outputs, when the function keeps state. With
    // `identity()` that is the very violation which the user asked about.
    if failure.other_run.is_none() && !trials.repeats_source() {
        let (ending, evidence) = trials.trace(start);
        if !ending.fails_like(&failure.fault)
            || !evidence.trace.has_the_outputs_of(&failure.evidence.trace)
        {
            failure.other_run = Some((ending.fault().cloned(), evidence.trace));
        }
    }
    failure.shrink_calls = shrunk.calls;
    failure.cut_short = shrunk.cut_short.then_some("its budget ran out");
    failure
}

/// Traces the case. If it does not fail as it did, the failure is flaky.
fn run_again(
    trials: &mut Trials<'_>,
    Sighting { origin, start, fault, trace }: Sighting,
) -> Failure {
    let (ending, again) = trials.trace(start);
    match ending {
        Ending::Failed(repeated) if repeated.is_like(&fault) => {
            Failure::new(origin, *repeated, again)
        }
        _ => {
            // The first run noted its outputs at most, but its inputs were those of the second.
            let mut first = again.trace.clone();
            for (index, call) in first.calls.iter_mut().enumerate() {
                let noted = trace.calls.get(index);
                call.output = noted.and_then(|noted| noted.output.clone());
                call.expected = noted.and_then(|noted| noted.expected.clone());
            }
            let failure =
                Failure::new(origin, fault, Evidence { recipe: again.recipe, trace: first });
            Failure { other_run: Some((ending.fault().cloned(), again.trace)), ..failure }
        }
    }
}
