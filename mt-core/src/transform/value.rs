//! The type of every library transform, and the ways to combine them.

use std::fmt;

use crate::choices::Rng;
use crate::generate::Generator;

type Apply<I> = Box<dyn Fn(I, &mut Rng) -> I>;

/// Derives a follow-up input from a source input of type `I`.
///
/// ```
/// use mt_core::prelude::*;
///
/// fn append_zero() -> Transform<Vec<i32>> {
///     Transform::new(|mut xs: Vec<i32>, _rng| {
///         xs.push(0);
///         xs
///     })
/// }
///
/// let xor = |xs: Vec<i32>| xs.iter().fold(0, |acc, x| acc ^ x);
/// let outcome = Check::new(any(), append_zero().then(permute()), xor, equal()).run();
/// assert_eq!(outcome.verdict(), Verdict::Held);
/// ```
///
/// A tuple of transforms converts into a transform of tuples, with [`From`].
pub struct Transform<I> {
    /// `None` is [`identity()`], which differs from any closure in that its cases are not trivial.
    apply: Option<Apply<I>>,
}

impl<I> Transform<I> {
    /// A transform written as a closure. What it draws from the [`Rng`] shrinks with the source.
    pub fn new(apply: impl Fn(I, &mut Rng) -> I + 'static) -> Self {
        Self { apply: Some(Box::new(apply)) }
    }

    /// Applies this transform and then `next`.
    #[must_use]
    pub fn then(self, next: Self) -> Self
    where
        I: 'static,
    {
        if self.is_identity() {
            return next;
        }
        Self::new(move |input, rng| {
            let input = self.apply(input, rng);
            next.apply(input, rng)
        })
    }

    /// Derives a follow-up, for use inside another transform.
    ///
    /// ```
    /// # use mt_core::prelude::*;
    /// let shuffled = from_fn(|rng| permute().apply([1, 2], rng));
    /// assert_eq!(shuffled.samples(1).next(), Some([2, 1]));
    /// ```
    #[inline(always)]
    pub fn apply(&self, input: I, rng: &mut Rng) -> I {
        let Some(apply) = &self.apply else { return input };
        rng.open_group();
        let follow_up = (**apply)(input, rng);
        rng.close();
        follow_up
    }

    #[inline(always)]
    pub(crate) fn is_identity(&self) -> bool {
        self.apply.is_none()
    }
}

impl<I> fmt::Debug for Transform<I> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Transform").finish_non_exhaustive()
    }
}

macro_rules! tuple {
    ($($T:ident $name:ident $index:tt),*) => {
        impl<$($T: 'static),*> From<($(Transform<$T>,)*)> for Transform<($($T,)*)> {
            fn from(parts: ($(Transform<$T>,)*)) -> Self {
                if $(parts.$index.is_identity())&&* {
                    return identity();
                }
                Self::new(move |input, rng| ($(parts.$index.apply(input.$index, rng),)*))
            }
        }
    };
}
for_each_tuple!(tuple);

/// Leaves the input as it is: alone, to check that a function is deterministic, or in a tuple, for
/// the arguments that stay.
///
/// ```
/// # use mt_core::prelude::*;
/// let contains = |(xs, x): (Vec<u8>, u8)| xs.contains(&x);
/// let outcome = Check::new(any(), (permute(), identity()).into(), contains, equal()).run();
/// assert_eq!(outcome.verdict(), Verdict::Held);
/// ```
pub fn identity<I>() -> Transform<I> {
    Transform { apply: None }
}

/// Replaces the input with a drawn value. In a tuple, it runs the other arguments under another
/// configuration.
///
/// ```
/// # use mt_core::prelude::*;
/// let sum = |(xs, chunk): (Vec<u32>, usize)| xs.chunks(chunk).map(|c| c.iter().sum::<u32>()).sum::<u32>();
/// let check = Check::new((vecs(0..99, ..), 1..9), (identity(), redraw(1..9)).into(), sum, equal());
/// assert_eq!(check.run().verdict(), Verdict::Held);
/// ```
pub fn redraw<I>(value: impl Generator<Value = I> + 'static) -> Transform<I> {
    Transform::new(move |_, rng| rng.draw(&value))
}

/// Exchanges a function's two arguments.
///
/// ```
/// # use mt_core::prelude::*;
/// let distance = |(a, b): (i32, i32)| a.abs_diff(b);
/// assert_eq!(Check::new(any(), swap_args(), distance, equal()).run().verdict(), Verdict::Held);
/// ```
pub fn swap_args<P: Pair>() -> Transform<P> {
    Transform::new(|pair: P, _| pair.swapped())
}

/// Two values of one type.
#[diagnostic::on_unimplemented(
    message = "`swap_args()` needs two arguments of one type, but the input is `{Self}`",
    note = "write the swap as a closure, such as `|a, b, c| (b, a, c)`"
)]
pub trait Pair {
    fn swapped(self) -> Self;
}

impl<T> Pair for (T, T) {
    fn swapped(self) -> Self {
        (self.1, self.0)
    }
}
