//! Functions whose true rates are known, under the statistical verdicts.

use std::cell::RefCell;
use std::ops::Range;

use mt_core::prelude::*;

/// A relation that the sources below `limit` violate, and no others.
pub struct Faulty<G> {
    pub sources: G,
    pub limit: u32,
}

impl<G: Generator<Value = u32>> Faulty<G> {
    /// How many runs, one for each of the `seeds`, end as violated.
    pub fn alarms(&self, tolerated: f64, cases: u64, seeds: Range<u64>) -> u64 {
        let is_below = |n: u32| n < self.limit;
        let check = Check::new(&self.sources, shift(self.limit), is_below, equal());
        let check = check.tolerate(tolerated);
        let is_alarm = |&seed: &u64| {
            let outcome = check.run_with(Settings::new().cases(cases).seed(seed));
            assert_eq!(outcome.cases(), cases);
            assert!(matches!(outcome.verdict(), Verdict::Held | Verdict::Violated), "{outcome}");
            outcome.verdict() == Verdict::Violated
        };
        seeds.filter(is_alarm).count() as u64
    }
}

/// Violated by exactly this percentage of its sources.
pub fn violated_in(percent: u32) -> Faulty<impl Generator<Value = u32>> {
    Faulty { sources: one_of(0..100), limit: percent }
}

/// A fair die, rolled `repeat` times for the source and as often for the follow-up.
pub struct Die {
    pub sides: u32,
    pub repeat: usize,
    /// What the follow-up adds to each roll.
    pub bias: u32,
}

impl Die {
    /// In how many of `cases` the two sets of rolls are told apart.
    pub fn alarms(&self, level: f64, cases: u64) -> u64 {
        let rolls = RefCell::new(one_of(0..self.sides).samples(1));
        let runs = |is_follow_up: bool| -> Vec<u32> {
            let bias = if is_follow_up { self.bias } else { 0 };
            rolls.borrow_mut().by_ref().take(self.repeat).map(|roll| roll + bias).collect()
        };
        let check = Check::new(just(false), redraw(just(true)), runs, same_distribution(level));
        // Only under `tolerate` does a run go on after a violation.
        let outcome = check.tolerate(0.5).run_with(Settings::new().cases(cases).seed(1));
        assert_eq!(outcome.cases(), cases, "{outcome}");
        outcome.violations()
    }
}
