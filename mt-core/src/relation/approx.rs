//! Relations that allow for rounding.

use std::iter::once;

use super::distance::{Approx, Metric};
use super::is_not_finite;
use super::judgement::{Judgement, Weakness};
use super::value::Relation;
use crate::hints;

/// Steps this small, by [`Metric::Mixed`], are rounding noise around a limit already reached.
const CONVERGED: f64 = 1e-12;

/// The follow-up's output is the source's, within `tolerance`: |a - b| ≤ tolerance · max(1, |a|, |b|).
///
/// It goes element by element through tuples, sequences, maps, `Option`, `Result` and types that
/// derive [`Approx`](macro@crate::Approx). NaN matches NaN and an infinity itself, so a run warns if
/// nearly all its outputs have no other floats than those.
///
/// ```
/// # use mt_core::prelude::*;
/// let sum = |xs: Vec<f64>| xs.iter().sum::<f64>();
/// assert_eq!(Check::new(any(), permute(), sum, approx(1e-9)).run().verdict(), Verdict::Held);
/// assert_eq!(Check::new(any(), permute(), sum, equal()).run().verdict(), Verdict::Violated);
/// ```
///
/// # Panics
///
/// If `tolerance` is negative, infinite or NaN.
#[track_caller]
pub fn approx<O: Approx>(tolerance: f64) -> Relation<O> {
    within(Metric::Mixed, tolerance)
}

/// Like [`approx`], with |a - b| ≤ tolerance.
///
/// ```
/// # use mt_core::prelude::*;
/// assert_eq!(Check::new(any(), shift(0.1), f64::sin, approx_abs(0.1)).run().verdict(), Verdict::Held);
/// ```
#[track_caller]
pub fn approx_abs<O: Approx>(tolerance: f64) -> Relation<O> {
    within(Metric::Absolute, tolerance)
}

/// Like [`approx`], with |a - b| ≤ tolerance · max(|a|, |b|), however small the numbers are.
///
/// ```
/// # use mt_core::prelude::*;
/// let check = Check::new(-600.0..0.0, shift(1.0), f64::exp, approx_rel(1e-12));
/// assert_eq!(check.expect(|y| y * 1f64.exp()).run().verdict(), Verdict::Held);
/// ```
#[track_caller]
pub fn approx_rel<O: Approx>(tolerance: f64) -> Relation<O> {
    within(Metric::Relative, tolerance)
}

/// Like [`approx`], with at most `ulps` representable values from one number to the other.
///
/// ```
/// # use mt_core::prelude::*;
/// let product = |[a, b, c]: [f64; 3]| a * b * c;
/// assert_eq!(Check::new(any(), permute(), product, approx_ulps(4)).run().verdict(), Verdict::Held);
/// ```
pub fn approx_ulps<O: Approx>(ulps: u32) -> Relation<O> {
    within(Metric::Ulps, ulps.into())
}

#[track_caller]
fn within<O: Approx>(metric: Metric, tolerance: f64) -> Relation<O> {
    assert!(
        (0.0..f64::INFINITY).contains(&tolerance),
        "the tolerance is {tolerance}; write a finite one of 0 or more, such as 1e-9"
    );
    let may_be_guided = hints::may_be_guided();
    Relation::new(move |source: &O, follow_up: &O| {
        let distance = source.distance(follow_up, metric);
        if may_be_guided {
            hints::margin(distance / tolerance);
        }
        match distance <= tolerance {
            true if is_not_finite(source) => Judgement::holds_weakly(Weakness::NotFinite),
            true => Judgement::HOLDS,
            false => too_far(distance, tolerance),
        }
    })
}

#[cold]
fn too_far(distance: f64, tolerance: f64) -> Judgement {
    let cause =
        if distance.is_finite() { "" } else { ": the outputs differ in more than rounding" };
    Judgement::because(format!(
        "distance {} is above the tolerance {tolerance:e}{cause}",
        short(distance)
    ))
    .at_a_distance(distance)
}

/// Three significant digits.
fn short(number: f64) -> String {
    format!("{number:.2e}")
}

/// The outputs settle: from the source through each follow-up in turn, no step is larger than the
/// one before. It needs two or more follow-ups, such as ever finer grids.
///
/// ```
/// # use mt_core::prelude::*;
/// let e = |n: i32| (1.0 + 1.0 / f64::from(n)).powi(n);
/// let outcome = Check::new(1..1000, scale(4), e, converges()).also(scale(16)).run();
/// assert_eq!(outcome.verdict(), Verdict::Held);
/// ```
pub fn converges<O: Approx>() -> Relation<O> {
    Relation::joint(|source: &O, follow_ups: &[O]| {
        let mut before = f64::MAX;
        for (index, (from, to)) in once(source).chain(follow_ups).zip(follow_ups).enumerate() {
            let step = from.distance(to, Metric::Absolute);
            if !step.is_finite() {
                return Err(format!("the step to follow-up {} is not finite", index + 1));
            }
            if step > before && from.distance(to, Metric::Mixed) > CONVERGED {
                let (step, before) = (short(step), short(before));
                return Err(format!(
                    "the step to follow-up {} grew from {before} to {step}",
                    index + 1
                ));
            }
            before = step;
        }
        Ok(())
    })
    .needing(2)
}
