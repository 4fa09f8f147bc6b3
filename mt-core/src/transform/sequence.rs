//! Transforms that rearrange a sequence.

use std::collections::VecDeque;

use super::value::Transform;

/// Shuffles a vector, array, deque or string, or several arguments of one type. It shrinks to a
/// single swap.
///
/// ```
/// # use mt_core::prelude::*;
/// let first = |xs: Vec<u8>| xs.first().copied();
/// let outcome = Check::new(any(), permute(), first, equal()).run();
/// assert_eq!((outcome.source(), outcome.follow_ups()), (Some("[0, 1]"), &["[1, 0]".into()][..]));
/// ```
pub fn permute<S: Sequence>() -> Transform<S> {
    Transform::new(|sequence: S, rng| {
        sequence.rearrange(|items| rng.shuffle(items.len(), true, |a, b| items.swap(a, b)))
    })
}

/// Reverses a vector, array, deque or string, or several arguments of one type.
///
/// ```
/// # use mt_core::prelude::*;
/// let count = |text: String| text.chars().count();
/// assert_eq!(Check::new(any(), reverse(), count, equal()).run().verdict(), Verdict::Held);
/// ```
pub fn reverse<S: Sequence>() -> Transform<S> {
    Transform::new(|sequence: S, _| sequence.reversed())
}

/// Moves a drawn number of items from the front of a sequence to its end.
///
/// ```
/// # use mt_core::prelude::*;
/// let descents = |xs: Vec<u8>| (0..xs.len()).filter(|&i| xs[i] > xs[(i + 1) % xs.len()]).count();
/// assert_eq!(Check::new(any(), rotate(), descents, equal()).run().verdict(), Verdict::Held);
/// ```
pub fn rotate<S: Sequence>() -> Transform<S> {
    Transform::new(|sequence: S, rng| {
        sequence.rearrange(|items| {
            if items.len() > 1 {
                items.rotate_left(rng.draw(1..items.len()));
            }
        })
    })
}

/// Appends a copy of a vector, deque or string to itself.
///
/// ```
/// # use mt_core::prelude::*;
/// let max = |xs: Vec<u8>| xs.into_iter().max();
/// assert_eq!(Check::new(any(), duplicate(), max, equal()).run().verdict(), Verdict::Held);
/// ```
pub fn duplicate<S: Resizable<Item: Clone>>() -> Transform<S> {
    Transform::new(|sequence: S, _| sequence.resize(|items| items.extend_from_within(..)))
}

/// Items of one type, in an order.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a sequence",
    note = "this transform works on a vector, slice, array or string, or on arguments of one type",
    note = "for one of several arguments, write a tuple such as `(permute(), identity())`"
)]
pub trait Sequence: Sized {
    type Item;

    fn rearrange(self, edit: impl FnOnce(&mut [Self::Item])) -> Self;

    fn reversed(self) -> Self {
        self.rearrange(<[_]>::reverse)
    }
}

/// A sequence that can change its length.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a sequence that can change its length",
    note = "this transform works on a vector, slice or string",
    note = "for one of several arguments, write a tuple such as `(duplicate(), identity())`"
)]
pub trait Resizable: Sequence {
    fn resize(self, edit: impl FnOnce(&mut Vec<Self::Item>)) -> Self;
}

macro_rules! vector_like {
    ($($S:ty),*) => {$(
        impl<T> Sequence for $S {
            type Item = T;

            #[inline]
            fn rearrange(self, edit: impl FnOnce(&mut [T])) -> Self {
                self.resize(|items| edit(items))
            }
        }

        impl<T> Resizable for $S {
            #[inline]
            fn resize(self, edit: impl FnOnce(&mut Vec<T>)) -> Self {
                let mut items = Vec::from(self);
                edit(&mut items);
                items.into()
            }
        }
    )*};
}
vector_like!(Vec<T>, VecDeque<T>, Box<[T]>);

impl Sequence for String {
    type Item = char;

    fn rearrange(self, edit: impl FnOnce(&mut [char])) -> Self {
        Resizable::resize(self, |chars| edit(chars))
    }

    fn reversed(self) -> Self {
        let mut reversed = Self::with_capacity(self.len());
        reversed.extend(self.chars().rev());
        reversed
    }
}

impl Resizable for String {
    fn resize(self, edit: impl FnOnce(&mut Vec<char>)) -> Self {
        let mut chars = self.chars().collect();
        edit(&mut chars);
        chars.into_iter().collect()
    }
}

impl<T, const N: usize> Sequence for [T; N] {
    type Item = T;

    fn rearrange(mut self, edit: impl FnOnce(&mut [T])) -> Self {
        edit(&mut self);
        self
    }
}

macro_rules! tuple {
    ($($U:ident $name:ident $index:tt),*) => {
        impl<T> Sequence for ($(same!($U, T),)*) {
            type Item = T;

            fn rearrange(self, edit: impl FnOnce(&mut [T])) -> Self {
                [$(self.$index),*].rearrange(edit).into()
            }
        }
    };
}
for_each_tuple!(tuple);
