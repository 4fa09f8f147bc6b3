//! Numbers and characters, and ranges of them as generators.

use std::fmt::Debug;
use std::ops::{Range, RangeBounds, RangeFrom, RangeInclusive, RangeTo, RangeToInclusive};

use super::generator::{Generate, Generator, invertible};
use crate::choices::{Encoder, FloatDomain, Rng, chars};

/// The default floats stay within this size, where rounding does not swamp a sound relation.
const DEFAULT_FLOATS: FloatDomain =
    FloatDomain { min: -1000.0, max: 1000.0, nan: false, single: false };

/// A range as a generator, so that `map` and `filter` are the generator's and not the iterator's.
///
/// ```
/// # use mt_core::prelude::*;
/// let squares = range(1..10).map(|n| n * n);
/// assert!(squares.samples(1).take(50).all(|n| n <= 81));
/// ```
pub fn range<T, R>(range: R) -> impl Generator<Value = T>
where
    R: RangeBounds<T> + Generator<Value = T>,
{
    range
}

/// Every `f32` or `f64`: NaN, the infinities and the extremes, as well as ordinary values.
///
/// ```
/// # use mt_core::prelude::*;
/// assert!(all_floats::<f64>().samples(1).take(1000).any(f64::is_nan));
/// ```
pub fn all_floats<T: FloatType>() -> impl Generator<Value = T> {
    invertible(
        |rng| T::narrow(rng.float(&FloatDomain { single: T::SINGLE, ..FloatDomain::ALL }, true)),
        |&value: &T, choices| choices.float(value.into()),
    )
}

/// A type whose ranges are generators.
#[diagnostic::on_unimplemented(
    message = "a range of `{Self}` is not a generator",
    note = "ranges work for integers, floats and `char`; for other types write `one_of([..])`"
)]
pub trait Scalar: Copy + Debug + PartialOrd {
    const LEAST: Self;
    const GREATEST: Self;

    /// Draws from `min` up to `end`, or returns `None` if there is no such value.
    fn within(rng: &mut Rng, min: Self, end: Self, inclusive: bool) -> Option<Self>;

    /// Adds the choices that draw this value from a range that holds it.
    fn encode_within(
        self,
        min: Self,
        end: Self,
        inclusive: bool,
        choices: &mut Encoder,
    ) -> Option<()>;
}

/// `f32` or `f64`.
pub trait FloatType: Copy + Into<f64> {
    const SINGLE: bool;

    fn narrow(value: f64) -> Self;
}

macro_rules! ranges {
    ($($Range:ident: |$range:ident| $min:expr, $end:expr, $inclusive:expr;)*) => {$(
        impl<T: Scalar> Generator for $Range<T> {
            type Value = T;

            #[inline(always)]
            #[track_caller]
            fn draw(&self, rng: &mut Rng) -> T {
                let $range = self;
                match T::within(rng, $min, $end, $inclusive) {
                    Some(value) => value,
                    None => empty(self),
                }
            }

            fn __encode(&self, value: &T, choices: &mut Encoder) -> Option<()> {
                let $range = self;
                self.contains(value).then(|| value.encode_within($min, $end, $inclusive, choices))?
            }
        }
    )*};
}
ranges! {
    Range: |range| range.start, range.end, false;
    RangeInclusive: |range| *range.start(), *range.end(), true;
    RangeFrom: |range| range.start, T::GREATEST, true;
    RangeTo: |range| T::LEAST, range.end, false;
    RangeToInclusive: |range| T::LEAST, range.end, true;
}

#[cold]
#[track_caller]
fn empty(range: &dyn Debug) -> ! {
    panic!("cannot draw from the empty range {range:?}; widen it, or skip such cases with `assume`")
}

macro_rules! integers {
    ($($T:ty)*) => {$(
        impl Scalar for $T {
            const LEAST: Self = <$T>::MIN;
            const GREATEST: Self = <$T>::MAX;

            #[inline]
            fn within(rng: &mut Rng, min: Self, end: Self, inclusive: bool) -> Option<Self> {
                if min > end || (min == end && !inclusive) {
                    return None;
                }
                Some(rng.integer(min as i128, end as i128 - !inclusive as i128) as $T)
            }

            #[inline]
            fn encode_within(self, _: Self, _: Self, _: bool, choices: &mut Encoder) -> Option<()> {
                choices.integer(self as i128)
            }
        }

        impl Generate for $T {
            #[inline]
            fn generate(rng: &mut Rng) -> Self {
                rng.integer(<$T>::MIN as i128, <$T>::MAX as i128) as $T
            }

            #[inline]
            fn __generate_many(rng: &mut Rng, len: usize) -> Vec<Self> {
                rng.integers(<$T>::MIN as i128, <$T>::MAX as i128, len, |value| value as $T)
            }

            #[inline]
            fn __encode(&self, choices: &mut Encoder) -> Option<()> {
                choices.integer(*self as i128)
            }
        }
    )*};
}
integers!(i8 i16 i32 i64 i128 isize u8 u16 u32 u64 usize);

