//! The two traits that all generation rests on.

use std::fmt;
use std::marker::PhantomData;
use std::rc::Rc;

use crate::choices::{Encoder, Rng, Stream};
use crate::panics::{self, Skip, Unwound};

/// How often a filter draws again before the case is skipped.
const FILTER_TRIES: usize = 50;

/// How many skipped draws in a row end [`Generator::samples`].
const SAMPLE_TRIES: usize = 1000;

/// A way to make random values that shrink.
///
/// Ranges and tuples of generators are generators, and so is all that the
/// [`prelude`](crate::prelude) offers. No generator needs code for shrinking.
///
/// ```
/// use mt_core::prelude::*;
///
/// fn sorted_lists() -> impl Generator<Value = Vec<i32>> {
///     vecs(-9..=9, 1..20).map(|mut xs| {
///         xs.sort();
///         xs
///     })
/// }
/// assert!(sorted_lists().samples(1).take(50).all(|xs| xs.is_sorted()));
/// ```
// The combinators take `&self` so that `(0..9).map(..)` still means the iterator's `map` wherever
// this trait is in scope. With `self`, the call would be ambiguous.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a generator",
    label = "expected a generator",
    note = "write a range, `just(value)`, `one_of([..])`, `vecs(..)` or `from_fn(|rng| ..)`",
    note = "to map or filter a range of integers, write `range(a..b).map(..)`"
)]
pub trait Generator: Clone {
    /// The type of the values.
    type Value;

    /// Makes one value, taking all of its randomness from [`Rng::draw`].
    fn draw(&self, rng: &mut Rng) -> Self::Value;

    /// Passes each value through `f`.
    ///
    /// ```
    /// # use mt_core::prelude::*;
    /// let evens = range(0..50).map(|n| 2 * n);
    /// assert!(evens.samples(1).take(50).all(|n| n % 2 == 0));
    /// ```
    fn map<U, F>(&self, f: F) -> impl Generator<Value = U> + use<Self, U, F>
    where
        F: Fn(Self::Value) -> U + Clone,
    {
        let inner = self.clone();
        from_fn(move |rng| f(inner.draw(rng)))
    }

    /// Keeps the values that `keep` accepts. After 50 misses in a row the case is skipped.
    ///
    /// ```
    /// # use mt_core::prelude::*;
    /// let divisors = any::<i32>().filter(|&n| n != 0);
    /// assert!(divisors.samples(1).take(50).all(|n| n != 0));
    /// ```
    fn filter<F>(&self, keep: F) -> impl Generator<Value = Self::Value> + use<Self, F>
    where
        F: Fn(&Self::Value) -> bool + Clone,
    {
        Filter(self.clone(), keep)
    }

    /// Draws a value, and then draws from the generator that `f` makes of it.
    ///
    /// ```
    /// # use mt_core::prelude::*;
    /// let squares = range(1..5).flat_map(|n| vecs(vecs(0..9, n), n));
    /// assert!(squares.samples(1).take(50).all(|rows| rows[0].len() == rows.len()));
    /// ```
    fn flat_map<G, F>(&self, f: F) -> impl Generator<Value = G::Value> + use<Self, G, F>
    where
        G: Generator,
        F: Fn(Self::Value) -> G + Clone,
    {
        let inner = self.clone();
        from_fn(move |rng| {
            let next = f(rng.draw(&inner));
            rng.draw(next)
        })
    }

    /// Hides this generator's type, so that it can stand in a list beside others.
    ///
    /// ```
    /// # use mt_core::prelude::*;
    /// let ports = weighted([(3, just(80).boxed()), (1, (1024..2048).boxed())]);
    /// assert!(ports.samples(1).take(50).all(|port| port == 80 || port >= 1024));
    /// ```
    fn boxed(&self) -> Boxed<Self::Value>
    where
        Self: 'static,
    {
        let inner = self.clone();
        Boxed(Rc::new(move |rng| inner.draw(rng)))
    }

    /// Values such as a run would draw, to look at or to test. A seed always gives the same ones.
    ///
    /// The iterator ends only if a filter turns down nearly everything.
    ///
    /// ```
    /// # use mt_core::prelude::*;
    /// let words: Vec<String> = strings("ab", 3).samples(42).take(5).collect();
    /// assert!(words.iter().all(|word| word.len() == 3));
    /// ```
    fn samples(&self, seed: u64) -> impl Iterator<Item = Self::Value> + use<Self> {
        let generator = self.clone();
        let (mut rng, stream, mut numbers) = (Rng::new(), Stream::new(seed, 0, 1), 0..);
        std::iter::from_fn(move || {
            numbers.by_ref().take(SAMPLE_TRIES).find_map(|number| {
                rng.recover();
                rng.start(&stream, number);
                match panics::catch(|| generator.draw(&mut rng)) {
                    Err(Unwound::Panic(panic)) => panic!("{panic}"),
                    drawn => drawn.ok(),
                }
            })
        })
    }

