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

use super::collections::{draw_vec, strings, vecs};
use super::generator::{Generate, Generator, any};
use super::recursion::{encode_variant, variant};
use crate::choices::{Encoder, Lengths, Rng};

impl Generate for () {
    fn generate(_: &mut Rng) {}

    fn __encode(&self, _: &mut Encoder) -> Option<()> {
        Some(())
    }
}

impl<T: ?Sized> Generate for PhantomData<T> {
    fn generate(_: &mut Rng) -> Self {
        PhantomData
    }

    fn __encode(&self, _: &mut Encoder) -> Option<()> {
        Some(())
    }
}

impl Generate for bool {
    fn generate(rng: &mut Rng) -> Self {
        rng.pick(2) == 1
    }

    fn __encode(&self, choices: &mut Encoder) -> Option<()> {
        choices.integer((*self).into())
    }
}

impl Generate for Ordering {
    fn generate(rng: &mut Rng) -> Self {
        [Self::Equal, Self::Less, Self::Greater][rng.pick(3)]
    }

    #[inline]
    fn __encode(&self, choices: &mut Encoder) -> Option<()> {
        choices.integer([1, 0, 2][(*self as i8 + 1) as usize])
    }
}

impl Generate for String {
    fn generate(rng: &mut Rng) -> Self {
        rng.text()
    }

    fn __encode(&self, choices: &mut Encoder) -> Option<()> {
        encode_text(self, choices)
    }
}

/// Relative paths without `..`, so that code which opens one stays below its folder.
impl Generate for PathBuf {
    #[inline]
    fn generate(rng: &mut Rng) -> Self {
        if rng.is_content {
            return rng.text().into();
        }
        path_components().draw(rng).into_iter().collect()
    }

    #[inline]
    fn __encode(&self, choices: &mut Encoder) -> Option<()> {
        if choices.is_content {
            // Shrinking its text would make `/b` of `a/b`, and so lead the function out of its folder.
            return encode_text(self.to_str().filter(|_| choices.stays_whole)?, choices);
        }
        let components = self.iter().map(|it| it.to_str().map(String::from));
        path_components().__encode(&components.collect::<Option<_>>()?, choices)
    }
}

#[inline]
fn path_components() -> impl Generator<Value = Vec<String>> {
    vecs(strings("abc_1", 1..=6), 0..=4)
}

/// Up to 136 years, so that sums of durations and instants do not overflow.
impl Generate for Duration {
    #[inline]
    fn generate(rng: &mut Rng) -> Self {
        let longest = if rng.is_content { u64::MAX } else { u32::MAX.into() };
        Self::new(rng.draw(0..=longest), rng.draw(0..1_000_000_000))
    }

    #[inline]
    fn __encode(&self, choices: &mut Encoder) -> Option<()> {
        (self.as_secs(), self.subsec_nanos()).__encode(choices)
    }
}

impl<T: Generate> Generate for Option<T> {
    fn generate(rng: &mut Rng) -> Self {
        let allowed = !rng.must_end() || T::__ends_within(0);
        let proposed = usize::from(allowed && rng.sampler.bits.below(4) > 0);
        (rng.pick_proposed(proposed, 2) == 1 && allowed).then(|| rng.draw(any()))
    }

    fn __encode(&self, choices: &mut Encoder) -> Option<()> {
        choices.integer(self.is_some().into())?;
        self.as_ref().map_or(Some(()), |value| choices.any(value))
    }
}

impl<T: Generate, E: Generate> Generate for Result<T, E> {
    fn generate(rng: &mut Rng) -> Self {
        if variant(rng, 2, result_ends::<T, E>) == 0 {
            Ok(rng.draw(any()))
        } else {
            Err(rng.draw(any()))
        }
    }

    fn __encode(&self, choices: &mut Encoder) -> Option<()> {
        encode_variant(choices, self.is_err().into(), 2, result_ends::<T, E>)?;
        match self {
            Ok(value) => choices.any(value),
            Err(error) => choices.any(error),
        }
    }

    fn __ends_within(depth: u32) -> bool {
        T::__ends_within(depth) || E::__ends_within(depth)
    }
}

fn result_ends<T: Generate, E: Generate>(variant: usize, depth: u32) -> bool {
    if variant == 0 { T::__ends_within(depth) } else { E::__ends_within(depth) }
}

impl<T: Generate> Generate for Bound<T> {
    fn generate(rng: &mut Rng) -> Self {
        match rng.pick(3) {
            0 => Self::Unbounded,
            1 => Self::Included(rng.draw(any())),
            _ => Self::Excluded(rng.draw(any())),
        }
    }

    fn __encode(&self, choices: &mut Encoder) -> Option<()> {
        match self {
            Self::Unbounded => choices.integer(0),
            Self::Included(value) => choices.integer(1).and_then(|()| choices.any(value)),
            Self::Excluded(value) => choices.integer(2).and_then(|()| choices.any(value)),
        }
    }
}

impl<T: Generate, const N: usize> Generate for [T; N] {
    fn generate(rng: &mut Rng) -> Self {
        rng.list(Lengths { min: N, max: N }, |rng, _| std::array::from_fn(|_| rng.draw(any())))
    }

