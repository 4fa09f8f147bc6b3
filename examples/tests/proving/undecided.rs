//! Relations that hold, but that the prover cannot decide.

use mt_core::metamorphic;

#[metamorphic(transform = swap_args())]
fn hypotenuse(a: f64, b: f64) -> f64 {
    (a * a + b * b).sqrt()
}

#[metamorphic(transform = reverse())]
fn vowels(text: &str) -> usize {
    text.chars().filter(|&letter| "aeiou".contains(letter)).count()
}

/// Its loop runs up to a thousand times.
#[metamorphic(name = one_more, input = 0..1000, transform = shift(1),
    expect = |sum, #[inputs] (_, n)| sum + n)]
fn sum_up_to(n: u32) -> u32 {
    (1..=n).sum()
}

/// Multiplying wide numbers is hard for a solver.
#[metamorphic(name = reduce_the_base, input = (any(), 0..8, 1..),
    transform = |base, exponent, modulus| (base % modulus, exponent, modulus))]
fn power_modulo(base: u32, exponent: u8, modulus: u32) -> u64 {
    (0..exponent).fold(1, |power, _| power * u64::from(base) % u64::from(modulus))
}
