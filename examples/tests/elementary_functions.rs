//! Elementary functions: identities in place of tables.
//!
//! Few values of a sine are known by heart, and a wrong sine can get them all right. An identity
//! such as sin(x + π) = -sin(x) turns each of those inputs into another whose value nobody needs
//! to know.

use std::f64::consts::{FRAC_1_SQRT_2, FRAC_PI_2, FRAC_PI_4, LN_2, PI};

use mt_core::metamorphic;

const SPECIAL_ANGLES: [f64; 3] = [0.0, FRAC_PI_4, FRAC_PI_2];

#[metamorphic(name = half_turn, sources = SPECIAL_ANGLES,
    transform = shift(PI), expect = |y| -y, relation = approx(1e-9))]
fn sin(x: f64) -> f64 {
    reduced_sin(x, PI)
}

/// Has π in single precision. With `cases = 0`, the special angles are the only sources.
#[metamorphic(name = half_turn, sources = SPECIAL_ANGLES, cases = 0,
    transform = shift(PI), expect = |y| -y, relation = approx(1e-9), should_fail)]
fn faulty_sin(x: f64) -> f64 {
    reduced_sin(x, std::f32::consts::PI.into())
}

#[test]
fn the_faulty_sine_is_right_at_the_special_angles() {
    for (angle, known) in SPECIAL_ANGLES.into_iter().zip([0.0, FRAC_1_SQRT_2, 1.0]) {
        assert!((faulty_sin(angle) - known).abs() < 1e-15);
    }
}

#[metamorphic(name = reciprocal, input = -20.0..20.0,
    transform = negate(), relation = |a, b| (a * b - 1.0).abs() < 1e-9)]
fn exp(x: f64) -> f64 {
    let doublings = (x / LN_2).round();
    series(x - doublings * LN_2).sum::<f64>() * doublings.exp2()
}

/// Sums the series as it stands. For a negative `x`, huge terms cancel and leave their rounding.
#[metamorphic(name = reciprocal, input = -20.0..20.0,
    transform = negate(), relation = |a, b| (a * b - 1.0).abs() < 1e-9, should_fail)]
fn faulty_exp(x: f64) -> f64 {
    series(x).sum()
}

fn reduced_sin(x: f64, pi: f64) -> f64 {
    let half_turns = (x / pi).round_ties_even();
    let odd_terms = series(x - half_turns * pi).skip(1).step_by(2);
    let sine: f64 = odd_terms.zip([1.0, -1.0].iter().cycle()).map(|(term, sign)| sign * term).sum();
    if half_turns % 2.0 == 0.0 { sine } else { -sine }
}

/// The terms xⁿ / n!, from n = 0.
fn series(x: f64) -> impl Iterator<Item = f64> {
    (1..100).scan(1.0, move |term, n| Some(std::mem::replace(term, *term * x / f64::from(n))))
}
