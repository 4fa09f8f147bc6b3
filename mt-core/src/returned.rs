//! What an action returned, in a form that is the same for every method.

use std::fmt::{self, Debug};

use crate::debug_text::{NO_DEBUG, UNPRINTABLE, one_line, print_alike};
use crate::panics::misuse;

/// What a method returned to the `apply` that [`actions`](crate::actions) writes, as its `Debug`
/// text. An iterator other than a range is run to its end, and stands for the list of its items.
/// If the method has `&mut` arguments, it is the tuple of what it returned and what those became.
///
/// Two are equal if they print the same, so a model may answer in its own types. To compare what
/// has no `Debug` is an error. The order of entries between braces does not count, since that of a
/// hash map varies: where order matters, return a `Vec` or an iterator.
///
/// ```
/// use mt_core::Returned;
///
/// assert_eq!(Returned::new(&Some(&7_u8)), Returned::new(&Some(7_i64)));
/// assert_ne!(Returned::new(&()), Returned::new(&0));
/// ```
#[derive(Clone)]
pub struct Returned(String);

impl Returned {
    /// What a model returned, to compare with the real thing.
    #[inline]
    pub fn new(value: &dyn Debug) -> Self {
        under_prover!(Self(format!("{value:?}")));
        Self(one_line(value))
    }
}

impl Debug for Returned {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl PartialEq for Returned {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        if self.0 == other.0 && (self.0.contains(NO_DEBUG) || self.0.contains(UNPRINTABLE)) {
            misuse(format!(
                "an action returned {self:?}, which cannot be compared; give its type a `Debug`, or `skip` the method"
            ))
        }
        print_alike(&self.0, &other.0)
    }
}
