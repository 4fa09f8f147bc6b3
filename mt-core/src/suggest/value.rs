//! Arguments and outputs with their types erased, so that one search serves every function.

use std::any::{Any, TypeId};
use std::cmp::Ordering;
use std::rc::Rc;

use crate::relation::{Approx, Metric, farthest};

/// A value of some [`Shape`].
#[derive(Clone)]
pub enum Value {
    /// Also a `bool`, a `char` or an `Ordering`.
    Integer(i128),
    Float(f64),
    Text(String),
    /// A vector, an array, a tuple, a struct or an `Option`.
    Items(Vec<Value>),
    Opaque(Rc<dyn Any>),
}

/// What the search knows of a type. Equal shapes are of one type.
#[derive(Clone, PartialEq)]
pub enum Shape {
    Number(Number),
    Bool,
    Char,
    Ordering,
    String,
    /// Text that an output borrows.
    Str,
    Vec(Box<Shape>),
    Array(Box<Shape>, usize),
    Option(Box<Shape>),
    Tuple(Vec<Shape>),
    Struct(Struct),
    Opaque(TypeId),
}

/// One that derives `Generate`.
#[derive(Clone)]
pub struct Struct {
    pub(super) id: TypeId,
    pub(super) fields: Vec<FieldShape>,
}

#[derive(Clone)]
pub(super) struct FieldShape {
    /// From the struct, such as `origin.x`.
    pub path: String,
    /// The modules, each with `::`, outside any of which that path is private.
    pub scopes: Vec<&'static str>,
    pub shape: Shape,
    pub freedom: Freedom,
}

/// How a field can change, and still be one that its generator makes.
#[derive(Clone)]
pub(super) enum Freedom {
    Any,
    /// With its text, and whether it has a value.
    Range(&'static str, Rc<dyn Fn(&Value) -> bool>),
    /// Its items can be rearranged.
    Order,
}

impl PartialEq for Struct {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id
    }
}

impl PartialEq for Freedom {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Range(own, _), Self::Range(other, _)) => own == other,
            _ => matches!((self, other), (Self::Any, Self::Any) | (Self::Order, Self::Order)),
        }
    }
}

/// A primitive type of number.
#[derive(Clone, Copy, PartialEq)]
pub enum Number {
    Integer { name: &'static str, min: i128, max: i128 },
    Float { is_single: bool },
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Operator {
    Plus,
    Minus,
    Times,
    Over,
}

impl Value {
    /// The items, or none for a value that has no parts.
    #[inline]
    pub(super) fn items(&self) -> &[Self] {
        if let Self::Items(items) = self { items } else { &[] }
    }

    /// What `len()` gives.
    #[inline]
    pub(super) fn len(&self) -> usize {
        if let Self::Text(text) = self { text.len() } else { self.items().len() }
    }

    /// The first number in it.
    #[inline]
    pub(super) fn first_number(&self) -> Option<f64> {
        match self {
            Self::Integer(number) => Some(*number as f64),
            Self::Float(number) => Some(*number),
            _ => self.items().first()?.first_number(),
        }
    }

    /// Its largest number or length.
    #[inline]
    pub(super) fn size(&self) -> f64 {
        match self {
            Self::Integer(number) => number.unsigned_abs() as f64,
            Self::Float(number) => number.abs(),
            _ => largest(self.items()).max(self.len() as f64),
        }
    }

    /// Replaces each number in it, unless `change` turns one down.
    #[inline]
    pub(super) fn update(&mut self, change: &dyn Fn(&Self) -> Option<Self>) -> Option<()> {
        match self {
            Self::Items(items) => {
                for item in items {
                    item.update(change)?;
                }
            }
            number => *number = change(number)?,
        }
        Some(())
    }

    /// The order of two numbers of one type.
    #[inline]
    pub(super) fn order(&self, other: &Self) -> Option<Ordering> {
        match (self, other) {
            (Self::Integer(a), Self::Integer(b)) => Some(a.cmp(b)),
            (Self::Float(a), Self::Float(b)) => a.partial_cmp(b),
            _ => None,
        }
    }

    /// The distance between floats as `approx` measures it, or infinity if anything else differs.
    #[inline]
    pub(super) fn gap(&self, other: &Self) -> f64 {
        match (self, other) {
            (Self::Float(a), Self::Float(b)) => a.distance(b, Metric::Mixed),
            (Self::Items(a), Self::Items(b)) => gap_between(a, b),
            (Self::Integer(a), Self::Integer(b)) if a == b => 0.0,
            (Self::Text(a), Self::Text(b)) if a == b => 0.0,
            (Self::Opaque(a), Self::Opaque(b)) if Rc::ptr_eq(a, b) => 0.0,
            _ => f64::INFINITY,
        }
    }
}

#[inline]
pub(super) fn largest(values: &[Value]) -> f64 {
    values.iter().fold(0.0, |size, value| value.size().max(size))
}

#[inline]
pub(super) fn gap_between(left: &[Value], right: &[Value]) -> f64 {
    if left.len() != right.len() {
        return f64::INFINITY;
    }
    left.iter().zip(right).fold(0.0, |gap, (a, b)| farthest(gap, a.gap(b)))
}

impl Shape {
    /// The one type of number that it is made of, which is when `shift` and its kin apply.
    #[inline]
    pub(super) fn number(&self) -> Option<Number> {
        match self {
            Self::Number(number) => Some(*number),
            Self::Vec(item) | Self::Array(item, _) | Self::Option(item) => item.number(),
            Self::Tuple(fields) => {
                let first = fields[0].number();
                first.filter(|_| fields.iter().all(|field| field.number() == first))
            }
            _ => None,
        }
    }

    #[inline]
    pub(super) fn is_copy(&self) -> bool {
        matches!(self, Self::Number(_) | Self::Bool | Self::Char | Self::Ordering)
    }

    #[inline]
    pub(super) fn has_opaque_items(&self) -> bool {
        matches!(self, Self::Vec(item) if matches!(**item, Self::Opaque(_)))
    }

    /// Whether it has a `len()` that varies.
    #[inline]
    pub(super) fn is_resizable(&self) -> bool {
        matches!(self, Self::Vec(_) | Self::String | Self::Str)
    }
}

impl Number {
    pub(super) const USIZE: Self = Self::Integer { name: "usize", min: 0, max: usize::MAX as i128 };

    #[inline]
    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Integer { name, .. } => name,
            Self::Float { is_single: true } => "f32",
            Self::Float { is_single: false } => "f64",
        }
    }

