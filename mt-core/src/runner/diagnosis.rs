//! From a case that failed once to a failure that is confirmed and shrunk.

use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use super::findings::{Evidence, Failure, Fault, Origin, Verdict};
use super::progress::Start;
use super::trace::Trace;
use super::trial::{Ending, Trials};
use crate::choices::Recipe;
use crate::shrink::{Reply, ShrinkLimit, Shrunk, shrink};

const SHRINK_BUDGET: ShrinkLimit = ShrinkLimit { calls: 50_000, time: Duration::from_secs(10) };

/// Where chance plays a part, a case has this many runs to fail again, and a simpler one must fail
/// [`STREAK`] times in a row, or shrinking would end on a case that hardly ever fails.
const SECOND_CHANCES: usize = 30;
const STREAK: usize = 3;

/// The first run of a failing case.
pub(super) struct Sighting {
    pub origin: Origin,
    pub number: u64,
    pub start: Start,
    pub fault: Fault,
    /// Whatever that run noted.
    pub trace: Trace,
}

pub(super) fn diagnose(
    trials: &mut Trials<'_>,
    sighting: Sighting,
    shrinks: bool,
    on_found: &dyn Fn(&Failure),
) -> Failure {
    let criteria = trials.criteria();
    let is_statistical =
        criteria.tolerate.is_some() && sighting.fault.verdict() == Verdict::Violated;
    let mut found = run_again(trials, sighting);
    let (Some(recipe), None) =
        (found.evidence.recipe.clone().filter(|_| shrinks), &found.other_run)
    else {
        // The rate is the evidence, and this case only an example.
        found.other_run.take_if(|_| is_statistical);
        return found;
    };
    if !is_statistical {
        on_found(&found);
    }

    let listed = recipe.listed;
    let (shrunk, fault) = shrink_failure(trials, &found, recipe);
    let start = Start::Played(Recipe { listed, choices: shrunk.choices });
    let sighting = Sighting {
        origin: found.origin.clone(),
        number: found.number,
        start: start.clone(),
        fault,
        trace: Trace::default(),
    };
    let mut failure = run_again(trials, sighting);
    if criteria.allows_chance() {
        if failure.other_run.is_some() {
            failure = found;
        }
    } else if failure.other_run.is_none() && !trials.case.repeats {
        // A case may fail every time and yet with other outputs, when the function keeps state.
        // With `identity()` that is the very violation which the user asked about.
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

/// Returns the simplest choices that fail like `found`, and how they fail.
fn shrink_failure(
    trials: &mut Trials<'_>,
    found: &Failure,
    Recipe { listed, choices }: Recipe,
) -> (Shrunk, Fault) {
    let streak = if trials.criteria().allows_chance() { STREAK } else { 1 };
    let mut fault = found.fault.clone();
    trials.progress.detail().shrinking = Some(found.clone());
    let shrunk = shrink(choices, SHRINK_BUDGET, &mut |choices| {
        if trials.progress.abandoned.load(Relaxed) {
            return Reply::Passes;
        }
        let (ending, recipe) = trials.record(Start::Played(Recipe { listed, choices }));
        let fails = ending.fails_like(&fault)
            && (1..streak)
                .all(|_| trials.record(Start::Played(recipe.clone())).0.fails_like(&fault));

        let mut detail = trials.progress.detail();
        let so_far = detail.shrinking.get_or_insert_with(|| found.clone());
        so_far.shrink_calls += 1;
        match ending {
            Ending::Failed(new) if fails => {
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
    (shrunk, fault)
}

/// Traces the case. If it does not fail as it did, the failure is flaky.
fn run_again(
    trials: &mut Trials<'_>,
    Sighting { origin, number, start, fault, trace }: Sighting,
) -> Failure {
    let (mut ending, mut again) = trials.trace(start.clone());
    for _ in 1..if trials.criteria().allows_chance() { SECOND_CHANCES } else { 1 } {
        if !ending.fails_like(&fault) {
            (ending, again) = trials.trace(start.clone());
        }
    }
    match ending {
        Ending::Failed(repeated) if repeated.is_like(&fault) => {
            Failure::new(origin, number, *repeated, again)
        }
        _ => {
            // The first run noted its outputs at most, but its inputs were those of the second.
            let mut first = again.trace.clone();
            for (index, call) in first.calls.iter_mut().enumerate() {
                let noted = trace.calls.get(index);
                call.output = noted.and_then(|noted| noted.output.clone());
                call.expected = noted.and_then(|noted| noted.expected.clone());
            }
            let failure = Failure::new(
                origin,
                number,
                fault,
                Evidence { recipe: again.recipe, trace: first },
            );
            Failure { other_run: Some((ending.fault().cloned(), again.trace)), ..failure }
        }
    }
}
