//! Passes an output to a function by value or by reference, whichever that takes.
//!
//! The compiler tries the inherent method first, then that of a trait, and last the one on `&self`.

use std::borrow::Borrow;
use std::marker::PhantomData;

use super::arguments::{Callable, Spread};

/// For an output `O`, and a function of `Arguments`.
pub struct Passing<O, Arguments>(PhantomData<fn(O) -> Arguments>);

impl<O, Arguments> Passing<O, Arguments> {
    pub fn of<F: Callable<Arguments, Spread>>(_: &Option<O>, _: &F) -> Self {
        Self(PhantomData)
    }
}

impl<O> Passing<O, (O,)> {
    pub fn pass(self, output: &mut Option<O>) -> (O,) {
        (take(output),)
    }
}

pub trait ByReference<'a, O, B: ?Sized> {
    fn pass(self, output: &'a mut Option<O>) -> (&'a B,);
}

impl<'a, O: Borrow<B>, B: ?Sized> ByReference<'a, O, B> for Passing<O, (&'a B,)> {
    fn pass(self, output: &'a mut Option<O>) -> (&'a B,) {
        let output = take(&mut output.as_ref());
        (O::borrow(output),)
    }
}

/// A tuple, for a function that takes its fields one by one. Anything else is a compile error.
pub trait AsArguments<O> {
    fn pass(&self, output: &mut Option<O>) -> O {
        take(output)
    }
}

impl<O, Arguments> AsArguments<O> for Passing<O, Arguments> {}

fn take<O>(output: &mut Option<O>) -> O {
    output.take().expect("an output is passed once")
}
