//! What each generator and transform makes, and what a failure shrinks to.

#![cfg(any(feature = "classifiers", feature = "graphs", feature = "images"))]

#[cfg(feature = "classifiers")]
mod classifiers;
#[cfg(feature = "graphs")]
mod graphs;
#[cfg(feature = "images")]
mod images;
#[cfg(all(feature = "classifiers", feature = "graphs", feature = "images"))]
mod stored;

use mt_core::prelude::*;

/// The follow-ups of `source` in 200 cases, without those that are skipped.
fn follow_ups<I: Clone>(transform: Transform<I>, source: &I) -> Vec<I> {
    from_fn(|rng| transform.apply(source.clone(), rng)).samples(1).take(200).collect()
}

/// The violations that twenty seeds find.
fn violations(run: impl Fn(Settings) -> mt_core::Outcome) -> Vec<mt_core::Outcome> {
    let outcomes: Vec<_> = (1..=20).map(|seed| run(Settings::new().seed(seed))).collect();
    for outcome in &outcomes {
        assert_eq!(outcome.verdict(), Verdict::Violated, "{outcome}");
    }
    outcomes
}
