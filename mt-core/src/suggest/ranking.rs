//! Chooses what to show: nothing that follows from something else, and the most telling first.

use super::claims::Strength;
use super::lead::{Lead, Tally};
use super::transforms::Aim;
use crate::sorting::sort_by;

/// More would share the cases too thinly, and go unread.
const MOST_RELATIONS: usize = 12;

/// These make different inputs equal, which seldom happens and is then bound to show.
const LOSSY: [&str; 5] = ["upper_case", "lower_case", "random_case", "respace", "exclude"];

/// A claim about a transform.
#[derive(Clone, Copy)]
pub(super) struct Finding<'a> {
    /// The position of its lead.
    pub index: usize,
    pub lead: &'a Lead,
    pub tally: &'a Tally,
}

#[inline]
pub(super) fn relations(leads: &[Lead]) -> Vec<Finding<'_>> {
    let held = held(leads);
    let own = held.iter().filter(|finding| !finding.follows_from(&held));
    ranked(own.copied().collect(), Finding::constraint, MOST_RELATIONS)
}

/// Those most likely to be bugs come first: they fix the output's value, their transform loses
/// nothing, and they come near.
#[inline]
pub(super) fn near_misses(leads: &[Lead], most: usize) -> Vec<Finding<'_>> {
    let misses = findings(leads, Lead::near_miss);
    let all = [held(leads), misses.clone()].concat();
    let own = misses.into_iter().filter(|finding| !finding.follows_from(&all));
    let nearness = |Finding { lead, tally, .. }: &Finding<'_>| {
        let rate = tally.violations as f64 / tally.cases as f64;
        let is_lossy = LOSSY.contains(&lead.candidate.kind.as_str());
        2.0 * f64::from(tally.claim.strength == Strength::Value)
            - f64::from(is_lossy)
            - rate / (1.0 - tally.chance)
    };
    ranked(own.collect(), nearness, most)
}

#[inline]
fn held(leads: &[Lead]) -> Vec<Finding<'_>> {
    findings(leads, Lead::held)
}

#[inline]
fn findings(leads: &[Lead], choose: fn(&Lead) -> Option<&Tally>) -> Vec<Finding<'_>> {
    let finding = |(index, lead)| Some(Finding { index, lead, tally: choose(lead)? });
    leads.iter().enumerate().filter_map(finding).collect()
}

#[inline]
fn ranked<'a>(
    mut findings: Vec<Finding<'a>>,
    score: fn(&Finding<'a>) -> f64,
    most: usize,
) -> Vec<Finding<'a>> {
    sort_by(&mut findings, &|a, b| score(b).total_cmp(&score(a)));
    findings.truncate(most);
    findings
}

impl Finding<'_> {
    /// How often it would notice an output that belongs to another input. Changing more of the
    /// sources, and saying more of the output, count for a little.
    #[inline]
    fn constraint(&self) -> f64 {
        let vagueness = f64::from(self.tally.claim.strength as u8);
        (1.0 - self.tally.chance) * (6.0 + self.lead.reach() - vagueness)
    }

    #[inline]
    fn follows_from(&self, others: &[Self]) -> bool {
        let own = &self.lead.candidate;
        let holds = |kind: &str, targets: &[usize]| {
            others.iter().any(|other| {
                let candidate = &other.lead.candidate;
                candidate.kind == kind && candidate.targets == targets && other.covers(self)
            })
        };
        let holds_in_general = |targets: &[usize]| own.parents.iter().any(|p| holds(p, targets));
        let holds_apart =
            |&target: &usize| holds(&own.kind, &[target]) || holds_in_general(&[target]);
        // What holds for one of two arguments that can be exchanged holds for the other.
        let is_mirrored = |swap: &Self| match (&*swap.lead.candidate.targets, &*own.targets) {
            (&[first, second], &[target]) if target == second => {
                swap.lead.candidate.kind == "swap"
                    && swap.tally.claim.strength == Strength::Value
                    && swap.tally.violations == 0
                    && holds(&own.kind, &[first])
            }
            _ => false,
        };
        holds_in_general(&own.targets)
            || (own.targets.len() > 1 && own.targets.iter().all(holds_apart))
            || others.iter().any(is_mirrored)
    }

    /// Whether this says as much as `special` does, of a transform that includes the other's.
    #[inline]
    fn covers(&self, special: &Self) -> bool {
        let (claim, other) = (&self.tally.claim, &special.tally.claim);
        let is_as_sure = self.tally.violations == 0 || special.tally.violations > 0;
        // A period is worth stating even where half of it flips the output.
        let is_period = special.lead.candidate.aim == Aim::Invariance;
        is_as_sure && (claim.is_invariance() || !is_period) && claim.strength <= other.strength
    }
}
