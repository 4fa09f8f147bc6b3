//! Relations between the repeated runs of a stochastic function.

use std::cmp::Ordering;

use super::value::Relation;
use crate::panics::misuse;
use crate::statistics::kolmogorov_smirnov;

/// The follow-up's runs are drawn from the same distribution as the source's. For use with `repeat`.
///
/// It is the exact two-sample test of Kolmogorov and Smirnov. A correct function fails a case with a
/// chance of at most `level`, and so a run with a chance of at most `level` times its cases. With a
/// level of 1e-6, it sees a gap of 0.68 between the two distribution functions in 30 runs, 0.38 in
/// 100, and 0.12 in 1000. Too few runs to see any gap are an error.
///
/// ```
/// # use mt_core::prelude::*;
/// let rolls = |sides: u32| (0..100).map(|turn| turn % sides).collect::<Vec<_>>();
/// let verdict = |k| Check::new(20..30, scale(k), rolls, same_distribution(1e-6)).run().verdict();
/// assert_eq!(verdict(3), Verdict::Violated);
/// ```
///
/// # Panics
///
/// Unless `level` is between 0 and 1.
#[track_caller]
pub fn same_distribution<T: PartialOrd>(level: f64) -> Relation<Vec<T>> {
    assert!(
        level > 0.0 && level < 1.0,
        "the level is {level}; write a chance between 0 and 1, such as 1e-6"
    );
    Relation::new(move |source: &Vec<T>, follow_up: &Vec<T>| {
        let runs = source.len() as u64;
        if follow_up.len() != source.len() {
            misuse("`same_distribution` needs equally many runs on both sides".into());
        } else if kolmogorov_smirnov(runs, runs) > level {
            misuse(format!("{runs} runs can never differ at the level {level:e}; raise `repeat`"));
        }
        let gap = widest_gap(source, follow_up);
        match kolmogorov_smirnov(gap, runs) {
            chance if chance > level => Ok(()),
            chance => Err(format!(
                "the distributions are {gap} of {runs} runs apart; chance explains that with p = {chance:.1e}"
            )),
        }
    })
}

/// The most by which, up to some value, one sample has more values than the other.
fn widest_gap<T: PartialOrd>(a: &[T], b: &[T]) -> u64 {
    // Values without an order, such as NaN, are one more value above all others.
    let order = |x: &T, y: &T| {
        x.partial_cmp(y)
            .unwrap_or_else(|| x.partial_cmp(x).is_none().cmp(&y.partial_cmp(y).is_none()))
    };
    let mut all: Vec<(&T, i64)> =
        a.iter().map(|x| (x, 1)).chain(b.iter().map(|x| (x, -1))).collect();
    all.sort_by(|x, y| order(x.0, y.0));
    let ties = all.chunk_by(|x, y| order(x.0, y.0) == Ordering::Equal);
    let leads = ties.scan(0, |lead, tie| {
        *lead += tie.iter().map(|(_, side)| side).sum::<i64>();
        Some(lead.unsigned_abs())
    });
    leads.max().unwrap_or(0)
}
