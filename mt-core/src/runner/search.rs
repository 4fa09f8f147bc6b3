//! The order of cases: saved ones, listed ones, and then generated ones.

use std::sync::atomic::Ordering::Relaxed;

use super::budget::Budget;
use super::case::Case;
use super::counter::Counter;
use super::criteria::exceeds;
use super::diagnosis::{Sighting, diagnose};
use super::findings::{Conclusion, Failure, Findings, Note, Origin, Tally, Verdict};
use super::plan::{Plan, Saved};
use super::progress::{Progress, Start};
use super::trace::print_alike;
use super::trial::{Driver, Ending, Trials, with_trials};
use crate::choices::Recipe;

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
        trials.survey = plan.survey.clone();
        let mut search =
            Search { plan, on_found, counter: Counter::new(progress), notes: Vec::new() };
        let conclusion = match &plan.replay {
            Some(recipe) => search.replay(trials, recipe),
            None => search.explore(trials),
        };
        let tolerated = trials.criteria().tolerate.filter(|_| plan.replay.is_none());
        Findings {
            tally: search.counter.tally,
            tolerated,
            reached: trials.case.reach.reached(),
            conclusion,
            notes: search.notes,
        }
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
        self.counter.count(&ending, &mut trials.case);
        match ending {
            Ending::Failed(fault) => {
                Conclusion::Failed(Box::new(Failure::new(Origin::Replay, 1, *fault, evidence)))
            }
            Ending::Held | Ending::Trivial
                if plays_as_recorded(recipe, evidence.recipe.as_ref()) =>
            {
                self.notes.push(Note::ReplayHeld(evidence));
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
        // Under `tolerate` only panics and hangs are saved, and a violation alone means nothing.
        let tolerates = trials.criteria().tolerate.is_some();
        let mut sightings = plan.saved.iter().filter_map(|saved| self.run_saved(trials, saved));
        let sighting =
            sightings.find(|sighting| !tolerates || sighting.fault.verdict() != Verdict::Violated);
        match sighting.map_or_else(|| self.run_fresh(trials), Ok) {
            Ok(sighting) => Conclusion::Failed(Box::new(diagnose(
                trials,
                sighting,
                plan.shrinks,
                self.on_found,
            ))),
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
        self.counter.count(&ending, &mut trials.case);
        let same_source =
            evidence.trace.source().is_some_and(|source| print_alike(source.trim(), &saved.source));
        if !same_source
            || matches!(ending, Ending::Skipped(_))
            || !plays_as_recorded(&saved.recipe, evidence.recipe.as_ref())
        {
            self.notes.push(Note::Stale(saved.name.clone()));
        }
        Some(Sighting {
            origin,
            number: self.counter.tally.cases,
            start,
            fault: ending.fault()?.clone(),
            trace: evidence.trace,
        })
    }

    /// Runs the listed and the generated cases, up to the first failure that is not tolerated.
    fn run_fresh(&mut self, trials: &mut Trials<'_>) -> Result<Sighting, Conclusion> {
        let (progress, tolerate) = (trials.progress, trials.criteria().tolerate);
        progress.detail().origin = Origin::Search;
        let mut budget = Budget::new(self.plan, trials.listed());
        let mut sighting = None;

        if budget.wants_more() {
            let is_plain = !trials.has_categories();
            let next = |ending: Ending, case: &mut Case<'_>| {
                if matches!(ending, Ending::Held)
                    && is_plain
                    && case.detail.is_none()
                    && budget.takes_plainly()
                {
                    self.counter.count_held(case);
                    return true;
                }
                self.counter.count(&ending, case);
                budget.take(&ending);
                if let Ending::Failed(fault) = ending {
                    let is_tolerated = tolerate.is_some() && fault.verdict() == Verdict::Violated;
                    let (start, trace) = (progress.start(), std::mem::take(&mut case.trace));
                    if !is_tolerated || sighting.is_none() {
                        sighting = Some(Sighting {
                            origin: Origin::Search,
                            number: self.counter.tally.cases,
                            start,
                            fault: *fault,
                            trace,
                        });
                    }
                    if !is_tolerated {
                        return false;
                    }
                }
                budget.wants_more() && !progress.abandoned.load(Relaxed)
            };
            match trials.selector(self.plan.select) {
                None if trials.survey.is_some() => trials.run_surveyed(next),
                None => trials.run_fresh(next),
                Some(selector) => {
                    let gave_way = trials.run_chosen(selector, next).map_err(Conclusion::Error)?;
                    self.notes.extend(gave_way.then_some(Note::SelectionGaveWay));
                }
            }
        }

        let Tally { cases, trivial, skipped, violations, .. } = self.counter.tally;
        let is_tolerated = |sighting: &Sighting| {
            sighting.fault.verdict() == Verdict::Violated
                && tolerate.is_some_and(|share| !exceeds(share, violations, cases))
        };
        if let Some(sighting) = sighting.filter(|sighting| !is_tolerated(sighting)) {
            return Ok(sighting);
        }
        Err(Conclusion::Vacuous(if budget.is_starved() || (cases == 0 && skipped > 0) {
            self.counter.skip_hint()
        } else if cases == 0 {
            "the budget is 0 cases, and there are no `sources`"
        } else if trivial == cases {
            "every follow-up equals its source; make the transform change the input, or write `identity()` to check determinism"
        } else if tolerate.is_some_and(|share| !exceeds(share, cases, cases)) {
            "so few cases could never show a rate above `tolerate`; raise `cases`"
        } else {
            self.notes.extend(budget.shortfall().into_iter().chain(self.counter.blankness()));
            self.notes.extend(trials.case.sameness.is_suspect(cases).then_some(Note::Same));
            return Err(Conclusion::Held);
        }))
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
