//! Gives more cases to the relations that would be shown. When one falls, another takes its place.
//!
//! A busy machine may cost a relation its place, but never the cases that it needs to be shown.

use std::time::{Duration, Instant};

use super::hypothesis::{Hypothesis, SearchContext};
use super::ranking;
use super::value::Value;

/// With no budget set, each relation gets so many cases, or as many as the whole search's time allows.
const CASES: u64 = 100_000;
const TIME: Duration = Duration::from_millis(3500);

/// The fewest cases for a claim that is exact, and for a looser one, which is often only nearly true.
const LEAST_EXACT: u64 = 2000;
const LEAST_LOOSE: u64 = 10_000;

/// An exact claim does with so many cases once the function itself has taken this long on them.
const LEAST_IF_SLOW: (u64, Duration) = (100, Duration::from_millis(400));

/// The relations take turns of so many draws.
const TURN: usize = 32;

/// Returns whether the time sufficed for all of them.
#[inline]
pub(super) fn confirm(
    context: &mut SearchContext<'_, '_>,
    hypotheses: &mut [Hypothesis],
    started: Instant,
) -> bool {
    let mut is_complete = true;
    'ranking: loop {
        let shown: Vec<usize> = ranking::relations(hypotheses).iter().map(|it| it.index).collect();
        loop {
            let is_halted = context.trials.halt.is_some();
            let is_late = is_halted || (context.budget.is_none() && started.elapsed() >= TIME);
            let cases = |&index: &usize| hypotheses[index].held().map_or(0, |stats| stats.cases);
            let wants_more =
                |index: &usize| !is_late && cases(index) < context.budget.unwrap_or(CASES);
            let unproven =
                shown.iter().copied().find(|&index| !is_proven(&hypotheses[index], context));
            let next =
                unproven.or_else(|| shown.iter().copied().min_by_key(cases).filter(wants_more));
            let Some(hypothesis) = next.map(|index| &mut hypotheses[index]) else {
                return is_complete;
            };
            let Some(position) = hypothesis.standing() else { continue 'ranking };

            let Hypothesis { claims, .. } = hypothesis;
            let is_short =
                !claims[position].claim.is_exact() && claims[position].cases < LEAST_LOOSE;
            if is_late && is_short {
                claims.truncate(position);
                is_complete = false;
                continue 'ranking;
            }
            for _ in 0..TURN {
                hypothesis.check(context, Some(position));
                if hypothesis.standing() != Some(position) {
                    continue 'ranking;
                }
            }
        }
    }
}

/// Whether all the shown relations survive these sources.
#[inline]
pub(super) fn all_survive(
    context: &mut SearchContext<'_, '_>,
    hypotheses: &mut [Hypothesis],
    sources: &[Vec<Value>],
) -> bool {
    let shown: Vec<usize> = ranking::relations(hypotheses).iter().map(|it| it.index).collect();
    let survivors = shown
        .iter()
        .filter(|&&index| sources.iter().all(|source| hypotheses[index].survives(context, source)));
    survivors.count() == shown.len()
}

#[inline]
fn is_proven(hypothesis: &Hypothesis, context: &SearchContext<'_, '_>) -> bool {
    let Some(stats) = hypothesis.held() else { return false };
    if context.trials.halt.is_some() {
        return stats.claim.is_exact() || stats.cases >= LEAST_LOOSE;
    }
    let least = match context.budget {
        Some(budget) => budget,
        None if !stats.claim.is_exact() => LEAST_LOOSE,
        None if hypothesis.busy >= LEAST_IF_SLOW.1 => return stats.cases >= LEAST_IF_SLOW.0,
        None => LEAST_EXACT,
    };
    stats.cases >= least && hypothesis.suspects_tried >= context.suspects.len()
}
