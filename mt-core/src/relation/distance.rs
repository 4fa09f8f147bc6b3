//! How far apart two outputs are.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet, LinkedList, VecDeque};
use std::hash::{BuildHasher, Hash};
use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

/// A way to measure the distance between two numbers.
///
/// Under each, NaN is at distance 0 from NaN, and infinitely far from any number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Metric {
    /// |a - b| / max(1, |a|, |b|): absolute near zero, and relative beyond 1.
    Mixed,
    /// |a - b|.
    Absolute,
    /// |a - b| / max(|a|, |b|).
    Relative,
    /// The number of steps from one representable value to the other.
    Ulps,
}

impl Metric {
    /// The distance between finite numbers of sizes `a` and `b` that are `gap` apart.
    #[inline(always)]
    fn scale(self, gap: f64, a: f64, b: f64) -> f64 {
        let size = if a > b { a } else { b };
        match self {
            Self::Mixed if size > 1.0 => gap / size,
            Self::Relative if size > 0.0 => gap / size,
            _ => gap,
        }
    }
}

/// An output that [`approx`](crate::prelude::approx) can compare.
///
/// [Derive](macro@crate::Approx) it, or write it:
///
/// ```
/// use mt_core::{Approx, Metric};
///
/// struct Polar { radius: f64, angle: f64 }
///
/// impl Approx for Polar {
///     fn distance(&self, other: &Self, metric: Metric) -> f64 {
///         let place = |p: &Self| (p.radius * p.angle.cos(), p.radius * p.angle.sin());
///         place(self).distance(&place(other), metric)
///     }
/// }
///
/// let [a, b] = [0.0, std::f64::consts::TAU].map(|angle| Polar { radius: 1.0, angle });
/// assert!(a.distance(&b, Metric::Mixed) < 1e-15);
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be compared approximately",
    label = "has no distance",
    note = "write `#[cfg_attr(test, derive(mt_core::Approx))]` on the type, or pick out its numbers with `observe = ..`"
)]
pub trait Approx {
    /// The greatest distance between corresponding numbers, or infinity if the two values differ
    /// in anything else, such as a length, a variant or a string.
    fn distance(&self, other: &Self, metric: Metric) -> f64;

    /// Whether it has such a float. A hand-written `distance` may well compare finite ones, so it
    /// gets the benefit of that doubt.
    #[doc(hidden)]
    #[inline(always)]
    fn __has(&self, floats: Floats) -> bool {
        matches!(floats, Floats::Finite)
    }
}

/// The floats that are looked for in an output.
#[derive(Clone, Copy, Debug)]
#[doc(hidden)]
pub enum Floats {
    Any,
    Finite,
    /// Those of type `f32`.
    Single,
}

/// Whether an output has floats, and none of them is finite.
#[inline(always)]
pub(crate) fn is_not_finite<O: Approx + ?Sized>(output: &O) -> bool {
    !output.__has(Floats::Finite) && output.__has(Floats::Any)
}

macro_rules! floats {
    ($($T:ty)*) => {$(
        impl Approx for $T {
            #[inline(always)]
            fn distance(&self, other: &Self, metric: Metric) -> f64 {
                let (a, b) = (*self as f64, *other as f64);
                let gap = (a - b).abs();
                match (gap < f64::INFINITY, metric) {
                    (false, _) => all_or_nothing(a == b || (a.is_nan() && b.is_nan())),
                    (true, Metric::Ulps) => {
                        // Floats of one sign are ordered as their bits are.
                        let (x, y) = (self.abs().to_bits(), other.abs().to_bits());
                        (if (a < 0.0) == (b < 0.0) { x.abs_diff(y) } else { x + y }) as f64
                    }
                    (true, _) => metric.scale(gap, a.abs(), b.abs()),
                }
            }

            #[inline(always)]
            fn __has(&self, floats: Floats) -> bool {
                match floats {
                    Floats::Any => true,
                    Floats::Finite => self.abs() < Self::INFINITY,
                    Floats::Single => size_of::<Self>() == size_of::<f32>(),
                }
            }
        }
    )*};
}
floats!(f32 f64);

macro_rules! integers {
    ($($T:ty)*) => {$(
        impl Approx for $T {
            fn distance(&self, other: &Self, metric: Metric) -> f64 {
                metric.scale(self.abs_diff(*other) as f64, (*self as f64).abs(), (*other as f64).abs())
            }

            fn __has(&self, _: Floats) -> bool {
                false
            }
        }
    )*};
}
integers!(i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize);

