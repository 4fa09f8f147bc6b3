//! Generators that choose among values or among other generators.

use std::marker::PhantomData;
use std::rc::Rc;

use super::generator::{Generator, from_fn};
use crate::choices::Rng;

/// Always `value`.
///
/// ```
/// # use mt_core::prelude::*;
/// assert_eq!(just('x').samples(1).next(), Some('x'));
/// ```
pub fn just<T: Clone>(value: T) -> impl Generator<Value = T> {
    from_fn(move |_| value.clone())
}

/// No generated values: a relation with this input takes its `sources` in turn, with fresh draws in
/// its transform each time. The type needs no generator.
///
/// ```
/// # use mt_core::prelude::*;
/// let len = |word: String| word.len();
/// let outcome = Check::new(none(), permute(), len, equal()).sources(["stop".into()]).run();
/// assert_eq!(outcome.verdict(), Verdict::Held);
/// ```
pub fn none<T>() -> impl Generator<Value = T> {
    Nothing(PhantomData)
}

struct Nothing<T>(PhantomData<fn() -> T>);

impl<T> Clone for Nothing<T> {
    fn clone(&self) -> Self {
        Self(PhantomData)
    }
}

impl<T> Generator for Nothing<T> {
    type Value = T;

    fn draw(&self, _: &mut Rng) -> T {
        panic!("`none()` makes no values; it can only be the whole of `input`")
    }

    fn __is_none(&self) -> bool {
        true
    }
}

/// One of `values`, all equally likely. It shrinks towards the first.
///
/// ```
/// # use mt_core::prelude::*;
/// assert!(one_of([2, 3, 5]).samples(1).take(50).all(|prime| 30 % prime == 0));
/// ```
///
/// # Panics
///
/// If there are no values.
#[track_caller]
pub fn one_of<I>(values: I) -> OneOf<I::Item>
where
    I: IntoIterator<Item: Clone>,
{
    let values: Rc<[I::Item]> = values.into_iter().collect();
    assert!(
        !values.is_empty(),
        "`one_of` has no values; give it one, or skip such cases with `assume`"
    );
    OneOf(values)
}

/// A type of its own, because an `impl Generator` would keep what the iterator borrowed.
#[derive(Clone, Debug)]
pub struct OneOf<T>(Rc<[T]>);

#[diagnostic::do_not_recommend]
impl<T: Clone> Generator for OneOf<T> {
    type Value = T;

    fn draw(&self, rng: &mut Rng) -> T {
        self.0[rng.pick(self.0.len())].clone()
    }
}

/// Draws from one of several generators, each as often as its weight says. It shrinks towards the
/// first. Use [`boxed`](Generator::boxed) on generators of different types.
///
/// ```
/// # use mt_core::prelude::*;
/// let sizes = weighted([(9, 0..10), (1, 1000..2000)]);
/// assert!(sizes.samples(1).take(100).filter(|&size| size < 10).count() > 75);
/// ```
///
/// # Panics
///
/// If no weight is above zero.
#[track_caller]
pub fn weighted<G, I>(options: I) -> Weighted<G>
where
    G: Generator,
    I: IntoIterator<Item = (u32, G)>,
{
    let mut total = 0;
    let options: Rc<[(u64, G)]> = options
        .into_iter()
        .filter(|&(weight, _)| weight > 0)
        .map(|(weight, generator)| {
            total += u64::from(weight);
            (total, generator)
        })
        .collect();
    assert!(total > 0, "`weighted` needs a generator with a weight above zero");
    Weighted { total, options }
}

/// Each option, with the sum of the weights up to it.
#[derive(Clone, Debug)]
pub struct Weighted<G> {
    total: u64,
    options: Rc<[(u64, G)]>,
}

#[diagnostic::do_not_recommend]
impl<G: Generator> Generator for Weighted<G> {
    type Value = G::Value;

    fn draw(&self, rng: &mut Rng) -> G::Value {
        let (ticket, options) = (rng.sampler.bits.below(self.total), &*self.options);
        let proposed = options.partition_point(|&(end, _)| end <= ticket);
        let index = rng.pick_proposed(proposed, options.len());
        options[index].1.draw(rng)
    }
}
