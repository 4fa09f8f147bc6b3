//! Gives more cases to the relations that would be shown. When one falls, another takes its place.
//!
//! A busy machine may cost a relation its place, but never the cases that it needs to be shown.

use std::time::{Duration, Instant};

use super::lead::{Bench, Lead};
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
pub(super) fn confirm(bench: &mut Bench<'_, '_>, leads: &mut [Lead], started: Instant) -> bool {
    let mut is_complete = true;
    'ranking: loop {
        let shown: Vec<usize> = ranking::relations(leads).iter().map(|it| it.index).collect();
        loop {
            let is_halted = bench.lab.halt.is_some();
            let is_late = is_halted || (bench.budget.is_none() && started.elapsed() >= TIME);
            let cases = |&index: &usize| leads[index].held().map_or(0, |tally| tally.cases);
            let wants_more =
                |index: &usize| !is_late && cases(index) < bench.budget.unwrap_or(CASES);
            let unproven = shown.iter().copied().find(|&index| !is_proven(&leads[index], bench));
            let next =
                unproven.or_else(|| shown.iter().copied().min_by_key(cases).filter(wants_more));
            let Some(lead) = next.map(|index| &mut leads[index]) else { return is_complete };
            let Some(position) = lead.standing() else { continue 'ranking };

            let Lead { tallies, .. } = lead;
            let is_short =
                !tallies[position].claim.is_exact() && tallies[position].cases < LEAST_LOOSE;
            if is_late && is_short {
                tallies.truncate(position);
                is_complete = false;
                continue 'ranking;
            }
            for _ in 0..TURN {
                lead.check(bench, Some(position));
                if lead.standing() != Some(position) {
                    continue 'ranking;
                }
            }
        }
    }
}

/// Whether all the shown relations survive these sources.
#[inline]
pub(super) fn cross_examine(
    bench: &mut Bench<'_, '_>,
    leads: &mut [Lead],
    sources: &[Vec<Value>],
) -> bool {
    let shown: Vec<usize> = ranking::relations(leads).iter().map(|it| it.index).collect();
    let survivors = shown
        .iter()
        .filter(|&&index| sources.iter().all(|source| leads[index].survives(bench, source)));
    survivors.count() == shown.len()
}

#[inline]
fn is_proven(lead: &Lead, bench: &Bench<'_, '_>) -> bool {
    let Some(tally) = lead.held() else { return false };
    if bench.lab.halt.is_some() {
        return tally.claim.is_exact() || tally.cases >= LEAST_LOOSE;
    }
    let least = match bench.budget {
        Some(budget) => budget,
        None if !tally.claim.is_exact() => LEAST_LOOSE,
        None if lead.busy >= LEAST_IF_SLOW.1 => return tally.cases >= LEAST_IF_SLOW.0,
        None => LEAST_EXACT,
    };
    tally.cases >= least && lead.suspects_tried >= bench.suspects.len()
}
