//! The order and the budget of cases: saved ones, listed ones, and then generated ones.

use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use super::diagnosis::{Sighting, diagnose};
use super::findings::{Conclusion, Failure, Findings, Note, Origin, Tally};
use super::plan::{Plan, Saved};
use super::progress::{Progress, Start};
use super::trace::print_alike;
use super::trial::{Driver, Ending, Trials, with_trials};
use crate::choices::Recipe;
use crate::panics::Skip;

/// With no budget set, a run ends after this long, once it has [`LEAST_CASES`].
const PATIENCE: Duration = Duration::from_secs(5);
const LEAST_CASES: u64 = 20;

/// A run gives up after this many skips for each case of its budget.
const SKIPS_PER_CASE: u64 = 100;

/// A run that gave up is vacuous if it checked less than this part of its budget.
const LEAST_SHARE: u64 = 20;

/// With a set budget, this many cases that hold go by between two looks at the limits.
const STRIDE: u64 = 64;

/// Runs a relation on this thread.
pub(crate) fn search(body: &dyn Fn(Driver<'_>), plan: &Plan) -> Findings {
    search_observed(body, plan, &Progress::default(), &|_| {})
}

/// `on_found` hears of a failure before it is shrunk.
pub(super) fn search_observed(
    body: &dyn Fn(Driver<'_>),
    plan: &Plan,
    progress: &Progress,
    on_found: &dyn Fn(&Failure),
) -> Findings {
    let findings = with_trials(body, plan.stream, progress, |trials| {
        let mut search =
            Search { plan, on_found, counter: Counter::new(progress), notes: Vec::new() };
        let conclusion = match &plan.replay {
            Some(recipe) => search.replay(trials, recipe),
            None => search.explore(trials),
        };
        Findings { tally: search.counter.tally, conclusion, notes: search.notes }
    });
    findings.unwrap_or_else(Findings::error)
}

struct Search<'a> {
    plan: &'a Plan,
    on_found: &'a dyn Fn(&Failure),
    counter: Counter<'a>,
    notes: Vec<Note>,
}

impl Search<'_> {
    fn replay(&mut self, trials: &mut Trials<'_>, recipe: &Recipe) -> Conclusion {
        let unfit = || {
            Conclusion::Error(
                "the replay token no longer fits: the generators or `assume` have changed".into(),
            )
        };
        if !trials.can_play(recipe) {
            return unfit();
        }
        trials.progress.detail().origin = Origin::Replay;
        let (ending, evidence) = trials.trace(Start::Played(recipe.clone()));
        self.counter.count(&ending);
        match ending {
            Ending::Failed(fault) => {
                Conclusion::Failed(Box::new(Failure::new(Origin::Replay, *fault, evidence)))
            }
            Ending::Held | Ending::Trivial
                if plays_as_recorded(recipe, evidence.recipe.as_ref()) =>
            {
                self.notes.push(Note::ReplayHeld);
                Conclusion::Held
            }
            _ => unfit(),
        }
    }

    fn explore(&mut self, trials: &mut Trials<'_>) -> Conclusion {
        if !trials.has_sources() {
            return Conclusion::Vacuous("`input = none()` leaves only `sources`, which is empty");
        }
        let plan = self.plan;
        let sighting = plan.saved.iter().find_map(|saved| self.run_saved(trials, saved));
        match sighting.map_or_else(|| self.run_fresh(trials), Ok) {
            Ok(sighting) => Conclusion::Failed(Box::new(diagnose(trials, sighting, self.on_found))),
            Err(conclusion) => conclusion,
        }
    }

    fn run_saved(&mut self, trials: &mut Trials<'_>, saved: &Saved) -> Option<Sighting> {
        if !trials.can_play(&saved.recipe) {
            self.notes.push(Note::Stale(saved.name.clone()));
            return None;
        }
        let (origin, start) =
            (Origin::Saved(saved.name.clone()), Start::Played(saved.recipe.clone()));
        trials.progress.detail().origin = origin.clone();
        let (ending, evidence) = trials.trace(start.clone());
        self.counter.count(&ending);
        let same_source =
            evidence.trace.source().is_some_and(|source| print_alike(source.trim(), &saved.source));
        if !same_source
            || matches!(ending, Ending::Skipped(_))
            || !plays_as_recorded(&saved.recipe, evidence.recipe.as_ref())
        {
            self.notes.push(Note::Stale(saved.name.clone()));
        }
        Some(Sighting { origin, start, fault: ending.fault()?.clone(), trace: evidence.trace })
    }

    /// Runs the listed and the generated cases, up to the first that fails.
    fn run_fresh(&mut self, trials: &mut Trials<'_>) -> Result<Sighting, Conclusion> {
        let (plan, progress, started) = (self.plan, trials.progress, Instant::now());
        progress.detail().origin = Origin::Search;
        let mut listed = trials.listed();
        let (mut generated, mut skipped) = (0, 0);
        let most_skips = plan.cases.saturating_mul(SKIPS_PER_CASE);
        let (mut unchecked, mut out_of_time) = (0, false);

        if listed > 0 || plan.cases > 0 {
            let (place, ending) = trials.run_fresh(|ending| {
                if unchecked > 0 && matches!(ending, Ending::Held) {
                    (unchecked, generated) = (unchecked - 1, generated + 1);
                    self.counter.count_case();
                    return true;
                }
                self.counter.count(ending);
                match ending {
                    Ending::Failed(_) => return false,
                    _ if listed > 0 => listed -= 1,
                    Ending::Skipped(_) => skipped += 1,
                    _ => generated += 1,
                }
                out_of_time = plan.may_stop_early
                    && (generated >= LEAST_CASES || skipped >= LEAST_CASES * SKIPS_PER_CASE)
                    && started.elapsed() >= PATIENCE;
                let wants_more = listed > 0 || (generated < plan.cases && skipped < most_skips);
                let is_counting_only = wants_more && listed == 0 && !plan.may_stop_early;
                unchecked =
                    if is_counting_only { (plan.cases - generated - 1).min(STRIDE) } else { 0 };
                wants_more && !out_of_time && !progress.abandoned.load(Relaxed)
            });
            if let Ending::Failed(fault) = ending {
                let trace = trials.take_trace();
                return Ok(Sighting {
                    origin: Origin::Search,
                    start: Start::Fresh(place),
                    fault: *fault,
                    trace,
                });
            }
        }

        let Tally { cases, trivial, .. } = self.counter.tally;
        let least = if out_of_time { LEAST_CASES } else { plan.cases.div_ceil(LEAST_SHARE) };
        if generated < least || (cases == 0 && self.counter.tally.skipped > 0) {
            return Err(Conclusion::Vacuous(self.counter.skip_hint()));
        }
        if cases == 0 {
            return Err(Conclusion::Vacuous("the budget is 0 cases, and there are no `sources`"));
        }
        if trivial == cases {
            return Err(Conclusion::Vacuous(
                "every follow-up equals its source; make the transform change the input, or write `identity()` to check determinism",
            ));
        }
        if generated < plan.cases {
            self.notes.push(if out_of_time {
                Note::StoppedEarly(PATIENCE)
            } else {
                Note::ManySkips
            });
        }
        Err(Conclusion::Held)
    }
}

