//! Relations between collections. They ignore order and count duplicates.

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
