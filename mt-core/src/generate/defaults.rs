//! `any()` for the standard library's types other than numbers and tuples.
//!
//! Those that few tests draw are `#[inline]`, so that only a crate that does compiles them.

use std::borrow::Cow;
use std::cell::{Cell, RefCell};
use std::cmp::{Ordering, Reverse};
use std::collections::{BTreeMap, BTreeSet, BinaryHeap, HashMap, HashSet, LinkedList, VecDeque};
use std::hash::{BuildHasher, Hash};
use std::marker::PhantomData;
use std::num::{NonZero, Saturating, Wrapping};
use std::ops::{Bound, Range, RangeFrom, RangeInclusive, RangeTo, RangeToInclusive};
use std::path::PathBuf;
use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

use super::collections::{draw_string, draw_vec, strings, vecs};
use super::generator::{Generate, Generator, any};
use super::recursion::variant;
use crate::choices::{Lengths, Rng};

impl Generate for () {
    fn generate(_: &mut Rng) {}
}

impl<T: ?Sized> Generate for PhantomData<T> {
    fn generate(_: &mut Rng) -> Self {
        PhantomData
    }
}

impl Generate for bool {
    fn generate(rng: &mut Rng) -> Self {
        rng.pick(2) == 1
    }
}

impl Generate for Ordering {
    fn generate(rng: &mut Rng) -> Self {
        [Self::Equal, Self::Less, Self::Greater][rng.pick(3)]
    }
}

impl Generate for String {
    fn generate(rng: &mut Rng) -> Self {
        draw_string(rng, Lengths::ANY, Rng::char_in_text)
    }
}

/// Relative paths without `..`, so that code which opens one stays below its folder.
impl Generate for PathBuf {
    #[inline]
    fn generate(rng: &mut Rng) -> Self {
        vecs(strings("abc_1", 1..=6), 0..=4).draw(rng).into_iter().collect()
    }
}

/// Up to 136 years, so that sums of durations and instants do not overflow.
impl Generate for Duration {
    #[inline]
    fn generate(rng: &mut Rng) -> Self {
        Self::new(rng.draw(0..=u32::MAX.into()), rng.draw(0..1_000_000_000))
    }
}

impl<T: Generate> Generate for Option<T> {
    fn generate(rng: &mut Rng) -> Self {
        let allowed = !rng.must_end() || T::__ends_within(0);
        let proposed = usize::from(allowed && rng.sampler.bits.below(4) > 0);
        (rng.pick_proposed(proposed, 2) == 1 && allowed).then(|| rng.draw(any()))
    }
}

impl<T: Generate, E: Generate> Generate for Result<T, E> {
    fn generate(rng: &mut Rng) -> Self {
        let ends = |variant, depth| {
            if variant == 0 { T::__ends_within(depth) } else { E::__ends_within(depth) }
        };
        if variant(rng, 2, ends) == 0 { Ok(rng.draw(any())) } else { Err(rng.draw(any())) }
    }

    fn __ends_within(depth: u32) -> bool {
        T::__ends_within(depth) || E::__ends_within(depth)
    }
}

impl<T: Generate> Generate for Bound<T> {
    fn generate(rng: &mut Rng) -> Self {
        match rng.pick(3) {
            0 => Self::Unbounded,
            1 => Self::Included(rng.draw(any())),
            _ => Self::Excluded(rng.draw(any())),
        }
    }
}

impl<T: Generate, const N: usize> Generate for [T; N] {
    fn generate(rng: &mut Rng) -> Self {
        rng.list(Lengths { min: N, max: N }, |rng, _| std::array::from_fn(|_| rng.draw(any())))
    }

    fn __ends_within(depth: u32) -> bool {
        N == 0 || T::__ends_within(depth)
    }
}

impl<T: Generate> Generate for Vec<T> {
    #[inline]
    fn generate(rng: &mut Rng) -> Self {
        draw_vec(rng, &any(), Lengths::ANY)
    }
}

/// Its start is never above its end.
impl<T: Generate + PartialOrd> Generate for Range<T> {
    fn generate(rng: &mut Rng) -> Self {
        let (start, end) = RangeInclusive::generate(rng).into_inner();
        start..end
    }
}

/// Its start is never above its end.
impl<T: Generate + PartialOrd> Generate for RangeInclusive<T> {
    fn generate(rng: &mut Rng) -> Self {
        let (a, b): (T, T) = Generate::generate(rng);
        if b < a { b..=a } else { a..=b }
    }
}

impl<B: ToOwned<Owned: Generate> + ?Sized> Generate for Cow<'_, B> {
    fn generate(rng: &mut Rng) -> Self {
        Cow::Owned(Generate::generate(rng))
    }
}

macro_rules! wrappers {
    ($($Wrapper:ident: $wrap:expr),* $(,)?) => {$(
        impl<T: Generate> Generate for $Wrapper<T> {
            fn generate(rng: &mut Rng) -> Self {
                $wrap(T::generate(rng))
            }

            fn __ends_within(depth: u32) -> bool {
                T::__ends_within(depth)
            }
        }
    )*};
}
wrappers! {
    Box: Box::new, Rc: Rc::new, Arc: Arc::new, Cell: Cell::new, RefCell: RefCell::new,
    Wrapping: Wrapping, Saturating: Saturating, Reverse: Reverse,
    RangeFrom: |start| start.., RangeTo: |end| ..end, RangeToInclusive: |end| ..=end,
}

macro_rules! collected {
    ($([$($parameters:tt)*] $Collection:ty: $Item:ty;)*) => {$(
        impl<$($parameters)*> Generate for $Collection {
            fn generate(rng: &mut Rng) -> Self {
                Vec::<$Item>::generate(rng).into_iter().collect()
            }
        }
    )*};
}
collected! {
    [T: Generate] Box<[T]>: T;
    [T: Generate] Rc<[T]>: T;
    [T: Generate] Arc<[T]>: T;
    [T: Generate] VecDeque<T>: T;
    [T: Generate] LinkedList<T>: T;
    [T: Generate + Ord] BinaryHeap<T>: T;
    [T: Generate + Ord] BTreeSet<T>: T;
    [K: Generate + Ord, V: Generate] BTreeMap<K, V>: (K, V);
    [T: Generate + Eq + Hash, S: BuildHasher + Default] HashSet<T, S>: T;
    [K: Generate + Eq + Hash, V: Generate, S: BuildHasher + Default] HashMap<K, V, S>: (K, V);
}

macro_rules! shared_strings {
    ($($Pointer:ident)*) => {$(
        impl Generate for $Pointer<str> {
            #[inline]
            fn generate(rng: &mut Rng) -> Self {
                String::generate(rng).into()
            }
        }
    )*};
}
shared_strings!(Box Rc Arc);

macro_rules! non_zero {
    ($($T:ty)*) => {$(
        impl Generate for NonZero<$T> {
            #[inline]
            fn generate(rng: &mut Rng) -> Self {
                Self::new(<$T>::generate(rng)).unwrap_or(const { Self::new(1).unwrap() })
            }
        }
    )*};
}
non_zero!(i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize);
