//! The arc cosine, from the series of the arc sine.

use std::f64::consts::{FRAC_PI_2, PI};

#[cfg_attr(test, mt_core::metamorphic(suggest, input = -1.0..=1.0))]
pub fn acos(x: f64) -> f64 {
    if x.abs() > 1.0 {
        f64::NAN
    } else if x > 0.5 {
        2.0 * small_asin(((1.0 - x) / 2.0).sqrt())
    } else if x < -0.5 {
        PI - 2.0 * small_asin(((1.0 + x) / 2.0).sqrt())
    } else {
        FRAC_PI_2 - small_asin(x)
    }
}

fn small_asin(x: f64) -> f64 {
    let (mut sum, mut term) = (x, x);
    for n in 1..26 {
        let odd = f64::from(2 * n - 1);
        term *= x * x * odd / (odd + 1.0);
        sum += term / (odd + 2.0);
    }
    sum
}
