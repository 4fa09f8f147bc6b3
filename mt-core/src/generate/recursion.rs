//! Generation of values that hold others of their own type.

use std::any::type_name;

use super::generator::{Boxed, Generator, from_fn};
use crate::choices::Rng;

/// A type that needs more nested derived types than this is taken to have no finite value.
const MAX_WAY_OUT: u32 = 8;

/// Trees of at most `depth` levels of branches. `branch` is given the generator of subtrees.
///
/// ```
/// # use mt_core::prelude::*;
/// let sums = recursive(3, strings("xy", 1), |term| {
///     (term.clone(), term).map(|(a, b)| format!("({a}+{b})"))
/// });
/// assert!(sums.samples(1).take(50).all(|sum| sum.matches('+').count() <= 7));
/// ```
pub fn recursive<T, L, B, F>(depth: u32, leaf: L, branch: F) -> Boxed<T>
where
    T: 'static,
    L: Generator<Value = T> + 'static,
    B: Generator<Value = T> + 'static,
    F: Fn(Boxed<T>) -> B,
{
    let level = |branch: Option<B>| {
        let leaf = leaf.clone();
        let tree = from_fn(move |rng| {
            rng.nest(type_name::<B>(), |rng| {
                let branch = branch.as_ref().filter(|_| !rng.must_end());
                // The pick is made at every level, so that a subtree can take the place of its parent.
                let proposed = usize::from(branch.is_some() && rng.sampler.bits.below(3) > 0);
                match (rng.pick_proposed(proposed, 2), branch) {
                    (1, Some(branch)) => branch.draw(rng),
                    _ => leaf.draw(rng),
                }
            })
        });
        tree.boxed()
    };
    (0..depth).fold(level(None), |subtrees, _| level(Some(branch(subtrees))))
}

/// Generates a value of a derived type.
pub fn derived<T>(rng: &mut Rng, generate: fn(&mut Rng) -> T) -> T {
    rng.nest(type_name::<T>(), generate)
}

/// Picks one of a derived enum's variants. `ends(variant, depth)` says whether that variant has a
/// value that nests no more than `depth` derived types.
pub fn variant(rng: &mut Rng, count: usize, ends: fn(usize, u32) -> bool) -> usize {
    let least_depth =
        (0..=MAX_WAY_OUT).find(|&depth| (0..count).any(|variant| ends(variant, depth)));
    let is_way_out = |variant| least_depth.is_none_or(|depth| ends(variant, depth));
    let first_way_out = (0..count).find(|&variant| is_way_out(variant)).unwrap_or(0);

    // Missing choices play back as 0, so 0 must stand for a variant that ends.
    let variant_of = |pick| match pick {
        0 => first_way_out,
        _ if pick <= first_way_out => pick - 1,
        _ => pick,
    };
    let must_end = rng.must_end();
    let allowed = |pick| if !must_end || is_way_out(variant_of(pick)) { pick } else { 0 };
    let proposed = allowed(rng.sampler.bits.below(count as u64) as usize);
    variant_of(allowed(rng.pick_proposed(proposed, count)))
}
