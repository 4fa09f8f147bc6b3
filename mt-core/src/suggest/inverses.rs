//! The round trips that the standard traits offer between an argument and an output.

use std::fmt::{Debug, Display};
use std::ops::Deref;
use std::str::FromStr;

#[derive(Clone, Copy)]
pub enum Inverse {
    Parse,
    Print,
    Convert,
}

/// A source and its output. Each method says whether the one comes back from the other, and
/// [`NoInverse`] answers where the types do not allow the question.
pub struct RoundTrip<'a, I, O>(pub &'a I, pub &'a O);

impl<I: FromStr<Err: Debug> + PartialEq + Debug, O: Deref<Target = str>> RoundTrip<'_, I, O> {
    pub fn parses(self) -> bool {
        self.1.parse().is_ok_and(|restored: I| restored == *self.0)
    }
}

impl<O: Display> RoundTrip<'_, String, O> {
    pub fn prints(self) -> bool {
        self.1.to_string() == *self.0
    }
}

impl<I: TryFrom<O, Error: Debug> + PartialEq + Debug, O: Clone> RoundTrip<'_, I, O> {
    pub fn converts(self) -> bool {
        I::try_from(self.1.clone()).is_ok_and(|restored| restored == *self.0)
    }
}

pub trait NoInverse: Sized {
    fn parses(self) -> bool {
        false
    }

    fn prints(self) -> bool {
        false
    }

    fn converts(self) -> bool {
        false
    }
}

impl<I, O> NoInverse for RoundTrip<'_, I, O> {}
