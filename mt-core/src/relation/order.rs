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

/// The follow-up's output `!=` the source's.
///
/// ```
/// # use mt_core::prelude::*;
/// let outcome = Check::new(any(), shift(1), u32::reverse_bits, not_equal()).run();
/// assert_eq!(outcome.verdict(), Verdict::Held);
/// ```
pub fn not_equal<O: PartialEq>() -> Relation<O> {
    comparing(|a, b| a != b, "different from")
}

/// The follow-up's output is at least the source's.
///
/// ```
/// # use mt_core::prelude::*;
/// assert_eq!(Check::new(any(), shift(1), u32::isqrt, at_least()).run().verdict(), Verdict::Held);
/// ```
pub fn at_least<O: PartialOrd>() -> Relation<O> {
    comparing(|a, b| a >= b, "at least")
}

/// The follow-up's output is at most the source's.
///
/// ```
/// # use mt_core::prelude::*;
/// let outcome = Check::new(any(), shift(1), u32::leading_zeros, at_most()).run();
/// assert_eq!(outcome.verdict(), Verdict::Held);
/// ```
pub fn at_most<O: PartialOrd>() -> Relation<O> {
    comparing(|a, b| a <= b, "at most")
}

/// The follow-up's output is greater than the source's.
///
/// ```
/// # use mt_core::prelude::*;
/// assert_eq!(Check::new(0.0..9.0, shift(1.0), f64::sqrt, greater()).run().verdict(), Verdict::Held);
/// ```
pub fn greater<O: PartialOrd>() -> Relation<O> {
    comparing(|a, b| a > b, "greater than")
}

/// The follow-up's output is less than the source's.
///
/// ```
/// # use mt_core::prelude::*;
/// assert_eq!(Check::new(1.0..9.0, shift(1.0), f64::recip, less()).run().verdict(), Verdict::Held);
/// ```
pub fn less<O: PartialOrd>() -> Relation<O> {
    comparing(|a, b| a < b, "less than")
}

fn comparing<O>(holds: impl Fn(&O, &O) -> bool + 'static, words: &'static str) -> Relation<O> {
    Relation::new(move |source: &O, follow_up: &O| {
        if holds(follow_up, source) {
            Ok(())
        } else {
            Err(format!("the follow-up's output is not {words} the source's"))
        }
    })
}
