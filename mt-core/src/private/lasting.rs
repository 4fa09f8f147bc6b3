//! Lets an input of a type such as `Word<'a>` borrow from what a closure has made.

/// A reference that is about to go into such an input.
pub struct Lasting<R>(pub R);

macro_rules! copied {
    ($([$($parameters:tt)*] $Borrowed:ty;)*) => {$(
        impl<$($parameters)*> Lasting<&$Borrowed> {
            /// A copy that is never freed: an input outlives its closure, and has no owner beside it.
            #[inline]
            pub fn keep<'a>(self) -> &'a $Borrowed {
                &*Box::leak(Box::new(self.0.to_owned()))
            }
        }
    )*};
}
copied! {
    [] String;
    [] str;
    [T: Clone] Vec<T>;
    [T: Clone] [T];
}

pub trait AsItIs<R> {
    fn keep(self) -> R;
}

impl<R> AsItIs<R> for Lasting<R> {
    fn keep(self) -> R {
        self.0
    }
}
