//! Mean and standard deviation: six ways to change a list of numbers.
//!
//! Add to each number, multiply each, permute them, invert them, include one more, exclude one.
//! For almost any function of such a list, ask what each of the six must do to the result.

use mt_core::prelude::*;

fn samples() -> impl Generator<Value = Vec<f64>> {
    vecs(-100.0..100.0, 2..=20)
}

#[metamorphic(name = add, input = samples(), given(k = -1e6..1e6),
    transform = shift(k), expect = |m| m + k, relation = approx_abs(1e-6))]
#[metamorphic(name = multiply, input = samples(), given(k = -10.0..10.0),
    transform = scale(k), expect = |m| k * m, relation = approx(1e-9))]
#[metamorphic(input = samples(), transform = permute(), relation = approx(1e-9))]
// The arithmetic mean of positive numbers is at least their harmonic mean.
#[metamorphic(input = vecs(0.01..100.0, 1..=20),
    transform = invert(), relation = |m, of_inverses| m >= 1.0 / of_inverses - 1e-9)]
#[metamorphic(name = include_the_mean, input = samples(),
    transform = |xs, #[output] m| [xs, vec![m]].concat(), relation = approx(1e-9))]
#[metamorphic(name = exclude_the_largest, input = samples(),
    transform = without_the_largest, relation = |all, rest| rest <= all + 1e-9)]
fn mean(xs: &[f64]) -> f64 {
    xs.iter().sum::<f64>() / xs.len() as f64
}

/// Takes the mean of the means of blocks, which gives a short last block too much weight.
#[metamorphic(input = samples(), transform = permute(), relation = approx(1e-9), should_fail)]
fn faulty_mean(xs: &[f64]) -> f64 {
    mean(&xs.chunks(4).map(mean).collect::<Vec<_>>())
}

#[metamorphic(name = add, input = samples(),
    transform = shift_by(-1e6..1e6), relation = approx(1e-6))]
#[metamorphic(name = multiply, input = samples(), given(k: f64 = -10.0..10.0),
    transform = scale(k), expect = |s| k.abs() * s, relation = approx(1e-9))]
#[metamorphic(input = samples(), transform = permute(), relation = approx(1e-9))]
// Reciprocals do nothing simple to a spread, but the additive inverse leaves it alone.
#[metamorphic(name = invert, input = samples(), transform = negate(), relation = approx(1e-9))]
#[metamorphic(name = include_the_mean, input = samples(),
    transform = |xs| [&xs[..], &[mean(&xs)]].concat(), relation = approx(1e-9),
    expect = |s, #[inputs] (xs, more)| s * (xs.len() as f64 / more.len() as f64).sqrt())]
// The spread may grow or shrink, but the sum of the squared deviations cannot grow.
#[metamorphic(input = samples(), transform = exclude(),
    relation = |s, t, #[inputs] (all, rest)| {
        t * t * rest.len() as f64 <= s * s * all.len() as f64 + 1e-6
    })]
fn std_dev(xs: &[f64]) -> f64 {
    mean_square(xs, mean(xs)).sqrt()
}

/// The textbook's shortcut: right in algebra, but far from zero the subtraction loses the digits.
#[metamorphic(name = add, input = samples(),
    transform = shift_by(-1e6..1e6), relation = approx(1e-6), cases = 10_000, should_fail)]
fn faulty_std_dev(xs: &[f64]) -> f64 {
    (mean_square(xs, 0.0) - mean(xs).powi(2)).max(0.0).sqrt()
}

fn mean_square(xs: &[f64], centre: f64) -> f64 {
    mean(&xs.iter().map(|x| (x - centre).powi(2)).collect::<Vec<_>>())
}

fn without_the_largest(mut xs: Vec<f64>) -> Vec<f64> {
    xs.sort_by(f64::total_cmp);
    xs.pop();
    xs
}
