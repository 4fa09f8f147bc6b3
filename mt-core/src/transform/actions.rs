//! Transforms that turn a list of actions into one that should have the same effect.

use super::items::include_run;
use super::sequence::{Resizable, Sequence};
use super::value::Transform;
use crate::choices::Rng;
use crate::generate::{Generator, vecs};

/// Inserts a drawn action and then the one that `undo` gives for it.
///
/// ```
/// # use mt_core::prelude::*;
/// let position = |moves: Vec<i32>| moves.iter().sum::<i32>();
/// let outcome = Check::new(vecs(-9..9, ..), do_and_undo(1..9, |step| -step), position, equal()).run();
/// assert_eq!(outcome.verdict(), Verdict::Held);
/// ```
pub fn do_and_undo<S: Resizable<Item: 'static>>(
    action: impl Generator<Value = S::Item> + 'static,
    undo: impl Fn(&S::Item) -> S::Item + Clone + 'static,
) -> Transform<S> {
    include_run(action.map(move |action| {
        let undoing = undo(&action);
        [action, undoing]
    }))
}

/// Exchanges neighbouring actions for which `commute` is true, up to eight times.
///
/// ```
/// # use mt_core::prelude::*;
/// let store = |writes: Vec<(u8, u8)>| std::collections::BTreeMap::from_iter(writes);
/// let other_keys = swap_commuting(|a: &(u8, u8), b: &(u8, u8)| a.0 != b.0);
/// assert_eq!(Check::new(any(), other_keys, store, equal()).run().verdict(), Verdict::Held);
/// ```
pub fn swap_commuting<S: Sequence>(
    commute: impl Fn(&S::Item, &S::Item) -> bool + 'static,
) -> Transform<S> {
    Transform::new(move |actions: S, rng| {
        actions.rearrange(|actions| {
            let len = actions.len();
            for start in rng.draw(vecs(0..len.max(1), 1..=8)) {
                if let Some(at) = from(start, len)
                    .find(|&at| at + 1 < len && commute(&actions[at], &actions[at + 1]))
                {
                    actions.swap(at, at + 1);
                }
            }
        })
    })
}

/// Replaces one action with the two that `split` makes of it. It gives `None` for an action that
/// cannot be split.
///
/// ```
/// # use mt_core::prelude::*;
/// let balance = |deposits: Vec<u32>| deposits.iter().sum::<u32>();
/// let in_two = split_action(|&amount: &u32, rng| {
///     let part = rng.draw(0..=amount);
///     Some((part, amount - part))
/// });
/// assert_eq!(Check::new(vecs(0..99, ..), in_two, balance, equal()).run().verdict(), Verdict::Held);
/// ```
pub fn split_action<S: Resizable>(
    split: impl Fn(&S::Item, &mut Rng) -> Option<(S::Item, S::Item)> + 'static,
) -> Transform<S> {
    Transform::new(move |actions: S, rng| {
        actions.resize(|actions| {
            let start = rng.draw(0..actions.len().max(1));
            if let Some((at, parts)) =
                from(start, actions.len()).find_map(|at| Some((at, split(&actions[at], rng)?)))
            {
                actions.splice(at..=at, <[_; 2]>::from(parts));
            }
        })
    })
}

/// The positions from `start` on, and then those before it. Drawing a position and not one among
/// the fitting ones lets it follow its action while the list shrinks.
fn from(start: usize, len: usize) -> impl Iterator<Item = usize> {
    (start..len).chain(0..start.min(len))
}
