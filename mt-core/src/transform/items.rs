//! Transforms that add, remove or rename the items of a sequence.

use super::sequence::{Resizable, Sequence};
use super::value::Transform;
use crate::generate::Generator;

/// Inserts one drawn item at a drawn place. For a list of actions: one that should change nothing.
///
/// ```
/// # use mt_core::prelude::*;
/// let sum = |xs: Vec<u8>| xs.into_iter().map(u32::from).sum::<u32>();
/// assert_eq!(Check::new(any(), include(just(0)), sum, equal()).run().verdict(), Verdict::Held);
/// ```
pub fn include<S: Resizable<Item: 'static>>(
    item: impl Generator<Value = S::Item> + 'static,
) -> Transform<S> {
    include_run(item.map(|item| [item]))
}

/// Inserts a drawn run of items at a drawn place, such as a failed login and a good one.
///
/// ```
/// # use mt_core::prelude::*;
/// let sum = |xs: Vec<i8>| xs.into_iter().map(i32::from).sum::<i32>();
/// let outcome = Check::new(any(), include_run(just([2, -1, -1])), sum, equal()).run();
/// assert_eq!(outcome.verdict(), Verdict::Held);
/// ```
pub fn include_run<S: Resizable>(
    run: impl Generator<Value: IntoIterator<Item = S::Item>> + 'static,
) -> Transform<S> {
    Transform::new(move |sequence: S, rng| {
        sequence.resize(|items| {
            let at = rng.draw(0..=items.len());
            items.splice(at..at, rng.draw(&run));
        })
    })
}

/// Adds one drawn item at the end.
///
/// ```
/// # use mt_core::prelude::*;
/// let max = |xs: Vec<u8>| xs.into_iter().max();
/// assert_eq!(Check::new(any(), append(any()), max, at_least()).run().verdict(), Verdict::Held);
/// ```
pub fn append<S: Resizable>(item: impl Generator<Value = S::Item> + 'static) -> Transform<S> {
    Transform::new(move |sequence: S, rng| sequence.resize(|items| items.push(rng.draw(&item))))
}

/// Removes one drawn item. An empty sequence stays as it is.
///
/// ```
/// # use mt_core::prelude::*;
/// let max = |xs: Vec<u8>| xs.into_iter().max();
/// assert_eq!(Check::new(any(), exclude(), max, at_most()).run().verdict(), Verdict::Held);
/// ```
pub fn exclude<S: Resizable>() -> Transform<S> {
    Transform::new(|sequence: S, rng| {
        sequence.resize(|items| {
            if !items.is_empty() {
                items.remove(rng.draw(0..items.len()));
            }
        })
    })
}

/// Renames consistently: shuffles the distinct values among themselves, so that equal items stay
/// equal and different ones different.
///
/// ```
/// # use mt_core::prelude::*;
/// let runs = |xs: Vec<u8>| xs.chunk_by(|a, b| a == b).count();
/// assert_eq!(Check::new(any(), rename_items(), runs, equal()).run().verdict(), Verdict::Held);
/// ```
pub fn rename_items<S: Sequence<Item: Ord + Clone>>() -> Transform<S> {
    Transform::new(|sequence: S, rng| {
        sequence.rearrange(|items| {
            let mut old = items.to_vec();
            old.sort_unstable();
            old.dedup();
            let mut new = old.clone();
            rng.shuffle(new.len(), true, |a, b| new.swap(a, b));
            for item in items {
                *item = new[old.partition_point(|other| other < item)].clone();
            }
        })
    })
}
