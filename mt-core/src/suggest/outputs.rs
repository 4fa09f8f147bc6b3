//! What can be asked of an output, whose type may borrow and so is never named or kept.
//!
//! Each question goes to the trait that the library's relation would use. So a relation is tried
//! only where it compiles, and means what it will mean once it is pasted.

use std::borrow::Cow;
use std::cell::OnceCell;
use std::cmp::Ordering;
use std::marker::PhantomData;

use super::codec::{Codec, Known};
use super::value::{Shape, Value};
use crate::fallible::Fallible;
use crate::relation::{Approx, Container, Elements, Floats, Metric, Overlap};

type Binary<O, T> = Option<fn(&O, &O) -> T>;
type View<O> = (fn() -> Shape, fn(&O) -> Value);
type ByApprox<O> = (fn(&O, &O) -> f64, fn(&O, Floats) -> bool);
type ByElements<O> = (fn(&O, &O) -> (usize, usize), fn(&O) -> Container<'_>);

/// The traits that `O` turned out to have.
pub struct Abilities<O> {
    pub equals: Binary<O, bool>,
    pub distance: Option<ByApprox<O>>,
    pub order: Binary<O, Option<Ordering>>,
    /// How many elements only the first has, and how many only the second.
    pub surplus: Option<ByElements<O>>,
    pub is_tuple: bool,
    pub is_fallible: bool,
    pub view: Option<View<O>>,
}

/// Probes for each of the [`Abilities`], and falls back on [`Unable`].
pub struct Output<O>(PhantomData<O>);

impl<O> Output<O> {
    pub fn of(_: &O) -> Self {
        Self(PhantomData)
    }
}

impl<O: PartialEq> Output<O> {
    pub fn equals(self) -> Binary<O, bool> {
        Some(O::eq)
    }
}

impl<O: Approx> Output<O> {
    pub fn distance(self) -> Option<ByApprox<O>> {
        Some((|a, b| a.distance(b, Metric::Mixed), O::__has))
    }
}

impl<O: PartialOrd> Output<O> {
    pub fn order(self) -> Binary<O, Option<Ordering>> {
        Some(O::partial_cmp)
    }
}

impl<O: Elements> Output<O> {
    pub fn surplus(self) -> Option<ByElements<O>> {
        let surplus = |a: &O, b: &O| {
            let overlap = Overlap::new(a.elements(), b.elements());
            (overlap.only_left.len(), overlap.only_right.len())
        };
        Some((surplus, O::container))
    }
}

impl<O: Tuple> Output<O> {
    pub fn is_tuple(&self) -> bool {
        true
    }
}

impl<O: Fallible> Output<O> {
    pub fn is_fallible(&self) -> bool {
        true
    }
}

impl<O: Visible> Output<O> {
    pub fn view(self) -> Option<View<O>> {
        Some(O::VIEW)
    }
}

pub trait Unable<O>: Sized {
    fn equals(self) -> Binary<O, bool> {
        None
    }

    fn distance(self) -> Option<ByApprox<O>> {
        None
    }

    fn order(self) -> Binary<O, Option<Ordering>> {
        None
    }

    fn surplus(self) -> Option<ByElements<O>> {
        None
    }

    fn is_tuple(&self) -> bool {
        false
    }

    fn is_fallible(&self) -> bool {
        false
    }

    fn view(self) -> Option<View<O>> {
        None
    }
}

impl<O> Unable<O> for Output<O> {}

pub trait Tuple {}

macro_rules! tuple {
    ($($T:ident $name:ident $index:tt),*) => { impl<$($T),*> Tuple for ($($T,)*) {} };
}
for_each_tuple!(tuple);

/// An output that has a [`Value`].
pub trait Visible {
    const VIEW: View<Self>;
}

impl<T: Known> Visible for T {
    const VIEW: View<Self> = (T::shape, T::lift);
}

impl Visible for &str {
    const VIEW: View<Self> = (|| Shape::Str, |text| Value::Text(text.to_string()));
}

impl Visible for Cow<'_, str> {
    const VIEW: View<Self> = (|| Shape::Str, |text| Value::Text(text.to_string()));
}

/// Probes whether an output is of an argument's type, and so can be fed back whatever that is.
pub struct Alike<'a, A, O>(pub &'a Codec<A>, pub Output<O>);

