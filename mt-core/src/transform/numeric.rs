//! Transforms that do arithmetic on every number in the input.

use std::collections::VecDeque;

use super::value::Transform;
use crate::generate::Generator;
use crate::panics::Skip;

/// Negates a number, or every number in a sequence. A case that overflows is skipped.
///
/// ```
/// # use mt_core::prelude::*;
/// let outcome = Check::new(any(), negate(), i8::unsigned_abs, equal()).run();
/// assert_eq!(outcome.verdict(), Verdict::Held);
/// assert!(outcome.skipped() > 0, "-128 has no negation");
/// ```
pub fn negate<N: Numbers<Number: Signed>>() -> Transform<N> {
    on_every_number(Signed::negated)
}

/// Multiplies a number, or every number in a sequence, by `k`. A case that overflows is skipped.
///
/// ```
/// # use mt_core::prelude::*;
/// assert_eq!(Check::new(any(), scale(3), i32::signum, equal()).run().verdict(), Verdict::Held);
/// ```
pub fn scale<N: Numbers>(k: N::Number) -> Transform<N> {
    on_every_number(move |x: N::Number| x.times(k))
}

/// Adds `k` to a number, or to every number in a sequence. A case that overflows is skipped.
///
/// ```
/// # use mt_core::prelude::*;
/// let sorted = |xs: Vec<i32>| xs.is_sorted();
/// assert_eq!(Check::new(any(), shift(7), sorted, equal()).run().verdict(), Verdict::Held);
/// ```
pub fn shift<N: Numbers>(k: N::Number) -> Transform<N> {
    on_every_number(move |x: N::Number| x.plus(k))
}

/// Like [`scale`], by a drawn factor. To use the factor in `expect`, draw it with `given`.
///
/// ```
/// # use mt_core::prelude::*;
/// assert_eq!(Check::new(-99..99, scale_by(2..9), i32::signum, equal()).run().verdict(), Verdict::Held);
/// ```
pub fn scale_by<N: Numbers>(k: impl Generator<Value = N::Number> + 'static) -> Transform<N> {
    by_drawn(k, Number::times)
}

/// Like [`shift`], by a drawn amount. To use the amount in `expect`, draw it with `given`.
///
/// ```
/// # use mt_core::prelude::*;
/// let gap = |(a, b): (i32, i32)| a - b;
/// let outcome = Check::new((0..99, 0..99), shift_by(1..99), gap, equal()).run();
/// assert_eq!(outcome.verdict(), Verdict::Held);
/// ```
pub fn shift_by<N: Numbers>(k: impl Generator<Value = N::Number> + 'static) -> Transform<N> {
    by_drawn(k, Number::plus)
}

/// Replaces a float, or every float in a sequence, with its reciprocal. A case with a zero is skipped.
///
/// ```
/// # use mt_core::prelude::*;
/// let outcome = Check::new(0.0..9.0, invert(), f64::ln, approx(1e-9)).expect(|ln| -ln).run();
/// assert_eq!(outcome.verdict(), Verdict::Held);
/// ```
pub fn invert<N: Numbers<Number: Fractional>>() -> Transform<N> {
    on_every_number(Fractional::inverted)
}

fn on_every_number<N: Numbers>(
    change: impl Fn(N::Number) -> Option<N::Number> + 'static,
) -> Transform<N> {
    Transform::new(move |numbers, _| changed(numbers, &change))
}

fn by_drawn<N: Numbers>(
    k: impl Generator<Value = N::Number> + 'static,
    operation: fn(N::Number, N::Number) -> Option<N::Number>,
) -> Transform<N> {
    Transform::new(move |numbers, rng| {
        let k = rng.draw(&k);
        changed(numbers, &|x| operation(x, k))
    })
}

#[inline(always)]
fn changed<N: Numbers>(mut numbers: N, change: &impl Fn(N::Number) -> Option<N::Number>) -> N {
    numbers.update(&mut |x| match change(x) {
        Some(changed) => changed,
        None => Skip::Overflow.raise(),
    });
    numbers
}