const HALF: u128 = 1 << 127;

/// A choice holds an `i128`, so the upper half of `u128` is picked first and then drawn from.
impl Scalar for u128 {
    const LEAST: Self = 0;
    const GREATEST: Self = u128::MAX;

    #[inline]
    fn within(rng: &mut Rng, min: Self, end: Self, inclusive: bool) -> Option<Self> {
        let max = end.checked_sub((!inclusive).into()).filter(|&max| min <= max)?;
        let upper = min >= HALF || (max >= HALF && rng.pick(2) == 1);
        let base = if upper { HALF } else { 0 };
        let (min, max) = (min.saturating_sub(base), (max - base).min(HALF - 1));
        Some(base + rng.integer(min as i128, max as i128) as u128)
    }

    #[inline]
    fn encode_within(
        self,
        min: Self,
        end: Self,
        inclusive: bool,
        choices: &mut Encoder,
    ) -> Option<()> {
        if min < HALF && end - u128::from(!inclusive) >= HALF {
            choices.integer((self / HALF) as i128)?;
        }
        choices.integer((self % HALF) as i128)
    }
}

impl Generate for u128 {
    #[inline]
    fn generate(rng: &mut Rng) -> Self {
        (0..).draw(rng)
    }

    #[inline]
    fn __encode(&self, choices: &mut Encoder) -> Option<()> {
        Generator::__encode(&(0..), self, choices)
    }
}

macro_rules! floats {
    ($($T:ty: $single:expr),*) => {$(
        impl Scalar for $T {
            const LEAST: Self = <$T>::MIN;
            const GREATEST: Self = <$T>::MAX;

            #[inline(always)]
            fn within(rng: &mut Rng, min: Self, end: Self, inclusive: bool) -> Option<Self> {
                let domain = FloatDomain { min: min as f64, max: end as f64, nan: false, single: $single };
                if min < end || (min == end && inclusive) { Some(rng.float(&domain, inclusive) as $T) } else { None }
            }

            #[inline]
            fn encode_within(self, _: Self, _: Self, _: bool, choices: &mut Encoder) -> Option<()> {
                choices.float(self.into())
            }
        }

        impl FloatType for $T {
            const SINGLE: bool = $single;

            fn narrow(value: f64) -> Self {
                value as $T
            }
        }

        impl Generate for $T {
            #[inline]
            fn generate(rng: &mut Rng) -> Self {
                let domain = if rng.is_content { FloatDomain::ALL } else { DEFAULT_FLOATS };
                rng.float(&FloatDomain { single: $single, ..domain }, true) as $T
            }

            #[inline]
            fn __encode(&self, choices: &mut Encoder) -> Option<()> {
                choices.float((*self).into())
            }
        }
    )*};
}
floats!(f32: true, f64: false);

impl Scalar for char {
    const LEAST: Self = char::MIN;
    const GREATEST: Self = char::MAX;

    #[inline]
    fn within(rng: &mut Rng, min: Self, end: Self, inclusive: bool) -> Option<Self> {
        // The range iterator steps over the surrogates, in constant time.
        let count =
            (min..=end).size_hint().0.checked_sub((!inclusive).into()).filter(|&n| n > 0)?;
        (min..=end).nth(rng.integer(0, count as i128 - 1) as usize)
    }

    #[inline]
    fn encode_within(self, min: Self, _: Self, _: bool, choices: &mut Encoder) -> Option<()> {
        choices.integer((min..self).size_hint().0 as i128)
    }
}

impl Generate for char {
    fn generate(rng: &mut Rng) -> Self {
        rng.char()
    }

    fn __encode(&self, choices: &mut Encoder) -> Option<()> {
        choices.integer(chars::position(*self).into())
    }
}
