//! Generation of values that hold others of their own type.

use std::any::type_name;

use super::generator::{Boxed, Generator, from_fn};
use crate::choices::{Encoder, Rng};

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

/// Whether a variant has a value that nests no more than so many derived types.
type Ends = fn(usize, u32) -> bool;

/// Picks one of a derived enum's variants.
pub fn variant(rng: &mut Rng, count: usize, ends: Ends) -> usize {
    let (least_depth, first_way_out) = way_out(count, ends);
    // Missing choices play back as 0, so 0 must stand for a variant that ends.
    let variant_of = |pick| match pick {
        0 => first_way_out,
        _ if pick <= first_way_out => pick - 1,
        _ => pick,
    };
    let limit = least_depth.filter(|_| rng.must_end());
    let allowed =
        |pick| if limit.is_none_or(|depth| ends(variant_of(pick), depth)) { pick } else { 0 };
    let proposed = allowed(rng.sampler.bits.below(count as u64) as usize);
    variant_of(allowed(rng.pick_proposed(proposed, count)))
}

/// The way back from [`variant`].
pub fn encode_variant(
    choices: &mut Encoder,
    variant: usize,
    count: usize,
    ends: Ends,
) -> Option<()> {
    let (_, first_way_out) = way_out(count, ends);
    let pick =
        if variant == first_way_out { 0 } else { variant + usize::from(variant < first_way_out) };
    choices.integer(pick as i128)
}

/// The least depth within which some variant ends, and the first that does.
fn way_out(count: usize, ends: Ends) -> (Option<u32>, usize) {
    for depth in 0..MAX_WAY_OUT + 1 {
        for variant in 0..count {
            if ends(variant, depth) {
                return (Some(depth), variant);
            }
        }
    }
    (None, 0)
}