    fn __encode(&self, choices: &mut Encoder) -> Option<()> {
        encode_items(self.iter(), choices)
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

    fn __encode(&self, choices: &mut Encoder) -> Option<()> {
        encode_items(self.iter(), choices)
    }
}

/// Its start is never above its end.
impl<T: Generate + PartialOrd> Generate for Range<T> {
    fn generate(rng: &mut Rng) -> Self {
        let (start, end) = RangeInclusive::generate(rng).into_inner();
        start..end
    }

    fn __encode(&self, choices: &mut Encoder) -> Option<()> {
        choices.any(&self.start)?;
        choices.any(&self.end)
    }
}

/// Its start is never above its end.
impl<T: Generate + PartialOrd> Generate for RangeInclusive<T> {
    fn generate(rng: &mut Rng) -> Self {
        let (a, b): (T, T) = Generate::generate(rng);
        if b < a { b..=a } else { a..=b }
    }

    fn __encode(&self, choices: &mut Encoder) -> Option<()> {
        choices.any(self.start())?;
        choices.any(self.end())
    }
}

impl<B: ToOwned<Owned: Generate> + ?Sized> Generate for Cow<'_, B> {
    fn generate(rng: &mut Rng) -> Self {
        Cow::Owned(Generate::generate(rng))
    }

    fn __encode(&self, choices: &mut Encoder) -> Option<()> {
        B::to_owned(self).__encode(choices)
    }
}

macro_rules! wrappers {
    ($($Wrapper:ident: $wrap:expr, |$this:ident| $inner:expr;)*) => {$(
        impl<T: Generate> Generate for $Wrapper<T> {
            fn generate(rng: &mut Rng) -> Self {
                $wrap(T::generate(rng))
            }

            fn __encode(&self, choices: &mut Encoder) -> Option<()> {
                let $this = self;
                T::__encode($inner, choices)
            }

            fn __ends_within(depth: u32) -> bool {
                T::__ends_within(depth)
            }
        }
    )*};
}
wrappers! {
    Box: Box::new, |it| it;
    Rc: Rc::new, |it| it;
    Arc: Arc::new, |it| it;
    // Its content cannot be borrowed.
    Cell: Cell::new, |_it| None?;
    RefCell: RefCell::new, |it| &*it.try_borrow().ok()?;
    Wrapping: Wrapping, |it| &it.0;
    Saturating: Saturating, |it| &it.0;
    Reverse: Reverse, |it| &it.0;
    RangeFrom: |start| start.., |it| &it.start;
    RangeTo: |end| ..end, |it| &it.end;
    RangeToInclusive: |end| ..=end, |it| &it.end;
}

macro_rules! collected {
    ($([$($parameters:tt)*] $Collection:ty: $Item:ty, $encode:ident;)*) => {$(
        impl<$($parameters)*> Generate for $Collection {
            fn generate(rng: &mut Rng) -> Self {
                Vec::<$Item>::generate(rng).into_iter().collect()
            }

            fn __encode(&self, choices: &mut Encoder) -> Option<()> {
                $encode(self.iter(), choices)
            }
        }
    )*};
}
collected! {
    [T: Generate] Box<[T]>: T, encode_items;
    [T: Generate] Rc<[T]>: T, encode_items;
    [T: Generate] Arc<[T]>: T, encode_items;
    [T: Generate] VecDeque<T>: T, encode_items;
    [T: Generate] LinkedList<T>: T, encode_items;
    [T: Generate + Ord] BinaryHeap<T>: T, encode_items;
    [T: Generate + Ord] BTreeSet<T>: T, encode_items;
    [K: Generate + Ord, V: Generate] BTreeMap<K, V>: (K, V), encode_entries;
    [T: Generate + Eq + Hash, S: BuildHasher + Default] HashSet<T, S>: T, encode_items;
    [K: Generate + Eq + Hash, V: Generate, S: BuildHasher + Default] HashMap<K, V, S>: (K, V), encode_entries;
}

macro_rules! shared_strings {
    ($($Pointer:ident)*) => {$(
        impl Generate for $Pointer<str> {
            #[inline]
            fn generate(rng: &mut Rng) -> Self {
                String::generate(rng).into()
            }

            #[inline]
            fn __encode(&self, choices: &mut Encoder) -> Option<()> {
                encode_text(self, choices)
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

            #[inline]
            fn __encode(&self, choices: &mut Encoder) -> Option<()> {
                self.get().__encode(choices)
            }
        }
    )*};
}
non_zero!(i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize);

fn encode_text(text: &str, choices: &mut Encoder) -> Option<()> {
    choices.list(&mut |choices| text.chars().try_for_each(|c| c.__encode(choices)))
}

fn encode_items<'a, T: Generate + 'a>(
    mut items: impl Iterator<Item = &'a T>,
    choices: &mut Encoder,
) -> Option<()> {
    choices.list(&mut |choices| items.try_for_each(|item| choices.any(item)))
}

fn encode_entries<'a, K: Generate + 'a, V: Generate + 'a>(
    mut entries: impl Iterator<Item = (&'a K, &'a V)>,
    choices: &mut Encoder,
) -> Option<()> {
    choices.list(&mut |choices| {
        entries.try_for_each(|(key, value)| choices.group(&mut |it| it.any(key).and(it.any(value))))
    })
}
