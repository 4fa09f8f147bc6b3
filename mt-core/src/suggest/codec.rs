//! Converts the function's arguments to [`Value`]s and back.

use std::any::TypeId;
use std::cmp::Ordering;
use std::marker::PhantomData;
use std::rc::Rc;

use super::value::{Number, Shape, Value};

/// The conversions of one type.
pub struct Codec<T> {
    pub shape: fn() -> Shape,
    pub lift: fn(&T) -> Value,
    pub lower: fn(&Value) -> T,
}

/// Chooses a codec. The compiler prefers the inherent method, and then the one that takes `self`.
pub struct Kind<T>(PhantomData<T>);

impl<T> Kind<T> {
    pub const PROBE: Self = Self(PhantomData);
}

impl<T: Known> Kind<T> {
    pub fn codec(self) -> Codec<T> {
        known()
    }
}

/// A vector can be rearranged whatever its items are.
pub trait VecKind<T> {
    fn codec(self) -> Codec<Vec<T>>;
}

impl<T: Clone + 'static> VecKind<T> for Kind<Vec<T>> {
    fn codec(self) -> Codec<Vec<T>> {
        Codec {
            shape: || Shape::Vec(Box::new(Shape::Opaque(TypeId::of::<T>()))),
            lift: |items| Value::Items(items.iter().map(hide).collect()),
            lower: |value| value.items().iter().map(reveal).collect(),
        }
    }
}

pub trait AnyKind<T> {
    fn codec(&self) -> Codec<T>
    where
        T: Clone + 'static,
    {
        Codec { shape: || Shape::Opaque(TypeId::of::<T>()), lift: hide, lower: reveal }
    }
}

impl<T> AnyKind<T> for Kind<T> {}

fn known<T: Known>() -> Codec<T> {
    Codec { shape: T::shape, lift: T::lift, lower: T::lower }
}

pub(super) fn hide<T: Clone + 'static>(value: &T) -> Value {
    Value::Opaque(Rc::new(value.clone()))
}

pub(super) fn reveal<T: Clone + 'static>(value: &Value) -> T {
    let Value::Opaque(hidden) = value else { misshapen() };
    hidden.downcast_ref().cloned().unwrap_or_else(|| misshapen())
}

#[cold]
#[inline]
fn misshapen() -> ! {
    unreachable!("a transform keeps the shape of its argument")
}

/// A type that the search can look into.
pub trait Known {
    fn shape() -> Shape;
    fn lift(&self) -> Value;
    fn lower(value: &Value) -> Self;
}

macro_rules! scalars {
    ($($($T:ident)*: $Variant:ident, $shape:expr, $lift:expr, $lower:expr;)*) => {$($(
        impl Known for $T {
            #[inline]
            fn shape() -> Shape {
                $shape(stringify!($T))
            }

            #[inline]
            fn lift(&self) -> Value {
                Value::$Variant($lift(self))
            }

            #[inline]
            fn lower(value: &Value) -> Self {
                let Value::$Variant(inner) = value else { misshapen() };
                $lower(inner)
            }
        }
    )*)*};
}
scalars! {
    i8 i16 i32 i64 i128 isize u8 u16 u32 u64 usize: Integer,
        |name| Shape::Number(Number::Integer { name, min: Self::MIN as _, max: Self::MAX as _ }),
        |&number| number as _, |&number| number as Self;
    f32 f64: Float, |name| Shape::Number(Number::Float { is_single: name == "f32" }),
        |&number| number as _, |&number| number as Self;
    bool: Integer, |_| Shape::Bool, |&flag| i128::from(flag), |&number| number != 0;
    char: Integer, |_| Shape::Char, |&c| c as i128,
        |&code| Self::from_u32(code as u32).unwrap_or_else(|| misshapen());
    Ordering: Integer, |_| Shape::Ordering, |&order| order as i128, |sign| i128::cmp(sign, &0);
    String: Text, |_| Shape::String, String::clone, String::clone;
}

impl<T: Known> Known for Vec<T> {
    fn shape() -> Shape {
        Shape::Vec(Box::new(T::shape()))
    }

    fn lift(&self) -> Value {
        Value::Items(self.iter().map(T::lift).collect())
    }

    fn lower(value: &Value) -> Self {
        value.items().iter().map(T::lower).collect()
    }
}

impl<T: Known, const N: usize> Known for [T; N] {
    fn shape() -> Shape {
        Shape::Array(Box::new(T::shape()), N)
    }

    fn lift(&self) -> Value {
        Value::Items(self.iter().map(T::lift).collect())
    }

    fn lower(value: &Value) -> Self {
        std::array::from_fn(|index| T::lower(&value.items()[index]))
    }
}

impl<T: Known> Known for Option<T> {
    fn shape() -> Shape {
        Shape::Option(Box::new(T::shape()))
    }

    fn lift(&self) -> Value {
        Value::Items(self.iter().map(T::lift).collect())
    }

    fn lower(value: &Value) -> Self {
        value.items().first().map(T::lower)
    }
}

macro_rules! tuples {
    ($(($($T:ident $index:tt),*))*) => {$(
        impl<$($T: Known),*> Known for ($($T),*) {
            fn shape() -> Shape {
                Shape::Tuple(vec![$($T::shape()),*])
            }

            fn lift(&self) -> Value {
                Value::Items(vec![$(self.$index.lift()),*])
            }

            fn lower(value: &Value) -> Self {
                ($($T::lower(&value.items()[$index])),*)
            }
        }
    )*};
}
tuples! { (A 0, B 1) (A 0, B 1, C 2) (A 0, B 1, C 2, D 3) }