/// Compared as seconds.
impl Approx for Duration {
    fn distance(&self, other: &Self, metric: Metric) -> f64 {
        self.as_secs_f64().distance(&other.as_secs_f64(), metric)
    }

    fn __has(&self, _: Floats) -> bool {
        false
    }
}

fn all_or_nothing(equal: bool) -> f64 {
    if equal { 0.0 } else { f64::INFINITY }
}

/// The larger of two distances. Unlike `f64::max`, it does not hide a NaN from a user's `Approx`.
pub fn farthest(a: f64, b: f64) -> f64 {
    if a >= b || a.is_nan() { a } else { b }
}

macro_rules! exact {
    ($([$($parameters:tt)*] $T:ty;)*) => {$(
        impl<$($parameters)*> Approx for $T {
            fn distance(&self, other: &Self, _: Metric) -> f64 {
                all_or_nothing(self == other)
            }

            fn __has(&self, _: Floats) -> bool {
                false
            }
        }
    )*};
}
exact! {
    [] (); [] bool; [] char; [] str; [] String; [] std::cmp::Ordering;
    [T: ?Sized] std::marker::PhantomData<T>;
    [T: Ord] BTreeSet<T>;
    [T: Eq + Hash, S: BuildHasher] HashSet<T, S>;
}

macro_rules! pointers {
    ($([$($bounds:tt)*] $Pointer:ty;)*) => {$(
        impl<T: Approx + ?Sized + $($bounds)*> Approx for $Pointer {
            fn distance(&self, other: &Self, metric: Metric) -> f64 {
                T::distance(self, other, metric)
            }

            fn __has(&self, floats: Floats) -> bool {
                T::__has(self, floats)
            }
        }
    )*};
}
pointers! { [] &T; [] &mut T; [] Box<T>; [] Rc<T>; [] Arc<T>; [ToOwned] Cow<'_, T>; }

macro_rules! sequences {
    ($([$($parameters:tt)*] $Sequence:ty;)*) => {$(
        impl<T: Approx, $($parameters)*> Approx for $Sequence {
            fn distance(&self, other: &Self, metric: Metric) -> f64 {
                let lengths = all_or_nothing(self.iter().len() == other.iter().len());
                self.iter().zip(other).map(|(a, b)| a.distance(b, metric)).fold(lengths, farthest)
            }

            fn __has(&self, floats: Floats) -> bool {
                self.iter().any(|item| item.__has(floats))
            }
        }
    )*};
}
sequences! { [] [T]; [] Vec<T>; [] VecDeque<T>; [] LinkedList<T>; [] Option<T>; [const N: usize] [T; N]; }

macro_rules! maps {
    ($([$($parameters:tt)*] $Map:ty;)*) => {$(
        impl<$($parameters)*, V: Approx> Approx for $Map {
            fn distance(&self, other: &Self, metric: Metric) -> f64 {
                self.iter()
                    .map(|(key, a)| other.get(key).map_or(f64::INFINITY, |b| a.distance(b, metric)))
                    .fold(all_or_nothing(self.len() == other.len()), farthest)
            }

            fn __has(&self, floats: Floats) -> bool {
                self.values().any(|value| value.__has(floats))
            }
        }
    )*};
}
maps! { [K: Ord] BTreeMap<K, V>; [K: Eq + Hash, S: BuildHasher] HashMap<K, V, S>; }

/// Errors are compared with `==`.
impl<T: Approx, E: PartialEq> Approx for Result<T, E> {
    fn distance(&self, other: &Self, metric: Metric) -> f64 {
        match (self, other) {
            (Ok(a), Ok(b)) => a.distance(b, metric),
            (a, b) => all_or_nothing(a.as_ref().err() == b.as_ref().err()),
        }
    }

    fn __has(&self, floats: Floats) -> bool {
        self.as_ref().is_ok_and(|value| value.__has(floats))
    }
}

macro_rules! tuple {
    ($($T:ident $name:ident $index:tt),*) => {
        impl<$($T: Approx),*> Approx for ($($T,)*) {
            fn distance(&self, other: &Self, metric: Metric) -> f64 {
                [$(self.$index.distance(&other.$index, metric)),*].into_iter().fold(0.0, farthest)
            }

            fn __has(&self, floats: Floats) -> bool {
                $(self.$index.__has(floats))||*
            }
        }
    };
}
for_each_tuple!(tuple);
