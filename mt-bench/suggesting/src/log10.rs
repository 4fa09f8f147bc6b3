//! The decimal logarithm, from the series of the inverse hyperbolic tangent.

use std::f64::consts::{LN_2, LN_10};

#[cfg_attr(test, mt_core::metamorphic(suggest, input = 1e-3..1e3))]
pub fn log10(x: f64) -> f64 {
    if x <= 0.0 || !x.is_finite() {
        return f64::NAN;
    }
    let (mut mantissa, mut exponent) = (x, 0.0);
    while mantissa > 1.5 {
        mantissa /= 2.0;
        exponent += 1.0;
    }
    while mantissa < 0.75 {
        mantissa *= 2.0;
        exponent -= 1.0;
    }
    let ratio = (mantissa - 1.0) / (mantissa + 1.0);
    let (mut sum, mut power) = (0.0, ratio);
    for n in 0..12 {
        sum += power / f64::from(2 * n + 1);
        power *= ratio * ratio;
    }
    (2.0 * sum + exponent * LN_2) / LN_10
}
