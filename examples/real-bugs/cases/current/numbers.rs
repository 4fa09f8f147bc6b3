//! Crates that take numbers.

use std::cmp::Ordering;

use mt_core::prelude::*;
use num_integer::Integer;
use num_rational::Ratio;
use statrs::distribution::{Beta, ContinuousCDF, Gamma};
use statrs::statistics::{Data, Median};

/// The least common multiple.
#[cfg_attr(test, mt_core::metamorphic(name = scale_both, assume = |a, b| (-100..=100).contains(&a) && (-1000..=1000).contains(&b), given(k: i32 = 2..10), transform = (scale(k), scale(k)), expect = |out| out * k))]
#[cfg_attr(test, mt_core::metamorphic(name = swap_args, assume = |a, b| (-100..=100).contains(&a) && (-1000..=1000).contains(&b), transform = swap_args()))]
#[cfg_attr(test, mt_core::metamorphic(name = negate_a, assume = |a, b| (-100..=100).contains(&a) && (-1000..=1000).contains(&b), transform = (negate(), identity())))]
#[cfg_attr(test, mt_core::metamorphic(name = idempotent_a, assume = |a, b| (-100..=100).contains(&a) && (-1000..=1000).contains(&b), transform = |_, b, #[output] out| (out, b)))]
fn num_integer_lcm(a: i32, b: i32) -> i32 {
    a.lcm(&b)
}

/// The whole number nearest to a fraction.
#[cfg_attr(test, mt_core::metamorphic(name = negate_numer, assume = |_, denom| denom > 0, transform = (negate(), identity()), expect = |out| -out))]
#[cfg_attr(test, mt_core::metamorphic(name = negate_both, assume = |_, denom| denom > 0, transform = (negate(), negate())))]
#[cfg_attr(test, mt_core::metamorphic(name = scale_both, assume = |_, denom| denom > 0, given(k: i32 = 2..10), transform = (scale(k), scale(k))))]
#[cfg_attr(test, mt_core::metamorphic(name = shift_numer, assume = |_, denom| denom > 0, given(k: i32 = 1..10), transform = (shift(k), identity()), relation = at_least()))]
fn num_rational_round(numer: i32, denom: i32) -> i32 {
    Ratio::new(numer, denom).round().to_integer()
}

/// The nearest 16-bit float. From 2048 to 4096 those are the even numbers.
#[cfg_attr(test, mt_core::metamorphic(name = negate, transform = negate(), expect = |out| -out, relation = approx(1e-9)))]
#[cfg_attr(test, mt_core::metamorphic(name = idempotent, transform = |_, #[output] out| out, relation = approx(1e-9)))]
#[cfg_attr(test, mt_core::metamorphic(name = shift, given(k: f64 = 0.01..10.0), transform = shift(k), relation = at_least()))]
#[metamorphic(name = past_a_tie, input = (2048..4096, 1..40).map(|(n, bits)| f64::from(n | 1) + 0.5_f64.powi(bits)),
    transform = |x| x.ceil(), should_fail, seed = 1)]
fn half_from_f64(x: f64) -> f64 {
    half::f16::from_f64(x).to_f64()
}

/// The error function.
#[cfg_attr(test, mt_core::metamorphic(name = negate, transform = negate(), expect = |out| -out, relation = approx(1e-9)))]
#[cfg_attr(test, mt_core::metamorphic(name = shift, given(k: f64 = 0.01..10.0), transform = shift(k), relation = at_least()))]
fn statrs_erf(x: f64) -> f64 {
    statrs::function::erf::erf(x)
}

