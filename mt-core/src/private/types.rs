//! Questions about a type, answered as a [`Probe`](super::Probe) answers those about a value.

use std::convert::Infallible;
use std::marker::PhantomData;

use crate::fallible::Fallible;
use crate::generate::{DefaultGenerator, Generate};
use crate::relation::Degree;

pub struct Type<T>(PhantomData<fn() -> T>);

impl<T> Type<T> {
    pub const PROBE: Self = Self(PhantomData);

    #[inline(always)]
    pub fn of(_: &T) -> Self {
        Self::PROBE
    }
}

impl<T: Clone> Type<T> {
    pub fn clones(self) -> bool {
        true
    }
}

impl<T: Generate> Type<T> {
    pub fn default_generator(self) -> Option<DefaultGenerator<T>> {
        Some(DefaultGenerator { draw: T::generate, encode: T::__encode })
    }
}

impl<T: Fallible> Type<T> {
    pub fn open(self, output: T) -> Result<T::Success, T> {
        output.open()
    }
}

/// An output that says whether a call went well.
pub struct Answer<T>(PhantomData<T>);

impl Type<bool> {
    pub fn answer(self) -> Answer<bool> {
        Answer(PhantomData)
    }
}

impl<T, E> Type<Result<T, E>> {
    pub fn answer(self) -> Answer<Result<(), ()>> {
        Answer(PhantomData)
    }
}

impl Type<Degree> {
    pub fn answer(self) -> Answer<Degree> {
        Answer(PhantomData)
    }
}

impl<T: Future> Type<T> {
    pub fn future(self) -> Answer<()> {
        Answer(PhantomData)
    }
}

pub trait OtherType<T>: Sized {
    fn clones(self) -> bool {
        false
    }

    fn default_generator(self) -> Option<DefaultGenerator<T>> {
        None
    }

    #[inline(always)]
    fn open(self, output: T) -> Result<T, Infallible> {
        Ok(output)
    }

    #[inline(always)]
    fn answer(self) {}

    #[inline(always)]
    fn future(self) {}
}

impl<T> OtherType<T> for Type<T> {}

#[diagnostic::on_unimplemented(
    message = "a bare `property` asks only that the function not panic, and would pass over `false` or an error",
    label = "the function returns `bool`, `Result` or `Degree`",
    note = "to require success, write `property = |ok| ok` or `property = |result| result.is_ok()`",
    note = "to allow any answer, write `property = |_| true`"
)]
pub trait NoAnswer {}

#[diagnostic::do_not_recommend]
impl NoAnswer for () {}

#[inline(always)]
pub fn require_no_answer(_: impl NoAnswer) {}

#[diagnostic::on_unimplemented(
    message = "a bare `property` would drop this future, and never run it",
    note = "make the function an `async fn`, or give the attribute a `runtime`"
)]
pub trait NoFuture {}

#[diagnostic::do_not_recommend]
impl NoFuture for () {}

#[inline(always)]
pub fn require_no_future(_: impl NoFuture) {}

#[inline(always)]
pub fn of_same_type<O>(_source: &O, follow_up: O) -> O {
    follow_up
}

/// Opens what an inverse returned, unless that is the type `S` of the source itself.
pub struct Restoring<S, T>(PhantomData<fn(T) -> S>);

impl<S, T> Restoring<S, T> {
    pub fn of(_: &T) -> Self {
        Self(PhantomData)
    }
}

impl<S> Restoring<S, S> {
    pub fn open(self, returned: S) -> Result<S, Infallible> {
        Ok(returned)
    }
}

pub trait FallibleInverse<T: Fallible>: Sized {
    fn open(self, returned: T) -> Result<T::Success, T> {
        returned.open()
    }
}

impl<S, T: Fallible> FallibleInverse<T> for Restoring<S, T> {}

/// The last resort, since it takes `&self`.
pub trait OtherInverse<T> {
    fn open(&self, returned: T) -> Result<T, Infallible> {
        Ok(returned)
    }
}

impl<S, T> OtherInverse<T> for Restoring<S, T> {}
