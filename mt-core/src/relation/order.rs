//! Relations that rest on `==` and `<=`.

use super::value::Relation;

/// The follow-up's output `==` the source's. NaN is not equal to itself; for floats see
/// [`approx`](super::approx()).
///
/// ```
/// # use mt_core::prelude::*;
/// let len = |xs: Vec<u8>| xs.len();
/// assert_eq!(Check::new(any(), permute(), len, equal()).run().verdict(), Verdict::Held);
/// ```
pub fn equal<O: PartialEq>() -> Relation<O> {
    Relation::new(|source: &O, follow_up: &O| follow_up == source)
}

/// The follow-up's output is at least the source's.
///
/// ```
/// # use mt_core::prelude::*;
/// assert_eq!(Check::new(any(), shift(1), u32::isqrt, at_least()).run().verdict(), Verdict::Held);
/// ```
pub fn at_least<O: PartialOrd>() -> Relation<O> {
    Relation::new(|source: &O, follow_up: &O| {
        if follow_up >= source {
            Ok(())
        } else {
            Err("the follow-up's output is not at least the source's")
        }
    })
}

/// The follow-up's output is at most the source's.
///
/// ```
/// # use mt_core::prelude::*;
/// let outcome = Check::new(any(), shift(1), u32::leading_zeros, at_most()).run();
/// assert_eq!(outcome.verdict(), Verdict::Held);
/// ```
pub fn at_most<O: PartialOrd>() -> Relation<O> {
    Relation::new(|source: &O, follow_up: &O| {
        if follow_up <= source {
            Ok(())
        } else {
            Err("the follow-up's output is not at most the source's")
        }
    })
}