/// Whether playback changed no choice. It may have added some: a case that panicked was recorded
/// only up to the panic.
fn plays_as_recorded(stored: &Recipe, played: Option<&Recipe>) -> bool {
    let (stored, played) =
        (stored.choices.children(), played.map_or(&[][..], |played| played.choices.children()));
    stored.len() <= played.len()
        && stored.iter().zip(played).all(|(a, b)| a.fingerprint() == b.fingerprint())
}

/// Keeps the tally, and a copy of it where the watchdog can read it.
struct Counter<'a> {
    tally: Tally,
    overflows: u64,
    filtered: u64,
    progress: &'a Progress,
}

impl<'a> Counter<'a> {
    fn new(progress: &'a Progress) -> Self {
        Self { tally: Tally::default(), overflows: 0, filtered: 0, progress }
    }

    fn count(&mut self, ending: &Ending) {
        if let Ending::Skipped(skip) = ending {
            self.overflows += u64::from(*skip == Skip::Overflow);
            self.filtered += u64::from(*skip == Skip::Filter);
            self.tally.skipped += 1;
            return self.progress.skipped.store(self.tally.skipped, Relaxed);
        }
        if let Ending::Trivial = ending {
            self.tally.trivial += 1;
            self.progress.trivial.store(self.tally.trivial, Relaxed);
        }
        self.count_case();
    }

    #[inline(always)]
    fn count_case(&mut self) {
        self.tally.cases += 1;
        self.progress.cases.store(self.tally.cases, Relaxed);
    }

    fn skip_hint(&self) -> &'static str {
        if 2 * self.overflows > self.tally.skipped {
            "the transform overflows on nearly every source; narrow `input`"
        } else if 2 * self.filtered > self.tally.skipped {
            "a `filter` turns down nearly every value; build the values that it wants with `map`"
        } else {
            "`assume` turns down nearly every source; write an `input` that makes the ones it wants"
        }
    }
}