    /// Draws the items of a collection. Integers have a quicker way.
    #[doc(hidden)]
    #[inline]
    fn __draw_many(&self, rng: &mut Rng, len: usize) -> Vec<Self::Value> {
        draw_each(self, rng, len)
    }

    /// Adds the choices from which this draws `value`, if it can tell them.
    #[doc(hidden)]
    fn __encode(&self, _value: &Self::Value, _choices: &mut Encoder) -> Option<()> {
        None
    }

    /// True for [`none()`](super::none) alone.
    #[doc(hidden)]
    fn __is_none(&self) -> bool {
        false
    }
}

/// A type that [`any()`] can make.
///
/// [Derive](macro@crate::Generate) it, or write it:
///
/// ```
/// use mt_core::prelude::*;
///
/// struct Percent(u8);
///
/// impl Generate for Percent {
///     fn generate(rng: &mut Rng) -> Self {
///         Percent(rng.draw(0..=100))
///     }
/// }
/// assert!(any::<Percent>().samples(1).take(50).all(|p| p.0 <= 100));
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` has no default generator",
    label = "cannot be generated",
    note = "write `#[cfg_attr(test, derive(mt_core::Generate))]` on the type, or give a generator with `input = ..`"
)]
pub trait Generate: Sized {
    /// Makes one value, taking all of its randomness from [`Rng::draw`].
    fn generate(rng: &mut Rng) -> Self;

    /// As [`Generator::__draw_many`].
    #[doc(hidden)]
    #[inline]
    fn __generate_many(rng: &mut Rng, len: usize) -> Vec<Self> {
        draw_each(&any(), rng, len)
    }

    /// As [`Generator::__encode`].
    #[doc(hidden)]
    fn __encode(&self, _choices: &mut Encoder) -> Option<()> {
        None
    }

    /// Whether some value nests no more than this many derived types.
    #[doc(hidden)]
    fn __ends_within(_depth: u32) -> bool {
        true
    }
}

#[inline]
fn draw_each<G: Generator>(items: &G, rng: &mut Rng, len: usize) -> Vec<G::Value> {
    let mut drawn = Vec::with_capacity(len);
    // A plain loop is the quickest in a debug build.
    let mut left = len;
    while left > 0 {
        drawn.push(rng.draw_by_ref(items));
        left -= 1;
    }
    drawn
}

impl Rng {
    /// Draws one value from a generator, such as a range.
    ///
    /// ```
    /// # use mt_core::prelude::*;
    /// let rolls = from_fn(|rng| rng.draw(1..=6) + rng.draw(1..=6));
    /// assert!(rolls.samples(1).take(50).all(|sum| (2..=12).contains(&sum)));
    /// ```
    #[inline(always)]
    #[track_caller]
    pub fn draw<G: Generator>(&mut self, generator: G) -> G::Value {
        self.draw_by_ref(&generator)
    }

    #[inline(always)]
    #[track_caller]
    pub(crate) fn draw_by_ref<G: Generator>(&mut self, generator: &G) -> G::Value {
        self.open_group();
        let value = generator.draw(self);
        self.close();
        value
    }
}

impl Encoder {
    /// As [`Rng::draw`].
    pub fn drawn<G: Generator>(&mut self, generator: &G, value: &G::Value) -> Option<()> {
        self.group(&mut |choices| generator.__encode(value, choices))
    }

    /// As `rng.draw(any())`.
    pub fn any<T: Generate>(&mut self, value: &T) -> Option<()> {
        self.group(&mut |choices| value.__encode(choices))
    }
}

/// The default generator of a type.
///
/// | Type | Values |
/// |---|---|
/// | Integers | The whole range, leaning to small values, edges, and repeats or neighbours of earlier draws |
/// | Floats | Finite and within ±1000, with 0.0, -0.0, whole numbers and near-equal values |
/// | Strings | Often short or over a tiny alphabet; also lines of words with indentation and markup, and awkward Unicode |
/// | Collections | Often short; sometimes long, ordered, or equal to an earlier one |
///
/// ```
/// # use mt_core::prelude::*;
/// assert!(any::<i32>().samples(1).take(1000).any(|n| n == i32::MIN));
/// ```
pub fn any<T: Generate>() -> impl Generator<Value = T> + Copy {
    Any(PhantomData)
}

struct Any<T>(PhantomData<fn() -> T>);

impl<T> Clone for Any<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Any<T> {}

impl<T: Generate> Generator for Any<T> {
    type Value = T;

    #[inline(always)]
    fn draw(&self, rng: &mut Rng) -> T {
        T::generate(rng)
    }

