//! Hands values to the user's closures and functions.

use std::borrow::Borrow;

/// Calls a closure. The direct bound is what lets its parameters go without annotations.
#[inline(always)]
pub fn call<A, R>(arguments: A, closure: impl FnOnce(A) -> R) -> R {
    closure(arguments)
}

/// A function that takes `Arguments` one by one, or as a tuple. `Form` tells the two apart.
#[diagnostic::on_unimplemented(
    message = "this function does not take the values that this key passes",
    label = "expected a function that takes them by value",
    note = "a library value needs its parentheses, as in `permute()`",
    note = "to pass references, write a closure such as `|xs| f(&xs)`"
)]
pub trait Callable<Arguments, Form> {
    type Output;

    fn call_with(self, arguments: Arguments) -> Self::Output;
}

pub struct Spread;
pub struct Packed;

macro_rules! spread {
    ($($T:ident $name:ident $index:tt),*) => {
        #[diagnostic::do_not_recommend]
        impl<Function: FnOnce($($T),*) -> R, R, $($T),*> Callable<($($T,)*), Spread> for Function {
            type Output = R;

            #[inline(always)]
            fn call_with(self, arguments: ($($T,)*)) -> R {
                self($(arguments.$index),*)
            }
        }
    };
}
for_each_tuple!(spread);

macro_rules! packed {
    ($T:ident $name:ident $index:tt) => {};
    ($($T:ident $name:ident $index:tt),*) => {
        #[diagnostic::do_not_recommend]
        impl<Function: FnOnce(($($T),*)) -> R, R, $($T),*> Callable<($($T),*), Packed> for Function {
            type Output = R;

            #[inline(always)]
            fn call_with(self, arguments: ($($T),*)) -> R {
                self(arguments)
            }
        }
    };
}
for_each_tuple!(packed);

/// For an argument such as `&[&str]`.
pub fn lend_each<O: Borrow<T>, T: ?Sized>(owned: &[O]) -> Vec<&T> {
    owned.iter().map(O::borrow).collect()
}

/// For an argument such as `Option<&str>`.
pub fn lend_option<O: Borrow<T>, T: ?Sized>(owned: &Option<O>) -> Option<&T> {
    owned.as_ref().map(O::borrow)
}
