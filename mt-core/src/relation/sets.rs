//! Relations between collections. They count duplicates.

use std::fmt::Debug;

use super::elements::{Elements, Overlap};
use super::judgement::Judgement;
use super::value::Relation;

/// How many offending items a reason lists.
const SHOWN: usize = 5;

const MISSING: &str = "missing from the follow-up's output";
const EXTRA: &str = "only in the follow-up's output";

/// The follow-up's output has the source's elements, in any order.
///
/// Like the other set relations it counts duplicates, and works on vectors, slices, arrays, sets,
/// maps, strings and `Option`.
///
/// ```
/// # use mt_core::prelude::*;
/// let odd = |xs: Vec<u8>| xs.into_iter().filter(|x| x % 2 == 1).collect::<Vec<_>>();
/// assert_eq!(Check::new(any(), permute(), odd, same_elements()).run().verdict(), Verdict::Held);
/// ```
pub fn same_elements<O: Elements>() -> Relation<O> {
    Relation::new(|source: &O, follow_up: &O| {
        let overlap = Overlap::new(source.elements(), follow_up.elements());
        none_of(&[(&overlap.only_left, MISSING), (&overlap.only_right, EXTRA)])
    })
}

/// The follow-up's output is a subset of the source's.
///
/// ```
/// # use mt_core::prelude::*;
/// let rest = |from: u8| (from..20).collect::<Vec<_>>();
/// assert_eq!(Check::new(0..20, shift(1), rest, subset()).run().verdict(), Verdict::Held);
/// ```
pub fn subset<O: Elements>() -> Relation<O> {
    Relation::new(|source: &O, follow_up: &O| {
        none_of(&[(&Overlap::new(source.elements(), follow_up.elements()).only_right, EXTRA)])
    })
}

/// The follow-up's output is a superset of the source's.
///
/// ```
/// # use mt_core::prelude::*;
/// let divisors = |n: u32| (1..=n).filter(|d| n % d == 0).collect::<Vec<_>>();
/// assert_eq!(Check::new(1..99, scale(2), divisors, superset()).run().verdict(), Verdict::Held);
/// ```
pub fn superset<O: Elements>() -> Relation<O> {
    Relation::new(|source: &O, follow_up: &O| {
        none_of(&[(&Overlap::new(source.elements(), follow_up.elements()).only_left, MISSING)])
    })
}

/// The follow-up's output shares no element with the source's.
///
/// ```
/// # use mt_core::prelude::*;
/// let page = |n: u32| (10 * n..10 * n + 10).collect::<Vec<_>>();
/// assert_eq!(Check::new(0..99, shift(1), page, disjoint()).run().verdict(), Verdict::Held);
/// ```
pub fn disjoint<O: Elements>() -> Relation<O> {
    Relation::new(|source: &O, follow_up: &O| {
        none_of(&[(&Overlap::new(source.elements(), follow_up.elements()).both, "in both outputs")])
    })
}

/// The follow-ups' outputs divide the source's among them: each element is in exactly one part.
///
/// ```
/// # use mt_core::prelude::*;
/// let half = |upper| Transform::new(move |(a, b): (u8, u8), _| {
///     if upper { (a.midpoint(b), b) } else { (a, a.midpoint(b)) }
/// });
/// let between = |(a, b)| (a..b).collect::<Vec<u8>>();
/// let outcome = Check::new((0..9, 9..99), half(false), between, partition()).also(half(true)).run();
/// assert_eq!(outcome.verdict(), Verdict::Held);
/// ```
pub fn partition<O: Elements>() -> Relation<O> {
    Relation::joint(|source: &O, parts: &[O]| {
        let overlap = Overlap::new(source.elements(), parts.iter().flat_map(O::elements).collect());
        let (repeated, foreign): (Vec<_>, Vec<_>) =
            overlap.only_right.into_iter().partition(|element| overlap.both.contains(element));
        none_of(&[
            (&overlap.only_left, "in no part"),
            (&repeated, "in the parts more often than in the whole"),
            (&foreign, "in a part but not in the whole"),
        ])
    })
}

/// Each element of the source's output is in some follow-up's. Unlike in a [`partition`], the parts
/// may overlap, and hold more.
///
/// ```
/// # use mt_core::prelude::*;
/// let window = |n: i32| Vec::from_iter(n..n + 10);
/// let outcome = Check::new(0..99, shift(-3), window, complete()).also(shift(3)).run();
/// assert_eq!(outcome.verdict(), Verdict::Held);
/// ```
pub fn complete<O: Elements>() -> Relation<O> {
    Relation::joint(|source: &O, parts: &[O]| {
        let overlap = Overlap::new(source.elements(), parts.iter().flat_map(O::elements).collect());
        none_of(&[(&overlap.only_left, "in no part")])
    })
}

/// The two outputs differ in exactly the `expected` elements, each of which is in one and not the other.
///
/// ```
/// # use mt_core::prelude::*;
/// let odd = |xs: Vec<u8>| xs.into_iter().filter(|x| x % 2 == 1).collect::<Vec<_>>();
/// let outcome = Check::new(any(), include_run(just([6, 7])), odd, difference(vec![7])).run();
/// assert_eq!(outcome.verdict(), Verdict::Held);
/// ```
pub fn difference<O: Elements + 'static>(expected: O) -> Relation<O> {
    Relation::new(move |source: &O, follow_up: &O| {
        let Overlap { mut only_left, only_right, .. } =
            Overlap::new(source.elements(), follow_up.elements());
        only_left.extend(only_right);
        let overlap = Overlap::new(expected.elements(), only_left);
        none_of(&[
            (&overlap.only_left, "expected to differ but the same"),
            (&overlap.only_right, "in only one output, unexpectedly"),
        ])
    })
}

/// The follow-up's output is the source's with some elements left out, and the rest in their order.
///
/// ```
/// # use mt_core::prelude::*;
/// let ranked = |mut scores: Vec<u8>| { scores.sort(); scores };
/// assert_eq!(Check::new(any(), exclude(), ranked, subsequence()).run().verdict(), Verdict::Held);
/// ```
pub fn subsequence<O: Elements>() -> Relation<O> {
    Relation::new(|source: &O, follow_up: &O| {
        let mut rest = source.elements().into_iter();
        let stray = follow_up
            .elements()
            .into_iter()
            .enumerate()
            .find(|(_, element)| !rest.any(|other| other == *element));
        stray.map_or(Ok(()), |(at, element)| {
            Err(format!(
                "{element:?}, at position {at} of the follow-up's output, is new or out of order"
            ))
        })
    })
}

/// Holds if every list is empty. Otherwise says, for each that is not, what its items are.
fn none_of<T: Debug>(offenders: &[(&[T], &str)]) -> Judgement {
    let reasons: Vec<String> = offenders
        .iter()
        .filter(|(items, _)| !items.is_empty())
        .map(|(items, fault)| {
            let mut shown: Vec<String> =
                items.iter().take(SHOWN).map(|item| format!("{item:?}")).collect();
            shown.extend((items.len() > SHOWN).then(|| "...".into()));
            let subject = if items.len() == 1 { "item is" } else { "items are" };
            format!("{} {subject} {fault}: {}", items.len(), shown.join(", "))
        })
        .collect();
    if reasons.is_empty() { Judgement::HOLDS } else { Judgement::because(reasons.join("\n")) }
}