    #[inline(always)]
    fn __draw_many(&self, rng: &mut Rng, len: usize) -> Vec<T> {
        T::__generate_many(rng, len)
    }

    fn __encode(&self, value: &T, choices: &mut Encoder) -> Option<()> {
        value.__encode(choices)
    }
}

#[derive(Clone)]
struct Filter<G, F>(G, F);

impl<G: Generator, F: Fn(&G::Value) -> bool + Clone> Generator for Filter<G, F> {
    type Value = G::Value;

    fn draw(&self, rng: &mut Rng) -> G::Value {
        let had_frame = rng.frame.is_some();
        for _ in 0..FILTER_TRIES {
            // The case belongs to the test frame of the last try.
            rng.frame.take_if(|_| !had_frame);
            let value = rng.draw(&self.0);
            if (self.1)(&value) {
                return value;
            }
            if rng.is_playing() {
                break;
            }
            rng.erase_last();
            rng.sampler.vary();
        }
        Skip::Filter.raise()
    }

    fn __encode(&self, value: &G::Value, choices: &mut Encoder) -> Option<()> {
        (self.1)(value).then(|| choices.drawn(&self.0, value))?
    }
}

/// A generator written as a closure that draws from an [`Rng`].
///
/// ```
/// # use mt_core::prelude::*;
/// let with_index = from_fn(|rng| {
///     let xs = rng.draw(vecs(0..9, 1..10));
///     (rng.draw(0..xs.len()), xs)
/// });
/// assert!(with_index.samples(1).take(50).all(|(index, xs)| index < xs.len()));
/// ```
pub fn from_fn<T, F: Fn(&mut Rng) -> T + Clone>(f: F) -> impl Generator<Value = T> {
    invertible(f, |_, _| None)
}

/// A generator, with the way back from its values to its choices.
pub fn invertible<T, F, E>(draw: F, encode: E) -> impl Generator<Value = T>
where
    F: Fn(&mut Rng) -> T + Clone,
    E: Fn(&T, &mut Encoder) -> Option<()> + Clone,
{
    FromFn(draw, encode)
}

#[derive(Clone)]
struct FromFn<F, E>(F, E);

impl<T, F, E> Generator for FromFn<F, E>
where
    F: Fn(&mut Rng) -> T + Clone,
    E: Fn(&T, &mut Encoder) -> Option<()> + Clone,
{
    type Value = T;

    #[inline(always)]
    fn draw(&self, rng: &mut Rng) -> T {
        (self.0)(rng)
    }

    fn __encode(&self, value: &T, choices: &mut Encoder) -> Option<()> {
        (self.1)(value, choices)
    }
}

/// A generator whose type is hidden. See [`Generator::boxed`].
pub struct Boxed<T>(Rc<dyn Fn(&mut Rng) -> T>);

impl<T> Clone for Boxed<T> {
    fn clone(&self) -> Self {
        Self(Rc::clone(&self.0))
    }
}

impl<T> fmt::Debug for Boxed<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Boxed").finish_non_exhaustive()
    }
}

impl<T> Generator for Boxed<T> {
    type Value = T;

    fn draw(&self, rng: &mut Rng) -> T {
        (self.0)(rng)
    }
}

#[diagnostic::do_not_recommend]
impl<G: Generator> Generator for &G {
    type Value = G::Value;

    #[inline(always)]
    #[track_caller]
    fn draw(&self, rng: &mut Rng) -> G::Value {
        G::draw(self, rng)
    }

    fn __encode(&self, value: &G::Value, choices: &mut Encoder) -> Option<()> {
        G::__encode(self, value, choices)
    }
}

macro_rules! tuple {
    ($($T:ident $name:ident $index:tt),*) => {
        #[diagnostic::do_not_recommend]
        impl<$($T: Generator),*> Generator for ($($T,)*) {
            type Value = ($($T::Value,)*);

            #[inline]
            fn draw(&self, rng: &mut Rng) -> Self::Value {
                ($(rng.draw_by_ref(&self.$index),)*)
            }

            fn __encode(&self, value: &Self::Value, choices: &mut Encoder) -> Option<()> {
                ($(choices.drawn(&self.$index, &value.$index).is_some())&&*).then_some(())
            }
        }

        impl<$($T: Generate),*> Generate for ($($T,)*) {
            #[inline]
            fn generate(rng: &mut Rng) -> Self {
                ($(rng.draw(any::<$T>()),)*)
            }

            fn __encode(&self, choices: &mut Encoder) -> Option<()> {
                ($(choices.any(&self.$index).is_some())&&*).then_some(())
            }

            fn __ends_within(depth: u32) -> bool {
                $($T::__ends_within(depth))&&*
            }
        }
    };
}
for_each_tuple!(tuple);