/// The median.
#[cfg_attr(test, mt_core::metamorphic(name = append_output, transform = |xs, #[output] out| [xs, vec![out]].concat(), relation = approx(1e-9)))]
#[cfg_attr(test, mt_core::metamorphic(name = shift, given(k: f64 = 0.01..10.0), transform = shift(k), expect = |out| out + k, relation = approx(1e-9)))]
#[cfg_attr(test, mt_core::metamorphic(name = scale, given(k: f64 = 1.5..10.0), transform = scale(k), expect = |out| out * k, relation = approx(1e-9)))]
#[cfg_attr(test, mt_core::metamorphic(name = negate, transform = negate(), expect = |out| -out, relation = approx(1e-9)))]
#[cfg_attr(test, mt_core::metamorphic(name = duplicate, transform = duplicate(), relation = approx(1e-9)))]
#[cfg_attr(test, mt_core::metamorphic(name = permute, transform = permute(), relation = approx(1e-9)))]
fn statrs_median(xs: Vec<f64>) -> f64 {
    Data::new(xs).median()
}

/// The length of a quadratic Bézier curve.
#[cfg_attr(test, mt_core::metamorphic(name = double, transform = scale(2.0), expect = |out| out * 2.0, relation = approx(1e-9)))]
#[cfg_attr(test, mt_core::metamorphic(name = negate, transform = negate(), relation = approx(1e-9)))]
#[metamorphic(transform = reverse(), relation = approx(1e-9), cases = 10_000, should_fail, seed = 1)]
fn kurbo_quad_arclen(points: [(f64, f64); 3]) -> f64 {
    use kurbo::ParamCurveArclen;
    kurbo::QuadBez::new(points[0], points[1], points[2]).arclen(1e-9)
}

/// The order of two fractions.
#[metamorphic(input = (fractions(), fractions()), transform = swap_args(), expect = |order| order.reverse())]
#[metamorphic(name = widened, input = (fractions(), fractions()), follow_up = wide_order)]
fn num_rational_order(a: (i8, i8), b: (i8, i8)) -> Ordering {
    Ratio::new(a.0, a.1).cmp(&Ratio::new(b.0, b.1))
}

fn wide_order(a: (i8, i8), b: (i8, i8)) -> Ordering {
    Ratio::<i32>::new(a.0.into(), a.1.into()).cmp(&Ratio::new(b.0.into(), b.1.into()))
}

fn fractions() -> impl Generator<Value = (i8, i8)> {
    (any(), 1..=i8::MAX)
}

/// A quantile of the gamma distribution.
#[metamorphic(name = rate, input = (0.1..100.0, 0.1..10.0, 0.001..0.999), given(k = 1.0..10.0),
    transform = (identity(), scale(k), identity()), expect = |x| x / k, relation = approx(1e-6))]
fn statrs_gamma_quantile(shape: f64, rate: f64, p: f64) -> f64 {
    Gamma::new(shape, rate).unwrap().inverse_cdf(p)
}

/// A quantile of the beta distribution.
#[metamorphic(name = mirrored, input = (0.1..100.0, 0.1..100.0, 0.001..0.999),
    transform = |a, b, p| (b, a, 1.0 - p), expect = |x| 1.0 - x, relation = approx(1e-6))]
fn statrs_beta_quantile(a: f64, b: f64, p: f64) -> f64 {
    Beta::new(a, b).unwrap().inverse_cdf(p)
}

/// The winding number of a triangle about a point, which is moved a little to lie on no edge.
#[metamorphic(name = reversed, transform = (reverse(), identity()), expect = |n| -n, cases = 10_000, should_fail, seed = 1)]
#[metamorphic(name = reversed_if_distinct, assume = |[a, b, c], _| a != b && b != c && c != a,
    transform = (reverse(), identity()), expect = |n| -n)]
fn kurbo_winding(corners: [(i8, i8); 3], point: (i8, i8)) -> i32 {
    let [a, b, c] = corners.map(|(x, y)| kurbo::Point::new(x.into(), y.into()));
    let point = (f64::from(point.0) + 0.001, f64::from(point.1) + 0.000_001);
    kurbo::Shape::winding(&kurbo::Triangle::new(a, b, c), point.into())
}
