//! What an action returned, in a form that is the same for every method.

use std::fmt::{self, Debug};

use crate::debug_text::{one_line, print_alike};

/// What a method returned to the `apply` that [`actions`](crate::actions) writes, as its `Debug`
/// text. An iterator is run to its end, and stands for the list of its items.
///
/// It is `==` to any value that prints the same, so a model may answer in its own types.
///
/// ```
/// use mt_core::Returned;
///
/// assert_eq!(Returned::new(&Some(&7_u8)), Some(7_i64));
/// assert_ne!(Returned::new(&()), Returned::new(&0));
/// ```
#[derive(Clone)]
pub struct Returned(String);

impl Returned {
    /// What a model returned, to compare with the real thing.
    #[inline]
    pub fn new(value: &dyn Debug) -> Self {
        Self(one_line(value))
    }
}

impl Debug for Returned {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl<T: Debug> PartialEq<T> for Returned {
    fn eq(&self, other: &T) -> bool {
        print_alike(&self.0, &one_line(other))
    }
}
