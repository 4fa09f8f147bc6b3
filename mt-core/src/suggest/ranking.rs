//! Chooses what to show: nothing that follows from something else, and the most telling first.

use super::claims::Strength;
use super::edits::Edit;
use super::field_edits::FieldSelection;
use super::hypothesis::{ClaimStats, Hypothesis};
use super::transforms::Action;
use super::value::Shape;
use crate::sorting::sort_by;

/// More would share the cases too thinly, and go unread.
const MOST_RELATIONS: usize = 12;

/// A claim about a transform.
#[derive(Clone, Copy)]
pub(super) struct Finding<'a> {
    /// The position of its hypothesis.
    pub index: usize,
    pub hypothesis: &'a Hypothesis,
    pub stats: &'a ClaimStats,
}

#[inline]
pub(super) fn relations(hypotheses: &[Hypothesis]) -> Vec<Finding<'_>> {
    let held = held(hypotheses);
    let own = held.iter().filter(|finding| !finding.follows_from(&held));
    ranked(own.copied().collect(), Finding::constraint, MOST_RELATIONS)
}

/// Those most likely to be bugs come first: they fix the output's value, their transform loses
/// nothing, and they come near.
#[inline]
pub(super) fn near_misses(hypotheses: &[Hypothesis], most: usize) -> Vec<Finding<'_>> {
    let misses = findings(hypotheses, Hypothesis::near_miss);
    let all = [held(hypotheses), misses.clone()].concat();
    let own = misses.into_iter().filter(|finding| !finding.follows_from(&all));
    let nearness = |Finding { hypothesis, stats, .. }: &Finding<'_>| {
        let rate = stats.violations as f64 / stats.cases as f64;
        let is_lossy = matches!(hypothesis.transform.action, Action::Edit(edit) if edit.is_lossy());
        2.0 * f64::from(stats.claim.strength() == Strength::Value)
            - f64::from(is_lossy)
            - rate / (1.0 - stats.chance)
    };
    ranked(own.collect(), nearness, most)
}

#[inline]
fn held(hypotheses: &[Hypothesis]) -> Vec<Finding<'_>> {
    findings(hypotheses, Hypothesis::held)
}

#[inline]
fn findings(
    hypotheses: &[Hypothesis],
    choose: fn(&Hypothesis) -> Option<&ClaimStats>,
) -> Vec<Finding<'_>> {
    let finding =
        |(index, hypothesis)| Some(Finding { index, hypothesis, stats: choose(hypothesis)? });
    hypotheses.iter().enumerate().filter_map(finding).collect()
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
        let vagueness = f64::from(self.stats.claim.strength() as u8);
        (1.0 - self.stats.chance) * (6.0 + self.hypothesis.reach() - vagueness)
    }

    #[inline]
    fn follows_from(&self, others: &[Self]) -> bool {
        let own = &self.hypothesis.transform;
        let holds_for =
            |is_wanted: &dyn Fn(Action) -> bool, targets: &[usize], fields: &FieldSelection| {
                others.iter().any(|other| {
                    let transform = &other.hypothesis.transform;
                    is_wanted(transform.action)
                        && transform.targets == targets
                        && transform.fields == *fields
                        && other.covers(self)
                })
            };
        let holds = |is_wanted: &dyn Fn(Action) -> bool, targets: &[usize]| {
            holds_for(is_wanted, targets, &own.fields)
        };
        let is_same = |action| own.action == action;
        let is_general = |action| own.action.is_special_case_of(action);
        let holds_apart = |&at: &usize| holds(&is_same, &[at]) || holds(&is_general, &[at]);
        // What holds for one of two arguments that can be exchanged holds for the other.
        let is_mirrored = |swap: &Self| match (&*swap.hypothesis.transform.targets, &*own.targets) {
            (&[first, second], &[target]) if target == second => {
                swap.hypothesis.transform.action == Action::Swap
                    && swap.hypothesis.transform.fields.is_empty()
                    && swap.stats.claim.strength() == Strength::Value
                    && swap.stats.violations == 0
                    && holds(&is_same, &[first])
            }
            _ => false,
        };
        let parts = own.fields.parts();
        let holds_for_part =
            |part| holds_for(&|it| is_same(it) || is_general(it), &own.targets, part);
        holds(&is_general, &own.targets)
            || (own.targets.len() > 1 && own.targets.iter().all(holds_apart))
            || others.iter().any(is_mirrored)
            || (!parts.is_empty() && parts.iter().all(holds_for_part))
            || others.iter().any(|other| other.makes_idle(self))
    }

    /// Whether this shows that the function does not read a field which `other` changes.
    #[inline]
    fn makes_idle(&self, other: &Self) -> bool {
        let (own, theirs) = (&self.hypothesis.transform, &other.hypothesis.transform);
        let is_free = match (own.action, own.fields.shape()) {
            (Action::Edit(Edit::Shift), Some(Shape::Number(_))) => true,
            (action, _) => matches!(action, Action::Edit(Edit::Suffix | Edit::Include)),
        };
        is_free
            && own.fields.paths().count() == 1
            && own.targets.len() == 1
            && self.stats.claim.is_invariance()
            && self.stats.violations == 0
            && (own.targets == theirs.targets
                && own.fields == theirs.fields
                && own.action != theirs.action)
    }

    /// Whether this says as much as `special` does, of a transform that includes the other's.
    #[inline]
    fn covers(&self, special: &Self) -> bool {
        let (claim, other) = (&self.stats.claim, &special.stats.claim);
        let is_as_sure = self.stats.violations == 0 || special.stats.violations > 0;
        // A period is worth stating even where half of it flips the output.
        let is_period = special.hypothesis.transform.action.is_period();
        is_as_sure && (claim.is_invariance() || !is_period) && claim.strength() <= other.strength()
    }
}
