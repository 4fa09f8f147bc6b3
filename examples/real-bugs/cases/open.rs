//! Bugs that no release mends yet.

#![cfg(test)]

mod paths;
mod survey;

use bigdecimal::BigDecimal;
use mt_core::metamorphic;

/// The cheapest paths of a graph cost what those of its reverse do.
#[metamorphic(input = (paths::graphs(5, 3), 1..=5), transform = |edges, k| (paths::reversed(edges), k))]
fn pathfinding_yen_costs(edges: &[(u8, u8, u32)], k: usize) -> Vec<u32> {
    paths::costs(edges, k)
}

/// Rounding is odd.
#[metamorphic(input = (-100_000..100_000, 0..5, 1..6), transform = (negate(), identity(), identity()), expect = |rounded| -rounded)]
fn bigdecimal_with_prec(mantissa: i64, scale: i64, digits: u64) -> BigDecimal {
    BigDecimal::new(mantissa.into(), scale).with_prec(digits)
}
