//! Brings `input` and `sources` to the types that a case holds.
//!
//! A value of the right type must go through untouched, or a literal could not take its type from
//! the signature. So each adapter has an inherent method for that, and a trait method of the same
//! name, which the compiler turns to only when the types cannot be equal.

use std::borrow::Cow;
use std::marker::PhantomData;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use crate::choices::Rng;
use crate::generate::Generator;
use crate::named::Named;

/// A value that can stand for an argument of type `T`.
#[diagnostic::on_unimplemented(
    message = "this gives `{Self}`, but the function takes `{T}`",
    label = "expected values of type `{T}`",
    note = "for several arguments, write a tuple with one part for each"
)]
pub trait Convert<T> {
    fn convert(self) -> T;
}

macro_rules! conversions {
    ($([$($parameters:tt)*] $From:ty => $To:ty: $convert:expr;)*) => {$(
        #[diagnostic::do_not_recommend]
        impl<$($parameters)*> Convert<$To> for $From {
            fn convert(self) -> $To {
                let convert: fn($From) -> $To = $convert;
                convert(self)
            }
        }
    )*};
}
conversions! {
    [T: Clone] &T => T: T::clone;
    [] &str => String: str::to_owned;
    [] &&str => String: |text| (*text).to_owned();
    [] Cow<'_, str> => String: |text| text.into_owned();
    [] Box<str> => String: String::from;
    [T: Clone] Cow<'_, [T]> => Vec<T>: |items| items.into_owned();
    [T] Box<[T]> => Vec<T>: Vec::from;
    [] &str => PathBuf: |text| text.into();
    [] String => PathBuf: PathBuf::from;
    [] &Path => PathBuf: Path::to_owned;
    [] Option<&str> => Option<String>: |text| text.map(str::to_owned);
    [T: Clone] &[T] => Vec<T>: <[T]>::to_vec;
    [T: Clone] &&[T] => Vec<T>: |items| items.to_vec();
    [T, const N: usize] [T; N] => Vec<T>: Vec::from;
    [T: Clone, const N: usize] &[T; N] => Vec<T>: |items| items.to_vec();
    [] Vec<&str> => Vec<String>: |texts| owned(&texts);
    [] &[&str] => Vec<String>: owned;
    [const N: usize] [&str; N] => Vec<String>: |texts| owned(&texts);
}

fn owned(texts: &[&str]) -> Vec<String> {
    texts.iter().map(|&text| text.to_owned()).collect()
}

/// Makes a generator of `T` out of `G`.
pub struct Input<T, G>(PhantomData<fn(G) -> T>);

impl<T, G> Input<T, G> {
    pub fn of(_: &G) -> Self {
        Self(PhantomData)
    }
}

impl<T, G: Generator<Value = T>> Input<T, G> {
    pub fn adapt(self, generator: G) -> G {
        generator
    }
}

pub trait ConvertedInput<T, G>: Sized {
    fn adapt(self, generator: G) -> Converted<T, G>
    where
        G: Generator<Value: Convert<T>>,
    {
        Converted(Rc::new(generator), |generator, rng| generator.draw(rng).convert())
    }
}

impl<T, G> ConvertedInput<T, G> for Input<T, G> {}

/// A generator whatever `G` is, so that a wrong `G` causes one error and not several.
pub struct Converted<T, G>(Rc<G>, fn(&G, &mut Rng) -> T);

impl<T, G> Clone for Converted<T, G> {
    fn clone(&self) -> Self {
        Self(Rc::clone(&self.0), self.1)
    }
}

#[diagnostic::do_not_recommend]
impl<T, G> Generator for Converted<T, G> {
    type Value = T;

    fn draw(&self, rng: &mut Rng) -> T {
        self.1(&self.0, rng)
    }
}

/// Makes a `T` out of a `V` from `sources`.
pub struct Sources<T, V>(PhantomData<fn(V) -> T>);

impl<T, V> Sources<T, V> {
    pub fn of(_: &V) -> Self {
        Self(PhantomData)
    }
}

impl<T> Sources<T, T> {
    pub fn adapt(self, value: T) -> T {
        value
    }
}

pub trait ConvertedValue<T, V>: Sized {
    fn adapt(self, value: V) -> T
    where
        V: Convert<T>,
    {
        value.convert()
    }
}

impl<T, V> ConvertedValue<T, V> for Sources<T, V> {}

pub fn generates<G: Generator>(input: &G) -> bool {
    !input.__is_none()
}

pub fn follow_ups<I>(derived: impl IntoIterator<Item = I>) -> Vec<I> {
    derived.into_iter().collect()
}

/// Parts a `V` from `sources` into its name and what stands for a `T`.
pub struct Naming<T, V>(PhantomData<fn(V) -> T>);

impl<T, V> Naming<T, V> {
    pub fn of(_: &V) -> Self {
        Self(PhantomData)
    }
}

impl<T> Naming<T, T> {
    pub fn split(self, value: T) -> (Option<String>, T) {
        (None, value)
    }
}

pub trait NamedSource<V>: Sized {
    fn split(self, named: Named<V>) -> (Option<String>, V) {
        (Some(named.name), named.value)
    }
}

impl<T, V> NamedSource<V> for Naming<T, Named<V>> {}

/// The last resort, since it takes `&self`.
pub trait UnnamedSource<V> {
    fn split(&self, value: V) -> (Option<String>, V) {
        (None, value)
    }
}

impl<T, V> UnnamedSource<V> for Naming<T, V> {}

/// The names of the sources, and the sources.
pub type Listed<I> = (Vec<Option<String>>, Vec<I>);

pub fn listed<S: IntoIterator, I>(
    sources: S,
    mut adapt: impl FnMut(S::Item) -> (Option<String>, I),
) -> Listed<I> {
    let (mut names, mut inputs) = (Vec::new(), Vec::new());
    for source in sources {
        let (name, input) = adapt(source);
        names.push(name);
        inputs.push(input);
    }
    (names, inputs)
}

/// A listed source, from a new list.
#[inline]
pub fn relisted<I>((_, list): Listed<I>, index: usize) -> I {
    list.into_iter().nth(index).expect("`sources` has the same length each time")
}