    #[inline]
    pub(super) fn is_float(self) -> bool {
        matches!(self, Self::Float { .. })
    }

    #[inline]
    pub(super) fn is_signed(self) -> bool {
        !matches!(self, Self::Integer { min: 0, .. })
    }

    /// The value of this type that a literal stands for, if there is one.
    #[inline]
    pub(super) fn of(self, number: f64) -> Option<Value> {
        match self {
            Self::Integer { min, max, .. } => {
                let whole = number as i128;
                (whole as f64 == number && min <= whole && whole <= max)
                    .then_some(Value::Integer(whole))
            }
            Self::Float { is_single: true } => Some(Value::Float((number as f32).into())),
            Self::Float { is_single: false } => Some(Value::Float(number)),
        }
    }

    /// What Rust computes, or `None` where integers overflow.
    #[inline]
    pub(super) fn compute(self, a: &Value, operator: Operator, b: &Value) -> Option<Value> {
        match (self, a, b) {
            (Self::Integer { min, max, .. }, &Value::Integer(a), &Value::Integer(b)) => {
                let result = match operator {
                    Operator::Plus => a.checked_add(b),
                    Operator::Minus => a.checked_sub(b),
                    Operator::Times => a.checked_mul(b),
                    Operator::Over => a.checked_div(b),
                }?;
                if min <= result && result <= max { Some(Value::Integer(result)) } else { None }
            }
            (_, &Value::Float(a), &Value::Float(b)) => self.of(match operator {
                Operator::Plus => a + b,
                Operator::Minus => a - b,
                Operator::Times => a * b,
                Operator::Over => a / b,
            }),
            _ => None,
        }
    }

    /// A constant as it is written. Those of the standard library go by name, as clippy demands.
    #[inline]
    pub(super) fn literal(self, number: f64) -> String {
        match (self, named(number.abs(), 1e-12)) {
            (Self::Integer { .. }, _) => (number as i128).to_string(),
            (_, Some((name, _))) => {
                let sign = if number < 0.0 { "-" } else { "" };
                format!("{sign}std::{}::consts::{name}", self.name())
            }
            (Self::Float { is_single: true }, None) => format!("{:?}", number as f32),
            (Self::Float { is_single: false }, None) => format!("{number:?}"),
        }
    }
}

/// The standard library's constant within a relative `tolerance` of `number`.
#[inline]
pub(super) fn named(number: f64, tolerance: f64) -> Option<(&'static str, f64)> {
    macro_rules! constants {
        ($($name:ident)*) => { [$((stringify!($name), std::f64::consts::$name)),*] };
    }
    let constants = constants! {
        PI TAU FRAC_PI_2 FRAC_PI_3 FRAC_PI_4 FRAC_PI_6 FRAC_PI_8 FRAC_1_PI FRAC_2_PI
        E LN_2 LN_10 LOG2_E LOG2_10 LOG10_E LOG10_2 SQRT_2 FRAC_1_SQRT_2
    };
    constants.into_iter().find(|(_, value)| (number - value).abs() <= tolerance * value)
}

impl Operator {
    #[inline]
    pub(super) fn symbol(self) -> char {
        match self {
            Self::Plus => '+',
            Self::Minus => '-',
            Self::Times => '*',
            Self::Over => '/',
        }
    }
}
