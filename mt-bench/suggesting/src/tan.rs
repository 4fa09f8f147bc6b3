//! The tangent, from its continued fraction on an eighth of a turn.

use std::f64::consts::{FRAC_PI_2, FRAC_PI_4, PI};

#[cfg_attr(test, mt_core::metamorphic(suggest))]
pub fn tan(x: f64) -> f64 {
    let mut sign = if x < 0.0 { -1.0 } else { 1.0 };
    let mut angle = x.abs() % PI;
    if angle > FRAC_PI_2 {
        angle = PI - angle;
        sign = -sign;
    }
    if angle > FRAC_PI_4 { sign / small_tan(FRAC_PI_2 - angle) } else { sign * small_tan(angle) }
}

fn small_tan(x: f64) -> f64 {
    let mut denominator = 21.0;
    for n in (0..10).rev() {
        denominator = f64::from(2 * n + 1) - x * x / denominator;
    }
    x / denominator
}
