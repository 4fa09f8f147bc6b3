//! The sine, from its series on a quarter turn.

use std::f64::consts::{FRAC_PI_2, PI, TAU};

#[cfg_attr(test, mt_core::metamorphic(suggest))]
pub fn sin(x: f64) -> f64 {
    let mut sign = if x < 0.0 { -1.0 } else { 1.0 };
    let mut angle = x.abs() % TAU;
    if angle > PI {
        angle -= PI;
        sign = -sign;
    }
    if angle > FRAC_PI_2 {
        angle = PI - angle;
    }
    let (mut sum, mut term) = (angle, angle);
    for n in 1..12 {
        term *= -angle * angle / f64::from(2 * n * (2 * n + 1));
        sum += term;
    }
    sign * sum
}
