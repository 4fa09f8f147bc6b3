//! Counts the cases of a run.

use crate::execute::{Execution, Rate, Status, Streak, Verdict};
use crate::panics::Skip;
use crate::relation::{Detail, Weakness};
use crate::statistics::binomial_tail;

/// The most that `tolerate` raises a false alarm with, which is when the true rate equals it.
pub(crate) const LEVEL: f64 = 0.001;

/// Counts of cases, shrinking aside. Trivial and failing cases are among `cases`; skipped ones are not.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Tally {
    pub cases: u64,
    pub skipped: u64,
    pub trivial: u64,
    pub violations: u64,
    /// Under `retry`, those that failed or had an error at first, and then did not.
    pub unsteady: u64,
    /// Under `retry`, those that compared nothing but errors.
    pub only_errors: u64,
    /// Those of them that would else count as holding.
    held_on_errors: u64,
    pub panicked: u64,
    /// Of the cases that are not trivial.
    pub follow_ups: u64,
    /// A relation that judges all follow-ups at once counts one for each violation.
    pub violated_follow_ups: u64,
    /// For a graded relation.
    pub degrees: Option<Degrees>,
    /// The cases that held with each [`Weakness`].
    pub not_finite: u64,
    pub of_characters: u64,
    /// By their cause.
    skips: [u64; Skip::ALL.len()],
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Degrees {
    pub least: f64,
    sum: f64,
    /// How many fell in each tenth of the range.
    pub histogram: [u64; 10],
}

impl Tally {
    pub fn of(cases: u64, skipped: u64, trivial: u64) -> Self {
        Self { cases, skipped, trivial, ..Self::default() }
    }

    pub(super) fn count_streak(&mut self, streak: Streak) {
        self.cases += streak.cases;
        self.follow_ups += streak.follow_ups;
    }

    pub(super) fn count(&mut self, execution: &Execution, min_degree: f64) {
        let Execution { status, follow_ups, judgement, .. } = execution;
        match status {
            Status::Skipped(skip) => {
                self.skipped += 1;
                self.skips[*skip as usize] += 1;
                return;
            }
            Status::Trivial => self.trivial += 1,
            _ => self.follow_ups += *follow_ups as u64,
        }
        self.cases += 1;
        self.only_errors += u64::from(execution.has_only_errors);
        self.held_on_errors +=
            u64::from(execution.has_only_errors && matches!(status, Status::Held));
        self.panicked +=
            u64::from(execution.fault().is_some_and(|it| it.verdict() == Verdict::Panicked));
        self.unsteady += u64::from(execution.unsteady.is_some());
        if matches!(status, Status::Failed(fault) if fault.verdict() == Verdict::Violated) {
            self.violations += 1;
            self.violated_follow_ups += judgement.failing_parts(min_degree).len().max(1) as u64;
        }
        if let Some(Detail { weakness, is_graded, .. }) = judgement.detail.as_deref() {
            self.not_finite += u64::from(*weakness == Some(Weakness::NotFinite));
            self.of_characters += u64::from(*weakness == Some(Weakness::Characters));
            if *is_graded {
                self.degrees.get_or_insert_with(Degrees::new).add(judgement.degree);
            }
        }
    }

    /// The cases that are evidence for a rate.
    pub fn informative(&self) -> u64 {
        self.cases - self.trivial - self.panicked - self.held_on_errors
    }

    /// The cases that were skipped for an error.
    pub fn errors(&self) -> u64 {
        self.skips[Skip::Error as usize]
    }

    /// Whether so many `violations` are too many.
    pub(super) fn exceeds(&self, rate: Rate, violations: u64) -> bool {
        match rate {
            Rate::Tolerate(share) => self.chance_of(violations, share) <= LEVEL,
            Rate::Max(share) => violations as f64 / self.informative() as f64 > share,
        }
    }

    /// The chance of so many `violations` or more, if the true rate is `share`.
    pub fn chance_of(&self, violations: u64, share: f64) -> f64 {
        binomial_tail(violations, self.informative(), share)
    }

    pub(super) fn commonest_skip(&self) -> Skip {
        let is_commonest =
            |skip: &Skip| self.skips.iter().all(|&n| n <= self.skips[*skip as usize]);
        Skip::ALL.into_iter().find(is_commonest).unwrap_or(Skip::Assumption)
    }
}

impl Degrees {
    fn new() -> Self {
        Self { least: 1.0, sum: 0.0, histogram: [0; 10] }
    }

    fn add(&mut self, degree: f64) {
        self.least = self.least.min(degree);
        self.sum += degree;
        self.histogram[((degree * 10.0) as usize).min(9)] += 1;
    }

    pub fn mean(&self) -> f64 {
        self.sum / self.histogram.iter().sum::<u64>() as f64
    }
}
