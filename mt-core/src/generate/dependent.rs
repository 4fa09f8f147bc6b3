//! Generators of lists whose items depend on those before them.

use super::collections::Length;
use super::generator::{Generator, from_fn};
use crate::choices::Rng;
use crate::panics::Skip;

/// A list ends early after so many repeats in a row.
const REPEATS: usize = 10;

/// One that is still too short goes on for so many more, for each item that it has.
const REPEATS_PER_ITEM: usize = 40;

/// Vectors of `items` of which no two are equal. If there are too few values for the least length,
/// the case is skipped.
///
/// ```
/// # use mt_core::prelude::*;
/// let dice = unique(1..=6, 2..);
/// assert!(dice.samples(1).take(50).all(|rolls| !rolls[1..].contains(&rolls[0])));
/// ```
///
/// # Panics
///
/// If `len` is an empty range.
#[track_caller]
pub fn unique<G, L>(items: G, len: L) -> impl Generator<Value = Vec<G::Value>>
where
    G: Generator<Value: PartialEq>,
    L: Length,
{
    let lengths = len.bounds();
    from_fn(move |rng| {
        let drawn = rng.branches(lengths, |rng, mut left| {
            let (mut drawn, mut repeats) = (Vec::new(), 0);
            while left > 0 {
                let item = rng.draw(&items);
                if !drawn.contains(&item) {
                    drawn.push(item);
                } else if !rng.is_playing() {
                    rng.erase_last();
                    rng.sampler.vary();
                    repeats += 1;
                    let extra = if drawn.len() < lengths.min { drawn.len() } else { 0 };
                    if repeats > REPEATS + REPEATS_PER_ITEM * extra {
                        break;
                    }
                    continue;
                }
                (left, repeats) = (left - 1, 0);
            }
            drawn
        });
        if drawn.len() < lengths.min {
            Skip::Filter.raise()
        }
        drawn
    })
}

/// Lists of actions that depend on the state so far. Each list starts from a clone of `state`.
/// `step` draws the next action, applies it to the state, and returns it.
///
/// When a list shrinks, each step is drawn anew from the state that it then meets, so it stays valid.
///
/// ```
/// # use mt_core::prelude::*;
/// let never_overdrawn = walks(0, |balance, rng| {
///     let change = rng.draw(-*balance..=100);
///     *balance += change;
///     change
/// }, 1..20);
/// assert!(never_overdrawn.samples(1).take(50).all(|changes| changes.iter().sum::<i32>() >= 0));
/// ```
///
/// # Panics
///
/// If `len` is an empty range.
#[track_caller]
pub fn walks<S, A, F, L>(state: S, step: F, len: L) -> impl Generator<Value = Vec<A>>
where
    S: Clone,
    F: Fn(&mut S, &mut Rng) -> A + Clone,
    L: Length,
{
    let lengths = len.bounds();
    from_fn(move |rng| {
        rng.list(lengths, |rng, len| {
            let (mut state, mut actions) = (state.clone(), Vec::with_capacity(len));
            for _ in 0..len {
                rng.open_group();
                actions.push(step(&mut state, rng));
                rng.close();
            }
            actions
        })
    })
}
