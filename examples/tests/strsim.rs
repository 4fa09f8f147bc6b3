//! A real bug in a published crate.
//!
//! Nobody knows the Jaro similarity of two random strings, but it cannot depend on which of them
//! comes first. In `strsim` 0.10.0 it does, and 0.11.0 mends that.

use mt_core::metamorphic;

#[metamorphic(transform = swap_args(), relation = approx(1e-9), should_fail)]
fn jaro(a: &str, b: &str) -> f64 {
    strsim_buggy::jaro(a, b)
}

#[metamorphic(transform = swap_args(), relation = approx(1e-9))]
fn fixed_jaro(a: &str, b: &str) -> f64 {
    strsim_fixed::jaro(a, b)
}