impl<T> Alike<'_, T, T> {
    pub fn view(self) -> Option<View<T>> {
        Some((self.0.shape, self.0.lift))
    }
}

pub trait Unlike<O>: Sized {
    fn view(self) -> Option<View<O>> {
        None
    }
}

impl<A, O> Unlike<O> for Alike<'_, A, O> {}

/// The type of the output, as far as it decides which relations are tried.
#[derive(Clone)]
pub(super) struct OutputType {
    pub shape: Option<Shape>,
    pub has_equality: bool,
    pub has_distance: bool,
    pub has_order: bool,
    pub is_collection: bool,
    pub is_text: bool,
    pub is_tuple: bool,
    /// Whether it is a `Result` or an `Option`.
    pub is_fallible: bool,
    pub precision: Precision,
}

/// That of the coarsest float in an output.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Precision {
    Exact,
    Double,
    Single,
}

impl<O> Abilities<O> {
    pub(super) fn output_type(&self, output: &O) -> OutputType {
        let container = self.surplus.map(|(_, container)| container(output));
        OutputType {
            shape: self.view.map(|(shape, _)| shape()),
            has_equality: self.equals.is_some(),
            has_distance: self.distance.is_some(),
            has_order: self.order.is_some(),
            is_collection: !matches!(container, None | Some(Container::Optional)),
            is_text: matches!(container, Some(Container::Text(_))),
            is_tuple: self.is_tuple,
            is_fallible: self.is_fallible,
            precision: match self.distance {
                Some((_, has)) if has(output, Floats::Single) => Precision::Single,
                Some((_, has)) if has(output, Floats::Any) => Precision::Double,
                _ => Precision::Exact,
            },
        }
    }

    pub(super) fn value_of(&self, output: &O) -> Option<Value> {
        self.view.map(|(_, lift)| lift(output))
    }
}

/// All that one case showed.
pub(super) struct Observation<'a> {
    pub inputs: &'a [Vec<Value>; 2],
    pub k: &'a Value,
    pub outputs: &'a dyn Outputs,
}

/// The outputs of a source and its follow-up. A question that their type cannot answer gets `None`.
pub(super) trait Outputs {
    fn are_equal(&self) -> Option<bool>;
    fn distance(&self) -> Option<f64>;
    /// Of the follow-up's output, against the source's.
    fn order(&self) -> Option<Ordering>;
    fn surplus(&self) -> Option<(usize, usize)>;
    fn values(&self) -> Option<&[Value; 2]>;
}

pub(super) struct Pair<'a, O> {
    pub abilities: Abilities<O>,
    pub source: &'a O,
    pub follow_up: &'a O,
    pub values: OnceCell<[Value; 2]>,
    pub surplus: OnceCell<(usize, usize)>,
}

impl<O> Outputs for Pair<'_, O> {
    fn are_equal(&self) -> Option<bool> {
        Some(self.abilities.equals?(self.follow_up, self.source))
    }

    fn distance(&self) -> Option<f64> {
        Some(self.abilities.distance?.0(self.source, self.follow_up))
    }

    fn order(&self) -> Option<Ordering> {
        self.abilities.order?(self.follow_up, self.source)
    }

    fn surplus(&self) -> Option<(usize, usize)> {
        let (of_elements, _) = self.abilities.surplus?;
        Some(*self.surplus.get_or_init(|| match self.values() {
            Some([Value::Text(a), Value::Text(b)]) => surplus_letters(a, b),
            _ => of_elements(self.source, self.follow_up),
        }))
    }

    fn values(&self) -> Option<&[Value; 2]> {
        let (_, lift) = self.abilities.view?;
        Some(self.values.get_or_init(|| [lift(self.source), lift(self.follow_up)]))
    }
}

/// Counting is many times quicker than pairing, and outputs that are text tend to be long.
#[inline]
fn surplus_letters(first: &str, second: &str) -> (usize, usize) {
    let mut counts: Vec<(char, isize)> = Vec::new();
    for (text, sign) in [(first, 1), (second, -1)] {
        for letter in text.chars() {
            match counts.binary_search_by_key(&letter, |&(letter, _)| letter) {
                Ok(at) => counts[at].1 += sign,
                Err(at) => counts.insert(at, (letter, sign)),
            }
        }
    }
    let only = |sign: isize| counts.iter().map(|(_, count)| (count * sign).max(0) as usize).sum();
    (only(1), only(-1))
}