/// A primitive number. Each operation returns `None` on overflow.
pub trait Number: Copy + 'static {
    fn plus(self, k: Self) -> Option<Self>;
    fn times(self, k: Self) -> Option<Self>;
}

/// A number that has a negation.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be negated",
    note = "`negate()` works on signed integers and floats, and on sequences of them"
)]
pub trait Signed: Number {
    fn negated(self) -> Option<Self>;
}

/// A number that has a reciprocal.
#[diagnostic::on_unimplemented(
    message = "`{Self}` has no reciprocal",
    note = "`invert()` works on floats; for integers, `negate()` or `reverse()` may serve"
)]
pub trait Fractional: Number {
    fn inverted(self) -> Option<Self>;
}

/// A number, or any nesting of sequences of numbers of one type.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a number or a sequence of numbers of one type",
    note = "for one of several arguments, write a tuple such as `(scale(2), identity())`",
    note = "for other types, write the transform as a closure"
)]
pub trait Numbers {
    type Number: Number;

    fn update(&mut self, change: &mut impl FnMut(Self::Number) -> Self::Number);
}

macro_rules! numbers {
    ($($T:ty)*: |$x:ident, $k:ident| $plus:expr, $times:expr) => {$(
        impl Number for $T {
            #[inline(always)]
            fn plus(self, $k: Self) -> Option<Self> {
                let $x = self;
                $plus
            }

            #[inline(always)]
            fn times(self, $k: Self) -> Option<Self> {
                let $x = self;
                $times
            }
        }

        #[diagnostic::do_not_recommend]
        impl Numbers for $T {
            type Number = Self;

            #[inline(always)]
            fn update(&mut self, change: &mut impl FnMut(Self) -> Self) {
                *self = change(*self);
            }
        }
    )*};
}

/// A float operation overflows when finite operands give a result that is not.
macro_rules! unless_infinite {
    ($x:ident $operator:tt $k:ident) => {{
        let result = $x $operator $k;
        if result.abs() < Self::INFINITY || !$x.is_finite() || !$k.is_finite() { Some(result) } else { None }
    }};
}

numbers!(i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize: |x, k| x.checked_add(k), x.checked_mul(k));
numbers!(f32 f64: |x, k| unless_infinite!(x + k), unless_infinite!(x * k));

macro_rules! signed {
    ($($T:ty)*: |$x:ident| $negated:expr) => {$(
        #[diagnostic::do_not_recommend]
        impl Signed for $T {
            fn negated(self) -> Option<Self> {
                let $x = self;
                $negated
            }
        }
    )*};
}
signed!(i8 i16 i32 i64 i128 isize: |x| x.checked_neg());
signed!(f32 f64: |x| Some(-x));

macro_rules! fractional {
    ($($T:ty)*) => {$(
        impl Fractional for $T {
            fn inverted(self) -> Option<Self> {
                Some(self.recip()).filter(|inverse| !inverse.is_infinite())
            }
        }
    )*};
}
fractional!(f32 f64);

macro_rules! containers {
    ($([$($parameters:tt)*] $Container:ty;)*) => {$(
        #[diagnostic::do_not_recommend]
        impl<T: Numbers, $($parameters)*> Numbers for $Container {
            type Number = T::Number;

            fn update(&mut self, change: &mut impl FnMut(T::Number) -> T::Number) {
                self.iter_mut().for_each(|item| item.update(change));
            }
        }
    )*};
}
containers! {
    [] Vec<T>;
    [] VecDeque<T>;
    [] Box<[T]>;
    [] Option<T>;
    [const N: usize] [T; N];
}

macro_rules! tuple {
    ($A:ident $a:ident $first:tt $(, $T:ident $name:ident $index:tt)*) => {
        #[diagnostic::do_not_recommend]
        impl<$A: Numbers, $($T: Numbers<Number = $A::Number>),*> Numbers for ($A, $($T,)*) {
            type Number = $A::Number;

            fn update(&mut self, change: &mut impl FnMut($A::Number) -> $A::Number) {
                self.$first.update(change);
                $(self.$index.update(change);)*
            }
        }
    };
}
for_each_tuple!(tuple);
